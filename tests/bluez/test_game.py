"""A whole party on a real kernel, real bluetoothd, real bleak and the unmodified firmware."""

import time

import pytest

from tests.support.party import NAMES, REACTION, Party
from tests.support.waiting import until

pytestmark = [pytest.mark.bluez, pytest.mark.timeout(400)]

FADE = 0.5  # longer than Linux's supervision timeout


def test_from_the_first_pairing_to_the_last_letter(rig, linux):
    boards = [rig.board(name, paired=False) for name in NAMES]
    party = Party(rig, boards)
    party.start_hub()
    for board in boards:
        party.pair(board)
        board.shows("JOIN")
    party.sit_down_and_start()
    party.call(seat=1)
    party.wait_for_the_row()
    party.swap(seat=1, slot=0, index=0)

    # A computer that stalls pauses any game, so one fade in three must pass without.
    assert any(wins_through_a_fade(party, linux) for _ in range(3))

    before = party.table()

    def recovers():
        until(lambda: not party.missing, 60)
        party.wait_for_the_row()
        assert party.table() == before

    def notices():
        until(lambda: "bluetooth" in party.screen["notices"] and party.missing)

    boards[0].switch_off()
    until(lambda: party.missing)
    boards[0].switch_on()
    recovers()

    for signal in ("TERM", "KILL"):
        linux.stop_service(signal)
        notices()
        linux.start_service()
        recovers()

    linux.power(False)
    notices()
    linux.power(True)
    recovers()

    party.hub.kill()
    party.hub.wait()
    party.start_hub("--resume")
    recovers()

    party.lose_by_wrong_calls(seat=1)
    assert (party.screen["scene"], party.screen["letters"]["A"]) == ("game_over", 5)
    party.stop_hub()
    until(lambda: not any(map(linux.link, boards)))


def wins_through_a_fade(party, linux):
    """Seat 2 is first, on a link that drops. Gives whether play went on without a pause."""
    party.wait_for_the_row()
    screen, first, second = party.screen, party.seats[2], party.seats[1]
    views, events, connects = len(screen.views), len(screen.events), linux.connects(first)
    linux.fade(first, FADE)
    first.press("r2", at := time.monotonic() + REACTION)
    second.press("r2", at + 0.1)
    until(lambda: linux.connects(first) > connects)
    (race,) = until(lambda: [event for event in screen.events[events:] if event["type"] == "race"])
    assert (race["winner"], race["loser"]) == (2, 1)
    until(lambda: not screen["row"][1]["touched_by"] and not screen["pause"])
    return not any(view["pause"] for view in screen.views[views:])
