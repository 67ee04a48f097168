"""A new handset is let in by the host's command, or from a handset that is already here."""

from random import Random

import pytest

from kemps.sim.virtual_handset import VirtualHandset
from kemps.timing.link_kinds import BLE
from kemps_core.protocol import buttons
from tests.support.seated import Seated


@pytest.fixture
def knocking():
    table = Seated(people=2, language="sv")
    new = VirtualHandset(table.switchboard, b"newone", Random(0), kind=BLE, keyless=True, oled=True)
    table.run(12)
    assert new.panel.lines[0] == "Gå med vid bordet?"
    new.press(buttons.READY, 2_500_000)
    table.run(3)
    assert table.view["pairing"] == [new.panel.text] == ["".join(new.panel.lines[1].split())]
    table.push(new, "ready", wait=1)
    return table, new


def is_here(table, handset):
    table.run(2)
    assert table.view["pairing"] == []
    return handset.id in [spare["id"] for spare in table.view["spares"]]


@pytest.mark.parametrize("admit", [True, False])
def test_by_the_host(knocking, admit):
    table, new = knocking
    table.host("pair", code=new.panel.text, admit=admit)
    assert is_here(table, new) == admit


def test_by_a_player_who_is_shown_the_code_and_must_confirm(knocking):
    table, new = knocking
    table.tap(1, "h2", "h3", "h3", "h2", "h3", wait=0.3)
    assert table.view["pairing"]
    assert new.panel.text in " ".join(table.handsets[1].panel.lines)
    assert table.display(1) == new.panel.text
    table.tap(1, "ready")
    assert is_here(table, new)
