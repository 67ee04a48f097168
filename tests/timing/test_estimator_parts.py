import math
from random import Random
from unittest.mock import Mock

import pytest

from kemps.sim.timers import COARSE_TICK
from kemps.timing.beat_period import QUICKEST, SLOWEST, BeatPeriod
from kemps.timing.clock import GRID, MIXED_FLOOR_US, Uncertainty, pair_uncertainty
from kemps.timing.comb import QUANTILE, Comb
from kemps.timing.computer import DISTRUST_FOR, REPORTS, Computer
from kemps.timing.deadline import CLOSE, Deadline
from kemps.timing.drift import Drift, pooled
from kemps.timing.edge import Edge
from kemps.timing.envelope import PPM, Bounds, Floor
from kemps.timing.interval import IntervalFinder
from kemps.timing.probing import Prober
from kemps.timing.scheduler import MS, SECOND


def delay(rng, soft):
    return 700 + rng.expovariate(1 / 400) + rng.gammavariate(3, soft / 3)


def quantile_of_delay(soft):
    rng = Random(0)
    return sorted(delay(rng, soft) for _ in range(20_000))[round(20_000 * QUANTILE)]


@pytest.mark.parametrize("soft", [1, 1_000])
def test_a_comb_is_as_often_early_as_late_and_knows_by_how_much(soft):
    period, misses, truth = 30_000 * (1 + 40 * PPM), [], quantile_of_delay(soft)
    for seed in range(100):
        rng, comb = Random(seed), Comb()
        comb.start(30_000, since=0)
        for event in range(0, 450, 3):
            comb.add(round(event * period + delay(rng, soft)))
            if event % 150 == 147:
                comb.fit()
        misses.append(comb.tooth_before(450.5 * period) - 450 * period - truth)
        assert abs(misses[-1]) < 1.5 * comb.error < 750
    assert 35 < sum(miss > 0 for miss in misses) < 65


@pytest.mark.parametrize("loss", [0, 0.4])
@pytest.mark.parametrize("soft", [1, 1_000])
def test_an_edge_tells_a_stack_s_delay_however_many_events_are_lost(soft, loss):
    rng, edge, truth = Random(1), Edge(), quantile_of_delay(soft)
    for count in range(6_000):
        lead = rng.uniform(0, 15_000)
        lead += 15_000 * (lead < truth + delay(rng, soft) or rng.random() < loss)
        edge.add(lead, period=15_000, width=500 + soft)
        if count % 100 == 99:
            edge.fit()
    assert abs(edge.delay - truth) < 1.5 * edge.error < 500


@pytest.mark.parametrize("late", [0, 3 * MS])
@pytest.mark.parametrize("loss", [0, 0.4])
def test_probes_find_the_same_deadline_through_lost_events_and_late_timers(loss, late):
    rng, deadline, interval = Random(1), Deadline(), 60 * MS
    deadline.add(0, 22 * MS, interval, 0.0)
    for count, now in enumerate(range(0, 50 * SECOND, 60 * MS)):
        lead = deadline.line.at(now) + rng.uniform(-MS - late, MS)
        lead = lead if count % 4 else rng.uniform(0, interval)
        least = 2 * MS + 40 * PPM * now
        missed = math.ceil(max(least + rng.expovariate(1 / MS) - lead, 0) / interval)
        deadline.add(now, lead + (missed + (rng.random() < loss)) * interval, interval, 0.0)
        if count % 16 == 0:
            estimate = deadline.fit(now, Drift())
    assert abs(-estimate.line.at(now) - (least - math.log(0.7) * MS)) < estimate.error < 600


def test_lost_events_do_not_pass_for_a_deadline():
    for seed in range(40):
        rng, deadline, interval = Random(seed), Deadline(), 30 * MS
        deadline.add(0, 15 * MS, interval, 0.0)
        for count in range(1, 80):
            now = count * 100 * MS
            lead = deadline.line.at(now) + rng.uniform(-MS, MS) + (count % 4 == 0) * 9 * MS
            deadline.add(now, lead + (rng.random() < 0.65) * interval, interval, 0.0)
            if count % 10 == 0:
                assert deadline.fit(now, Drift()).error == math.inf


