"""A picture for each step of the guide, drawn from the saved board. Its unit is the millimetre."""

from math import copysign

from ..circuit import CALLS, part_of
from ..geometry import Point, between, moved, turned
from ..pcb import assembler, layout, saved
from ..pcb.layout import JUMPER_SIDES, JUMPERS, LENGTH, PARTS, WIDTH
from ..pcb.saved import BACK, FRONT, Label
from ..pcb.sexpr import Node
from ..steps import STEPS, Step
from .canvas import FAINT, INK, PAPER, Canvas
from .parts import METAL, PLASTIC

MASK, BARE, TRACK, GOLD, HALO = "#1d6b40", "#14492c", "#2f8a57", "#dcc172", "#ffd21f"
RED, PINK = "#dc2f2f", "#f012be"
MARGIN = 39  # for the notes on either side
BODIES = {
    layout.CAPACITOR: "#b98a56",
    layout.FUSE: "#6b6f4a",
    layout.LED: "#f5f5f0",
    layout.BUTTON: "#d5d9dd",
    layout.SOFT_BUTTON: "#44484e",
    layout.SLIDE_SWITCH: METAL,
    layout.PICO: "#2c9a5a",
    layout.OLED: "#1d4f9c",
}
LANDMARKS = {
    "BOOTSEL": layout.BOOTSEL,
    "notch": moved(PARTS["LED1"].at, (-4.35, 2.75)),
    **{jumper: moved(PARTS[jumper].at, (-6, 0)) for jumper in JUMPERS},
}
ON_THE_BACK = {"CELLS", "MOTOR", *(name for name, part in PARTS.items() if part.back)}


class View:
    """One side of the board, on a canvas. The back is seen as when a page is turned."""

    def __init__(self, canvas: Canvas, board: Node, back: bool, middle: float = 0) -> None:
        self.canvas, self.back, self._board, self._middle = canvas, back, board, middle
        self.pads = {pad.leg: pad.at for pad in saved.pads(board)}

    def at(self, point: Point) -> Point:
        return self._middle + (-point[0] if self.back else point[0]), LENGTH - point[1]

    def box(self, centre: Point, size: Point, colour: str, radius: float = 0.2) -> None:
        self.canvas.box(self.at(centre), size, colour, radius)

    def dot(self, centre: Point, diameter: float, colour: str) -> None:
        self.canvas.dots([self.at(centre)], diameter, colour)

    def bare_board(self) -> None:
        layer = BACK if self.back else FRONT
        self.box((0, LENGTH / 2), (WIDTH, LENGTH), MASK, layout.CORNER)
        for centre, size in layout.KEEP_OUT:
            self.box(centre, size, BARE, layout.CORNER)
        for track in saved.tracks(self._board):
            if track.layer == layer:
                self.canvas.line([self.at(track.start), self.at(track.end)], TRACK, track.width)
        vias = [self.at(saved.from_page(via.one("at"))) for via in self._board.all("via")]
        self.canvas.dots(sorted(vias), 0.8, TRACK)
        for pad in saved.pads(self._board):
            if layer in pad.layers:
                self.box(pad.at, pad.size, GOLD, min(pad.size) / 2 if pad.round else 0.15)
            if pad.drill:
                self.dot(pad.at, pad.drill, PAPER if pad.at in layout.HOLES else PLASTIC)
        for mark in saved.silkscreen(self._board):
            if mark.back != self.back:
                continue
            if isinstance(mark, Label):
                em = 1.2 * mark.height
                self.canvas.text(self.at(mark.at), mark.words, em, PAPER, upright=mark.upright)
            else:
                self.canvas.line([self.at(point) for point in mark.points], PAPER, mark.width)

    def halo(self, name: str) -> None:
        legs = [at for leg, at in self.pads.items() if part_of(leg) == name]
        (x, y), (width, length) = PARTS[name].at, PARTS[name].size
        width = max(width, *(2 * abs(leg[0] - x) + 1.4 for leg in legs))
        length = max(length, *(2 * abs(leg[1] - y) + 1.4 for leg in legs))
        self.canvas.outline(self.at((x, y)), (width + 0.5, length + 0.5), HALO, 0.35)

    def part(self, name: str, stuck: bool = True) -> None:
        if (name in ON_THE_BACK) != self.back:
            return
        part = PARTS[name]
        if name in JUMPERS:
            side = JUMPER_SIDES[layout.DISPLAY_ORDERS[0][list(JUMPERS).index(name)]]
            self.box(between(part.at, self.pads[f"{name}.{side}"]), (2.5, 1.7), METAL, 0.8)
        elif name in ("CELLS", "MOTOR"):
            self._on_leads(name, stuck)
        else:
            self.box(part.at, part.size, BODIES.get(part.package, PLASTIC))
            self._details(name)

    def _details(self, name: str) -> None:
        part = PARTS[name]
        match part.package:
            case layout.DIODE:
                self.box(between(part.at, self.pads[f"{name}.K"], 0.7), (0.7, 2.7), PAPER, 0)
            case layout.LED:
                self.dot(part.at, 3.8, "#d9d5c5")
                self.box(moved(part.at, turned((2, -2), part.turn)), (1, 1), PLASTIC, 0)
            case layout.BUTTON | layout.SOFT_BUTTON:
                stem = "#f09ab5" if name in CALLS else METAL if part.back else PLASTIC
                self.dot(part.at, 3.5, stem)
            case layout.SLIDE_SWITCH:
                self.box(moved(part.at, (-1, -4.2)), (2, 4), PLASTIC)
            case layout.PICO:
                self.box(moved(part.at, (-24, 0)), (5.6, 8), METAL)
                self.box(moved(part.at, (14, 0)), (8, 11), METAL)
                self.box(layout.BOOTSEL, (4.3, 3.2), PAPER, 1)
                self.canvas.text(self.at(moved(layout.BOOTSEL, (0, 3))), "BOOTSEL", 1.4, PAPER)
                self._pins(name)
            case layout.OLED:
                self.box(moved(layout.SCREEN, (0, -2)), (26.7, 19), PLASTIC)
                self._pins(name)
                for leg, words in zip("12", layout.DISPLAY_ORDERS[0], strict=True):
                    at = moved(self.pads[f"{name}.{leg}"], (0, -1.8))
                    self.canvas.text(self.at(at), words, 1.05, PAPER)

    def _pins(self, name: str) -> None:
        legs = [self.at(at) for leg, at in self.pads.items() if part_of(leg) == name]
        self.canvas.dots(sorted(legs), 1.6, METAL)

    def _on_leads(self, name: str, stuck: bool) -> None:
        body = layout.MOTOR if name == "MOTOR" else layout.HOLDER
        for leg, colour in (("+", RED), ("-", PLASTIC)):
            pad = self.pads[f"{name}.{leg}"]
            end = body if name == "MOTOR" else (body[0], pad[1])
            loose = moved(pad, (copysign(5.5, pad[0]), -2))
            self.canvas.line([self.at(pad), self.at(end if stuck else loose)], colour, 0.9)
        if not stuck:
            return
        if name == "MOTOR":
            self.dot(body, layout.MOTOR_DIAMETER, METAL)
        else:
            self.box(body, layout.HOLDER_SIZE[:2], PLASTIC, 1)
            for row in (-1, 0, 1):
                self.box(moved(body, (0, 11.8 * row)), (47, 10.4), "#44484e", 1.5)


