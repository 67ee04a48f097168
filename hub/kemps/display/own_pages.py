"""What a handset must show with no hub, and the file that `kemps flash` gives it for that."""

import struct
from functools import cache
from itertools import accumulate

from PIL import Image

from kemps.api.settings import CHOICES
from kemps.display import fonts
from kemps.display.layout import Items, line, sentence, title
from kemps.display.words import Words

_WORDED = ("searching", "lost", "invited", "exchanging", "update", "void", "battery")
_ROUND_A_CODE = ("code", "agreed")


@cache
def own_pages() -> dict[str, Items]:
    """By language and name, such as "sv lost"."""
    pages = {}
    for language in map(str, CHOICES["language"]):
        say = Words(language)
        for name in _WORDED:
            heading, text = say(f"own.{name}").split("\n", 1)
            pages[f"{language} {name}"] = (title(heading), *sentence(text))
        for name in _ROUND_A_CODE:
            heading, *texts = say(f"own.{name}").split("\n")
            lines = (line(text, number) for number, text in enumerate(texts, 3))
            pages[f"{language} {name}"] = (title(heading), *lines)
    return pages


@cache
def display_file() -> bytes:
    """Sections, each after its length in two bytes. drivers/artwork.py reads them.

    Each font has three: its characters, where each one's pixels start, and the pixels. Each page
    then has two: its name, and its items.
    """
    sections = []
    for font, characters in fonts.CHARACTERS.items():
        glyphs = [_in_bands(glyph) for it in characters if (glyph := fonts.glyph(font, it))]
        starts = [0, *accumulate(map(len, glyphs))]
        sections += [
            characters.encode(),
            struct.pack(f"<{len(starts)}H", *starts),
            b"".join(glyphs),
        ]
    for name, items in own_pages().items():
        sections += [name.encode(), b"".join(items)]
    return b"".join(struct.pack("<H", len(section)) + section for section in sections)


def _in_bands(glyph: Image.Image) -> bytes:
    """As the OLED has its pixels: bands of eight rows, with a byte for each column."""
    bands = (glyph.crop((0, y, glyph.width, y + 8)) for y in range(0, glyph.height, 8))
    return b"".join(band.transpose(Image.Transpose.ROTATE_270).tobytes() for band in bands)
