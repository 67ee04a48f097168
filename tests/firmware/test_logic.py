"""The handset's logic, against a hub that the test plays by hand."""

import os

import pytest

from kemps_core.protocol import VERSION, buttons, messages
from kemps_core.protocol.channel import Channel
from kemps_core.protocol.face import PATTERNS
from kemps_core.protocol.messages import Beat, Hello, Press, Proof, View, decode, encode
from kemps_core.protocol.ticks import MASK
from kemps_handset.logic.handset import Handset
from kemps_handset.logic.session import Credentials

KEY = bytes(16)


class Bench:
    def __init__(self):
        self.handset = Handset(Credentials(b"abcdef", "Ada", KEY), os.urandom)
        self.radio = self.handset.radio
        self.now = MASK - 20_000  # every test crosses the wrap
        self.heard = []
        self.hub = None

    def connect(self, key=KEY):
        self.radio.opened(self.now)
        self.handset.receive(self.radio, encode(Hello(VERSION, bytes(8), b"en")), self.now)
        identity = decode(self.radio.outgoing.pop(), messages.HANDSHAKE)
        self.hub = Channel(key, identity.id, bytes(8), identity.nonce, hub=True)
        self.handset.receive(self.radio, encode(Proof(self.hub.proof)), self.now)
        self.radio.outgoing.clear()
        self.view()
        return self

    def view(self, ack=0, flags=messages.IN_HAND, buzz=0):
        view = View(0, ack, flags, 20, b"88K3", bytes(4), buzz)
        self.handset.receive(self.radio, self.hub.seal(encode(view)), self.now)

    def wait(self, ms):
        for _ in range(ms):
            self.now = (self.now + 1000) & MASK
            self.handset.step(self.now)
            self.heard += [decode(self.hub.open(f), messages.SEALED) for f in self.radio.outgoing]
            self.radio.outgoing.clear()

    def bounce(self, button, closed):
        for level in (closed, not closed, closed, not closed, closed):
            self.handset.contacts.edge(button, level, self.now)
            self.wait(1)

    def click(self, button):
        for closed in (True, False):
            self.bounce(button, closed)
            self.wait(15)

    def of(self, kind):
        return [message for message in self.heard if isinstance(message, kind)]


@pytest.fixture
def bench():
    return Bench().connect()


def test_a_bouncing_press_is_one_press_stamped_at_its_first_edge(bench):
    first_edge = bench.now
    bench.click(buttons.KEMPS)
    assert [(press.at, press.button) for press in bench.of(Press)] == [(first_edge, buttons.KEMPS)]


def test_a_first_edge_that_has_bounced_open_still_gives_the_stamp(bench):
    first_edge = bench.now
    bench.handset.contacts.edge(buttons.KEMPS, False, first_edge)
    bench.wait(1)
    bench.click(buttons.KEMPS)
    assert [press.at for press in bench.of(Press)] == [first_edge]


def test_spikes_are_no_press_and_do_not_backdate_one(bench):
    for _ in range(50):
        bench.handset.contacts.edge(buttons.KEMPS, False, bench.now)
        bench.wait(1)
    assert bench.of(Press) == []
    pressed_at = bench.now
    bench.click(buttons.KEMPS)
    (press,) = bench.of(Press)
    assert 0 <= pressed_at - press.at <= 3000


def test_only_signal_reports_its_release(bench):
    bench.click(buttons.SIGNAL)
    bench.wait(50)
    assert [press.held for press in bench.of(Press)] == [1 << buttons.SIGNAL, 0]


def test_a_press_is_sent_again_until_acknowledged_and_beats_own_up_to_it(bench):
    bench.click(0)
    bench.wait(450)
    assert [press.number for press in bench.of(Press)] == [0, 0]
    assert {beat.presses for beat in bench.of(Beat)} == {1}
    bench.view(ack=1)
    bench.wait(900)
    assert len(bench.of(Press)) == 2


def test_a_press_that_cannot_be_kept_shows_as_void(bench):
    for _ in range(messages.MAX_UNACKED_PRESSES):
        bench.view()
        bench.click(0)
    assert bench.handset.face.text == b"88K3"
    bench.click(0)
    assert bench.handset.face.text == b"VOID"


def test_a_silent_hub_hides_the_hand_and_is_dropped_after_more_than_four_seconds(bench):
    bench.wait(4500)
    assert (bench.handset.face.text, bench.radio.hang_up) == (b"SCAN", False)
    bench.wait(2000)
    assert bench.radio.hang_up


def test_the_hand_stays_on_show_while_a_dropped_link_comes_back(bench):
    bench.radio.closed()
    bench.wait(2000)
    assert bench.handset.face.text == b"88K3"
    bench.wait(600)
    assert bench.handset.face.text == b"SCAN"


def test_a_central_without_the_key_is_told_nothing_and_dropped():
    bench = Bench().connect(key=b"x" * 16)
    bench.click(0)
    bench.wait(8100)
    assert (bench.heard, bench.handset.face.text, bench.radio.hang_up) == ([], b"SCAN", True)


def test_a_hub_of_another_version_is_told_ours(bench):
    bench.handset.receive(bench.radio, encode(Hello(VERSION + 1, bytes(8), b"en")), bench.now)
    assert decode(bench.radio.outgoing.pop(), messages.HANDSHAKE).version == VERSION
    bench.wait(2600)
    assert bench.handset.face.text == b"UPDT"


@pytest.mark.parametrize("pattern", range(3))
def test_a_pattern_plays_once_and_ends_without_the_hub(bench, pattern):
    running = 0
    for ms in range(2000):
        if ms < 100:
            bench.view(buzz=0x10 | pattern)
        bench.wait(1)
        running += bench.handset.haptics.motor
    assert running == pytest.approx(sum(PATTERNS[pattern][::2]), abs=2)


def test_a_buzz_from_before_a_reconnection_is_not_played(bench):
    bench.view(flags=messages.INTRODUCE, buzz=0x30)
    bench.wait(10)
    assert not bench.handset.haptics.motor


def test_a_low_battery_shows_between_hands_and_never_covers_one(bench):
    def texts(flags):
        shown = set()
        for _ in range(90):
            bench.view(flags=flags)
            bench.handset.measure_battery(3200)
            bench.wait(200)
            shown.add(bench.handset.face.text)
        return shown

    assert texts(0) == {b"88K3", b"BATT"}
    assert texts(messages.IN_HAND) == {b"88K3"}
