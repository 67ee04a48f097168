"""Who plays next."""

from collections import Counter
from itertools import combinations

import pytest

from tests.support.seated import Seated


def party(guests, rotation, **options):
    table = Seated(None, rotation=rotation, **options)
    for number in range(len(table.handsets) + 1, guests + 1):
        table.host("guest", name=f"P{number}")
    return table


def play(table, loser="A"):
    """One game. Gives its line-up."""
    table.host("proceed")
    table.run_until(lambda view: view["scene"] == "hand", 5)
    names = table.names
    table.host("table_talk", team=loser)
    return names


def test_under_stay_nobody_moves():
    table = party(6, "stay")
    assert play(table) == play(table) == ["P1", "P2", "P3", "P4"]


def test_by_default_the_line_plays_and_four_alone_keep_their_seats():
    table = Seated(None)
    assert play(table) == play(table) == ["P1", "P2", "P3", "P4"]
    table.host("guest", name="P5")
    assert play(table) == ["P5", "P2", "P3", "P4"]


def test_the_line_plays_even_if_only_bots_ever_lose():
    table = party(2, "winners_stay", people=1)
    assert [play(table, "B")[0] for _ in range(3)] == ["P1", "P2", "P1"]


def test_a_hand_over_shows_who_moves_to_which_chair():
    table = party(5, "mix")
    before = play(table)
    table.run(2.1)
    for one in table.view["next"]:
        assert one["from_seat"] == (
            before.index(one["name"]) + 1 if one["name"] in before else None
        )
    chairs = {table.mine(seat).next_seat: handset for seat, handset in table.handsets.items()}
    table.host("proceed")
    assert chairs == {seat: table.in_seat(seat) for seat in (1, 2, 3, 4)}


def test_winners_stay_and_the_screen_says_who_hands_what_to_whom():
    table = party(7, "winners_stay")
    play(table)
    first, third = table.handsets[1].id, table.handsets[3].id
    assert table.view["handovers"] == [
        {"handset": first, "giver": "P1", "to": "P5"},
        {"handset": third, "giver": "P3", "to": "P6"},
    ]
    table.run(2.1)
    assert [table.display(seat) for seat in (1, 2, 3, 4)] == ["P5", "WON", "P6", "WON"]
    table.all_ready()
    assert (table.names, table.view["line"]) == (["P5", "P2", "P6", "P4"], ["P7", "P1", "P3"])
    table.host("table_talk", team="B")
    assert play(table) == ["P5", "P7", "P6", "P1"]


def test_with_one_waiting_the_loser_who_has_played_more_leaves():
    table = party(5, "winners_stay")
    assert [play(table)[::2] for _ in range(3)] == [["P1", "P3"], ["P5", "P3"], ["P5", "P1"]]


def test_a_guest_with_a_handset_of_their_own_keeps_it():
    table = party(4, "winners_stay")
    eve = table.switch_on("Eve")
    play(table)
    assert table.view["handovers"] == []
    assert play(table)[0] == "Eve"
    assert table.in_seat(1) is eve


def new_pairs_were_possible(games, pairs):
    """Whether any fair choice of four makes two pairs that have never played."""
    fourth_least = sorted(games.values())[3]
    due = {name for name, count in games.items() if count < fourth_least}
    able = [name for name, count in games.items() if count <= fourth_least]
    fresh = [pair for pair in map(frozenset, combinations(able, 2)) if pair not in pairs]
    return any(not one & other and due <= one | other for one, other in combinations(fresh, 2))


@pytest.mark.parametrize("guests", range(4, 17))
def test_mix_shares_out_games_and_partners(guests):
    table, pairs = party(guests, "mix"), Counter()
    games = {f"P{number + 1}": 0 for number in range(guests)}
    all_pairs_in = guests * (guests - 1) // 4
    for _ in range(min(all_pairs_in, 12) + 2):
        avoidable = new_pairs_were_possible(games, pairs)
        names = play(table)
        teams = [frozenset(names[0::2]), frozenset(names[1::2])]
        assert not (avoidable and any(pairs[team] for team in teams))
        pairs.update(teams)
        games |= {name: games[name] + 1 for name in names}
        assert max(games.values()) - min(games.values()) <= 1
        if pairs.total() <= 2 * min(all_pairs_in, 12):
            assert max(pairs.values()) == 1  # it looked far enough ahead
    assert {one["name"]: one["games"] for one in table.view["standings"]} == games


def test_under_mix_a_latecomer_plays_soon_but_not_every_game():
    table = party(6, "mix")
    for _ in range(6):
        play(table)
    table.host("guest", name="Late")
    played = ["Late" in play(table) for _ in range(7)]
    assert any(played[:2])
    assert sum(played) == 4


@pytest.mark.parametrize("guests", [1, 2, 3, 5, 7, 16])
@pytest.mark.parametrize("rotation", ["stay", "winners_stay", "mix"])
def test_any_head_count_gets_full_tables_and_loses_nobody(guests, rotation):
    table = party(guests, rotation, people=min(guests, 5), players=4 if guests < 5 else 6)
    for game in range(4):
        play(table, "AB"[game % 2])
        seated = [place["player"] for place in table.view["seats"]]
        people = [player["name"] for player in seated if not player["bot"]]
        assert len(people) == min(guests, 5)
        assert len({player["id"] for player in seated}) == len(seated)
        assert sorted(people + table.view["line"]) == sorted(f"P{n + 1}" for n in range(guests))


def test_ready_on_a_handset_that_was_handed_over_is_its_new_holders():
    table = party(5, "mix").start()
    table.host("stand_up", seat=2)
    table.host("table_talk", team="A")
    table.run(2.1)
    planned = table.view["next"]
    assert table.display(2) == "P5"
    table.tap(2, "ready")
    assert table.view["next"] == [one | {"ready": one["name"] == "P5"} for one in planned]


@pytest.mark.parametrize("picked_up", [False, True])
def test_the_handset_on_the_screen_is_lent_only_if_someone_has_picked_it_up(picked_up):
    table = Seated(None, people=0)
    drawn = table.switch_on()
    table.room.evening.set_aside(drawn.id)
    if picked_up:
        table.push(drawn, "r1")
    for name in ("Ann", "Bo", "Cy", "Di")[picked_up:]:
        table.push(table.open_phone(name), "r1")
    table.host("guest", name="Granny")
    table.host("guest", name="Gramps")
    assert table.view["offer"] is None
    table.start().host("table_talk", team="A")
    moves = {move["handset"]: move["to"] for move in table.view["handovers"]}
    assert (drawn.id in moves, {*moves.values()}) == (picked_up, {"Granny", "Gramps"})
