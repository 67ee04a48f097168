"""Each handset's own menu."""

from itertools import product

import pytest

from kemps.api.seat import RuleChanged
from kemps.api.view import Regular
from kemps.evening.regulars import MOST_REGULARS
from tests.support.seated import Seated


def key_for(table, handset, name):
    return next(item.key for item in table.shown(handset).menu.items if item.name == name)


def spell(table, handset, name):
    """Gives the number of presses."""
    presses = 0
    for length, letter in enumerate(name.lower(), 1):
        while len(table.shown(handset).menu.text) < length:
            names = [item.name for item in table.shown(handset).menu.items if item.kind == "letter"]
            table.push(handset, key_for(table, handset, letter) if letter in names else "h4")
            presses += 1
    table.push(handset, "ready")
    return presses + 1


def test_each_player_has_their_own_cursor():
    table = Seated()
    table.tap(1, "h2")
    table.tap(2, "h2", "h2", "h2")
    marked = [table.marked(handset) for handset in table.handsets.values()]
    assert [item and item.id for item in marked] == ["players", "opening", None, None]
    table.run(31)
    assert table.view["menus"] == []


@pytest.mark.parametrize("waiting", [0, 2], ids=["four", "with an offer to grow"])
def test_h2_and_h3_pressed_idly_change_no_rule(waiting):
    table = Seated()
    for _ in range(waiting):
        table.switch_on()
    settings = table.view["settings"]
    for presses in product(["h2", "h3"], repeat=4):
        table.tap(1, *presses)
        while table.view["menus"]:
            table.tap(1, "stop", wait=0.7)
    assert table.view["settings"] == settings


def test_one_stop_starts_no_duel():
    table = Seated()
    table.tap(1, "stop", wait=1)
    assert (table.view["scene"], table.mine(1).menu.title) == ("lobby", "confirm")
    table.tap(1, "stop", "stop", wait=0.2)
    assert (table.view["scene"], table.view["menus"]) == ("lobby", [])


def test_a_change_of_rules_is_announced_with_who_made_it():
    table = Seated()
    table.tap(3, "h2", "h3", "r2")
    told = {"type": "rule", "seat": 3, "name": "P3", "setting": "players", "value": 6}
    assert table.events("rule") == [told]
    assert table.mine(1).flashes == (RuleChanged("P3", "players", 6),)


def test_the_ready_that_confirms_is_not_also_a_ready_to_play():
    table = Seated()
    table.tap(1, "h3", "h2", "ready", "ready")
    assert (table.view["way"], table.view["ready"]) == ("detroit", [])


def test_a_tap_chooses_and_one_on_an_item_that_has_gone_does_nothing():
    table = Seated()
    first = table.handsets[1].id
    for item in ("signals", "signals tell", "signals gesture", "nonsense", "add_guest"):
        table.room.choose(first, item)
    table.room.choose(first, "new_name", " D\u2019Arcy ")
    assert (table.view["settings"]["signals"], table.view["line"]) == ("tell", ["D\u2019Arcy"])


def test_a_press_made_in_play_is_not_spent_on_the_pauses_menu():
    table = Seated().start()
    table.handsets[4].disconnect()
    table.tap(1, "r1", "h2")
    table.run(3)
    table.handsets[4].connect()
    table.run(0.1)
    assert (table.row[0], table.view["menus"]) == ("8D", [])


def test_nobody_has_a_menu_while_their_hand_is_in_play():
    table = Seated().start()
    table.room.choose(table.handsets[1].id, "leave")
    assert (table.mine(1).menu, table.names[0]) == (None, "P1")


# Names


@pytest.mark.parametrize("number", [0, 17, 42, MOST_REGULARS - 1])
def test_any_regular_is_picked_in_four_presses_from_switching_on(number):
    names = [f"Guest {number:02}" for number in range(MOST_REGULARS)]
    table = Seated(people=0, regulars=map(Regular, names))
    handset = table.sit()
    for _ in range(3):
        if not table.names[0]:
            table.push(handset, key_for(table, handset, names[number]))
    assert table.names[0] == names[number]


def test_one_of_sixteen_who_wait_is_picked_in_four_presses_from_any_seat():
    table = Seated()
    for letter in "ABCDEFGHIJKLMNOP":
        table.host("guest", name=letter)
    table.tap(2, "h1", "r4", "r3", "r2")
    assert (table.names[1], "J" in table.view["line"]) == ("J", False)


def test_names_are_spelt_whole_at_under_four_presses_a_letter():
    table, presses = Seated(people=1), 0
    names = ["Åsa", "Christopher", "Tõnu", "Anna-Lena", "D'Arcy", "Zoë", "Ольга", "Νίκος", "Bo"]
    for name in names:
        table.pick(table.handsets[1], "add_guest", "new_name")
        presses += spell(table, table.handsets[1], name)
        table.run(0.7)
    assert table.view["line"] == names
    assert presses < 4 * len("".join(names))


def test_a_letter_is_erased_and_stop_leaves_the_name_as_it_was():
    table = Seated()
    table.tap(1, "h1", "r4", "kemps", *["r1"] * 6, "h3")
    assert table.view["introductions"] == [
        {"handset": table.handsets[1].id, "name": "A", "spelling": True, "type": "naming"}
    ]
    table.tap(1, "stop", "stop", "stop", wait=0.7)
    assert (table.names[0], table.view["menus"]) == ("P1", [])


