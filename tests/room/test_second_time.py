"""What a hand, a pause or a guest leaves behind counts next time only where it should."""

from kemps.api.view import Regular
from tests.evening.test_rotation import party, play
from tests.support.seated import EIGHTS, Seated


def test_under_go_the_dealer_opens_each_hand_though_the_last_had_a_sweep():
    table = Seated(opening="go").start("closed")
    table.run(3)
    table.tap(table.view["dealer"], "ready", wait=1)
    table.all_ready()
    assert table.events("sweep")
    table.tap(2, "kemps", wait=1)
    table.start("closed").run(5)
    assert table.view["waiting_for_go"]


def test_a_readers_points_add_up_over_the_hands():
    table = Seated(EIGHTS)
    eve = table.switch_on("Eve")
    for _ in range(2):
        table.start().push(eve, "r1")
        table.tap(3, "kemps", wait=1.5)
    table.finish_game().host("finish")
    award = table.view["awards"][-1]
    assert (award["kind"], award["points"]) == ("best_reader", 1 + 1)


def test_a_latecomer_is_levelled_with_those_who_are_here_and_not_one_who_went_home():
    table = party(6, "mix")
    play(table)
    table.host("leave", name=table.view["line"][-1])
    for _ in range(10):
        play(table)
    table.host("guest", name="Late")
    assert not all("Late" in play(table) for _ in range(5))


def test_a_vote_ends_with_its_pause():
    table = Seated().start()
    for voters in ([1, 2], [3]):
        table.host("pause")
        table.run(1)
        table.vote("lobby", *voters)
        votes = {item["kind"]: item["votes"] for item in table.view["pause"]["menu"]}
        assert votes["lobby"] == voters
        table.host("resume")
        table.run(5)


def test_a_name_is_not_enough_for_the_cards_that_a_bot_is_minding():
    table = Seated().start()
    table.handsets[2].power_off()
    table.run_until(lambda view: view["pause"] and view["pause"]["missing"])
    table.host("give_seat", seat=2, to="bot")
    stranger = table.open_phone()
    table.run(5)
    table.room.choose(stranger.id, "who")
    table.pick(stranger, "P2")
    table.run(5)
    assert table.shown(stranger).hand is None
    assert table.view["seats"][1]["player"]["bot"]


def test_a_buzz_has_its_own_pattern_whichever_came_before():
    table = Seated()
    for pattern, pulses in [(1, 2), (2, 3), (0, 1)]:
        table.forget()
        table.switchboard.remote(table.handsets[1].id).buzz(pattern)
        table.run(2)
        assert table.buzzes(1) == pulses


def test_a_readers_points_add_up_over_the_games():
    table = Seated(EIGHTS, rotation="stay")
    eve = table.switch_on("Eve")
    for games in (1, 2):
        table.start().push(eve, "r1")
        table.tap(3, "kemps", wait=1.5)
        table.finish_game()
        assert table.room.evening.tally.awards({})[-1].points == games


def test_a_regulars_record_adds_up_and_a_slip_of_the_name_leaves_it_as_it_was():
    table = Seated(people=2, regulars=[Regular("Ada", games=9, wins=4), Regular("Bo", games=3)])
    table.host("rename", seat=1, name="Ada")
    assert table.room.view.regulars[-1].games == 9
    table.host("rename", seat=2, name="Bo")
    table.start().host("table_talk", team="A")
    table.host("rename", seat=2, name="Cy")
    records = {one["name"]: (one["games"], one["wins"]) for one in table.view["regulars"]}
    assert records == {"Ada": (10, 4), "Bo": (3, 0), "Cy": (1, 1)}


def test_a_touch_that_was_let_go_is_no_slap_and_does_not_lapse_later():
    table = Seated().start()
    table.tap(1, "r1", "ready", wait=0.2)
    table.run(1.2)
    table.tap(1, "r1", wait=1)
    assert (table.touches[0], table.events("slap"), table.events("lapse")) == ([1], [], [])


def test_a_wait_that_was_called_off_does_not_run_out_later():
    table = Seated()
    for seat in (1, 2):
        table.tap(seat, "ready", wait=1)
    assert table.view["waiting"]["seats"] == [3, 4]
    table.tap(2, "ready")
    table.run(60)
    assert (table.view["scene"], table.view["waiting"]) == ("lobby", None)


def test_one_ready_is_enough_for_a_row_to_be_given_up_in_the_end():
    table = Seated(rules="cass").start()
    table.tap(1, "ready")
    table.run(44)
    assert not table.events("sweep")
    table.run(2)
    assert table.events("sweep")
