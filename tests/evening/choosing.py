"""How long it takes to choose the next game under `mix`, at worst, over 40 games.

.venv/bin/python -m tests.evening.choosing
"""

import time

from kemps.api.settings import Settings
from kemps.evening.evening import Evening
from kemps.evening.mixing import fairest_teams
from kemps.evening.people import Presence
from kemps.evening.rotation import next_line_up
from kemps.evening.tally import GameEnded, Participant
from kemps_core.rules import PLAYER_COUNTS, TEAM_NAMES

GAMES = 40


def slowest_ms(guests, seats):
    evening = Evening(Settings(players=seats, rotation="mix"))
    evening.follow(Presence(frozenset(f"handset {number}" for number in range(seats))))
    for number in range(guests):
        evening.add(f"Guest {number}")
    slowest = 0
    for _ in range(GAMES):
        fairest_teams.cache_clear()
        began = time.process_time()
        line_up = next_line_up(evening, (), (), "mix")
        slowest = max(slowest, time.process_time() - began)
        evening.seat_line_up(line_up)
        people = [
            Participant(turn.guest.id, "", TEAM_NAMES[evening.rules.team(seat)], won=False)
            for seat, turn in enumerate(line_up)
            if turn
        ]
        evening.add_game(GameEnded(tuple(people), ()))
    return 1000 * slowest


if __name__ == "__main__":
    for guests in (5, 7, 9, 12, 16, 23, 32):
        times = (f"{slowest_ms(guests, seats):4.0f} ms at {seats} seats" for seats in PLAYER_COUNTS)
        print(f"{guests:2} guests:", ", ".join(times))
