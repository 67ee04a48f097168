"""A sheet to print at full size: to lay the parts on, and to try in the hand. In millimetres."""

from ..case import caps, hood
from ..case.dimensions import MIDDLE, Dimensions
from ..case.shapes import grown
from ..geometry import Point, circle, moved
from ..pcb import layout, saved
from ..pcb.layout import FRONT_KEYS, LENGTH, PARTS, SCREEN, SCREEN_SIZE, WIDTH
from ..pcb.sexpr import Node
from .canvas import FAINT, INK, PAPER, Canvas
from .card import ruler

PAD = "#c9ced4"
NAMED = {"U1": "Pico", "DISPLAY": "display"}


class Panel:
    """One face, whose near edge has its middle at `foot`. A back is seen from underneath."""

    def __init__(self, canvas: Canvas, title: str, foot: Point, back: bool) -> None:
        self.canvas, self.back, self._foot = canvas, back, foot
        canvas.text((foot[0], foot[1] - LENGTH - 5), title, 3.6, bold=True)

    def at(self, point: Point) -> Point:
        return moved(self._foot, (-point[0] if self.back else point[0], -point[1]))

    def shape(self, centre: Point, size: Point, radius: float = 0, words: str = "") -> None:
        self.canvas.box(self.at(centre), size, "none", radius, INK, edge_width=0.2)
        if words:
            self.canvas.text(self.at(centre), words, 2.6)

    def ring(self, centre: Point, diameter: float, words: str) -> None:
        self.canvas.line([self.at(point) for point in circle(centre, diameter / 2)], INK, 0.2)
        self.canvas.text(self.at(centre), words, 2.6)


def draw(d: Dimensions, board: Node) -> str:
    """It fits both A4 and Letter."""
    canvas = Canvas("The handset at full size", (0, 0), (190, 254), scale=1, unit="mm")
    canvas.text((8, 6), "Kemps: the handset at full size. Print at 100%.", 4.4, INK, "start", True)
    _board(Panel(canvas, "Lay the parts on the front", (50, 118), False), board)
    _board(Panel(canvas, "and on the back", (140, 118), True), board)
    _lid(Panel(canvas, "Cut out, and stick on top", (50, 231), False), d)
    block = f"and under a block {d.top - d.bottom:.0f} mm thick"
    _base(Panel(canvas, block, (140, 231), True), d)
    ruler(canvas, (45, 240))
    return canvas.svg()


def _board(panel: Panel, board: Node) -> None:
    panel.shape(MIDDLE, (WIDTH, LENGTH), layout.CORNER)
    for pad in saved.pads(board):
        if (saved.BACK if panel.back else saved.FRONT) in pad.layers:
            panel.canvas.box(panel.at(pad.at), pad.size, PAD, min(pad.size) / 2 * pad.round)
        if pad.drill:
            panel.canvas.dots([panel.at(pad.at)], min(pad.drill, min(pad.size) - 0.4), PAPER)
    for name, part in PARTS.items():
        if part.back == panel.back and part.package != layout.HOLE:
            panel.shape(part.at, part.size, words=NAMED.get(name, ""))
    if panel.back:
        panel.shape(layout.HOLDER, layout.HOLDER_SIZE[:2], words="holder")
        panel.ring(layout.MOTOR, layout.MOTOR_DIAMETER, "motor")
        panel.canvas.text(panel.at(moved(PARTS["SIGNAL"].at, (0, -5))), "SIGNAL", 2.6)


def _case(panel: Panel, d: Dimensions) -> None:
    panel.shape(MIDDLE, grown(d.inside, d.wall), layout.CORNER + d.fit + d.wall)


def _lid(panel: Panel, d: Dimensions) -> None:
    _case(panel, d)
    for key in FRONT_KEYS:
        panel.shape(PARTS[key].at, *caps.SHAPES[key], key)
    panel.shape(SCREEN, SCREEN_SIZE, words="your cards")
    x = hood.half_width(d, d.top) + d.wall / 2
    walls = [(-x, d.hood_front), (-x, d.hood_back), (x, d.hood_back), (x, d.hood_front)]
    panel.canvas.line([panel.at(point) for point in walls], FAINT, d.wall)
    words = f"the hood, {d.hood_height - d.top:.0f} mm high"
    panel.canvas.text(panel.at((0, d.hood_back + 4)), words, 2.6)


def _base(panel: Panel, d: Dimensions) -> None:
    _case(panel, d)
    panel.shape(layout.HOLDER, d.holder[:2], words="the door for the cells")
    panel.ring((0, d.finger_y), d.well, "SIGNAL")
