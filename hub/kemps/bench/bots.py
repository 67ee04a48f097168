"""`kemps bench bots`: the levels against each other, a modelled person and one-line strategies."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from kemps.api.settings import BOT_LEVELS, Settings
from kemps.bench.rivals import ONE_LINERS, PERSON, one_liner
from kemps.sim.table import ENDINGS, SimulatedTable
from kemps.support.processes import on_all_cores


class Bout(NamedTuple):
    """`rival` plays the first team. A one-liner is as quick as the level that it meets."""

    changes: Mapping[str, object]
    rival: str = ""

    @property
    def title(self) -> str:
        levels = str(self.changes["bots"]).split(",")
        others = (str(value) for key, value in self.changes.items() if key != "bots")
        return ", ".join([f"{self.rival or levels[0]} v {levels[-1]}", *others])


PARTS = {
    "levels": [
        *(Bout({"bots": level}) for level in BOT_LEVELS),
        *(Bout({"bots": two}) for two in ("regular,novice", "sharp,regular", "sharp,novice")),
        Bout({"bots": "regular", "signals": "tell"}),
        Bout({"bots": "regular", "rules": "cass"}),
    ],
    "tables": [Bout({"bots": level, "players": n}) for level in BOT_LEVELS for n in (6, 8)],
    "person": [Bout({"bots": level}, "person") for level in BOT_LEVELS],
    "one-liners": [
        Bout(
            {"bots": "sharp", "rules": rules} | ({"signals": "tell"} if "sign" in name else {}),
            name,
        )
        for name in ONE_LINERS
        for rules in ("classic", "cass")
    ],
}


@dataclass(frozen=True)
class BoutScore:
    """What is won is the first team's. It wins a hand that leaves it better off than another."""

    title: str
    games: int
    games_won: int
    hands: int
    hands_won: int
    endings: Mapping[str, int]


def run(
    parts: Sequence[str], games: int, seed: int, jobs: int, on_progress: Callable[[float], None]
) -> dict[str, tuple[BoutScore, ...]]:
    tasks = [(bout, number) for part in parts for bout in PARTS[part] for number in range(games)]
    played = iter([*on_all_cores(partial(_play, seed), tasks, jobs, on_progress)])

    def row(bout: Bout) -> BoutScore:
        total = sum((next(played) for _ in range(games)), Counter[str]())
        endings = {ending: total[ending] for ending in ENDINGS}
        hands = sum(endings.values())
        return BoutScore(bout.title, games, total["games_won"], hands, total["hands_won"], endings)

    return {part: tuple(map(row, PARTS[part])) for part in parts}


def _play(seed: int, task: tuple[Bout, int]) -> Counter[str]:
    (changes, rival), number = task
    settings = Settings(reveal_seconds=1).changed(changes)
    contender = PERSON if rival == "person" else one_liner(rival) if rival else None
    bots = {1: contender, 3: contender} if contender else {}
    stories, end = SimulatedTable(settings, seed=seed * 1_000_000 + number, bots=bots).play_out()
    counts = Counter(story.ending for story in stories)
    counts["games_won"] = "A" in end.result.winners
    worst = min if settings.to_rules().letters_win else max
    counts["hands_won"] = sum(s.changes["A"] != worst(s.changes.values()) for s in stories)
    return counts
