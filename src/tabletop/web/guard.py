"""Keeps other sites' pages from driving the server, and ours from loading anything else."""

import ipaddress
from collections.abc import Iterable
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_HEADERS = {
    "content-security-policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
        "connect-src 'self'; frame-src 'self'; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'"
    ),
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    "cache-control": "no-store",
}


class Guard:
    """A site can point its own name at this machine, so `Host` must be a name that we know.

    An address cannot be borrowed so, and a server that is open to others takes any.
    """

    def __init__(self, app: ASGIApp, names: Iterable[str], is_open: bool) -> None:
        self._app, self._is_open = app, is_open
        self._names = {"localhost", *(name.lower() for name in names)}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        objection = self._objection(Headers(scope=scope)) if scope["type"] == "http" else None
        app = PlainTextResponse(objection, 403) if objection else self._app
        await app(scope, receive, with_headers)

    def _objection(self, headers: Headers) -> str | None:
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        if not self._is_ours(host):
            return "This server does not go by that name. If it should, give it --allow-host."
        if origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}"):
            return "Only this server's own page may call it."
        return None

    def _is_ours(self, host: str) -> bool:
        try:
            name = urlsplit(f"//{host}").hostname or ""
            return name in self._names or ipaddress.ip_address(name).is_loopback or self._is_open
        except ValueError:
            return False
