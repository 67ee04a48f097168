"""The bench finds nothing wrong, and each of its counters catches a planted bug."""

import json
from collections import Counter
from dataclasses import replace
from itertools import cycle

import pytest
from typer.testing import CliRunner

from kemps.api.commands import ChangeSetting, MoveOn
from kemps.bench import faults
from kemps.cli import app
from kemps.evening.tally import Tally
from kemps.handsets.remote import Remote
from kemps.records.writer import RecordFile
from kemps.room.gate import Gate
from kemps.room.referee import Referee
from kemps.room.seat_views import SeatViews
from kemps.table import signals
from kemps.table.entries import Played
from kemps.table.grabs import Grabs
from kemps.table.hand import Hand
from kemps.table.scene import Buzz
from kemps.timing.link_kinds import BLE
from kemps.timing.scheduler import MS, SECOND
from kemps_core.cards import card_names
from kemps_core.protocol import buttons, channel
from kemps_core.scoring import Verdict
from kemps_handset.logic.outbox import Outbox


def test_an_evening_finishes_clean(kemps):
    result = json.loads(kemps("bench", "faults", "--games", 1, "--seed", 1, "--jobs", 1, "--json"))
    assert (result["games"], result["finished"]) == (1, 1)
    assert sum(result["faults"].values()) > 5
    assert result["presses"] > 5 * result["presses_void"]
    assert not any(result[alarm] for alarm in faults.ALARMS)


@pytest.mark.parametrize("trouble", [{"finished": 1, "signals_astray": 1}, {"finished": 0}])
def test_any_alarm_is_exit_status_1(monkeypatch, trouble):
    monkeypatch.setattr(faults, "play_evening", lambda evening: (Counter(trouble), Counter()))
    assert CliRunner().invoke(app, ["bench", "faults", "--games", "1"]).exit_code == 1


def new_world(path):
    world = faults.World(0, 0, path)
    world.gather()
    assert world.start_game()
    return world


def swallow_some_presses(monkeypatch):
    add, swallowed = Outbox.add, cycle([False, True])
    monkeypatch.setattr(Outbox, "add", lambda *press: next(swallowed) or add(*press))


def take_resent_presses_again(monkeypatch):
    hear = Remote._hear

    def careless(remote, message, arrived):
        if hasattr(message, "number") and message.number == (remote._expected - 1) & 0xFF:
            remote._expected = message.number
        hear(remote, message, arrived)

    monkeypatch.setattr(Remote, "_hear", careless)


def ignore_some_presses(monkeypatch):
    obey, ignored = Gate.in_its_turn, cycle([False, True])
    monkeypatch.setattr(Gate, "in_its_turn", lambda *press: next(ignored) or obey(*press))


def void_presses_in_silence(monkeypatch):
    monkeypatch.setattr(Gate, "at_once", lambda gate, press: None)


def never_wait(monkeypatch):
    monkeypatch.setattr(Referee, "_is_safe", lambda referee, ticket: True)


def give_up_after_half_a_second(monkeypatch):
    is_safe = Referee._is_safe

    def impatient(referee, ticket):
        return is_safe(referee, ticket) or referee._arbiter.clock.present - ticket.at > 500 * MS

    monkeypatch.setattr(Referee, "_is_safe", impatient)


def leak(monkeypatch, secret):
    view = Hand.view
    monkeypatch.setattr(Hand, "view", lambda hand: replace(view(hand), ready=secret(hand)))


def put_a_hand_on_the_screen(monkeypatch):
    leak(monkeypatch, lambda hand: tuple(card_names(hand._game.hands[0])))


def put_a_display_on_the_screen(monkeypatch):
    leak(monkeypatch, lambda hand: (hand.seat_view(0).hand,))


def show_seat_1_to_seat_2(monkeypatch):
    face = Hand.seat_view
    monkeypatch.setattr(Hand, "seat_view", lambda hand, seat: face(hand, 0 if seat == 1 else seat))


