import re
from dataclasses import replace

import pytest

from hardware.source import parts_list, power, steps
from hardware.source.breadboard import LEFT_OUT
from hardware.source.circuit import BUTTONS, LED_CAPACITORS, OHMS, VALUES, nets, part_of
from hardware.source.generate import HARDWARE
from hardware.source.pcb.layout import JUMPERS
from hardware.source.steps import STEPS, TESTED_BY
from kemps.flashing import power as rail
from kemps_handset.boards.pico import BATTERY_DIVIDER, PINS
from kemps_handset.selftest import CHECKS
from kemps_handset.settings import HandsetSettings

PARTS = parts_list.read(HARDWARE / "parts.csv")
CIRCUIT = sorted({part_of(leg) for legs in nets(PINS).values() for leg in legs})
PAGES = {page.name: page.read_text(encoding="utf-8") for page in sorted(HARDWARE.glob("*.md"))}


def listed(stage):
    return sorted(ref for row in PARTS if row["Stage"] == stage for ref in row["Reference"].split())


def test_the_parts_list_has_each_part_of_the_circuit_once():
    assert listed("board") == CIRCUIT


def test_the_breadboards_list_has_each_part_that_it_cannot_borrow():
    borrowed = {"U1", "DISPLAY", "MOTOR", *BUTTONS}
    assert listed("breadboard") == sorted({*CIRCUIT} - {*borrowed, *LEFT_OUT, *LED_CAPACITORS})


def test_the_parts_list_has_the_right_values_and_enough_of_each():
    for part in PARTS:
        refs = part["Reference"].split()
        if part["Stage"] == "board":
            assert float(part["For one"]) >= len(refs), part
        assert all(VALUES[ref] in part["Part"] for ref in refs if ref in VALUES), part


def test_every_soldered_part_has_a_number_and_says_whether_it_was_checked():
    for part in PARTS:
        if part["Stage"] == "board" and part["Reference"]:
            assert part["Maker's number"], part
            assert part["Checked"] in ("yes" if part["LCSC code"] else "number only", "no"), part


def test_the_parts_of_one_handset_cost_at_most_25_dollars():
    assert 15 < parts_list.cost([row for row in PARTS if row["Stage"] == "board"], "For one") <= 25


@pytest.mark.parametrize(
    ("reference", "change", "fault"),
    [
        ("DISPLAY", {"To buy": "4"}, "and 1 to spare"),
        ("CELLS", {"To buy": "3"}, "enough for 4 handsets"),
        ("Q1", {"To buy": "10"}, "sold in lots of 50"),
        ("U1", {"Supplier": "LCSC"}, "LCSC needs its LCSC code"),
        ("U1", {"Supplier": "a friend"}, "is in no total"),
    ],
)
def test_an_order_that_would_fall_short_is_caught(reference, change, fault):
    row = next(row for row in PARTS if row["Reference"] == reference)
    [found] = parts_list.faults([row | change])
    assert fault in found


def test_the_guide_runs_each_of_the_firmwares_checks_where_its_step_does():
    assert sorted(TESTED_BY) == sorted(CHECKS)
    for section, step in zip(PAGES["build.md"].split("/step-")[1:], STEPS.values(), strict=True):
        assert " ".join(re.findall(r"kemps selftest (.*)", section)) == " ".join(step.tests)


def test_a_joint_covered_before_its_test_and_a_test_before_its_parts_are_caught(saved_board):
    untested = STEPS | {"buttons": replace(STEPS["buttons"], tests=("motor",))}
    assert list(steps.faults(untested, saved_board)) == [
        "the test of motor comes before MOTOR",
        "the holder covers H1, H2, H3, H4, R1, R2, R3, R4, READY before any test of them",
        "no step tests buttons",
    ]


@pytest.mark.parametrize(
    ("name", "value", "fault"),
    [
        ("KICK_PERCENT", 80, "the motor may not start on 2.4 V"),
        ("KICK_MS", 10, "the motor may not start in 10 ms"),
        ("OHMS", OHMS | {"R6": 1000}, "the motor may not start on 1.2 V"),
        ("TIRED_OHMS", 2, "tired cells cannot start the motor"),
        ("ASLEEP_MA", {"a Pico with its radio on": 12}, "asleep, the cells last only 2.0 days"),
    ],
)
def test_a_motor_that_stalls_or_a_sleep_that_drains_is_caught(monkeypatch, name, value, fault):
    monkeypatch.setattr(power, name, value)
    assert list(power.faults(HandsetSettings())) == [fault]


def test_a_loud_motor_is_caught():
    loud = HandsetSettings(b'{"motor_strength": 95}')
    assert list(power.faults(loud)) == ["the motor is loud on 3.0 V"]


def test_the_steps_fit_each_part_once_and_the_guide_shows_them_in_order():
    assert sorted(part for step in STEPS.values() for part in step.fits) == sorted(
        [*CIRCUIT, *JUMPERS]
    )
    assert re.findall(r"drawings/step-(.*)\.svg", PAGES["build.md"]) == list(STEPS)


def test_the_divider_is_the_one_that_the_firmware_assumes():
    assert (OHMS["R8"] + OHMS["R9"]) / OHMS["R9"] == BATTERY_DIVIDER


def test_the_default_settings_stay_within_the_regulators_limit():
    assert rail.peak_ma(HandsetSettings()) < rail.RAIL_LIMIT_MA
    assert rail.peak_ma(HandsetSettings(b'{"led_brightness": 100}')) > rail.RAIL_LIMIT_MA


def test_battery_life_agrees_with_a_sum_done_by_hand():
    settings = HandsetSettings(b'{"brightness": 7, "led_brightness": 10, "motor_strength": 0}')
    # 50 + 17 + 12 mA on the rail is 95.7 mA from the cells, and the divider takes 0.4 mA.
    assert power.hours(settings) == pytest.approx(850 / 96.1, abs=0.01)


def test_a_set_of_cells_lasts_eight_hours():
    assert power.hours(HandsetSettings()) >= 8


@pytest.mark.parametrize("name", PAGES)
def test_links_within_the_guide_lead_somewhere(name):
    for path, anchor in re.findall(r"\]\((?!\.\./)([^)#]*)#?([^)]*)\)", PAGES[name]):
        assert (HARDWARE / (path or name)).exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", PAGES[path or name].lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w ]", "", h).replace(" ", "-") for h in headings]
