"""`--public-url`: the room code, and the table through a real nginx with TLS."""

import aiohttp
import pytest

from kemps.api.sockets import Goodbye
from kemps.support.errors import UserError
from kemps.web.access import RoomCode
from kemps_core.protocol import buttons
from tests.support import proxy
from tests.support.browser import INSECURE_HOST
from tests.web.served import goodbye, heard, in_loop, served
from tests.web.test_phones import OTHER_TOKEN, TOKEN, Phone

PUBLIC = "https://games.example/kemps"


class Loopback(aiohttp.ThreadedResolver):
    async def resolve(self, host, port, family):
        return await super().resolve("127.0.0.1", port, family)


@pytest.mark.parametrize("style", [proxy.BARE, proxy.TELLING], ids=["bare", "telling"])
@in_loop
async def test_through_a_proxy_a_guest_needs_the_code_and_nobody_gets_the_token(style, tmp_path):
    with proxy.nginx(tmp_path, INSECURE_HOST) as nginx:
        async with served(public_url=nginx.url) as table:
            tls = nginx.lead_to(table.port, style)
            code = {"room": RoomCode().text}
            assert table.addresses.join == f"{nginx.url}join?room={code['room']}"
            connector = aiohttp.TCPConnector(ssl=tls, resolver=Loopback())
            origin = {"Origin": nginx.origin}
            async with aiohttp.ClientSession(nginx.url, connector=connector, headers=origin) as far:
                assert (await far.get(nginx.url.rstrip("/"))).status == 200
                about = await (await far.get("about", params=code)).json()
                assert (about["join"], about["networks"]) == (table.addresses.join, [])
                feed = await far.ws_connect("feed", params=code)
                assert (await heard(feed))["view"]["scene"] == "lobby"

                for path in ("about", "join.svg"):
                    assert (await far.get(path, params={"room": "BCD-BCD-BCD"})).status == 403
                assert await goodbye(await far.ws_connect("feed")) == (Goodbye.WRONG_CODE, [])
                phone = await far.ws_connect("phone")
                await phone.send_json({"type": "hello", "token": TOKEN})
                assert await goodbye(phone) == (Goodbye.WRONG_CODE, [])
                with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
                    await far.ws_connect("feed", params=code, origin="https://other.example")

                # Through a bare proxy, the second is just what the host's own page would send.
                for claimed in (nginx.origin, table.origin):
                    answer = await far.post("token", params=code, headers={"Origin": claimed})
                    assert table.host_token not in await answer.text()


@in_loop
async def test_a_new_code_keeps_the_host_and_the_seated_and_sends_the_rest_away():
    async with served(public_url=PUBLIC) as table:
        old = table.room_code = RoomCode().text
        seated, waiting = await Phone.join(table), await Phone.join(table, OTHER_TOKEN)
        await seated.socket.send_json(seated.stamp(buttons.READY))
        await table.wait(500, seated, waiting)
        feed, host = await table.socket("/feed"), await table.socket("/host", table.host_token)
        await heard(feed)
        assert (await heard(host, lambda message: "code" in message))["code"] == old

        assert await table.invite(token=TOKEN, new_code=True) == 403
        assert await table.invite(new_code=True) == 200
        assert (new := RoomCode().text) != old
        assert table.told == [f"Phones now join at {PUBLIC}/join?room={new}"]
        for socket in (host, seated.socket):
            assert (await heard(socket, lambda message: "code" in message))["code"] == new
        for socket in (feed, waiting.socket, await table.socket("/phone", OTHER_TOKEN)):
            reason, said = await goodbye(socket)
            assert reason == Goodbye.WRONG_CODE
            assert new not in str(said)
        back = await table.socket("/phone", TOKEN)  # as if it had been locked meanwhile
        assert await heard(back) == {"type": "room_code", "code": new}


def test_the_code_outlives_the_hub_and_fits_as_people_type_it(home):
    code = RoomCode()
    assert RoomCode().text == code.text
    assert code.fits(f" {code.text.lower().replace('-', ' ')}\n")
    assert not any(map(code.fits, ("", "é", code.text[:-1], code.text + "B")))
    (home / "room-code").write_bytes(b"\xff")
    assert code.text != RoomCode().text == RoomCode().text


def refuse(*_, **__):
    raise OSError(28, "No space left on device")


def test_a_changed_code_does_not_come_back_though_the_disk_is_full(monkeypatch):
    code = RoomCode()
    old = code.text
    with monkeypatch.context() as full:
        full.setattr("os.fsync", refuse)
        code.change()
    assert not code.fits(old)
    assert not RoomCode().fits(old)


def test_a_code_that_cannot_be_erased_is_told_of_and_not_trusted(monkeypatch):
    code = RoomCode()
    old = code.text
    for way in ("os.open", "pathlib.Path.unlink"):
        monkeypatch.setattr(way, refuse)
    monkeypatch.setattr("os.access", lambda *_: False)
    with pytest.raises(UserError, match="cannot be erased"):
        code.change()
    assert not code.fits(old)
    assert not RoomCode().fits(old)
