"""A press made for one situation is never spent on the next, and no cue outlives its hand."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kemps.api.seat import Denied, Missed
from kemps.table.entries import Played, Signalled
from kemps_core.protocol import buttons
from tests.support.seated import EIGHTS, Seated


def test_an_h_that_is_too_late_for_its_touch_arms_nothing():
    table = Seated().start()
    table.tap(3, "r3", wait=2.2)
    table.tap(3, "h1")
    assert table.mine(3).flashes[-1] == Denied("card_gone")
    table.run(0.55)
    table.tap(3, "r4", "h3")
    assert table.display(3) == "34K6"


def test_a_slow_h_after_a_lost_race_is_not_spent_on_the_next_card():
    table = Seated().start()
    table.press(2, "r1")
    table.press(3, "r1", after=0.012)
    table.run(0.1)
    assert table.mine(3).flashes == (Missed(0, True, "P2", 12.0),)
    table.run(1.3)
    table.tap(3, "h1", "r2", "h4", wait=0.2)
    assert table.display(3) == "345K"


def test_nor_is_a_second_late_h_after_a_lapse():
    table = Seated().start()
    table.tap(3, "r1", wait=2.2)
    table.tap(3, "h1", "h1", "r2", "h4", wait=0.5)
    assert table.display(3) == "345K"


def test_an_armed_h_is_shown_until_it_runs_out():
    table = Seated().start()
    table.tap(1, "h2", wait=0.9)
    assert (table.mine(1).armed, table.leds(1)[1]) == (1, "white")
    table.run(0.2)
    assert (table.mine(1).armed, table.leds(1)[1]) == (None, "off")


def test_under_cass_the_h_for_a_snatched_card_is_not_spent_on_the_next_touch():
    table = Seated(rules="cass").start()
    table.tap(3, "r1", "r2")
    table.tap(1, "r1", "h4", wait=0.1)
    table.tap(3, "h1")
    assert table.display(3) == "3456"


@pytest.mark.parametrize("second", ["kemps", "stop"])
def test_tapping_to_sit_down_again_makes_no_call(second):
    table = Seated().start()
    table.handsets[4].power_off()
    table.run(1)
    table.host("give_seat", seat=4, to="bot")
    table.handsets[4].power_on()
    table.run(4)
    table.tap(4, "kemps", second, wait=0.25)
    assert (table.view["scene"], table.names[3]) == ("hand", "P4")


@pytest.mark.parametrize("spread", [0, 0.01, 0.035])
def test_the_pause_chord_gives_no_card_away(spread):
    table = Seated().start()
    table.tap(1, "r1")
    for finger in range(4):
        table.press(1, f"h{finger + 1}", hold=0.3, after=finger * spread)
    table.run(0.5)
    assert table.view["pause"]["by_host"]
    table.host("resume")
    table.run(3.2)
    assert (table.display(1), table.touches[0]) == ("8882", [1])


def test_a_give_counts_from_its_own_press():
    table = Seated().start()
    table.tap(1, "r1")
    table.press(1, "h4")
    table.press(3, "kemps", after=0.001)
    table.run(0.01)
    assert table.view["story"]["ending"] == "kemps_right"


def test_ready_again_does_not_call_off_a_start():
    table = Seated(people=1)
    for _ in range(20):
        table.tap(1, "ready", wait=0.25)
    assert table.view["scene"] == "hand"
    assert table.view["scene"] == "hand"


def test_a_change_of_teams_asks_everyone_again():
    table = Seated()
    for seat in (1, 2, 3):
        table.tap(seat, "ready")
    table.tap(4, "r1")
    assert (table.view["ready"], table.view["waiting"]) == ([], None)


def test_two_stops_after_a_game_do_not_start_a_duel():
    table = Seated().finish_game()
    table.run(2)
    table.tap(1, "stop", wait=0.1)
    table.tap(2, "stop", wait=0.3)
    table.tap(1, "stop")
    assert table.view["scene"] == "lobby"


def test_a_pass_needs_no_long_hold():
    table = Seated(rules="cass").start()
    table.press(3, "h2", hold=0.5)
    table.press(3, "r2", after=0.3)
    table.run(0.6)
    assert table.view["row"][1]["passed_to"] == 1


def test_the_replay_says_when_ready_counts():
    table = Seated().start()
    table.tap(1, "kemps")
    table.tap(2, "ready")
    assert (table.view["listening"], table.mine(2).flashes) == (False, (Denied("early"),))
    table.run(2)
    assert table.view["listening"]


# Mashing and slow players

PRESSES = st.lists(
    st.tuples(
        st.integers(1, 3),
        st.sampled_from([*buttons.NAMES[:8] * 3, "ready"]),
        st.sampled_from([0.06, 0.06, 0.25, 0.7, 1.2, 2.2, 2.6]),
    ),
    min_size=8,
    max_size=40,
)


def play_and_check(rules, presses):
    """Every card that is given is the one that its owner was shown, or has just chosen."""
    table = Seated(None, rules=rules, sweep_seconds=4).start()
    lost_a_touch = dict.fromkeys(table.handsets, -9.0)
    for seat, button, wait in presses:
        before, views, entries = table.mine(seat), len(table.views), len(table.entries)
        table.tap(seat, button, wait=0.055)
        after, slot = table.mine(seat), int(button[1]) - 1 if button != "ready" else None
        played = [e.action for e in table.entries[entries:] if isinstance(e, Played)]
        gave = any(action.verb == "give" and action.seat == seat - 1 for action in played)
        if gave and button[0] == "r":
            assert before.armed is not None, "a swap was armed unseen"
            slot = before.armed
        elif gave:
            assert "touched" in before.slots
        assert all(before.hand[n] == after.hand[n] for n in range(4) if not gave or n != slot)
        if button[0] == "h":
            assert after.armed is None or table.seconds - lost_a_touch[seat] > 2, "a stray H armed"
        shown = after != before or after.flashes or len(table.views) > views
        already_so = after.armed == slot if button[0] == "h" else "touched" in after.slots
        assert shown or already_so, "a press was dropped in silence"

        lost_a_touch[seat] = (
            -9.0 if button[0] == "h" or "touched" in after.slots else lost_a_touch[seat]
        )
        views = len(table.views)
        table.run(wait)
        for event in (event for view in table.views[views:] for event in view["events"]):
            if event["type"] == "lapse":
                lost_a_touch[event["seat"]] = table.seconds


@given(st.sampled_from(["classic", "cass"]), PRESSES)
def test_whatever_is_pressed_does_what_was_shown_or_says_why_not(rules, presses):
    play_and_check(rules, presses)


@pytest.mark.parametrize(
    ("bug", "presses", "alarm"),
    [
        ("STILL_CHOOSING", [(1, "r3", 2.2), (1, "h1", 0.6)], "a stray H armed"),
        ("Grabs.armed", [(1, "h1", 0.25), (1, "r1", 0.25)], "armed unseen|in silence"),
        ("Whisper", [(1, "r1", 0.06), (1, "h1", 0.06), (1, "h1", 0.06)], "in silence"),
    ],
)
def test_that_check_catches_planted_bugs(monkeypatch, bug, presses, alarm):
    from kemps.table.scene import OnceShown

    planted = {
        "STILL_CHOOSING": 0,
        "Grabs.armed": lambda *_: None,
        "Whisper": lambda *_: OnceShown(lambda: None),
    }
    monkeypatch.setattr(f"kemps.table.grabs.{bug}", planted[bug])
    with pytest.raises(AssertionError, match=alarm):
        play_and_check("classic", presses)


# Cues and signals


def test_no_cue_outlives_its_scene():
    table = Seated().start()
    table.hold(3, "signal", 0.4)
    assert table.mine(1).signal is not None
    table.tap(2, "stop")
    assert table.mine(1).signal is None


@pytest.mark.parametrize("fault", ["disconnect", "power_off"])
def test_a_signal_that_meets_a_dead_link_is_given_before_play_resumes(fault):
    table = Seated(EIGHTS).start()
    partner = table.handsets[3]
    table.press(1, "signal", hold=0.5)
    table.run(0.32)
    getattr(partner, fault)()
    table.run(6)
    assert table.buzzes(3) == 0
    partner.connect() if fault == "disconnect" else partner.power_on()
    table.run(2)
    assert (table.buzzes(3), bool(table.view["pause"])) == (1, True)
    table.run(5)
    assert table.buzzes(3) == 1


def test_a_hold_that_a_pause_cuts_into_is_a_signal_all_the_same():
    table = Seated(EIGHTS).start()
    table.press(1, "signal", hold=0.6)
    table.run(0.02)
    table.handsets[3].disconnect()
    table.run(2)
    table.handsets[3].connect()
    table.run(5)
    assert [entry.real for entry in table.entries if isinstance(entry, Signalled)] == [True]
    assert table.buzzes(3) == 1


@pytest.mark.parametrize(
    ("signals", "pause_after"), [("tell", 0.5), ("tell", 0.1), ("hidden", 0.1)]
)
def test_a_signal_does_not_arrive_after_a_pause(signals, pause_after):
    table = Seated(EIGHTS, signals=signals).start()
    table.press(1, "signal", hold=0.4)
    table.run(pause_after)
    table.host("pause")
    table.run(1)
    assert table.buzzes(3) == 1
    table.host("resume")
    table.run(6)
    assert table.buzzes(3) == 1


def test_the_teams_gesture_can_be_seen_again():
    table = Seated(people=1, signals="gesture", bots="novice").start()
    gesture = table.mine(1).gesture
    table.host("pause")
    table.tap(1, "signal")
    assert table.display(1) == gesture.upper()


def test_a_press_meant_for_spelling_a_name_is_no_call_in_the_game_that_cuts_it_short():
    table = Seated().finish_game()
    table.run(2.1)
    table.tap(2, "h1", "r4", "kemps", "r1")
    table.host("proceed")
    table.run(1.5)
    table.tap(2, "stop", wait=0.5)
    assert (table.view["scene"], table.view["letters"]) == ("hand", {"A": 0, "B": 0})
