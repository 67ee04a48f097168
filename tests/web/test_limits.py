import asyncio
import contextlib
import json
from dataclasses import replace

import aiohttp
import pytest
from aiohttp import web

from kemps.api.sockets import Goodbye
from kemps.web import network, page, server, site
from tests.support.waiting import PATIENCE
from tests.web.served import goodbye, heard, in_loop, served


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ('"' + "x" * page.MAX_MESSAGE_SIZE + '"', aiohttp.WSCloseCode.MESSAGE_TOO_BIG),
        ("[" * (page.MAX_MESSAGE_SIZE - 1), Goodbye.MALFORMED),
        ("[]", Goodbye.MALFORMED),
        ("{", Goodbye.MALFORMED),
    ],
    ids=["long", "deep", "no object", "no JSON"],
)
@in_loop
async def test_a_bad_message_ends_only_its_own_socket(text, code):
    async with served() as table:
        bad, good = [await table.socket("/host", table.host_token) for _ in range(2)]
        await bad.send_str(text)
        assert (await goodbye(bad))[0] == code
        await good.send_json({"do": "duel"})
        await heard(good, lambda message: message["type"] == "done")


@in_loop
async def test_the_stated_limits_themselves_are_allowed():
    async with served() as table:
        host, feed = await table.socket("/host", table.host_token), await table.socket("/feed")
        await heard(host)
        for number in range(page.MAX_BURST):
            command = {"do": "set", "key": "sweep_seconds", "value": 10 + number % 2}
            await host.send_str(json.dumps(command).ljust(page.MAX_MESSAGE_SIZE))
        for _ in range(page.MAX_BURST):
            assert await heard(host) == {"type": "done"}
            await heard(feed)


@pytest.mark.parametrize("sent", [b"", b"POST /invi", b"Content-Length: 99\r\n\r\n{"])
@in_loop
async def test_requests_that_never_finish_make_way_for_the_host(monkeypatch, sent):
    monkeypatch.setattr(network, "MAX_LOCAL_CONNECTIONS", 4)
    if sent.startswith(b"Content"):
        sent = b"POST /invitation HTTP/1.1\r\nHost: localhost\r\n" + sent
    async with served(lan=True) as table:
        feed = await table.socket("/feed")
        stuck = [await asyncio.open_connection("127.0.0.1", table.port) for _ in range(8)]
        for _, writer in stuck:
            writer.write(sent)
        host = await table.socket("/host", table.host_token)
        await host.send_json({"do": "set", "key": "language", "value": "sv"})
        await heard(feed, lambda message: message["view"]["settings"]["language"] == "sv")
        for _, writer in stuck:
            writer.close()


@in_loop
async def test_a_body_that_never_ends_is_given_up(monkeypatch):
    monkeypatch.setattr(server, "BODY_SECONDS", 0.05)
    async with served(lan=True) as table:
        reader, writer = await asyncio.open_connection("127.0.0.1", table.port)
        writer.write(b"POST /invitation HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{")
        assert b" 408 " in await reader.readline()
        writer.close()


@in_loop
async def test_too_many_messages_end_a_socket():
    async with served(lan=True) as table:
        phone = await table.socket("/phone", "5" * 32)
        for _ in range(5 * page.MAX_BURST):
            await phone.send_json({"type": "name", "name": "Ada"})
        assert (await goodbye(phone))[0] == Goodbye.TOO_FAST


@in_loop
async def test_connections_that_say_nothing_are_closed(monkeypatch):
    monkeypatch.setattr(page, "HELLO_SECONDS", 0.05)
    async with served() as table:
        assert await goodbye(await table.socket("/host")) == (Goodbye.MALFORMED, [])
    monkeypatch.setattr(site, "IDLE_SECONDS", 0.05)
    async with served() as table:
        reader, writer = await asyncio.open_connection("127.0.0.1", table.port)
        assert await asyncio.wait_for(reader.read(), PATIENCE) == b""
        writer.close()


@in_loop
async def test_a_connection_past_the_limit_is_dropped_until_there_is_room(monkeypatch):
    monkeypatch.setattr(network, "MAX_LOCAL_CONNECTIONS", 3)
    async with served() as table:
        feeds = [await table.socket("/feed") for _ in range(3)]
        with pytest.raises(aiohttp.ClientConnectionError):
            await table.socket("/feed")
        await feeds[0].close()
        async with asyncio.timeout(PATIENCE):
            while True:
                with contextlib.suppress(aiohttp.ClientConnectionError):
                    assert await table.status("/") == 200
                    break


def test_the_lan_cannot_crowd_out_the_host_nor_one_device_the_rest():
    hog = ["192.168.1.5"] * network.MAX_CONNECTIONS_PER_DEVICE
    assert not network.has_room("192.168.1.5", hog)
    assert network.has_room("192.168.1.6", hog)
    crowd = [f"10.0.0.{n}" for n in range(network.MAX_LAN_CONNECTIONS)]
    assert not network.has_room("192.168.1.6", crowd)
    assert network.has_room("127.0.0.1", crowd)
    assert network.has_room("192.168.1.5", hog, proxied=True)
    assert not network.has_room("192.168.1.5", hog * 10, proxied=True)


@in_loop
async def test_a_page_that_stops_reading_is_dropped_and_holds_nobody_up():
    async with served() as table:
        (show,) = table.room.watchers
        feed = show.__self__
        slow, quick = await table.socket("/feed"), await table.socket("/feed")
        for socket in (slow, quick):
            await heard(socket)
        for number in range(20 * page.MAX_BACKLOG):
            show(replace(table.room.view, hand=number, notices={"padding": "x" * 20_000}))
            await heard(quick, lambda message, n=number: message["view"]["hand"] == n)
            if len(feed.pages) == 1:
                break
        _, received = await goodbye(slow)
        assert len(received) < number - page.MAX_BACKLOG + 2


@in_loop
async def test_a_malformed_request_prints_nothing(caplog):
    async with served() as table:
        reader, writer = await asyncio.open_connection("127.0.0.1", table.port)
        writer.write(b"NOT HTTP AT ALL\r\n\r\n")
        assert b" 400 " in await reader.readline()
        writer.close()
    assert not caplog.records


@in_loop
async def test_a_page_that_hangs_up_in_the_handshake_prints_nothing(caplog, monkeypatch):
    prepare, failures = web.WebSocketResponse.prepare, asyncio.Queue()

    async def prepare_as_the_page_goes(socket, request):
        request.transport.close()
        try:
            return await prepare(socket, request)
        except Exception as error:
            failures.put_nowait(error)
            raise

    monkeypatch.setattr(web.WebSocketResponse, "prepare", prepare_as_the_page_goes)
    async with served() as table:
        with pytest.raises(aiohttp.ClientConnectionError):
            await table.socket("/feed")
        assert isinstance(await asyncio.wait_for(failures.get(), PATIENCE), ConnectionError)
    assert not caplog.records
