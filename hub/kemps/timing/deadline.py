"""Finds the connection events on the hub's clock from probes alone, with no help from the way back.

A probe catches an event only if it leaves before a deadline. Its "way down" is the handset's time
of that event less the hub's time of sending, so the deadline is the shortest way down that still
catches. That is fitted as a line, by logistic regression on the probes that left close to it.
Each counts by when it really left, so a late timer costs samples and no accuracy.
"""

import math
from collections import deque

from kemps.timing.envelope import USUAL_DRIFT, WINDOW, Estimate, Line
from kemps.timing.scheduler import MS

CLOSE = 2 * MS
SOFTNESS = 400
CATCHING = 0.3
LEAST_WEIGHT = 2.5
CLEAR_MEMORY = 200
DEVIATIONS = 3
ODDS = 1 / CATCHING - 1


class Deadline:
    def __init__(self) -> None:
        self.line: Line | None = None
        self._tries: deque[tuple[int, float, bool]] = deque(maxlen=512)
        self._clear, self._clear_count = 0.85, 8  # the share of events that are not lost
        self._fitted = False

    def add(self, now: int, way_down: float, period: float, slope: float) -> None:
        if not self.line or way_down < self.line.at(now) - 2 * CLOSE * self._fitted:
            self.line, self._fitted = Line(now, way_down, slope), False
        close, spare = min(CLOSE, period / 4), way_down - self.line.at(now)
        missed = max(0, (spare + close) // period)
        spare -= missed * period
        if spare < close:
            self._tries.append((now, way_down - missed * period, not missed))
        elif spare > 2 * close:
            self._clear_count = min(self._clear_count + 1, CLEAR_MEMORY)
            self._clear += ((not missed) - self._clear) / self._clear_count

    def fit(self, now: int) -> Estimate | None:
        """The clocks' offset, less both stacks' delays."""
        tries = self._tries
        while tries and tries[0][0] < now - WINDOW:
            tries.popleft()
        if not (self.line and tries):
            return None
        level, slope, clear = self.line.at(now), self.line.slope, max(self._clear, 0.3)
        for _ in range(3):
            prior = (SOFTNESS / USUAL_DRIFT) ** 2
            w, wt, wtt, r, rt = 0.5, 0.0, prior, 0.0, -prior * slope / SOFTNESS
            for time, way_down, caught in tries:
                age = time - now
                spare = way_down - level - slope * age
                if spare < CLOSE and (caught or spare > -CLOSE):
                    share = 1 / (1 + ODDS * math.exp(min(-spare / SOFTNESS, 30)))
                    chance = clear * share
                    gain = (1 - share) / (1 - chance + 1e-9)
                    weight, residual = gain * chance * (1 - share), gain * (chance - caught)
                    w += weight
                    wt += weight * age
                    wtt += weight * age * age
                    r += residual
                    rt += residual * age
            det = w * wtt - wt * wt
            step, tilt = (r * wtt - rt * wt) / det, (rt * w - r * wt) / det
            damping = SOFTNESS / max(1, abs(step))
            level += step * damping
            slope += tilt * damping
            if abs(step) < 0.1:
                break
        self.line = Line(now, level, slope)
        self._fitted = w > LEAST_WEIGHT and abs(step) < 1
        if not self._fitted:
            return None
        error = DEVIATIONS * SOFTNESS * math.sqrt(wtt / det)
        return Estimate(self.line.negated(), error, max(1, now - tries[0][0]))
