"""What the handset's holder sees and feels."""

from kemps_core.protocol.face import AMBER, BLUE, DARK, GREEN, PATTERNS, RED, SILENT
from kemps_core.protocol.messages import BLINK, IN_HAND, View
from kemps_core.protocol.ticks import since

FRAME_US = 1 << 18  # animations step on a bit of the clock, which needs no state and wraps cleanly
_VOID_US = 700_000
_SWEEP = [bytes([BLUE if led == lit else 0 for led in range(4)]) for lit in range(4)]
_ALL_AMBER = bytes([AMBER] * 4)
_ALL_GREEN = bytes([GREEN] * 4)
_ALL_RED = bytes([RED] * 4)


class Presenter:
    """Decides what the display and the LEDs show: the hub's view, or the handset's own news."""

    def __init__(self) -> None:
        self.text = b"    "
        self.leds = DARK
        self.blink = False
        self.animated = False
        self._void_at: int | None = None

    def void(self, now: int) -> None:
        """A press did not count."""
        self._void_at = now

    def show_view(self, view: View, battery_low: bool, now: int) -> None:
        warning = battery_low and not view.flags & IN_HAND
        self._show(view.text, view.leds, view.flags & BLINK != 0, now, warning)
        self.animated = warning or self._void_at is not None

    def show_searching(self, battery_low: bool, now: int) -> None:
        self._show(b"SCAN", _SWEEP[now // FRAME_US & 3], False, now, battery_low)
        self.animated = True

    def show_request(self, text: bytes, now: int) -> None:
        self._show(text, _ALL_AMBER, True, now, False)
        self.animated = True

    def show_code(self, code: bytes, agreed: bool, now: int) -> None:
        """Of a pairing. It is empty until the keys have been exchanged."""
        self._show(code or b"----", _ALL_GREEN if agreed else _ALL_AMBER, False, now, False)
        self.animated = True

    def _show(self, text: bytes, leds: bytes, blink: bool, now: int, battery_low: bool) -> None:
        if self._void_at is not None and since(self._void_at, now) > _VOID_US:
            self._void_at = None
        if self._void_at is not None:
            text, leds = b"VOID", _ALL_RED
        elif battery_low and now // FRAME_US & 15 < 3:
            text = b"BATT"
        self.text = text
        self.leds = leds
        self.blink = blink


class Haptics:
    """Plays the pattern that the hub asks for. Every pattern ends by itself."""

    def __init__(self) -> None:
        self.motor = False
        self.cue = False
        self.playing = False
        self._request: int | None = None
        self._pattern = 0
        self._started = 0

    def follow(self, buzz: int, now: int) -> None:
        """`buzz` is View.buzz: a serial number in the high four bits, a pattern in the low."""
        if self._request is not None and buzz != self._request and buzz & 0xF < len(PATTERNS):
            self.playing = True
            self._pattern = buzz & 0xF
            self._started = now
        self._request = buzz

    def forget(self) -> None:
        """A buzz that was sent while we were away is stale."""
        self._request = None

    def step(self, now: int) -> int:
        """Returns the time to the next change, or 0 once the pattern is over."""
        left = -max(0, since(self._started, now))
        on = False
        for length_ms in PATTERNS[self._pattern]:
            on = not on
            left += length_ms * 1000
            if left > 0:
                self.cue = on and self._pattern == SILENT
                self.motor = on and not self.cue
                return left
        self.playing = self.motor = self.cue = False
        return 0
