"""The hub's end of one link to a handset: the handshake, pairing, and then sealed frames."""

import math
import secrets
from collections.abc import Callable
from enum import Enum
from typing import Protocol

from kemps.handsets.pairing import Applicant
from kemps.handsets.remote import Link, Remote
from kemps.support.limits import RateLimit
from kemps.timing.link_kinds import LinkKind
from kemps.timing.scheduler import MS, SECOND, Alarm, Scheduler
from kemps_core.protocol import VERSION, BadFrame, messages
from kemps_core.protocol.channel import NONCE_SIZE, Channel, is_sealed
from kemps_core.protocol.messages import (
    Agree,
    Commit,
    HalfKey,
    Hello,
    Here,
    Identity,
    Invite,
    Proof,
)
from kemps_core.protocol.pairing import PUBLIC_KEY_SIZE, halves

MAX_FRAMES_PER_SECOND = 200
MAX_BAD_FRAMES_PER_SECOND = 5

_RETRY = 1500 * MS
_HANDSHAKE_LIMIT = 6 * SECOND
# Both are longer than a handset waits, since only it knows whether READY is being held.
_INVITATION_LIMIT = 40 * SECOND
_PAIRING_LIMIT = 125 * SECOND


class State(Enum):
    GREETING = "greeting"
    PROVING = "proving"
    UNPAIRED = "unpaired"  # a Kemps handset, but not one that shares our key
    OTHER_VERSION = "other_version"
    PROVEN = "proven"


class Exchange(Protocol):
    """What a connection needs from the switchboard."""

    language: str

    def key_for(self, connection: "Connection") -> bytes | None: ...

    def may_pair(self, connection: "Connection") -> bool: ...

    def proven(self, connection: "Connection", new_key: bytes | None) -> Remote: ...

    def changed(self, connection: "Connection") -> None: ...


