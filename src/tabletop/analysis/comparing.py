"""`compare` and `sweep`: what a house rule, a setup or a bot does to the result."""

from collections.abc import Iterable, Mapping
from concurrent.futures import Executor
from itertools import islice, product
from math import prod
from typing import Any, Literal, TypedDict, Unpack

from attrs import evolve, frozen

from tabletop._internal.text import quote
from tabletop.analysis.counting import TallyLike
from tabletop.analysis.graph import AnyGame
from tabletop.analysis.measures import Measures
from tabletop.analysis.players import BotLike
from tabletop.analysis.reports import lead_measure
from tabletop.analysis.rows import Comparison
from tabletop.analysis.simulating import Progress
from tabletop.analysis.studying import Contender, study
from tabletop.engine.paths import values_that_fit, with_values
from tabletop.engine.variants import Variants, load_variants
from tabletop.errors import InvalidValue, SetupError

MAX_VALUES = 100
MAX_CELLS = 400


@frozen(kw_only=True)
class Arm:
    """One of the games in a comparison. What it leaves out is as for the base."""

    variant: Variants = None
    setup: Any = None
    bot: BotLike = None


class Options(TypedDict, total=False):
    """As for `simulate`. `games` counts only where the figures cannot be exact.

    `until` stops the games once the sign of each change is known, or its interval is that many
    either way. `tally`, `usage` and `per_game` need games, and so rule out exact figures.
    """

    bot: BotLike
    setup: Any
    games: int | None
    seed: int | None
    until: Literal["sign"] | float | None
    measures: Measures
    tally: TallyLike
    usage: bool
    per_game: bool
    workers: int | None
    executor: Executor | None
    limit: int
    max_steps: int | None
    patience: float
    progress: Progress | None


def compare(
    game: AnyGame, variant: Variants | Mapping[str, Arm | Variants], **options: Unpack[Options]
) -> Comparison:
    """What the variants do to the result: exactly if it can, or else on paired seeds.

    A dict of Arms by name gives a row for each. The options are those of `simulate`, as are the
    errors, and `until`. Raises InvalidValue with no variant.

    >>> from tabletop import Variant, miru
    >>> frail = Variant("frail", rules={"enemies": {"buster_t7": {"hp": 1}}})
    >>> compare(miru.fight.game(), frail, bot="basic").rows[0].change.value > 0
    True
    """
    base, rest = split(game, options)
    if len(every := contenders(base, variant)) < 2:
        raise InvalidValue("A comparison needs a variant, or arms.")
    return study(every, **rest)


def split(game: AnyGame, options: Mapping[str, Any]) -> tuple[Contender, dict[str, Any]]:
    """The base of a comparison, and the options that are the same for all."""
    name = " + ".join(variant.name for variant in game.variants) or "by the book"
    rest = {key: value for key, value in options.items() if key not in ("bot", "setup")}
    return Contender(name, game, options.get("setup"), options.get("bot")), rest


def contenders(base: Contender, given: Variants | Mapping[str, Arm | Variants]) -> list[Contender]:
    """The base, and then each arm."""
    if isinstance(given, Mapping):
        base = _apart(base, map(str, given))
    else:
        added = load_variants(given)
        given = {" + ".join(each.name for each in added): added} if added else {}
    if len(given) > MAX_VALUES:
        raise InvalidValue(f"A comparison takes at most {MAX_VALUES} arms.")
    found = []
    for name, each in given.items():
        arm = each if isinstance(each, Arm) else Arm(variant=each)
        setup = base.setup if arm.setup is None else arm.setup
        game = base.game.with_variant(arm.variant)
        found.append(Contender(str(name), game, game.read_setup(setup), arm.bot or base.bot))
    try:
        base.game.read_setup(base.setup)
    except SetupError as error:
        advice = "Only the variant takes this setup. Give it to an Arm alone, or sweep over it."
        raise SetupError(error.source, [*error.problems, *([advice] if found else [])]) from None
    return [base, *found]


def _apart(base: Contender, names: Iterable[str]) -> Contender:
    """The base, under a name that no arm has."""
    return base._replace(name="(as given)") if base.name in names else base


def sweep(
    game: AnyGame,
    rule: str | Mapping[str, Iterable[Any] | None],
    values: Iterable[Any] | None = None,
    **options: Unpack[Options],
) -> Comparison:
    """As `compare`, with a row for each value at one path, or for each pair at the two of a dict.

    A path is a rule's, as `enemies.god.hp`; a tunable variant's, as `params.dog.hp`; or the
    setup's, as `setup.party[1].hero`. With no values it takes every id or choice that fits, and
    ranks them. Raises VariantError or SetupError if a value does not fit, and InvalidValue for
    none, or for more than 100 at a path or 400 in all.
    """
    base, rest = split(game, options)
    given = {rule: values} if isinstance(rule, str) else rule
    if not 1 <= len(given) <= 2 or (values is not None and not isinstance(rule, str)):
        raise InvalidValue("A sweep takes a path and its values, or a dict of one or two paths.")
    axes = {path: _values(base, path, each) for path, each in given.items()}
    if prod(map(len, axes.values())) > MAX_CELLS:
        raise InvalidValue(f"A sweep takes at most {MAX_CELLS} pairs of values.")
    cells = {
        ", ".join(map(str, cell)): dict(zip(axes, cell, strict=True))
        for cell in product(*axes.values())
    }
    arms = [
        Contender(name, *with_values(game, base.setup, at), base.bot, at)
        for name, at in cells.items()
    ]
    found = study([_apart(base, cells), *arms], ", ".join(axes), **rest)
    if [each is None for each in given.values()] != [True]:
        return found
    lead = lead_measure(found)
    ranked = sorted(found.rows, key=lambda row: -(row.means[lead] if lead else row.win).value)
    return evolve(found, rows=tuple(ranked))


def _values(base: Contender, path: str, given: Iterable[Any] | None) -> list[Any]:
    fitting = values_that_fit(base.game, base.setup, path) if given is None else given
    if not isinstance(fitting, Iterable):
        raise InvalidValue(f"{path}: A sweep takes a list of values, not {quote(given)}.")
    values = list(islice(fitting, MAX_VALUES + 1))
    if len(values) > MAX_VALUES:
        raise InvalidValue(f"A sweep takes at most {MAX_VALUES} values.")
    if not values:
        raise InvalidValue("A sweep needs at least one value.")
    return values
