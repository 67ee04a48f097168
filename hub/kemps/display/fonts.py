"""The display's fonts, as pixels: Arimo's letters, the cards, and a few drawings.

`kemps flash` puts these same pixels on each handset.
"""

import unicodedata
from collections.abc import Callable, Iterable
from functools import cache

import fontpkg_arimo
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from kemps.display import drawings
from kemps_core.cards import RANKS
from kemps_core.protocol.page import CARD, HEIGHTS, LARGE, MARK, ROW, TEXT

CARD_WIDTH, ROW_WIDTH = 28, 16

_LETTERS = (
    (0x20, 0x7E),
    (0xA1, 0xAC),  # Latin, but for the soft hyphen
    (0xAE, 0x17F),
    (0x1A0, 0x1A1),
    (0x1AF, 0x1B0),
    (0x218, 0x21B),
    (0x1EA0, 0x1EF9),  # Vietnamese
    (0x388, 0x38A),  # Greek, between its gaps
    (0x38E, 0x3A1),
    (0x3A3, 0x3CE),
    (0x400, 0x45F),  # Cyrillic
    (0x490, 0x49B),
)
_OTHERS = "ƏəΆΌҢңҮүҰұҺһӘәӨө–’“”„…"  # noqa: RUF001
_TALL = "diIlLt"  # with a caron, these take an apostrophe instead
_TEXT_SIZE, _TEXT_BASELINE, _SPACE = 10, 10, 2
_RANK_BOX = (22, 24)
_RANK_PIXELS = 200
_OVERSAMPLING = 8


def _span(ranges: Iterable[tuple[int, int]]) -> str:
    return "".join(chr(code) for first, last in ranges for code in range(first, last + 1))


# By font. The commonest come first, since a handset searches from the start.
CHARACTERS = {
    TEXT: _span(_LETTERS) + _OTHERS + "".join(drawings.SYMBOLS) + drawings.FACES,
    LARGE: _span([(0x20, 0x5F)]),
    CARD: RANKS,
    ROW: RANKS + drawings.FACE_DOWN + "".join(drawings.FINGERS),
    MARK: "".join(drawings.MARKS),
}


@cache
def glyph(font: int, character: str) -> Image.Image | None:
    """As high as its font, and as wide as it advances. None if the font lacks it."""
    return _DRAW[font](character) if character in CHARACTERS[font] else None


@cache
def advance(font: int, character: str) -> int:
    image = glyph(font, character)
    return image.width if image else 0


def width(text: str, font: int = TEXT) -> int:
    return sum(advance(font, character) for character in text)


def rank_text(rank: str) -> str:
    return "10" if rank == "T" else rank


@cache
def _arimo(size: int, weight: int = 400) -> ImageFont.FreeTypeFont:
    path = fontpkg_arimo.ROOT / "files" / "Arimo[wght].ttf"
    font = ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)
    font.set_variation_by_axes([weight])
    return font


def _ink(text: str, font: ImageFont.FreeTypeFont, height: int, baseline: int) -> Image.Image:
    """With no margin at its sides: at this size a font's own spacing makes letters touch."""
    # Alone, Pillow sets some letters a pixel too high. An H far to the left shows the baseline.
    image = Image.new("1", (5 * height, 3 * height))
    ImageDraw.Draw(image).text((0, 2 * height), f"H      {text}", 1, font, "ls")
    gap = round(font.getlength("H   "))
    top = _bounds(image.crop((0, 0, gap, image.height)))[3] - baseline
    image = image.crop((gap, top, image.width, top + height))
    left, _, right, _ = _bounds(image)
    return image.crop((left, 0, right, height))


def _bounds(image: Image.Image) -> tuple[int, int, int, int]:
    return image.getbbox() or (0, 0, _SPACE, 0)


def _spaced(image: Image.Image, gap: int) -> Image.Image:
    return image.crop((0, 0, image.width + gap, image.height))


def _centred(image: Image.Image, on: Image.Image) -> Image.Image:
    on.paste(1, ((on.width - image.width) // 2, (on.height - image.height) // 2), image)
    return on


def _letter(character: str) -> Image.Image:
    if character in drawings.FACES:
        return _spaced(drawings.face(drawings.FACES.index(character)), 1)
    parts = unicodedata.normalize("NFD", character)
    bare, accent = parts[0], parts[1:]
    if accent in drawings.ACCENTS and bare not in _TALL:
        return drawings.accented(_letter(bare), accent, capital=bare.isupper())
    if character in drawings.SYMBOLS:
        return _spaced(drawings.picture(drawings.SYMBOLS[character], HEIGHTS[TEXT], top=3), 1)
    return _spaced(_ink(character, _arimo(_TEXT_SIZE), HEIGHTS[TEXT], _TEXT_BASELINE), 1)


def _large(character: str) -> Image.Image:
    return _spaced(_ink(character, _arimo(26, 700), HEIGHTS[LARGE], 21), 2)


def _card(rank: str) -> Image.Image:
    """Every rank lights as many pixels, so that no hand glows more than another."""
    size = (_RANK_BOX[0] * _OVERSAMPLING, _RANK_BOX[1] * _OVERSAMPLING)
    drawn = _ink(rank_text(rank), _arimo(size[1] * 4 // 3, 600), 2 * size[1], size[1] * 3 // 2)
    drawn = drawn.crop(drawn.getbbox())
    drawn = drawn.resize((min(drawn.width, size[0]), min(drawn.height, size[1])))
    blurred = _centred(drawn, Image.new("1", size)).point(lambda lit: 255 * bool(lit)).convert("L")
    shades = blurred.filter(ImageFilter.GaussianBlur(_OVERSAMPLING)).reduce(_OVERSAMPLING).tobytes()
    figure = Image.new("1", _RANK_BOX)
    for index in sorted(range(len(shades)), key=lambda at: -shades[at])[:_RANK_PIXELS]:
        figure.putpixel((index % figure.width, index // figure.width), 1)
    return _centred(figure, _outline(CARD_WIDTH, HEIGHTS[CARD], radius=3))


def _row_card(character: str) -> Image.Image:
    if character in drawings.FINGERS:
        return drawings.picture(drawings.FINGERS[character], HEIGHTS[ROW], top=3)
    return _ink(rank_text(character), _arimo(15, 700), HEIGHTS[ROW], 11)


def _outline(across: int, down: int, radius: int) -> Image.Image:
    image = Image.new("1", (across, down))
    ImageDraw.Draw(image).rounded_rectangle((0, 0, across - 1, down - 1), radius, outline=1)
    return image


_DRAW: dict[int, Callable[[str], Image.Image]] = {
    TEXT: _letter,
    LARGE: _large,
    CARD: _card,
    ROW: _row_card,
    MARK: lambda character: drawings.picture(drawings.MARKS[character], HEIGHTS[MARK]),
}
