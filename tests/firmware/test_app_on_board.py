"""The whole firmware on real MicroPython, against stand-ins that have a Pico's traps."""

import errno
import socket

import pytest
import serial

from kemps.handsets.face import Face
from kemps.links import usb
from kemps_core.protocol import buttons
from kemps_core.protocol.face import BLUE, GREEN, OFF, PATTERN_NAMES, RED, SILENT
from kemps_core.protocol.lines import to_line
from kemps_core.protocol.messages import Hello, Press, encode
from tests.support.board import BOUNCE
from tests.support.stepped import WRAPS_AT, HandPlayedHub, SteppedBoard
from tests.support.waiting import PATIENCE, until

pytestmark = pytest.mark.micropython

LONG = PATTERN_NAMES.index("long")


@pytest.fixture
def connect(rig, monkeypatch):
    monkeypatch.setattr(usb, "_POLL", 0.02)

    def connect(**options):
        board = rig.board("Ann", plugged=True, **options)
        board.shows("SCAN")
        hub = rig.listen()
        board.skip(0.4)  # to its next announcement
        hub.joined(board)
        return board, hub

    return connect


@pytest.fixture
def stepped(tmp_path):
    with SteppedBoard(tmp_path) as board:
        yield board, HandPlayedHub(board)


def test_each_button_counts_once_from_its_first_edge_across_the_wrap(stepped):
    board, hub = stepped
    times = [WRAPS_AT - 0.15 + number * 0.03 for number in range(len(buttons.NAMES))]
    for name, at in zip(buttons.NAMES, times, strict=True):
        board.press(name, at)
    hub.wait(2)

    *presses, release = hub.of(Press)
    assert [(press.button, press.at) for press in presses] == [*enumerate(map(board.ticks, times))]
    assert presses[0].at > presses[-1].at
    assert (release.button, release.held) == (buttons.SIGNAL, 0)


@pytest.mark.parametrize("display", ["adafruit", "oled"])
def test_it_plays_in_a_heap_of_210_kb(connect, display):
    board, hub = connect(heap_kb=210, display=display)
    for text in ("A234", "5678", "9TJQ"):
        hub.hears(board)
        hub.show(board, Face(text))
        board.shows(text)
    assert board.boots == 1


def test_a_port_that_nobody_reads_never_blocks_it_and_tears_no_line(tmp_path):
    with SteppedBoard(tmp_path) as board:
        board.run_until(lambda: board.frames)
        board.clog(10)  # a line and a half
        board.run(2)
        assert len(board.frames) == 2
        board.clog(None)
        board.run(0.01)
        assert board.frames == [board.frames[0]] * 3


def test_ctrl_c_waits_until_the_radio_has_started(rig):
    board = rig.board("Ann", faults={"active": "ctrl-c"})
    board.shows("REPL")


def test_a_storm_of_edges_leaves_no_button_stuck_or_deaf(stepped):
    board, hub = stepped
    at = board.now + 0.01
    board.edges("ready", [(0, closed) for closed in (True, False) * 200], at)
    board.edges("stop", [*BOUNCE[:1], (0, True)], at)  # both lost to the full ring
    hub.wait(0.1)
    board.release("stop")
    board.press("ready", at=board.now + 0.1)
    hub.wait(0.2)
    presses = hub.of(Press)
    assert [buttons.NAMES[press.button] for press in presses] == ["ready", "stop", "ready"]
    assert presses[-1].held == 1 << buttons.READY


@pytest.mark.parametrize("layout", ["adafruit", "sparkfun"])
def test_every_rank_is_readable_and_a_display_that_was_off_comes_back(connect, layout):
    board, hub = connect(display=layout, settings={"display": layout})
    for text in ("A234", "5678", "9TJQ", "KEMP"):
        hub.show(board, Face(text, bytes([GREEN, RED, BLUE, OFF]), blink=text == "KEMP"))
        board.shows(text)
    until(lambda: board.display.blinking)
    assert board.leds == [(0, 30, 0), (30, 0, 0), (0, 0, 30), (0, 0, 0)]

    hub.buzz(board, SILENT)
    until(lambda: board.display.dots)
    assert not board.motor_log

    board.attach_display(None)
    hub.hears(board)
    board.attach_display(layout)
    board.skip(1)
    board.shows("KEMP")


def test_the_battery_is_reported_and_a_low_one_shown(connect):
    board, hub = connect(battery_mv=3200)
    until(lambda: hub.remote(board).battery_mv == pytest.approx(3200, abs=50))
    until(lambda: board.skip(0.5) or board.text == "BATT")


