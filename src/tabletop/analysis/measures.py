"""Numbers read from a final state."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

import attrs

from tabletop._internal.text import find, quote, suggest
from tabletop.analysis.graph import AnyGame
from tabletop.engine.memories import base_of
from tabletop.engine.seen import opening_seats
from tabletop.errors import InvalidValue
from tabletop.frozen import Bag
from tabletop.stats import Gauge

Measure = str | Callable[[Any], Any]
"""A function of the state, or a path into it such as `hero.hp`."""
Measures = Mapping[str, Measure] | Iterable[str]


def reader(measure: Measure, game: AnyGame | None = None) -> Callable[[Any], Any]:
    if not isinstance(measure, str):
        return measure
    own = game.ruleset.measures if game else {}
    return partial(_follow, measure, own.get(find(measure, own) or ""))


def readers(measures: Measures, game: AnyGame) -> dict[str, Callable[[Any], Any]]:
    """A text is a path, or the name of one of the game's own measures."""
    if not isinstance(measures, Mapping):
        measures = {path: path for path in ([measures] if isinstance(measures, str) else measures)}
    if "decisions" in measures:
        raise InvalidValue("The measure 'decisions' is always there: give yours another name.")
    return {name: reader(measure, game) for name, measure in measures.items()}


def own_measures(game: AnyGame, setup: Any) -> dict[str, Callable[[Any], Any]]:
    """Each seat's score, if the game gives scores, and then those that its ruleset names."""
    seats = opening_seats(game, setup) if game.ruleset.scores else ()
    scores = {f"score of {seat}": partial(_score, game, seat) for seat in seats}
    return {**scores, **game.ruleset.measures}


def _score(game: AnyGame, seat: str, state: Any) -> float:
    return game.scores(state).get(seat, 0) if game.outcome(state) else 0


def number(name: str, value: Any) -> float:
    try:
        return float(value)
    except (TypeError, ValueError):
        raise InvalidValue(f"The measure {name!r} gave {quote(value)}, not a number.") from None


def _follow(path: str, own: Callable[[Any], Any] | None, state: Any) -> Any:
    """What the state itself holds comes before a measure of the same name."""
    if own and not hasattr(state, path):
        return own(state)
    value = state
    for part in path.split("."):
        if isinstance(value, Bag):
            value = value.count(part)
        elif isinstance(value, Mapping) and part in value:
            value = value[part]
        elif isinstance(value, tuple) and part.isdecimal() and int(part) < len(value):
            value = value[int(part)]
        elif hasattr(value, part):
            value = getattr(value, part)
        else:
            kind = type(base_of(value))
            known = attrs.fields_dict(kind) if attrs.has(kind) else ()
            raise InvalidValue(f"The measure {path!r} finds no {part!r}. {suggest(part, known)}")
    return value.value if isinstance(value, Gauge) else value
