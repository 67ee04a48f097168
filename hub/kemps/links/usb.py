"""Finds handsets on USB cables, and carries their frames."""

import asyncio
import os
import sys
import threading
import time
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from os.path import realpath

from serial import Serial
from serial.tools import list_ports
from serial.tools.list_ports_common import ListPortInfo

from kemps.handsets.connection import Connection
from kemps.handsets.switchboard import Switchboard
from kemps.links.trouble import Trouble, listing_trouble, serial_trouble
from kemps.support.tasks import Tasks
from kemps.timing.link_kinds import USB
from kemps.timing.realtime import Realtime
from kemps.timing.scheduler import SECOND
from kemps_core.protocol import SHORT_FRAME
from kemps_core.protocol.channel import is_sealed
from kemps_core.protocol.lines import LineReader, to_line
from kemps_core.protocol.messages import Here, encode

MAX_QUEUED_FRAMES = 48

# In seconds.
LISTEN = 1.5  # an idle handset announces itself three times in this
_WRITE_TIMEOUT = 2.0
_READ_TIMEOUT = 0.2

# A thread for each port would double the wake-ups for a frame, which a Raspberry Pi would feel.
# Only on Linux is the event loop known to watch a serial port reliably, and on Windows it cannot.
LOOP_CAN_READ = sys.platform == "linux"
_CHUNK = 4096

_BAUD = 115_200  # USB ignores it, except that 1200 would send a Pico to its bootloader
_HERE = encode(Here())


def open_port(name: str) -> Serial:
    """mpremote and Thonny take the same lock, so two programs never share a port's bytes."""
    return Serial(name, _BAUD, timeout=_READ_TIMEOUT, write_timeout=_WRITE_TIMEOUT, exclusive=True)


class SerialLink:
    """One open serial port. pyserial blocks, so it has a thread to write, and may have one to read.

    It writes nothing until the far end has spoken as a handset does.
    """

    def __init__(self, realtime: Realtime, switchboard: Switchboard, port: Serial) -> None:
        self.connection: Connection | None = None
        self._realtime = realtime
        self._switchboard = switchboard
        self._port = port
        self._unsent: deque[bytes] = deque(maxlen=MAX_QUEUED_FRAMES)
        self._lines = LineReader()
        self._wake_writer = threading.Event()
        self._ended = asyncio.Event()

    async def run(self) -> None:
        loop = self._realtime.loop
        jobs = [self._write] if LOOP_CAN_READ else [self._write, self._read]
        threads = [threading.Thread(target=job, daemon=True) for job in jobs]
        for thread in threads:
            thread.start()
        if LOOP_CAN_READ:
            loop.add_reader(self._port.fileno(), self._read_what_waits)
        listening = loop.call_later(LISTEN, self._end_if_silent)
        try:
            await self._ended.wait()
        finally:
            if LOOP_CAN_READ:
                loop.remove_reader(self._port.fileno())
            listening.cancel()
            self._ended.set()
            if self.connection and not self.connection.closed:
                self._realtime.run(self.connection.lost)
            await asyncio.to_thread(self._close, threads)

    def _end_if_silent(self) -> None:
        if not self.connection:
            self._ended.set()

    def _read_what_waits(self) -> None:
        try:
            data = os.read(self._port.fileno(), _CHUNK)
        except BlockingIOError:
            return
        except OSError:
            data = b""
        if data:
            self._realtime.run(self._receive, data, self._realtime.now())
        else:
            self._ended.set()  # unplugged

    def _receive(self, data: bytes, arrived: int) -> None:
        for frame in self._lines.feed(data):
            if self.connection:
                self.connection.receive(frame, arrived)
            elif _from_a_handset(frame) and not self._ended.is_set():
                self.connection = self._switchboard.connect(USB, self._send, self._ended.set)

    def _send(self, frame: bytes) -> None:
        self._unsent.append(to_line(frame))
        self._wake_writer.set()

    # The rest runs on other threads.

    def _read(self) -> None:
        with suppress(OSError):
            while not self._ended.is_set():
                if data := self._port.read(1):
                    data += self._port.read(self._port.in_waiting)
                    self._realtime.run_from_thread(self._receive, data, self._realtime.now())
        self._realtime.loop.call_soon_threadsafe(self._ended.set)

    def _write(self) -> None:
        with suppress(OSError):
            while not self._ended.is_set():
                self._wake_writer.wait()
                self._wake_writer.clear()
                while self._unsent and not self._ended.is_set():
                    self._port.write(self._unsent.popleft())
        self._realtime.loop.call_soon_threadsafe(self._ended.set)

    def _close(self, threads: list[threading.Thread]) -> None:
        self._wake_writer.set()
        self._port.cancel_read()
        self._port.cancel_write()
        for thread in threads:
            thread.join()
        with suppress(Exception):  # unplugged: termios raises an error of its own
            self._port.reset_output_buffer()  # or Linux waits 30 s for a frozen board to take it
        with suppress(OSError):
            self._port.close()


def _from_a_handset(frame: bytes) -> bool:
    """One that was playing with a hub that has died is still sending it sealed frames."""
    return frame == _HERE or (len(frame) == SHORT_FRAME and is_sealed(frame))


