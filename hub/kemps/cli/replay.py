"""`kemps replay` and `kemps stats`: records, told."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from kemps.cli.console import JsonFlag, out, print_error, print_json
from kemps.cli.play import NoBrowser, ScreenPort
from kemps.support.desktop import open_browser
from kemps.support.errors import UserError
from kemps.support.text import isolated

if TYPE_CHECKING:
    from kemps.records.reader import PlayedGame, Record


def replay(
    file: Annotated[Path | None, Argument(help="A record. Without this: the latest.")] = None,
    game: Annotated[int | None, Option(min=1, help="Only this game of the record.")] = None,
    screen: Annotated[bool, Option("--screen", help="Show the hands in the browser.")] = False,
    port: ScreenPort = None,
    no_browser: NoBrowser = False,
    as_json: JsonFlag = False,
) -> None:
    """Tell a recorded game hand by hand. A hand that is still being played is left out."""
    from kemps.api.codec import encode
    from kemps.records.narrate import narrate, summary
    from kemps.records.reader import Record, latest_record

    if screen and as_json:
        raise UserError("--screen and --json are two ways to tell a game. Choose one.")
    if not screen and (port is not None or no_browser):
        raise UserError("--port and --no-browser are for the screen. Add --screen.")
    record = Record(file or latest_record(lambda record: record.games))
    path, (games, damage) = record.path, _replayed(record, game)

    if screen:
        if not any(told.hands for told in games.values()):
            raise UserError(
                f"{path} holds no finished hand to show. Choose another game or record."
            )
        _show(games, port, no_browser)
        return
    if as_json:
        summaries = [encode(summary(number, told)) for number, told in games.items()]
        hands = [
            {"game": number, **encode(hand)}
            for number, told in games.items()
            for hand in told.hands
        ]
        print_json(
            {
                "hands": hands,
                "letters": summaries[-1]["letters"],
                "games": summaries,
                "damage": damage,
            }
        )
        return
    for number, told in games.items():
        for line in narrate(number, told):
            out.print(line, style=None if line.startswith(" ") else "bold")


def stats(
    files: Annotated[
        list[Path] | None, Argument(help="Records. Without these: all that are kept.")
    ] = None,
    last: Annotated[bool, Option("--last", help="Only the latest evening.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Add up one evening or all of them: who played, who won, and the awards."""
    from rich import box
    from rich.table import Table
    from rich.text import Text

    from kemps.api.codec import encode
    from kemps.records.narrate import award_in_words
    from kemps.records.reader import kept_records
    from kemps.records.stats import read_stats

    found = read_stats(files or kept_records(), last=last, lenient=not files)
    for message in found.damage:
        print_error(message)
    if as_json:
        print_json(encode(found))
        return
    dates = sorted({evening.date[:10] for evening in found.evenings if evening.date})
    span = " to ".join(dict.fromkeys(dates[:1] + dates[-1:]))
    out.print(
        f"Evenings: {len(found.evenings)}. Finished games: {found.games}. {span}".strip(),
        style="bold",
    )
    if found.people:
        table = Table("", "Name", "Games", "Wins", box=box.SIMPLE_HEAD, pad_edge=False)
        for column in (0, 2, 3):
            table.columns[column].justify = "right"
        for one in found.people:
            table.add_row(str(one.place), Text(isolated(one.name)), str(one.games), str(one.wins))
        out.print(table)
    for award in found.awards:
        out.print(award_in_words(award))


def _replayed(record: "Record", only: int | None) -> tuple[dict[int, "PlayedGame"], list[str]]:
    """The games that are sound, by their numbers, and what is wrong with the others."""
    from kemps.records.reader import Damage

    path, games, damage = record.path, {}, []
    if not record.games:
        raise UserError(f"{path} holds no game yet. Play one, or name another record.")
    if only and only > len(record.games):
        raise UserError(
            f"--game: {path} holds games 1 to {len(record.games)}. Choose one of those."
        )
    for game in record.games[only - 1 : only] if only else record.games:
        try:
            games[game.number] = game.played
        except Damage as error:
            damage.append(str(error))
    if not games:
        raise UserError("\n".join(damage))
    for message in damage:
        print_error(message)
    return games, damage


def _show(games: Mapping[int, "PlayedGame"], port: int | None, no_browser: bool) -> None:
    import asyncio
    import contextlib

    from kemps.api.sockets import GameEnding, RecordedHand
    from kemps.web.server import serve_record

    hands = []
    for number, game in games.items():
        result = game.history.result()
        ending = GameEnding(result if result.losers else None, game.history.abandoned)
        hands += [
            RecordedHand(number, view, ending if view.hand == game.hands[-1].hand else None)
            for view in game.reveals()
        ]

    async def show() -> None:
        async with serve_record(hands, port) as address:
            out.print(f"The replay is at {address}", style="bold")
            out.print("Ctrl-C stops.")
            if not no_browser:
                open_browser(address)
            await asyncio.Event().wait()

    with contextlib.suppress(KeyboardInterrupt):
        asyncio.run(show())
