"""Brings a handset's page up to date, by sending it only the items that it lacks."""

from collections.abc import Callable, Iterator

from kemps.timing.scheduler import MS, Alarm, Scheduler
from kemps_core.protocol import SHORT_FRAME
from kemps_core.protocol.channel import OVERHEAD, SHORT_MESSAGE
from kemps_core.protocol.messages import Draw, More, encode
from kemps_core.protocol.page import PRIVATE, VEILED

Items = tuple[bytes, ...]  # the most urgent first, since each is shown as it arrives

# Every handset shows a new card of the row so long after the hub did, however quick its link.
UNVEIL_AFTER = 200 * MS

PRIVATE_SIZE = 33  # bytes on the air, for each private item: a line in any of the languages

_WHOLE_AGAIN_AFTER = 600 * MS  # until then, a request may have crossed the answer
# A slow radio link has room for 45 more packets a second. Pages that come quicker are skipped.
_TIME_FOR_A_BYTE = 22 * MS // SHORT_FRAME
_LONGEST_QUEUE = 130 * MS


class Pager:
    """A page is not even laid out until the handset has asked for one."""

    def __init__(
        self,
        scheduler: Scheduler,
        send: Callable[[Draw | More], None],
        to_ticks: Callable[[int], int],
    ) -> None:
        self._scheduler = scheduler
        self._send = send
        self._to_ticks = to_ticks
        self._lay_out: Callable[[], Items] = tuple
        self._later = Alarm(scheduler, self.update)
        self._unveil_at = 0
        self._veiled: set[bytes] = set()
        self.start(SHORT_FRAME, paced=False)

    def start(self, longest_frame: int, *, paced: bool) -> None:
        """On a new connection."""
        self._room = longest_frame - OVERHEAD
        self._paced = paced
        self._queued_until = 0
        self.stop()

    def stop(self) -> None:
        self._held: list[bytes] = []  # as the handset has them
        self._wanted_at: int | None = None
        self._feigning = False

    def show(self, lay_out: Callable[[], Items]) -> None:
        self._lay_out = lay_out
        self.update()

    def feign(self) -> None:
        """The next update is as long as if the private items had changed, whether they have."""
        self._feigning = True

    def send_whole(self) -> None:
        now = self._scheduler.now
        if self._wanted_at is None or now - self._wanted_at >= _WHOLE_AGAIN_AFTER:
            self._wanted_at, self._held = now, []
            self.update()

    def update(self) -> None:
        """What the page is laid out from may have changed."""
        if self._wanted_at is None:
            return
        now, items = self._scheduler.now, self._lay_out()
        veiled = {item for item in items if item[4] & VEILED}
        if not veiled <= self._veiled:
            self._unveil_at = now + UNVEIL_AFTER
        self._veiled = veiled
        if {*items} == {*self._held} and not self._feigning:
            return
        if self._queued_until > now + _LONGEST_QUEUE:
            self._later.no_later_than(self._queued_until - _LONGEST_QUEUE)
            return
        keep = sum(1 << index for index, item in enumerate(self._held) if item in items)
        new = [item for item in items if item not in self._held]
        self._held = [item for item in self._held if item in items] + new
        data = b"".join(new) + self._padding(items, new)
        self._feigning = False
        for message in self._split(keep, data):
            self._send(message)
            if self._paced:
                size = max(SHORT_FRAME, len(encode(message)) + OVERHEAD)
                self._queued_until = max(now, self._queued_until) + size * _TIME_FOR_A_BYTE

    def _padding(self, items: Items, new: list[bytes]) -> bytes:
        """A page's private items take the same room, whichever of them are sent."""
        sent = sum(len(item) for item in new if item[4] & PRIVATE)
        if not (sent or self._feigning):
            return b""
        room = sum(PRIVATE_SIZE for item in items if item[4] & PRIVATE)
        return bytes(max(0, room - sent))

    def _split(self, keep: int, data: bytes) -> Iterator[Draw | More]:
        """The first frame is short. It has room for a card, which then waits for nothing else."""
        first = SHORT_MESSAGE - len(encode(Draw(0, 0, b"")))
        further = self._room - len(encode(More(b"")))
        unveil_at = self._to_ticks(max(self._unveil_at, self._scheduler.now))
        yield Draw(keep, unveil_at, data[:first])
        for start in range(first, len(data), further):
            yield More(data[start : start + further])
