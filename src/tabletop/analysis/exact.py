"""Exact chances under a bot."""

from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import numpy as np
from attrs import evolve, field, frozen

from tabletop._internal.files import StrPath
from tabletop.analysis import exports, reports
from tabletop.analysis.best_play import Best, solve
from tabletop.analysis.forgetting import reads
from tabletop.analysis.graph import MAX_STEPS, AnyBot, AnyGame, Chain, explore
from tabletop.analysis.linear import Solver
from tabletop.analysis.measures import Measure, reader
from tabletop.analysis.players import BotLike, assumptions, bot_name, find_bot
from tabletop.analysis.seats import Endings, SeatResult, by_outcomes
from tabletop.engine import bots
from tabletop.errors import InvalidValue

_ROUNDING = 1e-12


@frozen
class Odds:
    """The result of `odds`. `outcomes` has each one's chance; endless play is `unfinished`."""

    outcomes: Mapping[str, float]
    length: float | None
    """The mean number of decisions in a game that ends."""
    states: int
    """It is 0, and there are no `endings`, if the chances came by the game's shortcut."""
    endings: Mapping[Any, float] = field(repr=False)
    """The chance of each final state."""
    forgotten: tuple[str, ...] = field(default=(), kw_only=True)
    """The paths of any values that the game let the analysis forget, and `endings` lack."""
    left_out: tuple[str, ...] = field(default=(), kw_only=True)
    """In a fight, the parts of its variants that are for the whole game, and played no part."""
    by_seat: Mapping[str, SeatResult] = field(factory=dict, kw_only=True)
    assumed: tuple[str, ...] = field(default=(), kw_only=True)
    """What the figures take for granted, in sentences."""
    bot: str = field(default="", kw_only=True)

    def as_dict(self) -> dict[str, Any]:
        """All but the `endings`."""
        return {k: v for k, v in exports.plain(evolve(self, endings={})).items() if k != "endings"}

    def to_csv(self, path: StrPath) -> None:
        """Write a line for each outcome."""
        exports.save_csv(path, ({"outcome": k, "chance": v} for k, v in self.outcomes.items()))

    def __str__(self) -> str:
        return reports.of_odds(self).text()

    def _repr_html_(self) -> str:
        return reports.of_odds(self).html()

    def distribution(self, measure: Measure) -> dict[Any, float]:
        """The chance of each value of a measure of the final state, such as `hero.hp`."""
        if not self.states:
            raise InvalidValue("These odds came by a shortcut: ask again with `shortcut=False`.")
        read = reader(measure)
        if reads(read, self.endings, self.forgotten):
            paths = ", ".join(self.forgotten)
            raise InvalidValue(f"These odds left out {paths}: ask again with `forget=False`.")
        chances: dict[Any, float] = defaultdict(float)
        for state, chance in self.endings.items():
            chances[read(state)] += chance
        with suppress(TypeError):
            return dict(sorted(chances.items()))
        return dict(chances)


def odds(
    game: AnyGame,
    bot: BotLike = None,
    *,
    setup: Any = None,
    max_steps: int = MAX_STEPS,
    shortcut: bool = True,
    forget: bool = True,
) -> Odds:
    """The exact chance of each outcome under a bot, or under best play with `bot="best"`.

    A dict gives a bot for each seat. `shortcut=False` goes by `step` even in a game that has a
    quicker way, and `forget=False` keeps the values that its ruleset calls `forgettable`. Raises
    TooLarge if it takes more than `max_steps` calls of `step`, and MissingExtra without SciPy.

    >>> from tabletop.lowgood import mass
    >>> even = {"a": {"militia": 1}, "b": {"militia": 1}}  # A d4 each.
    >>> round(odds(mass.game(), setup=even).outcomes["draw"], 6)
    0.25
    """
    setup = game.read_setup(setup)
    player = find_bot(game, bot, setup, max_steps)
    found = by_shortcut(game, setup) if shortcut else None
    found = found or odds_of(game, chain_of(game, setup, player, max_steps, forget=forget))
    notes, name = assumptions(game, setup, player), bot_name(game, player)
    return evolve(found, left_out=game.left_out, assumed=notes, bot=name)


def by_shortcut(game: AnyGame, setup: Any) -> Odds | None:
    """A variant's code could make a shortcut wrong, so with any there is none."""
    shortcut = game.ruleset.shortcut
    if not (found := shortcut and not game.has_code and shortcut(setup, game.rules)):
        return None
    outcomes = {name: found[name] for name in sorted(found, key=outcome_order)}
    return Odds(outcomes, None, 0, {}, by_seat=by_outcomes(game, setup, outcomes))


def chain_of(game: AnyGame, setup: Any, bot: AnyBot, limit: int, *, forget: bool = True) -> Chain:
    if isinstance(bot, Best):
        return solve(game, setup, bot.max_steps, forget=forget).chain()
    graph = explore(game, setup, None if bot is bots.random else bot, limit, forget=forget)
    return graph.chain(graph.policy)


def odds_of(game: AnyGame, chain: Chain) -> Odds:
    final = np.array([outcome is not None for outcome in chain.outcomes])
    solver = Solver(chain, final)
    visits = solver.visits(chain.first)
    outcomes: dict[str, float] = defaultdict(float)
    endings = {}
    for number in np.flatnonzero(final & (visits > 0)):
        endings[chain.states[number]] = float(visits[number])
        outcomes[str(chain.outcomes[number])] += float(visits[number])
    ends = sum(outcomes.values())
    if ends < 1 - _ROUNDING:
        outcomes["unfinished"] = 1 - ends
    length = float((visits * solver.chances())[~final].sum()) / ends if ends else None
    ordered = {name: min(1.0, outcomes[name]) for name in sorted(outcomes, key=outcome_order)}
    by_seat = Endings(game, list(endings)).sums(np.array([*endings.values()])).exact()
    size = len(chain.states)
    return Odds(ordered, length, size, endings, forgotten=chain.forgotten, by_seat=by_seat)


def outcome_order(name: str) -> tuple[bool, str]:
    return name != "win", name
