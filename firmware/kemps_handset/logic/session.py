"""The handset's end of one link: the handshake, pairing, and then sealed frames."""

from kemps_core.protocol import LONGEST_FRAME, SHORT_FRAME, VERSION, BadFrame
from kemps_core.protocol.channel import NONCE_SIZE, Channel, is_sealed
from kemps_core.protocol.messages import (
    HANDSHAKE,
    SEALED,
    Agree,
    Aim,
    Commit,
    Draw,
    HalfKey,
    Hello,
    Here,
    Identity,
    Invite,
    More,
    OtherVersion,
    Proof,
    View,
    decode,
    encode,
)
from kemps_core.protocol.pairing import PUBLIC_KEY_SIZE, commitment, halves
from kemps_core.protocol.ticks import since
from kemps_handset.logic.pairing import KeyExchange

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from kemps_core.protocol.messages import FromHub, Message

# Longer than the 4 s for which another handset's reconnection can stall this link.
SILENCE_US = 6_000_000
CABLE_SILENCE_US = 3_000_000  # unplugged: go back to the radio
PROOF_US = 8_000_000  # includes the time a slow computer takes to discover the services
FIRST_INVITATION_US = 30_000_000  # one that has a key waits less: its own hub may be looking
PAIRING_US = 120_000_000
_ANNOUNCE_US = 400_000
_FROM_HUB = (View, Aim, Draw, More)


class Credentials:
    def __init__(
        self, handset_id: bytes, name: str, key: "bytes | None", language: str = "en"
    ) -> None:
        self.id = handset_id
        self.name = name
        self.key = key
        self.language = language  # of the hub that last proved the key


class Session:
    """The link sends whatever is in `outgoing`, and disconnects when `hang_up` is set."""

    def __init__(
        self, credentials: Credentials, random: "Callable[[int], bytes]", *, cable: bool
    ) -> None:
        self.cable = cable
        self.outgoing: list[bytes] = []
        self.language = ""  # of the hub that last greeted it
        self._credentials = credentials
        self._random = random
        self._since = 0
        self._announced_at = 0
        self.closed()

    @property
    def skipped(self) -> bool:
        """A frame went missing just before the last."""
        return self._channel is not None and self._channel.skipped

    def opened(self, now: int) -> None:
        self.closed()
        self.open = True
        self._since = now

    def closed(self) -> None:
        self.open = False
        self.proven = False
        self.invited = False
        self.other_version = False
        self.hang_up = False
        self.longest_frame = LONGEST_FRAME if self.cable else SHORT_FRAME  # until an MTU is agreed
        self.pairing: KeyExchange | None = None
        self._new_key: bytes | None = None  # agreed to, but not yet proved by the hub
        self._channel: Channel | None = None
        self.outgoing.clear()

    def drop(self) -> None:
        self.closed()
        self.hang_up = True

    def receive(self, frame: bytes, at: int) -> "FromHub | None":
        try:
            if not is_sealed(frame):
                self._shake_hands(decode(frame, HANDSHAKE), at)
            elif self.proven and self._channel:
                message = decode(self._channel.open(frame), SEALED)
                if isinstance(message, _FROM_HUB):
                    self._since = at
                    return message
        except OtherVersion:
            self._start_over(at)
            self.other_version = self.open
        except BadFrame:
            pass  # noise or a forgery: it does not count as hearing from the hub
        return None

    def send(self, message: "Message") -> None:
        if self._channel:
            self.outgoing.append(self._channel.seal(encode(message)))

    def pair(self, now: int) -> None:
        """Takes up the hub's invitation."""
        self.invited = False
        self._since = now
        self.pairing = KeyExchange(self._credentials.id, self._random(PUBLIC_KEY_SIZE))
        self.outgoing.append(encode(Commit(commitment(self.pairing.public_key))))

    def agree(self) -> None:
        """The codes match. The old key is kept until the hub has proved the new one."""
        if self.pairing and self.pairing.key and not self.pairing.agreed:
            self.pairing.agreed = True
            self._new_key = self.pairing.key
            self.outgoing.append(encode(Agree()))

    def step(self, now: int, answering: bool) -> None:
        """While someone is `answering` an invitation, it does not run out."""
        spared = answering and self.invited
        if self.open and not spared and since(self._since, now) > self._patience():
            self.drop()
        announcing = self.cable and not self.open
        if announcing and not 0 <= since(self._announced_at, now) < _ANNOUNCE_US:
            self._announced_at = now
            self.outgoing.append(encode(Here()))

    def _patience(self) -> int:
        if self.proven:
            return CABLE_SILENCE_US if self.cable else SILENCE_US
        if self.pairing or self._new_key:
            return PAIRING_US
        return FIRST_INVITATION_US if self.invited and not self._credentials.key else PROOF_US

    def _shake_hands(self, message: "Message", at: int) -> None:
        if isinstance(message, Hello):
            nonce = self._start_over(at)
            self.language = message.language.decode() if message.language.isalpha() else ""
            key = self._new_key or self._credentials.key
            if key and self.open:
                self._channel = Channel(key, self._credentials.id, message.nonce, nonce, hub=False)
        elif self.proven or not self.open:
            return
        elif self.pairing:
            if isinstance(message, HalfKey) and self.pairing.hear(message):
                self.outgoing.extend(map(encode, halves(self.pairing.public_key)))
        elif isinstance(message, Invite):
            self.invited = True
            self._new_key = None
            if self.cable:  # no other hub waits for this link
                self._since = at
        elif isinstance(message, Proof) and self._channel and self._channel.accepts(message.proof):
            self.proven = True
            self.invited = False
            self._since = at
            self._credentials.key = self._new_key or self._credentials.key
            self._credentials.language = self.language
            self.outgoing.append(encode(Proof(self._channel.proof)))

    def _start_over(self, at: int) -> bytes:
        """Answer a Hello. Saying it again buys a stranger no more time."""
        if self.proven or (self.cable and not self.open):
            longest_frame = self.longest_frame
            self.opened(at)
            self.longest_frame = longest_frame
        self.pairing = self._channel = None
        nonce = self._random(NONCE_SIZE)
        if self.open:
            keyed = (self._new_key or self._credentials.key) is not None
            self.outgoing.append(encode(Identity(VERSION, self._credentials.id, nonce, keyed)))
        return nonce
