"""Phones as guests bring them, on networks that we did not choose, in real Chromium."""

import io
from contextlib import ExitStack
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from kemps.api.events import TellEvent
from kemps.web import invitation
from kemps.web.access import RoomCode, phone_id
from kemps_core.protocol import buttons
from tests.support import proxy
from tests.support.browser import INSECURE_HOST, IPHONE, PHONE, TV, Tab
from tests.support.screen import Screen
from tests.support.waiting import until
from tests.web import gallery, layout
from tests.web.test_party import RANKS
from tests.web.test_scenes import SET_HIDDEN

pytestmark = pytest.mark.browser

HOLDER = phone_id(gallery.PHONE_TOKEN)
# Headless Chromium has no screen, and refuses the real one.
_WAKE_LOCKS = """if (navigator.wakeLock) navigator.wakeLock.request = async () => {
  (window.locks ??= []).push({ released: false });
  return locks.at(-1);
};"""


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def seated(browser, shots, stack):
    """Gives a gallery, and the tab of the phone in its first seat."""

    def open_phone(script="", **options):
        hub = stack.enter_context(gallery.gallery(shots["hand"], lan=True, drawn=False))
        tab = stack.enter_context(Tab(browser, PHONE, **options))
        tab.page.add_init_script(f"{gallery.AS_SEAT_1}; {script}")
        tab.page.goto(hub.address + "join")
        tab.page.wait_for_selector("[data-state=joined]")
        hub.show(shots["hand"], holder=HOLDER)
        expect(tab.page.locator(".display")).to_have_attribute("data-text", "QQQ4")
        return hub, tab

    return open_phone


def test_a_phone_is_enough_with_no_television(seated, shots):
    hub, tab = seated()
    page = tab.page
    shots = shots | {
        "tell": shots["hand"]._replace(view=replace(shots["hand"].view, events=(TellEvent(2),)))
    }
    for shot, where, text in [
        ("hand", '[data-seat="4"]', "LinnéaR4"),
        ("hand", ".happening", "Ada beat Bo by 3 ms"),
        ("hand", ".team-B .score", "KE···"),
        ("hand-cash", ".count", "321"),
        ("hand-last-call", ".happening", "Last call!"),
        ("hand-waiting", ".happening", "Waiting for Bo"),
        ("hand-stopped", ".happening", "Maximiliana Wolf, which team has four?"),
        ("tell", ".tells", "Bo"),
        ("pause-missing", ".happening", "Waiting for Bo"),
        ("pause-vote", ".happening", "Stop waiting: 1/3"),
        ("pause-ending", ".count", "321"),
        ("reveal", ".happening", "Kärt called KEMPSRightAda held queens for 3.2 s."),
        ("reveal", '[data-seat="1"]', "Q Q Q Q"),
        ("game-over", ".happening", "Team A wins!"),
        ("podium", ".happening", "Won 1 of"),
        ("duel-go", ".happening", "Now!"),
        ("duel-done", '[data-seat="2"]', "ms"),
        ("lobby-4", ".happening", "Secret buzz"),
    ]:
        hub.show(shots[shot], holder=HOLDER)
        expect(page.locator(where)).to_contain_text(text)
    hub.show(shots["hand"], holder=HOLDER)
    expect(page.locator("[data-button=r4] .avatar.team-B")).to_be_visible()
    hub.show(shots["hand-last-call"], holder=HOLDER)
    expect(page.locator(".happening .fuse i")).to_be_attached()


def test_no_hold_or_pinch_is_a_gesture_to_the_system(seated):
    """Android ticks when it makes a long press of a touch. This Chromium makes a click of one."""
    hub, tab = seated(is_mobile=True)
    page, devtools, presses = tab.page, tab.context.new_cdp_session(tab.page), []
    hub.switchboard.on_press = presses.append
    until(lambda: hub.switchboard.remotes[HOLDER].present)
    page.evaluate("""() => {
      window.made = new Set();
      for (const type of ["contextmenu", "selectstart", "click"])
        addEventListener(type, (event) => event.isTrusted && made.add("gesture"), true);
    }""")

    def touch(phase, *points):
        fingers = [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(points)]
        devtools.send("Input.dispatchTouchEvent", {"type": f"touch{phase}", "touchPoints": fingers})

    def hold_and_pinch(*selectors):
        for selector in selectors:
            box = page.locator(selector).first.bounding_box()
            touch("Start", (box["x"] + 20, box["y"] + 9))
            page.wait_for_timeout(600)
            touch("End")
        for step in range(6):
            touch("Move" if step else "Start", (170 - 25 * step, 170), (210 + 25 * step, 170))
        touch("End")
        return page.evaluate("[made.size > 0, String(getSelection()), visualViewport.scale > 1]")

    assert hold_and_pinch("[data-button=signal]", ".sides .name", ".pin") == [False, "", False]
    assert [press.button for press in presses] == [buttons.SIGNAL] * 2
    expect(page.locator(".pin")).to_have_attribute("aria-pressed", "true")

    page.evaluate("""() => {
      addEventListener("touchstart", (event) => event.stopPropagation(), true);
      document.querySelector(".phone").style.touchAction = "auto";
    }""")
    assert hold_and_pinch("[data-button=signal]") == [True, "", True], "without the remedy"


