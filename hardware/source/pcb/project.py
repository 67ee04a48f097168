"""The KiCad project and what is made from it. This is the only module that runs KiCad."""

import json
import os
import re
import shutil
import subprocess
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from ..circuit import Pins
from ..files import Archive, Board, File, Text
from . import library, rules
from .board import board
from .layout import PARTS
from .schematic import schematic
from .sexpr import parse

SCHEMATIC, BOARD = "handset.kicad_sch", "handset.kicad_pcb"
PLOTTED = "F.Cu,B.Cu,F.Paste,B.Paste,F.SilkS,B.SilkS,F.Mask,B.Mask,Edge.Cuts"
PYTHON = os.environ.get("KICAD_PYTHON", "/usr/bin/python3")
# Lines that give the time of the plot or KiCad's exact version.
STAMPS = re.compile(
    r"^.*(CreationDate|GenerationSoftware|Created by KiCad|DRILL file|<title>SVG).*\n", re.MULTILINE
)


class KiCadError(Exception):
    pass


def installed() -> bool:
    return bool(shutil.which("kicad-cli")) and _run("kicad-cli", "version").startswith("9.")


def design(pins: Pins) -> dict[str, File]:
    """The files that a person opens in KiCad: drawn, routed and poured."""
    drawing = schematic(pins)
    symbols = [symbol.words[0] for symbol in drawing.one("lib_symbols").all("symbol")]
    footprints = [part.package.footprint for part in PARTS.values()]
    files: dict[str, File] = {
        "handset.kicad_pro": Text(rules.settings()),
        "sym-lib-table": Text(rules.symbol_table(symbols)),
        "fp-lib-table": Text(rules.footprint_table(footprints)),
        SCHEMATIC: Text(f"{drawing}\n"),
    }
    with opened(files) as folder:
        _run("kicad-cli", "sch", "export", "netlist", "-o", folder / "netlist", folder / SCHEMATIC)
        routed = board(parse(_read(folder / "netlist")), pins)
        (folder / BOARD).write_text(str(routed), encoding="utf-8")
        _run(PYTHON, "-I", Path(__file__).with_name("fill_pours.py"), folder / BOARD)
        return files | {BOARD: Board(_read(folder / BOARD))}


@contextmanager
def opened(files: Mapping[str, File]) -> Iterator[Path]:
    """A scratch copy of the project, since KiCad leaves files beside whatever it opens."""
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        shutil.copytree(library.OWN_FOLDER / "kemps.pretty", folder / "kemps.pretty")
        shutil.copy(library.OWN_FOLDER / "kemps.kicad_sym", folder)
        for name, file in files.items():
            (folder / name).write_bytes(file.encode())
        yield folder


def violations(folder: Path) -> list[str]:
    """All that ERC, DRC and the parity check find, warnings and exclusions included."""
    report = ("--severity-all", "--format", "json", "-o", folder / "report")
    _run("kicad-cli", "sch", "erc", *report, folder / SCHEMATIC)
    erc = json.loads(_read(folder / "report"))
    _run("kicad-cli", "pcb", "drc", "--schematic-parity", *report, folder / BOARD)
    drc = json.loads(_read(folder / "report"))
    found = [violation for sheet in erc["sheets"] for violation in sheet["violations"]]
    found += drc["violations"] + drc["unconnected_items"] + drc["schematic_parity"]
    return [
        f"{each['description']}: {'; '.join(item['description'] for item in each['items'])}"
        for each in found
    ]


def gerbers(folder: Path) -> Archive:
    plots = folder / "plots"
    export = ("kicad-cli", "pcb", "export")
    common = ("-o", f"{plots}{os.sep}", folder / BOARD)
    plain = ("--no-x2", "--no-netlist")  # which every maker's software reads
    _run(*export, "gerbers", "-l", PLOTTED, "--use-drill-file-origin", *plain, *common)
    _run(*export, "drill", "--drill-origin", "plot", "--excellon-separate-th", *common)
    wanted = sorted(path for path in plots.iterdir() if path.suffix != ".gbrjob")
    return Archive({path.name: STAMPS.sub("", _read(path)) for path in wanted})


def schematic_picture(folder: Path) -> Text:
    _run("kicad-cli", "sch", "export", "svg", "-e", "-o", folder, folder / SCHEMATIC)
    return Text(STAMPS.sub("", _read(folder / "handset.svg")))


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def _run(*command: str | Path) -> str:
    result = subprocess.run(command, capture_output=True, text=True)
    if result.returncode:
        raise KiCadError(f"{' '.join(map(str, command))} failed:\n{result.stdout}{result.stderr}")
    return result.stdout
