"""Who is here, and the pause that follows when someone is not or the host says so."""

from contextlib import suppress
from functools import lru_cache

from kemps.api.view import MenuItem, PauseView, Status
from kemps.handsets.remote import Remote
from kemps.handsets.switchboard import Switchboard
from kemps.support.errors import UserError
from kemps.table.seating import Guest, numbered
from kemps.table.table import Table
from kemps.timing.arbiter import PlayClock, StampedPress
from kemps.timing.scheduler import MS, SECOND
from kemps_core.protocol import buttons
from kemps_core.protocol.messages import LOW_BATTERY_MV

STALE_AFTER = 500 * MS  # a press that acts at once, outside the queue, is void if it is older
RESUMES_IN = 3 * SECOND
GIVE_AWAY_AFTER = 5 * SECOND
GONE_AFTER = 30 * SECOND
RECONNECTING_FOR = 20 * SECOND  # after a resume, a handset that turns up is no newcomer

_EMPTY_MV, _FULL_MV = 3200, 4600  # three alkaline cells

# The roll is called four times a second, and nearly always finds what it found before.
_same_status = lru_cache(256)(Status)


class Pause:
    """Stops the play clock, and starts it again after a countdown."""

    def __init__(self, clock: PlayClock) -> None:
        self.by_host = False
        self.missing: list[int] = []
        self.resumes_at: int | None = None
        self._clock = clock
        self._missing_since = 0

    @property
    def holding(self) -> bool:
        """Paused, and not yet counting down."""
        return self._clock.paused and self.resumes_at is None

    def gone(self, at: int) -> int | None:
        """A seat that has been missing for so long that everyone knows."""
        return (
            self.missing[0]
            if self.missing and at - self._missing_since >= GIVE_AWAY_AFTER
            else None
        )

    def update(self, now: int, missing: list[int]) -> None:
        if missing != self.missing:
            self.missing, self._missing_since = missing, now
        if missing or self.by_host:
            self._clock.pause(now)
            self.resumes_at = None
        elif self.resumes_at is not None and now >= self.resumes_at:
            self.lift(self.resumes_at)
        elif self.holding:
            self.resumes_at = now + RESUMES_IN

    def lift(self, now: int) -> None:
        self._clock.resume(now)
        self.by_host = False
        self.missing = []
        self.resumes_at = None

    def view(self, now: int, menu: tuple[MenuItem, ...], votes_needed: int) -> PauseView:
        resume_ms = None if self.holding else RESUMES_IN // MS
        may_give_away = self.gone(now) is not None
        return PauseView(
            self.by_host, numbered(self.missing), resume_ms, may_give_away, menu, votes_needed
        )


