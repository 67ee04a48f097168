"""An entry as a line of a record, and back. In the file, seats count from 1 and times are in ms."""

import json
from dataclasses import replace
from functools import lru_cache
from typing import Any, TypeVar

from kemps.api.codec import Json, Mismatch, decode, encode
from kemps.api.seat import FACES
from kemps.api.settings import BOT_LEVELS, Settings
from kemps.evening.names import tidy_name
from kemps.evening.people import Player, first_face
from kemps.evening.tally import GameEnded
from kemps.support.files import parse_json
from kemps.support.text import printable
from kemps.table import entries
from kemps.table.entries import Entry
from kemps.table.signals import GESTURES
from kemps.timing.scheduler import MS
from kemps_core.actions import parse_action
from kemps_core.cards import card_names, parse_deck
from kemps_core.protocol.face import PATTERN_NAMES, PATTERNS
from kemps_core.rules import TEAM_NAMES, WORD, Rules

VERSION = 2
HEADER = json.dumps({"type": "kemps_record", "version": VERSION}) + "\n"

Value = TypeVar("Value")
Word = TypeVar("Word", bound=str)

_parse_action = lru_cache(maxsize=4096)(parse_action)


def to_line(entry: Entry) -> str:
    return json.dumps(_fields(entry)) + "\n"


def check_header(line: str) -> None:
    match _parse_or_none(line):
        case {"type": "kemps_record", "version": int(version)} if version > VERSION:
            raise ValueError(f"this record is of version {version}, from a newer Kemps. Update")
        case {"type": "kemps_record", "version": 1 | 2}:
            return
    raise ValueError("this is not the start of a Kemps record. Check that it is the right file")


def from_line(line: str, rules: Rules | None) -> Entry:
    """`rules` are those of the game so far. Raises ValueError for a damaged line."""
    fields = parse_json(line)
    if not isinstance(fields, dict):
        raise ValueError("not a JSON object")
    kind = _get(fields, "type", str)
    match kind:
        case "game":
            return _game(fields)
        case "evening":
            return entries.EveningBegan(_text_or_none(fields, "date"))
        case "table":
            return _arranged(fields)
        case "end":
            return _ended(fields)
    if rules is None:
        raise ValueError("no game has been started")
    match kind:
        case "seat":
            return entries.SeatGiven(_seat(fields, "seat", rules), _player(fields))
        case "deal":
            return entries.Dealt(parse_deck(_get(fields, "deck", str)))
        case "action":
            action = _parse_action(_get(fields, "action", str), rules)
            flags = fields.get("late") is True, fields.get("unasked") is True
            return entries.Played(_time(fields, "ms"), action, *flags)
        case "signal":
            seat = _seat(fields, "seat", rules)
            return entries.Signalled(_time(fields, "ms"), seat, _get(fields, "real", bool))
        case "race":
            return entries.Raced(
                _time(fields, "ms"),
                _seat(fields, "winner", rules),
                _seat(fields, "loser", rules),
                printable(_get(fields, "over", str)),
                None if fields.get("margin_ms") is None else _time(fields, "margin_ms"),
            )
        case "halt":
            return entries.Halted(_time(fields, "ms"), _seat(fields, "seat", rules))
        case "bet":
            if (team := _get(fields, "team", str)) not in [*TEAM_NAMES[: rules.teams]]:
                raise ValueError(f"team: must be one of {', '.join(TEAM_NAMES[: rules.teams])}")
            bettor = _get(fields, "guest", int), tidy_name(_get(fields, "name", str))
            return entries.Bet(_time(fields, "ms"), *bettor, TEAM_NAMES.index(team))
        case "abandoned":
            return entries.Abandoned()
    raise ValueError(f"unknown type {kind!r}")


def _fields(entry: Entry) -> Json:
    match entry:
        case entries.EveningBegan(date):
            return {"type": "evening", "date": date}
        case entries.Arranged():
            return {"type": "table", **encode(entry)}
        case GameEnded():
            return {"type": "end", **encode(entry)}
        case entries.GameStarted(settings, players, dealer, patterns, gestures, date, game_id):
            return {
                "type": "game",
                "date": date,
                "id": game_id,
                "settings": settings.to_dict(),
                "players": [vars(player) for player in players],
                "dealer": dealer + 1,
                "patterns": [PATTERN_NAMES[pattern] for pattern in patterns],
                "gestures": gestures,
                "letters": entry.letters,
            }
        case entries.SeatGiven(seat, player):
            return {"type": "seat", "seat": seat + 1, **vars(player)}
        case entries.Dealt(deck):
            return {"type": "deal", "deck": " ".join(card_names(deck))}
        case entries.Played(at, action, late, unasked):
            fields = {"type": "action", "ms": at / MS, "action": str(action)}
            return fields | {key: True for key, on in (("late", late), ("unasked", unasked)) if on}
        case entries.Signalled(at, seat, real):
            return {"type": "signal", "ms": at / MS, "seat": seat + 1, "real": real}
        case entries.Raced(at, winner, loser, over, margin):
            return {
                "type": "race",
                "ms": at / MS,
                "winner": winner + 1,
                "loser": loser + 1,
                "over": over,
                "margin_ms": None if margin is None else margin / MS,
            }
        case entries.Halted(at, seat):
            return {"type": "halt", "ms": at / MS, "seat": seat + 1}
        case entries.Bet(at, guest, name, team):
            bettor = {"guest": guest, "name": name}
            return {"type": "bet", "ms": at / MS, **bettor, "team": TEAM_NAMES[team]}
        case entries.Abandoned():
            return {"type": "abandoned"}


