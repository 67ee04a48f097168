"""A clock's offset from BLE's connection events, to some tens of microseconds.

Each side's clock sees the same comb, and laying one on the other gives the offset up to a whole
number of intervals. The envelope's bounds say which. If the computer hands frames over in batches,
its comb is of no use, and the probes' deadline takes its place.

Either answer is off by the two stacks' delays, which the edges measure.
"""

import math
from collections import deque
from typing import NamedTuple

from kemps.timing.comb import PLAY, PLENTY, WIDEST, Comb
from kemps.timing.computer import Computer
from kemps.timing.deadline import Deadline
from kemps.timing.edge import USUAL_DOUBT, Edge
from kemps.timing.envelope import PPM, WINDOW, Bounds, Envelope, Estimate, Line
from kemps.timing.interval import IntervalFinder
from kemps.timing.scheduler import MS, SECOND

ENOUGH_ARRIVALS = 48  # a comb with fewer is young, and does not judge the computer
BOUNDS_PLAY = MS // 2  # the envelope's bounds are estimates too
BOUNDS_LEAD = 2 * SECOND  # and reach back this much further than the combs
# When the grid is lost, its last answer is carried on for a WINDOW. Its error grows as its own
# slope's would, by so many errors in each span that it rested on, and as a warming crystal's does.
SLOPE_ERROR, WANDER = 1.5, 2 * PPM
MOST_UNPLACED = 256  # beats: a few seconds of them
# A beat that is later than either of these after a tooth is taken to have missed its event. The
# first is under the shortest interval, since a link that loses most events can seem to have fewer.
LATEST, LATEST_SHARE = 6 * MS, 0.4

# A beat leaves so many of its comb's widths before the edge, and this much more for a short stall.
SPARE_WIDTHS, SPARE = 2.5, 1_600
# Scouts try either side of the edge by so many of its errors, or at most this much of an interval.
SCOUT_ERRORS, WIDEST_SCOUT = 1.5, 1 / 8
EDGE_KNOWN = 50  # a board's delay does not change, so once it is this sure the scouts can stop
# So many full events in a row mean that the interval has grown, and aimed beats are queueing.
CROWDED, AIMLESS_FOR = 4, 5 * SECOND


class Aiming(NamedTuple):
    """When a handset should beat, on its own clock. A scout follows by `scout` to `+ spread`."""

    at: int
    period: int
    scout: int
    spread: int


