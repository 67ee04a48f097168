"""The listening socket, and how many may connect to it."""

import asyncio
import socket
import sys
from collections.abc import Iterable
from ipaddress import ip_address
from typing import cast
from weakref import WeakSet

from aiohttp import web

from kemps.support.errors import UserError

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8765

# Counted apart, so that nobody on the LAN can lock the host out.
MAX_LOCAL_CONNECTIONS = 96
MAX_LAN_CONNECTIONS = 128
MAX_CONNECTIONS_PER_DEVICE = 20
# A proxy is one address for everyone, and opens a connection for each file that a page asks for.
MAX_PROXIED_CONNECTIONS = 200

_PORTS_TRIED = 20


def listen(port: int | None, lan: bool) -> socket.socket:
    """Without a port: the usual one, or the next that is free."""
    ports = range(USUAL_PORT, USUAL_PORT + _PORTS_TRIED) if port is None else [port]
    for candidate in ports:
        try:
            if sys.platform != "linux":
                _check_unshared(candidate)
            return socket.create_server(("" if lan else LOOPBACK, candidate))
        except OSError as error:
            # Not os.strerror, which does not know the numbers of Windows' sockets.
            cause = str(error.strerror or error).partition(" (while ")[0].rstrip(".")
    tried = f"ports {ports[0]} to {ports[-1]}" if port is None else f"port {port}"
    raise UserError(f"Cannot listen on {tried}: {cause}. Choose another with --port.")


def _check_unshared(port: int) -> None:
    """macOS and Windows let one program have a port on every address, and another on loopback."""
    for address in ("", LOOPBACK):
        with socket.socket() as probe:
            if sys.platform != "win32":  # past a hub that has just stopped. Windows would share
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, True)
            probe.bind((address, port))


def is_loopback(address: str | None) -> bool:
    try:
        return ip_address(address or "").is_loopback
    except ValueError:
        return False


def has_room(newcomer: str, connected: Iterable[str], proxied: bool = False) -> bool:
    local = is_loopback(newcomer)
    alike = [address for address in connected if is_loopback(address) == local]
    if proxied:
        return len(alike) < MAX_PROXIED_CONNECTIONS
    if local:
        return len(alike) < MAX_LOCAL_CONNECTIONS
    return len(alike) < MAX_LAN_CONNECTIONS and alike.count(newcomer) < MAX_CONNECTIONS_PER_DEVICE


class Doorkeeper:
    """Lets a connection in if there is room for it, or if room can be made.

    A request is over in a moment, so the oldest gives way. A page's socket does not.
    """

    def __init__(self, *, proxied: bool) -> None:
        self._proxied = proxied
        self._sockets: WeakSet[asyncio.BaseTransport] = WeakSet()

    async def note_socket(self, request: web.Request, response: web.StreamResponse) -> None:
        if isinstance(response, web.WebSocketResponse) and request.transport:
            self._sockets.add(request.transport)

    def admits(self, newcomer: str, connected: Iterable[asyncio.Transport | None]) -> bool:
        others = {each: _address_of(each) for each in connected if each and not each.is_closing()}
        if has_room(newcomer, others.values(), self._proxied):
            return True
        for transport, address in others.items():
            if address == newcomer and transport not in self._sockets:
                transport.abort()
                return True
        return False


class Door(asyncio.Protocol):
    """Hands a new connection to the web server, or drops it."""

    def __init__(self, server: web.Server, keeper: Doorkeeper) -> None:
        self._server = server
        self._keeper = keeper

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        connected = (each.transport for each in self._server.connections)
        if self._keeper.admits(_address_of(transport), connected):
            handler = self._server()
            transport.set_protocol(handler)
            handler.connection_made(transport)
        else:
            cast(asyncio.Transport, transport).abort()


def _address_of(transport: asyncio.BaseTransport) -> str:
    return str((transport.get_extra_info("peername") or [""])[0])