def _game(fields: Json) -> entries.GameStarted:
    settings = Settings().changed(_get(fields, "settings", dict))
    rules = settings.to_rules()
    players = _get(fields, "players", list)
    if len(players) != rules.players or not all(isinstance(player, dict) for player in players):
        raise ValueError(f"players: must be {rules.players} objects")
    patterns = _one_per_team(fields, "patterns", PATTERN_NAMES, rules)
    if type(letters := fields.get("letters", 0)) is not int or not 0 <= letters < len(WORD):
        raise ValueError(f"letters: must be 0 to {len(WORD) - 1}")
    return entries.GameStarted(
        settings,
        tuple(map(_player, players)),
        _seat(fields, "dealer", rules),
        tuple(map(PATTERN_NAMES.index, patterns)),
        _one_per_team(fields, "gestures", GESTURES, rules),
        _text_or_none(fields, "date"),
        _text_or_none(fields, "id"),
        letters,
    )


def _arranged(fields: Json) -> entries.Arranged:
    settings = Settings().changed(_get(fields, "settings", dict))
    table = _decoded(entries.Arranged, fields | {"settings": {}})
    ids = {guest.id for guest in table.guests if guest.handset}
    players = [player for player in table.players if player]
    if len(table.players) != settings.players or table.dealer not in (
        None,
        *range(1, settings.players + 1),
    ):
        raise ValueError(f"players, dealer: there are {settings.players} seats")
    if any(p.bot not in (None, *BOT_LEVELS) or not (p.bot or p.guest in ids) for p in players):
        raise ValueError("players: each must be a bot of a known level, or a guest with a handset")
    if len(table.patterns) != len(TEAM_NAMES) or not {*table.patterns} <= {*range(len(PATTERNS))}:
        raise ValueError(f"patterns: must be {len(TEAM_NAMES)} numbers below {len(PATTERNS)}")
    guests = tuple(
        replace(
            guest, name=tidy_name(guest.name), face=raw.get("face", first_face(guest.id)) % FACES
        )
        for guest, raw in zip(table.guests, fields["guests"], strict=True)
    )
    return replace(table, settings=settings, guests=guests)


def _ended(fields: Json) -> GameEnded:
    """A person with no id is one of a version 1 game, whom `upgrade.py` gives one."""
    people = [
        one | {"guest": one.get("guest") or 0} if isinstance(one, dict) else one
        for one in _get(fields, "people", list)
    ]
    return _decoded(GameEnded, fields | {"people": people})


def _decoded(kind: type[Value], fields: Json) -> Value:
    try:
        entry: Value = decode(kind, fields)
    except Mismatch:
        raise ValueError("a field is missing, or of the wrong type") from None
    return entry


def _text_or_none(fields: Json, key: str) -> str | None:
    return printable(fields[key]) if isinstance(fields.get(key), str) else None


def _player(fields: Json) -> Player:
    if fields.get("bot") not in (None, *BOT_LEVELS):
        raise ValueError(f"bot: must be null or one of {', '.join(BOT_LEVELS)}")
    guest, face = fields.get("guest"), fields.get("face")
    guest = guest if type(guest) is int else None
    return Player(
        _get(fields, "handset", str),
        tidy_name(_get(fields, "name", str)),
        fields.get("bot"),
        guest,
        face % FACES if type(face) is int else first_face(guest or 0),
    )


def _one_per_team(
    fields: Json, key: str, allowed: tuple[Word, ...], rules: Rules
) -> tuple[Word, ...]:
    values = _get(fields, key, list)
    if len(values) != rules.teams or not all(value in allowed for value in values):
        raise ValueError(f"{key}: must be one of {', '.join(allowed)} for each team")
    return tuple(values)


def _seat(fields: Json, key: str, rules: Rules) -> int:
    seat = _get(fields, key, int)
    if not 1 <= seat <= rules.players:
        raise ValueError(f"{key}: must be a seat, 1 to {rules.players}")
    return seat - 1


def _time(fields: Json, key: str) -> int:
    value: Any = fields.get(key)
    if type(value) not in (int, float) or not abs(value) < 1e12:
        raise ValueError(f"{key}: must be a number of milliseconds")
    return round(float(value) * MS)


def _get(fields: Json, key: str, kind: type[Value]) -> Value:
    value = fields.get(key)
    if not isinstance(value, kind):
        raise ValueError(f"{key}: is missing, or of the wrong type")
    return value


def _parse_or_none(line: str) -> object:
    try:
        return parse_json(line)
    except ValueError:
        return None
