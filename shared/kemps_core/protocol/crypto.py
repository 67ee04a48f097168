"""HMAC-SHA256 (RFC 2104), HKDF (RFC 5869) and X25519 (RFC 7748), which MicroPython lacks."""

from hashlib import sha256

X25519_BASE = b"\x09" + bytes(31)

_BLOCK = 64
_PRIME = (1 << 255) - 19
_A24 = 121665


def hmac(key: bytes, message: bytes) -> bytes:
    if len(key) > _BLOCK:
        key = sha256(key).digest()
    key += bytes(_BLOCK - len(key))
    inner = sha256(bytes([byte ^ 0x36 for byte in key]) + message).digest()
    return sha256(bytes([byte ^ 0x5C for byte in key]) + inner).digest()


def hkdf(key: bytes, salt: bytes, info: bytes, length: int) -> bytes:
    extracted = hmac(salt, key)
    output = block = b""
    while len(output) < length:
        block = hmac(extracted, block + info + bytes([len(output) // 32 + 1]))
        output += block
    return output[:length]


def x25519(scalar: bytes, point: bytes) -> bytes:
    """The RFC's ladder, with its names. Python's integers take varying time: use a scalar once."""
    k = int.from_bytes(scalar, "little") & (1 << 254) - 8 | 1 << 254
    x1 = int.from_bytes(point, "little") & (1 << 255) - 1
    x2, z2, x3, z3 = 1, 0, x1, 1
    for t in range(254, -1, -1):
        swap = k >> t & 1
        if swap:
            x2, z2, x3, z3 = x3, z3, x2, z2
        a, b = x2 + z2, x2 - z2
        aa, bb = a * a % _PRIME, b * b % _PRIME
        da, cb = (x3 - z3) * a % _PRIME, (x3 + z3) * b % _PRIME
        e = aa - bb
        x3, z3 = (da + cb) ** 2 % _PRIME, x1 * (da - cb) ** 2 % _PRIME
        x2, z2 = aa * bb % _PRIME, e * (aa + _A24 * e) % _PRIME
        if swap:
            x2, z2, x3, z3 = x3, z3, x2, z2
    return (x2 * pow(z2, _PRIME - 2, _PRIME) % _PRIME).to_bytes(32, "little")


def same(a: bytes, b: bytes) -> bool:
    """Equality that takes as long wherever the difference lies."""
    difference = len(a) ^ len(b)
    for x, y in zip(a, b):
        difference |= x ^ y
    return difference == 0
