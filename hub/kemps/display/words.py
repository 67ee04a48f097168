"""The display's sentences in the table's language, and names as its font can show them."""

import json
import re
import unicodedata
from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path

from kemps.display import drawings, fonts
from kemps_core.protocol.page import TEXT

_OWN = Path(__file__).with_name("words.json")
_SCREENS = Path(__file__).parents[1] / "web" / "static" / "messages"


@cache
def messages(language: str) -> dict[str, str]:
    """The screen's names for rules and motions serve here too, so that the two agree."""
    own = json.loads(_OWN.read_text("utf-8"))
    screens: dict[str, str] = json.loads((_SCREENS / f"{language}.json").read_text("utf-8"))
    return screens | {f"oled.{key}": texts[language] for key, texts in own.items()}


class Words:
    """`faces` are the guests', by name."""

    def __init__(self, language: str, faces: Mapping[str, int] | None = None) -> None:
        self._messages = messages(language)
        self._faces = faces or {}

    def __call__(self, key: str, /, **values: object) -> str:
        """From words.json."""
        return self.screens(f"oled.{key}", **values)

    def screens(self, key: str, /, **values: object) -> str:
        return self._messages[key].format(**values)

    def name(self, name: str, face: int | None = None) -> str:
        """Whole, or else as the guest's face and a stand-in."""
        if nameless := re.fullmatch(r"Player (\d+)", name):
            return self.screens("player", seat=nameless[1])
        if letters := drawable(name):
            return letters
        face = self._faces.get(name) if face is None else face
        if face is None:
            return self("stand_in", number="").strip()
        return f"{drawings.FACES[face]} {self('stand_in', number=face + 1)}"

    def with_face(self, name: str, face: int) -> str:
        shown = self.name(name, face)
        return shown if shown[0] in drawings.FACES else f"{drawings.FACES[face]} {shown}"

    def setting(self, key: str) -> str:
        return self("way") if key == "way" else self.screens(f"rule.{key}")

    def value(self, key: str, value: object) -> str:
        if isinstance(value, bool):
            return self.screens(f"choice.{str(value).lower()}")
        if key == "cup":
            return self.screens("cup.minutes" if value else "choice.false", minutes=value)
        if key == "language":
            return Words(str(value))("language")
        if key == "way":
            return self.screens(f"way.{value}") if value else self("way.own")
        if key == "bots" and "," in str(value):
            value = "mixed"
        return self._messages.get(f"choice.{key}.{value}", str(value))


@lru_cache(256)
def drawable(name: str) -> str:
    """Less any emoji, and any accent that the font lacks. Empty if it lacks a letter."""
    kept = ""
    for character in unicodedata.normalize("NFC", name):
        bare = unicodedata.normalize("NFKD", character)[0]
        known = [
            it for it in (character, bare) if fonts.glyph(TEXT, it) and it not in drawings.FACES
        ]
        if not known and unicodedata.category(character) in ("Lu", "Ll", "Lo"):
            return ""
        kept += known[0] if known else ""
    return " ".join(kept.split())
