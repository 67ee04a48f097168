"""A record brings back the evening as it was, and adds up to its standings."""

import asyncio
import json
import os
import re
import shutil
import socket
import threading
import time
from pathlib import Path
from random import Random

import aiohttp
import pytest
from typer.testing import CliRunner

from kemps.api.settings import Settings
from kemps.app import party
from kemps.cli import app
from kemps.records.reader import Record, RecordedGame
from kemps.records.writer import RecordFile, sole_writer
from kemps.support.errors import UserError
from kemps.table.entries import WayIn
from kemps.web.reach import Reach
from tests.support.records import carry_on, read_games, resumed
from tests.support.seated import Seated

V1 = Path(__file__).parents[1] / "fixtures" / "record-v1.jsonl"
V2 = V1.with_name("record-v2.jsonl")
KEPT = ("scene", "settings", "guests", "line", "standings", "dealer", "hand", "letters")
KEPT += ("step", "story", "halted_by", "stock", "ranking", "awards")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "record.jsonl"


def run(*arguments):
    return CliRunner().invoke(app, [*map(str, arguments)], catch_exceptions=False)


def stats(*arguments):
    return json.loads(run("stats", *arguments, "--json").stdout)


def scores(people):
    return {one["name"]: (one["games"], one["wins"]) for one in people}


def as_it_was(view):
    # In the lobby, bots sit down only for a countdown, which a restart calls off.
    seats = [
        player and (view["scene"] != "lobby" or not player["bot"]) and
        [player[key] for key in ("id", "name", "bot", "guest", "pace")]
        for player in (place["player"] for place in view["seats"])
    ]  # fmt: skip
    laid = [card["card"] for card in view["row"]] if view.get("phase") == "open" else None
    return {key: view.get(key) for key in KEPT} | {
        "seats": [seat or None for seat in seats],
        "paused": bool(view["pause"] and view["pause"]["by_host"]),
        "row": laid if view["scene"] == "hand" else None,
    }


def an_evening(table, rng):
    """Yields after each step."""
    steps = [
        lambda: table.host("guest", name=rng.choice(["Eve", "Sam", "Åsa"])),
        lambda: table.host("pace", seat=rng.randint(1, 4), value="relaxed"),
        lambda: table.host("rename", seat=rng.randint(1, 4), name=rng.choice(["Bo", "Eve"])),
        lambda: table.host("set", key="language", value=rng.choice(["sv", "et"])),
        lambda: table.host("set", key="players", value=rng.choice([4, 6])),
        lambda: table.host("move", seat=1, to=rng.randint(2, 4)),
        lambda: table.host("stand_up", seat=rng.randint(1, 4)),
        lambda: table.host("table_talk", team=rng.choice("AB")),
        lambda: table.host(rng.choice(["pause", "resume", "resume"])),
        lambda: table.host(rng.choice(["duel", "finish", "finish", "lobby", "accept"])),
        lambda: table.host("duel"),
        lambda: table.host("cup", minutes=rng.choice([0, 5, 30])),
        lambda: rng.choice(table.all_handsets).power_off(),
        lambda: [handset.power_on() for handset in table.all_handsets if not handset.powered],
        *[lambda: table.host("proceed")] * 4,
        *[lambda: table.push(rng.choice(table.all_handsets), "r1", "h1")] * 3,
        *[lambda: table.push(rng.choice(table.all_handsets), rng.choice(["kemps", "stop"]))] * 3,
    ]
    for _ in range(120):
        try:
            rng.choice(steps)()
        except UserError:
            continue
        table.run(rng.choice([0.3, 1, 3.5]))
        yield


def test_killed_at_any_step_the_evening_resumes_as_it_was(tmp_path):
    scenes = set()
    for seed, rotation in enumerate(["mix", "winners_stay", "stay", "mix"]):
        path = tmp_path / str(seed)
        table = Seated(
            None, seed=seed, tutorial=True, rotation=rotation, journal=RecordFile(path).save
        )
        table.switch_on("Spare")
        for _ in an_evening(table, Random(seed)):
            assert as_it_was(resumed(path).view) == as_it_was(table.view)
            scenes.add(table.view["scene"])
    assert scenes == {"lobby", "duel", "hand", "reveal", "game_over", "podium"}


def test_a_seat_that_a_bot_keeps_can_be_reclaimed_after_a_resume(path):
    table = Seated(journal=RecordFile(path).save).start()
    table.handsets[4].power_off()
    table.run(1)
    table.host("give_seat", seat=4, to="bot")
    table = resumed(path)
    *_, fourth = (table.plug_in(b"you-%02d" % seat, seat) for seat in range(4))
    table.run(4)
    assert fourth.panel.text == "JOIN"
    fourth.press(0)
    table.run(1)
    assert (table.view["seats"][3]["player"]["name"], fourth.panel.text) == ("P4", "9TJ2")


def test_a_stop_that_has_yet_to_name_its_team_resumes_with_its_row(path):
    table = Seated(None, players=6, journal=RecordFile(path).save).start()
    table.tap(1, "stop")
    view = resumed(path).view
    assert (view["halted_by"], view["row"]) == (1, table.view["row"])


