from dataclasses import replace
from io import BytesIO

import pytest
from matplotlib.image import imread, imsave

from hardware.source import generate
from hardware.source.__main__ import regenerate
from hardware.source.case.dimensions import Dimensions
from hardware.source.case.hood import printed as hood
from hardware.source.case.shapes import rod
from hardware.source.draw import renders
from hardware.source.files import Archive, Board, Picture, Solid, Text, read_stl
from hardware.source.generate import HARDWARE, stale
from kemps_handset.boards.pico import PINS

SWAPPED = PINS | {"r1": PINS["h1"], "h1": PINS["r1"]}


def test_nothing_is_stale(capsys):
    status = regenerate(PINS, Dimensions(), HARDWARE, check=True, kicad=False)
    assert status == 0, capsys.readouterr()


def test_a_changed_hood_is_reported_and_then_redrawn(copy, capsys, monkeypatch):
    monkeypatch.setattr(generate, "pictures", lambda case: {})  # which are slow
    taller = Dimensions(hood_height=49)
    assert regenerate(PINS, taller, copy, check=True, kicad=False) == 1
    assert {line.split()[0] for line in capsys.readouterr().out.splitlines()} == {
        "hardware/drawings/card-hood.svg",
        "hardware/drawings/full-size.svg",
        "hardware/stl/hood.stl",
        "hardware/README.md",
        "hardware/case.md",
    }
    assert (copy / "README.md").read_bytes() == (HARDWARE / "README.md").read_bytes()

    assert regenerate(PINS, taller, copy, check=False, kicad=False) == 0
    assert "67 with the hood" in (copy / "README.md").read_text(encoding="utf-8")


def test_a_faulty_design_writes_nothing(tmp_path, capsys):
    assert regenerate(PINS | {"motor": 25}, Dimensions(), tmp_path, check=False, kicad=False) == 2
    assert "motor is on GP25" in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []


def test_a_moved_pin_makes_the_saved_board_wrong(copy, capsys):
    assert regenerate(SWAPPED, Dimensions(), copy, check=False, kicad=False) == 2
    assert "board: r1: R1.1 does not reach U1.5" in capsys.readouterr().err


def test_a_damaged_board_is_named(copy, capsys):
    (copy / generate.BOARD).write_text("(kicad_pcb (version")
    assert regenerate(PINS, Dimensions(), copy, check=True, kicad=False) == 2
    assert "handset.kicad_pcb is missing or damaged" in capsys.readouterr().err


def test_a_missing_kicad_is_named_with_the_way_round_it(tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert regenerate(PINS, Dimensions(), tmp_path, check=False, kicad=True) == 2
    assert "--without-kicad" in capsys.readouterr().err


def test_a_board_is_stale_for_a_track_but_not_for_its_pours():
    board = "(kicad_pcb (segment (width 0.3)) (zone (net 1) (filled_polygon (pts (xy 1 2)))))"
    assert Board(board).matches(board.replace("xy 1 2", "xy 1 2.000001").encode())
    assert not Board(board).matches(board.replace("0.3", "0.2").encode())


def test_a_zip_is_stale_for_any_member():
    saved = Archive({"a.gbr": "X1", "b.drl": "X2"}).encode()
    assert Archive({"b.drl": "X2", "a.gbr": "X1"}).matches(saved)
    assert not Archive({"a.gbr": "X1", "b.drl": "X3"}).matches(saved)
    assert not Archive({"a.gbr": "X1"}).matches(saved)


def test_one_small_hole_makes_an_stl_stale(case):
    drilled = case.printed | {"door": case.printed["door"] - rod((5, 20), 1, -50, 0)}
    assert stale(generate.prints(replace(case, printed=drilled)), HARDWARE) == ["stl/door.stl"]


def test_a_taller_hood_makes_the_picture_stale(case):
    taller = case.printed | {"hood": hood(Dimensions(hood_height=51))}
    picture = Picture(renders.shut(replace(case, printed=taller)))
    assert not picture.matches((HARDWARE / "drawings" / "case.png").read_bytes())


def test_another_machines_bytes_are_not_stale(case):
    assert Text("a\nb\n").matches(b"a\r\nb\r\n")

    door = Solid(case.printed["door"])
    assert door.matches(read_stl(door.encode()).subdivide().export(file_type="stl"))

    png = (HARDWARE / "drawings" / "case.png").read_bytes()
    pixels = imread(BytesIO(png))
    pixels[::5, ::7, :3] = 0.5
    speckled = BytesIO()
    imsave(speckled, pixels, format="png")
    assert Picture(png).matches(speckled.getvalue())


@pytest.mark.parametrize("saved", [None, b"", b"<<<<<<< not what it was\n" * 9])
def test_a_missing_or_damaged_file_is_stale(case, tmp_path, saved):
    png = (HARDWARE / "drawings" / "case.png").read_bytes()
    files = {"a.svg": Text("<svg/>"), "a.stl": Solid(case.printed["door"]), "a.png": Picture(png)}
    files |= {"a.zip": Archive({"a": "b"}), "a.kicad_pcb": Board("(kicad_pcb)")}
    if saved is not None:
        for name in files:
            (tmp_path / name).write_bytes(saved)
    assert stale(files, tmp_path) == list(files)
