import hmac

import aiohttp
import pytest

from kemps.api.sockets import Goodbye
from tests.web.served import goodbye, in_loop, served

PHONE_TOKEN = "5" * 32


@pytest.mark.parametrize("lan", [False, True])
@in_loop
async def test_only_the_hubs_own_names_are_served(lan):
    async with served(lan=lan) as table:
        for host in ("127.0.0.1", "localhost", "LocalHost", "[::1]"):
            assert await table.status("/", Host=f"{host}:{table.port}") == 200
        for host in ("rebound.example", "127.0.0.1.example", "localhost.example", "[", ""):
            assert await table.status("/", Host=f"{host}:{table.port}") == 403
        assert await table.status("/", Host="192.168.1.20") == (200 if lan else 403)


@pytest.mark.parametrize("path", ["/feed", "/host", "/handset", "/phone"])
@in_loop
async def test_another_sites_page_gets_no_socket(path):
    async with served(lan=True) as table:
        for origin in ("http://other.example", "null", "http://127.0.0.1:1"):
            with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
                await table.socket(path, headers={"Origin": origin})
        assert not (await table.socket(path, headers={"Origin": table.origin})).closed


@in_loop
async def test_each_socket_takes_only_its_own_token():
    async with served(lan=True) as table:
        drawn_token = await table.drawn_token()
        for path, other in (("/host", drawn_token), ("/handset", table.host_token)):
            for token in (other, PHONE_TOKEN, "", "é" * 32, 7, [table.host_token]):
                socket = await table.socket(path, token)
                assert await goodbye(socket) == (Goodbye.WRONG_TOKEN, [])


@in_loop
async def test_only_the_hosts_socket_takes_commands():
    async with served(lan=True) as table:
        tokens = {"/feed": None, "/host": None, "/phone": PHONE_TOKEN}
        tokens["/handset"] = await table.drawn_token()
        for path, token in tokens.items():
            socket = await table.socket(path, token)
            await socket.send_json({"do": "duel"})
            assert (await goodbye(socket))[0] == Goodbye.MALFORMED
        assert table.view["scene"] == "lobby"


@in_loop
async def test_no_request_is_given_the_hosts_token_for_looking_local():
    async with served(lan=True) as table:
        headers = {"Origin": table.origin}
        async with table.session.post(table.origin + "/token", headers=headers) as response:
            assert response.status == 404
        for path in ("/", "/about", "/join"):
            async with table.session.get(table.origin + path, headers=headers) as response:
                assert table.host_token not in await response.text()


@in_loop
async def test_a_token_that_was_given_for_looking_local_is_retired(home):
    (home / "screen-secret").write_text(secret := "7" * 32)
    given = hmac.digest(secret.encode(), b"host", "sha256").hex()[:32]
    async with served() as table:
        assert await goodbye(await table.socket("/host", given)) == (Goodbye.WRONG_TOKEN, [])


@in_loop
async def test_pages_may_load_nothing_from_elsewhere_and_only_their_files_are_served():
    async with served() as table:
        async with table.session.get(table.origin + "/static/table/main.js") as response:
            assert response.content_type == "text/javascript"
            policy = response.headers["Content-Security-Policy"]
        assert "default-src 'self'" in policy
        assert "frame-ancestors 'none'" in policy
        assert await table.status("/static/%2e%2e/tokens.py") == 404
