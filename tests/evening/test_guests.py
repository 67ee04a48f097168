"""People, not handsets: names, the line, offers, and coming and going."""

import pytest

from kemps.support.errors import UserError
from tests.support.seated import Seated


def test_guests_wait_in_a_line_and_namesakes_are_told_apart():
    table = Seated()
    for name in ("Sam", " sam ", "P1", "A name of 16 long", "A name of 16 long"):
        table.host("guest", name=name)
    table.push(table.switch_on("Eve"), "r1")
    assert table.view["line"] == [
        "Sam",
        "sam 2",
        "P1 2",
        "A name of 16 lon",
        "A name of 16 2",
        "Eve",
    ]
    table.host("leave", name="SAM")
    assert table.view["line"][0] == "sam 2"


@pytest.mark.parametrize(
    ("do", "details", "message"),
    [
        ("guest", {"name": " \n"}, "needs a name"),
        ("leave", {"name": "P1"}, "in the line"),
        ("pace", {"seat": 1, "value": "quick"}, "normal or relaxed"),
        ("pace", {"seat": 4, "value": "relaxed"}, "No person"),
        ("accept", {}, "nothing to offer"),
        ("finish", {}, "No game has been finished"),
        ("pause", {}, "nothing to pause"),
    ],
)
def test_a_command_that_cannot_be_obeyed_says_why(do, details, message):
    with pytest.raises(UserError, match=message):
        Seated(people=3).host(do, **details)


def test_an_evening_has_a_limit():
    table = Seated()
    for number in range(28):
        table.host("guest", name=f"G{number}")
    with pytest.raises(UserError, match="holds 32 guests"):
        table.host("guest", name="One more")
    table.host("leave", name="G3")
    table.host("guest", name="One more")
    assert len(table.view["line"]) == 28


def test_two_who_come_alone_are_offered_one_team():
    table = Seated(people=2)
    assert table.view["offer"] == {"kind": "team_up", "players": 4}
    table.tap(2, "h3", "ready")
    assert (table.names, table.view["offer"]) == (["P1", None, "P2", None], None)


@pytest.mark.parametrize(
    ("guests", "handsets", "seats"), [(5, 5, 6), (7, 6, 6), (7, 7, 8), (9, 9, 8)]
)
def test_the_table_offers_to_grow_as_far_as_there_are_guests_and_handsets(guests, handsets, seats):
    table = Seated(None)
    for number in range(5, guests + 1):
        if number <= handsets:
            table.push(table.switch_on(f"P{number}"), "r1")
        else:
            table.host("guest", name=f"P{number}")
    assert table.view["offer"] == {"kind": "grow", "players": seats}
    table.host("accept")
    table.start()
    people = [
        place["player"]["name"] for place in table.view["seats"] if not place["player"]["bot"]
    ]
    assert people + table.view["line"] == [f"P{number + 1}" for number in range(guests)]
    assert (len(table.names), len(people)) == (seats, min(handsets, seats))


def test_without_handsets_for_them_there_is_no_offer():
    table = Seated()
    table.host("guest", name="Eve")
    assert table.view["offer"] is None


@pytest.mark.parametrize("seat", [2, 4], ids=["a missing player's", "a bot's"])
def test_a_seat_that_is_given_away_takes_its_new_holders_name(seat):
    table = Seated(people=3).start()
    eve = table.switch_on("Eve")
    if seat == 2:
        table.handsets[2].power_off()
    table.run(1)
    table.host("give_seat", seat=seat, to=eve.id)
    table.run(4)
    table.host("rename", seat=seat, name="Eva")
    table.tap(1, "kemps")
    assert table.names[seat - 1] == table.view["story"]["names"][seat - 1] == "Eva"
    assert table.view["line"] == []


def test_a_spare_who_waited_through_a_game_with_bots_is_in_the_rematch():
    table = Seated(people=2).start()
    eve = table.switch_on("Eve")
    table.host("table_talk", team="A")
    table.run(2.1)
    assert [one["name"] for one in table.view["next"]] == ["P1", "P2", "Eve", None]
    table.all_ready()
    assert (eve.panel.text, table.view["waiting"]["guests"]) == ("NEXT", ["Eve"])
    table.push(eve, "ready")
    assert (table.view["scene"], table.names) == ("hand", ["P1", "P2", "Eve", "Pip"])


def test_a_handset_that_lies_unused_is_no_guest():
    table = Seated(people=2)
    table.switch_on("Red")
    table.finish_game().host("proceed")
    assert (table.names[2], table.view["line"]) == ("Dot", [])


