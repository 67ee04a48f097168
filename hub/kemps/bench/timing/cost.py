"""What the clock mapping costs the event loop that stamps arrivals, and what it keeps."""

import math
import pickle
import time
import tracemalloc
from random import Random
from typing import TypedDict

from kemps.bench.timing.rig import Rig
from kemps.bench.timing.trials import CONDITIONS
from kemps.sim.profiles import Profile
from kemps.timing.scheduler import SECOND
from kemps.timing.trace import Entry, Replay, Tracer

STRETCH = 90 * SECOND
# Each call is timed in several replays and its least time kept, since the rest is other programs.
REPLAYS = 5


class Cost(TypedDict):
    mean_call_us: float
    worst_call_us: float
    bytes_halfway: int
    bytes_at_end: int


def measure(profile: Profile, seed: str) -> Cost:
    """One handset from its first frame, through a change of interval halfway."""
    calls: list[Entry] = []

    def keep(entry: Entry) -> None:
        if entry.word != "timer":
            calls.append(entry)

    rig = Rig(profile, Random(seed), handsets=1, new_clock=Tracer(keep).new_clock)
    rig.run(STRETCH)
    halfway = len(calls)
    CONDITIONS["new-interval"].after_sync(rig)
    rig.run(STRETCH)
    times = [min(tries) for tries in zip(*(_time(calls) for _ in range(REPLAYS)), strict=True)]
    return {
        "mean_call_us": round(math.fsum(times) / len(times) / 1000, 1),
        "worst_call_us": round(max(times) / 1000, 1),
        "bytes_halfway": _size_after(calls[:halfway]),
        "bytes_at_end": _size_after(calls),
    }


def _time(calls: list[Entry]) -> list[int]:
    replay, times = Replay(), []
    for call in calls:
        start = time.perf_counter_ns()
        replay.feed(call)
        times.append(time.perf_counter_ns() - start)
    return times


def _size_after(calls: list[Entry]) -> int:
    replay = Replay()
    for call in calls:
        replay.feed(call)
    # A copy made from a pickle shares no number with `calls`, so all of it is counted.
    pickled = pickle.dumps(replay)
    tracemalloc.start()
    try:
        replay = pickle.loads(pickled)
        return tracemalloc.get_traced_memory()[0]
    finally:
        tracemalloc.stop()
