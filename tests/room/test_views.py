"""What is shown names the right seat, person and time."""

import pytest

from kemps.api.seat import Placed
from kemps.records.reader import Record
from kemps.records.writer import RecordFile
from tests.support.seated import Seated


def test_events_name_the_seat_that_acted():
    table = Seated().start()
    table.tap(3, "r2", "h1", wait=0.2)
    assert [table.events(kind)[0]["seat"] for kind in ("touch", "swap")] == [3, 3]
    lobby = Seated(people=3)
    assert [event["seat"] for event in lobby.events("sit")] == [1, 2, 3]


def test_each_player_is_told_their_partner():
    table = Seated(players=6)
    assert [table.mine(seat).partner for seat in (1, 2, 6)] == ["P4", "P5", "P3"]


def test_the_next_game_is_listed_by_its_seats():
    table = Seated().start()
    table.host("table_talk", team="A")
    assert {one["seat"]: one["name"] for one in table.view["next"]} == dict(
        enumerate(table.names, 1)
    )


def test_a_motion_names_its_seat_and_a_missing_players_comes_first():
    table = Seated().start()
    table.handsets[3].disconnect()
    table.run_until(lambda view: view["pause"] and view["pause"]["missing"])
    menu = [(item["kind"], item["seat"]) for item in table.view["pause"]["menu"]]
    assert menu[:4] == [("stand_up", seat) for seat in (3, 1, 2, 4)]
    assert table.view["pause"]["votes_needed"] == 3


def test_the_podium_shows_each_player_whether_they_are_ready():
    table = Seated().finish_game()
    table.host("finish")
    table.run(3)
    table.tap(2, "ready")
    assert [table.mine(seat).prompt for seat in (2, 4)] == [Placed(1, True), Placed(1, False)]


def test_a_page_that_opens_as_play_resumes_is_told_how_far_the_count_has_got():
    table = Seated().start()
    table.host("pause")
    table.host("resume")
    table.run(1)
    assert table.room.elapsed().resume_ms == 1000


def test_the_dealers_mark_follows_its_guest_through_a_move_a_smaller_table_and_a_resume(tmp_path):
    path = tmp_path / "record"
    table = Seated(players=6, people=3, journal=RecordFile(path).save)
    table.host("dealer", seat=2)
    for move, dealer in [((2, 6), 6), ((1, 6), 1), ((1, 5), 5)]:
        table.host("move", seat=move[0], to=move[1])
        assert table.view["dealer"] == dealer
    table.host("set", key="players", value=4)
    assert table.names[table.view["dealer"] - 1] == "P2"
    resumed = Seated(people=0, saved=Record(path).evenings[-1].saved())
    assert resumed.view["dealer"] == table.view["dealer"]


def test_only_the_dealer_is_told_that_ready_would_sweep():
    table = Seated()
    table.host("dealer", seat=2)
    table.start()
    for seat in (1, 2):
        table.tap(seat, "ready")
    table.run(2.5)
    assert [table.mine(seat).may_sweep for seat in (1, 2)] == [False, True]


def test_nobody_is_awaited_while_every_link_is_lively():
    table = Seated().start()
    assert not any(place.player.handset.awaited for place in table.room.view.seats)


@pytest.mark.parametrize("wait", [0.2, 2.5])
def test_signal_in_a_replay_shows_nothing_however_soon(wait):
    table = Seated().start()
    table.tap(2, "kemps", wait=wait)
    table.forget()
    table.tap(1, "signal", wait=0.1)
    assert table.panels[1] == []
    table.tap(1, "r1", wait=0.1)
    assert table.mine(1).flashes


def test_a_resumed_hand_goes_on_counting_from_where_it_was(tmp_path):
    path = tmp_path / "record"
    table = Seated(None, people=1, rules="cass", journal=RecordFile(path).save).start()
    table.run(4)
    table.tap(1, "ready")
    saved = Record(path).evenings[-1].saved()
    before = saved.game.hand.length
    resumed = Seated(people=0, saved=saved)
    match = resumed.room.table.match
    assert match.hand_time(match.timers.present) == before > 0
