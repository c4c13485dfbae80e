"""A match as one seat sees it."""

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from attrs import evolve

from tabletop._internal.text import find, id_among
from tabletop.dice import Seeded
from tabletop.dice.audiences import told_to
from tabletop.engine.history import Amended, Played
from tabletop.engine.ruleset import Outcome, Prompt
from tabletop.engine.view import View

if TYPE_CHECKING:
    from tabletop.engine.game import Game
    from tabletop.engine.match import Match

S = TypeVar("S")
A = TypeVar("A")

SECRET = "(a secret choice)"
"""The text of an action that a seat may not know."""


class Seen(Generic[S, A]):
    """All that one seat may know of a match. `match.seen_by(seat)` gives it.

    >>> from tabletop import Match
    >>> from tabletop.lowgood import mass
    >>> match = Match.begin(mass.game()).play("next dragon")
    >>> [match.seen_by(seat).history[0].action for seat in "ab"]
    ['next Dragon', '(a secret choice)']
    """

    def __init__(self, match: "Match[S, A, Any]", seat: str | None) -> None:
        self._match, self._game = match, match.game
        self._seat = None if seat is None else seat_named(seat, match)

    @property
    def seat(self) -> str | None:
        return self._seat

    @cached_property
    def state(self) -> S:
        """The seat's observation: the state, with what it cannot see blanked."""
        return self._game.observe(self._match.state, self._seat)

    @property
    def view(self) -> View:
        return self._game.view(self.state)

    @property
    def events(self) -> tuple[object, ...]:
        """Those of the latest step that the seat may learn of."""
        return _events(self._match, self._seat)

    @property
    def actor(self) -> str | None:
        return self._match.actor

    @property
    def outcome(self) -> Outcome | None:
        return self._match.outcome

    @property
    def legal_actions(self) -> tuple[A, ...]:
        """What the seat may do now, which is nothing while another decides."""
        return self._match.legal_actions if self.actor == self._seat else ()

    @property
    def prompt(self) -> Prompt[A]:
        if self.legal_actions:
            return self._game.prompt(self.state)
        return Prompt(f"Waiting for {self.actor}." if self.actor else "The game is over.")

    @cached_property
    def history(self) -> tuple[Played | Amended, ...]:
        """The decisions and amendments, less others' secrets and all that would tell of the dice.

        In a game with secrets it replays the match, and so can raise HistoryError.
        """
        if self._game.has_secrets:
            return tuple(self._without_secrets())
        return tuple(
            Played(entry.action) if isinstance(entry, Played) else entry
            for entry in self._match.history
            if isinstance(entry, Played | Amended)
        )

    def _without_secrets(self) -> Iterator[Played | Amended]:
        steps = pairwise(self._match.replay())
        for entry, (before, after) in zip(self._match.history, steps, strict=True):
            if isinstance(entry, Played):
                action = before.game.parse_action(before.state, entry.action)
                yield Played(as_told(before, action, self._seat))
            elif isinstance(entry, Amended):
                yield _observed(entry, after, self._seat)

    def journal(self) -> tuple[str, ...]:
        """As the match's, from the events that the seat may learn of."""
        write = self._game.ruleset.journal
        events = (e for past in self._match.replay() for e in _events(past, self._seat))
        return tuple(write(events)) if write else ()

    def as_data(self, *, pictures: bool = False) -> dict[str, Any]:
        """The position, the question, the actions and the latest events, fit for `json.dumps`.

        With `pictures`, boards and sheets also come drawn in SVG.
        """
        from tabletop.engine.seen_data import as_data

        return as_data(self, self._match, pictures)

    def __repr__(self) -> str:
        return f"<{self._match!r} as {self._seat or 'an onlooker'} sees it>"


def opening_seats(game: "Game[Any, Any, Any]", setup: Any) -> tuple[str, ...]:
    """The seats of a game from that setup, before any match has begun."""
    return game.seats(game.start(Seeded(0), setup=setup)[0])


def seat_named(name: str, match: "Match[Any, Any, Any]") -> str:
    """In any spelling. A game with an `actor` and no `seats` may have a seat of any name."""
    seats, ruleset = match.game.seats(match.state), match.game.ruleset
    if ruleset.actor and not ruleset.seats:
        return find(name, seats) or name
    return id_among(name, seats, "seat")


def as_told(match: "Match[Any, Any, Any]", action: Any, seat: str | None) -> str:
    """An action that is about to be played, as the seat may know it."""
    is_hidden = seat != match.actor and match.game.is_secret(match.state, action)
    return SECRET if is_hidden else str(action)


def _events(match: "Match[Any, Any, Any]", seat: str | None) -> tuple[object, ...]:
    told = told_to(seat, match.events)
    return tuple(_observed(e, match, seat) if isinstance(e, Amended) else e for e in told)


def _observed(entry: Amended, match: "Match[Any, Any, Any]", seat: str | None) -> Amended:
    if entry.state is None:
        return entry
    return evolve(entry, state=match.game.observe(entry.state, seat))
