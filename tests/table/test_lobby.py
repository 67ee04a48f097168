from random import Random

import pytest

from kemps.sim.virtual_handset import VirtualHandset
from kemps.support.errors import UserError
from kemps.table.lobby import SUGGESTIONS
from kemps.timing.link_kinds import BLE
from kemps_core.protocol import buttons
from tests.support.seated import Seated


def test_any_button_sits_down_until_the_table_is_full():
    table = Seated(people=3)
    fourth, fifth = table.switch_on("Ada"), table.switch_on()
    table.run(0.3)
    assert fourth.panel.text == "JOIN"
    for handset in (fourth, fifth):
        handset.press(buttons.KEMPS)
        table.run(0.1)
    assert (table.names[3], fourth.panel.text, fifth.panel.text) == ("Ada", "B  4", "Q  1")
    assert table.view["dealer"] is None


def test_a_newcomer_takes_the_seat_of_someone_who_has_gone():
    table = Seated()
    table.handsets[2].power_off()
    table.run(1)
    table.sit("Ada")
    assert table.names == ["P1", "Ada", "P3", "P4"]


def test_r_buttons_swap_seats_and_reach_all_eight():
    table = Seated(people=2, players=8)
    table.tap(1, "kemps", "r2")
    assert (table.names[:2], table.view["dealer"]) == (["P2", "P1"], 2)
    table.tap(1, "r2")
    assert table.names[5] == "P1"


def test_the_rules_can_be_set_from_a_handset():
    table = Seated(players=6, people=4)
    table.tap(2, "ready")
    for key, value in (("rules", "cass"), ("signals", "tell"), ("language", "sv")):
        table.pick(table.handsets[1], key, f"{key} {value}")
    settings = table.view["settings"]
    assert [settings[key] for key in ("rules", "players", "signals", "language")] == [
        "cass",
        4,
        "tell",
        "sv",
    ]
    assert table.view["ready"] == []


def test_a_team_agrees_and_tries_its_signal_in_private():
    table = Seated()
    table.forget()
    table.tap(1, "h4", wait=0.9)
    assert [table.display(seat) for seat in (1, 2, 3)] == ["TWO", "B  2", "TWO"]
    table.tap(3, "signal", wait=0.9)
    assert [table.buzzes(seat) for seat in (1, 2, 3, 4)] == [4, 0, 4, 0]
    assert table.views == []


def test_when_all_are_ready_bots_sit_down_and_anyone_can_call_it_off():
    table = Seated(people=2, bots="novice,sharp")
    table.all_ready()
    assert [place["player"]["bot"] for place in table.view["seats"]] == [
        None,
        None,
        "novice",
        "sharp",
    ]
    table.tap(2, "stop", wait=5)
    assert (table.view["scene"], table.names[2:]) == ("lobby", [None, None])
    assert table.events("called_off") == [{"type": "called_off", "seat": 2}]
    table.all_ready()
    table.run(3.2)
    assert (table.view["scene"], table.view["pause"]) == ("hand", None)
    assert table.view["dealer"] in (1, 2, 3, 4)


def test_a_duel_ranks_reactions_and_catches_a_false_start():
    table = Seated(people=3)
    table.tap(1, "stop", "ready")
    table.run(1.1)
    table.tap(3, "r1")
    assert table.display(3) == "SOON"

    def react(view):
        if view.get("phase") == "go" and not view["results"]:
            table.press(2, "r1", after=0.240)
            table.press(1, "ready", after=0.243)

    table.watch(react)
    table.run_until(lambda view: view["phase"] == "done")
    assert table.view["results"] == [
        {"seat": 2, "ms": 200, "margin_ms": 0.0},
        {"seat": 1, "ms": 203, "margin_ms": 3.0},
    ]
    assert (table.view["false_starts"], table.display(1)) == ([3], "203")
    table.run(5.5)
    assert table.view["scene"] == "lobby"


def test_the_host_arranges_the_lobby():
    table = Seated(people=3)
    table.host("rename", seat=1, name="  \x1b[2JA very long name indeed")
    table.host("move", seat=1, to=4)
    table.host("unseat", seat=2)
    table.host("dealer", seat=3)
    table.host("set", key="opening", value="cash")
    assert table.names == [None, None, "P3", "[2JA very long n"]
    assert (table.view["dealer"], table.view["settings"]["opening"]) == (3, "cash")


