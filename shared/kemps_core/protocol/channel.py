"""One connection's keys: proves the shared key, then seals and opens frames.

A sealed frame is a counter (2 bytes), a message under AES-CCM, and its tag (4). A message is padded
to fill a short frame, so only those of a page differ in length.
"""

import sys
from struct import pack

from kemps_core.protocol import LONGEST_FRAME, SHORT_FRAME, VERSION, BadFrame
from kemps_core.protocol.crypto import hkdf, same

TYPE_CHECKING = False
if TYPE_CHECKING or sys.implementation.name == "micropython":
    from kemps_core.protocol.ccm import AESCCM, InvalidTag
else:
    from cryptography.exceptions import InvalidTag
    from cryptography.hazmat.primitives.ciphers.aead import AESCCM

KEY_SIZE = 16
NONCE_SIZE = 8
TAG_SIZE = 4
OVERHEAD = 2 + TAG_SIZE
SHORT_MESSAGE = SHORT_FRAME - OVERHEAD

_SEALED_BIT = 0x8000
_LOW_BITS = 0x7FFF  # of the counter; the high bits are implied, and covered by the tag


def is_sealed(frame: bytes) -> bool:
    return len(frame) > 0 and frame[0] >= _SEALED_BIT >> 8


def _nonce(counter: int) -> bytes:
    return pack(">9sI", b"", counter)


class Channel:
    def __init__(
        self, key: bytes, handset_id: bytes, hub_nonce: bytes, handset_nonce: bytes, *, hub: bool
    ) -> None:
        def keys_of(end: bytes) -> "tuple[bytes, AESCCM]":
            context = b"kemps" + bytes([VERSION]) + handset_id + end
            keys = hkdf(key, hub_nonce + handset_nonce, context, 2 * KEY_SIZE)
            return keys[:KEY_SIZE], AESCCM(keys[KEY_SIZE:], TAG_SIZE)

        self.proof, self._sending = keys_of(b"hub" if hub else b"handset")
        self._their_proof, self._receiving = keys_of(b"handset" if hub else b"hub")
        self._sent = self._expected = 0
        self.skipped = False  # frames went missing just before the one that was last opened

    def accepts(self, proof: bytes) -> bool:
        return same(proof, self._their_proof)

    def seal(self, message: bytes) -> bytes:
        counter = self._sent
        self._sent += 1
        if len(message) < SHORT_MESSAGE:
            message += bytes(SHORT_MESSAGE - len(message))
        sealed = self._sending.encrypt(_nonce(counter), message, None)
        return pack(">H", _SEALED_BIT | counter & _LOW_BITS) + sealed

    def open(self, frame: bytes) -> bytes:
        """Frames may be missing. A replayed one is read as a later one, so its tag is wrong."""
        if not (SHORT_FRAME <= len(frame) <= LONGEST_FRAME and is_sealed(frame)):
            raise BadFrame("not a sealed frame")
        missing = (frame[0] << 8 | frame[1]) - self._expected & _LOW_BITS
        try:
            message = self._receiving.decrypt(_nonce(self._expected + missing), frame[2:], None)
        except InvalidTag:
            raise BadFrame("wrong tag")
        self._expected += missing + 1
        self.skipped = missing > 0
        return message
