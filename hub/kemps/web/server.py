"""The routes of a party, and of a record on the screen."""

import asyncio
import socket
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from functools import partial
from typing import NamedTuple

from aiohttp import web

from kemps.api import sockets
from kemps.api.codec import decode, encode
from kemps.support.errors import UserError
from kemps.support.tasks import Tasks
from kemps.web import conversations
from kemps.web.access import Tokens, matches
from kemps.web.conversations import DrawnControls, DrawnHandset, Feed, RoomAccess
from kemps.web.invitation import Invitation
from kemps.web.network import LOOPBACK, is_loopback, listen
from kemps.web.page import Page, socket_route
from kemps.web.reach import Reach
from kemps.web.site import open_site, static_file

BODY_SECONDS = 5


class Addresses(NamedTuple):
    host: str  # holds the host's token
    screen: str | None = None
    join: str | None = None


@asynccontextmanager
async def serve(
    room: RoomAccess,
    reach: Reach,
    listener: socket.socket,
    drawn: DrawnHandset | None,
    tell: Callable[[str], None] = lambda news: None,
) -> AsyncIterator[Addresses]:
    """`tell` is given news of the way in, for the host's terminal."""
    tokens, feed, invitation = Tokens.of_this_user(), Feed(room), Invitation(reach, tell)
    drawn_pass = sockets.DrawnPass(drawn.id, tokens.drawn_handset) if drawn else None
    take_commands = partial(conversations.take_commands, room, invitation, tokens.host, drawn_pass)

    async def about(request: web.Request) -> web.Response:
        invitation.check(request)
        return _json(invitation.about)

    async def watch(page: Page) -> None:
        with invitation.admit(page):
            await feed.converse(page)

    routes = [
        web.get("/about", about),
        web.get("/feed", socket_route(watch)),
        web.get("/host", socket_route(take_commands)),
    ]
    if drawn:
        controls = DrawnControls(drawn, tokens.drawn_handset)
        routes.append(web.get("/handset", socket_route(controls.converse)))
    if reach.phones:
        routes += _routes_for_phones(room, invitation, tokens.host)

    async with open_site(routes, reach, listener) as port, Tasks() as tasks:
        if reach.phones:
            await invitation.open(port)
            tasks.start(invitation.keep_up())
        host = f"http://{LOOPBACK}:{port}/#{tokens.host}"
        yield Addresses(host, invitation.link(""), invitation.link("join"))


def _routes_for_phones(room: RoomAccess, invitation: Invitation, token: str) -> list[web.RouteDef]:
    phone_page = static_file("phone.html")

    async def join(request: web.Request) -> web.StreamResponse:
        if not is_loopback(request.remote):
            invitation.answer()
        return await phone_page(request)

    async def qr_code(request: web.Request) -> web.Response:
        invitation.check(request)
        return web.Response(body=invitation.qr_code, content_type="image/svg+xml")

    async def change(request: web.Request) -> web.Response:
        try:
            body = await asyncio.wait_for(request.json(), BODY_SECONDS)
            wanted = decode(sockets.InvitationChange, body)
        except TimeoutError:
            raise web.HTTPRequestTimeout from None
        except (ValueError, LookupError, RecursionError):
            raise web.HTTPBadRequest(text="Send {token}, with an address or new_code.") from None
        if not matches(wanted.token, token):
            raise web.HTTPForbidden(text="Only the host may change the invitation.")
        try:
            await invitation.change(wanted)
        except UserError as error:
            raise web.HTTPConflict(text=str(error)) from None
        return _json(invitation.about)

    return [
        web.get("/join", join),
        web.get("/join.svg", qr_code),
        web.post("/invitation", change),
        web.get("/phone", socket_route(partial(conversations.connect_phone, room, invitation))),
    ]


@asynccontextmanager
async def serve_record(
    hands: Sequence[sockets.RecordedHand], port: int | None
) -> AsyncIterator[str]:
    """For `kemps replay --screen`. Yields the address."""

    async def about(request: web.Request) -> web.Response:
        return _json(sockets.AboutRecord(len(hands)))

    async def hand(request: web.Request) -> web.Response:
        place = int(request.match_info["place"])
        if not 1 <= place <= len(hands):
            raise web.HTTPNotFound(text=f"The record has hands 1 to {len(hands)}.")
        return _json(hands[place - 1])

    routes = [web.get("/about", about), web.get("/hands/{place:[0-9]{1,9}}", hand)]
    with listen(port, lan=False) as listener:
        async with open_site(routes, Reach(port), listener) as port:
            yield f"http://{LOOPBACK}:{port}/"


def _json(answer: object) -> web.Response:
    return web.json_response(encode(answer))
