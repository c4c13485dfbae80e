"""Setting several games side by side: exactly if that can be done, or else on paired seeds."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np
from attrs import evolve

from tabletop._internal.text import quote
from tabletop.analysis import estimates
from tabletop.analysis.best_play import Best
from tabletop.analysis.counting import TallyLike, tally_for
from tabletop.analysis.estimates import Estimate, Moments
from tabletop.analysis.exact import Odds, by_shortcut, chain_of, odds_of
from tabletop.analysis.forgetting import reads
from tabletop.analysis.graph import MAX_STEPS, AnyGame, Chain, TooLarge
from tabletop.analysis.measures import Measures, number, own_measures, readers
from tabletop.analysis.players import BotLike, assumptions, bot_name, find_bot
from tabletop.analysis.playing import Entrant, Job
from tabletop.analysis.rows import Comparison, Row
from tabletop.analysis.simulating import Progress, check_size, gather, results_on_stopping
from tabletop.analysis.tallies import Tally
from tabletop.analysis.workers import PATIENCE, run_games
from tabletop.dice.sources import seeded_or_random
from tabletop.engine.bots import STEP_LIMIT
from tabletop.engine.memories import base_of
from tabletop.errors import InvalidValue, MissingExtra

GAMES = 1_000
_GAMES_FOR_A_WIDTH = 100_000
WORTH_TRYING = 100_000
"""The calls of `step` to spend on exact figures, where games can be played instead."""
_FEWEST_FOR_A_MEAN = 50
_COLUMNS = "arm", "bot", "change", "outcome", "seed", "win"


class Contender(NamedTuple):
    name: str
    game: AnyGame
    setup: Any
    bot: BotLike
    values: Mapping[str, Any] = {}


def study(
    contenders: Sequence[Contender],
    swept: str | None = None,
    *,
    games: int | None = None,
    seed: int | None = None,
    until: str | float | None = None,
    measures: Measures = (),
    tally: TallyLike = None,
    usage: bool = False,
    per_game: bool = False,
    workers: int | None = None,
    executor: Executor | None = None,
    limit: int = STEP_LIMIT,
    max_steps: int | None = None,
    patience: float = PATIENCE,
    progress: Progress | None = None,
    at_least: int = 0,
) -> Comparison:
    """The first contender is the base. `until` stops nothing before `at_least` games."""
    if not (
        until in (None, "sign")
        or (isinstance(until, int | float) and until is not True and until > 0)
    ):
        raise InvalidValue(f"`until` is 'sign', or a half-width such as 0.02, not {quote(until)}.")
    if games is None:
        games = GAMES if until in (None, "sign") else _GAMES_FOR_A_WIDTH
    check_size(games, workers)
    until = until if games > at_least else None
    base, given = contenders[0].game, readers(measures, contenders[0].game)
    if taken := [name for name in given if name in _COLUMNS]:
        raise InvalidValue(f"A result has its own {taken[0]!r}: give the measure another name.")
    entrants = _entrants(contenders, given, max_steps or MAX_STEPS)
    assumed = [assumptions(each.game, each.setup, each.bot) for each in entrants]
    notes = tuple(dict.fromkeys(note for each in assumed for note in each))

    def comparison(rows: Sequence[Row], **basis: Any) -> Comparison:
        first, *rest = (
            evolve(row, name=each.name, values=each.values, bot=bot_name(each.game, entrant.bot))
            for row, each, entrant in zip(rows, contenders, entrants, strict=True)
        )
        return Comparison(base.name, first, tuple(rest), swept=swept, assumed=notes, **basis)

    if not (tally or usage or per_game):
        try:
            quick = [] if given else _rows_by_shortcut(entrants)
            return comparison(quick or _exact_rows(entrants, given, max_steps or WORTH_TRYING))
        except (TooLarge, MissingExtra):
            if isinstance(entrants[0].bot, Best):
                raise
    first_seed = seeded_or_random(seed).seed
    job = Job(entrants, first_seed, limit, tally_for(base, tally), usage)
    tallies = [Tally(keep=per_game) for _ in entrants]

    def result() -> Comparison:
        rows = [
            _paired_row(job, *each, bool(until)) for each in zip(entrants, tallies, strict=True)
        ]
        return comparison(rows, games=tallies[0].games, seed=job.seed, until=until)

    def is_known() -> bool:
        return until is not None and tallies[0].games >= at_least and _is_known(tallies, until)

    with results_on_stopping(tallies, result):
        runs = run_games(job, games, workers, executor, patience, is_watched=bool(until))
        gather(runs, tallies, games, progress, is_known)
    return result()


def _entrants(
    contenders: Sequence[Contender], given: Mapping[str, Callable[[Any], Any]], max_steps: int
) -> tuple[Entrant, ...]:
    """Each has the measures that were asked for, and those of the game's own that all share."""
    setups = [each.game.read_setup(each.setup) for each in contenders]
    own = [own_measures(each.game, setup) for each, setup in zip(contenders, setups, strict=True)]
    shared = [name for name in own[0] if name not in given and all(name in each for each in own)]
    return tuple(
        Entrant(
            each.game,
            setup,
            find_bot(each.game, each.bot, setup, max_steps),
            {**given, **{name: measures[name] for name in shared}},
        )
        for each, setup, measures in zip(contenders, setups, own, strict=True)
    )


