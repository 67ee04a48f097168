"""Nothing on any page is clipped, covered or tiny, in any scene, language or window."""

import json
import re
from contextlib import contextmanager

import pytest

from kemps.web.access import phone_id
from tests.support.browser import IPHONE, TV, Tab
from tests.web import gallery, layout

pytestmark = pytest.mark.browser

# The tightest window of each page. more_browsers.py goes through the others.
WINDOWS = [("table", 960, 540), ("phone", 320, 480), ("phone", 568, 260)]
TOUCHED = ("phone", "tablet")

_TOUR = "([stops, touch]) => tour(JSON.parse(stops), { touch })"
_FONTS = "async () => [...await document.fonts.ready].map(({ status }) => status)"
WIDE_FONT = 'body { font-family: "DejaVu Sans", Verdana }'
LARGE_TEXT = "html { font-size: 32px }"
_RESTYLE = """text => {
  document.adoptedStyleSheets = [new CSSStyleSheet()];
  document.adoptedStyleSheets[0].replaceSync(text);
}"""


@contextmanager
def opened(browser, kind, size=TV):
    """Yields the page, which the test then feeds, and the arguments for its `stops`."""
    first, drawn = gallery.shots()["hand"], kind == "table and handset"
    with (
        gallery.gallery(first, lan=True, drawn=drawn) as hub,
        Tab(browser, size, has_touch=kind in TOUCHED) as tab,
    ):
        page, held = tab.page, {}
        if kind == "phone":
            held = {"holder": phone_id(gallery.PHONE_TOKEN), "route": "/phone"}
            page.add_init_script(f"{gallery.AS_SEAT_1}; {IPHONE}")
            page.goto(hub.address + "join")
            page.wait_for_selector("[data-state=joined]")
        else:
            held = {"holder": hub.id, "route": "/handset"} if drawn else {}
            page.goto(hub.host_address)
            hub.show(first, holder=held.get("holder"))
            page.wait_for_selector(".handset" if drawn else '[aria-label="Host\'s menu"]')
        page.evaluate(_FONTS)
        page.evaluate(layout.FLAWS)
        for route in {"/feed", held.get("route", "/feed")}:
            while not page.evaluate("route => route in hearers", route):
                hub.show(first, holder=held.get("holder"))
        yield page, held


def check(browser, kind, width, height, style="", **some):
    with opened(browser, kind, (width, height)) as (page, held):
        page.evaluate(_RESTYLE, style)
        stops = json.dumps([*layout.stops(**held, **some), *layout.menus(**held)])
        flaws = page.evaluate(_TOUR, [stops, kind in TOUCHED])
    assert not flaws, layout.summary(flaws)


@pytest.mark.parametrize(("kind", "width", "height"), WINDOWS)
def test_every_scene_can_be_read(browser, kind, width, height):
    check(browser, kind, width, height)


def test_a_phone_with_large_text_can_be_read(browser):
    check(
        browser, "phone", 360, 560, LARGE_TEXT, only="^full-[48]-(hand|reveal)$", languages=["en"]
    )


PLANTED = {
    "tiny": ".stakes { font-size: 7px }",
    "clipped: .name": ".plate .name { width: 3rem; white-space: nowrap !important }",
    "clipped: .button": "footer .button { position: relative; top: 2rem }",
    "out of its box": ".rule .why { white-space: nowrap; width: 0 } .menu { width: 10rem }",
    "covered by .menu": ".menu { position: relative; left: -12rem }",
    "covered by .pitch": ".pitch { position: relative; left: -14rem }",
    "too small for a finger": ".tool { min-height: 0 !important; height: 19px }",
    "not filled in": None,
}


def test_each_kind_of_flaw_is_found_when_it_is_planted(browser):
    with opened(browser, "tablet", (1024, 768)) as (page, _):
        stops = json.dumps([*layout.stops(only="^lobby-6$", languages=["en"])])
        assert page.evaluate(_FONTS) == ["loaded"]
        assert page.evaluate(_TOUR, [stops, True]) == []
        for flaw, style in PLANTED.items():
            page.evaluate(_RESTYLE, style or "")
            shown = stops if style else stops.replace("Mohammed", "undefined")
            assert re.search(flaw, layout.summary(page.evaluate(_TOUR, [shown, True]))), flaw
