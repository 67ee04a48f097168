"""A cup: short games for as long as the host has, and then a final between the best four."""

from dataclasses import dataclass, replace
from typing import Self

from kemps.api.seat import CupView
from kemps.api.view import Standing
from kemps.evening.tally import GameEnded, Tally

STARTING_LETTERS = 2  # for every team, which makes a game short and leaves its rules alone
FINALISTS = 4
LEAST_MINUTES, MOST_MINUTES = 5, 480

_FIRST_GUESS = 180  # seconds of a game
_CHANGEOVER = 30


@dataclass(frozen=True)
class Cup:
    minutes: int
    after: int  # so many of the evening's games were played before it
    games: int = 0  # as planned now. The last is the final
    seconds_left: int = 0
    seconds_played: int = 0
    seats: int = 0  # the table's, if the final has cut it down

    def played(self, tally: Tally) -> list[GameEnded]:
        return tally.endings[self.after :]

    def games_left(self, tally: Tally) -> int:
        return self.games - len(self.played(tally))

    def planned(self, tally: Tally, *, at_least: int = 1) -> Self:
        """As many more games as fit best, at the pace of those so far."""
        played = len(self.played(tally))
        each = (self.seconds_played + _FIRST_GUESS) / (played + 1) + _CHANGEOVER
        return replace(self, games=played + max(at_least, round(self.seconds_left / each)))

    def view(self, tally: Tally) -> CupView:
        left = self.games_left(tally)
        if left > 0:
            return CupView(self.minutes, self.games - left + 1, self.games, over=False)
        people = self.played(tally)[-1].people
        team = next((one.team for one in people if one.won), None)  # of several that tie, one
        champions = tuple(one.guest for one in people if one.won and one.team == team)
        others = tuple(one.guest for one in people if one.guest not in champions)
        return CupView(self.minutes, self.games, self.games, True, champions, others)

    def standings(self, tally: Tally, names: dict[int, str]) -> tuple[Standing, ...]:
        """By its own games. Once the final is played, its winners lead, and then its losers."""
        by_wins, cup = Tally(self.played(tally)).standings(names), self.view(tally)

        def merit(one: Standing) -> tuple[int, int]:
            final = 0 if one.guest in cup.champions else 1 if one.guest in cup.runners_up else 2
            return final, one.place if final == 2 else 0

        order = sorted(by_wins, key=merit)
        merits = [*map(merit, order)]
        if cup.over:  # a pair shares a step of the podium, so the final's losers are second
            merits = sorted({*merits})
        return tuple(replace(one, place=1 + merits.index(merit(one))) for one in order)
