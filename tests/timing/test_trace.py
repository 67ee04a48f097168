"""Saving what the clocks were fed, and replaying it. Any file in traces/ becomes a test."""

import json
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

from kemps.app import trace_file
from kemps.app.trace_file import TraceFile
from kemps.bench.timing import replay
from kemps.bench.timing.rig import Rig
from kemps.cli import app
from kemps.handsets.switchboard import Switchboard
from kemps.sim import profiles, table
from kemps.sim.timers import COARSE_TICK
from kemps.support.errors import UserError
from kemps.timing.clock import Computer
from kemps.timing.link_kinds import BLE
from kemps.timing.scheduler import MS, SECOND
from kemps.timing.trace import FIELDS, HEADER, Entry, Replay, Tracer
from tests.support.party import Party
from tests.support.seated import EIGHTS, Seated
from tests.support.waiting import until

PARTY = profiles.built_in()["party"]
TRACES = sorted(Path(__file__).with_name("traces").glob("*.trace"))


def bench(*args):
    return CliRunner().invoke(app, ["bench", "clocks", *map(str, args)], catch_exceptions=False)


@pytest.mark.parametrize("path", TRACES, ids=lambda path: path.stem)
def test_every_link_of_a_saved_trace_is_mapped(path):
    for link in replay.run(path)["handsets"].values():
        assert link["intervals_ms"]
        assert link["synced_after_s"] is not None
        assert link["impossible_frames"] == 0


def test_a_replay_maps_the_clocks_as_the_hub_did():
    again = Replay()
    rig = Rig(PARTY, Random(1), new_clock=Tracer(again.feed).new_clock)
    rig.run(15 * SECOND)
    now = rig.scheduler.now
    for seat in rig.seats:
        live, ticks = seat.remote.clock, seat.remote._unwrap(seat.handset.crystal.ticks(now), now)
        (replayed,) = (c for c in again.clocks.values() if c.interval_us == live.interval_us)
        assert abs(replayed.to_hub(ticks) - live.to_hub(ticks)) < 150


def test_the_report_tells_what_befell_the_links(tmp_path):
    path = tmp_path / "radio.trace"
    with closing(TraceFile(path, pytest.fail)) as file:
        new_clock = Tracer(file.write).new_clock
        profile = replace(PARTY, interval_ms=(15, 15, 45), event_loss=0)
        rig = Rig(
            profile, Random(1), handsets=3, cables=1, timer_tick=COARSE_TICK, new_clock=new_clock
        )
        rig.seats[1].tap.model.fade(5 * SECOND, 6 * SECOND)
        rig.run(8 * SECOND)
        rig.seats[1].handset.disconnect()
        rig.seats[1].handset.connect()
        rig.reboot(2, off_for=2 * SECOND)
        rig.run(8 * SECOND)
    result = json.loads(bench("--trace", path, "--json").stdout)
    facts = [
        (link["intervals_ms"], link["reconnections"], link["reboots"], link["longest_silence_ms"])
        for link in result["handsets"].values()
    ]
    about = partial(pytest.approx, rel=0.25)
    assert sorted(facts) == [([15], 1, 0, about(1000)), ([45], 0, 1, about(2300))]
    assert 4 < result["timers_late_ms"]["p50"] < 12
    assert "coarse" in bench("--trace", path).stdout


def test_a_clock_that_jumps_makes_impossible_frames(tmp_path):
    lines = TRACES[0].read_text().splitlines()
    last = next(line for line in reversed(lines) if " up " in line)
    handset, _, sent, arrived = last.split()
    lines.append(f"{handset} up {int(sent) + 200 * MS} {int(arrived) + MS}\n")
    (tmp_path / "trace").write_text("\n".join(lines))
    assert replay.run(tmp_path / "trace")["handsets"][handset]["impossible_frames"] == 1
    assert "Please report" in bench("--trace", tmp_path / "trace").stdout


def test_the_trace_is_the_same_with_and_without_a_signal(monkeypatch):
    def traced(hold):
        entries = []
        new_clock = Tracer(entries.append).new_clock
        monkeypatch.setattr(table, "Switchboard", partial(Switchboard, new_clock=new_clock))
        seated = Seated(EIGHTS, link=profiles.built_in()["typical"]).start()
        for handset in seated.handsets.values():
            handset.link.stamp_delay = lambda: 0  # or a press would use up a random number
        if hold:
            seated.press(1, "signal", hold=hold)
        seated.run(3)
        assert any(panel.motor for panel in seated.panels[3]) == (hold > 0.4)
        return entries

    quiet = traced(0)
    assert len(quiet) > 500
    assert quiet == traced(0.1) == traced(0.5)


