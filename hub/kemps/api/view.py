"""The public view: all that the screen and the bots are ever told about the table.

It never holds a hand in play, a hidden signal or a timestamp.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Literal

from kemps.api.codec import SPLICED
from kemps.api.events import Event
from kemps.api.seat import CupView, Menu, Motion, Naming
from kemps.api.settings import Settings
from kemps.support.phrases import Part

LinkName = Literal["ble", "usb", "phone", "virtual"]
CountdownKind = Literal[
    "start", "cash", "sweep", "last_call", "name_team", "reveal", "duel", "head_start"
]
Pace = Literal["normal", "relaxed"]
LobbyAction = Literal["who", "add_guest", "pace", "leave", "finish", "offer"]
ByTeam = Mapping[str, int]

# A finished hand, told in full


@dataclass(frozen=True)
class ToldSet:
    seat: int
    rank: str
    from_ms: int
    to_ms: int


@dataclass(frozen=True)
class ToldSignal:
    ms: int
    seat: int
    real: bool
    with_set: bool


@dataclass(frozen=True)
class ToldRace:
    ms: int
    winner: int
    loser: int
    over: str
    margin_ms: float | None


@dataclass(frozen=True)
class ToldSwap:
    ms: int
    seat: int
    took: str
    gave: str
    most: int  # of any one rank, in the hand after it
    seen: int  # how many of the taken rank the table had now seen this player take and keep
    decoy: bool  # it looked like collecting, but one of that rank had been swept away


@dataclass(frozen=True)
class Giveaway:
    """When the table could have known: a set was made, `seen` of its cards in the open."""

    ms: int
    seat: int
    rank: str
    seen: int


@dataclass(frozen=True)
class NearMiss:
    """A player ended with three of a rank, and this is where the fourth was."""

    seat: int
    rank: str
    where: Literal["row", "stock", "swept", "hand"]
    holder: int | None = None


@dataclass(frozen=True)
class Bettor:
    """Someone who bet from the line."""

    guest: int
    name: str
    points: int  # below zero if they lost


@dataclass(frozen=True)
class ToldBet(Bettor):
    """They bet that this team would hold a set when the hand ended."""

    team: str
    ms: int


@dataclass(frozen=True)
class Story:
    hand: int
    ending: str
    call: str
    caller: int | None
    target: str | None
    right: bool
    changes: ByTeam
    letters_before: ByTeam
    letters: ByTeam
    names: tuple[str, ...]
    bots: tuple[str | None, ...]  # each seat's level, or None for a person
    dealt: tuple[tuple[str, ...], ...]
    hands: tuple[tuple[str, ...], ...]
    has_set: tuple[bool, ...]
    ms: int
    swaps: tuple[ToldSwap, ...]
    sets: tuple[ToldSet, ...]
    signals: tuple[ToldSignal, ...]
    races: tuple[ToldRace, ...]
    giveaways: tuple[Giveaway, ...]
    near_misses: tuple[NearMiss, ...]
    late_presses: int
    bets: tuple[ToldBet, ...] = ()


# How games and evenings end


@dataclass(frozen=True)
class TeamRank:
    team: str
    place: int
    letters: int


@dataclass(frozen=True)
class GameResult:
    winners: tuple[str, ...]  # the teams in first place
    losers: tuple[str, ...]
    table_talk: str | None
    ranking: tuple[TeamRank, ...]  # best first


@dataclass(frozen=True)
class Standing:
    name: str
    games: int
    wins: int
    place: int
    guest: int | None = None  # None over several evenings


@dataclass(frozen=True)
class Regular:
    """Someone who is remembered from evening to evening, with their record."""

    name: str
    face: int = 0
    pace: Pace = "normal"
    games: int = 0
    wins: int = 0


@dataclass(frozen=True)
class Award:
    """`ms` is how long the hand took, how long the set had been held, or the race's margin."""

    kind: Literal["best_stop", "closest_race", "quickest_hand", "best_reader"]
    names: tuple[str, ...]
    ms: float | None  # None for a photo finish
    guests: tuple[int | None, ...] = ()  # by name; None for a bot
    points: int = 0  # the best reader's, from bets


