"""A hand in play, from the deal to the call."""

from collections.abc import Iterable
from functools import lru_cache

from kemps.api.events import Gesture
from kemps.api.seat import Lesson, NameTeam, Plain, SeatView, Slot, TeamGesture
from kemps.api.view import HandView
from kemps.evening.people import numbered
from kemps.table import bets, coach
from kemps.table.entries import Halted
from kemps.table.grabs import Grabs
from kemps.table.match import Attempt, Match
from kemps.table.row import Row
from kemps.table.scene import UNUSED, Exit, Happenings, Scene, Whisper
from kemps.table.signals import Signals
from kemps.timing.arbiter import StampedPress
from kemps.timing.scheduler import SECOND
from kemps_core.actions import Action
from kemps_core.cards import rank
from kemps_core.game import IN_PLAY
from kemps_core.protocol import buttons
from kemps_core.rules import TEAM_NAMES

NAME_A_TEAM_WITHIN = 10 * SECOND
_PLAIN: tuple[Slot, ...] = ("plain",)


@lru_cache(64)  # every seat is looked at after every ruling, and most are as they were
def _playing(
    cards: tuple[int, ...],
    slots: tuple[Slot, ...],
    armed: int | None,
    gesture: Gesture | None,
    may_sweep: bool,
    lesson: Lesson | None,
) -> SeatView:
    hand = "".join(map(rank, cards))
    return SeatView(
        Plain("play"),
        True,
        hand,
        slots,
        armed=armed,
        gesture=gesture,
        may_sweep=may_sweep,
        lesson=lesson,
    )


