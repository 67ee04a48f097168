"""What a scene is: it takes presses, commands and timers, and yields what happened.

A scene changes only its own state, its match and the `Evening`. Everything that must leave the
table is a typed value that the scene yields, and `table.py` sends each kind on its way.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from kemps.api.events import Event
from kemps.api.seat import Denied, Flash, SeatView
from kemps.api.view import Countdown, CountdownKind, SceneView
from kemps.evening.evening import Evening
from kemps.evening.people import Guest
from kemps.table.entries import Entry
from kemps.timing.arbiter import Arbiter, StampedPress, Ticket
from kemps.timing.scheduler import MS
from kemps_core.protocol import buttons

REACTION = 150 * MS
EARLY, UNUSED = Denied("early"), Denied("unused")


@dataclass(frozen=True)
class Whisper:
    """A flash for one seat's eyes only, or one handset's."""

    to: int | str
    flash: Flash


@dataclass(frozen=True)
class Buzz:
    """A seat is to feel its team's signal."""

    seat: int


@dataclass(frozen=True)
class OnceShown:
    """To be called when what has happened so far is on the screen."""

    callback: Callable[[], None]


class Exit(Enum):
    """How a scene ends. `Table` knows which scene follows."""

    TO_LOBBY = auto()
    TO_DUEL = auto()
    START = auto()
    TO_REVEAL = auto()
    GO_ON = auto()
    REMATCH = auto()
    TO_PODIUM = auto()
    NEW_EVENING = auto()


Happening = Event | Entry | Whisper | Buzz | OnceShown | Exit
Happenings = Iterable[Happening]


def nothing() -> Happenings:
    return ()


class Scene(ABC):
    """Seats count from 0 here, and from 1 in what a scene shows."""

    name = "game"  # in the record, for resuming
    listening_from = 0  # an earlier press was made before this scene could be seen
    needs_everyone = False  # play pauses while a seat's handset is away
    in_play = False  # cards are out, and there are secrets to keep
    seats_newcomers = False  # any handset may sit down, and a new one may pair
    exit: Exit | None = None  # where the host's `proceed` leads

    @abstractmethod
    def press(self, seat: int, press: StampedPress) -> Happenings: ...

    @abstractmethod
    def view(self) -> SceneView:
        """For everyone's eyes."""

    @abstractmethod
    def seat_view(self, seat: int) -> SeatView:
        """For that seat's eyes only."""

    def begin(self) -> Happenings:
        return ()

    def proceed(self) -> Happenings:
        """The host says to get on with it."""
        return [self.exit] if self.exit else []

    def move_on(self) -> Happenings:
        """The table will wait no longer."""
        return self.proceed()

    def listens_from(self, button: int) -> int:
        """The gate gives an earlier press to `too_soon`."""
        return self.listening_from

    def too_soon(self, seat: int, press: StampedPress) -> Happenings:
        return () if press.button == buttons.SIGNAL else [Whisper(seat, EARLY)]

    def paused(self) -> Happenings:
        """Play has just stopped. Nothing that is half done should outlast the pause."""
        return ()

    def bookmark(self) -> str:
        """Where to resume it."""
        return ""

    # For the scenes that care who comes and goes

    def has_seat_for_newcomer(self) -> bool:
        return False

    def is_ready(self, handset: str) -> bool:
        """Only where a second READY would take the first back."""
        return False

    def press_unseated(self, press: StampedPress) -> Happenings:
        return ()

    def unseated_view(self, handset: str) -> SeatView | None:
        return None

    def next_holder(self, handset: str) -> Guest | None:
        """Whom that handset is to be handed to."""
        return None

    def hold_on(self, by: int | None = None) -> Happenings:
        """Someone is about to leave their seat."""
        return ()

    def evening_changed(self) -> Happenings:
        """Someone may have come or gone."""
        return ()

    def seat_given(self, seat: int) -> None:
        """In a game, it has a new player."""
        return


class Wait(NamedTuple):
    id: int
    ms: int
    handsets: frozenset[str]


class Timers:
    """The table's clock. A timer waits its turn among the presses, and ends with its scene.

    Rulings trail the present: `now` is when a thing happened, and `present` when it is shown.
    """

    def __init__(
        self, arbiter: Arbiter, evening: Evening, perform: Callable[[Happenings], None]
    ) -> None:
        self.countdown: Countdown | None = None
        self.waiting: Wait | None = None
        self._wait_end: Ticket | None = None
        self._waits = 0
        self._arbiter = arbiter
        self._evening = evening
        self._perform = perform
        self._era = 0
        self._countdowns = 0
        self._countdown_end: Ticket | None = None

    @property
    def now(self) -> int:
        return self._arbiter.now

    @property
    def present(self) -> int:
        return self._arbiter.clock.present

    @property
    def wall(self) -> int:
        """Hub time, which no pause stops."""
        return self._arbiter.clock.hub_time

    @property
    def stopped(self) -> bool:
        return self._arbiter.clock.paused

    @property
    def on_screen(self) -> int:
        """When a change that is made now appears."""
        return self.present + self._evening.settings.screen_lag_ms * MS

    @property
    def seen(self) -> int:
        """The earliest that someone could act on a change that is made now."""
        return self.on_screen + REACTION

    def at(self, when: int, then: Callable[[], Happenings]) -> Ticket:
        era = self._era

        def ring() -> None:
            if era == self._era:
                self._perform(then())

        return self._arbiter.submit(when, ring)

    def count_down(
        self, kind: CountdownKind, duration: int, then: Callable[[], Happenings]
    ) -> None:
        """A timer that the screen shows. There is one at a time."""

        def finish() -> Happenings:
            self.stop_countdown()
            return then()

        self.stop_countdown()
        self._countdowns += 1
        self.countdown = Countdown(self._countdowns, kind, duration // MS)
        self._countdown_end = self.at(self.on_screen + duration, finish)

    def stop_countdown(self) -> None:
        if self._countdown_end:
            self._countdown_end.cancelled = True
        self.countdown = self._countdown_end = None

    def wait_for(
        self, handsets: Collection[str], duration: int, then: Callable[[], Happenings]
    ) -> None:
        """The screen says for whom. Asked again for as long, it keeps to the time that it set."""

        def give_up() -> Happenings:
            self.stop_waiting()
            return then()

        if not self.waiting or self.waiting.ms != duration // MS:
            self.stop_waiting()
            self._waits += 1
            self._wait_end = self.at(self.on_screen + duration, give_up)
        self.waiting = Wait(self._waits, duration // MS, frozenset(handsets))

    def stop_waiting(self) -> None:
        if self._wait_end:
            self._wait_end.cancelled = True
        self.waiting = self._wait_end = None

    def elapsed_ms(self) -> tuple[int, int]:
        """Of the countdown, and of the wait."""

        def gone(timer: Countdown | Wait | None, end: Ticket | None) -> int:
            return timer.ms - (end.at - self.on_screen) // MS if timer and end else 0

        return gone(self.countdown, self._countdown_end), gone(self.waiting, self._wait_end)

    def stop_all(self) -> None:
        self._era += 1
        self.stop_waiting()
        self.stop_countdown()
