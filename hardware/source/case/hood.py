"""The hood, printed or folded from card: two cheeks and a back, which stand round the display.

Its back leans away from its owner, who can then tilt the handset past head-on. The printed one is
screwed to the lid. Its cheeks start at the edge of the pixels and spread just enough for both of
the owner's eyes: the nearer they are to the cards, the less they must reach towards the thumbs.
"""

from math import radians, tan

from manifold3d import CrossSection, Manifold

from ..geometry import Point
from ..pcb.layout import PARTS, SCREEN_SIZE
from .dimensions import Dimensions
from .shapes import between, rod, union

CARD = 0.4
LUG_HEIGHT = 9.0
CHAMFER = 3.0


def screws(d: Dimensions) -> list[Point]:
    return [(side * 18, d.hood_back - 2) for side in (-1, 1)]


def half_width(d: Dimensions, z: float) -> float:
    """From the middle to a cheek's inner face."""
    return SCREEN_SIZE[0] / 2 + d.hood_margin + d.hood_spread * (z - d.glass)


def printed(d: Dimensions) -> Manifold:
    front, top = d.hood_front, d.hood_height
    prow = front - d.hood_prow
    edge = [(front, d.top), (front, 21), (prow, 29), (prow, top - 11), (front + 6, top)]
    side = _across(CrossSection([[(99, d.top), (99, top), *reversed(edge)]]), 99)
    lugs = [between((0, x * 1.2), (y - 3.6, 99), (d.top, d.top + LUG_HEIGHT)) for x, y in screws(d)]
    walls = _in_front_of_back(union([side ^ _funnel(d, d.wall), *lugs]), d, d.wall)
    pilots = union(rod(at, d.pilot, 0, d.top + LUG_HEIGHT - 0.8) for at in screws(d))
    return walls - _in_front_of_back(_funnel(d, 0), d, 0) - pilots


def card_cheek(d: Dimensions) -> list[Point]:
    """Its outline as y and z, from the foot of its front edge to the foot of the back."""
    front, prow, top = d.card_front, d.card_front - d.card_prow, d.hood_height
    back = PARTS["DISPLAY"].at[1] + d.display[1] / 2 + 0.6
    return [
        (front, 0),
        (front, 15),
        (prow, 22),
        (prow, top - CHAMFER),
        (prow + CHAMFER, top),
        (back + top * _lean(d), top),
        (back, 0),
    ]


def folded(d: Dimensions) -> Manifold:
    *front, back_top, back_foot = card_cheek(d)
    outer = CrossSection([[*front, *((y + CARD, z) for y, z in (back_top, back_foot))][::-1]])
    inner = CrossSection.hull_points([back_top, back_foot, (0, 0), (0, d.hood_height)])
    return _across(outer, d.card_inside + 2 * CARD) - _across(inner, d.card_inside)


def _across(side: CrossSection, width: float) -> Manifold:
    """A solid of this width, from its outline in y and z."""
    return side.extrude(width).rotate((90, 0, 90)).translate((-width / 2, 0, 0))


def _funnel(d: Dimensions, margin: float) -> Manifold:
    return Manifold.hull_points(
        [
            (side * (half_width(d, z) + margin), y, z)
            for side in (-1, 1)
            for y in (0, 99)
            for z in (0, 99)
        ]
    )


def _in_front_of_back(solid: Manifold, d: Dimensions, margin: float) -> Manifold:
    foot = d.hood_back + margin - d.top * _lean(d)
    side = CrossSection.hull_points([(0, 0), (0, 99), (foot + 99 * _lean(d), 99), (foot, 0)])
    return solid ^ _across(side, 99)


def _lean(d: Dimensions) -> float:
    return tan(radians(d.hood_lean))
