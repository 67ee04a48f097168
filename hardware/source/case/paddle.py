"""SIGNAL's paddle, and the force that it takes.

It is a lever inside the base, at the bottom of a well. The fingers that hold the handset lie flat
across the well, and bear on the floor however hard the thumbs press. Only a curled fingertip
reaches the paddle. The hinge is so supple that a print error of half a millimetre neither presses
the switch nor stiffens the paddle much.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from manifold3d import Manifold

from ..geometry import Point
from ..pcb.layout import LENGTH, PARTS, THICKNESS
from .dimensions import Dimensions
from .shapes import between, box, countersunk, rod, union

WIDTH, THICK = 20.0, 2.0
SLIT = 0.7
SWITCH = PARTS["SIGNAL"]

SWITCH_N, SWITCH_TRAVEL = 1.57, 1.3
PLA_MPA = 3500  # PETG is more supple
MOST_N = 2.0

# Estimates. A call is the hardest press, and the fingers under it push back with 3.2 N.
FLESH = 2.5  # how far a flat finger then bulges into a hole
FINGERTIP = 16.0  # an adult's, across
MARGIN = 2


@dataclass(frozen=True)
class Error:
    gap: float = 0
    strap_thickness: float = 0
    switch_share: float = 0  # of its force


EXACT = Error()
WORST = Error(gap=0.5, strap_thickness=0.1, switch_share=0.3)


def screw(d: Dimensions) -> Point:
    return 0, d.hinge_y + 1.5


def printed(d: Dimensions) -> Manifold:
    """A blade on two straps. Their root turns back between them, to take the screw."""
    strap_width, _, strap_thickness = d.strap
    face, (near, far) = _face(d), _hinge(d)
    tip, inner = d.finger_y - d.well / 2 - 0.8, WIDTH / 2 - strap_width
    blade = box((0, (tip + 99) / 2), (WIDTH, 99 - tip), face, face + THICK, 6)
    post = -THICKNESS - SWITCH.package.body[2] - d.paddle_gap
    parts = [
        blade.trim_by_plane((0, -1, 0), -near),
        *(
            between((side * inner, side * WIDTH / 2), (near, far), (face, face + strap_thickness))
            for side in (-1, 1)
        ),
        _root(d, face, face + THICK),
        rod(screw(d), 7, face, face + 6),
        rod(SWITCH.at, 6, face, post, 4.4),
    ]
    return union(parts) - rod(screw(d), d.pilot, face - 1, 0)


def mount(d: Dimensions) -> Manifold:
    """In the base: the well's wall, and the step that the paddle's root is screwed to."""
    wall = rod((0, d.finger_y), d.well + 2 * d.wall, d.floor, _face(d) - 0.4)
    return wall + _root(d, d.floor, _face(d))


def holes(d: Dimensions) -> Manifold:
    """In the base: the well, with a bevelled mouth, and the screw's."""
    at = (0, d.finger_y)
    mouth = rod(at, d.well + 1.6, d.bottom - 0.01, d.bottom + 0.8, d.well)
    return mouth + rod(at, d.well, d.bottom, _face(d)) + countersunk(screw(d), d.bottom, _face(d))


def faults(paddle: Manifold, base: Manifold, d: Dimensions) -> Iterator[str]:
    if (margin := depth(paddle, d) / FLESH) < MARGIN:
        yield f"holding fingers may press SIGNAL: the margin is {margin:.1f}, not {MARGIN}"
    reach = depth(paddle, d) + _turn(d, WORST) * (d.hinge_y - d.finger_y)
    middle = (0, d.finger_y, d.bottom + reach - FINGERTIP / 2)
    if not (Manifold.sphere(FINGERTIP / 2, 24).translate(middle) ^ base).is_empty():
        yield "a fingertip cannot push SIGNAL home"
    if (force := force_n(d, WORST)) >= MOST_N:
        yield f"SIGNAL may take {force:.1f} N; keep it under {MOST_N:g}"


def depth(paddle: Manifold, d: Dimensions) -> float:
    """From the face that the fingers hold."""
    return float(paddle.bounding_box()[2] - d.bottom)


def force_n(d: Dimensions, error: Error = EXACT) -> float:
    """In the middle of the well, to close the switch: moments about the middle of the hinge."""
    to_switch, to_finger = d.hinge_y - SWITCH.at[1], d.hinge_y - d.finger_y
    switch = SWITCH_N * (1 + error.switch_share) * to_switch
    return (switch + _hinge_stiffness(d, error) * _turn(d, error)) / to_finger


def preload_n(d: Dimensions, error: Error = WORST) -> float:
    """On the switch with no finger there, if the post is too long by the error in the gap."""
    to_switch = d.hinge_y - SWITCH.at[1]
    return _hinge_stiffness(d, error) * max(0, error.gap - d.paddle_gap) / to_switch**2


def _face(d: Dimensions) -> float:
    return d.bottom + d.well_depth


def _hinge(d: Dimensions) -> Point:
    return d.hinge_y - d.strap[1] / 2, d.hinge_y + d.strap[1] / 2


def _root(d: Dimensions, low: float, high: float) -> Manifold:
    """It lies along the far wall, which keeps it from turning on its screw."""
    (near, far), tongue = _hinge(d), WIDTH / 2 - d.strap[0] - SLIT
    end = LENGTH + d.fit - 0.1
    bar = between((-WIDTH / 2, WIDTH / 2), (far, end), (low, high))
    return bar + between((-tongue, tongue), (near + SLIT, end), (low, high))


def _turn(d: Dimensions, error: Error) -> float:
    """In radians, to close the switch."""
    return (d.paddle_gap + error.gap + SWITCH_TRAVEL) / (d.hinge_y - SWITCH.at[1])


def _hinge_stiffness(d: Dimensions, error: Error) -> float:
    """EI / l of both straps, in newton millimetres to the radian."""
    width, length, thickness = d.strap
    return PLA_MPA * 2 * width * (thickness + error.strap_thickness) ** 3 / 12 / length
