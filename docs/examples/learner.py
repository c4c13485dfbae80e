"""Learn MIRU's fight by Q-learning, and score the policy exactly: `python learner.py [SEED]`."""

import sys
from collections import defaultdict
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tabletop import Bot, Step, analysis, load_game, rl

GAME = load_game("miru.fight")
Vector = NDArray[np.float32]
Mask = NDArray[np.bool_]


def for_a_win(step: Step[Any, Any], seat: str) -> float:
    """The scores would rank an escape above a loss, and so teach the hero to run."""
    outcome = GAME.outcome(step.after)
    return 1.0 if outcome and outcome.name == "win" else 0.0


def train(seed: int, games: int = 15_000) -> Bot[Any, Any, Any]:
    env = rl.gym_env(GAME, reward=for_a_win)
    rng = np.random.default_rng(seed)
    # For each observation and action: the chance of a win, and how often it has been tried.
    values: dict[bytes, NDArray[np.float64]] = defaultdict(lambda: np.zeros(len(env.actions)))
    tries: dict[tuple[bytes, int], int] = defaultdict(int)

    def policy(features: Vector, mask: Mask) -> int:
        return int(np.where(mask, values[features.tobytes()], -1).argmax())

    env.reset(seed=seed)
    for game in range(games):
        features, _ = env.reset()
        mask, is_over, path = env.action_masks(), False, []
        while not is_over:
            explores = rng.random() > 0.3 + 0.6 * game / games
            action = rng.choice(mask.nonzero()[0]) if explores else policy(features, mask)
            key = features.tobytes()
            features, reward, terminated, truncated, _ = env.step(action)
            path.append((key, action, reward))
            mask, is_over = env.action_masks(), terminated or truncated
        ahead = 0.0
        for key, action, reward in reversed(path):  # So that a win reaches the first move at once.
            tries[key, action] += 1
            rate = tries[key, action] ** -0.7
            values[key][action] += rate * (reward + ahead - values[key][action])
            ahead = values[key].max()
    return env.bot(policy)


if __name__ == "__main__":
    learned = train(int(sys.argv[1]) if sys.argv[1:] else 0)
    for name in ("random", "learned", "best"):
        odds = analysis.odds(GAME, learned if name == "learned" else name)
        print(f"{name:7} wins {odds.outcomes['win']:.3f}")
