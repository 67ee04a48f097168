"""What a sniffer can count and time is the same with and without a signal."""

from random import Random

import pytest

from kemps.handsets.face import Face
from kemps.handsets.keyring import Keyring
from kemps.handsets.remote import LONGEST_BUZZ_WAIT, Remote
from kemps.handsets.switchboard import Switchboard
from kemps.sim import profiles
from kemps.sim.virtual_handset import plug_in
from kemps.timing.scheduler import MS, SECOND, Scheduler
from kemps_core.protocol import buttons
from kemps_handset.logic import handset as logic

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