class EventTracker:
    """Follows one handset's connection events, through changes of interval and reconnections."""

    def __init__(self, envelope: Envelope, computer: Computer, edge: Edge) -> None:
        self.edge = edge
        self.held = False  # the computer holds frames
        # The offset less both stacks' delays, from the frames down alone.
        self.by_probes: Estimate | None = None
        self._envelope = envelope
        self._computer = computer
        self._deadline = Deadline()
        self._best: Estimate | None = None
        self.reconnect()

    def reconnect(self) -> None:
        self.interval: int | None = None
        self._finder = IntervalFinder()
        self._hub, self._handset = Comb(), Comb()
        self._aimless_until = -math.inf
        self._fresh: Line | None = None
        self._following = False  # the best estimate is from these combs
        self._unplaced: deque[tuple[int, int]] = deque(maxlen=MOST_UNPLACED)

    @property
    def young(self) -> bool:
        return not self.interval or len(self._handset) < ENOUGH_ARRIVALS

    @property
    def steady(self) -> bool:
        """Both combs fit and can be believed, and the handset's has all the arrivals it needs."""
        return self._fresh is not None and self.trusted and len(self._handset) >= PLENTY

    @property
    def trusted(self) -> bool:
        """The computer has been found not to hold frames."""
        return self._computer.vetted and not self.held

    def by_grid(self, now: int) -> Estimate | None:
        """The offset, plus the computer's delay, less the handset's."""
        if self._best is None:
            return None
        line, error, span = self._best
        age = max(now - line.time, 0)
        if age > WINDOW:
            return None
        return Estimate(line, error + age * (SLOPE_ERROR * error / span + WANDER), span)

    def heard(self, sent: int, arrived: int) -> None:
        self._hub.add(arrived)
        if self._hub.crowded >= CROWDED:
            self._aimless_until = sent + AIMLESS_FOR
        self._unplaced.append((sent, arrived))

    def echoed(self, sent: int, received: int, aimed: bool) -> None:
        comb = self._handset
        comb.add(received)
        # The handset's side tells the interval, since no computer's batching can blur it.
        # Aimed probes would only confirm the interval by which they were aimed.
        if not aimed:
            self._finder.add(received)
            if self._finder.interval not in (None, self.interval):
                self._change_interval(received, sent - received)
        if not comb.sound:
            return
        # Put back to its tooth, an arrival is rid of the handset's jitter.
        tooth, slope = comb.tooth_of(received), self._envelope.down.line.slope
        self._deadline.add(received, (tooth or received) - sent, comb.period, slope)
        if self._fresh and tooth and not self.held:
            # Probes cluster where CATCHING of them catch, which is later than a tooth's quantile.
            lead = tooth + self._fresh.at(received) - sent - self._hub.rise
            self._computer.edge.add(lead, comb.period, self._hub.width)

    def fit(self, now: int, hub_now: int) -> None:
        self._handset.fit()
        if self._handset.moved and self.interval:
            # A small move hides in the computer's wider bunches, but they are the same events.
            self._hub.start(self.interval, hub_now - self._handset.span)
        self._hub.fit()
        if self._handset.width > WIDEST * self._handset.period:
            self._handset.sound = False
        self._fit_deadline(now, hub_now)
        fresh = self._lay_combs(now)
        self._fresh = fresh.line if fresh else None
        if fresh:
            self._consider(fresh, now, hub_now)
        elif self._handset.sound and not self.young:
            self._computer.report(hub_now, Bounds(-math.inf, math.inf), blurred=True)
        self.held = self._computer.holds_frames(hub_now)
        self._place_beats()

    def aiming(self, now: int, seal: int) -> Aiming | None:
        comb, edge = self._handset, self.edge
        if not comb.sound or now < self._aimless_until:
            return None
        if edge.error >= USUAL_DOUBT:
            return None  # beats at random find the edge from afar
        spread = min(
            max(SCOUT_ERRORS * edge.error, comb.width / 2, PLAY), WIDEST_SCOUT * comb.period
        )
        spare = min(SPARE_WIDTHS * comb.width + SPARE + 2 * edge.error, comb.period / 2)
        at = comb.tooth_before(now) - 2 * edge.delay - seal - spare
        scout = max(spare - spread, 1)
        scouting = edge.error > EDGE_KNOWN
        return Aiming(round(at), round(comb.period), round(scout), round(2 * spread) * scouting)

    def deadline_after(self, hub_time: int) -> int | None:
        """The next time at which a probe that leaves may just catch an event."""
        comb, deadline = self._handset, self._deadline.line
        if not (comb.sound and deadline):
            return None
        way_down = deadline.at(round(hub_time + deadline.value))
        return round(comb.tooth_before(hub_time + way_down + comb.period) - way_down)

    def _change_interval(self, now: int, offset: int) -> None:
        since = -math.inf
        if self.interval:
            since = (self._finder.since + now) / 2  # the first that it judged may be the old one's
            self._unplaced.clear()
            if not (self._handset.sound or self.held):  # it has aimed at events that were not there
                self._deadline, self.by_probes = Deadline(), None
        self.interval = interval = self._finder.interval or 0
        self._handset.start(interval, since)
        self._hub.start(interval, since + offset)
        self._fresh, self._following, self._aimless_until = None, False, -math.inf

    def _fit_deadline(self, now: int, hub_now: int) -> None:
        """The handset's comb gives its drift from the adapter, which leaves one unknown for all."""
        from_adapter, deadline, computer = self._handset.drift, self._deadline, self._computer
        self.by_probes = deadline.fit(now, from_adapter.less(computer.drift_by_others(self)))
        if deadline.fitted:
            computer.report_drift(self, hub_now, from_adapter.less(deadline.drift))

    def _lay_combs(self, now: int) -> Estimate | None:
        hub, handset = self._hub, self._handset
        if not (hub.sound and handset.sound):
            self._following = False
            return None
        slope, span = hub.period / handset.period - 1, min(hub.span, handset.span)
        error = math.hypot(hub.error, handset.error)
        least, most = self._envelope.bounds(slope, now, since=now - span - BOUNDS_LEAD)
        # The upper bound is above the answer by twice the handset's own delay, which is well under
        # an interval. The lower one depends on the computer, which may be slow: count down.
        tooth = handset.tooth_before(now)
        offset = hub.tooth_before(tooth + most + BOUNDS_PLAY) - tooth
        if most == math.inf or offset < least - BOUNDS_PLAY - error:
            return None
        return Estimate(Line(now, offset + slope * (now - tooth), slope), error, span)

    def _consider(self, fresh: Estimate, now: int, hub_now: int) -> None:
        if self.by_probes and self._deadline.fitted and not self.young:
            delay, doubt = fresh.line.value - self.by_probes.line.value, self.by_probes.error
            blurred = self._hub.error > doubt + PLAY or self._hub.width > LATEST
            doubt = math.hypot(doubt, fresh.error)
            self._computer.report(hub_now, Bounds(delay - doubt, delay + doubt), blurred)
        known = self.by_grid(now)
        if self._following or not known or fresh.error <= known.error:
            self._best, self._following = fresh, True

    def _place_beats(self) -> None:
        """Finds the event that each came by, or a later one where that cannot be told."""
        comb = self._handset
        # Under batches, a beat is on time if it was held no longer than the quickest.
        on_time = self._envelope.up.line if self.held else self._fresh
        if on_time is None:
            return
        if comb.sound:
            allowance = comb.period - min(LATEST, LATEST_SHARE * comb.period)
            for sent, arrived in self._unplaced:
                latest = arrived - on_time.at(sent) + allowance
                if self.held and self.by_probes:  # nor did it come by an event after it arrived
                    latest = min(latest, arrived - self.by_probes.line.at(sent))
                self.edge.add(comb.tooth_before(latest) - sent, comb.period, comb.width)
            self.edge.fit()
        self._unplaced.clear()
