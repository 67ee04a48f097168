"""One page's WebSocket, within limits. Sending never waits: a page that lags is dropped."""

import asyncio
import json
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from time import perf_counter_ns
from typing import cast

from aiohttp import WSMsgType, web
from aiohttp.typedefs import Handler

from kemps.api.codec import Json, Mismatch, decode, encode
from kemps.api.sockets import Dismissed, Goodbye, HelloMessage, ToPage
from kemps.support.limits import RateLimit

MAX_MESSAGE_SIZE = 1024
MAX_MESSAGES_PER_SECOND = 100
MAX_BURST = 400  # Wi-Fi that has stalled delivers seconds of a phone's beats at once
MAX_BACKLOG = 256
HELLO_SECONDS = 5
PING_SECONDS = 20


def to_text(message: ToPage) -> str:
    return json.dumps(encode(message), separators=(",", ":"))


class Page:
    def __init__(self, request: web.Request, socket: web.WebSocketResponse) -> None:
        self.room_code = request.query.get("room", "")  # as the page offers it
        self._transport = request.transport
        self._socket = socket
        self._backlog: asyncio.Queue[str | Goodbye] = asyncio.Queue()
        self._rate = RateLimit(MAX_MESSAGES_PER_SECOND, MAX_BURST)

    def send(self, message: ToPage | str) -> None:
        """A string is a message that is already encoded."""
        if self._backlog.qsize() < MAX_BACKLOG:
            self._backlog.put_nowait(message if isinstance(message, str) else to_text(message))
        else:
            self.drop()

    def close(self, reason: Goodbye) -> None:
        self._backlog.put_nowait(reason)

    def drop(self) -> None:
        if self._transport:
            self._transport.abort()

    async def hello(self) -> HelloMessage:
        """The first message, which holds the token."""
        with suppress(TimeoutError):
            async with asyncio.timeout(HELLO_SECONDS):
                message = await self._receive()
            if message and message.get("type") == "hello":
                return cast(HelloMessage, decode(HelloMessage, message))
        raise Dismissed(Goodbye.MALFORMED)

    async def __aiter__(self) -> AsyncIterator[Json]:
        while (message := await self._receive()) is not None:
            if not self._rate.allows(perf_counter_ns() // 1000):
                raise Dismissed(Goodbye.TOO_FAST)
            yield message
            await asyncio.sleep(0)  # or a burst's answers would fill each backlog unsent

    async def deliver(self) -> None:
        with suppress(ConnectionError):
            while isinstance(item := await self._backlog.get(), str):
                await self._socket.send_str(item)
            await self._socket.close(code=item)

    async def _receive(self) -> Json | None:
        frame = await self._socket.receive()
        if frame.type not in (WSMsgType.TEXT, WSMsgType.BINARY):
            return None
        with suppress(ValueError, RecursionError):
            if isinstance(message := json.loads(frame.data), dict):
                return message
        raise Dismissed(Goodbye.MALFORMED)


def socket_route(converse: Callable[[Page], Awaitable[None]]) -> Handler:
    async def handle(request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(
            max_msg_size=MAX_MESSAGE_SIZE + 1,  # the first size that is refused
            heartbeat=PING_SECONDS,
            compress=False,
            timeout=1,
        )
        await socket.prepare(request)
        page = Page(request, socket)
        delivery = asyncio.create_task(page.deliver())
        reason = Goodbye.DONE
        try:
            await converse(page)
        except Dismissed as dismissal:
            reason = dismissal.reason
        except Mismatch:
            reason = Goodbye.MALFORMED
        finally:
            page.close(reason)
            _, stuck = await asyncio.wait([delivery], timeout=2)
            if stuck:
                delivery.cancel()
                page.drop()
        return socket

    return handle
