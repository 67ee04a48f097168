"""The pattern for two hoods, to print at full size and cut from card. It is in millimetres."""

from ..case import hood
from ..case.dimensions import Dimensions
from ..geometry import Point, between, moved, turned
from .canvas import FAINT, INK, Canvas

TAB = 9.0
FOLD = "#2469d6"
NOTES = (
    "Print at 100%, and stick or trace onto opaque card, such as a cereal box.",
    "Cut the black lines. Score the blue ones, and fold all four towards you.",
    "Stand the hood round the display, with its back next to the Pico.",
    "Slip each tab under the display, and hold it there with foam tape.",
)


def draw(d: Dimensions) -> str:
    """It fits both A4 and Letter."""
    canvas = Canvas("Card hoods for two handsets", (0, 0), (190, 190), scale=1, unit="mm")
    canvas.text((8, 10), "Kemps: card hoods for two handsets", 5, anchor="start", bold=True)
    for row, note in enumerate(NOTES):
        canvas.text((8, 19 + 5.5 * row), note, 3.6, anchor="start")
    for at in ((95, 92), (95, 159)):
        _hood(canvas, d, at)
    ruler(canvas, (8, 179))
    return canvas.svg()


def ruler(canvas: Canvas, start: Point) -> None:
    """To show that a printer has not scaled the page."""
    canvas.line([moved(start, at) for at in ((0, -3), (0, 0), (100, 0), (100, -3))], INK, 0.3)
    canvas.text(moved(start, (50, 4)), "This must measure 100 mm", 3.6)


def flat_cheek(d: Dimensions) -> list[Point]:
    """Unfolded to the right of the back, whose foot has its middle at the origin. y is up."""
    outline = hood.card_cheek(d)
    foot = outline[-1][0]
    unfolded = [turned((foot - y, z), -d.hood_lean) for y, z in outline]
    return [moved(point, (d.card_inside / 2, 0)) for point in unfolded]


def _hood(canvas: Canvas, d: Dimensions, at: Point) -> None:
    front_foot, *top, back_foot = flat_cheek(d)
    # The tab stops short of the back, where the display's header is.
    root = between(back_foot, front_foot, 0.2)
    tab = [moved(root, (2, -TAB)), moved(front_foot, (-3, -TAB))]
    for side in (-1, 1):
        cut = [(0, 0), back_foot, root, *tab, front_foot, *top, (0, top[-1][1])]
        lines = [(cut, INK), ([back_foot, top[-1]], FOLD), ([root, front_foot], FOLD)]
        for points, colour in lines:
            canvas.line([(at[0] + side * x, at[1] - y) for x, y in points], colour, 0.3)
        canvas.text(moved(at, (side * 27, -20)), "side", 3.2, FAINT)
        canvas.text(moved(at, (side * 29, 5.5)), "tab", 3.2, FAINT)
    canvas.text(moved(at, (0, -20)), "back", 3.2, FAINT)
