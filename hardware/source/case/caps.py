"""Key caps. Each grips its switch's stem, and has a flange that keeps it inside the lid."""

from manifold3d import Manifold

from ..circuit import CALLS, HAND, ROW
from ..geometry import Point, moved, turned
from ..pcb.layout import PARTS
from .dimensions import STEM, Dimensions
from .shapes import box, grown, hull, lettering, rod, union

SOCKET = 0.8  # how far the stem goes in
RIB = 1.2  # across
FLANGE = 0.8  # its top, from the top of the stem
RIM = 0.8  # how far it sticks out
PROUD, SUNKEN = 1.4, -0.5  # the top of a cap, from the face of the lid

# The size and the corners' radius. A thumb can tell the square H from the rounded R.
SHAPES: dict[str, tuple[Point, float]] = {
    **dict.fromkeys(HAND, ((9.6, 9.6), 1.2)),
    **dict.fromkeys(ROW, ((9.6, 8.6), 3.6)),
    **dict.fromkeys(CALLS, ((10, 10), 3.0)),
    "READY": ((18, 7.6), 3.0),
}


def outline(key: str, margin: float, low: float, high: float) -> Manifold:
    size, radius = SHAPES[key]
    return box(PARTS[key].at, grown(size, margin), low, high, radius + margin)


def cap(d: Dimensions, key: str) -> Manifold:
    low, high = d.button_height - SOCKET, d.top + (SUNKEN if key in CALLS else PROUD)
    body = hull(outline(key, 0, low, high - 0.5), outline(key, -0.5, low, high))
    legend = lettering(key[0] if key in CALLS else key, 4, PARTS[key].at, high)
    socket = rod(PARTS[key].at, STEM + 2 * d.fit, low - 1, d.button_height)
    return body + outline(key, RIM, low, d.button_height + FLANGE) - legend - socket


def ribs(d: Dimensions, key: str) -> Manifold:
    """Four in the socket, tapered so that the stem finds its way in."""
    out, top = (STEM + RIB) / 2 - d.grip, d.button_height
    places = [moved(PARTS[key].at, turned((out, 0), 90 * quarter)) for quarter in range(4)]
    return union(
        rod(at, RIB - 0.4, top - SOCKET, top - 0.6, RIB) + rod(at, RIB, top - 0.6, top + 0.1)
        for at in places
    )
