"""Scanning and connecting on Linux, where BlueZ has races that bleak does not mend.

Each scan and each connect has a D-Bus connection of its own. BlueZ keeps its state by connection,
so whatever it has got wrong ends with that. bleak then takes over the link, and carries the frames.
"""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any

from bleak.backends.bluezdbus.manager import get_global_bluez_manager
from bleak.backends.device import BLEDevice
from bleak.exc import BleakBluetoothNotAvailableError, BleakDBusError, BleakError
from bleak.exc import BleakBluetoothNotAvailableReason as Reason
from dbus_fast import AuthError, BusType, Message, MessageType, Variant, unpack_variants
from dbus_fast.aio import MessageBus

from kemps.links.portable import Central
from kemps_core.protocol import SERVICE_UUID, TO_HANDSET_UUID, TO_HUB_UUID

ADAPTER = "org.bluez.Adapter1"
_DEVICE = "org.bluez.Device1"
_CHARACTERISTIC = "org.bluez.GattCharacteristic1"
_OBJECTS = "org.freedesktop.DBus.ObjectManager"
_BUS = "org.freedesktop.DBus"
_SIGNALS = (
    f"sender='org.bluez',interface='{_OBJECTS}'",
    f"sender='org.bluez',member='PropertiesChanged',arg0='{_DEVICE}'",
)
_LOST_IN_THE_AIR = "le-connection-abort-by-local"  # beside Wi-Fi, up to nine tries in ten

# In seconds.
_ANSWER = 1.5  # of two clients that start or stop a scan at once, one is never answered
_EXPORT = 2.0  # `ServicesResolved` can come this long before the characteristics that it announces

Properties = dict[str, Any]


class Bluez:
    """BlueZ's objects, kept up to date, as {path: {interface: properties}}."""

    def __init__(self, bus: MessageBus) -> None:
        self.objects: dict[str, dict[str, Properties]] = {}
        self.service = ""  # bluetoothd's name on the bus, which is new for each run of it
        self.on_advert: Callable[[str, Properties], None] = lambda path, device: None
        self._bus = bus
        self._changed = asyncio.Event()

    async def start(self) -> None:
        self._bus.add_message_handler(self._follow)
        for rule in _SIGNALS:
            await self._ask(Message(_BUS, "/", _BUS, "AddMatch", signature="s", body=[rule]))
        reply = await self.call("/", _OBJECTS, "GetManagedObjects")
        self.service, self.objects = reply.sender or "", unpack_variants(reply.body[0])

    def having(self, interface: str) -> dict[str, Properties]:
        return {path: it[interface] for path, it in sorted(self.objects.items()) if interface in it}

    async def call(
        self, path: str, interface: str, method: str, signature: str = "", *body: object
    ) -> Message:
        message = Message("org.bluez", path, interface, method, signature=signature, body=[*body])
        return await self._ask(message)

    async def tell(self, path: str, interface: str, method: str) -> None:
        """Without waiting for it to be done."""
        await self._open_bus().send(Message("org.bluez", path, interface, method))

    async def until(self, condition: Callable[[], object]) -> None:
        while not condition():
            self._changed.clear()
            await self._changed.wait()

    async def _ask(self, message: Message) -> Message:
        reply = await self._open_bus().call(message)
        if reply.message_type is MessageType.ERROR:
            raise BleakDBusError(reply.error_name or "", reply.body)
        return reply

    def _open_bus(self) -> MessageBus:
        """On a closed one, dbus-fast would print a traceback and never answer."""
        if not self._bus.connected:
            raise ConnectionError("D-Bus has gone")
        return self._bus

    def _follow(self, signal: Message) -> None:
        if signal.message_type is not MessageType.SIGNAL:
            return
        path, news = signal.path or "", {}
        match signal.member, unpack_variants(signal.body):
            case "InterfacesAdded", [path, added]:
                self.objects.setdefault(path, {}).update(added)
                news = added.get(_DEVICE, {})
            case "InterfacesRemoved", [path, removed]:
                for interface in removed:
                    self.objects.get(path, {}).pop(interface, None)
            case "PropertiesChanged", [_, changed, gone] if _DEVICE in self.objects.get(path, ()):
                device = self.objects[path][_DEVICE] | changed
                self.objects[path][_DEVICE] = {k: v for k, v in device.items() if k not in gone}
                news = changed
        if "RSSI" in news:
            self.on_advert(path, self.objects[path][_DEVICE])
        self._changed.set()


@asynccontextmanager
async def session() -> AsyncIterator[Bluez]:
    bus = MessageBus(bus_type=BusType.SYSTEM)
    try:
        try:
            await bus.connect()
        except AuthError as error:
            raise BleakBluetoothNotAvailableError(str(error), Reason.DENIED_BY_SYSTEM) from error
        bluez = Bluez(bus)
        await bluez.start()
        yield bluez
    finally:
        bus.disconnect()


