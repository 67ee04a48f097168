"""Who can see the display, and what a thumb can reach.

The bodies, poses and tables are round figures for seated people, not measurements. Lengths are
in millimetres and angles in degrees.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from math import cos, dist, sin, tau

from manifold3d import Manifold

from kemps_core.protocol import page

from ..circuit import CALLS
from ..geometry import Point, Size, between, turned
from ..pcb.layout import FRONT_KEYS, PARTS, SCREEN, SCREEN_SIZE
from .dimensions import Dimensions
from .shapes import box, hull

Area = tuple[int, int, int, int]  # in pixels: left, top, right and bottom
WHOLE: Area = (0, 0, page.WIDTH, page.HEIGHT)

ADULT_EYES, CHILD_EYES = 1240, 1030  # above the floor. The child is about eight
ONLOOKERS_EYES = (CHILD_EYES, 1165, 1300)  # the last is a tall adult
BETWEEN_EYES = 64
BEHIND_THE_EDGE = 150  # of the table
TABLES = {4: 900, 6: 1200, 8: 1500}  # seats, and the diameter of a round table that is full
SIDE_BY_SIDE: list[Point] = [(600, 0)]  # along an oblong table, or a sofa
RANKS: Area = (4, 30, 124, 56)  # where the hand's page draws them
ROLLS = (-5, 0, 5)  # nobody holds it quite level

THUMB = 18.0  # across
THUMB_SWEEP = 30.0  # from where it rests, with the hand kept still


@dataclass(frozen=True)
class Pose:
    name: str
    eyes: float
    ahead: float  # from the eyes to the display
    height: float  # of the display, above the floor
    tilts: tuple[float, ...]  # of the far end, up from level


POSES = (
    Pose("an adult, in the lap", ADULT_EYES, 250, 620, (10, 22, 35)),
    Pose("an adult, at the chest", ADULT_EYES, 280, 960, (30, 45, 60)),
    Pose("a child, in the lap", CHILD_EYES, 200, 590, (10, 24, 35)),
    Pose("a child, at the chest", CHILD_EYES, 220, 830, (30, 48, 60)),
    Pose("an adult, on the table", ADULT_EYES, 350, 770, (0, 15, 30)),
    Pose("a child, on the table", CHILD_EYES, 280, 770, (0, 15, 30)),
)


def owner_sees(shade: Manifold, d: Dimensions, pose: Pose) -> float:
    """The least share of the pixels: with each eye when it is level, and with either when not."""
    shares, spots = [], _spots(d, WHOLE)
    for tilt, roll in product(pose.tilts, ROLLS):
        eyes = [(side * BETWEEN_EYES / 2, 0, pose.eyes) for side in (-1, 1)]
        left, right = (_seen(shade, spots, _in_case(eye, d, pose, tilt, roll)) for eye in eyes)
        shares.append(len(left | right if roll else left & right) / len(spots))
    return min(shares)


def others_see(
    shade: Manifold, d: Dimensions, pose: Pose, seats: Sequence[Point], area: Area = WHOLE
) -> float:
    """The greatest share of an area of the display that anyone in these seats can see."""
    spots = _spots(d, area)
    eyes = [(x - BETWEEN_EYES / 2, y, z) for x, y in seats for z in ONLOOKERS_EYES]
    views = product(eyes, pose.tilts, ROLLS)
    seen = (_seen(shade, spots, _in_case(eye, d, pose, tilt, roll)) for eye, tilt, roll in views)
    return max(map(len, seen)) / len(spots)


def round_table(seats: int) -> list[Point]:
    """The heads to the right of the owner's and opposite it. The hood is the same on the left."""
    radius = TABLES[seats] / 2 + BEHIND_THE_EDGE
    angles = [tau * seat / seats for seat in range(1, seats // 2 + 1)]
    return [(radius * sin(angle), radius * (1 - cos(angle))) for angle in angles]


def sight_faults(shade: Manifold, d: Dimensions) -> Iterator[str]:
    for pose in POSES:
        if share := others_see(shade, d, pose, SIDE_BY_SIDE, RANKS):
            yield f"held by {pose.name}, {share:.0%} of the ranks show to the next seat"
        if (share := owner_sees(shade, d, pose)) < 1:
            yield f"held by {pose.name}, only {share:.0%} of the display shows"
        for seats in TABLES:
            if share := others_see(shade, d, pose, round_table(seats)):
                yield f"held by {pose.name}, {share:.0%} of it shows to a table of {seats}"


def thumb_travel(key: str) -> float:
    """From the nearer thumb's rest, which is in the middle of its two H and two R buttons."""
    rests = [between(PARTS[h].at, PARTS[r].at) for h, r in (("H1", "R2"), ("H4", "R3"))]
    return min(dist(rest, PARTS[key].at) for rest in rests)


def reach_faults(printed: dict[str, Manifold], d: Dimensions) -> Iterator[str]:
    palm = box((0, 50), (99, 99), d.top, d.top + 9)
    for key in FRONT_KEYS:
        if thumb_travel(key) > THUMB_SWEEP:
            yield f"{key} is {thumb_travel(key):.0f} mm from a resting thumb"
        yield from thumb_faults(printed["hood"], key, printed[f"{key} cap"].bounding_box()[5])
        if (
            key in CALLS
            and not (palm ^ printed[f"{key} cap"].translate((0, 0, d.key_play))).is_empty()
        ):
            yield f"a flat hand would press {key}"


def thumb_faults(hood: Manifold, key: str, height: float) -> Iterator[str]:
    """A thumb's round tip is on the key, at that height, and it rises at 45° towards its owner."""
    tip = Manifold.sphere(THUMB / 2, 32).translate((*PARTS[key].at, height + THUMB / 2))
    if not (hull(tip, tip.translate((0, -30, 30))) ^ hood).is_empty():
        yield f"the hood is in the way of a thumb on {key}"


def _spots(d: Dimensions, area: Area) -> list[Size]:
    """Points all over the area, out to its corners."""
    left, top, right, bottom = area
    return [
        (
            SCREEN[0] + SCREEN_SIZE[0] * ((left + across * (right - left) / 6) / page.WIDTH - 0.5),
            SCREEN[1] - SCREEN_SIZE[1] * ((top + down * (bottom - top) / 2) / page.HEIGHT - 0.5),
            d.glass + 0.01,
        )
        for across in range(7)
        for down in range(3)
    ]


def _seen(shade: Manifold, spots: Sequence[Size], eye: Size) -> set[Size]:
    return {spot for spot in spots if eye[2] > spot[2] and not shade.ray_cast(spot, eye)}


def _in_case(eye: Size, d: Dimensions, pose: Pose, tilt: float, roll: float) -> Size:
    """From the room, whose origin is on the floor below the owner's eyes, to the case's axes."""
    y, z = turned((eye[1] - pose.ahead, eye[2] - pose.height), -tilt)
    x, z = turned((eye[0], z), roll)
    return x + SCREEN[0], y + SCREEN[1], z + d.glass
