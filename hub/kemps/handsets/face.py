"""A seat's private view, as a handset shows it: four characters and four LEDs."""

import unicodedata
from collections.abc import Container
from typing import NamedTuple

from kemps.api import seat
from kemps_core.protocol.face import AMBER, BLUE, CYAN, DARK, GREEN, OFF, PURPLE, RED, WHITE
from kemps_core.rules import TEAM_NAMES, WORD

_TEAM_COLOURS = dict(zip(TEAM_NAMES, (BLUE, AMBER, PURPLE, CYAN), strict=True))
_SLOT_COLOURS = {"touched": GREEN, "passed": BLUE, "plain": OFF}
_IN_A_GAME = ("deal", "paused", "play", "name_team", "scored", "voting")
_TOPICS = {"ready": "RDY", "signal": "SIG", "kemps": "KMPS", "double": "DBL"}
_PATTERN_WORDS = ("LONG", "TWO", "TRIO", "DOTS")


class Face(NamedTuple):
    text: str
    leds: bytes = DARK
    blink: bool = False
    in_hand: bool = False
    in_game: bool = False
    lesson: str = ""  # the coach's word, which covers the text. When it comes depends on the hand


def all_leds(colour: int) -> bytes:
    return bytes([colour]) * len(DARK)


_PLAIN = {
    "join": Face("JOIN", blink=True),
    "wait": Face("WAIT"),
    "up_next": Face("NEXT", blink=True),
    "deal": Face("DEAL", blink=True),
    "paused": Face("PAUS"),
    "duel": Face("DUEL"),
    "false_start": Face("SOON", all_leds(RED)),
}
_DENIED = {
    "void": Face("VOID", all_leds(RED)),
    "late": Face("LATE", all_leds(RED)),
    "full": Face("FULL"),
    "holds_set": Face(" NO "),  # LEDs would tell the whole table
    "early": Face("", all_leds(AMBER)),
    "card_gone": Face("", all_leds(RED)),
    "unused": Face("", all_leds(AMBER)),
}
_MOTIONS = {
    "resume": "PLAY",
    "move_on": "NEXT",
    "stand_up": "OUT",
    "table_talk": "TLK",
    "lobby": "END",
    "pace": "PACE",
    "who": "WHO",
}
_SETTINGS = {"rules": "TRAD", "players": "SEAT", "one_at_a_time": "ONE", "double": "DBL"}
_CHOICES = {
    "finish": "END",
    "add_guest": "ADD",
    "go_home": "HOME",
    "new_name": "NEW",
    "rename": "NAME",
    "not_me": "UNDO",
    "erase": "DEL",
    "alphabet": "ABC",
}
_WHOLE_ALPHABET = 24  # items; a menu of fewer has been narrowed


def face_of(view: seat.SeatView) -> Face:
    """A flash covers the prompt, which shows through where it has no text or an LED is off."""
    text, leds, blink, *_ = _prompt(view)
    if view.menu and view.menu.cursor is not None and view.prompt.type != "voting":
        text, blink = _menu(view.menu, view.menu.items[view.menu.cursor]), False
    lesson = ""
    # Words go on top, with the LEDs that say whose they are.
    for flash in sorted(map(_flash, view.flashes), key=lambda face: bool(face.text)):
        text, lesson = flash.text or text, "" if flash.text else flash.lesson or lesson
        leds = bytes(ours or theirs for ours, theirs in zip(flash.leds, leds, strict=True))
    in_game = view.in_hand or view.prompt.type in _IN_A_GAME
    return Face(text, leds, blink, view.in_hand, in_game, lesson)


