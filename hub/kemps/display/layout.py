"""Fits words into boxes. The display has five lines: a title, three more, and the H buttons'."""

from collections.abc import Sequence
from functools import lru_cache

from kemps.display import fonts
from kemps_core.protocol import page
from kemps_core.protocol.page import COLUMN, HEIGHTS, INVERSE, LARGE, PRIVATE, TEXT, WIDTH

Items = tuple[bytes, ...]

LINE = HEIGHTS[TEXT]
ELLIPSIS = "…"


def fits(text: str, room: int = WIDTH) -> bool:
    return fonts.width(text) - 1 <= room  # the last letter's gap may hang over


def shortened(text: str, room: int = WIDTH) -> str:
    while not fits(text, room):
        text = text.removesuffix(ELLIPSIS)[:-1].rstrip() + ELLIPSIS
    return text


@lru_cache(1024)
def box(text: str, x: int, y: int, room: int, style: int = 0) -> bytes:
    return page.item(x, y, room, TEXT | style, shortened(text, room))


def line(text: str, number: int, style: int = 0) -> bytes:
    return box(text, 0, LINE * number, WIDTH, style)


def title(text: str) -> bytes:
    return line(text, 0, INVERSE)


def large(text: str, y: int) -> bytes:
    return page.item(0, y, WIDTH, LARGE, text)


def wrapped(text: str, room: int = WIDTH) -> list[str]:
    """Breaks at spaces, and at each newline."""
    lines: list[str] = []
    for paragraph in text.split("\n"):
        first, *words = paragraph.split(" ")
        lines.append(first)
        for word in words:
            if fits(f"{lines[-1]} {word}", room):
                lines[-1] += f" {word}"
            else:
                lines.append(word)
    return lines


@lru_cache(256)
def sentence(text: str, first: int = 1, count: int = 4) -> Items:
    """In the middle of so many lines. What overflows is cut."""
    lines = _cut(wrapped(text), count)
    top = LINE * first + LINE * (count - len(lines)) // 2
    return tuple(box(words, 0, top + LINE * at, WIDTH) for at, words in enumerate(lines))


def private_sentence(text: str, count: int = 4) -> Items:
    """Below the title. It has blank lines to make up the count, so that no text has more items."""
    lines = _cut(wrapped(text), count)
    lines = [""] * ((count - len(lines)) // 2) + lines + [""] * count
    return tuple(line(words, at, PRIVATE) for at, words in enumerate(lines[:count], 1))


def _cut(lines: list[str], count: int) -> list[str]:
    """What overflows joins the last line, to be shortened there."""
    return lines if len(lines) <= count else [*lines[: count - 1], " ".join(lines[count - 1 :])]


def button_labels(labels: Sequence[str]) -> Items:
    """Over H1 to H4."""
    placed = ((COLUMN * at + 1, label) for at, label in enumerate(labels) if label)
    return tuple(box(label, x, 4 * LINE, COLUMN - 2, INVERSE) for x, label in placed)
