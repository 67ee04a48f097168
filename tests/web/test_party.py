"""A TV and four phones at the real `kemps sim --lan`, from the lobby to a rematch."""

import json
import re
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, TV, Tab

pytestmark = pytest.mark.browser

NAMES = ("Ada", "<img src=x><b>&", "Kärt", "[STOP] {name}")
RANKS = re.compile("^[2-9TJQKA]{4}$")
CARD = re.compile(r'"([2-9TJQKA][SHDC])"')
# The hub ignores a press that is too quick to be a reaction. Its faces, about ten a second, tell us
# when its own clock has moved on far enough.
FACES_TO_REACT = 4


class Party:
    def __init__(self, browser, stack, address):
        self.origin, _, self.host_token = address.partition("#")
        # Over loopback the TV would be given the host's token, unless it came through a proxy.
        proxied = {"Via": "1.1 test"}
        self.tv = stack.enter_context(Tab(browser, TV, listen=True, extra_http_headers=proxied))
        self.phones = {
            seat: stack.enter_context(Tab(browser, PHONE, listen=True)) for seat in range(1, 5)
        }
        self.sockets = {}  # the latest of each, by tab and path
        for tab in (self.tv, *self.phones.values()):
            tab.page.on("websocket", lambda socket, tab=tab: self._keep(tab, socket))
        self.tv.page.goto(self.origin, wait_until="commit")
        for phone in self.phones.values():
            phone.page.goto(self.origin + "join", wait_until="commit")

    @property
    def view(self):
        return json.loads(self.tv.received[-1][1])["view"]

    def until(self, condition, seat=None):
        """Looks again at each message to the TV, or to that seat's phone."""
        key = (self.phones[seat], "phone") if seat else (self.tv, "feed")
        if not condition():
            self.sockets[key].wait_for_event("framereceived", lambda _: condition())

    def faces(self, seat):
        return [face for face in self.phones[seat].messages("/phone") if face["type"] == "face"]

    def react(self, seat):
        enough = len(self.faces(seat)) + FACES_TO_REACT
        self.until(lambda: len(self.faces(seat)) >= enough, seat)

    def display(self, seat):
        return self.phones[seat].page.locator(".display")

    def hand(self, seat):
        self.until(lambda: not self.view["pause"])
        while not RANKS.match(text := self.display(seat).get_attribute("data-text")):
            expect(self.display(seat)).to_have_attribute("data-text", RANKS)
        return text

    def key(self, seat, button):
        return self.phones[seat].page.locator(f"[data-button={button}]")

    def tap(self, seat, *buttons):
        for button in buttons:
            self.key(seat, button).tap(force=True)

    def insist(self, act, done, seat=None):
        """Acts again only if the game paused meanwhile, as it will on a computer that stalls."""
        while not done():
            self.until(lambda: not self.view["pause"])
            self.react(1)
            seen = len(self.tv.received)
            act()
            self.until(lambda seen=seen: done() or self._paused_since(seen), seat)

    def _keep(self, tab, socket):
        self.sockets[tab, socket.url.rpartition("/")[2]] = socket

    def _paused_since(self, seen):
        return any(message["view"]["pause"] for message in self.tv.messages("/feed")[seen:])

    def stories(self):
        views = (message["view"] for message in self.tv.messages("/feed"))
        return {view["hand"]: view["story"] for view in views if view["scene"] == "reveal"}


def test_a_party_from_lobby_to_rematch(browser, kemps, tmp_path):
    house = tmp_path / "house.toml"
    house.write_text("reveal_seconds = 1\nsweep_seconds = 60\nscreen_lag_ms = 0\n")
    command = ("sim", "--lan", "--record", tmp_path / "record")
    hub, address = kemps(*command, "--seed", 1, "--config", house)
    with ExitStack() as stack:
        party = Party(browser, stack, address)
        sit_down(party)
        play_the_first_hand(party)
        lose_and_play_again(party)
        check_for_secrets(party)

        hands = {seat: party.hand(seat) for seat in party.phones}
        hub.kill()
        expect(party.tv.page.get_by_role("alert")).to_contain_text("not answering")
        expect(party.phones[1].page.locator(".coach")).to_contain_text("Looking for the hub")
        kemps(*command, "--resume", port=party.origin.strip("/").rpartition(":")[2])
        for seat, hand in hands.items():
            expect(party.display(seat)).to_have_attribute("data-text", hand)
        expect(party.tv.page.get_by_role("alert")).to_have_count(0)


