"""Stand-in boards and the computer that they talk to: its Bluetooth, its USB ports, its hub."""

import functools
import os
import subprocess
from contextlib import ExitStack

from serial.tools import list_ports

from kemps.handsets.keyring import Keyring
from tests.support import computer
from tests.support.bluetooth import Bluetooth
from tests.support.board import Board
from tests.support.listener import Listener
from tests.support.python import start_module


class Rig(ExitStack):
    """Whatever it starts ends with it."""

    def __init__(self, folder, monkeypatch):
        super().__init__()
        self.folder = folder
        self.bluetooth = None
        self.monkeypatch = monkeypatch
        monkeypatch.setattr(list_ports, "comports", functools.partial(computer.ports, folder))

    def add_bluetooth(self, **options):
        """Only the boards that come after this can reach it."""
        return self.use_bluetooth(self.enter_context(Bluetooth(**options)))

    def use_bluetooth(self, bluetooth):
        self.bluetooth = bluetooth
        self.monkeypatch.setenv("DBUS_SYSTEM_BUS_ADDRESS", bluetooth.bus)
        return bluetooth

    def board(self, name, *, paired=True, **options):
        """Switched on. `options` are those of `Board`."""
        defaults = {
            "air": self.bluetooth and self.bluetooth.air,
            "key": os.urandom(16) if paired else None,
            "settings": {"name": name},
        }
        options = defaults | options
        board = Board(self.folder / name, **options)
        if paired:
            Keyring.of_this_user().put(board.handset_id, options["key"])
        return self.enter_context(board)

    def listen(self, **options):
        return self.enter_context(Listener(**options))

    def start(self, *arguments, **popen):
        """`kemps`, as a process."""
        process = start_module(computer.__name__, self.folder, *arguments, text=True, **popen)
        self.enter_context(process)
        self.callback(process.kill)
        return process

    def run(self, *arguments):
        process = self.start(*arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        out, err = process.communicate(timeout=60)
        return subprocess.CompletedProcess(arguments, process.returncode, out, err)
