"""The saved KiCad board and its fabrication files, read without KiCad."""

import csv
import json
import re
from copy import deepcopy
from math import atan2, degrees, dist
from zipfile import ZipFile

import pytest
from matplotlib.path import Path

from hardware.source.circuit import BUTTONS, POWER_NETS, VALUES, net_of
from hardware.source.files import Text
from hardware.source.generate import HARDWARE
from hardware.source.geometry import between, corners
from hardware.source.pcb import assembler, layout, saved, silkscreen
from hardware.source.pcb.layout import PARTS
from hardware.source.pcb.router import NoRouteError, Router
from hardware.source.pcb.saved import BACK, FRONT, Label, Pad, netlist_faults, placement_faults
from kemps_handset.boards.pico import PINS

PCB = HARDWARE / "pcb"


def footprint(board, name):
    return next(part for part in board.all("footprint") if saved.name_of(part) == name)


def pad(board, name, number):
    return next(each for each in footprint(board, name).all("pad") if each.words[0] == number)


def swap_nets(one, other):
    ours, theirs = str(one.one("net")), str(other.one("net"))
    one.put(theirs)
    other.put(ours)


def test_the_boards_netlist_is_the_circuit_on_the_firmwares_pins(saved_board):
    assert netlist_faults(saved_board, PINS) == []


@pytest.mark.parametrize("name", PINS)
def test_any_pin_that_the_firmware_moves_is_caught(saved_board, name):
    assert any(fault.startswith(name) for fault in netlist_faults(saved_board, PINS | {name: 22}))


@pytest.mark.parametrize(
    ("name", "numbers", "fault"),
    [
        ("D1", "12", "VSYS is shorted to D1.A"),
        ("Q1", "23", "GND is shorted to Q1.C"),
        ("LED2", "24", "into LED2: LED1.DOUT does not reach LED2.DIN"),
        ("CELLS", "12", "GND is shorted to CELLS.+"),
        ("JP1", "13", "3V3 is shorted to DISPLAY.GND"),
        ("DISPLAY", "34", "sda: DISPLAY.SDA does not reach U1.26"),
    ],
)
def test_a_crossed_pair_of_pads_is_caught(board, name, numbers, fault):
    swap_nets(*(pad(board, name, number) for number in numbers))
    assert fault in netlist_faults(board, PINS)


def test_a_bypassed_fuse_is_caught(board):
    pad(board, "CELLS", "1").put(str(pad(board, "POWER", "2").one("net")))
    assert "fused is shorted to CELLS.+" in netlist_faults(board, PINS)


def test_the_parts_are_where_the_case_expects_them(board):
    assert placement_faults(board) == []
    footprint(board, "H2").put("(at 100 100)")
    assert placement_faults(board) == ["H2 is not as it is in the layout"]


def test_the_outline_is_within_the_cheapest_size(saved_board):
    edges = [line for line in saved_board.all("gr_line") if line.word("layer") == "Edge.Cuts"]
    xs, ys = zip(*(saved.from_page(line.one("start")) for line in edges), strict=True)
    assert max(xs) - min(xs) == layout.WIDTH <= 100
    assert max(ys) - min(ys) == layout.LENGTH <= 100


def test_the_joints_agree_with_a_count_by_hand(saved_board):
    pico, buttons, leds, two_legged, q1, power, display, jumpers = 40, 46, 16, 34, 3, 5, 4, 2
    total = pico + buttons + leds + two_legged + q1 + power + display + jumpers
    assert saved.joints(saved_board) == total <= 180


def test_tracks_run_at_45_degrees_and_power_is_wide(saved_board):
    circuit = net_of(PINS)
    power = {each.net for each in saved.pads(saved_board) if circuit.get(each.leg) in POWER_NETS}
    tracks = saved.tracks(saved_board)
    for track in tracks:
        heading = degrees(atan2(track.end[1] - track.start[1], track.end[0] - track.start[0]))
        assert round(heading, 2) % 45 == 0, track
    assert {track.width for track in tracks if track.net in power - {"GND"}} == {0.8}


def test_ground_is_poured_on_both_sides_and_not_under_the_antenna(saved_board):
    (x, y), (width, length) = layout.ANTENNA, layout.ANTENNA_SIZE
    pours = [zone for zone in saved_board.all("zone") if zone.word("net_name") == "GND"]
    assert sorted(zone.word("layer") for zone in pours) == [BACK, FRONT]
    for zone in pours:
        areas = [area.one("pts").all("xy") for area in zone.all("filled_polygon")]
        outlines = [Path([saved.from_page(point) for point in area]) for area in areas]
        assert any(outline.contains_point((20, 14)) for outline in outlines)
        for at in corners((x, y), (width, length)):
            assert not any(outline.contains_point(at) for outline in outlines)


