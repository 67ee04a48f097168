"""The hub's side of one pairing."""

from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey

from kemps_core.protocol import BadFrame, pairing
from kemps_core.protocol.messages import HalfKey


class Applicant:
    """A handset that asks to pair. Its holder must have `agreed`, and the table `admitted` it."""

    def __init__(self, handset_id: bytes, commitment: bytes, private_key: bytes) -> None:
        self._private_key = X25519PrivateKey.from_private_bytes(private_key)
        self.public_key = self._private_key.public_key().public_bytes_raw()
        self.key: bytes | None = None
        self.code = ""
        self.agreed = self.admitted = False
        self._id = handset_id
        self._commitment = commitment
        self._handset_key = b""

    def hear(self, half: HalfKey) -> None:
        """Raises BadFrame for a key that is not the one promised, or that makes no secret."""
        self._handset_key = theirs = pairing.joined(self._handset_key, half)
        if len(theirs) != pairing.PUBLIC_KEY_SIZE:
            return
        if pairing.commitment(theirs) != self._commitment:
            raise BadFrame("not the key that it committed to")
        try:
            secret = self._private_key.exchange(X25519PublicKey.from_public_bytes(theirs))
        except ValueError:
            raise BadFrame("a key of low order") from None
        self.key, self.code = pairing.key_and_code(secret, self._id, self.public_key, theirs)
