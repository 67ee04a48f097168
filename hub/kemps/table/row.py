"""The dealer's work: laying the row, opening it to each seat, sweeping it, and the last call."""

import sys
from collections.abc import Callable
from functools import cache

from kemps.api.events import OpenEvent, SweepEvent
from kemps.api.view import LaidCard
from kemps.evening.people import numbered
from kemps.table.match import Match
from kemps.table.scene import Exit, Happenings, OnceShown
from kemps.table.waiting import RowPatience, SecondLook
from kemps.timing.scheduler import MS, SECOND
from kemps_core.actions import Action
from kemps_core.cards import ROW_SIZE, card_name, card_names, rank
from kemps_core.game import CLOSED, LAST_CALL, OPEN

LOOK_AT_HAND = SECOND
SWEEP_AWAY = 200 * MS
LAY_A_CARD = 80 * MS
CASH_COUNT = 3 * SECOND
LAST_CALL_LASTS = 6 * SECOND
WAIT_FOR_GO = 20 * SECOND
# A relaxed player has first pick of a row until they are seen to collect something. From then on,
# only such cards are kept for them. Both go by public takes, so neither gives a hand away.
HEAD_START = 3 * SECOND
KEPT_FOR = 5 * SECOND
# A dealer who plays knows when GO comes, so they are let in last, at a time that they cannot know.
DEALER_WAITS = (400 * MS, 700 * MS)
UNWANTED_AFTER = 2 * SECOND  # a row that nobody has touched for so long, the dealer may sweep


@cache
def _untouched(card: int) -> LaidCard:
    return LaidCard(card_name(card), (), None)


