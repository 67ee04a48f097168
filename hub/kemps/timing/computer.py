"""What the Bluetooth links, taken together, tell about the computer that they all end in.

Its delay is the same on every link, so no race between them shows it, but a race against a cable
would. If it is not the same on every link, the computer is holding frames back to hand them over
in batches, and their times of arrival are of no use.

Its adapter spaces the events of every link by one crystal, so each measures the same drift of that.
"""

import math
from collections import deque

from kemps.timing.comb import CATCHING
from kemps.timing.drift import Drift, pooled
from kemps.timing.edge import Edge
from kemps.timing.envelope import WINDOW, Bounds
from kemps.timing.scheduler import SECOND

REPORTS = 12  # are compared: three seconds of four links
DISAGREEMENT = 300  # beyond the links' own errors
DISTRUST_FOR = 30 * SECOND


class Computer:
    def __init__(self) -> None:
        self.edge = Edge(CATCHING)
        self._reports: deque[tuple[float, float, bool]] = deque(maxlen=REPORTS)
        self._distrusted_until = -math.inf
        self._drifts: dict[object, tuple[int, Drift]] = {}  # each link's latest, and when

    @property
    def delay(self) -> float:
        return self.edge.delay

    @property
    def vetted(self) -> bool:
        """If it held frames, that would have shown by now."""
        return len(self._reports) == REPORTS

    def holds_frames(self, now: int) -> bool:
        return now < self._distrusted_until

    def drift_by_others(self, link: object) -> Drift:
        """By how much the hub's clock outruns the adapter's."""
        return pooled(drift for other, (_, drift) in self._drifts.items() if other is not link)

    def report_drift(self, link: object, now: int, drift: Drift) -> None:
        self._drifts[link] = now, drift
        self._drifts = {other: it for other, it in self._drifts.items() if it[0] > now - WINDOW}

    def report(self, now: int, there_and_back: Bounds, blurred: bool) -> None:
        """By one link: the computer's delay both ways, and whether its comb is too wide to use."""
        self._reports.append((*there_and_back, blurred))
        leasts, mosts, blurs = zip(*self._reports, strict=True)
        if max(leasts) > min(mosts) + DISAGREEMENT or sum(blurs) > REPORTS / 2:
            self._distrusted_until = now + DISTRUST_FOR
            self.edge = Edge(CATCHING)  # it took the hold for a delay
        self.edge.fit()
