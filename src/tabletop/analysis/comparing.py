"""`compare` and `sweep`: what a house rule does to the chance of a win."""

from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Executor
from typing import Any, TypedDict, Unpack

import numpy as np
from attrs import asdict, field, frozen

from tabletop._internal.files import StrPath
from tabletop.analysis import reports
from tabletop.analysis.best_play import Best
from tabletop.analysis.estimates import Estimate
from tabletop.analysis.exact import Odds, by_shortcut, chain_of, odds_of
from tabletop.analysis.graph import MAX_STEPS, AnyGame, Chain, TooLarge
from tabletop.analysis.players import BotLike, assumptions, find_bot
from tabletop.analysis.playing import Arm, Job
from tabletop.analysis.seats import SeatResult
from tabletop.analysis.simulating import Progress, check_size, gather, results_on_stopping
from tabletop.analysis.tallies import Tally
from tabletop.analysis.workers import PATIENCE, run_games
from tabletop.dice import Seeded
from tabletop.engine.bots import STEP_LIMIT
from tabletop.engine.memories import base_of
from tabletop.engine.paths import with_values
from tabletop.engine.variants import Variants, load_variants
from tabletop.errors import InvalidValue, MissingExtra

GAMES = 1_000
MAX_VALUES = 100
_WORTH_TRYING = 100_000
"""The calls of `step` to spend on exact figures, where games can be played instead."""


@frozen
class Row:
    """One set of rules. `change` is its chance of a win, less that of the base."""

    name: str
    outcomes: Mapping[str, float]
    win: Estimate
    change: Estimate
    decisions: float | None
    came_up: bool
    """Whether it changed any step at all."""
    by_seat: Mapping[str, SeatResult] = field(factory=dict, kw_only=True)


@frozen
class Comparison:
    """The result of `compare` or `sweep`: a row for the `base` game, and one for each other.

    `games` is the number of paired seeds, or None if the figures are exact.
    """

    game: str
    base: Row
    rows: tuple[Row, ...]
    games: int | None = None
    seed: int | None = None
    swept: str | None = None
    """The path of the rule whose values name the rows, in a sweep."""
    assumed: tuple[str, ...] = field(default=(), kw_only=True)
    """What the bots took for granted, in sentences."""

    @property
    def warnings(self) -> list[str]:
        idle = [row.name for row in self.rows if not row.came_up]
        if not idle or (self.swept and len(idle) < len(self.rows)):
            return []
        return [
            f"{self.swept or idle[0]} never changed a single step, so this says nothing of its "
            "effect. Try a setup in which it comes up or, for a new action, the bot `search`."
        ]

    def as_dict(self) -> dict[str, Any]:
        return {**asdict(self), "exact": self.games is None, "warnings": self.warnings}

    def plot(self, path: StrPath) -> None:
        """Draw the chances and their intervals, in the format of the file's suffix."""
        from tabletop.analysis.plots import plot

        plot(self, path)

    def __str__(self) -> str:
        return reports.of_comparison(self).text()

    def _repr_html_(self) -> str:
        return reports.of_comparison(self).html()


class Options(TypedDict, total=False):
    """As for `simulate`. `games` counts only where the figures cannot be exact."""

    bot: BotLike
    setup: Any
    games: int
    seed: int | None
    workers: int | None
    executor: Executor | None
    limit: int
    max_steps: int | None
    patience: float
    progress: Progress | None


def compare(game: AnyGame, variant: Variants, **options: Unpack[Options]) -> Comparison:
    """What the variants do to the chance of a win: exactly if it can, or else on paired seeds.

    The options are those of `simulate`, as are the errors. Raises InvalidValue with no variant.

    >>> from tabletop import Variant, miru
    >>> frail = Variant("frail", rules={"enemies": {"buster_t7": {"hp": 1}}})
    >>> compare(miru.fight.game(), frail, bot="basic").rows[0].change.value > 0
    True
    """
    added = load_variants(variant)
    if not added:
        raise InvalidValue("A comparison needs a variant.")
    name = " + ".join(each.name for each in added)
    return _study(game, {name: (game.with_variant(added), options.get("setup"))}, None, **options)


def sweep(
    game: AnyGame, rule: str, values: Iterable[Any], **options: Unpack[Options]
) -> Comparison:
    """As `compare`, with a row for each value at one path.

    That is a rule's, as `enemies.god.hp`; a tunable variant's, as `params.dog.hp`; or the setup's,
    as `setup.party[1].hero`. Raises VariantError or SetupError if a value does not fit,
    and InvalidValue for none or more than 100.
    """
    others: dict[str, tuple[AnyGame, Any]] = {}
    for value in values:
        if len(others) == MAX_VALUES:
            raise InvalidValue(f"A sweep takes at most {MAX_VALUES} values.")
        others[str(value)] = with_values(game, options.get("setup"), {rule: value})
    if not others:
        raise InvalidValue("A sweep needs at least one value.")
    return _study(game, others, rule, **options)


