"""Every page of the OLED, from real play, in each language. After a change, run this and look:

    .venv/bin/python -m tests.display.sheet [FILE]

It writes the whole sheet to FILE, and the manual's picture to docs/images/oled.png.
"""

import sys
from dataclasses import replace
from functools import cache
from random import Random
from typing import get_args, get_type_hints

from PIL import Image, ImageDraw

from kemps.api import seat
from kemps.api.settings import CHOICES
from kemps.api.view import Regular
from kemps.display import glass
from kemps.display.own_pages import own_pages
from kemps.display.pages import page_of
from kemps.sim.virtual_handset import VirtualHandset
from kemps.timing.link_kinds import BLE
from kemps_core.protocol import buttons, page
from tests.support.conda import ROOT
from tests.support.seated import Seated

LANGUAGES = CHOICES["language"]
NAMES = ("Åsa", "Bo", "Christopher", "Õie", "Ελένη", "Дмитрий", "王小明", "Nguyễn")
REGULARS = ("Ann", "Eve", "Jüri", "Kärt", "Linnéa", "Mai", "Olle", "Юля", "محمد")
DECK = "QH QD TC 4S  9H TH JH 2H  3D 4D 5D 6D  9D TD JD 2D  7H QS KD TS"
FOR_THE_MANUAL = (
    ("en", "hand beaten"),
    ("en", "hand touched"),
    ("en", "lobby"),
    ("en", "menu who"),
    ("en", "menu spell narrowed"),
    ("sv", "menu lobby"),
    ("et", "hand over"),
    ("en", "own searching"),
)


def _table(deck=DECK, people=4, **options):
    table = Seated(deck, people=people, **options)
    for number in table.handsets:
        table.host("rename", seat=number, name=NAMES[number - 1])
    table.run(3)
    return table


def _look(table, handset=1, **changes):
    handset = table.handsets.get(handset, handset)
    return replace(table.shown(handset), **changes), table.room.view, handset.id


def _lobby():
    regulars = [Regular(name, 5 * face % seat.FACES) for face, name in enumerate(REGULARS)]
    table = _table(regulars=regulars, people=3)
    yield "sit", _look(table, table.switch_on("Mo"))
    yield "lobby", _look(table)
    for number, name in enumerate(NAMES[4:]):
        yield (
            f"name {number}",
            _look(table, holder=seat.Holder(name, 7 * number, True), partner=name),
        )
    yield "nameless", _look(table, holder=seat.Holder("Player 1", 3, False), partner="Christopher")
    for pattern in range(4):
        yield f"pattern {pattern}", _look(table, flashes=(seat.TeamPattern(pattern),))
    yield "suggested", _look(table, flashes=(seat.Suggested("lips"),))
    yield (
        "rule",
        _look(table, flashes=(seat.RuleChanged("Christopher", "rotation", "winners_stay"),)),
    )
    table.tap(2, "ready")
    yield "lobby ready", _look(table, 2)
    table.tap(1, "h2")
    yield "menu lobby", _look(table)
    for step in range(5):
        table.tap(1, "h2", "h2", "h2")
        yield f"menu lobby {step}", _look(table)
    for item in ("way", "language", "double", "cup", "duel", "add_guest", "who"):
        table.pick(table.handsets[3], item)
        yield f"menu {item}", _look(table, 3)
        if item != "who":
            table.tap(3, "stop", wait=0.7)
    table.tap(3, "r4")
    yield "menu who narrowed", _look(table, 3)
    table.tap(3, "kemps")
    yield "menu spell", _look(table, 3)
    table.tap(3, "r2", "r1", "r3", "r1", "r1", "r1", "r2")
    yield "menu spell narrowed", _look(table, 3)
    table.tap(3, "stop")
    for alphabet in range(3):
        table.tap(3, "h4")
        yield f"menu spell {alphabet}", _look(table, 3)

    table = _table()
    new = VirtualHandset(table.switchboard, b"newone", Random(0), kind=BLE, paired=False)
    table.run(1)
    new.press(buttons.READY, 2_500_000)
    table.run(3)
    yield "knocking", _look(table)
    table.tap(1, "h2")
    yield "menu admit", _look(table)
    table.tap(1, "h3")
    yield "confirm admit", _look(table)

    table = _table()
    table.all_ready()
    yield "starting", _look(table)
    table = _table()
    table.host("duel")
    yield "duel", _look(table)
    yield "false start", _look(table, prompt=seat.Plain("false_start"))
    yield "reacted", _look(table, prompt=seat.Reacted(213, True))