def test_a_version_1_record_resumes_and_is_carried_on_as_version_2(path):
    shutil.copy(V1, path)
    record = RecordFile(path)
    table = type(resumed(path))(saved=record.last_evening.saved(), journal=record.save)
    table.host("table_talk", team="B")
    assert (
        path.read_text().splitlines()[1 : V1.read_text().count("\n")]
        == V1.read_text().splitlines()[1:]
    )
    assert scores(stats(path)["people"]) == {
        "Åsa": (1, 1),
        "P3": (1, 1),
        "P2": (1, 0),
        "P4": (1, 0),
    }


def test_version_1_people_become_guests_who_stay_themselves(path):
    table = Seated()
    table.host("guest", name="Eve")
    table.start().host("table_talk", team="A")
    table.start().host("rename", seat=2, name="Bo")
    RecordFile(path).append(table.entries)
    lines = [json.loads(line) for line in path.open()]
    text = "".join(
        json.dumps(line) + "\n" for line in lines if line["type"] not in ("evening", "table", "end")
    )
    path.write_text(
        re.sub(r', "(guest|face)": \w+', "", text).replace('"version": 2', '"version": 1')
    )

    table = carry_on(table, path)
    assert table.names == ["Eve", "Bo", "P3", "P4"]
    table.host("guest", name="P1")
    table.host("rename", seat=4, name="Di")
    table.host("table_talk", team="A")
    expected = {"Bo": (2, 2), "Di": (2, 2), "P3": (2, 0), "P1": (1, 0), "Eve": (1, 0)}
    assert table.scores == scores(stats(path)["people"]) == carry_on(table, path).scores == expected


def test_a_record_that_is_moved_away_is_begun_again_whole(path):
    Seated(journal=RecordFile(path).save).finish_game().start().tap(1, "r1", "h4")
    record = RecordFile(path)
    table = type(resumed(path))(saved=record.last_evening.saved(), journal=record.save)
    moved = path.rename(path.with_name("moved"))
    table.host("table_talk", team="A")
    (game,) = read_games(path)
    assert game.history.game.hands[0] == read_games(moved)[1].history.game.hands[0]
    assert stats(moved, path)["games"] == 2


def test_games_have_a_date_an_id_and_their_people(path):
    Seated(journal=RecordFile(path).save).finish_game().finish_game()
    games = json.loads(run("replay", path, "--json").stdout)["games"]
    assert games[0]["id"] != games[1]["id"]
    assert games[0]["date"][:2] == "20"
    assert (games[0]["names"], games[0]["winners"]) == (["P1", "P2", "P3", "P4"], ["B"])


def test_stats_tell_one_evening_or_all(home):
    for name, loser in (("a", 1), ("b", 2), ("c", None)):
        table = Seated(people=3, journal=RecordFile(home / "records" / f"{name}.jsonl").save)
        if loser:
            table.finish_game(loser).host("rename", seat=1, name="Ada" if name == "a" else "ADA")
    shutil.copy(home / "records/b.jsonl", home / "records/b - Copy.jsonl")
    (home / "records" / "notes.jsonl").write_text("Dear diary\n")
    everything = stats()
    assert scores(everything["people"]) == {"Ada": (2, 1), "P2": (2, 1), "P3": (2, 1)}
    assert (len(everything["evenings"]), len(everything["damage"])) == (2, 1)
    assert (
        scores(stats("--last")["people"])["P2"]
        == scores(stats(home / "records/b.jsonl")["people"])["P2"]
        == (1, 0)
    )
    assert "Finished games: 2" in run("stats").stdout
    assert "Game 1" in run("replay", home / "records/b.jsonl").stdout


def test_stats_replay_only_the_games_that_do_not_say_how_they_ended(path, monkeypatch):
    Seated(journal=RecordFile(path).save).finish_game().finish_game(loser=2)
    skimmed = stats(path)
    as_version_1 = path.with_name("v1")
    kept = (
        line
        for line in map(json.loads, path.open())
        if line["type"] not in ("evening", "table", "end")
    )
    as_version_1.write_text("".join(json.dumps(line) + "\n" for line in kept))
    assert stats(as_version_1)["people"] == skimmed["people"]
    monkeypatch.delattr(RecordedGame, "played")
    assert stats(path) == skimmed


def test_a_record_of_version_2_opens_whole():
    assert scores(stats(V2)["people"])["Eve"] == (1, 1)
    table = resumed(V2)
    assert table.view["line"] == ["P1"]
    table.host("rename", guest=1, name="Ada")
    table.host("finish")
    assert table.view["awards"][0]["names"] == ["P3", "Ada"]


