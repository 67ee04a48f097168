"""One evening in virtual time: a table and a line, played by bots, and a hub that can be killed."""

import errno
import os
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from io import FileIO
from pathlib import Path
from random import Random

from kemps.api.commands import Proceed
from kemps.api.seat import Panel
from kemps.api.settings import CHOICES, Settings
from kemps.bench.faults.auditor import Auditor
from kemps.bench.faults.handset import FaultyHandset
from kemps.bench.faults.observer import Observer
from kemps.bench.faults.process import HubProcess
from kemps.bench.faults.secrets import Secrets
from kemps.bots.api import Call, Move, Situation
from kemps.bots.body import Body
from kemps.bots.built_in import LEVELS, BuiltInBot
from kemps.bots.crew import Crew, hand_to_bot, hire
from kemps.handsets.keyring import Keyring
from kemps.handsets.switchboard import Switchboard
from kemps.records.reader import Damage
from kemps.records.writer import RecordFile
from kemps.room.room import Room
from kemps.sim.link_model import AdapterModel, CableLink, Crystal, LinkDelays, LinkModel, WifiLink
from kemps.sim.profiles import built_in
from kemps.sim.virtual_handset import plug_in
from kemps.support.errors import UserError
from kemps.table.entries import Entry
from kemps.table.history import History
from kemps.table.table import Luck
from kemps.timing.arbiter import StampedPress
from kemps.timing.link_kinds import BLE, PHONE, USB, LinkKind
from kemps.timing.scheduler import SECOND, Scheduler

_LONGEST_GAME = 3600 * SECOND
_HOUSE_RULES = ("rules", "signals", "opening", "double", "one_at_a_time")
_SETTLE = 3 * SECOND


class Disk:
    full = False
    behind = False  # its latest write failed

    def write(self, file: FileIO, data: bytearray) -> int:
        self.behind = self.full
        if self.full:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        return file.write(data)


class Impatient(BuiltInBot):
    """Calls on a whim if a hand drags on, so that more calls and deals meet the faults."""

    def __init__(self, rng: Random) -> None:
        super().__init__(LEVELS["sharp"], rng)
        self._turns_left = rng.randint(5, 80)
        self._whim = rng.choice([Call("kemps"), Call("stop"), Call("double")])

    def decide(self, now: Situation) -> Move | None:
        self._turns_left -= 1
        if self._turns_left > 0:
            return super().decide(now)
        return (
            self._whim if now.table.allows.double or self._whim.word != "double" else Call("stop")
        )


class WatchedRoom(Room):
    """The party's own room, with an observer looking over its shoulder until it is killed."""

    observer: Observer | None = None

    def _take(self, press: StampedPress) -> None:
        take = partial(super()._take, press)
        self.observer.taking(self, press, take) if self.observer else take()

    def _rule_on(self, press: StampedPress) -> None:
        rule = partial(super()._rule_on, press)
        self.observer.ruling(self, press, rule) if self.observer else rule()

    def _publish(self) -> None:
        if self.observer:
            self.observer.follow(self)
        super()._publish()
        if self.observer:
            self.observer.published(self)


