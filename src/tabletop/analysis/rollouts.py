"""Looking ahead by playing on, with dice that are not the game's."""

from collections.abc import Iterator
from itertools import count
from math import sqrt
from statistics import fmean, stdev
from typing import Any, NamedTuple, TypeVar

from attrs import frozen

from tabletop.analysis.graph import AnyBot, AnyGame
from tabletop.dice import Roller, Seeded
from tabletop.engine.bots import Trusted, ask, fair
from tabletop.engine.game import Game

S = TypeVar("S")
A = TypeVar("A")

_MIN_ROLLOUTS = 4


class Ending(NamedTuple):
    """How a rollout ended, if it did, and what its first seat then scored in a game with scores."""

    outcome: str | None
    length: int
    score: float | None


@frozen(kw_only=True)
class Search(Trusted):
    """The bot `search`. It tries every action, a variant's too, and plays on as the game's own bot.

    Each decision takes about `steps` calls of `step`, in rollouts of at most `depth` decisions.
    In a game with secrets, they start from states imagined from what its seat can see.
    """

    steps: int = 1_500
    depth: int = 40

    def __call__(self, game: Game[S, A, Any], state: S, roller: Roller, /) -> A:
        if len(game.legal_actions(state)) == 1:
            return game.legal_actions(state)[0]
        dice = Seeded(roller.die(2**62, "rollouts"))
        baseline = ask(game, game.bot(game.default_bot), state, Roller(dice))
        results = endings(game, state, dice, self.steps, self.depth)
        if game.ruleset.scores:
            worth = scores_of(results)
        else:
            sign = -1 if game.is_opposed(state) else 1
            worth = {a: [sign * self._worth(end) for end in ends] for a, ends in results.items()}

        def lead(action: A) -> float:
            """Its gain on the baseline, less a standard error, so that noise seldom decides."""
            gains = [new - old for new, old in zip(worth[action], worth[baseline], strict=True)]
            return fmean(gains) - stdev(gains) / sqrt(len(gains))

        best = max(worth, key=lead)
        return best if lead(best) > 0 else baseline

    def rollouts(
        self, game: Game[S, A, Any], state: S, dice: Seeded
    ) -> dict[A, list[tuple[str | None, int]]]:
        """How and when games ended after each action. All actions meet the same dice."""
        results = endings(game, state, dice, self.steps, self.depth)
        return {action: [end[:2] for end in ends] for action, ends in results.items()}

    def _worth(self, end: Ending) -> float:
        """Win soon, or lose late. To be still in the game is worth more than a draw or escape."""
        late = 0.01 * end.length / self.depth
        return {"win": 1 - late, "loss": late, None: 0.5}.get(end.outcome, 0.1)


def endings(
    game: Game[S, A, Any], state: S, dice: Seeded, steps: int, depth: int
) -> dict[A, list[Ending]]:
    """Rollouts for each action, until they have taken that many `steps`."""
    results: dict[A, list[Ending]] = {action: [] for action in game.legal_actions(state)}
    spent = 0
    for number, ends in enumerate(rounds(game, state, dice, depth), 1):
        for action, end in ends.items():
            results[action].append(end)
            spent += end.length
        if spent >= steps and number >= _MIN_ROLLOUTS:
            break
    return results


def rounds(game: Game[S, A, Any], state: S, dice: Seeded, depth: int) -> Iterator[dict[A, Ending]]:
    """Again and again, one rollout for each action, all with the same dice."""
    if not (actions := game.legal_actions(state)):
        return
    seat, bot = game.actor(state), fair(game, game.bot(game.default_bot))
    seen = game.observe(state, seat)
    for first in map(dice.fork, count()):
        imagined = game.imagine(seen, seat, first.fork(-2))
        ends = {}
        for action in actions:
            last, length = _played_on(game, imagined, action, bot, first, depth)
            outcome = game.outcome(last)
            score = game.scores(last)[seat] if outcome and game.ruleset.scores else None
            ends[action] = Ending(outcome.name if outcome else None, length, score)
        yield ends


def _played_on(
    game: AnyGame, state: Any, action: Any, bot: AnyBot, dice: Seeded, depth: int
) -> tuple[Any, int]:
    bot_dice = Roller(dice.fork(-1))
    state, _, dice = game.step(state, action, dice)
    length = 1
    while length < depth and game.legal_actions(state):
        state, _, dice = game.step(state, bot(game, state, bot_dice), dice)
        length += 1
    return state, length


def scores_of(results: dict[A, list[Ending]]) -> dict[A, list[float]]:
    """A rollout that was cut short says nothing, so it counts as the mean of the others."""
    known = [end.score for ends in results.values() for end in ends if end.score is not None]
    usual = fmean(known or [0])
    return {
        action: [usual if end.score is None else end.score for end in ends]
        for action, ends in results.items()
    }
