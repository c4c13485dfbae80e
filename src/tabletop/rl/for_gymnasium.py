"""One seat learns, and bots play the rest."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium.spaces import Box, Discrete, Space

from tabletop._internal.text import id_among
from tabletop.engine.bots import Bots, BySeat
from tabletop.rl.encoding import Encoding
from tabletop.rl.environment import Environment, Reward
from tabletop.rl.features import Vector


def box(encoding: Encoding) -> Space[Any]:
    bound = encoding.features.bound
    return Box(-bound, bound, (len(encoding.features.names),), np.float32)


class GymEnv(Environment, gymnasium.Env[Vector, Any]):
    """An observation is a vector. The mask is in `info["action_mask"]`, and `action_masks()`."""

    def __init__(
        self,
        encoding: Encoding,
        seat: str | None,
        bots: Bots[Any, Any, Any] | None,
        reward: Reward | None,
        limit: int,
        render_mode: str | None,
    ) -> None:
        game, seats = encoding.game, encoding.seats
        self._seat = seats[0] if seat is None else id_among(seat, seats, "seat")
        super().__init__(encoding, [self._seat], self._seat, reward, limit, render_mode)
        self._bots = game.bot(game.default_bot if bots is None else bots)
        if isinstance(self._bots, BySeat):
            self._bots.check(seats)
        self.observation_space = box(encoding)
        self.action_space = Discrete(len(self.actions))

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Vector, dict[str, Any]]:
        super().reset(seed=int(seed) if isinstance(seed, np.integer) else seed)
        self._begin(seed)
        return self._features(self._seat), {"action_mask": self._mask()}

    def step(self, action: Any) -> tuple[Vector, float, bool, bool, dict[str, Any]]:
        is_illegal = self._take(action)
        info = {"action_mask": self._mask(), "illegal": is_illegal}
        return self._features(self._seat), self._pay()[self._seat], *self._ending(), info

    def _let_others_play(self) -> None:
        while not self._has_stopped() and self.match.actor != self._seat:
            self._play(self.match.ask(self._bots))
