"""Who may reach a server: this computer, or whoever has the login; and never a page from another site."""

import base64
import hmac
import ipaddress
import os
import re
from dataclasses import dataclass, field
from typing import Self

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from rig.core.errors import InputError

SHORTEST_PASSWORD = 12  # guesses are not rationed, so it must outlast them
LARGEST_BODY = 1_000_000
_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9._-]+))(?::[0-9]{1,5})?")
_RESPONSE_HEADERS = {
    # Plotly writes style attributes, and saves a chart through a blob. No inline script runs.
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; "
    "frame-ancestors 'none'; form-action 'self'; base-uri 'none'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


@dataclass(frozen=True)
class Login:
    user: str
    password: str = field(repr=False)

    def __post_init__(self) -> None:
        if not self.user or len(self.password) < SHORTEST_PASSWORD:
            raise InputError(f"a login is USER:PASSWORD, with a password of at least {SHORTEST_PASSWORD} characters")

    @classmethod
    def from_environment(cls) -> Self | None:
        """From RIG_LOGIN. It is not a flag, which other users could read in the list of processes."""
        text = os.environ.get("RIG_LOGIN", "")
        user, _, password = text.partition(":")
        return cls(user, password) if text else None

    def admits(self, authorization: str) -> bool:
        scheme, _, token = authorization.partition(" ")
        expected = base64.b64encode(f"{self.user}:{self.password}".encode())
        return scheme.lower() == "basic" and hmac.compare_digest(token.strip().encode(), expected)


def is_loopback(host: str) -> bool:
    """No name is looked up, since whoever owns a name can point it at this computer."""
    try:
        return host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


class Guard:
    """Middleware around every route, WebSockets included. A route that changes anything must not answer GET."""

    def __init__(self, app: ASGIApp, login: Login | None) -> None:
        self._app, self._login = app, login

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _RESPONSE_HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        refusal = None if scope["type"] == "lifespan" else self._refusal(scope)
        if refusal and scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": 1008})
        else:
            await (refusal or self._app)(scope, receive, send_guarded)

    def _refusal(self, scope: Scope) -> Response | None:
        headers = Headers(scope=scope)
        host = _HOST.fullmatch(headers.get("host", "").lower())
        if host is None:
            return PlainTextResponse("The Host header is missing or malformed.", 400)
        if _from_another_site(scope, headers, host[0]):
            return PlainTextResponse("A page from another site may not use this server.", 403)
        if self._login is None:
            client, _ = scope.get("client") or ("", 0)
            if not (is_loopback(host[1] or host[2]) and is_loopback(client)):
                return PlainTextResponse("With no login set, this server answers only as localhost.", 403)
        elif not self._login.admits(headers.get("authorization", "")):
            return PlainTextResponse("Log in.", 401, {"WWW-Authenticate": 'Basic realm="rig", charset="UTF-8"'})
        if "transfer-encoding" in headers:
            return PlainTextResponse("A request must state its length.", 411)
        if int(headers.get("content-length", 0)) > LARGEST_BODY:
            return PlainTextResponse(f"A request may hold at most {LARGEST_BODY:,} bytes.", 413)
        return None


def _from_another_site(scope: Scope, headers: Headers, host: str) -> bool:
    """Another port of this computer is another site too."""
    if "origin" in headers and headers["origin"].lower() not in (f"http://{host}", f"https://{host}"):
        return True
    if headers.get("sec-fetch-site", "none") in ("none", "same-origin"):
        return False
    # A link to a record may be followed: the page that it came from cannot see what opens.
    request = (scope.get("method"), headers.get("sec-fetch-mode"), headers.get("sec-fetch-dest"))
    return request != ("GET", "navigate", "document")
