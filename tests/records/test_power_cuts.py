"""An evening is never lost: not to zeros, a full disk, a wrong clock or a stray file."""

import os
import re
import subprocess
import time
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from kemps.api.settings import Settings
from kemps.cli.play import open_record
from kemps.records.lines import to_line
from kemps.records.reader import Record
from kemps.records.writer import RecordFile, new_record_path, sole_writer
from kemps.sim.table import SimulatedTable
from kemps.support import folders
from kemps.support.errors import UserError
from kemps.table.entries import Abandoned, Bet, EveningBegan
from tests.support.python import start_module
from tests.support.screen import Screen
from tests.support.seated import Seated
from tests.support.waiting import until

WEEK = 7 * 24 * 3600


@pytest.fixture(scope="module")
def evening(tmp_path_factory):
    """The bytes of a record in which bots are some hands into a game."""
    path = tmp_path_factory.mktemp("evening") / "record.jsonl"
    table = SimulatedTable(Settings(tutorial=False), seed=1, journal=RecordFile(path).save)
    table.host("proceed")
    table.run_until(lambda view: view["hand"] == 3 and view["scene"] == "hand", 900)
    table.run(12)
    assert table.view["scene"] == "hand"
    return path.read_bytes()


def resume(path=None):
    with open_record(path, resume=True) as (record, saved):
        return record, saved and SimulatedTable(saved=saved).view


def keep(name, content, age=0):
    path = folders.records_dir() / name
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(content)
    os.utime(path, (time.time() - age,) * 2)
    return path


@pytest.fixture
def party(tmp_path):
    def start(*arguments, **popen):
        arguments = ("sim", "--no-browser", "--port", 0, *arguments)
        hubs.append(start_module("kemps", *arguments, stdout=subprocess.PIPE, text=True, **popen))
        return hubs[-1], Screen(re.search(r"http://\S+", hubs[-1].stdout.readline())[0])

    hubs = []
    yield start
    for hub in hubs:
        with hub:
            hub.kill()


def test_zeros_in_the_hand_in_play_leave_the_table_as_it_was_just_before(evening, tmp_path):
    lines = evening.splitlines(keepends=True)
    before, after = b"".join(lines[:-6]), b"".join(lines[-3:])
    (whole := tmp_path / "whole.jsonl").write_bytes(before)
    (path := tmp_path / "cut.jsonl").write_bytes(damaged := before + bytes(300) + after[9:])
    record, view = resume(path)
    assert view == resume(whole)[1]
    assert record.damage.line == len(lines) - 5
    assert (tmp_path / "cut.jsonl.damaged-1").read_bytes() == damaged


def test_zeros_in_an_earlier_hand_cost_that_hand_alone(evening, tmp_path):
    at = evening.index(b" touch ")
    (path := tmp_path / "cut.jsonl").write_bytes(evening[:at] + bytes(200) + evening[at + 200 :])
    (whole := tmp_path / "whole.jsonl").write_bytes(evening)
    view, wanted = resume(path)[1], resume(whole)[1]
    assert (view["hand"], view["row"], view["stock"]) == (2, wanted["row"], wanted["stock"])


@settings(max_examples=25)
@example(start=0.0005, size=10**6)
@example(start=0.0005, size=64)
@given(start=st.floats(0, 1), size=st.sampled_from([64, 512, 4096, 10**6]))
def test_zeros_anywhere_leave_a_record_that_resumes_and_is_sound(evening, home, start, size):
    at = int(start * (len(evening) - 100))
    size = min(size, len(evening) - at)
    (path := home / "cut.jsonl").write_bytes(evening[:at] + bytes(size) + evening[at + size :])
    assert resume(path)[0].damage
    if path.exists():  # one with nothing left in it is not kept
        assert b"\0" not in path.read_bytes()
        assert all(game.played for game in Record(path).games)


@pytest.fixture(scope="module")
def two_games(tmp_path_factory):
    """A lost game, and two hands of the next."""
    path = tmp_path_factory.mktemp("evening") / "record.jsonl"
    table = Seated(journal=RecordFile(path).save).finish_game()
    for _ in range(2):
        table.host("proceed")
        table.run_until(lambda view: view["scene"] == "hand", 10)
        table.run(0.3)
        table.tap(2, "kemps", wait=3)
    return path.read_bytes()


def zeroed(text, start, end):
    return text[:start] + bytes(end - start) + text[end:]


def test_zeros_that_hide_a_games_start_do_not_join_it_to_the_last(two_games, tmp_path):
    end, start = two_games.index(b'{"type": "end"'), two_games.rindex(b'{"type": "game"')
    last_deal = two_games.rindex(b'{"type": "deal"', 0, end)
    (path := tmp_path / "cut.jsonl").write_bytes(zeroed(two_games, last_deal, start + 50))
    assert resume(path)[1]["letters"] == {"A": 4, "B": 0}
    assert [len(game.played.hands) for game in Record(path).games] == [4]


def test_a_game_that_has_ended_is_not_opened_again(two_games, tmp_path):
    ended = two_games[: two_games.rindex(b'{"type": "game"')]
    call = ended.index(b'"1 kemps"')
    (path := tmp_path / "cut.jsonl").write_bytes(zeroed(ended, call, call + 9))
    view = resume(path)[1]
    assert view["scene"] == "lobby"
    assert sorted(one["wins"] for one in view["standings"]) == [0, 0, 1, 1]


def test_a_bet_goes_with_its_hand(evening, tmp_path):
    at = evening.index(b"\n", evening.index(b'"type": "deal"')) + 1
    bet = to_line(Bet(0, 9, "Eve", 0)).encode()
    (path := tmp_path / "cut.jsonl").write_bytes(evening[:at] + bet + bytes(9) + evening[at:])
    assert resume(path)[1]["hand"] == 2
    assert bet not in path.read_bytes()


