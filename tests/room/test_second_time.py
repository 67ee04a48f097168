"""What a hand, a pause or a guest leaves behind counts next time only where it should."""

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
