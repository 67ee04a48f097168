import asyncio
import errno
import shutil
import threading
from pathlib import Path

import pytest

from kemps.records.lines import HEADER
from kemps.records.writer import BackgroundJournal, RecordFile
from kemps.support.errors import UserError
from kemps.support.notices import Notices
from kemps.table.entries import Abandoned
from kemps.timing.realtime import Realtime
from kemps_core.protocol import buttons
from tests.support.records import read_games, resumed
from tests.support.seated import Seated

FIXTURE = Path(__file__).parents[1] / "fixtures" / "record-v1.jsonl"
LINES = FIXTURE.read_text().splitlines(keepends=True)


@pytest.fixture
def path(tmp_path):
    return Path(shutil.copy(FIXTURE, tmp_path / "record.jsonl"))


def test_a_record_of_version_1_opens_whole():
    abandoned, unfinished = read_games(FIXTURE)
    assert (abandoned.history.abandoned, abandoned.hands[0].target) == (True, "C")
    (hand,) = unfinished.hands
    assert (hand.names[0], hand.ending, hand.letters) == (
        "Åsa",
        "kemps_right",
        {"A": 1, "B": 0},
    )
    assert [race.margin_ms for race in hand.races] == [3.0, 84.0]
    assert [signal.real for signal in hand.signals] == [False, True]
    assert unfinished.history.players[3].bot == "regular"


def test_a_replay_knows_a_bot_by_its_seat_and_not_by_its_name(tmp_path):
    table = Seated(people=2)
    table.host("rename", seat=1, name="Pip")
    table.start().tap(1, "kemps")
    RecordFile(tmp_path / "record").append(table.entries)
    ((reveal,),) = (game.reveals() for game in read_games(tmp_path / "record"))
    pips = [place.player.bot for place in reveal.seats if place.player.name == "Pip"]
    assert pips == [None, "regular"]


def test_resume_gives_the_same_cards_letters_and_seats(path):
    table = resumed(path)
    assert (table.view["letters"], table.view["row"][0]["card"]) == ({"A": 1, "B": 0}, "2S")
    assert {1, 2, 3} <= set(table.view["pause"]["missing"])
    first, _, third = (table.plug_in(b"you-%02d" % seat, seat) for seat in range(3))
    table.run_until(lambda view: not view["pause"], 5)
    assert (first.panel.text, third.panel.text) == ("8888", "3456")
    assert 3 not in table.view["row"][1]["touched_by"]
    third.press(buttons.KEMPS)
    table.run_until(lambda view: view["letters"] == {"A": 2, "B": 0}, 2)


def test_a_game_resumes_from_any_line_to_the_scene_it_was_in(path):
    scenes = set()
    for count in range(2, len(LINES) + 1):
        path.write_text("".join(LINES[:count]))
        table = resumed(path)
        table.run(1)
        scenes.add((table.view["scene"], table.view.get("halted_by")))
    assert scenes == {("hand", None), ("hand", 1), ("reveal", None), ("lobby", None)}


def test_a_finished_game_resumes_to_its_end(tmp_path):
    table = Seated().start()
    table.host("table_talk", team="A")
    RecordFile(tmp_path / "over").append(table.entries)
    assert resumed(tmp_path / "over").view["losers"] == ["A"]


@pytest.mark.parametrize("torn", ['{"type": "act', "\0" * 50])
def test_a_torn_last_line_is_tolerated_and_written_over(path, torn):
    path.write_text("".join(LINES) + torn)
    RecordFile(path).append([Abandoned()])
    assert path.read_text() == "".join([HEADER, *LINES[1:], '{"type": "abandoned"}\n'])


def test_a_record_saved_by_an_editor_can_be_added_to(path):
    path.write_bytes("".join(LINES).rstrip().replace("\n", "\r\n").encode("utf-16"))
    RecordFile(path).append([Abandoned()])
    assert [game.history.abandoned for game in read_games(path)] == [True, True]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("{oops", "Expecting"),
        ("[]", "not a JSON object"),
        ('{"type": "dance"}', "unknown type"),
        ('{"type": "action", "ms": NaN, "action": "open"}', "ms: must be a number"),
        ('{"type": "action", "ms": 1, "action": "9 kemps"}', "unknown seat"),
        ('{"type": "action", "ms": 1, "action": "1 give 2S"}', "the rules refuse it"),
        ('{"type": "halt", "ms": 1, "seat": 7}', "must be a seat"),
        ('{"type": "game", "settings": {"rules": "poker"}}', "classic, cass"),
        ("[" * 100, "nested"),
        pytest.param(" " * 200_000 + "x", "longer than", id="too long"),
    ],
    ids=lambda text: text[:20],
)
def test_other_damage_is_named_by_line(path, line, cause):
    path.write_text("".join([*LINES[:3], line + "\n", *LINES[3:]]))
    with pytest.raises(UserError, match=f"line 4: .*{cause}"):
        list(read_games(path))


@pytest.mark.parametrize(
    ("text", "message"),
    [("Dear diary", "not the start"), ('{"type": "kemps_record", "version": 3}\n', "newer Kemps")],
)
def test_a_file_that_is_not_ours_is_left_alone(path, text, message):
    path.write_text(text)
    with pytest.raises(UserError, match=message):
        RecordFile(path)
    assert path.read_text() == text


async def until(condition):
    async with asyncio.timeout(30):
        while not condition():
            await asyncio.sleep(0.005)


def test_a_ruling_is_shown_only_once_it_is_in_the_file(path):
    async def party():
        realtime, notices, shown = Realtime(), Notices(), []
        journal = BackgroundJournal(RecordFile(path), realtime, notices)
        realtime.run(journal, [Abandoned()], lambda: shown.append(path.read_text().count("\n")))
        realtime.run(journal, [], lambda: shown.append("next"))
        assert shown == []
        await until(lambda: len(shown) == 2)
        journal.close()
        return shown

    assert asyncio.run(party()) == [len(LINES) + 1, "next"]


@pytest.mark.parametrize(("trouble", "warning"), [("full", "No space"), ("stalled", "slow")])
def test_a_bad_disk_warns_while_play_goes_on_and_then_catches_up(path, trouble, warning):
    mended = threading.Event()

    def write(file, data):
        if trouble == "full" and not mended.is_set():
            raise OSError(errno.ENOSPC, "No space left on device")
        mended.wait()
        return file.write(data)

    async def party():
        realtime, notices, shown = Realtime(), Notices(), []
        journal = BackgroundJournal(RecordFile(path, write), realtime, notices)
        realtime.run(journal, [Abandoned()], lambda: shown.append(1))
        await until(lambda: shown and warning in notices.current["record"])
        mended.set()
        realtime.run(journal, [Abandoned()], lambda: shown.append(2))
        await until(lambda: not notices.current)
        journal.close()

    asyncio.run(party())
    assert path.read_text().count("abandoned") == 3
