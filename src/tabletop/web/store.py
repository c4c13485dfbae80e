"""Matches and seats' links in SQLite. A change is on the disk before its method returns."""

import json
import re
import secrets
import sqlite3
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from tabletop.engine.saves import dumps
from tabletop.errors import FileError
from tabletop.frozen import FrozenMap
from tabletop.rpc.hosted import Hosted
from tabletop.rpc.matches import MAX_MATCHES, summary, too_many, unknown
from tabletop.rpc.shelf import Shelf

FORMAT = 1

_OURS = int.from_bytes(b"TTop")
_KEPT_OPEN = 64
_TABLES = f"""
BEGIN;
CREATE TABLE matches (
    id INTEGER PRIMARY KEY AUTOINCREMENT, changed REAL NOT NULL, summary TEXT NOT NULL,
    save TEXT NOT NULL
);
CREATE TABLE links (
    token TEXT PRIMARY KEY, match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    seat TEXT NOT NULL, UNIQUE (match, seat)
);
CREATE TABLE owner (token TEXT NOT NULL);
PRAGMA application_id = {_OURS};
PRAGMA user_version = {FORMAT};
COMMIT;
"""


class Link(NamedTuple):
    """All that a friend's token gives."""

    match: str
    seat: str


def new_token() -> str:
    return secrets.token_urlsafe(24)


class Store:
    """One process holds the file, so the matches last used can stay open in memory."""

    def __init__(self, path: Path, shelf: Shelf, limit: int = MAX_MATCHES) -> None:
        self._path, self._shelf, self._limit = path, shelf, limit
        self._lock = threading.RLock()
        self._open: OrderedDict[str, Hosted] = OrderedDict()
        self.on_change: Callable[[str], object] = str
        """It is told the id of each match that has changed, in the thread that changed it."""
        with self._held():
            path.parent.mkdir(parents=True, exist_ok=True)
            if not path.exists():
                path.touch(0o600)  # It holds tokens, and every secret of every game.
            self._db = sqlite3.connect(path, 0, isolation_level=None, check_same_thread=False)
            try:
                self._prepare()
            except BaseException:
                self._db.close()
                raise

    def _prepare(self) -> None:
        self._run("PRAGMA locking_mode = EXCLUSIVE")
        is_new = not self._run("SELECT 1 FROM sqlite_master")
        if not is_new and self._run("PRAGMA application_id") != [(_OURS,)]:
            raise FileError(f"{self._path} is not a store of tabletop's.")
        [(found,)] = self._run("PRAGMA user_version")
        if found > FORMAT:
            raise FileError(
                f"{self._path} is in format {found}, from a newer tabletop. "
                f"This one reads up to format {FORMAT}: upgrade it."
            )
        for setting in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
            self._run(f"PRAGMA {setting}")
        if is_new:
            self._db.executescript(_TABLES)
        self._run("INSERT INTO owner SELECT ? WHERE NOT EXISTS (SELECT 1 FROM owner)", new_token())
        [(self.owner_token,)] = self._run("SELECT token FROM owner")

    @contextmanager
    def _held(self) -> Iterator[None]:
        try:
            with self._lock:
                yield
        except (sqlite3.Error, OSError) as error:
            is_busy = getattr(error, "sqlite_errorname", "") == "SQLITE_BUSY"
            cause = "another server is using it" if is_busy else error
            raise FileError(f"Cannot use the store {self._path}: {cause}.") from error

    def _run(self, sql: str, *values: object) -> list[Any]:
        with self._held():
            return self._db.execute(sql, values).fetchall()

    def _column(self, name: str, id: str) -> Any:
        if not (rows := self._run(f"SELECT {name} FROM matches WHERE id = ?", _number(id))):
            raise unknown(id)
        return rows[0][0]

    def close(self) -> None:
        with self._held():
            self._db.close()

    def add(self, hosted: Hosted) -> str:
        row = _row(hosted)
        with self._lock:
            if self._run("SELECT count(*) FROM matches")[0][0] >= self._limit:
                raise too_many(self._limit)
            self._run("INSERT INTO matches (changed, summary, save) VALUES (?, ?, ?)", *row)
            id = str(self._run("SELECT last_insert_rowid()")[0][0])
            self._keep(id, hosted)
        return id

    def get(self, id: str) -> Hosted:
        while True:
            with self._lock:
                if id in self._open:
                    return self._keep(id, self._open[id])
                about, save = self.summary(id), self.save(id)
            match = self._shelf.load(save, about["game"])  # Others may play meanwhile.
            with self._lock:
                if id not in self._open and self.summary(id) == about:
                    return self._keep(
                        id, Hosted(match, FrozenMap(about["bots"]), about["revision"])
                    )

    def put(self, id: str, hosted: Hosted) -> None:
        row = _row(hosted)
        with self._lock:
            sql = "UPDATE matches SET changed = ?, summary = ?, save = ? WHERE id = ?"
            self._run(sql, *row, _number(id))
            self._keep(id, hosted)
        self.on_change(id)

    def _keep(self, id: str, hosted: Hosted) -> Hosted:
        self._open[id] = hosted
        self._open.move_to_end(id)
        if len(self._open) > _KEPT_OPEN:
            self._open.popitem(last=False)
        return hosted

    def remove(self, id: str) -> None:
        with self._lock:
            self._column("id", id)
            self._run("DELETE FROM matches WHERE id = ?", _number(id))
            self._open.pop(id, None)
        self.on_change(id)

    def save(self, id: str) -> str:
        """As it was stored, even if its game or a variant's code is not on offer today."""
        return str(self._column("save", id))

    def summary(self, id: str) -> dict[str, Any]:
        return {"match": id, **json.loads(self._column("summary", id))}

    def summaries(self) -> list[dict[str, Any]]:
        rows = self._run("SELECT id, summary FROM matches ORDER BY changed DESC")
        return [{"match": str(id), **json.loads(text)} for id, text in rows]

    def links(self, id: str) -> dict[str, str]:
        """Each token by its seat."""
        rows = self._run("SELECT seat, token FROM links WHERE match = ?", _number(id))
        return {json.loads(seat): token for seat, token in rows}

    def link(self, token: str) -> Link | None:
        rows = self._run("SELECT match, seat FROM links WHERE token = ?", token)
        return Link(str(rows[0][0]), json.loads(rows[0][1])) if rows else None

    def invite(self, id: str, seats: list[str]) -> None:
        """Those seats keep their links, or get new ones. The links of all others end."""
        with self._held(), self._db:
            self._run("BEGIN")
            tokens = self.links(id)
            self._run("DELETE FROM links WHERE match = ?", self._column("id", id))
            for seat in seats:
                token = tokens.get(seat) or new_token()
                self._run("INSERT INTO links VALUES (?, ?, ?)", token, id, json.dumps(seat))


def _number(id: str) -> int:
    """Only one spelling, or a match could have two locks and two places in memory."""
    if not re.fullmatch("[1-9][0-9]{0,15}", id):
        raise unknown(id)
    return int(id)


def _row(hosted: Hosted) -> tuple[float, str, str]:
    return time.time(), json.dumps(summary(hosted)), dumps(hosted.match)
