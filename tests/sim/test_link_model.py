from collections import Counter
from dataclasses import replace
from itertools import groupby, pairwise
from random import Random
from statistics import mean

import pytest

from kemps.sim import profiles
from kemps.sim.link_model import (
    TICKS_PERIOD,
    AdapterModel,
    CableLink,
    Crystal,
    IdealLink,
    LinkModel,
)
from kemps.sim.profiles import Profile, Stack
from kemps.sim.table import SimulatedTable
from kemps.sim.timers import COARSE_TICK, TickingScheduler
from kemps.timing.scheduler import MS, SECOND, Scheduler

INSTANT = Stack(min_ms=0, jitter_ms=0, stall_rate=0, stall_ms=0)
CLEAN = Profile((30,), 0, 0, 0, INSTANT, INSTANT)
NOW_AND_THEN = range(SECOND, 2000 * SECOND, SECOND + 1_237)


def link(profile=CLEAN, index=0, **changes):
    return LinkModel(replace(profile, **changes), index, Random(1))


def phases(times, period):
    return {time % period for time in times}


def mean_delay(send):
    return mean(send(now) - now for now in NOW_AND_THEN)


def test_frames_cross_only_at_connection_events_which_both_ways_share():
    radio = link()
    arrivals = [send(now) for now in NOW_AND_THEN for send in (radio.to_hub, radio.to_handset)]
    assert len(phases(arrivals, 30 * MS)) == 1


def test_each_link_has_its_own_interval():
    for index, interval in enumerate([15, 30, 45, 60]):
        radio = link(index=index, interval_ms=(15, 30, 45, 60))
        assert mean_delay(radio.to_hub) == pytest.approx(interval * MS / 2, rel=0.03)


def test_an_event_carries_four_frames():
    radio = link()
    assert list(Counter(radio.to_hub(SECOND) for _ in range(10)).values()) == [4, 4, 2]


def test_a_lost_event_is_lost_both_ways():
    radio = link(event_loss=0.25)
    up, down = (
        [send(now) - now for now in NOW_AND_THEN] for send in (radio.to_hub, radio.to_handset)
    )
    assert up == down
    assert mean(delay > 30 * MS for delay in up) == pytest.approx(0.25, abs=0.03)


@pytest.mark.parametrize("side", ["host", "handset"])
def test_a_stack_adds_its_least_delay_its_jitter_and_its_stalls(side):
    stack = Stack(min_ms=2, jitter_ms=3, stall_rate=0.2, stall_ms=40)
    radio = link(interval_ms=(7.5,), **{side: stack})
    for send in (radio.to_hub, radio.to_handset):
        assert mean_delay(send) == pytest.approx((3.75 + 2 + 3 + 4) * MS, rel=0.06)


@pytest.mark.parametrize(
    "make", [lambda: link(profiles.built_in()["party"], 3), lambda: CableLink(Random(1)), IdealLink]
)
def test_frames_arrive_in_order_and_never_early(make):
    model, times = make(), range(0, 20 * SECOND, 20 * MS)
    for send in (model.to_hub, model.to_handset):
        arrivals = [send(now) for now in times]
        assert arrivals == sorted(arrivals)
        assert all(arrival >= now for arrival, now in zip(arrivals, times, strict=True))


def test_the_limit_ignores_the_queue_and_joins_none():
    radio = link()
    limits = {radio.limit(SECOND) for _ in range(10)}
    assert limits == {radio.to_hub(SECOND)}
    assert max(radio.to_hub(SECOND) for _ in range(10)) > radio.limit(SECOND)


def test_the_interval_can_change():
    radio = link()
    last = max(radio.to_hub(SECOND - 1) for _ in range(9))
    radio.set_interval(SECOND - 1, 48_750)
    arrivals = [radio.to_hub(now) for now in NOW_AND_THEN]
    assert arrivals[0] >= last
    assert len(phases(arrivals, 48_750)) == 1


def test_a_fade_holds_frames_until_it_is_over():
    radio = link()
    radio.fade(SECOND, 3 * SECOND)
    assert radio.to_hub(900 * MS) <= 930 * MS
    assert 3 * SECOND <= radio.to_hub(SECOND) <= 3030 * MS


def test_the_events_can_move_and_keep_their_interval():
    radio = link()
    before = radio.to_hub(SECOND)
    radio.move_anchor()
    after = radio.to_hub(2 * SECOND)
    assert (after - before) % (30 * MS) > 0
    assert radio.to_hub(after + 1) - after == 30 * MS


def test_a_coarse_timer_rings_at_the_next_tick():
    world, rung = Scheduler(), []
    hub = TickingScheduler(world, COARSE_TICK)
    for due in (1, 15_625, 16_000):
        hub.at(due, lambda: rung.append(hub.now))
    world.run_until(SECOND)
    assert rung == [15_625, 15_625, 31_250]


def test_batches_hold_only_the_frames_up():
    radio = link()
    radio.deliver_in_batches(15_625)
    assert len(phases(map(radio.to_hub, NOW_AND_THEN), 15_625)) == 1
    assert len(phases(map(radio.to_handset, NOW_AND_THEN), 30 * MS)) == 1


