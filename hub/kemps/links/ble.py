"""Finds handsets over Bluetooth, and connects to them.

Adapters refuse a scan and a connect that overlap, so this one loop does both, in turn.
"""

import asyncio
import contextlib
import logging
import sys
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

from bleak import BleakAdapter, BleakClient
from bleak.backends.device import BLEDevice

from kemps.handsets.connection import Connection, State
from kemps.handsets.switchboard import Switchboard
from kemps.links import adapters
from kemps.links.portable import Central
from kemps.links.trouble import Trouble, bluetooth_trouble
from kemps.support.tasks import Tasks
from kemps.timing.link_kinds import BLE
from kemps.timing.realtime import Realtime
from kemps.timing.scheduler import MS, SECOND
from kemps_core.protocol import SERVICE_UUID, TO_HANDSET_UUID, TO_HUB_UUID

# All that is sent is sent again until it is acknowledged, so when writes back up the oldest can go.
MAX_QUEUED_FRAMES = 48

# In seconds. bleak sets no limit on a write, or on most of a disconnect.
WRITE_TIMEOUT = 5.0
_DISCOVERY_TIMEOUT = 6.0
_DISCONNECT_TIMEOUT = 4.0  # BlueZ takes up to 2.7

_log = logging.getLogger(__name__)


def this_computers_central() -> Central:
    if sys.platform == "linux":
        from kemps.links import bluez

        return bluez.LinuxCentral(tuned=lambda: bool(adapters.link_settings()))
    return Central()


class RadioLink:
    """One Bluetooth connection, from connecting to hanging up."""

    def __init__(self, realtime: Realtime, switchboard: Switchboard, device: BLEDevice) -> None:
        self.connection: Connection | None = None
        self.came_up = False
        self.settled = asyncio.Event()  # it came up or did not: the adapter is free for another
        self._realtime = realtime
        self._switchboard = switchboard
        self._device = device
        self._unsent: deque[bytes] = deque(maxlen=MAX_QUEUED_FRAMES)
        self._wake = asyncio.Event()
        self._hung_up = False

    async def run(self, central: Central, timeout: float, *, familiar: bool) -> None:
        client = BleakClient(
            self._device,
            lambda _client: self._on_disconnect(),
            [SERVICE_UUID],
            timeout=max(timeout, _QUICK_CONNECT),  # on Windows this includes finding the services
            winrt={"use_cached_services": False},
        )
        connected = False
        try:
            async with asyncio.timeout(timeout + _DISCOVERY_TIMEOUT):
                await central.prepare(self._device, timeout, familiar=familiar, on_air=self._up)
                await client.connect(dangerous_use_bleak_cache=familiar)
                connected = True
                await client.start_notify(TO_HUB_UUID, self._on_notify)
            self.connection = self._realtime.run(
                self._switchboard.connect, BLE, self._send, self.hang_up
            )
            self._up()
            await self._write(client)
        except Exception as error:  # each stack has errors of its own, and all mean the same
            _log.debug("The link to %s ended: %r", self._device.address, error)
        finally:
            self.settled.set()
            self._lose()
            if connected:  # even after a drop, to free its D-Bus. A failed connect has done that
                with contextlib.suppress(Exception):
                    await asyncio.wait_for(client.disconnect(), _DISCONNECT_TIMEOUT)

    def hang_up(self) -> None:
        self._hung_up = True
        self._wake.set()

    def _up(self) -> None:
        self.came_up = True
        self.settled.set()

    async def _write(self, client: BleakClient) -> None:
        """One at a time: writes that overlap can overtake each other, or hang."""
        to_handset = client.services.get_characteristic(TO_HANDSET_UUID) or TO_HANDSET_UUID
        while not self._hung_up:
            if self._unsent:
                async with asyncio.timeout(WRITE_TIMEOUT):
                    frame = self._unsent.popleft()
                    await client.write_gatt_char(to_handset, frame, response=False)
            else:
                self._wake.clear()
                await self._wake.wait()

    def _send(self, frame: bytes) -> None:
        self._unsent.append(frame)
        self._wake.set()

    def _on_notify(self, _characteristic: object, data: bytearray) -> None:
        arrived = self._realtime.now()
        if self.connection:
            self._realtime.run(self.connection.receive, bytes(data), arrived)

    def _on_disconnect(self) -> None:
        if self.connection:  # bleak also reports the attempts that it retries while connecting
            self.hang_up()

    def _lose(self) -> None:
        if self.connection and not self.connection.closed:
            self._realtime.run(self.connection.lost)


