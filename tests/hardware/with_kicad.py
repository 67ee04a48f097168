"""Shows that KiCad's checks and the staleness check can fail. It needs KiCad 9, so it runs only
when it is named: ./scripts/test tests/hardware/with_kicad.py
"""

import json
import subprocess
from copy import deepcopy

from hardware.source import generate
from hardware.source.pcb import project, rules, saved
from hardware.source.pcb.sexpr import parse
from kemps_handset.boards.pico import PINS


def spoil(path, change):
    root = parse(path.read_text(encoding="utf-8"))
    change(root)
    path.write_text(str(root), encoding="utf-8")


def cut_a_track(board):
    board.remove(next(track for track in board.all("segment") if track.word("width") == "0.3"))


def cross_the_antenna(board):
    track = deepcopy(board.one("segment"))
    track.drop("uuid")
    for end, at in (("start", (14, 85)), ("end", (18, 90))):
        track.put("({} {} {})".format(end, *saved.to_page(at)))
    board.append(track)


def change_a_value(schematic):
    field = next(item for item in schematic.walk() if item[:3] == ["property", '"Value"', '"330R"'])
    field[2] = '"10k"'


def test_each_kind_of_check_finds_a_fault_planted_for_it(copy):
    folder = copy / "pcb"
    spoil(folder / project.BOARD, cut_a_track)
    spoil(folder / project.BOARD, cross_the_antenna)
    spoil(folder / project.SCHEMATIC, change_a_value)
    spoil(folder / project.SCHEMATIC, lambda sheet: sheet.remove(sheet.one("no_connect")))
    found = "\n".join(project.violations(folder))
    for fault in ("Missing connection", "Items not allowed", "Pin not connected", "symbol value"):
        assert fault in found


def test_the_project_switches_on_every_board_check_that_kicad_ignores(tmp_path):
    script = "import pcbnew; pcbnew.SaveBoard('new.kicad_pcb', pcbnew.NewBoard('new.kicad_pcb'))"
    subprocess.run([project.PYTHON, "-c", script], cwd=tmp_path, check=True)
    defaults = json.loads((tmp_path / "new.kicad_pro").read_text(encoding="utf-8"))
    severities = defaults["board"]["design_settings"]["rule_severities"]
    assert {name for name in severities if severities[name] == "ignore"} == {*rules.BOARD_CHECKS}


def test_a_moved_pin_is_rerouted_and_makes_the_saved_files_stale(copy):
    swapped = PINS | {"r3": PINS["h3"], "h3": PINS["r3"]}
    files = generate.kicad_files(swapped, copy)
    assert saved.netlist_faults(parse(files[generate.BOARD].text), swapped) == []
    assert generate.stale(files, copy) == [
        "pcb/handset.kicad_sch",
        "pcb/handset.kicad_pcb",
        "pcb/gerbers.zip",
        "drawings/schematic.svg",
    ]
