"""Reading what a person typed as one of the legal actions."""

import re
from collections.abc import Container, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import TypeVar

from tabletop._internal.text import fold, quote
from tabletop.errors import AmbiguousAction

A = TypeVar("A")

MAX_LENGTH = 200


def spelled(text: str, actions: Sequence[A]) -> A | None:
    """The action whose whole text this is, in any letter case and spacing."""
    texts = [str(action) for action in actions]
    if text in texts:
        return actions[texts.index(text)]
    typed = fold(text)
    found = [action for action, whole in zip(actions, texts, strict=True) if fold(whole) == typed]
    return _only(text, found)


def shortened(text: str, actions: Sequence[A]) -> A | None:
    """The action that has all of these words, in order: `ne` for `move ne`."""
    typed = _words(text)

    def fits(action: A) -> bool:
        remaining = iter(_words(str(action)))
        return all(word in remaining for word in typed)

    return _only(text, [action for action in actions if typed and fits(action)])


def ending(action: str, names: Container[str]) -> str | None:
    """The name that the action's last words spell, after its first."""
    words = action.split()
    tails = (" ".join(words[first:]) for first in range(1, len(words)))
    return next((tail for tail in tails if tail in names), None)


def _words(text: str) -> list[str]:
    return [fold(word) for word in re.split(r"[\s_]+", text) if fold(word)]


def _only(text: str, found: Sequence[A]) -> A | None:
    if len(found) > 1:
        raise AmbiguousAction(f"{quote(text)} could mean several actions.", found)
    return found[0] if found else None


@lru_cache(maxsize=4096)
def begins_with(action: str, text: str) -> bool:
    """Whether the text spells the first words of an action, in any letter case and spacing."""
    return fold(text) in accumulate(map(fold, action.split()))
