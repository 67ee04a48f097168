"""Puts a bot, with a handset of its own, in each seat that the table has given to one."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Protocol

from kemps.api.view import Place, TableView
from kemps.bots.api import Contender, Strategy
from kemps.bots.body import Body
from kemps.bots.built_in import LEVELS
from kemps.evening.company import Company
from kemps.evening.names import tidy_name, told_apart
from kemps.evening.people import BotSeat
from kemps.handsets.switchboard import simulated_id
from kemps.room.room import Room
from kemps_core.rules import Rules

NAMES = ("Bolt", "Cog", "Dot", "Pip", "Rivet", "Servo", "Widget", "Zip")


class Holdable(Protocol):
    """A handset, as a bot needs it."""

    id: str

    def press(self, button: int, duration: int) -> None: ...

    def power_off(self) -> None: ...


@dataclass(frozen=True)
class Roster:
    """Who plays a bot's seat, where it is not the built-in bot.

    The table learns only a name and a level, so nothing that it saves can start anyone's code.
    """

    by_seat: Mapping[int, Contender] = field(default_factory=dict)  # from 0
    by_team: Sequence[Contender | None] = ()  # goes round, as the `bots` setting does

    def contender_at(self, seat: int, rules: Rules) -> Contender | None:
        if self.by_team:
            return self.by_team[rules.team(seat) % len(self.by_team)]
        return self.by_seat.get(seat)

    def hire(self, company: Company, seat: int) -> BotSeat:
        contender = self.contender_at(seat, company.rules)
        name = tidy_name(contender.name) if contender else ""
        taken = [p.name for other, p in enumerate(company.players) if p and other != seat]
        level = company.settings.bot_level(company.rules.team(seat))
        return BotSeat(
            simulated_id(_bot_id(seat)), told_apart(name, taken) if name else NAMES[seat], level
        )


_BUILT_IN = Roster()
hire = _BUILT_IN.hire


def hand_to_bot(
    handset: Holdable,
    room: Room,
    level_name: str,
    rng: Random,
    new_strategy: Callable[[Random], Strategy] | None = None,
) -> Body:
    """The bot plays whatever seat the handset has, until it is told to `leave`."""
    level = LEVELS[level_name]
    new_strategy = new_strategy or level.new_strategy
    return Body(room, handset.id, handset.press, new_strategy, level.quickness, rng)


def _bot_id(seat: int) -> bytes:
    return b"bot-%02d" % seat


class Crew:
    """`roster` is the one whose `hire` the room was given."""

    def __init__(
        self,
        room: Room,
        plug_in: Callable[[bytes, int], Holdable],
        rng: Random,
        roster: Roster = _BUILT_IN,
    ) -> None:
        self._room = room
        self._plug_in = plug_in
        self._rng = rng
        self._roster = roster
        self._seats: tuple[Place, ...] = ()
        self._bots: dict[int, tuple[str, Holdable, Body]] = {}  # by seat, from 0, with its level
        room.watchers.append(self._follow)

    def dismiss(self) -> None:
        self._fill({})

    def _follow(self, view: TableView) -> None:
        if view.seats is not self._seats:
            self._seats = view.seats
            players = (place.player for place in view.seats)
            self._fill({seat: p.bot for seat, p in enumerate(players) if p and p.bot})

    def _fill(self, levels: Mapping[int, str]) -> None:
        for seat, (level, handset, body) in [*self._bots.items()]:
            if levels.get(seat) != level:
                del self._bots[seat]
                body.leave()
                handset.power_off()
        for seat, level in levels.items():
            if seat not in self._bots:
                handset = self._plug_in(_bot_id(seat), seat)
                self._bots[seat] = level, handset, self._embody(seat, level, handset)

    def _embody(self, seat: int, level: str, handset: Holdable) -> Body:
        room, rng = self._room, Random(self._rng.getrandbits(64))
        own = self._roster.contender_at(seat, room.view.settings.to_rules())
        if not own:
            return hand_to_bot(handset, room, level, rng)
        quickness = own.quickness or LEVELS[level].quickness
        return Body(room, handset.id, handset.press, own.new_strategy, quickness, rng, own.ponder)
