"""Finds the connection interval, which neither bleak nor MicroPython will tell.

Wind the arrival times round a circle one interval long. With the right interval they pile up on
one side; with a wrong one they scatter, and their directions sum to nearly nothing.
"""

import cmath
import math

from kemps.timing.comb import SAME_EVENT
from kemps.timing.scheduler import MS

INTERVALS = range(7_500, 200 * MS + 1, 1_250)  # those that BLE allows, and a game can bear

# Arrivals to a verdict. By MOST they must straddle a change of interval, and are thrown away.
FEWEST, MOST = 20, 96
JUDGE_EVERY = 4  # arrivals
CONVINCING = 13  # scattered arrivals reach this power (|sum|² / count) about once in e^13 tries
# Of the best pull. Between the two is chance, or a shared radio that skips every other event.
AS_GOOD, CLEARLY_WORSE = 0.9, 0.5

_TURN_RATES = [1j * math.tau / interval for interval in INTERVALS]


class IntervalFinder:
    """Gathers arrivals until they are convincing, gives its verdict, and starts again."""

    def __init__(self) -> None:
        self.interval: int | None = None
        self.since = 0  # the first of the arrivals that are being gathered, or were last judged
        self._latest = -math.inf
        self._start_again()

    def _start_again(self) -> None:
        self._sums = [0j] * len(INTERVALS)
        self._count = 0

    def add(self, time: int) -> None:
        if time < self._latest + SAME_EVENT:
            return
        self._latest = time
        if not self._count:
            self.since = time
        exp, when = cmath.exp, complex(time)
        self._sums = [
            total + exp(rate * when) for total, rate in zip(self._sums, _TURN_RATES, strict=True)
        ]
        self._count += 1
        if self._count < FEWEST or self._count % JUDGE_EVERY:
            return
        verdict = self._verdict()
        if verdict or self._count == MOST:
            self.interval = verdict
            self._start_again()

    def _verdict(self) -> int | None:
        pull = dict(zip(INTERVALS, map(abs, self._sums), strict=True))
        best = max(pull, key=pull.__getitem__)
        if pull[best] ** 2 < CONVINCING * self._count:
            return None
        # A half or a third of the interval fits as well as the whole, so take the longest.
        for interval in reversed(range(best, INTERVALS.stop, best)):
            if pull[interval] > AS_GOOD * pull[best]:
                return interval
            if pull[interval] > CLEARLY_WORSE * pull[best] and self._count < 2 * FEWEST:
                break
        return None
