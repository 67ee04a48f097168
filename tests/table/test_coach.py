"""A newcomer's first hand is a real one, in which their own display says what to do."""

from dataclasses import replace

import pytest

from kemps.api.seat import Lesson
from kemps.api.view import Regular
from kemps.records.reader import Record
from kemps.records.writer import RecordFile
from kemps.table.entries import Arranged
from tests.support.seated import EIGHTS, Seated


def topics(table):
    return [lesson and lesson.topic for lesson in (table.mine(s).lesson for s in table.handsets)]


def next_row(table):
    for seat in set(table.handsets) - set(table.view["ready"]):
        table.tap(seat, "ready")
    table.run_until(lambda view: view["phase"] == "open")
    table.run(0.3)


def test_it_leads_from_a_take_to_a_call_that_counts():
    table = Seated(tutorial=True).start()
    assert (table.mine(1).lesson, table.display(1)) == (Lesson("take", 0), "TAKE")
    table.run(1)
    assert table.display(1) == "8882"
    table.tap(1, "r1", wait=4)  # twice as long as anyone else may take
    assert table.mine(1).lesson == Lesson("give", 3)
    assert "Now give one: H4" in table.handsets[1].panel.lines
    table.tap(1, "h4", wait=0.2)
    assert (table.mine(1).lesson, table.display(1)) == (Lesson("signal"), "SIG")
    assert topics(table)[2] == "ready"
    table.tap(3, "ready", wait=0.3)
    table.tap(3, "ready", wait=0.3)
    assert topics(table)[2] == "kemps"
    table.hold(1, "signal", 0.4)
    table.tap(3, "kemps")
    assert table.view["letters"] == {"A": 0, "B": 1}

    table.start()
    assert topics(table) == [None, "ready", None, "ready"]
    table.tap(1, "r1", "h4")
    assert topics(table)[0] is None


def test_a_signal_changes_no_lesson():
    quiet, signalled = (Seated(EIGHTS, tutorial=True).start() for _ in range(2))
    signalled.hold(1, "signal", 0.4)
    quiet.run(0.45)
    assert signalled.mine(3).signal is not None
    assert topics(signalled) == topics(quiet)


@pytest.mark.parametrize(("signals", "buzzes"), [("hidden", 1), ("gesture", 0)])
def test_newcomers_feel_the_signal_before_the_deal_and_regulars_are_left_alone(signals, buzzes):
    table = Seated(tutorial=True, signals=signals, regulars=[Regular("Ann", games=3)])
    table.host("rename", seat=2, name="Ann")
    table.host("proceed")
    table.run(2.5)
    assert [table.buzzes(seat) for seat in (1, 2)] == [buzzes, 0]
    assert topics(table.start())[:2] == ["take", None]


def test_cass_has_lessons_of_its_own():
    table, taught = Seated(tutorial=True, rules="cass").start(), set()
    for _ in range(6):
        table.tap(3, "ready")
        taught.add(topics(table)[2])
        next_row(table)
    assert taught == {"kemps", "stop", "pass", "show", "double"}


def test_a_latecomer_is_coached_alone_and_feels_the_signal_too():
    table = Seated(tutorial=True).finish_game()
    late = table.switch_on("Eve")
    table.run(2.1)
    table.push(late, "ready")
    assert late.panel.motor
    table.start()
    coached = [handset for handset in table.all_handsets if table.shown(handset).lesson]
    assert coached == [late]
    assert table.view["head_start"] == []


def test_what_was_learnt_survives_a_crash_and_the_tables_own_ready_teaches_nothing(tmp_path):
    path = tmp_path / "record"
    table = Seated(tutorial=True, journal=RecordFile(path).save).start()
    table.tap(1, "r1", "h4")
    table.host("move_on")
    done = Record(path).games[-1].played.history.done
    assert (done[1], done[2]) == ({"touch", "give"}, set())


def test_an_evening_that_was_saved_in_the_old_tutorial_resumes_in_the_lobby(tmp_path):
    table, path = Seated(), tmp_path / "record"
    arranged = [entry for entry in table.entries if isinstance(entry, Arranged)][-1]
    RecordFile(path).append([replace(arranged, scene="tutorial", bookmark="fake")])
    resumed = Seated(people=0, saved=Record(path).evenings[-1].saved())
    assert (resumed.view["scene"], resumed.names) == ("lobby", table.names)
