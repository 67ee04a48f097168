"""Nobody can hold the table up: it says whom it is waiting for, and in the end goes on."""

from collections.abc import Callable, Collection
from functools import partial

from kemps.evening.company import Company
from kemps.evening.people import Guest
from kemps.table.match import Match
from kemps.table.scene import Happenings, Timers
from kemps.timing.arbiter import Ticket
from kemps.timing.scheduler import MS, SECOND
from kemps_core.game import OPEN

WAIT_FOR_AN_IDLER = 45 * SECOND
# A row is given up so long after most are done with it, or else after anyone is.
PATIENCE_OF_MOST, PATIENCE_OF_ONE = 20 * SECOND, 45 * SECOND
LAST_WARNING = 10 * SECOND
SECOND_LOOK, UNHURRIED_LOOK = 1500 * MS, 3500 * MS  # at a card that a swap has laid in the row


class ReadyCheck:
    """Between games. Everyone goes by their handset, since seats may be about to change.

    A READY holds only while the handset is for the same guest, whom `guest_for` gives.
    """

    def __init__(
        self,
        timers: Timers,
        evening: Company,
        wait_for_absent: int,
        go: Callable[[], Happenings],
        guest_for: Callable[[str], Guest | None] | None = None,
    ) -> None:
        self._timers = timers
        self._evening = evening
        self._wait_for_absent = wait_for_absent
        self._go = go
        self._guest_for = guest_for or evening.holder_of
        self._ready: set[tuple[str, int]] = set()

    @property
    def seats(self) -> set[int]:
        seated = enumerate(self._evening.players)
        return {seat for seat, player in seated if player and self.is_ready(player.handset)}

    def is_ready(self, handset: str) -> bool:
        guest = self._guest_for(handset)
        return bool(guest and (handset, guest.id) in self._ready)

    def say(self, handset: str, *, ready: bool) -> None:
        if guest := self._guest_for(handset):
            (self._ready.add if ready else self._ready.discard)((handset, guest.id))

    def ask_again(self) -> None:
        self._ready.clear()

    def review(self, wanted: Collection[str]) -> Happenings:
        """Goes on if all those handsets are ready, and sets a time to if half of them are."""
        here = {*wanted} & self._evening.presence.here
        idle = {handset for handset in here if not self.is_ready(handset)}
        # A phone in the line is in a pocket, however long it has been out of touch.
        called_up = {handset for handset in wanted if self._evening.seat_of(handset) is None} - here
        absent = ({*wanted} - here - self._evening.presence.gone) | called_up
        if not here or 2 * len(idle) > len(here):
            self._timers.stop_waiting()
        elif idle or absent:
            duration = WAIT_FOR_AN_IDLER if idle or called_up else self._wait_for_absent
            self._timers.wait_for(idle | absent, duration, self._go)
        else:
            self._timers.stop_waiting()
            yield from self._go()


class RowPatience:
    """Runs from the first READY on a row. Nothing that those who hold it up do can put it back."""

    def __init__(self, match: Match, move_on: Callable[[], Happenings]) -> None:
        self._match = match
        self._timers = match.timers
        self._move_on = move_on
        self.content: set[int] = set()  # said READY, and have touched nothing since
        self._first_ready: int | None = None
        self._most_ready: int | None = None
        self._warning: Ticket | None = None

    def new_row(self) -> None:
        self.content.clear()
        self._first_ready = self._most_ready = None
        self._cancel()

    def note(self, seat: int, *, content: bool) -> None:
        (self.content.add if content else self.content.discard)(seat)
        now, most = self._timers.now, 2 * len(self.content) > self._match.rules.players
        self._most_ready = (self._most_ready or now) if most else None
        self._first_ready = self._first_ready or (now if content else None)
        if self._first_ready is None:
            return
        due = self._first_ready + PATIENCE_OF_ONE
        due = min(due, self._most_ready + PATIENCE_OF_MOST if self._most_ready else due)
        if not self._warning or self._warning.at != due - LAST_WARNING:
            self._cancel()
            self._warning = self._timers.at(due - LAST_WARNING, self._warn)
        elif self._timers.waiting:
            self._warn()

    def _warn(self) -> Happenings:
        players, ready = self._match.evening.players, self._match.game.ready_seats
        done = self.content if len(self.content) < len(players) else ready
        holdouts = {p.handset for seat, p in enumerate(players) if p and seat not in done}
        self._timers.wait_for(holdouts, LAST_WARNING, self._move_on)
        return ()

    def _cancel(self) -> None:
        if self._warning:
            self._warning.cancelled = True
        self._warning = None
        self._timers.stop_waiting()


class SecondLook:
    """One READY lasts a whole row. A swap withdraws it, by the rules, and the table says it again
    once that player has had time to reach for the new card.

    It does the same, on every row, for someone who has dozed through one that others played.
    """

    def __init__(
        self, match: Match, patience: RowPatience, say_ready: Callable[[int], Happenings]
    ) -> None:
        self._match = match
        self._patience = patience
        self._say_ready = say_ready
        self._stirred: set[int] = set()  # on this row
        self._looks = 0

    def standing(self) -> set[int]:
        game = self._match.game
        done = self._patience.content | self._match.dozing
        done -= {*filter(self._match.evening.is_bot, done)}  # they need no such help
        return done - game.ready_seats if game.phase == OPEN else set()

    def stirred(self, seat: int) -> None:
        self._stirred.add(seat)
        if seat in self._match.dozing:
            self._match.dozing.remove(seat)
            self._patience.content.discard(seat)

    def row_swept(self) -> None:
        people = self._match.evening.people()
        if people & self._stirred:
            self._match.dozing |= people - self._stirred
        self._stirred = set()
        self._looks += 1

    def begin(self) -> None:
        """The row has a new card."""
        match = self._match
        self._looks += 1
        for seat in self.standing():
            slow = match.is_unhurried(seat) or seat in match.dozing
            due = match.timers.seen + (UNHURRIED_LOOK if slow else SECOND_LOOK)
            match.timers.at(due, partial(self._end, seat, self._looks))

    def _end(self, seat: int, look: int) -> Happenings:
        return self._say_ready(seat) if look == self._looks and seat in self.standing() else ()
