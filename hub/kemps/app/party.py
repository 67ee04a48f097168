"""Runs the hub in real time, with its screen, record, bots and links: `kemps play` and `sim`."""

import asyncio
import signal
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack
from dataclasses import dataclass, replace
from functools import partial
from random import Random

from kemps.api.commands import Proceed
from kemps.api.settings import Settings
from kemps.api.view import Regular, TableView
from kemps.app import config, regulars
from kemps.app.awake import stay_awake
from kemps.app.live import LiveHandset, LiveRoom
from kemps.app.visiting_bots import VisitingBots
from kemps.bots.crew import Crew, Roster
from kemps.bots.files import BotFile
from kemps.handsets.keyring import Keyring, keys_path
from kemps.handsets.switchboard import NewClock, Switchboard
from kemps.links import open_links
from kemps.records.writer import BackgroundJournal, RecordFile
from kemps.room.room import Room
from kemps.sim.profiles import Profile
from kemps.sim.virtual_handset import plug_in
from kemps.support.errors import UserError
from kemps.support.notices import Notices
from kemps.support.phrases import joined
from kemps.table.entries import WayIn
from kemps.table.table import Luck, SavedEvening
from kemps.timing.clock import ClockMap
from kemps.timing.realtime import Realtime
from kemps.web.network import listen
from kemps.web.reach import Reach
from kemps.web.server import Addresses, serve

_DRAWN_HANDSET = b"screen"


@dataclass(frozen=True)
class Plan:
    settings: Settings
    record: RecordFile
    resumed: SavedEvening | None
    reach: Reach  # as the flags say
    physical: bool  # look for real handsets; otherwise draw one on the host's page
    devices: Sequence[str] = ()
    adapter: str | None = None
    link: Profile | None = None
    seed: int | None = None
    watch: bool = False
    bot_files: Sequence[BotFile | None] = ()  # by team
    new_clock: NewClock = ClockMap


async def run(
    plan: Plan,
    on_ready: Callable[[Addresses], None],
    on_notice: Callable[[str, str | None], None],
) -> None:
    """Until it is cancelled, or the process is asked to stop."""
    reach = _reach(plan)
    realtime = Realtime()
    keyring = Keyring(keys_path() if plan.physical else None)  # read as each handset comes
    switchboard = Switchboard(realtime.scheduler, keyring, Random(), plan.new_clock)
    switchboard.notices.listeners.append(on_notice)
    async with AsyncExitStack() as stack:
        stack.callback(realtime.stop)
        journal = BackgroundJournal(plan.record, realtime, switchboard.notices)
        stack.callback(journal.close)
        visitors = VisitingBots(realtime, switchboard.notices)
        stack.callback(visitors.close)
        roster = Roster(by_team=[visitors.admit(f) if f else None for f in plan.bot_files])
        luck, known = Luck.from_seed(plan.seed), _regulars(switchboard.notices)
        room = Room(switchboard, plan.settings, roster.hire, luck, journal, known or ())
        room.watchers.append(visitors.follow)
        rng = Random(plan.seed)
        new_handset = partial(plug_in, switchboard, rng, plan.link)
        Crew(room, new_handset, rng, roster)
        drawn = None
        if not (plan.physical or plan.watch):
            drawn = LiveHandset(realtime, room, new_handset(_DRAWN_HANDSET, 0, oled=True))
            room.evening.set_aside(drawn.id)

        # What may fail comes before anything is recorded.
        listener = stack.enter_context(listen(reach.port, reach.lan))
        if plan.physical:
            required = not reach.phones
            links = open_links(
                realtime, switchboard, devices=plan.devices, adapter=plan.adapter, required=required
            )
            await stack.enter_async_context(links)

        first_player = drawn.id if drawn and not reach.phones else None
        realtime.run(_set_the_table, room, plan, reach, first_player)
        saver = stack.enter_context(ThreadPoolExecutor(1))
        room.watchers.append(_Rememberer(room, realtime, saver, regulars=known is not None))
        room.watchers.append(lambda view: None if view.scene.scene == "hand" else journal.sync())
        await journal.caught_up()  # or a page that is already knocking would see an empty lobby

        live, tell = LiveRoom(realtime, room), partial(on_notice, "phones")
        addresses = await stack.enter_async_context(serve(live, reach, listener, drawn, tell))
        stack.enter_context(stay_awake(partial(on_notice, "awake")))
        on_ready(addresses)
        await _terminated()


def _regulars(notices: Notices) -> list[Regular] | None:
    """None if their file cannot be read. The party goes on, and leaves the file as it is."""
    try:
        return regulars.load()
    except UserError as error:
        notices.post("regulars", joined(str(error), "Nobody is remembered tonight."))
        return None


def _reach(plan: Plan) -> Reach:
    """As it was for the evening that is resumed, and as the flags add to that or replace it."""
    flags, saved = plan.reach, plan.resumed.arranged if plan.resumed else None
    if not saved:
        return flags
    if flags.address or flags.public_url:
        return replace(flags, lan=flags.lan or saved.lan)
    return Reach.from_flags(flags.port, flags.lan or saved.lan, saved.address, saved.public_url)


def _set_the_table(room: Room, plan: Plan, reach: Reach, first_player: str | None) -> None:
    public_url = str(reach.public_url) if reach.public_url else None
    room.open(plan.resumed, WayIn(reach.lan, reach.address, public_url))
    if plan.resumed:
        return
    if plan.watch:
        room.command(Proceed())
    elif first_player:
        room.seat(first_player)


async def _terminated() -> None:
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    signal.signal(signal.SIGTERM, lambda *_: loop.call_soon_threadsafe(stop.set))
    await stop.wait()


class _Rememberer:
    """Keeps the regulars, and what is chosen at the table, but not what a flag chose."""

    def __init__(
        self, room: Room, realtime: Realtime, saver: ThreadPoolExecutor, *, regulars: bool
    ) -> None:
        self._settings = room.evening.settings
        self._regulars = room.evening.regulars if regulars else None
        self._notices = room.switchboard.notices
        self._realtime = realtime
        self._saver = saver
        if damage := config.load_remembered().damage:
            kept = "The settings that are whole still count, and the file is kept."
            realtime.run(self._notices.post, "settings", joined(str(damage), kept))

    def __call__(self, view: TableView) -> None:
        before, self._settings = self._settings, view.settings
        if view.settings != before:
            changes = dict(view.settings.to_dict().items() - before.to_dict().items())
            self._save("settings", lambda: config.remember(changes))
        if self._regulars not in (None, view.regulars):
            self._regulars = view.regulars
            self._save("regulars", lambda: regulars.save(view.regulars))

    def _save(self, notice: str, write: Callable[[], None]) -> None:
        def attempt() -> None:
            try:
                write()
            except UserError as error:
                self._realtime.run_from_thread(self._notices.post, notice, str(error))
            else:
                self._realtime.run_from_thread(self._notices.withdraw, notice)

        self._saver.submit(attempt)
