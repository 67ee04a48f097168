"""The space that each bought part takes up, in its place."""

from manifold3d import Manifold

from ..pcb import layout
from ..pcb.layout import BOOTSEL, HOLES, LENGTH, PARTS, SCREEN, THICKNESS, WIDTH, Part
from .dimensions import MIDDLE, PICO_THICKNESS, STEM, Dimensions
from .shapes import between, box, rod, union

PINS_BEHIND = 4.6  # a header's pins, if nobody trims them
BOOTSEL_HEIGHT = 2.5
NUT = 5.5  # across its flats


def contents(d: Dimensions) -> dict[str, Manifold]:
    board = box(MIDDLE, (WIDTH, LENGTH), -THICKNESS, 0, layout.CORNER)
    taped = -THICKNESS - d.foam
    solids = {name: _body(d, part) for name, part in PARTS.items() if part.at not in HOLES}
    return solids | {
        "board": board - union(rod(at, 3.2, -2, 1) for at in HOLES),
        "U1": _pico(d),
        "DISPLAY": _display(d),
        "POWER": solids["POWER"] + _knob(),
        "CELLS": box(layout.HOLDER, d.holder[:2], taped - d.holder[2], taped),
        "MOTOR": rod(layout.MOTOR, layout.MOTOR_DIAMETER, taped - d.motor_thickness, taped),
        "nut": nut(d, 0, 2.4),
    }


def reaches(d: Dimensions) -> dict[str, Manifold]:
    """What has to get in, or out, while the case is shut."""
    x, y = PARTS["U1"].at
    socket = x - PARTS["U1"].size[0] / 2 - 1.3
    width, height = d.usb_plug
    plug = box((socket - 16, y), (30, width), d.usb_z - height / 2, d.usb_z + height / 2)
    button = d.header + PICO_THICKNESS + BOOTSEL_HEIGHT
    return {
        "the USB plug": plug,
        "a matchstick on BOOTSEL": rod(BOOTSEL, 2.8, button, d.top + 40),
        "the way out for the cells": box(layout.HOLDER, d.holder[:2], d.bottom - 9, d.floor),
    }


def nut(d: Dimensions, margin: float, thickness: float) -> Manifold:
    """The door's, with its flats to the left and the right."""
    hexagon = Manifold.cylinder(thickness, (NUT + margin) / 3**0.5, -1, 6).rotate((0, 0, 30))
    return hexagon.translate((*d.door_screw, d.floor + 2.4))


def antenna(d: Dimensions) -> Manifold:
    return box(layout.ANTENNA, layout.ANTENNA_SIZE, d.header, d.header + 1)


def _body(d: Dimensions, part: Part) -> Manifold:
    height = part.package.body[2]
    if part.package == layout.BUTTON:
        return box(part.at, part.size, 0, 3.5) + rod(part.at, STEM, 0, d.button_height)
    if part.back:
        return box(part.at, part.size, -THICKNESS - height, -THICKNESS)
    return box(part.at, part.size, 0, height)


def _pico(d: Dimensions) -> Manifold:
    (x, y), size, face = PARTS["U1"].at, PARTS["U1"].size, d.header + PICO_THICKNESS
    rows = [(x, y - 8.89), (x, y + 8.89)]
    return union(
        [
            box((x, y), size, d.header, face),
            box((x - size[0] / 2 + 1.5, y), (5.6, 8), face, face + 2.8),
            box(BOOTSEL, (4.3, 3.4), face, face + BOOTSEL_HEIGHT),
            # The radio's can and the debug socket, wherever a variant has them.
            box((x + 7, y), (32, 15), face, face + d.on_pico),
            *(box(row, (50.8, 2.5), 0, d.header) for row in rows),
            *(box(row, (49, 0.8), face, face + 2) for row in rows),
            *(box(row, (49, 1.6), -THICKNESS - PINS_BEHIND, -THICKNESS) for row in rows),
        ]
    )


def _display(d: Dimensions) -> Manifold:
    part = PARTS["DISPLAY"]
    return union(
        [
            box(part.at, d.display[:2], d.header, d.header + 1.2),
            box((0, SCREEN[1] - 2), (26.7, 19.3), d.header, d.glass),
            box(part.origin, (10.2, 2.5), 0, d.header + 3),
            box(part.origin, (9, 1.6), -THICKNESS - PINS_BEHIND, -THICKNESS),
        ]
    )


def _knob() -> Manifold:
    """Over the whole of its travel."""
    x, y = PARTS["POWER"].at
    return between((x - 2, x + 2), (y - 6.2, y), (1.2, 3.6))
