"""Places the connection events on one clock, from the times at which frames arrived.

Frames cross only at those events, so arrivals bunch just after them, like the teeth of a comb.
A stack's delay varies, so a tooth is a quantile of its bunch, and the teeth are fitted as a line.
"""

import cmath
import math
from array import array
from bisect import bisect_left

from kemps.timing.drift import Drift
from kemps.timing.envelope import MAX_DRIFT, WINDOW, tamed
from kemps.timing.scheduler import MS

# Low, since delays scatter least there, but not the very lowest, which a soft floor makes erratic.
QUANTILE = 1 / 8
CATCHING = 0.3  # the quantile at which probes are aimed, where more of them get through
UPPER_QUARTILE = 0.75
DENSITY_BETWEEN = (0.04, 0.45)  # the quantiles between which a bunch's density is measured
DEVIATIONS = 3  # in a stated error

SAME_EVENT = 3 * MS  # arrivals this close came in one event
FULL_EVENT = 4  # frames
PLAY = 200  # how far a real stack's delay may move before the comb counts as gone
# An arrival that is further before a tooth than either of these is a late one of the tooth before.
EARLIEST, EARLIEST_SHARE = 4 * MS, 1 / 4  # the second is of an interval
WIDEST = 1 / 4  # of an interval: a wider bunch is no tooth
BUNCH_WIDTHS = 2  # hold all of a bunch but the stalled frames

FEWEST_ARRIVALS = 12  # for a fit
SPENT_ON_FIT = 8  # so many of them do not narrow its error
PLENTY, SPACING = 192, 50 * MS  # once it has so many, a comb keeps about one arrival in this time
REFIT_SHARE = 12  # fitting is dear, and waits until one arrival in so many is new
LATEST, QUORUM = 16, 4  # it still fits if over 4 of the latest 16 are on time, and under 4 early
STRIKES = 3  # failures of that in a row, and it starts again