def test_an_echo_does_not_show_which_beat_carried_it():
    def traced(carrier):
        entries = []
        clock = Tracer(entries.append).new_clock(BLE, Computer())
        clock.inherit(clock)
        for beat in range(20):
            clock.heard(beat * 30 * MS, beat * 30 * MS + 5 * MS)
            if beat == carrier:
                clock.echoed(60 * MS, 70 * MS)
        return entries

    assert Entry(1, "down", (60 * MS, 70 * MS)) in traced(3)
    assert traced(3) == traced(4)


def test_a_trace_opens_as_an_editor_saves_it_and_as_a_killed_hub_leaves_it(tmp_path):
    text, path = TRACES[0].read_text(), tmp_path / "trace"
    whole = replay.run(TRACES[0])
    path.write_bytes(text.upper().replace("\n", "  \r\n\r\n").encode("utf-8-sig"))
    assert replay.run(path) == whole
    path.write_text(text + "1 up 12")
    assert replay.run(path) == {**whole, "torn": True}
    assert "cut short" in bench("--trace", path).stdout


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "not a trace"),
        ('{"type": "game"}\n', "not a trace"),
        ("kemps-trace 2\n", "version"),
        (f"{HEADER}\n1 boot\n", "holds no frames"),
        (f"{HEADER}\n1 up 1 2\n", "line 2 comes before"),
        (f"{HEADER}\n1 boot\n1 up 1\n", "line 3 should have sent and arrived"),
        (f"{HEADER}\n1 boot\n1 up 1 21 up 3 4\n", "line 3 is not"),
        (f"{HEADER}\n1 boot\n1 up 1 {'9' * 5000}\n", "line 3 is not"),
        (HEADER + "".join(f"\n{n} boot" for n in range(999)), "limit of 256 handsets"),
        (HEADER + "\n" * 20_000, "larger than the limit"),
    ],
    ids=lambda text: text[:30],
)
def test_a_bad_trace_is_explained(monkeypatch, tmp_path, text, complaint):
    monkeypatch.setattr(replay, "MAX_SIZE", 20_000)
    (tmp_path / "trace").write_text(text)
    with pytest.raises(UserError, match=complaint):
        bench("--trace", tmp_path / "trace")


TIMES = st.one_of(st.integers(-(10**15) + 1, 10**15 - 1), st.integers(0, 20 * SECOND))


@given(st.lists(st.tuples(st.sampled_from([*FIELDS]), TIMES, TIMES), max_size=30))
def test_no_times_can_break_a_replay(tmp_path_factory, nonsense):
    path = tmp_path_factory.getbasetemp() / "nonsense.trace"
    lines = [Entry(1, word, tuple(times[: len(FIELDS[word])])) for word, *times in nonsense]
    sound = TRACES[0].read_text().splitlines()[:400]
    path.write_text("".join(f"{line}\n" for line in [*sound, *lines]))
    json.dumps(replay.run(path), allow_nan=False)


def test_no_file_is_overwritten_and_no_empty_one_is_left(tmp_path):
    path, warnings = tmp_path / "trace", []
    TraceFile(path, warnings.append).close()
    assert (path.exists(), len(warnings)) == (False, 1)
    path.write_text("precious")
    with pytest.raises(UserError, match="already there"):
        TraceFile(path, warnings.append)
    with pytest.raises(UserError, match="Check the folder"):
        TraceFile(tmp_path / "missing" / "trace", warnings.append)
    assert path.read_text() == "precious"


def test_a_trace_stops_whole_at_its_limit(monkeypatch, tmp_path):
    monkeypatch.setattr(trace_file, "MAX_SIZE", 10_000)
    path, warnings = tmp_path / "trace", []
    with closing(TraceFile(path, warnings.append)) as file:
        Rig(PARTY, Random(1), new_clock=Tracer(file.write).new_clock).run(5 * SECOND)
    assert len(warnings) == 1
    assert path.stat().st_size <= 10_000
    assert not replay.run(path)["torn"]


@pytest.mark.realstack
def test_a_trace_from_kemps_play_is_replayed(rig):
    rig.add_bluetooth().set(board := rig.board("Ann"), interval=0.03)
    party, path = Party(rig, [board]), rig.folder / "radio.trace"
    party.start_hub("--trace", path)
    until(lambda: path.read_text().count(" up ") > 100)
    party.stop_hub()
    (link,) = json.loads(bench("--trace", path, "--json").stdout)["handsets"].values()
    assert link["frames_per_second"] > 0
    assert link["delay_ms"]["p50"] is not None