MICROPYTHON_ON_A_PICO = (0x2E8A, 0x0005)
WINDOWS_DEVICES = "\\\\.\\"  # what may stand before a name such as COM12

_POLL, _GLANCE = 0.5, 0.05  # seconds
# A handset can take some seconds to start, or to give up on a hub that was killed.
MAX_SILENT_TRIES = 5
_TRIES_AT_START = 3
_REST = SECOND
_LISTING_RETRIES = 5


def picos() -> list[ListPortInfo]:
    return [port for port in _all_ports() if (port.vid, port.pid) == MICROPYTHON_ON_A_PICO]


def pico_ports() -> list[str]:
    return sorted(port.device for port in picos())


def _all_ports() -> list[ListPortInfo]:
    """pyserial raises if any device is unplugged while it reads that device's details."""
    for _ in range(_LISTING_RETRIES):
        with suppress(TypeError, OSError):
            return list(list_ports.comports())
        time.sleep(_GLANCE)
    return list(list_ports.comports())


def _true_name(port: str) -> str:
    """On Windows, `realpath` would open the port, which only one program can do at a time."""
    return port.upper().removeprefix(WINDOWS_DEVICES) if sys.platform == "win32" else realpath(port)


@dataclass
class Cable:
    name: str
    named: bool
    busy: bool = False
    link: SerialLink | None = None
    trouble: Trouble | None = None
    silent_tries: int = 0
    next_try: int = 0

    @property
    def proven(self) -> bool:
        return bool(self.link and self.link.connection and self.link.connection.remote)


class Cables:
    """A Pico that stays silent is somebody's project, and is left alone until it is replugged."""

    def __init__(
        self, realtime: Realtime, switchboard: Switchboard, tasks: Tasks, devices: Sequence[str]
    ) -> None:
        self.ports = {name: Cable(name, named=True) for name in devices}
        self._realtime = realtime
        self._switchboard = switchboard
        self._tasks = tasks
        self._listing_trouble: Trouble | None = None
        self.listed = asyncio.Event()

    @property
    def troubles(self) -> list[Trouble]:
        found = [self._listing_trouble, *(port.trouble for port in self.ports.values())]
        return [trouble for trouble in found if trouble]

    @property
    def usable(self) -> list[Cable]:
        return [port for port in self.ports.values() if not port.trouble]

    async def run(self) -> None:
        while True:
            await self._list()
            for port in self.ports.values():
                wanted = port.named or port.silent_tries < MAX_SILENT_TRIES
                if wanted and not port.busy and self._realtime.now() >= port.next_try:
                    port.busy = True
                    self._tasks.start(self._try(port))
            self.listed.set()
            await asyncio.sleep(_POLL)

    async def first_round(self) -> None:
        """Waits while the ports that are there now are first listened to."""
        await self.listed.wait()
        for _ in range(round(LISTEN / _GLANCE)):
            if all(port.silent_tries or port.proven for port in self.usable):
                return
            await asyncio.sleep(_GLANCE)

    async def hear_a_handset(self) -> bool:
        """Waits until one speaks, or every port has had time enough to."""
        await self.listed.wait()
        while any(port.silent_tries < _TRIES_AT_START for port in self.usable):
            if any(port.link and port.link.connection for port in self.usable):
                return True
            await asyncio.sleep(_GLANCE)
        return False

    async def _list(self) -> None:
        """If the system cannot list its ports, those already known carry on, as does Bluetooth."""
        notices = self._switchboard.notices
        try:
            self._take_stock(await asyncio.to_thread(pico_ports))
        except Exception as error:  # each system's listing has errors of its own
            self._listing_trouble = trouble = listing_trouble(error)
            self._realtime.run(notices.post, "usb", str(trouble))
        else:
            self._listing_trouble = None
            self._realtime.run(notices.withdraw, "usb")

    def _take_stock(self, found: list[str]) -> None:
        named = {_true_name(port.name) for port in self.ports.values() if port.named}
        for name in found:
            if _true_name(name) not in named:
                self.ports.setdefault(name, Cable(name, named=False))
        for port in [*self.ports.values()]:
            if not (port.named or port.busy or port.name in found):
                self._report(port, None)
                del self.ports[port.name]

    async def _try(self, port: Cable) -> None:
        try:
            opened = await asyncio.to_thread(open_port, port.name)
        except Exception as error:  # termios has an error of its own, which pyserial lets through
            self._report(port, serial_trouble(port.name, error))
        else:
            self._report(port, None)
            port.link = link = SerialLink(self._realtime, self._switchboard, opened)
            await link.run()
            port.silent_tries = 0 if link.connection else port.silent_tries + 1
            # The port lies free for longer each time, so that mpremote can have it.
            rest = min(port.silent_tries, MAX_SILENT_TRIES) * _REST
            port.next_try = self._realtime.now() + rest
        finally:
            port.busy, port.link = False, None

    def _report(self, port: Cable, trouble: Trouble | None) -> None:
        port.trouble = trouble
        notices, code = self._switchboard.notices, f"usb {port.name}"
        if trouble and (port.named or not trouble.passing):
            self._realtime.run(notices.post, code, str(trouble))
        else:
            self._realtime.run(notices.withdraw, code)
