"""Modelled links and crystals: when a frame sent now would arrive, and what a handset's clock says.

Little of this is measured. docs/timing-method.md describes the model.
"""

import math
from collections import deque
from collections.abc import Callable
from operator import attrgetter
from random import Random
from typing import Protocol

from kemps.sim.profiles import Profile, Stack
from kemps.timing.scheduler import MS, SECOND

TICKS_PERIOD = 1 << 30
FRAMES_PER_EVENT = 4
EVENT_LENGTH = 2_500  # for which it holds a shared radio
PPM = 1e-6
# Until the hub's greeting, as the real BlueZ takes in QEMU. It is slow to finish hanging up.
REDIAL_TAKES, HANG_UP_TAKES = 450 * MS, 2_900 * MS

_MASK = (1 << 64) - 1
_SKIPS_KEPT = 1024
_NEXT_EVENT = attrgetter("next_event")


class Crystal:
    """A handset's `ticks_us()`: it starts anywhere, wraps, and is off by up to `drift_ppm`.

    Temperature swings the rate by a further `wander_ppm` each way, once every `wander_period`.
    """

    def __init__(
        self,
        rng: Random,
        drift_ppm: float = 0.0,
        wander_ppm: float = 0.0,
        wander_period: int = 1200 * SECOND,
    ) -> None:
        self._start = rng.randrange(TICKS_PERIOD)
        self._drift = rng.uniform(-drift_ppm, drift_ppm) * PPM
        self._radians_per_us = math.tau / wander_period
        self._swing = wander_ppm * PPM / self._radians_per_us
        self._season = rng.uniform(0, math.tau)

    def ticks(self, now: int) -> int:
        ahead = now * self._drift
        if self._swing:
            ahead += self._swing * math.sin(self._season + now * self._radians_per_us)
        return (self._start + now + round(ahead)) % TICKS_PERIOD

    def wrap_at(self, when: int) -> None:
        """Set the clock so that it wraps to zero at hub time `when`."""
        self._start -= self.ticks(when)


class LinkDelays(Protocol):
    """Frames arrive in order in each direction, and none is lost."""

    def to_hub(self, now: int) -> int:
        """When a frame that the handset sends now reaches the hub."""

    def to_handset(self, now: int) -> int:
        """When a frame that the hub sends now reaches the handset."""

    def stamp_delay(self) -> int:
        """How late a press is stamped."""


class IdealLink:
    """No delay at all."""

    def to_hub(self, now: int) -> int:
        return now

    def to_handset(self, now: int) -> int:
        return now

    def stamp_delay(self) -> int:
        return 0


class CableLink:
    """USB serial: the computer polls about once a millisecond, with delays on both sides."""

    COMPUTER = Stack(min_ms=0.15, jitter_ms=0.3, stall_rate=0.005, stall_ms=15)
    HANDSET = Stack(min_ms=0.2, jitter_ms=0.5, stall_rate=0.01, stall_ms=8)

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._computer = _stack_delay(self.COMPUTER, rng)
        self._handset = _stack_delay(self.HANDSET, rng)
        self._last_up = self._last_down = 0

    def to_hub(self, now: int) -> int:
        self._last_up = max(self._last_up, now + self._delay())
        return self._last_up

    def to_handset(self, now: int) -> int:
        self._last_down = max(self._last_down, now + self._delay())
        return self._last_down

    def stamp_delay(self) -> int:
        return round(30 * self._rng.expovariate(1))

    def limit(self, now: int) -> int:
        return now + self._delay()

    limit_to_handset = limit

    def _delay(self) -> int:
        return round(self._computer() + self._rng.random() * MS + self._handset())


class WifiLink(CableLink):
    """A phone's socket: quick as a rule, but its radio dozes and its packets are sent again."""

    COMPUTER = Stack(min_ms=1, jitter_ms=3, stall_rate=0.02, stall_ms=250)
    HANDSET = Stack(min_ms=1, jitter_ms=4, stall_rate=0.02, stall_ms=60)


