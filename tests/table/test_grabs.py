import pytest

from kemps.api.settings import Settings
from tests.support.seated import EIGHTS, Seated

UNTOUCHED = [[], [], [], []]


@pytest.fixture
def table():
    return Seated().start()


@pytest.fixture
def cass():
    return Seated(rules="cass").start()


def test_r_touches_and_h_swaps(table):
    table.tap(1, "r1")
    assert (table.touches[0], table.leds(1)[0], table.display(1)) == ([1], "green", "8882")
    table.tap(1, "h4")
    assert (table.row[0], table.touches, table.display(1)) == ("2S", UNTOUCHED, "8888")


def test_h_then_r_swaps_at_the_instant_of_r(table):
    table.tap(1, "h4")
    table.press(2, "r1", after=0.002)
    table.tap(1, "r1")
    assert table.display(1) == "8888"
    assert table.touches == UNTOUCHED


def test_an_armed_h_expires(table):
    table.tap(1, "h4", wait=1.1)
    table.tap(1, "r1")
    assert (table.display(1), table.touches[0]) == ("8882", [1])


def test_several_touches_are_finished_oldest_first(table):
    table.tap(3, "r2", "r1", "h1", "h2")
    assert (table.display(3), table.row[:2]) == ("K856", ["4D", "3D"])


def test_one_at_a_time_refuses_a_second_touch():
    table = Seated(one_at_a_time=True).start()
    table.tap(3, "r2", "r1")
    assert (table.touches, table.leds(3)[:2]) == ([[], [3], [], []], ["amber", "green"])


def test_the_loser_of_a_race_is_told_and_the_margin_is_shown(table):
    table.press(2, "r1")
    table.press(1, "r1", after=0.003)
    table.run(0.02)
    assert (table.touches[0], table.leds(1)[0]) == ([2], "red")
    race = {"type": "race", "winner": 2, "loser": 1, "over": "8S", "margin_ms": 3.0}
    assert table.events("race") == [race | {"late_ms": None}]


def test_the_h_after_a_lost_race_arms_nothing(table):
    table.tap(2, "r1")
    table.tap(1, "r1", "h4", "r2")
    assert (table.display(1), table.touches[1]) == ("8882", [1])


def test_mashing_r_is_one_touch_and_one_race(table):
    table.tap(2, "r1", "r1", "r1")
    table.tap(1, "r1", "r1", "r1")
    assert (len(table.events("touch")), len(table.events("race"))) == (1, 1)


def test_an_exact_tie_goes_to_a_coin_and_is_a_photo_finish():
    winners = set()
    for seed in range(8):
        table = Seated(seed=seed).start()
        table.press(1, "r1")
        table.tap(2, "r1")
        (race,) = table.events("race")
        assert race["margin_ms"] is None
        winners.add(race["winner"])
    assert winners == {1, 2}


def test_a_press_before_the_new_card_could_be_seen_does_not_take_it(table):
    table.tap(1, "h4")
    table.press(1, "r1")
    table.press(2, "r1", after=0.185)
    table.press(4, "r1", after=0.195)
    table.run(0.3)
    assert (table.touches[0], table.leds(2)[0]) == ([4], "red")


@pytest.mark.parametrize(("after", "touched_by"), [(0.265, []), (0.275, [2])])
def test_by_default_a_card_is_not_taken_unseen_on_a_television(after, touched_by):
    """It shows the card 120 ms late, and nobody reacts within 150 ms."""
    table = Seated(screen_lag_ms=Settings().screen_lag_ms).start()
    table.tap(1, "h4")
    table.press(1, "r1")
    table.press(2, "r1", after=after)
    table.run(0.4)
    assert table.touches[0] == touched_by


def test_the_screens_lag_is_allowed_for():
    table = Seated(screen_lag_ms=300).start()
    table.tap(1, "r1", "h4", wait=0.4)
    table.tap(1, "r2", "h1", wait=0.3)
    table.tap(2, "r2")
    assert table.touches == UNTOUCHED


def test_a_ready_before_the_change_could_be_seen_does_not_count(table):
    table.tap(1, "r1", "h4")
    table.tap(2, "ready", wait=0.2)
    table.tap(3, "ready")
    assert table.view["ready"] == [3]


