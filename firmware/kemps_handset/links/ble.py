"""The BLE peripheral."""

import gc
from collections import deque

import machine
import micropython

from kemps_core.protocol import LONGEST_FRAME, SERVICE_UUID, TO_HANDSET_UUID, TO_HUB_UUID
from kemps_core.protocol.ticks import since
from kemps_handset.drivers.clock import ticks
from kemps_handset.links.usb import CTRL_C
from kemps_handset.logic.handset import Handset

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from bluetooth import BLE

_CONNECT = 1
_DISCONNECT = 2
_WRITE = 3
_FORGOTTEN = 8  # how BTstack reports the end of a connection that it has no record of
_MTU = 21
_ATT_HEADER = 3
_WRITE_NO_RESPONSE = 0x04
_NOTIFY = 0x10
_ADVERT_US = 30_000  # Linux needs two adverts to connect, so this sets how soon a link is back
_MAX_QUEUED_WRITES = 32
# After many hours the radio can start to drop every link within seconds, until it is reset.
_SHORT_LINK_US = 10_000_000
_SHORT_LINKS_BEFORE_RESET = 6


def _field(kind: int, value: bytes) -> bytes:
    return bytes([len(value) + 1, kind]) + value


def _free_heap() -> int:
    gc.collect()
    return gc.mem_free()


def start_radio(ble: "BLE") -> None:
    """A Ctrl-C that lands in here would wedge the radio until the power is cut."""
    micropython.kbd_intr(-1)
    try:
        ble.active(True)
    finally:
        micropython.kbd_intr(CTRL_C)


class BleLink:
    def __init__(self, handset: Handset) -> None:
        import bluetooth  # a Pico without a radio has none, and plays by cable

        self._handset = handset
        self._session = handset.radio
        self._events: deque[tuple[int, Any, int]] = deque((), _MAX_QUEUED_WRITES + 8)
        self._connection: int | None = None
        self._advertising: bool | None = None
        self._new_link_at: int | None = None
        self._short_links = 0
        self._ctrl_c = False

        service: Any = bluetooth.UUID(SERVICE_UUID)
        # Each must fit 31 bytes, which a Pico does not check: 21 here, and at most 21 below.
        self._advert = _field(0x01, b"\x06") + _field(0x07, bytes(service))
        name = (b"Kemps " + handset.credentials.name.encode()).strip()
        self._scan_response = _field(0x09, name)

        self._ble: Any = bluetooth.BLE()  # its stubs have several signatures wrong
        start_radio(self._ble)
        self._ble.config(gap_name=name)  # or a computer that has connected lists "MPY BTSTACK"
        characteristics = (
            (bluetooth.UUID(TO_HANDSET_UUID), _WRITE_NO_RESPONSE),
            (bluetooth.UUID(TO_HUB_UUID), _NOTIFY),
        )
        handles = self._ble.gatts_register_services(((service, characteristics),))
        self._incoming, self._outgoing = handles[0]
        self._ble.gatts_set_buffer(self._incoming, LONGEST_FRAME)  # or a write is cut at 20 bytes
        self._ble.irq(self._queue_event)
        self._first_heap = self._heap = _free_heap()

    def receive(self) -> None:
        if self._ctrl_c:
            raise KeyboardInterrupt
        for _ in range(len(self._events)):
            event, value, at = self._events.popleft()
            if event == _WRITE:
                self._handset.receive(self._session, value, at)
            elif event == _CONNECT:
                self._connection = value
                self._new_link_at = at
                self._session.opened(at)
            elif event == _MTU:
                self._session.longest_frame = min(value - _ATT_HEADER, LONGEST_FRAME)
            else:
                self._disconnected()
        if self._new_link_at is not None and since(self._new_link_at, ticks()) > _SHORT_LINK_US:
            self._new_link_at = None
            self._short_links = 0
        if self._needs_its_heap_back():
            machine.reset()

    def send(self) -> None:
        session = self._session
        try:
            if self._connection is None:
                self._advertise(not self._handset.cable.proven)
            elif session.hang_up:
                session.hang_up = False
                self._ble.gap_disconnect(self._connection)
            else:
                while session.outgoing:
                    self._handset.sent(ticks())
                    self._ble.gatts_notify(
                        self._connection, self._outgoing, session.outgoing.pop(0)
                    )
        except OSError:
            # The link is dying. Presses are sent again, and the next beat replaces a lost one.
            session.outgoing.clear()

    def close(self) -> None:
        try:
            self._ble.active(False)
        except OSError:
            pass  # it timed out, which must not turn a Ctrl-C into a crash

    def _disconnected(self) -> None:
        # Only the hub's links count, so that a stranger cannot reboot us.
        if self._session.proven and self._new_link_at is not None:
            self._short_links += 1
            if self._short_links == _SHORT_LINKS_BEFORE_RESET:
                machine.reset()
        self._connection = self._new_link_at = None
        self._session.closed()
        self._advertising = None  # a Pico resumes by itself; other ports do not
        self._heap = _free_heap()

    def _needs_its_heap_back(self) -> bool:
        """BTstack never frees the notifications that it had queued for a link that drops.

        Only a reset does. It waits for the hand to end, unless the heap would not last that long.
        """
        handset = self._handset
        least = self._first_heap // (4 if handset.in_hand else 2)
        return self._heap < least and not handset.outbox.waiting

    def _advertise(self, on: bool) -> None:
        if on != self._advertising:
            interval = _ADVERT_US if on else None
            self._ble.gap_advertise(interval, self._advert, resp_data=self._scan_response)
            self._advertising = on

    def _queue_event(self, event: int, data: "tuple[Any, ...]") -> None:
        at = ticks()
        try:
            if event == _WRITE:
                # Read it here: the next write replaces it.
                if data[1] == self._incoming and len(self._events) < _MAX_QUEUED_WRITES:
                    self._events.append((event, self._ble.gatts_read(self._incoming), at))
            elif event == _MTU:
                self._events.append((event, data[1], at))
            elif event in (_CONNECT, _DISCONNECT, _FORGOTTEN):
                self._events.append((event, data[0], at))
        except (OSError, MemoryError):
            pass  # an exception that escapes removes this handler, and the link goes deaf
        except KeyboardInterrupt:
            self._ctrl_c = True  # here it would be swallowed, and mpremote kept out
