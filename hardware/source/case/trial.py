"""The test piece: just enough of the base and the lid to try every fit on the real board."""

from collections.abc import Iterator, Mapping

from manifold3d import Manifold

from ..pcb.layout import WIDTH
from .dimensions import Dimensions
from .shapes import TOUCHING, between, union

CAP = "KEMPS cap"
FITS = (("door", "base"), ("nut", "base"), ("paddle", "base"), ("hood", "lid"), (CAP, "lid"))
NEAR = 0.5  # what is this close to a part makes its fit


def pieces(printed: Mapping[str, Manifold], d: Dimensions) -> dict[str, Manifold]:
    whole, tall = (-WIDTH, WIDTH), (-99, 99)
    of_base = [
        between(whole, (-9, 9.3), tall),
        between((-30.5, 30.5), (0, 52.5), (-99, d.floor)),
        between((-11, 11), (49, 109), (-99, d.floor + 8)),
        between(whole, (67.5, 76.5), tall),
    ]
    of_lid = between((-32.8, 32.8), (44.5, d.hood_back + 4), tall)
    return {"base": printed["base"] ^ union(of_base), "lid": printed["lid"] ^ of_lid}


def faults(solids: Mapping[str, Manifold], kept: Mapping[str, Manifold]) -> Iterator[str]:
    for name, holder in FITS:
        if (solids[holder] - kept[holder]).min_gap(solids[name], 2 * NEAR) < NEAR:
            yield f"the test piece leaves out some of the fit of {name} in {holder}"
    for name, piece in kept.items():
        if sum(part.volume() > TOUCHING for part in piece.decompose()) != 1:
            yield f"the test piece's {name} is not in one piece"
