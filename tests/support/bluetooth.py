"""A computer's Bluetooth, for real bleak: bluez.py on a D-Bus of its own.

    with Bluetooth() as bluetooth, Board(folder, air=bluetooth.air) as board:
        bluetooth.set(board, interval=0.06)

A process finds it by DBUS_SYSTEM_BUS_ADDRESS, which is to be `bluetooth.bus`.
"""

import contextlib
import json
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from tests.support import dbus
from tests.support.calls import call
from tests.support.python import start_module


class Bluetooth:
    def __init__(self, **options):
        """`options` are those of `Bluez`."""
        if sys.platform != "linux":
            pytest.skip("bleak speaks D-Bus only on Linux")
        self._options = options
        self._service = None

    def __enter__(self):
        # A socket's path must be short, and pytest's are not.
        self._folder = Path(tempfile.mkdtemp(prefix="kemps-bus-"))
        self.bus = dbus.address(self._folder)
        self._air = socket.socket(type=socket.SOCK_DGRAM)
        self._air.bind(("127.0.0.1", 0))
        self.air = self._air.getsockname()[1]
        self.start_bus()
        self.start_service()
        return self

    def __exit__(self, *_):
        self.kill_service()
        self.kill_bus()
        self._air.close()
        shutil.rmtree(self._folder)

    def start_bus(self):
        self._daemon = dbus.start(self._folder)

    def kill_bus(self):
        self._daemon.kill()
        self._daemon.wait()

    def start_service(self):
        with contextlib.suppress(BlockingIOError):  # nobody heard what was sent meanwhile
            while True:
                self._air.recv(256, socket.MSG_DONTWAIT)
        air, options = self._air.fileno(), json.dumps(self._options)
        self._service = start_module(
            "tests.support.bluez",
            air,
            options,
            env={"DBUS_SYSTEM_BUS_ADDRESS": self.bus},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            pass_fds=[air],
        )
        self._call("state")

    def kill_service(self):
        if self._service:
            with self._service as service:
                service.kill()
            self._service = None

    def set(self, board, **conditions):
        """See `Conditions` in air.py."""
        self._call("set", board.address, **conditions)

    def set_capacity(self, links):
        self._call("set_capacity", links)

    def wedge_next_scan(self):
        """As when another program starts one at the same moment."""
        self._call("wedge_next_scan")

    def power(self, on):
        self._call("power", on)

    def drop(self, board):
        self._call("drop", board.address)

    def linked(self, board):
        return board.address in self._call("state")["linked"]

    def connects(self, board):
        """How many times a connection to it has been tried."""
        return self._call("state")["connects"].count(board.address)

    def delivered(self, board):
        """Of its latest frames, when each was sent and when it reached the host."""
        return self._call("delivered", board.address)

    @property
    def overlaps(self):
        """Scans and connects that were refused because another was under way."""
        return self._call("state")["overlaps"]

    @property
    def scans(self):
        return self._call("state")["scans"]

    def _call(self, name, *args, **keywords):
        return call(self._service, name, *args, **keywords)
