"""Maps one handset's clock to the hub's, as closely as its link allows, and says how closely.

envelope.py bounds the offset on any link. On BLE, grid.py pins it down within those bounds,
unless the computer blurs the grid. `ClockMap` picks the answer.
"""

import math
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from kemps.timing.beat_period import QUICKEST, BeatPeriod
from kemps.timing.computer import Computer
from kemps.timing.edge import Edge
from kemps.timing.envelope import Envelope, Line
from kemps.timing.grid import Aiming, EventTracker
from kemps.timing.link_kinds import LinkKind
from kemps.timing.probing import Prober, Turn
from kemps.timing.scheduler import SECOND

__all__ = ["ClockMap", "Computer", "Uncertainty", "pair_uncertainty"]

GRID = "grid"
PROBES = "probes"  # frames down alone, where the computer holds those coming up

# The closest race that is called between two kinds of link, whose fixed delays do not cancel.
MIXED_FLOOR_US = 3_000


@dataclass(frozen=True)
class Uncertainty:
    """A mapping is off by its link's fixed delays, but so is every other that was made alike.

    Hence two figures. `us` holds against a handset with the same `basis`, which is GRID, PROBES or
    else the kind of link. `absolute_us` holds against anything.
    """

    us: int
    absolute_us: int
    basis: str


def pair_uncertainty(a: Uncertainty, b: Uncertainty) -> int:
    """The gap between two presses, in microseconds, within which the race is a photo finish."""
    if a.basis != b.basis:
        return max(a.absolute_us + b.absolute_us, MIXED_FLOOR_US)
    return a.us + b.us


UNKNOWN = SECOND  # the uncertainty until a frame has gone each way
FIT_EVERY, FIT_YOUNG_EVERY = SECOND, SECOND // 4
# A mapping with no more error than this needs few probes. Bounds take in the link's own delay.
SURE, SURE_BY_BOUNDS = 250, 750


class Probe(NamedTuple):
    at: int
    aimed: bool = False


