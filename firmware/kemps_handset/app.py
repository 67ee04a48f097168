"""Power-on, the main loop, and what happens when either goes wrong."""

import os
import sys
from hashlib import sha256
from time import sleep_ms

import machine
import micropython

from kemps_core.protocol.buttons import READY
from kemps_core.protocol.face import DARK
from kemps_core.protocol.messages import ID_SIZE
from kemps_core.protocol.ticks import since
from kemps_handset import settings as storage
from kemps_handset.boards import Board
from kemps_handset.drivers.artwork import OWN_PAGES
from kemps_handset.drivers.clock import ticks
from kemps_handset.drivers.display import Display
from kemps_handset.heap import Compiling
from kemps_handset.links.ble import BleLink
from kemps_handset.links.usb import UsbLink
from kemps_handset.logic.handset import Handset
from kemps_handset.logic.session import Credentials
from kemps_handset.parts import Parts
from kemps_handset.settings import HandsetSettings
from kemps_handset.sleep import sleep_until_pressed

_BATTERY_EVERY_US = 2_000_000
_CRASH_SHOWN_MS = 2000
_RADIO_START_SECONDS = 16  # a radio can take 15 s to give up, or hang
_SCROLL_MS = 280

_WATCHDOG_MS = 4000


def run() -> None:
    """Returns only by Ctrl-C, which leaves the board quiet for the REPL or mpremote."""
    micropython.alloc_emergency_exception_buf(100)
    settings = storage.load()
    if settings.errors:
        _complain(Display(settings), settings.errors[0])
    # Read before the parts take their share, since a file needs 2 KB of heap in one piece.
    key, language = storage.load_key(), storage.load_language()
    credentials = Credentials(handset_id(), settings.name, key, language)
    parts = Parts(settings)
    watchdog = Watchdog(settings.board)
    try:
        _self_test_if_asked(parts, settings)
        _play(parts, watchdog, settings, credentials)
        sleep_until_pressed(parts, watchdog.feed)
    except Exception as error:
        _crash(parts, error)
    finally:
        # Some tools send Ctrl-C twice. It lands only on a branch, and these two have none.
        watchdog.disarm()
        parts.motor.release()
        parts.display.show(b"REPL")
        parts.leds.show(DARK)


def handset_id() -> bytes:
    return sha256(machine.unique_id()).digest()[:ID_SIZE]


def _self_test_if_asked(parts: Parts, settings: HandsetSettings) -> None:
    """READY, held at power-on, asks for it. Otherwise none of it is even loaded."""
    if parts.buttons.held() >> READY & 1:
        with Compiling():
            from kemps_handset.selftest import alone

        alone.run(parts, settings)


def _play(
    parts: Parts, watchdog: "Watchdog", settings: HandsetSettings, credentials: Credentials
) -> None:
    """Returns once the handset has been abandoned, with its links closed and its display off."""
    parts.display.show(b"KMPS")
    handset = Handset(credentials, os.urandom, parts.buttons.held(), OWN_PAGES)
    usb = UsbLink(handset, settings.board)
    links: list[UsbLink | BleLink] = [usb]
    watchdog.arm(_RADIO_START_SECONDS)
    try:
        links.append(BleLink(handset))
    except (ImportError, OSError) as error:
        print("Bluetooth did not start, so this handset plays by cable only:", error)

    try:
        edge = handset.contacts.edge
        saved_key, saved_language = credentials.key, credentials.language
        measured_at = None
        while True:
            watchdog.feed()
            if measured_at is None or since(measured_at, ticks()) > _BATTERY_EVERY_US:
                measured_at = ticks()
                handset.measure_battery(parts.battery.millivolts())
            for link in links:
                link.receive()
            now = ticks()
            parts.buttons.drain(edge)
            handset.takes_pages = parts.display.shows_pages
            idle_us = handset.step(now)
            handset.rest(now)
            if credentials.key and credentials.key != saved_key:
                saved_key = credentials.key
                storage.save_key(saved_key)
            if credentials.language != saved_language and not handset.in_hand:
                saved_language = credentials.language
                storage.save_language(saved_language)
            for link in links:
                link.send()
            parts.motor.run(handset.haptics.motor)
            drawing = parts.display.update(handset.face, idle_us - since(now, ticks()))
            parts.leds.show(handset.face.leds, handset.face.pressed)
            if handset.abandoned and not drawing and not usb.plugged_in:
                return
            usb.wait(0 if drawing else 1)
    finally:
        for link in links:
            link.close()


def _crash(parts: Parts, error: Exception) -> None:
    try:
        parts.motor.release()
        sys.print_exception(error)
        parts.display.show(b"ERR ")
        sleep_ms(_CRASH_SHOWN_MS)
    except MemoryError:
        pass  # it must reboot all the same, or it would lie dead at the REPL
    machine.reset()


def _complain(display: Display, error: str) -> None:
    """Shows the error until someone mends it. The pins may be wrong, so none is driven."""
    message = "ERR " + error + "    "
    text = message.encode()
    while True:
        print(message)
        for start in range(len(text) - 3):
            display.show(text[start : start + 4], message)
            sleep_ms(_SCROLL_MS)


class Watchdog:
    """Reboots a frozen handset."""

    def __init__(self, board: Board) -> None:
        self._register, self._stop = board.watchdog_stop
        self._timer = machine.Timer(-1)
        self._spare_seconds = 0

    def arm(self, spare_seconds: int) -> None:
        """A timer does the feeding for so long, to allow one slow call before the first `feed`."""
        self._feed = machine.WDT(timeout=_WATCHDOG_MS).feed
        self._spare_seconds = spare_seconds
        self._timer.init(mode=machine.Timer.PERIODIC, period=1000, callback=self._tick, hard=True)

    def feed(self) -> None:
        self._feed()
        if self._spare_seconds:
            self._spare_seconds = 0
            self._timer.deinit()

    def disarm(self) -> None:
        """Left running, it would reboot the board under mpremote. MicroPython cannot stop it."""
        machine.mem32[self._register] = self._stop
        self._timer.deinit()

    def _tick(self, _timer: machine.Timer) -> None:
        if self._spare_seconds:
            self._spare_seconds -= 1
            self._feed()
