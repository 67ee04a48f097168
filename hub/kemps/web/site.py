"""A guarded web server with the pages on it. The party and the replay add their own routes."""

import asyncio
import logging
import socket
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

import fontpkg_arimo
from aiohttp import web
from aiohttp.http import HttpProcessingError
from aiohttp.typedefs import Handler

from kemps.web.access import add_headers, guard
from kemps.web.network import Door, Doorkeeper
from kemps.web.reach import Reach

STATIC = Path(__file__).with_name("static")
FONT = fontpkg_arimo.ROOT / "files" / "Arimo[wght].ttf"
MAX_REQUEST_BODY = 1024
IDLE_SECONDS = 15

# Not from `mimetypes`: on Windows it reads the registry, where .js is often wrong.
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".json": "application/json; charset=utf-8",
    ".svg": "image/svg+xml; charset=utf-8",
    ".ttf": "font/ttf",
}

_log = logging.getLogger(__name__)
# A malformed request, or a page that hangs up, needs no traceback in the host's terminal.
_THEIR_FAULT = (HttpProcessingError, ConnectionError)
_log.addFilter(lambda entry: not isinstance(entry.exc_info and entry.exc_info[1], _THEIR_FAULT))


def static_file(name: str | Path) -> Handler:
    """Read now, so that no request waits for the disk while presses are being stamped."""
    path = STATIC / name
    body = path.read_bytes()

    async def send(request: web.Request) -> web.Response:
        return web.Response(body=body, headers={"Content-Type": _TYPES[path.suffix]})

    return send


@asynccontextmanager
async def open_site(
    routes: Iterable[web.RouteDef], reach: Reach, listener: socket.socket
) -> AsyncIterator[int]:
    """Yields the port."""
    app = web.Application(middlewares=[guard(reach)], client_max_size=MAX_REQUEST_BODY)
    keeper = Doorkeeper(proxied=bool(reach.public_url))
    app.on_response_prepare.extend([add_headers, keeper.note_socket])
    files = (p.relative_to(STATIC).as_posix() for p in STATIC.rglob("*") if p.suffix in _TYPES)
    routes = [
        *(web.get(f"/static/{name}", static_file(name)) for name in files),
        web.get("/static/arimo.ttf", static_file(FONT)),
        web.get("/", static_file("table.html")),
        *routes,
    ]
    app.add_routes(routes)
    if reach.public_url and reach.public_url.path:
        app.add_routes(_under(reach.public_url.path, routes))

    runner = web.AppRunner(app, access_log=None, logger=_log, keepalive_timeout=IDLE_SECONDS)
    await runner.setup()
    server = runner.server
    assert server
    new_door = partial(Door, server, keeper)
    door = await asyncio.get_running_loop().create_server(new_door, sock=listener)
    try:
        yield listener.getsockname()[1]
    finally:
        door.close()
        for connection in server.connections:
            if connection.transport:
                connection.transport.abort()
        await runner.cleanup()


def _under(path: str, routes: Iterable[web.RouteDef]) -> list[web.RouteDef]:
    """Some proxies take the path off a request, and some leave it on."""

    async def add_slash(request: web.Request) -> web.Response:
        raise web.HTTPFound(request.rel_url.with_path(path + "/", keep_query=True))

    moved = (web.route(each.method, path + each.path, each.handler) for each in routes)
    return [*moved, web.get(path, add_slash)]
