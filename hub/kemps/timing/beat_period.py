"""How often a handset should beat, while its beats are not aimed.

A ruling waits for a beat from everyone, so beats should be frequent, but a link carries only a few
frames in an event and queues the rest. The mean wait of a frame down is a good period: half an
interval on a clean link, and longer as events are lost. It needs no grid.
"""

from kemps.timing.scheduler import MS

QUICKEST = 21 * MS  # leaves room for presses in a handset's 50 frames a second
SLOWEST = 120 * MS  # over half the longest interval
CAUTIOUS, CAUTIOUS_WEIGHT = 40 * MS, 2  # the first guess, and how many frames it counts as
MEMORY = 32  # frames
LONGEST_WAIT = 4  # periods: one stall should not slow the handset down


class BeatPeriod:
    def __init__(self) -> None:
        self.period = CAUTIOUS
        self._wait = float(CAUTIOUS)
        self._count = CAUTIOUS_WEIGHT

    def add(self, excess: float) -> None:
        """A frame down was `excess` slower than the quickest."""
        self._count = min(self._count + 1, MEMORY)
        wait = min(max(excess, 0), LONGEST_WAIT * self.period)
        self._wait += (wait - self._wait) / self._count
        self.period = min(max(round(self._wait), QUICKEST), SLOWEST)