class Row:
    def __init__(
        self,
        match: Match,
        move_on: Callable[[], Happenings],
        say_ready: Callable[[int], Happenings],
    ) -> None:
        self.number = 0  # of this hand's rows
        self.patience = RowPatience(match, move_on)
        self.second_look = SecondLook(match, self.patience, say_ready)
        self.opened_at = 0
        self.seen_at = [0] * ROW_SIZE  # from when a press means the card now in each slot
        self.head_start: set[int] = set()  # while it lasts, the row is open to these seats alone
        self.kept: dict[int, int] = {}  # a card, and the relaxed seat that it waits for
        self.unwanted = False
        self._match = match
        self._timers = match.timers
        self._game = match.game
        self._laid = 0
        self._touches = 0
        self._yet_to_choose: set[int] = set()  # in the head start
        self._opens_at: dict[int, int] = {}  # for the seats that wait longer than the rest
        self._late_on_next_row: dict[int, int] = {}

    def begin(self) -> None:
        """After a deal, or wherever a resumed hand had got to."""
        if self._match.history.hand.halted_by is not None:
            self._laid = ROW_SIZE
        elif self._game.phase == OPEN:
            self._laid = ROW_SIZE
            self.touched()
        else:
            self._renew(LOOK_AT_HAND)

    def is_open_to(self, seat: int, at: int) -> bool:
        if self._game.phase != OPEN or (self.head_start and seat not in self.head_start):
            return False
        return at >= max(self.opened_at, self._opens_at.get(seat, 0))

    def bar(self, seat: int, duration: int) -> None:
        """For so long from now, and again from when the next row opens."""
        self._opens_at[seat] = self._timers.now + duration
        self._late_on_next_row[seat] = duration

    def swept(self) -> Happenings:
        yield SweepEvent(tuple(card_names(self._game.swept[-ROW_SIZE:])))
        self.second_look.row_swept()
        self._renew(SWEEP_AWAY)

    def swapped(self, seat: int, slot: int) -> Happenings:
        def shown() -> None:
            self.seen_at[slot] = self._timers.seen

        self.seen_at[slot] = sys.maxsize  # a slow disk can hold the change back
        yield OnceShown(shown)
        self.kept = {card: keeper for card, keeper in self.kept.items() if card in self._game.row}
        self._keep(self._game.row[slot], self._relaxed_among_quick() - {seat})
        self.second_look.begin()
        self.touched()

    def has_chosen(self, seat: int) -> None:
        """A head start ends once all who have it have a finger on a card, or want none."""
        self._yet_to_choose.discard(seat)
        if seat in self._game.ready_seats:
            self.kept = {card: keeper for card, keeper in self.kept.items() if keeper != seat}
        if self.head_start and not self._yet_to_choose:
            self._open_to_all()

    def touched(self) -> None:
        """A touch has begun or ended, so the wait for a sweep starts again."""
        self._touches += 1
        self.unwanted = False
        if self.head_start:
            return
        self._timers.stop_countdown()
        if any(self._game.touches):
            return
        if self._match.rules.dealer_sweeps:
            seconds, touches = self._match.evening.settings.sweep_seconds, self._touches
            self._timers.count_down("sweep", seconds * SECOND, self._sweep)
            self._timers.at(self._timers.on_screen + UNWANTED_AFTER, lambda: self._rest(touches))

    @property
    def waiting_for_go(self) -> bool:
        laid = self._game.phase == CLOSED and self._laid == ROW_SIZE
        return laid and self._match.rules.opening == "go" and not self._game.swept

    def dealers_word(self, seat: int | None) -> Happenings:
        """GO, or else a sweep. `seat` is the dealer's, if they play."""
        if not self.waiting_for_go:
            return self._sweep()
        if seat is not None:
            wait = (
                self._match.rng.randrange(*DEALER_WAITS) + self._timers.on_screen - self._timers.now
            )
            self._late_on_next_row[seat] = max(wait, self._late_on_next_row.get(seat, 0))
        return self.open()

    def open(self) -> Happenings:
        now = self._timers.now
        yield from self._match.play(Action("open"))
        self._timers.stop_waiting()
        self.opened_at = now
        self.seen_at = [0] * ROW_SIZE
        self._opens_at = {seat: now + wait for seat, wait in self._late_on_next_row.items()}
        self._late_on_next_row = {}
        yield OpenEvent()
        relaxed = self._relaxed_among_quick()
        if unread := {seat for seat in relaxed if not self._seen_to_hold(seat)}:
            self.head_start, self._yet_to_choose = relaxed, unread
            self._timers.count_down("head_start", HEAD_START, self._open_to_all)
        for card in self._game.row:
            self._keep(card, relaxed)
        self.touched()
        self.second_look.begin()

    def view(self) -> tuple[LaidCard, ...]:
        """The cards that lie on the table so far."""
        game = self._game
        face_down = game.phase == CLOSED and self._match.rules.opening == "cash"
        if not (face_down or game.passed or self.kept or any(game.touches)):
            return tuple(map(_untouched, game.row[: self._laid]))
        return tuple(
            LaidCard(
                None if face_down else card_name(card),
                numbered(game.touchers(card)),
                game.passed[card] + 1 if card in game.passed else None,
                self.kept[card] + 1 if card in self.kept else None,
            )
            for card in game.row[: self._laid]
        )

    def _relaxed_among_quick(self) -> set[int]:
        match = self._match
        seats = range(match.rules.players)
        relaxed = set(filter(match.evening.is_relaxed, seats)) - match.dozing
        return relaxed if len(relaxed) < len(seats) else set()

    def _seen_to_hold(self, seat: int) -> set[str]:
        """The ranks that they have taken and kept, of which none has been swept away."""
        swaps, hand = self._match.history.hand.swaps, self._game.hands[seat]
        taken = {rank(swap.took) for swap in swaps if swap.seat == seat and swap.took in hand}
        return taken - {*map(rank, self._game.swept)}

    def _keep(self, card: int, relaxed: set[int]) -> None:
        def let_go() -> Happenings:
            self.kept.pop(card, None)
            return ()

        for seat in sorted(relaxed):
            if rank(card) in self._seen_to_hold(seat):
                self.kept[card] = seat
                self._timers.at(self._timers.on_screen + KEPT_FOR, let_go)

    def _open_to_all(self) -> Happenings:
        now = self._timers.now
        for seat in set(range(self._match.rules.players)) - self.head_start:
            self._opens_at[seat] = now + max(0, self._opens_at.get(seat, 0) - self.opened_at)
        self.head_start = set()
        self.touched()
        return ()

    def _rest(self, touches: int) -> Happenings:
        self.unwanted |= touches == self._touches
        return ()

    def _renew(self, wait: int) -> None:
        timers = self._timers
        timers.stop_countdown()
        self.patience.new_row()
        self.number += 1
        self._touches += 1
        self._laid, self.head_start, self.kept, self.unwanted = 0, set(), {}, False
        self.seen_at = [timers.seen] * ROW_SIZE
        if self._game.phase == LAST_CALL:
            timers.count_down("last_call", LAST_CALL_LASTS, self._finish)
        else:
            timers.at(timers.present + wait, self._lay_card)

    def _lay_card(self) -> Happenings:
        self._laid += 1
        if self._laid < ROW_SIZE:
            self._timers.at(self._timers.present + LAY_A_CARD, self._lay_card)
        elif self.waiting_for_go:
            self._timers.wait_for(self._match.dealers()[:1], WAIT_FOR_GO, self.open)
        elif self._match.rules.opening == "cash":
            self._timers.count_down("cash", CASH_COUNT, self.open)
        else:
            yield from self.open()

    def _sweep(self) -> Happenings:
        yield from self._match.play(Action("sweep"))
        yield from self.swept()

    def _finish(self) -> Happenings:
        yield from self._match.play(Action("finish"))
        yield Exit.TO_REVEAL
