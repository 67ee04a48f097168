"""The table screen's feed, read as a browser would read it."""

import asyncio
import threading
import time

import aiohttp

from tests.support.waiting import until


class Screen:
    """It reads until the hub goes away."""

    def __init__(self, address):
        self._address, _, self._token = address.partition("#")
        self.views = []
        self.events = []  # each with "heard_at" added
        reading = self._read(self._address + "feed")
        threading.Thread(target=asyncio.run, args=[reading], daemon=True).start()
        until(lambda: self.views)

    def __getitem__(self, field):
        return self.views[-1].get(field)

    def host(self, do, **fields):
        async def command():
            session = aiohttp.ClientSession()
            async with session, session.ws_connect(self._address + "host") as socket:
                for message in ({"type": "hello", "token": self._token}, {"do": do, **fields}):
                    await socket.send_json(message)
                    answer = await socket.receive_json()
                assert answer == {"type": "done"}

        asyncio.run(command())

    async def _read(self, address):
        async with aiohttp.ClientSession() as session, session.ws_connect(address) as feed:
            async for message in feed:
                if message.type is aiohttp.WSMsgType.TEXT:
                    now, view = time.monotonic(), message.json()["view"]
                    self.views.append(view)
                    self.events += [event | {"heard_at": now} for event in view["events"]]
