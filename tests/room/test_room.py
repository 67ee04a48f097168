"""Ordering and dropouts, with the firmware's logic on links that are slow or fail."""

import pytest

from kemps.sim.profiles import built_in
from kemps.support.errors import UserError
from kemps.table.entries import Played
from kemps.timing.scheduler import SECOND
from tests.support.seated import EIGHTS, Seated

FOREVER = 10**6


class HeldUp:
    """Frames to the hub wait until a set time."""

    def __init__(self, table, seconds):
        self.until = table.scheduler.now + round(seconds * SECOND)

    def to_hub(self, now):
        return max(now, self.until)

    def to_handset(self, now):
        return now

    def stamp_delay(self):
        return 0


def hold_up(table, seat, seconds):
    table.handsets[seat].link = HeldUp(table, seconds)


def test_the_earlier_grab_wins_though_it_arrives_later():
    table = Seated().start()
    hold_up(table, 1, 0.3)
    table.press(1, "r1")
    table.press(2, "r1", after=0.001)
    table.run(0.25)
    assert table.views == []
    table.run(0.1)
    assert [(race["winner"], race["margin_ms"]) for race in table.events("race")] == [(1, 1.0)]


@pytest.mark.parametrize("silence", [0.6, 1.4, 2.5, 5])
@pytest.mark.parametrize("link", [None, built_in()["typical"]], ids=["ideal", "radio"])
def test_a_grab_waits_out_a_silent_link_even_through_a_pause(link, silence):
    table = Seated(link=link).start()
    hold_up(table, 1, silence)
    table.press(1, "r1")
    table.press(2, "r1", after=0.02)
    table.run(silence - 0.05)
    assert table.touches[0] == []
    table.run(0.5)
    assert table.touches[0] == [1]
    assert not any(entry.late for entry in table.entries if isinstance(entry, Played))


def test_the_table_shows_whom_it_waits_for_whatever_is_in_the_queue():
    def feed(signal):
        table, sent = Seated(EIGHTS, link=built_in()["typical"]).start(), []
        table.watch(lambda view: sent.append((table.scheduler.now, view)))
        hold_up(table, 2, 1.2)
        if signal:
            table.press(signal, "signal", hold=0.5, after=0.1)
        table.run(1.9)
        return sent

    awaited = [[p["seat"] for p in view["seats"] if p["player"]["awaited"]] for _, view in feed(0)]
    assert awaited == [[2], []]
    assert feed(0) == feed(1) == feed(2)


def test_the_lobby_goes_on_without_a_missing_handset():
    table = Seated()
    table.handsets[2].power_off()
    table.tap(1, "ready", wait=2)
    assert table.view["ready"] == [1]


def test_a_call_waits_for_every_handset_even_through_a_pause():
    table = Seated(EIGHTS).start()
    table.handsets[3].disconnect()
    table.press(3, "kemps")
    table.press(2, "stop", after=0.02)
    table.run(30)
    assert (table.view["scene"], table.view["pause"]["missing"]) == ("hand", [3])
    table.handsets[3].connect()
    table.run(0.1)
    assert table.view["story"]["ending"] == "kemps_right"


@pytest.mark.parametrize("fault", ["disconnect", "silence", "power"])
def test_a_dropout_pauses_within_two_seconds_and_the_hand_comes_back(fault):
    table = Seated(link=built_in()["typical"], sweep_seconds=3).start()
    table.tap(1, "r1", "h4", wait=0.3)
    handset, link = table.handsets[1], table.handsets[1].link
    break_it, mend_it = {
        "disconnect": (handset.disconnect, handset.connect),
        "silence": (lambda: hold_up(table, 1, FOREVER), lambda: setattr(handset, "link", link)),
        "power": (handset.power_off, handset.power_on),
    }[fault]
    break_it()
    table.run(2)
    assert [table.view["pause"][key] for key in ("by_host", "missing", "resume_ms")] == [
        False,
        [1],
        None,
    ]
    table.run(20)
    assert table.display(2) == "PAUS"
    mend_it()
    table.run_until(lambda view: view["pause"]["resume_ms"], 10)
    table.run(2.7)
    assert (table.display(1), bool(table.view["pause"])) == ("8888", True)
    table.run(0.4)
    assert (table.view["pause"], table.row[0]) == (None, "2S")  # the sweep's timer stood still


