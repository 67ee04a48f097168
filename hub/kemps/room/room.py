"""Joins the handsets to the table: presses and commands go in, and views come out.

Nothing here does I/O or reads a clock, so the same room runs a party and a simulation.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from kemps.api import commands
from kemps.api.seat import Denied, Plain, SeatView, TeamGesture, Voting
from kemps.api.settings import Settings
from kemps.api.view import PauseView, TableView
from kemps.handsets.switchboard import Switchboard
from kemps.room.attendance import STALE_AFTER, Attendance, Pause
from kemps.room.late_wins import LateWins
from kemps.room.pause_menu import PERSONAL, PauseMenu, command_for
from kemps.room.referee import Referee
from kemps.room.seat_views import SeatViews
from kemps.support.errors import UserError
from kemps.table.entries import Arranged, Entry, EveningBegan, WayIn
from kemps.table.scene import AskName, Happenings
from kemps.table.seating import HireBot
from kemps.table.table import Luck, Outcome, SavedEvening, Table
from kemps.table.view import Viewer
from kemps.timing.arbiter import Arbiter, PlayClock, StampedPress
from kemps.timing.scheduler import MS, Alarm
from kemps_core.protocol import buttons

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
    ) -> None:
        self.switchboard = switchboard
        self.scheduler = switchboard.scheduler
        self.watchers: list[Callable[[TableView], None]] = []
        self.auditors: list[Callable[[StampedPress], None]] = []
        self.clock = PlayClock(self.scheduler)
        self.seat_views = SeatViews(switchboard)
        self._arbiter = Arbiter(self.clock, luck.coin)
        self.table = Table(settings, self._arbiter, hire, luck)
        self._journal = journal
        self._pause = Pause(self.clock)
        self._attendance = Attendance(switchboard, self.table, self._pause)
        self._late_wins = LateWins(switchboard)
        self._menu = PauseMenu(self.table)
        self._viewer = Viewer(self.table.seating, self.table.tally)
        self._arranged: Arranged | None = None  # as the record has it
        self._way_in: WayIn | None = None  # until the room is opened, nothing is recorded of it
        self._referee = Referee(switchboard, self._arbiter, self._contenders, self._publish)
        self._roll_call = Alarm(self.scheduler, self._roll_call_is_due)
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
                self._pause.by_host = bool(saved.arranged and saved.arranged.paused)
                self._attendance.expect_everyone_back(self.scheduler.now)
            self.table.perform(self.table.resume(saved) if saved else [EveningBegan()])

    def command(self, command: commands.Command) -> None:
        """Raises UserError, and changes nothing, for a command that is out of place."""
        with self._intervening():
            try:
                self.table.perform(self._obey(command))
            except ValueError as error:
                raise UserError(str(error)) from None

    def seat(self, handset: str) -> None:
        """Saves its holder the press that sits down."""
        seating = self.table.seating
        with self._intervening():
            if seating.seat_of(handset) is None and (free := seating.free_seats()):
                seating.put(seating.arrive(handset, ""), free[0])

    @contextmanager
    def _intervening(self) -> Iterator[None]:
        try:
            yield
        finally:
            self._call_the_roll()
            self._publish()
            self._referee.advance()

    def _obey(self, command: commands.Command) -> Happenings:
        match command:
            case commands.PausePlay() if not self.table.scene.needs_everyone:
                raise UserError("Nothing is being played, so there is nothing to pause.")
            case commands.PausePlay() | commands.ResumePlay():
                self._pause.by_host = command == commands.PausePlay()
                return ()
            case commands.GiveSeat(seat, to):
                return self._give_seat(
                    self.table.seating.seat_numbered(seat), None if to == "bot" else to
                )
        return self.table.obey(command)

    def _give_seat(self, seat: int, handset: str | None) -> Happenings:
        if not self.table.scene.needs_everyone or seat in self.table.seating.people():
            raise UserError("Only a bot's seat or a missing player's can be given away, in a game.")
        if handset is not None and all(spare.id != handset for spare in self._look().spares):
            raise UserError(
                "That handset is not a spare. Switch one on, and wait until it is listed."
            )
        return self.table.give_seat(
            seat, handset, self.switchboard.remotes[handset].name if handset else ""
        )

    # From a press to its ruling

    def _take(self, press: StampedPress) -> None:
        if self._pause.resumes_at is not None and self._pause.resumes_at <= press.at:
            self._roll_call_is_due()
        if self._attendance.is_chord(press):
            with self._intervening():
                self._attendance.chord(press, self.scheduler.now)
        elif self.clock.was_paused(press.at) and press.holding(press.button):
            with self._intervening():
                self._press_in_a_pause(press)
        else:
            at = self.clock.play_time(press.at)
            if self.clock.was_paused(press.at):
                at -= 1  # SIGNAL was let go: that is settled now, and not when play goes on
            press = replace(press, at=at, hub_time=press.at)
            name = self.switchboard.remotes[press.handset].name
            self._arbiter.submit(press.at, lambda: self._rule_on(press, name))

    def _void(self, handset: str) -> None:
        self.table.flash(handset, Denied("void"))
        self._publish()

    def _press_in_a_pause(self, press: StampedPress) -> None:
        table, seat = self.table, self.table.seating.seat_of(press.handset)
        fresh = self._pause.holding and self.scheduler.now - press.at <= STALE_AFTER
        gesture = None if seat is None else table.scene.seat_view(seat).gesture
        if fresh and seat is None:
            table.press(
                replace(press, at=self.clock.present), self.switchboard.remotes[press.handset].name
            )
        elif fresh and press.handset in table.pickers:
            table.pick_name(press)
        elif gesture and press.button == buttons.SIGNAL:
            table.flash(press.handset, TeamGesture(gesture))
        elif fresh and seat is not None and self._menu.press(seat, press.button, press.at):
            table.perform(self._carry_out(seat))
        else:
            table.flash(press.handset, Denied("void"))

    def _carry_out(self, seat: int) -> Happenings:
        motion, seating = self._menu.carried(seat), self.table.seating
        if motion and motion.kind not in PERSONAL:
            yield from self._obey(command_for(motion))
            self._pause.by_host = False
        elif motion and motion.kind == "who":
            yield AskName(seat, own=True)
        elif motion:
            seating.obey(
                commands.SetPace(seat + 1, "normal" if seating.is_relaxed(seat) else "relaxed")
            )

    def _contenders(self) -> list[str]:
        """Whom a ruling waits for. Where play pauses for a missing handset, for that one too."""
        seating, everyone = self.table.seating, self.table.scene.needs_everyone
        seated = [player.handset for player in seating.players if player]
        return [handset for handset in seated if everyone or handset in seating.present]

    def _rule_on(self, press: StampedPress, name: str) -> None:
        for auditor in self.auditors:
            auditor(press)
        self.table.press(press, name)

    # Who is here

    def _roll_call_is_due(self) -> None:
        view, notices = self.view, self.switchboard.notices.current
        if self._call_the_roll() or (view.pause, view.notices) != (self._pause_view(), notices):
            self._publish()
            self._referee.advance()

    def _call_the_roll(self) -> bool:
        now, was_holding, was_paused = self.scheduler.now, self._pause.holding, self.clock.paused
        changed = self._attendance.call_the_roll(now)
        self.seat_views.follow_presence(self.table.seating.present)
        if self.clock.paused and not was_paused:
            self.table.perform(self.table.scene.paused())
        if was_holding and not self._pause.holding:
            self._menu.close()
            self.table.pickers.clear()
        self._roll_call.no_later_than(now + ROLL_CALL_EVERY)
        if self._pause.resumes_at is not None:
            self._roll_call.no_later_than(self._pause.resumes_at)
        return changed

    # From a ruling to the screen and the handsets

    def _look(self) -> TableView:
        table = self.table
        return self._viewer.look(
            table.scene.view(),
            table.match.history if table.match else None,
            statuses=self._attendance.statuses,
            countdown=table.timers.countdown,
            wait=table.timers.waiting,
            pickers=table.pickers,
            pause=self._pause_view(),
            notices=self.switchboard.notices.current,
        )

    def _pause_view(self) -> PauseView | None:
        if not self.clock.paused:
            return None
        return self._pause.view(self.scheduler.now, self._menu.view(), self._menu.needed)

    def _seat_view(self, handset: str) -> SeatView:
        view = self.table.seat_view(handset)
        seat = self.table.seating.seat_of(handset) if self._pause.holding else None
        if seat is None or handset in self.table.pickers:
            return view
        motion = self._menu.markers.get(seat)
        prompt = Voting(motion, self._menu.has_voted(seat)) if motion else Plain("paused")
        return SeatView(prompt, view.in_hand, gesture=view.gesture)

    def _publish(self) -> None:
        outcome, players = self.table.take_outcome(), self.table.seating.players
        for event in outcome.events:
            if event.type == "race" and event.late_ms and (winner := players[event.winner - 1]):
                self._late_wins.add(winner, event.late_ms)
        view = self._look()
        seat_views = {handset: self._seat_view(handset) for handset in self.switchboard.remotes}
        if self._way_in is not None:
            arranged = self.table.arrangement(paused=self._pause.by_host, way_in=self._way_in)
            if arranged != self._arranged or EveningBegan() in outcome.entries:
                outcome.entries.append(arranged)
            self._arranged = arranged
        self._journal(outcome.entries, lambda: self._show(view, seat_views, outcome))

    def _show(self, view: TableView, seat_views: dict[str, SeatView], outcome: Outcome) -> None:
        for callback in outcome.once_shown:
            callback()
        self.seat_views.show(seat_views, outcome)
        # A ruling that changes nothing public, as a hidden signal does, sends nothing.
        if outcome.events or view != self.view:
            self.view = view
            update = replace(view, events=tuple(outcome.events)) if outcome.events else view
            for watcher in [*self.watchers]:
                watcher(update)
