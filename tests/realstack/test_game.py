"""Four real MicroPython processes, real bleak and the real `kemps play`.

Two of the handsets have the released firmware.
"""

import re
import signal
import sys
import time
from collections import Counter

import pytest

from tests.support.party import NAMES, REACTION, Party
from tests.support.waiting import until

pytestmark = pytest.mark.realstack

GAP = 0.04
HELD_UP = 0.2
GREEN = (0, 30, 0)


def test_a_whole_game(rig):
    bluetooth = rig.add_bluetooth()
    boards = [rig.board(name, drift_ppm=40 - 25 * n) for n, name in enumerate(NAMES)]
    for board, interval in zip(boards, (0.015, 0.03, 0.045, 0.03), strict=True):
        bluetooth.set(board, interval=interval)
    party = Party(rig, boards)
    party.start_hub()
    party.sit_down_and_start()
    party.wait_for_the_row()
    screen = party.screen
    assert {seat["player"]["link"] for seat in screen["seats"]} == {"ble"}

    # A grab: seat 2 is first, and is heard last.
    race(party, bluetooth, (2, "r1"), (1, "r1"), lambda: party.screen["row"][0]["touched_by"])
    until(lambda: party.seats[2].leds[0] == GREEN)
    assert screen["row"][0]["touched_by"] == [2]
    party.seats[2].press("ready")
    until(lambda: not screen["row"][0]["touched_by"])

    race_while_the_hub_is_stopped(party)
    collect_a_set(party, seat=1)
    check_that_a_signal_moves_only_a_motor(party, sender=1, partner=3)
    assert not secrets_in(screen.views)

    # Either call would be right, so the letter shows who won.
    race(party, bluetooth, (3, "kemps"), (4, "stop"), lambda: party.story(1))
    assert (party.story(1)["ending"], party.story(1)["caller"]) == ("kemps_right", 3)
    assert party.story(1)["letters"] == {"A": 0, "B": 1}

    party.lose_by_wrong_calls(seat=2)
    assert (screen["scene"], screen["losers"], screen["letters"]["B"]) == ("game_over", ["B"], 5)
    for seat, board in party.seats.items():
        board.shows("WON " if seat % 2 else "LOST")
        assert board.boots == 1
        assert board.seconds_to_wrap < 0
    party.stop_hub()
    assert not any(map(bluetooth.linked, boards))


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere Bluetooth cannot be hidden")
def test_without_bluetooth_it_says_what_to_do(rig):
    result = rig.run("play", "--no-browser", "--port", 0)
    assert result.returncode == 2
    assert "Bluetooth service is not running" in result.stderr
    assert "USB cable" in result.stderr
    assert "Traceback" not in result.stderr


def race(party, bluetooth, first, second, ruled):
    """The first presses GAP before the second, on a link that is then held up."""
    (winner, winning_button), (loser, losing_button) = first, second
    early, late = party.seats[winner], party.seats[loser]
    seen = len(party.screen.events)
    at = time.monotonic() + REACTION
    early.press(winning_button, at)
    late.press(losing_button, at + GAP)
    bluetooth.set(early, stalled_until=at + HELD_UP)
    until(ruled)

    (result,) = until(lambda: [e for e in party.screen.events[seen:] if e["type"] == "race"])
    assert (result["winner"], result["loser"]) == (winner, loser)
    assert result["margin_ms"] in (None, pytest.approx(GAP * 1000, abs=20))
    # A press is the first frame that a handset sends after it.
    early_heard = min(heard for sent, heard in bluetooth.delivered(early) if sent > at)
    late_heard = min(heard for sent, heard in bluetooth.delivered(late) if sent > at + GAP + 0.02)
    assert late_heard < early_heard


def race_while_the_hub_is_stopped(party):
    seen = len(party.screen.events)
    party.hub.send_signal(signal.SIGSTOP)
    try:
        party.seats[4].press("r2", time.monotonic() + 0.1)
        party.seats[1].press("r2", time.monotonic() + 0.3)
        time.sleep(1.8)
    finally:
        party.hub.send_signal(signal.SIGCONT)
    (result,) = until(lambda: [e for e in party.screen.events[seen:] if e["type"] == "race"])
    assert (result["winner"], result["loser"], result["late_ms"]) == (4, 1, None)
    until(lambda: not party.screen["row"][1]["touched_by"] and not party.screen["pause"])


def collect_a_set(party, seat):
    """Everyone helps: whoever holds the rank lays it in the row."""
    in_sight = Counter("".join(party.hands().values()) + "".join(card[0] for card in party.row))
    rank = in_sight.most_common(1)[0][0]
    while (hand := party.hand(seat)) != rank * 4:
        ranks = [card[0] for card in party.row]
        holders = [other for other in party.seats if other != seat and rank in party.hand(other)]
        if rank in ranks:
            party.swap(seat, ranks.index(rank), re.search(f"[^{rank}]", hand).start())
        elif holders:
            party.swap(holders[0], 0, party.hand(holders[0]).index(rank))
        else:
            party.sweep()


def check_that_a_signal_moves_only_a_motor(party, sender, partner):
    def all_else():
        return len(party.screen.views), [board.changes for board in party.seats.values()]

    until(lambda: not party.screen["notices"])  # that of the late win goes by itself, with a view
    until(lambda: not any(any(board.pixels) for board in party.seats.values()))
    before = all_else()
    party.seats[sender].press("signal", seconds=0.05)  # a fake
    party.seats[sender].press("signal", time.monotonic() + 0.15, seconds=0.4)
    until(lambda: party.seats[partner].buzzes and not party.seats[partner].motor)
    assert all_else() == before
    assert [seat for seat, board in party.seats.items() if board.motor_log] == [partner]


def secrets_in(views):
    """Cards that the feed has named, though they were never in the row."""
    laid = {slot["card"] for view in views for slot in view.get("row", ())}
    return set(re.findall("'([A2-9TJQK][SHDC])'", str(views))) - laid
