"""A cup: short games for the time that there is, a final, and the podium."""

import pytest

from kemps.records.reader import Record
from kemps.records.writer import RecordFile
from kemps.support.errors import UserError
from tests.support.seated import Seated


def party(guests=7, minutes=20, **options):
    table = Seated(**options)
    for number in range(len(table.handsets), guests):
        table.switch_on(f"P{number + 1}")
    table.host("cup", minutes=minutes)
    return table


def play(table, seconds=150):
    """One game, which takes so long. Returns who played it, by seat."""
    table.start()
    names = table.names
    table.host("pause")
    table.run(seconds)
    table.host("resume")
    table.host("table_talk", team="B")
    return names


def places(table):
    return {one["name"]: one["place"] for one in table.view["standings"]}


@pytest.mark.parametrize("players", [4, 6])
def test_fair_turns_and_new_partners_and_then_a_final_between_the_best(players):
    table, pairs = party(minutes=10, players=players), []
    assert table.view["cup"]["game"] == 1
    while (cup := table.view["cup"])["game"] < cup["games"]:
        names = play(table, 60)
        pairs += [frozenset(names[team :: players // 2]) for team in range(players // 2)]
        games = [games for games, _ in table.scores.values()]
        assert max(games) - min(games) <= 1
    assert len(set(pairs)) == min(len(pairs), 21) > 6  # seven guests make 21

    before = places(table)
    finalists = play(table, 60)
    assert len(finalists) == 4
    assert sorted(before[name] for name in finalists) == sorted(before.values())[:4]
    assert table.view["scene"] == "podium"
    assert abs(table.seconds - 600) < 180
    assert [places(table)[name] for name in finalists] == [1, 2, 1, 2]
    assert list(places(table).values()).count(1) == 2

    table.host("lobby")
    assert (table.view["cup"], len(table.names)) == (None, players)


def test_a_handset_starts_one_and_its_games_are_short_and_a_single_game_is_the_default():
    assert Seated().start().view["letters"] == {"A": 0, "B": 0}
    table = Seated()
    table.pick(table.handsets[2], "cup", "cup 45")
    assert (table.view["cup"]["minutes"], table.display(1)) == (45, "CUP")
    assert table.start().view["letters"] == {"A": 2, "B": 2}
    table.host("table_talk", team="A")
    table.run(2.1)
    table.tap(1, "ready")
    assert table.display(1) == "G  2"


def test_a_latecomer_plays_next_and_a_leader_who_has_left_is_not_in_the_final():
    table = party(guests=5, minutes=10)
    leader = play(table, 5)[0]
    table.switch_on("Late")
    assert "Late" in play(table, 5) + play(table, 5)
    holder = next(h for h in table.all_handsets if table.shown(h).holder.name == leader)
    table.room.choose(holder.id, "leave")
    table.host("set", key="rotation", value="stay")  # which a cup overrides
    play(table, 500)
    assert leader not in play(table, 5)
    assert table.view["scene"] == "podium"


def test_a_long_break_brings_the_final_forward():
    table = party(guests=4, minutes=10)
    play(table, 5)
    assert table.view["cup"]["games"] > 3
    table.run(480)
    assert table.view["cup"]["games"] == 2


def test_earlier_games_count_for_the_evening_and_not_for_the_cup():
    table = Seated().finish_game()
    table.host("lobby")
    table.host("cup", minutes="30")
    assert set(table.scores.values()) == {(0, 0)}
    table.host("cup", minutes=0)
    assert set(table.scores.values()) == {(1, 0), (1, 1)}


def test_it_resumes_at_every_stage(tmp_path):
    path = tmp_path / "record"
    table = party(minutes=5, journal=RecordFile(path).save)

    def check():
        resumed = Seated(people=0, saved=Record(path).evenings[-1].saved())
        for key in ("scene", "cup", "standings", "letters"):
            assert resumed.view[key] == table.view[key]
        assert resumed.room.evening.cup == table.room.evening.cup

    while table.view["scene"] != "podium":
        check()
        table.start().run(60)
        check()
        table.host("table_talk", team="B")
    check()


@pytest.mark.parametrize("minutes", [4, 481, -5, "soon", 20.5, None, True])
def test_a_bad_length_is_refused(minutes):
    with pytest.raises(UserError, match="5 to 480 minutes"):
        party(guests=4, minutes=minutes)


def test_the_display_lists_the_lengths():
    table = Seated()
    table.pick(table.handsets[1], "cup")
    assert "R2  30 min, 45 min" in table.handsets[1].panel.lines


def test_nobody_in_line_is_promised_a_seat_in_the_final_or_after_it():
    table = party(guests=4, minutes=5).start()
    late = table.switch_on("Late")
    assert (table.view["cup"]["games"], table.shown(late).games_to_wait) == (2, None)
    table.host("lobby")
    table.host("cup", minutes=20)
    assert table.start().shown(late).games_to_wait == 1


@pytest.mark.parametrize("unlocks", [True, False])
def test_a_finalist_whose_phone_is_locked_is_called_up(unlocks):
    table = Seated(people=0)
    phones = {name: table.open_phone(name) for name in ("Ann", "Bo", "Cy", "Di", "Eve")}
    for phone in phones.values():
        table.push(phone, "r1")
    table.host("cup", minutes=10)
    play(table, 5)
    table.room.choose(phones["Ann"].id, "skip")
    table.start()
    phones["Ann"].power_off()
    table.host("pause")
    table.run(500)
    table.host("table_talk", team="B")
    assert "Ann" in [one["name"] for one in table.view["next"]]

    table.run(2.1)
    for phone in phones.values():
        if phone.powered:
            table.push(phone, "ready")
    assert table.view["waiting"]["guests"] == ["Ann"]
    if unlocks:
        phones["Ann"].power_on()
    table.run_until(lambda view: view["scene"] == "hand", 50)
    assert ("Ann" in table.names, len({*table.names} & phones.keys())) == (unlocks, 4)


def test_a_cup_that_never_began_does_not_empty_the_podium():
    table = Seated().finish_game()
    table.host("lobby")
    table.host("cup", minutes=30)
    table.host("finish")
    assert set(table.scores.values()) == {(1, 0), (1, 1)}


def test_a_cup_is_not_over_until_its_final_is_and_may_be_as_long_as_the_limit():
    cup = party(guests=4, minutes=480).view["cup"]
    assert (cup["minutes"], cup["over"]) == (480, False)