_ADVERT_LASTS = 3 * SECOND  # so one scan serves for several handsets
_FIRST_RETRY = 100 * MS
_SLOWEST_RETRY_OF_OURS = 2 * SECOND
_SLOWEST_RETRY = 20 * SECOND
# A stranger may be a new handset that wants pairing, and must be free to find its own hub.
_STRANGER_IN_LOBBY = 3 * SECOND
# Connecting can stall the other links for seconds, which would pause the game.
_STRANGER_IN_PLAY = 300 * SECOND
_FORGET_AFTER = 3600 * SECOND

_REFUSED = (State.UNPAIRED, State.OTHER_VERSION)


@dataclass
class Advertiser:
    device: BLEDevice
    rssi: int | None = None
    seen_at: int = 0
    link: RadioLink | None = None
    unlinked_at: int | None = None
    handset_id: str = ""
    ours: bool = False  # it has proved the key
    refused: bool = False  # its latest link got as far as showing that it cannot
    failures: int = 0  # links in a row that ended unproven
    familiar: bool = False  # its latest link to come up worked, so its services are known

    @property
    def just_dropped(self) -> bool:
        return self.ours and not self.link and not self.failures

    def unlinked(self, link: RadioLink, now: int) -> None:
        self.link, self.unlinked_at = None, now
        self.failures += 1
        state = link.connection.state if link.connection else State.GREETING
        if link.came_up:
            self.familiar = state is State.PROVEN
        if link.connection and state is not State.GREETING:
            self.handset_id = link.connection.handset_id.hex()
            self.refused = state in _REFUSED
            if state is State.PROVEN:
                self.ours, self.failures = True, 0


class Advertisers:
    """The handsets on the air, ours and the neighbours', and whose turn it is to connect."""

    def __init__(self, switchboard: Switchboard) -> None:
        self._switchboard = switchboard
        self._by_address: dict[str, Advertiser] = {}

    def __iter__(self) -> Iterator[Advertiser]:
        return iter(self._by_address.values())

    def sight(self, device: BLEDevice, rssi: int | None, now: int) -> Advertiser:
        if device.address not in self._by_address:
            self._by_address = {
                address: heard
                for address, heard in self._by_address.items()
                if heard.link or now - heard.seen_at < _FORGET_AFTER
            }
        heard = self._by_address.setdefault(device.address, Advertiser(device))
        heard.device, heard.rssi, heard.seen_at = device, rssi, now
        return heard

    def to_redial(self) -> Advertiser | None:
        """One whose link has just dropped is most likely still there, so no scan is needed."""
        remotes = self._switchboard.remotes
        for heard in self:
            remote = remotes.get(heard.handset_id)
            if heard.just_dropped and not (remote and remote.link):  # or it has moved to a cable
                return heard
        return None

    def next_to_try(self, now: int) -> Advertiser | None:
        """Ours first and strangers last, and among equals whoever has waited longest."""
        due = (
            heard
            for heard in self
            if not heard.link
            and heard.seen_at >= max(now - _ADVERT_LASTS, heard.unlinked_at or 0)
            and (heard.unlinked_at is None or now - heard.unlinked_at >= self._rest(heard))
        )
        return min(
            due,
            key=lambda heard: (not heard.ours, self.is_stranger(heard), heard.unlinked_at or 0),
            default=None,
        )

    def is_stranger(self, heard: Advertiser) -> bool:
        """One that was refused may have been paired by cable since."""
        return (
            heard.refused and not heard.ours and heard.handset_id not in self._switchboard.remotes
        )

    def evict_strangers(self) -> None:
        for heard in self:
            connection = heard.link.connection if heard.link else None
            if heard.link and connection and connection.state in _REFUSED and not heard.ours:
                heard.link.hang_up()

    def _rest(self, heard: Advertiser) -> int:
        if self.is_stranger(heard):
            return _STRANGER_IN_LOBBY if self._switchboard.pairing_open else _STRANGER_IN_PLAY
        slowest = _SLOWEST_RETRY_OF_OURS if heard.ours else _SLOWEST_RETRY
        return min(slowest, _FIRST_RETRY << min(heard.failures, 10))


NOTICE = "bluetooth"

