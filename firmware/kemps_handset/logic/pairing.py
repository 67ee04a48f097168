"""The handset's side of one pairing."""

from kemps_core.protocol import pairing
from kemps_core.protocol.crypto import X25519_BASE, x25519
from kemps_core.protocol.messages import HalfKey


class KeyExchange:
    """Making one holds a Pico up for about a second, and so does the end of the hub's key."""

    def __init__(self, handset_id: bytes, private_key: bytes) -> None:
        self.public_key = x25519(private_key, X25519_BASE)
        self.key: bytes | None = None
        self.code = ""
        self.agreed = False  # its holder has seen the same code on the hub's screen
        self._id = handset_id
        self._private_key = private_key
        self._hub_key = b""

    def hear(self, half: HalfKey) -> bool:
        """Returns whether that has settled the key and the code."""
        if len(self._hub_key) >= pairing.PUBLIC_KEY_SIZE:
            return False
        self._hub_key = pairing.joined(self._hub_key, half)
        if len(self._hub_key) == pairing.PUBLIC_KEY_SIZE:
            secret = x25519(self._private_key, self._hub_key)
            if any(secret):  # or the hub's key was one of the few that make no secret
                self.key, self.code = pairing.key_and_code(
                    secret, self._id, self._hub_key, self.public_key
                )
        return self.key is not None