class LinuxCentral(Central):
    def __init__(self, *, tuned: Callable[[], bool]) -> None:
        """`tuned` tells whether the computer's link settings may differ from Linux's own."""
        self._tuned = tuned
        self._renewed: set[tuple[str, str]] = set()  # a run of bluetoothd, and a device

    @asynccontextmanager
    async def scan(
        self, adapter: str | None, on_advert: Callable[[BLEDevice, int], None]
    ) -> AsyncIterator[None]:
        def sight(path: str, device: Properties) -> None:
            if device["Adapter"] == chosen and _may_be_a_handset(device):
                details = {"path": path, "props": device}
                on_advert(BLEDevice(device["Address"], device.get("Name"), details), device["RSSI"])

        async with session() as bluez:
            chosen = f"/org/bluez/{adapter}" if adapter else _first_usable(bluez.having(ADAPTER))
            bluez.on_advert = sight
            wanted = {"Transport": Variant("s", "le"), "UUIDs": Variant("as", [SERVICE_UUID])}
            await bluez.call(chosen, ADAPTER, "SetDiscoveryFilter", "a{sv}", wanted)
            with suppress(TimeoutError):
                await asyncio.wait_for(bluez.call(chosen, ADAPTER, "StartDiscovery"), _ANSWER)
            # While another client scans, BlueZ does not tell again of a device that it has found.
            for path, device in bluez.having(_DEVICE).items():
                if "RSSI" in device and not device["Connected"]:
                    sight(path, device)
            yield
            with suppress(TimeoutError, BleakDBusError):
                await asyncio.wait_for(bluez.call(chosen, ADAPTER, "StopDiscovery"), _ANSWER)

    async def prepare(
        self, device: BLEDevice, timeout: float, *, familiar: bool, on_air: Callable[[], None]
    ) -> None:
        async with session() as bluez:
            link = _Link(bluez, device.details["path"])
            try:
                async with asyncio.timeout(timeout):
                    await self._renew_settings(bluez, link)
                    await link.connect()
                on_air()
                if not (familiar and link.has_characteristics()):
                    await link.find_characteristics()
                await link.tell_bleak()
            except BaseException:
                await link.hang_up()
                raise

    async def _renew_settings(self, bluez: Bluez, link: "_Link") -> None:
        """Linux keeps the interval and timeout of a device's first link, until a connect fails.

        So after a restart of bluetoothd, which may have brought new ones, one is made to fail.
        """
        meeting = (bluez.service, link.path)
        if meeting not in self._renewed and self._tuned() and not link.device.get("Connected"):
            self._renewed.add(meeting)
            await bluez.tell(link.path, _DEVICE, "Connect")
            await bluez.call(link.path, _DEVICE, "Disconnect")
            raise BleakError("the link's settings are being renewed")


def _may_be_a_handset(device: Properties) -> bool:
    """BlueZ goes on listing the services of a board's old firmware, but takes its new name."""
    renamed = device.get("Name", "").partition(" ")[0] == "Kemps" and not device["Paired"]
    return renamed or SERVICE_UUID in device.get("UUIDs", ())


def _first_usable(adapters: dict[str, Properties]) -> str:
    central = {path: it for path, it in adapters.items() if "central" in it["Roles"]}
    for path, adapter in central.items():
        if adapter["Powered"]:
            return path
    reason = Reason.POWERED_OFF if central else Reason.NO_BLUETOOTH
    raise BleakBluetoothNotAvailableError(reason.name, reason)


class _Link:
    def __init__(self, bluez: Bluez, path: str) -> None:
        self.path = path
        self._bluez = bluez

    @property
    def device(self) -> Properties:
        return self._bluez.objects.get(self.path, {}).get(_DEVICE, {})

    async def connect(self) -> None:
        while True:
            try:
                await self._bluez.call(self.path, _DEVICE, "Connect")
                break
            except BleakDBusError as error:
                if error.dbus_error_details != _LOST_IN_THE_AIR:
                    raise
                await self._bluez.until(lambda: not self.device.get("Connected"))
        self.device["Connected"] = True  # BlueZ does not always say so

    def has_characteristics(self) -> bool:
        found = self._bluez.having(_CHARACTERISTIC).items()
        uuids = {it["UUID"] for path, it in found if path.startswith(f"{self.path}/")}
        return uuids >= {TO_HANDSET_UUID, TO_HUB_UUID}

    async def find_characteristics(self) -> None:
        bluez = self._bluez
        await bluez.until(
            lambda: self.device.get("ServicesResolved") or not self.device.get("Connected")
        )
        if not self.device.get("Connected"):
            raise BleakError("the link dropped")
        try:
            await asyncio.wait_for(bluez.until(self.has_characteristics), _EXPORT)
        except TimeoutError:
            await bluez.call(self.device["Adapter"], ADAPTER, "RemoveDevice", "o", self.path)
            raise BleakError("BlueZ had the services of the board's old firmware") from None

    async def tell_bleak(self) -> None:
        """Where BlueZ has not said that the link is up, bleak would hang it up. It has no API."""
        manager = await get_global_bluez_manager()
        if self.device.get("Connected") and not manager.is_connected(self.path):
            manager._properties[self.path][_DEVICE]["Connected"] = True

    async def hang_up(self) -> None:
        """It takes BlueZ two seconds, for which nobody need wait."""
        with suppress(Exception):  # D-Bus has errors of every kind
            await self._bluez.tell(self.path, _DEVICE, "Disconnect")