def _prompt(view: seat.SeatView) -> Face:
    match view.prompt:
        case seat.Plain("play"):
            leds = bytes(map(_SLOT_COLOURS.__getitem__, view.slots)).ljust(len(DARK), bytes([OFF]))
            armed = bytes(WHITE if slot == view.armed else led for slot, led in enumerate(leds))
            return Face(view.hand or "", armed)
        case seat.Plain("wait") if view.wager:
            return _wager(view.wager)
        case seat.Plain(word):
            return _PLAIN[word]
        case seat.InLobby(number, team, ready):
            return Face(f"{team}  {number}", all_leds(GREEN if ready else _TEAM_COLOURS[team]))
        case seat.Reacted(ms, quickest):
            return Face(f"{ms:4}", all_leds(GREEN if quickest else AMBER))
        case seat.NameTeam(teams):
            return Face("TEAM", _team_leds(teams), blink=True)
        case seat.Scored(letters, ready):
            text = WORD[:letters].ljust(4, "-") if letters < len(WORD) else "KMPS"
            return Face(text, all_leds(GREEN) if ready else DARK)
        case seat.Naming(name, spelling):
            return Face(_short(name[-4:] if spelling else name), all_leds(WHITE))
        case seat.Voting(motion, voted):
            text = _MOTIONS[motion.kind] + str(motion.seat or motion.team or "")
            return Face(text, all_leds(GREEN) if voted else DARK)
        case seat.HandOver(to, ready):
            return Face(_short(to), all_leds(GREEN if ready else WHITE), blink=not ready)
        case seat.Placed(place, ready):
            return Face(f"NO{place:2}", all_leds(GREEN) if ready else DARK, blink=place == 1)
        case seat.Finished(ready=True):
            return Face(_cup_game(view.cup) if view.cup else "RDY", all_leds(GREEN))
        case seat.Finished(won):
            return Face("WON", all_leds(GREEN), blink=True) if won else Face("LOST", all_leds(RED))


def _team_leds(teams: Container[str]) -> bytes:
    return bytes(colour if team in teams else OFF for team, colour in _TEAM_COLOURS.items())


def _wager(wager: seat.Wager) -> Face:
    if wager.points is None:
        return Face("BET", _team_leds(wager.teams)) if wager.teams else Face("DONE")
    won = wager.points > 0
    return Face(
        f"WON{wager.points}" if won else f"{wager.points:4}", all_leds(GREEN if won else RED)
    )


def _cup_game(cup: seat.CupView) -> str:
    of = f"{cup.game}OF{cup.games}"
    return "FINL" if cup.game == cup.games else of if len(of) == 4 else f"G{cup.game:3}"


def _menu(menu: seat.Menu, marked: seat.Choice) -> str:
    """The marked item. The screen spells an open menu out."""
    if menu.title == "spell" and marked.kind == "done":
        groups = [group[0].name or "" for group in menu.groups() if group[0].kind == "letter"]
        narrowed = len(menu.items) < _WHOLE_ALPHABET
        return (
            "".join(_short(letter)[0] for letter in groups) if narrowed else _short(menu.text[-4:])
        )
    match marked:
        case seat.Choice(kind="setting", setting=str(key)):
            return _SETTINGS.get(key) or _short(key)
        case seat.Choice(kind="value", value=bool(on)):
            return "ON" if on else "OFF"
        case seat.Choice(kind="value", setting="cup", value=minutes):
            return f"{minutes:3}M" if minutes else "OFF"
        case seat.Choice(kind="value", value=value):
            return _short(str(value))
        case seat.Choice(kind="guest" | "letter" | "admit", name=str(name)):
            return name if marked.kind == "admit" else _short(name)
    return _CHOICES.get(marked.kind) or _short(marked.kind)


def _flash(flash: seat.Flash) -> Face:
    match flash:
        case seat.Queued(place):
            return Face(f"Q{place:3}")
        case seat.Denied(why):
            return _DENIED[why]
        case seat.Missed(slot, beaten):
            colour = RED if beaten else AMBER
            return Face("", bytes(colour if led == slot else OFF for led in range(len(DARK))))
        case seat.PartnersHand(ranks):
            return Face(ranks, all_leds(PURPLE))
        case seat.TeamGesture(gesture) | seat.Suggested(gesture):
            return Face(gesture.upper())
        case seat.TeamPattern(pattern):
            return Face(_PATTERN_WORDS[pattern])
        case seat.SampleBuzz():
            return Face("BUZZ")
        case seat.NewLesson(topic):
            return Face("", lesson=_TOPICS.get(topic, topic.upper()))
        case seat.RuleChanged(setting="cup"):
            return Face("CUP")
        case seat.RuleChanged():
            return Face("RULE")


def _short(name: str) -> str:
    """As much as the display can show. A number that tells two guests apart is kept."""
    plain = unicodedata.normalize("NFKD", name.upper())
    letters = "".join(c for c in plain if c.isascii() and c.isalpha())
    number = "".join(c for c in plain if c.isascii() and c.isdigit())[-2:]
    return (letters[: 4 - len(number)] + number) or "----"
