"""The one queue in which presses and the table's timers wait to be ruled on, in play time.

Play time is the hub's time with the pauses cut out. The table knows no other.
"""

import heapq
import itertools
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from kemps.timing.clock import Uncertainty
from kemps.timing.scheduler import Scheduler

# Each pause ends in a 3 s countdown, so these span longer than a handset keeps a press.
_PAUSES_KEPT = 128


@dataclass(slots=True)
class _Pause:
    start: int
    play_time: int
    end: int | None = None


class PlayClock:
    def __init__(self, scheduler: Scheduler) -> None:
        self.paused = False
        self._scheduler = scheduler
        self._pauses: deque[_Pause] = deque(maxlen=_PAUSES_KEPT)

    @property
    def hub_time(self) -> int:
        return self._scheduler.now

    @property
    def present(self) -> int:
        return self.play_time(self._scheduler.now)

    def pause(self, now: int) -> None:
        if not self.paused:
            self._pauses.appendleft(_Pause(now, self.play_time(now)))
            self.paused = True

    def resume(self, now: int) -> None:
        if self.paused:
            self._pauses[0].end = now
            self.paused = False

    def play_time(self, at: int) -> int:
        for pause in self._pauses:
            if at >= pause.start:
                return pause.play_time + (0 if pause.end is None else max(0, at - pause.end))
        return at - self._pauses[-1].start + self._pauses[-1].play_time if self._pauses else at

    def was_paused(self, at: int) -> bool:
        for pause in self._pauses:
            if at >= pause.start:
                return pause.end is None or at < pause.end
        return False


@dataclass(frozen=True, slots=True)
class StampedPress:
    """A press on the hub's clock. For SIGNAL, also a release."""

    handset: str
    at: int
    button: int
    held: int  # a bit for each button that is down after this edge
    uncertainty: Uncertainty
    hub_time: int = 0  # `at` as it was, once that has been turned into play time
    held_up: int = 0  # how long it took to come, if that is longer than its link explains

    def holding(self, button: int) -> bool:
        return bool(self.held >> button & 1)


@dataclass(slots=True)
class Ticket:
    at: int
    rule: Callable[[], None]
    cancelled: bool = False


class Arbiter:
    """Rulings are final. A ticket that turns up after a later one was ruled on counts from then."""

    def __init__(self, clock: PlayClock, coin: Random) -> None:
        self.clock = clock
        self.now = 0  # the time of the latest ruling
        self._coin = coin
        self._queue: list[tuple[int, float, int, Ticket]] = []
        self._order = itertools.count()

    def submit(self, at: int, rule: Callable[[], None]) -> Ticket:
        ticket = Ticket(at, rule)
        heapq.heappush(self._queue, (at, self._coin.random(), next(self._order), ticket))
        return ticket

    def first(self) -> Ticket | None:
        queue = self._queue
        while queue and queue[0][3].cancelled:
            heapq.heappop(queue)
        return queue[0][3] if queue else None

    def rule_on_first(self) -> None:
        *_, ticket = heapq.heappop(self._queue)
        self.now = max(self.now, ticket.at)
        ticket.rule()
