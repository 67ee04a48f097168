"""The link to a phone, which speaks the wire protocol's messages as JSON."""

from dataclasses import replace

from kemps.api import sockets
from kemps.api.sockets import Dismissed, Goodbye
from kemps.evening.names import tidy_name
from kemps.handsets.remote import Link
from kemps.room.room import Room
from kemps.timing.link_kinds import PHONE
from kemps.timing.realtime import Realtime
from kemps.timing.scheduler import MS
from kemps_core.protocol import messages
from kemps_core.protocol.face import COLOURS, PATTERNS, SILENT

MAX_PHONES = 24  # those that have just left count too, until the hub forgets them

_FLAGS = {
    "blink": messages.BLINK,
    "in_hand": messages.IN_HAND,
    "answer": messages.ANSWER,
    "introduce": messages.INTRODUCE,
}


class PhoneLink(Link):
    kind = PHONE

    def __init__(
        self, realtime: Realtime, room: Room, handset: str, page: sockets.PhonePage, if_free: bool
    ) -> None:
        """Raises Dismissed if there is no room for it."""
        remotes = room.switchboard.remotes
        if handset in remotes:
            if if_free and remotes[handset].present:
                raise Dismissed(Goodbye.IN_USE)
        elif sum(known.startswith("phone-") for known in remotes) >= MAX_PHONES:
            raise Dismissed(Goodbye.FULL)
        self._realtime = realtime
        self._seat_views = room.seat_views
        self._choose = room.choose
        self._page = page
        self._remote = room.switchboard.remote(handset)
        page.send(sockets.PhoneWelcome(handset, PATTERNS, SILENT))
        self._remote.attach(self)

    def hear(self, message: sockets.FromPhone) -> None:
        if self._remote.link is not self:
            return
        if isinstance(message, sockets.InfoMessage):
            self.kind = replace(PHONE, stamp_error=max(PHONE.stamp_error, message.grain_ms * MS))
        if isinstance(message, sockets.NameMessage):
            self._remote.name = tidy_name(message.name)  # longer than a Name message could hold
        elif isinstance(message, sockets.ChooseMessage):
            self._realtime.run(self._choose, self._remote.id, message.item, message.text)
        else:
            self._realtime.run(self._remote.receive, _on_the_wire(message), self._realtime.now())

    def leave(self) -> None:
        self._realtime.run(self._remote.detach, self)

    # What the remote asks of its link

    def send(self, view: messages.View) -> None:
        self._page.send(
            sockets.FaceMessage(
                view.serial,
                view.ack,
                tuple(name for name, bit in _FLAGS.items() if view.flags & bit),
                view.beat_ms,
                view.text.decode(),
                tuple(COLOURS[led] for led in view.leds),
                view.buzz,
                self._seat_views.of(self._remote.id),
            )
        )

    def close(self) -> None:
        silent = self._remote.link is self
        self._remote.detach(self)
        self._page.close(Goodbye.DONE if silent else Goodbye.REPLACED)


def _on_the_wire(
    message: sockets.InfoMessage | sockets.BeatMessage | sockets.PressMessage,
) -> "messages.Message":
    match message:
        case sockets.InfoMessage(boot, first):
            return messages.Info(boot, first, 0, 0, 0, 0)
        case sockets.BeatMessage(now, presses, echo, echo_at):
            flags = 0 if echo is None or echo_at is None else messages.ECHOING
            return messages.Beat(now, presses, 0, echo or 0, echo_at or 0, flags, 0)
        case sockets.PressMessage(now, presses, number, at, button, held):
            return messages.Press(now, presses, number, at, button, held)
