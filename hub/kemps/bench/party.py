"""`kemps bench party`: how much of an evening modelled people spend playing, and how it ends."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from statistics import mean, median, quantiles

from kemps.api.settings import Settings
from kemps.api.view import HandView, TableView
from kemps.bench.people import NEW, QUICK, SLOW, Manner, ModelledGuest
from kemps.sim.table import SimulatedTable
from kemps.support.processes import on_all_cores
from kemps.timing.scheduler import SECOND

Sample = dict[str, float]

GUESTS, EVENING_MINUTES = 7, 30
_GAMES_TO_AN_EVENING = 5  # an evening costs as much as several games, so fewer are played


def run(
    rules: str, games: int, seed: int, jobs: int, on_progress: Callable[[float], None]
) -> dict[str, float]:
    tasks = [(name, number) for name in _TRIALS for number in range(games)]
    tasks = [(name, n) for name, n in tasks if name != "evening" or n % _GAMES_TO_AN_EVENING == 0]
    samples = on_all_cores(partial(trial, rules, seed), tasks, jobs, on_progress)
    got: dict[str, list[float]] = defaultdict(list)
    for (name, _), sample in zip(tasks, samples, strict=True):
        for key, value in sample.items():
            got[f"{name} {key}"].append(value)

    def ratio(over: str, under: str) -> float:
        return sum(got[over]) / (sum(got[under]) or 1)

    first_calls = got["newcomers seconds"]
    figures = {
        "open_share": ratio("quick open", "quick seconds"),
        "readies_per_touch": ratio("quick readies", "quick touches"),
        "game_minutes": mean(got["quick seconds"]) / 60,
        "two_relaxed_open_share": ratio("two_slow open", "two_slow seconds"),
        "two_relaxed_card_kept_share": ratio("two_slow kept", "two_slow seconds"),
        "two_relaxed_sets": ratio("two_slow slow sets", "two_slow quick sets"),
        "slow_child_minutes": mean(got["one_slow seconds"]) / 60,
        "slow_child_ratio": ratio("one_slow seconds", "quick seconds"),
        "slow_child_sets": 3 * ratio("one_slow slow sets", "one_slow quick sets"),
        "first_call_median_seconds": median(first_calls),
        "first_call_p90_seconds": quantiles(first_calls, n=10, method="inclusive")[-1],
        "first_call_worst_seconds": max(first_calls),
        "most_tied_for_first": max(got["evening first"]),
        "most_minutes_off_time": max(got["evening off"]) / 60,
        "most_turns_apart": max(got["evening turns"]),
    }
    return {name: round(figure, 2) for name, figure in figures.items()}


def trial(rules: str, seed: int, task: tuple[str, int]) -> Sample:
    name, number = task
    settings = Settings(rules, tutorial=name == "newcomers")
    return _TRIALS[name](SimulatedTable(settings, seed=seed * 1_000_000 + number), number)


def _seat(
    table: SimulatedTable, manners: Sequence[Manner | None], number: int
) -> list[ModelledGuest]:
    """None idles. The slow ask for the relaxed pace, and those after the fourth wait in line."""
    people = []
    for seat, manner in enumerate(manners, 1):
        handset = table.sit() if seat <= len(table.room.view.seats) else table.switch_on()
        if manner:
            people.append(ModelledGuest(table, handset, manner, Random(f"{number} {seat}")))
        if manner is SLOW:
            table.host("pace", seat=seat, value="relaxed")
    return people


def _game(manners: Sequence[Manner], table: SimulatedTable, number: int) -> Sample:
    """From the first deal to the end of the last replay."""
    people, spent = _seat(table, manners, number), Counter[str]()
    state, since = "before", 0

    def clock(view: TableView) -> None:
        nonlocal state, since
        spent[state] += table.scheduler.now - since
        play, since = view.scene, table.scheduler.now
        is_open = isinstance(play, HandView) and play.phase == "open" and not play.head_start
        state = "open" if is_open else "shut" if play.scene in ("hand", "reveal") else "before"
        if isinstance(play, HandView) and is_open:
            state = "kept" if any(c.kept_for and not c.touched_by for c in play.row) else state

    table.room.watchers.append(clock)
    stories, _ = table.play_out()
    makers = [manners[held.seat - 1] for story in stories for held in story.sets]
    return {
        "seconds": (spent["open"] + spent["kept"] + spent["shut"]) / SECOND,
        "open": (spent["open"] + spent["kept"]) / SECOND,
        "kept": spent["kept"] / SECOND,
        "readies": sum(person.readies for person in people),
        "touches": sum(person.touches for person in people),
        "slow sets": makers.count(SLOW),
        "quick sets": makers.count(QUICK),
    }


def _newcomers(table: SimulatedTable, number: int) -> Sample:
    """From the start in the lobby to the first call that counts. Each seat takes a turn to idle."""
    _seat(table, [None if seat == number % 4 else NEW for seat in range(4)], number)
    began = table.seconds
    table.host("proceed")
    while not (table.room.view.scene.scene == "reveal" and table.room.view.scene.story.caller):
        table.run(0.5)
    return {"seconds": table.seconds - began}


def _evening(table: SimulatedTable, number: int) -> Sample:
    _seat(table, [QUICK] * GUESTS, number)
    began, apart = table.seconds, 0
    table.host("cup", minutes=EVENING_MINUTES)
    table.host("proceed")
    while (view := table.room.view).scene.scene != "podium":
        if view.scene.scene == "game_over":
            turns = [standing.games for standing in view.standings]
            apart = max(apart, max(turns) - min(turns))
        table.run(1)
    return {
        "first": sum(standing.place == 1 for standing in view.standings),
        "off": abs(table.seconds - began - 60 * EVENING_MINUTES),
        "turns": apart,
    }


_TRIALS: dict[str, Callable[[SimulatedTable, int], Sample]] = {
    "quick": partial(_game, [QUICK] * 4),
    "two_slow": partial(_game, [SLOW, SLOW, QUICK, QUICK]),
    "one_slow": partial(_game, [SLOW, QUICK, QUICK, QUICK]),
    "newcomers": _newcomers,
    "evening": _evening,
}
