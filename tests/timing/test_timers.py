"""Windows' timers. No Windows runs here, so its calls and its clock are stand-ins."""

import asyncio
import ctypes
import sys
from random import Random
from unittest.mock import Mock

from kemps.timing import realtime
from kemps.timing.fine_timers import ask_for_fine_timers
from kemps.timing.scheduler import MS, Alarm, Scheduler

STEP = 1 / 64


def test_windows_is_asked_for_a_millisecond_even_behind_another_window(monkeypatch):
    windll = Mock()
    with monkeypatch.context() as patch:
        patch.setattr(ctypes, "windll", windll, raising=False)
        patch.setattr(sys, "platform", "win32")
        ask_for_fine_timers.__wrapped__()
    windll.winmm.timeBeginPeriod.assert_called_once_with(1)
    _, information_class, state, size = windll.kernel32.SetProcessInformation.call_args.args
    assert (information_class, list(state), size) == (4, [1, 4, 0], 12)


def test_nothing_is_due_when_an_alarm_was_once_set_for():
    scheduler, rung = Scheduler(), []
    alarm = Alarm(scheduler, lambda: rung.append(scheduler.now))
    for when in (1, 2, 5):
        alarm.move_to(when)
    assert scheduler.next_due == 5
    alarm.move_to(1)
    scheduler.run_until(3)
    assert (rung, scheduler.next_due) == ([1], None)


class SteppingLoop(asyncio.BaseEventLoop):
    """asyncio's own timers on a clock that steps, woken now and then by other work."""

    def __init__(self):
        super().__init__()
        self.true_time, self._rng = 0.0, Random(0)
        self._clock_resolution = STEP
        self._selector = self

    def time(self):
        return self.true_time - self.true_time % STEP

    def select(self, timeout):
        self.true_time += 20e-6 + min(timeout, self._rng.expovariate(1 / 0.05))

    def _process_events(self, events):
        pass


def test_a_loop_whose_clock_steps_still_wakes_the_hub_on_time(monkeypatch):
    loop, lateness = SteppingLoop(), []
    monkeypatch.setattr(realtime, "LOOP_CLOCK_STEP", STEP)
    monkeypatch.setattr(realtime, "perf_counter_ns", lambda: round(loop.true_time * 1e9))

    async def sleep_again_and_again():
        hub = realtime.Realtime()
        for _ in range(100):
            rung, due = loop.create_future(), hub.now() + 100 * MS
            hub.run(hub.scheduler.at, due, rung.set_result, None)
            await rung
            lateness.append(hub.now() - due)

    loop.run_until_complete(sleep_again_and_again())
    loop.close()
    assert 0 <= min(lateness) <= max(lateness) < MS
