"""What the players can choose, and the allowed values of each."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Any

from kemps_core.rules import OPENINGS, PLAYER_COUNTS, PRESETS, SEATS_FOR, Rules

BOT_LEVELS = ("novice", "regular", "sharp")

# The lobby's menu, in its order.
CHOICES: dict[str, tuple[str | int | bool, ...]] = {
    "rules": PRESETS,
    "players": PLAYER_COUNTS,
    "signals": ("hidden", "tell", "gesture"),
    "opening": OPENINGS,
    "one_at_a_time": (False, True),
    "double": (False, True),
    "bots": BOT_LEVELS,
    "tutorial": (False, True),
    "language": ("en", "sv", "et"),
    "rotation": ("stay", "winners_stay", "mix"),
}
# Named ways to play, each a choice of tradition and signals. The first is the default.
WAYS = {
    "buzz": {"rules": "classic", "signals": "hidden"},
    "detroit": {"rules": "cass", "signals": "hidden"},
    "bluff": {"rules": "classic", "signals": "tell"},
    "winks": {"rules": "classic", "signals": "gesture"},
}
CUP_MINUTES = (0, 20, 30, 45, 60, 90, 120)  # on the lobby's menu; 0 is no cup

FREE_SETTINGS = ("language", "rotation")  # the rest can be changed only in the lobby
RANGES = {"screen_lag_ms": (0, 500), "sweep_seconds": (2, 60), "reveal_seconds": (1, 120)}


@dataclass(frozen=True)
class Settings:
    rules: str = "classic"
    players: int = 4
    signals: str = "hidden"
    opening: str = "fourth_card"
    one_at_a_time: bool = False
    double: bool = False
    bots: str = "regular"  # one level, or a level for each team with commas between
    tutorial: bool = True  # newcomers are coached
    language: str = "en"
    screen_lag_ms: int = 120  # a television's: too little lets a press take a card unseen
    sweep_seconds: int = 8
    reveal_seconds: int = 12
    rotation: str = "winners_stay"

    def changed(self, changes: Mapping[str, object]) -> "Settings":
        """Raises ValueError, naming the key and the allowed values."""
        checked: dict[str, Any] = {}
        for typed, value in changes.items():
            key = spelling(typed)
            if key in checked:
                raise ValueError(f"{key}: is given twice; keep one")
            checked[key] = _checked(key, value)
        # What is asked for now wins over what was chosen before.
        rules, players = checked.get("rules", self.rules), checked.get("players", self.players)
        if players not in SEATS_FOR[rules]:
            checked.setdefault("players", SEATS_FOR[rules][0])
            checked.setdefault("rules", next(p for p in PRESETS if players in SEATS_FOR[p]))
        settings = replace(self, **checked)
        settings.to_rules()
        return settings

    def way(self) -> str | None:
        chosen = {"rules": self.rules, "signals": self.signals}
        return next((name for name, way in WAYS.items() if way == chosen), None)

    def bot_level(self, team: int) -> str:
        levels = self.bots.split(",")
        return levels[team % len(levels)]

    def to_rules(self) -> Rules:
        return self._rules

    @cached_property
    def _rules(self) -> Rules:
        return Rules(
            self.rules,
            self.players,
            one_at_a_time=self.one_at_a_time,
            double=self.double,
            opening=self.opening,
        )

    def to_dict(self) -> dict[str, str | int | bool]:
        return asdict(self)


def spelling(typed: object) -> str:
    """Keys and values go by this, so that "4" and 4.0 are 4, and "True" is true, but 1 is not."""
    return str(typed).strip().lower().replace("-", "_").replace(" ", "_").removesuffix(".0")


def _checked(key: str, value: object) -> object:
    if key == "bots" and isinstance(value, str):
        return ",".join(str(_chosen(key, level)) for level in value.split(","))
    if key in CHOICES:
        return _chosen(key, value)
    if key not in RANGES:
        raise ValueError(f"unknown key {key!r}: use {', '.join([*CHOICES, *RANGES])}")
    least, most = RANGES[key]
    if spelling(value) not in map(str, range(least, most + 1)):
        raise ValueError(f"{key}: {value!r} is not allowed; use a whole number, {least} to {most}")
    return int(spelling(value))


def _chosen(key: str, value: object) -> object:
    spellings = {str(choice).lower(): choice for choice in CHOICES[key]}
    if spelling(value) not in spellings:
        raise ValueError(f"{key}: {value!r} is not allowed; use one of {', '.join(spellings)}")
    return spellings[spelling(value)]
