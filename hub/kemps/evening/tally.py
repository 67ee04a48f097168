"""An evening's games added up: the standings, who has partnered whom, and the awards."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import combinations

from kemps.api.view import Award, Bettor, Standing

Pair = tuple[int, int]  # two guests' ids, the lower first


@dataclass(frozen=True)
class Participant:
    guest: int
    name: str
    team: str
    won: bool


@dataclass(frozen=True)
class GameEnded:
    """In a record it follows from the entries before it, and saves replaying them."""

    people: tuple[Participant, ...]
    awards: tuple[Award, ...]
    readers: tuple[Bettor, ...] = ()  # each with the sum of their bets


def best_awards(awards: Iterable[Award]) -> tuple[Award, ...]:
    """The best of each kind. It has the fewest ms or the most points, and the first keeps a tie."""
    best: dict[str, Award] = {}
    for award in sorted(awards, key=lambda award: (award.ms or 0, -award.points)):
        best.setdefault(award.kind, award)
    return tuple(best[kind] for kind in sorted(best))


def ranked(standings: Iterable[Standing]) -> tuple[Standing, ...]:
    """Best first, with their places: by wins, and then by fewer games."""

    def merit(one: Standing) -> tuple[int, bool, int]:
        return -one.wins, not one.games, one.games

    places: dict[object, int] = {}
    return tuple(
        replace(one, place=places.setdefault(merit(one), place))
        for place, one in enumerate(sorted(standings, key=merit), 1)
    )


class Tally:
    """People go by their guest's id. Where it takes `names`, those are as they are called today."""

    def __init__(self, games: Iterable[GameEnded] = ()) -> None:
        self.endings: list[GameEnded] = []
        self.points: Counter[int] = Counter()  # from bets
        self.pairs: Counter[Pair] = Counter()
        self.played: Counter[int] = Counter()
        self.won: Counter[int] = Counter()
        self._awards: tuple[Award, ...] = ()
        self._names: dict[int, str] = {}
        for game in games:
            self.add(game)

    @property
    def games(self) -> int:
        return len(self.endings)

    def add(self, game: GameEnded) -> None:
        self.endings.append(game)
        for reader in game.readers:
            self._names[reader.guest] = reader.name
            self.points[reader.guest] += reader.points
        self._awards = best_awards(self._awards + game.awards)
        for person in game.people:
            self._names[person.guest] = person.name
            self.played[person.guest] += 1
            self.won[person.guest] += person.won
        for one, other in combinations(game.people, 2):
            if one.team == other.team:
                self.pairs[min(one.guest, other.guest), max(one.guest, other.guest)] += 1

    def standings(self, names: Mapping[int, str]) -> tuple[Standing, ...]:
        """Everyone who has played, and everyone in `names`."""
        everyone = (
            {g: name for g, name in self._names.items() if self.played[g]} | {**names}
        ).items()
        return ranked(Standing(name, self.played[g], self.won[g], 0, g) for g, name in everyone)

    def awards(self, names: Mapping[int, str]) -> tuple[Award, ...]:
        def renamed(award: Award) -> Award:
            winners = zip(award.guests, award.names, strict=True)
            return replace(award, names=tuple(names.get(g or 0, name) for g, name in winners))

        best = (
            Award("best_reader", (self._names[guest],), None, (guest,), points)
            for guest, points in self.points.most_common(1)
            if points > 0
        )
        return tuple(map(renamed, (*self._awards, *best)))