def test_someone_new_on_a_known_guests_handset_is_another_guest():
    table = Seated()
    table.host("rename", seat=1, name="Ada")
    table.tap(1, "h1", "r4", "kemps")
    spell(table, table.handsets[1], "Bo")
    assert (table.names[0], table.view["line"]) == ("Bo", ["Ada"])


# Someone takes over, skip me, gone home: H1, and then R1, R2 or R3


def in_a_pause(**options):
    table = Seated(**options)
    table.host("guest", name="Eve")
    table.start().host("pause")
    table.run(1.5)
    return table


def test_someone_takes_over_the_handset_and_the_hand():
    table = in_a_pause()
    table.tap(2, "h1", "r1")
    table.host("resume")
    table.run(3.1)
    assert (table.names[1], table.view["line"], table.display(2)) == ("Eve", ["P2"], "9TJ2")


def test_with_nobody_waiting_it_asks_who_takes_over():
    table = Seated()
    table.tap(2, "h1", "r1")
    assert table.mine(2).menu.title == "who"


@pytest.mark.parametrize("scene", ["lobby", "pause", "game_over"])
def test_whoever_has_gone_home_leaves_their_handset_to_the_line(scene):
    table = in_a_pause()
    if scene != "pause":
        table.host("lobby") if scene == "lobby" else table.host("table_talk", team="A")
        table.run(2.1)
    table.tap(2, "h1", "r3")
    if scene == "game_over":
        assert table.view["cast"][1]["name"] == "P2"
        table.host("proceed")
    assert (table.names, table.view["line"]) == (["P1", "Eve", "P3", "P4"], [])
    assert table.in_seat(2) is table.handsets[2]


def test_the_next_to_pick_up_their_handset_is_not_taken_for_them():
    table = Seated(people=0)
    handset = table.sit()
    table.host("rename", seat=1, name="Ada")
    table.push(handset, "h1", "r3", "ready", wait=0.7)
    assert (table.names[0], table.marked(handset).name) == ("", "Ada")


def test_someone_who_skips_a_game_keeps_their_place_for_the_next():
    table = Seated().start()
    eve, _ = table.switch_on("Eve"), table.switch_on("Flo")
    table.push(eve, "h1", "r2")
    table.host("table_talk", team="A")
    table.host("proceed")
    assert (table.names[0], table.view["line"]) == ("Flo", ["Eve", "P1"])
    table.host("table_talk", team="B")
    assert "Eve" in [one["name"] for one in table.view["next"]]


def test_a_winner_skips_the_next_game_and_a_bot_plays_for_them():
    table = Seated().start()
    table.host("table_talk", team="A")
    table.run(2.1)
    table.tap(2, "h1", "r2")
    table.host("proceed")
    assert (table.names[1], table.view["line"]) == ("Cog", ["P2"])
    table.host("table_talk", team="A")
    assert table.view["next"][1]["name"] == "P2"


def test_a_guest_who_is_not_there_to_take_a_handset_can_be_skipped_from_it():
    table = in_a_pause()
    table.host("table_talk", team="A")
    table.run(2.1)
    table.pick(table.handsets[1], "skip ")
    assert table.view["handovers"] == []


@pytest.mark.parametrize(
    ("rotation", "games"), [("winners_stay", [1, 1, 2]), ("mix", [1, 1, 1]), ("stay", [None] * 3)]
)
def test_a_latecomer_is_told_when_a_seat_can_be_had(rotation, games):
    table = Seated(rotation=rotation).start()
    late = [table.switch_on(name) for name in ("Eve", "Flo", "Gus")]
    assert [table.shown(handset).games_to_wait for handset in late] == games
    table.host("table_talk", team="A")
    assert table.shown(late[-1]).games_to_wait == (games[-1] and 1)  # that one has ended


@pytest.mark.parametrize("item", ["skip", "leave"])
def test_a_pause_ends_when_the_last_who_could_end_it_leaves(item):
    table = Seated(people=2).start()
    table.chord(table.handsets[1])
    for seat in (1, 2):
        assert table.view["pause"]["by_host"]
        table.room.choose(table.handsets[seat].id, item)
        table.run(5)
    assert table.view["pause"] is None


def test_a_skip_in_the_last_replay_is_for_the_next_game():
    table = Seated().until_decided()
    table.host("pause")
    table.room.choose(table.handsets[2].id, "skip")
    table.host("proceed")
    assert "P2" not in [one["name"] for one in table.view["next"]]


def test_the_pace_is_turned_on_and_off_from_ones_own_menu():
    table = Seated()
    table.room.choose(table.handsets[1].id, "me")
    for pace in ("relaxed", "normal"):
        table.room.choose(table.handsets[1].id, "pace")
        assert table.view["seats"][0]["player"]["pace"] == pace


def test_seats_five_to_eight_are_a_second_press_of_the_same_r():
    table = Seated(players=6, people=1)
    for seat in (2, 6):
        table.tap(1, "r2", wait=1)
        assert table.names[seat - 1] == "P1"


def test_an_unnamed_guest_is_offered_the_names_in_alphabetical_order():
    table = Seated(people=0, regulars=map(Regular, ("Cy", "Ada", "Bo")))
    assert [item.name for item in table.shown(table.sit()).menu.items[:3]] == ["Ada", "Bo", "Cy"]
