"""Four people at the real `kemps play`. They press buttons, and look at displays and the screen."""

import re
import subprocess
import time

from tests.support.listener import offer_to_pair
from tests.support.screen import Screen
from tests.support.waiting import until

NAMES = ("Ann", "Bob", "Cat", "Dan")
REACTION = 0.34  # a press any sooner after a change would mean what was there before

_SETTINGS = "tutorial = false\nreveal_seconds = 1\nsweep_seconds = 60\n"
_RANKS = re.compile("[A2-9TJQK]{4}")


class Party:
    """`seats` holds the boards by their seat numbers, once they have sat down."""

    def __init__(self, rig, boards):
        self.seats = {}
        self._rig = rig
        self._boards = boards
        (rig.folder / "house.toml").write_text(_SETTINGS)

    def start_hub(self, *arguments):
        folder = self._rig.folder
        with (folder / "errors").open("a") as errors:
            self.hub = self._rig.start(
                "play", "--no-browser", "--port", 0, "--record", folder / "record",
                *(arguments or ("--config", folder / "house.toml")),
                stdout=subprocess.PIPE, stderr=errors,
            )  # fmt: skip
        address = re.search(r"http://\S+", self.hub.stdout.readline())
        assert address, self.errors
        self.screen = Screen(address[0])

    def pair(self, board):
        """Its holder and the host compare the code, and both agree."""
        code = offer_to_pair(board, lambda: self.screen["pairing"])
        self.screen.host("pair", code=code)

    def stop_hub(self):
        self.hub.terminate()
        assert self.hub.wait(20) == 0
        assert "Traceback" not in self.errors

    @property
    def errors(self):
        return (self._rig.folder / "errors").read_text()

    def sit_down_and_start(self):
        for board in self._boards:
            board.shows("JOIN")
            board.press("h1")
        for board in self._boards:
            seat = until(lambda board=board: re.fullmatch(r"[AB]  (\d)", board.text))
            self.seats[int(seat[1])] = board
        for board in self._boards:
            board.press("ready")
        until(lambda: self.screen["scene"] == "hand")

    @property
    def row(self):
        return [slot["card"] for slot in self.screen["row"]]

    def hand(self, seat):
        return until(lambda: _RANKS.fullmatch(self.seats[seat].text))[0]

    def hands(self):
        return {seat: self.hand(seat) for seat in self.seats}

    @property
    def missing(self):
        """The seats for which the game is paused."""
        return (self.screen["pause"] or {}).get("missing", [])

    def table(self):
        return self.hands(), self.row, self.screen["letters"], self.screen["stock"]

    def wait_for_the_row(self):
        until(lambda: self.screen["phase"] == "open" and not self.screen["pause"])

    def swap(self, seat, slot, index):
        """Takes the row's card in `slot` for the hand's at `index`."""
        before, taken = self.hand(seat), self.row[slot]
        self.insist(
            lambda at: self._press(seat, at, f"r{slot + 1}", f"h{index + 1}"),
            lambda: self.row[slot] != taken,
        )
        assert self.row[slot][0] == before[index]
        self.seats[seat].shows(before[:index] + taken[0] + before[index + 1 :])

    def sweep(self):
        stock = self.screen["stock"]
        self.insist(
            lambda at: [board.press("ready", at) for board in self.seats.values()],
            lambda: self.screen["stock"] < stock,
        )
        self.wait_for_the_row()

    def lose_by_wrong_calls(self, seat):
        """Calls KEMPS at each deal until the game is over, checking each reveal."""
        while until(lambda: self.screen["scene"] != "reveal") and self.screen["scene"] == "hand":
            hands = self.hands()
            story = self.call(seat)
            revealed = ["".join(card[0] for card in cards) for cards in story["hands"]]
            assert dict(enumerate(revealed, 1)) == hands
            assert (story["call"], story["caller"]) == ("kemps", seat)

    def call(self, seat):
        number = self.screen["hand"]
        self.insist(lambda at: self.seats[seat].press("kemps", at), lambda: self.story(number))
        return self.story(number)

    def story(self, hand_number):
        """The latest telling of that hand, if it is over."""
        told = (view.get("story") for view in reversed(self.screen.views))
        return next((story for story in told if story and story["hand"] == hand_number), None)

    def insist(self, press, done):
        """Presses again only if the game paused meanwhile, as it will on a computer that stalls."""
        while not done():
            until(lambda: not self.screen["pause"])
            seen = len(self.screen.views)
            press(time.monotonic() + REACTION)
            until(lambda seen=seen: done() or any(v["pause"] for v in self.screen.views[seen:]))
            until(lambda: not self.screen["pause"])

    def _press(self, seat, at, *buttons):
        for number, button in enumerate(buttons):
            self.seats[seat].press(button, at + 0.03 * number)
