"""What the handset's holder sees and feels."""

from kemps_core.protocol import buttons
from kemps_core.protocol.face import AMBER, BLUE, DARK, GREEN, PATTERNS, RED, SILENT
from kemps_core.protocol.messages import BLINK, IN_HAND, View
from kemps_core.protocol.page import COLUMN, HEIGHTS, MARK, MARKS_Y, TEXT, four_characters, item
from kemps_core.protocol.ticks import MASK, since

FRAME_US = 1 << 18  # animations step on a bit of the clock, which needs no state and wraps cleanly
OFF, DIM, BRIGHT = range(3)

_VOID_US = 700_000
_PRESSED_US = 130_000
_DIM_AFTER_US = 30_000_000
_OFF_AFTER_US = 300_000_000
_SWEEP = [bytes([BLUE if led == lit else 0 for led in range(4)]) for lit in range(4)]
_ALL_AMBER = bytes([AMBER] * 4)
_ALL_GREEN = bytes([GREEN] * 4)
_ALL_RED = bytes([RED] * 4)
# The columns over each button, as bits. SIGNAL has none, since nothing may show of it.
_COLUMNS_OF = (1, 2, 4, 8, 1, 2, 4, 8, 0b0110, 0b0011, 0b1100, 0)


class Presenter:
    """Decides what the display and the LEDs show: the hub's view, or the handset's own news.

    A display of segments shows `text`, and an OLED `page`. `own_pages` are by language and name.
    """

    def __init__(self, own_pages: "dict[str, tuple[bytes, ...]]") -> None:
        self.text = b"    "
        self.page: tuple[bytes, ...] = ()
        self.leds = DARK
        self.blink = False
        self.cue = False
        self.pressed = 0  # the columns that acknowledge a press, before the hub has ruled on it
        self.light = BRIGHT
        self.animated = False
        self.language = "en"
        self._own_pages = own_pages
        self._content: str | tuple[bytes, ...] = ()  # the name of an own page, or the hub's items
        self._mark = ""
        self._composed: tuple[object, ...] = ((), "", 0, "")
        self._void_at: int | None = None
        self._pressed_at = 0
        self._news: object = None  # the content and the text, without any warning on top
        self._news_text = b""
        self._woken_at: int | None = None

    def void(self, now: int) -> None:
        """A press did not count."""
        self._void_at = now

    def press(self, button: int, now: int) -> None:
        if button != buttons.SIGNAL:
            self.pressed, self._pressed_at = _COLUMNS_OF[button], now
            self.wake()

    def wake(self) -> None:
        self.light, self._woken_at = BRIGHT, None

    def rest(self, now: int, may_go_off: bool) -> None:
        """Dims a display that has had no press and no news for a while, and then turns it off."""
        if self._woken_at is None:
            self._woken_at = now
        idle = since(self._woken_at, now)
        if idle >= _OFF_AFTER_US:
            self._woken_at = (now - _OFF_AFTER_US) & MASK  # or the clock's wrap would wake it
            self.light = OFF if may_go_off else DIM
        elif idle >= _DIM_AFTER_US:
            self.light = DIM

    def show_view(self, view: View, page: "tuple[bytes, ...]", battery_low: bool, now: int) -> None:
        in_hand = view.flags & IN_HAND != 0
        warning = battery_low and not in_hand
        self._show(view.text, page, view.leds, view.flags & BLINK != 0, now, warning)
        self._mark = "-" if in_hand else ""
        self.animated = warning or self._void_at is not None

    def show_searching(self, lost: bool, battery_low: bool, now: int) -> None:
        name = "lost" if lost else "searching"
        self._show(b"SCAN", name, _SWEEP[now // FRAME_US & 3], False, now, battery_low)

    def show_request(self, text: bytes, name: str, now: int) -> None:
        self._show(text, name, _ALL_AMBER, True, now, False)

    def show_code(self, code: str, agreed: bool, now: int) -> None:
        """Of a pairing. It is empty until the keys have been exchanged."""
        name = "agreed" if agreed else "code" if code else "exchanging"
        leds = _ALL_GREEN if agreed else _ALL_AMBER
        self._show(code.encode() or b"----", name, leds, False, now, False)

    def compose(self, now: int) -> int:
        """Makes `page`, with the handset's marks below. Returns how long it holds, or 0.

        In a hand, the silent cue takes the place of a bar of the same area, so the glow is even.
        """
        left = _PRESSED_US - since(self._pressed_at, now) if self.pressed else 0
        if left <= 0:
            left = self.pressed = 0
        content, mark = self._content, self._mark
        if self.cue:
            mark = ":" if now // FRAME_US & 1 else ";"
            left = min(left or FRAME_US, FRAME_US - now % FRAME_US)
        was = self._composed
        if was[0] != content or was[1] != mark or was[2] != self.pressed or was[3] != self.language:
            self._composed = (content, mark, self.pressed, self.language)
            items = self._own_page(content) if isinstance(content, str) else content
            self.page = items + _marks(mark, self.pressed)
        return left

    def _own_page(self, name: str) -> "tuple[bytes, ...]":
        pages = self._own_pages
        page = pages.get(f"{self.language} {name}") or pages.get(f"en {name}", ())
        has_code = name in ("code", "agreed")
        return page + four_characters(self.text.decode(), HEIGHTS[TEXT]) if has_code else page

    def _show(
        self,
        text: bytes,
        content: "str | tuple[bytes, ...]",
        leds: bytes,
        blink: bool,
        now: int,
        battery_low: bool,
    ) -> None:
        if content != self._news or text != self._news_text:
            self._news, self._news_text = content, text
            self.wake()
        if self._void_at is not None and since(self._void_at, now) > _VOID_US:
            self._void_at = None
        if self._void_at is not None:
            text, content, leds = b"VOID", "void", _ALL_RED
        elif battery_low and now // FRAME_US & 63 < 6:
            text, content = b"BATT", "battery"
        self.text = text
        self._content = content
        self._mark = ""
        self.leds = leds
        self.blink = blink
        self.animated = True


def _marks(mark: str, pressed: int) -> "tuple[bytes, ...]":
    marks = ["#" if pressed >> column & 1 else mark for column in range(4)]
    return tuple(
        [item(COLUMN * at, MARKS_Y, COLUMN, MARK, it) for at, it in enumerate(marks) if it]
    )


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
