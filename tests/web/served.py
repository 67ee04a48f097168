"""The real server round a real hub, in this process, with clients that stand in for pages.

The sockets are real. The hub's clock is not: it stands still until a test calls `wait`.
"""

import asyncio
import functools
from contextlib import asynccontextmanager
from random import Random

import aiohttp

from kemps.api.codec import encode
from kemps.api.settings import Settings
from kemps.app.live import LiveHandset, LiveRoom
from kemps.bots.crew import hire
from kemps.handsets.keyring import Keyring
from kemps.handsets.switchboard import Switchboard
from kemps.room.room import Room
from kemps.sim.virtual_handset import VirtualHandset
from kemps.table.table import Luck
from kemps.timing.realtime import Realtime
from kemps.timing.scheduler import MS
from kemps.web.network import listen
from kemps.web.reach import Reach
from kemps.web.server import serve
from tests.support.waiting import PATIENCE


def in_loop(test):
    @functools.wraps(test)
    def run(*args, **kwargs):
        asyncio.run(test(*args, **kwargs))

    return run


class StoppedClock(Realtime):
    def now(self):
        return self.scheduler.now

    def run(self, callback, *args):
        return callback(*args)


class Served:
    def __init__(self):
        self.told = []  # what the host's terminal would say
        self.room_code = ""  # that its sockets offer
        self.realtime = StoppedClock()
        self.switchboard = Switchboard(self.realtime.scheduler, Keyring(), Random(0))
        self.room = Room(self.switchboard, Settings(), hire, Luck.from_seed(0))
        self.drawn = self.realtime.run(VirtualHandset, self.switchboard, b"screen", Random(0))

    @property
    def view(self):
        return encode(self.room.view)

    async def wait(self, ms, *clients):
        """Runs the hub's timers. After each, the clients `answer` what it has sent them."""
        scheduler = self.realtime.scheduler
        end = scheduler.now + ms * MS
        while True:
            for client in clients:
                await client.answer()
            if scheduler.next_due is None or scheduler.next_due > end:
                break
            scheduler.now = max(scheduler.now, scheduler.next_due)
            scheduler.catch_up(scheduler.now)
        scheduler.now = end

    async def socket(self, path, token=None, *, headers=None, **hello):
        url = f"{self.origin}{path}?room={self.room_code}"
        socket = await self.session.ws_connect(url, headers=headers, autoping=False)
        if token is not None:
            await socket.send_json({"type": "hello", "token": token, **hello})
        return socket

    async def status(self, path, **headers):
        async with self.session.get(self.origin + path, headers=headers) as response:
            return response.status

    async def invite(self, **change):
        change = {"token": self.host_token} | change
        async with self.session.post(self.origin + "/invitation", json=change) as response:
            return response.status

    async def drawn_token(self):
        welcome = await heard(await self.socket("/host", self.host_token))
        await self.wait(300)
        return welcome["handset"]["token"]


@asynccontextmanager
async def served(*, lan=False, port=0, address=None, public_url=None):
    """Its clients connect over loopback only, even with `lan`."""
    table = Served()
    drawn = LiveHandset(table.realtime, table.room, table.drawn)
    reach = Reach.from_flags(port, lan, address, public_url)
    room, listener = LiveRoom(table.realtime, table.room), listen(reach.port, reach.lan)
    server = serve(room, reach, listener, drawn, table.told.append)
    connector = aiohttp.TCPConnector(limit=0)
    async with aiohttp.ClientSession(connector=connector) as table.session, server as addresses:
        table.addresses = addresses
        table.origin, _, table.host_token = addresses.host.partition("/#")
        table.port = int(table.origin.rpartition(":")[2])
        yield table


async def heard(socket, wanted=lambda message: True):
    async with asyncio.timeout(PATIENCE):
        while not wanted(message := await socket.receive_json()):
            pass
    return message


async def goodbye(socket):
    """The code that the hub closes it with, and what came before."""
    before = []
    async with asyncio.timeout(PATIENCE):
        while (frame := await socket.receive()).type is aiohttp.WSMsgType.TEXT:
            before.append(frame.json())
    return frame.data, before


async def settle(socket):
    """Returns once the hub has dealt with all that was sent, and gives what it has said."""
    said = []
    async with asyncio.timeout(PATIENCE):
        for _ in range(2):  # the first pong can overtake what the hub has queued
            await socket.ping()
            while (frame := await socket.receive()).type is not aiohttp.WSMsgType.PONG:
                assert frame.type is aiohttp.WSMsgType.TEXT, frame
                said.append(frame.json())
    return said
