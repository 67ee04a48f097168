"""A board's main.py for test_drops.py: the real link to BTstack, on a radio that keeps dying.

Each drop leaves a second of 15 ms beats in the queue. Every tenth ends a hand, unless the file
`endless` is there. The log's lines are what the handset was doing at each drop, and at each reset.
"""

import os
import time

import bluetooth
import machine

from kemps_handset.links.ble import BleLink
from kemps_handset.logic.handset import Handset
from kemps_handset.logic.session import Credentials

DROPS, BEATS = 1000, 70


def note(word):
    print(word, int(handset.in_hand), len(handset.outbox.waiting), file=log)
    log.flush()


def reset(reset=machine.reset):
    note("reset")
    reset()


with open("log") as log:
    done = sum(line.startswith("drop") for line in log)
log = open("log", "a")  # noqa: SIM115
endless, machine.reset = "endless" in os.listdir(), reset
handset = Handset(Credentials(bytes(6), "Ann", None), os.urandom)
link, radio = BleLink(handset), bluetooth.BLE()

for drop in range(done, DROPS):
    handset.in_hand = True
    link.send()
    radio.obey(b"C")
    link.receive()
    handset.radio.outgoing.extend([bytes(20)] * BEATS)
    link.send()
    handset.outbox.add(0, 0, 0)  # a press made in the silence
    note("drop")
    radio.obey(b"D")
    link.receive()
    handset.outbox.acknowledge(handset.outbox.total)
    handset.in_hand = endless or drop % 10 < 9
    link.receive()
note("done")
time.sleep_ms(60_000)
