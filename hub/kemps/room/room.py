"""Joins the handsets to the table: presses and commands go in, and views come out.

Nothing here does I/O or reads a clock, so the same room runs a party and a simulation.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from kemps.api import commands
from kemps.api.seat import SeatView
from kemps.api.settings import Settings
from kemps.api.sockets import Elapsed
from kemps.api.view import Regular, TableView
from kemps.evening.evening import Evening, HireBot
from kemps.handsets.switchboard import Switchboard
from kemps.room.attendance import RESUMES_IN, Attendance, Pause
from kemps.room.gate import VOID, Gate
from kemps.room.host import Host
from kemps.room.late_wins import LateWins
from kemps.room.looks import Looks
from kemps.room.menus import Menus
from kemps.room.pages import Pages
from kemps.room.referee import Referee
from kemps.room.seat_views import SeatViews
from kemps.room.votes import Votes, command_for
from kemps.support.errors import UserError
from kemps.table.entries import Arranged, Entry, EveningBegan, WayIn
from kemps.table.table import Luck, Outcome, SavedEvening, Table
from kemps.timing.arbiter import Arbiter, PlayClock, StampedPress
from kemps.timing.scheduler import MS, Alarm

ROLL_CALL_EVERY = 250 * MS

# Saves the entries and then calls back, in order. Nothing is shown that a crash could take back.
Journal = Callable[[Sequence[Entry], Callable[[], None]], None]


def no_journal(entries: Sequence[Entry], then: Callable[[], None]) -> None:
    then()


class Room:
    """`watchers` get each public view, and `auditors` each press as the table is given it."""

    def __init__(
        self,
        switchboard: Switchboard,
        settings: Settings,
        hire: HireBot,
        luck: Luck,
        journal: Journal = no_journal,
        regulars: Iterable[Regular] = (),
    ) -> None:
        self.switchboard = switchboard
        self.scheduler = scheduler = switchboard.scheduler
        self.watchers: list[Callable[[TableView], None]] = []
        self.auditors: list[Callable[[StampedPress], None]] = []
        self.clock = PlayClock(scheduler)
        self._arbiter = Arbiter(self.clock, luck.coin)
        self.evening = Evening(settings, hire, regulars)
        self.seat_views = SeatViews(switchboard, self.evening)
        self.table = table = Table(self.evening, self._arbiter, luck)
        self._journal = journal
        self._pause = pause = Pause(self.clock)
        self._attendance = Attendance(switchboard, table, pause)
        self._host = host = Host(table, pause, switchboard)
        self._votes = votes = Votes(table, scheduler)
        self._menus = Menus(table, pause, Pages(table, pause, host, votes), votes, scheduler)
        self._gate = Gate(table, pause, host, self._menus, votes, self.clock, scheduler)
        self._looks = Looks(table, pause, votes, self._menus)
        self._late_wins = LateWins(switchboard)
        self._recorded: tuple[object, ...] = ()  # what the record's last arrangement was made from
        self._arranged: Arranged | None = None
        self._way_in: WayIn | None = None  # until the room is opened, nothing is recorded of it
        self._referee = Referee(switchboard, self._arbiter, self._contenders, self._publish)
        self._roll_call = Alarm(scheduler, self._roll_call_is_due)
        self.view = self._look()

        switchboard.on_press = self._take
        switchboard.on_void = self._void
        self._call_the_roll()

    # What does not come from a button takes effect now, and is shown

    def open(self, saved: SavedEvening | None = None, way_in: WayIn | None = None) -> None:
        """Begins an evening, or goes on with one: paused, so that old presses are void."""
        self._way_in = way_in or WayIn()
        with self._intervening():
            if saved:
                self.clock.pause(0)
                self._pause.by_host = saved.arranged.paused
                self._attendance.expect_everyone_back(self.scheduler.now)
            self.table.perform(self.table.resume(saved) if saved else [EveningBegan()])

    def command(self, command: commands.Command) -> None:
        """Raises UserError, and changes nothing, for a command that is out of place."""
        with self._intervening():
            self._gate.forget_bursts()
            try:
                self.table.perform(self._host.obey(command))
            except ValueError as error:
                raise UserError(str(error)) from None

    def choose(self, handset: str, item: str, text: str | None = None) -> None:
        """A tap on an item of a handset's menu. One that has gone meanwhile does nothing."""
        with self._intervening():
            self._menus.tap(handset, item, text)

    def seat(self, handset: str) -> None:
        """Saves its holder the press that sits down."""
        evening = self.evening
        with self._intervening():
            if evening.seat_of(handset) is None and (free := evening.free_seats()):
                evening.sit(evening.arrive(handset, ""), free[0])

    def elapsed(self) -> Elapsed:
        """For a page that comes in the middle of a countdown."""
        resumes_at = self._pause.resumes_at
        resume = RESUMES_IN - (resumes_at - self.scheduler.now) if resumes_at else 0
        return Elapsed(*self.table.timers.elapsed_ms(), resume // MS)

    @contextmanager
    def _intervening(self) -> Iterator[None]:
        self._gate.follow()
        try:
            yield
        finally:
            self._call_the_roll()
            self._publish()
            self._referee.advance()

    # From a press to its ruling

    def _take(self, press: StampedPress) -> None:
        if self._pause.resumes_at is not None and self._pause.resumes_at <= press.at:
            self._roll_call_is_due()
        press = self._gate.stamp(press)
        if self._gate.jumps_the_queue(press):
            with self._intervening():
                self._gate.at_once(press)
        else:
            self._arbiter.submit(press.at, lambda: self._rule_on(press))

    def _void(self, handset: str) -> None:
        self.table.flash(handset, VOID)
        self._publish()

    def _contenders(self) -> list[str]:
        """Whom a ruling waits for. Where play pauses for a missing handset, for that one too."""
        evening, everyone = self.evening, self.table.scene.needs_everyone
        seated = [player.handset for player in evening.players if player]
        return [handset for handset in seated if everyone or handset in evening.presence.here]

    def _rule_on(self, press: StampedPress) -> None:
        for auditor in self.auditors:
            auditor(press)
        self._gate.in_its_turn(press)

    # Who is here

    def _roll_call_is_due(self) -> None:
        view, notices = self.view, self.switchboard.notices.current
        changed = self._call_the_roll()
        shown = view.pause, view.notices, len(view.menus)
        if changed or shown != (self._looks.pause(), notices, self._menus.how_many_open):
            self._publish()
            self._referee.advance()

    def _call_the_roll(self) -> bool:
        now, was_paused = self.scheduler.now, self.clock.paused
        changed = self._attendance.call_the_roll(now)
        if self._pause.holding and (motion := self._votes.carried()):
            self._pause.by_host = False
            self.table.perform(self._host.obey(command_for(motion, decided=self.table.decided)))
            self._menus.shut_those_in_the_pause()
            self._attendance.call_the_roll(now)
            changed = True
        if not self._pause.holding:
            self._votes.clear()
        self._gate.follow()
        self.seat_views.follow_presence(self.evening.presence.here, self.evening.players)
        if self.clock.paused and not was_paused:
            self.table.perform(self.table.scene.paused())
        self._roll_call.no_later_than(now + ROLL_CALL_EVERY)
        if self._pause.resumes_at is not None:
            self._roll_call.no_later_than(self._pause.resumes_at)
        return changed

    # From a ruling to the screen and the handsets

    def _look(self) -> TableView:
        board = self.switchboard
        return self._looks.public(
            self._attendance.statuses, board.notices.current, board.pairing_codes
        )

    def _publish(self) -> None:
        self._gate.follow()
        self._menus.ask_newcomers(self._host.name_of)
        outcome, players = self.table.take_outcome(), self.evening.players
        for event in outcome.events:
            if event.type == "race" and event.late_ms and (winner := players[event.winner - 1]):
                self._late_wins.add(winner, event.late_ms)
        view = self._look()
        seat_views = {handset: self._looks.private(handset) for handset in self.switchboard.remotes}
        if self._way_in is not None:
            self._record_the_arrangement(self._way_in, outcome)
        self._journal(outcome.entries, lambda: self._show(view, seat_views, outcome))

    def _record_the_arrangement(self, way_in: WayIn, outcome: Outcome) -> None:
        paused = self._pause.by_host
        source = (self.evening.version, self.table.scene.bookmark(), paused, way_in)
        began = EveningBegan() in outcome.entries
        if began or source != self._recorded:
            arranged = self.table.arrangement(paused=paused, way_in=way_in)
            if began or arranged != self._arranged:
                outcome.entries.append(arranged)
            self._recorded, self._arranged = source, arranged

    def _show(self, view: TableView, seat_views: dict[str, SeatView], outcome: Outcome) -> None:
        for callback in outcome.once_shown:
            callback()
        self.seat_views.show(seat_views, view, outcome)
        # A ruling that changes nothing public, as a hidden signal does, sends nothing.
        if outcome.events or view != self.view:
            self.view = view
            update = replace(view, events=tuple(outcome.events)) if outcome.events else view
            for watcher in [*self.watchers]:
                watcher(update)
