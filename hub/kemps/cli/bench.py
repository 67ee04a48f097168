"""`kemps bench`: each benchmark's arguments, and its results as text."""

import contextlib
import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Exit, Option

from kemps.cli.console import JsonFlag, err, out, print_json, progress
from kemps.cli.doctor import AdapterOption
from kemps.support.errors import UserError

if TYPE_CHECKING:
    from kemps.sim.profiles import Profile

ProfilesFile = Annotated[
    Path | None,
    Option(
        "--profiles", metavar="FILE", help="Link profiles in place of the built-in four (JSON)."
    ),
]
Seed = Annotated[int, Option(help="The same seed gives the same figures.")]
Jobs = Annotated[
    int | None, Option(min=1, max=60, help="Processes to use; by default one for each core.")
]


def timing(
    profiles: ProfilesFile = None,
    pairs: Annotated[int, Option(min=1, max=100_000, help="Races at each gap.")] = 300,
    sync_seconds: Annotated[
        float, Option(min=1, max=3600, help="From connecting to the first race.")
    ] = 60,
    handsets: Annotated[int, Option(min=2, max=8, help="At the table, such as 4, 6 or 8.")] = 4,
    condition: Annotated[
        str, Option(metavar="NAME", help="What befalls the links, such as coarse-timers.")
    ] = "steady",
    seed: Seed = 0,
    jobs: Jobs = None,
    details: Annotated[
        bool, Option("--details", help="Add dead heats, coverage and frame rates to --json.")
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """Race known presses over modelled BLE links, and score the hub against two baselines."""
    from kemps.bench.timing import report, trials
    from kemps.timing.scheduler import SECOND

    chosen = trials.condition_named(condition)
    planned = {
        name: trials.plan(
            profile, f"{seed}/{name}", pairs, round(sync_seconds * SECOND), handsets, chosen
        )
        for name, profile in _load(profiles).items()
    }
    with progress("Racing") as on_progress:
        tallies = trials.run(planned, jobs or cores(), on_progress)
    if as_json:
        print_json({name: t.details() if details else t.summary() for name, t in tallies.items()})
        return
    heading = f"{handsets} modelled links, {sync_seconds:g} s of sync, {pairs} races a gap"
    out.print(f"{heading}: {chosen.name}", style="bold")
    for table in report.timing({name: tally.details() for name, tally in tallies.items()}):
        out.print(table)


def clocks(
    profiles: ProfilesFile = None,
    only: Annotated[
        list[str] | None,
        Option(metavar="NAME", help="Just this condition, such as reboot. Repeatable."),
    ] = None,
    setups: Annotated[int, Option(min=1, max=1000, help="For each condition.")] = 3,
    hours: Annotated[float, Option(min=0.01, max=24, help="Of wandering drift.")] = 0.1,
    trace: Annotated[
        Path | None,
        Option(metavar="FILE", help="Replay this, from kemps play --trace, in place of the model."),
    ] = None,
    seed: Seed = 0,
    jobs: Jobs = None,
    as_json: JsonFlag = False,
) -> None:
    """Put the clock mapping through hard conditions, and measure what it costs."""
    from kemps.bench.timing import cost, report, trials

    if trace and (profiles or only):
        raise UserError("--trace replays real links. Leave out --profiles and --only.")
    if trace:
        _replay(trace, as_json)
        return
    chosen = dict.fromkeys(map(trials.condition_named, only or trials.CONDITIONS))
    links = _load(profiles)
    planned = {
        (condition, name): trials.hard(link, f"{seed}/{name}", condition, setups, hours)
        for condition in chosen
        for name, link in links.items()
    }
    with progress("Racing") as on_progress:
        tallies = trials.run(planned, jobs or cores(), on_progress)
    scores = {c.name: {name: tallies[c, name].details() for name in links} for c in chosen}
    costs = cost.measure(next(iter(links.values())), str(seed))
    if as_json:
        print_json({"conditions": scores, "cost": costs})
        return
    out.print("Modelled links", style="bold")
    out.print(report.conditions(scores))
    out.print(report.cost(costs))


def _replay(trace: Path, as_json: bool) -> None:
    from kemps.bench.timing import replay, report

    with progress("Replaying") as on_progress:
        result = replay.run(trace, on_progress)
    if as_json:
        print_json(result)
        return
    for part in (*report.links(result), *report.findings(result)):
        out.print(part)


def _load(path: Path | None) -> "dict[str, Profile]":
    from kemps.sim import profiles

    return profiles.load(path) if path else profiles.built_in()


def cores() -> int:
    usable = getattr(os, "sched_getaffinity", None)  # Linux only
    return min(len(usable(0)) if usable else os.cpu_count() or 1, 16)


def fairness(
    presses: Annotated[int, Option(min=1, max=9999, help="How many to measure.")] = 30,
    sync_seconds: Annotated[
        int, Option(min=0, max=3600, help="How long to synchronise the clocks first.")
    ] = 30,
    wait_seconds: Annotated[
        int, Option(min=1, max=3600, help="How long to wait for the handsets, or a press.")
    ] = 60,
    devices: Annotated[
        list[str] | None,
        Option("--device", metavar="PORT", help="Also look on this serial port."),
    ] = None,
    adapter: AdapterOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Measure real handsets: wire one switch to two, and see how far apart their stamps are."""
    import asyncio

    from kemps.bench.fairness import Measurement

    trial = Measurement(err.print)
    with contextlib.suppress(KeyboardInterrupt):
        asyncio.run(trial.run(devices or [], presses, sync_seconds, wait_seconds, adapter))
    spread = trial.spread()
    if as_json:
        handsets = [handset._asdict() for handset in spread.handsets]
        print_json({"presses": len(spread.gaps_ms), **spread._asdict(), "handsets": handsets})
        return
    first, second = (f"{one.name or one.id} ({one.link.upper()})" for one in spread.handsets)
    count, favoured = len(spread.gaps_ms), first if spread.bias_ms >= 0 else second
    out.print(f"{first} and {second}, over {count} presses", style="bold")
    out.print(f"  Bias            {abs(spread.bias_ms):.2f} ms, in favour of {favoured}")
    out.print(f"  Deviation       {spread.deviation_ms:.2f} ms")
    out.print(
        f"  Gap             median {spread.p50_ms:.2f} ms, 95% within {spread.p95_ms:.2f} ms, "
        f"worst {spread.worst_ms:.2f} ms"
    )
    out.print(f"  Photo finishes  {spread.photo_finishes} of {count} (all should be)")
    if spread.unmatched:
        out.print(f"  {spread.unmatched} reached only one handset: check the wiring.", style="red")


def faults(
    games: Annotated[int, Option(min=1, help="How many to play.")] = 10,
    seed: Annotated[int, Option(help="The same seed gives the same faults.")] = 0,
    jobs: Jobs = None,
    as_json: JsonFlag = False,
) -> None:
    """Play evenings through dropouts, crashes and strangers, and exit with 1 on any alarm."""
    from kemps.bench import faults as bench

    with progress("Playing") as on_progress:
        result = bench.run(games, seed, jobs or cores(), on_progress)
    if as_json:
        print_json(result)
    else:
        finished = f"{result['finished']} of {games} games finished, on modelled links"
        out.print(finished, style="bold")
        for name in bench.COUNTS:
            style = "bold red" if name in bench.ALARMS and result[name] else None
            out.print(f"  {name.replace('_', ' '):20}{result[name]:8}", style=style)
        out.print("Faults", style="bold")
        for name, count in result["faults"].items():
            out.print(f"  {name.replace('_', ' '):20}{count:8}")
    if bench.rings(result):
        raise Exit(1)


def display(
    profiles: ProfilesFile = None,
    link: Annotated[str, Option(metavar="NAME", help="The link profile.")] = "party",
    minutes: Annotated[float, Option(min=0.1, max=600, help="Of play, in virtual time.")] = 5,
    seed: Seed = 0,
    as_json: JsonFlag = False,
) -> None:
    """Play with eight handsets, and time how soon their displays hear of each ruling."""
    from kemps.bench import display as bench
    from kemps.support.errors import UserError

    links = _load(profiles)
    if link not in links:
        raise UserError(f"There is no link profile {link!r}: use {', '.join(links)}.")
    with progress("Playing") as on_progress:
        result = bench.run(links[link], minutes, seed, on_progress)
    if as_json:
        print_json(result)
        return
    out.print(f"8 modelled {link} links; median and p95, in ms", style="bold")
    out.print(f"{'':14}" + "".join(f"{name.replace('_', ' '):>16}" for name in bench.FIGURES))
    for setup, figures in result.items():
        cells = (" / ".join(map(str, figures.get(name, ()))) for name in bench.FIGURES)
        out.print(f"{setup.replace('_', ' '):14}" + "".join(f"{cell:>16}" for cell in cells))


def party(
    rules: Annotated[str, Option(metavar="NAME", help="classic or cass.")] = "classic",
    games: Annotated[int, Option(min=2, max=10_000, help="For each kind of table.")] = 30,
    seed: Seed = 0,
    jobs: Jobs = None,
    as_json: JsonFlag = False,
) -> None:
    """Play with modelled people, and measure how long they wait and how the evening ends."""
    from kemps.api.settings import Settings
    from kemps.bench import party as bench

    try:
        rules = Settings().changed({"rules": rules}).rules
    except ValueError as error:
        raise UserError(f"--{error}.") from None
    with progress("Playing") as on_progress:
        figures = bench.run(rules, games, seed, jobs or cores(), on_progress)
    if as_json:
        print_json(figures)
        return
    out.print(f"Modelled people, {rules}, {games} games for each kind of table", style="bold")
    for name, figure in figures.items():
        out.print(f"  {name.replace('_', ' '):28}{figure:8g}")


def memory(
    hours: Annotated[int, Option(min=1, help="Of play, in virtual time.")] = 3,
    as_json: JsonFlag = False,
) -> None:
    """Play for hours, and count the hub's allocated memory blocks after each."""
    from kemps.bench.memory import run

    with progress("Playing") as on_progress:
        blocks = run(hours, on_progress)
    if as_json:
        print_json({"hours": hours, "blocks": blocks})
        return
    for hour, count in enumerate(blocks, 1):
        out.print(f"hour {hour:3}  {count:9,} blocks  {count / blocks[0] - 1:+.2%}")
