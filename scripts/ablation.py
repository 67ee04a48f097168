"""Switches each mechanism of the clock mapping off in turn, and prints what that costs.

.venv/bin/python -m scripts.ablation [SETUPS] [MECHANISM...]

It runs on profiles that the constants were not tuned on, each mechanism under the condition that it
is there for, with the same seeds on and off.

These were tried and bought too little: fast probes on a new link, a refit at each quickest frame,
keeping a comb when the interval halves, resting the interval's search, checking the grid against
the bounds again, more play for soft delays, smoothing the computer's delay, outvoting one link,
spotting batches by a step or by the hub's own crystal, sending late probes while the deadline is
sought, and judging the interval by aimed probes too.
"""

import math
import sys
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from statistics import fmean
from typing import NamedTuple
from unittest.mock import patch

from kemps.bench.timing.scores import TrialCounts
from kemps.bench.timing.trials import CONDITIONS, Trial
from kemps.sim import profiles
from kemps.timing import probing
from kemps.timing.beat_period import QUICKEST
from kemps.timing.computer import Computer
from kemps.timing.edge import USUAL_DELAY
from kemps.timing.grid import EventTracker
from kemps.timing.scheduler import MS, SECOND

PROFILES = Path(__file__).parents[1] / "tests" / "bench" / "timing-profiles.json"
SYNC, ROUNDS = 25 * SECOND, 6

_by_grid, _report = EventTracker.by_grid, Computer.report


def _nothing(*_: object) -> None:
    pass


def _always(value: object) -> property:
    return property(lambda _: value, _nothing)


# Each mechanism's condition, and what to put in place of which names in kemps.timing.
MECHANISMS: dict[str, tuple[str, dict[str, object]]] = {
    "grid": ("steady", {"grid.EventTracker.by_grid": _nothing}),
    "board-delay": ("steady", {"clock.ClockMap._past_board": lambda _, line: line}),
    "scouts": ("steady", {"grid.EDGE_KNOWN": math.inf}),
    "aimed-beats": ("steady", {"clock.ClockMap.aiming": _nothing}),
    "seal": ("cable", {"clock.ClockMap.seal": _always(0)}),
    "computer-delay": ("cable", {"computer.Computer.delay": USUAL_DELAY}),
    "coasting": (
        "new-interval",
        {"grid.EventTracker.by_grid": lambda e, now: _by_grid(e, now) if e._following else None},
    ),
    "backing-off": ("new-interval", {"grid.CROWDED": math.inf}),
    "beat-period": ("new-interval", {"beat_period.BeatPeriod.period": _always(QUICKEST)}),
    "strikes": ("new-anchor", {"comb.STRIKES": math.inf}),
    "both-combs": ("new-anchor", {"comb.Comb.moved": _always(False)}),
    "inheriting": ("reboot", {"clock.ClockMap.inherit": _nothing}),
    "young-fits": ("reboot", {"clock.FIT_YOUNG_EVERY": SECOND}),
    "drift-prior": ("reboot", {"envelope.USUAL_DRIFT": math.inf}),
    "fits-and-prior": (
        "reboot",
        {"clock.FIT_YOUNG_EVERY": SECOND, "envelope.USUAL_DRIFT": math.inf},
    ),
    "deadline": ("batches", {"computer.DISTRUST_FOR": 0}),
    "disagreement": ("batches", {"computer.DISAGREEMENT": math.inf}),
    "blur": (
        "batches",
        {"computer.Computer.report": lambda c, now, delay, blurred: _report(c, now, delay, False)},
    ),
    "clear-share": ("batches", {"edge.ClearShare.add": _nothing}),
    "retry": ("coarse-batches", {"probing.LONGEST_RETRY": 0}),
    "shared-drift": ("coarse-batches", {"computer.Computer.report_drift": _nothing}),
    "more-probes": ("coarse-batches", {"probing.SLOT_WHEN_HELD": probing.SLOT}),
    "more-aimed": ("coarse-batches", {"probing.AIMED_SHARE_IN_DOUBT": probing.AIMED_SHARE}),
}


class Score(NamedTuple):
    right: float
    covered: float
    delay_ms: float
    ties: float  # dead heats that went to the quickest link, or the cable


@cache
def score(condition: str, setups: int, without: str = "") -> Score:
    counts = TrialCounts()
    with ExitStack() as patches:
        for name, stand_in in MECHANISMS[without][1].items() if without else ():
            patches.enter_context(patch(f"kemps.timing.{name}", stand_in, create=_is_field(name)))
        for name, profile in profiles.load(PROFILES).items():
            for seed in range(setups):
                trial = Trial(profile, f"{name}/{seed}", SYNC, ROUNDS, CONDITIONS[condition])
                counts.merge(trial.run())
    # Every race's error counts, whatever its gap. One of over 1 ms turns half of such races round.
    right = 1 - fmean(error > MS for error in counts.errors) / 2
    details = counts.details()
    covered, ties = details["covered"] or 0, details["ties_to_quickest_link"] or 0
    return Score(100 * right, 100 * covered, fmean(counts.rulings) / MS, 100 * ties)


def _is_field(name: str) -> bool:
    """An instance's field is not on its class to be found."""
    return name.endswith((".seal", ".period", ".moved"))


def main() -> None:
    setups = int(sys.argv[1]) if sys.argv[1:] else 8
    print("| Without | Condition | Right at 1 ms | Errors covered | Mean delay | Dead heats |")
    for name in sys.argv[2:] or MECHANISMS:
        condition = MECHANISMS[name][0]
        on, off = score(condition, setups), score(condition, setups, name)
        print(
            f"| `{name}` | `{condition}` | {on.right:.1f} → {off.right:.1f}% "
            f"| {on.covered:.1f} → {off.covered:.1f}% | {off.delay_ms / on.delay_ms - 1:+.0%} "
            f"| {on.ties:.0f} → {off.ties:.0f}% |",
            flush=True,
        )


if __name__ == "__main__":
    main()
