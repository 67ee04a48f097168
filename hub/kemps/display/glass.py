"""A page as it looks and reads. A test holds these pixels to the firmware's."""

from base64 import b64encode
from collections.abc import Iterable
from itertools import groupby

from PIL import Image

from kemps.display import drawings, fonts
from kemps_core.cards import RANKS
from kemps_core.protocol import page

_FACES_IN_TEXT = str.maketrans(dict.fromkeys(drawings.FACES, "☺"))


def picture(items: Iterable[bytes]) -> Image.Image:
    glass = Image.new("1", (page.WIDTH, page.HEIGHT))
    for item in items:
        _, left, top, width, style = item[: page.HEADER]
        font, inverse, text = style & page.FONT_BITS, bool(style & page.INVERSE), _text(item)
        box = Image.new("1", (width, page.HEIGHTS[font]), 255 * inverse)
        x = 0 if style & page.LEFT else (width - fonts.width(text, font) + 1) // 2
        for character in text:
            if glyph := fonts.glyph(font, character):
                box.paste(255 * (not inverse), (x, 0), glyph)
                x += glyph.width
        glass.paste(box, (left, top))
    return glass


def pixels(items: Iterable[bytes]) -> str:
    """As `PanelMessage` has them."""
    return b64encode(picture(items).tobytes()).decode()


def lines(items: Iterable[bytes]) -> list[str]:
    """From the top. Two spaces part the items of a line."""
    placed = sorted((item[2], item[1], words) for item in items if (words := _words(item)))
    rows = groupby(placed, key=lambda place: place[0])
    return ["  ".join(words for *_, words in row) for _, row in rows]


def _text(item: bytes) -> str:
    return item[page.HEADER :].decode()


def _words(item: bytes) -> str:
    font, text = item[4] & page.FONT_BITS, _text(item)
    if font in (page.CARD, page.ROW):
        return fonts.rank_text(text[0]) if text[0] in RANKS + drawings.FACE_DOWN else ""
    return "" if font == page.MARK else text.strip().translate(_FACES_IN_TEXT)