def skip_the_encryption(monkeypatch):
    class Clear:
        def __init__(self, key, tag_length):
            self.encrypt = lambda nonce, message, _: message + bytes(tag_length)
            self.decrypt = lambda nonce, sealed, _: sealed[:-tag_length]

    monkeypatch.setattr(channel, "AESCCM", Clear)


def leave_calls_and_swaps_unrecorded(monkeypatch):
    append = RecordFile.append
    monkeypatch.setattr(
        RecordFile,
        "append",
        lambda file, entries: append(file, [e for e in entries if not isinstance(e, Played)]),
    )


@pytest.mark.parametrize(
    ("plant", "alarm"),
    [
        (swallow_some_presses, "presses_lost"),
        (take_resent_presses_again, "presses_doubled"),
        (ignore_some_presses, "presses_lost"),
        (void_presses_in_silence, "presses_lost"),
        (put_a_hand_on_the_screen, "cards_leaked"),
        (put_a_display_on_the_screen, "cards_leaked"),
        (show_seat_1_to_seat_2, "cards_leaked"),
        (skip_the_encryption, "cards_leaked"),
        (leave_calls_and_swaps_unrecorded, "rulings_lost"),
    ],
)
def test_a_planted_bug_is_counted(monkeypatch, tmp_path, plant, alarm):
    plant(monkeypatch)
    world = new_world(tmp_path / "record.jsonl")
    for second in range(6, 12, 2):
        world.scheduler.run_until(second * 1_000_000)
        for handset in world.handsets:
            handset.stall.until = world.scheduler.now + 900_000  # so that presses are resent
            handset.press(buttons.HAND[3])
    world.handsets[0].press(buttons.KEMPS)  # so that there is a letter to record
    world.scheduler.run_until(12_000_000)
    world.kill_hub(downtime=1_000_000)
    world.scheduler.run_until(15_000_000)
    for handset in world.handsets:
        handset.press(buttons.HAND[0])  # in the pause
    world.scheduler.run_until(25_000_000)
    world.settle()
    assert world.counts()[alarm] > 0


def give_the_wrong_hand_slot(monkeypatch):
    give = Grabs._give
    monkeypatch.setattr(
        Grabs,
        "_give",
        lambda it, seat, press, button, verb: give(it, seat, press, button ^ 1, verb),
    )


def refuse_every_first_slot(monkeypatch):
    touch = Grabs._touch

    def fussy(grabs, seat, press, slot):
        return (yield from touch(grabs, seat, press, slot) if slot else grabs._miss(seat, press, 0))

    monkeypatch.setattr(Grabs, "_touch", fussy)


def buzz_an_opponent(monkeypatch):
    monkeypatch.setattr(signals, "Buzz", lambda seat: Buzz(seat ^ 1))


def buzz_nobody(monkeypatch):
    monkeypatch.setattr(SeatViews, "_buzz", lambda views, seat, pattern: None)


def run_every_motor(monkeypatch):
    buzz = SeatViews._buzz

    def loud(views, seat, pattern):
        buzz(views, seat, pattern)
        for remote in views._remotes.values():
            remote.buzz(pattern)

    monkeypatch.setattr(SeatViews, "_buzz", loud)


def show_a_hand_to_the_line(monkeypatch):
    of = SeatViews.of

    def generous(views, handset):
        view = of(views, handset)
        return view if view.in_hand else replace(view, hand=of(views, views._handset_at(0)).hand)

    monkeypatch.setattr(SeatViews, "of", generous)


def drop_a_letter(monkeypatch):
    applied_to, dropped = Verdict.applied_to, cycle([False, True])
    monkeypatch.setattr(
        Verdict, "applied_to", lambda it, was: [*was] if next(dropped) else applied_to(it, was)
    )


def put_one_clock_5_ms_off(monkeypatch):
    take = Remote._take

    def late(remote, press, stamp, arrived):
        is_off = remote.kind is BLE and remote.id.endswith("1")
        take(remote, press, stamp + 5 * MS * is_off, arrived)

    monkeypatch.setattr(Remote, "_take", late)


