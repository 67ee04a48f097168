"""Nobody can hold the table up, and a dealer or a slapper gains nothing."""

import pytest

from tests.support.seated import Seated


def ready(table, *seats):
    for seat in seats:
        table.tap(seat, "ready")


@pytest.mark.parametrize("stall", [["r1"], ["r1", "h1"]], ids=["touching", "swapping"])
def test_one_player_who_fiddles_cannot_keep_a_row(stall):
    table = Seated().start()
    ready(table, 2, 3, 4)
    for _ in range(3):
        table.tap(1, *stall)
        table.run(7)
    assert table.events("sweep")
    assert [1] in [view["waiting"] and view["waiting"]["seats"] for view in table.views]


@pytest.mark.parametrize("people", [1, 2, 3, 4])
def test_under_cass_the_table_moves_on_from_idlers_within_a_minute(people):
    table = Seated(rules="cass", people=people).start()
    if people == 4:
        ready(table, 2, 3, 4)
    table.run_until(lambda view: view["waiting"], 55)
    assert 1 in table.view["waiting"]["seats"]
    table.run_until(lambda view: table.events("sweep"), 11)
    assert table.seconds < 68  # of which seven went on sitting down and dealing


def test_a_pause_stops_the_wait():
    table = Seated(rules="cass").start()
    ready(table, 2, 3, 4)
    table.host("pause")
    table.run(120)
    assert not table.events("sweep")


def test_a_dealer_who_does_nothing_is_named_and_then_passed_over():
    table = Seated(opening="go")
    table.host("dealer", seat=2)
    table.start("closed").run(10)
    assert table.view["waiting"]["seats"] == [2]
    table.run(13)
    assert (table.view["phase"], table.view["waiting"]) == ("open", None)


def test_an_idler_in_the_lobby_or_after_a_game_is_waited_for_but_not_for_ever():
    for table in (Seated(), Seated().finish_game()):
        table.run(2)
        ready(table, 1, 2, 3)
        table.run(40)
        assert table.view["waiting"]["seats"] == [4]
        table.run(9)
        assert (table.view["scene"], table.names[3]) == ("hand", "P4")


def at_the_go(**options):
    table = Seated(opening="go", **options)
    table.host("dealer", seat=2)
    table.start("closed").run_until(lambda view: view["waiting_for_go"])
    return table


def test_go_opens_only_the_first_row():
    table = at_the_go()
    table.tap(2, "ready", wait=0.5)
    table.all_ready()
    table.run(1.5)
    assert (table.view["phase"], table.view["stock"]) == ("open", 28)


@pytest.mark.parametrize("lead", [0.02, 0.2, 0.39])
def test_a_dealer_who_plays_gains_nothing_by_knowing_when_go_comes(lead):
    table = at_the_go()
    table.press(2, "ready")
    table.press(2, "r1", after=lead)
    table.press(1, "r1", after=0.4)
    table.run(1.2)
    table.tap(2, "r2")
    assert table.touches[:2] == [[1], [2]]


def test_the_first_in_line_deals_and_sweeps():
    table = at_the_go()
    table.host("guest", name="No handset")
    eve = table.switch_on("Eve")
    table.run(0.1)
    assert (table.view["guest_dealer"], eve.panel.text) == ("Eve", "DEAL")
    table.push(eve, "ready", "ready")
    assert (table.view["phase"], table.events("sweep")) == ("open", [])
    table.tap(1, "r1", wait=1.5)
    table.tap(1, "h1", wait=1)
    table.push(eve, "ready", wait=1.5)
    assert not table.events("sweep")  # somebody wanted it a moment ago
    table.push(eve, "ready")
    assert len(table.events("sweep")) == 1


@pytest.mark.parametrize(
    ("rules", "seat", "sweeps"), [("classic", 2, 1), ("classic", 1, 0), ("cass", 2, 0)]
)
def test_a_dealer_who_plays_sweeps_by_saying_ready_again(rules, seat, sweeps):
    table = Seated(rules=rules)
    table.host("dealer", seat=2)
    table.start().run(2.5)
    table.tap(seat, "ready", "ready", wait=0.3)
    assert not table.events("sweep")
    table.run(1)
    table.tap(seat, "ready")
    assert len(table.events("sweep")) == sweeps


@pytest.mark.parametrize("lets_go", [False, True])
def test_a_slap_costs_the_first_pick_of_the_next_row(lets_go):
    table = Seated().start()
    table.tap(1, "r1", "r2", "r3", "r4", *["ready"] * lets_go)
    table.run(2)
    assert (table.events("slap"), table.touches) == ([{"type": "slap", "seat": 1}], [[]] * 4)
    table.run(0.3)
    table.all_ready()
    table.run_until(lambda view: view["phase"] == "open")
    table.tap(1, "r1", "r2")
    table.tap(2, "r1", wait=1.5)
    assert table.touches[:2] == [[2], []]


def test_taking_two_cards_and_paying_for_both_is_no_slap():
    table = Seated().start()
    table.tap(1, "r1", "r2", "h1", "h2")
    table.run(3)
    assert (len(table.events("swap")), table.events("slap")) == (2, [])


def test_a_relaxed_player_has_a_head_start_and_time_to_finish():
    table = Seated()
    table.host("pace", seat=1, value=" Relaxed")
    table.host("move", seat=1, to=2)
    table.start()
    assert (table.view["head_start"], table.view["countdown"]["kind"]) == ([2], "head_start")
    table.tap(2, "r1", wait=2)
    table.tap(1, "r1")
    table.tap(3, "r2", "h1", wait=2)  # the others need not wait for the discard
    table.tap(1, "h4", wait=0.1)
    assert [event["seat"] for event in table.events("swap")] == [3, 2]
    assert not table.events("lapse")


def test_a_head_start_ends_once_it_has_been_used():
    table = Seated()
    table.host("pace", seat=1, value="relaxed")
    table.start().tap(1, "ready")
    table.tap(2, "r1")
    assert table.touches[0] == [2]
