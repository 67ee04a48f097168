"""Runs a trace through the clock maps again, and says how its links behaved."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypedDict

from kemps.bench.timing.scores import Spread, share, spread
from kemps.support.errors import UserError
from kemps.support.files import read_text
from kemps.timing import trace
from kemps.timing.clock import ClockMap
from kemps.timing.envelope import PPM
from kemps.timing.scheduler import MS, SECOND

MAX_SIZE = 32_000_000  # the largest that the hub writes, with room for CRLF and comments
SYNCED = MS  # of stated uncertainty
_LINES_PER_REPORT = 10_000


class LinkReport(TypedDict):
    seconds: float
    frames_per_second: float
    intervals_ms: list[float]  # the longest in use first
    reconnections: int
    reboots: int
    longest_silence_ms: float
    delay_ms: Spread  # of a frame up, from the handset's reading its clock
    drift_ppm: float
    mapped_by: dict[str, float | None]  # each basis's share of the frames
    synced_after_s: float | None
    uncertainty_ms: Spread
    # With no truth to go by, these show a wrong map: by it, they arrived before they were sent.
    impossible_frames: int


class TraceReport(TypedDict):
    handsets: dict[str, LinkReport]
    timers_late_ms: Spread
    torn: bool  # its last line was cut short, as when the hub is killed, and was left out


@dataclass
class _Link:
    words: Counter[str] = field(default_factory=Counter)
    intervals: Counter[int] = field(default_factory=Counter)
    bases: Counter[str] = field(default_factory=Counter)
    delays: list[int] = field(default_factory=list)
    uncertainties: list[int] = field(default_factory=list)
    first: int | None = None
    last: int = 0
    longest_silence: int = 0
    synced_after: int | None = None
    impossible: int = 0

    def watch(self, entry: trace.Entry, clock: ClockMap | None) -> None:
        """Each frame is judged before the clock has learnt from it."""
        self.words[entry.word] += 1
        if clock and entry.word == "up":
            self._frame_up(clock, *entry.values)
        elif clock and clock.ready and entry.word in ("down", "aimed"):
            sent, received = entry.values
            self.impossible += clock.to_hub(received) - sent < -clock.uncertainty.absolute_us

    def _frame_up(self, clock: ClockMap, sent: int, arrived: int) -> None:
        if self.first is None:
            self.first = self.last = arrived
        self.longest_silence = max(self.longest_silence, arrived - self.last)
        self.last = max(self.last, arrived)
        if not clock.ready:
            return
        delay, uncertainty = arrived - clock.to_hub(sent), clock.uncertainty
        self.delays.append(delay)
        self.uncertainties.append(uncertainty.us)
        self.impossible += delay < -uncertainty.absolute_us
        self.bases[uncertainty.basis] += 1
        if clock.interval_us:
            self.intervals[clock.interval_us] += 1
        if self.synced_after is None and uncertainty.us <= SYNCED:
            self.synced_after = arrived - self.first

    def report(self, clock: ClockMap) -> LinkReport:
        seconds, synced = (self.last - (self.first or 0)) / SECOND, self.synced_after
        return {
            "seconds": round(seconds, 1),
            "frames_per_second": round(self.words["up"] / seconds, 1) if seconds else 0,
            "intervals_ms": [interval / MS for interval, _ in self.intervals.most_common()],
            "reconnections": self.words["link"],
            "reboots": self.words["boot"] - 1,
            "longest_silence_ms": self.longest_silence / MS,
            "delay_ms": spread(self.delays, 50, 99),
            "drift_ppm": round(clock.drift / PPM, 1),
            "mapped_by": {b: share(n, self.bases.total()) for b, n in self.bases.most_common()},
            "synced_after_s": None if synced is None else round(synced / SECOND, 1),
            "uncertainty_ms": spread(self.uncertainties, 50, 99),
            "impossible_frames": self.impossible,
        }


def run(path: Path, on_progress: Callable[[float], None] = lambda done: None) -> TraceReport:
    *lines, unfinished = read_text(path, MAX_SIZE).split("\n")
    replay = trace.Replay()
    lateness: list[int] = []
    links: dict[int, _Link] = defaultdict(_Link)
    for count, entry in enumerate(_entries(path, lines)):
        links[entry.handset].watch(entry, replay.clocks.get(entry.handset))
        replay.feed(entry)
        if entry.word == "timer":
            lateness += entry.values
        if count % _LINES_PER_REPORT == 0:
            on_progress(count / len(lines))
    if not any(link.words["up"] for link in links.values()):
        raise UserError(f"{path} holds no frames. Record for longer, with a handset on Bluetooth.")
    return {
        "handsets": {str(n): link.report(replay.clocks[n]) for n, link in links.items()},
        "timers_late_ms": spread(lateness, 50, 99),
        "torn": bool(unfinished.strip()),
    }


def _entries(path: Path, lines: list[str]) -> list[trace.Entry]:
    try:
        return [*trace.parse(lines)]
    except ValueError as error:
        raise UserError(
            f"{path}: {error}. Mend it, or record another with kemps play --trace FILE."
        ) from None