def credit_no_win(monkeypatch):
    add = Tally.add

    def mean(tally, ended):
        add(tally, replace(ended, people=tuple(replace(p, won=False) for p in ended.people)))

    monkeypatch.setattr(Tally, "add", mean)


@pytest.mark.parametrize(
    ("plant", "alarm"),
    [
        (give_the_wrong_hand_slot, "wrong_effects"),
        (refuse_every_first_slot, "wrong_effects"),
        (drop_a_letter, "wrong_effects"),
        (buzz_an_opponent, "signals_astray"),
        (buzz_nobody, "signals_astray"),
        (run_every_motor, "signals_astray"),
        (show_a_hand_to_the_line, "cards_leaked"),
        (put_one_clock_5_ms_off, "clocks_wrong"),
        (credit_no_win, "wrong_standings"),
        (lambda monkeypatch: None, None),
    ],
)
def test_a_bug_that_shows_only_in_its_effect_is_counted(monkeypatch, tmp_path, plant, alarm):
    plant(monkeypatch)
    world = faults.World(0, 2, tmp_path / "record.jsonl")
    world.gather()
    world.scheduler.run_until(25 * SECOND)  # for the clocks to be sure
    world.room.command(ChangeSetting("signals", "hidden"))
    world.room.command(ChangeSetting("opening", "fourth_card"))
    world.start_game()
    for body in world.bodies.values():
        body.leave()

    world.scheduler.run_until(world.scheduler.now + 6 * SECOND)
    first, second, *_ = world.seated
    first.press(buttons.ROW[0])
    first.press(buttons.SIGNAL, SECOND)
    world.scheduler.after(500 * MS, first.press, buttons.HAND[0])
    world.scheduler.run_until(world.scheduler.now + 3 * SECOND)
    for handset in 10 * world.seated:  # fakes, for the clocks to be judged by
        handset.press(buttons.SIGNAL)
        world.scheduler.run_until(world.scheduler.now + 100 * MS)
    while world.room.view.scene.scene != "game_over":
        second.press(buttons.KEMPS)
        world.scheduler.run_until(world.scheduler.now + SECOND)
    rung = {name for name in faults.ALARMS if world.counts()[name]}
    assert alarm in rung if alarm else not rung


def race_through_stalls(world):
    for _ in range(3):
        world.hub.stall(SECOND)
        for number, handset in enumerate(world.handsets):
            world.scheduler.after(number * 50 * MS, handset.press, buttons.READY)
        world.scheduler.run_until(world.scheduler.now + 3 * SECOND)


def race_on_a_stalled_link(world):
    first, second, *_ = world.handsets
    first.stall.until = world.scheduler.now + SECOND
    first.press(buttons.ROW[0])
    world.scheduler.after(20 * MS, second.press, buttons.ROW[0])


def swap_on_a_stalled_link(world):
    handset, start = world.handsets[0], world.scheduler.now
    handset.press(buttons.ROW[0])
    world.scheduler.at(start + 1600 * MS, setattr, handset.stall, "until", start + 2900 * MS)
    world.scheduler.at(start + 1700 * MS, handset.press, buttons.HAND[0])


@pytest.mark.parametrize(
    ("plant", "play"),
    [
        (never_wait, race_through_stalls),
        (give_up_after_half_a_second, race_on_a_stalled_link),
        (give_up_after_half_a_second, swap_on_a_stalled_link),
    ],
)
def test_a_misjudgement_is_counted_only_with_its_bug(monkeypatch, tmp_path, plant, play):
    def misjudged(record):
        world = new_world(tmp_path / record)
        for body in world.bodies.values():
            body.leave()
        while world.room.view.scene.phase != "open":
            if world.room.view.scene.waiting_for_go:
                world.room.command(MoveOn())
            world.scheduler.run_until(world.scheduler.now + 50 * MS)
        world.scheduler.run_until(world.scheduler.now + SECOND)
        play(world)
        world.settle()
        return world.counts()["races_misjudged"]

    assert misjudged("sound.jsonl") == 0
    plant(monkeypatch)
    assert misjudged("planted.jsonl") > 0
