"""A computer's Bluetooth adapters. Only Linux lets a program list them, or choose."""

import asyncio
import configparser
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from kemps.support.phrases import phrase
from kemps.support.text import printable

SYSTEM = Path("/")
LINUX_SUPERVISION_MS = 420


@dataclass(frozen=True)
class Adapter:
    name: str  # such as hci0, which may change at a reboot
    address: str
    powered: bool
    on_usb: bool
    blocked: str  # "soft" by rfkill, "hard" by a switch or the computer's firmware, or ""

    def __str__(self) -> str:
        details = ", ".join(filter(None, (self.address, "USB" if self.on_usb else "")))
        return f"{self.name} ({details})" if details else self.name

    def is_called(self, wanted: str) -> bool:
        return wanted.strip().lower() in (self.name, self.address.lower())


class Unusable(Exception):
    """The adapter that was asked for cannot be had. The arguments are the cause and the remedy."""


async def list_adapters() -> list[Adapter]:
    """Empty on other systems, and if BlueZ cannot be asked: a scan then tells why."""
    if sys.platform != "linux":
        return []
    from kemps.links import bluez

    with suppress(Exception):  # D-Bus has errors of every kind
        async with asyncio.timeout(3), bluez.session() as session:
            found = session.having(bluez.ADAPTER).items()
        return [_adapter(path.rpartition("/")[2], properties) for path, properties in found]
    return []


async def choose(wanted: str | None) -> str | None:
    """Its name, or None for any that is on."""
    if wanted is None:
        return None
    if sys.platform != "linux":
        raise Unusable("Only Linux lets a program choose the adapter.", "Leave out --adapter.")
    adapters = await list_adapters()
    for adapter in adapters:
        if adapter.is_called(wanted):
            if not adapter.powered or adapter.blocked:
                raise Unusable(*why_off(adapter))
            return adapter.name
    if not adapters:
        return wanted.strip()
    listed = " or ".join(map(str, adapters))
    raise Unusable(
        phrase("There is no Bluetooth adapter {adapter}.", adapter=printable(wanted)),
        phrase("Choose {adapters}.", adapters=listed),
    )


def why_off(adapter: Adapter) -> tuple[str, str]:
    """The cause and the remedy."""
    if adapter.blocked == "hard":
        remedy = phrase(
            "Turn on the computer's wireless switch, or enable Bluetooth in its firmware."
        )
        return phrase("The adapter {adapter} is blocked by a switch.", adapter=adapter), remedy
    if adapter.blocked:
        return phrase("The adapter {adapter} is blocked.", adapter=adapter), phrase(
            "Run `rfkill unblock bluetooth`."
        )
    remedy = phrase(
        "In `bluetoothctl`, type `select {address}` and then `power on`.", address=adapter.address
    )
    return phrase("The adapter {adapter} is switched off.", adapter=adapter), remedy


def supervision_ms(adapter: Adapter) -> int:
    """For how long a link may be silent before it drops: by the kernel if it will say."""
    with suppress(OSError, ValueError):
        path = SYSTEM / "sys/kernel/debug/bluetooth" / adapter.name / "supervision_timeout"
        return 10 * int(path.read_text())
    with suppress(ValueError, KeyError):
        return 10 * int(link_settings()["connectionsupervisiontimeout"], 0)
    return LINUX_SUPERVISION_MS


def link_settings() -> dict[str, str]:
    """What BlueZ's own file says of Low Energy links, by lower-case key."""
    with suppress(OSError, ValueError, KeyError, configparser.Error):
        settings = configparser.ConfigParser(strict=False, interpolation=None)
        settings.read_string((SYSTEM / "etc/bluetooth/main.conf").read_text("utf-8-sig"))
        return dict(settings["LE"])
    return {}


def _adapter(name: str, properties: dict[str, object]) -> Adapter:
    folder = SYSTEM / "sys/class/bluetooth" / name
    blocked = "soft" if properties.get("PowerState") == "off-blocked" else ""
    for kind in ("soft", "hard"):
        with suppress(OSError):
            if any(path.read_text().strip() == "1" for path in folder.glob(f"rfkill*/{kind}")):
                blocked = kind
    on_usb = any(part.startswith("usb") for part in folder.resolve().parts)
    address = printable(str(properties.get("Address", "")))
    return Adapter(name, address, bool(properties.get("Powered")), on_usb, blocked)
