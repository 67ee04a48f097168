"""Whole games at the real `kemps play`, in which things die in the middle of a hand."""

import pytest

from tests.support.party import NAMES, Party
from tests.support.waiting import until

pytestmark = pytest.mark.crashes


def seats_of(party, boards):
    return sorted(seat for seat, board in party.seats.items() if board in boards)


def test_a_handset_the_bluetooth_service_and_the_hub_are_killed(rig):
    bluetooth = rig.add_bluetooth()
    *by_radio, by_cable = boards = [rig.board(name, plugged=name == "Dan") for name in NAMES]
    party = Party(rig, boards)
    party.start_hub()
    party.sit_down_and_start()
    assert sorted(seat["player"]["link"] for seat in party.screen["seats"]) == [*["ble"] * 3, "usb"]
    party.call(seat=1)
    party.wait_for_the_row()
    party.swap(seat=1, slot=0, index=0)
    before = party.table()

    by_radio[0].switch_off()
    until(lambda: party.missing == seats_of(party, by_radio[:1]))
    by_cable.shows("PAUS")
    by_cable.press("kemps")
    by_cable.shows("VOID")
    by_radio[0].switch_on()
    until(lambda: not party.missing)
    assert party.table() == before
    assert "Ann's handset restarted" in party.screen["notices"]["rebooted"]

    bluetooth.kill_service()
    until(lambda: party.missing == seats_of(party, by_radio))
    until(lambda: "bluetooth" in party.screen["notices"])
    bluetooth.start_service()
    party.swap(seat=2, slot=1, index=1)
    assert party.screen["notices"].keys() <= {"rebooted"}
    before = party.table()

    party.hub.kill()
    party.hub.wait()
    party.start_hub("--resume")
    party.wait_for_the_row()
    assert party.table() == before

    party.lose_by_wrong_calls(seat=1)
    assert (party.screen["scene"], party.screen["losers"]) == ("game_over", ["A"])
    party.stop_hub()


def test_a_game_on_cables_with_no_bluetooth_and_one_pulled_out(rig):
    boards = [rig.board(name, plugged=True) for name in NAMES]
    party = Party(rig, boards)
    party.start_hub()
    party.sit_down_and_start()
    assert {seat["player"]["link"] for seat in party.screen["seats"]} == {"usb"}
    before = party.hands()

    party.seats[2].unplug()
    until(lambda: party.missing == [2])
    party.seats[2].plug()
    until(lambda: not party.missing)
    assert party.hands() == before

    party.lose_by_wrong_calls(seat=2)
    assert (party.screen["scene"], party.screen["losers"]) == ("game_over", ["B"])
    party.stop_hub()
