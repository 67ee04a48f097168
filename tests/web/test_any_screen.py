"""The pages in other colours and scripts, by mouse alone, and when keys and clicks stray."""

import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from kemps.api.sockets import Elapsed
from kemps.web.access import phone_id
from tests.support.browser import LAPTOP, PHONE, TV, Tab
from tests.support.waiting import PATIENCE
from tests.web import gallery, layout
from tests.web.test_scenes import SET_HIDDEN

pytestmark = pytest.mark.browser

HOLDER = phone_id(gallery.PHONE_TOKEN)
# Where on its line each of some words begins.
_LEFTS = """(element, words) => words.map((word) => {
  const range = document.createRange();
  const at = element.firstChild.nodeValue.indexOf(word);
  range.setStart(element.firstChild, at);
  range.setEnd(element.firstChild, at + word.length);
  return range.getBoundingClientRect().left;
})"""


def show(hub, page, shot, holder=None):
    for language in ("sv", "en"):  # the change shows when the view has been drawn
        hub.show(shot, language, holder)
        page.wait_for_selector(f"html[lang={language}]")


def with_scene(shot, **changes):
    return shot._replace(view=replace(shot.view, scene=replace(shot.view.scene, **changes)))


def test_the_table_in_forced_colours_and_in_the_middle_of_a_countdown(browser, shots, monkeypatch):
    monkeypatch.setattr(gallery.Gallery, "elapsed", lambda _: Elapsed(countdown_ms=2000))
    with (
        gallery.gallery(shots["hand-cash"], lan=False, drawn=False) as hub,
        Tab(browser, TV, forced_colors="active") as tab,
    ):
        page = tab.page
        page.goto(hub.address)
        delay = "digit => parseFloat(getComputedStyle(digit).animationDelay)"
        assert page.locator(".digit").last.evaluate(delay) <= 0

        show(hub, page, shots["hand"])
        paint = "tile => getComputedStyle(tile).backgroundColor"
        lit = page.locator(".scores .tile.lit").first.evaluate(paint)
        assert lit == page.evaluate("getComputedStyle(document.body).color")
        assert lit != page.locator(".scores .tile:not(.lit)").first.evaluate(paint)


def test_what_looks_clickable_is(browser, shots, given, monkeypatch):
    closed = []
    monkeypatch.setattr(gallery.Gallery, "contact", lambda _, *edge: closed.append(edge))
    with gallery.gallery(shots["hand"], lan=False, drawn=True) as hub, Tab(browser, LAPTOP) as tab:
        page = tab.page
        page.goto(hub.host_address)
        page.wait_for_selector(".tools")
        stopped = with_scene(shots["hand-stopped"], halted_by=1)
        for shot, where, button in [(stopped, ".suspects li", 1), (shots["duel-go"], ".duel", 0)]:
            show(hub, page, shot, hub.id)
            page.wait_for_selector(".oled")
            page.locator(where).first.click()
            while ([button], True) not in closed:
                page.wait_for_timeout(20)

        show(hub, page, shots["pause"], hub.id)
        page.locator(".motions").get_by_text("Play on").click()
        assert given.get(timeout=PATIENCE) == {"do": "resume"}

        show(hub, page, shots["podium"])
        page.get_by_role("button", name="A new evening").click()
        expect(page.get_by_role("dialog")).to_contain_text("Start a new evening?")
        assert given.empty()
        page.get_by_role("dialog").get_by_role("button", name="A new evening").click()
        assert given.get(timeout=PATIENCE) == {"do": "proceed"}

        show(hub, page, shots["lobby-guests"], hub.id)
        expect(page.locator(".keycap:empty")).to_have_count(0)
        expect(page.locator(".coach .keycap")).to_have_text("E")


