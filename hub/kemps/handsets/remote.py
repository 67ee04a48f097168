"""One handset as the hub knows it, across its connections and reboots."""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import Protocol

from kemps.handsets.face import Face
from kemps.handsets.pager import Items, Pager
from kemps.support.limits import RateLimit
from kemps.support.text import printable
from kemps.timing.arbiter import StampedPress
from kemps.timing.clock import ClockMap, Probe
from kemps.timing.link_kinds import VIRTUAL, LinkKind
from kemps.timing.scheduler import MS, SECOND, Alarm, Scheduler
from kemps_core.protocol import LONGEST_FRAME, SHORT_FRAME, buttons, messages, page, ticks
from kemps_core.protocol.messages import Aim, Beat, Draw, Info, More, Name, Press, View

QUIET_AFTER = 500 * MS
MISSING_AFTER = 1500 * MS
HANG_UP_AFTER = 7 * SECOND  # one reconnection can stall the other links for 4 s
# Of SIGNAL, of the calls and of the rest, each apart, so that mashing one cannot cost another.
MAX_PRESSES_PER_SECOND = 25
# A press may take this long, and a few connection events, before its link no longer explains it.
USUAL_WAIT, USUAL_BEATS = 150 * MS, 6
LONGEST_BUZZ_WAIT = 200 * MS  # in a hand, a view goes on the air at least so often, to carry one

_ACKNOWLEDGE_EVERY = 3  # presses: a handset sends only four ahead

_AIM_EVERY = SECOND
_VIRTUAL_PROBE_GAP = 980 * MS  # after a second, the handset would beat unasked


class Link(Protocol):
    """A connection whose far end has proved who it is."""

    kind: LinkKind

    def send(self, view: View) -> None: ...

    def close(self) -> None: ...

    def send_to_board(self, message: Aim | Draw | More) -> None:
        """A phone has no use for these."""

    def presses_made(self) -> int | None:
        """What a beat would say now, if the handset is in this process and can just be asked."""
        return None


class Listener(Protocol):
    """Who hears from a remote."""

    on_press: Callable[[StampedPress], None]
    on_void: Callable[[str], None]  # of a press that is not taken
    on_vouch: Callable[[], None]

    def rebooted(self, remote: "Remote") -> None: ...


