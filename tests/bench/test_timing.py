"""Small runs of the benchmark. The documented figures come from large ones."""

import json
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
from typer.testing import CliRunner

from kemps.bench.timing import cost, trials
from kemps.bench.timing.rig import Rig
from kemps.bench.timing.scores import TrialCounts
from kemps.bench.timing.trials import CONDITIONS, SYNC, Trial
from kemps.cli import app
from kemps.room.referee import Referee
from kemps.sim import profiles
from kemps.support.errors import UserError
from kemps.timing.clock import ClockMap
from kemps.timing.scheduler import MS, SECOND
from scripts import ablation
from tests.released.golden import keeps_shape

PARTY = profiles.built_in()["party"]
UNTUNED = Path(__file__).with_name("timing-profiles.json")
GAPS = ["0.25", "0.5", "1", "2", "5", "20"]


def race(condition="steady", profile=PARTY, sync=10 * SECOND, rounds=4):
    return Trial(profile, "test", sync, rounds, CONDITIONS[condition]).run().details()


def bench(*args):
    return CliRunner().invoke(app, ["bench", *args], catch_exceptions=False)


def test_the_hub_is_right_where_the_baselines_guess():
    result = race(rounds=15)
    order = result["right_order"]
    assert [order["hub"][gap] for gap in GAPS[1:]] == [1] * 5
    assert max(order[method]["1"] for method in ("arrival", "ping_pong")) < 0.9
    assert result["pair_error_ms"]["p99"] <= 0.6
    assert result["ruling_ms"]["p95"] <= 1.3 * result["limit_ms"]["p95"]
    assert result["ruling_ms"]["p50"] > result["limit_ms"]["p50"]


@pytest.mark.parametrize(
    "condition", ["new-interval", "batches", "coarse-timers", "reboot", "stalls", "cable"]
)
def test_the_uncertainty_covers_the_error(condition):
    result = race(condition)
    assert (result["covered"], result["wrong_margins"], result["unruled"]) == (1, 0, 0)


def test_a_computer_that_batches_and_has_coarse_timers_is_right_at_a_millisecond():
    result = race("coarse-batches", profiles.built_in()["typical"], sync=SYNC)
    assert result["pair_error_ms"]["p99"] < 1
    assert result["covered"] == 1


def test_batches_that_split_each_bunch_in_two_are_found_out():
    even = profiles.load(UNTUNED)["even"]
    trial = Trial(even, "even/0", 25 * SECOND, 2, CONDITIONS["batches"])
    assert trial.run().details()["covered"] == 1


def test_a_silent_link_loses_no_race_unless_the_referee_gives_up(monkeypatch):
    def right_order():
        return race("silences", sync=3 * SECOND, rounds=5)["right_order"]["hub"]["20"]

    def impatient(referee, ticket):
        return is_safe(referee, ticket) or referee._arbiter.clock.present - ticket.at > 500 * MS

    assert right_order() == 1
    is_safe = Referee._is_safe
    monkeypatch.setattr(Referee, "_is_safe", impatient)
    assert right_order() < 0.5


@pytest.mark.parametrize("mechanism", ablation.MECHANISMS)
def test_the_ablation_can_still_switch_off(mechanism, monkeypatch):
    monkeypatch.setattr(
        Trial, "run", lambda trial: TrialCounts(1, errors=[0], uncertainties=[0], rulings=[0])
    )
    assert ablation.score.__wrapped__("steady", 1, mechanism).right == 100


def test_beats_keep_to_one_an_event_and_a_few_scouts():
    frames = race(profile=profiles.built_in()["typical"], sync=SYNC, rounds=1)["frames_per_second"]
    assert 33 < frames["up"] < 45
    assert frames["down"] < 12


def clock_errors(rig):
    now = rig.scheduler.now
    return [
        seat.remote.clock.to_hub(seat.remote._unwrap(seat.handset.crystal.ticks(now), now)) - now
        for seat in rig.seats
    ]


@pytest.mark.parametrize("seal_ms", [0.2, 3])
def test_neither_sealing_nor_a_slow_radio_makes_a_board_late(seal_ms):
    handset = replace(PARTY.handset, seal_ms=seal_ms, extra_ms=(0, 0, 1, 2))
    rig = Rig(replace(PARTY, handset=handset), Random(1), cables=1)
    rig.run(SYNC)
    assert max(map(abs, clock_errors(rig))) < 250


def test_a_link_that_seems_to_have_a_third_of_its_events_does_not_make_its_board_early():
    rig = Rig(profiles.built_in()["typical"], Random(2), handsets=1)
    (seat,) = rig.seats
    also_served = {event for event in range(170, 900) if Random(event).random() < 0.2}
    seat.tap.model._is_lost = lambda event: event % 3 and event not in also_served
    rig.run(26 * SECOND)
    assert seat.remote.clock.interval_us == 90 * MS
    assert abs(*clock_errors(rig)) < 300


def test_eight_handsets_share_one_radio():
    result = Trial(profiles.built_in()["hostile"], "test", 15 * SECOND, 3, handsets=8).run()
    assert result.details()["right_order"]["hub"]["5"] == 1
    assert (result.unruled, result.wrong_margins) == (0, 0)


