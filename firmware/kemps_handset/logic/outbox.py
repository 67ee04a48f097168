"""Presses that the hub has not yet acknowledged. They outlive a connection."""

from kemps_core.protocol.buttons import SIGNAL
from kemps_core.protocol.messages import MAX_UNACKED_PRESSES, Press
from kemps_core.protocol.ticks import since

RESEND_US = 400_000
_WINDOW = 4  # a Pico queues notifications on its heap without limit, so we set one
_EXPIRY_US = 300_000_000  # well before a stamp could be mistaken across a wrap


class Outbox:
    def __init__(self) -> None:
        self.first = 0  # the number of the oldest waiting press, modulo 256
        self.waiting: list[tuple[int, int, int]] = []
        self._due = self._sent = 0  # how many of them may be sent, and how many have been
        self._due_at = 0

    @property
    def total(self) -> int:
        return (self.first + len(self.waiting)) & 0xFF

    @property
    def unsent(self) -> int:
        """Of those that are due."""
        return self._due - self._sent

    def add(self, at: int, button: int, held: int) -> bool:
        room = len(self.waiting) < MAX_UNACKED_PRESSES
        if room:
            self.waiting.append((at, button, held))
        return room

    def acknowledge(self, expected: int) -> None:
        """The hub has every press before number `expected`."""
        done = (expected - self.first) & 0xFF
        if 0 < done <= len(self.waiting):
            del self.waiting[:done]
            self.first = expected
            self._due = max(0, self._due - done)
            self._sent = max(0, self._sent - done)

    def rewind(self) -> None:
        self._due = self._sent = 0

    def expire(self, now: int) -> None:
        if self.waiting and since(self.waiting[0][0], now) > _EXPIRY_US:
            self.acknowledge(self.total)

    def release(self, now: int) -> int:
        """Makes presses due, new ones or again. Returns how many of them are not SIGNAL's.

        That count, and when it is given, are the same whatever SIGNAL does.
        """
        if self._due and since(self._due_at, now) >= RESEND_US:
            self.rewind()
        public = 0
        while self._due < len(self.waiting):
            if self.waiting[self._due][1] != SIGNAL:
                if self._window_is_full():
                    break
                public += 1
            if public or not self._due:
                self._due_at = now
            self._due += 1
        return public

    def take(self, now: int) -> Press:
        """The first that is `unsent`."""
        index = self._sent
        self._sent += 1
        at, button, held = self.waiting[index]
        return Press(now, self.total, (self.first + index) & 0xFF, at, button, held)

    def _window_is_full(self) -> bool:
        ahead = 0
        for index in range(self._due):
            ahead += self.waiting[index][1] != SIGNAL
        return ahead >= _WINDOW
