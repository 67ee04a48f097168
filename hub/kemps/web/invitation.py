"""The way in for guests: the link that the QR code holds, and who is let in by it."""

import asyncio
import io
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import segno
from aiohttp import web

from kemps.api import sockets
from kemps.api.sockets import Dismissed, Goodbye
from kemps.support.errors import UserError
from kemps.web.access import RoomCode
from kemps.web.adapters import find_networks
from kemps.web.network import LOOPBACK
from kemps.web.page import Page
from kemps.web.reach import Reach

LOOK_EVERY_SECONDS = 4.0
UNANSWERED_AFTER_SECONDS = 90.0

# Whether a page is let in whatever the room code is.
Belongs = Callable[[], bool]


class Invitation:
    def __init__(self, reach: Reach, tell: Callable[[str], None]) -> None:
        self.qr_code = b""  # as SVG
        self._reach = reach
        self._tell = tell
        self._code = RoomCode() if reach.public_url else None
        self._admitted: dict[Page, Belongs | None] = {}
        self._port = 0
        self._networks: tuple[sockets.Network, ...] = ()
        self._chosen = reach.address
        self._issued: str | None = None  # the link that `qr_code` holds
        self._waiting_since: float | None = None  # for a first phone to follow it
        self._unanswered = False

    @property
    def about(self) -> sockets.AboutParty:
        code = self._code.text if self._code else None
        address = self._address if self._networks else None
        return sockets.AboutParty(self._issued, code, address, self._networks, self._unanswered)

    def link(self, page: str) -> str | None:
        if self._code:
            return f"{self._reach.public_url}{page}?room={self._code.text}"
        return f"http://{self._address}:{self._port}/{page}" if self._reach.lan else None

    async def open(self, port: int) -> None:
        self._port = port
        await self._look()

    async def keep_up(self) -> None:
        """Follows the computer from one network to another, and notices when nobody comes."""
        while True:
            await asyncio.sleep(LOOK_EVERY_SECONDS)
            await self._look()
            waited = time.monotonic() - (self._waiting_since or time.monotonic())
            if waited > UNANSWERED_AFTER_SECONDS and not self._unanswered:
                self._unanswered = True
                self._tell(f"No phone has come yet. If one has tried: {self._advice()}")

    def answer(self) -> None:
        """A phone has got through."""
        self._waiting_since, self._unanswered = None, False

    async def change(self, wanted: sockets.InvitationChange) -> None:
        """Raises UserError."""
        if wanted.address is not None:
            if not self._is_on_offer(wanted.address):
                raise UserError("This computer is not on that network. Choose another.")
            self._chosen = wanted.address
        if wanted.new_code:
            if not self._code:
                raise UserError("There is a room code only under --public-url.")
            try:
                await asyncio.to_thread(self._code.change)
            finally:
                await self._announce(self._code)
        await self._issue()

    async def _announce(self, code: RoomCode) -> None:
        for page, belongs in self._admitted.items():
            if belongs and belongs():
                page.send(sockets.RoomCodeMessage(code.text))
            else:
                page.close(Goodbye.WRONG_CODE)
        await self._issue()

    # The room code

    def check(self, request: web.Request) -> None:
        if self._code and not self._code.fits(request.query.get("room", "")):
            raise web.HTTPForbidden(text="This table needs its room code. Ask the host for it.")

    @contextmanager
    def admit(self, page: Page, belongs: Belongs | None = None) -> Iterator[None]:
        """Raises Dismissed. When the code changes, a page is told the new one or is sent away."""
        if self._code:
            if not (self._code.fits(page.room_code) or (belongs and belongs())):
                raise Dismissed(Goodbye.WRONG_CODE)
            if belongs:
                page.send(sockets.RoomCodeMessage(self._code.text))
        self._admitted[page] = belongs
        try:
            yield
        finally:
            del self._admitted[page]

    # The address

    @property
    def _address(self) -> str:
        """The host's choice, for as long as the computer is on that network."""
        if self._chosen and self._is_on_offer(self._chosen):
            return self._chosen
        return self._networks[0].address if self._networks else LOOPBACK

    def _is_on_offer(self, address: str) -> bool:
        return any(network.address == address for network in self._networks)

    async def _look(self) -> None:
        if not self._code:
            self._networks = await asyncio.to_thread(find_networks)
            if (named := self._reach.address) and not self._is_on_offer(named):
                self._networks = (sockets.Network(named, "--address"), *self._networks)
        await self._issue()

    async def _issue(self) -> None:
        link = self.link("join")
        if link is None or link == self._issued:
            return
        drawing = await asyncio.to_thread(_qr_code, link)  # or it would hold up presses
        if link == self.link("join") != self._issued:
            if self._issued:
                self._tell(f"Phones now join at {link}")
            self.qr_code, self._issued = drawing, link
            self._waiting_since, self._unanswered = time.monotonic(), False

    def _advice(self) -> str:
        if self._code:
            return f"check that the proxy leads to port {self._port}, and passes WebSockets on."
        if not self._networks:
            return "this computer is on no network. Connect it to the phones' Wi-Fi."
        others = [each.address for each in self._networks if each.address != self._address]
        return (
            "put it on this computer's Wi-Fi, and not on a guest network, a VPN or mobile data; "
            f"and let port {self._port} through this computer's firewall."
        ) + (f" Or try --address {others[0]}." if others else "")


def _qr_code(address: str) -> bytes:
    drawing = io.BytesIO()
    segno.make_qr(address).save(drawing, kind="svg", omitsize=True, light="white", border=3)
    return drawing.getvalue()
