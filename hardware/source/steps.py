"""The order of the build: what each step fits, what it tests, and the notes on its picture."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from .circuit import BUTTONS, CALLS, HAND, LED_CAPACITORS, LEDS, ROW, SUPPLY, VSYS, part_of
from .pcb import layout, saved
from .pcb.layout import JUMPERS
from .pcb.sexpr import Node

# The parts whose joints each check of `kemps selftest` goes through.
TESTED_BY = {
    "radio": ("U1",),
    "leds": ("R5", *LEDS),
    "buttons": BUTTONS,
    "display": ("DISPLAY", *JUMPERS),
    "motor": ("R6", "R7", "Q1", "D2", "MOTOR"),
    "battery": ("CELLS", "F1", "POWER", "R8", "R9"),
}
# What is stuck over the back: its middle and its size.
STUCK = {
    "the holder": (layout.HOLDER, layout.HOLDER_SIZE[:2]),
    "the motor": (layout.MOTOR, (layout.MOTOR_DIAMETER, layout.MOTOR_DIAMETER)),
}


@dataclass(frozen=True)
class Step:
    title: str
    fits: tuple[str, ...]
    notes: Mapping[str, str]  # by the part, leg or landmark that each points at
    back: bool = False
    tests: tuple[str, ...] = ()
    sticks: tuple[str, ...] = ()


STEPS = {
    "resistors": Step(
        "Resistors",
        ("R5", "R6", "R7", "R8", "R9"),
        {
            "R5": "R5: 330R\nmarked 3300",
            "R6": "R6: 330R\nmarked 3300",
            "R7": "R7: 4.7k\nmarked 4701",
            "R8": "R8 and R9: 4.7k\nmarked 4701",
        },
    ),
    "capacitors": Step(
        "Capacitors",
        ("C1", "C2", "C3", *LED_CAPACITORS),
        {"C1": "C1: 100nF", "C2": "C2: 100uF", "C3": "C3: 100uF", "C7": "C4 to C7: 100nF"},
    ),
    "diodes": Step(
        "Diodes, transistor and fuse",
        ("D1", "D2", "Q1", "F1"),
        {
            "D1": "D1\nband to the left",
            "D2": "D2\nband to the left",
            "Q1": "Q1\nfits only one way",
            "F1": "F1\neither way round",
        },
    ),
    "leds": Step("LEDs", LEDS, {"notch": "All four\nnotch at the angle"}),
    "signal": Step("SIGNAL", ("SIGNAL",), {"SIGNAL": "SIGNAL\nthe soft one"}, back=True),
    "pico": Step(
        "The Pico, and where the probes go",
        ("U1",),
        {
            "BOOTSEL": "BOOTSEL\nhold as you plug in",
            SUPPLY: "3V3\npin 36",
            VSYS: "VSYS\npin 39",
            "U1.3": "GND\npin 3",
            "CELLS.+": "+ red",
        },
        tests=("leds", "radio"),
    ),
    "buttons": Step(
        "Buttons and switch",
        (*HAND, *ROW, "READY", *CALLS, "POWER"),
        {
            "STOP": "STOP\nstiff: pink stem",
            "KEMPS": "KEMPS\nstiff: pink stem",
            "H4": "The other nine\nlight: black stem",
            "POWER": "POWER\nknob outwards",
        },
        tests=("buttons",),
    ),
    "display": Step(
        "The display",
        ("DISPLAY", *JUMPERS),
        {
            "DISPLAY.1": "Read pins 1 and 2\nhere, GND then VCC",
            "JP1": "JP1\nto pin 1's name",
            "JP2": "JP2\nto pin 2's name",
        },
        tests=("display",),
    ),
    "leads": Step(
        "The four leads",
        ("MOTOR", "CELLS"),
        {
            "MOTOR.+": "Motor\nred to +",
            "CELLS.-": "Holder\nblack to -",
            "CELLS.+": "Holder\nred to +",
        },
        back=True,
        tests=("motor", "battery"),
    ),
    "tape": Step("Motor and holder", (), {}, back=True, sticks=tuple(STUCK)),
}


def faults(steps: Mapping[str, Step], board: Node) -> Iterator[str]:
    """No check may come before its parts, and no joint may be covered before its check."""
    fitted: set[str] = set()
    tested: set[str] = set()
    joints = [pad for pad in saved.pads(board) if saved.BACK in pad.layers]
    for step in steps.values():
        fitted |= {*step.fits}
        for cover in step.sticks:
            (x, y), (width, length) = STUCK[cover]
            under = {
                part_of(pad.leg)
                for pad in joints
                if abs(pad.at[0] - x) < width / 2 and abs(pad.at[1] - y) < length / 2
            }
            if untested := sorted(under - tested):
                yield f"{cover} covers {', '.join(untested)} before any test of them"
        for check in step.tests:
            if missing := sorted({"U1", *TESTED_BY[check]} - fitted):
                yield f"the test of {check} comes before {', '.join(missing)}"
            tested |= {*TESTED_BY[check]}
    for check, parts in TESTED_BY.items():
        if not tested >= {*parts}:
            yield f"no step tests {check}"
