"""Compares what the hub and the baselines made of each race with what really happened."""

import math
from collections import Counter
from dataclasses import dataclass, field
from typing import TypedDict

from kemps.bench.timing.rig import TimedPress
from kemps.timing.clock import pair_uncertainty
from kemps.timing.scheduler import MS

GAPS = (250, 500, 1 * MS, 2 * MS, 5 * MS, 20 * MS)
METHODS = ("hub", "arrival", "ping_pong")

Spread = dict[str, float | None]


class Summary(TypedDict):
    setups: int
    right_order: dict[str, dict[str, float | None]]
    pair_error_ms: Spread
    ruling_ms: Spread
    limit_ms: Spread


class Details(Summary):
    races: int
    unruled: int
    covered: float | None
    wrong_margins: int
    uncertainty_ms: Spread
    ties_to_quickest_link: float | None
    frames_per_second: dict[str, float]


@dataclass
class TrialCounts:
    setups: int = 0
    races: Counter[int] = field(default_factory=Counter)  # by gap
    won_by_first: Counter[tuple[str, int]] = field(default_factory=Counter)  # by method and gap
    unruled: int = 0
    wrong_margins: int = 0  # the wrong winner, and not shown as a photo finish
    errors: list[int] = field(default_factory=list)
    uncertainties: list[int] = field(default_factory=list)
    rulings: list[int] = field(default_factory=list)
    limits: list[int] = field(default_factory=list)
    most_up: float = 0.0
    most_down: float = 0.0

    def add_race(self, first: TimedPress, second: TimedPress) -> None:
        """A race that was never ruled on counts against the hub."""
        gap = second.pressed - first.pressed
        self.races[gap] += 1
        self.won_by_first["ping_pong", gap] += first.ping_pong < second.ping_pong
        if first.turn is None or second.turn is None or not first.stamped or not second.stamped:
            self.unruled += 1
            return
        self.won_by_first["arrival", gap] += first.arrived < second.arrived
        self.won_by_first["hub", gap] += first.turn < second.turn
        measured = second.stamped.at - first.stamped.at
        uncertainty = pair_uncertainty(first.stamped.uncertainty, second.stamped.uncertainty)
        self.wrong_margins += gap > 0 and second.turn < first.turn and abs(measured) > uncertainty
        self.errors.append(abs(measured - gap))
        self.uncertainties.append(uncertainty)
        for trace in (first, second):
            self.rulings.append(trace.ruled - trace.pressed)
            self.limits.append(trace.limit - trace.pressed)

    def merge(self, other: "TrialCounts") -> None:
        self.setups += other.setups
        self.races += other.races
        self.won_by_first += other.won_by_first
        self.unruled += other.unruled
        self.wrong_margins += other.wrong_margins
        self.errors += other.errors
        self.uncertainties += other.uncertainties
        self.rulings += other.rulings
        self.limits += other.limits
        self.most_up = max(self.most_up, other.most_up)
        self.most_down = max(self.most_down, other.most_down)

    def summary(self) -> Summary:
        return {
            "setups": self.setups,
            "right_order": {
                method: {f"{gap / MS:g}": self._first_wins(method, gap) for gap in GAPS}
                for method in METHODS
            },
            "pair_error_ms": spread(self.errors, 50, 99),
            "ruling_ms": spread(self.rulings, 50, 95),
            "limit_ms": spread(self.limits, 50, 95),
        }

    def details(self) -> Details:
        covered = sum(e <= u for e, u in zip(self.errors, self.uncertainties, strict=True))
        return {
            **self.summary(),
            "races": self.races.total(),
            "unruled": self.unruled,
            "covered": share(covered, self.races.total()),
            "wrong_margins": self.wrong_margins,
            "uncertainty_ms": spread(self.uncertainties, 50, 99),
            "ties_to_quickest_link": self._first_wins("hub", 0),
            "frames_per_second": {"up": round(self.most_up, 1), "down": round(self.most_down, 1)},
        }

    def _first_wins(self, method: str, gap: int) -> float | None:
        return share(self.won_by_first[method, gap], self.races[gap])


def share(part: int, whole: int) -> float | None:
    return round(part / whole, 5) if whole else None


def spread(microseconds: list[int], *percents: int) -> Spread:
    """Percentiles by nearest rank, in milliseconds."""
    ranked = sorted(microseconds)
    return {
        f"p{percent}": ranked[math.ceil(len(ranked) * percent / 100) - 1] / MS if ranked else None
        for percent in percents
    }
