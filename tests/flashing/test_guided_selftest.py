"""`kemps selftest`, with faults planted in the stand-in board."""

import re
import threading
import time
from contextlib import contextmanager, nullcontext

import pytest

from kemps.flashing import firmware
from kemps.flashing.report import Report
from kemps_core.protocol.buttons import NAMES
from tests.flashing.pico import Pico
from tests.support.ssd1306 import Ssd1306
from tests.support.waiting import until

pytestmark = pytest.mark.micropython

FIRMWARE = firmware.files()


@contextmanager
def hurrying(pico):
    def hurry():
        while not over.wait(0.005):
            pico.hurry(1)

    over = threading.Event()
    thread = threading.Thread(target=hurry)
    thread.start()
    try:
        yield
    finally:
        over.set()
        thread.join()


@pytest.fixture
def selftest(kemps, usb, monkeypatch):
    """Runs it with someone who does as asked. `wires` are the contacts that each button closes."""

    def run(pico, wires=(), typed=None, dark_led=None, interrupt_at=None, parts=()):
        wires = {name: [name] for name in NAMES} | dict(wires)

        @contextmanager
        def waiting(_, prompt):
            button = prompt.rpartition("Press ")[2].removesuffix(" again").lower()
            if prompt == interrupt_at:
                raise KeyboardInterrupt
            # Bridged contacts close together, however long this thread is held up between them.
            now = time.monotonic() + 0.5 * (len(wires.get(button, ())) > 1)
            for contact in wires.get(button, ()):
                pico.press(contact, now, seconds=0.005)
            with nullcontext() if wires.get(button) else hurrying(pico):
                yield

        def look(question, **_):
            if "1234" in question:
                return pico.text == "1234"
            if "lit now" in question:
                return pico.text == "####"
            if "red, green" in question:
                return [led.index(max(led)) for led in pico.leds[:3]] == [0, 1, 2]
            if "white" in question:
                lit = all(min(led) for led in pico.leds)
                return lit and not (
                    dark_led and ("all four" in question or f"R{dark_led}" in question)
                )
            if "buzz" in question:
                return [level for _, level in pico.motor_log].count(0) == 2
            return typed

        monkeypatch.setattr(Report, "waiting", waiting)
        monkeypatch.setattr("typer.confirm", look)
        with pico:
            usb.picos.append(pico)
            result = kemps("selftest", *parts)
            until(lambda: pico.watchdog)  # it is a handset again
            assert not pico.motor
        return result

    return run


def handset(folder, settings=b"", **options):
    return Pico(folder, files=FIRMWARE | {"handset.json": settings}, **options)


@pytest.mark.parametrize(
    ("display", "address", "found", "lights"),
    [
        ("oled", 0x3D, "an OLED answers at 0x3d", "Pixels"),
        ("adafruit", 0x70, "a 14-segment display answers at 0x70", "Segments"),
    ],
)
def test_a_sound_handset_passes(selftest, tmp_path, display, address, found, lights):
    result = selftest(handset(tmp_path, display=display, display_address=address))
    assert result.status == 0, result.out + result.err
    for part in [*map(str.upper, NAMES), "Display", lights, "LEDs", "Motor", "Radio"]:
        assert f"\N{CHECK MARK} {part} " in result.out
    assert found in result.out
    assert "Battery 4.2 V" in result.out
    load = re.search(
        r"A beat takes [\d.]+ ms and (\d+) bytes.* (\d+) KB are free", result.out, re.S
    )
    assert 100 < int(load[1]) < 2000
    assert 0 < int(load[2]) < 256
    assert "quick hash" not in result.out


def test_a_board_with_only_its_leds_and_pico_passes_those_checks(selftest, tmp_path):
    result = selftest(handset(tmp_path, display=None, battery_mv=0), parts=["Radio,", "LEDs"])
    assert result.status == 0, result.out + result.err
    assert re.findall("\N{CHECK MARK} (\\w+)", result.out) == ["LEDs", "Radio"]
    assert "Go on building" in result.out


def test_a_check_that_does_not_exist_is_refused_before_any_port_is_opened(kemps):
    result = kemps("selftest", "screen")
    assert result.status == 2
    assert "Choose from: display, buttons" in result.err


