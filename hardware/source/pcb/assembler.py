"""The two files for having the front's surface parts fitted, as JLCPCB reads them.

An assembler turns each part from where it lies in its own library, which is not always where it
lies in KiCad's. Everything else is left out: it is soldered by hand.
"""

import csv
from collections.abc import Iterator, Sequence
from math import dist

from ..circuit import VALUES, part_of
from ..files import Text, csv_text
from ..geometry import Point, moved, turned
from ..parts_list import Row
from . import layout, saved
from .layout import PARTS, REFERENCES, WIDTH
from .sexpr import Node

# Of each package that has a right way round: its pin 1, and where JLCPCB has that at 0°.
PIN_ONE: dict[layout.Package, tuple[str, Point]] = {
    layout.DIODE: ("K", (-2, 0)),
    layout.TRANSISTOR: ("B", (1.2, -0.95)),
    layout.LED: ("VDD", (-2.45, 1.65)),
}
EXTRA_TURN = {layout.TRANSISTOR: 180}
FITTED = [name for name in PARTS if name in VALUES]


def bill_of_materials(rows: Sequence[Row]) -> Text:
    lines = [("Comment", "Designator", "Footprint", "LCSC Part #")]
    for row in rows:
        names = [name for name in row["Reference"].split() if name in FITTED]
        if row["Stage"] == "board" and names:
            footprint = PARTS[names[0]].package.footprint.split(":")[1]
            designators = ",".join(REFERENCES[name] for name in names)
            lines.append((row["Maker's number"], designators, footprint, row["LCSC code"]))
    return csv_text(lines)


def placement() -> Text:
    """From the board's near left corner, as the Gerbers are."""
    lines = [("Designator", "Mid X", "Mid Y", "Layer", "Rotation")]
    for name in sorted(FITTED):
        part = PARTS[name]
        x, y = moved(part.at, (WIDTH / 2, 0))
        turn = (part.turn + EXTRA_TURN.get(part.package, 0)) % 360
        lines.append((REFERENCES[name], f"{x:.3f}mm", f"{y:.3f}mm", "Top", f"{turn:g}"))
    return csv_text(lines)


def pin_ones(file: Text) -> dict[str, Point]:
    """Where an assembler that follows the file puts each."""
    found = {}
    for row in csv.DictReader(file.text.splitlines()):
        name = saved.NAMES[row["Designator"]]
        if PARTS[name].package in PIN_ONE:
            x, y = (float(row[f"Mid {axis}"].removesuffix("mm")) for axis in "XY")
            offset = turned(PIN_ONE[PARTS[name].package][1], float(row["Rotation"]))
            found[name] = moved((x - WIDTH / 2, y), offset)
    return found


def faults(file: Text, board: Node) -> Iterator[str]:
    """Places the file's parts on the saved board."""
    pads = saved.pads(board)
    by_hand = {part_of(pad.leg) for pad in pads if saved.BACK in pad.layers} | {*layout.JUMPERS}
    listed = {saved.NAMES[row["Designator"]] for row in csv.DictReader(file.text.splitlines())}
    for name in sorted(listed & by_hand):
        yield f"{name} is not a surface part of the front"
    for name in sorted(PARTS.keys() - listed - by_hand):
        yield f"{name} is left out"
    for name, at in pin_ones(file).items():
        wanted = f"{name}.{PIN_ONE[PARTS[name].package][0]}"
        landed = min(pads, key=lambda pad: dist(pad.at, at)).leg
        if landed != wanted:
            yield f"pin 1 of {name} would land on {landed}"