def both_sides(board: Node) -> str:
    canvas = Canvas("The board, front and back", (-73, -8), (146, 111), scale=8)
    for back, middle in ((False, -37), (True, 37)):
        canvas.text((middle, -4), "Back" if back else "Front", 3, bold=True)
        View(canvas, board, back, middle).bare_board()
    return canvas.svg()


def pictures(board: Node) -> dict[str, str]:
    drawn: dict[str, str] = {}
    fitted: list[str] = []
    for name, step in STEPS.items():
        view = _page(step, board)
        fitted += step.fits
        for part in fitted:
            view.part(part, stuck=bool(step.sticks))
        for part in step.fits:
            view.halo(part)
        _notes(view, step)
        drawn[name] = view.canvas.svg()
    return drawn


def assembled(board: Node) -> str:
    """What an assembler's preview should show. Its dots are placed as the assembler would."""
    notes = {
        "D1": "D1\nband to the left",
        "D2": "D2\nband to the left",
        "Q1": "Q1\ntwo legs to the left",
        "notch": "LED1 to LED4\nnotch at the top left",
        "LED4.VDD": "LED1 to LED4\npin 1 at the bottom right",
    }
    step = Step("As assembled. A pink dot is pin 1", (), notes)
    view = _page(step, board)
    for name in assembler.FITTED:
        view.part(name)
    _notes(view, step)
    for at in assembler.pin_ones(assembler.placement()).values():
        view.dot(at, 1.9, PAPER)
        view.dot(at, 1.5, PINK)
    return view.canvas.svg()


def _page(step: Step, board: Node) -> View:
    half = WIDTH / 2 + MARGIN
    canvas = Canvas(step.title, (-half, -9), (2 * half, LENGTH + 14), scale=6)
    canvas.text((0, -5), step.title + ", on the back" * step.back, 3, bold=True)
    view = View(canvas, board, step.back)
    view.bare_board()
    return view


def _notes(view: View, step: Step) -> None:
    """Each goes in the nearer margin, level with its part unless the note above is in the way."""
    free = {-1: 0.0, 1: 0.0}
    targets = {name: view.at(_target(view, name)) for name in step.notes}
    for name, (x, y) in sorted(targets.items(), key=lambda target: target[1][::-1]):
        side = 1 if x >= 0 else -1
        level = max(y, free[side])
        free[side] = level + 8.5
        edge = side * (WIDTH / 2 + 4)
        leader = [(x, y), (edge - 2 * side, level), (edge, level)]
        view.canvas.line(leader, PAPER, 0.55)
        view.canvas.line(leader, INK, 0.25)
        view.canvas.dots([(x, y)], 1.2, HALO)
        for row, words in enumerate(step.notes[name].split("\n")):
            at, anchor = (edge + side, level + 3.4 * row), "start" if side > 0 else "end"
            view.canvas.text(at, words, 2.7, FAINT if row else INK, anchor, bold=not row)


def _target(view: View, name: str) -> Point:
    """A landmark, a leg, or the edge of a part that faces its note."""
    if name in LANDMARKS:
        return LANDMARKS[name]
    if name not in PARTS:
        return view.pads[name]
    (x, y), width = PARTS[name].at, PARTS[name].size[0]
    return x + (width / 2 + 1) * (1 if x >= 0 else -1), y