class ClockMap:
    """One for each boot of a handset.

    Handset times are microseconds that the caller has unwrapped. Handsets that race each other
    must share one `computer`.
    """

    def __init__(self, kind: LinkKind, computer: Computer | None = None) -> None:
        self.kind = kind
        self.ready = False
        self.uncertainty = Uncertainty(UNKNOWN, UNKNOWN, kind.name)
        self.seal = 0  # from the handset's reading its clock to the frame's leaving
        self._computer = computer or Computer()
        self._edge = Edge()
        self._line = Line(0, 0.0, 0.0)
        self._beats = BeatPeriod()
        self._forget()

    def _forget(self) -> None:
        self._envelope = Envelope()
        self._events = None
        if self.kind.on_the_air:
            self._events = EventTracker(self._envelope, self._computer, self._edge)
        self._next_fit = -math.inf
        self._prober = Prober()
        self._exact = False
        self._owed = True  # a frame up, to match the latest frame down

    def inherit(self, before: "ClockMap") -> None:
        """After a reboot the clock is new, but the board is as slow as it was."""
        self._edge = before._edge
        self._forget()

    @property
    def interval_us(self) -> int | None:
        return self._events.interval if self._events else None

    @property
    def drift(self) -> float:
        """By how much the handset's clock runs fast."""
        return -self._line.slope

    @property
    def beat_period_us(self) -> int:
        if self._events is None:
            return QUICKEST
        return max(self._beats.period, (self._events.interval or 0) // 2)

    def aiming(self, handset_us: int) -> Aiming | None:
        return self._events.aiming(handset_us, self.seal) if self._events else None

    def probe(self, now: int, rng: Random) -> Turn:
        """The probe timer has rung."""
        error, events = self.uncertainty.us - self.kind.stamp_error, self._events
        sure = (events.steady and error < SURE) if events else error < SURE_BY_BOUNDS
        return self._prober.turn(now, rng, events, sure)

    def to_hub(self, handset_us: int) -> int:
        time, offset, slope = self._line
        return handset_us + round(offset + self._shift() + slope * (handset_us - time))

    def relink(self, kind: LinkKind) -> None:
        """A new connection has a new grid, but the crystal is the same."""
        if kind != self.kind:
            self.kind = kind
            self._forget()
        elif self._events:
            self._events.reconnect()
            self._prober = Prober()

    def heard(self, sent: int, arrived: int) -> None:
        """A frame up: `sent` is the handset's clock as it was sealed, `arrived` the hub's."""
        if self._exact and arrived - sent >= self._line.value:
            return
        sent += self.seal
        if self._envelope.down.contradicts(sent, arrived - sent):
            self._forget()
        events = self._events
        # The way with more samples would have the tighter bound, and pull the middle over.
        if not (events or self._owed or self.kind.instant):
            return
        self._owed = not self.ready
        self._envelope.up.add(sent, arrived - sent)
        if events:
            events.heard(sent, arrived)
        if sent >= self._next_fit:
            self._next_fit = sent + (FIT_YOUNG_EVERY if events and events.young else FIT_EVERY)
            if events:
                events.fit(sent, arrived)
            self._choose(sent)

    def echoed(self, sent: int, received: int, aimed: bool = False) -> None:
        """A frame down: `sent` on the hub's clock, `received` on the handset's."""
        if self._exact and sent - received <= self._line.value:
            return
        if self._envelope.up.contradicts(received, received - sent):
            self._forget()
        self._owed = True
        excess = self._envelope.down.add(received, received - sent)
        if self._events:
            self._events.echoed(sent, received, aimed)
            if not aimed:
                self._beats.add(excess)
        if self.uncertainty.us == UNKNOWN:
            self._choose(received)

    def _shift(self, basis: str = "") -> float:
        """The computer's share is added as each stamp is mapped, so that it is the same for all."""
        basis = basis or self.uncertainty.basis
        return self._computer.delay * (-1 if basis == GRID else basis == PROBES)

    def _choose(self, now: int) -> None:
        envelope, events = self._envelope, self._events
        if not envelope.complete:
            least, most = envelope.bounds(0.0, now)
            self._line = Line(now, most if most < math.inf else least, 0.0)
            self.uncertainty = Uncertainty(UNKNOWN, UNKNOWN, self.kind.name)
            return
        self.ready = True
        if events and events.held and (probes := events.by_probes):
            self._adopt(PROBES, self._past_board(probes.line), probes.error, now)
        elif events and events.held:
            # Frames up are held, so the middle would be late by half of that.
            slope = envelope.fit(now).slope
            low = Line(now, envelope.bounds(slope, now).least + self._computer.delay, slope)
            self._adopt(self.kind.name, self._past_board(low), math.inf, now)
        elif events and (grid := events.by_grid(now)):
            error = grid.error if events.trusted else math.inf
            self._adopt(GRID, self._past_board(grid.line), error, now)
        else:
            self._adopt(self.kind.name, envelope.fit(now), math.inf, now)
            # A virtual clock does not drift, so once its bounds meet there is no more to learn.
            self._exact = self.uncertainty.us == 0 and self._line.slope == 0

    def _past_board(self, line: Line) -> Line:
        return line._replace(value=line.value + self._edge.delay)

    def _adopt(self, basis: str, line: Line, error: float, now: int) -> None:
        """A line whose own `error` is infinite is only as sure as the envelope's bounds."""
        self._line = line
        self._envelope.settle(line.slope, now)
        reach = self._envelope.safe_bounds(now).reach(line.at(now) + self._shift(basis))
        error = reach if error == math.inf else math.hypot(error, self._edge.error)
        stamp = self.kind.stamp_error
        self.uncertainty = Uncertainty(
            round(stamp + error), round(stamp + max(error, reach)), basis
        )
