"""What the doctor says of the computer and of each handset, with the remedy for each fault."""

import os
import sys
from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from typing import Literal

from bleak.backends.device import BLEDevice

from kemps import __version__
from kemps.handsets.connection import Connection, State
from kemps.handsets.keyring import Keyring
from kemps.links.adapters import Adapter, supervision_ms, why_off
from kemps.links.trouble import SERIAL_PERMISSION, Trouble, here
from kemps.links.usb import Cables
from kemps.support import folders
from kemps.support.errors import UserError
from kemps.support.text import printable
from kemps.timing.scheduler import MS
from kemps_core.protocol import VERSION
from kemps_core.protocol.messages import LOW_BATTERY_MV

WEAK_SIGNAL_DBM = -80
SLOW_INTERVAL_MS = 20
VAGUE_CLOCK_MS = 5
SHORT_SUPERVISION_MS = 2000

_CLOSER = "Move the computer closer, and keep metal away from the handset's antenna."


@dataclass(frozen=True)
class Finding:
    topic: str
    status: Literal["ok", "note", "problem"]
    detail: str
    remedy: str = ""


def keys() -> tuple[Keyring, Finding]:
    try:
        keyring = Keyring.of_this_user()
    except UserError as error:
        return Keyring(), Finding("keys", "problem", str(error))
    folder = folders.config_dir().absolute()
    existing = next(path for path in (folder, *folder.parents) if os.path.exists(path))
    if not (existing.is_dir() and os.access(existing, os.W_OK)):
        remedy = "Set KEMPS_HOME to a folder that you can write to."
        return keyring, Finding("keys", "problem", f"Keys cannot be saved in {folder}.", remedy)
    return keyring, Finding("keys", "ok", f"The handsets' keys are kept in {folder}.")


def bluetooth(trouble: Trouble | None, taken: list[BLEDevice]) -> Iterator[Finding]:
    if trouble:
        remedy = f"{trouble.remedy} Handsets on USB cables need no Bluetooth."
        yield Finding("bluetooth", "problem", trouble.cause, remedy)
    else:
        yield Finding("bluetooth", "ok", "The adapter is on, and Kemps may scan with it.")
    for device in taken:
        yield Finding(
            "bluetooth",
            "note",
            f"{printable(device.name or device.address)} is connected to another program here.",
            "If that is `kemps play`, stop it to check this handset.",
        )


def adapters(found: list[Adapter], chosen: str | None) -> Iterator[Finding]:
    working = [adapter for adapter in found if adapter.powered and not adapter.blocked]
    for adapter in found:
        if adapter in working:
            yield Finding("adapter", "ok", f"{adapter} is on.")
        else:
            yield Finding("adapter", "note", *why_off(adapter))
    if chosen is None and len(working) > 1:
        best = max(working, key=lambda adapter: (adapter.on_usb, adapter.name))
        remedy = f"Choose one, as in `kemps play --adapter {best.address or best.name}`."
        yield Finding("adapter", "note", "Kemps may take any of these.", remedy)
    used = [adapter for adapter in working if chosen is None or adapter.is_called(chosen)]
    if used:
        timeout = min(map(supervision_ms, used))
        detail = f"A link drops after {timeout} ms of silence (the supervision timeout)."
        if timeout >= SHORT_SUPERVISION_MS:
            yield Finding("timeout", "ok", detail)
        else:
            remedy = (
                "For 2 s, set ConnectionSupervisionTimeout=200 under [LE] in "
                "/etc/bluetooth/main.conf, then run `sudo systemctl restart bluetooth`."
            )
            yield Finding("timeout", "note", detail, remedy)


def usb(cables: Cables, heard: Container[str]) -> Iterator[Finding]:
    for port in cables.ports.values():
        name = printable(port.name)
        if port.trouble:
            yield Finding("usb", "problem", port.trouble.cause, port.trouble.remedy)
        elif port.name in heard:
            yield Finding("usb", "ok", f"{name} is a handset.")
        else:
            remedy = "If it is a handset, plug it in again; if it is a new one, run `kemps flash`."
            yield Finding("usb", "note", f"{name} opens, but is not running Kemps.", remedy)
    if cables.ports:
        return
    if _may_open_serial_ports():
        yield Finding("usb", "ok", "No Pico is plugged in.")
    else:
        detail = "No Pico is plugged in, and you may not be allowed to open one."
        yield Finding("usb", "note", detail, SERIAL_PERMISSION)


