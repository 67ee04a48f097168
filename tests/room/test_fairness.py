"""Where a press could be lost or misjudged without a word."""

import pytest

from kemps.handsets import remote
from kemps.sim.profiles import built_in
from tests.room.test_room import hold_up
from tests.support.seated import EIGHTS, Seated


def test_a_touch_does_not_lapse_while_its_h_is_held_up():
    table = Seated().start()
    table.tap(1, "r1", wait=1.6)
    hold_up(table, 1, 1.3)
    table.tap(1, "h4", wait=6)
    assert (len(table.events("swap")), table.events("lapse")) == (1, [])


def test_an_h_long_after_its_card_was_snatched_is_answered():
    table = Seated(rules="cass").start()
    table.tap(1, "r1")
    table.tap(2, "r1", "h1", wait=1.2)
    table.tap(1, "h1")
    assert table.mine(1).flashes[-1].why == "card_gone"


@pytest.mark.parametrize("mashed", ["signal", "h1"])
def test_mashing_one_button_costs_no_call(mashed):
    table = Seated(EIGHTS).start()
    for _ in range(8 * 24):
        table.tap(3, mashed, wait=1 / 24)
    table.tap(3, "kemps", wait=0.3)
    assert table.view["story"]["caller"] == 3


def test_a_press_over_the_rate_limit_shows_as_void(monkeypatch):
    monkeypatch.setattr(remote, "MAX_PRESSES_PER_SECOND", 1)
    table = Seated().start()
    table.tap(1, *["r1"] * 40)
    assert table.display(1) == "VOID"


def test_a_reboot_in_a_game_is_mentioned():
    table = Seated(EIGHTS).start()
    hold_up(table, 3, 0.1)
    table.tap(3, "kemps", wait=0.01)
    table.handsets[3].power_off()
    table.handsets[3].power_on()
    table.run(1)
    assert table.view["notices"]["rebooted"].startswith("P3's handset restarted")
    table.run(31)
    assert not table.view["notices"]


def test_a_win_by_a_late_press_is_shown_and_a_pattern_is_named():
    table = Seated().start()
    for slot in ("r1", "r2", "r3"):
        assert "late_wins" not in table.view["notices"]
        hold_up(table, 1, 0.45)
        table.tap(1, slot, wait=0.01)
        table.tap(2, slot, wait=3)
    assert [(race["winner"], race["late_ms"]) for race in table.events("race")] == [(1, 450)] * 3
    assert table.view["notices"]["late_win"] == "P1's winning press came in 450 ms late."
    assert table.view["notices"]["late_wins"].startswith("P1 has won 3 races")


def test_a_call_that_comes_seconds_late_is_shown():
    table = Seated(EIGHTS).start()
    hold_up(table, 3, 2.4)
    table.tap(3, "kemps")
    table.tap(2, "stop", wait=8)
    assert [(race["winner"], race["late_ms"]) for race in table.events("race")] == [(3, 2400)]


def test_an_ordinary_link_explains_its_presses():
    table = Seated(link=built_in()["typical"]).start()
    table.tap(1, "r1", wait=0.03)
    table.tap(2, "r1", wait=1)
    assert [race["late_ms"] for race in table.events("race")] == [None]
    assert not table.view["notices"]


def test_a_radio_link_that_drops_for_a_moment_costs_no_pause_and_no_race():
    table = Seated(link=built_in()["fast"]).start()
    table.handsets[1].disconnect()
    table.tap(1, "r1", wait=0.1)
    table.tap(2, "r1", wait=0.7)
    table.handsets[1].connect()
    table.run(0.7)
    assert table.touches[0] == [1]
    assert not any(view["pause"] for view in table.views)
