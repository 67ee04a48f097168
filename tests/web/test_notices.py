"""Whatever the hub may tell the host's page, the page can say in each language."""

import ast
import errno
import json
import re
from pathlib import Path

import kemps
from kemps.api.codec import encode
from kemps.api.settings import CHOICES
from kemps.links.trouble import serial_trouble
from kemps.support.errors import UserError
from kemps.support.phrases import Part, joined, phrase
from kemps.web.site import STATIC
from tests.web.served import heard, in_loop, served

HUB = Path(kemps.__file__).parent
TRANSLATIONS = json.loads((STATIC / "messages" / "notices.json").read_text("utf-8"))
# A UserError from these reaches the page, as a refusal or as a notice.
SHOWN = ("room/", "table/", "evening/", "api/", "handsets/", "support/")


def said_in(source, errors_are_shown):
    """Each wording's template and source. An f-string has lost its template."""
    speakers = {"phrase", "joined", "Trouble", "Unusable", "here"} | (
        {"UserError"} if errors_are_shown else set()
    )
    for call in (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)):
        name, arguments = ast.unparse(call.func), call.args + [each.value for each in call.keywords]
        posts = [n for n, part in enumerate([call.func, *call.args]) if is_post(part)]
        if posts:
            arguments = call.args[posts[0] + 1 :]  # what follows the code
        elif name not in speakers:
            continue
        for argument in arguments[: 1 if name == "phrase" else None]:
            if isinstance(argument, ast.JoinedStr):
                yield None, ast.unparse(argument)
            elif isinstance(argument, ast.Constant) and isinstance(argument.value, str):
                yield argument.value, argument.value


def is_post(node):
    return ast.unparse(node).endswith(("notices.post", ".mention"))


def untranslated(source, errors_are_shown=True):
    """A single word, such as a port's name, is a value."""
    said = said_in(source, errors_are_shown)
    return [
        wording for template, wording in said if template not in TRANSLATIONS and " " in wording
    ]


def test_every_notice_and_refusal_is_translated():
    """To mend: put it in messages/notices.json, and use `phrase` for an f-string."""
    missing = {}
    for path in HUB.rglob("*.py"):
        name = path.relative_to(HUB).as_posix()
        if not name.startswith(("doctor/", "flashing/", "cli/")):  # these speak in the terminal
            missing[name] = untranslated(path.read_text("utf-8"), name.startswith(SHOWN))
    assert {name: wordings for name, wordings in missing.items() if wordings} == {}


def test_an_untranslated_notice_is_found():
    for planted in (
        'self.notices.post("code", "Something new.")',
        'run(notices.post, "code", f"Play goes on{dot}")',
        'UserError(phrase("New {thing}.", thing="Play goes on."))',
        'Trouble("Play goes on.", here(linux="Something new."))',
    ):
        assert len(untranslated(planted)) == 1, planted


def test_each_translation_keeps_the_values_and_the_commands():
    def marks(text):
        return sorted(re.findall(r"\{\w+\}|`.+?`|--\w+", text))

    for english, translations in TRANSLATIONS.items():
        assert {"en", *translations} == set(CHOICES["language"]), english
        assert all(marks(text) == marks(english) for text in translations.values()), english


def test_a_phrase_is_its_english_text_and_keeps_its_parts_through_an_error():
    text = str(UserError(joined(phrase("{path} is {what}.", path="{x}", what=1), "Go on.")))
    assert text == "{x} is 1. Go on."
    assert text.parts == (
        Part("{path} is {what}.", {"path": "{x}", "what": "1"}),
        Part("Go on.", {}),
    )


@in_loop
async def test_the_view_and_a_refusal_carry_the_parts_beside_the_text():
    async with served() as table:
        trouble = serial_trouble("COM3", OSError(errno.ENOENT, "gone"))
        table.switchboard.notices.post("usb COM3", str(trouble))
        await table.wait(1000)
        view = encode(table.room.view)
        assert view["notices"]["usb COM3"].startswith("There is no serial port COM3. Plug")
        assert view["notice_parts"]["usb COM3"] == [
            {"template": "There is no serial port {port}.", "values": {"port": "COM3"}},
            {"template": trouble.remedy, "values": {}},
        ]
        host = await table.socket("/host", table.host_token)
        await host.send_json({"do": "unseat", "seat": "x"})
        refusal = await heard(host, lambda message: message["type"] == "refused")
        assert [part["values"] for part in refusal["parts"]] == [{"seats": "4"}]
