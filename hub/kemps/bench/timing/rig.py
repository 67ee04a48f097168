"""One set-up: handsets with their own phases and drifts, before the hub's own referee."""

import itertools
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from kemps.handsets.keyring import Keyring
from kemps.handsets.remote import Remote
from kemps.handsets.switchboard import NewClock, Switchboard
from kemps.room.referee import Referee
from kemps.sim.link_model import AdapterModel, CableLink, Crystal, LinkModel
from kemps.sim.profiles import Profile
from kemps.sim.timers import FINE_TICK, TickingScheduler
from kemps.sim.virtual_handset import VirtualHandset
from kemps.timing.arbiter import Arbiter, PlayClock, StampedPress
from kemps.timing.clock import ClockMap
from kemps.timing.link_kinds import BLE, USB
from kemps.timing.scheduler import MS, SECOND, Scheduler
from kemps_core.protocol import buttons, ticks
from kemps_core.protocol.messages import ID_SIZE

PINGS = 8
PING_GAP = (200 * MS, 300 * MS)


class PingPong:
    """The textbook way to map a clock, for comparison: the midpoint of the best of 8 round trips.

    It is given every advantage: each ping finds the link idle, and is answered at once.
    """

    def __init__(self, link: LinkModel | CableLink, crystal: Crystal, rng: Random) -> None:
        self._link = link
        self._crystal = crystal
        self._rng = rng
        self._trips: deque[tuple[int, int, int]] = deque(maxlen=PINGS)
        self._next_ping = 0

    def to_hub(self, handset_ticks: int, now: int) -> int:
        self._ping_until(now)
        _, midpoint, stamp = min(self._trips)
        return midpoint + ticks.since(stamp, handset_ticks)

    def _ping_until(self, now: int) -> None:
        self._next_ping = max(self._next_ping, now - PINGS * PING_GAP[1])
        while self._next_ping < now or not self._trips:
            sent = self._next_ping
            there = self._link.limit_to_handset(sent)
            back = self._link.limit(there)
            self._trips.append((back - sent, (sent + back) // 2, self._crystal.ticks(there)))
            self._next_ping += self._rng.randrange(*PING_GAP)


_HELD_FOR = 30 * MS
_PATIENCE = 20 * SECOND


@dataclass
class TimedPress:
    """One press: the truth, and what became of it."""

    pressed: int
    # When the hub would have heard from every handset, had each sent a frame on an idle link.
    limit: int
    ping_pong: int
    stamped: StampedPress | None = None
    arrived: int = 0
    ruled: int = 0
    turn: int | None = None  # its place among all the rulings


class Tap:
    """Sits on a link. Counts its frames, and holds them while the hub's process is stalled."""

    def __init__(self, model: LinkModel | CableLink) -> None:
        self.model = model
        self.stall = range(0)
        self.up = self.down = 0

    def to_hub(self, now: int) -> int:
        self.up += 1
        return self._awake(self.model.to_hub(now))

    def to_handset(self, now: int) -> int:
        self.down += 1
        return self.model.to_handset(self._awake(now))

    def stamp_delay(self) -> int:
        return self.model.stamp_delay()

    def limit(self, now: int) -> int:
        return self._awake(self.model.limit(now))

    def _awake(self, when: int) -> int:
        return self.stall.stop if when in self.stall else when


class Seat:
    def __init__(
        self,
        switchboard: Switchboard,
        model: LinkModel | CableLink,
        crystal: Crystal,
        seal: int,
        rng: Random,
        world: Scheduler,
    ) -> None:
        self.tap = Tap(model)
        self.ping_pong = PingPong(model, crystal, rng)
        radio = model if isinstance(model, LinkModel) else None
        self.handset = VirtualHandset(
            switchboard,
            rng.randbytes(ID_SIZE),
            rng,
            kind=BLE if radio else USB,
            link=self.tap,
            crystal=crystal,
            radio=radio,
            seal=seal,
            scheduler=world,
        )
        self.remote: Remote = switchboard.remote(self.handset.id)
        # Each press takes the next button, by which it is known again when the hub reports it.
        self.buttons = itertools.cycle(buttons.ROW + buttons.HAND)

    def limit(self) -> int:
        return self.tap.limit(self.handset.reachable_from() + self.handset.seal)


class Rig:
    """The party's own switchboard and referee are given frames and arrival times, and no more."""

    def __init__(
        self,
        profile: Profile,
        rng: Random,
        *,
        handsets: int = 4,
        cables: int = 0,
        wander_ppm: float = 0.0,
        timer_tick: int = FINE_TICK,
        new_clock: NewClock = ClockMap,
    ) -> None:
        self.profile = profile
        self.rng = rng
        self.scheduler = Scheduler()
        hub = TickingScheduler(self.scheduler, timer_tick)
        switchboard = Switchboard(hub, Keyring(), Random(rng.random()), new_clock)
        self._adapter = AdapterModel(profile, rng)
        self.seats = [
            Seat(
                switchboard,
                CableLink(rng) if index < cables else self._radio(index),
                Crystal(rng, profile.drift_ppm, wander_ppm),
                profile.seal_us,
                rng,
                self.scheduler,
            )
            for index in range(handsets)
        ]
        self._remotes = [seat.remote for seat in self.seats]
        self._arbiter = Arbiter(PlayClock(hub), Random(rng.random()))
        self._turns = itertools.count()
        self._pending: dict[tuple[str, int], TimedPress] = {}
        switchboard.on_press = self._submit
        Referee(switchboard, self._arbiter, lambda: switchboard.remotes)

    def run(self, duration: int) -> None:
        self.scheduler.run_until(self.scheduler.now + duration)

    def wait_for_handsets(self) -> None:
        """A game is paused while anyone is missing, so there are no races then."""
        self._wait_until(lambda: all(remote.present for remote in self._remotes))

    def wait_for_rulings(self) -> None:
        self._wait_until(lambda: not self._pending and not self._arbiter.first())

    def press(self, index: int) -> TimedPress:
        now, seat = self.scheduler.now, self.seats[index]
        trace = TimedPress(
            pressed=now,
            limit=max(other.limit() for other in self.seats),
            ping_pong=seat.ping_pong.to_hub(seat.handset.crystal.ticks(now), now),
        )
        button = next(seat.buttons)
        self._pending[seat.handset.id, button] = trace
        seat.handset.press(button, _HELD_FOR)
        return trace

    def reboot(self, index: int, off_for: int) -> None:
        """The handset comes back on a new connection, with its clock at zero."""
        seat = self.seats[index]
        seat.handset.power_off()
        self.run(off_for)
        seat.handset.crystal.wrap_at(self.scheduler.now)
        seat.tap.model = seat.handset.radio = self._radio(index)
        seat.ping_pong = PingPong(seat.tap.model, seat.handset.crystal, self.rng)
        seat.handset.power_on()

    def _radio(self, index: int) -> LinkModel:
        return LinkModel(self.profile, index, self.rng, self._adapter)

    def _wait_until(self, done: Callable[[], bool]) -> None:
        deadline = self.scheduler.now + _PATIENCE
        while self.scheduler.now < deadline and not done():
            self.run(10 * MS)

    def _submit(self, press: StampedPress) -> None:
        trace = self._pending.pop((press.handset, press.button), None)
        if trace is None:
            return
        trace.stamped, trace.arrived = press, self.scheduler.now

        def rule() -> None:
            trace.ruled, trace.turn = self.scheduler.now, next(self._turns)

        self._arbiter.submit(press.at, rule)
