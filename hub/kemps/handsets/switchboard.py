"""All the connections and all the handsets. Links plug in here; the room listens here."""

from collections.abc import Callable, Container
from random import Random

from kemps.handsets.connection import Connection, State
from kemps.handsets.keyring import Keyring
from kemps.handsets.remote import Remote
from kemps.support.errors import UserError
from kemps.support.notices import Notices
from kemps.support.phrases import joined, phrase
from kemps.timing.arbiter import StampedPress
from kemps.timing.clock import ClockMap, Computer
from kemps.timing.link_kinds import LinkKind
from kemps.timing.scheduler import SECOND, Alarm, Scheduler
from kemps_core.protocol import VERSION

MAX_CONNECTIONS = 24

_FORGET_AFTER = 60 * SECOND
_NOTICE_LASTS = 30 * SECOND
_LONGEST_REBOOT = 10 * SECOND  # any longer, and it was switched off, which is no news

NewClock = Callable[[LinkKind, Computer], ClockMap]


def simulated_id(handset_id: bytes) -> str:
    """Apart from the ids of real handsets, so that none of those can pose as a bot."""
    return "sim-" + handset_id.hex()


class Switchboard:
    def __init__(
        self,
        scheduler: Scheduler,
        keyring: Keyring,
        rng: Random,
        new_clock: NewClock = ClockMap,
    ) -> None:
        self.scheduler = scheduler
        self.remotes: dict[str, Remote] = {}
        self.notices = Notices()
        self.simulated_keys = Keyring()
        self.pairing_open = False
        self.language = "en"  # for what a handset says by itself
        self.seated: Container[str] = ()
        self.on_press: Callable[[StampedPress], None] = lambda press: None
        self.on_void: Callable[[str], None] = lambda handset: None
        self.on_vouch: Callable[[], None] = lambda: None
        self._keyring = keyring
        self._rng = rng
        self._new_clock = new_clock
        self._computer = Computer()
        self._connections: list[Connection] = []
        self._notice_ends: dict[str, Alarm] = {}

    def connect(
        self,
        kind: LinkKind,
        send: Callable[[bytes], None],
        close: Callable[[], None],
        *,
        simulated: bool = False,
    ) -> Connection:
        """A link has come up. `send` and `close` must not block, or call back at once."""
        connection = Connection(self, self.scheduler, kind, send, close, simulated)
        if len(self._connections) >= MAX_CONNECTIONS:
            connection.close()
        else:
            self._connections.append(connection)
            connection.greet()
        return connection

    def remote(self, handset_id: str) -> Remote:
        if handset_id not in self.remotes:
            self.remotes[handset_id] = Remote(
                handset_id,
                self.scheduler,
                self._rng,
                self,
                lambda kind: self._new_clock(kind, self._computer),
            )
        return self.remotes[handset_id]

    @property
    def pairing_codes(self) -> tuple[str, ...]:
        """Of the new handsets that wait for someone at this table to let them in."""
        return tuple(self._knocking())

    def answer_pairing(self, code: str, *, admit: bool) -> None:
        """Raises UserError if no handset waits with that code."""
        connection = self._knocking().get(code.strip().upper())
        if not connection:
            raise UserError("No handset is waiting with that code. Hold its READY to try again.")
        connection.answer(admit=admit)

    def forget_departed(self) -> None:
        long_ago = self.scheduler.now - _FORGET_AFTER
        for remote in [*self.remotes.values()]:
            if not remote.link and remote.heard_at < long_ago and remote.id not in self.seated:
                del self.remotes[remote.id]

    def mention(self, code: str, text: str, lasts: int = _NOTICE_LASTS) -> None:
        """A notice of something that is over, so it goes by itself."""
        self.notices.post(code, text)
        if code not in self._notice_ends:
            self._notice_ends[code] = Alarm(self.scheduler, lambda: self.notices.withdraw(code))
        self._notice_ends[code].move_to(self.scheduler.now + lasts)

    def rebooted(self, remote: Remote) -> None:
        in_play = remote.id in self.seated and not self.pairing_open
        if in_play and self.scheduler.now - remote.vouched < _LONGEST_REBOOT:
            named = phrase("{name}'s handset restarted.", name=remote.name)
            cause = named if remote.name else phrase("A handset restarted.")
            self.mention("rebooted", joined(cause, "A press just before that may be lost."))

    # What a connection asks of us

    def key_for(self, connection: Connection) -> bytes | None:
        keys = self._keys(connection)
        try:
            keys.reload()
        except UserError as error:
            self.notices.post("keys", str(error))
        return keys.get(connection.handset_id)

    def may_pair(self, connection: Connection) -> bool:
        """Anything on the air can claim any id, so there it may not claim one that is in use."""
        handset = self._id(connection)
        if handset in self.remotes and self.remotes[handset].present:
            return False
        cabled = connection.kind.on_a_board and not connection.kind.on_the_air
        return cabled or (self.pairing_open and handset not in self.seated)

    def proven(self, connection: Connection, new_key: bytes | None) -> Remote:
        if new_key:
            try:
                self._keys(connection).put(connection.handset_id, new_key)
            except UserError as error:
                self.notices.post("keys", str(error))
        self.changed(connection)
        return self.remote(self._id(connection))

    def changed(self, connection: Connection) -> None:
        if connection.closed:
            self._connections = [other for other in self._connections if other is not connection]
        elif connection.state is State.OTHER_VERSION:
            versions = {"its": connection.version, "ours": VERSION}
            cause = phrase("A handset speaks protocol {its}, and this hub {ours}.", **versions)
            self.mention("other_version", joined(cause, connection.version_remedy))
        self._tell_of_pairing()

    def _tell_of_pairing(self) -> None:
        """The code stays on the screen until both sides have compared it."""
        unpaired = [c for c in self._connections if c.state is State.UNPAIRED and self.may_pair(c)]
        if codes := [c.pairing.code for c in unpaired if c.pairing and c.pairing.code]:
            code = " / ".join(codes)
            ask = phrase(
                "If the new handset shows {code}, press its READY and let it in.", code=code
            )
            self.notices.post("pairing", ask)
        elif unpaired:
            self.notices.post("pairing", "A new handset is here: hold its READY for 2 seconds.")
        else:
            self.notices.withdraw("pairing")

    def _knocking(self) -> dict[str, Connection]:
        pairings = ((c.pairing, c) for c in self._connections if c.pairing)
        return {pairing.code: c for pairing, c in pairings if pairing.code and not pairing.admitted}

    def _keys(self, connection: Connection) -> Keyring:
        return self.simulated_keys if connection.simulated else self._keyring

    def _id(self, connection: Connection) -> str:
        raw = connection.handset_id
        return simulated_id(raw) if connection.simulated else raw.hex()
