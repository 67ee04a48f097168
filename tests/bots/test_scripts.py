"""A bot's author, with SimulatedTable."""

import json
import re
from functools import partial

import pytest

from kemps.api.settings import Settings
from kemps.bots import BotError, Call, Ready, Swap
from kemps.bots.api import Contender
from kemps.sim.table import SimulatedTable


class Imp:
    def __init__(self, move=None):
        self.move = move

    def choose(self, sight):
        return self.move


def first_seconds(bots, **settings):
    table = SimulatedTable(Settings(**settings), bots=bots)
    table.host("proceed")
    table.run(5)
    return table


def test_the_manuals_scripts_run_and_the_record_replays(examples, kemps, capsys, monkeypatch):
    monkeypatch.syspath_prepend(".")
    for example in examples:
        exec(example, {})
    won, hand = capsys.readouterr().out.splitlines()
    assert re.fullmatch(r"[2-9ATJQK]{4} kemps_(right|wrong)", hand)
    told = json.loads(kemps("replay", "hawk.jsonl", "--json"))["hands"]
    assert re.fullmatch(rf"Team [AB] won in {len(told)} hands", won)
    assert told[0]["names"] == ["Hawk", "Cog", "Hawk 2", "Pip"]


def test_a_bot_goes_by_its_own_name():
    class Named(Imp):
        name = "\x1b[2JA name of more than sixteen"

    bots = {1: Named, 2: partial(Imp, None), 3: Named, 4: lambda: Imp()}
    names = [place["player"]["name"] for place in first_seconds(bots).view["seats"]]
    assert names == ["[2JA name of mor", "Imp", "[2JA name of 2", "Pip"]


@pytest.mark.parametrize(
    ("move", "mistake"),
    [
        (Swap(4, 0), r"Swap\(take=4, .*slot of the row. Use 0, 1, 2 or 3"),
        (Swap(0, -1), "slot of the hand"),
        (Swap(0, "K"), "slot of the hand"),
        (Call("KEMPS"), r"Call\('KEMPS'\).* in lower case"),
        (Call("stop", "B"), "team 'B'. Name one of A, C"),
        ("kemps", "'kemps', which is not a move"),
        ([Ready()], "not a move"),
        (Ready, r"Write Ready\(\)"),
    ],
)
def test_a_mistake_is_named_with_its_bot(move, mistake):
    with pytest.raises(BotError, match=f"^Imp, in seat 2, chose .*{mistake}"):
        first_seconds({2: partial(Imp, move)}, players=6)


@pytest.mark.parametrize(
    ("bots", "mistake"),
    [
        ({0: Imp, 5: Imp}, "no seat 0 or 5. Use 1 to 4"),
        ({"1": Imp}, "no seat '1'"),
        ({1: Imp()}, "seat 1 has an object of type Imp"),
        ([Imp, Imp], "give each one's seat"),
        ({1: dict}, "dict, in seat 1, has no method choose"),
    ],
)
def test_bots_that_cannot_be_seated(bots, mistake):
    with pytest.raises(BotError, match=mistake):
        first_seconds(bots)


def test_what_a_bot_raises_reaches_the_script_and_names_the_bot():
    class Clumsy:
        def choose(self, sight):
            return sight.view["redy"]

    with pytest.raises(KeyError, match="Clumsy, in seat 4, raised this"):
        first_seconds({4: Clumsy})


def test_an_answer_that_comes_after_its_hand_is_dropped():
    asked = []
    slow = Contender(
        "Slow", lambda rng: lambda now: None, ponder=lambda _, then: asked.append(then)
    )
    table = SimulatedTable(bots={2: slow})
    table.host("proceed")
    table.run_until(lambda view: view["hand"] == 2, 300)
    table.run(0.5)
    (answer,) = asked  # it is asked one thing at a time
    answer(Call("kemps"))
    table.run(2)
    assert table.view["scene"] == "hand"
    asked[1](Call("kemps"))
    table.run(2)
    assert table.view["story"]["caller"] == 2
