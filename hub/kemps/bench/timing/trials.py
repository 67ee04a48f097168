"""The set-ups that each benchmark draws, what befalls them, and running them on every core."""

import math
import multiprocessing
import signal
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from random import Random
from typing import TypeVar

from kemps.bench.timing.rig import Rig, TimedPress
from kemps.bench.timing.scores import GAPS, TrialCounts
from kemps.room.attendance import RESUMES_IN
from kemps.sim.link_model import LinkModel
from kemps.sim.profiles import Profile
from kemps.sim.timers import COARSE_TICK, FINE_TICK
from kemps.support.errors import UserError
from kemps.timing.scheduler import MS, SECOND

SYNC = 30 * SECOND
RACE_EVERY = 200 * MS
WANDER_PPM = 10
STALL = 200 * MS
SILENCES = (500 * MS, 5 * SECOND)
NEW_INTERVALS = (7_500, 15_000, 22_500, 30_000, 45_000, 48_750, 60_000)
# Some are a whole number of intervals, which makes the host's timer look like the radio's.
BATCH_PERIODS = (10_000, 15_625, 30_000, 50_000, 60_000)


def _nothing(*_: object) -> None:
    pass


@dataclass(frozen=True)
class Condition:
    """What can befall a set-up. A mishap `after_sync` strikes just as the races begin."""

    name: str
    at_start: Callable[[Rig, int], None] = _nothing  # is told how long the sync will be
    after_sync: Callable[[Rig], None] = _nothing
    before_race: Callable[[Rig, int], None] = _nothing  # is told who will press first
    gaps: tuple[int, ...] = (0, *GAPS)  # a round has a race at each
    timer_tick: int = FINE_TICK
    cables: int = 0
    wander_ppm: float = 0.0
    race_every: int = RACE_EVERY


def _radios(rig: Rig) -> list[LinkModel]:
    return [seat.tap.model for seat in rig.seats if isinstance(seat.tap.model, LinkModel)]


def _wrap_soon(rig: Rig, sync: int) -> None:
    for seat in rig.seats:
        seat.handset.crystal.wrap_at(sync + rig.rng.randrange(5 * SECOND))


def _change_intervals(rig: Rig) -> None:
    for radio in _radios(rig):
        radio.set_interval(rig.scheduler.now, rig.rng.choice(NEW_INTERVALS))


def _move_anchors(rig: Rig) -> None:
    for radio in _radios(rig):
        radio.move_anchor()


def _batch(rig: Rig, sync: int = 0) -> None:
    period = rig.rng.choice(BATCH_PERIODS)
    for radio in _radios(rig):
        radio.deliver_in_batches(period)


def _reboot_one(rig: Rig) -> None:
    rig.reboot(rig.rng.randrange(len(rig.seats)), off_for=2 * SECOND)


def _reboot_and_count_down(rig: Rig) -> None:
    _reboot_one(rig)
    rig.wait_for_handsets()
    rig.run(RESUMES_IN)


def _stall_again_and_again(rig: Rig) -> None:
    # Each stall is booked well ahead, so that it also catches the frames already on their way.
    start = rig.scheduler.now + rig.rng.randrange(300 * MS, SECOND)
    for seat in rig.seats:
        seat.tap.stall = range(start, start + STALL)
    rig.scheduler.at(start + STALL, _stall_again_and_again, rig)


def _silence(rig: Rig, seat: int) -> None:
    rig.wait_for_rulings()
    rig.wait_for_handsets()
    now = rig.scheduler.now
    _radios(rig)[seat].fade(now, now + rig.rng.randrange(*SILENCES))
    rig.run(rig.rng.randrange(min(SILENCES)))


STEADY = Condition("steady")
WANDER = Condition("wander", wander_ppm=WANDER_PPM, race_every=2 * SECOND)
CONDITIONS = {
    condition.name: condition
    for condition in (
        STEADY,
        Condition("wrap", at_start=_wrap_soon),
        WANDER,
        Condition("new-interval", after_sync=_change_intervals),
        Condition("new-anchor", after_sync=_move_anchors, race_every=SECOND),
        Condition("batches", at_start=_batch),
        # The races outlast the time for which the hub can live on what it knew before.
        Condition("batches-begin", after_sync=_batch, race_every=1500 * MS),
        Condition("coarse-timers", timer_tick=COARSE_TICK),
        Condition("coarse-batches", at_start=_batch, timer_tick=COARSE_TICK),
        Condition("silences", before_race=_silence, gaps=(max(GAPS),)),
        Condition("reboot", after_sync=_reboot_and_count_down),
        Condition("reboot-at-once", after_sync=_reboot_one),
        Condition("stalls", after_sync=_stall_again_and_again),
        Condition("cable", cables=1),
    )
}


