"""What an evening is made of, as immutable values."""

from collections.abc import Iterable
from dataclasses import dataclass

from kemps.api.seat import FACES
from kemps.api.view import Pace
from kemps.evening.names import stand_in


@dataclass(frozen=True)
class Guest:
    id: int  # never used again in that evening
    name: str = ""
    handset: str | None = None  # what they hold
    phone: str | None = None  # their own, which they get back if it is lent
    pace: Pace = "normal"
    away: bool = False  # they have left, and have neither a seat nor a place in the line
    known: bool = False  # someone has said who this is; until then it is whoever holds a handset
    credit: int = 0  # the turns that a latecomer is counted as having had
    face: int = 0
    skips: bool = False  # they sit out the next game that starts
    asks_to_be: int | None = None  # a guest whose hand is in play, so the table must agree
    remembered: bool = True  # as a regular

    @property
    def label(self) -> str:
        return self.name or stand_in(self.id)


@dataclass(frozen=True)
class Empty:
    pass


@dataclass(frozen=True)
class Person:
    guest: int


@dataclass(frozen=True)
class BotSeat:
    handset: str
    name: str
    level: str
    minding: int | None = None  # the guest who may have the seat back


Seat = Empty | Person | BotSeat


@dataclass(frozen=True)
class Player:
    """Whoever is in a seat, in full, as a game and the record know them."""

    handset: str
    name: str = ""
    bot: str | None = None  # its level
    guest: int | None = None  # the person; or, for a bot, the one whose seat it is minding
    face: int = 0

    @property
    def label(self) -> str:
        return self.name or stand_in(self.guest or 0)


@dataclass(frozen=True)
class Claim:
    """`holder` said "I am `guest`". Both are as they were before, so that it can be taken back."""

    holder: Guest
    guest: Guest
    had_a_seat: bool  # `guest` did


@dataclass(frozen=True)
class Presence:
    """Handsets, as the last roll call found them."""

    here: frozenset[str] = frozenset()
    phones: frozenset[str] = frozenset()
    reconnecting: frozenset[str] = frozenset()  # out of touch, but only just
    gone: frozenset[str] = frozenset()  # out of touch for so long that nobody waits for them


def first_face(number: int) -> int:
    """Faces in the order in which they are given out: the first few differ in every feature."""
    return (number - 1) * 11 % FACES


def numbered(seats: Iterable[int]) -> tuple[int, ...]:
    """As the view has them: in order, and from 1."""
    return tuple(sorted([seat + 1 for seat in seats])) if seats else ()
