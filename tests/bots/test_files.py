"""Bots that the command line names by their files."""

import asyncio
import json
import multiprocessing
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest

from kemps.api.settings import Settings
from kemps.app.visiting_bots import VisitingBots
from kemps.bots import files
from kemps.cli.play import choose_bots
from kemps.records.reader import Record
from kemps.sim.table import SimulatedTable
from kemps.support.notices import Notices
from kemps.timing.realtime import Realtime
from tests.support.python import start_module
from tests.web.served import in_loop


@pytest.mark.parametrize(
    ("typed", "path", "maker"),
    [
        (r"C:\My Bots\bot.py:Magpie", r"C:\My Bots\bot.py", "Magpie"),
        (r"C:\bots\BOT.PY", r"C:\bots\BOT.PY", ""),
        (r' "D:bot.py" : Magpie ', "D:bot.py", "Magpie"),
        ("~/old.py/bot.py::Magpie", Path.home() / "old.py" / "bot.py", "Magpie"),
    ],
)
def test_the_class_is_told_from_the_path(typed, path, maker):
    assert files.split(typed) == (Path(path), maker)


def test_a_file_as_people_save_and_name_it(tmp_path):
    folder = tmp_path / "bots, old"
    folder.mkdir()
    (folder / "helper.py").write_text("NAME = 'Åskar'", encoding="utf-8")
    source = (
        "from __future__ import annotations\nimport dataclasses, helper\n@dataclasses.dataclass\n"
        "class Imp:\n\N{NO-BREAK SPACE}   name: str = helper.NAME\n    def choose(self, s): ...\n"
    )
    (folder / "Imp.py").write_bytes(source.replace("\n", "\r\n").encode("utf-8-sig"))
    setting, (own, *others) = choose_bots(f"{folder / 'Imp.py'}:imp, Sharp ,novice")
    assert (setting, own.name, others) == ("sharp,sharp,novice", "Åskar", [None, None])


@pytest.mark.parametrize(
    ("lines", "spelled", "message"),
    [
        (["pass"], "{}p", "has no class Impp. Write imp.py:Imp."),
        (["pass"], "nowhere.py", "nowhere.py: No such file"),
        (["return ("], "{}", "raised SyntaxError at imp.py, line 5: '(' was never closed"),
        (["", "sight.view['redy']"], "{}", "in seat 1, raised KeyError at imp.py, line 6: 'redy'"),
        (["return Swap(4, 0)"], "regular,{}", "Imp, in seat 2, chose Swap(take=4"),
        (["os._exit(0)"], "{}", "ended its process when asked to choose"),
    ],
)
def test_a_failure_gets_one_line(kemps, bot_file, lines, spelled, message):
    bots = spelled.format(bot_file(*lines))
    (line,) = kemps("sim", "--headless", "--bots", bots, status=2).splitlines()
    assert message in line
    assert not [child for child in multiprocessing.active_children() if child.name == "bot"]


def test_only_the_flag_runs_a_file(kemps, bot_file, tmp_path):
    bot = bot_file("print('hm')", "return Call('kemps')")
    record, config = tmp_path / "record.jsonl", tmp_path / "config.toml"
    printed = kemps("sim", "--headless", "--json", "--bots", f"{bot},novice", "--record", record)
    assert json.loads(printed)["wins"] == {"A": 0, "B": 1}
    assert "imp.py" not in record.read_text()
    assert "Imp 2" in kemps("replay", record)

    resumed = SimulatedTable(saved=Record(record).evenings[-1].saved()).view
    assert [place["player"]["name"] for place in resumed["seats"]] == ["Bolt", "Cog", "Dot", "Pip"]
    config.write_text(f"bots = '{bot}'")
    assert "use one of novice" in kemps("sim", "--headless", "--config", config, status=2)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("raise SystemExit(sight.hand)", "raised SystemExit at imp.py, line 5"),
        ("while True: pass", "took more than 0.3 s to choose"),
    ],
)
@in_loop
async def test_a_live_table_plays_on_and_tells_the_host_after_the_hand(bot_file, line, message):
    file = replace(files.find_bot(bot_file(line)), choosing_seconds=0.3)
    realtime, notices = Realtime(), Notices()
    visitors = VisitingBots(realtime, notices)
    answers = asyncio.Queue()
    contender = visitors.admit(file)
    waited_for = replace(contender, ponder=lambda *asked: answers.put_nowait(asked))
    table = SimulatedTable(Settings(), seed=1, bots={1: waited_for})
    table.room.watchers.append(visitors.follow)
    events = []
    table.room.watchers.append(lambda view: events.extend(view.events))
    try:
        table.host("proceed")
        while table.room.view.scene.scene != "reveal":
            assert not notices.current
            table.run(0.1)
            while not answers.empty():  # virtual time waits for the bot's thread
                question, then = answers.get_nowait()
                answer = realtime.loop.create_future()
                contender.ponder(question, answer.set_result)
                then(await answer)
    finally:
        visitors.close()
    contender.ponder(question, pytest.fail)  # a last question, as the party ends, goes unanswered
    assert f"Imp, in seat 1, {message}" in notices.current["bot"]
    assert any(event.type == "swap" and event.seat == 1 for event in events)


def test_a_bot_that_prints_without_end_is_cut_off(bot_file):
    bot = bot_file("print('x' * 999_999)", "return Call('kemps')")
    arguments = ("sim", "--headless", "--bots", f"{bot},novice")
    with start_module(
        "kemps", *arguments, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
    ) as hub:
        printed = hub.stderr.read()
    assert printed.count(b"x") == 2 * files.MAX_OUTPUT  # from each of its seats
    assert hub.returncode == 0
