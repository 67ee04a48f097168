"""Both ends of the handshake: the hub's switchboard against the firmware's logic."""

import json
import sys
from random import Random

import pytest

from kemps.handsets.keyring import Keyring
from kemps.handsets.switchboard import MAX_CONNECTIONS, Switchboard
from kemps.sim.virtual_handset import VirtualHandset
from kemps.support.errors import UserError
from kemps.table.grabs import CHORD_SPREAD
from kemps.timing.link_kinds import BLE, USB
from kemps.timing.scheduler import MS, SECOND, Scheduler
from kemps_core.protocol import VERSION, buttons, messages, pairing
from kemps_core.protocol.crypto import X25519_BASE, x25519
from tests.support.seated import Seated


class Room:
    def __init__(self):
        self.scheduler = Scheduler()
        self.switchboard = Switchboard(self.scheduler, Keyring(), Random(0))
        self.presses = []
        self.switchboard.on_press = self.presses.append

    def handset(self, kind=BLE, paired=False, seed=1, keyless=False):
        handset = VirtualHandset(
            self.switchboard, b"abcdef", Random(seed), kind=kind, paired=paired, keyless=keyless
        )
        self.run(0.5)
        return handset

    def run(self, seconds):
        self.scheduler.run_until(self.scheduler.now + round(seconds * SECOND))

    def hold_ready(self, handset):
        """Returns the code that it then shows."""
        handset.press(buttons.READY, 2500 * MS)
        self.run(3)
        return handset.panel.text

    def agree(self, handset):
        handset.press(buttons.READY)
        self.run(0.5)

    def answer(self, code, admit=True):
        self.switchboard.answer_pairing(code, admit=admit)
        self.run(0.5)

    def knows(self, handset):
        return bool(handset.connection and handset.connection.remote)


@pytest.fixture
def room():
    return Room()


def test_pairing_takes_an_open_lobby_and_a_long_press(room):
    handset = room.handset()
    handset.press(buttons.READY, 3 * SECOND)
    room.run(7)
    assert (handset.panel.text, room.knows(handset)) == ("SCAN", False)

    room.switchboard.pairing_open = True
    room.run(3)
    handset.press(buttons.READY, 500 * MS)
    room.run(1)
    assert (handset.panel.text, room.knows(handset)) == ("PAIR", False)
    assert "hold its READY" in room.switchboard.notices.current["pairing"]

    code = room.hold_ready(handset)
    assert room.switchboard.pairing_codes == (code,)
    assert code in room.switchboard.notices.current["pairing"]
    room.agree(handset)
    room.answer(code)
    assert room.knows(handset)
    assert room.switchboard.simulated_keys.get(b"abcdef") == handset.credentials.key
    assert (room.presses, room.switchboard.notices.current) == ([], {})


@pytest.mark.parametrize("kind", [BLE, USB], ids=lambda kind: kind.name)
@pytest.mark.parametrize("keyless", [True, False], ids=["new", "from-another-hub"])
@pytest.mark.parametrize("dithering", [6.5, 10, 28.5, 29.6, 100])
def test_pairing_goes_at_a_persons_pace(room, kind, keyless, dithering):
    room.switchboard.pairing_open = kind is BLE
    handset = room.handset(kind, keyless=keyless)
    room.run(dithering)
    handset.press(buttons.READY, 4 * SECOND)
    room.run(45)
    room.answer(f" {handset.panel.text.lower()} ")
    room.run(45)
    room.agree(handset)
    assert room.knows(handset)


@pytest.mark.parametrize("kind", [BLE, USB], ids=lambda kind: kind.name)
@pytest.mark.parametrize("missing", ["both", "holder", "table", "refused", "stopped"])
def test_without_both_sides_consent_no_key_changes(room, kind, missing):
    room.switchboard.pairing_open = True
    handset = room.handset(kind)
    its_own = handset.credentials.key
    if missing != "both":
        code = room.hold_ready(handset)
        if missing != "holder":
            room.agree(handset)
        if missing in ("holder", "refused"):
            room.answer(code, admit=missing == "holder")
        if missing == "stopped":
            handset.press(buttons.STOP)
            room.run(1)
    assert bool(room.switchboard.pairing_codes) == (missing == "table")
    room.run(200)
    assert (room.knows(handset), handset.credentials.key) == (False, its_own)
    assert room.switchboard.simulated_keys.get(b"abcdef") is None

    while handset.panel.text != "PAIR":
        room.run(0.5)
    room.answer(room.hold_ready(handset))
    room.agree(handset)
    assert room.knows(handset)


def test_a_code_that_nobody_shows_lets_nobody_in(room):
    room.switchboard.pairing_open = True
    room.hold_ready(room.handset())
    with pytest.raises(UserError, match="No handset is waiting"):
        room.answer("0000")


