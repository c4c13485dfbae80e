"""Who has won a game that is over, and what each seat has scored."""

from collections.abc import Collection, Sequence
from math import isfinite
from numbers import Real
from typing import TYPE_CHECKING, Any, TypeAlias

from tabletop._internal.text import quote, suggest
from tabletop.dice import Seeded
from tabletop.engine.ruleset import Outcome
from tabletop.errors import InvalidValue

if TYPE_CHECKING:
    from tabletop.engine.game import Game

AnyGame: TypeAlias = "Game[Any, Any, Any]"


class UnknownSides(InvalidValue):
    """A game of many seats says that some are `opposed`, but not which."""


def with_winners(game: AnyGame, state: Any, outcome: Outcome) -> Outcome:
    if outcome.winners:
        _check_seats(outcome.winners, game, state, "winners")
        return outcome
    given = _given_scores(game, state)
    if len(set(given.values())) > 1:
        winners = tuple(seat for seat, score in given.items() if score == max(given.values()))
    else:
        winners = winning_side(game, state, outcome.name) or ()
    return Outcome(outcome.name, outcome.detail, winners=winners) if winners else outcome


def scores(game: AnyGame, state: Any) -> dict[str, float]:
    if (outcome := game.outcome(state)) is None:
        raise InvalidValue("There are no scores until the game is over.")
    if game.ruleset.scores:
        return _given_scores(game, state)
    seats = _seats(game, state)
    if not seats or (not outcome.winners and winning_side(game, state, outcome.name) is None):
        raise UnknownSides(
            f"{game.name} does not say which seats are on which side. Give its ruleset `seats`, "
            "and `opponents` or `scores`, or its Outcome `winners`."
        )
    return plain_scores(seats, outcome.winners, outcome.name)


def _seats(game: AnyGame, state: Any) -> tuple[str, ...]:
    """Empty if they cannot be known. A game that lists none may have no actor at its end."""
    code = game._code
    if code.seats:
        return game.seats(state)
    try:
        return () if code.actor and (code.opposed or code.opponents) else game.seats(state)
    except Exception:
        return ()


def plain_scores(seats: Sequence[str], winners: Collection[str], name: str) -> dict[str, float]:
    others = -1 if winners or name == "loss" else 0
    return {seat: 1 if seat in winners else others for seat in seats}


def winning_side(game: AnyGame, state: Any, name: str) -> tuple[str, ...] | None:
    """The seats that an outcome of that name favours, or None if the game does not say."""
    if name not in ("win", "loss"):
        return ()
    code, seats = game._code, _seats(game, state)
    if not seats:
        return None
    if code.opponents:
        opponents = [*code.opponents(state)]
    elif not code.opposed or len(seats) == 1:
        opponents = []
    elif len(seats) == 2:
        opponents = [seats[game._opposed_place]]
    else:
        return None
    return tuple(seat for seat in seats if (seat in opponents) == (name == "loss"))


def opposed_place(book: AnyGame) -> int:
    """Which of two seats `opposed` means. It need not hold at the end, so ask at the start.

    The game is without its variants, which its default setup need not fit.
    """
    state = book.start(Seeded(0))[0]
    if len(seats := book.seats(state)) != 2 or not book.legal_actions(state):
        return 1
    return int((book.actor(state) == seats[1]) == book.is_opposed(state))


def _given_scores(game: AnyGame, state: Any) -> dict[str, float]:
    if not game._code.scores:
        return {}
    given = game._code.scores(state, game.rules)
    if not hasattr(given, "items"):
        raise InvalidValue(f"`scores` gives a dict by seat, not {quote(given)}.")
    _check_seats(given, game, state, "scores")
    for seat, score in given.items():
        if not isinstance(score, Real) or not isfinite(score):
            raise InvalidValue(f"The score of {quote(seat)} is {quote(score)}, not a number.")
    seats = game.seats(state) if game._code.seats else given
    return {seat: given.get(seat, 0) for seat in seats}


def _check_seats(named: Collection[str], game: AnyGame, state: Any, part: str) -> None:
    if game._code.actor and not game._code.seats:
        return
    seats = game.seats(state)
    for seat in named:
        if seat not in seats:
            raise InvalidValue(
                f"`{part}` names {quote(seat)}, which is not a seat. {suggest(str(seat), seats)}"
            )
