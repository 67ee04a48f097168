from dataclasses import replace
from math import dist

import pytest
from PIL import ImageChops

from hardware.source.case import hood, paddle, people, shell, snug, trial
from hardware.source.case.assembly import (
    assemble,
    card_hood_faults,
    faults,
    fit_faults,
    for_printing,
    grams,
    legend_faults,
    overhangs,
)
from hardware.source.case.contents import contents
from hardware.source.case.dimensions import Dimensions
from hardware.source.case.shapes import between, rod
from hardware.source.circuit import HAND, nets, part_of
from hardware.source.draw.card import flat_cheek
from hardware.source.files import read_stl
from hardware.source.generate import HARDWARE
from hardware.source.pcb.layout import BOOTSEL, FRONT_KEYS, PARTS, SCREEN
from kemps.display import glass
from kemps.display.pages import page_of
from kemps_core.cards import RANKS
from kemps_handset.boards.pico import PINS
from tests.display import sheet


def test_every_part_of_the_circuit_is_in_the_case_and_it_passes_its_checks(case):
    assert {part_of(leg) for legs in nets(PINS).values() for leg in legs} <= case.bought.keys()
    assert faults(case) == []


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"header": 11}, "lid collides with U1"),  # in a socket
        ({"button_height": 7}, "R1 cap collides with R1"),
        ({"display": (27.3, 27.8, 6.5)}, "lid collides with DISPLAY"),
        ({"on_pico": 4.6}, "the lid is within 0.5 mm of the Pico"),
        ({"holder": (52.7, 37.5, 15)}, "door collides with CELLS"),
        ({"usb_plug": (15, 8)}, "the USB plug collides with lid"),
    ],
)
def test_a_part_too_big_for_the_printed_case_is_caught(case, change, fault):
    bigger = Dimensions(**change)
    assert fault in fit_faults(replace(case, dimensions=bigger, bought=contents(bigger)))


def test_a_covered_bootsel_is_caught(case):
    d = case.dimensions
    plugged = case.printed | {"lid": case.printed["lid"] + rod(BOOTSEL, 5, d.headroom, d.top)}
    assert fit_faults(replace(case, printed=plugged)) == [
        "a matchstick on BOOTSEL collides with lid"
    ]


def test_cells_near_the_antenna_are_caught(case):
    moved = case.bought | {"CELLS": case.bought["CELLS"].translate((0, 30, 0))}
    assert "CELLS is 7 mm from the antenna; keep it 20 away" in fit_faults(
        replace(case, bought=moved)
    )


def test_the_case_follows_its_parameters():
    other = Dimensions(
        wall=1.6,
        fit=0.4,
        button_height=4.3,
        header=3,
        display=(28, 28, 3),
        holder=(53, 38, 14),
    )
    assert fit_faults(assemble(other)) == []


def test_the_lid_keeps_the_caps_in_and_the_base_keeps_the_door(case):
    def stopped(part, by, push):
        return (case.printed[part].translate(push) ^ case.printed[by]).volume() > 1

    for key in FRONT_KEYS:
        assert stopped(f"{key} cap", "lid", (0, 0, 0.6)), key
    assert stopped("door", "base", (0, 0, -0.6))


def test_loose_caps_a_loose_door_and_a_free_nut_are_caught():
    loose = assemble(Dimensions(grip=-0.1))
    assert list(snug.faults(loose.with_ribs | loose.bought, loose.dimensions)) == [
        *(f"{key} cap can rattle against {key}" for key in FRONT_KEYS),
        "door can rattle against base",
        "the nut can slide out",
    ]


def test_a_hood_that_its_screws_do_not_hold_is_caught(case):
    floating = {"hood": case.printed["hood"].translate((0, 0, 4))}
    assert set(snug.faults(case.with_ribs | case.bought | floating, case.dimensions)) == {
        "hood can rattle against lid",
        "a screw does not clamp hood to lid",
    }


def test_a_legend_off_its_switch_and_a_blank_door_are_caught(case, monkeypatch):
    d = case.dimensions
    words = {word: it.translate((-3, 0, 0)) for word, it in shell.power_legend(d).items()}
    monkeypatch.setattr(shell, "power_legend", lambda _: words)
    blank = case.printed | {"door": case.printed["door"] + shell.door_legend(d)}
    assert list(legend_faults(replace(case, printed=blank))) == [
        "OFF and ON are 3 mm off their switch",
        "the door does not warn against lithium",
    ]


def test_the_test_piece_is_three_parts_and_one_that_leaves_out_a_fit_is_caught(case):
    assert len(for_printing(case)["test-piece"].decompose()) == 3
    near_end = between((-99, 99), (-9, 9.3), (-99, 99))
    kept = {name: case.printed[name] ^ near_end for name in ("base", "lid")}
    found = " ".join(trial.faults(case.printed | case.bought, kept))
    assert all(f"the fit of {part}" in found for part in ("door", "paddle", "hood"))


