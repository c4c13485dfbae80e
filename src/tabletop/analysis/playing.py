"""Whole games, one after another: the work that is handed to a worker."""

import pickle
from collections import Counter
from collections.abc import Callable, Hashable, Mapping
from contextlib import nullcontext
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from attrs import field, frozen

from tabletop.analysis.counting import Keys, Usage, keys_of
from tabletop.analysis.graph import AnyBot, AnyGame, TooLarge
from tabletop.analysis.measures import number
from tabletop.analysis.seats import Result, SeatSums, result_of
from tabletop.analysis.tallies import OUTCOMES, Block, SimulationStopped
from tabletop.dice import Seeded
from tabletop.engine.bots import bot_roller, bot_seed, fair, is_own
from tabletop.engine.invariants import Step
from tabletop.engine.memories import base_of
from tabletop.engine.walking import without_collector
from tabletop.errors import MissingExtra, TabletopError


@frozen
class Entrant:
    """One of the games that are played on each seed."""

    game: AnyGame
    setup: Any
    bot: AnyBot
    measures: Mapping[str, Callable[[Any], Any]] = field(factory=dict)


@frozen
class Played:
    """A block for each entrant, and what cut the run short, if anything did."""

    blocks: list[Block]
    error: TabletopError | None = None


class _Game(NamedTuple):
    numbers: list[float]
    """Its outcome's place, its decisions, and then each measure."""
    result: Result
    trace: list[object]
    keys: list[Hashable]


@frozen
class Job:
    entrants: tuple[Entrant, ...]
    seed: int
    limit: int
    tally: Keys | None = None
    usage: bool = False

    def play(self, first: int, count: int) -> Played:
        """The games from number `first`. Each is the one that a Match with its seed would be."""
        seeds = [Seeded(self.seed).fork(index).seed for index in range(first, first + count)]
        usages = [Usage(each.game) if self.usage else None for each in self.entrants]
        played: list[list[_Game]] = [[] for _ in self.entrants]
        changed = [False] * len(self.entrants)
        error: TabletopError | None = None
        # A user's bot may build cycles without bound, as a search tree with parents does.
        are_own = all(is_own(each.game, each.bot) for each in self.entrants)
        for seed in seeds:
            is_traced = not all(changed[1:])
            try:
                pairs = zip(self.entrants, usages, strict=True)
                with without_collector() if are_own else nullcontext():
                    games = [self._game(*pair, seed, is_traced) for pair in pairs]
            except (TooLarge, MissingExtra) as refusal:
                error = refusal
                break
            except Exception as cause:
                message = f"The game with seed {seed} raised {type(cause).__name__}: {cause}"
                error = SimulationStopped(message, seed=seed)
                error.__cause__ = cause
                break
            for place, game in enumerate(games):
                changed[place] |= (game.trace, game.result) != (games[0].trace, games[0].result)
                played[place].append(game._replace(trace=[]))
        parts = zip(self.entrants, played, changed, usages, strict=True)
        return Played([_block(*each, seeds) for each in parts], error)

    def _game(self, entrant: Entrant, usage: Usage | None, seed: int, is_traced: bool) -> _Game:
        game, dice, is_watched = entrant.game, Seeded(seed), self.tally or usage
        bot, bot_dice, decisions = fair(game, entrant.bot), bot_seed(dice), 0
        trace: list[object] = []
        keys: list[Hashable] = []
        state, events, dice = game.start(dice, setup=entrant.setup)
        before, action = state, None
        while True:
            if is_traced:
                trace.append((base_of(state), events))
            if is_watched:
                step = Step(before, action, events, state, game.rules)
                keys += keys_of(self.tally, step) if self.tally else ()
                if usage:
                    usage.note(step)
            if decisions == self.limit or not game.legal_actions(state):
                break
            before, action = state, bot(game, state, bot_roller(bot_dice, decisions))
            state, events, dice = game.step(state, action, dice)
            decisions += 1
        if usage:
            usage.end_game()
        outcome = game.outcome(state)
        numbers = [number(name, read(state)) for name, read in entrant.measures.items()]
        code = OUTCOMES.index(outcome.name if outcome else "unfinished")
        return _Game([code, decisions, *numbers], result_of(game, state), trace, keys)


def _block(
    entrant: Entrant, games: list[_Game], changed: bool, usage: Usage | None, seeds: list[int]
) -> Block:
    names = ["decisions", *entrant.measures]
    columns = np.array([game.numbers for game in games], float).reshape(-1, 1 + len(names)).T
    return Block(
        columns[0].astype(np.int8),
        dict(zip(names, columns[1:], strict=True)),
        SeatSums.of(Counter(game.result for game in games)),
        changed,
        np.array(seeds[: len(games)], np.uint64),
        Counter(key for game in games for key in game.keys),
        usage.counts if usage else Counter(),
    )


def play_pickled(job: bytes, first: int, count: int) -> Played:
    return _unpickled(job).play(first, count)


@lru_cache(maxsize=2)
def _unpickled(job: bytes) -> Job:
    """Once for each worker, so that variants are bound once and a solved policy is kept."""
    loaded: Job = pickle.loads(job)
    return loaded
