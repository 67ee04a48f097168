"""A page of the 128 by 64 display: a few items, each a line of text in the middle of a box.

An item is its length, x, y, width and style, a byte each, and then its text in UTF-8.
"""

WIDTH, HEIGHT = 128, 64
MAX_ITEMS = 16
HEADER = 5

# The style's low bits are a font, which gives the box its height.
TEXT, LARGE, CARD, ROW, MARK = range(5)
FONT_BITS = 7
HEIGHTS = (12, 24, 32, 14, 4)
INVERSE = 8  # dark on a lit box
VEILED = 16  # not to be shown before the page's `unveil_at`
LEFT = 32  # the text starts at the box's edge
PRIVATE = 64  # its length would give a secret away, so the hub pads it

COLUMN = WIDTH // 4  # over each button
MARKS_Y = HEIGHT - HEIGHTS[MARK]  # what lies below is the handset's own
_LETTERS_A_LINE = 18  # capitals


def item(x: int, y: int, width: int, style: int, text: str) -> bytes:
    data = text.encode()
    return bytes([HEADER + len(data), x, y, width, style]) + data


def four_characters(text: str, y: int = 18) -> "tuple[bytes, ...]":
    """A page for when there is no more to say than a display of segments could."""
    capitals = enumerate(text[:4].upper())
    return tuple([item(COLUMN * at, y, COLUMN, LARGE, one) for at, one in capitals])


def plain_words(message: str) -> "tuple[bytes, ...]":
    """As much as fits, broken into lines with no knowledge of the font."""
    lines = [""]
    for word in message.split():
        if len(lines[-1]) + len(word) > _LETTERS_A_LINE:
            lines.append("")
        lines[-1] += word[:_LETTERS_A_LINE] + " "
    tops = range(0, MARKS_Y, HEIGHTS[TEXT])
    return tuple([item(0, y, WIDTH, TEXT | LEFT, line) for y, line in zip(tops, lines)])


def split(data: bytes) -> "tuple[list[bytes], bytes]":
    """The whole items at the start of `data`, and the unfinished one. Zeros are padding."""
    items = []
    while data and len(data) >= data[0]:
        if data[0] >= HEADER:
            items.append(data[: data[0]])
        data = data[data[0] or 1 :]
    return items, data
