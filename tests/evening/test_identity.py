"""No name, win, seat or secret lands on the wrong person."""

import pytest

from kemps.records.stats import read_stats
from kemps.records.writer import RecordFile
from kemps.support.errors import UserError
from kemps_core.protocol import buttons
from tests.support.records import carry_on
from tests.support.seated import EIGHTS, Seated

FOUR = ["P1", "P2", "P3", "P4"]


def after_a_game(table, loser="A"):
    table.start().host("table_talk", team=loser)
    table.run(2.1)
    return table


def guest(table, name):
    return next(one for one in table.view["guests"] if one["name"] == name)


def drop(table, seat):
    table.handsets[seat].power_off()
    table.run(2)


@pytest.mark.parametrize("how", ["give_seat", "stand_up", "chord", "rematch"])
@pytest.mark.parametrize(
    ("own_name", "label"), [("", "Player 5"), ("Sam 2",) * 2, ("Sam", "Sam 2")]
)
def test_a_newcomer_in_an_absent_players_seat_is_another_guest(how, own_name, label):
    table = Seated(rotation="stay")
    table.host("rename", seat=2, name="Sam")
    after_a_game(table)
    if how != "rematch":
        table.start()
    drop(table, 2)
    spare = table.switch_on(own_name)
    table.run(5)
    if how == "chord":
        table.chord(spare)
    else:
        table.host("proceed" if how == "rematch" else how, seat=2, to=spare.id)
    assert table.in_seat(2) is spare
    assert (table.scores["Sam"], table.scores[label]) == ((1, 1), (0, 0))


def test_someone_on_another_device_gets_their_hand_back_once_the_table_agrees():
    table = Seated().start()
    table.host("pace", seat=2, value="relaxed")
    drop(table, 2)
    again = table.open_phone("P2")
    assert (table.shown(again).menu.title, table.marked(again).name) == ("who", "P2")
    table.pick(again, "P2")
    table.run(6)
    assert (table.shown(again).hand, table.view["pause"]["menu"][0]["returning"]) == (None, True)
    table.vote("stand_up 2", 1, 3)
    table.run(3.5)
    player = table.view["seats"][1]["player"]
    assert (player["name"], player["pace"], again.panel.text) == ("P2", "relaxed", "9TJ2")
    assert [*table.scores] == FOUR


def test_someone_who_played_on_a_spare_before_saying_who_they_are_leaves_no_ghost():
    table = Seated().start()
    drop(table, 2)
    spare = table.switch_on()
    table.host("give_seat", seat=2, to=spare.id)
    table.host("pause")
    table.pick(spare, "who", "P2")
    table.host("table_talk", team="A")
    assert table.scores == {"P2": (1, 1), "P4": (1, 1), "P1": (1, 0), "P3": (1, 0)}


def test_whoever_is_stood_up_waits_for_the_next_deal():
    table = Seated(people=3).start()
    table.host("stand_up", seat=1)
    table.run(4)
    table.tap(1, "ready", wait=1)
    with pytest.raises(UserError, match="P1 has seen another hand"):
        table.host("give_seat", seat=4, to=table.handsets[1].id)
    table.host("stand_up", seat=4)
    table.room.choose(table.handsets[1].id, "who")
    table.room.choose(table.handsets[1].id, "new_name", "Alias")
    table.host("stand_up", seat=4)
    assert table.names[3] == "Pip"
    table.run(4)
    table.tap(2, "kemps")
    table.host("stand_up", seat=4)
    assert table.in_seat(4) is table.handsets[1]


def test_a_resume_does_not_forget_who_has_seen_a_hand(tmp_path):
    table = Seated(people=3, journal=RecordFile(tmp_path / "r").save).start()
    table.host("stand_up", seat=1)
    table = carry_on(table, tmp_path / "r")
    with pytest.raises(UserError, match="has seen another hand"):
        table.host("give_seat", seat=4, to=table.handsets[1].id)


def test_a_signal_that_is_owed_goes_to_the_seat_and_not_to_the_handset():
    table = Seated(EIGHTS).start()
    spare = table.switch_on("Eve")
    table.press(1, "signal", hold=0.5)
    table.run(0.32)
    table.handsets[3].disconnect()
    table.run(2)
    table.host("give_seat", seat=3, to=spare.id)
    table.handsets[3].connect()
    table.run(1)
    assert (table.shown(spare).signal, table.mine(3).signal, table.buzzes(3)) == (0, None, 0)


def test_a_seat_given_twice_in_a_moment_has_one_holder():
    table = Seated().start()
    spare = table.switch_on("Eve")
    for seat in (2, 4):
        drop(table, seat)
    table.host("give_seat", seat=2, to="bot")
    table.run(0.3)
    bots_handset = table.view["seats"][1]["player"]["id"]
    table.host("give_seat", seat=2, to=spare.id)
    for handset in (spare.id, bots_handset):
        with pytest.raises(UserError, match="not a spare"):
            table.host("give_seat", seat=4, to=handset)
    table.host("give_seat", seat=4, to="bot")
    table.host("give_seat", seat=4, to=table.switch_on("Flo").id)
    table.run(1)
    assert (table.view["line"], table.view["spares"]) == ([], [])
    assert sorted(table.scores) == ["Eve", "Flo", "P1", "P3"]


