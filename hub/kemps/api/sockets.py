"""What the pages and the hub say to each other, by route. The host's commands are in `commands`."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Annotated, Literal, Protocol

from kemps.api.codec import SPLICED
from kemps.api.seat import SeatView
from kemps.api.view import GameResult, TableView
from kemps.support.phrases import Part
from kemps_core.protocol import buttons, ticks

Byte = Annotated[int, range(0x100)]
Ticks = Annotated[int, range(ticks.MASK + 1)]


class Goodbye(IntEnum):
    """Why the hub closed a socket."""

    DONE = 1000
    MALFORMED = 4400
    WRONG_TOKEN = 4401
    WRONG_CODE = 4403
    IN_USE = 4409
    REPLACED = 4410
    TOO_FAST = 4429
    FULL = 4503


class Dismissed(Exception):
    """Ends a conversation with a page."""

    def __init__(self, reason: Goodbye) -> None:
        self.reason = reason


# /about and /hands/N


@dataclass(frozen=True)
class Network:
    address: str
    adapter: str


@dataclass(frozen=True)
class AboutParty:
    join: str | None
    room_code: str | None = None
    address: str | None = None  # the one on the LAN that `join` names
    networks: tuple[Network, ...] = ()  # those that it could name, likeliest first
    unanswered: bool = False  # no phone has come, after a good while
    showing: Literal["party"] = "party"


@dataclass(frozen=True)
class InvitationChange:
    """What the host posts to /invitation."""

    token: object
    address: str | None = None
    new_code: bool = False


@dataclass(frozen=True)
class AboutRecord:
    hands: int
    showing: Literal["record"] = "record"


@dataclass(frozen=True)
class GameEnding:
    result: GameResult | None  # None if it was not finished
    abandoned: bool


@dataclass(frozen=True)
class RecordedHand:
    game: int
    view: Annotated[TableView, SPLICED]
    ending: GameEnding | None  # with a game's last hand


# /feed


@dataclass(frozen=True)
class Elapsed:
    """How far the view's countdowns have run."""

    countdown_ms: int = 0
    waiting_ms: int = 0
    resume_ms: int = 0


@dataclass(frozen=True)
class ViewMessage:
    view: TableView
    elapsed: Elapsed | None = None  # only in a socket's first
    type: Literal["view"] = "view"


# The first message to each of the other sockets


@dataclass(frozen=True)
class HelloMessage:
    token: object = None
    if_free: object = False
    type: Literal["hello"] = "hello"


@dataclass(frozen=True)
class RoomCodeMessage:
    """To /host and /phone under --public-url: on arrival, and when it changes."""

    code: str
    type: Literal["room_code"] = "room_code"


# /host


@dataclass(frozen=True)
class DrawnPass:
    """What lets the host's page work the drawn handset."""

    id: str
    token: str


@dataclass(frozen=True)
class HostWelcome:
    handset: DrawnPass | None
    type: Literal["welcome"] = "welcome"


@dataclass(frozen=True)
class DoneMessage:
    type: Literal["done"] = "done"


@dataclass(frozen=True)
class RefusedMessage:
    why: str
    parts: tuple[Part, ...]  # the same, for translation
    type: Literal["refused"] = "refused"


# /handset


@dataclass(frozen=True)
class PanelMessage:
    text: str
    leds: tuple[str, ...]
    blink: bool
    cue: bool
    motor: bool
    seat: SeatView
    lines: tuple[str, ...] = ()
    pixels: str = ""  # the OLED's, in base64: row by row, with the leftmost in a byte's top bit
    type: Literal["panel"] = "panel"


@dataclass(frozen=True)
class ContactMessage:
    button: Annotated[str, buttons.NAMES]
    closed: bool
    also: tuple[Annotated[str, buttons.NAMES], ...] = ()  # at the same instant
    type: Literal["contact"] = "contact"


@dataclass(frozen=True)
class ChooseMessage:
    """To /handset and /phone: a tap on an item of the seat's menu, or on "back" or "withdraw"."""

    item: str
    text: str | None = None  # for an item that takes a name, so that it need not be spelt
    type: Literal["choose"] = "choose"


# /phone, whose messages are those of the wire protocol


@dataclass(frozen=True)
class PhoneWelcome:
    id: str
    patterns: tuple[tuple[int, ...], ...]
    silent: int
    type: Literal["welcome"] = "welcome"


@dataclass(frozen=True)
class FaceMessage:
    serial: int
    ack: int
    flags: tuple[str, ...]
    beat_ms: int
    text: str
    leds: tuple[str, ...]
    buzz: int
    seat: SeatView
    type: Literal["face"] = "face"


@dataclass(frozen=True)
class NameMessage:
    name: str
    type: Literal["name"] = "name"


@dataclass(frozen=True)
class InfoMessage:
    boot: Annotated[int, range(1 << 32)]
    first: Byte
    grain_ms: Annotated[int, range(101)] = 0  # the step in which its clock moves
    type: Literal["info"] = "info"


@dataclass(frozen=True)
class BeatMessage:
    now: Ticks
    presses: Byte
    echo: Byte | None = None
    echo_at: Ticks | None = None
    type: Literal["beat"] = "beat"


@dataclass(frozen=True)
class PressMessage:
    now: Ticks
    presses: Byte
    number: Byte
    at: Ticks
    button: Byte
    held: Annotated[int, range(1 << 16)]
    type: Literal["press"] = "press"


About = AboutParty | AboutRecord
ToHost = HostWelcome | DoneMessage | RefusedMessage
ToPhone = PhoneWelcome | FaceMessage
FromPhone = NameMessage | ChooseMessage | InfoMessage | BeatMessage | PressMessage
ToPage = ViewMessage | ToHost | PanelMessage | ToPhone | RoomCodeMessage


class PhonePage(Protocol):
    """The far end of `/phone`, as the room needs it."""

    def send(self, message: ToPhone) -> None: ...

    def close(self, reason: Goodbye) -> None: ...
