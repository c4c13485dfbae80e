"""Which of a game's content, actions and procedures a check has come to."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import suppress
from copy import copy
from typing import Any

import attrs

from tabletop.engine import possible
from tabletop.engine.content import Content, Id, sections
from tabletop.errors import SetupError
from tabletop.testing.walks import AnyGame


def _verb(action: object) -> str:
    return str(action).partition(" ")[0]


def _verbs(game: AnyGame) -> list[str]:
    """Those of the default setup's possible actions, which in full may be thousands."""
    if game.ruleset.possible_actions:
        with suppress(SetupError):  # A variant need not suit the default setup.
            return [*map(_verb, possible.listed(game, game.read_setup(None)))]
    return []


class Reach:
    """Crosses off what each step holds or calls."""

    def __init__(self, game: AnyGame) -> None:
        self._game = game
        self._content = Content(game.rules)
        self._unreached: dict[Id, None] = dict.fromkeys(self._content.ids)
        self._actions = [*map(str, game.every_action())]
        self._unreached |= {("actions", text): None for text in self._actions or _verbs(game)}
        self._known: set[Hashable] = set()
        self.called: set[Id] = set()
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

    def _watched(self, id: Id, function: Callable[..., Any]) -> Callable[..., Any]:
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
        self._unreached.pop(("actions", str(action) if self._actions else _verb(action)), None)
        new = self._content.in_step(before, action, events, after) & self._unreached.keys()
        for id in new:
            del self._unreached[id]
        return self.is_new(*map(type, events)) or bool(new)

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