class Hand(Scene):
    needs_everyone = True
    in_play = True

    def __init__(self, match: Match) -> None:
        self._match = match
        self._timers = match.timers
        self._game = match.game
        self._row = Row(match, self.move_on, lambda seat: self._grabs.say_ready(seat))
        self._grabs: Grabs = Grabs(match, self._row)
        self._signals = Signals(match)
        self._team_from = 0
        self.listening_from = 0 if match.history.hand.length else match.timers.seen

    def begin(self) -> Happenings:
        for seat, touches in enumerate(self._game.touches):
            if touches:  # only in a resumed hand, and that finger is long gone
                yield from self._match.play(Action("release", seat))
        self._brief(range(self._match.rules.players))
        self._row.begin()
        if self._halted_by is not None:
            self._wait_for_team(self._halted_by)

    def seat_given(self, seat: int) -> None:
        self._grabs.disarm([seat])
        self._row.second_look.stirred(seat)
        self._brief(self._match.rules.seats_of(self._match.rules.team(seat)))

    def listens_from(self, button: int) -> int:
        """An R that was on its way to a card names no team."""
        return max(self.listening_from, self._team_from * (button in buttons.ROW))

    def paused(self) -> Happenings:
        self._grabs.disarm(range(self._match.rules.players))
        return self._signals.deliver_now()

    def move_on(self) -> Happenings:
        if self._halted_by is None:
            yield from self._row.open() if self._row.waiting_for_go else self._grabs.move_on()
        if self._game.phase not in IN_PLAY:
            yield Exit.TO_REVEAL

    def press_unseated(self, press: StampedPress) -> Happenings:
        deals = press.button == buttons.READY and self._may_deal(press.handset)
        return self._row.dealers_word(None) if deals else bets.place(self._match, press)

    def unseated_view(self, handset: str) -> SeatView | None:
        view = bets.wager_view(self._match, handset)
        if self._may_deal(handset):
            return SeatView(Plain("deal"), wager=view.wager if view else None)
        return view

    def _may_deal(self, handset: str) -> bool:
        has_a_word = (
            not self._timers.stopped
            and self._halted_by is None
            and (self._row.waiting_for_go or self._row.unwanted)
        )
        return has_a_word and handset in self._match.dealers()

    def _brief(self, seats: Iterable[int]) -> None:
        """Tells teams their gestures: on a timer, so that it waits until every handset is in."""

        def brief() -> Happenings:
            for seat in seats:
                if gesture := self._match.gesture_of(seat):
                    yield Whisper(seat, TeamGesture(gesture))

        self._timers.at(self._timers.seen, brief)

    def press(self, seat: int, press: StampedPress) -> Happenings:
        button = press.button
        if button != buttons.SIGNAL:  # which must change nothing that the table can see
            self._row.second_look.stirred(seat)
        yield from self._grabs.before(seat, press)
        if self._halted_by is not None:
            yield from self._press_while_halted(seat, press)
        elif button in buttons.ROW:
            yield from self._grabs.row_button(seat, press)
        elif button in buttons.HAND:
            yield from self._grabs.hand_button(seat, press)
        elif button == buttons.READY:
            yield from self._grabs.ready_button(seat, press)
        elif button == buttons.SIGNAL:
            yield from self._signals.edge(seat, press)
        else:
            yield from self._call(seat, press)
        if self._game.phase not in IN_PLAY:
            yield Exit.TO_REVEAL

    def view(self) -> HandView:
        game, halted_by = self._game, self._halted_by
        return HandView(
            game.phase,
            self._row.view(),
            len(game.stock),
            numbered(game.ready_seats),
            self._row.waiting_for_go,
            None if halted_by is None else halted_by + 1,
            numbered(self._row.head_start),
            numbered(self._row.second_look.standing()),
        )

    def seat_view(self, seat: int) -> SeatView:
        game, match = self._game, self._match
        if seat == self._halted_by:
            rules = match.rules
            others = tuple(TEAM_NAMES[team] for team in rules.other_teams(rules.team(seat)))
            return SeatView(NameTeam(others), in_hand=True)
        slots = _PLAIN * len(game.row)
        if game.touches[seat] or game.passed or self._row.kept:
            slots = tuple(self._slot(seat, card) for card in game.row)
        return _playing(
            tuple(game.hands[seat]),
            slots,
            self._grabs.armed(seat),
            match.gesture_of(seat),
            self._row.unwanted and seat == match.history.start.dealer and seat in game.ready_seats,
            coach.lesson(match, seat, done_with_row=seat in self._row.patience.content),
        )

    def _slot(self, seat: int, card: int) -> Slot:
        if card in self._game.touches[seat]:
            return "touched"
        return (
            "passed" if seat in (self._game.passed.get(card), self._row.kept.get(card)) else "plain"
        )

    @property
    def _halted_by(self) -> int | None:
        return self._match.history.hand.halted_by

    def _call(self, seat: int, press: StampedPress) -> Happenings:
        match = self._match
        match.call_first(seat, press)
        if press.button == buttons.KEMPS:
            double = match.rules.double and self._signals.modifies(seat, press)
            yield from match.play(Action("double" if double else "kemps", seat), press)
        elif not (yield from match.play(Action("stop", seat), press)):
            yield from match.enter(Halted(match.hand_time(self._timers.now), seat))
            self._wait_for_team(seat)

    def _wait_for_team(self, seat: int) -> None:
        def name_the_next_team() -> Happenings:
            yield from self._match.play(Action("stop", seat, team=self._match.rules.team(seat + 1)))
            yield Exit.TO_REVEAL

        self._team_from = self._timers.seen
        self._grabs.disarm(range(self._match.rules.players))
        self._timers.stop_all()
        self._timers.count_down("name_team", NAME_A_TEAM_WITHIN, name_the_next_team)

    def _press_while_halted(self, seat: int, press: StampedPress) -> Happenings:
        if press.button in (buttons.KEMPS, buttons.STOP):
            yield from self._match.call_too_late(seat, press)
        elif press.button != buttons.SIGNAL and not (yield from self._name_team(seat, press)):
            yield Whisper(seat, UNUSED)

    def _name_team(self, seat: int, press: StampedPress) -> Attempt:
        if seat != self._halted_by or press.button not in buttons.ROW:
            return False
        team = buttons.ROW.index(press.button)
        return (yield from self._match.play(Action("stop", seat, team=team), press))
