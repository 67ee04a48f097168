"""An SSD1306 of 128 by 64 pixels, which shows pages."""

from framebuf import MONO_VLSB, FrameBuffer
from machine import I2C

from kemps_core.protocol.page import (
    CARD,
    FONT_BITS,
    HEADER,
    HEIGHT,
    HEIGHTS,
    INVERSE,
    LEFT,
    WIDTH,
)
from kemps_core.protocol.ticks import since
from kemps_handset.drivers.artwork import FONTS
from kemps_handset.logic.face import BRIGHT, OFF, Presenter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

_SETUP = (
    b"\x00"  # commands follow
    b"\xe3\xe3"  # no-ops, in case a write that was cut short left a command waiting for more
    b"\xd5\x80\xd9\xf1\xdb\x30\x8d\x14"  # clock, pre-charge, deselect level, charge pump
    b"\xa8\x3f\xda\x12\xd3\x00\x40"  # 64 rows, interleaved, not shifted
    b"\xa1\xc8"  # upright when the module's pins are at the top
    b"\x2e\xa4\xa6\x20\x02"  # show the RAM as it is, and address it by band
    b"\x81\x00"  # the contrast
)
_SWITCH_OFF, _SWITCH_ON = b"\x00\xae", b"\x00\xaf"
_REFRESH_US = 1_000_000  # all is sent again, so that a display that lost power comes back

_STRIP = 32  # columns of one of the chip's bands of 8 rows
_STRIPS_ACROSS = WIDTH // _STRIP
_SWITCH_PIECE, _SETUP_PIECE = 0, 1 + _STRIPS_ACROSS * HEIGHT // 8
# A piece is fresh, or due, or painted over: then it is sent only if it has come out differently.
_DUE, _PAINTED = b"\x01", b"\x02"
_LETTERS_A_TURN = 6
_DARK_ON_LIT: "Any" = (b"\x01\x00", 2, 1, MONO_VLSB)  # a palette


