"""The case with everything in it, the files to print, and the checks on both."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, combinations, pairwise, product

import numpy as np
from manifold3d import Manifold

from ..pcb.layout import FRONT_KEYS, PARTS
from . import caps, hood, paddle, people, shell, snug, trial
from .contents import antenna, contents, reaches
from .dimensions import Dimensions
from .shapes import TOUCHING, union

OVER_THE_PICO = 0.5  # to spare, for solder under its pins and a lid that sags
ANTENNA_GAP = 20.0
LAYER = 0.2
LONGEST_BRIDGE = 20.0
PLA_G_PER_MM3 = 1.24e-3
# Estimates.
BOUGHT_G = {"cells": 35, "board": 21, "holder": 10, "Pico": 6, "display": 4, "all else": 12}


@dataclass(frozen=True)
class Assembly:
    dimensions: Dimensions
    printed: dict[str, Manifold]
    ribs: dict[str, Manifold]  # of a printed part. They are meant to press into its neighbour
    bought: dict[str, Manifold]

    @property
    def shade(self) -> Manifold:
        """What may come between the display and an eye."""
        return self.printed["lid"] + self.printed["hood"]

    @property
    def with_ribs(self) -> dict[str, Manifold]:
        return self.printed | {name: self.printed[name] + ribs for name, ribs in self.ribs.items()}


def assemble(d: Dimensions) -> Assembly:
    printed = {"base": shell.base(d), "door": shell.door(d), "lid": shell.lid(d)}
    printed |= {"hood": hood.printed(d), "paddle": paddle.printed(d)}
    printed |= {f"{key} cap": caps.cap(d, key) for key in FRONT_KEYS}
    ribs = {"door": shell.door_ribs(d)} | {f"{key} cap": caps.ribs(d, key) for key in FRONT_KEYS}
    return Assembly(d, printed, ribs, contents(d))


def for_printing(case: Assembly) -> dict[str, Manifold]:
    """Each file's solid, the way up that needs no supports."""
    d, parts = case.dimensions, case.with_ribs
    pieces = trial.pieces(parts, d)
    test_piece = [
        _on_bed(pieces["base"]),
        _on_bed(pieces["lid"].rotate((0, 180, 0))).translate((0, 62, 0)),
        _on_bed(parts[trial.CAP]).translate((0, 36, 0)),
    ]
    return {
        "test-piece": union(test_piece),
        "door": _on_bed(parts["door"]),
        "paddle": _on_bed(parts["paddle"]),
        "hood": _on_bed(parts["hood"].rotate((d.hood_lean - 90, 0, 0))),
        "base": _on_bed(parts["base"]),
        "lid": _on_bed(parts["lid"].rotate((0, 180, 0))),
        "caps": _on_bed(union(parts[f"{key} cap"] for key in FRONT_KEYS)),
    }


def grams(case: Assembly) -> float:
    """The whole handset, as if the case were printed solid."""
    plastic = sum(solid.volume() for solid in case.printed.values()) * PLA_G_PER_MM3
    return float(plastic + sum(BOUGHT_G.values()))


def faults(case: Assembly) -> list[str]:
    d = case.dimensions
    found = [*fit_faults(case), *people.reach_faults(case.printed, d)]
    found += people.sight_faults(case.shade, d)
    found += [f"with the card hood, {fault}" for fault in card_hood_faults(d)]
    found += paddle.faults(case.printed["paddle"], case.printed["base"], d)
    found += snug.faults(case.with_ribs | case.bought, d)
    found += trial.faults(case.printed | case.bought, trial.pieces(case.printed, d))
    found += legend_faults(case)
    for name, solid in for_printing(case).items():
        found += [f"{name} needs support {height:.1f} mm up" for height in overhangs(solid)]
    return found


def card_hood_faults(d: Dimensions) -> list[str]:
    """It stands on a bare board, whose buttons have no caps."""
    card = hood.folded(d)
    thumbs = (people.thumb_faults(card, key, d.button_height) for key in FRONT_KEYS)
    return [*people.sight_faults(card, d), *chain(*thumbs)]


def fit_faults(case: Assembly) -> list[str]:
    solids = case.printed | case.bought
    in_the_way = {name: solid for name, solid in solids.items() if name != "door"}
    pairs = [
        *combinations(solids.items(), 2),
        *product(reaches(case.dimensions).items(), in_the_way.items()),
    ]
    found = [
        f"{one} collides with {other}"
        for (one, first), (other, second) in pairs
        if (first ^ second).volume() > TOUCHING
    ]
    found += [
        f"{name} is not in one piece"
        for name, solid in case.printed.items()
        if len(solid.decompose()) != 1
    ]
    raised = case.bought["U1"].translate((0, 0, OVER_THE_PICO))
    if (raised ^ case.printed["lid"]).volume() > TOUCHING:
        found.append(f"the lid is within {OVER_THE_PICO} mm of the Pico")
    for metal in ("CELLS", "MOTOR"):
        gap = antenna(case.dimensions).min_gap(case.bought[metal], 2 * ANTENNA_GAP)
        if gap < ANTENNA_GAP:
            found.append(f"{metal} is {gap:.0f} mm from the antenna; keep it {ANTENNA_GAP:g} away")
    return found


def legend_faults(case: Assembly) -> Iterator[str]:
    d = case.dimensions
    words = shell.power_legend(d)
    middle = (words["OFF"].bounding_box()[3] + words["ON"].bounding_box()[0]) / 2
    if abs(off := middle - PARTS["POWER"].at[0]) > 0.5:
        yield f"OFF and ON are {abs(off):.0f} mm off their switch"
    if (shell.door_legend(d) ^ case.printed["door"]).volume() > TOUCHING:
        yield "the door does not warn against lithium"


def overhangs(solid: Manifold) -> Iterator[float]:
    """The heights at which a layer leans out by more than about 50° and is not a short bridge."""
    heights = np.arange(LAYER / 2 + 0.003, solid.bounding_box()[5], LAYER)
    for height, (below, layer) in zip(
        heights[1:], pairwise(map(solid.slice, heights)), strict=True
    ):
        for island in (layer - below.offset(1.2 * LAYER)).decompose():
            held = below ^ island.offset(3 * LAYER)
            left, near, right, far = island.bounds()
            too_long = min(right - left, far - near) > LONGEST_BRIDGE
            if too_long or (island - held.hull().offset(2 * LAYER)).area() > 0.1:
                yield float(height)
                break


def _on_bed(solid: Manifold) -> Manifold:
    return solid.translate((0, 0, -solid.bounding_box()[2]))
