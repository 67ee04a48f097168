from random import Random

import pytest

from kemps.api.events import SwapEvent, SweepEvent
from kemps.api.view import HandView, LaidCard
from kemps.bots import Call, Ready, Show, Sight, Signal, Swap
from kemps.bots.api import Situation
from kemps.bots.built_in import LEVELS, BuiltInBot
from kemps.evening.evening import Evening
from kemps.evening.people import BotSeat
from kemps.records.lines import to_line
from kemps.sim.profiles import built_in
from kemps.sim.table import SimulatedTable
from kemps.table.settings import Settings
from kemps.table.view import Viewer
from tests.support.seated import EIGHTS, Seated


def situation(hand, row, *, events=(), stock=16, signalled=False, shown=None, bot=None, **settings):
    """Seat 1's. `bot` is its partner's level, or None for a person."""
    play = HandView("open", tuple(LaidCard(r + "S", (), None) for r in row), stock, (), False, None)
    evening = Evening(Settings(**settings), lambda *_: BotSeat("handset", "", bot))
    partner = evening.rules.partner(0)
    evening.give(partner, None if bot else evening.arrive("handset", ""))
    table = Viewer(evening).look(play, None)
    return Situation(1.0, 1, partner + 1, hand, table, play, list(events), signalled, shown)


def choice(level, hand, row, **details):
    return BuiltInBot(LEVELS[level], Random(1)).decide(situation(hand, row, **details))


def took(seat, ranks):
    return [SwapEvent(seat, 0, took=rank + "H", gave="2H") for rank in ranks]


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_collects_signals_calls_and_plays_cass(level):
    assert choice(level, "8838", "K8Q5") == Swap(take=1, give=2)
    assert choice(level, "8888", "K7Q5") == Signal()
    assert choice(level, "8838", "K7Q5", signalled=True) == Call("kemps")
    assert choice(level, "8888", "K7Q5", signalled=True, rules="cass") == Call("double")
    assert choice(level, "8838", "K7Q5", rules="cass") == Show()
    assert choice(level, "88J3", "K7Q5", rules="cass", shown="JJJ4") == Swap(0, 2, as_pass=True)


def test_sharp_stops_on_the_odds():
    assert choice("sharp", "8833", "K7A5", events=took(2, "QQQ")) == Call("stop", "B")
    assert choice("sharp", "8833", "K7A5", events=took(2, "QQ"), stock=32) == Ready()
    assert choice("sharp", "888Q", "K7A5", events=took(2, "QQQ")) == Ready()  # it holds the fourth


def test_a_small_stock_means_little_at_a_big_table_where_the_cards_are_in_hands():
    late = {"hand": "8833", "row": "K7A5", "events": took(2, "QQ"), "stock": 4}
    assert choice("sharp", **late) == Call("stop", "B")
    assert choice("sharp", **late, players=8) == Ready()


def test_sharp_doubts_a_third_take_if_the_first_was_from_a_pair_in_the_row():
    def after_three_takes(first_row):
        bot = BuiltInBot(LEVELS["sharp"], Random(1))
        bot.decide(situation("8833", first_row, events=took(2, "Q"), stock=28))
        return bot.decide(situation("8833", "K7A5", events=took(2, "QQ"), stock=24))

    assert after_three_takes("K7A5") == Call("stop", "B")
    assert after_three_takes("K7AQ") == Ready()


def test_sharp_reads_a_bot_partners_set_but_waits_for_a_persons_signal():
    third_take = {"hand": "8833", "row": "K7A5", "events": took(3, "QQQ")}
    assert choice("sharp", **third_take, bot="sharp") == Call("kemps")
    assert choice("sharp", **third_take) == Ready()
    assert choice("regular", **third_take, bot="regular") == Ready()


def test_only_sharp_blocks():
    contested = {"hand": "8883", "row": "KQA5", "events": took(2, "QQ"), "stock": 32}
    assert choice("sharp", **contested) == Swap(take=1, give=3)
    assert choice("regular", **contested) == Ready()


def test_sharp_collects_a_hopeless_rank_as_a_decoy():
    swept = [SweepEvent(("QD", "3D", "KD", "AD"))]
    assert choice("sharp", "88Q3", "KQA3", events=took(1, "Q") + swept) == Swap(take=1, give=3)