def test_a_press_during_a_pause_is_void_and_the_handset_says_so():
    table = Seated().start()
    table.host("pause")
    table.tap(2, "kemps")
    assert table.display(2) == "VOID"
    table.host("resume")
    table.run(1)
    table.tap(2, "r1", wait=3)
    assert (table.view["scene"], table.view["pause"], table.events("touch")) == ("hand", None, [])


def test_a_signal_released_during_a_pause_is_still_a_tap():
    table = Seated().start()
    table.press(1, "signal", hold=0.2)
    table.run(0.1)
    table.host("pause")
    table.run(1)
    table.host("resume")
    table.run(5)
    assert table.buzzes(3) == 0


def test_the_host_gives_a_missing_seat_to_a_spare():
    table = Seated().start()
    spare = table.switch_on()
    table.run(0.3)
    assert spare.panel.text == "BET "
    with pytest.raises(UserError, match="missing player"):
        table.host("give_seat", seat=1, to=spare.id)
    table.handsets[1].power_off()
    table.run(1)
    with pytest.raises(UserError, match="not a spare"):
        table.host("give_seat", seat=1, to=table.handsets[2].id)
    table.host("give_seat", seat=1, to=spare.id)
    table.handsets[1].power_on()
    table.run(3.5)
    assert (spare.panel.text, table.display(1), table.view["pause"]) == ("8882", "WAIT", None)


def test_a_press_that_was_waiting_does_not_win_back_a_seat_that_was_given_away():
    table = Seated().start()
    hold_up(table, 2, 4)
    table.tap(3, "kemps")
    table.tap(1, "r1")
    table.handsets[1].power_off()
    table.run(2)
    table.host("give_seat", seat=1, to="bot")
    table.run(6)
    assert (table.view["scene"], table.view["pause"]) == ("reveal", None)
    assert table.view["seats"][0]["player"]["bot"]


def test_the_chord_pauses_and_fills_a_missing_seat():
    table = Seated().start()
    spare = table.switch_on()
    table.chord(spare)
    assert table.view["pause"] is None
    table.chord(table.handsets[2])
    assert table.view["pause"]["by_host"]
    table.chord(table.handsets[2])
    table.handsets[1].power_off()
    table.handsets[3].power_off()
    table.run(1)
    table.chord(table.handsets[2])  # too soon: they may be back in a moment
    assert table.view["pause"]["missing"] == [1, 3]
    for handset in (spare, table.handsets[2]):
        table.run(5)
        table.chord(handset)
    table.run(3.5)
    first, _, third, _ = (place["player"] for place in table.view["seats"])
    assert (first["id"], third["bot"], table.view["pause"]) == (spare.id, "regular", None)


def test_going_back_to_the_lobby_ends_a_pause():
    table = Seated(people=2).start()
    table.handsets[1].power_off()
    table.run(1)
    table.host("lobby")
    assert (table.view["pause"], table.view["seats"][2]["player"]) == (None, None)


def test_nothing_is_shown_before_it_is_in_the_journal():
    held = []
    table = Seated(journal=lambda entries, then: held.append(then) if held else then()).start()
    held.append(lambda: None)
    table.tap(1, "r1", "h4")
    table.run(0.25)
    table.tap(2, "r1")  # at the card that the screen still shows
    assert (table.views, table.display(1)) == ([], "8882")
    for then in held:
        then()
    table.run(0.01)
    assert (table.row[0], table.touches[0], table.display(1)) == ("2S", [], "8888")


def test_a_chord_that_was_stuck_in_a_dead_link_does_nothing():
    table = Seated().start()
    table.handsets[2].disconnect()
    table.chord(table.handsets[2])
    table.run(10)
    table.handsets[2].connect()
    table.run(4)
    assert (table.view["pause"], table.display(2)) == (None, "9TJ2")


def test_the_first_press_after_the_countdown_counts():
    table = Seated().start()
    table.host("pause")
    table.run(0.06)
    table.host("resume")
    table.run(3.001)
    table.tap(1, "r1")
    assert table.touches[0] == [1]
