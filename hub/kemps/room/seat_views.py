"""Keeps each handset's private view, with its flashes and its signal for as long as they last."""

from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from kemps.api.seat import (
    Denied,
    Flash,
    Missed,
    NewLesson,
    PartnersHand,
    Plain,
    RuleChanged,
    SampleBuzz,
    SeatView,
    Suggested,
    TeamGesture,
)
from kemps.api.view import Place, TableView
from kemps.display.layout import Items
from kemps.display.pages import page_of
from kemps.evening.company import Company
from kemps.evening.people import Player
from kemps.handsets.face import face_of
from kemps.handsets.switchboard import Switchboard
from kemps.table.table import Outcome
from kemps.timing.scheduler import MS, SECOND

SIGNAL_IS_FRESH_FOR = 3 * SECOND

_UNKNOWN = SeatView(Plain("wait"))


def _duration(flash: Flash) -> int:
    match flash:
        case Missed(by=str()):
            return 1300 * MS  # time to read who it was
        case Missed() | Denied("holds_set" | "card_gone" | "early"):
            return 600 * MS
        case Denied("void") | NewLesson():
            return 700 * MS
        case Denied("unused"):
            return 250 * MS
        case Suggested() | SampleBuzz():
            return 4 * SECOND
        case PartnersHand() | TeamGesture() | RuleChanged():
            return 2 * SECOND
    return SECOND


class _Signal(NamedTuple):
    pattern: int
    handset: str  # that it was sent to
    sent: int


class SeatViews:
    """A flash is a handset's. A signal is a seat's, whichever handset that has by then."""

    def __init__(self, switchboard: Switchboard, company: Company) -> None:
        self.watchers: dict[str, Callable[[SeatView], None]] = {}  # each sees one handset's
        self._company = company
        self._remotes = switchboard.remotes
        self._scheduler = switchboard.scheduler
        self._bare: Mapping[str, SeatView] = {}
        self._seats: Sequence[Place] = ()
        self._table: TableView | None = None
        self._flashes: list[tuple[str, Flash]] = []
        self._taught: set[tuple[str, str]] = set()  # handsets and topics, in this scene
        self._signals: dict[int, _Signal] = {}  # by seat, while they are fresh
        self._owed: dict[int, int] = {}  # by seat: the pattern of a buzz that did not get through

    def of(self, handset: str) -> SeatView:
        view = self._bare.get(handset, _UNKNOWN)
        if not (self._flashes or self._signals):
            return view
        flashes = tuple(flash for owner, flash in self._flashes if owner == handset)
        signals = self._signals.items()
        felt = (s.pattern for seat, s in signals if s.handset == handset == self._handset_at(seat))
        return replace(view, flashes=flashes, signal=next(felt, None))

    def show(self, views: Mapping[str, SeatView], table: TableView, outcome: Outcome) -> None:
        before, self._bare, self._seats = self._bare, views, table.seats
        table_before, self._table = self._table, table
        renewed = (handset for handset, view in views.items() if view is not before.get(handset))
        changed = {handset for handset in renewed if views[handset] != before.get(handset)}
        if outcome.new_scene:
            changed |= {signal.handset for signal in self._signals.values()}
            changed |= {handset for handset, _ in self._flashes}
            self._signals, self._owed, self._flashes = {}, {}, []
            self._taught.clear()
        for handset, flash in (*outcome.flashes, *self._new_lessons(views, changed)):
            self._flashes.append((handset, flash))
            self._scheduler.after(_duration(flash), self._end_flash, self._flashes, handset, flash)
            changed.add(handset)
        # Whether a coach's line changes depends on the hand, so on the air it always seems to.
        for handset in self._coached():
            if handset in changed or table != table_before:
                self._remotes[handset].pager.feign()
        for handset in {**self._remotes, **views}:  # in one order, whoever's view has changed
            if handset in changed and handset in views:
                self._send(handset)
            if remote := self._remotes.get(handset):
                remote.pager.update()  # a page shows the table too
        for seat, pattern in outcome.buzzes:
            self._buzz(seat, pattern)
        for handset, flash in outcome.flashes:
            if isinstance(flash, SampleBuzz) and handset in self._remotes:
                self._remotes[handset].buzz(flash.pattern)

    def _coached(self) -> Iterator[str]:
        for handset in self._remotes:
            guest = self._company.holder_of(handset)
            if guest and self.of(handset).hand and self._company.is_newcomer(guest):
                yield handset

    def _new_lessons(
        self, views: Mapping[str, SeatView], handsets: Container[str]
    ) -> Iterator[tuple[str, Flash]]:
        """Four characters have room for the cards or for a word, so each word comes once."""
        for handset, view in views.items():
            lesson = view.lesson if handset in handsets else None
            if lesson and (handset, lesson.topic) not in self._taught:
                self._taught.add((handset, lesson.topic))
                yield handset, NewLesson(lesson.topic)

    def follow_presence(self, present: Container[str], players: Sequence[Player | None]) -> None:
        """A signal that met a dead link is given when the seat is in touch, before play resumes."""
        for seat, (pattern, handset, _) in [*self._signals.items()]:
            remote = self._remotes.get(handset)
            if handset not in present and (not remote or remote.buzz_unconfirmed):
                self._owed[seat] = pattern
                del self._signals[seat]
                self._send(handset)
        for seat in [*self._owed]:
            player = players[seat] if seat < len(players) else None
            # Not before the seat has been shown as theirs.
            if player and player.handset in present and player.handset == self._handset_at(seat):
                self._buzz(seat, self._owed.pop(seat))

    def _handset_at(self, seat: int) -> str:
        player = self._seats[seat].player if seat < len(self._seats) else None
        return player.handset.id if player else ""

    def _buzz(self, seat: int, pattern: int) -> None:
        handset = self._handset_at(seat)
        self._signals[seat] = signal = _Signal(pattern, handset, self._scheduler.now)
        self._scheduler.after(SIGNAL_IS_FRESH_FOR, self._end_signal, seat, signal)
        if remote := self._remotes.get(handset):
            remote.buzz(pattern)
        self._send(handset)

    def _end_flash(self, flashes: list[tuple[str, Flash]], handset: str, flash: Flash) -> None:
        """`flashes` are those of the scene that it began in."""
        flashes.remove((handset, flash))
        self._send(handset)

    def _end_signal(self, seat: int, signal: _Signal) -> None:
        if self._signals.get(seat) == signal:
            del self._signals[seat]
            self._send(signal.handset)

    def _page(self, handset: str) -> Items:
        return page_of(self.of(handset), self._table, handset) if self._table else ()

    def _send(self, handset: str) -> None:
        view = self.of(handset)
        if remote := self._remotes.get(handset):
            remote.show(face_of(view), partial(self._page, handset))
        if watcher := self.watchers.get(handset):
            watcher(view)
