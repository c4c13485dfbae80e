"""The games and variants that a message can name. No text from a message is a path, or is run."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any, TypeAlias

from tabletop._internal.files import parse_data, parse_json
from tabletop._internal.text import find, fold, id_among, quote
from tabletop.engine.binding import AnyRuleset
from tabletop.engine.game import Game
from tabletop.engine.registry import game_names, installed_ruleset
from tabletop.engine.saves import AnyMatch, loads
from tabletop.engine.variants import Variant, variant_from
from tabletop.errors import FileError, InvalidValue, VariantError
from tabletop.frozen import FrozenMap
from tabletop.rpc.faults import OverLimit

MAX_VARIANTS = 100

GivenVariant: TypeAlias = str | FrozenMap[str, Any]
"""The name of one on the shelf; that `name` with `params`; a file's `text`; or a file's data."""


class Shelf:
    def __init__(self, rulesets: Iterable[AnyRuleset], variants: Iterable[Variant]) -> None:
        self._own = {ruleset.name: ruleset for ruleset in rulesets}
        self._books: dict[str, Game[Any, Any, Any]] = {}
        self._variants: dict[str, Variant] = {}
        for variant in variants:
            if self._variants.setdefault(variant.name, variant) != variant:
                raise InvalidValue(f"Two variants are called {quote(variant.name)}: rename one.")

    def names(self) -> list[str]:
        return list(dict.fromkeys([*self._own, *game_names()]))

    def book(self, name: str) -> Game[Any, Any, Any]:
        if name not in self._books:
            name = id_among(name, self.names(), "game")
            self._books.setdefault(name, Game(self._own.get(name) or installed_ruleset(name)))
        return self._books[name]

    def variants_for(self, name: str) -> list[Variant]:
        """Those written for the game, for the whole that it is a fight of, or for any."""
        fitting = (v for v in self._variants.values() if not v.game or _is_within(name, v.game))
        return list(fitting)

    def game(self, name: str, variants: tuple[GivenVariant, ...] = ()) -> Game[Any, Any, Any]:
        if len(variants) > MAX_VARIANTS:
            raise OverLimit(f"A game takes {MAX_VARIANTS} variants at most.")
        return self.book(name).with_variant([self._variant(each) for each in variants])

    def _variant(self, given: GivenVariant) -> Variant:
        if isinstance(given, str):
            return self._variants[id_among(given, self._variants, "variant on offer")]
        name = given.get("name", "house rule")
        if not isinstance(name, str):
            raise VariantError("variant", [f"name: Expected text, not {quote(name)}."])
        if given.keys() - {"params"} == {"name"} and isinstance(given.get("params", {}), Mapping):
            offered = self._variant(name)
            return offered.tuned(**given["params"]) if given.get("params") else offered
        if given.keys() <= {"name", "text"} and isinstance(text := given.get("text"), str):
            try:
                return variant_from(parse_data(text, "The text"), name)
            except FileError as error:
                raise VariantError(f"variant {quote(name)}", [str(error)]) from None
        return variant_from(given, name)

    def load(self, save: str, name: str | None = None) -> AnyMatch:
        """`name` is the game's, if that is known."""
        if name is None and self._own:
            with suppress(ValueError, RecursionError, TypeError, KeyError):
                name = find(str(parse_json(save.lstrip("\ufeff"))["game"]), self._own)
        game = self.book(name) if name else None
        return loads(save, game=game, variant=list(self._variants.values()))


def _is_within(name: str, whole: str) -> bool:
    return f"{fold(name)}.".startswith(f"{fold(whole)}.")