def test_a_bot_answers_a_person_in_a_human_time():
    table = Seated(EIGHTS, people=1).start()
    table.hold(1, "signal", 0.33)
    table.run_until(lambda view: view["scene"] == "reveal", 3)
    story = table.view["story"]
    assert (story["ending"], story["caller"]) == ("kemps_right", 3)
    assert 330 + 200 < story["ms"] - story["signals"][0]["ms"] < 330 + 1500


def test_a_bot_is_told_nothing_of_other_hands_or_their_signals():
    def sights(deck, signal):
        seen = []

        class Spy:
            def choose(self, sight):
                seen.append(sight)

        table = Seated(deck, people=3, own_bots={4: Spy})
        table.start()
        table.press(1, "signal" if signal else "h1", hold=0.5)
        table.run(5)
        return seen

    other_hands = "AH AD AC AS  7H 7D 7C 7S  QH QD QC QS  9D TD JD 2D  2S KH KD KC"
    assert {sight.hand for sight in sights(EIGHTS, True)} == {"9TJ2"}
    assert sights(EIGHTS, True) == sights(other_hands, False)


def test_a_bot_that_scribbles_on_its_sight_changes_nobody_elses():
    class Vandal:
        def choose(self, sight):
            sight.view["seats"].clear()
            sight.view["settings"]["rules"] = "poker"
            sight.events.clear()

    table = Seated(people=3, own_bots={4: Vandal}).start()
    table.tap(1, "r1", "h4", wait=1)
    for view in (*table.views, table.view):
        assert (len(view["seats"]), view["settings"]["rules"]) == (4, "classic")
    assert table.events("swap")


@pytest.mark.parametrize(("named", "stopped"), [("A", "A"), ("", "C")])
def test_a_bot_names_the_team_that_it_stops(named, stopped):
    class Accuser:
        def choose(self, sight):
            return Call("stop", named)

    table = Seated(None, people=1, players=6, own_bots={2: Accuser}).start("closed")
    table.run_until(lambda view: view["scene"] == "reveal", 6)
    assert table.view["story"]["target"] == stopped


@pytest.mark.parametrize(
    ("settings", "link"),
    [
        ({"players": 8, "opening": "go", "signals": "tell", "bots": "sharp"}, None),
        ({"players": 6, "opening": "cash", "one_at_a_time": True, "double": True}, None),
        ({"rules": "cass", "signals": "gesture", "bots": "novice,sharp"}, None),
        ({"bots": "sharp"}, "party"),
    ],
)
def test_bots_finish_a_sensible_game(settings, link):
    chosen = Settings(reveal_seconds=1).changed(settings)
    table = SimulatedTable(chosen, seed=1, link=link and built_in()[link])
    wrong = [hand for hand in table.play_game() if hand["ending"] == "kemps_wrong"]
    assert max(table.view["letters"].values()) == 5
    assert len(wrong) <= 1
    for hand in wrong:  # only a sharp one misreads a partner's swaps, and none mistakes a signal
        partner = table.room.view.partner_of(hand["caller"])
        assert hand["bots"][hand["caller"] - 1] == "sharp"
        assert not any(signal["real"] for signal in hand["signals"] if signal["seat"] == partner)


def test_asking_a_virtual_handset_directly_gives_the_hands_that_its_beats_would():
    def hands(*, framed):
        table, frames = Seated(None, people=1, signals="tell"), []
        plain = table.handsets[1].connection.send
        table.handsets[1].connection.send = lambda view: (frames.append(view), plain(view))
        table.host("proceed")
        table.run(1)
        for remote in table.switchboard.remotes.values() if framed else ():
            remote.link.ask_directly = lambda: None
        table.run(60)
        return table.entries, len(frames)

    (direct, few), (framed, many) = hands(framed=False), hands(framed=True)
    assert [*map(to_line, direct)] == [*map(to_line, framed)]
    assert 2 * few < many


@pytest.mark.parametrize(
    ("rules", "one_at_a_time", "free"),
    [("classic", False, {2}), ("cass", False, {1, 2}), ("classic", True, set())],
)
def test_the_free_cards_are_those_that_the_house_rules_let_it_touch(rules, one_at_a_time, free):
    table = SimulatedTable(Settings(rules, one_at_a_time=one_at_a_time), seed=1)
    row = [{"card": "9S", "touched_by": seats} for seats in ([1], [2], [])]
    sight = Sight(0, 1, 3, "AAKK", table.view | {"phase": "open", "row": row}, [], False, None)
    assert sight.free_cards.keys() == free
