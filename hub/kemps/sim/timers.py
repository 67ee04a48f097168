"""A model of the timers that a computer gives the hub."""

from collections.abc import Callable
from typing import TypeVarTuple

from kemps.timing.scheduler import SECOND, Scheduler

FINE_TICK = SECOND // 1024  # on Linux and macOS, and on Windows when asked
COARSE_TICK = SECOND // 64  # on Windows otherwise

Args = TypeVarTuple("Args")


class TickingScheduler(Scheduler):
    """The hub's share of the world's scheduler. Each callback runs late, at the next tick."""

    def __init__(self, world: Scheduler, tick: int) -> None:
        self._world = world
        self._tick = tick
        super().__init__()

    @property
    def now(self) -> int:
        return self._world.now

    @now.setter
    def now(self, _: int) -> None:
        """Only the world's time moves."""

    def at(self, when: int, callback: Callable[[*Args], object], *args: *Args) -> None:
        self._world.at(when + -when % self._tick, callback, *args)
