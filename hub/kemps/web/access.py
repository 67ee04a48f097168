"""Who may do what: the tokens, the room code, and the guard that keeps other sites out."""

import contextlib
import hashlib
import hmac
import os
import re
import secrets
import socket
from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from kemps.support import folders
from kemps.support.errors import UserError
from kemps.support.phrases import phrase
from kemps.web.network import is_loopback
from kemps.web.reach import Reach

_TOKEN = re.compile("[0-9a-f]{32}")
_TOKEN_EDITION = 2  # raising it retires every token that has been given out

# No vowels, so no words, and nothing that is read as something else. Nine of them are 41 bits:
# too many to try, with no limit on tries by which a stranger could lock the guests out.
_CODE_LETTERS = "BCDFGHJKMNPQRTVWXZ234679"
_CODE = re.compile("-".join([f"[{_CODE_LETTERS}]{{3}}"] * 3))


class Tokens(NamedTuple):
    """They outlive the hub, so that open pages get back in after a restart."""

    host: str
    drawn_handset: str

    @classmethod
    def of_this_user(cls) -> "Tokens":
        secret = _secret("screen-secret", _TOKEN, secrets.token_hex(16)).encode()
        uses = (f"{use} {_TOKEN_EDITION}".encode() for use in cls._fields)
        keys = (hmac.digest(secret, use, "sha256") for use in uses)
        return cls(*(key.hex()[:32] for key in keys))


def matches(offered: object, token: str) -> bool:
    return _is_token(offered) and hmac.compare_digest(str(offered), token)


def phone_id(token: object) -> str | None:
    """A phone makes up its own token. The id is public, and does not give the token away."""
    if not _is_token(token):
        return None
    return "phone-" + hashlib.sha256(str(token).encode()).hexdigest()[:24]


def _is_token(text: object) -> bool:
    return isinstance(text, str) and bool(_TOKEN.fullmatch(text))


class RoomCode:
    """What a guest needs under --public-url. Like the tokens, it outlives the hub."""

    _FILE = "room-code"

    def __init__(self) -> None:
        self.text = _secret(self._FILE, _CODE, _new_code())

    def change(self) -> None:
        """The old code dies even if the new one is not saved. Raises UserError if it may not."""
        self.text, path = _new_code(), folders.config_dir() / self._FILE
        try:
            folders.write_private(path, self.text + "\n")
        except UserError:
            try:
                path.unlink(missing_ok=True)  # a full disk allows that
            except OSError:
                raise UserError(
                    phrase(
                        "The old room code cannot be erased. Delete {path} before the next start.",
                        path=path,
                    )
                ) from None

    def fits(self, offered: str) -> bool:
        """As someone might type it: in either case, with or without its dashes."""
        typed = re.sub("[^0-9A-Z]", "", offered.upper())
        return hmac.compare_digest(typed, self.text.replace("-", ""))


def _new_code() -> str:
    return "-".join("".join(secrets.choice(_CODE_LETTERS) for _ in range(3)) for _ in range(3))


def _secret(name: str, form: re.Pattern[str], new: str) -> str:
    """The one that is kept under that name, or else the new one.

    One in a folder that cannot be written to is not trusted: it could not have been withdrawn.
    """
    path = folders.config_dir() / name
    with contextlib.suppress(OSError, UnicodeError):
        kept = path.read_text("ascii").strip()
        if form.fullmatch(kept) and os.access(path.parent, os.W_OK):
            return kept
    with contextlib.suppress(UserError):  # then it lasts only until the hub stops
        folders.write_private(path, new + "\n")
    return new


def guard(reach: Reach) -> Middleware:
    computer = socket.gethostname().lower()
    own_names = {computer, computer.partition(".")[0] + ".local", reach.address}
    public = reach.public_url

    def is_ours(name: str) -> bool:
        if _names_loopback(name) or (public and name == public.name):
            return True
        # A stranger's DNS can point a name here, but a bare address is only ever itself.
        return reach.lan and (name in own_names or _is_address(name))

    @web.middleware
    async def check(request: web.Request, handler: Handler) -> web.StreamResponse:
        if not is_ours(_requested_name(request)):
            raise web.HTTPForbidden(text="Open the address that the hub printed.")
        origin = request.headers.get("Origin", _origin(request))
        if origin != _origin(request) and not (public and origin == public.origin):
            raise web.HTTPForbidden(text="Only the hub's own pages may ask this.")
        return await handler(request)

    return check


async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers["Content-Security-Policy"] = (
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "object-src 'none'; require-trusted-types-for 'script'"
    )
    response.headers["Cross-Origin-Resource-Policy"] = "same-origin"
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "same-origin"
    response.headers["Cache-Control"] = "no-store"


def _origin(request: web.Request) -> str:
    return f"http://{request.headers.get('Host')}"


def _requested_name(request: web.Request) -> str:
    try:
        return urlsplit(f"//{request.headers.get('Host', '')}").hostname or ""
    except ValueError:
        return ""


def _names_loopback(name: str) -> bool:
    return name == "localhost" or is_loopback(name)


def _is_address(name: str) -> bool:
    try:
        ip_address(name)
    except ValueError:
        return False
    return True