def condition_named(typed: str) -> Condition:
    name = typed.strip().lower()
    if name not in CONDITIONS:
        raise UserError(f"There is no condition {name!r}. Try {', '.join(CONDITIONS)}.")
    return CONDITIONS[name]


@dataclass(frozen=True)
class Trial:
    """One set-up from power-on to its last ruling."""

    profile: Profile
    seed: str
    sync: int
    rounds: int
    condition: Condition = STEADY
    handsets: int = 4

    @property
    def duration(self) -> int:
        return self.sync + self.rounds * len(self.condition.gaps) * self.condition.race_every

    def run(self) -> TrialCounts:
        condition, rng = self.condition, Random(self.seed)
        rig = Rig(
            self.profile,
            rng,
            handsets=self.handsets,
            cables=condition.cables,
            wander_ppm=condition.wander_ppm,
            timer_tick=condition.timer_tick,
        )
        condition.at_start(rig, self.sync)
        rig.run(self.sync)
        tally = TrialCounts(
            setups=1,
            most_up=max(seat.tap.up for seat in rig.seats) * SECOND / self.sync,
            most_down=max(seat.tap.down for seat in rig.seats) * SECOND / self.sync,
        )
        condition.after_sync(rig)
        rounds = [rng.sample(condition.gaps, len(condition.gaps)) for _ in range(self.rounds)]
        races = [self._race(rig, gap) for gaps in rounds for gap in gaps]
        rig.wait_for_rulings()
        for first, second in races:
            tally.add_race(first, second)
        return tally

    def _race(self, rig: Rig, gap: int) -> tuple[TimedPress, TimedPress]:
        rig.wait_for_handsets()
        first, second = self._runners(rig, gap)
        self.condition.before_race(rig, first)
        earlier = rig.press(first)
        rig.run(gap)
        later = rig.press(second)
        rig.run(round(self.condition.race_every * rig.rng.uniform(0.5, 1.5)))
        return earlier, later

    def _runners(self, rig: Rig, gap: int) -> list[int]:
        seats = range(self.handsets)
        if self.condition.cables:
            pair = [0, rig.rng.choice(seats[1:])]
            return rig.rng.sample(pair, 2) if gap else pair
        if gap:
            return rig.rng.sample(seats, 2)
        quickest, *_, slowest = sorted(seats, key=self.profile.interval_of)
        return [quickest, slowest]


MOST_ROUNDS = 15
# The hub goes on learning during the races, so they may add only this much to the sync.
RACING_SHARE = 0.35
HARD_ROUNDS = 10

Key = TypeVar("Key", bound=Hashable)


def plan(
    profile: Profile,
    seed: str,
    pairs: int,
    sync: int,
    handsets: int = 4,
    condition: Condition = STEADY,
) -> list[Trial]:
    """`pairs` races at each gap, a few to a set-up."""
    affordable = round(sync * RACING_SHARE) // (len(condition.gaps) * RACE_EVERY)
    setups = math.ceil(pairs / max(1, min(affordable, MOST_ROUNDS)))
    return [
        Trial(profile, f"{seed}/{number}", sync, (pairs + number) // setups, condition, handsets)
        for number in range(setups)
    ]


def hard(
    profile: Profile, seed: str, condition: Condition, setups: int, hours: float
) -> list[Trial]:
    """Wandering drift gets one set-up of so many `hours`, with races all through it."""
    seed = f"{seed}/{condition.name}"
    if condition is WANDER:
        rounds = math.ceil(hours * 3600 * SECOND / (len(condition.gaps) * condition.race_every))
        return [Trial(profile, seed, SYNC, rounds, condition)]
    return [
        Trial(profile, f"{seed}/{number}", SYNC, HARD_ROUNDS, condition) for number in range(setups)
    ]


def run(
    plans: dict[Key, list[Trial]], jobs: int, on_progress: Callable[[float], None]
) -> dict[Key, TrialCounts]:
    """Each trial has its own seed, so the result does not depend on `jobs`."""
    keys = [key for key, trials in plans.items() for _ in trials]
    trials = [trial for trials in plans.values() for trial in trials]
    done, total = 0, sum(trial.duration for trial in trials)
    tallies: dict[Key, TrialCounts] = defaultdict(TrialCounts)
    with _results(trials, min(jobs, len(trials))) as results:
        for key, trial, tally in zip(keys, trials, results, strict=True):
            tallies[key].merge(tally)
            done += trial.duration
            on_progress(done / total)
    return dict(tallies)


@contextmanager
def _results(trials: list[Trial], jobs: int) -> Iterator[Iterator[TrialCounts]]:
    if jobs == 1:
        yield map(Trial.run, trials)
        return
    # Ctrl-C is left to the parent, which ends the workers as it leaves the pool.
    context = multiprocessing.get_context("spawn")
    with context.Pool(jobs, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        yield pool.imap(Trial.run, trials)
