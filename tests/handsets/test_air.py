"""What a sniffer can count and time is the same whatever the hands and the signals are."""

from dataclasses import replace
from functools import partial
from random import Random

import pytest

from kemps.api import seat
from kemps.api.settings import CHOICES
from kemps.display.pages import page_of
from kemps.handsets import pager
from kemps.handsets.face import Face
from kemps.handsets.keyring import Keyring
from kemps.handsets.remote import LONGEST_BUZZ_WAIT, Remote
from kemps.handsets.switchboard import Switchboard
from kemps.sim import profiles
from kemps.sim.virtual_handset import plug_in
from kemps.table.signals import GESTURES
from kemps.timing.scheduler import MS, SECOND, Scheduler
from kemps_core.protocol import buttons
from kemps_handset.logic import handset as logic
from tests.support.seated import Seated

SIGNALS = 8


def overheard(profile, *, signals):
    """The air, as (time, way, length); the SIGNAL edges that the hub took; the motor's starts."""
    scheduler, air, presses, runs = Scheduler(), [], [], []
    switchboard = Switchboard(scheduler, Keyring(), Random(0))
    switchboard.on_press = presses.append
    handset = plug_in(switchboard, Random(1), profiles.built_in()[profile], b"abcdef", 3)
    handset.carry_up = lambda frame: air.append((scheduler.now, "up", len(frame))) or [frame]
    handset.carry_down = lambda frame: air.append((scheduler.now, "down", len(frame))) or [frame]
    handset.link.stamp_delay = lambda: 0  # or each edge would draw on the link's own luck
    handset.on_change = lambda panel: panel.motor and runs.append(scheduler.now)
    switchboard.remote(handset.id).show(Face("88K3", in_hand=True))
    for turn in range(SIGNALS):
        start = (10 + 2 * turn) * SECOND
        scheduler.at(start + SECOND, handset.press, buttons.ROW[0])
        if signals:
            scheduler.at(start, handset.press, buttons.SIGNAL, 400 * MS)
            scheduler.at(start + 330 * MS, switchboard.remote(handset.id).buzz, 0)
    scheduler.run_until(28 * SECOND)
    return air, sum(press.button == buttons.SIGNAL for press in presses), runs


@pytest.mark.parametrize("profile", ["fast", "typical", "party"])
def test_a_signal_adds_no_frame_and_moves_none(profile):
    quiet, *_ = overheard(profile, signals=False)
    air, edges, buzzes = overheard(profile, signals=True)
    assert (air, edges, len(buzzes)) == (quiet, 2 * SIGNALS, SIGNALS)


def test_a_buzz_does_not_wait_long_for_its_ride():
    *_, buzzes = overheard("fast", signals=True)
    assert max(at % (2 * SECOND) - 330 * MS for at in buzzes) < LONGEST_BUZZ_WAIT + 50 * MS


@pytest.mark.parametrize("end", ["handset", "hub"])
def test_a_frame_of_its_own_would_be_noticed(end, monkeypatch):
    if end == "handset":
        monkeypatch.setattr(logic, "_MOST_RIDERS", 0)
    else:
        buzz = Remote.buzz
        monkeypatch.setattr(
            Remote, "buzz", lambda it, pattern: (buzz(it, pattern), it._send_view())
        )
    assert overheard("fast", signals=True)[0] != overheard("fast", signals=False)[0]


def listen_to(table, who):
    air = []
    table.handsets[who].carry_down = lambda f: air.append((table.scheduler.now, len(f))) or [f]
    return air


OTHERS = "9H TH JH 2H  3D 4D 5D 6D  9D TD JD 2D  8S KH KD KC  AH AD AC AS"
HANDS = ["8H 8D 8C 2S", "3H 4H 5H 2S", "7H 7D KS 2S"]  # the row's first card makes one a set


def coached(hand, language="en"):
    """The same presses and the same public table, whatever the first seat holds."""
    link = profiles.built_in()["fast"]
    table = Seated(f"{hand} {OTHERS}", link=link, tutorial=True, language=language)
    air = listen_to(table, 1)
    table.start()
    for who, presses in [(1, "h4 h4"), (2, "r2 h1"), (1, "r1 h4"), (3, "r3 h1"), (1, "ready")]:
        table.tap(who, *presses.split(), wait=0.9)
    table.all_ready()
    table.run(4)
    return air, {line for panel in table.panels[1] for line in panel.lines if len(line) > 16}


@pytest.mark.parametrize("language", CHOICES["language"])
def test_the_coach_gives_no_hand_away(language):
    (air, said), *others = (coached(hand, language) for hand in HANDS)
    for other_air, other_said in others:
        assert other_said != said
        assert other_air == air


@pytest.mark.parametrize("fault", ["unpadded", "only_when_it_changes", "word_in_its_own_view"])
def test_a_coach_that_did_would_be_noticed(fault, monkeypatch):
    if fault == "unpadded":
        monkeypatch.setattr(pager, "PRIVATE_SIZE", 0)
    elif fault == "only_when_it_changes":
        monkeypatch.setattr(pager.Pager, "feign", lambda it: None)
    else:
        show = Remote.show

        def show_at_once(it, face, lay_out):
            show(it, face._replace(text=face.lesson or face.text), lay_out)

        monkeypatch.setattr(Remote, "show", show_at_once)
    assert coached(HANDS[0])[0] != coached(HANDS[1])[0]


def test_a_partners_cards_take_the_same_frames_though_some_match_ones_own():
    def shown(hand):
        table = Seated(f"{hand} {OTHERS}", link=profiles.built_in()["fast"], rules="cass").start()
        air = listen_to(table, 3)
        table.press(1, "h1", hold=0.4)
        table.press(1, "ready", after=0.1)
        table.run(3)
        assert table.events("show")
        return air

    assert shown("3H 4H 5H 2S") == shown("7H 7D KS 2S")


@pytest.mark.parametrize("language", CHOICES["language"])
def test_no_gesture_or_pattern_can_be_told_by_its_length(language):
    table = Seated(link=profiles.built_in()["fast"], language=language)
    table.run(2)
    handset, air = table.handsets[1], listen_to(table, 1)
    sheet, own = table.switchboard.remote(handset.id).pager, table.mine(1)
    secrets = [*map(seat.Suggested, GESTURES), *map(seat.TeamGesture, GESTURES)]
    lengths = set()
    for flash in [*secrets, *map(seat.TeamPattern, range(4))]:
        table.run(0.5)
        air.clear()
        sheet.show(partial(page_of, replace(own, flashes=(flash,)), table.room.view, handset.id))
        lengths.add(tuple(length for _, length in air))
    assert len(lengths) == 1
