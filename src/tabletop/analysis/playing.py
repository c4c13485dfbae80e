"""Whole games, one after another: the work that is handed to a worker."""

import pickle
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

import numpy as np
from attrs import frozen

from tabletop.analysis.graph import AnyBot, AnyGame, TooLarge
from tabletop.analysis.measures import number
from tabletop.analysis.seats import SeatSums
from tabletop.analysis.tallies import OUTCOMES, Block, SimulationStopped
from tabletop.dice import Seeded
from tabletop.engine.bots import bot_roller, bot_seed, fair
from tabletop.engine.memories import base_of
from tabletop.errors import MissingExtra, TabletopError

_Trace = list[tuple[Any, ...]]


@frozen
class Arm:
    """One of the games that are played on each seed."""

    game: AnyGame
    setup: Any
    bot: AnyBot


@frozen
class Played:
    """A block for each arm, and what cut the run short, if anything did."""

    blocks: list[Block]
    error: TabletopError | None = None


@frozen
class Job:
    arms: tuple[Arm, ...]
    seed: int
    limit: int
    measures: Mapping[str, Callable[[Any], Any]]

    def play(self, first: int, count: int) -> Played:
        """The games from number `first`. Each is the one that a Match with its seed would be."""
        rows: list[list[list[float]]] = []
        changed = [False] * len(self.arms)
        seats = [SeatSums() for _ in self.arms]
        error: TabletopError | None = None
        for index in range(first, first + count):
            seed = Seeded(self.seed).fork(index).seed
            traces: list[_Trace] = [[] for _ in self.arms]
            try:
                ends = [self._game(*each, seed) for each in zip(self.arms, traces, strict=True)]
            except (TooLarge, MissingExtra) as refusal:
                error = refusal
                break
            except Exception as cause:
                message = f"The game with seed {seed} raised {type(cause).__name__}: {cause}"
                error = SimulationStopped(message, seed=seed)
                error.__cause__ = cause
                break
            rows.append([row for row, _ in ends])
            for sums, (_, of_one) in zip(seats, ends, strict=True):
                sums.merge(of_one)
            changed[1:] = [
                c or t != traces[0] for c, t in zip(changed[1:], traces[1:], strict=True)
            ]
        names = ["decisions", *self.measures]
        table = np.array(rows).reshape(len(rows), len(self.arms), 1 + len(names)).transpose(1, 2, 0)
        blocks = [
            Block(each[0].astype(np.int8), dict(zip(names, each[1:], strict=True)), sums, differs)
            for each, sums, differs in zip(table, seats, changed, strict=True)
        ]
        return Played(blocks, error)

    def _game(self, arm: Arm, trace: _Trace, seed: int) -> tuple[list[float], SeatSums]:
        game, dice, is_paired = arm.game, Seeded(seed), len(self.arms) > 1
        bot = fair(game, arm.bot)
        bot_dice, decisions = bot_seed(dice), 0
        state, events, dice = game.start(dice, setup=arm.setup)
        while True:
            if is_paired:
                trace.append((base_of(state), events))
            if decisions == self.limit or not game.legal_actions(state):
                break
            state, events, dice = game.step(
                state, bot(game, state, bot_roller(bot_dice, decisions)), dice
            )
            decisions += 1
        outcome = game.outcome(state)
        numbers = [number(name, read(state)) for name, read in self.measures.items()]
        code = OUTCOMES.index(outcome.name if outcome else "unfinished")
        seats = SeatSums.of(game, state)
        trace.append((seats,))
        return [code, decisions, *numbers], seats


def play_pickled(job: bytes, first: int, count: int) -> Played:
    return _unpickled(job).play(first, count)


@lru_cache(maxsize=2)
def _unpickled(job: bytes) -> Job:
    """Once for each worker, so that variants are bound once and a solved policy is kept."""
    loaded: Job = pickle.loads(job)
    return loaded
