"""Callbacks in time order. The same scheduler runs a party and a thousand simulated games."""

import heapq
import itertools
from collections import deque
from collections.abc import Callable
from typing import Any, TypeVarTuple

MS = 1_000
SECOND = 1_000_000

# A callback that is so overdue shows that the process was stopped, or the computer busy.
STALL = 60 * MS

Args = TypeVarTuple("Args")


class Scheduler:
    """Times are whole microseconds on the hub's clock, here and throughout the hub."""

    def __init__(self, now: int = 0) -> None:
        self.now = now
        self._queue: list[tuple[int, int, Callable[..., object], tuple[Any, ...]]] = []
        self._order = itertools.count()
        self._stalls: deque[range] = deque(maxlen=64)  # the latest first

    @property
    def next_due(self) -> int | None:
        """An alarm that has been moved leaves a call behind, which is not worth waking for."""
        queue = self._queue
        while queue:
            when, _, callback, _ = queue[0]
            owner = getattr(callback, "__self__", None)
            if not isinstance(owner, Alarm) or owner.due == when:
                return when
            heapq.heappop(queue)
        return None

    def at(self, when: int, callback: Callable[[*Args], object], *args: *Args) -> None:
        heapq.heappush(self._queue, (when, next(self._order), callback, args))

    def after(self, delay: int, callback: Callable[[*Args], object], *args: *Args) -> None:
        self.at(self.now + delay, callback, *args)

    def run_until(self, end: int) -> None:
        """Let virtual time pass: each callback runs at exactly its own time."""
        queue = self._queue
        while queue and queue[0][0] <= end:
            when, _, callback, args = heapq.heappop(queue)
            if when > self.now:
                self.now = when
            callback(*args)
        self.now = max(self.now, end)

    def wake(self, now: int) -> None:
        """Real time has passed. Nothing runs yet."""
        if now - self.now > STALL and (due := self.next_due) is not None and now - due > STALL:
            self.note_stall(self.now, now)
        self.now = max(self.now, now)

    def note_stall(self, start: int, end: int) -> None:
        self._stalls.appendleft(range(start, end))

    def catch_up(self, now: int) -> None:
        """Real time has passed: whatever fell due meanwhile runs now, late."""
        self.wake(now)
        self.run_until(self.now)

    def awake_ago(self, duration: int) -> int:
        """The time since which the hub has been listening for so long.

        Patience is measured by this: while the hub is stalled, no handset is to blame.
        """
        since = self.now - duration
        for stall in self._stalls:
            if stall.stop <= since:
                break
            since -= len(stall)
        return since


class Alarm:
    """One callback with one pending time, which can be moved."""

    def __init__(self, scheduler: Scheduler, callback: Callable[[], object]) -> None:
        self._scheduler = scheduler
        self._callback = callback
        self.due: int | None = None

    def no_later_than(self, when: int) -> None:
        if self.due is None or when < self.due:
            self.move_to(when)

    def move_to(self, when: int) -> None:
        if when != self.due:
            self.due = when
            self._scheduler.at(when, self._ring, when)

    def cancel(self) -> None:
        self.due = None

    def _ring(self, when: int) -> None:
        if when == self.due:
            self.due = None
            self._callback()
