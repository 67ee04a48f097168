import pytest

from kemps.sim.profiles import built_in
from tests.support.seated import EIGHTS, NEARLY, Seated


@pytest.mark.parametrize("deck", [EIGHTS, NEARLY])
def test_a_hold_buzzes_the_partner_alone_whatever_the_sender_holds(deck):
    table = Seated(deck).start()
    table.hold(1, "signal", 0.4)
    assert table.buzzes(3) == 1
    assert table.views == table.panels[1] == table.panels[2] == table.panels[4] == []


@pytest.mark.parametrize("players", [6, 8])
def test_at_a_larger_table_it_buzzes_the_seat_opposite(players):
    table = Seated(None, players=players).start()
    for sender in table.handsets:
        table.forget()
        table.hold(sender, "signal", 1.5)
        opposite = (sender - 1 + players // 2) % players + 1
        assert [seat for seat in table.handsets if table.buzzes(seat)] == [opposite]


def test_the_hub_never_signals_by_itself_and_a_tap_does_nothing():
    table = Seated(EIGHTS).start()
    table.hold(1, "signal", 0.3)
    table.run(3)
    assert table.views == table.panels[3] == []


def test_buzzes_are_too_slow_for_morse():
    table = Seated(rules="cass").start()
    for _ in range(8):
        table.hold(1, "signal", 0.7)
    assert table.buzzes(3) == 3


def test_a_stuck_signal_buzzes_once():
    table = Seated(rules="cass").start()
    table.hold(1, "signal", 20)
    assert table.buzzes(3) == 1


def test_a_team_can_choose_the_silent_cue():
    table = Seated()
    table.tap(1, "h4", "h4", "h4")
    table.start().hold(1, "signal", 0.4)
    assert (table.handsets[3].panel.cue, table.buzzes(3)) == (True, 0)


@pytest.mark.parametrize("link", [None, built_in()["typical"]], ids=["ideal", "radio"])
def test_under_hidden_the_feed_is_the_same_with_and_without_a_signal(link):
    def feed(hold):
        table = Seated(EIGHTS, link=link).start()
        if hold:
            table.press(1, "signal", hold=hold)
        table.run(1)
        table.tap(2, "r1", "h1", wait=0.5)
        table.run(12)
        return table.views

    assert len(feed(0)) > 5
    assert feed(0) == feed(0.1) == feed(0.5)


def test_the_battery_level_stands_still_during_a_hand():
    table = Seated()
    partner = table.handsets[3].logic
    partner.measure_battery(4400)
    table.start()
    assert table.view["seats"][2]["player"]["battery"] == 90
    partner.measure_battery(3300)
    table.run(3)
    assert table.switchboard.remotes[table.handsets[3].id].battery_mv == 4400
    partner._battery_mv = 3300  # as a home-made handset might
    table.run(3)
    assert table.views == []
    table.tap(1, "kemps", wait=0.5)
    assert table.view["seats"][2]["player"]["battery_low"]


def test_under_tell_both_flicker_alike_and_the_buzz_comes_a_second_later():
    def when(hold):
        table = Seated(signals="tell").start()
        start, times = table.seconds, {}
        table.watch(lambda view: times.setdefault("tell", table.seconds - start))
        table.handsets[3].on_change = lambda panel: times.setdefault("buzz", table.seconds - start)
        table.press(1, "signal", hold=hold)
        table.run(2)
        return table.views, {what: round(seconds, 3) for what, seconds in times.items()}

    (real_views, real), (fake_views, fake) = when(0.5), when(0.05)
    assert real_views == fake_views
    assert (real, fake) == ({"tell": 0.15, "buzz": 1.15}, {"tell": 0.15})


def test_under_gesture_people_get_nothing_from_the_hub():
    table = Seated(signals="gesture").start()
    table.hold(1, "signal", 0.5)
    assert table.views == table.panels[3] == []


def test_under_gesture_a_bot_reads_its_partners_gesture_off_the_screen():
    table = Seated(EIGHTS, people=1, signals="gesture", bots="novice")
    table.host("proceed")
    table.run_until(lambda view: view["scene"] == "hand")
    table.run(0.3)
    agreed = table.display(1).lower()
    table.run(1)
    table.hold(1, "signal", 0.1)
    table.run(1.5)
    assert table.view["scene"] == "hand"
    table.hold(1, "signal", 0.5)
    table.run_until(lambda view: view["scene"] == "reveal", 5)
    fake, real = (event["gesture"] for event in table.events("gesture") if event["seat"] == 1)
    assert fake != real == agreed
    assert table.view["story"]["caller"] == 3


def test_the_story_shows_fakes_and_signals_sent_without_a_set():
    table = Seated().start()
    table.hold(2, "signal", 0.5)
    table.tap(1, "signal", "r1", "h4")
    table.hold(1, "signal", 0.5)
    table.tap(3, "kemps")
    told = [(s["seat"], s["real"], s["with_set"]) for s in table.view["story"]["signals"]]
    assert told == [(2, True, False), (1, False, False), (1, True, True)]


def test_a_bot_that_takes_over_is_told_the_gesture():
    table = Seated(EIGHTS, signals="gesture").start()
    table.handsets[3].power_off()
    table.run(1)
    table.host("give_seat", seat=3, to="bot")
    table.run(5)
    table.hold(1, "signal", 0.5)
    table.run_until(lambda view: view["scene"] == "reveal", 5)
    assert table.view["story"]["ending"] == "kemps_right"


def test_a_signal_that_was_felt_is_not_given_again_after_a_dropout():
    table = Seated(EIGHTS, link=built_in()["fast"]).start()
    table.hold(1, "signal", 0.5)
    table.run(0.7)
    table.handsets[3].disconnect()
    table.run(4)
    table.handsets[3].connect()
    table.run(6)
    assert table.buzzes(3) == 1


def test_a_fake_is_never_the_agreed_gesture():
    table = Seated(rules="cass", signals="gesture", people=1, bots="novice").start()
    agreed = table.mine(1).gesture
    for _ in range(30):
        table.hold(1, "signal", 0.1)
    table.run(1)
    fakes = [event["gesture"] for event in table.events("gesture") if event["seat"] == 1]
    assert len(fakes) == 30
    assert agreed not in fakes


def test_a_buzz_that_met_a_dead_link_is_not_given_once_its_hand_is_over():
    table = Seated(signals="tell").start()
    table.hold(1, "signal", 0.5)
    table.handsets[3].disconnect()
    table.run(2)
    table.host("lobby")
    table.handsets[3].connect()
    table.run(2)
    assert (table.view["scene"], table.mine(3).signal, table.buzzes(3)) == ("lobby", None, 0)
