import json
import os
import sys

import pytest

from kemps.handsets.keyring import Keyring
from kemps.links import ble, usb
from tests.released.golden import keeps_shape

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the rig needs Linux")


def topics(findings):
    return {finding["topic"]: finding["status"] for finding in findings}


@pytest.mark.micropython
def test_each_handset_is_measured_and_none_is_paired_or_taken_from_a_game(rig, monkeypatch):
    bluetooth = rig.add_bluetooth()
    playing = rig.board("Pat")
    monkeypatch.setattr(usb, "pico_ports", list)  # a hub that wants Pat, and then nobody else
    hub = rig.listen()
    line = hub.joined(playing)
    monkeypatch.setattr(ble.Advertisers, "next_to_try", lambda *_: None)
    monkeypatch.setattr(ble, "_BETWEEN_IDLE_SCANS", 60)
    ann = rig.board("Ann", battery_mv=3200)
    bluetooth.set(ann, interval=0.03, rssi=-88)
    rig.board("Bob", plugged=True, battery_mv=0)
    ned = rig.board("Ned", plugged=True, air=None, paired=False, key=(key := os.urandom(16)))

    diagnosis = json.loads(rig.run("doctor", "--json", "--seconds", 4).stdout)
    keeps_shape("doctor", diagnosis)

    reports = {report["name"]: report for report in diagnosis["handsets"]}
    assert len(diagnosis["handsets"]) == 3
    assert not diagnosis["ok"]
    assert reports["Ann"]["battery_mv"] == pytest.approx(3200, abs=50)
    assert (reports["Ann"]["firmware"], reports["Ann"]["signal_dbm"]) == ("0.2.0", -88)
    assert reports["Ann"]["interval_ms"] in (30, None)  # a busy computer blurs the events
    assert 0 < reports["Ann"]["clock_uncertainty_ms"] < 100
    assert {"battery": "problem", "signal": "note"}.items() <= topics(
        reports["Ann"]["findings"]
    ).items()
    assert (reports["Bob"]["link"], reports["Bob"]["battery_mv"]) == ("usb", None)
    assert topics(reports[""]["findings"]) == {"pairing": "note"}

    assert Keyring.of_this_user().get(ned.handset_id) is None
    assert (ned.flash / "handset.key").read_text() == key.hex()
    assert "Kemps Pat is connected to another program" in str(diagnosis["computer"])
    assert not line.closed


def test_a_computer_with_nothing_gets_remedies_and_no_traceback(rig, home, monkeypatch):
    (keys := home / ("longer-than-a-line-" * 5) / "keys.json").parent.mkdir()
    keys.write_text("[1, 2")
    monkeypatch.setenv("KEMPS_HOME", str(keys.parent))
    result = rig.run("doctor", "--device", "[bold]COM9")
    words = " ".join(result.stdout.split())
    assert (result.returncode, result.stderr.strip()) == (0, "")
    assert "problem bluetooth" in words
    for expected in ("systemctl start bluetooth", "no serial port [bold]COM9", str(keys), "sim"):
        assert expected in words