@pytest.mark.parametrize(
    ("do", "details", "message"),
    [
        ("dance", {}, "not a host's command"),
        ("move", {"seat": 1, "to": 5}, "use 1 to 4"),
        ("unseat", {"seat": True}, "use 1 to 4"),
        ("set", {"key": "rules", "value": []}, "classic, cass"),
        ("table_talk", {"team": "C"}, "use one of A, B"),
        ("give_seat", {"seat": 1, "to": "bot"}, "missing player"),
    ],
)
def test_a_bad_command_is_explained_and_changes_nothing(do, details, message):
    table = Seated()
    table.forget()
    with pytest.raises(UserError, match=message):
        table.host(do, **details)
    assert table.views == []


def test_only_the_language_can_change_during_a_game():
    table = Seated().start()
    table.host("set", key="language", value="et")
    with pytest.raises(UserError, match="in the lobby"):
        table.host("set", key="rules", value="cass")
    assert (table.view["settings"]["language"], table.view["settings"]["rules"]) == (
        "et",
        "classic",
    )


def test_rules_that_take_seats_away_destroy_nothing():
    table = Seated(players=8, people=6)
    table.host("rename", seat=6, name="Eve")
    table.host("dealer", seat=2)
    table.tap(1, "h3", "r2")
    assert (table.names, table.view["line"]) == (["P1", "P2", "P3", "P4"], ["P5", "Eve"])
    table.host("set", key="players", value=6)
    assert (table.names[4:], table.view["dealer"]) == (["P5", "Eve"], 2)


def test_mashing_a_button_to_sit_changes_nothing_else():
    table = Seated(people=0)
    newcomer = table.switch_on("Ada")
    for _ in range(2):
        newcomer.press(buttons.HAND[2])
        table.run(0.2)
    assert (table.names[0], table.view["settings"]["rules"]) == ("Ada", "classic")


def test_a_start_survives_a_fifth_handset():
    table = Seated()
    fifth = table.switch_on()
    table.all_ready()
    fifth.press(buttons.READY)
    table.run(4)
    assert table.view["scene"] == "hand"


def test_a_game_starts_without_someone_who_has_left_and_they_can_come_back():
    table = Seated()
    for seat in (1, 2, 3):
        table.tap(seat, "ready")
    table.handsets[4].power_off()
    table.run(35)
    assert (table.view["scene"], table.view["pause"], table.names[3]) == ("hand", None, "Pip")
    table.handsets[4].power_on()
    table.run(0.5)
    assert table.display(4) == "JOIN"
    table.tap(4, "r1")
    assert (table.display(4), table.names[3]) == ("9TJ2", "P4")


def test_a_stranger_on_the_air_cannot_pair_its_way_into_a_seat():
    table = Seated()
    me = table.handsets[2].credentials
    table.handsets[2].power_off()
    table.run(2)
    stranger = VirtualHandset(table.switchboard, me.id, Random(9), kind=BLE, paired=False)
    table.run(1)
    stranger.press(buttons.READY, 3_000_000)
    table.run(2)
    assert table.switchboard.simulated_keys.get(me.id) == me.key
    assert stranger.panel.text == "SCAN"


def test_the_lobby_opens_on_named_ways_to_play():
    table = Seated()
    assert (table.view["page"], table.view["way"], table.view["settings"]["signals"]) == (
        "ways",
        "buzz",
        "hidden",
    )
    table.tap(1, "h3", "h3", "h3", "ready")
    assert (table.view["way"], table.view["settings"]["signals"]) == ("bluff", "tell")
    table.host("set", key="rules", value="cass")
    assert table.view["way"] is None
    table.host("way", name="Winks")
    assert [table.view["settings"][key] for key in ("rules", "signals")] == ["classic", "gesture"]
    with pytest.raises(UserError, match="buzz, detroit"):
        table.host("way", name="poker")


def test_two_people_may_ask_for_a_gesture_in_private():
    table = Seated(people=3, signals="gesture")
    table.forget()
    table.tap(1, "h4")
    first = table.display(1)
    assert (first.lower() in SUGGESTIONS, table.display(3), table.display(2)) == (
        True,
        first,
        "B  2",
    )
    table.tap(3, "h4")
    assert table.display(1) == table.display(3) != first
    assert table.views == []