# In seconds.
_GLANCE = 0.2  # several adverts from each handset
_SCAN = 1.6  # a dead service ends a scan without a word, so each is short
_BETWEEN_IDLE_SCANS = 8.0
_AFTER_TROUBLE = 1.0
_PATIENCE = 10.0
# A handset that has been switched off holds up all the others for this long.
_REDIAL = 2.0
_QUICK_CONNECT = 4.0
_SLOW_CONNECT = 10.0

_MISHAPS_BEFORE_A_NOTICE = 3  # another program's scan can spoil one of ours


class Radio:
    """The Bluetooth stacks and their bindings raise errors of every kind, so all are caught."""

    def __init__(
        self, realtime: Realtime, switchboard: Switchboard, tasks: Tasks, adapter: str | None = None
    ) -> None:
        self._adapter = adapter
        self.advertisers = Advertisers(switchboard)
        self._central = this_computers_central()
        self._realtime = realtime
        self._switchboard = switchboard
        self._tasks = tasks
        self._link_ended = asyncio.Event()
        self._mishaps = 0

    async def check(self) -> Trouble | None:
        try:
            await self._scan(glances=0)
        except Exception as error:
            return bluetooth_trouble(error)
        return None

    async def already_connected(self) -> list[BLEDevice]:
        """Linux keeps the links of a hub that was killed, and those handsets do not advertise."""
        with contextlib.suppress(Exception):
            async with asyncio.timeout(_PATIENCE):
                name = await adapters.choose(self._adapter)
                adapter = await BleakAdapter.get(bluez={"adapter": name} if name else {})
                return await adapter.get_connected_devices([SERVICE_UUID])
        return []

    async def run(self, *, adopt: bool) -> None:
        """With `adopt`, it first takes over the handsets that are `already_connected`."""
        advertisers = self.advertisers
        for device in await self.already_connected() if adopt else ():
            advertisers.sight(device, None, self._realtime.now())
        while True:
            if heard := advertisers.to_redial():
                await self._connect(heard, _REDIAL)
            elif heard := advertisers.next_to_try(self._realtime.now()):
                await self._connect(heard, _SLOW_CONNECT if heard.failures else _QUICK_CONNECT)
            else:
                await self._search()

    async def _search(self) -> None:
        notices = self._switchboard.notices
        try:
            await self._scan(round(_SCAN / _GLANCE))
        except Exception as error:
            trouble = bluetooth_trouble(error)
            self._mishaps += 1
            if not trouble.passing or self._mishaps >= _MISHAPS_BEFORE_A_NOTICE:
                self._realtime.run(notices.post, NOTICE, str(trouble))
            await asyncio.sleep(_AFTER_TROUBLE)
            return
        self._mishaps = 0
        self._realtime.run(notices.withdraw, NOTICE)
        # A scan takes the radio from the links, so scan seldom while nobody is looked for.
        for _ in range(round(_BETWEEN_IDLE_SCANS / _GLANCE)):
            if self._has_work() or self._looks_for_someone():
                return
            await self._glance()

    async def _scan(self, glances: int) -> None:
        """A link is made by the adapter that heard its advert."""
        async with (
            asyncio.timeout(_PATIENCE),
            self._central.scan(await adapters.choose(self._adapter), self._on_advert),
        ):
            for _ in range(glances):
                await self._glance()
                if self._has_work():
                    break

    async def _glance(self) -> None:
        self._link_ended.clear()
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self._link_ended.wait(), _GLANCE)

    def _on_advert(self, device: BLEDevice, rssi: int) -> None:
        self.advertisers.sight(device, rssi, self._realtime.now())

    def _has_work(self) -> bool:
        advertisers = self.advertisers
        return bool(advertisers.to_redial() or advertisers.next_to_try(self._realtime.now()))

    def _looks_for_someone(self) -> bool:
        remotes = self._switchboard.remotes.values()
        complete = remotes and all(remote.link for remote in remotes if remote.kind.on_a_board)
        return self._switchboard.pairing_open or not complete

    async def _connect(self, heard: Advertiser, timeout: float) -> None:
        heard.link = link = RadioLink(self._realtime, self._switchboard, heard.device)
        self._tasks.start(self._carry(heard, link, timeout))
        await link.settled.wait()
        if not link.came_up and not self.advertisers.is_stranger(heard):
            self.advertisers.evict_strangers()  # the adapter may be full

    async def _carry(self, heard: Advertiser, link: RadioLink, timeout: float) -> None:
        try:
            await link.run(self._central, timeout, familiar=heard.familiar)
        finally:
            heard.unlinked(link, self._realtime.now())
            self._link_ended.set()
