"""What the owner of a server may call: the whole protocol, and what only a server has."""

import threading
from typing import Literal

from tabletop.engine.match import Match
from tabletop.engine.seen import seat_named
from tabletop.rpc.calls import Calls, Variants
from tabletop.rpc.faults import OverLimit
from tabletop.rpc.messages import Data
from tabletop.rpc.shelf import Shelf
from tabletop.web.store import Store
from tabletop.web.studies import Studies

MAX_HINTS = 2
_PREVIEW_DECISIONS = 240


class OwnerCalls(Calls):
    def __init__(self, shelf: Shelf, store: Store, studies: Studies, address: str | None) -> None:
        super().__init__(shelf, store)
        self._store, self._studies, self._address = store, studies, address
        self._hints = threading.Semaphore(MAX_HINTS)
        self._previews: dict[str, str] = {}

    def preview(self, *, game: str) -> Data:
        """A picture from the middle of a bot's game."""
        book = self._shelf.book(game)
        if book.name not in self._previews:
            first = Match.begin(book, seed=1)
            length = first.play_out(book.default_bot, limit=_PREVIEW_DECISIONS).decision
            middle = first.play_out(book.default_bot, limit=length // 2)
            self._previews[book.name] = str(book.svg(middle.seen_by(None).state))
        return {"svg": self._previews[book.name]}

    def wait(self, *, match: str, revision: int | None = None) -> Data:
        """A match's summary. Over HTTP it is held back while the match is at that `revision`."""
        about = self._store.summary(match)
        has_secrets = self._store.get(match).match.game.has_secrets
        links = {"links": self._store.links(match), "address": self._address}
        return about | {"has_secrets": has_secrets, "seat": None, **links}

    def invite(self, *, match: str, seats: tuple[str, ...]) -> Data:
        """Give these seats links, and end those of all others."""
        now = self._store.get(match).match
        named = dict.fromkeys(seat_named(seat, now) for seat in seats)
        self._store.invite(match, list(named))
        self._changed(match, lambda hosted: hosted, None)  # So that open pages look again.
        return {"links": self._store.links(match)}

    def hint(self, *, match: str, by: str | None = None) -> Data:
        if not self._hints.acquire(blocking=False):
            raise OverLimit(f"The limit is {MAX_HINTS} hints at a time: ask again in a moment.")
        try:
            return super().hint(match=match, by=by)
        finally:
            self._hints.release()

    def save(self, *, match: str) -> Data:
        return {"save": self._store.save(match)}

    def study(
        self, *, kind: Literal["check", "compare"], game: str, variants: Variants = ()
    ) -> Data:
        """Begin to check a game under some variants, or to compare it with the book."""
        return {"study": self._studies.begin(kind, self._shelf.game(game, variants))}

    def progress(self, *, study: str) -> Data:
        """How far a study has come, and its result if it has one."""
        return self._studies.progress(study)

    def cancel(self, *, study: str) -> Data:
        """Stop a study."""
        self._studies.cancel(study)
        return {}