class World:
    def __init__(self, seed: int, number: int, record_path: Path) -> None:
        self.rng = rng = Random(f"{seed} {number}")
        self.scheduler = Scheduler()
        self.hub = HubProcess(self.scheduler)
        self.auditor = Auditor(self.scheduler)
        self.observer = Observer(self.hub, self.auditor)
        self.secrets = Secrets(self.scheduler)
        self.handsets: list[FaultyHandset] = []
        self.bodies: dict[FaultyHandset, Body] = {}  # of the people who have not left
        self.hub_is_up = False
        self.disk = Disk()
        self._record_path = record_path
        profiles = built_in()
        self._profile = rng.choice([profiles["hostile"], rng.choice([*profiles.values()])])
        self._adapter = AdapterModel(self._profile, rng)
        self._keys = Keyring()
        self._state_when_killed: object = None
        players = rng.choice([4, 4, 4, 4, 6, 8])
        self._settings = Settings(tutorial=False, reveal_seconds=1).changed(
            {key: rng.choice(CHOICES[key]) for key in _HOUSE_RULES}
            | {"bots": "sharp", "players": players}
            | ({} if players == 4 else {"rules": "classic"})
        )
        self.start_hub()

    @property
    def seated(self) -> list[FaultyHandset]:
        return [it for it in self.bodies if self.room.evening.seat_of(it.id) is not None]

    def gather(self) -> None:
        """Fills the table, and has one or two more wait in line."""
        players, rng = self._settings.players, self.rng
        kinds = [BLE, BLE, USB, *rng.choices([BLE, BLE, PHONE, PHONE], k=players - 3)]
        for kind in rng.sample(kinds, players):
            self.hand_over(handset := self.switch_on(kind))
            self.room.seat(handset.id)
        for kind in rng.choices([BLE, PHONE], k=rng.randint(1, 2)):
            self.hand_over(self.switch_on(kind))
        self.scheduler.run_until(self.scheduler.now + _SETTLE)

    def start_game(self) -> bool:
        """The host says so, as often as it takes."""

        def proceed() -> bool:
            if self.room.view.scene.scene in ("lobby", "game_over") and not self.hub.stalled:
                with suppress(UserError):
                    self.room.command(Proceed())
            return self.room.view.scene.scene == "hand"

        return self._run_until(proceed)

    def play_to_the_end(self) -> bool:
        return self._run_until(lambda: self.room.view.scene.scene == "game_over")

    def _run_until(self, condition: Callable[[], bool]) -> bool:
        for _ in range(_LONGEST_GAME // SECOND):
            if self.hub_is_up and condition():
                return True
            self.scheduler.run_until(self.scheduler.now + SECOND)
        return False

    def settle(self) -> None:
        """Gives the last presses time to come in."""
        waited = 0
        while waited < 10 and (not waited or any(self._has_unsent(h) for h in self.handsets)):
            self.scheduler.run_until(self.scheduler.now + _SETTLE)
            waited += 1

    def counts(self) -> Counter[str]:
        leaks = Counter(cards_leaked=self.secrets.cards_leaked)
        return self.observer.counts() + self.auditor.counts + leaks

    def this_game(self) -> Counter[str]:
        phones = any(handset.kind is PHONE for handset in self.seated)
        return Counter({"games_with_phones": phones, f"games_of_{self._settings.players}": 1})

    def switch_on(self, kind: LinkKind) -> FaultyHandset:
        rng, number = self.rng, len(self.handsets)
        link: LinkDelays = WifiLink(rng) if kind.in_a_browser else CableLink(rng)
        if kind.on_the_air:
            link = LinkModel(self._profile, number, rng, self._adapter)
        seal = self._profile.seal_us if kind.on_a_board else 0
        crystal = Crystal(rng, self._profile.drift_ppm)
        handset = FaultyHandset(
            self.room.switchboard, b"h%05d" % number, rng, kind, link, crystal, seal, self.hub
        )
        handset.on_press = partial(self.observer.pressed, handset.id)
        handset.on_air = partial(self.secrets.air_carries, handset.id)
        handset.on_change = partial(self.handset_shows, handset.id)
        handset.on_void = partial(self.observer.shown_void, handset.id)
        self.handsets.append(handset)
        return handset

    def handset_shows(self, handset: str, panel: Panel) -> None:
        self.secrets.handset_shows(handset, panel)
        if panel.motor:
            self.auditor.motor_runs(handset)

    def hand_over(self, handset: FaultyHandset) -> None:
        body = hand_to_bot(handset, self.room, "sharp", self.rng, lambda rng: Impatient(rng).decide)
        self.bodies[handset] = body

    def cut_power(self, handset: FaultyHandset) -> None:
        self.observer.power_cut(handset.id, handset.unsent_since)
        handset.power_off()

    def kill_hub(self, downtime: int) -> None:
        """The old hub ticks on, cut off from everything."""
        self.hub_is_up = False
        self.room.watchers.clear()
        self.room.observer = None
        self.observer.hub_killed()
        match = self.room.table.match
        self._state_when_killed = _state(match.history if match else None)
        self._crew.dismiss()
        for handset in self.handsets:
            handset.drop_link(downtime + 1)
        with self._record_path.open("a") as file:
            file.write('{"type": "action", "ms": 1')
        self.scheduler.after(downtime, self.start_hub)

    def start_hub(self) -> None:
        switchboard = Switchboard(self.hub, Keyring(), self.rng)
        switchboard.simulated_keys = self._keys
        self._record = record = RecordFile(self._record_path, self.disk.write)
        luck = Luck(self.rng, self.rng, self.rng)
        self.room = room = WatchedRoom(
            switchboard, self._settings, hire, luck, partial(self._save, record)
        )
        self.hub_is_up = True
        room.watchers.append(partial(self.secrets.screen_shows, room))
        room.observer = self.observer
        self._crew = Crew(room, partial(plug_in, switchboard, self.rng, None), self.rng)
        for handset, body in self.bodies.items():
            body.leave()
            self.hand_over(handset)
        for handset in self.handsets:
            handset.switchboard = switchboard
        try:
            saved = record.last_evening.saved() if record.last_evening else None
        except Damage:
            saved = None  # which counts as rulings lost
        if self._state_when_killed:
            self.observer.hub_resumed(
                _state(saved.game if saved else None) == self._state_when_killed
            )
        room.open(saved)

    def _has_unsent(self, handset: FaultyHandset) -> bool:
        return handset.powered and bool(handset.logic.outbox.waiting)

    def _save(self, record: RecordFile, entries: Sequence[Entry], then: Callable[[], None]) -> None:
        if entries and self.hub_is_up and record is self._record:
            try:
                record.append(entries)
            except UserError as error:
                self.room.switchboard.notices.post("record", str(error))
        then()


def _state(history: History | None) -> object:
    if history is None:
        return None
    return repr((history.players, history.game.hands, history.game.row, history.game.letters))