class Remote:
    """Takes each press once and in order, and tracks `vouched`: no earlier press is to come."""

    def __init__(
        self,
        handset_id: str,
        scheduler: Scheduler,
        rng: Random,
        listener: Listener,
        new_clock: Callable[[LinkKind], ClockMap],
    ) -> None:
        self.id = handset_id
        self.name = ""
        self.firmware = ""
        self.battery_mv = 0
        self.link: Link | None = None
        self.clock = ClockMap(VIRTUAL)
        self.vouched = 0
        self.heard_at = scheduler.now
        self.buzz_unconfirmed = False  # it has echoed no view since the last buzz
        self.pager = Pager(scheduler, self._send_page, self._to_ticks)
        self._scheduler = scheduler
        self._rng = rng
        self._listener = listener
        self._new_clock = new_clock
        self._probe = Alarm(scheduler, self._send_probe)
        self._next_view = Alarm(scheduler, self._send_view)
        self._signal_rate, self._call_rate, self._other_rate = (
            RateLimit(MAX_PRESSES_PER_SECOND, messages.MAX_UNACKED_PRESSES) for _ in range(3)
        )
        self._signalling = False

        self._face = Face("")
        self._buzz = 0
        self._buzzed_views: set[int] = set()  # their serials
        self._serial = 0
        self._sent = [Probe(0)] * 256  # by serial
        self._aim_due: int | None = None  # None while its beats are not aimed
        self._echoed_at = -MISSING_AFTER
        self._polled_at = -1

        self._boot: int | None = None
        self._introduced = False
        self._expected = self._unacknowledged = 0
        self._ticks_ahead: int | None = None

    @property
    def kind(self) -> LinkKind:
        return self.clock.kind

    @property
    def present(self) -> bool:
        """Frames are getting through, both ways."""
        fresh = self._scheduler.awake_ago(MISSING_AFTER)
        heard = self.vouched > fresh and self._echoed_at > fresh
        return heard and (self._introduced or self.kind.on_the_air)

    @property
    def quiet(self) -> bool:
        """It should be beating, and has vouched for nothing lately."""
        return not self.kind.instant and self.vouched < self._scheduler.awake_ago(QUIET_AFTER)

    def attach(self, link: Link) -> None:
        replaced, self.link = self.link, link
        if replaced and replaced is not link:
            replaced.close()
        if self._boot is None:
            self.clock = ClockMap(link.kind)
        self._introduced = False
        self.pager.stop()
        self.heard_at = self._scheduler.now
        self._send_probe()

    def detach(self, link: Link) -> None:
        if link is self.link:
            self.link = None
            self._introduced = False
            self.pager.stop()

    def show(self, face: Face, lay_out: Callable[[], Items] | None = None) -> None:
        """`lay_out` makes the page, if the handset takes one. By default it is the face's text."""
        self.pager.show(lay_out or partial(page.four_characters, face.text))
        before, self._face = self._face, face
        if self.kind.on_the_air:  # a lesson goes with the next view, as a buzz does
            before = before._replace(lesson=face.lesson)
        if face != before:
            self._send_view()

    def buzz(self, pattern: int) -> None:
        """On the air it goes with the next view: a frame of its own could be counted."""
        self._buzz = (self._buzz + 0x10) & 0xF0 | pattern
        self.buzz_unconfirmed, self._buzzed_views = True, set()
        if not self.kind.on_the_air:
            self._send_view()

    def poll(self, after: int) -> None:
        """Asks a handset that keeps quiet otherwise to vouch past a time."""
        link = self.link
        if not (link and link.kind.instant and self.vouched <= after):
            return
        if self._introduced and link.presses_made() == self._expected:
            self.vouched = self._scheduler.now
        elif self._polled_at <= after:
            self._polled_at = self._scheduler.now
            self._send_view(messages.ANSWER)

    def receive(self, message: "messages.Message", arrived: int) -> None:
        self.heard_at = arrived
        if isinstance(message, Beat | Press):
            if self._introduced:
                self._hear(message, arrived)
        elif isinstance(message, Info):
            self._introduce(message)
        elif isinstance(message, Name):
            self.name = printable(message.name.decode(errors="ignore"))

    def _introduce(self, info: Info) -> None:
        if self._introduced or not self.link:
            return
        rebooted = info.boot != self._boot
        if rebooted and self._boot is not None:
            self._listener.rebooted(self)
        if rebooted:
            before, self.clock = self.clock, self._new_clock(self.link.kind)
            self.clock.inherit(before)
            self._ticks_ahead = None
        else:
            self.clock.relink(self.link.kind)
        if rebooted or (self._expected - info.first) & 0xFF > messages.MAX_UNACKED_PRESSES:
            self._expected = info.first
        self._boot = info.boot
        self.firmware = f"{info.major}.{info.minor}.{info.patch}"
        self._introduced = True
        longest_frame = max(SHORT_FRAME, min(info.longest_frame, LONGEST_FRAME))
        self.pager.start(longest_frame, paced=self.link.kind.on_the_air)
        self._send_view(messages.ANSWER)

    def _hear(self, message: Beat | Press, arrived: int) -> None:
        clock = self.clock
        sent = self._unwrap(message.now, arrived)
        if isinstance(message, Beat) and message.seal:
            clock.seal = (message.seal - 1) * messages.SEAL_STEP_US
        clock.heard(sent, arrived)
        if isinstance(message, Beat):
            self.battery_mv = message.battery * messages.BATTERY_STEP_MV
            if message.flags & messages.ECHOING:
                self._echoed_at = arrived
                self.buzz_unconfirmed &= message.echo not in self._buzzed_views
                received = sent + ticks.since(message.now, message.echo_at)
                probe = self._sent[message.echo]
                clock.echoed(probe.at, received, probe.aimed)
            if message.flags & messages.WANTS_PAGE and clock.ready:
                self.pager.send_whole()
        elif message.number == self._expected and clock.ready:
            self._expected = (self._expected + 1) & 0xFF
            self._unacknowledged += message.button != buttons.SIGNAL or not clock.kind.on_the_air
            self._take(message, clock.to_hub(sent + ticks.since(message.now, message.at)), arrived)
        if message.presses == self._expected and clock.ready:
            vouched = min(arrived, clock.to_hub(sent)) - clock.kind.touch_lag
            self.vouched = max(self.vouched, vouched)
        if self._unacknowledged >= _ACKNOWLEDGE_EVERY:
            self._send_view()
        self._listener.on_vouch()

    def _take(self, press: Press, stamp: int, arrived: int) -> None:
        at = max(self.vouched, min(stamp, arrived))
        self.vouched = at + 1  # one handset's presses never tie
        if press.button >= len(buttons.NAMES):
            return
        if self._within_rate(press, arrived):
            uncertainty, held_up = self.clock.uncertainty, self._held_up(at, arrived)
            taken = StampedPress(
                self.id, at, press.button, press.held, uncertainty, held_up=held_up
            )
            self._listener.on_press(taken)
        elif press.button != buttons.SIGNAL:  # of which nothing may show
            self._listener.on_void(self.id)

    def _within_rate(self, press: Press, arrived: int) -> bool:
        if press.button != buttons.SIGNAL:
            is_call = press.button in (buttons.KEMPS, buttons.STOP)
            return (self._call_rate if is_call else self._other_rate).allows(arrived)
        was_down, down = self._signalling, bool(press.held >> buttons.SIGNAL & 1)
        allowed = (was_down and not down) or self._signal_rate.allows(arrived)
        self._signalling = down and (allowed or was_down)
        return allowed

    def _held_up(self, at: int, arrived: int) -> int:
        usual = USUAL_WAIT + 2 * self.kind.touch_lag
        if self.kind.on_the_air:
            usual += USUAL_BEATS * self.clock.beat_period_us
        late = at < min(self._scheduler.awake_ago(usual), arrived - usual)
        return arrived - at if late else 0

    def _unwrap(self, wrapped: int, arrived: int) -> int:
        """The hub's own clock tells how many times the handset's has wrapped since it spoke."""
        guess = wrapped if self._ticks_ahead is None else arrived + self._ticks_ahead
        unwrapped = guess + ticks.since(guess, wrapped)
        self._ticks_ahead = unwrapped - arrived
        return unwrapped

    def _to_ticks(self, hub_time: int) -> int:
        guess = hub_time + (self._ticks_ahead or 0)
        return (guess + hub_time - self.clock.to_hub(guess)) & ticks.MASK

    def _send_page(self, message: Draw | More) -> None:
        if self.link:
            self.link.send_to_board(message)

    def _send_probe(self) -> None:
        if not self.link:
            return
        now, kind = self._scheduler.now, self.link.kind
        if self.heard_at < self._scheduler.awake_ago(HANG_UP_AFTER):
            self.link.close()
            return
        if kind.instant:
            self._probe.no_later_than(now + _VIRTUAL_PROBE_GAP)
            self._send_view(messages.ANSWER)
        else:
            send, aimed, next_at = self.clock.probe(now, self._rng)
            self._probe.no_later_than(next_at)
            if send and not self._send_aim(self.link, aimed):
                self._send_view(aimed=aimed)

    def _send_aim(self, link: Link, aimed: bool) -> bool:
        """It takes the place of a probe, and is echoed like one."""
        now = self._scheduler.now
        if not self._introduced or self._ticks_ahead is None:
            return False
        aiming = self.clock.aiming(now + self._ticks_ahead)
        if aiming and now >= (self._aim_due or 0):
            self._aim_due = now + _AIM_EVERY
        elif not aiming and self._aim_due:
            self._aim_due = None
        else:
            return False
        at, period, scout, spread = aiming or (0, 0, 0, 0)
        serial = self._next_serial(aimed)
        link.send_to_board(Aim(serial, at & ticks.MASK, period, min(scout, 0xFFFF), spread))
        return True

    def _next_serial(self, aimed: bool) -> int:
        self._serial = (self._serial + 1) & 0xFF
        self._sent[self._serial] = Probe(self._scheduler.now, aimed)
        return self._serial

    def _send_view(self, flags: int = 0, *, aimed: bool = False) -> None:
        if not self.link:
            return
        face = self._face
        flags |= face.blink * messages.BLINK | face.in_hand * messages.IN_HAND
        flags |= face.in_game * messages.IN_GAME
        if not self._introduced:
            flags |= messages.INTRODUCE
        beat_ms = 0 if self.link.kind.instant else min(255, self.clock.beat_period_us // MS)
        if face.in_hand and self.link.kind.on_the_air:
            self._next_view.move_to(self._scheduler.now + LONGEST_BUZZ_WAIT)
        serial = self._next_serial(aimed)
        self._unacknowledged = 0
        if self.buzz_unconfirmed:
            self._buzzed_views.add(serial)
        text = (face.lesson or face.text).ljust(4).encode("ascii")
        self.link.send(View(serial, self._expected, flags, beat_ms, text, face.leds, self._buzz))
