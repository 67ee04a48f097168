"""The handset as a whole. All times are ticks: microseconds that wrap at 2**30."""

from kemps_core.protocol import buttons
from kemps_core.protocol.messages import (
    ANSWER,
    BATTERY_STEP_MV,
    ECHOING,
    IN_GAME,
    IN_HAND,
    INTRODUCE,
    LOW_BATTERY_MV,
    WANTS_PAGE,
    Aim,
    Beat,
    Info,
    Name,
    View,
)
from kemps_core.protocol.ticks import since
from kemps_handset import VERSION
from kemps_handset.logic.debounce import SETTLE_US, Debouncer
from kemps_handset.logic.face import FRAME_US, OFF, Haptics, Presenter
from kemps_handset.logic.outbox import RESEND_US, Outbox
from kemps_handset.logic.pacer import Pacer
from kemps_handset.logic.session import Credentials, Session
from kemps_handset.logic.sheet import Sheet

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

PAIR_HOLD_US = 2_000_000
_STALLED_US = 1_000_000  # without a view for so long, stop piling frames onto the link
_LOST_US = 2_500_000  # by now the hub has paused the game
_MOST_RIDERS = 2  # presses that wait for a beat; a hammered SIGNAL must not hold up a call


class Handset:
    """Feed it with `contacts.edge` and `receive`, then call `step`.

    Read the clock for `step` *before* collecting the edges: each frame promises the hub that
    no press before that moment is still to be reported.
    """

    def __init__(
        self,
        credentials: Credentials,
        random: "Callable[[int], bytes]",
        held: int = 0,
        own_pages: "dict[str, tuple[bytes, ...]] | None" = None,
    ) -> None:
        self.credentials = credentials
        self.radio = Session(credentials, random, cable=False)
        self.cable = Session(credentials, random, cable=True)
        self.contacts = Debouncer(self._changed, held)
        self.outbox = Outbox()
        self.sheet = Sheet()
        self.takes_pages = False  # it has a display for them
        self.face = Presenter(own_pages or {})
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
        self._rider_waited = False

    def measure_battery(self, millivolts: int) -> None:
        if not (self.in_hand and self._view) and not self.haptics.playing:
            self._battery_mv = millivolts

    def receive(self, session: Session, frame: bytes, at: int) -> None:
        message = session.receive(frame, at)
        if message is None or session is not self._session():
            return
        if session.skipped:
            self.sheet.whole = False
        if isinstance(message, View):
            self._echo = self._echo or (message.serial, at)
            self._obey(session, message, at)
        elif isinstance(message, Aim):
            self._echo = self._echo or (message.serial, at)
            self._pacer.aim(message, at)
        else:
            self.sheet.receive(message)

    def sent(self, at: int) -> None:
        """The link has just handed over a frame. The hub is told how long a beat takes to leave."""
        self._pacer.sent(at)

    def _obey(self, session: Session, view: View, at: int) -> None:
        if view.flags & INTRODUCE:
            major, minor, patch = VERSION
            first, longest = self.outbox.first, session.longest_frame
            session.send(Info(self._boot, first, major, minor, patch, longest))
            session.send(Name(self.credentials.name.encode()))
            self.outbox.rewind()
            self.sheet.whole = False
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
        answering = self._ready_since is not None
        self.radio.step(now, answering)
        self.cable.step(now, answering)
        if self.cable.proven and self.radio.open:
            self.radio.drop()
        if self._view and since(self._view_at, now) > _LOST_US:
            self._view = None
            self.sheet.clear()
            self.haptics.forget()

        session = self._session()
        if self._view:  # it stays on show while a link that has dropped comes back
            unveiling = self.sheet.unveil(now)
            self.face.language = self.credentials.language
            self.face.show_view(self._view, self.sheet.shown, self._battery_low(), now)
            idle = self._speak(session, self._view, now) if session else FRAME_US
            idle = min(idle, unveiling or idle)
        else:
            idle = self._search(now)
        if self.face.animated:
            idle = min(idle, FRAME_US)
        if self.haptics.playing:
            idle = min(idle, self.haptics.step(now) or idle)
        self.face.cue = self.haptics.cue
        holds_for = self.face.compose(now)
        if self.takes_pages and holds_for:
            idle = min(idle, holds_for)
        return min(idle, SETTLE_US) if self.contacts.settling else idle

    def rest(self, now: int) -> None:
        """For a handset with a real display, which wears, and drains the battery."""
        self.face.rest(now, not (self._view and self._view.flags & IN_GAME))

    @property
    def abandoned(self) -> bool:
        """It has had no hub and no press for so long that its display has gone off."""
        return self.face.light == OFF and not self._view

    def _session(self) -> "Session | None":
        return self.cable if self.cable.proven else self.radio if self.radio.proven else None

    def _unpaired(self) -> Session:
        """The link on which a pairing is offered or under way, if there is one."""
        cable = self.cable
        return cable if cable.pairing or (cable.invited and not self.radio.pairing) else self.radio

    def _battery_low(self) -> bool:
        return 0 < self._battery_mv < LOW_BATTERY_MV

    def _changed(self, button: int, at: int) -> None:
        held = self.contacts.held
        down = held >> button & 1
        if down and self.face.light == OFF:
            self.face.wake()  # and no more: its holder could not see what the press would do
            return
        if down:
            self.face.press(button, at)
        if button == buttons.READY:
            self._ready_since = at if down else None
        if not down and button != buttons.SIGNAL:
            return  # only SIGNAL means something by its length
        session = self._unpaired()
        if session.pairing and not self._view:
            if button == buttons.READY:
                self._ready_since = None
                session.agree()
            elif button == buttons.STOP:
                session.drop()
            return
        queued = self._view is not None and self.outbox.add(at, button, held)
        if down and not queued and self.in_hand:
            self.face.void(at)

    def _search(self, now: int) -> int:
        self.outbox.expire(now)
        session = self._unpaired()
        greeted = session.pairing or session.invited
        self.face.language = session.language if greeted else self.credentials.language
        if self.radio.other_version or self.cable.other_version:
            self.face.show_request(b"UPDT", "update", now)
        elif session.pairing:
            self.face.show_code(session.pairing.code, session.pairing.agreed, now)
        elif session.invited:
            self.face.show_request(b"PAIR", "invited", now)
            if self._ready_since is not None and since(self._ready_since, now) >= PAIR_HOLD_US:
                self._ready_since = None
                session.pair(now)
        else:
            self.face.show_searching(self.in_hand, self._battery_low(), now)
        return FRAME_US

    def _speak(self, session: Session, view: View, now: int) -> int:
        if view.flags & INTRODUCE:
            return _STALLED_US
        # On the air SIGNAL adds no frame, which could be counted. It takes the place of a beat.
        outbox = self.outbox
        public = outbox.release(now)
        riders = _MOST_RIDERS if view.beat_ms and not session.cable else 0
        for _ in range(max(public, outbox.unsent - riders)):
            session.send(outbox.take(now))

        pacer, stalled = self._pacer, since(self._view_at, now) > _STALLED_US
        left = pacer.left(now, stalled)
        if self._answer or not left:
            self._beat(session, now)
            pacer.beat(now, view.beat_ms)
            left = pacer.left(now, stalled)
        return min(left, RESEND_US) if outbox.waiting else left

    def _beat(self, session: Session, now: int) -> None:
        self._answer = False
        if self.outbox.unsent and (self._rider_waited or not self._echo):
            self._rider_waited = False
            session.send(self.outbox.take(now))
            return
        self._rider_waited = self.outbox.unsent > 0
        serial, echo_at = self._echo or (0, 0)
        battery = min(255, self._battery_mv // BATTERY_STEP_MV)
        flags = ECHOING if self._echo else 0
        if self.takes_pages and not self.sheet.whole:
            flags |= WANTS_PAGE
        total, seal = self.outbox.total, self._pacer.seal
        session.send(Beat(now, total, battery, serial, echo_at, flags, seal))
        self._echo = None
