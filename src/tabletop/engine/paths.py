"""One syntax for any value: `enemies.god.hp`, `params.dog.hp` or `setup.party[1].hero`."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, Literal

from tabletop._internal.text import find, fold, quote, suggest
from tabletop.engine import codec
from tabletop.engine.game import Game
from tabletop.engine.parts import parts
from tabletop.engine.variants import Variant
from tabletop.errors import DataError, InvalidValue
from tabletop.schema import IdOf

AnyGame = Game[Any, Any, Any]
Path = Sequence[str | int]

_PART = re.compile(
    r"""\s*(?:"([^"]*)"|'([^']*)'|([^.\[\]"']+))((?:\[\d{1,9}\])*)\s*(?:\.(?=.)|\Z)"""
)
_MAX_PARTS = 30


def parse(text: str) -> list[str | int]:
    """The keys of a path and its places in lists, which are written from 1 and given from 0."""
    path: list[str | int] = []
    at = 0
    while not path or at < len(text):
        if len(path) > _MAX_PARTS or not (found := _PART.match(text, at)):
            raise InvalidValue(f"{quote(text)} is not a path such as enemies.god.hp or a[1].b.")
        path.append(found[1] or found[2] or (found[3] or "").strip())
        path += [int(place) - 1 for place in re.findall(r"\d+", found[4])]
        at = found.end()
    return path


def part_of(text: str, game: AnyGame) -> tuple[str, Path]:
    """Whether a path is into the `rules`, the `params` or the `setup`, and the rest of it."""
    first, *rest = path = parse(text)
    part = find(str(first), ("rules", "params", "setup"))
    return (part, rest) if part and rest and not hasattr(game.rules, part) else ("rules", path)


def with_values(game: AnyGame, setup: Any, values: Mapping[str, Any]) -> tuple[AnyGame, Any]:
    """The game and the setup with each path at its value."""
    paths = [(text, *part_of(text, game), value) for text, value in values.items()]
    if params := [(text, path, value) for text, part, path, value in paths if part == "params"]:
        game = Game(game.ruleset, _tuned(game.variants, params))
    for text, part, path, value in paths:
        if part == "rules":
            patch = _patch(codec.write(game.rules), path, value, text)
            game = game.with_variant(Variant(f"{text} = {value}", rules=patch))
    if changes := [(text, path, value) for text, part, path, value in paths if part == "setup"]:
        setup = codec.write(game.read_setup(setup))
        for text, path, value in changes:
            setup = _replaced(setup, path, codec.write(value), text)
    return game, setup


def values_that_fit(game: AnyGame, setup: Any, text: str) -> list[Any]:
    """Every id or choice that the annotation at a path allows, and that the game then accepts."""
    part, path = part_of(text, game)
    whole = game.read_setup(setup) if part == "setup" else game.rules
    wanted = [fold(str(key)) for key in path]
    here = [each for each in parts(whole) if [fold(str(key)) for key in each.path] == wanted]
    choices: list[Any] = []
    for kind in (member for each in here if part != "params" for member in each.kind.members()):
        if mark := kind.mark(IdOf):
            choices += game.ids(mark.section)
        elif kind.base in (Literal, bool):
            choices += kind.arguments or (False, True)
    if not choices:
        raise InvalidValue(f"{text}: There is no id or choice here to go through, so give values.")
    return [each for each in dict.fromkeys(choices) if fits(game, setup, {text: each})]


def fits(game: AnyGame, setup: Any, values: Mapping[str, Any]) -> bool:
    try:
        changed, own = with_values(game, setup, values)
        changed.read_setup(own)
    except DataError:
        return False
    return True


def _tuned(variants: Sequence[Variant], params: list[tuple[str, Path, Any]]) -> list[Variant]:
    names = [variant.name for variant in variants if variant.tuning]
    values: dict[str, dict[str, Any]] = {}
    for text, path, value in params:
        if len(path) != 2:
            raise InvalidValue(f"{text}: A variant's number is named as params.VARIANT.NUMBER.")
        name, number = map(str, path)
        if not find(name, names):
            hint = suggest(name, names)
            raise InvalidValue(f"{text}: No tunable variant {quote(name)} is in force. {hint}")
        values.setdefault(fold(name), {})[number] = value
    return [v.tuned(**values.get(fold(v.name), {})) if v.tuning else v for v in variants]


def _patch(old: Any, path: Path, value: Any, text: str) -> Any:
    """Tables merge, so a patch names only the way down. A list must be given whole."""
    if not path or isinstance(path[0], int):
        return _replaced(old, path, value, text)
    inner = old.get(find(path[0], old)) if isinstance(old, dict) else None
    return {path[0]: _patch(inner, path[1:], value, text)}


def _replaced(old: Any, path: Path, value: Any, text: str) -> Any:
    if not path:
        return value
    key, rest = path[0], path[1:]
    if isinstance(key, int):
        if not isinstance(old, list) or not 0 <= key < len(old):
            held = f"a list of {len(old)}, counted from 1" if isinstance(old, list) else "no list"
            raise InvalidValue(f"{text}: There is no [{key + 1}] here, where there is {held}.")
        return [*old[:key], _replaced(old[key], rest, value, text), *old[key + 1 :]]
    if not isinstance(old, dict | None):
        raise InvalidValue(f"{text}: There is no {quote(key)} in {quote(old)}.")
    table = old or {}
    key = find(key, table) or key
    return table | {key: _replaced(table.get(key), rest, value, text)}
