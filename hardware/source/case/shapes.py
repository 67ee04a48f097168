"""Solids, placed by their middle in x and y and by the heights that they span."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np
from manifold3d import CrossSection, Manifold, OpType
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import TextPath

from ..draw.fonts import BOLD
from ..geometry import Point

SEGMENTS = 32
ENGRAVING = 0.4
TOUCHING = 0.01  # mm³ of overlap that is only rounding


def union(solids: Iterable[Manifold]) -> Manifold:
    return Manifold.batch_boolean(list(solids), OpType.Add)


def hull(*solids: Manifold) -> Manifold:
    return Manifold.batch_hull(list(solids))


def raised(outline: CrossSection, low: float, high: float) -> Manifold:
    return outline.extrude(high - low).translate((0, 0, low))


def box(at: Point, size: Point, low: float, high: float, radius: float = 0) -> Manifold:
    outline = CrossSection.square((size[0] - 2 * radius, size[1] - 2 * radius), center=True)
    if radius:
        outline = outline.offset(radius, quality=SEGMENTS)
    return raised(outline.translate(at), low, high)


def between(x: Point, y: Point, z: Point) -> Manifold:
    """A box, by its limits on each axis."""
    return box((sum(x) / 2, sum(y) / 2), (abs(x[1] - x[0]), abs(y[1] - y[0])), min(z), max(z))


def rod(at: Point, diameter: float, low: float, high: float, top_diameter: float = 0) -> Manifold:
    radii = diameter / 2, (top_diameter or diameter) / 2
    return Manifold.cylinder(high - low, *radii, SEGMENTS).translate((*at, low))


def grown(size: Point, margin: float) -> Point:
    return size[0] + 2 * margin, size[1] + 2 * margin


def lettering(words: str, size: float, at: Point, surface: float) -> Manifold:
    """What to cut from a surface that faces up, to engrave it."""
    # Curves are flattened to a fixed tolerance, so a larger size gives smoother letters.
    path = TextPath((0, 0), words, size=24, prop=FontProperties(fname=BOLD))
    contours = [np.asarray(contour) * size / 24 for contour in path.to_polygons()]
    outline = CrossSection.even_odd(contours)
    left, low, right, high = outline.bounds()
    centred = outline.translate((at[0] - (left + right) / 2, at[1] - (low + high) / 2))
    return raised(centred, surface - ENGRAVING, surface + 1)


def groove(points: Sequence[Point], surface: float) -> Manifold:
    """What to cut from a surface that faces up, to engrave a line."""
    dots = [rod(at, 0.8, surface - ENGRAVING, surface + 1) for at in points]
    return union(hull(*pair) for pair in pairwise(dots))


def countersunk(at: Point, head: float, tip: float) -> Manifold:
    """The hole for an M3 screw that points up, with the flat of its head at `head`."""
    return rod(at, 6.4, head - 0.01, head + 1.6, 3.3) + rod(at, 3.4, head, tip)
