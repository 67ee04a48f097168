"""The pictures of the case: shut, and taken apart."""

from collections.abc import Mapping, Sequence
from io import BytesIO

import numpy as np
from manifold3d import Manifold
from matplotlib import style
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties

from ..case.assembly import Assembly
from ..case.shapes import box, lettering, rod, union
from ..case.shell import WELL
from ..circuit import HAND, LEDS, ROW
from ..geometry import Size
from ..pcb import layout
from ..pcb.layout import BOOTSEL, PARTS, SCREEN, WIDTH
from .canvas import INK
from .fonts import BOLD, REGULAR
from .raster import Camera, render

Scene = Sequence[tuple[Manifold, str]]
Callouts = Mapping[str, tuple[Size, tuple[int, int]]]  # words: what they point at, where they go

DPI = 100
COLOURS = {
    "base": "#5f7fa6", "door": "#7f9cc0", "lid": "#f1eee6", "hood": "#5f7fa6",
    "paddle": "#ffd05a",
    **{f"{key} cap": "#3cc0d0" for key in ROW},
    **{f"{key} cap": "#ffd05a" for key in HAND},
    "READY cap": "#5fcf80", "STOP cap": "#f25549", "KEMPS cap": "#ff9a3c",
    "board": "#3f9d63", "U1": "#2c7a4a", "CELLS": "#d99a4e", "MOTOR": "#d5d9dd",
    "DISPLAY": "#23262b", **dict.fromkeys(LEDS, "#ffffff"),
}  # fmt: skip
OTHER = "#565c64"
LIT = ("#35e070", "#ff5545", "#4f9dff", "#ffb020")


def shut(case: Assembly) -> bytes:
    d = case.dimensions
    scene = [*_coloured(case.printed | case.bought), *_lights(case)]
    above: Callouts = {
        "BOOTSEL": ((*BOOTSEL, d.top), (70, 290)),
        "USB": ((-WIDTH / 2 - 1, PARTS["U1"].at[1], d.top), (60, 190)),
        "H gives the card\nat its line's end": ((23, PARTS["H4"].at[1], d.top + 1), (682, 380)),
        "R touches a row\ncard, by its LED": ((23, PARTS["R4"].at[1], d.top + 1), (684, 500)),
        "POWER": ((PARTS["POWER"].at[0], -3, 2.4), (110, 680)),
    }
    below: Callouts = {
        "SIGNAL, in its well": ((2, d.finger_y + 2, d.bottom), (130, 200)),
        "door for the cells": ((20, layout.HOLDER[1] - 12, d.bottom), (130, 670)),
    }
    size = (760, 720)
    return _picture(
        ("From the player's side", scene, Camera(-7, 58, (0, 54, 4), 5.4, size), above),
        ("From underneath", scene, Camera(160, -58, (0, 50, 0), 5.2, size), below),
    )


def apart(case: Assembly) -> bytes:
    d = case.dimensions
    solids = case.printed | case.bought
    lifts = {name: 82 if name.endswith("cap") else 56 for name in solids}
    lifts |= {"base": 0, "door": -30, "nut": 0, "paddle": 26, "holder": 56, "hood": 140, "lid": 128}
    solids["CELLS"], solids["holder"] = _cells(case)
    exploded = {name: solid.translate((0, 0, lifts[name])) for name, solid in solids.items()}
    layers: Callouts = {
        "lid": ((WIDTH / 2, 85, 135), (700, 260)),
        "hood": ((16, 65, 172), (700, 130)),
        "caps": ((-19, 20, 93), (70, 400)),
        "board": ((-31, 9, 56), (70, 560)),
        "paddle": ((9, 78, 15), (700, 640)),
        "base": ((WIDTH / 2 + 1, 70, -10), (690, 800)),
        "door": ((20, 20, d.floor - 30), (560, 950)),
    }
    inside: Callouts = {
        "SIGNAL's hinge": ((8.5, d.hinge_y, d.bottom + d.well_depth), (560, 110)),
        "this presses\nSIGNAL": ((*PARTS["SIGNAL"].at, -7), (75, 260)),
        "the door's nut\nsnaps in here": ((0, 9, d.floor + 4), (380, 920)),
    }
    size = (760, 1000)
    tub = _coloured({name: solids[name] for name in ("base", "paddle")})
    return _picture(
        ("The layers", _coloured(exploded), Camera(52, 24, (0, 50, 68), 3.65, size), layers),
        ("Inside the base", tub, Camera(0, 104, (0, 50, -10), 6.4, size), inside),
    )


def _coloured(solids: Mapping[str, Manifold]) -> Scene:
    return [(solid, COLOURS.get(name, OTHER)) for name, solid in solids.items()]


def _cells(case: Assembly) -> tuple[Manifold, Manifold]:
    """Three cells and their holder, in place of the plain block that is checked for fit."""
    length, width, _ = case.dimensions.holder
    low, y = case.bought["CELLS"].bounding_box()[2], layout.HOLDER[1]
    cell = rod((0, 0), 10.5, -22, 22).rotate((0, 90, 0))
    cells = union(cell.translate((0, y + n * 11.6, low + 5.3)) for n in (-1, 0, 1))
    return cells, case.bought["CELLS"] - box((0, y), (length - 4, width - 2), low - 1, low + 9)


def _lights(case: Assembly) -> Scene:
    d = case.dimensions
    wells = [box(PARTS[led].at, WELL, d.top - 1, d.top - 0.8, 1.7) for led in LEDS]
    face = box(SCREEN, layout.SCREEN_SIZE, d.glass, d.glass + 0.1)
    pitch = layout.SCREEN_SIZE[0] / 4
    ranks = [
        lettering(rank, 6.4, (0, 0), d.glass)
        .scale((1, 1.8, 1))
        .translate((x * pitch, SCREEN[1], 0))
        for x, rank in zip((-1.5, -0.5, 0.5, 1.5), "88K3", strict=True)
    ]
    return [*zip(wells, LIT, strict=True), (union(ranks) ^ face, "#ffffff")]


@style.context("default")  # whatever the user's matplotlibrc says
def _picture(*panels: tuple[str, Scene, Camera, Callouts]) -> bytes:
    width, height = panels[0][2].size
    figure = Figure(figsize=(len(panels) * width / DPI, height / DPI), dpi=DPI)
    for index, (title, scene, camera, callouts) in enumerate(panels):
        figure.figimage(render(scene, camera), xo=index * width, zorder=-1)
        axes = figure.add_axes((index / len(panels), 0, 1 / len(panels), 1))
        axes.set(xlim=(0, width), ylim=(height, 0))
        axes.set_axis_off()
        axes.text(20, 36, title, color=INK, font=FontProperties(fname=BOLD, size=15))
        for words, (target, at) in callouts.items():
            x, y, _ = camera.project(np.array(target))
            axes.plot(x, y, "o", color=INK, markeredgecolor="white", markersize=6)
            axes.annotate(
                words,
                (x, y),
                at,
                color=INK,
                ha="center",
                va="center",
                font=FontProperties(fname=REGULAR, size=12),
                arrowprops={"arrowstyle": "-", "color": INK},
            )
    png = BytesIO()
    figure.savefig(png, format="png", metadata={"Software": None})
    return png.getvalue()
