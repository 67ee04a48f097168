"""Press to ruling, the hub's CPU share and the handset's heap, on real MicroPython and bleak."""

import argparse
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

from kemps.handsets.face import Face
from kemps_core.protocol import buttons
from tests.support.heap import allocated_a_second
from tests.support.party import NAMES, Party
from tests.support.python import start_module
from tests.support.rig import Rig
from tests.support.waiting import until

LINKS = {"BLE, 15 ms": 0.015, "BLE, 45 ms": 0.045, "USB": None}
HEAP_KB = 320  # objects here are twice a Pico's size, and the stand-ins share the heap
QUIET_SECONDS = 20
SETTLING_SECONDS = 30  # a new link is probed harder, until its clock is sure
BATCH = 2  # presses at once; the stand-ins queue their edges on the same heap


@contextmanager
def new_rig():
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        patch.setenv("KEMPS_HOME", folder)
        patch.setenv("DBUS_SYSTEM_BUS_ADDRESS", f"unix:path={folder}/no-bus")
        with Rig(Path(folder), patch) as rig:
            yield rig


def cpu_seconds(process):
    fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def play(rig, interval, touches):
    """Returns the time from each touch's first edge to the feed, and the hub's share of a core,
    then and with nobody pressing.
    """
    bluetooth = interval and rig.add_bluetooth()
    boards = [rig.board(name, plugged=not interval) for name in NAMES]
    for board in boards if interval else ():
        bluetooth.set(board, interval=interval)
    party = Party(rig, boards)
    party.start_hub()
    party.sit_down_and_start()
    party.wait_for_the_row()
    time.sleep(SETTLING_SECONDS)

    screen, delays, rng = party.screen, [], random.Random(1)
    began, cpu_before = time.monotonic(), cpu_seconds(party.hub)
    for number in range(touches):
        board = party.seats[number % 3 + 1]  # the fourth is never ready, so the row stays
        seen = len(screen.events)
        at = time.monotonic() + rng.uniform(0.03, 0.13)
        board.press("r1", at)
        touch = until(lambda seen=seen: screen.events[seen:])[0]
        assert touch["type"] == "touch"
        delays.append(touch["heard_at"] - at)
        board.press("ready")
        until(lambda: not screen["row"][0]["touched_by"])
    share = (cpu_seconds(party.hub) - cpu_before) / (time.monotonic() - began)
    cpu_before = cpu_seconds(party.hub)
    time.sleep(QUIET_SECONDS)
    return delays, share, (cpu_seconds(party.hub) - cpu_before) / QUIET_SECONDS


def bare_bleak():
    """The frames a second that the hub is getting, and the share of a core that opens them."""
    with start_module("tests.realstack.bare_bleak", QUIET_SECONDS, stdout=subprocess.PIPE) as bare:
        return [*map(float, bare.stdout.readline().split())]


def wear(rig, presses):
    """Yields the presses so far and the firmware's heap. Each batch changes what it shows."""
    rig.monkeypatch.setattr("kemps.handsets.remote.MAX_PRESSES_PER_SECOND", 1000)
    bluetooth = rig.add_bluetooth()
    board = rig.board("Ann", heap_kb=HEAP_KB, display="oled")
    bluetooth.set(board, interval=0.0075)
    hub = rig.listen()
    hub.joined(board)
    for done in range(BATCH, presses + 1, BATCH):
        for number in range(done - BATCH, done):
            board.press(buttons.NAMES[number % buttons.SIGNAL], seconds=0.01)
            time.sleep(0.005)  # one button's presses must be 30 ms apart
        until(lambda done=done: len(hub.presses) == done)
        hub.show(board, Face(f"{done % 10_000:4}", bytes([done // BATCH % 8] * 4)))
        if done % (presses // 10) < BATCH:
            time.sleep(0.3)  # until nothing is in flight
            yield done, min(board.heap_used() for _ in range(5)) - board.standins_heap
    assert board.boots == 1


def main():
    parser = argparse.ArgumentParser("scripts/bench-realstack", description=__doc__)
    parser.add_argument("--touches", type=int, default=200, help="on each kind of link; 0 skips")
    parser.add_argument("--presses", type=int, default=10_000, help="for the heap; 0 skips")
    arguments = parser.parse_args()
    if sys.platform != "linux":
        parser.error("the stand-in board needs Linux")
    if arguments.touches in range(1, 20) or arguments.presses in range(1, 20):
        parser.error("use at least 20, or 0")

    print(f"Load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores", flush=True)
    for name, interval in LINKS.items() if arguments.touches > 0 else ():
        with new_rig() as rig:
            delays, share, quiet = play(rig, interval, arguments.touches)
            floor = interval and bare_bleak()
        p50, p95 = (statistics.quantiles(delays, n=20)[n] * 1000 for n in (9, 18))
        print(f"{name:11} ruling p50 {p50:3.0f} ms, p95 {p95:3.0f} ms", end="; ")
        print(f"hub {share:.1%} of a core, and {quiet:.1%} with no presses")
        if floor:
            frames, least = floor
            print(f"{'':11} {least:.1%} only to hear and open its {frames:.0f} frames a second")
    if arguments.presses > 0:
        for link, interval_ms in (("ble", 15), ("ble", 45), ("usb", 0)):
            print(
                f"{link} {interval_ms:2} ms: {allocated_a_second(link, interval_ms)} bytes a second"
            )
        with new_rig() as rig:
            for done, used in wear(rig, arguments.presses):
                print(f"{done:6} presses: {used} bytes in use, of {HEAP_KB} KB", flush=True)


if __name__ == "__main__":
    main()
