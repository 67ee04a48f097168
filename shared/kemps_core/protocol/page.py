"""A page of the 128 by 64 display: a few items, each a line of text in the middle of a box.

An item is its length, x, y, width and style, a byte each, and then its text in UTF-8.
"""

WIDTH, HEIGHT = 128, 64
MAX_ITEMS = 16
HEADER = 5

# The style's low bits are a font, which gives the box its height.
TEXT, LARGE, CARD, MARK = range(4)
FONT_BITS = 7
HEIGHTS = (12, 24, 32, 3)
INVERSE = 8  # dark on a lit box
VEILED = 16  # not to be shown before the page's `unveil_at`


def item(x: int, y: int, width: int, style: int, text: str) -> bytes:
    data = text.encode()
    return bytes([HEADER + len(data), x, y, width, style]) + data


def split(data: bytes) -> "tuple[list[bytes], bytes]":
    """The whole items at the start of `data`, and the unfinished one. Zeros are padding."""
    items = []
    while data and len(data) >= data[0]:
        if data[0] >= HEADER:
            items.append(data[: data[0]])
        data = data[data[0] or 1 :]
    return items, data
