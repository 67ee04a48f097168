"""Measures a stack's delay, from how early a frame must leave to catch its connection event.

A comb's teeth come one delay after the events, and a frame must leave one delay before. So the
edge between catching and missing lies two delays before a tooth.
"""

import math
from collections import deque
from itertools import accumulate, pairwise

from kemps.timing.comb import BUNCH_WIDTHS, DEVIATIONS, PLAY, QUANTILE
from kemps.timing.scheduler import MS

USUAL_CLEAR, USUAL_CLEAR_WEIGHT = 0.8, 4  # the first guess, and how many frames it counts as
CLEAR_MEMORY = 200  # frames


class ClearShare:
    """Of frames that left with time to spare, the share whose event was not lost."""

    def __init__(self) -> None:
        self.share = USUAL_CLEAR
        self.count = USUAL_CLEAR_WEIGHT

    def add(self, caught: bool) -> None:
        self.count = min(self.count + 1, CLEAR_MEMORY)
        self.share += (caught - self.share) / self.count


USUAL_DELAY, USUAL_DOUBT = 1_200, 1_500  # what a delay is taken to be, until it is measured
MOST_TRIES = 800  # a minute or two of them
FIRST_TRIES = 20  # until then, the edge is taken to be the shortest lead seen
REACH = 1 / 3  # of an interval: a lead that is further from the edge is for another event
MISSES_KEPT_WITHIN = 4  # errors of the edge. Those from further off are certain, and tell nothing
REFIT_SHARE = 20  # a fit waits until one try in so many is new
WIDEST_GAP = 4 * MS  # between tries counts as no wider, or one stray would outweigh all the rest
# The running sum wanders by chance, by about this times the cube root of the catches. A lead whose
# sum is that far above the least is e times less likely, and NEGLIGIBLE times as far rules it out.
WANDER, NEGLIGIBLE = 0.2, 8


class Edge:
    """Where a `share` of frames catch. It belongs to a board or computer, and outlives links."""

    def __init__(self, share: float = QUANTILE) -> None:
        self.delay = float(USUAL_DELAY)
        self.error = float(USUAL_DOUBT)
        self._share = share
        self._lead: float | None = None
        self._tries: deque[tuple[float, bool]] = deque(maxlen=MOST_TRIES)
        self._unfitted = 0
        self._clear = ClearShare()

    def add(self, lead: float, period: float, width: float) -> None:
        """A frame left `lead` before the tooth that it came by, so it missed any nearer tooth."""
        if lead <= 0:
            return
        if self._lead is None or (len(self._tries) < FIRST_TRIES and lead < self._lead):
            self._lead = lead
        least = max(0, self._lead - REACH * period)
        missed = max(0, (lead - least) // period)
        lead -= missed * period
        if lead > self._lead + min(BUNCH_WIDTHS * width + PLAY, REACH * period):
            self._clear.add(not missed)
        elif not missed or lead > self._lead - width - MISSES_KEPT_WITHIN * self.error:
            self._tries.append((lead, not missed))
            self._unfitted += 1

    def fit(self) -> None:
        """Up to the edge fewer than the share catch, and past it more: there their sum is least."""
        if self._unfitted * REFIT_SHARE < len(self._tries):
            return
        self._unfitted, tries = 0, sorted(self._tries)
        catches = sum(caught for _, caught in tries)
        if catches <= 1:
            return
        expected = self._share * self._clear.share
        sums = [0.0, *accumulate(caught - expected for _, caught in tries)]
        least, wander = min(sums), WANDER * math.cbrt(catches)
        gaps = pairwise([max(0, tries[0][0] - WIDEST_GAP), *(lead for lead, _ in tries)])
        total = mean = square = 0.0
        for (low, high), value in zip(gaps, sums, strict=False):
            if value < least + NEGLIGIBLE * wander:
                high = min(high, low + WIDEST_GAP)
                weight = (high - low) * math.exp((least - value) / wander)
                total += weight
                mean += weight * (low + high) / 2
                square += weight * (low * low + low * high + high * high) / 3
        if not total:
            return
        self._lead = mean / total
        error = DEVIATIONS * math.sqrt(max(square / total - self._lead**2, 1)) / 2
        trust = 1 / (1 + (error / USUAL_DOUBT) ** 2)
        self.delay = USUAL_DELAY + trust * (self._lead / 2 - USUAL_DELAY)
        self.error = error * math.sqrt(trust)
