"""Nothing may rattle or drop out: a loose part would give the motor's buzz away."""

from collections.abc import Iterator, Mapping

from manifold3d import Manifold

from ..geometry import Point, Size
from ..pcb.layout import FRONT_KEYS
from . import hood, paddle
from .dimensions import Dimensions
from .shapes import TOUCHING, rod

NUDGE = 0.05
SIDEWAYS: tuple[Size, ...] = ((NUDGE, 0, 0), (-NUDGE, 0, 0), (0, NUDGE, 0), (0, -NUDGE, 0))
UP, DOWN = (0, 0, NUDGE), (0, 0, -NUDGE)
SCREW_LENGTH, SCREW_DIAMETER = 10.0, 3.0
LEAST_BITE = 4.0


def faults(solids: Mapping[str, Manifold], d: Dimensions) -> Iterator[str]:
    """`solids` are the bought parts, and the printed ones with their ribs."""
    held = [(f"{key} cap", key, (*SIDEWAYS, DOWN)) for key in FRONT_KEYS]
    held += [
        ("door", "base", (*SIDEWAYS, UP, DOWN)),
        ("hood", "lid", (DOWN,)),
        ("paddle", "base", (DOWN,)),
    ]
    for name, holder, nudges in held:
        if not all(_resists(solids[name], solids[holder], nudge) for nudge in nudges):
            yield f"{name} can rattle against {holder}"

    screws = [("hood", "lid", at, d.hood_screw_head) for at in hood.screws(d)]
    for name, holder, at, head in [*screws, ("paddle", "base", paddle.screw(d), d.bottom)]:
        if _bite(solids[name], at, head, d) < LEAST_BITE or _bite(solids[holder], at, head, d) > 0:
            yield f"a screw does not clamp {name} to {holder}"

    if not _resists(solids["nut"], solids["base"], (0, 1.5, 0)):
        yield "the nut can slide out"


def _resists(part: Manifold, holder: Manifold, nudge: Size) -> bool:
    """Whether moving the part presses it further into what holds it."""
    return bool(((part.translate(nudge) ^ holder) - part).volume() > TOUCHING)


def _bite(part: Manifold, at: Point, head: float, d: Dimensions) -> float:
    """The length over which a screw cuts its thread in the part."""
    thread = rod(at, SCREW_DIAMETER, head, head + SCREW_LENGTH) - rod(at, d.pilot, -99, 99)
    return float(SCREW_LENGTH * (thread ^ part).volume() / thread.volume())
