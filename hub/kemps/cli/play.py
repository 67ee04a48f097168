"""`kemps play` and `kemps sim`: their options, and starting the party."""

import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, nullcontext, suppress
from dataclasses import replace
from itertools import cycle
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from rich.text import Text
from typer import Option

from kemps.cli.console import JsonFlag, err, out, print_json, progress, try_to_print, warn
from kemps.cli.doctor import AdapterOption
from kemps.support.desktop import open_browser
from kemps.support.errors import UserError
from kemps.support.text import printable

if TYPE_CHECKING:
    from kemps.api.settings import Settings
    from kemps.app.party import Plan
    from kemps.bots.files import BotFile
    from kemps.handsets.switchboard import NewClock
    from kemps.records.writer import RecordFile
    from kemps.sim.profiles import Profile
    from kemps.table.table import SavedEvening
    from kemps.web.server import Addresses

HEADLESS_REVEAL_SECONDS = 3

ScreenPort = Annotated[
    int | None,
    Option(min=0, max=65535, metavar="N", help="For the screen; or else 8765, or the next free."),
]
NoBrowser = Annotated[bool, Option("--no-browser", help="Only print the screen's address.")]
Lan = Annotated[bool, Option("--lan", help="Let phones and TVs on this network join.")]
Address = Annotated[
    str | None,
    Option(metavar="IP", help="The address that the QR code names, if it guesses wrong."),
]
ProxyUrl = Annotated[
    str | None,
    Option(metavar="URL", help="Where a proxy or tunnel offers the table. Guests need its code."),
]
Preset = Annotated[str | None, Option(metavar="PRESET", help="classic or cass.")]
Players = Annotated[int | None, Option(metavar="N", help="4, 6 or 8.")]
Signals = Annotated[str | None, Option(metavar="MODE", help="hidden, tell or gesture.")]
Bots = Annotated[
    str | None,
    Option(
        metavar="BOT,BOT",
        help="novice, regular, sharp or FILE.py:Class: for all, or for each team.",
    ),
]
Config = Annotated[Path | None, Option(metavar="FILE", help="House rules, in TOML.")]
Record = Annotated[Path | None, Option(metavar="FILE", help="Append the games to this record.")]
Resume = Annotated[
    bool,
    Option("--resume", help="Go on with the last evening in --record, or in the latest record."),
]


def play(
    port: ScreenPort = None,
    no_browser: NoBrowser = False,
    lan: Lan = False,
    address: Address = None,
    public_url: ProxyUrl = None,
    rules: Preset = None,
    players: Players = None,
    signals: Signals = None,
    bots: Bots = None,
    config: Config = None,
    record: Record = None,
    resume: Resume = False,
    device: Annotated[
        list[str] | None,
        Option(metavar="PORT", help="A handset's serial port, if it is not found by itself."),
    ] = None,
    adapter: AdapterOption = None,
    trace: Annotated[
        Path | None,
        Option(metavar="FILE", help="Save the radios' timing for a bug report: no secrets."),
    ] = None,
) -> None:
    """Host a party with physical handsets, over Bluetooth or USB."""
    from kemps.app.config import load_remembered
    from kemps.app.party import Plan
    from kemps.web.reach import Reach

    bots, bot_files = choose_bots(bots)
    settings = choose_settings(
        load_remembered().settings, config, rules=rules, players=players, signals=signals, bots=bots
    )
    with open_record(record, resume) as (file, resumed), _traced(trace) as new_clock:
        reach = Reach.from_flags(port, lan, address, public_url)
        plan = Plan(
            settings, file, resumed, reach, physical=True, devices=device or (), adapter=adapter
        )
        start_party(_with_its_bots(replace(plan, new_clock=new_clock), bot_files), no_browser)


@contextmanager
def _traced(path: Path | None) -> "Iterator[NewClock]":
    from kemps.app.trace_file import TraceFile
    from kemps.timing.clock import ClockMap
    from kemps.timing.trace import Tracer

    if path is None:
        yield ClockMap
        return
    with closing(TraceFile(path, warn)) as file:
        yield Tracer(file.write).new_clock