def _hand():
    table = _table(tutorial=True).start()
    own, view, handset = _look(table)
    for topic in get_args(seat.Topic):
        lesson = seat.Lesson(topic, 1 if topic in ("take", "give") else None)
        yield f"lesson {topic}", (replace(own, lesson=lesson), view, handset)
    yield (
        "sample buzz",
        _look(table, prompt=seat.Plain("wait"), in_hand=False, flashes=(seat.SampleBuzz(0),)),
    )

    table = _table(opening="cash").start("closed")
    table.run_until(lambda view: len(view["row"]) == 4)
    yield "hand closed", _look(table)
    table = _table(rotation="mix").start()
    own, view, handset = _look(table)
    for swept in range(5):
        scene = replace(view.scene, stock=view.scene.stock - 4 * swept)
        yield f"hand tip {swept}", (own, replace(view, scene=scene), handset)
    table.press(2, "r2")
    table.press(1, "r2", after=0.012)
    table.run(0.1)
    yield "hand beaten", _look(table)
    yield "hand beaten long", _look(table, flashes=(seat.Missed(0, True, "Christopher", 112.0),))
    table.run(1)
    table.tap(1, "r4")
    yield "hand touched", _look(table)
    table.tap(1, "h3", wait=1.5)
    table.tap(1, "h4", wait=0.2)
    yield "hand armed", _look(table)
    table.run(1.5)
    flashes = [seat.Denied(why) for why in get_args(get_type_hints(seat.Denied)["why"])]
    for flash in (*flashes, seat.PartnersHand("8882"), seat.TeamGesture("yawn")):
        yield f"hand {getattr(flash, 'why', flash.type)}", _look(table, flashes=(flash,))
    yield "dealer", _look(table, prompt=seat.Plain("deal"))
    waiting = table.switch_on("Mo")
    table.push(waiting, "ready", wait=1.5)
    yield "in line", _look(table, waiting, wager=None)
    yield "bet", _look(table, waiting)
    for points in (None, 3, -2):
        yield f"bet {points}", _look(table, waiting, wager=seat.Wager((), points))
    table.host("guest", name=NAMES[4])

    table.handsets[3].power_off()
    table.run(8)
    yield "paused for", _look(table)
    for step in range(4):
        table.tap(1, "h2", "h2")
        yield f"menu pause {step}", _look(table)
    table.handsets[3].power_on()
    table.host("pause")
    table.run(1)
    yield "paused", _look(table, 2)
    table.vote("lobby", 4)
    yield "vote", _look(table, 2)
    table.host("resume")
    table.run(4)
    table.tap(1, "kemps", wait=3)
    yield "scored", _look(table)
    table.finish_game()
    table.run(5)
    for number in table.handsets:
        handing = table.mine(number).prompt.type == "hand_over"
        yield "hand over" if handing else f"finished {number}", _look(table, number)
    yield "up next", _look(table, waiting)
    for game in (11, 12):
        yield f"cup {game}", _look(table, waiting, cup=seat.CupView(45, game, 12, False))
    table.tap(1, "h2")
    yield "menu me", _look(table)
    table.host("finish")
    table.run(5)
    yield "placed", _look(table)

    table = _table(None, people=8, players=8).start()
    yield "bet on four", _look(table, table.switch_on("Mo"))
    table.tap(1, "stop", wait=0.3)
    yield "name team", _look(table)


@cache
def looks():
    """By name: a private view, the public one, and the handset's id."""
    return dict([*_lobby(), *_hand()])


def pages(language):
    made = {}
    for name, (own, view, handset) in looks().items():
        bars = [
            page.item(page.COLUMN * at, page.MARKS_Y, page.COLUMN, page.MARK, "-")
            for at in range(4)
        ]
        marks = bars if own.in_hand else ()
        made[name] = (*page_of(replace(own, language=language), view, handset), *marks)
    for key, items in own_pages().items():
        its_language, name = key.split()
        if its_language == language:
            code = page.four_characters("K7XP", 12) if name in ("code", "agreed") else ()
            made[f"own {name}"] = (*items, *code)
    return made


def framed(shown, across):
    bezel, gap, scale = 5, 5, 2
    width, height = page.WIDTH + 2 * bezel + gap, page.HEIGHT + 2 * bezel + gap
    sheet = Image.new("LA", (across * width - gap, -(-len(shown) // across) * height - gap))
    for index, items in enumerate(shown):
        x, y = index % across * width, index // across * height
        box = (x, y, x + width - gap - 1, y + height - gap - 1)
        ImageDraw.Draw(sheet).rectangle(box, fill=(0, 255), outline=(90, 255))
        sheet.paste(glass.picture(items).convert("LA"), (x + bezel, y + bezel))
    return sheet.resize((sheet.width * scale, sheet.height * scale), Image.Resampling.NEAREST)


if __name__ == "__main__":
    made = {language: pages(language) for language in LANGUAGES}
    best = [made[language][name] for language, name in FOR_THE_MANUAL]
    framed(best, 4).save(ROOT / "docs" / "images" / "oled.png", optimize=True)
    if sys.argv[1:]:
        every = [made[language][name] for name in made["en"] for language in LANGUAGES]
        framed(every, 2 * len(LANGUAGES)).save(sys.argv[1])
