"""The room and the drawn handset as the web is given them: narrow, and on the real clock."""

from collections.abc import Callable, Sequence

from kemps.api.commands import Command
from kemps.api.sockets import Elapsed, PanelMessage, PhonePage
from kemps.api.view import TableView
from kemps.display import glass
from kemps.links.phone import PhoneLink
from kemps.room.room import Room
from kemps.sim.virtual_handset import VirtualHandset
from kemps.timing.realtime import Realtime
from kemps_core.protocol.face import COLOURS


class LiveRoom:
    def __init__(self, realtime: Realtime, room: Room) -> None:
        self._realtime = realtime
        self._room = room

    @property
    def view(self) -> TableView:
        return self._room.view

    def elapsed(self) -> Elapsed:
        return self._realtime.run(self._room.elapsed)

    def watch(self, watcher: Callable[[TableView], None]) -> None:
        self._room.watchers.append(watcher)

    def command(self, command: Command) -> None:
        self._realtime.run(self._room.command, command)

    def attach_phone(self, handset: str, page: PhonePage, *, if_free: bool) -> PhoneLink:
        return self._realtime.run(PhoneLink, self._realtime, self._room, handset, page, if_free)


class LiveHandset:
    def __init__(self, realtime: Realtime, room: Room, handset: VirtualHandset) -> None:
        self.id = handset.id
        self.on_change: Callable[[PanelMessage], None] = lambda panel: None
        self._realtime = realtime
        self._seat_views = room.seat_views
        self._choose = room.choose
        self._handset = handset
        self.panel = self._look()
        handset.on_change = room.seat_views.watchers[handset.id] = self._changed

    def contact(self, together: Sequence[int], closed: bool) -> None:
        """At one instant, however busy the computer is, or a chord would come apart."""

        def touch() -> None:
            for button in together:
                self._handset.contact(button, closed)

        self._realtime.run(touch)

    def choose(self, item: str, text: str | None) -> None:
        self._realtime.run(self._choose, self.id, item, text)

    def _look(self) -> PanelMessage:
        panel, seat = self._handset.panel, self._seat_views.of(self.id)
        leds = tuple(COLOURS[led] for led in panel.leds)
        shown = tuple(panel.lines), glass.pixels(panel.page)
        return PanelMessage(panel.text, leds, panel.blink, panel.cue, panel.motor, seat, *shown)

    def _changed(self, _: object) -> None:
        before, self.panel = self.panel, self._look()
        if self.panel != before:
            self.on_change(self.panel)