def _study(
    base: AnyGame,
    others: Mapping[str, tuple[AnyGame, Any]],
    swept: str | None,
    *,
    bot: BotLike = None,
    setup: Any = None,
    games: int = GAMES,
    seed: int | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    limit: int = STEP_LIMIT,
    max_steps: int | None = None,
    patience: float = PATIENCE,
    progress: Progress | None = None,
) -> Comparison:
    check_size(games, workers)
    names = [" + ".join(variant.name for variant in base.variants) or "by the book", *others]
    arms = tuple(
        Arm(game, game.read_setup(own), find_bot(game, bot, own, max_steps or MAX_STEPS))
        for game, own in ((base, setup), *others.values())
    )
    assumed = assumptions(base, arms[0].setup, arms[0].bot)
    try:
        first, *rest = _rows_by_shortcut(names, arms) or _exact_rows(
            names, arms, max_steps or _WORTH_TRYING
        )
        return Comparison(base.name, first, tuple(rest), swept=swept, assumed=assumed)
    except (TooLarge, MissingExtra):
        if isinstance(arms[0].bot, Best):
            raise
    job = Job(arms, Seeded.random().seed if seed is None else Seeded(seed).seed, limit, {})
    tallies = [Tally() for _ in arms]

    def result() -> Comparison:
        first, *rest = (_paired_row(*each, job.seed) for each in zip(names, tallies, strict=True))
        return Comparison(
            base.name, first, tuple(rest), tallies[0].games, job.seed, swept, assumed=assumed
        )

    with results_on_stopping(tallies, result):
        gather(run_games(job, games, workers, executor, patience), tallies, games, progress)
    return result()


def _exact_row(name: str, found: Odds, base: Odds, came_up: bool) -> Row:
    win, before = (each.outcomes.get("win", 0.0) for each in (found, base))
    change = Estimate.exact(win - before)
    return Row(
        name,
        found.outcomes,
        Estimate.exact(win),
        change,
        found.length,
        came_up,
        by_seat=found.by_seat,
    )


def _rows_by_shortcut(names: list[str], arms: Sequence[Arm]) -> list[Row]:
    """None, if no chance differs: only the steps can then tell whether a rule came up."""
    found = [odds for arm in arms if (odds := by_shortcut(arm.game, arm.setup))]
    if len(found) < len(arms) or all(odds == found[0] for odds in found):
        return []
    pairs = zip(names, found, strict=True)
    return [_exact_row(name, odds, found[0], odds != found[0]) for name, odds in pairs]


def _exact_rows(names: list[str], arms: Sequence[Arm], limit: int) -> list[Row]:
    rows: list[Row] = []
    base = None
    # Only graphs that are merged alike can show whether a rule came up.
    forget = not any(arm.game.has_code for arm in arms)
    for name, arm in zip(names, arms, strict=True):
        chain = chain_of(arm.game, arm.setup, arm.bot, limit, forget=forget)
        found, edges = odds_of(arm.game, chain), _edges(chain)
        base = base or (found, edges)
        came_up = edges != base[1] or _scores(arm.game, found) != _scores(arms[0].game, base[0])
        rows.append(_exact_row(name, found, base[0], came_up))
    return rows


def _scores(game: AnyGame, found: Odds) -> dict[Any, Mapping[str, float]]:
    """A rule may change what an ending is worth, and no step."""
    return {base_of(end): game.scores(end) for end in found.endings if game.ruleset.scores}


def _edges(chain: Chain) -> set[tuple[Any, Any, float]]:
    """The moves that play can come to, the opening among them."""
    reached = chain.first > 0
    while len(more := chain.target[reached[chain.source] & ~reached[chain.target]]):
        reached[more] = True
    states, used = [*map(base_of, chain.states)], reached[chain.source]
    moves = zip(chain.source[used], chain.target[used], chain.chance[used].round(12), strict=True)
    opening = {(None, states[n], round(chain.first[n], 12)) for n in np.flatnonzero(chain.first)}
    return opening | {(states[source], states[target], chance) for source, target, chance in moves}


def _paired_row(name: str, tally: Tally, seed: int) -> Row:
    result = tally.result(seed, "games")
    change = Estimate.of_difference(tally.gained, tally.lost, tally.games)
    length = result.means["decisions"].value
    return Row(
        name, result.outcomes, result.share(), change, length, tally.changed, by_seat=result.by_seat
    )
