"""A told hand: its swaps, and what a watcher could have made of them."""

import pytest

from tests.support.seated import Seated

DECK = "8H 8D 2C 2S  9H TH JH 2H  3D 3S 3C 6D  9D TD JD 2D  8S 8C QC KC  QS QH 3H 4H"


def swap(table, seat, *buttons):
    table.tap(seat, *buttons, wait=0.3)


def test_it_has_the_swaps_the_giveaway_the_decoy_and_the_near_miss():
    table = Seated(DECK).start()
    swap(table, 1, "r1", "h3")
    swap(table, 1, "r2", "h4")
    table.all_ready()
    table.run(1.5)
    swap(table, 2, "r1", "h1")
    swap(table, 2, "r2", "h2")
    assert "swaps" not in str(table.views)
    table.tap(4, "stop")
    story = table.view["story"]
    told = [
        (s["seat"], s["took"], s["gave"], s["most"], s["seen"], s["decoy"]) for s in story["swaps"]
    ]
    assert told == [
        (1, "8S", "2C", 3, 1, False),
        (1, "8C", "2S", 4, 2, False),
        (2, "QS", "9H", 1, 1, False),
        (2, "QH", "TH", 2, 2, True),
    ]
    assert story["dealt"][0] == ["8H", "8D", "2C", "2S"]
    assert story["giveaways"] == [
        {"ms": story["sets"][0]["from_ms"], "seat": 1, "rank": "8", "seen": 2}
    ]
    assert story["near_misses"] == [{"seat": 3, "rank": "3", "where": "row", "holder": None}]


def test_a_set_made_with_one_take_gives_nothing_away():
    table = Seated().start()
    swap(table, 1, "r1", "h4")
    table.tap(3, "kemps")
    assert table.view["story"]["giveaways"] == []


@pytest.mark.parametrize(
    ("deck", "where", "holder"),
    [
        ("8H 8D 8C 2S  9H TH JH 8S", "hand", 2),
        ("8H 8D 8C 2S  9H TH JH 2H  3D 4D 5D 6D  9D TD JD 2D  8S KH KD KC", "swept", None),
    ],
)
def test_a_near_miss_says_where_the_fourth_went(deck, where, holder):
    table = Seated(deck).start()
    table.all_ready()
    table.run(1.5)
    table.tap(4, "stop")
    first = table.view["story"]["near_misses"][0]
    assert first == {"seat": 1, "rank": "8", "where": where, "holder": holder}
