"""What the host can tell the table."""

from dataclasses import dataclass
from typing import Literal, cast

from kemps.api.codec import Mismatch, decode
from kemps.support.errors import UserError
from kemps.support.phrases import phrase


@dataclass(frozen=True)
class Proceed:
    do: Literal["proceed"] = "proceed"


@dataclass(frozen=True)
class PausePlay:
    do: Literal["pause"] = "pause"


@dataclass(frozen=True)
class ResumePlay:
    do: Literal["resume"] = "resume"


@dataclass(frozen=True)
class EndGame:
    do: Literal["lobby"] = "lobby"


@dataclass(frozen=True)
class UpholdTableTalk:
    team: str
    do: Literal["table_talk"] = "table_talk"


@dataclass(frozen=True)
class GiveSeat:
    seat: int
    to: str  # a spare's id, or "bot"
    do: Literal["give_seat"] = "give_seat"


@dataclass(frozen=True)
class ChangeSetting:
    key: str
    value: object
    do: Literal["set"] = "set"


@dataclass(frozen=True)
class StartDuel:
    do: Literal["duel"] = "duel"


@dataclass(frozen=True)
class MoveSeat:
    seat: int
    to: int
    do: Literal["move"] = "move"


@dataclass(frozen=True, kw_only=True)
class AboutSomeone:
    """A guest's id means that person. A seat means whoever has it when the command arrives."""

    guest: int | None = None
    seat: int | None = None


@dataclass(frozen=True)
class Unseat(AboutSomeone):
    do: Literal["unseat"] = "unseat"


@dataclass(frozen=True)
class ToggleDealer:
    seat: int
    do: Literal["dealer"] = "dealer"


@dataclass(frozen=True)
class Rename(AboutSomeone):
    name: str
    do: Literal["rename"] = "rename"


@dataclass(frozen=True)
class AddGuest:
    name: str
    do: Literal["guest"] = "guest"


@dataclass(frozen=True)
class RemoveGuest:
    """Takes a guest out of the line."""

    name: str = ""
    guest: int | None = None
    do: Literal["leave"] = "leave"


@dataclass(frozen=True)
class ForgetRegular:
    name: str
    do: Literal["forget"] = "forget"


@dataclass(frozen=True)
class SetPace(AboutSomeone):
    value: str
    do: Literal["pace"] = "pace"


@dataclass(frozen=True)
class StandUp(AboutSomeone):
    """The first in line who holds a handset takes the seat, or else a bot."""

    do: Literal["stand_up"] = "stand_up"


@dataclass(frozen=True)
class MoveOn:
    """Stops waiting: opens or sweeps the row, or does as `proceed` does."""

    do: Literal["move_on"] = "move_on"


@dataclass(frozen=True)
class AcceptOffer:
    do: Literal["accept"] = "accept"


@dataclass(frozen=True)
class EndEvening:
    do: Literal["finish"] = "finish"


@dataclass(frozen=True)
class PlanCup:
    """A cup that ends so many minutes from now. 0 calls it off."""

    minutes: object
    do: Literal["cup"] = "cup"


@dataclass(frozen=True)
class ChooseWay:
    name: str
    do: Literal["way"] = "way"


@dataclass(frozen=True)
class AnswerPairing:
    """Lets in, or turns away, the new handset that shows this code."""

    code: str
    admit: bool = True
    do: Literal["pair"] = "pair"


Command = (
    Proceed
    | PausePlay
    | ResumePlay
    | EndGame
    | UpholdTableTalk
    | GiveSeat
    | ChangeSetting
    | StartDuel
    | MoveSeat
    | Unseat
    | ToggleDealer
    | Rename
    | AddGuest
    | RemoveGuest
    | ForgetRegular
    | SetPace
    | StandUp
    | MoveOn
    | AcceptOffer
    | EndEvening
    | PlanCup
    | ChooseWay
    | AnswerPairing
)


def parse_command(document: object, seats: int) -> Command:
    """Raises UserError. `seats` is the size of the table."""
    try:
        return cast(Command, decode(Command, document))
    except Mismatch as mismatch:
        if mismatch.wanted is int:  # a number in a command is nearly always a seat
            raise no_such_seat(seats) from None
        raise UserError("That is not a host's command: docs/api.md lists them.") from None


def no_such_seat(seats: int) -> UserError:
    return UserError(phrase("There is no such seat: use 1 to {seats}.", seats=seats))
