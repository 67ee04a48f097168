import re
import struct
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kemps_core.protocol import (
    LONGEST_FRAME,
    SHORT_FRAME,
    VERSION,
    BadFrame,
    messages,
    page,
    pairing,
    ticks,
)
from kemps_core.protocol.channel import SHORT_MESSAGE, Channel
from kemps_core.protocol.crypto import X25519_BASE, x25519
from kemps_core.protocol.lines import LineReader, to_line

KEY, ID = bytes(range(16)), bytes.fromhex("a1a2a3a4a5a6")
HUB_NONCE, HANDSET_NONCE = b"\x11" * 8, b"\x22" * 8


def both_ends(handset_key=KEY):
    hub = Channel(KEY, ID, HUB_NONCE, HANDSET_NONCE, hub=True)
    return hub, Channel(handset_key, ID, HUB_NONCE, HANDSET_NONCE, hub=False)


@pytest.mark.parametrize(
    ("kinds", "room"), [(messages.HANDSHAKE, SHORT_FRAME), (messages.SEALED, SHORT_MESSAGE)]
)
@given(st.binary(min_size=SHORT_FRAME, max_size=SHORT_FRAME))
def test_every_message_fits_and_reads_back(kinds, room, filler):
    for kind, (_, layout) in kinds.items():
        data = (bytes([kind, VERSION]) + filler)[: struct.calcsize(layout)]
        assert len(data) <= room
        assert messages.encode(messages.decode(data, kinds)) == data


def test_another_version_is_told_apart_from_noise():
    with pytest.raises(messages.OtherVersion) as other:
        messages.decode(bytes([1, VERSION + 1]), messages.HANDSHAKE)
    assert other.value.args == (VERSION + 1,)


def test_each_end_accepts_only_the_other_ends_proof():
    hub, handset = both_ends()
    assert hub.accepts(handset.proof)
    assert handset.accepts(hub.proof)
    assert not hub.accepts(hub.proof)
    assert not hub.accepts(both_ends(bytes(16))[1].proof)


def test_the_same_message_never_looks_the_same_and_never_shows():
    hub, handset = both_ends()
    frames = [hub.seal(b"88K3") for _ in range(50)]
    assert len({frame[2:6] for frame in frames}) == 50
    assert {len(frame) for frame in frames} == {SHORT_FRAME}
    assert not any(b"88K3" in frame for frame in frames)
    assert {handset.open(frame).rstrip(b"\0") for frame in frames} == {b"88K3"}


def test_a_replayed_reflected_or_altered_frame_is_refused():
    hub, handset = both_ends()
    frame = hub.seal(b"hello")
    for bit in range(8 * SHORT_FRAME):
        with pytest.raises(BadFrame):
            handset.open((int.from_bytes(frame) ^ 1 << bit).to_bytes(SHORT_FRAME))
    with pytest.raises(BadFrame):
        hub.open(frame)
    handset.open(frame)
    with pytest.raises(BadFrame):
        handset.open(frame)


def test_frames_may_go_missing_and_the_counter_may_roll_over():
    hub, handset = both_ends()
    first = hub.seal(b"first")
    for count in range(1, 0x8000):
        frame = hub.seal(b"more")
        if count % 1000 == 0 or count == 0x7FFF:
            assert handset.open(frame).startswith(b"more")
    with pytest.raises(BadFrame):
        handset.open(first)  # its low bits are just the ones that are due
    assert handset.open(hub.seal(b"last")).startswith(b"last")


@given(st.lists(st.binary(min_size=1, max_size=LONGEST_FRAME), max_size=5), st.integers(1, 40))
def test_lines_survive_noise_and_any_chunking(frames, chunk):
    stream = b"".join(b"MicroPython v1.29\r\n\xff\x00>>> " + to_line(frame) for frame in frames)
    reader = LineReader()
    chunks = (stream[start : start + chunk] for start in range(0, len(stream), chunk))
    assert [frame for data in chunks for frame in reader.feed(data)] == frames
    assert b"\x03" not in b"".join(map(to_line, frames))


@given(st.integers(0, ticks.MASK), st.integers(-(2**29), 2**29 - 1))
def test_ticks_are_compared_across_the_wrap(start, gap):
    assert ticks.since(start, (start + gap) & ticks.MASK) == gap


def test_the_worked_example_in_the_docs_is_what_goes_on_the_wire():
    """Flashed handsets depend on these bytes."""
    manual = (Path(__file__).parents[3] / "docs" / "protocol.md").read_text(encoding="utf-8")
    example = {
        name: bytes.fromhex(data)
        for name, data in re.findall(r"(?m)^(\w[\w ]+): +([0-9a-f]{12,})$", manual)
    }
    hub, handset = both_ends()
    view = messages.View(1, 0, messages.IN_HAND, 20, b"88K3", bytes([1, 0, 0, 0]), 0)
    press = messages.Press(1_000_500, 1, 0, 1_000_000, 10, 1 << 10)
    words = page.item(0, 24, 128, page.TEXT, "Hej Åsa")
    first, more = messages.Draw(0, 1_200_000, words[:7]), messages.More(words[7:])
    hub_public, public = (x25519(bytes([byte]) * 32, X25519_BASE) for byte in (0x33, 0x44))
    secret = x25519(b"\x33" * 32, public)
    new_key, code = pairing.key_and_code(secret, ID, hub_public, public)
    assert f"code:            {code}\n" in manual
    assert example == {
        "key": KEY,
        "id": ID,
        "Hello": messages.encode(messages.Hello(VERSION, HUB_NONCE, b"en")),
        "Identity": messages.encode(messages.Identity(VERSION, ID, HANDSET_NONCE, 1)),
        "hub Proof": messages.encode(messages.Proof(hub.proof)),
        "handset Proof": messages.encode(messages.Proof(handset.proof)),
        "View": messages.encode(view),
        "View sealed": hub.seal(messages.encode(view)),
        "Press": messages.encode(press),
        "Press sealed": handset.seal(messages.encode(press)),
        "Draw": messages.encode(first),
        "Draw sealed": hub.seal(messages.encode(first)),
        "More": messages.encode(more),
        "More sealed": hub.seal(messages.encode(more)),
        "hub public": hub_public,
        "handset public": public,
        "Commit": messages.encode(messages.Commit(pairing.commitment(public))),
        "new key": new_key,
    }
