"""A small SVG writer.

It measures no text and rounds every number, so a drawing is the same on every machine.
"""

from collections.abc import Sequence
from itertools import pairwise
from math import dist
from xml.sax.saxutils import escape

from ..geometry import Point, between, corners

INK = "#1f2933"
FAINT = "#66727f"
PAPER = "#ffffff"


class Canvas:
    def __init__(
        self, title: str, corner: Point, size: Point, scale: float, unit: str = ""
    ) -> None:
        self._scale = scale
        self._lines = [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{self._px(*corner, *size)}"'
            f' width="{self._px(size[0])}{unit}" font-family="Helvetica, Arial, sans-serif">',
            f"<title>{escape(title)}</title>",
        ]
        self.box((corner[0] + size[0] / 2, corner[1] + size[1] / 2), size, PAPER)

    def box(
        self,
        centre: Point,
        size: Point,
        fill: str,
        radius: float = 0,
        edge: str = "none",
        edge_width: float = 0,
    ) -> None:
        width = f' stroke-width="{self._px(edge_width)}"' if edge_width else ""
        x, y = centre[0] - size[0] / 2, centre[1] - size[1] / 2
        self._lines.append(
            f'<rect x="{self._px(x)}" y="{self._px(y)}" width="{self._px(size[0])}"'
            f' height="{self._px(size[1])}" rx="{self._px(radius)}" fill="{fill}" stroke="{edge}"'
            f"{width}/>"
        )

    def dots(self, centres: Sequence[Point], diameter: float, colour: str) -> None:
        self._stroke("".join(f"M{self._px(*centre)}h.01" for centre in centres), colour, diameter)

    def line(self, points: Sequence[Point], colour: str, width: float, bend: float = 0) -> None:
        """A line through `points`, with its corners rounded by `bend`."""
        path = f"M{self._px(*points[0])}"
        for (before, corner), after in zip(pairwise(points), points[2:], strict=False):
            path += f"L{self._px(*_towards(corner, before, bend))}"
            path += f"Q{self._px(*corner, *_towards(corner, after, bend))}" if bend else ""
        self._stroke(f"{path}L{self._px(*points[-1])}", colour, width)

    def text(
        self,
        at: Point,
        words: str,
        size: float = 0.8,
        colour: str = INK,
        anchor: str = "middle",
        bold: bool = False,
        upright: bool = True,
    ) -> None:
        """Text centred vertically on `at`."""
        style = ' font-weight="bold"' if bold else ""
        turn = "" if upright else f' transform="rotate(-90 {self._px(*at)})"'
        self._lines.append(
            f'<text x="{self._px(at[0])}" y="{self._px(at[1] + size * 0.35)}"'
            f' font-size="{self._px(size)}" fill="{colour}" text-anchor="{anchor}"{style}{turn}>'
            f"{escape(words)}</text>"
        )

    def outline(self, centre: Point, size: Point, colour: str, width: float) -> None:
        around = corners(centre, size)
        middle = between(around[3], around[0])
        self.line([middle, *around, middle], colour, width, bend=0.6)

    def svg(self) -> str:
        return "\n".join([*self._lines, "</svg>\n"])

    def _stroke(self, path: str, colour: str, width: float) -> None:
        self._lines.append(
            f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{self._px(width)}"'
            ' stroke-linecap="round"/>'
        )

    def _px(self, *lengths: float) -> str:
        # The nudge keeps a tie from being rounded either way by the last bit of a float.
        return " ".join(f"{round(length * self._scale + 1e-6, 1):g}" for length in lengths)


def _towards(start: Point, end: Point, length: float) -> Point:
    share = min(length / dist(start, end), 0.5)
    return between(start, end, share)
