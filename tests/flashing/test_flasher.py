"""From what is plugged in to running handsets."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from kemps.flashing import firmware, flasher
from tests.flashing.pico import Pico
from tests.support import uf2
from tests.support.waiting import until

pytestmark = pytest.mark.micropython


def name_of(pico):
    return json.loads(pico.files()["handset.json"])["name"]


def test_new_picos_in_a_row_are_flashed_named_and_paired(tmp_path, kemps, usb, base, home):
    picos = [Pico(tmp_path / name) for name in ("first", "second")]
    size = 2 * uf2.CHIPS["pico-w"].flash_size

    def plug_in_each(running):
        for pico in picos:
            drive = usb.add_drive(tmp_path / "RPI-RP2", "pico-w")
            until(lambda: [file.stat().st_size for file in drive.glob("*.uf2")] == [size])  # noqa: B023
            pico.take_flash(uf2.boot_rom("pico-w", next(drive.glob("*.uf2")).read_bytes()))
            shutil.rmtree(drive)
            usb.folders.clear()
            usb.picos.append(running.enter_context(pico))
            until(lambda: "handset.key" in pico.files() and pico.watchdog)  # noqa: B023

    with ExitStack() as running, ThreadPoolExecutor(1) as hands:
        plugging = hands.submit(plug_in_each, running)
        until(usb.drives)
        choices = ["--name", "Ann", "--name", "Bob", "--set", "led_brightness=100"]
        result = kemps("flash", "--micropython", base("pico-w"), *choices, typed="y\nY\n")
        plugging.result()
    assert result.status == 0, result.err
    assert result.out.count("up to date, all checked by hash") == 2
    assert result.out.count("Too much current") == 2
    assert [name_of(pico) for pico in picos] == ["Ann", "Bob"]
    keys = {pico.files()["handset.key"].decode() for pico in picos}
    assert set(json.loads((home / "keys.json").read_text())["keys"].values()) == keys
    assert len(keys) == 2


def test_one_bad_board_does_not_stop_the_others(tmp_path, kemps, usb):
    old = Pico(tmp_path / "a", version=(1, 20, 0))
    with old, Pico(tmp_path / "b", files=firmware.files()) as good:
        usb.picos += [old, good]
        assert "2 boards are plugged in" in kemps("flash", "--name", "Ann").err
        result = kemps("flash", "--set", "brightness=1")
    assert result.status == 2
    assert "too old" in result.out
    assert "1 of the 2 boards failed" in result.err
    assert b'"brightness": 1' in good.files()["handset.json"]


def test_nothing_plugged_in(kemps):
    result = kemps("flash")
    assert result.status == 2
    assert "No Pico is plugged in" in result.err


def test_the_wrong_micropython_never_reaches_a_drive(tmp_path, kemps, usb, base):
    drive = usb.add_drive(tmp_path / "RP2350", "pico2-w")
    assert "not for a Pico 2 W" in kemps("flash", "--micropython", base("pico-w")).err
    assert "Its chip is an RP2350" in kemps("flash", "--board", "pico-w").err
    assert not list(drive.glob("*.uf2"))


@pytest.mark.parametrize("typed", ["", "\n", "n\n"])
def test_a_board_in_bootsel_is_erased_only_if_its_owner_agrees(tmp_path, kemps, usb, base, typed):
    drive = usb.add_drive(tmp_path / "RPI-RP2", "pico-w")
    result = kemps("flash", "--micropython", base("pico-w"), typed=typed)
    assert (result.status, [*drive.glob("*.uf2")]) == (2, [])
    assert "key and settings" in result.out
    assert "--erase" in result.err


def test_a_pico_that_does_not_come_back_is_not_called_done(tmp_path, kemps, usb, base, monkeypatch):
    monkeypatch.setattr(flasher, "REBOOT_S", 0)
    drive = usb.add_drive(tmp_path / "RPI-RP2", "pico-w")
    result = kemps("flash", "--device", drive, "--erase", "--micropython", base("pico-w"))
    assert result.status == 2
    assert "neither checked nor paired" in result.err
