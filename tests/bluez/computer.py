"""A computer's real Bluetooth: Linux and bluetoothd in QEMU, on a private D-Bus on this side.

    with Linux("trixie") as linux, Board(folder, air=linux.air) as board:
        linux.fade(board, 0.5)

The guest has no network and is emulated, so it needs no root. It shows behaviour, and its times are
long ones.
"""

import contextlib
import os
import select
import socket
import subprocess
import sys
import tempfile
import threading
from pathlib import Path

import pytest

from tests.bluez import guest
from tests.support import dbus
from tests.support.calls import call
from tests.support.python import start_module
from tests.support.waiting import until

_BOOT_SECONDS = 150
_DONE = "COMMAND-DONE"
_SERVICE_GONE = b"<<GONE>>"  # a virtio port has no end of file to pass on


class Linux(contextlib.ExitStack):
    def __init__(self, release):
        super().__init__()
        if sys.platform != "linux":
            pytest.skip("bleak speaks D-Bus only on Linux")
        self._qemu_command = guest.host_program("qemu-system-x86_64")
        self._guest = guest.guest(release)
        self._service_runs = False

    def __enter__(self):
        try:
            self._boot()
        except BaseException:
            self.close()
            raise
        return self

    # bluetoothd

    def start_service(self):
        relay = "socat -t0 UNIX-LISTEN:/run/bus /dev/bus-port"
        self.shell(f"({relay}; printf '{_SERVICE_GONE.decode()}' >/dev/bus-port) & relay=$!")
        self.shell("until [ -e /run/bus ]; do sleep 0.05; done")
        self.shell("bluetoothd --nodetach >/dev/null 2>&1 & service=$!")
        self._service_runs = True
        until(lambda: self.adapter.get("Powered"), 60)

    def stop_service(self, signal="TERM"):
        if self._service_runs:
            self.shell(f"kill -{signal} $service; wait $service; wait $relay; rm -f /run/bus")
        self._service_runs = False

    def objects(self):
        """BlueZ's, as {path: {interface: properties}}."""
        manager = "org.freedesktop.DBus.ObjectManager"
        return dbus.ask(self.bus, "org.bluez", "/", manager, "GetManagedObjects") or {}

    @property
    def adapter(self):
        return self.objects().get("/org/bluez/hci0", {}).get("org.bluez.Adapter1", {})

    def power(self, on):
        dbus.set_flag(self.bus, "org.bluez", "/org/bluez/hci0", "org.bluez.Adapter1", "Powered", on)

    def _plug_adapter(self):
        self.shell("btattach -B /dev/hvc0 -P h4 >/dev/null 2>&1 & adapter=$!")
        self.shell("until [ -e /sys/class/bluetooth/hci0 ]; do sleep 0.05; done")

    def start_afresh(self):
        """As a computer that has never met a handset, and whose settings are Debian's."""
        self.stop_service()
        call(self._ether, "unplug")
        self.shell("kill $adapter; wait $adapter")
        self.shell("rm -rf /var/lib/bluetooth/*; cp /etc/main.conf /etc/bluetooth")
        self._plug_adapter()
        self.start_service()

    # The air

    def fade(self, board, seconds):
        call(self._ether, "fade", board.address, seconds)

    def connects(self, board):
        """How many links to it have come up."""
        return call(self._ether, "connects", board.address)

    @property
    def scans(self):
        return call(self._ether, "scans")

    def link(self, board):
        """Its interval and supervision timeout in milliseconds, or None."""
        return call(self._ether, "links").get(board.address)

    # The machine

    def shell(self, command):
        """Runs it in the guest, and gives what it printed."""
        self._qemu.stdin.write(f"{command}\necho {_DONE}\n".encode())
        return self._read_until(_DONE, 60)

    @contextlib.contextmanager
    def busy(self):
        """bluetoothd has to share the one processor."""
        self.shell("(while :; do :; done) & hog=$!")
        try:
            yield
        finally:
            self.shell("kill $hog")

    def _boot(self):
        # A socket's path must be short, and pytest's are not.
        folder = Path(self.enter_context(tempfile.TemporaryDirectory(prefix="kemps-linux-")))
        self.bus = dbus.address(folder)
        self._own(dbus.start(folder))
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self._ether = self._own(start_module("tests.bluez.ether", folder / "hci", **pipes))
        self.air = call(self._ether, "port")
        near, far = socket.socketpair()
        with far:
            # fmt: off
            command = [
                *self._qemu_command, "-accel", "tcg", "-m", "256", "-no-reboot", "-nodefaults",
                "-nic", "none", "-display", "none", "-serial", "stdio",
                "-kernel", self._guest.kernel, "-initrd", self._guest.ram_disk,
                "-append", "console=ttyS0 loglevel=1 panic=-1 mitigations=off cryptomgr.notests",
                "-device", "virtio-serial-pci",
                "-chardev", f"socket,id=hci,path={folder}/hci",
                "-device", "virtconsole,chardev=hci",
                "-chardev", f"socket,id=bus,fd={far.fileno()}",
                "-device", "virtserialport,chardev=bus,name=bus",
            ]
            # fmt: on
            qemu = subprocess.Popen(command, bufsize=0, pass_fds=[far.fileno()], **pipes)
        self._qemu = self._own(qemu)
        threading.Thread(target=_relay, args=[near, folder / "bus"], daemon=True).start()
        self._read_until(guest.READY, _BOOT_SECONDS)
        self.shell("cp /etc/bluetooth/main.conf /etc")
        self._plug_adapter()

    def _own(self, process):
        self.enter_context(process)
        self.callback(process.kill)
        return process

    def _read_until(self, marker, seconds):
        console, printed = self._qemu.stdout, b""
        while marker.encode() not in printed:
            assert select.select([console], [], [], seconds)[0], f"the guest hangs: {printed}"
            printed += (more := os.read(console.fileno(), 4096))
            assert more, f"the guest has ended: {printed}"
        return printed.decode(errors="replace").partition(marker)[0].replace("\r", "").strip()


def _relay(port, bus_path):
    """Joins each bluetoothd in turn, on the guest's virtio port, to the bus on this side."""
    with port, contextlib.suppress(OSError):
        while port.recv(1, socket.MSG_PEEK):
            with socket.socket(socket.AF_UNIX) as bus:
                bus.connect(str(bus_path))
                _carry(port, bus)


def _carry(port, bus):
    while True:
        source = select.select([port, bus], [], [])[0][0]
        data = source.recv(65536)
        (bus if source is port else port).sendall(data.removesuffix(_SERVICE_GONE))
        if not data or data.endswith(_SERVICE_GONE):
            return