def test_three_who_are_ready_wait_a_while_for_a_fourth_who_drops_out():
    table = Seated()
    for seat in (1, 2, 3):
        table.tap(seat, "ready")
    table.handsets[4].power_off()
    table.run(1)
    table.push(table.switch_on("Eve"), "r1", wait=20)
    assert (table.view["scene"], table.names[3]) == ("lobby", "P4")
    assert table.view["waiting"]["seats"] == [4]
    table.handsets[4].power_on()
    table.run(1)
    table.tap(4, "ready", wait=3.5)
    assert (table.view["scene"], table.names[3]) == ("hand", "P4")


def test_after_a_game_the_others_go_on_without_one_who_switches_off():
    table = Seated().finish_game()
    table.run(2)
    for seat in (1, 2, 3):
        table.tap(seat, "ready")
    table.handsets[4].power_off()
    table.run(14)
    assert (table.view["scene"], table.view["pause"], table.names[3]) == ("hand", None, "Pip")


def test_freeing_the_dealers_seat_takes_the_mark_away():
    table = Seated()
    table.host("dealer", seat=2)
    table.host("unseat", seat=2)
    assert table.view["dealer"] is None


def test_standings_follow_the_person_and_end_on_a_podium():
    table = Seated().start()
    table.press(1, "r1")
    table.press(2, "r1", after=0.004)
    table.run(0.1)
    table.tap(1, "h4", wait=0.5)
    table.tap(2, "stop")
    table.finish_game(loser=2).host("lobby")
    table.host("move", seat=1, to=2)
    table.host("rename", seat=2, name="Ada")
    table.finish_game(loser=1)
    assert table.scores == {"Ada": (2, 2), "P3": (2, 1), "P4": (2, 1), "P2": (2, 0)}

    table.host("finish")
    table.run(2.1)
    assert [one["place"] for one in table.view["standings"]] == [1, 2, 2, 4]
    awards = {award["kind"]: (award["names"], award["ms"]) for award in table.view["awards"]}
    assert awards == {"best_stop": (["P2"], 500), "closest_race": (["Ada", "P2"], 4.0)}
    assert table.display(1) == "NO 1"
    table.tap(3, "stop", wait=0.3)
    assert (table.view["scene"], table.scores["Ada"]) == ("lobby", (2, 2))
    table.pick(table.handsets[1], "finish", "finish")
    table.run(2)
    table.all_ready()
    assert set(table.scores.values()) == {(0, 0)}


def test_with_three_teams_they_are_ranked_by_their_letters():
    table = Seated(None, players=6).start()
    table.tap(2, "kemps")
    table.finish_game(loser=1)
    assert [(rank["team"], rank["place"]) for rank in table.view["ranking"]] == [
        ("C", 1), ("B", 2), ("A", 3),
    ]  # fmt: skip
    assert (table.view["winners"], table.view["losers"]) == (["C"], ["A"])
    assert [name for name, (_, wins) in table.scores.items() if wins] == ["P3", "P6"]


def test_a_guest_with_no_name_is_told_apart_from_one_who_took_their_number():
    table = Seated(people=1)
    table.host("rename", seat=1, name="Player 2")
    table.sit()
    assert [guest["name"] for guest in table.view["guests"]] == ["Player 2", "Player 2 2"]


def test_one_ready_on_the_podium_wipes_nothing_while_the_other_phones_are_locked():
    table = Seated(people=1)
    phone = table.open_phone("Bo")
    table.push(phone, "r1")
    table.finish_game().host("finish")
    phone.power_off()
    table.run(90)
    table.tap(1, "ready")
    assert table.view["scene"] == "podium"
    phone.power_on()
    table.run(1)
    table.push(phone, "ready")
    assert set(table.scores.values()) == {(0, 0)}


def test_the_line_leaves_the_podium_once_those_at_the_table_have_gone():
    table = Seated(people=1).finish_game()
    table.host("finish")
    phone = table.open_phone("Bo")
    table.run(2)
    table.push(phone, "stop", wait=1)
    assert table.view["scene"] == "podium"
    table.room.choose(table.handsets[1].id, "leave")
    table.push(phone, "stop")
    assert table.view["scene"] == "lobby"


def test_a_guest_is_taken_out_of_the_line_by_id():
    table = Seated()
    for name in ("Eve", "Sam"):
        table.host("guest", name=name)
    table.host("leave", guest=table.room.evening.called("Eve").id)
    assert table.view["line"] == ["Sam"]


def test_a_seat_can_be_given_to_a_spare_that_nobody_has_picked_up():
    table = Seated(people=1)
    spare = table.switch_on("Eve")
    table.start().host("give_seat", seat=2, to=spare.id)
    assert (table.in_seat(2), table.names[1]) == (spare, "Eve")


def test_under_cass_the_team_with_the_most_letters_ranks_first():
    table = Seated(rules="cass").finish_game(loser=1)
    assert [(team["team"], team["place"]) for team in table.view["ranking"]] == [("B", 1), ("A", 2)]
