"""What the OLED says, from the pages of real play in `sheet.py`."""

import json
import string
from dataclasses import replace
from itertools import combinations
from typing import get_args

import pytest

from kemps.api import seat
from kemps.display import drawings, fonts, glass, words
from kemps.display.layout import ELLIPSIS
from kemps.display.pages import page_of
from kemps.handsets.pager import PRIVATE_SIZE
from kemps_core.cards import RANKS
from kemps_core.protocol import page
from tests.display import sheet
from tests.support.seated import EIGHTS, NEARLY, Seated

WORDS = json.loads(words._OWN.read_text("utf-8"))
CUT_NAMES = {"name team"}  # two long names on one line


def lit(items):
    return glass.picture(items).convert("L").histogram()[255]


def box_of(item):
    _, x, y, width, style = item[: page.HEADER]
    return x, y, x + width, y + page.HEIGHTS[style & page.FONT_BITS]


def flaws(items, *, may_cut=False):
    whole = {text for texts in WORDS.values() for it in texts.values() for text in it.split("\n")}
    for item in items:
        font, text = item[4] & page.FONT_BITS, item[page.HEADER :].decode()
        left, _, right, bottom = box_of(item)
        if right > page.WIDTH or bottom > (page.HEIGHT if font == page.MARK else page.MARKS_Y):
            yield f"{text} is off the page"
        if fonts.width(text, font) > right - left + 1:
            yield f"{text} is wider than its box"
        if ELLIPSIS in text and text not in whole and not may_cut:
            yield f"{text} is cut"
        if item[4] & page.PRIVATE and len(item) > PRIVATE_SIZE and not may_cut:
            yield f"{text} outgrows its padding"
        if font != page.ROW and not all(fonts.glyph(font, character) for character in text):
            yield f"{text} has a letter that the font lacks"
    for one, other in combinations(map(box_of, items), 2):
        if all(one[axis] < other[axis + 2] and other[axis] < one[axis + 2] for axis in (0, 1)):
            yield f"{one} overlaps {other}"
    if len([item for item in items if item[4] & page.FONT_BITS != page.MARK]) > page.MAX_ITEMS:
        yield "too many items"


@pytest.mark.parametrize("language", sheet.LANGUAGES)
def test_every_page_fits_whole(language):
    pages = sheet.pages(language)
    found = {name: [*flaws(items, may_cut=name in CUT_NAMES)] for name, items in pages.items()}
    assert {name: its for name, its in found.items() if its} == {}


def test_each_kind_of_flaw_is_found():
    for planted in (
        [page.item(100, 0, 40, page.TEXT, "A")],
        [page.item(0, 0, 20, page.TEXT, "Christopher")],
        [page.item(0, 0, 128, page.TEXT, "Chri…")],
        [page.item(0, 0, 128, page.TEXT, "王")],
        [page.item(0, 0, 128, page.PRIVATE, "ї" * 15)],
        [page.item(0, 0, 128, page.TEXT, "A"), page.item(0, 11, 128, page.TEXT, "B")],
    ):
        assert len([*flaws(planted)]) == 1


def test_every_sentence_is_in_every_language_with_the_same_values():
    for key, texts in WORDS.items():
        assert [*texts] == [*sheet.LANGUAGES], key
        fields = [{name for _, name, *_ in string.Formatter().parse(it)} for it in texts.values()]
        assert len({frozenset(names - {None}) for names in fields}) == 1, key


def test_every_kind_of_item_has_words():
    from_elsewhere = {"setting", "value", "motion", "guest", "letter"}
    worded = {key.split(".")[1] for key in words.messages("en") if key.startswith("item.")}
    assert set(get_args(seat.ChoiceKind)) - from_elsewhere == worded


def test_a_hand_reads_as_the_row_the_news_and_the_cards():
    beaten = {
        language: glass.lines(sheet.pages(language)["hand beaten"]) for language in ("en", "sv")
    }
    assert beaten["en"] == ["7  Q  K  10", "Bo was 12 ms quicker", "Q  Q  10  4"]
    assert beaten["sv"][1] == "Bo var 12 ms före"


