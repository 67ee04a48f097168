"""The clock map against modelled links. The truth is known here, and never shown to it."""

import pickle
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kemps.sim import profiles
from kemps.sim.link_model import CableLink, Crystal, IdealLink, LinkModel
from kemps.timing.clock import GRID, PROBES, UNKNOWN, ClockMap, pair_uncertainty
from kemps.timing.link_kinds import BLE, PHONE, USB, VIRTUAL
from kemps.timing.scheduler import MS, SECOND
from tests.timing.conversation import Conversation, table_of

PROFILES = profiles.built_in()
PARTY, TYPICAL = PROFILES["party"], PROFILES["typical"]


def spread(table):
    errors = [handset.error for handset in table]
    return max(errors) - min(errors)


def covered(table):
    return all(
        abs(a.error - b.error) <= pair_uncertainty(a.clock.uncertainty, b.clock.uncertainty)
        for a, b in combinations(table, 2)
    )


def bases(table):
    return {handset.clock.uncertainty.basis for handset in table}


def run_covered(table, seconds):
    for _ in range(seconds):
        table[0].run(1)
        assert covered(table)


def alone(profile, seed=1):
    rng = Random(seed)
    return Conversation(LinkModel(profile, 0, rng), Crystal(rng, profile.drift_ppm), rng)


@pytest.mark.parametrize("name", ["fast", "typical", "party"])
@pytest.mark.parametrize("seed", range(3))
def test_ten_seconds_are_enough_for_half_a_millisecond(name, seed):
    table = table_of(PROFILES[name], seed)
    run_covered(table, 10)
    assert bases(table) == {GRID}
    assert spread(table) < 500


@pytest.mark.parametrize("interval_ms", [7.5, 11.25, 26.25, 48.75, 90, 150])
def test_the_interval_is_found(interval_ms):
    handset = alone(replace(TYPICAL, interval_ms=(interval_ms,))).run(15)
    assert handset.clock.interval_us == interval_ms * MS
    assert handset.clock.uncertainty.basis == GRID
    assert handset.clock.beat_period_us >= interval_ms * MS / 2


@pytest.mark.parametrize("interval", [7_500, 15_000, 48_750, 60_000])
def test_a_new_interval_is_followed_without_losing_the_time(interval):
    table = table_of(TYPICAL, seed=interval)
    table[0].run(15)
    table[0].link.set_interval(table[0].now, interval)
    for _ in range(20):
        run_covered(table, 1)
        assert spread(table) < 600
    assert table[0].clock.interval_us == interval


def test_events_that_move_by_less_than_the_computer_s_jitter_are_followed():
    table = table_of(PARTY, seed=1)
    table[0].run(20)
    table[0].link._origin += 1_500
    for _ in range(12):
        table[0].run(1)
        assert spread(table) < 500


def test_a_reconnection_keeps_the_time_until_the_new_grid_is_found():
    table = table_of(PARTY, seed=1)
    handset = table[0].run(20)
    handset.link = LinkModel(PARTY, 2, Random(2))
    handset.run(0.5)  # the old link's last frames
    handset.clock.relink(BLE)
    for _ in range(10):
        run_covered(table, 1)
        assert spread(table) < 500
    assert handset.clock.interval_us == 45 * MS


def test_drift_that_wanders_is_followed():
    rng = Random(1)
    crystal = Crystal(rng, 50, wander_ppm=10, wander_period=200 * SECOND)
    handset = Conversation(LinkModel(PARTY, 1, rng), crystal, rng).run(20)
    assert max(abs(handset.run(5).error) for _ in range(40)) < 500


def test_the_state_does_not_grow():
    handset = alone(TYPICAL)
    sizes = [len(pickle.dumps(handset.run(8).clock)) for _ in range(110)]
    assert max(sizes[70:]) < 1.05 * max(sizes[:70])


@pytest.mark.parametrize("period", [10_000, 30_000, 60_000])
def test_a_computer_that_batches_is_found_out(period):
    table = table_of(TYPICAL, seed=period)
    for handset in table:
        handset.link.deliver_in_batches(period)
    run_covered(table, 40)
    assert bases(table) == {PROBES}
    assert spread(table) < 2 * MS


def test_batching_that_comes_and_goes():
    table = table_of(TYPICAL, seed=1)
    table[0].run(25)
    for handset in table:
        handset.link.deliver_in_batches(30 * MS)
    run_covered(table, 20)
    assert spread(table) < 500, "what was learnt before is still good"
    run_covered(table, 50)
    assert bases(table) == {PROBES}
    for handset in table:
        handset.link.deliver_in_batches(0)
    run_covered(table, 70)
    assert bases(table) == {GRID}
    assert spread(table) < 300


