"""Listening on a port until told to stop."""

import socket
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path

from tabletop.errors import MissingExtra, TabletopError

try:
    import platformdirs
    import starlette  # noqa: F401
    import uvicorn
except ImportError as error:
    raise MissingExtra(error.name or "uvicorn", "web") from error

from tabletop.rpc.shelf import Shelf
from tabletop.web.app import Site
from tabletop.web.guard import Guard
from tabletop.web.store import Store

MAX_CONNECTIONS = 500


def usual_store() -> Path:
    return platformdirs.user_data_path("tabletop", appauthor=False) / "matches.sqlite3"


def serve(
    shelf: Shelf,
    path: Path,
    host: str | None,
    port: int,
    names: Sequence[str],
    on_ready: Callable[[str], object],
) -> None:
    """`names` are those that it also goes by. `on_ready` is given the owner's address."""
    with closing(Store(path, shelf)) as store, _listening(host or "127.0.0.1", port) as listener:
        is_open, is_everywhere = bool(host or names), host in ("0.0.0.0", "::")
        port, machine = listener.getsockname()[1], socket.gethostname()
        here = "localhost" if is_everywhere else host or "127.0.0.1"
        known = [*names, *([machine, f"{machine}.local"] if is_everywhere else [here])]
        site = Site(shelf, store, _address(known[0], port) if is_open else None)
        config = uvicorn.Config(
            Guard(site.app, known, is_open),
            log_level="warning",
            access_log=False,
            server_header=False,
            proxy_headers=False,
            lifespan="off",
            ws="none",
            limit_concurrency=MAX_CONNECTIONS,
            timeout_graceful_shutdown=5,
        )

        class Server(uvicorn.Server):
            async def startup(self, sockets: list[socket.socket] | None = None) -> None:
                await super().startup(sockets)
                on_ready(_address(here, port) + (f"#owner={store.owner_token}" if is_open else ""))

            async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
                site.stop()
                await super().shutdown(sockets)

        Server(config).run([listener])


def _address(name: str, port: int) -> str:
    return f"http://[{name}]:{port}/" if ":" in name else f"http://{name}:{port}/"


def _listening(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (while")[0].lower()
        advice = "Try another --port or --host."
        raise TabletopError(f"Cannot listen on {host}, port {port}: {cause}. {advice}") from error
    # Connections inherit this. Without it, each reply's body would wait 40 ms behind its head.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
