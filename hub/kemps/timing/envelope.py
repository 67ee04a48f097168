"""Bounds on a clock's offset, from the quickest frame each way. This works on any link.

The offset is hub time less handset time. No frame arrives before it was sent, so each frame up
caps the offset, and each frame down gives it a least value. Frames leave at random moments, so
now and then one just catches its connection event, and the two bounds close in.

A link can make a frame late but never early, so everything the hub learns about a clock is in the
lowest of its samples. Clocks run at steady rates for a minute or so: those samples lie on a line.
"""

import math
from collections import deque
from itertools import pairwise
from typing import NamedTuple

from kemps.timing.scheduler import MS, SECOND

PPM = 1e-6

WINDOW = 60 * SECOND  # of history: for so long, a crystal keeps its rate
SLOT = SECOND  # only the quickest frame of each is kept
USUAL_DRIFT, MAX_DRIFT = 60 * PPM, 500 * PPM  # of a crystal, and the most that BLE allows
# A fitted drift's deviation, and the most that it is off by, in corridor widths over its length.
SLOPE_DOUBT, SLOPE_REACH = 1 / 4, 1 / 2
JUMP = 10 * MS  # bounds that cross by more were not measured on one clock: one of the two slept


class Line(NamedTuple):
    """Microseconds against handset time, given by one point and a slope."""

    time: int
    value: float
    slope: float

    def at(self, time: int) -> float:
        return self.value + self.slope * (time - self.time)

    def negated(self) -> "Line":
        return Line(self.time, -self.value, -self.slope)


class Estimate(NamedTuple):
    line: Line
    error: float
    span: int  # how much history it rests on


class Floor:
    """The lowest sample in each SLOT of the last WINDOW."""

    def __init__(self) -> None:
        self.points: deque[tuple[int, float]] = deque()
        self._slot_end = -math.inf

    def add(self, time: int, value: float, slope: float) -> None:
        """`slope` is the best guess so far: "lowest" is measured against it."""
        points = self.points
        if time >= self._slot_end:
            self._slot_end = time + SLOT
            points.append((time, value))
            while points[0][0] < time - WINDOW:
                points.popleft()
        else:
            last_time, last_value = points[-1]
            if time >= last_time and value - last_value < slope * (time - last_time):
                points[-1] = (time, value)

    def lowest(self, slope: float, now: int, since: float = -math.inf) -> float:
        """Where a line of this slope, raised until it touches a point, stands now."""
        return min(
            (value + slope * (now - time) for time, value in self.points if time >= since),
            default=math.inf,
        )

    def edges(self) -> list[Line]:
        """The lower convex hull from left to right, each edge given by its right-hand end."""
        hull: list[tuple[int, float]] = []
        for point in self.points:
            time, value = point
            while len(hull) > 1:
                (t0, v0), (t1, v1) = hull[-2], hull[-1]
                if (v1 - v0) * (time - t0) < (value - v0) * (t1 - t0):
                    break
                hull.pop()
            hull.append(point)
        return [Line(t1, v1, (v1 - v0) / (t1 - t0)) for (t0, v0), (t1, v1) in pairwise(hull)]


class Bounds(NamedTuple):
    least: float
    most: float

    def reach(self, offset: float) -> float:
        """How far the truth can be from this offset."""
        return max(abs(self.most - offset), abs(offset - self.least))


class Side:
    """One direction's apparent delays: the receiver's clock less the sender's."""

    def __init__(self) -> None:
        self.floor = Floor()
        self.line = Line(0, math.inf, 0.0)

    def add(self, time: int, delay: int) -> float:
        """How much slower this frame was than the quickest. Negative for a new record."""
        line = self.line
        self.floor.add(time, delay, line.slope)
        return delay - line.at(time)

    def contradicts(self, time: int, delay_back: int) -> bool:
        """Whether a frame the other way makes for a round trip of well under nothing."""
        return self.line.at(time) + delay_back < -JUMP


class Envelope:
    def __init__(self) -> None:
        self.up = Side()
        self.down = Side()

    @property
    def complete(self) -> bool:
        return bool(self.up.floor.points and self.down.floor.points)

    def fit(self, now: int) -> Line:
        """The middle of the widest straight corridor between the two bounds."""
        slope = self._widest_slope()
        least, most = self.bounds(slope, now)
        span = max(now - self.up.floor.points[0][0], 1)
        slope = tamed(slope, doubt=SLOPE_DOUBT * abs(most - least) / span)
        least, most = self.bounds(slope, now)
        return Line(now, (most + least) / 2, slope)

    def settle(self, slope: float, now: int) -> None:
        """From now on, frames are compared with the quickest as if the drift were `slope`."""
        least, most = self.bounds(slope, now)
        self.up.line = Line(now, most, slope)
        self.down.line = Line(now, -least, -slope)

    def bounds(self, slope: float, now: int, since: float = -math.inf) -> Bounds:
        """Where the offset must lie now, if the drift is `slope`."""
        return Bounds(
            -self.down.floor.lowest(-slope, now, since), self.up.floor.lowest(slope, now, since)
        )

    def safe_bounds(self, now: int) -> Bounds:
        """Where the offset must lie now, allowing for an error in the settled drift."""
        _, most, slope = self.up.line
        span = max(now - self.up.floor.points[0][0], 1)
        doubt = min(MAX_DRIFT, SLOPE_REACH * abs(most + self.down.line.value) / span)
        return Bounds(
            -self.down.floor.lowest(doubt - slope, now), self.up.floor.lowest(doubt + slope, now)
        )

    def _widest_slope(self) -> float:
        # Steepening the corridor widens it for as long as it touches the frames up at an earlier
        # time than the frames down. The touching points move on at each edge of either hull.
        up, down = self.up.floor, self.down.floor
        turns = [(edge.slope, True, edge.time) for edge in up.edges()]
        ends = [down.points[0][0]]
        for edge in down.edges():
            turns.append((-edge.slope, False, ends[-1]))
            ends.append(edge.time)
        touch_up, touch_down = up.points[0][0], ends[-1]
        for slope, is_up, time in sorted(turns):
            if is_up:
                touch_up = time
            else:
                touch_down = time
            if touch_up >= touch_down:
                return slope
        return 0.0


def tamed(slope: float, doubt: float) -> float:
    """A fitted drift, pulled towards none as far as its doubt exceeds what crystals really do."""
    slope /= 1 + (doubt / USUAL_DRIFT) ** 2
    return max(-MAX_DRIFT, min(MAX_DRIFT, slope))
