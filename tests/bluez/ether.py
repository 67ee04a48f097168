"""The air between the stand-in boards and the guest's adapter. computer.py runs it as a process.

python -m tests.bluez.ether HCI_SOCKET
"""

import asyncio
import contextlib
import socket
import sys
import time
from collections import defaultdict
from types import SimpleNamespace

from bumble.transport.common import PacketParser

from tests.bluez.controller import Adapter, Error
from tests.bluez.peripheral import Peripheral
from tests.support.air import unpack
from tests.support.calls import answer_calls

_HCI_RESET = bytes.fromhex("01030c00")
_SWITCHED_OFF_AFTER = 2.0  # any sooner, and the board's process may only be starved


class Ether:
    def __init__(self):
        self._adapter = Adapter(self._in_reach)
        self._parser = None
        self._peripherals = {}  # by their sockets, so that a reboot makes a new one
        self._faded_until = defaultdict(float)
        self._socket = socket.socket(type=socket.SOCK_DGRAM)
        self._socket.bind(("127.0.0.1", 0))
        asyncio.get_running_loop().add_reader(self._socket, self._hear)

    # What a test can ask for

    def port(self):
        return self._socket.getsockname()[1]

    def fade(self, address, seconds):
        """Nothing gets through for so long."""
        self._faded_until[address] = time.monotonic() + seconds

    def connects(self, address):
        return self._adapter.connects[address]

    def scans(self):
        return self._adapter.scans

    def unplug(self):
        """The adapter is deaf and dumb until it is reset, since a bare serial port echoes."""
        self._parser = None
        self._adapter.connects.clear()

    def links(self):
        """The interval and the supervision timeout of each, in milliseconds, by address."""
        return {
            link.peripheral.address: [round(link.interval * 1000), round(link.timeout * 1000)]
            for link in self._adapter.links.values()
        }

    # The boards' side

    def _in_reach(self, peripheral):
        now = time.monotonic()
        powered = now - peripheral.heard_at < _SWITCHED_OFF_AFTER
        return powered and now >= self._faded_until[peripheral.address]

    def _hear(self):
        packet, radio = self._socket.recvfrom(2048)
        address, kind, rest = unpack(packet)
        if radio not in self._peripherals:
            self._peripherals[radio] = Peripheral(
                address, lambda packet: self._socket.sendto(packet, radio)
            )
        peripheral = self._peripherals[radio]
        peripheral.heard_at = time.monotonic()
        if kind == b"T" and not peripheral.server:
            peripheral.serve(rest)
        elif link := peripheral.link:
            if kind == b"K":
                peripheral.transmit(b"K")
            elif kind == b"N":
                peripheral.notify(rest[0], rest[1:])
            elif kind == b"D":
                link.at_next_event(lambda: link.end(Error.REMOTE_USER_TERMINATED_CONNECTION_ERROR))
        elif kind == b"A":
            peripheral.advert = rest
            if not peripheral.server:
                peripheral.transmit(b"T")
            elif self._in_reach(peripheral):
                self._adapter.hear_advert(peripheral)

    # The computer's side

    async def serve_hci(self, reader, writer):
        self._adapter.host = SimpleNamespace(on_packet=lambda p: self._parser and writer.write(p))
        with contextlib.suppress(ConnectionError):
            while data := await reader.read(4096):
                if not self._parser and _HCI_RESET in data:
                    self._parser, data = PacketParser(self._adapter), data[data.find(_HCI_RESET) :]
                if self._parser:
                    self._parser.feed_data(data)


async def serve(hci_socket):
    ether = Ether()
    await asyncio.start_unix_server(ether.serve_hci, hci_socket)
    await answer_calls(ether)


if __name__ == "__main__":
    asyncio.run(serve(sys.argv[1]))
