"""A Pico's BLE peripheral. Its radio is UDP on loopback: see tests/support/air.py."""

import errno
import socket

import world

_CONNECT, _DISCONNECT, _WRITE, _PERIPHERAL_DISCONNECT, _MTU_EXCHANGED = 1, 2, 3, 8, 21
_FIRST_MTU, _ATT_HEADER = 23, 3
_FIRST_BUFFER = 20
_CONTROLLER_BUFFERS = 3
_QUEUE_ENTRY = 32  # on a Pico: the binding's record of a notification, and the heap's of that
_MAX_ADVERT = 31
_QUICKEST_ADVERT_US = 20_000
_PULSE_US = 100_000
_SUPERVISION_US = 2_000_000
_ADDRESS = bytes.fromhex(world.config["unique_id"])[:6]


def UUID(text):
    return bytes(reversed(bytes.fromhex(text.replace("-", ""))))


class _Ble:
    def __init__(self):
        self._active = False
        self._handler = self._advert = self._connection = self._socket = None
        self._table = b""
        self._values = {}
        self._buffers = {}
        self._mtu = _FIRST_MTU
        self._in_controller = 0
        self._queued = []  # on the heap, until the controller has room
        self._leaked = None  # those of links that dropped, as a linked list
        self._pulse_us = _PULSE_US
        self._connections = 0
        self._heard_at = 0

    def active(self, on):
        world.may_fail("active" if on else "inactive")
        if on and not self._socket and world.config["air"]:
            self._air = socket.getaddrinfo("127.0.0.1", world.config["air"])[0][-1]
            self._socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
            self._socket.bind(socket.getaddrinfo("127.0.0.1", 0)[0][-1])
            world.watch(self._socket, self._hear)
            self._pulse(None)
        if not on:
            self._transmit(b"D")
            self._advert = self._connection = None
        self._active = world.bluetooth_active = on
        world.radio_powered |= on

    def config(self, *, gap_name):
        self._require(self._active, errno.ENODEV)

    def irq(self, handler):
        self._handler = handler

    def gatts_register_services(self, services):
        self._require(self._active, errno.ENODEV)
        ((self._table, characteristics),) = services
        handles = []
        for uuid, flags in characteristics:
            handles.append(9 + 2 * len(handles))
            self._values[handles[-1]] = b""
            self._buffers[handles[-1]] = _FIRST_BUFFER
            self._table += uuid + bytes([flags, handles[-1]])
        return (tuple(handles),)

    def gap_advertise(self, interval_us, adv_data=None, *, resp_data=None):
        world.report("advertising", int(interval_us is not None))
        if interval_us is None:
            self._advert = None
            return
        self._require(self._active, errno.ENODEV)
        if max(len(adv_data), len(resp_data or b"")) > _MAX_ADVERT:
            world.report("misuse", "an advert over 31 bytes overruns a Pico's stack")
        if interval_us < _QUICKEST_ADVERT_US:
            world.report("misuse", "Bluetooth allows no advert more often than every 20 ms")
        self._advert = adv_data + (resp_data or b"")
        self._pulse_us = interval_us

    def gap_disconnect(self, connection):
        if connection == self._connection:
            self._transmit(b"D")
            world.schedule(world.now_us() + 10_000, self._lose, connection)
        else:  # BTstack ends a connection that it does not know as if we were the central
            self._event(_PERIPHERAL_DISCONNECT, [connection, 0xFF, memoryview(bytearray(6))])
        return True

    def gatts_read(self, handle):
        world.may_fail("gatts_read")
        return self._values[handle]

    def gatts_set_buffer(self, handle, size):
        self._buffers[handle] = size

    def gatts_notify(self, connection, handle, data):
        world.may_fail("gatts_notify")
        self._require(connection is not None and connection == self._connection, errno.EINVAL)
        data = data[: self._mtu - _ATT_HEADER]
        if self._in_controller < _CONTROLLER_BUFFERS:
            self._in_controller += 1
        else:
            self._queue(data)
        self._transmit(b"N" + bytes([handle]) + data)  # the air keeps the order, and this the cost

    def _queue(self, data):
        try:
            self._queued.append(b"\0" * (_QUEUE_ENTRY + len(data)))
        except MemoryError:
            world.report("misuse", "BTstack's binding writes through a failed allocation")

    def _require(self, condition, code):
        if not condition:
            raise OSError(code)

    def _transmit(self, packet):
        if self._socket:
            self._socket.sendto(_ADDRESS + packet, self._air)

    def _pulse(self, _):
        """The controller advertises and keeps a link up whatever the firmware is doing."""
        if self._connection is not None:
            self._transmit(b"K")
            if world.now_us() - self._heard_at > _SUPERVISION_US:
                self._lose(self._connection)
        elif self._advert:
            self._transmit(b"A" + self._advert)
        gap = self._pulse_us if self._connection is None and self._advert else _PULSE_US
        world.schedule(world.now_us() + gap, self._pulse)

    def _hear(self):
        self.obey(self._socket.recv(1024))

    def obey(self, packet):
        kind = packet[:1]
        self._heard_at = world.now_us()
        if kind == b"C" and self._advert and self._connection is None:
            self._connections += 1
            self._connection = 63 + self._connections
            self._mtu, self._in_controller = _FIRST_MTU, 0
            self._transmit(b"T" + self._table)
            self._event(_CONNECT, [self._connection, 0, memoryview(bytearray(6))])
        elif kind == b"T":
            self._transmit(b"T" + self._table)
        elif kind == b"G" and self._queued:
            self._queued.pop(0)
        elif kind == b"G":
            self._in_controller = max(0, self._in_controller - 1)
        elif kind == b"M" and self._connection is not None:
            self._mtu = int(packet[1:])
            self._event(_MTU_EXCHANGED, [self._connection, self._mtu])
        elif kind == b"F":  # a connection that failed is reported like any other
            self._event(_CONNECT, [0, 0, memoryview(bytearray(6))])
        elif kind == b"D":
            self._lose(self._connection)
        elif kind == b"W" and self._connection is not None and packet[1] in self._values:
            self._values[packet[1]] = packet[2 : 2 + self._buffers[packet[1]]]
            self._event(_WRITE, [self._connection, packet[1]])

    def _lose(self, connection):
        if connection is not None and connection == self._connection:
            self._connection = None
            self._leaked, self._queued = (self._queued, self._leaked), []
            self._event(_DISCONNECT, [connection, 0xFF, memoryview(bytearray(6))])

    def _event(self, event, data):
        try:
            if self._handler:
                self._handler(event, data)
        except BaseException as error:
            self._handler = None
            world.handler_failed(error)
        data.clear()  # on the device it lives on the C stack


_ble = _Ble()


def BLE():
    return _ble