def test_a_command_that_names_a_guest_follows_them_through_a_rotation():
    table = Seated()
    table.host("guest", name="Eve")
    first = guest(after_a_game(table), "P1")["id"]
    table.host("proceed")
    table.host("rename", guest=first, seat=1, name="Ada")
    assert (table.names[0], table.view["line"]) == ("Eve", ["Ada"])
    with pytest.raises(UserError, match="Ada has no seat"):
        table.host("stand_up", guest=first)


def test_a_corrected_name_takes_its_wins_and_awards_along(tmp_path):
    table = Seated(EIGHTS, journal=RecordFile(tmp_path / "r").save)
    table.host("rename", seat=2, name="Adda")
    table.start().tap(2, "stop")
    table.host("table_talk", team="A")
    table.room.choose(table.handsets[2].id, "who")
    table.room.choose(table.handsets[2].id, "rename", "Ada")
    table.host("finish")
    assert (table.scores["Ada"], len(table.scores)) == ((1, 1), 4)
    assert table.view["awards"][0]["names"] == ["Ada"]
    assert "Adda" not in repr((table.view, read_stats([tmp_path / "r"], last=False, lenient=False)))


def with_a_lent_phone():
    """Ann has lost, and has handed her phone to Eve for the next game."""
    table = Seated(people=0)
    phones = [table.open_phone(name) for name in ("Ann", "Bo", "Cy", "Di")]
    for phone in phones:
        table.push(phone, "r1")
    table.host("guest", name="Eve")
    after_a_game(table).host("proceed")
    assert (table.names[0], table.in_seat(1)) == ("Eve", phones[0])
    return table, phones[0]


def test_a_name_typed_on_a_lent_phone_is_its_holders():
    table, phone = with_a_lent_phone()
    table.switchboard.remotes[phone.id].name = "Eva"
    table.run(0.3)
    assert (table.names[0], table.view["line"]) == ("Eva", ["Ann"])
    table.switchboard.remotes[phone.id].name = "Ann"  # as the page has remembered it
    table.run(0.3)
    assert (table.names[0], table.view["line"]) == ("Eva", ["Ann"])


def test_a_lent_phone_returns_when_its_owner_plays_again():
    table, phone = with_a_lent_phone()
    table.host("table_talk", team="B")
    assert {"handset": phone.id, "giver": "Eve", "to": "Ann"} in table.view["handovers"]
    table.host("proceed")
    assert (guest(table, "Ann")["handset"], "Ann" in table.names) == (phone.id, True)


def test_a_lent_phone_returns_as_soon_as_there_is_a_spare():
    table, phone = with_a_lent_phone()
    table.host("set", key="rotation", value="stay")
    spare = table.switch_on("Red")
    table.host("leave", name="Red")
    table.host("table_talk", team="B")
    assert {"handset": phone.id, "giver": "Eve", "to": "Ann"} in table.view["handovers"]
    table.host("proceed")
    assert (guest(table, "Ann")["handset"], guest(table, "Eve")["handset"]) == (phone.id, spare.id)


def test_a_lent_phone_does_not_go_home_with_its_borrower():
    table, phone = with_a_lent_phone()
    table.host("pause")
    table.pick(phone, "leave")
    assert table.shown(phone).holder.name == "Ann"


def test_a_private_tab_between_games_is_asked_who_it_is_and_can_take_a_wrong_answer_back():
    table = after_a_game(Seated())
    drop(table, 2)
    tab = table.open_phone("p2")
    assert (table.shown(tab).menu.title, table.marked(tab).name) == ("who", "P2")
    table.pick(tab, "P2")
    assert (table.in_seat(2), table.scores["P2"], len(table.scores)) == (tab, (1, 1), 4)

    table.pick(tab, "who", "not_me")
    assert (table.in_seat(2), table.view["line"]) == (table.handsets[2], ["p2 2"])
    table.handsets[2].power_on()
    table.run(1)
    table.start()
    assert (table.names[1], table.scores["P2"]) == ("P2", (1, 1))


def test_a_wrong_name_in_a_seat_is_taken_back_after_a_resume_too(tmp_path):
    table = Seated(journal=RecordFile(tmp_path / "r").save)
    table.host("guest", name="Eve")
    table.pick(table.handsets[2], "who", "Eve")
    table = carry_on(table, tmp_path / "r")
    table.pick(table.handsets[2], "who", "not_me")
    assert (table.names, table.view["line"]) == (FOUR, ["Eve"])


