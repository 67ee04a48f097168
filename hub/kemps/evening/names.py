"""Names as people type them."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import count

from kemps.support.text import printable

LONGEST_NAME = 16  # in characters that take room: an accent or the inside of an emoji does not

_MOST_CODE_POINTS = 64
_JOINER = "\N{ZERO WIDTH JOINER}"
_BLANK_LETTERS = re.compile("[\u115f\u1160\u2800\u3164\uffa0]")
_ONLY_SHAPING = re.compile("[\u200c\u200d\ufe0e\ufe0f]")
_APOSTROPHES = re.compile("[`\u00b4\u02bc\u2018\u2019\u2032]")
_NUMBERED = re.compile(r"Player \d+")


def tidy_name(typed: str, longest: int = LONGEST_NAME) -> str:
    """Empty if nothing of it can be seen."""
    words = printable(_BLANK_LETTERS.sub(" ", typed)).split()
    characters = _characters(unicodedata.normalize("NFC", " ".join(words)))[:longest]
    while len(name := "".join(characters)) > _MOST_CODE_POINTS:
        characters.pop()
    visible = any(not (c.isspace() or _is_attached(c)) for c in name)
    return name.strip() if visible else ""


def name_key(name: str) -> str:
    """Two names are one if these are equal."""
    plain = _ONLY_SHAPING.sub("", _APOSTROPHES.sub("'", tidy_name(name)))
    return unicodedata.normalize("NFKC", plain).casefold().strip()


def told_apart(name: str, taken: Iterable[str]) -> str:
    """A second Sam is "Sam 2"."""
    keys = {*map(name_key, taken)}
    if name_key(name) not in keys:
        return name
    numbered = (f"{tidy_name(name, LONGEST_NAME - 3)} {n}" for n in count(2))
    return next(other for other in numbered if name_key(other) not in keys)


def stand_in(number: int) -> str:
    """What someone is called who has given no name."""
    return f"Player {number}"


def is_stand_in(name: str) -> bool:
    return bool(_NUMBERED.fullmatch(name))


def _characters(text: str) -> list[str]:
    characters: list[str] = []
    for point in text:
        if characters and (_is_attached(point) or characters[-1].endswith(_JOINER)):
            characters[-1] += point
        else:
            characters.append(point)
    return characters


def _is_attached(point: str) -> bool:
    is_skin_tone = "\U0001f3fb" <= point <= "\U0001f3ff"
    return is_skin_tone or unicodedata.category(point) in ("Mn", "Me", "Cf")