class Ssd1306:
    """Each `update` does a little work: a few letters, or one piece on the bus.

    A whole picture would hold the bus for 25 ms. The pieces are the set-up, each strip from the
    bottom up, and the on-off switch. That is last, so that the noise which the RAM wakes up with
    is never seen. Each piece says where it belongs, and the first that is stale goes next.
    """

    def __init__(self, bus: I2C, address: int, brightness: int) -> None:
        self._bus = bus
        self._address = address
        self._contrast = 16 * brightness + 15
        self._setup = bytearray(_SETUP)
        pixels = bytearray(WIDTH * HEIGHT // 8)
        self._canvas = FrameBuffer(pixels, WIDTH, HEIGHT, MONO_VLSB)
        self._strips = _in_strips(pixels)
        self._on_glass = _in_strips(bytearray(len(pixels)))
        self._page: tuple[bytes, ...] = ()
        self._painted: list[bytes] = []
        self._painting: Iterator[bool] | None = None
        self._light = BRIGHT
        self._stale = bytearray(_DUE * (_SETUP_PIECE + 1))
        self._refreshed = 0  # the piece that was last sent again for no other reason
        self._refreshed_at = 0
        # The band, the two halves of the first column's number, and then the pixels.
        self._message = bytearray(b"\x80\xb0\x80\x00\x80\x10\x40" + bytes(_STRIP))
        self._payload = memoryview(self._message)[-_STRIP:]

    def update(self, face: Presenter, now: int) -> bool:
        if face.page is not self._page and not self._painting:
            self._page = face.page
            self._painting = self._paint(face.page)
        if self._painting:
            if next(self._painting):
                return True
            self._painting = None
        if face.light != self._light:
            self._light = face.light
            self._stale[_SETUP_PIECE] = self._stale[_SWITCH_PIECE] = _DUE[0]
        if not 0 <= since(self._refreshed_at, now) < _REFRESH_US // len(self._stale):
            self._refreshed_at = now
            self._refreshed = (self._refreshed + 1) % len(self._stale)
            self._stale[self._refreshed] = _DUE[0]

        piece = self._next_piece()
        if piece >= 0:
            self._send(piece)
        return piece >= 0 or face.page is not self._page

    def _next_piece(self) -> int:
        return max(self._stale.rfind(_DUE), self._stale.rfind(_PAINTED))

    def _send(self, piece: int) -> None:
        data: bytes | bytearray
        if piece == _SETUP_PIECE:
            self._setup[-1] = self._contrast if self._light == BRIGHT else self._contrast // 16
            data = self._setup
        elif piece == _SWITCH_PIECE:
            data = _SWITCH_OFF if self._light == OFF else _SWITCH_ON
        else:
            band, x = (piece - 1) // _STRIPS_ACROSS, (piece - 1) % _STRIPS_ACROSS * _STRIP
            strip, on_glass = self._strips[piece - 1], self._on_glass[piece - 1]
            if self._stale[piece] == _PAINTED[0] and strip == on_glass:
                self._stale[piece] = 0
                return
            self._payload[:] = on_glass[:] = strip
            self._message[1] = 0xB0 | band
            self._message[5] = 0x10 | x >> 4
            data = self._message
        self._bus.writeto(self._address, data)
        self._stale[piece] = 0

    def _paint(self, page: "tuple[bytes, ...]") -> "Iterator[bool]":
        """Yields whether there is more. Items never overlap, so those that stay are left alone."""
        painted, self._painted = self._painted, list(page)
        for item in painted:
            if item not in page:
                self._fill_box(item, 0)
        new = [item for item in page if item not in painted]
        cards = [item for item in new if item[4] & FONT_BITS == CARD]
        for item in cards:
            yield from self._paint_item(item)
        # A swap must show before the words about it, which take longer.
        while cards and self._next_piece() > cards[0][2] // 8 * _STRIPS_ACROSS:
            self._send(self._next_piece())
            yield True
        for item in new:
            if item not in cards:
                yield from self._paint_item(item)
        yield False

    def _paint_item(self, item: bytes) -> "Iterator[bool]":
        x, y, room, style = item[1], item[2], item[3], item[4]
        try:
            font, text = FONTS[style & FONT_BITS], item[HEADER:].decode()
        except (IndexError, ValueError):
            return
        glyphs: list[Any] = []
        width = 0
        for character in text:
            if glyph := font.glyph(character):
                glyphs.append(glyph)
                width += glyph[1]
                if len(glyphs) % (2 * _LETTERS_A_TURN) == 0:
                    yield True
        inverse = style & INVERSE != 0
        self._fill_box(item, inverse)
        if not style & LEFT:
            x += (room - width + 1) // 2
        for count, glyph in enumerate(glyphs):
            if count % _LETTERS_A_TURN == 0:
                yield True
            # The colour that is left out is the background, or a gap could spill from the box.
            self._canvas.blit(glyph, x, y, inverse, _DARK_ON_LIT if inverse else None)
            x += glyph[1]

    def _fill_box(self, item: bytes, colour: int) -> None:
        x, y, font = item[1], item[2], item[4] & FONT_BITS
        right = min(WIDTH, x + item[3])
        bottom = min(HEIGHT, y + (HEIGHTS[font] if font < len(HEIGHTS) else 0))
        self._canvas.fill_rect(x, y, right - x, bottom - y, colour)
        for band in range(y // 8, (bottom + 7) // 8):
            for strip in range(x // _STRIP, (right + _STRIP - 1) // _STRIP):
                piece = 1 + band * _STRIPS_ACROSS + strip
                self._stale[piece] = self._stale[piece] or _PAINTED[0]


def _in_strips(pixels: bytearray) -> "list[memoryview]":
    whole = memoryview(pixels)
    return [whole[start : start + _STRIP] for start in range(0, len(pixels), _STRIP)]
