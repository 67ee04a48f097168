"""What has just happened at the table, for all to see."""

from dataclasses import dataclass
from typing import Literal

Gesture = Literal["wink", "nod", "yawn", "grin"]


@dataclass(frozen=True)
class SitEvent:
    seat: int
    type: Literal["sit"] = "sit"


@dataclass(frozen=True)
class CalledOffEvent:
    """A start that was counting down has been stopped."""

    seat: int | None  # who did it; None for the host or a newcomer
    type: Literal["called_off"] = "called_off"


@dataclass(frozen=True)
class RuleEvent:
    """A rule has been changed in the lobby."""

    seat: int | None  # who did it; None for the host
    setting: str  # a key of the settings, or "way"
    value: str | int | bool
    name: str | None  # theirs, since the change may have taken their seat away
    type: Literal["rule"] = "rule"


@dataclass(frozen=True)
class DealEvent:
    type: Literal["deal"] = "deal"


@dataclass(frozen=True)
class OpenEvent:
    type: Literal["open"] = "open"


@dataclass(frozen=True)
class EarlyEvent:
    """A player reached for the row before it opened."""

    seat: int
    type: Literal["early"] = "early"


@dataclass(frozen=True)
class TouchEvent:
    seat: int
    slot: int
    type: Literal["touch"] = "touch"


@dataclass(frozen=True)
class LapseEvent:
    seat: int
    slot: int
    type: Literal["lapse"] = "lapse"


@dataclass(frozen=True)
class SlapEvent:
    """A player held several cards and swapped for none, and must keep their hands off a while."""

    seat: int
    type: Literal["slap"] = "slap"


@dataclass(frozen=True)
class SwapEvent:
    seat: int
    slot: int
    took: str
    gave: str
    type: Literal["swap"] = "swap"


@dataclass(frozen=True)
class SweepEvent:
    cards: tuple[str, ...]
    type: Literal["sweep"] = "sweep"


@dataclass(frozen=True)
class RaceEvent:
    winner: int
    loser: int
    over: str  # a card, or the loser's call
    margin_ms: float | None  # None for a photo finish; below zero if the loser's press came late
    late_ms: int | None = None  # how long the winner's took, if its link does not explain that
    type: Literal["race"] = "race"


@dataclass(frozen=True)
class ShowEvent:
    """A player showed their hand to their partner."""

    seat: int
    type: Literal["show"] = "show"


@dataclass(frozen=True)
class TellEvent:
    """The flicker that a signal and a fake both make, under `tell`."""

    seat: int
    type: Literal["tell"] = "tell"


@dataclass(frozen=True)
class GestureEvent:
    seat: int
    gesture: Gesture
    type: Literal["gesture"] = "gesture"


Event = (
    SitEvent
    | CalledOffEvent
    | RuleEvent
    | DealEvent
    | OpenEvent
    | EarlyEvent
    | TouchEvent
    | LapseEvent
    | SlapEvent
    | SwapEvent
    | SweepEvent
    | RaceEvent
    | ShowEvent
    | TellEvent
    | GestureEvent
)
