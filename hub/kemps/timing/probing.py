"""When the hub sends a probe: a frame whose time of arrival the handset echoes.

Most leave at random. The rest are aimed at the edge of a connection event, where catching it or
not tells the most. A timer may ring too late for that, and the probe then waits for the next edge.
"""

from random import Random
from typing import NamedTuple

from kemps.timing.grid import EventTracker
from kemps.timing.scheduler import MS, SECOND

PROBE_SLOT = 115 * MS  # one probe leaves in each
AIMED_SHARE, AIMED_SHARE_IN_DOUBT = 0.4, 0.75
# A new link is probed as fast as it can answer, so that a countdown is enough to find its grid.
EAGER_FOR, EAGER_SLOT = 4 * SECOND, 30 * MS
AIMED_WITHIN = 1000  # of the edge, either way
LONGEST_RETRY = 400 * MS  # a handset that hears nothing for a second slows its beats


class Turn(NamedTuple):
    """What to do as the probe timer rings."""

    send: bool
    aimed: bool
    next_at: int


class Prober:
    """One for each connection."""

    def __init__(self) -> None:
        self._edge: int | None = None  # that the next probe is aimed at
        self._sent_at = 0
        self._eager_until: int | None = None

    def turn(
        self, now: int, rng: Random, events: EventTracker | None, sure: bool, period: int
    ) -> Turn:
        aimed = self._edge is not None
        too_late = self._edge is not None and now > self._edge + AIMED_WITHIN
        if events and too_late and now < self._sent_at + LONGEST_RETRY:
            self._edge = events.edge_after(now)
            if self._edge is not None:
                return Turn(False, False, max(now, self._edge - AIMED_WITHIN))
        self._sent_at, self._edge = now, None
        return Turn(True, aimed, self._plan(now, rng, events, sure, period))

    def _plan(
        self, now: int, rng: Random, events: EventTracker | None, sure: bool, period: int
    ) -> int:
        slot = PROBE_SLOT
        if events:
            self._eager_until = self._eager_until or now + EAGER_FOR
            if events.young and now < self._eager_until:
                slot = max(EAGER_SLOT, period)
                return now + rng.randrange(slot // 2, slot * 3 // 2)
            if events.held:  # probes are then all that there is to go by
                slot = min(slot, max(slot // 2, (events.interval or slot) * 3 // 2))
            elif events.steady and sure:
                slot *= 2
        at = now - now % slot + slot + rng.randrange(slot)
        if events and rng.random() < (AIMED_SHARE if events.trusted else AIMED_SHARE_IN_DOUBT):
            # Of two that come by one event, only the first is echoed.
            interval = events.interval or 0
            self._edge = events.edge_after(max(at - interval // 2, now + interval * 3 // 2))
        if self._edge is None:
            return at
        return self._edge + rng.randrange(-AIMED_WITHIN, AIMED_WITHIN // 2)
