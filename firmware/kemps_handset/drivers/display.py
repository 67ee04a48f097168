"""The display: an SSD1306 OLED, or four 14-segment characters on an HT16K33."""

from errno import ETIMEDOUT

from machine import I2C, Pin

from kemps_core.protocol import page
from kemps_core.protocol.ticks import since
from kemps_handset.drivers import segments
from kemps_handset.drivers.clock import ticks
from kemps_handset.drivers.oled import Ssd1306
from kemps_handset.logic.face import BRIGHT, OFF, Presenter
from kemps_handset.settings import HandsetSettings

OLED_ADDRESSES = (0x3C, 0x3D)

_TIMEOUT_US = 3000  # three times the longest write. By default a stuck bus would block for 50 ms
_STEP_US = 2000  # one step of drawing, and the rest of the main loop
_LONGEST_TURN_US = 3000  # a press is stamped meanwhile, but waits to be sent
_SEARCH_US = 250_000
_REFRESH_US = 1_000_000  # all is sent again, so that a display that lost power comes back


def open_bus(settings: HandsetSettings) -> I2C:
    sda, scl = settings.pins["sda"], settings.pins["scl"]
    bus = settings.board.i2c_bus(sda, scl) or 0
    return I2C(bus, sda=Pin(sda), scl=Pin(scl), freq=400_000, timeout=_TIMEOUT_US)


class Display:
    """Whichever display answers. While none does, `chip` is None, and the handset plays on."""

    def __init__(self, settings: HandsetSettings) -> None:
        self.chip: Ht16k33 | Ssd1306 | None = None
        self._bus = open_bus(settings)
        self._settings = settings
        self._searched_at: int | None = None

    @property
    def shows_pages(self) -> bool:
        return isinstance(self.chip, Ssd1306)

    def update(self, face: Presenter, spare_us: int = 0) -> bool:
        """Does a millisecond's work, or more if there is time to spare. True if more is left."""
        now, spare_us = ticks(), min(spare_us - _STEP_US, _LONGEST_TURN_US)
        try:
            if self.chip:
                while self.chip.update(face, now):
                    if since(now, ticks()) >= spare_us:
                        return True
                return False
            if self._searched_at is None or not 0 <= since(self._searched_at, now) < _SEARCH_US:
                self._searched_at = now
                self.chip = self._search()
            return self.chip is not None
        except OSError:
            self.chip = None
            return True

    def show(self, text: bytes, message: str = "") -> None:
        """Returns once it is all there, so it is not for the main loop.

        An OLED shows the `message` instead, if there is one. `####` lights everything.
        """
        face = Presenter({})
        face.text = text
        face.page = page.plain_words(message) if message else _page_of(text)
        self._searched_at = None
        while self.update(face):
            pass

    def _search(self) -> "Ht16k33 | Ssd1306 | None":
        if self._answers(self._settings.display_address):
            return Ht16k33(self._bus, self._settings)
        for address in OLED_ADDRESSES:
            if self._answers(address):
                return Ssd1306(self._bus, address, self._settings.brightness)
        return None

    def _answers(self, address: int) -> bool:
        try:
            self._bus.writeto(address, b"")
        except OSError as error:
            if error.errno == ETIMEDOUT:
                raise  # the bus is stuck, and each other address would take as long
            return False
        return True


def _page_of(text: bytes) -> "tuple[bytes, ...]":
    if text != b"####":
        return page.four_characters(text.decode())
    halves = (0, page.HEIGHT // 2)
    return tuple([page.item(0, y, page.WIDTH, page.CARD | page.INVERSE, "") for y in halves])


_OSCILLATOR_ON = b"\x21"
_STEADY = b"\x81"
_BLINKING = b"\x83"
_BRIGHTNESS = 0xE0
# SparkFun's RAM is transposed: each even byte holds two strokes of all four characters.
_SPARKFUN_BYTES = ("ah", "bG", "ci", "dj", "em", "fl", "gk")


class Ht16k33:
    """Its whole face is 16 bytes, so it is sent at once."""

    def __init__(self, bus: I2C, settings: HandsetSettings) -> None:
        self._bus = bus
        self._settings = settings
        self._layout = _sparkfun if settings.display == "sparkfun" else _adafruit
        self._text = b""
        self._manner = 0
        self._written_at = 0

    def update(self, face: Presenter, now: int) -> bool:
        manner = face.light << 2 | face.blink << 1 | face.cue
        unchanged = face.text == self._text and manner == self._manner
        if not (unchanged and 0 <= since(self._written_at, now) < _REFRESH_US):
            self._text, self._manner, self._written_at = face.text, manner, now
            strokes = _strokes(b"    " if face.light == OFF else face.text, face.cue)
            self.light(strokes, face.blink, face.light == BRIGHT)
        return False

    def light(self, characters: "list[int]", blink: bool = False, bright: bool = True) -> None:
        """Shows raw strokes, leftmost character first."""
        ram = bytearray(16)
        for index, strokes in enumerate(characters):
            self._layout(ram, self._settings.character_order[index] - 1, strokes)
        brightness = bytes([_BRIGHTNESS + (self._settings.brightness if bright else 0)])
        # RAM before the display is turned on, or it would show what it woke up with.
        for data in (_OSCILLATOR_ON, b"\0" + ram, brightness, _BLINKING if blink else _STEADY):
            self._bus.writeto(self._settings.display_address, data)


def _strokes(text: bytes, dots: bool) -> "list[int]":
    """Apart from `update`, since a function with a closure allocates whenever it is called."""
    return [segments.glyph(code) | (segments.DOT if dots else 0) for code in text]


def _adafruit(ram: bytearray, position: int, strokes: int) -> None:
    ram[2 * position] = strokes & 0xFF
    ram[2 * position + 1] = strokes >> 8


def _sparkfun(ram: bytearray, position: int, strokes: int) -> None:
    for index, pair in enumerate(_SPARKFUN_BYTES):
        for half, stroke in enumerate(pair):
            if strokes >> segments.STROKES.index(stroke) & 1:
                ram[2 * index] |= 1 << position + 4 * half
    if strokes & segments.DOT:
        ram[1] = ram[3] = 1  # it has only a colon and one dot