def test_ready_lets_go_of_touches(table):
    table.tap(1, "r1", "r2", "ready")
    assert (table.touches, table.view["ready"]) == (UNTOUCHED, [1])
    table.run(2.5)
    assert not table.events("lapse")


def test_a_touch_lapses_and_cannot_be_renewed_at_once(table):
    table.tap(1, "r1", wait=1.95)
    assert table.touches[0] == [1]
    table.run(0.1)
    table.tap(1, "r1")
    assert table.touches == UNTOUCHED
    table.run(1)
    table.tap(1, "r1")
    assert table.touches[0] == [1]


def test_a_press_before_the_row_opens_locks_that_player_out():
    table = Seated().start("closed")
    table.run_until(lambda view: len(view["row"]) == 3)
    while table.view["phase"] == "closed":
        table.tap(1, "r1", wait=0.05)
    table.tap(1, "r1")
    table.tap(2, "r2")
    assert table.touches == [[], [2], [], []]
    assert table.events("early")
    table.run(0.3)
    table.tap(1, "r1")
    assert table.touches[0] == [1]


def test_under_cass_the_first_to_finish_gets_the_card(cass):
    cass.tap(2, "r1")
    cass.tap(1, "r1")
    assert cass.touches[0] == [1, 2]
    cass.press(1, "h4")
    cass.press(2, "h1", after=0.012)
    cass.run(0.05)
    assert (cass.display(1), cass.display(2), cass.leds(2)[0]) == ("8888", "9TJ2", "red")
    assert [(race["winner"], race["margin_ms"]) for race in cass.events("race")] == [(1, 12.0)]


def test_a_held_h_passes_under_cass_and_anyone_may_steal_it(cass):
    cass.press(3, "h1", hold=1.6)
    cass.run(1.5)
    cass.tap(3, "r2", wait=0.3)
    assert (cass.view["row"][1]["passed_to"], cass.leds(1)[1]) == (1, "blue")
    cass.tap(2, "r2", "h1")
    assert (cass.display(2), cass.view["row"][1]["passed_to"]) == ("3TJ2", None)


def test_a_held_h_only_swaps_under_classic(table):
    table.press(3, "h1", hold=0.8)
    table.run(0.7)
    table.tap(3, "r2")
    assert (table.row[1], table.view["row"][1]["passed_to"]) == ("3D", None)


def test_a_stuck_h_modifies_nothing(cass):
    cass.press(3, "h1", hold=20)
    cass.run(11)
    cass.tap(3, "ready")
    assert (cass.view["ready"], cass.events("show")) == ([3], [])


def test_show_reaches_the_partner_alone_for_two_seconds(cass):
    cass.press(1, "h1", hold=0.3)
    cass.press(1, "ready", after=0.1)
    cass.run(0.5)
    assert [cass.display(seat) for seat in (2, 3, 4)] == ["9TJ2", "8882", "9TJ2"]
    assert (cass.leds(3), cass.view["ready"]) == (["purple"] * 4, [])
    cass.run(2)
    assert cass.display(3) == "3456"


def test_a_refused_show_is_told_only_to_the_one_who_tried():
    table = Seated(EIGHTS, rules="cass").start()
    table.press(1, "h1", hold=0.3)
    table.press(1, "ready", after=0.1)
    table.run(0.3)
    assert (table.display(1), table.leds(1)) == ("NO", ["off"] * 4)
    assert table.views == table.panels[2] == table.panels[3] == table.panels[4] == []


def test_mashing_h_does_not_give_away_the_card_just_won(table):
    table.tap(1, "r1", "h4", "h4", "h4", wait=0.2)
    table.tap(1, "r2")
    assert (table.display(1), table.touches[1]) == ("8888", [1])


def test_losing_with_h_first_does_not_spoil_the_next_swap(table):
    table.tap(2, "r1")
    table.tap(1, "h4", "r1", "h4", "r2", wait=0.25)
    assert table.display(1) == "888K"


def test_the_pause_chord_leaves_no_h_armed(table):
    table.chord(table.handsets[1])
    table.chord(table.handsets[1])
    table.run(3.1)
    table.tap(1, "r2")
    assert (table.display(1), table.touches[1]) == ("8882", [1])


def test_whoever_has_a_card_snatched_is_told_by_whom():
    table = Seated(rules="cass").start()
    table.tap(1, "r1")
    table.tap(2, "r1", "h1")
    assert [flash.by for flash in table.mine(1).flashes] == ["P2"]
