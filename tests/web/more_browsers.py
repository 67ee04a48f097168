"""The pages in more windows and engines. `.ci/run` names this file, and installs what it needs."""

import os
import re
import shutil
import subprocess
import time
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys

from kemps.web.access import RoomCode, phone_id
from kemps.web.site import STATIC
from tests.support import conda
from tests.support.browser import TV
from tests.support.screen import Screen
from tests.support.television import television
from tests.support.waiting import until
from tests.web import gallery, layout, test_layout

# Selenium's own WebKit driver calls something that Selenium has deprecated.
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr")

SIDEWAYS = (667, 330)
SIGNALLED = ("css selector", ".signalled")


def needed(program):
    return shutil.which(program) or pytest.skip(f"{program} is not on the PATH")


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = needed("firefox-esr")
    options.add_argument("--headless")
    options.set_preference("ui.prefersReducedMotion", 1)
    # What it asks of Mozilla by itself goes nowhere: only loopback has an address.
    options.set_preference("network.dns.forceResolve", "127.0.0.1")
    driver = conda.program("geckodriver", "geckodriver==0.37.1")
    with webdriver.Firefox(options, webdriver.FirefoxService(str(driver))) as browser:
        yield browser


@contextmanager
def webkit():
    """WebKitGTK, which is Safari's engine in another frame. It needs a display."""
    driver = needed("WebKitWebDriver")
    command = [needed("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as display:
        try:
            env = os.environ | {
                "DISPLAY": f":{display.stdout.readline().strip()}",
                "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
                "NO_AT_BRIDGE": "1",
            }
            service = webdriver.WebKitGTKService(driver, env=env)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as browser:
                yield browser
        finally:
            display.terminate()


# Every window that the suite itself leaves out, and a wider font, as a name's fallback may be


@pytest.mark.parametrize(("kind", "width", "height"), test_layout.WINDOWS)
def test_every_scene_can_be_read_in_a_wider_font(browser, kind, width, height):
    test_layout.check(browser, kind, width, height, test_layout.WIDE_FONT)


@pytest.mark.parametrize(
    ("kind", "width", "height"),
    [
        *(("table", *size) for size in [(1280, 720), (960, 1000), (2560, 1080), (3840, 2160)]),
        *(("table and handset", *size) for size in [(1280, 720), (960, 1000), (1024, 768)]),
        ("tablet", 1024, 768),
        *(("phone", *size) for size in [(360, 560), (390, 664), (430, 840), (844, 340)]),
    ],
)
def test_every_scene_can_be_read_in_chromium(browser, kind, width, height):
    test_layout.check(browser, kind, width, height)


# WebKit and Firefox


def wait(browser, script, *arguments):
    """Until the expression is true. Gives its value."""
    return until(lambda: browser.execute_script(f"return {script}", *arguments))


def shown(browser, selector):
    return wait(browser, "document.querySelector(arguments[0])", selector)


def resize(browser, width, height):
    """Neither lets a window be as narrow as a phone, so a phone is tried on its side."""
    browser.set_window_size(width + 50, height + 150)
    wait(browser, f"innerWidth > {width} && innerWidth <= {width + 50}")
    inner = browser.execute_script("return [innerWidth, innerHeight]")
    browser.set_window_size(2 * width + 50 - inner[0], 2 * height + 150 - inner[1])
    wait(browser, f"innerWidth === {width} && innerHeight === {height}")


def press(browser, *buttons, seconds=0.0):
    actions = ActionChains(browser, duration=0)
    for button in buttons:
        actions.click_and_hold(shown(browser, f".key[data-button={button}]")).pause(
            seconds
        ).release()
    actions.perform()


@pytest.mark.parametrize("engine", [webkit, firefox])
def test_a_game_from_the_lobby_to_its_winners(engine, kemps, tmp_path):
    """A phone against bots, while another window hosts."""
    house = tmp_path / "house.toml"
    house.write_text('tutorial = false\nbots = "novice"\nreveal_seconds = 2\nsweep_seconds = 60\n')
    _, address = kemps("sim", "--lan", "--seed", 1, "--config", house)
    feed = Screen(address)

    def insist(act, done):
        """A bot may be first, and a busy computer may pause the game."""
        for _ in range(20):
            until(lambda: not feed["pause"])
            act()
            deadline = time.monotonic() + 1.5
            until(lambda deadline=deadline: done() or time.monotonic() > deadline)
            if done():
                return
        pytest.fail("The presses had no effect.")

    with engine() as browser:
        browser.get(address)
        shown(browser, '[aria-label="Host\'s menu"]')
        wait(browser, "document.querySelector('.qr').naturalWidth")
        table = browser.current_window_handle
        browser.switch_to.new_window("window")
        resize(browser, *SIDEWAYS)
        browser.get(address.partition("#")[0] + "join")
        shown(browser, "input").send_keys("Ada", Keys.ENTER)
        shown(browser, ".sides .own")
        insist(lambda: press(browser, "signal"), lambda: browser.find_elements(*SIGNALLED) != [])
        insist(lambda: press(browser, "ready"), lambda: bool(feed["countdown"]) or feed["hand"] > 0)
        until(lambda: feed["phase"] == "open")

        def swaps():
            return [e for e in feed.events if e["type"] == "swap" and e["seat"] == 1]

        insist(lambda: press(browser, "r2", "h1"), lambda: bool(swaps()))
        shown(browser, f'.display[data-text^="{swaps()[-1]["took"][0]}"]')
        press(browser, "signal", seconds=0.6)
        while feed["scene"] != "game_over":
            until(lambda: feed["scene"] != "reveal")
            insist(lambda: press(browser, "kemps"), lambda: feed["scene"] != "hand")
        stories = [view["story"] for view in feed.views if view["scene"] == "reveal"]
        assert (1, True) in {(s["seat"], s["real"]) for story in stories for s in story["signals"]}
        assert 1 in {story["caller"] for story in stories}

        winners = f"Team {feed['winners'][0]} wins!"
        wait(browser, "document.body.textContent.includes(arguments[0])", winners)
        browser.switch_to.window(table)
        wait(browser, "document.querySelector('.over').textContent.includes(arguments[0])", winners)
        wait(browser, "document.querySelector('footer .primary:enabled')").click()
        until(lambda: feed["scene"] == "hand")


def tour(browser, hub, touch, **held):
    """In one language: Swedish has the longest words."""
    browser.execute_script(layout.FLAWS)
    for route in {"/feed", held.get("route", "/feed")}:
        while not browser.execute_script("return arguments[0] in hearers", route):
            hub.show(gallery.shots()["hand"])
    stops, flaws = [*layout.stops(languages=["sv"], **held)], []
    for first in range(0, len(stops), 10):
        script = "return tour(arguments[0], { touch: arguments[1] })"
        flaws += browser.execute_script(script, stops[first : first + 10], touch)
    return layout.summary(flaws)


@pytest.mark.parametrize("engine", [webkit, firefox])
def test_every_scene_can_be_read(engine, shots):
    with gallery.gallery(shots["hand"], lan=True, drawn=False) as hub, engine() as browser:
        resize(browser, *TV)
        browser.get(hub.host_address)
        shown(browser, '[aria-label="Host\'s menu"]')
        on_the_table = tour(browser, hub, touch=False)

        browser.execute_script(gallery.AS_SEAT_1)
        resize(browser, *SIDEWAYS)
        browser.get(hub.address + "join")
        shown(browser, "[data-state=joined]")
        held = {"holder": phone_id(gallery.PHONE_TOKEN), "route": "/phone"}
        on_the_phone = tour(browser, hub, touch=True, **held)
    assert not on_the_table + on_the_phone, f"{on_the_table}\n{on_the_phone}"


# A television's Chromium


def test_every_scene_can_be_read_on_chromium_77(shots):
    """Under a public URL, not even a page on loopback may host."""
    behind_a_proxy = {"lan": False, "drawn": False, "public_url": "https://games.example"}
    with gallery.gallery(shots["hand"], **behind_a_proxy) as hub, television(77, TV) as tv:
        tv.get(f"{hub.address}?room={RoomCode().text}")
        wait(tv, "Boolean(document.querySelector('.view-only'))")
        wait(tv, "document.querySelectorAll('.well .card').length === 4")
        assert tv.execute_script("return document.querySelector('#too-old').offsetHeight") == 0
        flaws = tour(tv, hub, touch=False)
    assert not flaws, flaws


@pytest.mark.parametrize(
    ("chromium", "page", "remedy"),
    [(73, "", "Connect a laptop to this screen"), (77, "join", "Kemps needs iOS 16")],
)
def test_a_browser_that_is_too_old_says_what_to_do(chromium, page, remedy, shots):
    with (
        gallery.gallery(shots["hand"], lan=True, drawn=False) as hub,
        television(chromium, TV) as tv,
    ):
        tv.get(hub.address + page)
        assert remedy in tv.execute_script("return document.body.innerText")


PLANTED = {
    "lib/view.js": {
        "?.": "WORD?.length;",
        "??": "WORD ?? 1;",
        "a private method": "class A { #b() {} }",
        "replaceAll": "WORD.replaceAll('a', 'b');",
        "hasOwn": "Object.hasOwn({}, 'a');",
        "structuredClone": "structuredClone(1);",
        "await at the top": "await 1;",
    },
    "css/seats.css": {
        "a gap": "a { display: flex; gap: 1em }",
        "inset": "a { inset: 0 }",
        "min()": "a { --size: min(1em, 2vw) }",
        ":is": ":is(a, b) { top: 0 }",
        "cqh": "a { top: 1cqh }",
        "@container": "@container (width > 1px) { a { top: 0 } }",
        "overflow: clip": "a { overflow: clip }",
    },
}


def test_the_check_for_chromium_76_finds_what_is_planted(tmp_path):
    """./scripts/lint runs it on the pages as they are, and installs what it needs."""
    static = shutil.copytree(STATIC, tmp_path / "static")
    for name, faults in PLANTED.items():
        with (static / name).open("a") as file:
            file.write("\n".join(faults.values()))
    command = ["node", "scripts/old_browser.js", ".tools/node", static]
    result = subprocess.run(command, cwd=conda.ROOT, capture_output=True, text=True)
    assert result.returncode == 1
    for name, faults in PLANTED.items():
        for fault in faults:
            assert re.search(rf"{name}:\d+: {re.escape(fault)}", result.stdout), fault