def test_the_silkscreen_names_every_button_value_and_lead(saved_board):
    labels = [mark for mark in saved.silkscreen(saved_board) if isinstance(mark, Label)]

    def near(name):
        part = PARTS[name]
        close = [each for each in labels if each.back == part.back and dist(each.at, part.at) < 8]
        return " ".join(label.words for label in close).split()

    for name in (*BUTTONS, *VALUES, "POWER", "MOTOR", "CELLS"):
        assert name in near(name)
    for name, value in VALUES.items():
        assert value in near(name) or any(f"LED1-4 {value}" == label.words for label in labels)
    assert {"+", "-"} <= set(near("MOTOR")) & set(near("CELLS"))


def test_no_check_is_switched_off():
    text = (PCB / "handset.kicad_pro").read_text(encoding="utf-8")
    project = json.loads(text)
    assert "ignore" not in text
    assert not project["board"]["design_settings"].get("drc_exclusions")
    assert not project["erc"].get("erc_exclusions")


def test_the_zip_has_every_layer_and_a_hole_for_every_leg(saved_board):
    with ZipFile(PCB / "gerbers.zip") as archive:
        files = {name.split(".")[0]: archive.read(name).decode() for name in archive.namelist()}
    layers = [f"{side}_{kind}" for side in "FB" for kind in ("Cu", "Mask", "Silkscreen")]
    assert {f"handset-{name}" for name in (*layers, "Edge_Cuts", "PTH", "NPTH")} <= files.keys()
    found = re.findall(r"^X([\d.]+)Y([\d.]+)", files["handset-PTH"] + files["handset-NPTH"], re.M)
    holes = [(float(x) - layout.WIDTH / 2, float(y)) for x, y in found]
    for each in saved.pads(saved_board):
        assert not each.drill or min(dist(each.at, hole) for hole in holes) < 0.001, each


def test_the_assemblers_two_files_list_the_same_parts_where_they_are():
    def rows(name):
        return list(csv.DictReader((PCB / name).read_text(encoding="utf-8").splitlines()))

    placed = {row["Designator"]: row for row in rows("placement.csv")}
    assert placed.keys() == {ref for row in rows("bom.csv") for ref in row["Designator"].split(",")}
    assert all(row["LCSC Part #"] for row in rows("bom.csv"))
    for reference, row in placed.items():
        x, y = (float(row[f"Mid {axis}"][:-2]) for axis in "XY")
        assert (x - layout.WIDTH / 2, y) == pytest.approx(PARTS[saved.NAMES[reference]].at)


@pytest.mark.parametrize(
    ("line", "planted", "fault"),
    [
        (r"(Q1,.*),180", r"\1,0", "pin 1 of Q1 would land on Q1."),  # as KiCad has it
        (r"(LED2,.*),180", r"\1,0", "pin 1 of LED2 would land on LED2.VSS"),
        (r"(D1,.*),0", r"\1,180", "pin 1 of D1 would land on D1.A"),
        (r"R5,.*", r"\g<0>\nSW12,33mm,67mm,Bottom,0", "SIGNAL is not a surface part of the front"),
        (r"R5,.*", r"\g<0>\nSW1,14mm,20mm,Top,0", "R1 is not a surface part of the front"),
        (r"R5,.*", "", "R5 is left out"),
    ],
)
def test_a_placement_that_an_assembler_would_get_wrong_is_caught(saved_board, line, planted, fault):
    file = Text(re.sub(f"(?m)^{line}$", planted, assembler.placement().text))
    [found] = assembler.faults(file, saved_board)
    assert found.startswith(fault)


def test_a_covered_warning_and_a_mark_on_pin_3_are_caught(saved_board):
    board = deepcopy(saved_board)
    led = PARTS["LED3"].at
    for text in board.all("gr_text"):
        at = saved.from_page(text.one("at"))
        if text.words[0] == silkscreen.WARNING:
            text.put("(at {} {})".format(*saved.to_page(layout.HOLDER)))
        elif text.words[0] == "1" and dist(at, led) < 6:
            text.put("(at {} {})".format(*saved.to_page(between(at, led, 2))))
    assert list(silkscreen.faults(board)) == [
        'the holder covers "Never lithium"',
        "pin 1 of LED3 is not marked",
    ]


def test_the_router_crosses_under_a_wall_and_reports_one_that_it_cannot():
    ends = [Pad(f"R5.{n}", "a", (0, y), (1, 1), False, 0, (FRONT,)) for n, y in ((1, 3), (2, 15))]

    def routed(*walled):
        router = Router([*ends, Pad("W.1", "b", (0, 9), (99, 1), False, 0, walled)])
        router.keep_out((0, 60), (99, 80))
        router.join(ends, 0.3)
        return router

    assert len(routed(FRONT).vias) == 2
    assert len(routed(BACK).tracks) == 1
    with pytest.raises(NoRouteError, match=r"no way for a to reach R5\.2"):
        routed(FRONT, BACK)
