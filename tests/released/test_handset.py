"""A released handset's greeting, and the files that hold its settings and its key."""

import json
from random import Random

from kemps.handsets.keyring import Keyring
from kemps.sim.table import SimulatedTable
from kemps.timing.link_kinds import BLE
from kemps_handset import settings
from tests.released.golden import keeps, pinned

ID, KEY = b"kemps1", bytes(range(16))
HANDSET_JSON = {
    "version": 1,
    "name": "Åsa",
    "pins": {"motor": 16},
    "display": "sparkfun",
    "display_address": "0x71",
    "character_order": [3, 4, 1, 2],
    "brightness": 7,
    "led_order": "grbw",
    "led_brightness": 20,
    "motor_strength": 60,
}


def test_a_released_handset_is_greeted_so_that_it_shows_updt_and_the_screen_says_what_to_do():
    """It compares the second byte of a Hello with its own version, and answers all the same."""
    table, sent = SimulatedTable(), []
    released = {way: bytes.fromhex(frames[0]) for way, frames in pinned("frames", None).items()}
    connection = table.switchboard.connect(BLE, sent.append, tuple, simulated=True)
    assert (sent[0][0], sent[0][1]) == (released["down"][0], released["down"][1] + 1)
    connection.receive(released["up"], table.scheduler.now)
    table.run(0.5)
    assert "kemps flash" in table.view["notices"]["other_version"]


def test_the_hubs_keys(home):
    Keyring.of_this_user().put(ID, KEY)
    written = json.loads((home / "keys.json").read_text())
    keeps("keys", written)
    (home / "keys.json").write_text(json.dumps(pinned("keys", written)))
    assert Keyring.of_this_user().get(ID) == KEY


def test_a_handsets_settings_and_key(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "handset.json").write_text(json.dumps(HANDSET_JSON))
    settings.save_key(Random(0).randbytes(16))
    loaded = settings.load()
    read = {key: getattr(loaded, key) for key in [*HANDSET_JSON, "errors"]}
    keeps("handset-files", read | {"handset.key": (tmp_path / "handset.key").read_text()})
    assert settings.load_key() == Random(0).randbytes(16)
