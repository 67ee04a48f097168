"""The lobby's reaction duel: wait for the flash, then hit any button."""

from random import Random
from typing import Literal

from kemps.api.seat import Plain, Reacted, SeatView
from kemps.api.view import DuelResult, DuelView
from kemps.evening.evening import Evening
from kemps.evening.people import numbered
from kemps.table.scene import UNUSED, Exit, Happenings, Scene, Timers, Whisper
from kemps.timing.arbiter import StampedPress
from kemps.timing.clock import pair_uncertainty
from kemps.timing.scheduler import MS, SECOND
from kemps_core.protocol import buttons

WAIT = (2 * SECOND, 5 * SECOND)
ANSWER_WITHIN = 2 * SECOND
RESULTS_FOR = 5 * SECOND


class Duel(Scene):
    name = "duel"
    exit = Exit.TO_LOBBY

    def __init__(self, timers: Timers, evening: Evening, rng: Random) -> None:
        self._timers = timers
        self._evening = evening
        self._rng = rng
        self._phase: Literal["wait", "go", "done"] = "wait"
        self.listening_from = timers.present + SECOND
        self._flash_at = 0
        self._finishers: dict[int, StampedPress] = {}  # quickest first
        self._false_starts: set[int] = set()

    def begin(self) -> Happenings:
        self._evening.dismiss_bots()
        self._timers.at(self._timers.present + self._rng.randrange(*WAIT), self._flash)
        return ()

    def press(self, seat: int, press: StampedPress) -> Happenings:
        has_pressed = seat in self._finishers or seat in self._false_starts
        if press.button == buttons.SIGNAL:
            return
        if has_pressed or self._phase == "done":
            yield Whisper(seat, UNUSED)
            return
        if self._phase == "wait" or press.at < self._flash_at:
            self._false_starts.add(seat)
        else:
            self._finishers[seat] = press
        if self._evening.people() <= {*self._finishers, *self._false_starts}:
            yield from self._finish()

    def view(self) -> DuelView:
        results = tuple(map(self._result, self._finishers))
        return DuelView(self._phase, results, numbered(self._false_starts))

    def seat_view(self, seat: int) -> SeatView:
        """It never shows the flash: that would favour whoever has the quickest link."""
        if seat in self._finishers:
            return SeatView(Reacted(self._result(seat).ms, seat == next(iter(self._finishers))))
        return SeatView(Plain("false_start" if seat in self._false_starts else "duel"))

    def _result(self, seat: int) -> DuelResult:
        press, first = self._finishers[seat], next(iter(self._finishers.values()))
        gap = press.at - first.at
        clear = press is first or gap > pair_uncertainty(first.uncertainty, press.uncertainty)
        margin_ms = round(gap / MS, 1) if clear else None
        return DuelResult(seat + 1, (press.at - self._flash_at) // MS, margin_ms)

    def _flash(self) -> Happenings:
        self._phase = "go"
        self._flash_at = self._timers.on_screen
        self._timers.at(self._flash_at + ANSWER_WITHIN, self._finish)
        return ()

    def _finish(self) -> Happenings:
        self._phase = "done"
        self._timers.stop_all()
        self._timers.count_down("duel", RESULTS_FOR, self.proceed)
        return ()