@pytest.mark.parametrize("interval", [15 * MS, 30 * MS, 48_750])
def test_coarse_timers_try_the_late_side_of_the_deadline_too(interval):
    events = Mock(
        interval=interval, trusted=False, deadline_after=lambda time: time + -time % interval
    )
    rng, prober, now, lateness = Random(1), Prober(), 0, []
    while len(lateness) < 200:
        send, aimed, next_at = prober.turn(now, rng, events, sure=False)
        if send and aimed:
            lateness.append((now + interval // 2) % interval - interval // 2)
        now = max(now + 1, next_at)
        now += -now % COARSE_TICK
    assert sum(abs(late) < CLOSE for late in lateness) > 140
    assert sum(0 < late < CLOSE for late in lateness) > 70


def test_a_drift_counts_by_how_sure_it_is():
    assert pooled([Drift(10, 1), Drift(20, 2), Drift()]) == pytest.approx((12, 0.8**0.5))
    assert pooled([]) == Drift()


def test_a_floor_forgets():
    floor = Floor()
    floor.add(0, 5, 0.0)
    floor.add(61 * SECOND, 9, 0.0)
    assert floor.lowest(0.0, 61 * SECOND) == 9


@pytest.mark.parametrize("interval", [7_500, 15_000, 30_000, 60_000, 61_250, 200_000])
def test_the_interval_is_told_from_its_halves_and_its_neighbours(interval):
    rng, finder, event = Random(interval), IntervalFinder(), 0
    for _ in range(40):
        event += rng.randint(1, 7)
        finder.add(event * interval + round(rng.expovariate(1 / 400)))
    assert finder.interval == interval


def test_no_interval_is_seen_in_random_arrivals():
    rng, finder, time = Random(1), IntervalFinder(), 0
    for _ in range(1000):
        time += rng.randrange(30 * MS, 200 * MS)
        finder.add(time)
        assert finder.interval is None


@pytest.mark.parametrize(("wait", "period"), [(0, QUICKEST), (62 * MS, 60 * MS), (SECOND, SLOWEST)])
def test_the_pace_follows_the_wait(wait, period):
    pace = BeatPeriod()
    for _ in range(300):
        pace.add(wait)
    assert pace.period == pytest.approx(period, abs=5 * MS)


def test_one_stall_does_not_slow_the_pace():
    pace = BeatPeriod()
    for wait in [8 * MS] * 50 + [4 * SECOND]:
        pace.add(wait)
    assert pace.period == QUICKEST


def test_links_that_disagree_put_the_computer_under_suspicion_for_a_while():
    computer = Computer()
    computer.report(0, Bounds(9_000, 10_000), blurred=False)
    for _ in range(REPORTS):
        computer.report(0, Bounds(1_000, 2_000), blurred=False)
    assert computer.holds_frames(DISTRUST_FOR - 1)
    assert not computer.holds_frames(DISTRUST_FOR)


def test_one_blurred_comb_in_four_is_chance_but_most_are_not():
    computer = Computer()
    for count in range(4 * REPORTS):
        computer.report(0, Bounds(1_000, 2_000), blurred=count % 4 == 0)
    assert (computer.vetted, computer.holds_frames(0)) == (True, False)
    for _ in range(REPORTS):
        computer.report(0, Bounds(1_000, 2_000), blurred=True)
    assert computer.holds_frames(0)


def test_fixed_delays_cancel_only_between_like_mappings():
    grid, cable = Uncertainty(200, 2_500, GRID), Uncertainty(900, 900, "usb")
    assert pair_uncertainty(grid, grid) == 400
    assert pair_uncertainty(grid, cable) == pair_uncertainty(cable, grid) == 3_400
    assert pair_uncertainty(cable, Uncertainty(0, 0, "virtual")) == MIXED_FLOOR_US
