"""What a bot is given, and what it can do. Seats count from 1, and slots from 0."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Literal, NamedTuple, Protocol

from kemps.api.codec import Json, encode
from kemps.api.events import Event
from kemps.api.view import HandView, TableView
from kemps.support.errors import UserError
from kemps_core.rules import Rules


class Situation(NamedTuple):
    """What a person in this seat could see and feel, and nothing more."""

    seconds: float
    seat: int
    partner: int
    hand: str  # its four ranks
    table: TableView
    play: HandView  # the table's scene
    events: list[Event]  # since this bot last chose
    signalled: bool  # the partner has signalled during this hand
    partner_hand: str | None  # if the partner has shown it since this bot last chose

    @property
    def free_cards(self) -> dict[int, str]:
        """The rank in each row slot that can be touched now."""
        let_in = self.play.phase == "open" and self.seat in (self.play.head_start or [self.seat])
        row = [(c.card, c.touched_by, c.kept_for) for c in self.play.row] if let_in else []
        return _touchable(row, self.seat, self.table.settings.to_rules())

    def sight(self) -> "Sight":
        return Sight(
            self.seconds,
            self.seat,
            self.partner,
            self.hand,
            encode(self.table),
            [*map(encode, self.events)],
            self.signalled,
            self.partner_hand,
        )


@dataclass(frozen=True, slots=True)
class Sight:
    """A situation as a script gets it: the view and the events are its own copies, in JSON."""

    seconds: float
    seat: int
    partner: int
    hand: str
    view: Json
    events: list[Json]
    signalled: bool
    partner_hand: str | None

    @property
    def free_cards(self) -> dict[int, str]:
        view, settings = self.view, self.view["settings"]
        let_in = view["phase"] == "open" and self.seat in (view.get("head_start") or [self.seat])
        row = [(c["card"], c["touched_by"], c.get("kept_for")) for c in view["row"] * bool(let_in)]
        rules = Rules(settings["rules"], one_at_a_time=settings["one_at_a_time"])
        return _touchable(row, self.seat, rules)


def _touchable(
    row: Sequence[tuple[str | None, Sequence[int], int | None]], seat: int, rules: Rules
) -> dict[int, str]:
    """`row` has each card, the seats that touch it, and whom it is kept for."""
    if sum(seat in touchers for _, touchers, _ in row) >= rules.touch_limit:
        return {}
    return {
        slot: card[0]
        for slot, (card, touchers, kept_for) in enumerate(row)
        if card and kept_for in (None, seat)
        if seat not in touchers and not (touchers and rules.touch_claims_card)
    }


@dataclass(frozen=True)
class Swap:
    take: int  # a row slot
    give: int  # a hand slot
    as_pass: bool = False


@dataclass(frozen=True)
class Call:
    word: Literal["kemps", "double", "stop"]
    team: str = ""  # whom to STOP, with more than two teams


@dataclass(frozen=True)
class Ready:
    pass


@dataclass(frozen=True)
class Signal:
    pass


@dataclass(frozen=True)
class Fake:
    pass


@dataclass(frozen=True)
class Show:
    pass


Move = Swap | Call | Ready | Signal | Fake | Show


class Bot(Protocol):
    """A new one is made for each hand."""

    def choose(self, sight: Sight) -> Move | None:
        """Asked when the table changes, and now and then besides. The move takes a human time."""


class BotError(UserError, ValueError):
    """A mistake in someone's own bot, or in how it was seated. The message names the bot."""


# Inside the hub, every kind of bot is a strategy, which lasts for one hand.
Strategy = Callable[[Situation], Move | None]

# Runs a question to a strategy, and calls back with the answer.
Ponder = Callable[[Callable[[], Move | None], Callable[[Move | None], None]], None]


def at_once(question: Callable[[], Move | None], then: Callable[[Move | None], None]) -> None:
    then(question())


class Quickness(NamedTuple):
    """Median reaction times."""

    thinking_ms: int  # from seeing the table to making a move
    reflex_ms: int  # the same for a signal, or for answering one
    finger_ms: int  # from R to H


@dataclass(frozen=True)
class Contender:
    """Whoever plays a bot's seat in place of the level that the settings name."""

    name: str
    new_strategy: Callable[[Random], Strategy]
    quickness: Quickness | None = None  # or else that level's
    ponder: Ponder = at_once
