"""Scanning and connecting on macOS and Windows, where bleak needs no help. Compare bluez.py."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from bleak import BleakScanner
from bleak.backends.device import BLEDevice
from bleak.backends.scanner import AdvertisementData

from kemps_core.protocol import SERVICE_UUID

_NOT_HEARD = -127  # the signal that bleak gives a device that the system only remembers


class Central:
    """The computer's end of Bluetooth, up to the point where bleak connects."""

    @asynccontextmanager
    async def scan(
        self, adapter: str | None, on_advert: Callable[[BLEDevice, int], None]
    ) -> AsyncIterator[None]:
        def sight(device: BLEDevice, advert: AdvertisementData) -> None:
            if advert.rssi != _NOT_HEARD:
                on_advert(device, advert.rssi)

        async with BleakScanner(sight, [SERVICE_UUID]):
            yield

    async def prepare(
        self, device: BLEDevice, timeout: float, *, familiar: bool, on_air: Callable[[], None]
    ) -> None:
        """Does what must come before bleak's connect.

        It calls `on_air` if the link comes up meanwhile, which frees the adapter for another.
        A `familiar` handset's services are as they were on its last link.
        """