def test_the_key_is_not_on_the_air_and_a_changed_one_gives_another_code(room):
    room.switchboard.pairing_open = True
    handset, air = room.handset(), []
    handset.carry_up = handset.carry_down = lambda frame: air.append(frame) or [frame]
    room.answer(room.hold_ready(handset))
    room.agree(handset)
    assert room.knows(handset)
    assert not any(handset.credentials.key[:4] in frame for frame in air)

    handset.power_off()
    room.run(2)
    second = room.handset(seed=2)
    room.run(2)
    swapped = pairing.halves(x25519(b"m" * 32, X25519_BASE))
    second.carry_down = lambda f: [messages.encode(swapped[f[1]]) if f[0] == 0x08 else f]
    code = room.hold_ready(second)
    (on_the_screen,) = room.switchboard.pairing_codes
    assert code not in (on_the_screen, "----", "PAIR")


@pytest.mark.parametrize("fault", [None, "another key", "low order"])
def test_a_key_that_was_not_committed_to_or_makes_no_secret_gets_no_code(room, fault):
    room.switchboard.pairing_open = True
    connection = room.switchboard.connect(BLE, len, tuple)
    public = bytes(32) if fault == "low order" else x25519(b"a" * 32, X25519_BASE)
    promised = X25519_BASE if fault == "another key" else public
    identity = messages.Identity(VERSION, b"abcdef", bytes(8), False)
    for message in (
        identity,
        messages.Commit(pairing.commitment(promised)),
        *pairing.halves(public),
    ):
        connection.receive(messages.encode(message), 0)
    assert len(room.switchboard.pairing_codes) == (fault is None)


def test_an_impostor_cannot_displace_a_handset_even_in_the_lobby(room):
    room.switchboard.pairing_open = True
    real = room.handset(paired=True)
    impostor = room.handset(seed=2)
    impostor.press(buttons.READY, 3 * SECOND)
    impostor.press(buttons.KEMPS)
    room.run(10)
    assert (room.knows(real), room.knows(impostor), room.presses) == (True, False, [])


def test_a_recorded_session_cannot_be_played_to_the_hub_again(room):
    handset, overheard = room.handset(paired=True), []
    deliver = handset._to_hub
    handset._to_hub = lambda line, frame: (overheard.append(frame), deliver(line, frame))
    handset.disconnect()
    handset.connect()
    room.run(1)
    handset.press(buttons.KEMPS)
    room.run(1)
    fresh = room.switchboard.connect(BLE, lambda frame: None, lambda: None, simulated=True)
    for frame in overheard:
        fresh.receive(frame, room.scheduler.now)
        handset.connection and handset.connection.receive(frame, room.scheduler.now)
    assert (len(room.presses), fresh.remote) == (1, None)


def test_the_hub_hangs_up_on_whatever_does_not_prove_itself(room):
    closed = []
    room.switchboard.connect(BLE, lambda frame: None, lambda: closed.append(room.scheduler.now))
    room.run(20)
    assert closed == [6 * SECOND]


def test_another_version_gets_a_remedy(room):
    connection = room.switchboard.connect(BLE, lambda frame: None, lambda: None)
    connection.receive(messages.encode(messages.Identity(VERSION + 1, b"", b"", 1)), 0)
    assert "Update this hub" in room.switchboard.notices.current["other_version"]
    room.run(31)
    assert not room.switchboard.notices.current


def test_noise_on_a_cable_is_not_taken_for_another_version(room):
    connection = room.switchboard.connect(USB, lambda frame: None, lambda: None)
    for noise in (b"\x01Z", b"\x01Z", b"\x02Zjunk", b"\x7f", b"\x02Z", b"\x02?"):
        connection.receive(noise, 0)
    assert not room.switchboard.notices.current
    for _ in range(2):
        connection.receive(messages.encode(messages.Identity(VERSION + 1, b"", b"", 1)), 0)
    assert f"protocol {VERSION + 1}" in room.switchboard.notices.current["other_version"]


def test_connections_are_limited(room):
    made = [room.switchboard.connect(BLE, len, tuple) for _ in range(MAX_CONNECTIONS + 1)]
    assert [connection.closed for connection in made] == [False] * MAX_CONNECTIONS + [True]


def test_a_flood_of_frames_is_cut_off(room):
    connection = room.handset(paired=True).connection
    for _ in range(100):
        connection.receive(b"\xff" * 20, room.scheduler.now)
    assert connection.closed


def test_a_chattering_button_holds_nobody_up():
    table = Seated().start()
    for tick in range(200):
        table.press(4, "h1", hold=0.001, after=tick * 0.01)
    ruled = []
    table.room.auditors.append(ruled.append)
    table.run(1)
    table.tap(1, "r1", "h4", wait=0.01)
    table.run(CHORD_SPREAD / SECOND)
    assert table.display(1) == "8888"
    table.run(1)
    assert len(ruled) <= 32 + 2 * 25 + 2


def test_keys_are_kept_private_and_damage_is_explained(home):
    Keyring.of_this_user().put(b"abcdef", bytes(16))
    path = home / "keys.json"
    assert json.loads(path.read_text()) == {"version": 1, "keys": {"616263646566": "00" * 16}}
    assert Keyring.of_this_user().get(b"abcdef") == bytes(16)
    assert sys.platform == "win32" or path.stat().st_mode & 0o077 == 0
    for text, message in [('{"version": 2}', "newer Kemps"), ("[]", "damaged")]:
        path.write_text(text)
        with pytest.raises(UserError, match=message):
            Keyring.of_this_user()
