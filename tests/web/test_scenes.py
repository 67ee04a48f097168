"""Every scene, drawn from a real view: what it says and does, and what axe-core finds in it."""

from itertools import cycle
from pathlib import Path

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from PIL import Image
from playwright.sync_api import expect

from kemps.display import glass
from kemps.timing.scheduler import MS
from kemps.web.access import phone_id
from kemps_core.protocol import buttons
from kemps_core.protocol.messages import Press
from tests.support.browser import INSECURE_HOST, LAPTOP, PHONE, TV, Tab
from tests.support.waiting import PATIENCE, until
from tests.web import gallery

pytestmark = pytest.mark.browser

RECORD = Path(__file__).parents[1] / "fixtures" / "record-v1.jsonl"
IS_LIT = """(path) => Array.from({ length: 128 * 64 }, (_, n) =>
    path.isPointInFill(new DOMPoint((n % 128) + 0.5, Math.floor(n / 128) + 0.5)))"""
# These differ from another shot only in their words or their number of seats.
ALIKE = {"lobby-alone", "lobby-line", "hand-6", "pause", "reveal-8", "reveal-long-4"} | {
    "coach-buzz",
    "coach-take",
    "cup-betting",
    "game-over-solo",
}

_SERIOUS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
  .filter(({ impact }) => impact === "serious" || impact === "critical")
  .map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 120)} ${nodes[0].failureSummary}`)"""
SET_HIDDEN = """hidden => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def serious_findings(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    return page.evaluate(_SERIOUS)


def tour(hub, page, shots, holder=None):
    """The change of language shows when each has been drawn."""
    for (name, shot), language in zip(shots.items(), cycle(("sv", "et"))):
        hub.show(shot, language, holder)
        page.wait_for_function("code => document.documentElement.lang === code", arg=language)
        assert serious_findings(page) == [], name


def test_the_table(browser, shots):
    with gallery.gallery(shots["hand"], lan=True, drawn=False) as hub, Tab(browser, TV) as tab:
        page = tab.page
        page.goto(hub.host_address)
        expect(page.get_by_role("button", name="Host's menu")).to_be_visible()
        assert "#" not in page.url
        expect(page.locator(".stakes")).to_have_text("Five letters lose")
        tour(hub, page, {name: shot for name, shot in shots.items() if name not in ALIKE})

        hub.show(shots["reveal"])
        expect(page.locator(".verdict")).to_contain_text(
            "Ada held queens for 3.2 s. Linnéa's STOP KEMPS was 84 ms late."
        )
        expect(page.locator(".evidence")).to_contain_text("without four of a kind: Bo.")
        hub.show(shots["hand"])
        expect(page.locator(".announcement")).to_have_text("Ada beat Bo by 3 ms")

        hub.show(shots["lobby-4"])
        for button in ("How to play", "Host's menu", "Rename or move Ada"):
            page.get_by_role("button", name=button).click()
            assert serious_findings(page) == [], button
            page.keyboard.press("Escape")


def test_the_hosts_buttons_give_their_commands(browser, shots, given):
    spare = shots["pause-missing"].view.spares[0].id
    menu, bo = "Host's menu", "Rename or move Bo"
    clicks = [
        ("lobby-4", ["Duel"], {"do": "duel"}),
        ("lobby-4", [bo, "4 · Free"], {"do": "move", "seat": 2, "to": 4}),
        ("lobby-4", [bo, "Deals"], {"do": "dealer", "seat": 2}),
        ("lobby-4", [bo, "Free the seat"], {"do": "unseat", "guest": 2}),
        ("lobby-4", [menu, "lag: more"], {"do": "set", "key": "screen_lag_ms", "value": 50}),
        ("hand", [menu, "Eesti"], {"do": "set", "key": "language", "value": "et"}),
        ("pause-missing", ["to Spare"], {"do": "give_seat", "seat": 2, "to": spare}),
        ("pause-missing", ["to a bot"], {"do": "give_seat", "seat": 2, "to": "bot"}),
        ("reveal", ["Table talk", "Team B loses"], {"do": "table_talk", "team": "B"}),
        ("reveal", [menu, "End the game", "To the lobby"], {"do": "lobby"}),
        ("reveal", ["Table talk", "No case"], {"do": "resume"}),
        ("game-over", ["Rematch"], {"do": "proceed"}),
        ("game-over", ["Yes"], {"do": "accept"}),
        ("game-over-rotation", ["End the evening"], {"do": "finish"}),
        ("lobby-6", ["Detroit"], {"do": "way", "name": "detroit"}),
        ("lobby-6", [bo, "Relaxed"], {"do": "pace", "guest": 2, "value": "relaxed"}),
        ("lobby-guests", ["Add a guest", "Take Mo out"], {"do": "leave", "name": "Mo"}),
        ("lobby-guests", ["Add a guest", "Mai 7/12"], {"do": "guest", "name": "Mai"}),
        (
            "lobby-guests",
            ["Add a guest", "Forget Olle", "Forget"],
            {"do": "forget", "name": "Olle"},
        ),
    ]
    with gallery.gallery(shots["hand"], lan=False, drawn=False) as hub, Tab(browser, TV) as tab:
        tab.page.goto(hub.host_address)
        for shot, labels, command in clicks:
            hub.show(shots[shot])
            tab.page.wait_for_selector(f"[data-scene={shots[shot].view.scene.scene}]")
            for label in labels:
                tab.page.get_by_role("button", name=label).click()
            while given.get(timeout=PATIENCE) != command:
                pass
            tab.page.keyboard.press("Escape")


def test_the_page_does_only_what_the_host_meant(browser, shots, given):
    def next_command():
        return given.get(timeout=PATIENCE)

    with gallery.gallery(shots["reveal"], lan=True, drawn=True) as hub, Tab(browser, LAPTOP) as tab:
        page = tab.page
        page.goto(hub.host_address)
        page.get_by_role("button", name="Go on").dblclick()
        assert next_command() == {"do": "proceed"}

        hub.show(shots["hand"], holder=hub.id)
        expect(page.locator("header .join img")).to_be_visible()
        page.get_by_role("button", name="How to play").click()
        assert next_command() == {"do": "pause"}
        page.keyboard.press("Escape")
        assert next_command() == {"do": "resume"}
        page.keyboard.down("Space")  # is READY again, and not the help's button
        expect(page.locator(".key.down")).to_have_attribute("data-button", "ready")
        page.keyboard.up("Space")

        for hidden, command in ((True, "pause"), (False, "resume")):
            page.evaluate(SET_HIDDEN, hidden)
            assert next_command() == {"do": command}

        hub.show(shots["lobby-pairing"])
        expect(page.locator(".notice")).to_contain_text("K7XP")
        page.get_by_role("button", name="Let it in").click()
        assert next_command() == {"do": "pair", "code": "K7XP", "admit": True}

        hub.show(shots["lobby-4"])
        page.get_by_role("button", name="Rename or move Bo").click()
        page.get_by_role("textbox", name="Name").fill("Bosse")
        page.keyboard.press("Escape")
        assert next_command() == {"do": "rename", "guest": 2, "name": "Bosse"}


def test_the_drawn_handset(browser, shots):
    with gallery.gallery(shots["hand"], lan=False, drawn=True) as hub, Tab(browser, LAPTOP) as tab:
        tab.page.goto(hub.host_address)
        hub.show(shots["hand"], holder=hub.id)
        expect(tab.page.locator(".display")).to_have_attribute("data-text", "QQQ4")
        lit = glass.picture(shots["hand"].panel.page).convert("L").tobytes()
        assert tab.page.locator(".oled path").evaluate(IS_LIT) == [*map(bool, lit)]
        hub.show(shots["hand-cass"], holder=hub.id)
        expect(tab.page.locator(".led[data-colour=blue] .icon")).to_be_visible()
        some = {name: shots[name] for name in ("lobby-alone", "coach-take", "hand-stopped")}
        tour(hub, tab.page, some, hub.id)


def test_a_phone(browser, shots):
    with gallery.gallery(shots["hand"], lan=True, drawn=False) as hub, Tab(browser, PHONE) as tab:
        page = tab.page
        page.add_init_script(f"sessionStorage['kemps.seat'] = '{gallery.PHONE_TOKEN}'")
        page.goto(hub.address + "join")
        page.get_by_label("Your name").fill("Ada")
        assert serious_findings(page) == []
        page.keyboard.press("Enter")
        expect(page.locator("main")).to_have_attribute("data-state", "joined")
        some = {name: shots[name] for name in ("lobby-4", "hand", "reveal", "pause-missing")}
        tour(hub, page, some, phone_id(gallery.PHONE_TOKEN))


def test_a_phone_on_plain_http_stamps_touches_and_leaves_while_it_is_locked(
    browser, shots, monkeypatch
):
    monkeypatch.setattr("socket.gethostname", lambda: INSECURE_HOST)
    with gallery.gallery(shots["hand"], lan=True, drawn=False) as hub, Tab(browser, PHONE) as tab:
        page, presses = tab.page, []
        hub.switchboard.on_press = presses.append
        page.goto(hub.address.replace("127.0.0.1", INSECURE_HOST) + "join")
        assert not page.evaluate("isSecureContext")
        origin_ms, loaded_ms = page.evaluate("[performance.timeOrigin, performance.now()]")
        page.get_by_role("button", name="Join").tap()
        page.wait_for_function("() => document.querySelector('video.awake')?.paused === false")
        (remote,) = until(lambda: [*hub.switchboard.remotes.values()])
        until(lambda: remote.present)

        # This touch reaches the page at once, but says that it came as the page was loaded.
        sent, receive = [], remote.receive
        remote.receive = lambda message, at: (sent.append(message), receive(message, at))
        box = page.locator("[data-button=r2]").bounding_box()
        touch = {"touchPoints": [{"x": box["x"] + 9, "y": box["y"] + 9}], "type": "touchStart"}
        devtools = tab.context.new_cdp_session(page)
        touch["timestamp"] = (origin_ms + loaded_ms) / 1000
        before_ms = page.evaluate("performance.now()")
        devtools.send("Input.dispatchTouchEvent", touch)
        until(lambda: presses)
        press = next(message for message in sent if isinstance(message, Press))
        assert press.button == buttons.ROW[1]
        assert press.at < (before_ms - 1) * MS < press.now

        page.evaluate(SET_HIDDEN, True)
        until(lambda: not remote.link)
        page.evaluate(SET_HIDDEN, False)
        until(lambda: remote.present)
        assert len(presses) == 1

        second_tab = tab.context.new_page()
        second_tab.goto(page.url)
        expect(second_tab.get_by_label("Your name")).to_be_visible()
        expect(page.locator("main")).to_have_attribute("data-state", "joined")


def test_a_record_on_the_screen(browser, kemps):
    _, address = kemps("replay", RECORD, "--screen")
    with Tab(browser, TV) as tab:
        page = tab.page
        page.goto(address)
        expect(page.locator("footer")).to_contain_text("Game 1, hand 1 (1 of")
        assert serious_findings(page) == []
        first = page.locator(".lanes").inner_html()
        page.get_by_role("button", name="Next").click()
        expect(page.locator("footer")).to_contain_text("Game 2, hand 1 (2 of")
        assert page.locator(".lanes").inner_html() != first
        page.keyboard.press("ArrowLeft")
        expect(page.get_by_role("button", name="Previous")).to_be_disabled()
        expect(page.locator(".game-ending")).to_be_visible()
        assert page.locator(".lanes").inner_html() == first


def test_the_podium_is_saved_as_one_picture(browser, shots):
    with (
        gallery.gallery(shots["cup-podium"], lan=False, drawn=False) as hub,
        Tab(browser, TV) as tab,
    ):
        tab.page.goto(hub.address)
        with tab.page.expect_download() as saved:
            tab.page.get_by_role("button", name="Save a picture").click()
        with Image.open(saved.value.path()) as picture:
            assert (picture.format, picture.size) == ("PNG", (1080, 1350))
            assert picture.convert("RGB").getpixel((620, 880)) == (255, 224, 102)  # the top step