def test_links_under_batches_share_what_they_know_of_the_drift():
    table = table_of(PARTY, seed=1)
    for handset in table:
        handset.link.deliver_in_batches(50 * MS)
    table[0].run(25)
    errors = [handset.clock.drift - handset.crystal._drift for handset in table]
    assert max(errors) - min(errors) < 15e-6


def test_batches_that_keep_step_with_the_events_do_not_make_a_board_late():
    rng = Random(1)
    for hold in range(0, 15 * MS, 2 * MS):
        link = LinkModel(replace(TYPICAL, interval_ms=(15,), drift_ppm=0), 0, rng)
        link.deliver_in_batches(30 * MS)
        link._batch_phase = round(link._origin) + hold
        handset = Conversation(link, Crystal(rng), rng)
        handset.clock._computer.holds_frames = lambda now: True
        assert abs(handset.run(8).clock._edge.delay - 750) < 750


def test_a_slow_computer_is_not_taken_for_one_that_batches_nor_left_behind_a_cable():
    table = table_of(replace(TYPICAL, host=replace(TYPICAL.host, min_ms=6)), seed=1)
    run_covered(table, 80)
    assert bases(table) == {GRID}
    assert max(abs(handset.error) for handset in table) < 400


def test_an_interval_that_ble_does_not_have_falls_back_on_the_envelope():
    handset = alone(replace(TYPICAL, interval_ms=(8.1,))).run(30)
    assert handset.clock.uncertainty.basis == "ble"
    assert abs(handset.error) < min(MS, handset.clock.uncertainty.us)


@pytest.mark.parametrize("drift_ppm", [0, 50, 200])
def test_a_cable_needs_no_grid(drift_ppm):
    rng = Random(drift_ppm)
    handset = Conversation(CableLink(rng), Crystal(rng, drift_ppm), rng, USB)
    for _ in range(40):
        assert abs(handset.run(1).error) <= handset.clock.uncertainty.us
    assert abs(handset.error) < 300
    assert handset.clock.interval_us is None


def test_a_phone_that_slept_is_timed_afresh():
    rng = Random(1)
    phone = Conversation(CableLink(rng), Crystal(rng, 20), rng, PHONE).run(10)
    phone.slept = 7 * SECOND
    assert abs(phone.run(1).error) < phone.clock.uncertainty.us < 5 * MS
    assert phone.clock.uncertainty.us > PHONE.stamp_error


def test_a_virtual_clock_is_exact():
    rng = Random(1)
    handset = Conversation(IdealLink(), Crystal(rng), rng, VIRTUAL).run(0.5)
    assert (handset.error, handset.clock.uncertainty.us) == (0, 0)
    assert (handset.run(5).error, handset.clock.uncertainty.us) == (0, 0)


def test_nothing_is_claimed_before_a_frame_has_gone_each_way():
    clock = ClockMap(BLE)
    clock.heard(5_000, 1_000_000)
    assert not clock.ready
    assert clock.uncertainty.us == UNKNOWN
    clock.echoed(1_000_000, 9_000)
    assert clock.ready
    assert clock.to_hub(7_000) == 1_000_000


def test_moving_to_a_cable_forgets_the_radio():
    clock = alone(TYPICAL).run(10).clock
    clock.relink(USB)
    assert (clock.kind, clock.interval_us) == (USB, None)


@pytest.fixture(scope="module")
def synced():
    handset = alone(TYPICAL).run(10)
    return pickle.dumps((handset.clock, handset.now, handset.handset_time() - handset.now))


NONSENSE = st.one_of(st.integers(-(2**29), 2**29), st.integers(-20 * MS, 20 * MS), st.just(0))


@given(st.lists(st.tuples(st.booleans(), NONSENSE, st.integers(0, 100 * SECOND)), max_size=30))
def test_no_stamp_can_break_it(synced, frames):
    clock, now, ahead = pickle.loads(synced)
    for up, lie, pause in frames:
        now += pause
        if up:
            clock.heard(now + ahead + lie, now)
        else:
            clock.echoed(now, now + ahead + lie)
        assert isinstance(clock.to_hub(now + ahead), int)
        assert 0 <= clock.uncertainty.us <= clock.uncertainty.absolute_us