def test_a_guest_who_is_voted_out_stays_out_through_a_reload_and_a_resume(tmp_path):
    table = Seated(people=3, journal=RecordFile(tmp_path / "r").save)
    phone = table.open_phone("Di")
    table.push(phone, "r1")
    table.start().host("pause")
    table.vote("stand_up 4", 1, 2, 3)
    phone.power_off()
    table.run(2)
    phone.power_on()
    table.run(2)
    assert table.view["line"] == []
    table = carry_on(table, tmp_path / "r")
    table.run(25)
    assert (table.view["line"], table.names[3]) == ([], "Pip")


def test_a_closed_phone_leaves_the_line_and_has_its_place_again_if_it_was_only_locked():
    table = Seated().start()
    first, _ = table.open_phone("Eve"), table.open_phone("Flo")
    first.power_off()
    table.run(33)
    assert table.view["line"] == ["Flo"]
    first.power_on()
    table.run(1)
    assert table.view["line"] == ["Eve", "Flo"]


def test_a_game_that_letters_have_decided_stands_when_the_host_ends_it():
    table = Seated()
    table.host("guest", name="Eve")
    table.until_decided().host("lobby")
    assert (table.scores["P2"], table.names[0], table.view["line"]) == ((1, 1), "Eve", ["P1"])


def test_on_the_podium_each_handset_shows_its_holders_place():
    table = Seated()
    table.host("guest", name="Eve")
    waiting = table.switch_on("Flo")
    table.host("guest", name="Gus")
    after_a_game(table).tap(1, "ready")  # Eve has it now
    table.host("finish")
    places = {one["name"]: one["place"] for one in table.view["standings"]}
    assert places == {"P2": 1, "P4": 1, "P1": 3, "P3": 3, "Eve": 5, "Flo": 5, "Gus": 5}
    shown = [table.shown(handset) for handset in (*table.handsets.values(), waiting)]
    assert [(one.holder.name, one.prompt.place) for one in shown] == [
        (name, places[name]) for name in ("Eve", "P2", "P3", "P4", "Flo")
    ]


@pytest.mark.parametrize("spare", [False, True], ids=["a loser's", "a spare"])
def test_the_table_waits_by_name_for_whoever_gets_a_handset(spare):
    table = Seated(people=3 if spare else 4)
    if spare:
        table.switch_on()
    table.host("guest", name="Eve")
    after_a_game(table)
    for seat in (1, 2, 3) if spare else (2, 3, 4):
        table.tap(seat, "ready")
    assert (table.view["waiting"]["seats"], table.view["waiting"]["guests"]) == ([], ["Eve"])


def test_a_ready_does_not_pass_to_whoever_gets_the_handset():
    table = after_a_game(Seated())
    table.tap(1, "ready")
    table.host("guest", name="Eve")
    assert (table.view["next"][0]["name"], table.view["next"][0]["ready"]) == ("Eve", False)


def test_a_hand_stays_its_players_when_the_seat_is_given_away_in_the_replay():
    table = Seated().start()
    spare = table.switch_on("Eve")
    table.tap(1, "kemps")
    drop(table, 2)
    table.host("give_seat", seat=2, to=spare.id)
    assert table.view["story"]["names"] == [one["name"] for one in table.view["cast"]] == FOUR
    table.host("table_talk", team="A")
    assert (table.scores["P2"], table.scores["Eve"]) == ((1, 1), (0, 0))


@pytest.mark.parametrize("away", [1, 90])
@pytest.mark.parametrize("heard", range(5), ids="{} of its presses arrive first".format)
def test_a_chord_pressed_in_leaving_is_not_played_again_later(heard, away):
    table = Seated().start()
    handset = table.handsets[1]
    handset.carry_down = lambda frame: ()  # so it never learns what the hub has had
    for finger, button in enumerate(buttons.HAND):
        if finger == heard:
            handset.disconnect()
        handset.press(button)
        table.run(0.005)
    handset.disconnect()
    handset.carry_down = lambda frame: (frame,)
    table.run(away)
    handset.connect()
    table.run(5)
    assert bool(table.view["pause"]) == (heard == 4)
    table.host("resume")
    table.run(3.1)
    table.tap(1, "r2")
    assert (table.view["pause"], table.display(1)) == (None, "8882")


def test_nameless_strangers_of_different_evenings_stay_apart(tmp_path):
    paths = [tmp_path / "a", tmp_path / "b"]
    for path, name in zip(paths, ("D'Arcy", "D\u2019arcy"), strict=True):
        table = Seated(people=0, journal=RecordFile(path).save)
        table.sit()
        table.sit(name)
        after_a_game(table)
    people = read_stats(paths, last=False, lenient=False).people
    assert [(one.name, one.games) for one in people] == [("D'Arcy", 2), *[("Player 1", 1)] * 2]


def test_a_guest_who_left_and_is_added_again_is_the_same_guest():
    table = Seated()

    def ids():
        return [guest["id"] for guest in table.view["guests"] if guest["name"].startswith("Eve")]

    table.host("guest", name="Eve")
    before = ids()
    table.host("leave", name="Eve")
    table.host("guest", name="eve")
    assert ids() == before != []
