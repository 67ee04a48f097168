"""`kemps tournament`, its statistics, and `kemps bench bots`."""

import json
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from kemps.api.settings import Settings
from kemps.sim import tournament
from kemps.sim.tournament import GameScore, holm, score, sign_test
from tests.support.python import start_module
from tests.support.waiting import PATIENCE, until


def test_the_statistics_give_the_textbook_values():
    assert sign_test(8, 2) == sign_test(2, 8) == 112 / 1024
    assert sign_test(5, 5) == sign_test(0, 0) == 1
    assert sign_test(3000, 2900) == pytest.approx(0.1974, abs=1e-4)
    assert holm([0.04, 0.01, 0.03, 0.6]) == pytest.approx([0.09, 0.04, 0.09, 0.6])


def test_a_lead_is_beyond_chance_only_if_so_many_pairings_would_seldom_give_one():
    winners = {
        ("c", "b"): "b" * 15 + "c" * 5,  # beyond chance, were it the only pairing
        ("c", "a"): "a" * 20,
        ("b", "a"): [*"a" * 9, *"b" * 10, None],
    }
    played = {pair: [*map(GameScore, each)] for pair, each in winners.items()}
    results = score({bot: bot for bot in "cba"}, played, 0)
    assert [(s.bot, s.games, s.wins) for s in results.ranking] == [
        ("a", 40, 29),
        ("b", 40, 25),
        ("c", 40, 5),
    ]
    assert [(p.bots, p.wins, p.unfinished, p.beyond_chance) for p in results.pairings] == [
        (("b", "a"), (10, 9), 1, False),
        (("a", "c"), (20, 0), 0, True),
        (("b", "c"), (15, 5), 0, False),
    ]
    assert results.pairings[2].p == pytest.approx(2 * 0.0414, abs=1e-4)


def test_each_side_gets_the_same_cards_at_the_same_speed(kemps, bot_file, tmp_path):
    """The notes of two bots that call at once, and so lose every hand in which they are first."""
    bots = [
        bot_file(
            f"with open(r'{tmp_path / name}-%d' % sight.seat, 'a') as notes:",
            "    print(sight.seconds, sight.hand, random.random(), file=notes)",
            "return Call('kemps')",
            name=f"{name}.py",
        )
        for name in ("one", "two")
    ]
    results = json.loads(kemps("tournament", *bots, "--games", 1, "--jobs", 1, "--json"))
    assert [(row["games"], row["wins"]) for row in results["ranking"]] == [(2, 1), (2, 1)]
    for seat in range(1, 5):
        assert (tmp_path / f"one-{seat}").read_text() == (tmp_path / f"two-{seat}").read_text()


def test_a_bot_that_raises_forfeits_and_is_named(kemps, bot_file):
    printed = kemps("tournament", bot_file("1 / 0"), "Novice", "--games", 2, "--seed", 1)
    assert "1  novice    2 of 2" in printed
    assert "Imp forfeited 2 of its games" in printed
    assert "raised ZeroDivisionError at imp.py, line 5" in printed


def test_a_game_that_nobody_ends_is_nobodys(monkeypatch):
    monkeypatch.setattr(tournament, "LONGEST_GAME_SECONDS", 5)
    results = tournament.run({"a": "sharp", "b": "novice"}, Settings(), 2, 0, 1, lambda share: None)
    assert (results.pairings[0].wins, results.pairings[0].unfinished) == ((0, 0), 2)


def test_the_manuals_second_bot_can_beat_regular_on_all_cores(kemps, examples):
    command = ["tournament", "regular", "my_bot.py:Hawk", "--games", 4, "--seed", 1, "--jobs", 2]
    ranking = json.loads(kemps(*command, "--json"))["ranking"]
    wins = {row["bot"]: row["wins"] for row in ranking}
    assert wins["my_bot.py:Hawk"] >= 1
    assert [*wins.values()] == sorted(wins.values(), reverse=True)
    assert sum(wins.values()) == 4


def test_the_benchmark_has_a_person_meet_each_level(kemps):
    printed = kemps("bench", "bots", "--only", "person", "--games", 1, "--jobs", 1, "--json")
    rows = json.loads(printed)["person"]
    assert [row["title"] for row in rows] == [
        f"person v {n}" for n in ("novice", "regular", "sharp")
    ]
    for row in rows:
        assert row["games_won"] == (row["hands_won"] == 5)
        assert row["hands"] >= 5


@pytest.mark.parametrize(
    ("arguments", "message"),
    [("sharp", "two bots or more"), ("sharp clever", "'clever' is not a bot. Use one of novice")],
)
def test_a_mistake_gets_a_remedy(kemps, arguments, message):
    assert message in kemps("tournament", *arguments.split(), status=2)


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_no_worker_outlives_a_tournament_that_is_killed():
    arguments = ("tournament", "novice", "regular", "--games", 1000, "--jobs", 2)
    with start_module("kemps", *arguments, stdout=subprocess.PIPE) as process:
        children = Path(f"/proc/{process.pid}/task/{process.pid}/children")
        until(lambda: len(children.read_text().split()) >= 3)  # with multiprocessing's tracker
        process.kill()
        process.communicate(timeout=PATIENCE)  # its output is open while any of them lives
    assert process.returncode == -signal.SIGKILL
