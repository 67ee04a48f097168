"""The lid and the base, which clamp the board between them, and the door for the cells."""

from math import copysign

from manifold3d import Manifold

from ..circuit import CALLS, LEDS
from ..geometry import Point
from ..pcb import layout
from ..pcb.layout import COLUMNS, FRONT_KEYS, HOLES, LENGTH, PARTS, SCREEN, THICKNESS, WIDTH
from . import caps, hood, paddle
from .contents import NUT, nut
from .dimensions import MIDDLE, Dimensions
from .shapes import between, box, countersunk, groove, grown, hull, lettering, rod, union

BEVEL = 0.6
SCREW_HEAD = -4.4  # an M3 x 10 from here ends inside the lid's post
WELL: Point = (6.6, 3.6)  # over each LED
DOOR_EAR = 8.6
DOOR_LEGEND = ("3 AAA", "Alkaline or NiMH", "NEVER LITHIUM")


def lid(d: Dimensions) -> Manifold:
    cover = _hollow(d).trim_by_plane((0, 0, 1), 0)
    collar = d.button_height + caps.FLANGE + d.key_play
    leds = [PARTS[led].at for led in LEDS]
    fittings = [
        *(rod(at, 6.2, 0, d.headroom) for at in HOLES),
        *(_far_rib(d, side, 0, d.headroom) for side in (-1, 1)),
        *(caps.outline(key, 1.2, collar, d.headroom) for key in FRONT_KEYS),
        *(box(at, grown(WELL, 0.9), 2.4, d.headroom, 2.6) for at in leds),
        *(rod(at, 8, d.hood_screw_head, d.headroom) for at in hood.screws(d)),
    ]
    cuts = [
        *(rod(at, d.pilot, -1, d.headroom - 0.6) for at in HOLES),
        *(caps.outline(key, d.fit, 0, d.top + 1) for key in FRONT_KEYS),
        *(_dish(d, key) for key in CALLS),
        *(box(at, WELL, 0, d.top + 1, 1.7) for at in leds),
        *(countersunk(at, d.hood_screw_head, d.top + 1) for at in hood.screws(d)),
        _window(d),
        rod(layout.BOOTSEL, 3.2, 0, d.top + 1),
        *_notches(d),
        *_legends(d),
    ]
    return union([cover, *fittings]) - union(cuts)


def base(d: Dimensions) -> Manifold:
    tub = _hollow(d).trim_by_plane((0, 0, -1), 0)
    x, y = d.door_screw
    fittings = [
        *(_post(d, at) for at in HOLES),
        *(_far_rib(d, side, d.floor, -THICKNESS) for side in (-1, 1)),
        between((x - 6.5, x + 6.5), (-d.fit, y + 4.6), (d.floor, d.floor + 7)),
        paddle.mount(d),
    ]
    slot = hull(*(nut(d, d.fit, 2.8).translate((0, slide, 0)) for slide in (0, 6)))
    # The nut is pushed past these.
    catches = [
        rod((x + side * (NUT / 2 + 0.5 - 1.5 * d.grip), y + 2.3), 1, d.floor, d.floor + 7)
        for side in (-1, 1)
    ]
    cuts = [
        *(rod(at, 6.4, d.bottom - 1, SCREW_HEAD) + countersunk(at, SCREW_HEAD, 1) for at in HOLES),
        _door_outline(d, d.fit),
        countersunk(d.door_screw, d.bottom, d.floor + 9),
        slot - union(catches),
        paddle.holes(d),
    ]
    return union([tub, *fittings]) - union(cuts)


def door(d: Dimensions) -> Manifold:
    screw = countersunk(d.door_screw, d.bottom, d.floor + 1)
    return _door_outline(d, 0) - screw - door_legend(d)


def door_legend(d: Dimensions) -> Manifold:
    """On the outside, where it is read before the cells go in."""
    lines = [
        lettering(words, 4.4, (0, layout.HOLDER[1] + 8 * (1 - row)), -d.bottom)
        for row, words in enumerate(DOOR_LEGEND)
    ]
    return union(lines).rotate((0, 180, 0))


def door_ribs(d: Dimensions) -> Manifold:
    """Two on each edge, which wedge it in its opening."""
    x, y = layout.HOLDER
    bands = [box((x + side * 18, y), (1, 99), -99, 0) for side in (-1, 1)]
    bands += [box((x, y + side * 12), (99, 1), -99, 0) for side in (-1, 1)]
    return (_door_outline(d, d.fit + d.grip) - _door_outline(d, -0.2)) ^ union(bands)


