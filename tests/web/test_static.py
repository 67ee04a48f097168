"""The message files agree with each other, and the pages agree with the hub and the firmware."""

import json
import re

import pytest

from kemps.api.settings import CHOICES, RANGES
from kemps.api.sockets import Goodbye
from kemps.web.site import STATIC
from kemps_core.protocol import buttons
from kemps_handset.drivers import segments

MESSAGES = {
    language: json.loads((STATIC / "messages" / f"{language}.json").read_text("utf-8"))
    for language in CHOICES["language"]
}


def source(name):
    return (STATIC / name).read_text("utf-8")


def marks(messages):
    return {key: sorted(re.findall(r"\{\w+\}|\[\w+\]", text)) for key, text in messages.items()}


@pytest.mark.parametrize("language", MESSAGES)
def test_each_language_has_the_same_keys_placeholders_and_buttons(language):
    assert marks(MESSAGES[language]) == marks(MESSAGES["en"])
    assert all(MESSAGES[language].values())


def test_each_tradition_has_its_own_calls():
    for messages in MESSAGES.values():
        assert messages["call.stop.classic"] == "STOP KEMPS"
        assert messages["call.stop.cass"] == "Counter KEMPS"
    assert MESSAGES["et"]["call.double"] == "Topelt KEMPS"


def test_every_message_that_a_page_names_exists():
    code = "".join(path.read_text("utf-8") for path in STATIC.rglob("*.js"))
    named = set(re.findall(r'\b(?:t|rich)\(\s*"([\w.]+)"', code))
    named |= {f"coach.{key}" for key in re.findall(r'\bsay\("([\w.]+)"', code)}
    assert len(named) > 50
    assert named <= set(MESSAGES["en"])


def test_every_choice_in_the_lobby_is_explained():
    for key, choices in CHOICES.items():
        assert f"rule.{key}" in MESSAGES["en"]
        for choice in choices:
            assert {f"why.{key}", f"why.{key}.{str(choice).lower()}"} & set(MESSAGES["en"])


def test_the_drawn_display_has_the_firmwares_glyphs():
    glyphs = source("handset/picture.js").partition("GLYPHS = {")[2].partition("}")[0]
    drawn = dict(re.findall(r'([\w-])"?: "(\w+)"', glyphs))
    assert len(drawn) == 10 + 26 + 1
    for character, strokes in drawn.items():
        assert segments.glyph(ord(character)) == sum(
            1 << segments.STROKES.index(s) for s in strokes
        )


def test_the_pages_know_the_hubs_numbers():
    numbered = source("handset/buttons.js").partition("const MODIFIERS")[0]
    assert tuple(re.findall(r'"(\w+)"', numbered)) == buttons.NAMES
    ranges = re.findall(r'key: "(\w+)", least: (\d+), most: (\d+)', source("host/menus.js"))
    assert {key: (int(least), int(most)) for key, least, most in ranges} == RANGES
    codes = dict(re.findall(r"(\w+): (4\d{3})", source("lib/socket.js")))
    known = {goodbye.name.replace("_", "").lower(): str(goodbye.value) for goodbye in Goodbye}
    assert codes
    assert {name.lower(): code for name, code in codes.items()}.items() <= known.items()
