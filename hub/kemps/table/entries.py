"""Everything that a record holds. `at` is microseconds of play since the deal."""

from dataclasses import dataclass
from typing import NamedTuple

from kemps.api.events import Gesture
from kemps.api.settings import Settings
from kemps.evening.evening import Snapshot
from kemps.evening.people import Player
from kemps.evening.tally import GameEnded
from kemps.timing.scheduler import MS
from kemps_core.actions import Action


@dataclass(frozen=True)
class EveningBegan:
    date: str | None = None  # the table has no calendar: dates and ids are given in writing


@dataclass(frozen=True, kw_only=True)
class Arranged(Snapshot):
    """All that is not a game's, whole, each time that any of it changes."""

    scene: str
    bookmark: str
    paused: bool
    lan: bool
    address: str | None = None
    public_url: str | None = None


class WayIn(NamedTuple):
    """How phones reach the table, so that a resumed evening does not strand them."""

    lan: bool = False
    address: str | None = None
    public_url: str | None = None


@dataclass(frozen=True)
class GameStarted:
    settings: Settings
    players: tuple[Player, ...]
    dealer: int
    patterns: tuple[int, ...]  # by team
    gestures: tuple[Gesture, ...]  # by team
    date: str | None = None
    id: str | None = None
    letters: int = 0  # that every team starts with


@dataclass(frozen=True)
class SeatGiven:
    seat: int
    player: Player


@dataclass(frozen=True)
class Dealt:
    deck: list[int]


@dataclass(frozen=True)
class Played:
    at: int
    action: Action
    late: bool = False  # the press came in after a later one had been ruled on
    unasked: bool = False  # a READY that the table said for them


@dataclass(frozen=True)
class Signalled:
    at: int
    seat: int
    real: bool


@dataclass(frozen=True)
class Raced:
    at: int
    winner: int
    loser: int
    over: str  # a card, or the loser's call
    margin: int | None  # None for a photo finish; below zero if the loser's press came in late

    @property
    def margin_ms(self) -> float | None:
        return None if self.margin is None else round(self.margin / MS, 1)


@dataclass(frozen=True)
class Halted:
    """A STOP that has yet to name its team."""

    at: int
    seat: int


@dataclass(frozen=True)
class Bet:
    """Someone in the line says that a team will hold a set when the hand ends."""

    at: int
    guest: int
    name: str
    team: int


@dataclass(frozen=True)
class Abandoned:
    pass


Entry = (
    EveningBegan
    | Arranged
    | GameStarted
    | SeatGiven
    | Dealt
    | Played
    | Signalled
    | Raced
    | Halted
    | Bet
    | Abandoned
    | GameEnded
)
