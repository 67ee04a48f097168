"""What QEMU boots: a Debian release's kernel, and a RAM disk that holds its bluetoothd."""

import functools
import lzma
import re
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

from elftools.elf.elffile import ELFFile

from tests.bluez import debian

RELEASES = {"linux-6.1": "bookworm", "linux-6.12": "trixie"}
READY = "GUEST-READY"

_PROGRAMS = ("libexec/bluetooth/bluetoothd", "bin/btattach", "bin/socat")
_MODULES = (
    *("virtio_pci", "virtio_console"),  # the ways out to the tests
    *("sha512_generic", "ctr", "jitterentropy_rng", "drbg", "ecb", "cmac"),  # asked for by name
    "hci_uart",
)
_FOLDERS = ("bin", "dev", "lib", "lib64", "modules", "proc", "run", "sys", "etc/bluetooth")

# It obeys a line at a time. An interactive shell would, too, but can exit when a child does.
_INIT = f"""#!/bin/busybox sh
/bin/busybox --install -s /bin
mount -t proc proc /proc
mount -t sysfs sysfs /sys
mount -t devtmpfs dev /dev
mount -t debugfs debug /sys/kernel/debug
mkdir -p /var/lib/bluetooth
for module in /modules/*; do insmod $module; done
until port=$(grep -l bus /sys/class/virtio-ports/*/name); do sleep 0.1; done
ln -s /dev/$(basename $(dirname $port)) /dev/bus-port
export DBUS_SYSTEM_BUS_ADDRESS=unix:path=/run/bus
stty -echo
echo {READY}
while :; do read -r line && eval "$line"; done
"""


@dataclass(frozen=True)
class Guest:
    kernel: Path
    ram_disk: Path


def host_program(name):
    """The start of a command that runs QEMU or BusyBox, on the libraries that came with it."""
    root = debian.TOOLS / "host"
    with debian.made_once(root) as to_make:
        if to_make:
            debian.unpack("trixie", ["qemu-system-x86", "busybox"], root)
    loader = next(root.glob("usr/lib/*/ld-linux*"))
    command = [loader, "--library-path", loader.parent, root / "usr/bin" / name]
    if name.startswith("qemu"):
        command += ["-L", root / "usr/share/qemu", "-L", root / "usr/share/seabios"]
    return command


def guest(release):
    folder = debian.TOOLS / release
    made = Guest(folder / "kernel", folder / "ram-disk")
    with debian.made_once(folder) as to_make:
        if to_make:
            root, disk = folder / "root", folder / "disk"
            packages = ["bluez", "busybox-static", "socat"]
            debian.unpack(release, packages, root, architecture="amd64", kernel=True)
            shutil.copy(next(root.glob("boot/vmlinuz-*")), made.kernel)
            _fill(disk, root)
            _pack(disk, made.ram_disk)
            shutil.rmtree(root)
            shutil.rmtree(disk)
    return made


def _fill(disk, root):
    for folder in _FOLDERS:
        (disk / folder).mkdir(parents=True)
    (disk / "init").write_text(_INIT)
    (disk / "init").chmod(0o755)
    shutil.copy(next(root.glob("**/bin/busybox")), disk / "bin")
    shutil.copy(root / "etc/bluetooth/main.conf", disk / "etc/bluetooth")

    libraries = {path.name: path for path in root.glob("**/x86_64-linux-gnu/*.so*")}

    @functools.cache
    def add_libraries_of(path):
        with path.open("rb") as file:
            tags = ELFFile(file).get_section_by_name(".dynamic").iter_tags("DT_NEEDED")
            for name in [tag.needed for tag in tags]:
                shutil.copy(libraries[name], disk / ("lib64" if "ld-linux" in name else "lib"))
                add_libraries_of(libraries[name])

    for program in _PROGRAMS:
        shutil.copy(root / "usr" / program, disk / "bin")
        add_libraries_of(root / "usr" / program)

    modules = {_module_name(path.name): path for path in root.glob("**/kernel/**/*.ko*")}

    @functools.cache
    def add_module(name):
        """After those that it depends on. One that is missing is built into the kernel."""
        if path := modules.get(name):
            code = path.read_bytes()
            code = lzma.decompress(code) if path.suffix == ".xz" else code
            for needed in re.search(rb"\0depends=([^\0]*)", code)[1].decode().split(","):
                add_module(_module_name(needed))
            number = len([*(disk / "modules").iterdir()])
            (disk / "modules" / f"{number:02}-{name}.ko").write_bytes(code)

    for name in _MODULES:
        add_module(name)


def _module_name(file_name):
    return file_name.partition(".")[0].replace("-", "_")


def _pack(disk, archive):
    names = "\n".join(str(path.relative_to(disk)) for path in sorted(disk.rglob("*")))
    cpio = [*host_program("busybox"), "cpio", "-o", "-H", "newc", "-R", "0:0", "-F", archive]
    subprocess.run(cpio, cwd=disk, input=names, text=True, check=True)
