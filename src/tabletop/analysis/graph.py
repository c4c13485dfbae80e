"""Every state that a game can reach, and the chances between them."""

from abc import ABC, abstractmethod
from bisect import bisect
from collections.abc import Callable
from functools import partial
from itertools import accumulate
from typing import Any

import numpy as np
from attrs import frozen
from numpy.typing import NDArray

from tabletop.analysis.forgetting import Forgetter, WasRead, blanked
from tabletop.dice import Dice, Roller
from tabletop.engine.bots import MAX_STEPS, all_in, is_own, seated
from tabletop.engine.game import Game
from tabletop.engine.ruleset import Bot
from tabletop.engine.sizing import is_hopeless
from tabletop.engine.walking import TooLarge, Walk, without_collector
from tabletop.errors import IllegalAction

__all__ = [
    "MAX_STEPS",
    "AnyBot",
    "AnyGame",
    "Chain",
    "Floats",
    "Graph",
    "Ints",
    "TooLarge",
    "explore",
]

AnyGame = Game[Any, Any, Any]
AnyBot = Bot[Any, Any, Any]
Ints = NDArray[np.int64]
Floats = NDArray[np.float64]

Root = Callable[[Dice], Any] | None
"""Gives the state to explore from, by any dice. None is the game's start."""


class Mixed(ABC):
    """A bot that picks at random, and can say with what chances, so that they need no dice."""

    @abstractmethod
    def chances(self, game: AnyGame, seen: Any) -> dict[Any, float]: ...

    def __call__(self, game: AnyGame, seen: Any, roller: Roller, /) -> Any:
        chances = self.chances(game, seen)
        drawn = (roller.die(2**53, "a mixed strategy") - 1) / 2**53
        place = bisect(list(accumulate(chances.values())), drawn)
        return list(chances)[min(place, len(chances) - 1)]


@frozen(eq=False)
class Chain:
    """A Markov chain over `states`. `first` holds the chance of opening in each."""

    states: list[Any]
    outcomes: list[str | None]
    first: Floats
    source: Ints
    target: Ints
    chance: Floats
    forgotten: tuple[str, ...]
    """The paths of values that its states do not truly hold."""


@frozen(eq=False)
class Graph:
    """States, the choices in each (`owner`), and each choice's edges (`choice`), all in order."""

    states: list[Any]
    outcomes: list[str | None]
    first: Floats
    actions: list[Any]
    owner: Ints
    policy: Floats
    """How likely the bot that was explored is to make each choice."""
    choice: Ints
    target: Ints
    chance: Floats
    forgotten: tuple[str, ...]

    def chain(self, policy: Floats) -> Chain:
        """What is left when each choice is made with the given chance."""
        chance = self.chance * policy[self.choice]
        taken = chance > 0
        source = self.owner[self.choice[taken]]
        return Chain(
            self.states,
            self.outcomes,
            self.first,
            source,
            self.target[taken],
            chance[taken],
            self.forgotten,
        )


def explore(
    game: AnyGame,
    setup: Any,
    bot: AnyBot | None,
    limit: int,
    root: Root = None,
    *,
    forget: bool = True,
) -> Graph:
    """Follow the bot's choices, or with no bot all of them. Raises TooLarge past the limit."""
    looks_states_up = bot is not None and any(isinstance(each, Mixed) for each in all_in(bot))
    forgetter = Forgetter(game, forget and not looks_states_up)
    try:
        return _explore(game, setup, bot, limit, root, forgetter)
    except WasRead:
        return _explore(game, setup, bot, limit, root, Forgetter(game, False))


def _unless_it_reads(
    bot: AnyBot, forgetter: Forgetter, game: AnyGame, state: Any, roller: Roller
) -> Any:
    try:
        return bot(game, blanked(state, forgetter.paths), roller)
    except Exception as error:
        if isinstance(error, TooLarge) or not forgetter.paths:
            raise
        raise WasRead from error


def _explore(
    game: AnyGame, setup: Any, bot: AnyBot | None, limit: int, root: Root, forgetter: Forgetter
) -> Graph:
    walk = Walk(game, limit)
    dice, states = walk.dice, walk.states

    def begin(dice: Dice) -> Any:
        return root(dice) if root else game.start(dice, setup=setup)[0]

    walk.is_hopeless = partial(is_hopeless, game, begin, bot, forgetter, limit)
    suspicious = forgetter if bot and not is_own(game, bot) else None

    def spread(call: Callable[[], tuple[Any, ...]]) -> dict[int, float]:
        chances: dict[int, float] = {}
        for result in dice.leaves(call):
            number = walk.number(forgetter(result[0]))
            chances[number] = chances.get(number, 0.0) + dice.chance
        return chances

    actions: list[Any] = []
    owner: list[int] = []
    policy: list[float] = []
    sizes: list[int] = []
    target: list[int] = []
    chance: list[float] = []
    with without_collector():
        opening = spread(lambda: (begin(dice),))
        for number in walk.to_visit():
            state = states[number]
            for action, share in _choices(game, state, bot, walk, suspicious).items():
                edges = spread(partial(game.step, state, action, dice))
                actions.append(action)
                owner.append(number)
                policy.append(share)
                sizes.append(len(edges))
                target += edges
                chance += edges.values()
    first = np.zeros(len(states))
    first[list(opening)] = list(opening.values())
    choice = np.repeat(np.arange(len(sizes), dtype=np.int64), sizes)
    return Graph(
        states, walk.outcomes, first, actions, np.array(owner, np.int64), np.array(policy),
        choice, np.array(target, np.int64), np.array(chance), tuple(forgetter.paths),
    )  # fmt: skip


def _choices(
    game: AnyGame, state: Any, bot: AnyBot | None, walk: Walk, forgetter: Forgetter | None
) -> dict[Any, float]:
    legal = game.legal_actions(state)
    if not legal:
        raise IllegalAction("The game reached a dead end: no action, and no outcome. Check it.")
    if bot is None:
        return dict.fromkeys(legal, 1 / len(legal))
    bot, shown = seated(game, bot, state)
    if isinstance(bot, Mixed):
        return bot.chances(game, shown)
    choose = partial(_unless_it_reads, bot, forgetter) if forgetter else bot
    return walk.shares(lambda: choose(game, shown, Roller(walk.dice)))