# What each scene adds to the view


@dataclass(frozen=True)
class MenuRow:
    key: str
    choices: tuple[str | int | bool, ...]


@dataclass(frozen=True)
class Offer:
    """To grow to so many seats, or to make partners of the two who are here."""

    kind: Literal["grow", "team_up"]
    players: int


@dataclass(frozen=True)
class LobbyView:
    page: Literal["ways", "rules", "guests"]  # the part of the menu that `cursor` is in
    ways: tuple[str, ...]
    cup_minutes: tuple[int, ...]  # the choices
    way: str | None  # None if the house rules match none of them
    menu: tuple[MenuRow, ...]
    actions: tuple[LobbyAction, ...]  # a cursor goes on to these
    cursor: str  # the one that was moved last
    ready: tuple[int, ...]
    offer: Offer | None
    scene: Literal["lobby"] = "lobby"


@dataclass(frozen=True)
class DuelResult:
    seat: int
    ms: int
    margin_ms: float | None


@dataclass(frozen=True)
class DuelView:
    phase: Literal["wait", "go", "done"]
    results: tuple[DuelResult, ...]  # quickest first
    false_starts: tuple[int, ...]
    scene: Literal["duel"] = "duel"


@dataclass(frozen=True)
class LaidCard:
    card: str | None  # None while it lies face down
    touched_by: tuple[int, ...]
    passed_to: int | None
    kept_for: int | None = None  # a relaxed player; those at the normal pace may not touch it yet


@dataclass(frozen=True)
class HandView:
    phase: str  # "closed", "open" or "last_call"
    row: tuple[LaidCard, ...]
    stock: int
    ready: tuple[int, ...]
    waiting_for_go: bool
    halted_by: int | None
    head_start: tuple[int, ...] = ()  # while it lasts, the row is open to these seats alone
    standing: tuple[int, ...] = ()  # ready again in a moment, unless they touch a card
    scene: Literal["hand"] = "hand"


@dataclass(frozen=True)
class Cast:
    """Who played a seat's last hand. The seat may have changed hands since."""

    name: str
    bot: str | None
    guest: int | None
    face: int


@dataclass(frozen=True)
class RevealView:
    story: Story
    ready: tuple[int, ...]
    listening: bool  # READY counts from now
    decided: bool  # this hand has ended the game
    cast: tuple[Cast, ...]
    scene: Literal["reveal"] = "reveal"


@dataclass(frozen=True)
class NextPlayer:
    seat: int
    team: str
    name: str | None  # None for a bot
    ready: bool
    guest: int | None = None
    face: int = 0
    from_seat: int | None = None  # where they sit now; None if they come from the line


@dataclass(frozen=True)
class HandsetMove:
    handset: str
    giver: str | None  # None if nobody holds it
    to: str


@dataclass(frozen=True)
class GameOverView:
    story: Story | None  # None if the hand was cut short
    ready: tuple[int, ...]
    result: Annotated[GameResult, SPLICED]
    listening: bool
    next: tuple[NextPlayer, ...]
    handovers: tuple[HandsetMove, ...]
    offer: Offer | None
    cast: tuple[Cast, ...]
    scene: Literal["game_over"] = "game_over"


@dataclass(frozen=True)
class PodiumView:
    games: int
    awards: tuple[Award, ...]
    ready: tuple[int, ...]
    listening: bool
    scene: Literal["podium"] = "podium"


SceneView = LobbyView | DuelView | HandView | RevealView | GameOverView | PodiumView

# What the view has in every scene


