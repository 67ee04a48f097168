"""A whole table in virtual time, for scripts, tests and `kemps sim --headless`."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from os import PathLike
from pathlib import Path
from random import Random

from kemps.api.codec import Json, encode
from kemps.api.commands import Proceed, parse_command
from kemps.api.settings import Settings
from kemps.api.view import GameOverView, Regular, Story, TableView
from kemps.bots.api import Bot, Contender
from kemps.bots.crew import Crew, Roster
from kemps.bots.scripts import seated
from kemps.handsets.keyring import Keyring
from kemps.handsets.switchboard import Switchboard
from kemps.records.writer import sole_writer
from kemps.room.room import Journal, Room, no_journal
from kemps.sim.profiles import Profile
from kemps.sim.virtual_handset import VirtualHandset, plug_in
from kemps.table.table import Luck, SavedEvening
from kemps.timing.scheduler import MS, SECOND, Scheduler
from kemps_core.protocol import buttons
from kemps_core.scoring import NO_CALL

ENDINGS = (
    *(f"{call}_{how}" for call in ("kemps", "stop", "double") for how in ("right", "wrong")),
    NO_CALL,
)

_STEP = 100 * MS
_LONGEST_GAME_SECONDS = 4 * 3600


@dataclass(frozen=True)
class Results:
    games: int
    hands: int
    wins: Mapping[str, int]  # by team
    endings: Mapping[str, int]


class SimulatedTable:
    """It starts in the lobby. The same seed gives the same games.

    Scripts get the view and the told hands as JSON, each time in a copy of their own.
    """

    def __init__(
        self,
        settings: Settings | None = None,
        *,
        seed: int = 0,
        link: Profile | None = None,
        bots: Mapping[int, Callable[[], Bot] | Contender] | None = None,
        record: str | PathLike[str] | None = None,
        journal: Journal = no_journal,
        saved: SavedEvening | None = None,
        regulars: Iterable[Regular] = (),
    ) -> None:
        deals, coin, probes, crew, whims = (Random(f"{seed} {use}") for use in range(5))
        self.scheduler = Scheduler()
        self.switchboard = Switchboard(self.scheduler, Keyring(), probes)
        settings = settings or Settings(tutorial=False)
        roster = Roster(by_seat=seated(bots or {}, settings.players))
        if record is not None:
            # A script never says that it is done, so the lock is only tested, and not held.
            with sole_writer(Path(record)) as file:
                journal = file.save
        self.room = Room(
            self.switchboard, settings, roster.hire, Luck(deals, coin, whims), journal, regulars
        )
        self.plug_in = partial(plug_in, self.switchboard, crew, link)
        Crew(self.room, self.plug_in, crew, roster)
        self.room.open(saved)
        self._people = 0

    @property
    def view(self) -> Json:
        """What the screen shows now."""
        document: Json = encode(self.room.view)
        return document

    @property
    def seconds(self) -> float:
        return self.scheduler.now / SECOND

    def run(self, seconds: float) -> None:
        self.scheduler.run_until(self.scheduler.now + round(seconds * SECOND))

    def run_until(self, condition: Callable[[Json], object], seconds: float = 600) -> None:
        """Until the view meets the condition. Raises TimeoutError after so many seconds."""
        self._wait_for(lambda _: condition(self.view), seconds)

    def host(self, do: str, **details: object) -> None:
        self.room.command(parse_command({"do": do, **details}, len(self.room.view.seats)))

    def switch_on(self, name: str = "") -> VirtualHandset:
        """A handset for the script to work. It has connected by the time this returns."""
        handset = self.plug_in(b"you-%02d" % self._people, self._people, name, oled=True)
        self._people += 1
        self._wait_for(lambda view: any(spare.id == handset.id for spare in view.spares), 600)
        return handset

    def sit(self, name: str = "") -> VirtualHandset:
        """Takes the next free seat in the lobby."""
        handset = self.switch_on(name)
        handset.press(buttons.READY)
        self._wait_for(lambda view: view.place_of(handset.id), 5)
        self.run(0.1)
        return handset

    def play_game(self) -> list[Json]:
        """From the lobby or the last game's end to the end of the next. Returns its hands."""
        return [*map(encode, self.play_out()[0])]

    def play_games(self, games: int, on_progress: Callable[[float], None]) -> Results:
        wins = Counter(dict.fromkeys(self.room.view.letters, 0))
        endings = Counter(dict.fromkeys(ENDINGS, 0))
        for played in range(1, games + 1):
            stories, end = self.play_out()
            endings.update(story.ending for story in stories)
            wins.update(end.result.winners)
            on_progress(played / games)
        return Results(games, endings.total(), wins, endings)

    def play_out(self, seconds: float = _LONGEST_GAME_SECONDS) -> tuple[list[Story], GameOverView]:
        """One game: its hands and its end. Raises TimeoutError after so many seconds."""
        stories: dict[int, Story] = {}

        def keep_story(view: TableView) -> None:
            if view.scene.scene == "reveal":
                stories[view.hand] = view.scene.story

        self.room.command(Proceed())
        self.room.watchers.append(keep_story)
        try:
            self._wait_for(lambda view: view.scene.scene == "game_over", seconds)
        finally:
            self.room.watchers.remove(keep_story)
        assert self.room.view.scene.scene == "game_over"
        return [*stories.values()], self.room.view.scene

    def _wait_for(self, condition: Callable[[TableView], object], seconds: float) -> None:
        deadline = self.seconds + seconds
        while not condition(self.room.view):
            if self.seconds >= deadline:
                scene = self.room.view.scene.scene
                raise TimeoutError(f"still in the scene {scene!r} after {seconds} s")
            self.scheduler.run_until(self.scheduler.now + _STEP)