class Comb:
    """Its teeth are the times by which QUANTILE of an event's first frames have arrived."""

    def __init__(self) -> None:
        self.sound = False  # the latest arrivals still fall on it
        self.moved = False  # they had left it for good, and the last fit began a new one
        self.error = math.inf  # of the teeth about now
        self.width = 0.0  # from a tooth to the arrivals' upper quartile
        self.rise = 0.0  # and to their CATCHING quantile
        self.period = 0.0
        self.drift = Drift()  # by how much this clock outruns the adapter's
        self.crowded = 0  # events in a row that were full
        self._together = 0
        self._interval = 0
        self._tooth: float | None = None
        self._arrivals = array("d")
        self._last = -math.inf
        self._skip = self._strikes = self._unfitted = 0

    def __len__(self) -> int:
        return len(self._arrivals)

    @property
    def span(self) -> int:
        return max(1, round(self._arrivals[-1] - self._arrivals[0]))

    def start(self, interval: int, since: float) -> None:
        del self._arrivals[: bisect_left(self._arrivals, since)]
        self._interval, self.period, self.drift = interval, interval, Drift()
        self._tooth, self.sound, self._strikes = None, False, 0

    def add(self, arrival: int) -> None:
        """Any frame but an event's first has waited behind another, and is left out."""
        gap, self._last = arrival - self._last, max(arrival, self._last)
        if gap < SAME_EVENT:
            self._together += 1
            return
        self.crowded = self.crowded + 1 if self._together >= FULL_EVENT else 0
        self._together = 1
        # By count, since a choice by time would favour the late.
        self._skip -= 1
        if self._skip < 0:
            arrivals = self._arrivals
            arrivals.append(arrival)
            self._unfitted += 1
            self._skip = SPACING // (self._interval or SPACING) if len(arrivals) > PLENTY else 0
            del arrivals[: bisect_left(arrivals, arrival - WINDOW)]

    def tooth_before(self, time: float) -> float:
        return time - (time - (self._tooth or 0)) % self.period

    def tooth_of(self, arrival: int) -> float | None:
        """The tooth that it came by, unless it was stalled on the way."""
        tooth = self.tooth_before(arrival + EARLIEST_SHARE * self.period)
        return tooth if abs(arrival - tooth) < BUNCH_WIDTHS * self.width + PLAY else None

    def fit(self) -> None:
        arrivals, self.moved = self._arrivals, False
        if not self._interval or len(arrivals) < FEWEST_ARRIVALS:
            self.sound = False
        elif self._tooth is None:
            turn = 1j * math.tau / self._interval
            peak = cmath.phase(sum(cmath.exp(turn * time) for time in arrivals[-PLENTY:]))
            self._tooth = peak / turn.imag
            self._tooth = self.tooth_before(arrivals[-1])
            self._refine(self._lags(self.period / 2))
            self._refine(self._lags(EARLIEST_SHARE * self.period))
        elif not self._still_fits():
            self.sound = False
            self._strikes += 1
            if self._strikes == STRIKES:
                self.start(self._interval, arrivals[-FEWEST_ARRIVALS])
                self.moved = True
        elif not self.sound or self._unfitted * REFIT_SHARE >= len(arrivals):
            # Stalled frames fall anywhere. With more leeway, more would pass for early ones.
            leeway = PLAY + 2 * self.error + self.width / 2
            self._refine(self._lags(min(EARLIEST_SHARE * self.period, leeway)))

    def _lags(self, early: float, first: int = 0) -> list[float]:
        """How long after a tooth each arrival came. One may come up to `early` before it."""
        start, period = (self._tooth or 0) - early, self.period
        return [(time - start) % period - early for time in self._arrivals[first:]]

    def _still_fits(self) -> bool:
        play = PLAY + self.error
        latest = self._lags(min(EARLIEST_SHARE * self.period, EARLIEST), -LATEST)
        early = sum(lag < -play - self.width / 2 for lag in latest)
        on_time = sum(lag < play + self.width for lag in latest) - early
        return early < QUORUM < on_time

    def _refine(self, lags: list[float]) -> None:
        """Tukey's resistant line: the slope from the first and last thirds, the level from all."""
        arrivals, count = self._arrivals, len(lags)
        third, end = count // 3, arrivals[-1]
        apart = (sum(arrivals[-third:]) - sum(arrivals[:third])) / third
        rise = _quantile(sorted(lags[-third:])) - _quantile(sorted(lags[:third]))
        was = self.period / self._interval - 1
        drift = was + rise / apart

        ranked = sorted(lags)
        # A quantile's deviation follows from how thinly the samples lie about it.
        low, high = DENSITY_BETWEEN
        thinness = (_quantile(ranked, high) - _quantile(ranked, low)) / (high - low) + PLAY / 2
        deviation = thinness * math.sqrt(QUANTILE * (1 - QUANTILE) / (count - SPENT_ON_FIT))
        doubt = deviation * math.sqrt(2 * 3) / apart  # the difference of two thirds
        tilt = 2 * tamed(drift / 2, doubt / 2) - was  # two crystals differ by twice as much
        ranked = sorted([lag - tilt * (at - end) for lag, at in zip(lags, arrivals, strict=True)])
        level = _quantile(ranked)
        self._tooth = self.tooth_before(end) + level
        self.period = self._interval * (1 + was + tilt)
        self.drift = Drift(was + tilt, doubt)
        self.width = _quantile(ranked, UPPER_QUARTILE) - level
        self.rise = _quantile(ranked, CATCHING) - level
        lever = end - sum(arrivals) / count
        self.error = DEVIATIONS * math.hypot(deviation, min(doubt, MAX_DRIFT) * lever)
        self.sound, self._strikes, self._unfitted = True, 0, 0


def _quantile(ranked: list[float], share: float = QUANTILE) -> float:
    place = max(0.0, share * (len(ranked) + 1 / 3) - 2 / 3)  # the median-unbiased rank
    below = min(int(place), len(ranked) - 2)
    return ranked[below] + (ranked[below + 1] - ranked[below]) * (place - below)
