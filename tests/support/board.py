"""A handset on the bench: the unmodified firmware in real MicroPython, on tests/standins.

    with Board(tmp_path / "ann") as board:
        board.shows("SCAN")
        board.press("ready")

Times are `time.monotonic()` seconds. `board.port` is its USB serial port, once plugged in.
"""

import contextlib
import hashlib
import json
import os
import select
import shutil
import signal
import socket
import subprocess
import sys
import threading
import time

import pytest

from kemps.display.own_pages import display_file
from kemps.flashing.firmware import DISPLAY_FILE
from kemps_handset.boards.pico import PINS
from tests.support.cable import Cable
from tests.support.conda import ROOT
from tests.support.ht16k33 import Ht16k33
from tests.support.micropython import micropython_path
from tests.support.ssd1306 import Ssd1306
from tests.support.waiting import until

STANDINS = ROOT / "tests" / "standins"
SOURCES = (ROOT / "firmware", ROOT / "shared")
HEAP_KB = 512  # roomy, because the edges that a test has queued share it
# Microseconds after the first edge, and whether the contact has its new state when the
# interrupt reads it. By the first one it has already bounced back.
BOUNCE = ((0, False), (90, True), (400, False), (650, True), (1500, False), (1600, True))
_RESET_STATUS = 75  # as in standins/machine.py
_CACHES = shutil.ignore_patterns("__pycache__")
_CTRL_A, _CTRL_C = b"\x01", b"\x03"


def _display(kind):
    return Ssd1306() if kind == "oled" else Ht16k33(kind)