def test_it_is_light(case):
    assert 100 < grams(case) < 150


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"hood_lean": -16}, "held by an adult, at the chest, only 0% of the display shows"),
        ({"hood_spread": 0}, "held by a child, at the chest, only"),
        ({"hood_height": 41}, "of the ranks show to the next seat"),
        ({"hood_front": 48.5}, "of the ranks show to the next seat"),
        ({"hood_front": 60}, "of it shows to a table of 6"),
    ],
)
def test_a_hood_that_hides_too_much_or_too_little_is_caught(change, fault):
    d = Dimensions(**change)
    assert any(fault in found for found in people.sight_faults(hood.printed(d), d))


def test_a_card_hood_that_shows_a_rank_or_meets_a_thumb_is_caught():
    assert "to the next seat" in card_hood_faults(Dimensions(card_prow=0))[0]
    assert "thumb on H1" in card_hood_faults(Dimensions(card_front=44))[0]


def test_the_hands_page_draws_its_ranks_where_the_hood_hides_them():
    own, view, handset = sheet.looks()["hand tip 0"]
    first, *others = (
        glass.picture(page_of(replace(own, hand=rank * 4), view, handset)) for rank in RANKS
    )
    for other in others:
        left, top, right, bottom = ImageChops.difference(first, other).getbbox()
        assert min(left - people.RANKS[0], top - people.RANKS[1]) >= 0
        assert max(right - people.RANKS[2], bottom - people.RANKS[3]) <= 0


def test_with_no_hood_every_table_sees_everything(case):
    for seats in people.TABLES:
        others = people.round_table(seats)
        assert (
            people.others_see(case.printed["door"], case.dimensions, people.POSES[0], others) == 1
        )


def test_the_card_pattern_unfolds_the_cheek_without_stretching_it():
    d = Dimensions()
    folded, flat = hood.card_cheek(d), flat_cheek(d)
    assert [dist(folded[0], at) for at in folded] == pytest.approx(
        [dist(flat[0], at) for at in flat]
    )
    assert [x for x, _ in flat[-2:]] == pytest.approx([d.card_inside / 2] * 2)


def test_the_h_row_is_the_nearest_to_the_cards_and_in_their_order():
    by_row = sorted(FRONT_KEYS, key=lambda key: (SCREEN[1] - PARTS[key].at[1], PARTS[key].at[0]))
    below = [key for key in by_row if PARTS[key].at[1] < PARTS["DISPLAY"].at[1] - 14]
    assert below[:4] == list(HAND)


def test_a_proud_call_a_wide_hood_and_a_far_button_are_caught(case, monkeypatch):
    monkeypatch.setitem(PARTS, "READY", replace(PARTS["READY"], at=(0, -9)))
    printed = case.printed | {
        "STOP cap": case.printed["STOP cap"].translate((0, 0, 0.5)),
        "hood": case.printed["hood"].translate((4, 0, 0)),
    }
    assert list(people.reach_faults(printed, case.dimensions)) == [
        "the hood is in the way of a thumb on H2",
        "the hood is in the way of a thumb on H4",
        "READY is 40 mm from a resting thumb",
        "a flat hand would press STOP",
        "the hood is in the way of a thumb on KEMPS",
    ]


def test_signals_force_agrees_with_a_sum_done_by_hand():
    # The hinge is 3500 x 0.256 / 10 = 89.6 N mm a radian, and turns 1.5 / 23.69 of one.
    assert paddle.force_n(Dimensions()) == pytest.approx((1.57 * 23.69 + 5.673) / 31, abs=0.001)
    assert paddle.preload_n(Dimensions()) < paddle.SWITCH_N / 10


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"strap": (3, 10, 1.2)}, "SIGNAL may take 2.6 N; keep it under 2"),
        ({"well_depth": 3}, "holding fingers may press SIGNAL: the margin is 1.2, not 2"),
        ({"well": 13}, "a fingertip cannot push SIGNAL home"),
    ],
)
def test_a_paddle_that_is_stiff_under_the_grip_or_out_of_reach_is_caught(change, fault):
    d = Dimensions(**change)
    assert list(paddle.faults(paddle.printed(d), shell.base(d), d)) == [fault]


@pytest.mark.parametrize(
    ("posts", "needs_support"), [((0, 12), False), ((0,), True), ((0, 30), True)]
)
def test_a_short_bridge_prints_but_a_ledge_or_a_long_one_does_not(posts, needs_support):
    solid = between((0, max(*posts, 12) + 2), (0, 40), (1, 2))
    for x in posts:
        solid += between((x, x + 2), (0, 40), (0, 1))
    assert bool(list(overhangs(solid))) == needs_support


@pytest.mark.parametrize("name", ["test-piece", "paddle", "base", "door", "lid", "hood", "caps"])
def test_each_saved_stl_is_watertight_and_stands_on_the_bed(name):
    mesh = read_stl((HARDWARE / "stl" / f"{name}.stl").read_bytes())
    assert mesh.is_watertight
    assert mesh.is_volume
    assert mesh.bounds[0][2] == pytest.approx(0, abs=1e-3)
