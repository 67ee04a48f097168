"""Real bleak and MicroPython on the model of BlueZ, through each way that Bluetooth fails."""

import errno
import os
import time

import pytest

from kemps.display.own_pages import own_pages
from kemps.handsets.face import Face
from kemps.handsets.keyring import Keyring
from kemps.links import ble, usb
from kemps.timing.link_kinds import BLE, PHONE, USB
from kemps_core.protocol.face import DARK
from tests.support.waiting import until

pytestmark = pytest.mark.micropython


@pytest.fixture
def bluetooth(rig, monkeypatch):
    monkeypatch.setattr(ble, "_GLANCE", 0.05)
    monkeypatch.setattr(ble, "_SCAN", 0.4)
    monkeypatch.setattr(ble, "_BETWEEN_IDLE_SCANS", 0.2)
    monkeypatch.setattr(ble, "_AFTER_TROUBLE", 0.1)
    return rig.add_bluetooth()


def test_handsets_join_one_at_a_time_whatever_goes_wrong_in_connecting(rig, bluetooth, monkeypatch):
    monkeypatch.setattr(ble, "_QUICK_CONNECT", 0.7)
    ann, bob, cat, dan = boards = [rig.board(name) for name in ("Ann", "Bob", "Cat", "Dan")]
    bluetooth.set(ann, connect_faults=["abort"] * 9 + ["fail"])
    bluetooth.set(bob, connect_faults=["vanish", "unsaid"])
    bluetooth.set(cat, connect_faults=["hang"])
    bluetooth.set(dan, stale_table=True)
    hub = rig.listen(required=True)

    for board in boards:
        hub.joined(board)
        hub.hears(board)
    assert hub.remote(dan).name == "Dan"
    assert bluetooth.connects(ann) >= 11
    assert all(bluetooth.connects(board) >= 2 for board in boards)
    assert bluetooth.connects(bob) == 2
    assert bluetooth.overlaps == 0

    hub.close()
    assert not any(map(bluetooth.linked, boards))


def test_a_page_comes_in_long_frames_once_the_mtu_allows(rig, bluetooth, monkeypatch):
    lengths, send = [], ble.RadioLink._send
    monkeypatch.setattr(ble.RadioLink, "_send", lambda it, f: (lengths.append(len(f)), send(it, f)))
    board = rig.board("Ann", display="oled")
    hub = rig.listen()
    hub.joined(board)
    page = own_pages()["et lost"]
    hub.show_page(board, page)
    until(lambda: board.display.shows(page))
    assert max(lengths) > 80


def test_bleak_alone_finds_and_reconnects_as_it_must_on_macos_and_windows(
    rig, bluetooth, monkeypatch
):
    monkeypatch.setattr(ble, "this_computers_central", ble.Central)
    board = rig.board("Ann")
    hub = rig.listen()
    line = hub.joined(board)
    bluetooth.drop(board)
    hub.joined(board, instead_of=line)
    hub.hears(board)


def test_a_scan_that_bluez_never_answers_spoils_no_later_one(rig, bluetooth, monkeypatch):
    monkeypatch.setattr("kemps.links.bluez._ANSWER", 0.1)
    bluetooth.wedge_next_scan()
    hub = rig.listen()
    until(lambda: bluetooth.scans > 1)
    hub.joined(rig.board("Ann"))
    assert hub.notices == ""


def test_a_press_made_as_the_link_drops_arrives_once_with_its_own_time(rig, bluetooth):
    board = rig.board("Ann")
    hub = rig.listen()
    line = hub.joined(board)
    descriptors = len(os.listdir("/proc/self/fd"))

    bluetooth.set(board, muted=True)
    board.press("kemps", at := time.monotonic() + 0.1)
    until(lambda: time.monotonic() > at + 0.03)
    bluetooth.drop(board)
    line = hub.joined(board, instead_of=line)
    until(lambda: hub.presses)
    assert hub.monotonic(hub.presses[0].at) == pytest.approx(at, abs=0.05)

    bluetooth.drop(board)
    hub.joined(board, instead_of=line)
    hub.hears(board)
    assert hub.buttons(board) == ["kemps", "r2"]
    until(lambda: len(os.listdir("/proc/self/fd")) <= descriptors)


def test_scanning_rests_until_a_handset_goes_missing(rig, bluetooth, monkeypatch):
    monkeypatch.setattr(ble, "_SCAN", 0.15)
    monkeypatch.setattr(ble, "_BETWEEN_IDLE_SCANS", 600)
    board = rig.board("Ann")
    hub = rig.listen()
    line = hub.joined(board)
    hub.switchboard.remote("phone-that-has-left").clock.relink(PHONE)

    glance, glances = ble.Radio._glance, []

    async def counted(radio):
        glances.append(bluetooth.scans)
        await glance(radio)

    monkeypatch.setattr(ble.Radio, "_glance", counted)
    until(lambda: len(glances) > 8 and len({*glances[-8:]}) == 1)  # a scan lasts for three
    monkeypatch.setattr(ble.Radio, "_glance", glance)
    bluetooth.drop(board)
    hub.joined(board, instead_of=line)


def test_a_link_that_is_up_but_useless_is_replaced(rig, bluetooth, monkeypatch):
    monkeypatch.setattr("kemps.handsets.remote.HANG_UP_AFTER", 1_000_000)
    monkeypatch.setattr(ble, "WRITE_TIMEOUT", 0.7)
    boards = silent, deaf, gone = [rig.board(name) for name in ("Ann", "Bob", "Cat")]
    hub = rig.listen()
    lines = [hub.joined(board) for board in boards]

    bluetooth.set(silent, muted=True)
    bluetooth.set(deaf, writes_hang=True)
    bluetooth.set(gone, in_range=False, supervision=60)  # Windows takes 9.6 s to notice
    until(lambda: not bluetooth.linked(gone))
    bluetooth.set(gone, in_range=True)
    for board, line in zip(boards, lines, strict=True):
        hub.joined(board, instead_of=line)
        hub.hears(board)


