"""The routes and each WebSocket's messages, and the settings that a party leaves behind."""

import asyncio
import shutil
import tomllib
from pathlib import Path

import aiohttp
import pytest

from tests.released.golden import keeps, keeps_shape
from tests.support.command import Servers
from tests.support.waiting import PATIENCE, until

FIXTURES = Path(__file__).parents[1] / "fixtures"
PHONE_TOKEN = "0" * 32


@pytest.fixture
def kemps(tmp_path):
    with Servers(tmp_path) as start:
        yield start


def converse(address, conversation):
    origin, _, token = address.partition("/#")
    origin = origin.rstrip("/")

    async def run():
        session = aiohttp.ClientSession(origin, headers={"Origin": origin})
        async with asyncio.timeout(PATIENCE), session:
            return await conversation(session, token)

    return asyncio.run(run())


async def greeted(session, path, token, **hello):
    socket = await session.ws_connect(path)
    await socket.send_json({"type": "hello", "token": token, **hello})
    return socket


async def heard(socket, wanted=lambda message: True):
    while not wanted(message := await socket.receive_json()):
        pass
    return message


async def closing_code(socket):
    async for _ in socket:
        pass
    return socket.close_code


async def a_party(session, token):
    said, by_chance = {}, {}
    by_chance["about"] = await (await session.get("/about")).json()
    for path in ("/", "/join", "/join.svg"):
        said[path] = (await session.get(path)).content_type

    host = await greeted(session, "/host", token)
    by_chance["host's welcome"] = welcome = await heard(host)
    for name, key in (("done", "signals"), ("refused", "rules")):
        await host.send_json({"do": "set", "key": key, "value": "gesture"})
        said[name] = await heard(host)

    def has_settled(message):
        return message["view"]["spares"] and message["view"]["settings"]["signals"] == "gesture"

    # The change shows once it is recorded, with an event. A feed opened after that has none.
    await heard(await session.ws_connect("/feed"), has_settled)
    feed = await session.ws_connect("/feed")
    said["feed"] = await heard(feed)
    handset = await greeted(session, "/handset", welcome["handset"]["token"])
    said["panel"] = await heard(handset, lambda panel: panel["text"] == "JOIN")
    await handset.send_json({"type": "contact", "button": "r1", "closed": True})
    said["panel, seated"] = await heard(handset, lambda panel: panel["text"] != "JOIN")

    phone = await greeted(session, "/phone", PHONE_TOKEN)
    said["phone's welcome"] = await heard(phone)
    by_chance["face"] = face = await heard(phone)
    said["first flags"] = face["flags"]
    await phone.send_json({"type": "name", "name": "Ada"})
    await phone.send_json({"type": "info", "boot": 1, "first": 0})
    face = await heard(phone, lambda face: "introduce" not in face["flags"])
    beat = {"type": "beat", "now": 1000, "presses": 0, "echo": face["serial"], "echo_at": 1000}
    await phone.send_json(beat)
    press = {"now": 2000, "presses": 1, "number": 0, "at": 2000, "button": 8, "held": 256}
    await phone.send_json({"type": "press", **press})
    said["ack"] = (await heard(phone, lambda face: face["ack"]))["ack"]

    await greeted(session, "/phone", PHONE_TOKEN)
    await feed.send_json({})
    said["closed"] = {
        "replaced": await closing_code(phone),
        "malformed": await closing_code(feed),
        "wrong token": await closing_code(await greeted(session, "/host", PHONE_TOKEN)),
    }
    return said, by_chance


def test_a_party(kemps, home):
    shutil.copy(FIXTURES / "settings-v1.toml", remembered := home / "settings.toml")
    said, by_chance = converse(kemps("sim", "--lan")[1], a_party)
    keeps("sockets", said)
    keeps_shape("sockets-by-chance", by_chance)
    until(lambda: "gesture" in remembered.read_text())
    keeps("settings", tomllib.loads(remembered.read_text()))


def test_a_record_on_the_screen(kemps):
    async def browse(session, _):
        return {path: await (await session.get(path)).json() for path in ("/about", "/hands/2")}

    _, address = kemps("replay", FIXTURES / "record-v1.jsonl", "--screen")
    keeps("replay-screen", converse(address, browse))


def test_a_record_with_every_kind_of_line_resumes(kemps, tmp_path):
    async def look(session, _):
        feed = await session.ws_connect("/feed")
        view = (await heard(feed, lambda message: message["view"]["scene"] != "lobby"))["view"]
        names = [place["player"]["name"] for place in view["seats"]]
        return {"names": names} | {key: view[key] for key in ("scene", "hand", "letters", "stock")}

    record = shutil.copy(FIXTURES / "record-v1.jsonl", tmp_path)
    keeps("resumed", converse(kemps("sim", "--resume", "--record", record)[1], look))
