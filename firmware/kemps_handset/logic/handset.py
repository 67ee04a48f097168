"""The handset as a whole. All times are ticks: microseconds that wrap at 2**30."""

from kemps_core.protocol import buttons
from kemps_core.protocol.messages import (
    ANSWER,
    BATTERY_STEP_MV,
    IN_HAND,
    INTRODUCE,
    LOW_BATTERY_MV,
    Aim,
    Beat,
    Info,
    Name,
    View,
)
from kemps_core.protocol.ticks import since
from kemps_handset import VERSION
from kemps_handset.logic.debounce import SETTLE_US, Debouncer
from kemps_handset.logic.face import FRAME_US, Haptics, Presenter
from kemps_handset.logic.outbox import RESEND_US, Outbox
from kemps_handset.logic.pacer import Pacer
from kemps_handset.logic.session import Credentials, Session

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

PAIR_HOLD_US = 2_000_000
_STALLED_US = 1_000_000  # without a view for so long, stop piling frames onto the link
_LOST_US = 2_500_000  # by now the hub has paused the game


class Handset:
    """Feed it with `contacts.edge` and `receive`, then call `step`.

    Read the clock for `step` *before* collecting the edges: each frame promises the hub that
    no press before that moment is still to be reported.
    """

    def __init__(
        self, credentials: Credentials, random: "Callable[[int], bytes]", held: int = 0
    ) -> None:
        self.credentials = credentials
        self.radio = Session(credentials, random, cable=False)
        self.cable = Session(credentials, random, cable=True)
        self.contacts = Debouncer(self._changed, held)
        self.outbox = Outbox()
        self.face = Presenter()
        self.haptics = Haptics()
        self._boot = int.from_bytes(random(4), "little")
        self._pacer = Pacer(self._boot & 0xFFFF)
        self._battery_mv = 0
        self.in_hand = False
        self._ready_since: int | None = None

        self._view: View | None = None
        self._view_at = 0
        self._echo: tuple[int, int] | None = None
        self._answer = False

    def measure_battery(self, millivolts: int) -> None:
        if not (self.in_hand and self._view) and not self.haptics.playing:
            self._battery_mv = millivolts

    def receive(self, session: Session, frame: bytes, at: int) -> None:
        message = session.receive(frame, at)
        if message is None or session is not self._session():
            return
        self._echo = self._echo or (message.serial, at)
        if isinstance(message, Aim):
            self._pacer.aim(message, at)
        else:
            self._obey(session, message, at)

    def sent(self, at: int) -> None:
        """The link has just handed over a frame. The hub is told how long a beat takes to leave."""
        self._pacer.sent(at)

    def _obey(self, session: Session, view: View, at: int) -> None:
        if view.flags & INTRODUCE:
            session.send(Info(self._boot, self.outbox.first, *VERSION))
            session.send(Name(self.credentials.name.encode()))
            self.outbox.rewind()
            self.haptics.forget()
            self._pacer.forget()
            self._echo = (view.serial, at)
        else:
            self.outbox.acknowledge(view.ack)
        self.haptics.follow(view.buzz, at)
        self._view = view
        self._view_at = at
        self.in_hand = view.flags & IN_HAND != 0
        self._answer = self._answer or view.flags & ANSWER != 0

    def step(self, now: int) -> int:
        """Does what is due. Returns how long it can be left alone if nothing comes in."""
        self.contacts.settle(now)
        self.radio.step(now)
        self.cable.step(now)
        if self.cable.proven and self.radio.open:
            self.radio.drop()
        if self._view and since(self._view_at, now) > _LOST_US:
            self._view = None
            self.haptics.forget()

        session = self._session()
        if session and self._view:
            idle = self._speak(session, self._view, now)
        else:
            idle = self._search(now)
        if self.face.animated:
            idle = min(idle, FRAME_US)
        if self.haptics.playing:
            idle = min(idle, self.haptics.step(now) or idle)
        return min(idle, SETTLE_US) if self.contacts.settling else idle

    def _session(self) -> "Session | None":
        return self.cable if self.cable.proven else self.radio if self.radio.proven else None

    def _battery_low(self) -> bool:
        return 0 < self._battery_mv < LOW_BATTERY_MV

    def _changed(self, button: int, at: int) -> None:
        held = self.contacts.held
        down = held >> button & 1
        if button == buttons.READY:
            self._ready_since = at if down else None
        if not down and button != buttons.SIGNAL:
            return  # only SIGNAL means something by its length
        queued = self._view is not None and self.outbox.add(at, button, held)
        if down and not queued and self.in_hand:
            self.face.void(at)

    def _search(self, now: int) -> int:
        self.outbox.expire(now)
        if self.radio.other_version or self.cable.other_version:
            self.face.show_request(b"UPDT", now)
        elif self.radio.invited:
            self.face.show_request(b"PAIR", now)
            if self._ready_since is not None and since(self._ready_since, now) >= PAIR_HOLD_US:
                self._ready_since = None
                self.radio.pair()
        else:
            self.face.show_searching(self._battery_low(), now)
        return FRAME_US

    def _speak(self, session: Session, view: View, now: int) -> int:
        self.face.show_view(view, self._battery_low(), now)
        if view.flags & INTRODUCE:
            return _STALLED_US
        press = self.outbox.next_to_send(now)
        while press:
            session.send(press)
            press = self.outbox.next_to_send(now)

        pacer, stalled = self._pacer, since(self._view_at, now) > _STALLED_US
        left = pacer.left(now, stalled)
        if self._answer or not left:
            self._beat(session, now)
            pacer.beat(now, view.beat_ms)
            left = pacer.left(now, stalled)
        return min(left, RESEND_US) if self.outbox.waiting else left

    def _beat(self, session: Session, now: int) -> None:
        serial, echo_at = self._echo or (0, 0)
        battery = min(255, self._battery_mv // BATTERY_STEP_MV)
        echoing, seal = self._echo is not None, self._pacer.seal
        session.send(Beat(now, self.outbox.total, battery, serial, echo_at, echoing, seal))
        self._echo = None
        self._answer = False
