"""Counts over the steps of many games."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import partial
from typing import Any

from attrs import frozen

from tabletop._internal.text import id_among, quote
from tabletop.analysis.graph import AnyGame
from tabletop.engine.content import Content, Id
from tabletop.engine.invariants import Step
from tabletop.errors import InvalidValue

Keys = Callable[[Step[Any, Any]], Iterable[Hashable] | None]
TallyLike = Keys | str | Iterable[str] | None
"""A function that gives keys to count for a step, or the names of some of the game's own."""


def tally_for(game: AnyGame, tally: TallyLike) -> Keys | None:
    if tally is None or callable(tally):
        return tally
    own = game.ruleset.tallies
    names = [
        id_among(name, own, "tally") for name in ([tally] if isinstance(tally, str) else tally)
    ]
    return partial(_named_keys, {name: own[name] for name in names}) if names else None


def _named_keys(tallies: Mapping[str, Keys], step: Step[Any, Any]) -> list[Hashable]:
    return [(name, key) for name, keys in tallies.items() for key in keys_of(keys, step)]


def keys_of(tally: Keys, step: Step[Any, Any]) -> Iterable[Hashable]:
    keys = tally(step)
    if isinstance(keys, str) or not isinstance(keys, Iterable | None):
        raise InvalidValue(f"A tally gives a list of keys, not {quote(keys)}.")
    return keys or ()


@frozen
class Use:
    """How often some content, or the actions that begin with one word, came up."""

    met: int
    """The games in which a state, an action or an event held it."""
    offered: int
    """The decisions at which it was among the choices."""
    chosen: int


class Usage:
    """Counts, in `counts`, what is met, offered and chosen in one game after another."""

    def __init__(self, game: AnyGame) -> None:
        self.counts: Counter[tuple[Id, str]] = Counter()
        self._game, self._content = game, Content(game.rules)
        self._met: set[Id] = set()
        self._of_action: dict[Any, set[Id]] = {}

    def note(self, step: Step[Any, Any]) -> None:
        before = None if step.action is None else step.before
        self._met |= self._content.in_step(before, step.action, step.events, step.after)
        if step.action is not None:
            legal = self._game.legal_actions(before)
            offered = {id for action in legal for id in self._named_by(action)}
            self._met |= offered
            self.counts.update((id, "offered") for id in offered)
            self.counts.update((id, "chosen") for id in self._named_by(step.action))

    def end_game(self) -> None:
        self.counts.update((id, "met") for id in self._met)
        self._met = set()

    def _named_by(self, action: Any) -> set[Id]:
        if action not in self._of_action:
            verb, *words = str(action).split() or [""]
            self._of_action[action] = {("actions", verb)} | self._content.within((action, *words))
        return self._of_action[action]


def uses(game: AnyGame, counts: Mapping[tuple[Id, str], int]) -> dict[str, Use]:
    """By path, for all content and every action that is known, whether it came up or not."""
    verbs = {str(action).partition(" ")[0] for action in game.every_action()}
    verbs |= {term.id.partition(" ")[0] for term in game.terms if term.section == "actions"}
    verbs |= {id for (section, id), _ in counts if section == "actions"}
    ids = [*(("actions", verb) for verb in sorted(verbs)), *Content(game.rules).ids]
    hows = "met", "offered", "chosen"
    return {".".join(id): Use(*(counts.get((id, how), 0) for how in hows)) for id in ids}