def test_the_screen_leaves_nothing_out(browser):
    shots = layout.all_shots()
    with gallery.gallery(shots["hand"], lan=False, drawn=False) as hub, Tab(browser, TV) as tab:
        page = tab.page
        page.goto(hub.host_address)
        for shot, where, text in [
            ("lobby-who", "footer .button", ["Duel", "Start"]),
            ("full-4-game-over", "footer .button", ["Rematch"]),
            ("full-4-game-over", ".standings li:last-child", re.compile(r"^\+\d+$")),
            ("cup-betting", ".mark.dealer", "Dealer: Jaan"),
            ("game-over-solo", ".between", []),
            ("lobby-4", ".tabs [aria-pressed=true]", "House rules"),
        ]:
            show(hub, page, shots[shot])
            expect(page.locator(where)).to_have_text(text)

        page.get_by_role("button", name="Guests").click()
        setting = shots["lobby-setting"]
        assert setting.view.scene.cursor == shots["lobby-4"].view.scene.cursor
        show(hub, page, setting)
        expect(page.locator("[data-rule=signals]")).to_be_visible()


def test_a_phone_on_its_side_asks_for_a_name_beside_those_that_it_knows(browser, shots):
    with (
        gallery.gallery(shots["lobby-line"], lan=True, drawn=False) as hub,
        Tab(browser, (568, 260)) as tab,
    ):
        tab.page.goto(hub.address + "join")
        expect(tab.page.get_by_label("Your name")).to_be_in_viewport(ratio=1)
        expect(tab.page.locator(".pick").first).to_be_in_viewport()


def test_stray_keys_and_clicks_do_nothing_and_a_reload_leaves_no_pause(browser, shots, given):
    line = shots["lobby-guests"]
    with gallery.gallery(line, lan=False, drawn=True) as hub, Tab(browser, LAPTOP) as tab:
        page = tab.page
        page.add_init_script("performance.now = () => 1")  # so that no typist is slow
        page.goto(hub.host_address)
        page.get_by_role("button", name="Add a guest").click()
        page.get_by_role("button", name="Take Jaan out").click()
        assert given.get(timeout=PATIENCE) == {"do": "leave", "name": "Jaan"}
        show(hub, page, line._replace(view=replace(line.view, line=line.view.line[1:])))
        page.get_by_role("button", name="Take Maximiliana Wolf out").hover()
        page.mouse.down(click_count=2)
        page.mouse.up(click_count=2)

        page.keyboard.type("Ni")  # with no click on the box
        show(hub, page, shots["hand"], hub.id)
        assert given.get(timeout=PATIENCE) == {"do": "guest", "name": "Ni"}
        page.keyboard.down("k")
        page.keyboard.type("p")
        assert page.locator(".key.down").count() == 0
        page.keyboard.up("k")

        page.evaluate(SET_HIDDEN, True)
        assert given.get(timeout=PATIENCE) == {"do": "pause"}
        show(hub, page, shots["pause"], hub.id)
        page.reload()
        assert given.get(timeout=PATIENCE) == {"do": "resume"}


def test_a_phone_shows_what_it_should_and_no_more(browser, shots):
    with gallery.gallery(shots["hand"], lan=True, drawn=False) as hub, Tab(browser, PHONE) as tab:
        page = tab.page
        page.add_init_script(gallery.AS_SEAT_1)
        page.goto(hub.address + "join")
        page.wait_for_selector("[data-state=joined]")

        names = ["דנה", "رنا", "יעל", "علي"]
        over = shots["game-over-rotation"]
        renamed = zip(over.view.scene.next, names, strict=True)
        over = with_scene(over, next=tuple(replace(one, name=name) for one, name in renamed))
        page.set_viewport_size({"width": 1400, "height": 500})  # all on one line
        show(hub, page, over, HOLDER)
        by_team = names[::2] + names[1::2]
        lefts = page.get_by_text("Next game").evaluate(_LEFTS, by_team)
        assert lefts == sorted(lefts)

        show(hub, page, layout.all_shots()["full-4-lobby"], HOLDER)
        expect(page.locator('[data-seat="4"]')).to_contain_text("Dealer · Relaxed")
        show(hub, page, shots["pause"], HOLDER)
        expect(page.locator(".row-keys .card")).to_have_count(0)

        show(hub, page, shots["hand"], HOLDER)
        page.get_by_role("button", name="This phone's menu").tap()
        hub.run(hub.switchboard.remotes[HOLDER].buzz, 0)
        expect(page.locator(".signalled .key.h")).to_have_count(4)