def test_races_across_the_wrap(monkeypatch):
    stamps, press = [], Rig.press

    def noting_the_stamp(rig, index):
        stamps.append(rig.seats[index].handset.crystal.ticks(rig.scheduler.now))
        return press(rig, index)

    monkeypatch.setattr(Rig, "press", noting_the_stamp)
    assert race("wrap", sync=SYNC, rounds=5)["pair_error_ms"]["p99"] <= 0.6
    assert min(stamps) < SECOND
    assert max(stamps) > 2**30 - SECOND


def test_a_stall_delays_rulings_but_changes_none():
    result = race("stalls", profiles.built_in()["fast"])
    assert result["ruling_ms"]["p95"] > 100
    assert result["pair_error_ms"]["p99"] <= 0.6


def test_a_planted_fault_in_the_clock_mapping_is_caught(monkeypatch):
    to_hub = ClockMap.to_hub

    def against_slow_links(clock, handset_us):
        return to_hub(clock, handset_us) - (60 * MS - (clock.interval_us or 0)) // 5

    monkeypatch.setattr(ClockMap, "to_hub", against_slow_links)
    result = race(rounds=15)
    assert result["right_order"]["hub"]["1"] < 1
    assert result["pair_error_ms"]["p50"] > 2
    assert result["covered"] < 0.2
    assert result["wrong_margins"] > 0
    assert result["ties_to_quickest_link"] == 1


def test_a_hopeless_link_counts_against_the_hub():
    hopeless = replace(
        PARTY, interval_ms=(200,), host=replace(PARTY.host, stall_rate=1, stall_ms=9000)
    )
    result = race(profile=hopeless, sync=SECOND, rounds=1)
    assert result["unruled"] == result["races"]
    assert (result["right_order"]["hub"]["20"], result["covered"]) == (0, 0)


@pytest.mark.parametrize(
    ("pairs", "seconds", "setups"), [(3000, 60, 200), (301, 60, 21), (600, 10, 300), (7, 1, 7)]
)
def test_pairs_are_shared_among_independent_set_ups(pairs, seconds, setups):
    planned = trials.plan(PARTY, "seed", pairs, seconds * SECOND)
    assert sum(trial.rounds for trial in planned) == pairs
    assert len({trial.seed for trial in planned}) == setups


def test_wander_lasts_its_hours():
    (trial,) = trials.hard(PARTY, "seed", CONDITIONS["wander"], setups=20, hours=4)
    assert trial.duration >= 4 * 3600 * SECOND


def test_json_has_its_shape_and_is_the_same_from_several_processes():
    args = ["timing", "--profiles", str(UNTUNED), "--pairs", "2", "--sync-seconds", "2", "--json"]
    command = [sys.executable, "-m", "kemps", "bench", *args, "--jobs", "2"]
    results = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    assert results == json.loads(bench(*args, "--jobs", "1").stdout)
    assert list(results) == ["brisk", "sluggish", "even", "crowded"]
    for result in results.values():
        assert result.pop("setups") == 2
        order = result.pop("right_order")
        assert {method: list(shares) for method, shares in order.items()} == dict.fromkeys(
            ["hub", "arrival", "ping_pong"], GAPS
        )
        assert {name: list(spread) for name, spread in result.items()} == {
            "pair_error_ms": ["p50", "p99"],
            "ruling_ms": ["p50", "p95"],
            "limit_ms": ["p50", "p95"],
        }


def test_tables_go_to_stdout_and_progress_to_stderr(monkeypatch, tmp_path):
    monkeypatch.setattr("kemps.cli.console.LOG_EVERY_SECONDS", 0)
    path = tmp_path / "links.json"
    path.write_text(UNTUNED.read_text().replace("brisk", "[/red]"))
    result = bench("timing", "--profiles", str(path), "--pairs=1", "--sync-seconds=1", "--jobs=1")
    assert "[/red]" in result.stdout
    assert "ping-pong" in result.stdout
    assert result.stderr.splitlines() == [f"Racing: {n}% done" for n in (25, 50, 75, 100)]


def test_the_hard_conditions_and_the_cost_are_reported(monkeypatch):
    monkeypatch.setattr(trials, "SYNC", 2 * SECOND)
    monkeypatch.setattr(trials, "HARD_ROUNDS", 1)
    monkeypatch.setattr(cost, "STRETCH", 2 * SECOND)
    args = ["clocks", "--only", "Reboot", "--setups", "1", "--jobs", "1"]
    assert "at worst" in bench(*args).stdout
    report = json.loads(bench(*args, "--json").stdout)
    keeps_shape("bench-clocks", report)
    assert report["conditions"]["reboot"]["party"]["races"] == 7
    assert 0 < report["cost"]["mean_call_us"] < report["cost"]["worst_call_us"]
    assert report["cost"]["bytes_at_end"] > 0


@pytest.mark.parametrize(
    ("args", "complaint"),
    [
        (["clocks", "--only", "rain"], "no condition 'rain'. Try steady, wrap"),
        (["timing", "--condition", "rain"], "no condition 'rain'"),
        (["clocks", "--trace", "missing.trace"], "Check the path"),
        (["timing", "--profiles", "missing.json"], "Check the path"),
    ],
)
def test_mistakes_are_explained(args, complaint):
    with pytest.raises(UserError, match=complaint):
        bench(*args)
