"""Real pyserial and real MicroPython, on ptys."""

import errno
import subprocess
import sys
import time

import pytest
import serial

from kemps.handsets.face import Face
from kemps.handsets.keyring import Keyring
from kemps.links import usb
from kemps.timing.scheduler import MS
from tests.support.cable import Cable
from tests.support.waiting import until

pytestmark = pytest.mark.micropython


@pytest.fixture(autouse=True)
def quickly(monkeypatch):
    monkeypatch.setattr(usb, "_POLL", 0.02)
    monkeypatch.setattr(usb, "_REST", 10 * MS)


def other_device(rig, name):
    if sys.platform != "linux":
        pytest.skip("the stand-in cable needs Linux")
    (rig.folder / name).mkdir()
    cable = Cable(rig.folder / name / "tty")
    cable.plug()
    rig.callback(cable.unplug)
    return cable


@pytest.mark.parametrize("loop_can_read", [True, False], ids=["linux", "elsewhere"])
def test_a_new_handset_is_found_and_paired_and_survives_noise_and_replugging(
    rig, monkeypatch, loop_can_read
):
    monkeypatch.setattr(usb, "LOOP_CAN_READ", loop_can_read)
    board = rig.board("Ann", paired=False, plugged=True)
    hub = rig.listen(required=True)
    line = hub.pair(board)
    saved = (board.flash / "handset.key").read_text()
    assert Keyring.of_this_user().get(board.handset_id).hex() == saved

    board.garble(b"MPY: soft reboot\r\n\xff\x00~not base64!\n~AAAA\n" + b"~" * 200)
    hub.hears(board)
    assert hub.link(board) is line

    board.unplug()
    until(lambda: line.closed)
    board.press("stop")
    board.plug()
    hub.joined(board)
    until(lambda: hub.buttons(board) == ["r1", "stop"])
    hub.show(board, Face("AK47"))
    board.shows("AK47")


def test_other_devices_are_sent_nothing_and_soon_left_alone(rig, monkeypatch):
    monkeypatch.setattr(usb, "LISTEN", 0.05)
    opened, open_port = [], usb.open_port
    monkeypatch.setattr(usb, "open_port", lambda n: opened.append(n) or open_port(n))
    arduino, pico = other_device(rig, "arduino"), other_device(rig, "thermometer")
    rig.listen()

    received = b""
    quiet_since, seen = time.monotonic(), 0
    while len(opened) < usb.MAX_SILENT_TRIES or time.monotonic() - quiet_since < 0.4:
        pico.write(b"temperature ~21.5\r\n")
        received += pico.read() + arduino.read()
        if len(opened) != seen:
            quiet_since, seen = time.monotonic(), len(opened)
        assert seen <= usb.MAX_SILENT_TRIES
        time.sleep(0.01)
    assert received == b""
    assert set(opened) == {str(pico.port)}

    listed = []
    ports = usb.pico_ports
    pico.unplug()
    monkeypatch.setattr(usb, "pico_ports", lambda: listed.append(True) or ports())
    until(lambda: len(listed) > 1)
    pico.plug()
    until(lambda: len(opened) > usb.MAX_SILENT_TRIES)


def test_a_device_that_goes_while_the_ports_are_listed_does_not_end_the_search(rig):
    other_device(rig, "arduino")
    hub = rig.listen()
    (leaving := rig.folder / "arduino" / "leaving").touch()
    until(lambda: not leaving.exists())
    hub.joined(rig.board("Ann", plugged=True))


@pytest.mark.parametrize("typed", ["com12", r"\\.\COM12"])
def test_on_windows_a_named_port_is_known_in_any_spelling_without_opening_it(monkeypatch, typed):
    cables = usb.Cables(None, None, None, [typed])
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        patch.delattr(usb, "realpath")
        cables._take_stock(["COM12", "COM3"])
    assert list(cables.ports) == [typed, "COM3"]


def test_a_named_port_is_waited_for_whatever_its_usb_id(rig):
    board = rig.board("arduino-like")
    hub = rig.listen(devices=[board.port], required=True)
    until(lambda: f"no serial port {board.port}" in hub.notices)
    board.plug()
    hub.joined(board)
    assert "serial port" not in hub.notices


def test_a_port_in_use_is_left_to_its_user_and_mpremote_gets_in_after_the_hub(rig):
    board = rig.board("Ann", plugged=True)
    with serial.Serial(board.port, exclusive=True):
        hub = rig.listen(devices=[board.port])
        until(lambda: "Another program is using" in hub.notices)
    hub.joined(board)
    hub.close()

    mpremote = [sys.executable, "-m", "mpremote", "connect", board.port]
    answer = subprocess.run([*mpremote, "eval", "6 * 7"], capture_output=True, timeout=30)
    assert answer.stdout.strip() == b"42"
    assert not board.watchdog


def test_a_restarted_hub_takes_up_a_handset_that_has_not_missed_the_old_one(rig):
    board = rig.board("Ann", plugged=True)
    for text in ("OLD ", "NEW "):
        hub = rig.listen(required=True)
        hub.joined(board)
        hub.hears(board)
        hub.show(board, Face(text))  # which also acknowledges the press
        board.shows(text)
        hub.close()
    assert board.boots == 1


def test_a_port_that_may_not_be_opened_gets_a_notice(rig, monkeypatch):
    def refuse(name):
        raise serial.SerialException(errno.EACCES, f"could not open port {name}")

    monkeypatch.setattr(usb, "open_port", refuse)
    pico = other_device(rig, "Ann")
    hub = rig.listen()
    until(lambda: "dialout" in hub.notices)
    pico.unplug()
    until(lambda: "dialout" not in hub.notices)
