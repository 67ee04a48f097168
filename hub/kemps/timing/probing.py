"""When the hub sends a probe: a frame whose time of arrival the handset echoes.

Some leave at random. The rest are aimed at the deadline for a connection event, where catching it
or not tells the most. If the timer rings too late for that, the probe waits for the next event.
"""

from random import Random
from typing import NamedTuple

from kemps.timing.grid import EventTracker
from kemps.timing.scheduler import MS

SLOT = 115 * MS  # one probe leaves in each
SLOT_WHEN_SURE = 2 * SLOT  # each wakes the hub twice
SLOT_WHEN_HELD = SLOT // 2  # probes are then all that there is to go by
EVENTS_APART = 1.5  # at least, since of two probes in one event only the first is echoed
AIMED_SHARE = 0.4
AIMED_SHARE_IN_DOUBT = 0.75  # while the computer may be holding frames
# From the deadline. More often early than late, since even a fine timer rings up to 1 ms late.
EARLIEST_AIM, LATEST_AIM = -MS, MS // 2
TOO_LATE = 2 * MS  # after its aim
LONGEST_RETRY = 400 * MS  # a handset that hears nothing for a second slows its beats


class Turn(NamedTuple):
    """What to do as the probe timer rings."""

    send: bool
    aimed: bool
    next_at: int


class Prober:
    def __init__(self) -> None:
        self._deadline: int | None = None  # that the next probe is aimed at
        # It is kept while the probe waits. A coarse timer's ticks can creep up on the deadline, and
        # if the first that came near were taken, no probe would ever leave late enough to miss.
        self._aim = 0
        self._sent_at = 0

    def turn(self, now: int, rng: Random, events: EventTracker | None, sure: bool) -> Turn:
        """`events` is None on a link that has none."""
        aimed = self._deadline is not None
        too_late = self._deadline is not None and now > self._deadline + self._aim + TOO_LATE
        if events and too_late and now < self._sent_at + LONGEST_RETRY:
            self._deadline = events.deadline_after(now)
            if self._deadline is not None:
                return Turn(False, False, max(now, self._deadline + self._aim))
        self._sent_at, self._deadline = now, None
        if events is None:
            return Turn(True, False, _in_next_slot(now, SLOT_WHEN_SURE if sure else SLOT, rng))
        return Turn(True, aimed, self._plan(now, rng, events, sure))

    def _plan(self, now: int, rng: Random, events: EventTracker, sure: bool) -> int:
        interval, slot = events.interval or 0, SLOT
        apart = round(EVENTS_APART * interval)
        if events.held:
            slot = min(SLOT, max(SLOT_WHEN_HELD, apart))
        elif sure:
            slot = SLOT_WHEN_SURE
        at = _in_next_slot(now, slot, rng)
        if rng.random() < (AIMED_SHARE if events.trusted else AIMED_SHARE_IN_DOUBT):
            self._deadline = events.deadline_after(max(at - interval // 2, now + apart))
        if self._deadline is None:
            return at
        self._aim = rng.randrange(EARLIEST_AIM, LATEST_AIM)
        return self._deadline + self._aim


def _in_next_slot(now: int, slot: int, rng: Random) -> int:
    return now - now % slot + slot + rng.randrange(slot)
