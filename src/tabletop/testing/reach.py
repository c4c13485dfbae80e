"""Which of a game's content, actions and procedures a check has come to."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from copy import copy
from itertools import zip_longest
from typing import Any

import attrs

from tabletop._internal.text import fold
from tabletop.dice import Rolled
from tabletop.engine.glossary import sections
from tabletop.testing.walks import AnyGame

_Id = tuple[str, str]
"""A section of the rules, and a key in it."""


class Reach:
    """Content counts as reached once a state, an action or an event holds its id or its name."""

    def __init__(self, game: AnyGame) -> None:
        self._game = game
        self._unreached: dict[_Id, None] = {}
        self._by_text: dict[str, list[_Id]] = defaultdict(list)
        for section, entries in sections(game.rules).items():
            for id, entry in entries.items():
                self._unreached[section, id] = None
                for text in {id, getattr(entry, "name", id), getattr(entry, "title", id)}:
                    if isinstance(text, str):
                        self._by_text[fold(text)].append((section, id))
        self._unreached |= {("actions", str(action)): None for action in game.every_action()}
        self._known: set[Hashable] = set()
        self.called: set[_Id] = set()
        """The procedures and effects that `probe` has called since this was last cleared."""
        self.probe = self._probe()

    def _probe(self) -> AnyGame:
        game, bound = copy(self._game), self._game._bound
        in_force = {each.name: each.default for each in game.ruleset.procedures} | bound.overrides
        game._bound = attrs.evolve(
            bound,
            overrides={
                name: self._watched(("procedures", name), f) for name, f in in_force.items()
            },
            effects={id: self._watched(("effects", id), f) for id, f in bound.effects.items()},
        )
        return game

    def _watched(self, id: _Id, function: Callable[..., Any]) -> Callable[..., Any]:
        self._unreached[id] = None

        def watched(*args: Any, **kwargs: Any) -> Any:
            self.called.add(id)
            self._unreached.pop(id, None)
            return function(*args, **kwargs)

        return watched

    def is_new(self, *features: Hashable) -> bool:
        """Whether any of these is met for the first time."""
        before = len(self._known)
        self._known.update(features)
        return len(self._known) > before

    def note(self, before: Any, action: Any, events: Sequence[object], after: Any) -> bool:
        """Cross off what one step holds. True if any content or kind of event in it is new."""
        self._unreached.pop(("actions", str(action)), None)
        left, texts = len(self._unreached), set[str]()
        told = tuple(event for event in events if type(event) is not Rolled)
        _gather((action, told, after), (None, None, before), texts)
        for text in texts - self._known:
            for id in self._by_text.get(fold(text), ()):
                self._unreached.pop(id, None)
        self._known |= texts
        return self.is_new(*map(type, told)) or len(self._unreached) < left

    def unreached(self) -> dict[str, tuple[str, ...]]:
        found: dict[str, tuple[str, ...]] = defaultdict(tuple)
        for section, id in self._unreached:
            found[section] += (id,)
        return dict(found)

    def unreached_changes(self) -> Iterator[str]:
        """The paths of content that the variants added or changed, and that was never reached."""
        book, now = sections(self._game.ruleset.rules), sections(self._game.rules)
        for section, id in self._unreached:
            if id in now.get(section, ()) and book.get(section, {}).get(id) != now[section][id]:
                yield f"{section}.{id}"


def _gather(value: Any, old: Any, texts: set[str]) -> None:
    """The texts within a value, but for those in the parts that it shares with an older one."""
    if value is old or isinstance(value, int):
        return
    if isinstance(value, str):
        texts.add(value)
    elif isinstance(value, Mapping):
        earlier = old if isinstance(old, Mapping) else {}
        for key, item in value.items():
            if key not in earlier:
                _gather(key, None, texts)
            _gather(item, earlier.get(key), texts)
    elif isinstance(value, tuple | frozenset):
        for item, other in zip_longest(value, old if type(old) is type(value) else ()):
            _gather(item, other, texts)
    else:
        for field in getattr(type(value), "__attrs_attrs__", ()):
            _gather(getattr(value, field.name, None), getattr(old, field.name, None), texts)