@dataclass(frozen=True)
class Status:
    """A handset, as anyone may know it."""

    id: str
    name: str = ""
    link: LinkName | None = None
    present: bool = False
    battery: int | None = None  # per cent, in tens
    battery_low: bool = False
    awaited: bool = False  # it has gone quiet in a hand, and every ruling waits for it


@dataclass(frozen=True)
class Occupant:
    handset: Annotated[Status, SPLICED]
    name: str
    bot: str | None  # its level
    guest: int | None = None  # the person; or, for a bot, the one whose seat it is minding
    pace: Pace = "normal"
    own_phone: bool = False
    face: int = 0


@dataclass(frozen=True)
class GuestView:
    id: int
    name: str
    pace: Pace
    handset: str | None
    face: int
    skips: bool  # they sit out the next game


@dataclass(frozen=True)
class OpenMenu:
    """A handset's menu, so that the screen can spell out what four characters cannot."""

    handset: str
    menu: Menu


@dataclass(frozen=True)
class Introduction:
    """Someone is saying who they are, with a handset's buttons."""

    handset: str
    choice: Annotated[Naming, SPLICED]


@dataclass(frozen=True)
class Place:
    seat: int
    team: str
    player: Occupant | None
    took: tuple[str, ...] = ()  # from the row that is on the table, oldest first


@dataclass(frozen=True)
class Allowed:
    """What the rules in force allow, so that nobody need infer it from their name."""

    double: bool  # Double KEMPS
    always_double: bool  # whatever the house rule says
    pass_and_show: bool
    shared_touches: bool  # a card under one finger can be touched by another, and stolen
    dealer_sweeps: bool
    stop_is_counter: bool  # STOP KEMPS is called Counter KEMPS


@dataclass(frozen=True)
class Countdown:
    id: int  # a new one starts it
    kind: CountdownKind
    ms: int  # its full length


@dataclass(frozen=True)
class Waiting:
    """Whom the table is waiting for, and for how long. A new `id` starts the time."""

    id: int
    ms: int
    seats: tuple[int, ...]
    guests: tuple[str, ...]  # those who have no seat yet


@dataclass(frozen=True)
class MenuItem:
    motion: Annotated[Motion, SPLICED]
    marked_by: tuple[int, ...]
    votes: tuple[int, ...]
    needed: int


@dataclass(frozen=True)
class PauseView:
    by_host: bool
    missing: tuple[int, ...]
    resume_ms: int | None
    may_give_away: bool  # the chord now gives a missing seat away
    menu: tuple[MenuItem, ...]
    votes_needed: int
    reconnecting: bool  # someone has only just dropped out, so no motion carries yet


@dataclass(frozen=True)
class TableView:
    scene: Annotated[SceneView, SPLICED]
    settings: Settings
    allows: Allowed
    letters_win: bool
    seats: tuple[Place, ...]
    spares: tuple[Status, ...]
    guests: tuple[GuestView, ...]
    line: tuple[str, ...]
    standings: tuple[Standing, ...]
    regulars: tuple[Regular, ...]
    introductions: tuple[Introduction, ...]
    menus: tuple[OpenMenu, ...]  # the one that was used last is last
    dealer: int | None
    guest_dealer: str | None  # the first in line who holds a handset deals too
    hand: int
    letters: ByTeam
    countdown: Countdown | None
    waiting: Waiting | None
    pause: PauseView | None
    notices: Mapping[str, str]
    notice_parts: Mapping[str, tuple[Part, ...]]  # the same, for translation
    pairing: tuple[str, ...] = ()  # the codes of new handsets that wait to be let in
    cup: CupView | None = None
    events: tuple[Event, ...] = ()  # since the last view
    version: Literal[1] = 1

    def place_of(self, handset: str) -> Place | None:
        return next((p for p in self.seats if p.player and p.player.handset.id == handset), None)

    def partner_of(self, seat: int) -> int:
        return (seat - 1 + len(self.seats) // 2) % len(self.seats) + 1