def test_each_planted_button_fault_is_named_with_its_pin(selftest, tmp_path):
    wires = {"r2": [], "h1": ["h2"], "h2": ["h1"], "stop": ["stop", "r1"]}
    result = selftest(handset(tmp_path, shorted=["h4"]), wires)
    assert result.status == 1
    assert "R2 Open: no press arrived. Check the joints or wires from GP6 (pin 9)" in result.out
    assert (
        "H4 Shorted: it reads as pressed all the time. Check that no solder or wire joins GP15"
        in result.out
    )
    assert (
        "H1 Crossed: it arrives as H2. Move its wire from GP7 (pin 10) to GP3 (pin 5)" in result.out
    )
    assert "STOP Bridged: it also presses R1" in result.out
    assert "To mend: R2, H1, H2, H4, STOP." in result.out


def test_other_makes_of_part_get_their_settings(selftest, tmp_path):
    pico = handset(tmp_path, b'{"display_address": "0x72", "led_order": "rgb"}', display="sparkfun")
    result = selftest(pico)
    fixes = "--set display_address=0x70 --set display=sparkfun --set led_order=grb"
    assert f"kemps flash {fixes}" in result.out
    assert "solder" not in result.out


def test_an_oled_that_reads_wrong(selftest, tmp_path, monkeypatch):
    monkeypatch.setattr(Ssd1306, "text", "????")
    result = selftest(handset(tmp_path, display="oled"))
    assert result.status == 1
    assert "must be an SSD1306 of 128 by 64 pixels" in result.out
    assert "To mend: Picture." in result.out


def test_characters_out_of_order(selftest, tmp_path):
    result = selftest(
        handset(tmp_path, b'{"character_order": [3, 4, 1, 2]}', battery_mv=0), typed=False
    )
    assert "kemps flash --set character_order=1234" in result.out
    assert "Battery not tested: running on USB" in result.out


def test_a_handset_with_nothing_wired(selftest, tmp_path):
    pico = handset(tmp_path, b'{"pins": {"motor": 16}}', display=None, battery_mv=0)
    result = selftest(pico, dict.fromkeys(NAMES, ()), typed=True, dark_led=1)
    for advice in (
        "SDA to GP20 (pin 26), SCL to GP21 (pin 27)",
        "the ground that they share, back to GND (pin 38)",
        "from GP1 (pin 2) through R5 to the first LED's DIN",
        "from GP16 (pin 21) through R6 to Q1's base",
        "through F1, POWER and R8 to GP26 (pin 31)",
    ):
        assert advice in result.out


@pytest.mark.parametrize(
    ("millivolts", "advice"),
    [(3000, "3.0 V. Change the cells"), (6600, "from GP26 (pin 31) to GND")],
)
def test_a_bad_battery_a_broken_chain_and_a_shorted_bus(selftest, tmp_path, millivolts, advice):
    result = selftest(handset(tmp_path, battery_mv=millivolts, shorted=["scl"]), dark_led=3)
    assert advice in result.out
    assert "from LED 2 to LED 3" in result.out
    assert "SCL is held low. Check that GP21 (pin 27)" in result.out
    assert "Picture not tested" in result.out


def test_ctrl_c_leaves_a_working_handset(selftest, tmp_path):
    assert selftest(handset(tmp_path), interrupt_at="Press R3").status == 130


@pytest.mark.parametrize(
    ("files", "message"),
    [({}, "no Kemps firmware yet"), (FIRMWARE | {"handset.json": b"{"}, "has a bad setting")],
)
def test_a_board_that_cannot_be_tested(kemps, tmp_path, files, message):
    with Pico(tmp_path, files=files) as pico:
        result = kemps("selftest", "--device", pico.port)
    assert result.status == 2
    assert message in result.err


def test_it_needs_exactly_one_handset(kemps, usb, tmp_path):
    assert "No handset is plugged in" in kemps("selftest").err
    usb.add_drive(tmp_path / "RP2350", "pico2-w")
    assert "Run `kemps flash` first" in kemps("selftest").err
    with Pico(tmp_path / "a") as first, Pico(tmp_path / "b") as second:
        usb.picos += [first, second]
        assert "Pick one with --device" in kemps("selftest").err
