"""All the actions that a game can offer from one setup, so that each can have a fixed number."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from tabletop._internal.text import quote
from tabletop.engine.extension import Aimed
from tabletop.engine.variants import NewAction, TargetedAction

if TYPE_CHECKING:
    from tabletop.engine.game import Game


def listed(game: "Game[Any, Any, Any]", setup: Any) -> tuple[str, ...]:
    """The texts that the ruleset and the variants do list, the ruleset's first."""
    own = game.ruleset.possible_actions
    actions: list[object] = [*own(setup, game.rules)] if own else []
    for added, _ in game._bound.actions.values():
        if not isinstance(added, TargetedAction):
            actions.append(added)
        elif added.possible_targets:
            actions += [Aimed(added.text, t) for t in added.possible_targets(setup, game.rules)]
    return tuple(dict.fromkeys(map(str, actions)))


def gaps(game: "Game[Any, Any, Any]") -> Iterator[str]:
    """Why that list may not be whole."""
    if not game.ruleset.possible_actions:
        yield f"The ruleset {game.name} has no `possible_actions`."
    for added, _ in game._bound.actions.values():
        if isinstance(added, TargetedAction) and not added.possible_targets:
            yield f"The action {quote(added.text)} has no `possible_targets`."


def is_promised(game: "Game[Any, Any, Any]", action: Any) -> bool:
    """Whether the list must have it. A ruleset cannot know where a variant's code will lead."""
    if isinstance(action, Aimed):
        added = game._bound.actions[True, action.text].given
        return isinstance(added, TargetedAction) and added.possible_targets is not None
    is_the_books = not isinstance(action, NewAction)
    return is_the_books and game.ruleset.possible_actions is not None and not game.has_code
