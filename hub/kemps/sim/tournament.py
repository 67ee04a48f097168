"""Every pairing of some bots, on the same deals from both sides, and what chance can explain."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from kemps.api.settings import Settings
from kemps.bots.api import Contender
from kemps.bots.built_in import LEVELS
from kemps.bots.files import BotFailed, BotFile, BotProcesses
from kemps.sim.table import SimulatedTable
from kemps.support.processes import on_all_cores

SIGNIFICANCE = 0.05
LONGEST_GAME_SECONDS = 3600  # of play; a game between the levels takes about five minutes

_SEEDS_A_BATCH = 5  # a batch starts its bots' processes afresh, and is a step of the progress


@dataclass(frozen=True)
class BotRank:
    bot: str
    name: str  # at the table
    games: int
    wins: int
    forfeits: int


@dataclass(frozen=True)
class Pairing:
    """The one that won more comes first."""

    bots: tuple[str, str]
    wins: tuple[int, int]
    unfinished: int
    p: float  # corrected for the number of pairings
    beyond_chance: bool


@dataclass(frozen=True)
class Forfeit:
    bot: str
    games: int
    reason: str  # for the first of them


@dataclass(frozen=True)
class TournamentResults:
    seed: int
    ranking: tuple[BotRank, ...]  # best first
    pairings: tuple[Pairing, ...]
    forfeits: tuple[Forfeit, ...]


class GameScore(NamedTuple):
    winner: str | None  # None if it never ended
    forfeit: str = ""  # why the other lost


class _Batch(NamedTuple):
    settings: Settings
    entrants: Mapping[str, str | BotFile]  # two
    seeds: Sequence[int]


def run(
    entrants: Mapping[str, str | BotFile],
    settings: Settings,
    games: int,
    seed: int,
    jobs: int,
    on_progress: Callable[[float], None],
) -> TournamentResults:
    """`games` is for each pairing, rounded up to even. The results do not depend on `jobs`."""
    seeds = [seed * 1_000_000 + number for number in range((games + 1) // 2)]
    played: dict[tuple[str, ...], list[GameScore]] = {
        pair: [] for pair in combinations(entrants, 2)
    }
    size = max(1, min(_SEEDS_A_BATCH, len(seeds) // jobs))
    batches = [
        _Batch(settings, {bot: entrants[bot] for bot in pair}, seeds[first : first + size])
        for pair in played
        for first in range(0, len(seeds), size)
    ]
    for batch, more in zip(batches, on_all_cores(_play, batches, jobs, on_progress), strict=True):
        played[*batch.entrants] += more
    return score({bot: _name(entrant) for bot, entrant in entrants.items()}, played, seed)


def _name(entrant: str | BotFile) -> str:
    return entrant if isinstance(entrant, str) else entrant.name


def _play(batch: _Batch) -> list[GameScore]:
    """Every contender has the reaction times of the level in the settings."""
    with closing(BotProcesses()) as processes:
        one, other = (
            (
                bot,
                Contender(entrant, LEVELS[entrant].new_strategy)
                if isinstance(entrant, str)
                else processes.contender(entrant),
            )
            for bot, entrant in batch.entrants.items()
        )
        sides = (one, other), (other, one)
        return [_game(batch.settings, seed, *teams) for seed in batch.seeds for teams in sides]


def _game(settings: Settings, seed: int, *teams: tuple[str, Contender]) -> GameScore:
    bots = {seat: teams[(seat - 1) % 2][1] for seat in range(1, settings.players + 1)}
    try:
        _, end = SimulatedTable(settings, seed=seed, bots=bots).play_out(LONGEST_GAME_SECONDS)
    except BotFailed as failure:
        return GameScore(teams[failure.seat % 2][0], str(failure))
    except TimeoutError:
        return GameScore(None)
    return GameScore(teams["AB".index(end.result.winners[0])][0])


# The score


def score(
    names: Mapping[str, str], played: Mapping[tuple[str, ...], Sequence[GameScore]], seed: int
) -> TournamentResults:
    games: Counter[str] = Counter()
    wins: Counter[str | None] = Counter()
    reasons: dict[str, list[str]] = {bot: [] for bot in names}
    for pair, between_them in played.items():
        for game in between_them:
            games.update(pair)
            wins[game.winner] += 1
            if game.forfeit:
                reasons[next(bot for bot in pair if bot != game.winner)].append(game.forfeit)
    order = sorted(names, key=lambda bot: (-wins[bot], len(reasons[bot])))
    ranking = (BotRank(bot, names[bot], games[bot], wins[bot], len(reasons[bot])) for bot in order)
    forfeits = (Forfeit(bot, len(reasons[bot]), reasons[bot][0]) for bot in order if reasons[bot])
    return TournamentResults(seed, (*ranking,), (*_pairings(order, played),), (*forfeits,))


def _pairings(
    order: Sequence[str], played: Mapping[tuple[str, ...], Sequence[GameScore]]
) -> Iterator[Pairing]:
    """Deals that favour one side favour each bot once, which can only make the test cautious."""
    tallies = {
        pair: Counter(game.winner for game in played.get(pair) or played[pair[::-1]])
        for pair in combinations(order, 2)
    }
    chances = holm([sign_test(wins[one], wins[other]) for (one, other), wins in tallies.items()])
    for (pair, wins), p in zip(tallies.items(), chances, strict=True):
        first, second = sorted(pair, key=wins.__getitem__, reverse=True)
        yield Pairing((first, second), (wins[first], wins[second]), wins[None], p, p < SIGNIFICANCE)


def sign_test(heads: int, tails: int) -> float:
    """The chance that a fair coin gives a split at least so uneven, either way."""
    tosses, ways, as_uneven = heads + tails, 1, 0
    for rarer in range(min(heads, tails) + 1):
        as_uneven += ways
        ways = ways * (tosses - rarer) // (rarer + 1)
    return min(1.0, 2 * as_uneven / (1 << tosses))


def holm(chances: Sequence[float]) -> list[float]:
    """Holm's correction: among many pairings, some would be uneven by luck alone."""
    corrected, floor = [*chances], 0.0
    for rank, index in enumerate(sorted(range(len(chances)), key=chances.__getitem__)):
        corrected[index] = floor = max(floor, min(1.0, (len(chances) - rank) * chances[index]))
    return corrected
