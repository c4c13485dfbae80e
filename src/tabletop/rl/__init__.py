"""Any game as an environment for reinforcement learning. It needs the extra `rl`.

Beside its library's interface, each environment has these:

- `actions`: the text of each action, by id. `actions.index(text)` gives the id.
- `action_masks()`: for each id, whether it is legal now.
- `feature_names`: a name for each number of an observation.
- `bot(policy)`: a bot that plays the id which `policy(features, mask)` gives.
- `match`: the Match being played, secrets and all.
"""

from tabletop.rl.making import aec_env, gym_env

__all__ = ["aec_env", "gym_env"]