def no_handsets(*, bluetooth_works: bool) -> Finding:
    how = "Switch one on" if bluetooth_works else "Plug one in with a USB cable"
    remedy = f"{how}, and run this again. `kemps sim` plays without any."
    return Finding("handsets", "note", "No handset is in reach.", remedy)


def _may_open_serial_ports() -> bool:
    if sys.platform != "linux":
        return True
    import grp

    groups = {group.gr_gid for group in grp.getgrall() if group.gr_name in ("dialout", "uucp")}
    return os.geteuid() == 0 or bool(groups & {os.getegid(), *os.getgroups()})


@dataclass
class HandsetReport:
    """What could not be learnt is None."""

    link: str
    address: str  # or serial port
    name: str = ""
    signal_dbm: int | None = None
    id: str | None = None
    paired: bool = False
    firmware: str | None = None
    battery_mv: int | None = None
    interval_ms: float | None = None
    clock_uncertainty_ms: float | None = None
    findings: list[Finding] = field(default_factory=list)


def fill_in(report: HandsetReport, connection: Connection | None) -> None:
    """With what its connection shows, and what to do about that."""
    remote = connection.remote if connection else None
    if connection:
        report.id = connection.handset_id.hex() or None
    if not remote:
        report.findings.append(_why_not(connection))
        return
    report.paired = True
    report.name = remote.name
    report.firmware = remote.firmware or None
    report.battery_mv = remote.battery_mv or None
    if remote.clock.interval_us:
        report.interval_ms = remote.clock.interval_us / MS
    if remote.clock.ready:
        report.clock_uncertainty_ms = round(remote.clock.uncertainty.us / MS, 2)
    report.findings += health(report, present=remote.present)


def _why_not(connection: Connection | None) -> Finding:
    if connection is None:
        remedy = "Switch it off and on. An adapter holds only a few links: unplug other devices."
        return Finding("link", "problem", "It advertises, but no link came up.", remedy)
    if connection.state is State.OTHER_VERSION:
        detail = f"It speaks protocol {connection.version}, and this hub {VERSION}."
        return Finding("firmware", "problem", detail, connection.version_remedy)
    remedy = "If it is yours, run `kemps flash`, or start `kemps play` and do as its display says."
    return Finding("pairing", "note", "It is not paired with this computer.", remedy)


def health(report: HandsetReport, *, present: bool) -> Iterator[Finding]:
    if not present:
        yield Finding("link", "problem", "Its link came up, but did not last.", _CLOSER)
    if report.firmware and report.firmware != __version__:
        detail = f"Its firmware is {report.firmware}, and this hub has {__version__}."
        yield Finding("firmware", "note", detail, "`kemps flash` brings it into line.")
    if report.battery_mv and report.battery_mv < LOW_BATTERY_MV:
        yield Finding("battery", "problem", "Its battery is low.", "Change the cells.")
    if report.signal_dbm is not None and report.signal_dbm < WEAK_SIGNAL_DBM:
        yield Finding("signal", "note", "Its signal is weak.", _CLOSER)
    if report.interval_ms and report.interval_ms > SLOW_INTERVAL_MS:
        detail = f"It is heard every {report.interval_ms:g} ms. That is fair, but slows rulings."
        yield Finding("interval", "note", detail, _how_to_shorten_the_interval())
    if report.clock_uncertainty_ms and report.clock_uncertainty_ms > VAGUE_CLOCK_MS:
        remedy = "It sharpens with time: try --seconds 30. If it does not, use a USB cable."
        yield Finding("clock", "note", "Its close races would be photo finishes.", remedy)


def _how_to_shorten_the_interval() -> str:
    return here(
        linux="For 15 ms, set MinConnectionInterval=12 and MaxConnectionInterval=12 under [LE] in "
        "/etc/bluetooth/main.conf, then run `sudo systemctl restart bluetooth`.",
        macos="macOS has no setting for it. A USB cable is quicker.",
        windows="Windows has no setting for it. A USB cable is quicker.",
    )