def served(radio, interval, events=6_000):
    """The time of each event that got through."""
    return sorted({radio.limit(now) for now in range(0, events * interval, interval)})


@pytest.mark.parametrize(("burst", "mean_run"), [(1, 1.25), (4, 4)])
def test_losses_come_in_runs_at_the_same_rate(burst, mean_run):
    times = served(link(event_loss=0.2, burst_events=burst), 30 * MS, events=20_000)
    runs = [run for a, b in pairwise(times) if (run := round((b - a) / (30 * MS)) - 1)]
    assert len(times) / 20_000 == pytest.approx(0.8, abs=0.02)
    assert mean(runs) == pytest.approx(mean_run, rel=0.08)


def test_links_on_a_shared_radio_keep_one_time_never_overlap_and_all_get_turns():
    profile, rng = replace(CLEAN, interval_ms=(15,), drift_ppm=200, shared_radio=True), Random(1)
    adapter = AdapterModel(profile, rng)
    links = [LinkModel(profile, index, rng, adapter) for index in range(8)]
    for radio in links:
        radio.connect(0)
    times = [served(radio, 15 * MS, events=600) for radio in links]
    assert min(b - a for a, b in pairwise(sorted(t for each in times for t in each))) >= 2_499
    assert 150 <= min(map(len, times)) < 600
    for radio in links[1:]:
        radio.disconnect()
    assert links[0].limit(20 * SECOND) - links[0].limit(20 * SECOND - 15 * MS) < 16 * MS


def test_one_crystal_spaces_the_events_of_all_an_adapter_s_links():
    profile, rng = replace(CLEAN, drift_ppm=200), Random(1)
    adapter = AdapterModel(profile, rng)
    links = [LinkModel(profile, index, rng, adapter) for index in range(2)]
    first, second = ((it.limit(100 * SECOND) - it.limit(SECOND)) % (30 * MS) for it in links)
    assert MS < first == pytest.approx(second, abs=10)


def test_soft_and_extra_delays_apply_each_way():
    handset = replace(INSTANT, soft_ms=3, extra_ms=(0, 2))
    for index, extra in enumerate((0, 2)):
        radio = link(index=index, interval_ms=(7.5,), handset=handset)
        for send in (radio.to_hub, radio.to_handset):
            assert mean_delay(send) == pytest.approx((3.75 + 3 + extra) * MS, rel=0.04)


def test_one_timer_batches_all_of_a_computer_s_links():
    profile, rng = replace(CLEAN, host=replace(INSTANT, batch_ms=8)), Random(1)
    adapter = AdapterModel(profile, rng)
    links = [LinkModel(profile, index, rng, adapter) for index in range(2)]
    assert len(phases([radio.to_hub(now) for radio in links for now in NOW_AND_THEN], 8 * MS)) == 1


@pytest.mark.parametrize(("supervision", "drops"), [(420, True), (4_000, False), (None, False)])
def test_a_silent_link_drops_and_comes_back(supervision, drops):
    table = SimulatedTable(
        link=replace(CLEAN, event_loss=0.2, burst_events=8, supervision_ms=supervision)
    )
    handset, up = table.switch_on(), []
    for _ in range(300):
        table.run(0.1)
        up.append(handset.connection is not None)
    assert (len([*groupby(up)]) > 2) == drops


@pytest.mark.parametrize("fade", [500 * MS, 3 * SECOND])
def test_a_faded_handset_is_heard_again_as_soon_as_on_the_real_bluez(fade):
    table = SimulatedTable(link=replace(CLEAN, interval_ms=(45,), supervision_ms=420))
    handset = table.switch_on()
    table.run(3)
    remote, first_link = table.switchboard.remotes[handset.id], handset.connection
    clear_at = table.scheduler.now + fade
    handset.radio.fade(table.scheduler.now, clear_at)
    while handset.connection in (first_link, None) or remote.quiet:
        table.run(0.01)
    assert 600 * MS < table.scheduler.now - clear_at < 900 * MS


def test_a_stamp_is_late_by_the_profile_s_jitter():
    radio = link(stamp_jitter_ms=0.5)
    assert mean(radio.stamp_delay() for _ in range(3000)) == pytest.approx(500, rel=0.06)


def gain_ppm(crystal, start):
    return (crystal.ticks(start + 10 * SECOND) - crystal.ticks(start)) % TICKS_PERIOD / 10 - SECOND


def test_crystals_drift_within_their_tolerance():
    gains = [gain_ppm(Crystal(Random(seed), drift_ppm=40), 0) for seed in range(100)]
    assert -40.1 < min(gains) < -30 < 30 < max(gains) < 40.1


def test_a_crystal_wanders():
    crystal = Crystal(Random(1), wander_ppm=10)
    gains = [gain_ppm(crystal, start) for start in range(0, 1200 * SECOND, 30 * SECOND)]
    assert (min(gains), max(gains)) == pytest.approx((-10, 10), abs=0.3)


def test_a_crystal_wraps():
    crystal = Crystal(Random(1))
    crystal.wrap_at(SECOND)
    assert [crystal.ticks(SECOND - 1), crystal.ticks(SECOND)] == [2**30 - 1, 0]
