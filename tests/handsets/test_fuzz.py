"""No bytes crash either end: not from a stranger, and not from a peer that has the key."""

import struct
import subprocess
from pathlib import Path
from random import Random

import pytest

from kemps.timing.link_kinds import BLE, USB, VIRTUAL
from kemps_core.protocol import LONGEST_FRAME, messages
from kemps_core.protocol.lines import LineReader
from tests.support.micropython import micropython_path
from tests.support.seated import Seated

ROOT = Path(__file__).parents[2]
EDGES = [0, 0, 1, 2, 0x7F, 0x80, 0xFF, 0xFF]


def hostile(rng, kinds):
    """Mostly well-formed, with extreme values, so that it gets past the first check."""
    kind = rng.choice([*kinds, rng.randrange(256)])
    size = (
        struct.calcsize(kinds[kind][1])
        if kind in kinds and rng.random() < 0.9
        else rng.randrange(30)
    )
    size += rng.randrange(40) if kinds.get(kind, [0])[0] in (messages.Draw, messages.More) else 0
    body = [rng.choice(EDGES) if rng.random() < 0.5 else rng.randrange(256) for _ in range(size)]
    return bytes([kind, *body])[:size]


@pytest.mark.parametrize("kind", [BLE, USB, VIRTUAL], ids=lambda kind: kind.name)
def test_the_hub_survives_a_seated_handset_that_talks_nonsense(kind):
    rng = Random(kind.name)
    table = Seated(rules="cass").start()
    handset, keys = table.handsets[4], table.switchboard.simulated_keys
    handset.power_off()
    handset.kind = kind
    handset.power_on()
    accepted = 0
    for _ in range(3000):
        table.run(rng.choice([0, 0.001, 0.02]))
        keys.put(handset.credentials.id, handset.credentials.key)
        connection, channel = handset.connection, handset._session._channel
        if connection and channel and rng.random() < 0.9:
            accepted += connection.remote is not None
            frame = channel.seal(hostile(rng, messages.SEALED)[:14])
        else:
            frame = hostile(rng, messages.HANDSHAKE)
        if connection:
            connection.receive(frame, table.scheduler.now)
    assert accepted > 300

    handset.power_off()
    handset.power_on()
    table.host("lobby")
    table.run(2)
    table.start().tap(4, "r1", wait=0.6)
    assert table.touches[0] == [table.room.table.evening.seat_of(handset.id) + 1]


def test_the_serial_reader_holds_on_to_nothing_much():
    rng, reader = Random(0), LineReader()
    for _ in range(3000):
        data = bytes(rng.choices(b"~\n\rAz09+/=\x00\xff", k=rng.randrange(60)))
        assert all(0 < len(frame) <= LONGEST_FRAME for frame in reader.feed(data))
    reader.feed(b"A" * 1_000_000)
    assert len(reader._rest) < 2 * LONGEST_FRAME


@pytest.mark.micropython
def test_the_handset_survives_on_micropython(tmp_path):
    rng = Random(0)
    cases = [f"S{hostile(rng, messages.SEALED).hex()}" for _ in range(3000)]
    cases += [f"C{hostile(rng, messages.HANDSHAKE).hex()}" for _ in range(1000)]
    rng.shuffle(cases)
    (tmp_path / "cases").write_text("\n".join(cases))
    script = f"""
import os, sys
sys.path += [{str(ROOT / "shared")!r}, {str(ROOT / "firmware")!r}]
from kemps_core.protocol.channel import Channel
from kemps_core.protocol.lines import LineReader
from kemps_core.protocol.messages import HANDSHAKE, Hello, Proof, decode, encode
from kemps_handset.logic.handset import Handset
from kemps_handset.logic.session import Credentials

me = Credentials(b"abcdef", "", bytes(16))
handset, reader, now, views = Handset(me, lambda n: bytes(n)), LineReader(), 0, 0
for number, case in enumerate(open({str(tmp_path / "cases")!r})):
    session = handset.cable if number // 500 % 2 else handset.radio
    data = bytes.fromhex(case[1:].strip())
    now = (now + 900_001 * (number % 3)) % 2**30
    if not session.proven:
        session.opened(now)
        handset.receive(session, encode(Hello(2, bytes(8), b"en")), now)
        hub = Channel(me.key, me.id, bytes(8), bytes(8), hub=True)
        handset.receive(session, encode(Proof(hub.proof)), now)
    handset.contacts.edge(number % 12, number % 5 > 1, now)
    handset.receive(session, hub.seal(data) if case[0] == "S" else data, now)
    reader.feed(b"~" + data + b"\\n")
    handset.step(now)
    views += handset._view is not None
    session.outgoing.clear()
print(views)
"""
    assert int(subprocess.check_output([micropython_path(), "-c", script])) > 500
