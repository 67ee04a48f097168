"""A trace: the times that the Bluetooth clocks were fed, as lines of text, and feeding them again.

It holds times alone, and they tell nothing of a signal. On the air SIGNAL takes a beat's place and
a buzz rides on a probe, and no line says which kind of frame it was. Cables and phones have no such
cover, and are left out. docs/timing-method.md gives the format.
"""

import itertools
import re
from collections import deque
from collections.abc import Callable, Iterator
from random import Random
from typing import NamedTuple

from kemps.timing.clock import ClockMap, Computer
from kemps.timing.link_kinds import BLE, LinkKind
from kemps.timing.probing import Turn

HEADER = "kemps-trace 1"
FIELDS = {
    "boot": (),
    "link": (),
    "seal": ("duration",),
    "up": ("sent", "arrived"),
    "down": ("sent", "received"),
    "aimed": ("sent", "received"),
    "timer": ("lateness",),
}
MOST_HANDSETS = 256

# An echo that waited for a later beat would show that SIGNAL had taken the first. So this many
# frames up are held back, and each echo is put in its place by the handset's clock.
_HELD_BACK = 8
_SEAL_EVERY = 50  # frames up, for the same reason: only a beat tells the seal
_LINE = re.compile(r"(\d{1,9})\s+([a-z]+)((?:\s+-?\d{1,15})*)", re.ASCII)


class Entry(NamedTuple):
    handset: int  # in the order in which they came
    word: str
    values: tuple[int, ...] = ()

    def __str__(self) -> str:
        return " ".join(map(str, (self.handset, self.word, *self.values)))


def parse(lines: list[str]) -> Iterator[Entry]:
    """Raises ValueError, which names the line."""
    name, _, version = lines[0].strip().lower().partition(" ") if lines else ("", "", "")
    if name != HEADER.split()[0]:
        raise ValueError(f'it does not begin with "{HEADER}", so it is not a trace')
    if f"{name} {version.strip()}" != HEADER:
        raise ValueError("it is a trace of a version that this Kemps does not know")
    booted: set[int] = set()
    for number, written in enumerate(lines[1:], 2):
        line = written.partition("#")[0].strip().lower()
        if not line:
            continue
        match = _LINE.fullmatch(line)
        if not match or match[2] not in FIELDS:
            raise ValueError(f"line {number} is not a handset's number, a known word and times")
        entry = Entry(int(match[1]), match[2], tuple(map(int, match[3].split())))
        if len(entry.values) != len(FIELDS[entry.word]):
            wanted = " and ".join(FIELDS[entry.word]) or "nothing"
            raise ValueError(f'line {number} should have {wanted} after "{entry.word}"')
        if entry.word == "boot":
            booted.add(entry.handset)
        if entry.handset not in booted:
            raise ValueError(f'line {number} comes before its handset\'s "boot"')
        if len(booted) > MOST_HANDSETS:
            raise ValueError(f"line {number} passes the limit of {MOST_HANDSETS} handsets")
        yield entry


class Replay:
    """Clock maps that are fed from a trace."""

    def __init__(self) -> None:
        self.computer = Computer()
        self.clocks: dict[int, ClockMap] = {}

    def feed(self, entry: Entry) -> None:
        clocks = self.clocks
        match entry:
            case (handset, "up", (sent, arrived)):
                clocks[handset].heard(sent, arrived)
            case (handset, "down" | "aimed" as word, (sent, received)):
                clocks[handset].echoed(sent, received, word == "aimed")
            case (handset, "seal", (duration,)):
                clocks[handset].seal = duration
            case (handset, "link", _):
                clocks[handset].relink(BLE)
            case (handset, "boot", _):
                clock = ClockMap(BLE, self.computer)
                clock.inherit(clocks.get(handset, clock))
                clocks[handset] = clock


class Tracer:
    """Give `new_clock` to the switchboard."""

    def __init__(self, write: Callable[[Entry], None]) -> None:
        self._write = write
        self._numbers = itertools.count(1)

    def new_clock(self, kind: LinkKind, computer: Computer) -> ClockMap:
        return _TracedClock(kind, computer, self._write, self._numbers)


class _TracedClock(ClockMap):
    def __init__(
        self,
        kind: LinkKind,
        computer: Computer,
        write: Callable[[Entry], None],
        numbers: Iterator[int],
    ) -> None:
        super().__init__(kind, computer)
        self._write = write
        self._numbers = numbers
        self._number = 0  # until it is first on the air
        self._held: deque[Entry] = deque()
        self._ups = self._ups_held = 0
        self._told_seal = 0
        self._timer_due: int | None = None

    def inherit(self, before: ClockMap) -> None:
        super().inherit(before)
        if isinstance(before, _TracedClock):
            self._number, self._held = before._number, before._held
        self._connected("boot")

    def relink(self, kind: LinkKind) -> None:
        word = "link" if kind == self.kind else "boot"
        super().relink(kind)
        self._connected(word)

    def heard(self, sent: int, arrived: int) -> None:
        super().heard(sent, arrived)
        if self._ups % _SEAL_EVERY == 0 and self.seal != self._told_seal:
            self._told_seal = self.seal
            self._note("seal", self.seal)
        self._ups += 1
        self._ups_held += self._note("up", sent, arrived)
        while self._ups_held > _HELD_BACK:
            self._ups_held -= self._held[0].word == "up"
            self._write(self._held.popleft())

    def echoed(self, sent: int, received: int, aimed: bool = False) -> None:
        super().echoed(sent, received, aimed)
        if self.kind.on_the_air:
            held = enumerate(self._held)
            later = (n for n, entry in held if entry.word == "up" and entry.values[0] >= received)
            echo = Entry(self._number, "aimed" if aimed else "down", (sent, received))
            self._held.insert(next(later, len(self._held)), echo)

    def probe(self, now: int, rng: Random) -> Turn:
        turn = super().probe(now, rng)
        if self._timer_due is not None and now >= self._timer_due and self.kind.on_the_air:
            self._write(Entry(self._number, "timer", (now - self._timer_due,)))
        self._timer_due = turn.next_at
        return turn

    def _connected(self, word: str) -> None:
        if self.kind.on_the_air:
            self._number = self._number or next(self._numbers)
            self._note(word)
        while self._held:
            self._write(self._held.popleft())
        self._ups = self._ups_held = self._told_seal = 0
        self._timer_due = None

    def _note(self, word: str, *values: int) -> bool:
        if self.kind.on_the_air:
            self._held.append(Entry(self._number, word, values))
        return self.kind.on_the_air
