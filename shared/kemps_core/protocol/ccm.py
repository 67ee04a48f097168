"""AES-CCM (RFC 3610) for MicroPython, whose `cryptolib` has only the block cipher.

It stands in for the class of that name in `cryptography`, as far as Kemps uses it: a nonce of
13 bytes, no associated data, and a message of under 4 KB.
"""

import micropython
from cryptolib import aes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    ptr8: Any = None  # viper's own cast

_ECB = 1


class InvalidTag(Exception):
    pass


class AESCCM:
    def __init__(self, key: bytes, tag_length: int) -> None:
        self._encrypt_block = aes(key, _ECB).encrypt
        self._tag_length = tag_length
        self._mac, self._counter, self._pad = bytearray(16), bytearray(16), bytearray(16)

    def encrypt(self, nonce: bytes, data: bytes, _associated_data: None) -> bytes:
        sealed = bytearray(len(data) + self._tag_length)
        self._crypt(nonce, data, sealed, len(data), True)
        return bytes(sealed)

    def decrypt(self, nonce: bytes, data: bytes, _associated_data: None) -> bytes:
        message = bytearray(len(data) - self._tag_length)
        if self._crypt(nonce, data, message, len(message), False):
            raise InvalidTag
        return bytes(message)

    @micropython.viper
    def _crypt(self, nonce: object, data: object, result: object, size: int, sealing: bool) -> int:
        """Returns 0 unless the tag is wrong, which takes as long wherever it differs.

        Viper loses track of types in conditional expressions and tuples, so there are none.
        """
        encrypt = self._encrypt_block
        tag_length = int(self._tag_length)
        mac = ptr8(self._mac)
        counter = ptr8(self._counter)
        pad = ptr8(self._pad)
        source = ptr8(data)
        target = ptr8(result)
        plain = target
        if sealing:
            plain = source

        for at in range(13):
            counter[1 + at] = ptr8(nonce)[at]
            mac[1 + at] = counter[1 + at]
        counter[0] = 1
        mac[0] = (tag_length - 2) << 2 | 1
        mac[14] = size >> 8
        mac[15] = size
        encrypt(self._mac, self._mac)

        for at in range(size):
            if at & 15 == 0:
                counter[15] = (at >> 4) + 1
                encrypt(self._counter, self._pad)
            target[at] = source[at] ^ pad[at & 15]
            mac[at & 15] = mac[at & 15] ^ plain[at]
            if at & 15 == 15 or at == size - 1:
                encrypt(self._mac, self._mac)

        counter[15] = 0
        encrypt(self._counter, self._pad)
        difference = 0
        for at in range(tag_length):
            if sealing:
                target[size + at] = mac[at] ^ pad[at]
            else:
                difference |= source[size + at] ^ mac[at] ^ pad[at]
        return difference
