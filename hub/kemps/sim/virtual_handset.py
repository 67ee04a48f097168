"""The firmware's own logic, on a modelled crystal and a modelled link."""

from collections.abc import Callable, Iterable
from random import Random
from weakref import WeakKeyDictionary

from kemps.api.seat import Panel
from kemps.display import glass
from kemps.display.own_pages import own_pages
from kemps.handsets.connection import Connection
from kemps.handsets.switchboard import Switchboard, simulated_id
from kemps.sim.link_model import (
    HANG_UP_TAKES,
    TICKS_PERIOD,
    AdapterModel,
    Crystal,
    IdealLink,
    LinkDelays,
    LinkModel,
)
from kemps.sim.profiles import Profile
from kemps.timing.link_kinds import BLE, VIRTUAL, LinkKind
from kemps.timing.scheduler import MS, Alarm, Scheduler
from kemps_core.protocol import LONGEST_FRAME, SHORT_FRAME
from kemps_core.protocol.channel import KEY_SIZE
from kemps_handset.logic.handset import Handset
from kemps_handset.logic.session import Credentials, Session

TAP = 60 * MS

_REOPENS_IN = 500 * MS  # a link that is no radio

Carry = Callable[[bytes], Iterable[bytes]]

_adapters: WeakKeyDictionary[Switchboard, AdapterModel] = WeakKeyDictionary()  # one for each hub


