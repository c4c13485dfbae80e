"""From a player's text to an action, and from an action that is not on offer to the reason."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from tabletop._internal.text import quote
from tabletop.engine import commands
from tabletop.errors import IllegalAction, UnreadableAction

if TYPE_CHECKING:
    from tabletop.engine.game import Game

S = TypeVar("S")
A = TypeVar("A")


def listed_form(action: Any) -> Any:
    """The action that stands for this one in the list, as `harder` does for `harder 4`."""
    return getattr(action, "offered_as", action)


def is_among(action: Any, legal: Sequence[Any]) -> bool:
    return action in legal or listed_form(action) in legal


def parse(game: "Game[S, A, Any]", state: S, text: str) -> A:
    legal = game.legal_actions(state)
    if len(text) > commands.MAX_LENGTH:
        raise UnreadableAction(f"An action has {commands.MAX_LENGTH} letters at most.", legal)
    if (action := commands.spelled(text, legal)) is not None:
        return action
    if game._bound.forbidden:  # Its text must not pass for part of another's.
        offered = game._offered_unless_forbidden(state)
        if (action := commands.spelled(text, offered)) is not None:
            raise refusal(game, state, action)
    read = game._code.read_action
    meant = read(_seen(game, state), " ".join(text.split()), game.rules) if read and legal else None
    if meant is not None and is_among(meant, legal):
        return meant
    if (action := commands.shortened(text, legal)) is not None:
        return action
    action = commands.spelled(text, game.every_action()) if meant is None else meant
    if not legal or action is not None:
        raise refusal(game, state, action)
    raise UnreadableAction(f"{quote(text)} is not an action here.", legal)


def refusal(game: "Game[S, Any, Any]", state: S, action: Any) -> IllegalAction:
    legal = game.legal_actions(state)
    if not legal:
        return IllegalAction("The game is over.")
    if isinstance(action, str) and not isinstance(legal[0], str):
        return IllegalAction("`step` takes an action: read text with `parse_action`.", legal)
    return IllegalAction(
        f"{quote(str(action))} is not legal: {reason(game, state, action)}.", legal
    )


def reason(game: "Game[S, Any, Any]", state: S, action: Any) -> str:
    object_to = game._code.objection
    return (object_to and object_to(_seen(game, state), action, game.rules)) or "not now"


def _seen(game: "Game[S, Any, Any]", state: S) -> S:
    return game.observe(state, game.actor(state)) if game.has_secrets else state
