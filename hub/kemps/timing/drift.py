"""How fast one clock runs against another, and what several measurements of that come to."""

import math
from collections.abc import Iterable
from typing import NamedTuple


class Drift(NamedTuple):
    value: float = 0.0
    doubt: float = math.inf  # its standard deviation

    def less(self, other: "Drift") -> "Drift":
        return Drift(self.value - other.value, math.hypot(self.doubt, other.doubt))


def pooled(drifts: Iterable[Drift]) -> Drift:
    """Their mean, in which each counts by how sure it is."""
    weight = total = 0.0
    for value, doubt in drifts:
        weight += doubt**-2
        total += value * doubt**-2
    return Drift(total / weight, weight**-0.5) if weight else Drift()