def power_legend(d: Dimensions) -> dict[str, Manifold]:
    """Each word is on its own side of the knob."""
    x = PARTS["POWER"].at[0]
    return {
        "OFF": lettering("OFF", 3.2, (x - 5.6, 2.2), d.top),
        "ON": lettering("ON", 3.2, (x + 4.8, 2.2), d.top),
    }


def _hollow(d: Dimensions) -> Manifold:
    """The whole closed case, before it is cut in two."""

    def slab(margin: float, low: float, high: float) -> Manifold:
        return box(MIDDLE, grown(d.inside, margin), low, high, layout.CORNER + d.fit + margin)

    sides = slab(d.wall, d.bottom + BEVEL, d.top - BEVEL)
    return hull(sides, slab(d.wall - BEVEL, d.bottom, d.top)) - slab(0, d.floor, d.headroom)


def _post(d: Dimensions, at: Point) -> Manifold:
    """Under a corner of the board. Its top is tied to the wall."""
    x, y = at
    wall = copysign(d.inside[0] / 2 + 0.5, x)
    tie = between((x, wall), (y - 1, y + 1), (SCREW_HEAD - 1, -THICKNESS))
    return rod(at, 8.2, d.floor, -THICKNESS) + tie


def _far_rib(d: Dimensions, side: int, low: float, high: float) -> Manifold:
    """Holds the board's far end, beyond the screws."""
    xs = side * (WIDTH / 2 - 1.2), side * (d.inside[0] / 2 + 0.5)
    return between(xs, (LENGTH - 4.6, LENGTH - 3), (low, high))


def _dish(d: Dimensions, key: str) -> Manifold:
    """Lets a fingertip down to a call's sunken cap. A palm or a table stops at the lid."""
    rim = caps.outline(key, d.fit + 1, d.top, d.top + 1)
    return hull(rim, caps.outline(key, d.fit, d.top - 1, d.top))


def _window(d: Dimensions) -> Manifold:
    """As wide as the hood, and cut away towards the owner."""
    half = hood.half_width(d, d.top)
    return between((-half, half), (SCREEN[1] - 10.5, SCREEN[1] + 8), (0, d.top + 1))


def _notches(d: Dimensions) -> list[Manifold]:
    """For the USB plug and for POWER's knob. Both are open at the seam, so the lid drops on."""
    half, usb_y, knob_x = d.usb_plug[0] / 2 + d.fit, PARTS["U1"].at[1], PARTS["POWER"].at[0]
    return [
        between((-WIDTH, -WIDTH / 2 + 1.2), (usb_y - half, usb_y + half), (-1, d.top + 1)),
        between((knob_x - 3, knob_x + 3), (-9, 0), (-1, 4.6)),
    ]


def _legends(d: Dimensions) -> list[Manifold]:
    pitch = layout.SCREEN_SIZE[0] / 4
    cards = [(column - 1.5) * pitch for column in range(4)]
    return [
        *(
            groove([(card, 53), (card, 47), (x, 43.7)], d.top)
            for card, x in zip(cards, COLUMNS, strict=True)
        ),
        *(lettering(key, 3.6, (PARTS[key].at[0], 62.6), d.top) for key in CALLS),
        lettering("BOOT", 3.6, (layout.BOOTSEL[0] - 3, layout.BOOTSEL[1] + 5), d.top),
        *power_legend(d).values(),
        groove([(PARTS["POWER"].at[0], 0.4), (PARTS["POWER"].at[0], 3.2)], d.top),
    ]


def _door_outline(d: Dimensions, margin: float) -> Manifold:
    """Its far edge is bevelled to hook inside the floor, and its ear takes the screw."""
    size = grown(d.holder[:2], 0.2 + margin)
    outer = box(layout.HOLDER, size, d.bottom, d.floor)
    inner = box(layout.HOLDER, size, d.floor - 0.01, d.floor).translate((0, d.wall, 0))
    x, y = d.door_screw
    ear = box((x, y + 2), grown((DOOR_EAR - 2 * 0.3, 12), margin), d.bottom, d.floor, 3 + margin)
    return hull(outer, inner) + ear