def _is_known(tallies: Sequence[Tally], until: str | float) -> bool:
    """Of the change in the win rate or, where nobody has won, in the first measure."""
    games, others = tallies[0].games, tallies[1:]
    if any(tally.counts["win"] for tally in tallies):
        if until == "sign":
            return all(estimates.is_ruled_out(0, t.gained, t.lost, games) for t in others)
        changes = [estimates.difference_at_any_time(t.gained, t.lost, games) for t in others]
    elif games >= _FEWEST_FOR_A_MEAN:
        lead = [*tallies[0].moments, "decisions"][1]
        changes = [t.differences[lead].estimate(estimates.z_at_any_time(games)) for t in others]
        if games < GAMES and any(change.low == change.high == 0 for change in changes):
            return False  # A rule that is rare has no spread until it comes up.
    else:
        return False
    if isinstance(until, str):
        return all(change.low > 0 or change.high < 0 for change in changes)
    return all(change.high - change.low <= 2 * until for change in changes)


def _paired_row(job: Job, entrant: Entrant, tally: Tally, was_watched: bool) -> Row:
    z = estimates.z_for(tally.games, was_watched)
    run = tally.result(job.seed, "games", entrant.game if job.usage else None, was_watched)
    difference = estimates.difference_at_any_time if was_watched else Estimate.of_difference
    return Row(
        "",
        run.outcomes,
        estimates.share_of(tally.counts["win"], tally.games, was_watched),
        difference(tally.gained, tally.lost, tally.games),
        run.means["decisions"].value,
        tally.changed,
        by_seat=run.by_seat,
        means={name: run.means[name] for name in entrant.measures},
        changes={n: tally.differences.get(n, Moments()).estimate(z) for n in entrant.measures},
        tallies=run.tallies,
        usage=run.usage,
        per_game=run.per_game,
    )


def _exact_rows_of(
    found: Sequence[Odds], means: Sequence[Mapping[str, float]], came_up: Sequence[bool]
) -> list[Row]:
    names = [name for name in means[0] if all(name in each for each in means)]
    before = found[0].outcomes.get("win", 0.0)
    return [
        Row(
            "",
            odds.outcomes,
            Estimate.exact(odds.outcomes.get("win", 0.0)),
            Estimate.exact(odds.outcomes.get("win", 0.0) - before),
            odds.length,
            differs,
            by_seat=odds.by_seat,
            means={name: Estimate.exact(own[name]) for name in names},
            changes={name: Estimate.exact(own[name] - means[0][name]) for name in names},
        )
        for odds, own, differs in zip(found, means, came_up, strict=True)
    ]


def _rows_by_shortcut(entrants: Sequence[Entrant]) -> list[Row]:
    """None, if no chance differs: only the steps can then tell whether a rule came up."""
    found = [odds for each in entrants if (odds := by_shortcut(each.game, each.setup))]
    if len(found) < len(entrants) or (found[1:] and all(odds == found[0] for odds in found)):
        return []
    return _exact_rows_of(found, [{}] * len(found), [odds != found[0] for odds in found])


def _exact_rows(entrants: Sequence[Entrant], given: Mapping[str, Any], limit: int) -> list[Row]:
    # Only graphs that are merged alike can show whether a rule came up.
    for forget in (not any(each.game.has_code for each in entrants), False):
        found, means, came_up, first = [], [], [], None
        for each in entrants:
            chain = chain_of(each.game, each.setup, each.bot, limit, forget=forget)
            found.append(odds := odds_of(each.game, chain))
            means.append(_means(odds, each.measures))
            moves = _edges(chain), _scores(each.game, odds)
            came_up.append(moves != (first := first or moves))
            if forget and odds.endings and not given.keys() <= means[-1].keys():
                break
        else:
            break
    return _exact_rows_of(found, means, came_up)


def _means(odds: Odds, measures: Mapping[str, Callable[[Any], Any]]) -> dict[str, float]:
    """Over the games that end, for each measure that reads no value which was forgotten."""
    means = {}
    for name, read in measures.items():
        with suppress(ZeroDivisionError):
            if not reads(read, odds.endings, odds.forgotten):
                total = sum(
                    chance * number(name, read(end)) for end, chance in odds.endings.items()
                )
                means[name] = total / sum(odds.endings.values())
    return means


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
