"""From the handsets alone, a majority can do in a pause what the host can."""

import pytest

from tests.support.seated import Seated


def paused(**options):
    table = Seated(**options).start()
    table.chord(table.handsets[1])
    return table


def propose(table, seat, word):
    for _ in range(20):
        if table.display(seat) == word:
            break
        table.tap(seat, "h2")
    table.tap(seat, "ready", wait=1.1)


def carry(table, word, voters=(1, 2, 3)):
    propose(table, voters[0], word)
    for seat in voters[1:]:
        table.tap(seat, "ready")


def test_it_takes_a_majority():
    table = paused()
    carry(table, "END", voters=(1, 3))
    (item,) = (item for item in table.view["pause"]["menu"] if item["kind"] == "lobby")
    assert (item["votes"], table.view["pause"]["votes_needed"]) == ([1, 3], 3)
    table.tap(3, "stop")
    table.tap(2, "ready")
    assert table.view["scene"] == "hand"
    table.tap(4, "ready")
    assert table.view["scene"] == "lobby"


def test_a_ready_that_was_not_meant_for_a_motion_does_not_second_it():
    table = paused()
    table.tap(2, "ready")
    table.tap(1, *["h1"] * 6, "ready")
    table.tap(3, "ready")
    assert [table.display(seat) for seat in (1, 2, 3)] == ["END", "VOID", "VOID"]


def test_they_uphold_table_talk():
    table = paused()
    carry(table, "TLKB")
    assert (table.view["table_talk"], table.view["pause"]) == ("B", None)


def test_they_get_past_an_idler():
    table = paused(rules="cass")
    carry(table, "NEXT")
    table.run(5)
    assert (table.view["stock"], table.view["phase"], table.view["pause"]) == (28, "open", None)


def test_they_stand_a_player_up_for_the_first_in_line_or_a_bot():
    table = paused()
    eve = table.switch_on("Eve")
    carry(table, "OUT4")
    table.run(3.5)
    assert (table.names[3], eve.panel.text, table.display(4)) == ("Eve", "9TJ2", "WAIT")
    table.chord(table.handsets[1])
    carry(table, "OUT4")
    table.run(3.5)
    assert (table.names[3], table.view["pause"]) == ("Pip", None)


def without(*seats):
    table = Seated().start()
    for seat in seats:
        table.handsets[seat].disconnect()
    table.run_until(lambda view: view["pause"] and len(view["pause"]["missing"]) == len(seats))
    return table


@pytest.mark.parametrize(
    ("motion", "away"),
    [("table_talk B", (2, 4)), ("stand_up 2", (2, 4)), ("stand_up 2", (2,)), ("lobby", (2, 4))],
)
def test_no_motion_carries_against_people_who_are_reconnecting(motion, away):
    table = without(*away)
    table.vote(motion, *(seat for seat in table.handsets if seat not in away))
    assert table.view["pause"]["reconnecting"]
    for seat in away:
        table.handsets[seat].connect()
    table.run(6)
    assert (table.view["scene"], table.view["pause"]) == ("hand", None)
    assert table.names == ["P1", "P2", "P3", "P4"]


def test_votes_wait_until_those_who_are_missing_no_longer_count():
    table = without(3, 4)
    table.vote("stand_up 3", 1, 2)
    assert (table.names[2], table.view["pause"]["may_give_away"]) == ("P3", False)
    table.run(4)
    assert (table.names[2], table.view["pause"]["missing"]) == ("Dot", [4])
    assert table.view["pause"]["may_give_away"]


def test_one_team_cannot_make_the_other_lose_however_long_it_is_away():
    table = without(2, 4)
    table.run(40)
    table.vote("table_talk B", 1, 3)
    table.run(15)
    for seat in (2, 4):
        table.host("give_seat", seat=seat, to="bot")
    table.host("pause")
    table.run(1)
    table.vote("table_talk B", 1, 3)
    assert table.view["scene"] == "hand"


def test_the_only_one_back_is_a_majority():
    table = without(2, 3, 4)
    table.run(5)
    table.vote("lobby", 1)
    assert table.view["scene"] == "lobby"