class Connection(Link):
    """Once it is `closed`, `state` tells how far it got."""

    def __init__(
        self,
        exchange: Exchange,
        scheduler: Scheduler,
        kind: LinkKind,
        send: Callable[[bytes], None],
        close: Callable[[], None],
        simulated: bool,
    ) -> None:
        self.kind = kind
        self.simulated = simulated
        self.state = State.GREETING
        self.closed = False
        self.handset_id = b""
        self.version = VERSION
        self.remote: Remote | None = None
        self.pairing: Applicant | None = None  # while it is UNPAIRED
        self.ask_directly: Callable[[], int | None] = lambda: None  # for `presses_made`
        self._exchange = exchange
        self._scheduler = scheduler
        self._send = send
        self._close = close
        self._retry = Alarm(scheduler, self._try_again)
        # A stalled link delivers seconds of frames at once. Virtual time has no rate at all.
        self._frame_rate = RateLimit(MAX_FRAMES_PER_SECOND, 3 * MAX_FRAMES_PER_SECOND)
        self._bad_frame_rate = RateLimit(MAX_BAD_FRAMES_PER_SECOND, 64)
        self._started = scheduler.now
        self._nonce = b""
        self._new_key: bytes | None = None
        self._channel: Channel | None = None

    @property
    def version_remedy(self) -> str:
        return "Update this hub." if self.version > VERSION else "Run `kemps flash`."

    def greet(self) -> None:
        self._nonce = secrets.token_bytes(NONCE_SIZE)
        self._channel = self.pairing = None
        self._say_hello()

    def answer(self, *, admit: bool) -> None:
        """The table's answer to the code of a pairing."""
        if self.pairing and admit:
            self.pairing.admitted = True
            self._finish_pairing(self.pairing)
        elif self.kind.on_the_air:
            self.close()
        else:
            self._start_over()

    def receive(self, frame: bytes, arrived: int) -> None:
        """`arrived` is the hub's clock, read as soon as the frame came in."""
        if self.closed:
            return
        if not self.kind.instant and not self._frame_rate.allows(arrived):
            self.close()
            return
        try:
            if not is_sealed(frame):
                self._shake_hands(messages.decode(frame, messages.HANDSHAKE))
            elif self.remote and self._channel:
                message = messages.decode(self._channel.open(frame), messages.SEALED)
                self.remote.receive(message, arrived)
        except messages.OtherVersion as other:
            if not self.remote and messages.HANDSHAKE[frame[0]][0] is Identity:
                self._hear_of_version(other.args[0])
        except BadFrame:
            if self.state is not State.OTHER_VERSION:
                self.version = VERSION
            if not self._bad_frame_rate.allows(arrived):
                self.close()

    def send(self, view: messages.View) -> None:
        self.send_to_board(view)

    def send_to_board(self, message: "messages.FromHub") -> None:
        if self._channel:
            self._send(self._channel.seal(messages.encode(message)))

    def presses_made(self) -> int | None:
        return self.ask_directly()

    def close(self) -> None:
        """Hang up."""
        if not self.closed:
            self.lost()
            self._close()

    def lost(self) -> None:
        """The link is gone."""
        self.closed = True
        self._retry.cancel()
        if self.remote:
            self.remote.detach(self)
        self._exchange.changed(self)

    def _shake_hands(self, message: "messages.Message") -> None:
        if isinstance(message, Here):
            if self.state in (State.PROVEN, State.UNPAIRED) and not self.kind.on_the_air:
                self._start_over()
        elif self.remote:
            return
        elif self.pairing:
            self._pair(self.pairing, message)
        elif isinstance(message, Identity):
            self._challenge(message)
        elif isinstance(message, Proof) and self._channel and self._channel.accepts(message.proof):
            self._retry.cancel()
            self.state = State.PROVEN
            self.remote = self._exchange.proven(self, self._new_key)
            self.remote.attach(self)
        elif isinstance(message, Commit) and self._inviting():
            self._started = self._scheduler.now
            private_key = secrets.token_bytes(PUBLIC_KEY_SIZE)
            self.pairing = Applicant(self.handset_id, message.commitment, private_key)
            for half in halves(self.pairing.public_key):
                self._enter(State.UNPAIRED, half)

    def _pair(self, pairing: Applicant, message: "messages.Message") -> None:
        if isinstance(message, HalfKey):
            pairing.hear(message)
        elif isinstance(message, Agree):
            pairing.agreed = True
        self._finish_pairing(pairing)

    def _finish_pairing(self, pairing: Applicant) -> None:
        if pairing.key and pairing.agreed and pairing.admitted and self._inviting():
            self._new_key = pairing.key
            self._started = self._scheduler.now
            self.greet()
        self._exchange.changed(self)

    def _hear_of_version(self, version: int) -> None:
        """Noise on a cable can look like any short frame, but will not say the same twice."""
        confirmed, self.version = self.kind.on_the_air or version == self.version, version
        if confirmed:
            self._enter(State.OTHER_VERSION)

    def _start_over(self) -> None:
        """On a cable that stays in: the handset has rebooted, or a pairing is off."""
        if self.remote:
            self.remote.detach(self)
        self.remote = self._new_key = None
        self._started = self._scheduler.now
        self.greet()

    def _challenge(self, identity: Identity) -> None:
        if identity.id != self.handset_id:
            self._new_key = None  # or one handset's pairing could replace another's key
        self.handset_id, self.version = identity.id, VERSION
        key = self._new_key or self._exchange.key_for(self)
        if key and identity.keyed:
            self._channel = Channel(key, identity.id, self._nonce, identity.nonce, hub=True)
            self._enter(State.PROVING, Proof(self._channel.proof))
        else:
            self._channel = None
            self._invite()

    def _inviting(self) -> bool:
        return self.state is State.UNPAIRED and self._exchange.may_pair(self)

    def _invite(self) -> None:
        self._enter(State.UNPAIRED, Invite() if self._exchange.may_pair(self) else None)

    def _try_again(self) -> None:
        if self._scheduler.now - self._started >= self._patience():
            self.close()
        elif self.state is State.GREETING:
            self._say_hello()
        elif self.pairing:
            self._enter(State.UNPAIRED)
        else:
            self._invite()  # a slow proof is still accepted

    def _patience(self) -> float:
        if self.state is State.OTHER_VERSION:
            return 0
        if not self._inviting():
            return _HANDSHAKE_LIMIT
        if self.pairing:
            return _PAIRING_LIMIT
        return _INVITATION_LIMIT if self.kind.on_the_air else math.inf

    def _say_hello(self) -> None:
        self._enter(State.GREETING, Hello(VERSION, self._nonce, self._exchange.language.encode()))

    def _enter(self, state: State, message: "messages.Message | None" = None) -> None:
        self.state = state
        self._retry.move_to(self._scheduler.now + _RETRY)
        if message is not None:
            self._send(messages.encode(message))
        self._exchange.changed(self)
