"""Who may ask, and how much: plain ASGI middleware around every request."""

import hmac
import logging
import re
import traceback
from dataclasses import dataclass
from functools import lru_cache
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from graphnlp.errors import InputError

LARGEST_REQUEST = 10_000_000
LARGEST_UPLOAD = 100_000_000
"""Both in bytes."""
UPLOADS = "/months"
_SHORTEST_TOKEN = 16
_PAGES = ("/", "/docs", "/openapi.json")
_ASSETS = ("/static/", "/docs/static/")

_POLICY = (
    b"default-src 'none'; connect-src 'self'; img-src 'self' data:; base-uri 'none'; "
    b"form-action 'none'; frame-ancestors 'none'; style-src 'self'%s; script-src 'self'%s"
)
_STRICT = _POLICY % (b"", b"")
_FOR_SWAGGER = _POLICY % (b" 'unsafe-inline'", b" 'unsafe-inline'")
_HEADERS = [(b"cache-control", b"no-store"), (b"x-content-type-options", b"nosniff")]

_log = logging.getLogger("graphnlp.web")


@dataclass(frozen=True, kw_only=True)
class Access:
    host: str = "127.0.0.1"
    """The address to listen on."""
    names: tuple[str, ...] = ()
    """Other names that clients may call this server by."""
    token: str | None = None

    def __post_init__(self) -> None:
        if self.token is None and not self.is_local:
            raise InputError(
                "Serving other machines needs a token. "
                f"Set GRAPHNLP_TOKEN to a secret of at least {_SHORTEST_TOKEN} characters."
            )
        if self.token is not None and not re.fullmatch(f"[!-~]{{{_SHORTEST_TOKEN},}}", self.token):
            raise InputError(
                f"Set GRAPHNLP_TOKEN to at least {_SHORTEST_TOKEN} ASCII characters, no spaces."
            )

    @property
    def is_local(self) -> bool:
        return all(map(_is_loopback, (self.host, *self.names)))

    def answers_to(self, authority: str) -> bool:
        """Another site can point its own name at this server, but cannot borrow an IP address."""
        try:
            name = urlsplit(f"//{authority}").hostname or ""
            if _is_loopback(name) or name in map(str.lower, (self.host, *self.names)):
                return True
            ip_address(name)
        except ValueError:
            return False
        return not self.is_local


class Guard:
    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app, self._token = app, access.token
        self._answers_to = lru_cache(maxsize=64)(access.answers_to)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        policy = _FOR_SWAGGER if scope["path"] == "/docs" else _STRICT

        async def send_guarded(message: Message) -> None:
            if "status" in message:
                added = *_HEADERS, (b"content-security-policy", policy)
                message["headers"] = [*message.get("headers", ()), *added]
            await send(message)

        limit = LARGEST_UPLOAD if scope["path"] == UPLOADS else LARGEST_REQUEST
        try:
            self._check(scope, Headers(scope=scope), limit)
            await self._app(scope, _capped(receive, limit), send_guarded)
            return
        except HTTPException as refusal:
            answer = JSONResponse({"detail": refusal.detail}, refusal.status_code, refusal.headers)
        except Exception as error:
            # An exception's message can quote a comment, so only its type and place are logged.
            frames = "".join(traceback.format_tb(error.__traceback__))
            _log.error("A request failed with %s:\n%s", type(error).__name__, frames)
            answer = JSONResponse({"detail": "graphnlp failed. See the server's log."}, 500)
        await answer(scope, receive, send_guarded)

    def _check(self, scope: Scope, headers: Headers, limit: int) -> None:
        host, path = headers.get("host", ""), scope["path"]
        if not self._answers_to(host):
            raise HTTPException(403, "Unknown Host. Use the server's address, or --allow-host.")
        if headers.get("origin") not in (None, f"http://{host}", f"https://{host}"):
            raise HTTPException(403, "Requests from other sites are refused.")
        if scope["method"] == "GET" and (path in _PAGES or path.startswith(_ASSETS)):
            return  # these hold no data, and a link from anywhere may open them
        if headers.get("sec-fetch-site", "none") not in ("none", "same-origin"):
            raise HTTPException(403, "Requests from other sites are refused.")
        if self._token:
            scheme, _, given = headers.get("authorization", "").partition(" ")
            matches = hmac.compare_digest(given.encode(), self._token.encode())
            if scheme.lower() != "bearer" or not matches:
                remedy = "Send the server's token as Authorization: Bearer TOKEN."
                raise HTTPException(401, remedy, {"www-authenticate": "Bearer"})
        _check_size(int(headers.get("content-length", 0)), limit)


def _capped(receive: Receive, limit: int) -> Receive:
    """A chunked request declares no length, so its bytes are counted as they arrive."""
    size = 0

    async def counting() -> Message:
        nonlocal size
        message = await receive()
        size += len(message.get("body", b""))
        _check_size(size, limit)
        return message

    return counting


def _check_size(size: int, limit: int) -> None:
    if size > limit:
        raise HTTPException(413, f"The request is over {limit:,} bytes. Send it in parts.")


def _is_loopback(host: str) -> bool:
    try:
        return host.lower() == "localhost" or ip_address(host).is_loopback
    except ValueError:
        return False
