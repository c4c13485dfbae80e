"""`simulate`: the shares of outcomes over many games, by the faster of two ways."""

from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import closing, contextmanager
from itertools import compress
from typing import Any, Literal

from attrs import evolve

from tabletop.analysis.batch import run_batches
from tabletop.analysis.best_play import Best
from tabletop.analysis.counting import TallyLike, tally_for
from tabletop.analysis.exact import chain_of
from tabletop.analysis.forgetting import reads
from tabletop.analysis.graph import MAX_STEPS, AnyGame, Chain, TooLarge
from tabletop.analysis.measures import Measures, readers
from tabletop.analysis.players import BotLike, assumptions, bot_name, find_bot
from tabletop.analysis.playing import Entrant, Job, Played
from tabletop.analysis.tallies import Simulation, SimulationStopped, Tally
from tabletop.analysis.workers import PATIENCE, run_games
from tabletop.dice.sources import seeded_or_random
from tabletop.engine.bots import STEP_LIMIT
from tabletop.errors import InvalidValue, MissingExtra

Progress = Callable[[int, int], object]
"""Is told the games done, and the games in all."""

MAX_GAMES = 10**10
MAX_WORKERS = 256


def simulate(
    game: AnyGame,
    games: int = 1_000,
    bot: BotLike = None,
    *,
    setup: Any = None,
    seed: int | None = None,
    measures: Measures = (),
    per_game: bool = False,
    tally: TallyLike = None,
    usage: bool = False,
    method: Literal["auto", "batch", "games"] = "auto",
    workers: int | None = None,
    executor: Executor | None = None,
    limit: int = STEP_LIMIT,
    max_steps: int = MAX_STEPS,
    patience: float = PATIENCE,
    progress: Progress | None = None,
) -> Simulation:
    """Play many games, for the share of each outcome and the mean of each measure.

    `tally(step)` gives keys to count, and `usage` counts what is met, offered and chosen.
    A dict gives a bot for each seat. One seed gives one result, whatever the workers or the
    executor. Raises SimulationStopped, with the results so far, if a game raises, a worker dies or
    stays silent for `patience` seconds, or on Ctrl-C.

    >>> from tabletop import hexcrawl
    >>> simulate(hexcrawl.game(), 10, seed=1).outcomes
    {'done': 1.0}
    """
    check_size(games, workers)
    if method not in ("auto", "batch", "games"):
        raise InvalidValue(f"The method is 'auto', 'batch' or 'games', not {method!r}.")
    seed = seeded_or_random(seed).seed
    setup = game.read_setup(setup)
    player = find_bot(game, bot, setup, max_steps)
    entrant, keys = Entrant(game, setup, player, readers(measures, game)), tally_for(game, tally)
    job, totals, chain = Job((entrant,), seed, limit, keys, usage), Tally(keep=per_game), None
    if method == "batch" and (keys or usage):
        raise InvalidValue("A batch makes no steps to count: leave the method at 'auto'.")
    if method == "batch":
        chain = _chain(entrant, max_steps)
    elif method == "auto" and not (keys or usage):
        chain = _chain_if_it_pays(entrant, min(games, max_steps))
    if chain:
        blocks = run_batches(game, chain, games, seed, limit, entrant.measures)
        runs = (Played([block]) for block in blocks)
    else:
        runs = run_games(job, games, workers, executor, patience)

    def result() -> Simulation:
        run = totals.result(seed, "batch" if chain else "games", game if usage else None)
        return evolve(run, bot=bot_name(game, player), assumed=assumptions(game, setup, player))

    with results_on_stopping([totals], result):
        gather(runs, [totals], games, progress)
    return result()


def check_size(games: int, workers: int | None) -> None:
    if type(games) is not int or not 1 <= games <= MAX_GAMES:
        raise InvalidValue(f"The number of games is from 1 to {MAX_GAMES:,}, not {games!r}.")
    if workers is not None and not 1 <= workers <= MAX_WORKERS:
        raise InvalidValue(f"The number of workers is from 1 to {MAX_WORKERS}, not {workers!r}.")


def _chain(arm: Entrant, limit: int) -> Chain:
    chain = chain_of(arm.game, arm.setup, arm.bot, limit)
    endings = list(compress(chain.states, chain.outcomes))
    if any(reads(measure, endings, chain.forgotten) for measure in arm.measures.values()):
        return chain_of(arm.game, arm.setup, arm.bot, limit, forget=False)
    return chain


def _chain_if_it_pays(arm: Entrant, budget: int) -> Chain | None:
    """The graph may cost one step for each game asked for, which any game would cost too."""
    try:
        return _chain(arm, budget)
    except (TooLarge, MissingExtra):
        if isinstance(arm.bot, Best):
            raise
    except Exception:
        return None  # Whole games meet the same fault, and can say on which seed.
    return None


def gather(
    runs: Generator[Played, None, None],
    tallies: Sequence[Tally],
    games: int,
    progress: Progress | None,
    is_enough: Callable[[], bool] = bool,
) -> None:
    with closing(runs):
        for played in runs:
            for tally, block in zip(tallies, played.blocks, strict=True):
                tally.add(block, played.blocks[0] if len(tallies) > 1 else None)
            if played.error:
                raise played.error
            if progress:
                progress(tallies[0].games, games)
            if is_enough():
                return


@contextmanager
def results_on_stopping(tallies: Sequence[Tally], result: Callable[[], object]) -> Iterator[None]:
    try:
        try:
            yield
        except KeyboardInterrupt:
            raise SimulationStopped("Interrupted.", interrupted=True) from None
    except SimulationStopped as stopped:
        stopped.so_far = result() if all(tally.games for tally in tallies) else None
        raise
