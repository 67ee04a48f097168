"""A seat's private view: what one player is shown, as what it means.

A handset's face, a phone's page and a bot's sight are three renderings of it.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Literal, NamedTuple

from kemps.api.events import Gesture

# Prompts: where the player stands, and so what a press would mean


@dataclass(frozen=True)
class Plain:
    """A prompt that is one word.

    join: any button takes a seat, or a place in the line. wait: there is no seat for this handset.
    up_next: it is in the next game, and READY is awaited. deal: READY opens or sweeps the row.
    paused: play stands still. play: the hand is in play. duel: wait for the flash. false_start:
    pressed before it.
    """

    type: Literal["join", "wait", "up_next", "deal", "paused", "play", "duel", "false_start"]


@dataclass(frozen=True)
class InLobby:
    seat: int
    team: str
    ready: bool
    type: Literal["lobby"] = "lobby"


@dataclass(frozen=True)
class Reacted:
    ms: int
    quickest: bool
    type: Literal["reacted"] = "reacted"


@dataclass(frozen=True)
class NameTeam:
    """This player called STOP, and must say on whom."""

    teams: tuple[str, ...]
    type: Literal["name_team"] = "name_team"


@dataclass(frozen=True)
class Scored:
    letters: int
    ready: bool
    type: Literal["scored"] = "scored"


@dataclass(frozen=True)
class Finished:
    won: bool
    ready: bool
    type: Literal["finished"] = "finished"


@dataclass(frozen=True)
class HandOver:
    """This handset is for someone else in the next game."""

    to: str
    ready: bool
    face: int = 0  # theirs
    type: Literal["hand_over"] = "hand_over"


@dataclass(frozen=True)
class Placed:
    place: int  # in the evening's standings
    ready: bool
    type: Literal["placed"] = "placed"


@dataclass(frozen=True)
class Naming:
    """The holder is choosing a name: a guest's, or one that they spell."""

    name: str
    spelling: bool
    type: Literal["naming"] = "naming"


@dataclass(frozen=True)
class Motion:
    """Something on the pause's menu. `name` is who would take the seat, if not a bot."""

    kind: Literal["resume", "move_on", "stand_up", "table_talk", "lobby", "pace", "who"]
    seat: int | None = None
    team: str | None = None
    name: str | None = None
    returning: bool = False  # they say that it is their own seat
    guest: int | None = None  # who would be stood up


@dataclass(frozen=True)
class Voting:
    motion: Motion
    voted: bool
    type: Literal["voting"] = "voting"


Prompt = (
    Plain | InLobby | Reacted | NameTeam | Scored | Finished | HandOver | Placed | Naming | Voting
)

# Flashes: news for this player alone, which passes


@dataclass(frozen=True)
class Denied:
    """A press came to nothing.

    void: play was paused. late: someone called first. full: the evening has no room. holds_set: a
    set may not be shown. early: it was made before the player could have seen what it would do.
    card_gone: the touch that this H was for has ended. unused: the button means nothing now.
    """

    why: Literal["void", "late", "full", "holds_set", "early", "card_gone", "unused"]
    type: Literal["denied"] = "denied"


@dataclass(frozen=True)
class Missed:
    """A reach for a row card failed: someone else was first, or it may not be touched now."""

    slot: int
    beaten: bool
    by: str | None = None  # who was first
    margin_ms: float | None = None  # and by how much, if it was a race and no photo finish
    type: Literal["missed"] = "missed"


@dataclass(frozen=True)
class PartnersHand:
    ranks: str
    type: Literal["partners_hand"] = "partners_hand"


@dataclass(frozen=True)
class TeamGesture:
    gesture: Gesture
    type: Literal["team_gesture"] = "team_gesture"


@dataclass(frozen=True)
class Suggested:
    """A gesture that two people could use. The hub never sees it made."""

    gesture: str
    type: Literal["suggested"] = "suggested"


@dataclass(frozen=True)
class TeamPattern:
    pattern: int
    type: Literal["team_pattern"] = "team_pattern"


@dataclass(frozen=True)
class Queued:
    place: int  # in the line
    type: Literal["queued"] = "queued"


@dataclass(frozen=True)
class RuleChanged:
    by: str | None  # None for the host
    setting: str  # a key of the settings, or "way"
    value: str | int | bool
    type: Literal["rule_changed"] = "rule_changed"


@dataclass(frozen=True)
class SampleBuzz:
    """Before a newcomer's first hand: this is how their partner's signal will feel."""

    pattern: int
    type: Literal["sample_buzz"] = "sample_buzz"


Topic = Literal["take", "give", "ready", "signal", "kemps", "stop", "pass", "show", "double"]


@dataclass(frozen=True)
class NewLesson:
    """The coach has come to a topic, for the first time in this hand."""

    topic: Topic
    type: Literal["new_lesson"] = "new_lesson"