class Attendance:
    def __init__(self, switchboard: Switchboard, table: Table, pause: Pause) -> None:
        self.statuses: dict[str, Status] = {}
        self._switchboard = switchboard
        self._table = table
        self._pause = pause
        self._met: set[str] = set()  # present once, and not yet forgotten by the switchboard
        self._absent_since: dict[str, int] = {}  # of the handsets that guests hold
        self._newcomers_from = 0

    def expect_everyone_back(self, now: int) -> None:
        self._newcomers_from = now + RECONNECTING_FOR

    def call_the_roll(self, now: int) -> bool:
        """Whether anything has changed."""
        table, seating, switchboard = self._table, self._table.seating, self._switchboard
        seated = {player.handset: seat for seat, player in enumerate(seating.players) if player}
        switchboard.pairing_open = table.scene.seats_newcomers
        switchboard.seated = seated
        switchboard.forget_departed()

        before, gone_before = self.statuses, seating.gone
        statuses = {handset: self._status(it) for handset, it in switchboard.remotes.items()}
        if statuses != before:
            self.statuses = statuses
            self._follow_handsets(before, now)
        self._notice_who_has_gone(now)
        changed = self.statuses is not before or seating.gone != gone_before
        if changed:
            table.perform(table.scene.seats_changed())

        if table.scene.needs_everyone:
            players = enumerate(seating.players)
            absent = [seat for seat, p in players if p and p.handset not in seating.present]
            self._pause.update(now, absent)
        else:
            self._pause.lift(now)
        return changed

    def _follow_handsets(self, before: dict[str, Status], now: int) -> None:
        seating, remotes = self._table.seating, self._switchboard.remotes
        were_present = seating.present
        seating.present = {status.id for status in self.statuses.values() if status.present}
        seating.phones = {handset for handset, it in remotes.items() if it.kind.in_a_browser}
        for status in self.statuses.values():
            was = before.get(status.id)
            if (
                was
                and was.present
                and was.name != status.name
                and (owner := self._owner(status.id))
            ):
                seating.rename(owner, status.name)
            if (
                status.present
                and status.id not in were_present
                and self._is_a_guest(status.id, now)
            ):
                with suppress(
                    UserError
                ):  # the evening is full, as their first press will tell them
                    seating.arrive(status.id, status.name)
        self._met = self._met & self.statuses.keys() | seating.present

    def _owner(self, handset: str) -> Guest | None:
        """Whoever goes by this handset's own name."""
        guests = self._table.seating.guests.values()
        return next((g for g in guests if handset == (g.phone if g.known else g.handset)), None)

    def _is_a_guest(self, handset: str, now: int) -> bool:
        """Someone has opened a phone, or switched a handset on with no seat to take."""
        table = self._table
        if table.seating.seat_of(handset) is not None:
            return False
        known = handset in self._met or handset in self._absent_since
        new = not known and now >= self._newcomers_from
        return handset in table.seating.phones or (new and not table.scene.has_seat_for_newcomer())

    def _notice_who_has_gone(self, now: int) -> None:
        seating = self._table.seating
        self._absent_since = since = {
            guest.handset: self._absent_since.get(guest.handset, now)
            for guest in seating.guests.values()
            if guest.handset and guest.handset not in seating.present
        }
        seating.gone = {handset for handset in since if now - since[handset] >= GONE_AFTER}
        for guest in seating.line() if seating.gone else ():
            if guest.handset in seating.gone and not guest.known:
                seating.drop_handset(guest)

    def is_chord(self, press: StampedPress) -> bool:
        all_four = press.button in buttons.HAND and all(map(press.holding, buttons.HAND))
        return all_four and self._table.scene.needs_everyone

    def chord(self, press: StampedPress, now: int) -> None:
        """Pauses or resumes. Once a player has gone: takes their seat, or gives it to a bot."""
        table, pause, gone = self._table, self._pause, self._pause.gone(press.at)
        if now - press.at > STALE_AFTER or press.handset not in table.seating.present:
            return  # it was stuck in a dead link
        if table.seating.seat_of(press.handset) is None:
            remote = self._switchboard.remotes[press.handset]
            if gone is not None and not remote.kind.in_a_browser:
                with suppress(UserError):  # the evening is full
                    table.perform(table.give_seat(gone, remote.id, remote.name))
        elif pause.by_host or not pause.missing:
            pause.by_host = not pause.by_host
        elif gone is not None:
            table.perform(table.give_seat(gone, None))

    def _status(self, remote: Remote) -> Status:
        battery, low = None, False
        if self._table.scene.in_play and (was := self.statuses.get(remote.id)):
            battery, low = was.battery, was.battery_low  # the motor sags it, which would tell
        elif remote.battery_mv:
            tenths = round(10 * (remote.battery_mv - _EMPTY_MV) / (_FULL_MV - _EMPTY_MV))
            battery, low = 10 * max(0, min(10, tenths)), remote.battery_mv < LOW_BATTERY_MV
        # It goes by the link alone, since a press that waits in the queue may be a hidden signal.
        seated = remote.id in self._switchboard.seated
        awaited = (
            remote.quiet and seated and self._table.scene.in_play and not self._table.timers.stopped
        )
        link, present = remote.kind.name, remote.present
        return _same_status(remote.id, remote.name, link, present, battery, low, awaited)
