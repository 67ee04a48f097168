"""Whatever people press, nothing crashes, nothing leaks, and the record tells the same game."""

import json
import re
from random import Random

import pytest

from kemps.api.settings import CHOICES
from kemps.records.writer import RecordFile
from kemps_core.cards import card_names
from kemps_core.protocol import buttons
from tests.support.records import read_games
from tests.support.seated import Seated


@pytest.mark.parametrize("seed", range(12))
def test_mashing(seed, tmp_path):
    rng = Random(seed)
    settings = {key: rng.choice(CHOICES[key]) for key in CHOICES if key != "players"}
    settings["players"] = 4 if settings["rules"] == "cass" else rng.choice([4, 6, 8])
    table = Seated(None, seed=seed, people=rng.randint(2, 4), reveal_seconds=1, **settings)
    face_up = set()

    def check_for_leaks(view):
        if view["scene"] == "hand":
            if {"type": "deal"} in view["events"]:
                face_up.clear()
            face_up.update(card_names(table.room.table.match.game.row))
            assert set(re.findall(r'"([2-9ATJQK][SHDC])"', json.dumps(view))) <= face_up

    table.watch(check_for_leaks)
    weights = [30] * 8 + [20, 0.5, 0.5, 10]
    for step in range(900):
        if step % 60 == 0 and table.view["scene"] == "lobby" and step >= 120:
            table.host("proceed")
            table.run(3.2)
        (name,) = rng.choices(buttons.NAMES, weights)
        table.press(rng.choice([*table.handsets]), name, hold=rng.choice([0.02, 0.02, 0.6]))
        table.run(rng.choice([0, 0.001, 0.05, 0.2]))
        if table.view["pause"]:
            table.host("resume")

    record = RecordFile(tmp_path / "record.jsonl")
    record.append(table.entries)
    *_, last = read_games(record.path)
    live = table.room.table.match.history
    assert (last.history.game.hands, last.history.hand) == (live.game.hands, live.hand)