Flash = (
    Queued
    | Denied
    | Missed
    | PartnersHand
    | TeamGesture
    | Suggested
    | TeamPattern
    | RuleChanged
    | SampleBuzz
    | NewLesson
)


# The menu: each handset has its own, with its own cursor

ChoiceKind = Literal[
    "setting",  # opens the values of `setting`, which is a key of the settings, "way" or "cup"
    "value",  # sets `setting` to `value`
    "motion",  # votes for `motion`
    "duel",
    "finish",  # ends the evening
    "grow",  # to `value` seats
    "team_up",
    "add_guest",
    "admit",  # lets in the new handset that shows the code `name`
    "pace",  # changes the holder's, which is `value`
    "take_over",  # `name` takes over the holder's seat; with no name, it asks who does
    "skip",  # the holder sits this game out; or `name`, for whom this handset waits
    "go_home",
    "who",  # opens "Who are you?"
    "guest",  # a guest or a regular, with `name` and `face`
    "new_name",  # someone who is not on the list
    "rename",  # corrects the holder's own name
    "not_me",  # takes back "I am `name`"
    "letter",  # adds `name` to the text
    "erase",
    "alphabet",  # turns to the next one, which begins with `name`
    "done",
]
MenuTitle = Literal["lobby", "pause", "me", "setting", "confirm", "who", "add_guest", "spell"]


@dataclass(frozen=True)
class Choice:
    """An item of a menu. A page that lets it be tapped sends its `id`.

    The button `key` picks it at once. Neighbours that share a key are a group, such as "Ann to
    Eve", and the key narrows the menu to them.
    """

    id: str
    kind: ChoiceKind
    key: str | None = None
    name: str | None = None
    face: int | None = None
    setting: str | None = None
    value: str | int | bool | None = None
    chosen: bool = False  # the value in force, the holder's vote, or a skip that they asked for
    motion: Motion | None = None
    votes: int = 0
    needed: int = 0


@dataclass(frozen=True)
class Menu:
    """H1 and H2 move the cursor, `choose` picks what it marks, and STOP goes back.

    lobby, pause and me are where a menu starts. setting lists one setting's values, and confirm
    asks about its one item. who and add_guest list names, and spell lists letters.
    """

    title: MenuTitle
    items: tuple[Choice, ...]
    cursor: int | None  # None while it is shut: the prompt shows, and H1 or H2 opens it
    choose: Literal["h3", "ready"]
    text: str = ""  # what has been spelt so far

    def groups(self) -> list[list[Choice]]:
        """Its lines: the neighbours that share a key, and each other item by itself."""
        return [[*group] for _, group in groupby(self.items, lambda item: item.key or id(item))]


@dataclass(frozen=True)
class Holder:
    """The guest who holds a handset. One who has given no name is "Player N"."""

    name: str
    face: int  # below FACES
    named: bool


FACES = 40

# A row slot, to this player: under their finger, holding a card passed to them, or neither.
Slot = Literal["touched", "passed", "plain"]


@dataclass(frozen=True)
class Lesson:
    """The next useful thing for a newcomer to do."""

    topic: Topic
    slot: int | None = None  # of the row card to take, or the hand's card to give


@dataclass(frozen=True)
class Wager:
    """Where someone in the line stands with this hand's bet. It never says on whom they bet."""

    teams: tuple[str, ...] = ()  # that they may bet on; none once they have
    points: int | None = None  # at the reveal


@dataclass(frozen=True)
class CupView:
    minutes: int
    game: int  # the one in play, or else the next
    games: int  # as planned now. The last is the final
    over: bool
    champions: tuple[int, ...] = ()  # the guests who won the final
    runners_up: tuple[int, ...] = ()  # its other players


@dataclass(frozen=True)
class SeatView:
    prompt: Prompt
    in_hand: bool = False
    hand: str | None = None  # four ranks, while they are to be shown
    slots: tuple[Slot, ...] = ()
    flashes: tuple[Flash, ...] = ()  # oldest first
    signal: int | None = None  # the pattern of the partner's buzz, while it is fresh
    armed: int | None = None  # the hand slot that an R would give
    gesture: Gesture | None = None  # the team's, if the hub gave it one
    may_sweep: bool = False  # this player deals and is ready, and READY again would sweep
    place_in_line: int | None = None
    games_to_wait: int | None = None  # in line: 1 is after this game; None if no seat will free
    next_seat: int | None = None  # after a game: the chair of whoever plays on this handset next
    holder: Holder | None = None
    partner: str | None = None  # their name
    language: str = "en"  # the table's
    menu: Menu | None = None  # None while there is nothing to choose, as in a hand
    lesson: Lesson | None = None
    wager: Wager | None = None
    cup: CupView | None = None


class Panel(NamedTuple):
    """All that someone who holds a handset can see and feel of it."""

    text: str
    leds: bytes
    blink: bool
    cue: bool
    motor: bool
    lines: Sequence[str] = ()  # what the OLED says, from the top
    page: tuple[bytes, ...] = ()  # the same, as the wire's items
