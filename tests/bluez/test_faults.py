"""What real Linux does to the hub's links, and a model of it would not."""

import shutil
import subprocess
import time
from pathlib import Path

import pytest

from kemps.links import adapters
from tests.support.party import NAMES, Party
from tests.support.python import start_module
from tests.support.waiting import until

pytestmark = [pytest.mark.bluez, pytest.mark.timeout(400)]

PERSONS_PACE = 10  # seconds in which to find out what PAIR means


def neighbour(rig, *arguments, **popen):
    process = rig.enter_context(start_module("tests.bluez.neighbour", *arguments, **popen))
    rig.callback(process.kill)
    return process


def test_four_new_handsets_join_a_busy_computer_at_the_first_try(rig, linux):
    boards = [rig.board(name) for name in NAMES]
    with linux.busy():
        hub = rig.listen()
        for board in boards:
            hub.joined(board)
            hub.hears(board)
    assert [*map(linux.connects, boards)] == [1] * 4


def test_a_handset_is_found_beside_another_scanner_and_after_it(rig, linux):
    hub = rig.listen(lobby=True)

    def found_beside_scanners(name):
        scanners = [neighbour(rig, "scan", stderr=subprocess.DEVNULL) for _ in range(2)]
        enough = linux.scans + 12  # unless BlueZ leaves them unanswered too, which ends them
        until(lambda: linux.scans > enough or all(scanner.poll() for scanner in scanners), 60)
        hub.joined(rig.board(name))
        for scanner in scanners:
            scanner.kill()

    for name in NAMES[:3]:
        found_beside_scanners(name)
    assert rig.run("doctor", "--seconds", 2).returncode == 0
    hub.joined(rig.board(NAMES[3]))
    until(lambda: not hub.notices)


def test_a_board_that_was_known_with_other_firmware_joins(rig, linux):
    board = rig.board("Ann")
    main = board.flash / "main.py"
    board.switch_off()
    kemps = main.read_bytes()
    shutil.copy(Path(__file__).with_name("other_firmware.py"), main)
    board.switch_on()
    until(lambda: neighbour(rig, "visit", board.address).wait() == 0, 60)
    assert "6e400001" in str(linux.objects())

    board.switch_off()
    main.write_bytes(kemps)
    board.switch_on()
    hub = rig.listen()
    hub.joined(board)
    hub.hears(board)


def test_the_manuals_link_settings_reach_a_known_handset(rig, linux, tmp_path, monkeypatch):
    monkeypatch.setattr(adapters, "SYSTEM", tmp_path)
    board = rig.board("Ann")
    hub = rig.listen()
    line = hub.joined(board)
    assert linux.link(board) == [45, 420]

    manual = (Path(__file__).parents[2] / "docs" / "connections.md").read_text()
    remedy = manual.partition("```ini\n")[2].partition("```")[0]
    (tmp_path / "etc/bluetooth").mkdir(parents=True)
    (tmp_path / "etc/bluetooth/main.conf").write_text(remedy)
    linux.shell(f"printf '{remedy.encode('unicode_escape').decode()}' >/etc/bluetooth/main.conf")
    linux.stop_service()
    linux.start_service()
    hub.joined(board, instead_of=line)
    assert linux.link(board) == [15, 2000]


def test_a_new_handset_pairs_at_a_persons_pace(rig, linux):
    board = rig.board("Ann", paired=False)
    hub = rig.listen(lobby=True)
    board.shows("PAIR")
    time.sleep(PERSONS_PACE)
    hub.pair(board)
    hub.hears(board)
    assert linux.connects(board) == 1


@pytest.mark.parametrize("signal", ["TERM", "KILL"])
def test_bluetoothd_stopped_in_the_middle_of_a_connect_is_a_notice(rig, linux, signal):
    party = Party(rig, [])
    party.start_hub()
    board = rig.board("Ann")
    until(lambda: linux.link(board))
    linux.stop_service(signal)
    until(lambda: "service is not running" in party.screen["notices"].get("bluetooth", ""))
    linux.start_service()
    until(lambda: party.screen["spares"] and "bluetooth" not in party.screen["notices"], 40)
    party.stop_hub()