class Board:
    def __init__(
        self,
        folder,
        *,
        air=None,
        settings=None,
        key=None,
        wiring=PINS,
        display="adafruit",
        display_address=None,
        battery_mv=4200,
        chip="RP2350",
        radio_pins=(23, 24, 25, 29),
        drift_ppm=30,
        heap_kb=HEAP_KB,
        held=(),
        faults=None,
        plugged=False,
        sources=SOURCES,
    ):
        """`air` is the UDP port of an `Air`. `sources` are copied to `flash`, its "/".

        `display` is "oled", "adafruit", "sparkfun" or None.
        """
        if sys.platform != "linux":
            pytest.skip("the stand-in board needs Linux")
        self.flash = folder / "flash"
        self.flash.mkdir(parents=True, exist_ok=True)
        for source in sources:
            shutil.copytree(source, self.flash, ignore=_CACHES, dirs_exist_ok=True)
            (self.flash / DISPLAY_FILE).write_bytes(display_file())
        if settings is not None:
            (self.flash / "handset.json").write_text(json.dumps(settings))
        if key is not None:
            (self.flash / "handset.key").write_text(key.hex())
        self.unique_id = hashlib.sha256(folder.name.encode()).digest()[:8]
        self.handset_id = hashlib.sha256(self.unique_id).digest()[:6]
        self.address = self.unique_id[:6].hex(":").upper()
        self.cable = Cable(folder / "tty")
        self.port = str(self.cable.port)

        self.display = _display(display)
        self.longest_write_us = 0  # for which the display's bus has held the firmware up
        self.pixels = b""
        self.changes = 0  # of the display or the LEDs
        self.motor = 0.0  # the share of the time that its pin is high
        self.motor_log = []  # (time, motor) at each change
        self.console = b""  # the latest of what it wrote to USB
        self.misuses = []  # what would have gone wrong on the device; leaving `with` checks it
        self.boots = 0
        self.watchdog = self.at_repl = self.advertising = self.asleep = False
        self.standins_heap = self._heap = self._skips = 0

        self._wiring = wiring
        self._plugged = plugged
        self._command = [micropython_path(), "-X", f"heapsize={heap_kb}K", "-i"]
        self._config = {
            "air": air,
            "unique_id": self.unique_id.hex(),
            "chip": chip,
            "radio_pins": radio_pins,
            "stepped": False,
            "drift_ppm": drift_ppm,
            "first_tick": 2**30 - 1_000_000 - self.unique_id[7] * 10_000,  # it soon wraps
            "display": self._display_wiring(display, display_address),
            "millivolts": {wiring["battery"]: battery_mv // 2},
            "grounded": [wiring[button] for button in held],
            "faults": faults or {},
        }
        self._lock = threading.RLock()
        self._process = self._thread = None
        self._resuming_raw_repl = False

    def __enter__(self):
        self.switch_on()
        return self

    def __exit__(self, *_):
        self.switch_off()
        assert not self.misuses

    def switch_on(self):
        self._boot()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def switch_off(self):
        """kill -9."""
        with self._lock:
            thread, self._thread = self._thread, None
            if thread:
                self._process.kill()
        if thread:
            thread.join()

    def plug(self):
        with self._lock:
            self._plugged = True
            self.cable.plug()
            self._tell("plug")

    def unplug(self):
        with self._lock:
            self._plugged = False
            self._tell("unplug", int(self.cable.opened))
            self.cable.unplug()

    def clog(self, room):
        """The computer has the port open, and reads no more than so many bytes. None unclogs it."""
        self._tell("clog", -1 if room is None else room)

    def garble(self, noise):
        """Bytes that reach the computer as if the board had sent them."""
        with self._lock:
            self.cable.write(noise)

    @property
    def now(self):
        return time.monotonic()

    @property
    def seconds_to_wrap(self):
        """Until `ticks_us` first wraps."""
        first_wrap = (2**30 - self._config["first_tick"]) / 1e6
        return first_wrap - (self.now - self._booted_at) - self._skipped

    @property
    def text(self):
        return self.display.text

    @property
    def leds(self):
        """(red, green, blue) of each, on a GRB strip."""
        wire = self.pixels
        return [(wire[n + 1], wire[n], wire[n + 2]) for n in range(0, len(wire), 3)]

    @property
    def buzzes(self):
        """How many times the motor has run and stopped."""
        return sum(not level for _, level in self.motor_log)

    def shows(self, text):
        """Waits for it."""
        try:
            until(lambda: self.text == text)
        except AssertionError:
            pytest.fail(f"it shows {self.text!r}, not {text!r}; it wrote {self.console[-800:]}")

    def press(self, button, at=None, seconds=0.02):
        """With `at` just ahead, the press is stamped at exactly that moment."""
        at = at or self.now
        self.hold(button, at)
        self.release(button, at + seconds)

    def hold(self, button, at=None):
        self.edges(button, BOUNCE, at)

    def release(self, button, at=None):
        self.edges(button, [(after, not settled) for after, settled in BOUNCE], at)

    def edges(self, button, edges, at=None):
        """`edges` are (microseconds after `at`, whether the contact is then closed)."""
        start = round((at or self.now) * 1e6)
        pairs = (f"{start + after} {closed:d}" for after, closed in edges)
        self._tell("contact", self._wiring[button], *pairs)

    def attach_display(self, kind, address=None):
        """A display fresh from power-on, or None to pull it off."""
        self.display = _display(kind)
        self._tell("display", *self._display_wiring(kind, address))

    def upset_bus(self, *fault):
        """With "stuck", with "cut" and the bytes that the next write manages, or with "sound"."""
        self._tell("bus", *fault)

    def fail(self, place, fault):
        """At a `may_fail(place)` of the stand-ins:
        "hang", "time-out", "crash", "no-memory", "ctrl-c" or an errno.
        """
        self._tell("fail", place, fault)

    def skip(self, seconds):
        """Its clock and timers leap ahead."""
        before = self._skips, self.boots
        self._skipped += seconds
        self._tell("skip", round(seconds * 1e6))
        until(lambda: (self._skips, self.boots) != before)

    def ctrl_c(self):
        self._tell("ctrl_c")

    def heap_used(self):
        """Bytes after a collection, the stand-ins' included."""
        self._heap = 0
        self._tell("heap")
        return until(lambda: self._heap)

    def _display_wiring(self, kind, address):
        address = address or (0x3C if kind == "oled" else 0x70)
        return [self._wiring["sda"], self._wiring["scl"], address] if kind else []

    def _tell(self, *words):
        with contextlib.suppress(OSError):  # a board that is off feels nothing
            self._control.sendall(" ".join(map(str, words)).encode() + b"\n")

    def _boot(self, run_main=True):
        import tty

        self._booted_at, self._skipped = self.now, 0
        self._control, far_control = socket.socketpair()
        self._usb, far_usb = os.openpty()
        tty.setraw(far_usb)
        os.set_blocking(self._usb, False)
        state = {"control": far_control.fileno(), "run_main": run_main, "watchdog": self.watchdog}
        config = json.dumps(self._config | state | {"plugged": self._plugged})
        self._resuming_raw_repl = not run_main
        self._config.update(faults={}, grounded=[])
        self._process = subprocess.Popen(
            [*self._command, STANDINS / "power_on.py"],
            cwd=self.flash,
            env={"MICROPYPATH": str(STANDINS), "BOARD": config},
            stdin=far_usb,
            stdout=far_usb,
            stderr=far_usb,
            pass_fds=[far_control.fileno()],
            start_new_session=True,
        )
        far_control.close()
        os.close(far_usb)
        if self._plugged and self.cable.fd is None:
            self.cable.plug()

    def _run(self):
        while True:
            self._carry()
            with self._lock:
                status = self._process.wait()
                soft_reset = status == 0 and self._thread
                self._carry_usb()
                if status not in (0, _RESET_STATUS, -signal.SIGALRM, -signal.SIGKILL):
                    self.misuses.append(f"MicroPython ended with {status}: {self.console[-300:]}")
                self._control.close()
                os.close(self._usb)
                self.at_repl = False
                if soft_reset:
                    self._soft_reset()
                    continue
                self.cable.unplug()
                self.watchdog = False
                self._note("output", self._wiring["motor"], 0)
                if not self._thread:
                    self.display = _display(self.display.layout)
                    return
                self._boot()

    def _soft_reset(self):
        """USB, the pins and the watchdog carry on. From the raw REPL, main.py is skipped."""
        raw = self.console.rstrip().endswith(b">OK")
        self.cable.write(b"MPY: soft reboot\r\n")
        self._boot(run_main=not raw)

    def _carry(self):
        """Until the process ends: takes its reports, and joins its USB to the cable."""
        reports = b""
        while True:
            with self._lock:
                cable = [self.cable.fd] if self.cable.opened else []
            with contextlib.suppress(OSError):  # unplugged meanwhile
                select.select([self._control, self._usb, *cable], [], [], 0.05)
            try:
                data = self._control.recv(65536, socket.MSG_DONTWAIT)
                if not data:
                    return
                *lines, reports = (reports + data).split(b"\n")
                for line in lines:
                    self._note(*line.decode().split())
            except BlockingIOError:
                pass
            except ConnectionResetError:
                return
            with self._lock:
                self._carry_usb()

    def _carry_usb(self):
        written = b""
        with contextlib.suppress(OSError):
            written = os.read(self._usb, 4096)
        self.console = (self.console + written)[-8192:]
        if self._resuming_raw_repl:  # the unix port can only start in the friendly one
            if written and self.console.endswith(b">>> "):
                self._resuming_raw_repl = False
                os.write(self._usb, _CTRL_A)
            return
        self.cable.write(written)
        typed = self.cable.read() if self.cable.opened else b""
        if _CTRL_C in typed and not self.at_repl:
            typed = typed.rpartition(_CTRL_C)[2]
            self.ctrl_c()
        with contextlib.suppress(OSError):
            os.write(self._usb, typed)

    def _note(self, what, *values):
        match what, values:
            case "i2c", [data]:
                before = self.display.appearance
                try:
                    self.display.write(bytes.fromhex(data))
                except ValueError as error:
                    self.misuses.append(str(error))
                self.changes += self.display.appearance != before
            case "bus_held", [microseconds]:
                self.longest_write_us = max(self.longest_write_us, int(microseconds))
            case "pixels", [gpio, data] if int(gpio) == self._wiring["leds"]:
                self.pixels = bytes.fromhex(data)
                self.changes += 1
            case "output", [gpio, duty] if int(gpio) == self._wiring["motor"]:
                if int(duty) / 65535 != self.motor:
                    self.motor_log.append((self.now, int(duty) / 65535))
                    self.motor = int(duty) / 65535
            case "booted", [heap]:
                self.standins_heap = int(heap)
                self.boots += 1
                self.asleep = False
            case "asleep", _:
                self.asleep = True
            case "watchdog", [state]:
                self.watchdog = state == "on"
            case "advertising", [state]:
                self.advertising = state == "1"
            case "heap", [used]:
                self._heap = int(used)
            case "skipped", _:
                self._skips += 1
            case "masked", _:
                os.write(self._usb, _CTRL_C)
            case "repl", _:
                self.at_repl = True
            case "misuse", words:
                self.misuses.append(" ".join(words))