def light(page):
    """Each pixel, as the light that it gives off."""
    pixels = np.asarray(Image.open(io.BytesIO(page.screenshot())).convert("RGB")) / 255
    return np.where(pixels < 0.04045, pixels / 12.92, ((pixels + 0.055) / 1.055) ** 2.4)


def buzz(hub, pattern=0):
    hub.run(hub.switchboard.remotes[HOLDER].buzz, pattern)


def test_an_iphones_cue_is_large_and_moves_but_its_glow_does_not_change(seated, shots):
    hub, tab = seated(
        IPHONE
        + "window.later = setTimeout; setTimeout = (run, ms) => later(run, ms === 5000 ? 1e5 : ms);"
    )
    page, luminance = tab.page, [0.2126, 0.7152, 0.0722]
    hub.show(shots["hand-waiting"], holder=HOLDER)
    expect(page.locator(".coach")).to_contain_text("keys flash")
    stop_at = "ms => document.getAnimations().forEach((it) => { it.pause(); it.currentTime = ms })"
    page.evaluate(stop_at, 0)
    quiet = light(page)

    buzz(hub)
    page.wait_for_selector(".signalled")
    phases = []
    for ms in (10, 210):
        page.evaluate(stop_at, ms)
        phases.append(light(page))
    moving = np.abs((phases[0] - phases[1]) @ luminance) > 0.5
    assert moving.mean() > 0.06
    for phase in phases:
        assert phase.mean((0, 1)) == pytest.approx(quiet.mean((0, 1)), rel=0.02)

    hub.show(shots["reveal"], holder=HOLDER)
    expect(page.locator(".signalled")).to_have_count(0)


def test_a_signal_sounds_only_in_an_earphone_that_was_asked_for(seated):
    count = "const start = OscillatorNode.prototype.start; window.tones = 0;"
    count += "OscillatorNode.prototype.start = function () { tones++; start.call(this) };"
    hub, tab = seated(IPHONE + count)
    page = tab.page
    buzz(hub)
    page.wait_for_selector(".signalled")
    assert page.evaluate("tones") == 0
    page.get_by_role("button", name="This phone's menu").tap()
    page.get_by_role("button", name="earphone").tap()
    page.wait_for_function("() => tones === 1")  # to try it
    page.get_by_role("button", name="Back to the game").tap()
    buzz(hub)
    page.wait_for_function("() => tones === 2")


def join(browser, stack, link, name, **options):
    page = stack.enter_context(Tab(browser, PHONE, **options)).page
    page.add_init_script(_WAKE_LOCKS)
    page.goto(link)
    if name:
        page.get_by_label("Your name").fill(name)
        page.keyboard.press("Enter")
        expect(page.locator(".sides .own")).to_contain_text(name)
    return page


def tap(page, *names):
    for name in names:
        page.locator(f"[data-button={name}]").tap(force=True)


def hand_of(page):
    expect(page.locator(".display")).to_have_attribute("data-text", RANKS)
    return page.locator(".display").get_attribute("data-text")


def test_a_phone_that_lost_its_storage_gets_its_hand_back_only_by_a_vote(
    browser, kemps, stack, tmp_path
):
    (house := tmp_path / "house.toml").write_text('tutorial = false\nbots = "novice"\n')
    _, address = kemps("sim", "--lan", "--seed", 1, "--config", house)
    link = address.partition("#")[0] + "join"
    ada, bo = (join(browser, stack, link, name) for name in ("Ada", "Bo"))
    feed = Screen(address)

    def seat_of(name):
        return next(
            (s["seat"] for s in feed["seats"] if (s["player"] or {}).get("name") == name), 0
        )

    for page, name in ((ada, "Ada"), (bo, "Bo")):
        tap(page, "r1")
        until(lambda name=name: seat_of(name))
    for page in (ada, bo):
        tap(page, "ready")
    dealt = hand_of(ada)
    ada.close()

    again = join(browser, stack, link, None)
    sent = []
    again.on("websocket", lambda ws: ws.on("framereceived", lambda text: sent.append(text)))
    again.get_by_role("button", name="I am Ada").tap()
    expect(again.locator(".coach")).to_contain_text("Ask the others for your seat, Ada.")
    tap(again, "h2", "ready", "r1")
    again.locator(".pin").tap()
    tap(again, "h1", "h2", "h3", "h4")
    expect(bo.locator(".coach")).to_contain_text("Is Ada back on another device?")
    tap(bo, "h2")
    expect(bo.locator(".coach")).to_contain_text("Ada is back: return the seat?")
    assert any('"face"' in text for text in sent)
    assert not any(dealt in text for text in sent)

    tap(bo, "ready")
    assert hand_of(again) == dealt
    expect(again.locator(".sides .own .name")).to_have_text("Ada")


