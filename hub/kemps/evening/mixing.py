"""Teams for the next game, so that turns are equal and partners are new."""

from collections import Counter
from collections.abc import Collection, Iterator
from functools import lru_cache

from kemps.evening.tally import Pair

# Guests looked at in looking ahead. It is counted, not timed, so that a plan is always the same.
_SEARCH_STEPS = 30_000
_GAMES_AHEAD = 16  # more than an evening has

Teams = tuple[tuple[int, ...], ...]  # guests' ids; the last may be alone, and gets a bot


@lru_cache(maxsize=1)  # it is asked at every view between two games
def fairest_teams(
    turns: tuple[tuple[int, int], ...], pairs: tuple[tuple[Pair, int], ...], size: int
) -> Teams:
    """From each guest's turns so far, and each pair's games together."""
    return _Mixer(dict(turns), Counter(dict(pairs)), size).first_game()


class _Mixer:
    """Looks ahead for the longest run of games in which no pair repeats.

    Those with the fewest turns always play. The first new pairs that come to hand would soon leave
    only old ones, so this is a depth-first search, cut short after so many steps.
    """

    def __init__(self, turns: dict[int, int], pairs: Counter[Pair], size: int) -> None:
        self._turns = turns
        self._pairs = pairs
        self._size = size
        self._steps = _SEARCH_STEPS
        counts = [pairs[a, b] for a in turns for b in turns if a < b]
        self._fewest = min(counts, default=0)  # once all have met, a second round begins
        self._most_games = min(_GAMES_AHEAD, counts.count(self._fewest) // max(1, size // 2))

    def first_game(self) -> Teams:
        best, longest = None, 0
        for game in self._games(repeats=0):
            run = 1 + self._run_after(game, self._most_games - 1)
            if run > longest:
                best, longest = game, run
            if longest >= self._most_games or self._steps <= 0:
                break
        repeats = 0
        while best is None:  # once every pair may repeat, the first that is tried will do
            repeats += 1
            self._steps = _SEARCH_STEPS // self._size
            best = next(self._games(repeats), None)
        return best

    def _run_after(self, game: Teams, wanted: int) -> int:
        self._count(game, 1)
        longest = 0
        for following in self._games(repeats=0) if wanted > 0 else ():
            longest = max(longest, 1 + self._run_after(following, wanted - 1))
            if longest == wanted or self._steps <= 0:
                break
        self._count(game, -1)
        return longest

    def _count(self, game: Teams, step: int) -> None:
        for team in game:
            self._pairs[min(team), max(team)] += step
            for guest in team:
                self._turns[guest] += step

    def _games(self, repeats: int) -> Iterator[Teams]:
        order = sorted(self._turns, key=self._turns.__getitem__)
        cut = self._turns[order[self._size - 1]] if self._size else 0
        due = {guest for guest in order if self._turns[guest] < cut}
        able = [guest for guest in order if self._turns[guest] <= cut]
        return self._teams(able, due, self._size, repeats)

    def _teams(
        self, able: list[int], due: Collection[int], size: int, repeats: int
    ) -> Iterator[Teams]:
        """Every way to fill `size` seats that leaves out nobody who is due. They come first."""
        self._steps -= 1 + len(able)
        may_fail = repeats < size // 2
        if may_fail and self._steps <= 0:
            return
        if sum(guest in due for guest in able) > size or len(able) < size:
            return
        if size < 2:
            yield ((able[0],),) if size else ()
            return
        first, *others = able
        for partner in sorted(others, key=lambda other: self._met(first, other)):
            left = repeats - (self._met(first, partner) > self._fewest)
            if left >= 0 and (self._steps > 0 or not may_fail):
                rest = [guest for guest in others if guest != partner]
                for teams in self._teams(rest, due, size - 2, left):
                    yield ((first, partner), *teams)
        if size % 2:
            yield from ((*teams, (first,)) for teams in self._teams(others, due, size - 1, repeats))
        if first not in due:
            yield from self._teams(others, due, size, repeats)

    def _met(self, one: int, other: int) -> int:
        return self._pairs[min(one, other), max(one, other)]