def _packets(frame: bytes) -> int:
    """On a radio that keeps to Bluetooth 4.0's 27 bytes, of which a frame's headers take 7."""
    return -(-(len(frame) + 7) // 27)


def _intact(frame: bytes) -> Iterable[bytes]:
    return (frame,)


class VirtualHandset:
    """Does for the logic what the firmware's main loop does, but wakes only when it must."""

    def __init__(
        self,
        switchboard: Switchboard,
        handset_id: bytes,
        rng: Random,
        *,
        name: str = "",
        kind: LinkKind = VIRTUAL,
        link: LinkDelays | None = None,
        crystal: Crystal | None = None,
        paired: bool = True,
        keyless: bool = False,
        oled: bool = False,
        radio: LinkModel | None = None,
        seal: int = 0,
        scheduler: Scheduler | None = None,
    ) -> None:
        """`radio` is the model inside `link`. `seal` is from reading the clock to sending.

        Without an `oled` it shows four characters, which is all that a bot needs.
        """
        self.oled = oled
        self.radio = radio
        self.seal = seal
        self.id = simulated_id(handset_id)
        self.kind = kind
        self.link = link or IdealLink()
        self.crystal = crystal or Crystal(rng)
        self.credentials = Credentials(
            handset_id, name, None if keyless else rng.randbytes(KEY_SIZE)
        )
        self.longest_frame = SHORT_FRAME if radio else LONGEST_FRAME
        self.panel = Panel("", bytes(4), False, False, False, [])
        self.on_change: Callable[[Panel], None] = lambda panel: None
        # What is delivered in place of a frame: interference may lose some, or add some.
        self.carry_up: Carry = _intact
        self.carry_down: Carry = _intact
        self.connection: Connection | None = None
        self.switchboard = switchboard
        self.powered = False
        self._scheduler = scheduler or switchboard.scheduler
        self._rng = rng
        self._wake = Alarm(self._scheduler, self._step)
        self._supervisor = Alarm(self._scheduler, self._supervise)
        self._contact_at = self._back_at = 0
        self._dropped = False
        self._shown: tuple[object, ...] = ()
        if paired and self.credentials.key:
            switchboard.simulated_keys.put(handset_id, self.credentials.key)
        self.power_on()

    def power_on(self) -> None:
        self.powered = True
        self.logic = Handset(
            self.credentials, self._rng.randbytes, 0, own_pages() if self.oled else None
        )
        self.logic.takes_pages = self.oled
        self._session: Session = self.logic.radio if self.kind.on_the_air else self.logic.cable
        self.connect()

    def power_off(self) -> None:
        self.powered = False
        self._wake.cancel()
        self.disconnect()

    def connect(self) -> None:
        if self.powered and not self.connection:
            if self.radio:
                self._contact_at = self._scheduler.now
                self.radio.connect(self._scheduler.now, afresh=self._dropped)
                self._dropped = False
                self._supervise()
            self._session.opened(self._ticks())
            self._session.longest_frame = self.longest_frame
            self.connection = self.switchboard.connect(
                self.kind, self._to_handset, self._hung_up, simulated=True
            )
            self.connection.ask_directly = self._presses_made
            self._step()

    def disconnect(self) -> None:
        """Frames on their way are lost."""
        connection, self.connection = self.connection, None
        self._session.closed()
        self._supervisor.cancel()
        if self.radio:
            self.radio.disconnect()
        if connection:
            self._tell_hub(connection, None)

    def contact(self, button: int, closed: bool) -> None:
        """A button goes down or comes up, now."""
        if delay := self.link.stamp_delay():
            self._scheduler.after(delay, self._edge, button, closed)
        else:
            self._edge(button, closed)

    def press(self, button: int, duration: int = TAP) -> None:
        self.contact(button, True)
        self._scheduler.after(duration, self.contact, button, False)

    def reachable_from(self) -> int:
        """Now, unless its link has dropped or is about to: then when a new one comes up."""
        now, radio = self._scheduler.now, self.radio
        if not self.connection:
            return max(now, self._back_at)
        if radio and radio.supervision:
            contact = radio.last_contact(now, self._contact_at)
            if radio.last_contact(contact + radio.supervision, contact) == contact:
                return radio.redialled_at(contact + radio.supervision)
        return now

    def _presses_made(self) -> int | None:
        """Only where a beat would arrive at once. Sealing one for each ruling doubles the work."""
        ideal = type(self.link) is IdealLink and self.carry_up is self.carry_down is _intact
        return self.logic.outbox.total if ideal and self._session.proven else None

    def _ticks(self) -> int:
        return self.crystal.ticks(self._scheduler.now)

    def _edge(self, button: int, closed: bool) -> None:
        if self.powered:
            self.logic.contacts.edge(button, closed, self._ticks())
            self._step()

    def _supervise(self) -> None:
        """A link that is silent for its supervision timeout drops."""
        if self.radio and self.radio.supervision:
            now = self._scheduler.now
            self._contact_at = self.radio.last_contact(now, self._contact_at)
            if now < self._contact_at + self.radio.supervision:
                self._supervisor.no_later_than(self._contact_at + self.radio.supervision)
            else:
                self._dropped = True
                self._lose_link(until=self.radio.redialled_at(now))

    def _hung_up(self) -> None:
        self._lose_link(until=self._scheduler.now + (HANG_UP_TAKES if self.radio else _REOPENS_IN))

    def _lose_link(self, until: int) -> None:
        self._back_at = until
        self.disconnect()
        self._scheduler.at(until, self.connect)

    def _to_handset(self, frame: bytes) -> None:
        for carried in self.carry_down(frame):
            for _ in range(_packets(carried) if self.radio else 1):
                arrival = self.link.to_handset(self._scheduler.now)
            self._scheduler.at(arrival, self._arrive, self.connection, carried)

    def _arrive(self, connection: Connection | None, frame: bytes) -> None:
        # The greeting is sent before `connect` has the connection to name.
        if self.connection and connection in (self.connection, None):
            self.logic.receive(self._session, frame, self._ticks())
            self._step()

    def _to_hub(self, connection: Connection, frame: bytes) -> None:
        for carried in self.carry_up(frame):
            arrival = self.link.to_hub(self._scheduler.now + self.seal)
            self._scheduler.at(arrival, self._tell_hub, connection, carried)

    def _tell_hub(self, connection: Connection, frame: bytes | None) -> None:
        """None is the end of the link."""
        if frame is None:
            connection.lost()
        else:
            connection.receive(frame, self._scheduler.now)

    def _step(self) -> None:
        logic, session = self.logic, self._session
        now = self._ticks()
        self._wake.move_to(self._scheduler.now + logic.step(now))
        if self.connection:
            if session.outgoing:
                logic.sent((now + self.seal) % TICKS_PERIOD)
            for frame in session.outgoing:
                self._to_hub(self.connection, frame)
            if session.hang_up:
                self._hung_up()
        logic.radio.outgoing.clear()
        logic.cable.outgoing.clear()

        face, haptics = logic.face, logic.haptics
        shown = (face.text, face.leds, face.blink, haptics.cue, haptics.motor)
        page = face.page if self.oled else ()
        if shown != self._shown or page is not self.panel.page:
            self._shown = shown
            text = face.text.decode("latin-1")
            self.panel = Panel(text, *shown[1:], glass.lines(page) if self.oled else [text], page)
            self.on_change(self.panel)


def plug_in(
    switchboard: Switchboard,
    rng: Random,
    profile: Profile | None,
    handset_id: bytes,
    seat: int,
    name: str = "",
    *,
    oled: bool = False,
) -> VirtualHandset:
    """On an ideal link, or on the radio link that a profile gives that seat."""
    if profile is None:
        return VirtualHandset(switchboard, handset_id, rng, name=name, oled=oled)
    if switchboard not in _adapters:
        _adapters[switchboard] = AdapterModel(profile, rng)
    link = LinkModel(profile, seat, rng, _adapters[switchboard])
    return VirtualHandset(
        switchboard,
        handset_id,
        rng,
        name=name,
        oled=oled,
        kind=BLE,
        link=link,
        crystal=Crystal(rng, profile.drift_ppm),
        radio=link,
        seal=profile.seal_us,
    )
