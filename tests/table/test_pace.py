"""What each seat took, and how little the table waits."""

from tests.support.seated import Seated


def took(table):
    return [place["took"] for place in table.view["seats"]]


def test_what_a_seat_took_shows_until_the_row_is_swept():
    table = Seated().start()
    table.tap(1, "r1", "h4", "r2", "h1")
    table.tap(2, "r3", "h1")
    table.host("rename", seat=4, name="Di")
    table.run(3)
    assert took(table) == [["8S", "KH"], ["KD"], [], []]
    table.all_ready()
    assert took(table) == [[]] * 4


def test_one_ready_lasts_the_row_after_a_look_at_each_new_card():
    table = Seated().start()
    for seat in (2, 3, 4):
        table.tap(seat, "ready")
    table.tap(1, "r1", "h4", wait=0.3)
    table.tap(1, "ready", wait=0.9)
    assert (table.view["ready"], table.view["standing"]) == ([1], [2, 3, 4])
    table.tap(2, "r1", "h1")  # in time, and now not done with the row
    table.run(2)
    assert (table.view["ready"], table.events("sweep")) == ([1, 3, 4], [])
    table.tap(2, "ready")
    assert len(table.events("sweep")) == 1


def test_an_idler_holds_up_one_row_and_is_waited_for_again_once_they_press():
    table = Seated(rules="cass").start()

    def row_lasts():
        table.run_until(lambda view: view["phase"] == "open")
        table.run(0.3)
        began = table.seconds
        for seat in (1, 2, 3):
            table.tap(seat, "ready")
        table.run_until(lambda view: view["phase"] == "closed")
        return table.seconds - began

    assert row_lasts() > 19
    table.hold(4, "signal", 0.4)  # which must not show
    assert row_lasts() < 6
    table.tap(4, "h1")
    assert row_lasts() > 19


def test_the_quick_cannot_snatch_from_under_a_relaxed_finger():
    table = Seated(rules="cass")
    table.host("pace", seat=1, value="relaxed")
    table.start().tap(1, "r1")
    table.tap(2, "r1", "h1")
    table.tap(3, "r2")
    assert table.touches[:2] == [[1], [3]]


def test_once_the_relaxed_are_seen_to_collect_a_rank_only_that_is_kept_for_them():
    table = Seated("8H 7C 3C 2S  9H TH JH 2H  3D 4D 5D 6D  9D TD JD 2D  8S KH KD KC  8D 2C 4C 9C")
    table.host("pace", seat=1, value="relaxed")
    table.start().tap(1, "r1", "h2", wait=0.3)
    table.all_ready()
    table.run_until(lambda view: view["phase"] == "open")
    table.run(0.3)
    assert [laid["kept_for"] for laid in table.view["row"]] == [1, None, None, None]
    table.tap(2, "r1")
    table.tap(4, "r4")
    assert (table.touches, table.leds(1)[0]) == ([[], [], [], [4]], "blue")
    table.tap(1, "ready")
    table.tap(2, "r1")
    assert table.touches[0] == [2]


def replay_lasts(table, *ready):
    table.start().tap(1, "kemps", wait=2.2)
    began = table.seconds
    for seat in ready:
        table.tap(seat, "ready")
    table.run_until(lambda view: view["scene"] == "hand")
    return round(table.seconds - began)


def test_half_the_table_ends_a_replay_but_not_a_newcomers():
    assert replay_lasts(Seated(), 1) == 10
    assert replay_lasts(Seated(), 1, 2) <= 2
    assert replay_lasts(Seated(tutorial=True), 1, 2, 3) == 22


def test_a_bot_says_its_own_ready():
    table = Seated(people=1).start()
    table.run_until(lambda view: view["ready"] == [2, 3, 4], 30)
    table.tap(1, "r1", "h1")
    assert (table.view["ready"], table.view["standing"]) == ([], [])


def test_a_card_stays_kept_while_another_is_swapped_and_not_for_what_others_took():
    table = Seated("8H 8D 8C 2S  9H TH JH 2H  3D 4D 5D 6D  9D TD JD 2D  8S KH 7D QC  KS 3H QD 4H")
    table.host("pace", seat=1, value="relaxed")
    table.start().tap(1, "r2", "h4", wait=0.3)
    table.tap(2, "r4", "h1", wait=0.3)
    table.all_ready()
    table.run_until(lambda view: view["phase"] == "open")
    table.run(0.3)
    table.tap(3, "r2", "h1", wait=0.3)
    assert [laid["kept_for"] for laid in table.view["row"]] == [1, None, None, None]