@pytest.mark.parametrize("fault", [None, "crash", "ctrl-c", "hang"])
def test_the_motor_is_never_left_on(connect, fault):
    board, hub = connect()
    hub.buzz(board, LONG)
    until(lambda: board.motor_log)
    if fault:
        board.fail("loop", fault)
    until(lambda: board.motor == 0)
    assert board.boots == 1, "it was left to the watchdog"

    if fault == "crash":
        board.shows("ERR ")
        until(lambda: b"RuntimeError: planted" in board.console)
    if fault in ("crash", "hang"):
        link = hub.remote(board).link
        until(lambda: board.boots == 2 or board.skip(1))
        hub.joined(board, instead_of=link)
        hub.hears(board)
    assert board.buzzes == 1


@pytest.mark.parametrize(("strength", "levels"), [(80, [1, 0.8, 0]), (0, [])])
def test_the_motor_starts_with_a_kick_and_goes_on_at_its_strength(tmp_path, strength, levels):
    with SteppedBoard(tmp_path, settings={"motor_strength": strength}) as board:
        hub = HandPlayedHub(board)
        hub.show("88K3", buzz=0x10 | LONG)
        hub.wait(0.03)
        assert board.motor == bool(strength)
        hub.wait(0.03)
        assert board.motor == pytest.approx(strength / 100)
        hub.wait(0.5)
        assert [level for _, level in board.motor_log] == pytest.approx(levels)


def test_micropythons_own_led_timing_would_be_caught(tmp_path):
    board = SteppedBoard(tmp_path)
    parts = board.flash / "kemps_handset" / "parts.py"
    parts.write_text(parts.read_text().replace(", timing=_LED_TIMING_NS", ""))
    with board:
        board.shows("SCAN")
        assert "not rated for a timing of (400, 850, 800, 450)" in board.misuses.pop()


def test_it_reboots_even_with_no_memory_left_to_report_a_crash(rig):
    board = rig.board("Ann")
    board.shows("SCAN")
    board.fail("loop", "no-memory")
    until(lambda: board.boots == 2)


@pytest.mark.parametrize("chip", ["RP2040", "RP2350"])
def test_ctrl_c_stops_the_watchdog_even_if_the_radio_will_not_stop(rig, chip):
    board = rig.board("Ann", chip=chip, faults={"inactive": errno.ETIMEDOUT})
    board.shows("SCAN")
    assert board.watchdog
    board.ctrl_c()
    board.shows("REPL")
    until(lambda: board.at_repl)
    assert not board.watchdog


def test_ctrl_c_that_lands_in_the_radios_handler_is_not_lost(rig):
    rig.add_bluetooth()
    board = rig.board("Ann", faults={"gatts_read": "ctrl-c"})
    rig.listen()
    until(lambda: board.at_repl)


def test_it_stops_advertising_on_a_cable_even_after_a_connection_that_failed(rig):
    air = rig.enter_context(socket.socket(type=socket.SOCK_DGRAM))
    air.bind(("127.0.0.1", 0))
    air.settimeout(PATIENCE)
    board = rig.board("Ann", air=air.getsockname()[1], settings={"name": "Longest name!"})
    advert, radio = air.recvfrom(256)
    assert advert.endswith(b"Kemps Longest name!")
    until(lambda: board.advertising)

    air.sendto(b"F", radio)
    for _ in range(20):  # past the time that a central has to prove the key
        board.skip(1)
    board.plug()
    rig.listen().joined(board)
    until(lambda: not board.advertising)


def test_a_radio_that_hangs_at_power_on_gets_a_second_chance(rig):
    board = rig.board("Ann", faults={"active": "hang"})
    until(lambda: board.watchdog)
    until(lambda: board.boots == 2 or board.skip(1))
    board.shows("SCAN")


def test_a_radio_that_takes_15_seconds_to_give_up_leaves_the_cable(rig):
    board = rig.board("Ann", plugged=True, faults={"active": "time-out"})
    until(lambda: board.watchdog)
    until(lambda: b"by cable only" in board.console or board.skip(1))
    rig.listen().joined(board)
    assert board.boots == 1


def test_it_drops_a_silent_hub_and_searches_again(connect):
    board, hub = connect()
    hub.show(board, Face("AAAA"))
    board.shows("AAAA")
    hub.close()
    until(lambda: board.skip(1) or board.console.endswith(b"~Bg==\n"))
    board.shows("SCAN")


def test_it_stops_writing_to_a_cable_that_is_pulled_out_in_play(connect):
    board, hub = connect()
    link = hub.link(board)
    board.unplug()
    for _ in range(100):  # enough announcements to fill the port's FIFO twice
        board.skip(0.4)
    board.shows("SCAN")
    assert not board.misuses
    board.plug()
    hub.joined(board, instead_of=link)


def test_noise_on_the_cable_is_skipped_and_another_version_is_told_apart(rig):
    board = rig.board("Ann", plugged=True)
    board.shows("SCAN")
    with serial.Serial(board.port) as port:
        port.write(bytes(byte for byte in range(256) if byte != 3) * 4 + b"AT\r\n~")
        port.write(to_line(encode(Hello(99, bytes(8), b"en"))))
        board.shows("UPDT")
    assert board.boots == 1