class AdapterModel:
    """What one computer's links share: a crystal, a batch timer and, in some profiles, a radio.

    Of events that would overlap on a shared radio, the link that has waited longest gets its own.
    """

    def __init__(self, profile: Profile, rng: Random) -> None:
        self.links: list[LinkModel] = []
        self.rate = 1 + rng.uniform(-profile.drift_ppm, profile.drift_ppm) * PPM
        self.batch = round(profile.host.batch_ms * MS) or 1
        self.batch_phase = rng.randrange(self.batch) if self.batch > 1 else 0
        self.booked_until = 0.0
        self._busy_until = -math.inf

    def book(self, until: float) -> None:
        """Gives out the radio for every event that starts by then."""
        while self.links and self.booked_until <= until:
            link = min(self.links, key=_NEXT_EVENT)
            start = self.booked_until = link.next_event
            if start > until:
                return
            end = start + EVENT_LENGTH
            served = start >= self._busy_until and not any(
                other.next_event < end and other.served_at < link.served_at for other in self.links
            )
            if served:
                self._busy_until = end
            link.pass_event(served)


class LinkModel:
    """BLE: a frame waits in the sender's stack, for a connection event, then in the receiver's."""

    def __init__(
        self, profile: Profile, index: int, rng: Random, adapter: AdapterModel | None = None
    ) -> None:
        self.supervision = round(profile.supervision_ms * MS) if profile.supervision_ms else None
        self._profile = profile
        self._rng = rng
        self._adapter = adapter = adapter or AdapterModel(profile, rng)
        self._period = profile.interval_of(index) * MS * adapter.rate
        self._origin = -rng.random() * self._period
        self._salt = rng.getrandbits(64)
        # The chances that an event is lost, after one that was and after one that was not.
        loss = profile.event_loss
        again = max(loss, 1 - 1 / profile.burst_events) if loss else 0
        self._lost_again = int(again * _MASK)
        self._lost_afresh = int(loss * (1 - again) / (1 - loss) * _MASK)
        computer = _stack_delay(profile.host, rng)
        handset = _stack_delay(profile.handset, rng, index)
        self._up = _Direction(handset, computer)
        self._down = _Direction(computer, handset)
        self._batch, self._batch_phase = adapter.batch, adapter.batch_phase
        self._skipped: deque[int] = deque(maxlen=_SKIPS_KEPT)
        self._unbooked = 0
        self._fade = (0, 0)
        self.served_at = self.next_event = 0.0

    def connect(self, now: int, *, afresh: bool = False) -> None:
        """Takes its turns on a shared radio from now. `afresh` draws a new phase."""
        adapter = self._adapter
        if afresh:
            self._origin -= self._rng.random() * self._period
            self._up, self._down = self._up.idle(), self._down.idle()
            self._skipped.clear()
        if self._profile.shared_radio and self not in adapter.links:
            adapter.book(now)
            self._unbooked = self._event_after(now)
            adapter.booked_until = self.served_at = now
            self.next_event = self._time_of(self._unbooked)
            adapter.links.append(self)

    def disconnect(self) -> None:
        if self in self._adapter.links:
            self._adapter.links.remove(self)

    def pass_event(self, served: bool) -> None:
        if served:
            self.served_at = self.next_event
        else:
            self._skipped.append(self._unbooked)
        self._unbooked += 1
        self.next_event = self._time_of(self._unbooked)

    def last_contact(self, now: int, since: int) -> int:
        """The time of the latest event that got through, or else `since`."""
        event = self._event_after(now) - 1
        while self._time_of(event) > since and self._is_lost(event):
            event -= 1
        return max(since, math.ceil(self._time_of(event)))

    def redialled_at(self, dropped: int) -> int:
        """When a link that drops is up again. No call gets through a fade."""
        start, end = self._fade
        return (end if start <= dropped < end else dropped) + REDIAL_TAKES

    def to_hub(self, now: int) -> int:
        return self._handed_over(self._carry(self._up, now))

    def to_handset(self, now: int) -> int:
        return self._carry(self._down, now)

    def stamp_delay(self) -> int:
        return round(self._profile.stamp_jitter_ms * MS * self._rng.expovariate(1))

    def limit(self, now: int) -> int:
        """When a frame sent now would reach the hub if the link were idle. Nothing is sent."""
        return self._handed_over(self._carry(self._up.idle(), now))

    def limit_to_handset(self, now: int) -> int:
        return self._carry(self._down.idle(), now)

    def set_interval(self, now: int, interval_us: int) -> None:
        """The computer changes the connection interval, from the first event not yet booked."""
        event = max(self._event_after(now), self._up.event, self._down.event)
        anchor = self._time_of(event)
        self._period = interval_us * self._adapter.rate
        self._origin = anchor - event * self._period
        self._unbooked = max(self._unbooked, event)
        self.next_event = self._time_of(self._unbooked)
        for direction in (self._up, self._down):
            if direction.event < event:
                direction.event, direction.aboard = event, 0

    def move_anchor(self) -> None:
        """The computer shifts the events to later in the interval, as it may to make room."""
        self._origin += self._rng.random() * self._period
        self.next_event = self._time_of(self._unbooked)

    def fade(self, start: int, end: int) -> None:
        """Every event between these times is lost, save those that frames were already given."""
        self._fade = (start, end)

    def deliver_in_batches(self, period_us: int) -> None:
        """The computer hands over what it receives only once a period. Zero turns that off."""
        self._batch = period_us or 1
        self._batch_phase = self._rng.randrange(self._batch)

    def _handed_over(self, arrival: int) -> int:
        return arrival + (self._batch_phase - arrival) % self._batch

    def _carry(self, direction: "_Direction", now: int) -> int:
        event = self._event_after(now + direction.sender())
        if event <= direction.event:
            event = direction.event + (direction.aboard == FRAMES_PER_EVENT)
        while self._is_lost(event):
            event += 1
        direction.aboard = direction.aboard + 1 if event == direction.event else 1
        direction.event = event
        arrival = math.ceil(self._origin + event * self._period + direction.receiver())
        if arrival > direction.arrival:
            direction.arrival = arrival
        return direction.arrival

    def _event_after(self, when: float) -> int:
        return math.ceil((when - self._origin) / self._period)

    def _time_of(self, event: int) -> float:
        return self._origin + event * self._period

    def _is_lost(self, event: int) -> bool:
        start, end = self._fade
        if end and start <= self._time_of(event) < end:
            return True
        if self._profile.shared_radio:
            if event >= self._unbooked:
                self._adapter.book(self._time_of(event))
            for skipped in reversed(self._skipped):
                if skipped == event:
                    return True
                if skipped < event:
                    break
        # A hash (SplitMix64's) in place of a draw, so that an event fails in both directions.
        # One that falls between the two chances fares as the event before it did.
        while True:
            bits = (self._salt + event * 0x9E3779B97F4A7C15) & _MASK
            bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 & _MASK
            bits = (bits ^ bits >> 27) * 0x94D049BB133111EB & _MASK
            if not self._lost_afresh <= bits < self._lost_again:
                return bits < self._lost_afresh
            event -= 1


class _Direction:
    """The two stacks on the way, and the last frame through: its event, its place, its arrival."""

    def __init__(self, sender: Callable[[], float], receiver: Callable[[], float]) -> None:
        self.sender = sender
        self.receiver = receiver
        self.event = self.aboard = self.arrival = 0

    def idle(self) -> "_Direction":
        return _Direction(self.sender, self.receiver)


def _stack_delay(stack: Stack, rng: Random, index: int = 0) -> Callable[[], float]:
    least, jitter = (stack.min_ms + stack.extra_of(index)) * MS, stack.jitter_ms * MS
    soft, stall = stack.soft_ms * MS / 3, stack.stall_ms * MS
    stall_rate, random, log = stack.stall_rate, rng.random, math.log

    def draw() -> float:
        delay = least - jitter * log(1 - random())
        if soft:
            delay -= soft * log((1 - random()) * (1 - random()) * (1 - random()))
        return delay + stall * random() if random() < stall_rate else delay

    return draw
