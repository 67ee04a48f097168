"""Published vectors, on CPython and on real MicroPython."""

import hashlib
import hmac
import subprocess
from pathlib import Path
from random import Random

import pytest
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey
from cryptography.hazmat.primitives.ciphers.aead import AESCCM
from hypothesis import given
from hypothesis import strategies as st

from kemps_core.protocol import LONGEST_FRAME, crypto
from tests.support.micropython import micropython_path

NAMES = {"AESCCM": AESCCM, "unhex": bytes.fromhex, **vars(crypto)}
ALICE = "77076d0a7318a57d3c16c17251b26645df4c2f87ebc0992ab177fba51db92c2a"
BOB_PUBLIC = "de9edb7d7b7dc1b4d35b61c2ece435373f8343c85b78674dadfc7e146f882b4f"
VECTORS = {
    # RFC 4231, cases 1, 2 and 6
    "hmac(b'\\x0b' * 20, b'Hi There')": (
        "b0344c61d8db38535ca8afceaf0bf12b881dc200c9833da726e9376c2e32cff7"
    ),
    "hmac(b'Jefe', b'what do ya want for nothing?')": (
        "5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843"
    ),
    "hmac(b'\\xaa' * 131, b'Test Using Larger Than Block-Size Key - Hash Key First')": (
        "60e431591ee0b67f0d8a26aacbf5b77f8e0bc6213728c5140546040f0ee37f54"
    ),
    # RFC 5869, cases 1 and 3
    "hkdf(b'\\x0b' * 22, bytes(range(13)), bytes(range(0xF0, 0xFA)), 42)": (
        "3cb25f25faacd57a90434f64d0362f2a2d2d0a90cf1a5a4c5db02d56ecc4c5bf34007208d5b887185865"
    ),
    "hkdf(b'\\x0b' * 22, b'', b'', 42)": (
        "8da4e775a563c18f715f802a063c5a31b8a11f5c5ee1879ec3454e5f3c738d2d9d201395faa4b61a96c8"
    ),
    # RFC 7748, sections 5.2 and 6.1
    "x25519(X25519_BASE, X25519_BASE)": (
        "422c8e7a6227d7bca1350b3e2bb7279f7897b87bb6854b783c60e80311ae3079"
    ),
    f"x25519(unhex('{ALICE}'), X25519_BASE)": (
        "8520f0098930a754748b7ddcb43ef75a0dbf3a0d26381af4eba4a98eaa9b4e6a"
    ),
    f"x25519(unhex('{ALICE}'), unhex('{BOB_PUBLIC}'))": (
        "4a5d9d5ba4ce2de1728e3bf480350f25e07e21c947d19e3376f09b3c1e161742"
    ),
    # NIST's CAVP: the first of VADT128.rsp, and DVPT128.rsp's first with a frame's nonce and tag
    "AESCCM(unhex('d24a3d3dde8c84830280cb87abad0bb3'), 16).encrypt("
    "unhex('f1100035bb24a8d26004e0e24b'), "
    "unhex('7c86135ed9c2a515aaae0e9a208133897269220f30870006'), None)": (
        "1faeb0ee2ca2cd52f0aa3966578344f24e69b742c4ab37ab1123301219c70599b7c373ad4b3ad67b"
    ),
    "AESCCM(unhex('197afb02ffbd8f699dacae87094d5243'), 4).decrypt("
    "unhex('5a8aa485c316e9403aff859fbb'), "
    "unhex('4a550134f94455979ec4bf89ad2bd80d25a77ae94e456134a3e138b9'), None)": (
        "a16a2e741f1cd9717285b6d882c1fc53655e9773761ad697"
    ),
}


def on_micropython(lines):
    start = [
        f"import sys; sys.path.append({str(Path(__file__).parents[3] / 'shared')!r})",
        "from kemps_core.protocol.ccm import *",
        "from kemps_core.protocol.crypto import *",
        "unhex = bytes.fromhex",
    ]
    script = "\n".join([*start, *lines])
    return subprocess.check_output([micropython_path()], input=script, text=True).split()


def test_the_hub_gives_the_published_vectors():
    assert {call: eval(call, NAMES).hex() for call in VECTORS} == VECTORS


@pytest.mark.micropython
def test_micropython_gives_them_too():
    assert on_micropython(f"print({call}.hex())" for call in VECTORS) == [*VECTORS.values()]


@pytest.mark.micropython
def test_a_handsets_ccm_agrees_with_the_hubs_at_every_length_and_refuses_a_changed_bit():
    rng = Random(2)
    key = rng.randbytes(16)
    lines = [
        f"ccm = AESCCM({key}, 4)",
        "def opened(*given):",
        "    try: return ccm.decrypt(*given, None).hex()",
        "    except InvalidTag: return 'refused'",
    ]
    expected = []
    for size in range(1, LONGEST_FRAME):
        nonce, message = rng.randbytes(13), rng.randbytes(size)
        sealed = AESCCM(key, 4).encrypt(nonce, message, None)
        forged = (int.from_bytes(sealed) ^ 1 << rng.randrange(8 * len(sealed))).to_bytes(size + 4)
        lines += [
            f"print(ccm.encrypt({nonce}, {message}, None).hex())",
            f"print(opened({nonce}, {sealed}), opened({nonce}, {forged}))",
        ]
        expected += [sealed.hex(), message.hex(), "refused"]
    assert on_micropython(lines) == expected


@given(st.binary(min_size=32, max_size=32))
def test_x25519_agrees_with_cryptography(scalar):
    public = X25519PrivateKey.from_private_bytes(scalar).public_key().public_bytes_raw()
    assert crypto.x25519(scalar, crypto.X25519_BASE) == public


@given(st.binary(max_size=100), st.binary(max_size=100))
def test_hmac_agrees_with_the_standard_library(key, message):
    assert crypto.hmac(key, message) == hmac.digest(key, message, hashlib.sha256)
    assert crypto.same(key, message) == (key == message)
    assert crypto.same(key, key)
    assert not crypto.same(key, key + b"\0")
