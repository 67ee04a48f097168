"""A virtual handset whose link, power and buttons can be made to fail."""

from collections import deque
from collections.abc import Callable
from random import Random

from kemps.bench.faults.process import HubProcess
from kemps.handsets.connection import Connection
from kemps.handsets.switchboard import Switchboard
from kemps.sim.link_model import Crystal, LinkDelays, LinkModel
from kemps.sim.virtual_handset import VirtualHandset
from kemps.timing.link_kinds import LinkKind
from kemps.timing.scheduler import MS
from kemps_core.protocol import SHORT_FRAME
from kemps_core.protocol.ticks import since

_TRY_AGAIN = 300 * MS
_LONGEST_READ = 40 * MS  # after a stall, the hub gets round to each port in its own time
_FINGER_LIFT = 10 * MS  # a bot and a fault share each finger, and sooner than this is only a bounce
_SHARE_MANGLED = 0.2


class Stallable:
    """A link that carries nothing before `until`."""

    def __init__(self, model: LinkDelays) -> None:
        self.model = model
        self.until = 0

    def to_hub(self, now: int) -> int:
        return self.model.to_hub(max(now, self.until))

    def to_handset(self, now: int) -> int:
        return self.model.to_handset(max(now, self.until))

    def stamp_delay(self) -> int:
        return self.model.stamp_delay()


class FaultyHandset(VirtualHandset):
    """Each `*_until` is a time on the scheduler, up to which that fault lasts."""

    def __init__(
        self,
        switchboard: Switchboard,
        handset_id: bytes,
        rng: Random,
        kind: LinkKind,
        link: LinkDelays,
        crystal: Crystal,
        seal: int,
        hub: HubProcess,
    ) -> None:
        self.unreachable_until = 0
        self.silent_until = 0
        self.stall = Stallable(link)
        self.noisy_until = 0
        self.replaying_until = 0
        self.stuck: int | None = None
        self.on_press: Callable[[int], None] = lambda button: None
        self.on_void: Callable[[], None] = lambda: None  # it showed that a press was not taken
        self.on_air: Callable[[bytes], None] = lambda frame: None
        self._down: set[int] = set()
        self._lifted_until: dict[int, int] = {}
        self._overheard: deque[bytes] = deque(maxlen=64)
        self._hub = hub
        self._unread: deque[tuple[Connection, bytes | None]] = deque()
        self._touch_lag = rng.randint(0, kind.touch_lag * 4 // 5)
        super().__init__(
            switchboard,
            handset_id,
            rng,
            kind=kind,
            link=self.stall,
            crystal=crystal,
            radio=link if isinstance(link, LinkModel) else None,
            seal=seal,
            scheduler=hub.world,
        )
        self.carry_up, self.carry_down = self._mangled, self._overheard_and_mangled

    @property
    def unsent_since(self) -> int:
        """When the oldest press was made that the hub has not acknowledged."""
        waiting = self.logic.outbox.waiting
        age = since(waiting[0][0], self._ticks()) if waiting else 0
        return self._scheduler.now - max(age, self._touch_lag)

    def contact(self, button: int, closed: bool) -> None:
        if button == self.stuck or closed == (button in self._down):
            return
        if not closed:
            self._lifted_until[button] = self._scheduler.now + _FINGER_LIFT
        elif self._scheduler.now < self._lifted_until.get(button, 0):
            return
        self._down ^= {button}
        if closed and self.powered:
            self.on_press(button)
        delay = self.link.stamp_delay()
        at = self.crystal.ticks(self._scheduler.now + delay)
        self._scheduler.after(delay + self._touch_lag, self._feel, self.logic, button, closed, at)

    def _feel(self, logic: object, button: int, closed: bool, at: int) -> None:
        """A browser hears of a touch some frames after its time."""
        contacts, outbox = self.logic.contacts, self.logic.outbox
        if self.powered and logic is self.logic and (closed or contacts.held >> button & 1):
            total = outbox.total
            contacts.edge(button, closed, at)
            self._step()
            if closed and outbox.total == total and self.panel.text in ("VOID", "SCAN"):
                self.on_void()

    def connect(self) -> None:
        if self._scheduler.now < self.unreachable_until or self._hub.stalled or self._unread:
            self._scheduler.after(_TRY_AGAIN, self.connect)
        else:
            super().connect()

    def _tell_hub(self, connection: Connection, frame: bytes | None) -> None:
        if not (self._hub.stalled or self._unread):
            super()._tell_hub(connection, frame)
            return
        if not self._unread:
            self._scheduler.at(self._hub.wakes_at + self._rng.randrange(_LONGEST_READ), self._read)
        self._unread.append((connection, frame))

    def _read(self) -> None:
        unread, self._unread = self._unread, deque()
        for connection, frame in unread:
            self._tell_hub(connection, frame)

    def drop_link(self, duration: int) -> None:
        self.unreachable_until = max(self.unreachable_until, self._scheduler.now + duration)
        self.disconnect()
        self.connect()

    def _overheard_and_mangled(self, frame: bytes) -> list[bytes]:
        self.on_air(frame)
        return self._mangled(frame)

    def _mangled(self, frame: bytes) -> list[bytes]:
        now, rng = self._scheduler.now, self._rng
        self._overheard.append(frame)
        if now < self.silent_until:
            return []
        if now < self.replaying_until and rng.random() < _SHARE_MANGLED:
            return [frame, rng.choice(self._overheard)]
        if now < self.noisy_until and rng.random() < _SHARE_MANGLED:
            flipped = bytearray(frame)
            flipped[rng.randrange(len(frame))] ^= 1 << rng.randrange(8)
            junk = rng.randbytes(rng.randint(1, SHORT_FRAME))
            return rng.choice([[], [bytes(flipped)], [frame[:-1]], [junk, frame]])
        return [frame]