def sim(
    port: ScreenPort = None,
    no_browser: NoBrowser = False,
    lan: Lan = False,
    address: Address = None,
    public_url: ProxyUrl = None,
    rules: Preset = None,
    players: Players = None,
    signals: Signals = None,
    bots: Bots = None,
    config: Config = None,
    record: Record = None,
    resume: Resume = False,
    watch: Annotated[bool, Option("--watch", help="Watch bots play, with no handset.")] = False,
    link: Annotated[
        str | None, Option(metavar="PROFILE", help="Model a radio link, such as typical or party.")
    ] = None,
    seed: Annotated[int | None, Option(help="The same seed gives the same deals.")] = None,
    headless: Annotated[bool, Option("--headless", help="Bots only, in virtual time.")] = False,
    games: Annotated[int | None, Option(min=1, help="How many, with --headless.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Play against bots in the browser, with no hardware."""
    from kemps.api.settings import Settings
    from kemps.app.config import load_remembered

    if headless and (resume or lan):
        raise UserError("--headless has no screen and starts afresh. Leave out --resume and --lan.")
    if headless and (address or public_url):
        raise UserError("--headless has no screen. Leave out --address and --public-url.")
    if not headless and (games or as_json):
        raise UserError("--games and --json are for games without a screen. Add --headless.")
    base = (
        Settings(reveal_seconds=HEADLESS_REVEAL_SECONDS) if headless else load_remembered().settings
    )
    bots, bot_files = choose_bots(bots)
    settings = choose_settings(
        base, config, rules=rules, players=players, signals=signals, bots=bots
    )
    profile = _profile(link)
    if headless:
        _headless(settings, bot_files, games or 1, seed, profile, record, as_json)
        return

    from kemps.app.party import Plan
    from kemps.web.reach import Reach

    with open_record(record, resume) as (file, resumed):
        reach = Reach.from_flags(port, lan, address, public_url)
        plan = Plan(
            settings, file, resumed, reach, physical=False, link=profile, seed=seed, watch=watch
        )
        start_party(_with_its_bots(plan, bot_files), no_browser)


def _profile(name: str | None) -> "Profile | None":
    from kemps.sim.profiles import built_in

    profiles = {"ideal": None, **built_in()}
    key = (name or "ideal").strip().lower()
    if key not in profiles:
        raise UserError(f"--link: {name!r} is not known; use one of {', '.join(profiles)}.")
    return profiles[key]


def _headless(
    settings: "Settings",
    bot_files: "Sequence[BotFile | None]",
    games: int,
    seed: int | None,
    link: "Profile | None",
    record: Path | None,
    as_json: bool,
) -> None:
    import secrets

    from kemps.api.codec import encode
    from kemps.bots.files import BotProcesses
    from kemps.records.writer import sole_writer
    from kemps.room.room import no_journal
    from kemps.sim.table import SimulatedTable

    seed = secrets.randbits(32) if seed is None else seed
    with (
        sole_writer(record) if record else nullcontext() as file,
        progress("Playing") as on_progress,
        closing(BotProcesses()) as processes,
    ):
        journal = file.save if file else no_journal
        seats = zip(range(1, settings.players + 1), cycle(bot_files))
        bots = {seat: processes.contender(own) for seat, own in seats if own}
        table = SimulatedTable(settings, seed=seed, link=link, bots=bots, journal=journal)
        clock = time.perf_counter if bots else time.process_time  # theirs are other processes
        started = clock()
        try:
            result = table.play_games(games, on_progress)
        except TimeoutError:
            raise UserError(
                "A game did not end in four hours of play. A bot must call, or say Ready()."
            ) from None
        spent = max(clock() - started, 0.001)
    if as_json:
        print_json(encode(result))
        return
    out.print(f"Games: {games}. Hands: {result.hands}. Seed: {seed}.", style="bold")
    for team, wins in result.wins.items():
        out.print(f"  {'team ' + team + ' won':14}{wins:6}{wins / games:7.0%}")
    for ending, count in result.endings.items():
        out.print(f"  {ending.replace('_', ' '):14}{count:6}{count / result.hands:7.0%}")
    out.print(f"{table.seconds:,.0f} s of play, at {table.seconds / spent:.0f} times real time")


def choose_bots(typed: str | None) -> "tuple[str | None, list[BotFile | None]]":
    """The `bots` setting, which holds only levels, and each team's file, which is never saved.

    A file's bot reacts as the quickest level beside it does, so that it has a fair fight.
    """
    from kemps.api.settings import BOT_LEVELS
    from kemps.bots.files import find_bot, split_bots

    if typed is None:
        return None, []
    bots = [*map(find_bot, split_bots(typed))]
    levels = [bot for bot in bots if isinstance(bot, str)]
    quickest = max(levels, key=BOT_LEVELS.index, default="regular")
    setting = ",".join(bot if isinstance(bot, str) else quickest for bot in bots)
    return setting, [None if isinstance(bot, str) else bot for bot in bots]


def choose_settings(base: "Settings", file: Path | None, **flags: object) -> "Settings":
    from kemps.app import config

    settings = config.load(file, base) if file else base
    try:
        settings = settings.changed({key: flag for key, flag in flags.items() if flag is not None})
    except ValueError as error:
        raise UserError(f"--{error}.") from None
    teams = settings.to_rules().teams
    if flags.get("bots") and len(settings.bots.split(",")) not in (1, teams):
        raise UserError(f"--bots: give one bot, or one for each of {teams} teams.")
    return settings


@contextmanager
def open_record(
    path: Path | None, resume: bool
) -> Iterator[tuple["RecordFile", "SavedEvening | None"]]:
    from kemps.records.reader import latest_record
    from kemps.records.writer import new_record_path, sole_writer

    if resume and not path:
        path = latest_record(lambda record: not all(each.is_empty for each in record.evenings))
    with sole_writer(path or new_record_path(), resume=resume) as record:
        if resume and not (record.last_evening or record.damage):
            raise UserError(
                f"{record.path} holds no game to resume. Check it, or leave out --resume."
            )
        yield record, record.last_evening.saved() if resume and record.last_evening else None


def _with_its_bots(plan: "Plan", named: "Sequence[BotFile | None]") -> "Plan":
    """Those that `--bots` names, or else those that a resumed evening had."""
    from kemps.app.bot_memory import recall_bots, remember_bots
    from kemps.bots.files import BotFile, find_bot

    def find_again(typed: str | None) -> BotFile | None:
        try:
            found = find_bot(typed) if typed else None
        except UserError as error:
            warn(f"A built-in bot plays instead. {error}")
            return None
        return found if isinstance(found, BotFile) else None

    if plan.resumed and not named:
        return replace(plan, bot_files=[*map(find_again, recall_bots(plan.record.path))])
    remember_bots(plan.record.path, named)
    return replace(plan, bot_files=named)


def start_party(plan: "Plan", no_browser: bool) -> None:
    import asyncio

    from kemps.app import party

    def welcome(addresses: "Addresses") -> None:
        lines = [f"The table is at {addresses.host}"]
        if addresses.join and not plan.reach.phones:
            lines.append("This evening was open to the network, so it is again.")
        if addresses.screen:
            lines.append(f"A TV can show it at {addresses.screen}")
        if addresses.join:
            lines.append(f"Phones join by the QR code, or at {addresses.join}")
        lines.append(f"Games are recorded in {printable(str(plan.record.path))}\nCtrl-C stops.")
        text = Text.assemble((lines[0], "bold"), "\n", "\n".join(lines[1:]))
        if not try_to_print(out, text):
            warn("Standard output cannot be written to. The party goes on without it.")
            try_to_print(err, text)
        if not no_browser:
            open_browser(addresses.host)

    def tell(code: str, text: str | None) -> None:
        if text:
            warn(text)

    with suppress(KeyboardInterrupt):
        asyncio.run(party.run(plan, welcome, tell))
