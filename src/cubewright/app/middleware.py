"""Access control, security headers, the limit on request bodies, and the timer's priority."""

import asyncio
import secrets
from collections.abc import Mapping
from ipaddress import ip_address

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.types import Message as AsgiMessage
from starlette.websockets import WebSocketClose

from cubewright.app.error_handlers import HttpError, build_error_response
from cubewright.app.lan import OWNER_KEY
from cubewright.app.peer_account import OwnerCheck
from cubewright.i18n import Message

MAX_BODY_BYTES = 1_000_000

_COOKIE_MAX_AGE_SECONDS = 365 * 24 * 3600
_WEBSOCKET_POLICY_VIOLATION = 1008
_SECURITY_HEADERS = {
    "content-security-policy": (
        "default-src 'self'; img-src 'self' data: blob:; media-src 'self' blob:;"
        " style-src 'self' 'unsafe-inline'; object-src 'none'; base-uri 'none';"
        " form-action 'self'; frame-ancestors 'none'"
    ),
    "cross-origin-resource-policy": "same-origin",
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
}


class AccessControlMiddleware:
    """Rejects other origins and, if there is a `secret`, unauthenticated clients.

    The secret's cookie authenticates a client. Without `lan`, so does the owner's account.
    """

    def __init__(self, app: ASGIApp, secret: str | None, lan: bool) -> None:
        self._app, self._secret, self._lan = app, secret, lan
        self._owner_check = OwnerCheck()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":  # sent by the server, not by a client
            await self._app(scope, receive, send)
            return

        async def send_with_headers(message: AsgiMessage) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _SECURITY_HEADERS.items():
                    headers.setdefault(name, value)
                headers.setdefault("cache-control", _get_cache_control(scope, message["status"]))
            await send(message)

        connection = HTTPConnection(scope)  # raises for a scope other than HTTP and WebSocket
        handler: ASGIApp | None = self._check_origin(connection)
        handler = handler or await self._authenticate(connection)
        if handler and scope["type"] == "websocket":
            handler = WebSocketClose(_WEBSOCKET_POLICY_VIOLATION)
        await (handler or self._app)(scope, receive, send_with_headers)

    def _check_origin(self, connection: HTTPConnection) -> Response | None:
        host = connection.headers.get("host", "")
        if not self._is_allowed_host(host):
            message = Message(
                "host_not_allowed", "Cubewright answers only at the address that it printed"
            )
            return _build_denial(connection, message)
        is_cross_origin = connection.headers.get("origin") not in (None, f"http://{host}")
        # Links and images carry no Origin. They may open a page, but not call the API.
        is_cross_site = connection.headers.get("sec-fetch-site") in ("cross-site", "same-site")
        if is_cross_origin or (is_cross_site and _is_api(connection.scope)):
            message = Message("origin_not_allowed", "other web pages may not use Cubewright")
            return _build_denial(connection, message)
        return None

    def _is_allowed_host(self, host: str) -> bool:
        """Domain names are rejected, to prevent DNS rebinding."""
        name = host.partition(":")[0].lower()
        try:
            return name == "localhost" or ip_address(name).is_loopback or self._lan
        except ValueError:
            return False

    async def _authenticate(self, connection: HTTPConnection) -> Response | None:
        """Return the response that replaces the app's, or None to let the request through."""
        if self._secret is None:
            return None
        # Cookies ignore ports, and one machine may serve two histories.
        cookie_name = f"cubewright-{connection.scope['server'][1]}"
        key = connection.query_params.get("key") if connection.scope["path"] == "/" else None
        if self._is_secret(key) or (key == OWNER_KEY and await self._is_owner(connection)):
            redirect = RedirectResponse("/", 303)  # removes the key from the address bar
            redirect.set_cookie(
                cookie_name, self._secret, _COOKIE_MAX_AGE_SECONDS, httponly=True, samesite="lax"
            )
            return redirect
        if self._is_secret(connection.cookies.get(cookie_name)):
            return None
        if not self._lan and await self._is_owner(connection):
            return None
        message = Message(
            "not_authenticated", "open the link with the key that Cubewright printed at its start"
        )
        return _build_denial(connection, message)

    def _is_secret(self, value: str | None) -> bool:
        return secrets.compare_digest((value or "").encode(), (self._secret or "").encode())

    async def _is_owner(self, connection: HTTPConnection) -> bool:
        client, server = connection.scope["client"], connection.scope["server"]
        return bool(client) and await self._owner_check.is_owner(tuple(client), tuple(server))


class BodyLimitMiddleware:
    """Rejects a body as soon as it exceeds the limit of its path, by default `MAX_BODY_BYTES`."""

    def __init__(self, app: ASGIApp, limits_by_path: Mapping[str, int]) -> None:
        self._app, self._limits_by_path = app, limits_by_path

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        limit = self._limits_by_path.get(scope["path"], MAX_BODY_BYTES)
        too_large = Message(
            "body_too_large",
            "the request exceeds the limit of {limit_mb:g} MB",
            limit_mb=limit / 1e6,
        )
        if int(HTTPConnection(scope).headers.get("content-length", 0)) > limit:
            await build_error_response(413, too_large)(scope, receive, send)
            return
        byte_count = 0

        async def receive_within_limit() -> AsgiMessage:
            nonlocal byte_count
            message = await receive()
            byte_count += len(
                message.get("body") or message.get("bytes") or message.get("text") or ""
            )
            if byte_count > limit:
                raise HttpError(413, too_large)
            return message

        await self._app(scope, receive_within_limit, send)


class PriorityMiddleware:
    """Starts requests one at a time, but a solve's at once, so that it overtakes a burst."""

    def __init__(self, app: ASGIApp) -> None:
        self._app, self._admission = app, asyncio.Lock()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and not scope["path"].startswith("/api/solves/"):
            async with self._admission:
                await asyncio.sleep(0)  # the event loop polls its sockets
        await self._app(scope, receive, send)


def _build_denial(connection: HTTPConnection, message: Message) -> Response:
    """A browser that opens a page gets the sentence alone."""
    if "text/html" in connection.headers.get("accept", "") and not _is_api(connection.scope):
        return PlainTextResponse(f"{str(message)[0].upper()}{str(message)[1:]}\n", 403)
    return build_error_response(403, message)


def _get_cache_control(scope: Scope, status_code: int) -> str:
    if status_code in (200, 304) and scope["path"].startswith("/static/chunks/"):
        return "private, max-age=31536000, immutable"  # the file name has a hash of the content
    return "no-store" if _is_api(scope) else "no-cache"


def _is_api(scope: Scope) -> bool:
    return bool(scope["path"].startswith("/api/"))
