"""A tour of every scene with the longest names, for any browser. js/flaws.js does the looking."""

import json
import re
from dataclasses import replace
from functools import cache
from pathlib import Path

from kemps.api.codec import encode
from kemps.api.events import GestureEvent, SlapEvent
from kemps.api.settings import CHOICES
from kemps.links.trouble import bluetooth_trouble
from kemps.support.phrases import joined, phrase
from tests.web import gallery
from tests.web.gallery import BIG_DECK, _shot, _table

FLAWS = (Path(__file__).with_name("js") / "flaws.js").read_text("utf-8")
LONG_NAMES = (
    "Mohammed Mahmoud",
    "Christopher-Owen",
    "Margaret Mummery",
    "Alexander Wagner",
    "Wolfeschlegelste",
    "Maximiliana Wolf",
    "Elizabeth Howard",
    "Õnnela Mäeküngas",
)
LONG_NOTICE = joined(
    phrase(
        "Cannot write the record {path}: {cause}. Free some space, or choose another file with "
        "--record.",
        path=r"C:\Users\Christopher\AppData\Local\kemps\records\2031-12-24-193000.jsonl",
        cause="No space left on device",
    ),
    "Play goes on.",
)
_NAME = re.compile("|".join(json.dumps(name, ensure_ascii=False) for name in gallery.NAMES))


def _a_full_house(players):
    """Sixteen guests, and every scene at its most crowded."""
    table = _table(BIG_DECK, players=players, rotation="mix", signals="tell", double=True)
    for number in range(16 - players):
        table.host("guest", name=f"Alexandra-May {number + 10}")
    for seat in table.handsets:
        table.host("pace", seat=seat, value="relaxed")
    table.tap(2, "ready")
    yield "lobby", gallery._with_hardware(_shot(table))
    table.host("duel")
    table.run(1.2)
    table.tap(2, "r1")
    table.run_until(lambda view: view["phase"] == "go")
    for seat in table.handsets:
        table.press(seat, "r1", after=1.1 + seat / 70)
    table.run(1.6)
    yield "duel", _shot(table)
    table.host("proceed")

    table.start()
    for slot in range(1, 5):
        table.tap(slot, f"r{slot}")
    hand, yawns = _shot(table), (GestureEvent(1, "yawn"), GestureEvent(2, "yawn"))
    yield "hand", hand._replace(view=replace(hand.view, events=yawns))
    slaps = tuple(SlapEvent(seat) for seat in table.handsets)
    yield "bubbles", hand._replace(view=replace(hand.view, events=slaps))
    seats = tuple(replace(place, took=("TH", "TS", "TD", "TC")) for place in hand.view.seats)
    yield "took", hand._replace(view=replace(hand.view, seats=seats))
    notices = table.switchboard.notices
    notices.post("bluetooth", str(bluetooth_trouble(FileNotFoundError())))
    notices.post("record", LONG_NOTICE)
    table.run(1)
    yield "notice", _shot(table)
    for code in ("bluetooth", "record"):
        notices.withdraw(code)
    table.run(2)
    table.hold(2, "signal", 0.5)
    table.press(3, "signal", hold=0.4)
    table.press(3, "kemps", after=0.1)
    table.press(4, "stop", after=0.2)
    table.run(0.6)
    yield "reveal", _shot(table)
    table.host("pause")
    table.run(1.1)
    table.tap(1, "h2", "h2", "h2", "ready", wait=0.6)
    yield "reveal-paused", _shot(table)
    table.host("resume")
    table.run(3.5)

    table.start()
    for name in (gallery.NAMES[1], *LONG_NAMES[5:]):
        table.push(table.switch_on(name), "r1")
    for count, seat in enumerate((2, 3, 4), 1):
        table.handsets[seat].power_off()
        table.run(2)
        yield f"{count}-missing", _shot(table)
    for handset in table.handsets.values():
        handset.power_off()
    table.run(2)
    yield "all-missing", _shot(table)
    for handset in table.handsets.values():
        handset.power_on()
    table.run(5)
    table.host("table_talk", team="B")
    table.run(2.1)
    yield "game-over", _shot(table)
    table.host("finish")
    table.run(2.1)
    yield "podium", _shot(table)


@cache
def all_shots():
    houses = {f"full-{n}-{name}": shot for n in (4, 6, 8) for name, shot in _a_full_house(n)}
    return gallery.shots() | houses


def _text(message):
    text = json.dumps(message, ensure_ascii=False)
    return _NAME.sub(lambda name: f'"{LONG_NAMES[gallery.NAMES.index(name[0][1:-1])]}"', text)


def _messages(shot, language, holder, route):
    view = encode(shot.view)
    view["settings"]["language"] = language
    if holder and view["seats"][0]["player"]:
        view["seats"][0]["player"]["id"] = holder
    yield "/feed", _text({"type": "view", "view": view})
    if holder:
        panel = encode(gallery._panel(shot))
        face = {"type": "face", "serial": 0, "ack": 0, "flags": [], "beat_ms": 100, "buzz": 0}
        yield route, _text(panel | face if route == "/phone" else panel)


def stops(*, holder=None, route=None, languages=CHOICES["language"], only=None):
    """For `tour`. The handset in seat 1 has the id `holder`, and hears on `route`."""
    shots = all_shots()
    for name, shot in shots.items():
        if only and not re.search(only, name):
            continue
        if name.endswith("bubbles") and route == "/phone":  # never all at once
            continue
        # A change of scene clears the last stop's news. After a hand, a call is shown large.
        elsewhere = shots["duel-wait" if name != "duel-wait" else "lobby-4"]
        before = [*_messages(elsewhere, "en", None, None)]
        for language in languages:
            messages = [*before, *_messages(shot, language, holder, route)]
            yield {"label": f"{name} {language}", "messages": messages}
            before = []
        if name.endswith("reveal") and not holder:
            for language in languages:
                pair = (shots["hand"], shot)
                messages = [m for each in pair for m in _messages(each, language, None, None)]
                yield {"label": f"{name}-call {language}", "messages": messages}


def menus(*, holder=None, route=None):
    """What opens over a scene. Each is reached by clicks."""
    tools = ".tools > :nth-last-child"
    on_the_table = [
        ("full-8-lobby", [".join"]),
        ("full-8-lobby", [f"{tools}(2)"]),
        ("full-8-lobby", [f"{tools}(1)"]),
        ("full-8-lobby", [f"{tools}(1)", "dialog section button"]),
        ("full-8-lobby", [".seat:nth-child(2) .cover"]),
        ("full-8-lobby", [".tabs > :nth-child(2)"]),
        ("full-8-lobby", [".tabs > :nth-child(3)"]),
        ("full-8-notice", [".tools > :first-child"]),
        ("full-8-3-missing", [f"{tools}(1)"]),
        ("full-8-reveal", ["footer .button"]),
    ]
    for name, click in (
        [("full-8-lobby", [".more:last-child"])] if route == "/phone" else on_the_table
    ):
        for language in CHOICES["language"]:
            (stop, *_) = stops(holder=holder, route=route, languages=[language], only=f"^{name}$")
            yield stop | {"label": f"{stop['label']} {click}", "click": click}


def summary(flaws):
    """Each flaw once, with the first place where it was seen and how many others."""
    places = {}
    for line in flaws:
        label, _, flaw = line.partition(": ")
        flaw, _, words = flaw.partition(' "')
        places.setdefault(flaw, []).append(f'{label} "{words}')
    return "\n".join(f"{flaw} ({len(seen)} times): {seen[0]}" for flaw, seen in places.items())
