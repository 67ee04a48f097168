"""What is printed on the board: enough to build it with the guide shut."""

from collections.abc import Iterator, Sequence
from math import dist

from ..circuit import GROUNDS, LED_CAPACITORS, LEDS, SUPPLY, VALUES, VSYS, Pins, pico_leg
from ..geometry import Point, circle, corners, moved
from . import layout, saved
from .layout import COLUMNS, FRONT_KEYS, JUMPER_SIDES, JUMPERS, PARTS, SCREEN
from .saved import LETTER_WIDTH, Label, Line, Pad
from .sexpr import Node

REVISION = "B"
WARNING = "Never lithium"


def marks(pads: Sequence[Pad], pins: Pins) -> list[Label | Line]:
    at = {pad.leg: pad.at for pad in pads}
    return [
        *_keys(),
        *_small_parts(at),
        *_display(at),
        *_pico(at, pins),
        *_power_and_motor(at),
        Label("Kemps", (16.5, 10), 2.6),
        Label("handset", (16.5, 6.6), 1.4),
        Label(f"rev {REVISION}", (16.5, 4)),
    ]


def faults(board: Node) -> Iterator[str]:
    """On the saved board, marks that would mislead, or be hidden once it is built."""
    printed = list(saved.silkscreen(board))
    labels = [mark for mark in printed if isinstance(mark, Label)]
    holder_end = layout.HOLDER[1] + layout.HOLDER_SIZE[1] / 2
    if not any(it.words == WARNING and it.at[1] - it.height > holder_end for it in labels):
        yield f'the holder covers "{WARNING}"'
    pads = saved.pads(board)
    for led in LEDS:
        ones = [it for it in labels if it.words == "1" and dist(it.at, PARTS[led].at) < 6]
        if {min(pads, key=lambda pad: dist(pad.at, it.at)).leg for it in ones} != {f"{led}.VDD"}:
            yield f"pin 1 of {led} is not marked"


def _beside(name: str, x: float, y: float) -> Point:
    return moved(PARTS[name].at, (x, y))


def _keys() -> Iterator[Label | Line]:
    for key in FRONT_KEYS:
        yield Label(key, _beside(key, 0, -4.7), 1.5)
        yield Label(key, PARTS[key].at, back=True)
    for key in ("STOP", "KEMPS"):
        yield Label("stiff", _beside(key, 0, 4.3))
    yield Label("SIGNAL", _beside("SIGNAL", 0, -4.9), 1.5, back=True)
    yield Label("soft", _beside("SIGNAL", 0, -7), back=True)
    for column, x in enumerate(COLUMNS):  # from each card to the button that gives it
        card = (column - 1.5) * layout.SCREEN_SIZE[0] / 4
        yield Line([(card, 48), (card, 46.5), (x, 43), (x, 41.6)])


def _small_parts(at: dict[str, Point]) -> Iterator[Label]:
    for name, value in VALUES.items():
        if name in (*LED_CAPACITORS, "R5"):
            yield Label(name, _beside(name, 0, 3.4))
            yield Label(value, _beside(name, 0, -3.4))
        elif name == "F1":
            yield Label(f"{name} {value}", _beside(name, 7.3, 0))
        elif name in LEDS:
            yield Label(name, PARTS[name].at)
            yield Label("1", moved(at[f"{name}.VDD"], (0.3, -2)))
        else:
            yield Label(f"{name} {value}", _beside(name, 0, -1.15 - PARTS[name].size[1] / 2))
    yield Label(f"LED1-4 {VALUES['LED1']}", (29.4, 23.5), upright=False)
    yield Label("notch at the angle", (31.2, 23.5), upright=False)


def _display(at: dict[str, Point]) -> Iterator[Label]:
    for leg in ("1", "2", "SCL", "SDA"):
        x, y = at[f"DISPLAY.{leg}"]
        for back in (False, True):
            yield Label(leg, (x, y - 2.7), back=back, upright=leg.isdigit())
    yield Label("DISPLAY", moved(SCREEN, (0, 2)), 1.5)
    lines = ("0.96 inch I2C OLED", "Bridge JP1 and JP2 to match", "the names on its pins 1 and 2")
    for row, words in enumerate(lines):
        yield Label(words, moved(SCREEN, (0, -1 - 2 * row)))
    yield Label("foam tape", moved(SCREEN, (0, -12)))
    for jumper, pin in JUMPERS.items():
        yield Label(f"{jumper}: pin {pin[-1]} is", _beside(jumper, 0, 2.1))
        for supply, pad in JUMPER_SIDES.items():
            side = at[f"{jumper}.{pad}"][0] - PARTS[jumper].at[0]
            yield Label(supply, _beside(jumper, 2.8 * side, 0))


def _pico(at: dict[str, Point], pins: Pins) -> Iterator[Label]:
    x, y = PARTS["U1"].at
    yield Label("U1  Pico 2 W or Pico W", (x - 2, y + 1.5), 1.5)
    yield Label("< USB at this end", (x - 2, y - 2), 1.5)
    yield Label("ANTENNA", (27, y + 1.2), 1.3)
    yield Label("keep clear", (27, y - 1.2))
    names = {pico_leg(gpio): name.upper() for name, gpio in pins.items()}
    names |= dict.fromkeys(GROUNDS, "GND") | {SUPPLY: "3V3", VSYS: "VSYS"}
    for number in range(1, 41):
        leg = f"U1.{number}"
        words = f"{number} {names.get(leg, '')}".strip()
        inward = (1.4 + len(words) * LETTER_WIDTH / 2) * (1 if at[leg][1] < y else -1)
        yield Label(words, moved(at[leg], (0, inward)), back=True, upright=False)


def _power_and_motor(at: dict[str, Point]) -> Iterator[Label | Line]:
    yield Label("OFF  POWER  ON", _beside("POWER", 0, 3.7))
    yield Label("POWER", _beside("POWER", 0, 3), back=True)
    for back in (False, True):
        yield Label("+ red", moved(at["CELLS.+"], (0, -2.3)), back=back)
        yield Label("- blk", moved(at["CELLS.-"], (0, 2.3)), back=back)
        yield Label("CELLS", moved(at["CELLS.-"], (0, 4.1)), back=back)
        yield Label("+", moved(at["MOTOR.+"], (2.3, 0)), 1.3, back)
        yield Label("-", moved(at["MOTOR.-"], (2.3, 0)), 1.3, back)
        yield Label("MOTOR", moved(at["MOTOR.-"], (0, -2.5)), back=back)
    holder = corners(layout.HOLDER, layout.HOLDER_SIZE[:2])
    yield Line([(-6, holder[0][1]), *(holder[n] for n in (0, 3, 2, 1)), (6, holder[0][1])], True)
    yield Label("3 x AAA holder, on foam tape", moved(layout.HOLDER, (0, 1.8)), 1.5, back=True)
    yield Label("Test everything first", moved(layout.HOLDER, (0, -1)), 1.5, back=True)
    yield Label(WARNING, (-5, 52.8), 2, back=True)
    yield Label("Alkaline or NiMH only", (-5, 49.8), 1.3, back=True)
    yield Line(circle(layout.MOTOR, layout.MOTOR_DIAMETER / 2), back=True)
    yield Label("MOTOR", moved(layout.MOTOR, (0, 1)), back=True)
    yield Label("on foam", moved(layout.MOTOR, (0, -1)), back=True)
