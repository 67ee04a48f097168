"""Runs a scheduler on asyncio, against the real clock."""

import asyncio
from collections.abc import Callable
from time import get_clock_info, perf_counter_ns
from typing import TypeVar, TypeVarTuple

from kemps.timing.fine_timers import ask_for_fine_timers
from kemps.timing.scheduler import SECOND, Scheduler

Args = TypeVarTuple("Args")
Result = TypeVar("Result")

# On Windows before Python 3.13, asyncio's clock steps by 15.6 ms.
LOOP_CLOCK_STEP = get_clock_info("monotonic").resolution


class Realtime:
    """Everything that enters the hub from outside goes through `run`, on the loop's thread."""

    def __init__(self) -> None:
        ask_for_fine_timers()
        self.scheduler = Scheduler()
        self.loop = asyncio.get_running_loop()
        self._started = perf_counter_ns()
        self._wakeup: asyncio.TimerHandle | None = None
        self._wakeup_due: int | None = None
        self._stopped = False

    def now(self) -> int:
        """The hub's clock. Any thread may read it."""
        return (perf_counter_ns() - self._started) // 1000

    def run(self, callback: Callable[[*Args], Result], *args: *Args) -> Result:
        self.scheduler.wake(self.now())
        try:
            return callback(*args)
        finally:
            self._wake_when_due()

    def run_from_thread(self, callback: Callable[[*Args], object], *args: *Args) -> None:
        self.loop.call_soon_threadsafe(lambda: self.run(callback, *args))

    def stop(self) -> None:
        self._stopped = True
        if self._wakeup:
            self._wakeup.cancel()

    def _wake_when_due(self) -> None:
        due = self.scheduler.next_due
        if due is None or due == self._wakeup_due or self._stopped:
            return
        if self._wakeup:
            self._wakeup.cancel()
        self._wakeup_due = due
        wait = (due - self.now()) / SECOND
        # A longer wait can end a step late, so it stops a step short, and the rest is timed afresh.
        wait -= LOOP_CLOCK_STEP if wait > LOOP_CLOCK_STEP else 0
        self._wakeup = self.loop.call_later(wait, self._wake)

    def _wake(self) -> None:
        self._wakeup_due = None
        self.run(self.scheduler.catch_up, self.now())
