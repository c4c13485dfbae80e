"""Every seat is an agent."""

from typing import Any

import numpy as np
from gymnasium.spaces import Box, Dict, Discrete
from pettingzoo import AECEnv

from tabletop._internal.text import id_among
from tabletop.errors import IllegalAction
from tabletop.rl.encoding import Encoding
from tabletop.rl.environment import Environment, Reward
from tabletop.rl.for_gymnasium import box


class AecEnv(Environment, AECEnv):  # type: ignore[misc]
    """An observation has the keys `observation` and `action_mask`. All seats stay to the end."""

    def __init__(
        self, encoding: Encoding, reward: Reward | None, limit: int, render_mode: str | None
    ) -> None:
        super().__init__(encoding, encoding.seats, None, reward, limit, render_mode)
        self.metadata["is_parallelizable"] = False
        self.possible_agents = list(encoding.seats)
        self.agents: list[str] = []
        count = len(self.actions)
        self.action_spaces: dict[str, Any] = {seat: Discrete(count) for seat in encoding.seats}
        self.observation_spaces = {
            seat: Dict(observation=box(encoding), action_mask=Box(0, 1, (count,), np.int8))
            for seat in encoding.seats
        }

    def observation_space(self, agent: str) -> Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self._begin(seed)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {seat: {} for seat in self.agents}
        self._skip_agent_selection = None
        self._select()

    def observe(self, agent: str) -> dict[str, Any]:
        if agent not in self.observation_spaces:
            agent = id_among(agent, self.possible_agents, "seat")
        features = self._features(agent)
        # Another seat's mask would tell of its hand.
        mask = self._mask() if agent == self.agent_selection else self._encoding.mask(())
        return {"observation": features, "action_mask": mask}

    def step(self, action: Any) -> None:
        if not self.agents:
            raise IllegalAction("No game is going on. Call `reset`.")
        if self._is_finished:
            self._was_dead_step(action)
            return
        seat = self.agent_selection
        self.infos[seat] = {"illegal": self._take(action)}
        self._cumulative_rewards[seat] = 0.0
        self.rewards = self._pay()
        self._accumulate_rewards()
        if self._is_finished:
            terminated, truncated = self._ending()
            self.terminations = dict.fromkeys(self.agents, terminated)
            self.truncations = dict.fromkeys(self.agents, truncated)
        self._select()

    def _select(self) -> None:
        self.agent_selection: str = (
            self._encoding.actor(self._game, self.match.state) if self._offers else self.agents[0]
        )
