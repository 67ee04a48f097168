"""The hub's process, which can be stopped while the world goes on."""

from collections.abc import Callable
from typing import TypeVarTuple

from kemps.timing.scheduler import Scheduler

Args = TypeVarTuple("Args")


class HubProcess(Scheduler):
    """The hub's scheduler. After a stall its timers run before its ports are read, at worst."""

    def __init__(self, world: Scheduler) -> None:
        self.world = world
        self.wakes_at = 0
        self.stalled = False
        self._overdue: list[Callable[[], object]] = []
        super().__init__()

    @property
    def now(self) -> int:
        return self.world.now

    @now.setter
    def now(self, _: int) -> None:
        """Only the world's time moves."""

    def at(self, when: int, callback: Callable[[*Args], object], *args: *Args) -> None:
        self.world.at(when, self._run, callback, args)

    def stall(self, duration: int) -> None:
        self.stalled, self.wakes_at = True, self.now + duration
        self.world.at(self.wakes_at, self._wake_up, self.now)

    def _run(self, callback: Callable[..., object], args: tuple[object, ...]) -> None:
        if self.stalled:
            self._overdue.append(lambda: callback(*args))
        else:
            callback(*args)

    def _wake_up(self, stalled_at: int) -> None:
        self.note_stall(stalled_at, self.now)
        self.stalled, overdue, self._overdue = False, self._overdue, []
        for callback in overdue:
            callback()