@pytest.mark.parametrize("damage", [b"{oops", b'{"type": "deal", "deck": "\xff\xfe"}'])
def test_damage_in_one_game_leaves_the_others_open(path, damage):
    table = Seated(journal=RecordFile(path).save).finish_game().finish_game()
    lines = path.read_bytes().splitlines(keepends=True)
    at = next(number for number, line in enumerate(lines) if b'"deal"' in line)
    path.write_bytes(b"".join([*lines[:at], damage + b"\n", *lines[at + 1 :]]))
    told = run("replay", path, "--json")
    assert [game["game"] for game in json.loads(told.stdout)["games"]] == [2]
    assert f"line {at + 1}: " in told.stderr
    with pytest.raises(UserError, match=f"line {at + 1}: "):
        run("replay", path, "--game", 1)
    before = path.read_bytes()
    assert RecordFile(path).last_evening.saved().tally.games == 2
    assert path.read_bytes() == before
    assert resumed(path).view["standings"] == table.view["standings"]


@pytest.mark.parametrize(
    "change", [{"dealer": 9}, {"guests": []}, {"patterns": [7] * 4}, {"players": 3}, {"lan": "yes"}]
)
def test_a_damaged_arrangement_is_named_by_its_line(path, change):
    Seated(journal=RecordFile(path).save)
    *lines, last = path.read_text().splitlines()
    path.write_text("\n".join([*lines, json.dumps(json.loads(last) | change), ""]))
    with pytest.raises(UserError, match=f"line {len(lines) + 1}: "):
        Record(path).evenings[-1].saved()


def test_a_replay_says_how_each_game_ended(path):
    table = Seated(journal=RecordFile(path).save).finish_game()
    table.start().host("table_talk", team="B")
    table.start().host("lobby")
    table.start()
    endings = [
        line for line in run("replay", path).stdout.splitlines() if line[:3] in ("Won", "The")
    ]
    assert endings == [
        "Won by team B. Lost by team A.",
        "Won by team A. Lost by team B, for table talk.",
        "The game was abandoned.",
        "The game was not finished.",
    ]


def test_the_lock_is_the_record_itself_and_leaves_nothing_behind(path, monkeypatch, tmp_path):
    with sole_writer(path):
        monkeypatch.setenv("TMPDIR", str(tmp_path))
        with pytest.raises(UserError, match="Another hub"), sole_writer(path):
            pass
    assert [*tmp_path.iterdir()] == []


def test_a_party_syncs_its_record_after_each_hand_and_off_the_loop(path, monkeypatch):
    synced = []
    monkeypatch.setattr(
        os, "fsync", lambda _: synced.append((threading.current_thread(), path.read_text()))
    )
    Seated(people=0, journal=RecordFile(path).save).start().host("table_talk", team="A")
    path.write_text("".join(line for line in path.open() if '"end"' not in line))

    async def play():
        record = RecordFile(path)
        plan = party.Plan(Settings(), record, record.last_evening.saved(), Reach(0), physical=False)
        running = asyncio.create_task(party.run(plan, print, print))
        async with asyncio.timeout(20):
            while not any(thread.name.startswith("sync") for thread, _ in synced):
                await asyncio.sleep(0.01)
        running.cancel()

    asyncio.run(play())
    assert synced[-1][1] == path.read_text()


def test_a_page_that_is_waiting_first_sees_the_resumed_evening_however_slow_the_disk(
    path, monkeypatch
):
    Seated(people=0, journal=RecordFile(path).save).start()
    record, listener = RecordFile(path), socket.create_server(("127.0.0.1", 0))
    monkeypatch.setattr(party, "listen", lambda port, lan: listener)
    monkeypatch.setattr(record, "append", lambda entries: time.sleep(0.2))
    feed = f"http://127.0.0.1:{listener.getsockname()[1]}/feed"

    async def first_view():
        plan = party.Plan(Settings(), record, record.last_evening.saved(), Reach(), physical=False)
        running = asyncio.create_task(party.run(plan, print, print))
        async with aiohttp.ClientSession() as session, session.ws_connect(feed) as page:
            message = await page.receive_json()
        running.cancel()
        return message["view"]

    assert asyncio.run(first_view())["scene"] == "hand"


@pytest.mark.parametrize(
    ("was", "flags", "join"),
    [
        (WayIn(True, "den.local"), {}, "http://den.local:"),
        (WayIn(public_url="https://den.example/kemps/"), {}, "https://den.example/kemps/join?"),
        (WayIn(public_url="https://den.example/"), {"lan": True}, "https://den.example/join?"),
        (WayIn(True, "den.local"), {"address": "hall.local"}, "http://hall.local:"),
    ],
)
def test_phones_reach_a_resumed_evening_as_they_did_before(path, was, flags, join, monkeypatch):
    listen = socket.create_server
    monkeypatch.setattr(socket, "create_server", lambda where: listen(("127.0.0.1", where[1])))
    Seated(people=0, journal=RecordFile(path).save).room.open(way_in=was)

    async def play():
        record, ready = RecordFile(path), asyncio.get_running_loop().create_future()
        saved = record.last_evening.saved()
        plan = party.Plan(
            Settings(), record, saved, Reach(0, **{"lan": bool(flags)} | flags), physical=False
        )
        running = asyncio.create_task(party.run(plan, ready.set_result, print))
        await asyncio.wait([ready, running], return_when=asyncio.FIRST_COMPLETED)
        running.cancel()
        return ready.result().join

    assert asyncio.run(play()).startswith(join)