def test_a_motion_is_put_to_those_who_have_not_opened_the_menu():
    assert glass.lines(sheet.pages("en")["vote"])[1:3] == ["End the game?", "READY agrees"]


def test_someone_in_line_is_told_to_sit_once_a_seat_is_free():
    table = Seated()
    table.push(waiting := table.switch_on("Eve"), "ready", wait=2)
    assert "in line" in " ".join(waiting.panel.lines)
    table.host("stand_up", seat=1)
    table.run(3)
    assert table.shown(waiting).place_in_line
    assert "to sit down" in " ".join(waiting.panel.lines)


def test_a_script_reads_the_lines_that_reached_the_handset():
    table = Seated(NEARLY).start()
    panel = table.handsets[1].panel
    assert (panel.text, panel.lines) == ("8882", ["8  K  K  K", "R takes, H gives", "8  8  8  2"])
    table.tap(1, "r1", "h4", wait=0.06)
    assert table.handsets[1].panel.lines[::2] == ["K  K  K", "8  8  8  8"]  # the 2 is still veiled
    table.host("set", key="language", value="et")
    table.run(0.2)
    assert table.handsets[1].panel.lines[:2] == ["2  K  K  K", "R võtab, H annab"]


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        *((name, name) for name in ("Åsa", "Christopher", "Ελένη", "Дмитрий", "Nguyễn", "D’Arcy")),  # noqa: RUF001
        ("A\N{COMBINING RING ABOVE}sa", "Åsa"),
        ("Bo 🩷", "Bo"),
        ("Ṣọlá", "Sọlá"),
        ("王小明", f"{drawings.FACES[6]} Guest 7"),
        ("Li 李", f"{drawings.FACES[6]} Guest 7"),
        ("🩷", f"{drawings.FACES[6]} Guest 7"),
        (drawings.FACES[1], f"{drawings.FACES[6]} Guest 7"),
        ("{name}", "{name}"),
    ],
)
def test_a_name_is_whole_or_else_a_face_and_a_stand_in(name, shown):
    assert words.Words("en", {name: 6}).name(name) == shown


def test_the_widest_name_breaks_no_page():
    name = "Щ" * 16
    for own, view, handset in sheet.looks().values():
        own = replace(own, holder=seat.Holder(name, 0, True), partner=name)
        assert not [*flaws(page_of(own, view, handset), may_cut=True)]


def test_no_two_faces_are_alike():
    assert len({drawings.face(number).tobytes() for number in range(seat.FACES)}) == seat.FACES


def test_the_glow_is_the_same_for_any_hand_and_nearly_so_for_a_refused_show():
    own, view, handset = sheet.looks()["hand tip 0"]
    for armed in (None, 2):
        hands = [*(rank * 4 for rank in RANKS), "A7TQ"]
        pages = (page_of(replace(own, hand=hand, armed=armed), view, handset) for hand in hands)
        assert len(set(map(lit, pages))) == 1
    refused = replace(own, flashes=(seat.Denied("holds_set"),))
    usual = lit(page_of(own, view, handset))
    assert lit(page_of(refused, view, handset)) == pytest.approx(usual, rel=0.05)


def test_a_signal_changes_neither_partners_page():
    table = Seated(EIGHTS).start()
    before = {number: handset.panel.page for number, handset in table.handsets.items()}
    table.hold(1, "signal", 0.5)
    assert table.buzzes(3) == 1
    for number, panels in table.panels.items():
        assert {panel.page for panel in panels} <= {before[number]}


@pytest.mark.parametrize("language", ["en", "sv", "et"])
def test_the_coachs_word_of_a_set_glows_like_its_other_words(language):
    own, view, handset = sheet.looks()["hand tip 0"]
    lessons = map(seat.Lesson, ("signal", "ready", "kemps", "stop"))
    pages = (page_of(replace(own, lesson=it, language=language), view, handset) for it in lessons)
    with_a_set, *others = map(lit, pages)
    assert others == [pytest.approx(with_a_set, rel=0.05)] * 3
