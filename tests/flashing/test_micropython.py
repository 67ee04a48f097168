"""Where the MicroPython build comes from, and which files are refused."""

import contextlib
import hashlib
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kemps.flashing import micropython
from kemps.support.errors import UserError
from tests.support.uf2 import base_image, program

GOOD = base_image("pico-w")
TAMPERED = GOOD[:51300] + bytes([GOOD[51300] ^ 1]) + GOOD[51301:]
FILE_NAME = f"RPI_PICO_W-{micropython.RELEASE}.uf2"


@pytest.fixture
def site(monkeypatch):
    class Downloads(BaseHTTPRequestHandler):
        def do_GET(self):
            server.requests.append(self.path)
            self.send_response(server.status)
            self.send_header("Content-Length", str(server.length or len(server.body)))
            self.end_headers()
            with contextlib.suppress(OSError):
                self.wfile.write(server.body)

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Downloads) as server:
        server.requests, server.status, server.body, server.length = [], 200, GOOD, None
        monkeypatch.setattr(micropython, "DOWNLOADS", f"http://127.0.0.1:{server.server_port}/")
        monkeypatch.setitem(micropython.SHA256, "RPI_PICO_W", hashlib.sha256(GOOD).hexdigest())
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.fixture
def flash(kemps, tmp_path):
    return lambda *more: kemps(
        "flash", "--board", "pico-w", "--output", tmp_path / "out.uf2", *more
    )


def test_it_is_downloaded_once_and_again_if_the_cache_is_damaged(site, flash, home):
    assert flash().status == flash().status == 0
    assert site.requests == ["/" + FILE_NAME]
    (home / "cache" / FILE_NAME).write_bytes(TAMPERED)
    assert flash().status == 0
    assert (home / "cache" / FILE_NAME).read_bytes() == GOOD


def test_offline_it_says_which_file_to_get_and_where(flash):
    result = flash()
    assert result.status == 2
    assert micropython.DOWNLOADS + FILE_NAME in result.err
    assert f"--micropython {FILE_NAME}" in result.err


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ({"status": 404}, "Not Found"),
        ({"body": b"<html>Sign in to the hotel's Wi-Fi"}, "is not a UF2 file"),
        ({"body": GOOD[:51200], "length": len(GOOD)}, "has 100 of its 274 blocks"),
        ({"body": TAMPERED}, "is not the official file"),
        ({"body": bytes(micropython.MAX_FILE_SIZE + 1)}, "larger than the limit"),
    ],
)
def test_a_bad_download_is_not_kept(site, flash, home, answer, message):
    vars(site).update(answer)
    assert message in flash().err
    assert not (home / "cache").exists()


def built(**differences):
    return base_image("pico-w", program("pico-w", **differences))


REFUSED = {
    "is for the RP2350 of a Pico 2 W": lambda: base_image("pico2-w"),
    "is not for a Pico": lambda: base_image("pico-w", family=0xC47E5767),
    "is built for the board 'pico'": lambda: built(sdk_board="pico"),
    "holds 'blink', not MicroPython": lambda: built(name="blink"),
    "is MicroPython 1.25.0": lambda: built(version="v1.25.0"),
    "another part of the flash": lambda: built(filesystem_at=0xA0000),
    "overlaps the filesystem": lambda: built(size=0x12C001),
    "is not a UF2 file": lambda: b"",
    "ends in the middle of a block": lambda: GOOD[:-1],
    "has 273 of its 274 blocks": lambda: GOOD[:-512],
    "block 1 is out of sequence": lambda: GOOD[:512] + GOOD[1024:],
    "block 274 is out of sequence": lambda: GOOD + GOOD,
    "block 2 has lost its markers": lambda: GOOD[:1024] + bytes(512) + GOOD[1536:],
}


@pytest.mark.parametrize("message", REFUSED)
def test_a_file_that_would_not_boot_is_refused(flash, tmp_path, message):
    (tmp_path / "given.uf2").write_bytes(REFUSED[message]())
    result = flash("--micropython", tmp_path / "given.uf2")
    assert result.status == 2
    assert message in result.err
    assert FILE_NAME in result.err
    assert not (tmp_path / "out.uf2").exists()


@pytest.mark.parametrize(
    ("board", "image"),
    [
        ("pico-w", lambda: built(size=0x12C000)),
        ("pico-w", lambda: base_image("pico-w", bytes(1000))),
        ("pico2-w", lambda: base_image("pico2-w")[512:]),
        ("pico2-w", lambda: base_image("pico2-w", family=0xE48BFF5A)),
    ],
    ids=["just fits", "no binary info", "no E10 block", "RISC-V"],
)
def test_other_builds_are_taken(tmp_path, board, image):
    (tmp_path / "given.uf2").write_bytes(image())
    assert micropython.from_file(tmp_path / "given.uf2", None)[0].option == board


SMALL = built(size=5000)
HEADERS = [block + byte for block in range(0, len(SMALL), 512) for byte in range(32)]
BINARY_INFO = [*range(512 + 32 + 0xD4, 512 + 32 + 0xE8), *range(16 * 512 + 32, 16 * 512 + 160)]


@given(
    st.dictionaries(st.sampled_from(HEADERS) | st.sampled_from(BINARY_INFO), st.integers(0, 255))
)
def test_damage_never_ends_in_a_traceback(tmp_path, damage):
    (tmp_path / "given.uf2").write_bytes(bytes(damage.get(n, byte) for n, byte in enumerate(SMALL)))
    with contextlib.suppress(UserError):
        assert micropython.from_file(tmp_path / "given.uf2", None)[0].option == "pico-w"
