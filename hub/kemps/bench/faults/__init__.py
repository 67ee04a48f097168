"""`kemps bench faults`: seeded evenings in which everything goes wrong at once."""

import tempfile
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from kemps.api.codec import Json
from kemps.bench.faults.mischief import Mischief
from kemps.bench.faults.world import World
from kemps.support.processes import on_all_cores

GAMES_AN_EVENING = 3
ALARMS = (
    "presses_lost",
    "presses_doubled",
    "races_misjudged",
    "clocks_wrong",
    "wrong_effects",
    "wrong_standings",
    "cards_leaked",
    "signals_astray",
    "rulings_lost",
)
COUNTS = ("games_of_6", "games_of_8", "games_with_phones", "presses", "presses_void", *ALARMS)


def run(games: int, seed: int, jobs: int, on_progress: Callable[[float], None]) -> Json:
    counts: Counter[str] = Counter()
    faults: Counter[str] = Counter()
    sizes = [min(GAMES_AN_EVENING, left) for left in range(games, 0, -GAMES_AN_EVENING)]
    evenings = [(seed, number, size) for number, size in enumerate(sizes)]
    for more_counts, more_faults in on_all_cores(play_evening, evenings, jobs, on_progress):
        counts += more_counts
        faults += more_faults
    return {
        "games": games,
        "finished": counts["finished"],
        "faults": dict(sorted(faults.items())),
        **{name: counts[name] for name in COUNTS},
    }


def rings(result: Json) -> bool:
    return result["finished"] < result["games"] or any(result[alarm] for alarm in ALARMS)


def play_evening(evening: tuple[int, int, int]) -> tuple[Counter[str], Counter[str]]:
    """Of its seed, number and games: the observers' counts, and how often each fault struck."""
    seed, number, games = evening
    played: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as folder:
        world = World(seed, number, Path(folder) / "record.jsonl")
        world.gather()
        mischief = Mischief(world)
        for _ in range(games):
            if not world.start_game():
                break
            played += world.this_game()
            played["finished"] += world.play_to_the_end()
        mischief.stop()
        world.settle()
    return world.counts() + played, mischief.struck
