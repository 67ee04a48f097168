"""`kemps tournament` and `kemps bench bots`: who beats whom."""

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from kemps.cli.bench import Jobs, Seed, cores
from kemps.cli.console import JsonFlag, out, print_json, progress
from kemps.cli.play import HEADLESS_REVEAL_SECONDS, Config, Preset, Signals, choose_settings
from kemps.support.errors import UserError
from kemps.support.text import isolated, printable

if TYPE_CHECKING:
    from kemps.bots.files import BotFile
    from kemps.sim.tournament import TournamentResults


def tournament(
    bots: Annotated[
        list[str],
        Argument(metavar="BOT...", help="Each is novice, regular, sharp or FILE.py:Class."),
    ],
    games: Annotated[
        int, Option(min=1, max=100_000, metavar="N", help="For each pairing: half from each side.")
    ] = 40,
    seed: Annotated[
        int | None, Option(metavar="S", help="The same seed gives the same games.")
    ] = None,
    rules: Preset = None,
    signals: Signals = None,
    config: Config = None,
    jobs: Jobs = None,
    as_json: JsonFlag = False,
) -> None:
    """Rank bots: every pairing on the same deals from both sides, at equal reaction times."""
    import secrets

    from kemps.api.codec import encode
    from kemps.api.settings import Settings
    from kemps.sim.tournament import run

    base = Settings(reveal_seconds=HEADLESS_REVEAL_SECONDS)
    settings = choose_settings(base, config, rules=rules, signals=signals)
    settings = settings.changed({"players": base.players, "bots": base.bots})
    entrants = _entrants(bots)
    seed = secrets.randbits(32) if seed is None else seed
    with progress("Playing") as on_progress:
        results = run(entrants, settings, games, seed, jobs or cores(), on_progress)
    if as_json:
        print_json(encode(results))
    else:
        _tell(results)


def _entrants(arguments: list[str]) -> "dict[str, str | BotFile]":
    """By what was typed. A bot may meet itself, to show what chance alone does."""
    from kemps.bots.files import find_bot, split_bots

    typed = [bot for argument in arguments for bot in split_bots(argument) if bot]
    if len(typed) < 2:
        raise UserError("A tournament needs two bots or more. Add one, such as regular.")
    entrants: dict[str, str | BotFile] = {}
    for bot in typed:
        entrant = find_bot(bot)
        label = entrant if isinstance(entrant, str) else bot
        labels = (label, *(f"{label} {number}" for number in range(2, len(typed) + 1)))
        entrants[next(free for free in labels if free not in entrants)] = entrant
    return entrants


def _tell(results: "TournamentResults") -> None:
    names = [isolated(standing.name) for standing in results.ranking]
    shown = {
        standing.bot: name if names.count(name) == 1 else printable(standing.bot)
        for standing, name in zip(results.ranking, names, strict=True)
    }
    width, first = max(map(len, shown.values())), results.pairings[0]
    games = sum(first.wins) + first.unfinished
    out.print(f"Games for each pairing: {games}. Seed: {results.seed}.", style="bold")
    for standing in results.ranking:
        place = 1 + sum(other.wins > standing.wins for other in results.ranking)
        score = f"{standing.wins:5} of {standing.games}{standing.wins / standing.games:6.0%}"
        out.print(f"{place:3}  {shown[standing.bot]:{width}}{score}")
    out.print("Pairings", style="bold")
    for pairing in results.pairings:
        one, other = (f"{shown[bot]:{width}}" for bot in pairing.bots)
        verdict = "beyond chance" if pairing.beyond_chance else "could be chance"
        odds = "p < 0.001" if pairing.p < 0.001 else f"p = {pairing.p:.3f}"
        endless = f"; {pairing.unfinished} never ended" if pairing.unfinished else ""
        score = "{:5} to {:<5}".format(*pairing.wins)
        out.print(f"     {one}{score}{other}  {verdict} ({odds}){endless}")
    for forfeit in results.forfeits:
        out.print(f"{shown[forfeit.bot]} forfeited {forfeit.games} of its games.", style="red")
        out.print(f"     {printable(forfeit.reason)}")


def bots(
    only: Annotated[
        list[str] | None,
        Option(metavar="PART", help="Just levels, tables, person or one-liners. Repeatable."),
    ] = None,
    games: Annotated[int, Option(min=1, max=100_000, help="For each row.")] = 20,
    seed: Seed = 0,
    jobs: Jobs = None,
    as_json: JsonFlag = False,
) -> None:
    """Play the levels against each other, a modelled person and one-line strategies."""
    from kemps.api.codec import encode
    from kemps.bench.bots import PARTS, run

    chosen = dict.fromkeys(name.strip().lower() for name in only or PARTS)
    if unknown := [name for name in chosen if name not in PARTS]:
        raise UserError(f"There is no part {unknown[0]!r}. Try {', '.join(PARTS)}.")
    with progress("Playing") as on_progress:
        results = run([*chosen], games, seed, jobs or cores(), on_progress)
    if as_json:
        print_json(encode(results))
        return
    out.print(f"{'':46}{'The first won':>13}{'KEMPS':>14}{'STOP':>14}{'No':>6}", style="bold")
    heads = "".join(f"{word:>7}" for word in ("games", "hands", *("right", "wrong") * 2))
    out.print(f"{f'{games} games a row':39}{'Hands':>6}{heads}{'call':>6}", style="bold")
    for part, rows in results.items():
        out.print(part.capitalize(), style="bold")
        for row in rows:
            ends = row.endings
            kemps = (ends[f"kemps_{how}"] + ends[f"double_{how}"] for how in ("right", "wrong"))
            counts = (row.hands_won, *kemps, ends["stop_right"], ends["stop_wrong"])
            shares = "".join(f"{count / row.hands:7.0%}" for count in counts)
            out.print(
                f"  {row.title:37}{row.hands:6}{row.games_won / games:7.0%}{shares}"
                f"{ends['no_call'] / row.hands:6.0%}"
            )
