"""A seed gives the same deals, whatever else chance was asked for."""

from random import SystemRandom

import pytest

from kemps.table.entries import Dealt
from kemps.table.table import Luck
from tests.support.seated import Seated


def duel(table):
    table.host("duel")
    table.host("proceed")


def volunteer(table):
    table.host("dealer", seat=2)


def decks(before=lambda table: None, fakes=0):
    table = Seated(None, people=1, seed=7, signals="gesture")
    before(table)
    for _ in range(2):
        table.start("closed")
        table.tap(1, *["signal"] * fakes, "kemps")
    return [entry.deck for entry in table.entries if isinstance(entry, Dealt)]


@pytest.mark.parametrize("before", [duel, volunteer])
def test_after_something_else_was_drawn_for(before):
    assert len(decks()) == 2
    assert decks(before) == decks()


def test_after_a_fake_gesture():
    assert decks(fakes=3) == decks()


def test_with_no_seed_the_deals_come_from_the_operating_system():
    assert isinstance(Luck.from_seed(None).deals, SystemRandom)
    assert Luck.from_seed(7).deals.random() == Luck.from_seed(7).deals.random()
