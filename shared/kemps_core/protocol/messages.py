"""Every message, and the codec. A message is its kind byte, then its fields, little-endian."""

import struct
from collections import namedtuple

from kemps_core.protocol import VERSION, BadFrame

# The handshake, in the clear. The first two bytes of Hello and Identity are the same in
# every version, so that any two ends can tell that they differ.
Hello = namedtuple("Hello", ("version", "nonce", "language"))
Identity = namedtuple("Identity", ("version", "id", "nonce", "keyed"))
Proof = namedtuple("Proof", ("proof",))
Here = namedtuple("Here", ())  # on a cable, where there are no adverts

# Pairing, in the clear too.
Invite = namedtuple("Invite", ())
Commit = namedtuple("Commit", ("commitment",))
HalfKey = namedtuple("HalfKey", ("index", "half"))  # of a public key, which fits no short frame
Agree = namedtuple("Agree", ())

# Sealed, to the handset. A view is the whole state, so the next one mends any that is lost.
View = namedtuple("View", ("serial", "ack", "flags", "beat_ms", "text", "leds", "buzz"))
# "Beat at `at`, and every `period` after it."
Aim = namedtuple("Aim", ("serial", "at", "period", "scout", "spread"))
# Which items of the page stay, and then the new ones. These two end in `data`, of any length.
Draw = namedtuple("Draw", ("keep", "unveil_at", "data"))
More = namedtuple("More", ("data",))

# Sealed, to the hub. `now` and `presses` say: "there are no more than these presses before now".
Beat = namedtuple("Beat", ("now", "presses", "battery", "echo", "echo_at", "flags", "seal"))
Press = namedtuple("Press", ("now", "presses", "number", "at", "button", "held"))
Info = namedtuple("Info", ("boot", "first", "major", "minor", "patch", "longest_frame"))
Name = namedtuple("Name", ("name",))

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    Handshake = Hello | Identity | Proof | Here | Invite | Commit | HalfKey | Agree
    FromHub = View | Aim | Draw | More
    Message = Handshake | FromHub | Beat | Press | Info | Name
    Kinds = dict[int, tuple[Callable[..., Message], str]]

ID_SIZE = 6
NAME_SIZE = 13
BATTERY_STEP_MV = 25  # Beat.battery is in these steps; 0 means no battery
SEAL_STEP_US = 25  # Beat.seal is one more than a count of these
LOW_BATTERY_MV = 3350
MAX_UNACKED_PRESSES = 32

# View.flags
BLINK = 1
IN_HAND = 2  # the battery reading stands still, since the motor would show in it
ANSWER = 4  # send a beat at once
INTRODUCE = 8  # send Info and Name
IN_GAME = 16  # the display stays on

# Beat.flags
ECHOING = 1
WANTS_PAGE = 2  # it can show pages, and lacks the whole of this one

HANDSHAKE: "Kinds" = {
    0x01: (Hello, "<BB8s2s"),
    0x02: (Identity, "<BB6s8sB"),
    0x03: (Proof, "<B16s"),
    0x04: (Invite, "<B"),
    0x06: (Here, "<B"),
    0x07: (Commit, "<B16s"),
    0x08: (HalfKey, "<BB16s"),
    0x09: (Agree, "<B"),
}
SEALED: "Kinds" = {
    0x10: (View, "<BBBBB4s4sB"),
    0x11: (Aim, "<BBIIHH"),
    0x12: (Draw, "<BHI"),
    0x13: (More, "<B"),
    0x20: (Beat, "<BIBBBIBB"),
    0x21: (Press, "<BIBBIBH"),
    0x22: (Info, "<BIBBBBB"),
    0x23: (Name, "<B13s"),
}
_WITH_DATA = (Draw, More)
_LAYOUTS = {
    message_type: (kind, layout)
    for kinds in (HANDSHAKE, SEALED)
    for kind, (message_type, layout) in kinds.items()
}


class OtherVersion(BadFrame):
    """The other end speaks the protocol version in `args[0]`."""


def encode(message: "Message") -> bytes:
    kind, layout = _LAYOUTS[type(message)]
    if isinstance(message, _WITH_DATA):
        return struct.pack(layout, kind, *message[:-1]) + message.data
    return struct.pack(layout, kind, *message)


def decode(data: bytes, kinds: "Kinds") -> "Message":
    """`kinds` is HANDSHAKE or SEALED. Bytes after the last field are padding."""
    if not data or data[0] not in kinds:
        raise BadFrame("unknown kind")
    message_type, layout = kinds[data[0]]
    if message_type in (Hello, Identity) and len(data) > 1 and data[1] != VERSION:
        raise OtherVersion(data[1])
    size = struct.calcsize(layout)
    if len(data) < size:
        raise BadFrame("too short")
    fields = struct.unpack_from(layout, data)[1:]
    return message_type(*(fields + (data[size:],) if message_type in _WITH_DATA else fields))
