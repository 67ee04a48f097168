"""The handset's end of the protocol. phone.test.js holds the phone to the same cases.

A case in cases.json is a list of steps. A step does these, in this order, if it names them:

    connect      opens a link, asks the handset to introduce itself, and sends a first view
    open, close  the link alone
    view         sends one, which shows 88K3 in a hand unless it says otherwise
    views_every  sends it again so often, in ms, for the rest of the step
    down, up     a button
    tap          buttons, in 50 ms each
    tap_and_ack  so many presses, each acknowledged
    wait         ms, or else 2

Its `expect` is of what came in that step: see `Bench.observe`. `beats` and `beat_gaps` are
ranges, and the gaps must fill half of theirs. Each case starts 20 ms before the clock wraps.
"""

import json
from itertools import groupby, pairwise
from pathlib import Path
from random import Random

import pytest

from kemps_core.protocol import VERSION, buttons, messages, ticks
from kemps_core.protocol.channel import Channel
from kemps_core.protocol.messages import Beat, Hello, Info, Name, Press, Proof, View, decode, encode
from kemps_handset.logic.handset import Handset
from kemps_handset.logic.session import Credentials

CASES = json.loads(Path(__file__).with_name("cases.json").read_text("utf-8"))
KEY, NONCE = bytes(16), bytes(8)
VIEW = {"serial": 0, "ack": 0, "flags": ["in_hand"], "beat_ms": 20, "buzz": 0}


class Bench:
    """The firmware's logic, against a hub that does as the steps say."""

    def __init__(self):
        self.handset = Handset(Credentials(b"abcdef", "Ada", KEY), Random(0).randbytes)
        self.radio = self.handset.radio
        self.now = ticks.MASK + 1 - 20_000
        self.boots = set()

    def take(self, step):
        self.step, self.began, self.heard, self.motor, self.cued = step, self.now, [], [], False
        if "open" in step or "connect" in step:
            self.open()
        if "connect" in step:
            self.view({"flags": ["introduce"]})
            self.view({})
        if "close" in step:
            self.radio.closed()
        if "view" in step:
            self.view(step["view"])
        for edge in {"down", "up"} & set(step):
            self.contact(step[edge], edge == "down")
        for button in step.get("tap", ()):
            self.tap(button)
        for count in range(step.get("tap_and_ack", 0)):
            self.tap("r1")
            self.view({"ack": count + 1})
        self.wait(step.get("wait", 2))

    def open(self):
        self.radio.opened(self.now)
        self.handset.receive(self.radio, encode(Hello(VERSION, NONCE, b"en")), self.now)
        identity = decode(self.radio.outgoing.pop(), messages.HANDSHAKE)
        self.hub = Channel(KEY, identity.id, NONCE, identity.nonce, hub=True)
        self.handset.receive(self.radio, encode(Proof(self.hub.proof)), self.now)
        self.radio.outgoing.clear()

    def view(self, changes):
        fields = VIEW | changes
        fields["flags"] = sum(getattr(messages, flag.upper()) for flag in fields["flags"])
        view = View(text=b"88K3", leds=bytes(4), **fields)
        self.handset.receive(self.radio, self.hub.seal(encode(view)), self.now)

    def contact(self, button, closed):
        self.handset.contacts.edge(buttons.NAMES.index(button), closed, self.now)

    def tap(self, button):
        self.contact(button, True)
        self.wait(35)
        self.contact(button, False)
        self.wait(15)

    def wait(self, ms):
        every = self.step.get("views_every")
        for _ in range(ms):
            self.handset.step(self.now)
            self.heard += [decode(self.hub.open(f), messages.SEALED) for f in self.radio.outgoing]
            self.radio.outgoing.clear()
            self.motor.append(self.handset.haptics.motor)
            self.cued |= self.handset.haptics.cue
            self.now = (self.now + 1000) & ticks.MASK
            if every and self.ms_in(self.now) % every == 0:
                self.view(self.step.get("view", {}))

    def ms_in(self, tick):
        return ticks.since(self.began, tick) // 1000

    def observe(self):
        presses, beats, infos, names = (
            [message for message in self.heard if isinstance(message, kind)]
            for kind in (Press, Beat, Info, Name)
        )
        self.boots |= {info.boot for info in infos}
        text = self.handset.face.text.decode()
        runs = "".join("01"[on] for on in self.motor).strip("0")
        return {
            "presses": [press.number for press in presses],
            "edges": [[buttons.NAMES[press.button], held_in(press)] for press in presses],
            "pressed_ms": [self.ms_in(press.at) for press in presses],
            "beats": len(beats),
            "beat_gaps": [ticks.since(a.now, b.now) // 1000 for a, b in pairwise(beats)],
            "promised": beats[-1].presses if beats else None,
            "echoes": [beat.echo for beat in beats if beat.flags & messages.ECHOING],
            "info": [info.first for info in infos],
            "boots": len(self.boots),  # in the whole case
            "names": [name.name.rstrip(b"\0").decode() for name in names],
            "shows": None if text == "SCAN" else text,
            "buzzes": [[len([*run]) for _, run in groupby(runs)]] if runs else [],
            "cued": self.cued,
            "hung_up": self.radio.hang_up,
        }


def held_in(press):
    return [name for bit, name in enumerate(buttons.NAMES) if press.held >> bit & 1]


@pytest.mark.parametrize("name", CASES)
def test_the_firmware_conforms(name):
    bench = Bench()
    for step in CASES[name]:
        bench.take(step)
        observed = bench.observe()
        for key, wanted in step.get("expect", {}).items():
            got = observed[key]
            if key == "beats":
                assert wanted[0] <= got <= wanted[1], step
            elif key == "beat_gaps":
                assert wanted[0] <= min(got) <= max(got) <= wanted[1], step
                assert max(got) - min(got) > (wanted[1] - wanted[0]) / 2, step
            else:
                assert got == wanted, (key, step)
