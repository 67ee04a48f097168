"""The benchmarks' results as tables for a terminal."""

from collections.abc import Callable, Iterator

from rich import box
from rich.table import Table
from rich.text import Text

from kemps.bench.timing.cost import Cost
from kemps.bench.timing.replay import LinkReport, TraceReport
from kemps.bench.timing.scores import Details, Spread
from kemps.timing.clock import PROBES

_GAPS = ("1", "5", "20")
_METHODS = {"hub": "hub", "ping_pong": "ping-pong", "arrival": "arrival"}

_MEASURES: dict[str, Callable[[Details], str]] = {
    "Set-ups": lambda d: str(d["setups"]),
    "Error of a gap, p50 / p99 (ms)": lambda d: _spread(d["pair_error_ms"], 2),
    "Uncertainty, p50 / p99 (ms)": lambda d: _spread(d["uncertainty_ms"], 2),
    "Errors that it covers": lambda d: _share(d["covered"]),
    "Press to ruling, p50 / p95 (ms)": lambda d: _spread(d["ruling_ms"], 0),
    "The link's limit, p50 / p95 (ms)": lambda d: _spread(d["limit_ms"], 0),
    "Dead heats won by quickest link": lambda d: _share(d["ties_to_quickest_link"]),
    "Frames a second, up / down": lambda d: _spread(dict(d["frames_per_second"]), 1),
    "Races not ruled on": lambda d: str(d["unruled"]),
}

_LINK_MEASURES: dict[str, Callable[[LinkReport], str]] = {
    "Traced for (s)": lambda r: _number(r["seconds"], 0),
    "Interval (ms)": lambda r: ", ".join(f"{ms:g}" for ms in r["intervals_ms"][:3]) or "not found",
    "Frames a second": lambda r: _number(r["frames_per_second"], 0),
    "Delay, p50 / p99 (ms)": lambda r: _spread(r["delay_ms"], 0),
    "Longest silence (ms)": lambda r: _number(r["longest_silence_ms"], 0),
    "Reconnections / reboots": lambda r: f"{r['reconnections']} / {r['reboots']}",
    "Drift (ppm)": lambda r: _number(r["drift_ppm"], 1),
    "Mostly mapped by": lambda r: next(iter(r["mapped_by"]), "-"),
    "Sure to 1 ms after (s)": lambda r: _number(r["synced_after_s"], 1),
    "Uncertainty, p50 (ms)": lambda r: _number(r["uncertainty_ms"]["p50"], 2),
    "Impossible frames": lambda r: str(r["impossible_frames"]),
}
_SLOW_TIMERS_MS = 3


def timing(results: dict[str, Details]) -> list[Table]:
    gaps = next(iter(results.values()))["right_order"]["hub"]
    order = _table(["Right order", "Method"], [f"{gap} ms" for gap in gaps])
    for name, result in results.items():
        for method, label in _METHODS.items():
            ours = method == "hub"
            shares = map(_share, result["right_order"][method].values())
            order.add_row(Text(name if ours else ""), label, *shares, style="" if ours else "dim")
    measures = _table([""], list(results))
    for label, measure in _MEASURES.items():
        measures.add_row(label, *map(measure, results.values()))
    return [order, measures]


def conditions(results: dict[str, dict[str, Details]]) -> Table:
    table = _table(
        ["Condition", "Profile"],
        [*(f"Right\n{gap} ms" for gap in _GAPS), "Error\np99 (ms)", "Stated\np50 (ms)", "Covered"],
    )
    for condition, profiles in results.items():
        for row, (name, result) in enumerate(profiles.items()):
            table.add_row(
                "" if row else condition,
                Text(name),
                *(_share(result["right_order"]["hub"][gap]) for gap in _GAPS),
                _number(result["pair_error_ms"]["p99"], 2),
                _number(result["uncertainty_ms"]["p50"], 2),
                _share(result["covered"]),
            )
    return table


def links(result: TraceReport) -> list[Table]:
    """Four handsets to a table, which fits a terminal."""
    handsets, tables = [*result["handsets"].items()], []
    for first in range(0, len(handsets), 4):
        some = dict(handsets[first : first + 4])
        tables.append(table := _table(["Handset"], list(some)))
        for label, measure in _LINK_MEASURES.items():
            table.add_row(label, *map(measure, some.values()))
    return tables


def findings(result: TraceReport) -> Iterator[str]:
    late, handsets = result["timers_late_ms"], result["handsets"].values()
    yield f"The hub's timers rang late by {_spread(late, 1)} ms (p50 / p99)."
    if (late["p50"] or 0) > _SLOW_TIMERS_MS:
        yield "They are coarse, or the computer is busy. Turn off its power saving."
    if any(next(iter(link["mapped_by"]), "") == PROBES for link in handsets):
        yield "The computer hands frames over in batches, so more races are photo finishes."
    if any(link["impossible_frames"] for link in handsets):
        yield "Some frames arrived before they were sent, by the clocks. Please report this trace."
    if result["torn"]:
        yield "The last line is cut short, as when the hub is killed, and was left out."


def cost(measured: Cost) -> str:
    return (
        f"One handset's clock map takes {measured['mean_call_us']:g} µs a call,"
        f" and {measured['worst_call_us']:g} µs at worst.\n"
        f"It holds {measured['bytes_halfway']:,} bytes after 90 s,"
        f" and {measured['bytes_at_end']:,} after 180 s."
    )


def _table(labels: list[str], figures: list[str]) -> Table:
    table = Table(*labels, box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    for heading in figures:
        table.add_column(Text(heading), justify="right")
    return table


def _share(share: float | None) -> str:
    return "-" if share is None else f"{share:.1%}"


def _number(number: float | None, places: int) -> str:
    return "-" if number is None else f"{number:.{places}f}"


def _spread(spread: Spread, places: int) -> str:
    return " / ".join(_number(number, places) for number in spread.values())
