"""Menus that are tapped, regulars and the Pause button, at the real `kemps sim`."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.browser import LAPTOP, PHONE, Tab
from tests.support.waiting import until
from tests.web import gallery

pytestmark = pytest.mark.browser

# Each drawing takes longer than a chord may.
_BUSY = """const set = Element.prototype.setAttribute;
Element.prototype.setAttribute = function (name, value) {
  for (const end = performance.now() + 60 * /\\bdown\\b/.test(value); performance.now() < end; );
  set.call(this, name, value);
};"""


def tap(page, *labels):
    for label in labels:
        page.get_by_role("button", name=label).tap()


def test_a_phone_runs_its_menu_by_taps_and_is_remembered_next_week(browser, kemps, home):
    hub, address = kemps("sim", "--lan")
    with Tab(browser, PHONE) as tab:
        page = tab.page
        page.goto(address.partition("#")[0] + "join")
        page.get_by_label("Your name").fill("Adda")
        page.keyboard.press("Enter")
        expect(page.locator(".own .name")).to_have_text("Adda")
        tap(
            page,
            "This phone's menu",
            "Give me more time",
            "Signals: Hidden",
            "Tell",
            "Say who I am",
        )
        page.get_by_role("textbox", name="Correct my name").fill("Ada")
        page.keyboard.press("Enter")
        expect(page.locator(".own .name")).to_have_text("Ada")
        expect(page.locator(".happening")).to_contain_text("Bluff")
        assert page.evaluate("localStorage['kemps.name']") == "Ada"  # which it will come back with
    until(lambda: '"Ada"' in (home / "regulars.json").read_text())
    hub.kill()

    _, address = kemps("sim", "--lan")
    with Tab(browser, PHONE) as tab:
        page = tab.page
        page.goto(address.partition("#")[0] + "join")
        expect(page.locator(".pick")).to_have_text(["I am Ada"])
        tap(page, "I am Ada")
        expect(page.locator(".own .name")).to_have_text("Ada")
        tap(page, "This phone's menu")
        expect(page.get_by_role("button", name="Back to normal pace")).to_be_visible()


def test_a_file_of_regulars_that_cannot_be_read_stops_no_party_and_is_kept(browser, kemps, home):
    (home / "regulars.json").write_text("{oops")
    _, address = kemps("sim")
    with Tab(browser, LAPTOP) as tab:
        page = tab.page
        page.goto(address)
        expect(page.locator(".notice")).to_contain_text("Nobody is remembered tonight.")
        for label in ("My menu", "Say who I am"):
            page.locator(".player").get_by_role("button", name=label).click()
        page.get_by_role("textbox", name="A new name").fill("Ada")
        page.keyboard.press("Enter")
        expect(page.locator('[data-seat="1"] .name')).to_have_text("Ada")
        page.locator("[data-button=ready]").click()  # the menu has made way for the handset
        expect(page.locator(".buzz")).to_be_visible()  # a newcomer's sample
    assert (home / "regulars.json").read_text() == "{oops"


@pytest.mark.parametrize("on_a_phone", [False, True], ids=["drawn", "phone"])
def test_pause_is_one_chord_however_busy_the_computer(browser, shots, on_a_phone):
    sent = []
    with (
        gallery.gallery(shots["hand"], lan=True, drawn=not on_a_phone) as hub,
        Tab(browser, PHONE if on_a_phone else LAPTOP) as tab,
    ):
        page = tab.page
        page.on(
            "websocket", lambda ws: ws.on("framesent", lambda text: sent.append(json.loads(text)))
        )
        page.add_init_script(f"{gallery.AS_SEAT_1}; {_BUSY}")
        page.goto(hub.address + "join" if on_a_phone else hub.host_address)
        page.wait_for_selector("[data-state=joined]" if on_a_phone else ".tools")
        holder = gallery.phone_id(gallery.PHONE_TOKEN) if on_a_phone else hub.id
        while not page.locator(".chord:enabled").count():
            hub.show(shots["hand"], holder=holder)
        page.locator(".chord").click()
        while len(edges := [one for one in sent if one["type"] in ("press", "contact")]) < 4:
            page.wait_for_timeout(20)
    if on_a_phone:
        assert len({(press["at"], press["presses"]) for press in edges[:4]}) == 1
    else:
        assert (edges[0]["button"], edges[0]["also"]) == ("h1", ["h2", "h3", "h4"])


def test_the_host_says_that_a_player_is_a_regular_and_the_player_is_not_renamed(
    browser, kemps, home
):
    (home / "regulars.json").write_text('{"version": 1, "regulars": [{"name": "Mai"}]}')
    _, address = kemps("sim")
    with Tab(browser, LAPTOP) as tab:
        page = tab.page
        page.goto(address)
        page.get_by_role("textbox", name="A new name").fill("Ada")
        page.keyboard.press("Enter")
        page.get_by_role("button", name="Rename or move Ada").click()
        page.get_by_role("dialog").get_by_role("button", name="Mai").click()
        expect(page.locator('[data-seat="1"] .name')).to_have_text("Mai")
        expect(page.locator(".line bdi")).to_have_text(["Ada"])
