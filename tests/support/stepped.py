"""A stand-in board whose clock moves only when the test says, and a hub played by hand.

    with SteppedBoard(tmp_path) as board:
        hub = HandPlayedHub(board)
        board.press("ready", at=board.now + 0.01)
        hub.wait(0.05)

Nothing here depends on how busy the computer is. The board's time passes while it waits or holds
the I2C bus. Its processor is taken to be infinitely fast.
"""

import contextlib
import os
import queue

import pytest

from kemps_core.protocol import VERSION, messages
from kemps_core.protocol.channel import Channel, is_sealed
from kemps_core.protocol.lines import LineReader, to_line
from kemps_core.protocol.messages import Draw, Hello, Identity, More, Proof, View, decode, encode
from kemps_core.protocol.page import four_characters
from kemps_core.protocol.ticks import MASK
from tests.support.board import Board
from tests.support.waiting import PATIENCE

KEY = bytes(range(16))
WRAPS_AT = 1.0  # when a stepped board's `ticks_us` wraps


class SteppedBoard(Board):
    """Times are seconds since power-on."""

    def __init__(self, folder, **options):
        super().__init__(folder, key=KEY, drift_ppm=0, **options)
        self._config |= {"stepped": True, "first_tick": MASK + 1 - round(WRAPS_AT * 1e6)}
        self._plugged = True
        self._now_us = 0
        self._pauses = queue.SimpleQueue()
        self._frames = LineReader()
        self.frames = []  # that it has sent by USB

    def switch_on(self):
        super().switch_on()
        self._now_us = self._pauses.get(timeout=PATIENCE)

    @property
    def now(self):
        return self._now_us / 1e6

    def ticks(self, seconds):
        return (self._config["first_tick"] + round(seconds * 1e6)) & MASK

    def allow(self, seconds):
        """Lets it run, without waiting for it: for when it is about to reboot."""
        self._tell("run_until", self._now_us + max(1, round(seconds * 1e6)))

    def run(self, seconds):
        """It stops at the end of the wait or the write in which the time runs out."""
        self.allow(seconds)
        try:
            self._now_us = self._pauses.get(timeout=PATIENCE)
        except queue.Empty:
            pytest.fail(f"it has stopped; it wrote {self.console[-800:]}")

    def leap(self, seconds):
        self._tell("skip", round(seconds * 1e6))
        self.run(0.001)

    def run_until(self, condition, within=60, step=0.05):
        """Returns how long that took."""
        start = self.now
        while not condition():
            assert self.now - start < within, f"it shows {self.text!r}"
            self.run(step)
        return self.now - start

    def shows(self, text):
        self.run_until(lambda: self.text == text)

    def send(self, frame):
        os.write(self._usb, to_line(frame))

    def _carry_usb(self):
        with contextlib.suppress(OSError):
            while written := os.read(self._usb, 4096):
                self.console = (self.console + written)[-8192:]
                self.frames += self._frames.feed(written)

    def _note(self, what, *values):
        if what == "paused":
            self._carry_usb()
            self._pauses.put(int(values[0]))
        super()._note(what, *values)


class HandPlayedHub:
    """On the board's cable. It keeps each message as it came, with the handset's own stamps."""

    BEAT_MS = 20

    def __init__(self, board, language=b"en"):
        self.heard = []
        self._board = board
        self._view = View(0, 0, 0, self.BEAT_MS, b"    ", bytes(4), 0)
        board.run_until(lambda: board.frames)  # it announces itself
        board.send(encode(Hello(VERSION, bytes(8), language)))
        board.run(0.1)
        said = [decode(frame, messages.HANDSHAKE) for frame in board.frames]
        (identity,) = [message for message in said if isinstance(message, Identity)]
        self._channel = Channel(KEY, identity.id, bytes(8), identity.nonce, hub=True)
        board.send(encode(Proof(self._channel.proof)))
        self.wait(0.1)

    def show(self, text, flags=0, buzz=0):
        self._view = self._view._replace(text=text.encode("latin-1"), flags=flags, buzz=buzz)
        self._send_view()
        self.show_page(four_characters(text))

    def show_page(self, items):
        data = b"".join(items)
        rest = (More(data[start : start + 100]) for start in range(100, len(data), 100))
        for message in (Draw(0, 0, data[:100]), *rest):
            self._board.send(self._channel.seal(encode(message)))

    def idle(self, seconds):
        """Quicker than `wait`, by skipping most of each two seconds."""
        for _ in range(seconds // 2):
            self._board.leap(2)
            self.wait(0.002)
        self.wait(0.1)

    def wait(self, seconds):
        """Meanwhile it acknowledges presses, and keeps the link alive."""
        end = self._board.now + seconds
        while self._board.now < end:
            self._send_view()
            self._board.run(min(0.05, end - self._board.now))
            frames, self._board.frames = self._board.frames, []
            opened = [self._channel.open(frame) for frame in frames if is_sealed(frame)]
            self.heard += [decode(message, messages.SEALED) for message in opened]

    def of(self, kind):
        return [message for message in self.heard if isinstance(message, kind)]

    def _send_view(self):
        view = self._view._replace(ack=len(self.of(messages.Press)) & 0xFF)
        self._board.send(self._channel.seal(encode(view)))