def sit_down(party):
    tv = party.tv.page
    expect(tv.get_by_text("View only")).to_be_visible()
    expect(tv.get_by_role("img", name="QR code")).to_be_visible()
    for (seat, phone), name in zip(party.phones.items(), NAMES, strict=True):
        phone.page.get_by_label("Your name").fill(name)
        phone.page.keyboard.press("Enter")
        party.until(lambda seat=seat: party.view["seats"][seat - 1]["player"])
    expect(tv.locator(".seat .name")).to_have_text([*NAMES])
    expect(party.phones[4].page.locator(".sides .team-B .name")).to_have_text([*NAMES[1::2]])
    expect(tv.locator(".seats b, img[src=x]")).to_have_count(0)

    party.tap(2, "h4", "h4", "h4")  # team B takes the silent cue
    expect(party.display(4)).to_have_attribute("data-text", "DOTS")
    expect(party.display(4)).to_have_class(re.compile("cue"))
    assert party.phones[4].page.evaluate("window.vibrations ?? []")[2:] == []
    party.until(lambda: all(place["player"]["present"] for place in party.view["seats"]))
    for seat in party.phones:
        party.tap(seat, "ready")


def play_the_first_hand(party):
    party.until(lambda: party.view["scene"] == "hand" and party.view["phase"] == "open")
    dealt, taken = party.hand(2), party.view["row"][2]["card"]
    party.insist(lambda: party.tap(2, "r3", "h1"), lambda: party.view["row"][2]["card"] != taken)
    held = taken[0] + dealt[1:]
    expect(party.display(2)).to_have_attribute("data-text", held)

    assert party.phones[3].page.evaluate("window.vibrations") == [[450]]  # a newcomer's sample
    party.phones[3].page.evaluate("delete window.vibrations")

    def hold_signal():
        party.phones[1].page.keyboard.up("s")
        party.phones[1].page.keyboard.down("s")

    party.insist(hold_signal, lambda: any(f["seat"]["signal"] == 0 for f in party.faces(3)), seat=3)
    party.phones[1].page.keyboard.up("s")
    party.phones[3].page.wait_for_function("() => window.vibrations")
    assert party.phones[3].page.evaluate("window.vibrations") == [[450]]

    party.phones[2].page.reload()
    expect(party.display(2)).to_have_attribute("data-text", held)

    party.insist(lambda: party.tap(2, "kemps"), party.stories)
    story = party.stories()[1]
    assert (story["caller"], story["hands"][1][0]) == (2, taken)
    assert {(signal["seat"], signal["real"]) for signal in story["signals"]} == {(1, True)}


def lose_and_play_again(party):
    for number in range(2, 6):
        party.until(lambda number=number: party.view["hand"] == number)
        party.insist(lambda: party.tap(2, "kemps"), lambda n=number: n in party.stories())
    tv = party.tv.page
    expect(tv.locator(".over")).to_contain_text("Team A wins!")
    expect(tv.locator(".losers")).to_contain_text(NAMES[1])
    while not party.view["ready"]:  # deaf at first, to mashing
        party.tap(1, "ready")
        party.react(1)
    for seat in (2, 3, 4):
        party.tap(seat, "ready")
    party.until(lambda: party.view["scene"] == "hand")
    assert (party.view["hand"], party.view["letters"]) == (1, {"A": 0, "B": 0})


def check_for_secrets(party):
    tabs, stories = [party.tv, *party.phones.values()], party.stories()
    tokens = [phone.page.evaluate("sessionStorage['kemps.seat']") for phone in tabs[1:]]
    assert len(set(tokens)) == 4
    for tab in tabs:
        assert not any(secret in text for _, text in tab.received for secret in tokens)
        assert not any(party.host_token in text for _, text in tab.received)
        assert {path for path, _ in tab.received} <= {"/feed", "/phone"}
        face_up = set()
        for message in tab.messages("/feed"):
            check_view(message["view"], face_up)
    assert not party.tv.messages("/phone")

    told = {
        seat: {"".join(card[0] for card in story["hands"][seat - 1]) for story in stories.values()}
        | {party.hand(seat)}
        for seat in party.phones
    }
    for seat, phone in party.phones.items():
        assert not any(url.endswith("/token") for url in phone.requests)
        faces = party.faces(seat)
        shown = {face["text"] for face in faces} | {face["seat"]["hand"] for face in faces}
        others = set().union(*(hands for other, hands in told.items() if other != seat))
        assert told[seat] <= shown
        assert not shown & others
        buzzes = {face["buzz"] for face in faces if "in_hand" in face["flags"]}
        assert (len(buzzes) > 1) == (seat == 3)
        signals = {face["seat"]["signal"] for face in faces if face["seat"]["in_hand"]}
        assert (signals != {None}) == (seat == 3)


def check_view(view, face_up):
    """Until the reveal it names no card that has not lain face up, and no signal."""
    if view["scene"] in ("reveal", "game_over"):
        face_up.clear()
        return
    face_up |= {slot["card"] for slot in view.get("row", ())}
    face_up |= {event["took"] for event in view["events"] if event["type"] == "swap"}
    assert set(CARD.findall(json.dumps(view))) <= face_up
    assert not re.search(r'"[2-9TJQKA]{4}"', json.dumps(view))
    assert "story" not in view
    assert {event["type"] for event in view["events"]} <= {"sit", "deal", "open", "touch", "swap"}
