"""What both ends work out when they pair.

The handset commits to its public key before it sees the hub's. So someone in the middle must choose
their keys blind, and the two codes then match only by luck.
"""

from hashlib import sha256

from kemps_core.protocol import VERSION
from kemps_core.protocol.channel import KEY_SIZE
from kemps_core.protocol.crypto import hkdf
from kemps_core.protocol.messages import HalfKey

PUBLIC_KEY_SIZE = 32
_HALF = PUBLIC_KEY_SIZE // 2
_CODE_CHARACTERS = "34679ACEFHJKLMNPRTUWXY"  # no two look alike, even on 14 segments
_CODE_LENGTH = 4


def commitment(public_key: bytes) -> bytes:
    return sha256(b"kemps commit" + public_key).digest()[:16]


def halves(public_key: bytes) -> "tuple[HalfKey, HalfKey]":
    return HalfKey(0, public_key[:_HALF]), HalfKey(1, public_key[_HALF:])


def joined(so_far: bytes, part: HalfKey) -> bytes:
    """A half that is out of its turn is ignored."""
    return so_far + part.half if len(so_far) == part.index * _HALF else so_far


def key_and_code(
    secret: bytes, handset_id: bytes, hub_public: bytes, handset_public: bytes
) -> "tuple[bytes, str]":
    context = b"kemps" + bytes([VERSION]) + handset_id + b"pairing"
    derived = hkdf(secret, hub_public + handset_public, context, KEY_SIZE + _CODE_LENGTH)
    code = [_CODE_CHARACTERS[byte % len(_CODE_CHARACTERS)] for byte in derived[KEY_SIZE:]]
    return derived[:KEY_SIZE], "".join(code)
