"""One person at one computer, with the real `kemps sim`."""

import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from kemps.table.row import DEALER_WAITS
from tests.support.browser import LAPTOP, Tab
from tests.support.party import REACTION
from tests.support.screen import Screen
from tests.support.waiting import until

pytestmark = pytest.mark.browser

RANKS = re.compile("^[2-9TJQKA]{4}$")


def test_a_hand_by_keyboard_and_mouse(browser, kemps, tmp_path):
    house = tmp_path / "house.toml"
    house.write_text('opening = "go"\nreveal_seconds = 60\n')
    (idler := tmp_path / "idler.py").write_text("class Idler:\n  def choose(self, sight): pass")
    _, address = kemps("sim", "--seed", 3, "--config", house, "--bots", idler)
    feed = Screen(address)
    with Tab(browser, LAPTOP, listen=True, reduced_motion="no-preference") as tab:
        page = tab.page
        page.goto(address)
        screen, display = page.locator(".screen"), page.locator(".display")

        def key(button):
            return page.locator(f".handset [data-button={button}]")

        expect(display).to_have_attribute("data-text", "A  1")
        page.get_by_role("button", name="Rename or move").click()
        page.get_by_role("textbox", name="Name").press_sequentially("Wes K")  # all handset keys
        page.keyboard.press("Enter")
        expect(page.locator('[data-seat="1"] .name')).to_have_text("Wes K")
        page.get_by_role("button", name="House rules").click()
        page.locator("[data-rule=tutorial] button").click()
        expect(page.locator("[data-rule=tutorial] .choice")).to_have_text("Off")

        page.keyboard.down("s")
        expect(page.locator(".buzz")).to_be_visible()
        page.evaluate("dispatchEvent(new Event('blur'))")
        expect(page.locator(".key.down")).to_have_count(0)
        page.keyboard.up("s")

        key("kemps").click()
        expect(page.locator('[data-seat="1"]')).to_contain_text("Dealer")
        page.keyboard.press("Space")
        expect(page.locator(".coach")).to_contain_text("Open the row")
        dealt = display.get_attribute("data-text")
        assert RANKS.match(dealt)

        page.keyboard.press("Space")
        until(lambda: feed["phase"] == "open")
        slot = next(n for n, laid in enumerate(feed["row"], 1) if laid["card"][0] != dealt[2])
        page.wait_for_timeout(max(DEALER_WAITS) / 1000 + REACTION * 1000)  # a rule; nothing shows
        page.keyboard.type(f"{slot}e")
        expect(display).not_to_have_attribute("data-text", dealt)
        held = display.get_attribute("data-text")
        assert held[:2] + held[3] == dealt[:2] + dealt[3]

        key("kemps").click()
        expect(page.locator(".moment")).to_contain_text("Wes K")
        expect(page.locator(".verdict")).to_contain_text("Wes K called KEMPS")
        told = page.locator(".lane").first.locator("[data-card]").nth(2)
        expect(told).to_have_attribute("data-card", re.compile(f"^{held[2]}"))
        expect(page.locator(".scores .lit")).to_have_count(1)
        page.keyboard.press("Space")
        expect(screen).to_contain_text("Hand 2")

        page.get_by_role("button", name="Hold", exact=True).click()
        for button in ("h1", "h2", "h3", "h4"):
            key(button).click()
        expect(display).to_have_attribute("data-text", "PAUS")
        page.locator("footer").get_by_role("button", name="Resume").click()
        expect(display).to_have_attribute("data-text", RANKS)

        assert all(url.startswith(address.partition("#")[0]) for url in tab.requests)
        assert not any(dealt in text for path, text in tab.received if path == "/feed")


def test_only_the_printed_address_hosts_and_its_browser_remembers(browser, kemps):
    hub, address = kemps("sim")
    bare = address.partition("#")[0]
    with Tab(browser, LAPTOP) as tab:
        page = tab.page
        page.goto(bare)
        page.get_by_role("button", name="How to host").click()
        expect(page.get_by_role("dialog")).to_contain_text("address that the hub printed")

        page.goto(address)
        expect(page.locator(".handset")).to_be_visible()
        hub.kill()
        hub.wait()
        kemps("sim", port=urlsplit(bare).port)
        later = page.context.new_page()
        later.goto(bare)
        expect(later.locator(".handset")).to_be_visible()
