"""The routes: the page's files, the protocol's calls, and reports."""

import asyncio
import secrets
from contextlib import suppress
from functools import partial
from importlib.resources import files
from pathlib import PurePath

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from tabletop.errors import TabletopError
from tabletop.rpc import messages
from tabletop.rpc.faults import Forbidden, OverLimit
from tabletop.rpc.shelf import Shelf
from tabletop.web import guests
from tabletop.web.changes import Changes
from tabletop.web.owner import OwnerCalls
from tabletop.web.store import Link, Store
from tabletop.web.studies import Studies

_LONGEST_WAIT = 25.0
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_REPORT_POLICY = "default-src 'none'; style-src 'unsafe-inline'; sandbox; frame-ancestors 'self'"


class Site:
    """`address` is where friends reach it, if they may. The owner then needs a token."""

    def __init__(self, shelf: Shelf, store: Store, address: str | None) -> None:
        self._store, self._is_open = store, address is not None
        self._studies, self._changes = Studies(), Changes()
        self._calls = OwnerCalls(shelf, store, self._studies, address)
        store.on_change = self._changes.tell
        self._files = {
            file.name: (file.read_bytes(), kind)
            for file in (files("tabletop.web") / "page").iterdir()
            if (kind := _TYPES.get(PurePath(file.name).suffix))
        }
        self.app = Starlette(
            routes=[
                Route("/rpc", self._rpc, methods=["POST"]),
                Route("/reports/{id}", self._report),
                Route("/", self._file),
                Route("/{name}", self._file),
            ]
        )

    def stop(self) -> None:
        self._changes.tell()
        self._studies.close()

    async def _file(self, request: Request) -> Response:
        if found := self._files.get(request.path_params.get("name", "index.html")):
            return Response(found[0], media_type=found[1])
        return PlainTextResponse("There is no such page.", 404)

    async def _report(self, request: Request) -> Response:
        if html := self._studies.report(request.path_params["id"]):
            return Response(html, 200, {"content-security-policy": _REPORT_POLICY}, "text/html")
        return PlainTextResponse("There is no such report. A restart forgets them all.", 404)

    async def _rpc(self, request: Request) -> Response:
        token = request.headers.get("authorization", "").removeprefix("Bearer ")
        try:
            link = await self._link(token)
            body = await _body(request, guests.MAX_MESSAGE if link else messages.MAX_MESSAGE)
            if await self._waited(body, link):
                link = await self._link(token)  # It may have been ended meanwhile.
        except TabletopError as error:
            status = {Forbidden: 403, OverLimit: 413}.get(type(error), 500)
            return Response(messages.refusal(error), status, media_type="application/json")
        except ClientDisconnect:
            return Response(status_code=400)
        call = partial(messages.dispatch, self._calls)
        if link:
            call = partial(guests.call, self._calls, link)
        reply = await run_in_threadpool(messages.answer, body, call, batches=not link)
        return Response(reply, 200 if reply else 204, media_type="application/json")

    async def _link(self, token: str) -> Link | None:
        """None for the owner."""
        if not (token or self._is_open):
            return None
        if secrets.compare_digest(token.encode(), self._store.owner_token.encode()):
            return None
        if token and (link := await run_in_threadpool(self._store.link, token)):
            return link
        if token:
            raise Forbidden("This link does not work, or no longer does. Ask for a new one.")
        raise Forbidden("Open the whole address that `tabletop serve` printed, or a seat's link.")

    async def _waited(self, body: bytes, link: Link | None) -> bool:
        """Hold back a call of `wait`, without a thread. Any fault is for the call to report."""
        if len(body) > guests.MAX_MESSAGE or b'"wait"' not in body:
            return False
        with suppress(TabletopError, TimeoutError):
            method, params = messages.request(messages.parsed(body))
            id = link.match if link else str(params.get("match"))
            with self._changes.watching(id) as changed:
                about = await run_in_threadpool(self._store.summary, id)
                if (method, params.get("revision")) == ("wait", about["revision"]):
                    await asyncio.wait_for(changed.wait(), _LONGEST_WAIT)
        return True


async def _body(request: Request, limit: int) -> bytes:
    if int(request.headers.get("content-length", 0)) > limit:
        raise messages.too_large(limit)
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            raise messages.too_large(limit)
    return bytes(body)