def test_a_stall_of_four_seconds_costs_no_link_and_no_press(rig, bluetooth):
    board = rig.board("Ann")
    hub = rig.listen()
    line = hub.joined(board)

    bluetooth.set(board, stalled_until=time.monotonic() + 4, interval=0.06)
    board.press("stop")
    for number in range(500):  # far more than the hub or the host will queue
        hub.show(board, Face(f"{number:4}", DARK))
    until(lambda: hub.link(board) is None)
    board.shows(" 499")
    assert hub.joined(board) is line
    assert hub.buttons(board) == ["stop"]


def test_writes_that_back_up_are_dropped_oldest_first(rig, bluetooth, monkeypatch):
    board = rig.board("Ann")
    hub = rig.listen()
    hub.joined(board)
    written = []
    write = ble.BleakClient.write_gatt_char

    async def counted(client, characteristic, frame, response):
        written.append(frame)
        await write(client, characteristic, frame, response)

    monkeypatch.setattr(ble.BleakClient, "write_gatt_char", counted)
    hub.show(board, *[Face(f"{number:4}") for number in range(500)])
    board.shows(" 499")
    assert len(written) < 100


@pytest.mark.parametrize("bus_too", [False, True])
def test_a_restarted_bluetooth_service(rig, bluetooth, bus_too):
    board = rig.board("Ann")
    hub = rig.listen()
    line = hub.joined(board)

    bluetooth.kill_service()
    if bus_too:
        bluetooth.kill_bus()
    until(lambda: "service is not running" in hub.notices)
    if bus_too:
        bluetooth.start_bus()
    bluetooth.start_service()
    hub.joined(board, instead_of=line)
    hub.hears(board)
    assert hub.notices == ""


def test_bluetooth_switched_off_and_on(rig, bluetooth):
    board = rig.board("Ann")
    hub = rig.listen()
    line = hub.joined(board)

    bluetooth.power(False)
    until(lambda: "switched off" in hub.notices)
    bluetooth.power(True)
    hub.joined(board, instead_of=line)
    assert hub.notices == ""


def test_the_link_of_a_killed_hub_is_taken_over(rig, bluetooth):
    board = rig.board("Ann")
    killed = rig.start("doctor", "--seconds", 60)
    board.shows("DOC ")
    killed.kill()
    killed.wait()
    assert bluetooth.linked(board)

    hub = rig.listen()
    hub.joined(board)
    hub.hears(board)
    assert bluetooth.connects(board) == 1


def test_neighbours_who_fill_the_adapter_make_way_and_are_then_left_alone(rig, bluetooth):
    bluetooth.set_capacity(2)
    neighbours = [rig.board(name, paired=False, key=os.urandom(16)) for name in ("Ned", "Nan")]
    hub = rig.listen()
    until(lambda: all(map(bluetooth.linked, neighbours)))

    ours = [rig.board("Ann"), rig.board("Bob")]
    for board in ours:
        hub.joined(board)
        hub.hears(board)
    assert [bluetooth.connects(board) for board in neighbours] == [1, 1]
    assert len(hub.switchboard.remotes) == 2


def test_a_new_handset_is_paired_by_holding_ready_in_the_lobby(rig, bluetooth):
    board = rig.board("Ann", paired=False)
    hub = rig.listen(lobby=True)
    hub.pair(board)
    saved = (board.flash / "handset.key").read_text()
    assert Keyring.of_this_user().get(board.handset_id).hex() == saved


def test_errors_in_the_handsets_radio_lose_no_press(rig, bluetooth):
    board = rig.board("Ann")
    hub = rig.listen()
    line = hub.joined(board)
    for place, code in [("notify", errno.ENOMEM), ("notify", -128), ("read", errno.ENOMEM)]:
        board.fail(f"gatts_{place}", code)
        hub.hears(board)
        hub.show(board, Face(text := f"{abs(code):4}" if place == "notify" else "READ"))
        board.shows(text)
    assert hub.link(board) is line
    assert board.boots == 1


def test_a_radio_that_drops_link_after_link_is_reset(rig, bluetooth):
    board = rig.board("Ann")
    hub = rig.listen()
    line = None
    for _ in range(6):
        line = hub.joined(board, instead_of=line)
        assert board.boots == 1
        bluetooth.drop(board)
    until(lambda: board.boots == 2)


def test_a_handset_moves_to_a_cable_and_back(rig, bluetooth):
    board = rig.board("Ann")
    hub = rig.listen()
    radio = hub.joined(board)

    board.plug()
    cable = hub.joined(board, instead_of=radio)
    until(lambda: not bluetooth.linked(board))
    hub.hears(board)

    board.unplug()
    until(lambda: cable.closed)
    board.skip(6)
    assert (radio.kind, cable.kind, hub.joined(board).kind) == (BLE, USB, BLE)
    hub.hears(board)


def test_bluetooth_starts_though_the_serial_ports_cannot_be_listed(rig, monkeypatch):
    def broken():
        raise RuntimeError("no sysfs")

    rig.add_bluetooth()
    board, working = rig.board("Ann"), usb.list_ports.comports
    monkeypatch.setattr(usb.list_ports, "comports", broken)
    hub = rig.listen(required=True)
    hub.joined(board)
    assert "cannot be listed: no sysfs" in hub.notices
    monkeypatch.setattr(usb.list_ports, "comports", working)
    until(lambda: not hub.notices)
