"""The game in progress. Whatever happens in it is entered here, and so in the record."""

from collections.abc import Generator
from dataclasses import replace
from random import Random

from kemps.api.events import DealEvent, Gesture, RaceEvent
from kemps.api.seat import Denied
from kemps.evening.evening import Evening
from kemps.table.entries import Dealt, Entry, Played, Raced
from kemps.table.history import History
from kemps.table.scene import UNUSED, Happening, Happenings, Timers, Whisper
from kemps.timing.arbiter import StampedPress
from kemps.timing.clock import pair_uncertainty
from kemps.timing.scheduler import MS, SECOND
from kemps_core.actions import Action
from kemps_core.game import GAME_OVER, Refused
from kemps_core.protocol import buttons

RACE_WINDOW = SECOND  # further apart than this, two presses were no race

SeatPress = tuple[int, StampedPress]
# Yields what happened, and returns whether the thing that was tried could be done.
Attempt = Generator[Happening, None, bool]


class Match:
    def __init__(self, timers: Timers, evening: Evening, history: History, rng: Random) -> None:
        self.timers = timers
        self.evening = evening
        self.history = history
        self.rng = rng
        self.game = history.game
        self.rules = history.game.rules
        self.dozing: set[int] = set()  # seats that have pressed nothing for a whole row
        self._dealt_at = timers.present - history.hand.length
        self._first_call: SeatPress | None = None
        self._callers: set[int] = set()

    def hand_time(self, at: int) -> int:
        return max(0, at - self._dealt_at)

    def enter(self, entry: Entry) -> Happenings:
        self.history.add(entry)
        return [entry]

    def deal(self, deck: list[int]) -> Happenings:
        self._dealt_at = self.timers.present
        self._first_call = None
        self._callers.clear()
        return [*self.enter(Dealt(deck)), DealEvent()]

    def play(self, action: Action, press: StampedPress | None = None, grace: int = 0) -> Attempt:
        """A press that was held back for up to `grace` still counts from its own time."""
        now = self.timers.now
        late = press is not None and press.at < now - grace
        unasked = action.verb == "ready" and press is None
        at = press.at if press and not late else now
        try:
            yield from self.enter(Played(self.hand_time(at), action, late, unasked))
        except Refused:
            return False
        if self.game.phase == GAME_OVER:
            ending = self.history.ending()
            # Someone who played a while with no name, and then said who they are, is gone.
            people = tuple(one for one in ending.people if one.guest in self.evening.guests)
            readers = tuple(one for one in ending.readers if one.guest in self.evening.guests)
            yield from self.enter(replace(ending, people=people, readers=readers))
        return True

    def is_unhurried(self, seat: int) -> bool:
        """At the relaxed pace, or a newcomer in their first hand."""
        return self.evening.is_relaxed(seat) or self.is_first_hand(seat)

    def is_first_hand(self, seat: int) -> bool:
        newcomer, history = self.evening.newcomer_at(seat), self.history
        return bool(newcomer and history.first_hands.get(newcomer.id) == history.hand.number)

    def dealers(self) -> list[str]:
        """The handsets that may deal: the first in line's, and that in the dealer's seat."""
        seated = self.evening.players[self.history.start.dealer]
        guests = [guest.handset for guest in self.evening.equipped()[:1] if guest.handset]
        return [*guests, seated.handset] if seated else guests

    def gesture_of(self, seat: int) -> Gesture | None:
        """People wink for themselves. A team with a bot needs a face on the screen to do it."""
        is_bot = self.evening.is_bot
        if self.evening.settings.signals == "gesture" and (
            is_bot(seat) or is_bot(self.rules.partner(seat))
        ):
            return self.history.start.gestures[self.rules.team(seat)]
        return None

    def raced(self, winner: SeatPress, loser: SeatPress, over: str) -> Raced | None:
        (first_seat, first), (second_seat, second) = winner, loser
        gap = second.at - first.at
        if gap > RACE_WINDOW:
            return None
        too_close = abs(gap) <= pair_uncertainty(first.uncertainty, second.uncertainty)
        return Raced(
            self.hand_time(first.at), first_seat, second_seat, over, None if too_close else gap
        )

    def race(self, winner: SeatPress, loser: SeatPress, over: str) -> Happenings:
        if not (race := self.raced(winner, loser, over)):
            return
        yield from self.enter(race)
        late_ms = winner[1].held_up // MS or None
        yield RaceEvent(race.winner + 1, race.loser + 1, over, race.margin_ms, late_ms)

    def call_first(self, seat: int, press: StampedPress) -> None:
        self._first_call = (seat, press)
        self._callers.add(seat)

    def call_too_late(self, seat: int, press: StampedPress) -> Happenings:
        if self._first_call and seat not in self._callers:
            self._callers.add(seat)
            yield from self.race(self._first_call, (seat, press), buttons.NAMES[press.button])
            yield Whisper(seat, Denied("late"))
        else:
            yield Whisper(seat, UNUSED)
