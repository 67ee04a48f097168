"""Finds the connection events on the hub's clock from probes alone, with no help from the way back.

A probe catches an event only if it leaves before a deadline. Its "way down" is the handset's time
of that event less the hub's time of sending, so the deadline is the shortest way down that still
catches. That is fitted as a line, by logistic regression on the probes that left close to it.
Each counts by when it really left, so a late timer costs samples but adds no bias. A line's slope
takes far more samples than its level, so the other links lend theirs.
"""

import math
from collections import Counter, deque
from typing import NamedTuple

from kemps.timing.comb import CATCHING, DEVIATIONS, EARLIEST_SHARE
from kemps.timing.drift import Drift, pooled
from kemps.timing.edge import ClearShare
from kemps.timing.envelope import USUAL_DRIFT, WINDOW, Estimate, Line
from kemps.timing.scheduler import MS

CLOSE = 2 * MS  # a probe that left further from the deadline tells nothing of it
SOFTNESS = 400  # the odds of catching grow e-fold in so long, as a computer's delay varies
MOST_TRIES = 512  # about a WINDOW's worth
NEWTON_STEPS = 3  # at most, for each fit, which starts from the last
STEADYING = 0.5  # the weight of two or three probes, which keeps a step finite with none near
# A line that is still on its way down to the deadline must not pass for it.
SETTLED = SOFTNESS / 4  # in the last step
CONVINCING = 8  # the log of the odds that it explains the misses, and lost events alone do not
# A probe that catches from so far past the line moves it there: before it is fitted, and after.
REFUTES_A_GUESS, REFUTES_A_FIT = CLOSE // 2, 2 * CLOSE

_ODDS_AT_DEADLINE = CATCHING / (1 - CATCHING)


class _Step(NamedTuple):
    """What the probes say of a line."""

    rise: float  # in its level, as it was at their mean age
    doubt: float  # of that
    age: float
    drift: Drift  # its slope


class Deadline:
    def __init__(self) -> None:
        self.line: Line | None = None
        self.fitted = False  # until then, the line is a guess from the shortest way down
        self.drift = Drift()  # of the handset's clock from the hub's, by these probes alone
        self._tries: deque[tuple[int, float, bool]] = deque(maxlen=MOST_TRIES)
        self._clear = ClearShare()

    def add(self, now: int, way_down: float, period: float, slope: float) -> None:
        """`way_down` is to the event that the probe came by. `slope` is a first guess of drift."""
        leeway = REFUTES_A_FIT if self.fitted else REFUTES_A_GUESS
        if not self.line or way_down < self.line.at(now) - leeway:
            self.line, self.fitted = Line(now, way_down, slope), False
        close, spare = min(CLOSE, EARLIEST_SHARE * period), way_down - self.line.at(now)
        missed = max(0, (spare + close) // period)
        spare -= missed * period
        if spare < close:
            self._tries.append((now, way_down - missed * period, not missed))
        elif spare > 2 * close:
            self._clear.add(not missed)

    def fit(self, now: int, expected: Drift) -> Estimate | None:
        """The clocks' offset, less both stacks' delays. Other links make a drift `expected`."""
        tries = self._tries
        while tries and tries[0][0] < now - WINDOW:
            tries.popleft()
        if not (self.line and tries):
            return None
        line = Line(now, self.line.at(now), self.line.slope)
        for _ in range(NEWTON_STEPS):
            rise, doubt, age, self.drift = self._newton_step(line)
            drift = pooled([self.drift, expected, Drift(0, USUAL_DRIFT)])
            tilt = drift.value - line.slope
            rise += tilt * age
            scale = SOFTNESS / max(SOFTNESS, abs(rise))
            line = Line(now, line.value + rise * scale, line.slope + tilt * scale)
            if abs(rise) < SETTLED:
                break
        self.line = line
        self.fitted = abs(rise) < SETTLED and self._evidence(line) > CONVINCING
        error = DEVIATIONS * math.hypot(doubt, drift.doubt * age) if self.fitted else math.inf
        return Estimate(line.negated(), error, max(1, now - tries[0][0]))

    def _newton_step(self, line: Line) -> _Step:
        now, level, slope = line
        clear = self._clear.share
        # Sums of weights and of residuals, by powers of age. None that is divided by starts at 0.
        w, wt, wtt, r, rt = STEADYING, 0.0, 1.0, 0.0, 0.0
        for time, way_down, caught in self._tries:
            age = now - time
            spare = max(way_down - level + slope * age, -CLOSE)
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
        mean_age = wt / w
        spread = wtt - wt * mean_age
        tilt = SOFTNESS * (r * mean_age - rt) / spread
        drift = Drift(slope + tilt, SOFTNESS / math.sqrt(spread))
        return _Step(SOFTNESS * r / w, SOFTNESS / math.sqrt(w), mean_age, drift)

    def _evidence(self, line: Line) -> float:
        """The log of the odds that probes fare otherwise after this line than before it."""
        now, level, slope = line
        fates = Counter(
            (way_down < level + slope * (time - now), caught)
            for time, way_down, caught in self._tries
        )
        clear = self._clear
        caught = fates[False, True] + clear.count * clear.share
        missed = fates[False, False] + clear.count * (1 - clear.share)
        late_caught, late_missed = fates[True, True], fates[True, False]
        apart = _log_chance(caught, missed) + _log_chance(late_caught, late_missed)
        return apart - _log_chance(caught + late_caught, missed + late_missed)


def _log_chance(caught: float, missed: float) -> float:
    """Of these fates, at the rate of catching that makes it greatest."""
    return sum(count * math.log(count / (caught + missed)) for count in (caught, missed) if count)
