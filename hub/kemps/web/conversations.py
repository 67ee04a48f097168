"""What is said on each WebSocket, and all that the web may ask of the room."""

from collections.abc import Callable, Sequence
from typing import Protocol

from kemps.api import sockets
from kemps.api.codec import decode
from kemps.api.commands import Command, parse_command
from kemps.api.sockets import Dismissed, Goodbye
from kemps.api.view import TableView
from kemps.support.errors import UserError
from kemps.support.phrases import parts_of
from kemps.web.access import matches, phone_id
from kemps.web.invitation import Invitation
from kemps.web.page import Page, to_text
from kemps_core.protocol import buttons


class AttachedPhone(Protocol):
    def hear(self, message: sockets.FromPhone) -> None: ...

    def leave(self) -> None: ...


class RoomAccess(Protocol):
    @property
    def view(self) -> TableView: ...

    def elapsed(self) -> sockets.Elapsed: ...

    def watch(self, watcher: Callable[[TableView], None]) -> None: ...

    def command(self, command: Command) -> None:
        """Raises UserError."""

    def attach_phone(
        self, handset: str, page: sockets.PhonePage, *, if_free: bool
    ) -> AttachedPhone:
        """Raises Dismissed if there is no room for it."""


class DrawnHandset(Protocol):
    id: str
    panel: sockets.PanelMessage
    on_change: Callable[[sockets.PanelMessage], None]

    def contact(self, together: Sequence[int], closed: bool) -> None: ...

    def choose(self, item: str, text: str | None) -> None: ...


class Feed:
    """`/feed`: the public view."""

    def __init__(self, room: RoomAccess) -> None:
        self.pages: set[Page] = set()
        self._room = room
        room.watch(self._show)

    async def converse(self, page: Page) -> None:
        page.send(sockets.ViewMessage(self._room.view, self._room.elapsed()))
        self.pages.add(page)
        try:
            async for _ in page:
                raise Dismissed(Goodbye.MALFORMED)
        finally:
            self.pages.remove(page)

    def _show(self, view: TableView) -> None:
        if self.pages:
            message = to_text(sockets.ViewMessage(view))
            for page in self.pages:
                page.send(message)


async def take_commands(
    room: RoomAccess,
    invitation: Invitation,
    token: str,
    drawn: sockets.DrawnPass | None,
    page: Page,
) -> None:
    """`/host`: the host's commands, for whoever has the host's token."""
    await _check_token(page, token)
    page.send(sockets.HostWelcome(drawn))
    with invitation.admit(page, belongs=lambda: True):
        async for document in page:
            try:
                room.command(parse_command(document, len(room.view.seats)))
            except UserError as error:
                page.send(sockets.RefusedMessage(str(error), parts_of(str(error))))
            else:
                page.send(sockets.DoneMessage())


async def connect_phone(room: RoomAccess, invitation: Invitation, page: Page) -> None:
    """`/phone`: a handset that speaks the protocol's messages as JSON."""
    hello = await page.hello()
    if not (handset := phone_id(hello.token)):
        raise Dismissed(Goodbye.WRONG_TOKEN)
    with invitation.admit(page, belongs=lambda: bool(room.view.place_of(handset))):
        invitation.answer()
        phone = room.attach_phone(handset, page, if_free=bool(hello.if_free))
        try:
            async for message in page:
                phone.hear(decode(sockets.FromPhone, message))
        finally:
            phone.leave()


class DrawnControls:
    """`/handset`: the handset that is drawn on the host's page, under `kemps sim`."""

    def __init__(self, handset: DrawnHandset, token: str) -> None:
        self._handset = handset
        self._token = token
        self._held: dict[Page, set[int]] = {}
        handset.on_change = self._show

    async def converse(self, page: Page) -> None:
        await _check_token(page, self._token)
        self._held[page] = set()
        page.send(self._handset.panel)
        try:
            async for message in page:
                match decode(sockets.ContactMessage | sockets.ChooseMessage, message):
                    case sockets.ContactMessage(button, closed, also):
                        together = [*map(buttons.NAMES.index, dict.fromkeys((button, *also)))]
                        self._contact(page, together, closed=closed)
                    case sockets.ChooseMessage(item, text):
                        self._handset.choose(item, text)
        finally:
            self._contact(page, sorted(self._held[page]), closed=False)
            del self._held[page]

    def _contact(self, page: Page, together: Sequence[int], *, closed: bool) -> None:
        """A button is down while any page holds it."""
        before = {button: self._is_closed(button) for button in together}
        held = self._held[page]
        (held.update if closed else held.difference_update)(together)
        if changed := [button for button in together if self._is_closed(button) != before[button]]:
            self._handset.contact(changed, closed)

    def _is_closed(self, button: int) -> bool:
        return any(button in held for held in self._held.values())

    def _show(self, panel: sockets.PanelMessage) -> None:
        for page in self._held:
            page.send(panel)


async def _check_token(page: Page, token: str) -> None:
    if not matches((await page.hello()).token, token):
        raise Dismissed(Goodbye.WRONG_TOKEN)