def test_the_only_player_gets_their_seat_back_on_another_device():
    table = Seated(people=1).start()
    table.handsets[1].power_off()
    table.run(6)
    phone = table.open_phone("P1")
    table.pick(phone, "P1")
    assert (table.in_seat(1), table.names[0], table.view["line"]) == (phone, "P1", [])


def test_when_all_are_out_of_touch_one_persons_word_opens_no_hand_but_a_majoritys_does():
    table = without(1, 2, 3, 4)
    table.run(6)
    phones = []
    for name in ("P1", "P2", "P3"):
        assert not any(map(table.room.view.place_of, (phone.id for phone in phones)))
        phones.append(table.open_phone(name))
        table.pick(phones[-1], name)
        table.run(1)
    assert table.in_seat(1) is phones[0]


@pytest.mark.parametrize(
    ("answer", "second_seat"), [("ready", "Cog"), (None, "Cog"), ("stop", "P2")]
)
def test_of_two_people_one_carries_a_motion_that_the_other_does_not_oppose(answer, second_seat):
    table = paused(people=2)
    table.vote("stand_up 2", 1)
    table.run(1)
    assert table.names[1] == "P2"
    table.tap(2, *filter(None, [answer]))
    table.run(1 if answer == "ready" else 10)
    assert table.names[1] == second_seat


def test_of_two_people_one_cannot_uphold_table_talk_by_waiting():
    table = paused(people=2)
    table.vote("table_talk B", 1)
    table.run(15)
    assert table.view["scene"] == "hand"
    table.tap(2, "ready")
    assert table.view["table_talk"] == "B"


def test_a_vote_outlasts_a_newcomer_and_the_motion_then_names_them():
    table = paused()
    table.vote("stand_up 4", 1, 2)
    table.switch_on("Eve")
    (item,) = (item for item in table.view["pause"]["menu"] if item["votes"])
    assert (item["name"], item["votes"], item["guest"]) == ("Eve", [1, 2], 4)
    table.tap(3, "ready")
    assert table.names[3] == "Eve"


def test_a_vote_against_one_guest_is_not_counted_against_the_next_in_that_seat():
    table = paused()
    table.switch_on("Eve")
    table.vote("stand_up 4", 1, 2)
    table.host("stand_up", seat=4)
    table.vote("stand_up 4", 3)
    assert table.names[3] == "Eve"


def test_ending_a_game_that_is_decided_shows_its_result():
    table = Seated().until_decided()
    table.chord(table.handsets[1])
    table.vote("lobby", 1, 2, 3)
    assert table.view["winners"] == ["B"]


def test_a_swap_that_a_pause_cuts_into_sends_nobody_home():
    table = Seated().start()
    table.host("pause")
    table.tap(2, "h1", "r3", wait=0.3)
    assert table.names[1] == "P2"


def test_a_players_own_pace_and_name_need_no_vote():
    table = paused()
    table.host("guest", name="Eve")
    propose(table, 2, "PACE")
    assert table.view["seats"][1]["player"]["pace"] == "relaxed"
    propose(table, 3, "WHO")
    table.tap(3, "r1")
    assert (table.names[2], table.view["pause"]["by_host"]) == ("Eve", True)


def test_the_screen_and_each_menu_show_how_a_motion_stands():
    table = Seated().start()
    table.chord(table.handsets[2])
    table.run(2)
    table.vote("lobby", 2)
    (listed,) = [item for item in table.view["pause"]["menu"] if item["kind"] == "lobby"]
    assert (listed["votes"], 2 in listed["marked_by"]) == ([2], True)
    (mine,) = [item for item in table.mine(2).menu.items if item.id == "lobby"]
    assert (mine.votes, mine.needed, mine.chosen) == (1, 3, True)


def test_a_vote_takes_a_seat_from_a_handset_whose_menu_is_open():
    table = Seated(people=1).start()
    table.host("pause")
    table.room.choose(table.handsets[1].id, "who")
    table.handsets[1].power_off()
    table.run(6)
    phone = table.open_phone("P1")
    table.room.choose(phone.id, "guest 1")
    assert (table.view["seats"][0]["player"]["id"], table.view["menus"]) == (phone.id, [])
