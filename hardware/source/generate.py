"""From the pins, the layout and the case's dimensions to every generated file."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from kemps_handset.settings import HandsetSettings

from . import breadboard, parts_list, power, steps, tables
from .case import assembly
from .case.assembly import Assembly
from .circuit import Pins, pin_faults
from .draw import card, renders, sheet, wiring
from .draw import steps as step_pictures
from .files import Board, File, Picture, Solid, Text
from .pcb import assembler, project, saved, silkscreen
from .pcb.sexpr import Node, parse

HARDWARE = Path(__file__).resolve().parent.parent
BOARD = f"pcb/{project.BOARD}"


class DesignError(Exception):
    """Its arguments are the faults."""


def everything(pins: Pins, case: Assembly, folder: Path, *, kicad: bool) -> dict[str, File]:
    """Without KiCad, the saved board stands, and must still be right."""
    _insist("pins", pin_faults(pins))
    _insist("breadboard", breadboard.wiring_faults(breadboard.layout(pins), pins))
    _insist("power", list(power.faults(HandsetSettings())))
    _insist("case", assembly.faults(case))
    files = kicad_files(pins, folder) if kicad else {}
    board = _board(files[BOARD].encode() if kicad else _saved(folder / BOARD))
    _insist("board", saved.netlist_faults(board, pins) + saved.placement_faults(board))
    _insist("silkscreen", list(silkscreen.faults(board)))
    _insist("placement", list(assembler.faults(assembler.placement(), board)))
    _insist("guide", list(steps.faults(steps.STEPS, board)))
    files |= drawings(pins, case, board) | prints(case) | pictures(case)
    return files | pages(pins, case, board, folder)


def kicad_files(pins: Pins, folder: Path) -> dict[str, File]:
    design = project.design(pins)
    if design[project.BOARD].matches(current := _saved(folder / BOARD)):
        design[project.BOARD] = Board(current.decode())  # so it is the saved pours that are checked
    with project.opened(design) as scratch:
        _insist("KiCad", project.violations(scratch))
        return {f"pcb/{name}": file for name, file in design.items()} | {
            "pcb/gerbers.zip": project.gerbers(scratch),
            "drawings/schematic.svg": project.schematic_picture(scratch),
        }


def drawings(pins: Pins, case: Assembly, board: Node) -> dict[str, File]:
    sheets = {f"step-{name}": svg for name, svg in step_pictures.pictures(board).items()} | {
        "board": step_pictures.both_sides(board),
        "assembled": step_pictures.assembled(board),
        "full-size": sheet.draw(case.dimensions, board),
        "breadboard": wiring.draw(pins),
        "card-hood": card.draw(case.dimensions),
    }
    return {f"drawings/{name}.svg": Text(svg) for name, svg in sheets.items()}


def prints(case: Assembly) -> dict[str, File]:
    return {f"stl/{name}.stl": Solid(solid) for name, solid in assembly.for_printing(case).items()}


def pictures(case: Assembly) -> dict[str, File]:
    return {
        "drawings/case.png": Picture(renders.shut(case)),
        "drawings/case-apart.png": Picture(renders.apart(case)),
    }


def pages(pins: Pins, case: Assembly, board: Node, folder: Path) -> dict[str, File]:
    parts = parts_list.read(folder / "parts.csv")
    _insist("parts.csv", list(parts_list.faults(parts)))
    figures = tables.tables(pins, case, board, parts)
    filled: dict[str, File] = {
        page.name: Text(tables.fill(page.read_text(encoding="utf-8"), figures))
        for page in sorted(folder.glob("*.md"))
    }
    baskets = parts_list.baskets(parts)
    return filled | {
        **{f"order/{supplier.lower()}.csv": basket for supplier, basket in baskets.items()},
        "pcb/bom.csv": assembler.bill_of_materials(parts),
        "pcb/placement.csv": assembler.placement(),
    }


def stale(files: Mapping[str, File], folder: Path) -> list[str]:
    return [name for name, file in files.items() if not file.matches(_saved(folder / name))]


def _saved(path: Path) -> bytes:
    return path.read_bytes() if path.exists() else b""


def _board(text: bytes) -> Node:
    try:
        return parse(text.decode())
    except ValueError as error:
        raise DesignError(f"board: hardware/{BOARD} is missing or damaged") from error


def _insist(where: str, faults: Sequence[str]) -> None:
    if faults:
        raise DesignError(*(f"{where}: {fault}" for fault in faults))
