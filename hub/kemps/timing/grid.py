"""A clock's offset from BLE's connection events, to some tens of microseconds.

Each side's clock sees the same comb, and laying one on the other gives the offset up to a whole
number of intervals. The envelope's bounds say which. If the computer hands frames over in batches,
its comb is of no use, and probes that are aimed at the edge of an event take its place.

Either answer is off by the two stacks' delays, which the edges measure.
"""

import math
from collections import deque
from typing import NamedTuple

from kemps.timing.comb import CATCHING, PLAY, USUAL_DOUBT, Comb, Edge, IntervalFinder
from kemps.timing.deadline import Deadline
from kemps.timing.envelope import PPM, Bounds, Envelope, Estimate, Line
from kemps.timing.scheduler import MS, SECOND

REPORTS, ONE_LINK_IN = 12, 6
DISAGREEMENT, AGREEMENT = 300, 4 * MS
DISTRUST_FOR = 30 * SECOND
# `delay` moves in steps too small to decide a race between two presses that straddle one.
DELAY_STEP = 20
EDGE_MEMORY = 1000


class Computer:
    """What the BLE handsets, taken together, tell about the computer that they all talk to.

    Its delay is the same on every link, so no race between them shows it, but a race against a
    cable would. If it is not the same on every link, the computer is holding frames.
    """

    def __init__(self) -> None:
        self.edge = Edge(EDGE_MEMORY, CATCHING)
        self.delay = self.edge.delay
        self.vetted = False  # if it held frames, that would have shown by now
        self._reports: deque[tuple[float, float, bool]] = deque(maxlen=REPORTS)
        self._distrusted_until = -math.inf

    def holds_frames(self, now: int) -> bool:
        return now < self._distrusted_until

    def report(self, now: int, there_and_back: Bounds, blurred: bool) -> None:
        """By one link: the computer's delay both ways, and whether its comb is a timer's."""
        self._reports.append((*there_and_back, blurred))
        leasts, mosts, blurs = zip(*self._reports, strict=True)
        # A link that a crowded radio starves can lay its combs wrongly, and find too short a delay.
        most = sorted(mosts)[len(mosts) // ONE_LINK_IN]
        if max(leasts) > most + DISAGREEMENT or sum(blurs) > REPORTS / 2:
            self._distrusted_until = now + DISTRUST_FOR
            self.edge = Edge(EDGE_MEMORY, CATCHING)  # it took the hold for a delay
        if len(self._reports) == REPORTS:
            self.vetted = self.vetted or min(mosts) - max(leasts) < AGREEMENT
        self.edge.fit()
        off_by = self.edge.delay - self.delay
        step = max(DELAY_STEP, abs(off_by) / 8)
        self.delay += max(-step, min(step, off_by))


class Aiming(NamedTuple):
    """When a handset should beat, on its own clock. A scout follows by `scout` to `+ spread`."""

    at: int
    period: int
    scout: int
    spread: int


# When the grid is lost, its last answer is carried on for a while, with growing doubt.
COAST_FOR = 60 * SECOND
WANDER = 2 * PPM
# The envelope's bounds are estimates too.
BOUNDS_PLAY = MS // 2
# The radio has a crystal of its own, so its events hardly ever keep this well to the hub's clock.
SAME_CRYSTAL = 0.1 * PPM
# A beat leaves so many of its comb's widths before the edge, and this much more for a short stall.
SPARE_WIDTHS, SPARE = 2.5, 1_600
CROWDED, AIMLESS_FOR = 4, 5 * SECOND
ENOUGH_ARRIVALS = 48
EDGE_KNOWN = 50  # a board's delay does not change, so once it is this sure the scouts can stop


class EventTracker:
    """Follows one handset's connection events, through changes of interval and reconnections."""

    def __init__(self, envelope: Envelope, computer: Computer, edge: Edge) -> None:
        self.edge = edge
        self.held = False  # the computer holds frames
        self.hold = 0.0  # how much of the grid's answer may be such a hold, though none has shown
        # The offset less both stacks' delays, from the frames down alone.
        self.by_probes: Estimate | None = None
        self._suspect = False
        self._envelope = envelope
        self._computer = computer
        self._probes = Deadline()
        self._best: Estimate | None = None
        self.reconnect()

    def reconnect(self) -> None:
        self.interval: int | None = None
        self._finder = IntervalFinder()
        self._hub, self._handset = Comb(), Comb()
        self._aimless_until = -math.inf
        self._fresh: Line | None = None
        self._following = False  # the best estimate is from these combs
        self._unplaced: deque[tuple[int, int]] = deque(maxlen=256)

    @property
    def young(self) -> bool:
        return not self.interval or len(self._handset) < ENOUGH_ARRIVALS

    @property
    def steady(self) -> bool:
        """Both combs fit, and nothing suggests that the computer holds frames."""
        return self._fresh is not None and not self.hold

    @property
    def trusted(self) -> bool:
        return self._computer.vetted and not self.held

    def by_grid(self, now: int) -> Estimate | None:
        """The offset, plus the computer's delay, less the handset's."""
        if self._best is None:
            return None
        line, error, span = self._best
        age = max(now - line.time, 0)
        if age > COAST_FOR:
            return None
        return Estimate(line, error + age * (1.5 * error / span + WANDER), span)

    def heard(self, sent: int, arrived: int) -> None:
        self._hub.add(arrived)
        if self._hub.crowded >= CROWDED:  # the interval has grown, and beats are queueing
            self._aimless_until = sent + AIMLESS_FOR
            self._finder.wake()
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
        # Put back to its tooth, an arrival is rid of the handset's jitter.
        tooth = comb.tooth_before(received + comb.period / 4) if comb.sound else -math.inf
        on_tooth = abs(received - tooth) < 2 * comb.width + PLAY
        way_down = (tooth if on_tooth else received) - sent
        if comb.sound:
            slope = self._envelope.down.line.slope
            self._probes.add(received, way_down, comb.period, slope)
        if self._fresh and on_tooth and not self.held:
            # Probes cluster where CATCHING of them catch, which is later than a tooth's quantile.
            lead = tooth + self._fresh.at(received) - sent - self._hub.rise
            self._computer.edge.add(lead, comb.period, self._hub.width)

    def fit(self, now: int, hub_now: int) -> None:
        self._handset.fit()
        self._hub.fit()
        if not self._handset.sound or self._handset.width > self._handset.period / 4:
            self._handset.sound = False
            self._finder.wake()
        self.by_probes = self._probes.fit(now)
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
        spread = min(max(1.5 * edge.error, comb.width / 2, PLAY), comb.period / 8)
        spare = min(SPARE_WIDTHS * comb.width + SPARE + 2 * edge.error, comb.period / 2)
        at = comb.tooth_before(now) - 2 * edge.delay - seal - spare
        scout = max(spare - spread, 1)
        scouting = edge.error > EDGE_KNOWN
        return Aiming(round(at), round(comb.period), round(scout), round(2 * spread) * scouting)

    def edge_after(self, hub_time: int) -> int | None:
        """When to send a probe that may just catch an event."""
        comb, deadline = self._handset, self._probes.line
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
                self._probes, self.by_probes = Deadline(), None
        self.interval = interval = self._finder.interval or 0
        self._handset.start(interval, since)
        self._hub.start(interval, since + offset)
        self._fresh, self._following, self._aimless_until = None, False, -math.inf

    def _lay_combs(self, now: int) -> Estimate | None:
        hub, handset = self._hub, self._handset
        if not (hub.sound and handset.sound):
            self._following = False
            return None
        slope, span = hub.period / handset.period - 1, min(hub.span, handset.span)
        error = math.hypot(hub.error, handset.error)
        least, most = self._envelope.bounds(slope, now, since=now - span - 2 * SECOND)
        # The upper bound is above the answer by twice the handset's own delay, which is well under
        # an interval. The lower one depends on the computer, which may be slow: count down.
        tooth = handset.tooth_before(now)
        play = BOUNDS_PLAY + min(hub.width / 4, MS)
        offset = hub.tooth_before(tooth + most + play) - tooth
        if most == math.inf or offset < least - play - error:
            return None
        return Estimate(Line(now, offset + slope * (now - tooth), slope), error, span)

    def _consider(self, fresh: Estimate, now: int, hub_now: int) -> None:
        suspect = abs(self._hub.drift) < SAME_CRYSTAL
        hold = fresh.line.value + self._envelope.down.line.at(now)
        if self.by_probes and not self.young:
            delay, doubt = fresh.line.value - self.by_probes.line.value, self.by_probes.error
            blurred = suspect or self._hub.error > doubt + PLAY
            doubt = math.hypot(doubt, fresh.error)
            self._computer.report(hub_now, Bounds(delay - doubt, delay + doubt), blurred)
        known = self.by_grid(now)
        if known:
            # Clocks do not step. If a sound offset seems to step up, frames are being held.
            step = fresh.line.value - known.line.at(now)
            if known.error < MS and not self._suspect and step > known.error + fresh.error:
                self._fresh = None
                return
            if not self._following and fresh.error > known.error:
                return
        self._best, self._following = fresh, True
        self._suspect = suspect
        self.hold = max(hold, 0) if suspect else 0 if self._computer.vetted else self._hub.width

    def _place_beats(self) -> None:
        """Finds the event that each came by, or a later one where that cannot be told."""
        comb = self._handset
        if self.held and self.by_probes:
            line, allowance = self.by_probes.line, 0.0
        elif self._fresh:
            line, allowance = self._fresh, 0.6 * comb.period
        else:
            return
        if comb.sound:
            for sent, arrived in self._unplaced:
                lead = comb.tooth_before(arrived - line.at(sent) + allowance) - sent
                self.edge.add(lead, comb.period, comb.width)
            self.edge.fit()
        self._unplaced.clear()
