"""Who is here, and the pause that follows when someone is not or the host says so."""

from contextlib import suppress
from functools import lru_cache

from kemps.api.view import Status
from kemps.evening.people import Guest, Presence
from kemps.handsets.remote import Remote
from kemps.handsets.switchboard import Switchboard
from kemps.support.errors import UserError
from kemps.table.table import Table
from kemps.timing.arbiter import PlayClock
from kemps.timing.scheduler import SECOND
from kemps_core.protocol.messages import LOW_BATTERY_MV

RESUMES_IN = 3 * SECOND
RECONNECTS_WITHIN = 5 * SECOND
GONE_AFTER = 30 * SECOND
BACK_AFTER_A_RESUME = 20 * SECOND  # until then, a handset is neither late nor a newcomer

_EMPTY_MV, _FULL_MV = 3200, 4600  # three alkaline cells

# The roll is called four times a second, and nearly always finds what it found before.
_same_status = lru_cache(256)(Status)


class Pause:
    """Stops the play clock, and starts it again after a countdown."""

    def __init__(self, clock: PlayClock) -> None:
        self.by_host = False
        self.missing: list[int] = []
        self.resumes_at: int | None = None
        self.since = 0
        self._clock = clock

    @property
    def holding(self) -> bool:
        """Paused, and not yet counting down."""
        return self._clock.paused and self.resumes_at is None

    def update(self, now: int, missing: list[int]) -> None:
        self.missing = missing
        if missing or self.by_host:
            self.since = self.since if self.holding else now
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


class Attendance:
    def __init__(self, switchboard: Switchboard, table: Table, pause: Pause) -> None:
        self.statuses: dict[str, Status] = {}
        self._switchboard = switchboard
        self._table = table
        self._evening = table.evening
        self._pause = pause
        self._met: set[str] = set()  # present once, and not yet forgotten by the switchboard
        self._absent_since: dict[str, int] = {}  # of the handsets that guests hold
        self._all_back_by = 0

    def expect_everyone_back(self, now: int) -> None:
        self._all_back_by = now + BACK_AFTER_A_RESUME

    def call_the_roll(self, now: int) -> bool:
        """Whether anything has changed."""
        table, evening, switchboard = self._table, self._evening, self._switchboard
        switchboard.pairing_open = table.scene.seats_newcomers
        switchboard.seated = {player.handset for player in evening.players if player}
        switchboard.language = evening.settings.language
        switchboard.forget_departed()

        before, version = self.statuses, evening.version
        statuses = {handset: self._status(it) for handset, it in switchboard.remotes.items()}
        if statuses != before:
            self.statuses = statuses
        if (presence := self._presence(now)) != evening.presence:
            evening.follow(presence)
        if self.statuses is not before:
            self._follow_handsets(before, now)
        table.perform(())

        if table.scene.needs_everyone:
            players = enumerate(evening.players)
            self._pause.update(now, [s for s, p in players if p and p.handset not in presence.here])
        else:
            self._pause.lift(now)
        return self.statuses is not before or evening.version != version

    def _presence(self, now: int) -> Presence:
        here = frozenset(handset for handset, status in self.statuses.items() if status.present)
        held = (guest.handset for guest in self._evening.guests.values())
        self._absent_since = since = {
            handset: self._absent_since.get(handset, now)
            for handset in held
            if handset and handset not in here
        }
        back_by = {h: max(at + RECONNECTS_WITHIN, self._all_back_by) for h, at in since.items()}
        return Presence(
            here,
            frozenset(h for h, it in self._switchboard.remotes.items() if it.kind.in_a_browser),
            frozenset(handset for handset in since if now < back_by[handset]),
            frozenset(handset for handset in since if now - since[handset] >= GONE_AFTER),
        )

    def _follow_handsets(self, before: dict[str, Status], now: int) -> None:
        evening = self._evening
        for status in (status for status in self.statuses.values() if status.present):
            was, holder = before.get(status.id), evening.holder_of(status.id)
            if was and was.present:
                if holder and was.name != status.name and self._speaks_for(status, holder):
                    evening.rename(holder, status.name)
            elif not holder and self._is_a_guest(status.id, now):
                with suppress(UserError):  # the evening is full, as their first press will say
                    evening.arrive(status.id, status.name)
        self._met = self._met & self.statuses.keys() | evening.presence.here

    def _speaks_for(self, handset: Status, holder: Guest) -> bool:
        """A phone's name is its holder's or its owner's. A built handset's is only its own."""
        evening = self._evening
        if handset.id not in evening.presence.phones:
            return not holder.known
        owner = evening.owner_of(handset.id)
        return owner in (None, holder) or owner != evening.called(handset.name)

    def _is_a_guest(self, handset: str, now: int) -> bool:
        """Someone has opened a phone, or switched a handset on with no seat to take."""
        if self._evening.is_a_bots(handset):
            return False
        new = handset not in self._met and now >= self._all_back_by
        no_seat = not self._table.scene.has_seat_for_newcomer()
        return handset in self._evening.presence.phones or (new and no_seat)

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
