"""The SIGNAL switch. A hold is a signal and a tap is a fake, whatever the sender holds."""

from typing import get_args

from kemps.api.events import Gesture, GestureEvent, TellEvent
from kemps.table.entries import Signalled
from kemps.table.grabs import STUCK_AFTER
from kemps.table.match import Attempt, Match
from kemps.table.scene import Buzz, Happenings
from kemps.timing.arbiter import StampedPress, Ticket
from kemps.timing.scheduler import MS, SECOND
from kemps_core.protocol import buttons

HOLD = 330 * MS
TELL_AFTER = 150 * MS
TELL_TO_BUZZ = SECOND
BETWEEN_BUZZES = 2 * SECOND  # too slow for Morse

GESTURES: tuple[Gesture, ...] = get_args(Gesture)


class Signals:
    def __init__(self, match: Match) -> None:
        self._match = match
        self._timers = match.timers
        self._mode = match.evening.settings.signals
        self._down_at: dict[int, int] = {}
        self._holding: dict[int, Ticket] = {}
        self._pressed_at: dict[int, int] = {}  # on the hub's clock, which no pause stops
        self._on_their_way: dict[Buzz, Ticket] = {}
        self._quiet_until: dict[int, int] = {}

    def edge(self, seat: int, press: StampedPress) -> Happenings:
        if undecided := self._holding.pop(seat, None):
            undecided.cancelled = True
            yield from self._decide(seat, real=press.hub_time - self._pressed_at[seat] >= HOLD)
        if press.holding(buttons.SIGNAL):
            self._down_at[seat], self._pressed_at[seat] = press.at, press.hub_time
            self._holding[seat] = self._timers.at(press.at + HOLD, lambda: self._held(seat))
            if self._mode == "tell":
                self._timers.at(press.at + TELL_AFTER, lambda: [TellEvent(seat + 1)])

    def modifies(self, seat: int, press: StampedPress) -> bool:
        down_at = self._down_at.get(seat, -STUCK_AFTER)
        return press.holding(buttons.SIGNAL) and press.at - down_at < STUCK_AFTER

    def deliver_now(self) -> Happenings:
        """A buzz that is on its way must not arrive on the far side of a pause."""
        while self._on_their_way:
            buzz, ticket = self._on_their_way.popitem()
            ticket.cancelled = True
            yield buzz

    def _held(self, seat: int) -> Happenings:
        del self._holding[seat]
        return self._decide(seat, real=True)

    def _decide(self, seat: int, *, real: bool) -> Happenings:
        at = self._down_at[seat]
        if self._mode == "gesture":
            sent = self._gesture(seat, at, real)
        else:
            sent = not real or (yield from self._buzz(seat, at))
        if sent:
            yield from self._match.enter(Signalled(self._match.hand_time(at), seat, real))

    def _buzz(self, seat: int, at: int) -> Attempt:
        if at < self._quiet_until.get(seat, at):
            return False
        self._quiet_until[seat] = at + BETWEEN_BUZZES
        buzz = Buzz(self._match.rules.partner(seat))

        def arrive() -> Happenings:
            del self._on_their_way[buzz]
            yield buzz

        if self._mode == "tell" and not self._timers.stopped:
            self._on_their_way[buzz] = self._timers.at(at + TELL_AFTER + TELL_TO_BUZZ, arrive)
        else:
            yield buzz
        return True

    def _gesture(self, seat: int, at: int, real: bool) -> bool:
        if agreed := self._match.gesture_of(seat):
            made = agreed if real else self._match.rng.choice([g for g in GESTURES if g != agreed])
            self._timers.at(at + HOLD, lambda: [GestureEvent(seat + 1, made)])
        return agreed is not None