@pytest.mark.parametrize("which", [0, 1])
def test_no_evening_with_zeros_is_taken_for_empty_or_changed_without_a_copy(
    evening, tmp_path, which
):
    header, _, lines = evening.partition(b"\n")
    evenings = [b'{"type": "evening"}\n' + lines] * 2
    evenings[which] = zeroed(evenings[which], 20, evenings[which].index(b'{"type": "deal"'))
    (path := tmp_path / "cut.jsonl").write_bytes(damaged := b"".join([header, b"\n", *evenings]))
    assert resume(path)[0].damage
    assert (tmp_path / "cut.jsonl.damaged-1").read_bytes() == damaged
    assert not RecordFile(path).damage


@pytest.mark.parametrize("film", [b"\0\0\0\x18ftypmp42" + bytes(99), bytes(32768) + b"\1CD001"])
def test_another_kind_of_file_with_zeros_is_refused_and_left_alone(tmp_path, film):
    (path := tmp_path / "film").write_bytes(film)
    with pytest.raises(UserError, match="not the start of a Kemps record"):
        RecordFile(path)
    assert [*tmp_path.iterdir()] == [path]


def test_a_record_of_nothing_but_zeros_is_named_and_kept_and_the_party_starts(tmp_path, party):
    (path := tmp_path / "record.jsonl").write_bytes(bytes(5000))
    _, screen = party("--resume", "--record", path)
    assert "damaged at line 1" in screen["notices"]["record_damage"]
    assert (tmp_path / "record.jsonl.damaged-1").read_bytes() == bytes(5000)


def test_a_full_disk_at_the_start_is_a_notice(evening, party):
    resource = pytest.importorskip("resource")

    def no_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))

    path = keep("torn.jsonl", torn := evening + b'{"type": "act')
    _, screen = party("--resume", preexec_fn=no_room, stderr=subprocess.DEVNULL)
    until(lambda: "Play goes on" in screen["notices"].get("record", ""))
    assert (screen["hand"], path.read_bytes()) == (3, torn)


def test_what_a_full_disk_kept_from_being_tidied_is_written_once_there_is_room(
    evening, tmp_path, monkeypatch
):
    def full(_):
        raise OSError(28, "No space left on device")

    (path := tmp_path / "record.jsonl").write_bytes(evening + b'{"type": "act')
    with monkeypatch.context() as disk:
        disk.setattr(os, "fsync", full)
        record = RecordFile(path)
    record.append([Abandoned()])
    assert path.read_bytes() == evening + b'{"type": "abandoned"}\n'


def test_stray_files_and_newer_empty_evenings_are_passed_over(evening, kemps):
    played = keep("played.jsonl", evening + b'{"type": "evening"}\n', age=60)
    keep("._played.jsonl", b"\0\5\26\7\0\2\0\0Mac OS X")
    keep("notes.jsonl", b"Dear diary")
    with sole_writer(new_record_path()) as empty:
        Seated(people=0, journal=empty.save)
    record, view = resume()
    assert (record.path, view["hand"]) == (played, 3)
    assert "Hand 2" in kemps("replay")


def test_the_evening_last_played_is_resumed_though_the_clock_says_last_week(evening):
    keep("2099-01-01.jsonl", evening, age=-WEEK)
    with sole_writer(new_record_path()) as tonight:
        Seated(people=0, journal=tonight.save).start()
    record, view = resume()
    assert (record.path, view["hand"]) == (tonight.path, 1)


def test_a_record_of_any_length_opens(evening, tmp_path):
    header, _, rest = evening.partition(b"\n")
    padding = b'{"type": "evening", "note": "%b"}\n' % (b"x" * 100_000)
    (path := tmp_path / "long.jsonl").write_bytes(header + b"\n" + padding * 700 + rest)
    assert path.stat().st_size > 64 * 1024 * 1024
    assert resume(path)[1]["hand"] == 3


def test_a_record_that_others_could_read_is_private_once_a_hub_has_it(evening):
    (path := keep("shared.jsonl", evening)).chmod(0o644)
    with sole_writer(path) as record:
        assert path.stat().st_mode & 0o777 == 0o600
        record.append([EveningBegan()])


def test_a_bot_from_a_file_comes_back_with_its_evening(tmp_path, party):
    def names(screen):
        return [seat["player"]["name"] for seat in screen["seats"]]

    (bot := tmp_path / "imp.py").write_text("class Imp:\n  def choose(self, sight): pass")
    hub, screen = party("--watch", "--bots", f"{bot},novice")
    until(lambda: screen["scene"] == "hand")
    hub.terminate()
    hub.wait()
    assert "Imp" in names(screen)
    assert names(party("--watch", "--resume")[1]) == names(screen)


@pytest.mark.parametrize(("hours", "flag"), [(1, "--resume"), (-200, "--resume"), (20, "")])
def test_the_raspberry_pis_recipe_goes_by_the_last_record_and_not_the_date(tmp_path, hours, flag):
    manual = (Path(__file__).parents[2] / "docs" / "raspberry-pi.md").read_text()
    choice = re.search(r"recent=.*\n.*hub .*", manual)[0]
    (records := tmp_path / ".local/share/kemps/records").mkdir(parents=True)
    (record := records / "yesterday.jsonl").write_text("{}")
    os.utime(record, (time.time() - hours * 3600,) * 2)
    script = f'hub() {{ echo "$@"; }}\n{choice}'
    env = {"HOME": str(tmp_path), "PATH": os.environ["PATH"]}
    assert subprocess.check_output(["sh", "-c", script], env=env, text=True).strip() == flag