def test_the_host_is_advised_and_picks_another_address(browser, shots, stack, monkeypatch):
    monkeypatch.setattr(invitation, "LOOK_EVERY_SECONDS", 0.01)
    monkeypatch.setattr(invitation, "UNANSWERED_AFTER_SECONDS", 0)
    hub = stack.enter_context(gallery.gallery(shots["lobby-alone"], lan=True, drawn=False))
    page = stack.enter_context(Tab(browser, TV)).page
    page.goto(hub.host_address)
    expect(page.locator("header")).to_contain_text("No phone has come yet")
    page.evaluate(layout.FLAWS)
    assert page.evaluate("flaws({})") == []
    before = page.locator(".join .qr").screenshot()
    page.get_by_role("button", name="Help").click()
    expect(page.locator("dialog")).to_contain_text("not a guest network")
    page.get_by_role("button", name="192.168.56.1 · Ethernet 2").click()
    expect(page.get_by_role("link")).to_contain_text("192.168.56.1:")
    page.keyboard.press("Escape")
    page.wait_for_function("() => document.querySelector('.join .qr').naturalWidth")
    assert page.locator(".join .qr").screenshot() != before


def test_a_notice_is_told_in_the_tables_language_and_covers_nothing(browser, stack):
    shot = layout.all_shots()["full-4-notice"]
    hub = stack.enter_context(gallery.gallery(shot, lan=False, drawn=False))
    page = stack.enter_context(Tab(browser, TV)).page
    page.goto(hub.host_address)
    expect(page.locator(".notice")).to_contain_text(shot.view.notices["record"])
    hub.show(shot, "sv")
    expect(page.locator(".notice")).to_contain_text("jsonl: disken är full. Frigör utrymme")
    page.get_by_role("button", name="Stäng").click()
    expect(page.locator(".notice code").first).to_have_text("sudo apt install bluez")


def test_a_table_stays_awake_untouched_and_again_after_being_hidden(browser, shots, stack):
    hub = stack.enter_context(gallery.gallery(shots["hand"], lan=False, drawn=False))
    page = stack.enter_context(Tab(browser, TV)).page
    page.add_init_script(_WAKE_LOCKS)
    page.goto(hub.address)
    page.wait_for_function("() => window.locks?.length === 1")
    page.evaluate("locks[0].released = true")
    page.evaluate(SET_HIDDEN, True)
    page.evaluate(SET_HIDDEN, False)
    page.wait_for_function("() => locks.length === 2")


def test_a_party_through_nginx_with_a_change_of_code(browser, kemps, stack, tmp_path):
    nginx = stack.enter_context(proxy.nginx(tmp_path, INSECURE_HOST))
    _, address = kemps("sim", "--public-url", nginx.url)
    nginx.lead_to(address.partition("/#")[0].rpartition(":")[2])
    far = {"ignore_https_errors": True}
    host = stack.enter_context(Tab(browser, TV)).page
    host.goto(address)
    expect(host.locator(".join")).to_contain_text(f"Room code {(code := RoomCode().text)}")

    phone = join(browser, stack, f"{nginx.url}join?room={code}", "Ada", **far)
    assert phone.evaluate("isSecureContext && locks.length") >= 1
    tv = stack.enter_context(Tab(browser, TV, **far))
    tv.page.goto(nginx.url.rstrip("/"))
    tv.page.get_by_label("Room code").fill(code.lower().replace("-", ""))
    tv.page.keyboard.press("Enter")
    expect(tv.page.get_by_text("View only")).to_be_visible()
    expect(tv.page.locator(".seat .name").first).to_have_text("Ada")
    tv.page.wait_for_function("() => document.querySelector('.qr').naturalWidth")
    assert all(url.startswith(nginx.url.rstrip("/")) for url in tv.requests)

    host.locator(".join").click()
    host.get_by_role("button", name="Change the code").click()
    expect(host.locator(".room-code")).not_to_contain_text(code)
    expect(tv.page.get_by_text("the host has changed it")).to_be_visible()
    phone.reload()
    expect(phone.locator(".sides .own")).to_contain_text("Ada")
    tap(phone, "r2")
    expect(host.locator('[data-seat="2"] .name')).to_have_text("Ada")
    stranger = join(browser, stack, f"{nginx.url}join?room={code}", None, **far)
    stranger.get_by_label("Room code").fill(RoomCode().text)
    stranger.keyboard.press("Enter")
    expect(stranger.get_by_label("Your name")).to_be_visible()
