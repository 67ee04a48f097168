"""Those in the line bet on which team holds a set."""

import pytest

from kemps.api.seat import Wager
from kemps.records.narrate import narrate
from kemps.records.reader import Record
from kemps.records.writer import RecordFile
from tests.support.seated import EIGHTS, Seated


def with_a_line(*names, **options):
    table = Seated(EIGHTS, **options)
    line = [table.switch_on(name) for name in names]
    return table.start(), *line


def test_an_early_right_bet_scores_most_and_the_best_reader_gets_an_award(tmp_path):
    path = tmp_path / "record"
    table, eve, sam, mo = with_a_line("Eve", "Sam", "Mo", journal=RecordFile(path).save)
    assert eve.panel.text == "BET "
    table.push(eve, "r3", "r1", "r2")  # there is no team C, and a bet is final
    table.push(mo, "r2")
    table.run(11)
    table.push(sam, "r1")
    table.tap(3, "kemps", wait=1.5)
    bets = [(bet["name"], bet["team"], bet["points"]) for bet in table.view["story"]["bets"]]
    assert bets == [("Eve", "A", 3), ("Mo", "B", -3), ("Sam", "A", 1)]
    assert [handset.panel.text for handset in (eve, mo)] == ["WON3", "  -3"]

    table.finish_game().host("finish")
    award = table.view["awards"][-1]
    assert (award["kind"], award["names"], award["points"]) == ("best_reader", ["Eve"], 3)
    assert "Eve, in line, bets on team A: +3" in "".join(narrate(1, Record(path).games[0].played))
    resumed = Seated(people=0, saved=Record(path).evenings[-1].saved())
    assert resumed.view["awards"] == table.view["awards"]


def test_nobody_can_tell_that_a_bet_was_made_or_on_whom():
    def seen(*presses):
        table, eve = with_a_line("Eve")
        table.push(eve, *presses, wait=0)
        table.run(1.5)
        return (table.views, table.panels), eve.panel

    (nothing, _), (on_a, own_a), (on_b, own_b) = seen(), seen("r1"), seen("r2")
    assert nothing == on_a == on_b
    assert own_a == own_b


@pytest.mark.parametrize("bets_first", [True, False])
def test_nobody_bets_on_a_hand_that_they_have_played_in(bets_first):
    table, eve = with_a_line("Eve")
    table.push(eve, *["r1"] * bets_first)
    assert table.shown(eve).wager == Wager(() if bets_first else ("A", "B"))
    table.host("stand_up", seat=1)
    table.run(1)
    table.tap(1, "ready", "r1", "r1", wait=0.7)
    assert table.mine(1).wager is None
    table.tap(3, "kemps")
    assert table.view["story"]["bets"] == []
