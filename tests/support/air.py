"""The radio between the stand-in boards and bluez.py: UDP on loopback, in connection events.

A board's packet is its address, a letter and the rest. To a board there is no address.
  A advert   C connect   T its GATT table, or the wish for it   D disconnect   K keep alive
  W write    N notify    G a notification has got through       M the MTU that was agreed
"""

import asyncio
import random
import time
import uuid
from collections import deque
from dataclasses import dataclass, field

FRAMES_PER_EVENT = 4
MAX_QUEUED_WRITES = 16  # past this a host drops writes, and says nothing
_KEEP_ALIVE = 0.1


def unpack(packet):
    """A board's address, the letter and the rest."""
    return packet[:6].hex(":").upper(), packet[6:7], packet[7:]


def advert_fields(data):
    fields = {}
    while data:
        fields[data[1]], data = data[2 : 1 + data[0]], data[1 + data[0] :]
    return fields


def uuid_of(little_endian):
    return str(uuid.UUID(bytes=little_endian[::-1]))


def gatt_table(table):
    """The service's UUID, and each characteristic's UUID, flags and handle."""
    entries = [table[at : at + 18] for at in range(16, len(table), 18)]
    return uuid_of(table[:16]), [(uuid_of(entry[:16]), *entry[16:]) for entry in entries]


@dataclass
class Conditions:
    """What one handset's radio is up against. A test may change any of it at any time."""

    interval: float = 0.015
    supervision: float = 2.0
    rssi: int = -55
    in_range: bool = True
    stalled_until: float = 0.0  # nothing is delivered until then, and nothing is lost
    muted: bool = False  # its notifications vanish, until it connects anew
    writes_hang: bool = False  # until it connects anew
    stale_table: bool = False  # another firmware's services, until BlueZ is told to forget them
    # "abort", "fail", "hang", "vanish", or "unsaid" for a link that comes up with no signal
    connect_faults: list = field(default_factory=list)


class Link:
    def __init__(self, transmit, conditions, on_notify, on_lost):
        self.heard_at = time.monotonic()
        self.delivered = deque(maxlen=400)  # (when the board sent it, when the host had it)
        self._transmit = transmit
        self._conditions = conditions
        self._on_notify = on_notify
        self._on_lost = on_lost
        self._up, self._down = deque(), deque()
        self._events = asyncio.create_task(self._run())

    def write(self, packet):
        if len(self._down) < MAX_QUEUED_WRITES:
            self._down.append(b"W" + packet)

    def notify(self, packet):
        if self._conditions.muted:
            self._transmit(b"G")
        else:
            self._up.append((time.monotonic(), packet))

    def close(self):
        self._events.cancel()
        self._transmit(b"D")

    async def _run(self):
        conditions = self._conditions
        event_at = time.monotonic() - random.uniform(0, conditions.interval)
        kept_alive_at = 0
        while time.monotonic() - self.heard_at < conditions.supervision:
            while event_at <= time.monotonic():
                event_at += conditions.interval
            await asyncio.sleep(event_at - time.monotonic())
            if event_at - kept_alive_at > _KEEP_ALIVE:
                kept_alive_at = event_at
                self._transmit(b"K")
            if event_at >= conditions.stalled_until:
                self._exchange()
        self._on_lost()

    def _exchange(self):
        for _ in range(FRAMES_PER_EVENT):
            if self._down:
                self._transmit(self._down.popleft())
            if self._up:
                sent_at, packet = self._up.popleft()
                self._on_notify(packet)
                self._transmit(b"G")
                self.delivered.append((sent_at, time.monotonic()))
