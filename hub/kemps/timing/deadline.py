"""Finds the connection events on the hub's clock from probes alone, with no help from the way back.

A probe catches an event only if it leaves before a deadline. Its "way down" is the handset's time
of that event less the hub's time of sending, so the deadline is the shortest way down that still
catches. That is fitted as a line, by logistic regression on the probes that left close to it.
Each counts by when it really left, so a late timer costs samples and no accuracy.
"""

import math
from collections import deque

from kemps.timing.comb import CATCHING, DEVIATIONS, EARLIEST_SHARE
from kemps.timing.edge import ClearShare
from kemps.timing.envelope import USUAL_DRIFT, WINDOW, Estimate, Line
from kemps.timing.scheduler import MS

CLOSE = 2 * MS  # a probe that left further from the deadline tells nothing of it
SOFTNESS = 400  # the odds of catching grow e-fold in so long, as a computer's delay varies
MOST_TRIES = 512  # about a WINDOW's worth
NEWTON_STEPS = 3  # for each fit, which starts from the last
STEADYING = 0.5  # the weight of two or three probes, which keeps a step finite with none near
# A line that is still on its way down to the deadline must not pass for it.
SETTLED = 1 / 4  # of SOFTNESS, in the last step
FEWEST_MISSES = 8  # by probes that left after it: more than lost events would explain

_ODDS_AT_DEADLINE = CATCHING / (1 - CATCHING)


class Deadline:
    def __init__(self) -> None:
        self.line: Line | None = None  # until it is fitted, the shortest way down so far
        self._tries: deque[tuple[int, float, bool]] = deque(maxlen=MOST_TRIES)
        self._clear = ClearShare()
        self._fitted = False

    def add(self, now: int, way_down: float, period: float, slope: float) -> None:
        """`way_down` is to the event that the probe came by. `slope` is a first guess of drift."""
        if not self.line or way_down < self.line.at(now) - (2 * CLOSE if self._fitted else 0):
            self.line, self._fitted = Line(now, way_down, slope), False
        close, spare = min(CLOSE, EARLIEST_SHARE * period), way_down - self.line.at(now)
        missed = max(0, (spare + close) // period)
        spare -= missed * period
        if spare < close:
            self._tries.append((now, way_down - missed * period, not missed))
        elif spare > 2 * close:
            self._clear.add(not missed)

    def fit(self, now: int) -> Estimate | None:
        """The clocks' offset, less both stacks' delays."""
        tries = self._tries
        while tries and tries[0][0] < now - WINDOW:
            tries.popleft()
        if not (self.line and tries):
            return None
        line = Line(now, self.line.at(now), self.line.slope)
        for _ in range(NEWTON_STEPS):
            step, tilt, misses, variance = self._newton_step(line)
            scale = SOFTNESS / max(1, abs(step))
            line = Line(now, line.value + step * scale, line.slope + tilt * scale)
        self.line, self._fitted = line, misses >= FEWEST_MISSES and abs(step) < SETTLED
        if not self._fitted:
            return None
        error = DEVIATIONS * SOFTNESS * math.sqrt(variance)
        return Estimate(line.negated(), error, max(1, now - tries[0][0]))

    def _newton_step(self, line: Line) -> tuple[float, float, int, float]:
        """The step in level and slope, the late misses, and the variance. The unit is SOFTNESS."""
        now, level, slope = line
        clear = self._clear.share
        # Sums of weights and of residuals, by powers of age. Crystals are a prior on the slope.
        w, wt, wtt = STEADYING, 0.0, (SOFTNESS / USUAL_DRIFT) ** 2
        r, rt = 0.0, -wtt * slope / SOFTNESS
        misses = 0
        for time, way_down, caught in self._tries:
            age = time - now
            spare = max(way_down - level - slope * age, -CLOSE)
            if spare < CLOSE and (caught or spare > -CLOSE):
                too_late = 1 / (1 + _ODDS_AT_DEADLINE * math.exp(spare / SOFTNESS))
                chance = clear * (1 - too_late)
                gain = too_late / (1 - chance)
                weight, residual = gain * chance * too_late, gain * (chance - caught)
                w += weight
                wt += weight * age
                wtt += weight * age * age
                r += residual
                rt += residual * age
                misses += spare < 0 and not caught
        determinant = w * wtt - wt * wt
        step, tilt = (r * wtt - rt * wt) / determinant, (rt * w - r * wt) / determinant
        return step, tilt, misses, wtt / determinant
