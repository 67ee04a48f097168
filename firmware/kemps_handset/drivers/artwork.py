"""The OLED's fonts and the handset's own pages, from a file that `kemps flash` makes."""

from array import array

from framebuf import MONO_VLSB

from kemps_core.protocol.page import HEIGHTS, split

FILE = "kemps_handset/display.bin"


class Font:
    def __init__(self, height: int, characters: bytes, starts: bytes, pixels: bytes) -> None:
        self.height = height
        self._bands = (height + 7) // 8
        self._characters = characters.decode()
        self._starts = array("H", starts)
        self._pixels = memoryview(pixels)

    def glyph(self, character: str) -> "tuple[memoryview, int, int, int] | None":
        """As `FrameBuffer.blit` takes it: the pixels, their width and height, and their format."""
        index = self._characters.find(character)
        if index < 0:
            return None
        start = self._starts[index]
        width = (self._starts[index + 1] - start) // self._bands
        return self._pixels[start:], width, self.height, MONO_VLSB


def _load() -> "tuple[list[Font], dict[str, tuple[bytes, ...]]]":
    with open(FILE, "rb") as file:

        def section() -> bytes:
            return file.read(int.from_bytes(file.read(2), "little"))

        fonts = [Font(height, section(), section(), section()) for height in HEIGHTS]
        pages = {}
        while name := section():
            pages[name.decode()] = tuple(split(section())[0])
    return fonts, pages


FONTS, OWN_PAGES = _load()
