"""The two ways in. Neither library is imported until one is called."""

from collections.abc import Iterable
from importlib import import_module
from typing import TYPE_CHECKING, Any

from tabletop.engine.bots import STEP_LIMIT, Bots
from tabletop.engine.game import Game
from tabletop.errors import MissingExtra
from tabletop.rl.encoding import Encoding, OnIllegal
from tabletop.rl.environment import RenderMode, Reward
from tabletop.rl.features import Features

if TYPE_CHECKING:
    from tabletop.rl.for_gymnasium import GymEnv
    from tabletop.rl.for_pettingzoo import AecEnv


def aec_env(
    game: Game[Any, Any, Any],
    setup: Any = None,
    *,
    features: Features = None,
    reward: Reward | None = None,
    extra_actions: Iterable[str] = (),
    on_illegal: OnIllegal = "raise",
    limit: int = STEP_LIMIT,
    render_mode: RenderMode | None = None,
) -> "AecEnv":
    """A PettingZoo environment with an agent for each seat. It renders an onlooker's view.

    `features` is `"state"`, `"panels"`, or a function from `(observation, seat)` to numbers.
    `reward(step, seat)` is paid for each decision, in place of the scores at the end.
    `extra_actions` are texts to give ids to, after the game's own. For an id that the mask rules
    out, `on_illegal` is to `"raise"` IllegalAction or to play a `"random"` legal action. A game is
    truncated after `limit` decisions. `render_mode` is `"ansi"`, `"human"` or `"svg"`.

    Raises SetupError if the setup does not fit, and MissingExtra without PettingZoo.

    >>> from tabletop.lowgood import mass
    >>> aec_env(mass.game()).possible_agents
    ['a', 'b']
    """
    _need("PettingZoo")
    from tabletop.rl.for_pettingzoo import AecEnv

    encoding = Encoding(game, setup, features, extra_actions, on_illegal)
    return AecEnv(encoding, reward, limit, render_mode)


def gym_env(
    game: Game[Any, Any, Any],
    seat: str | None = None,
    bots: Bots[Any, Any, Any] | None = None,
    *,
    setup: Any = None,
    features: Features = None,
    reward: Reward | None = None,
    extra_actions: Iterable[str] = (),
    on_illegal: OnIllegal = "random",
    limit: int = STEP_LIMIT,
    render_mode: RenderMode | None = None,
) -> "GymEnv":
    """A Gymnasium environment for one seat, or else the first. It renders that seat's view.

    `bots` play the other seats: a bot, its name, or a dict of those by seat. Any seat that is left
    has the game's default bot. The options are those of `aec_env`.

    Raises UnknownName for an unknown seat or bot, SetupError if the setup does not fit, and
    MissingExtra without Gymnasium.
    """
    _need("Gymnasium")
    from tabletop.rl.for_gymnasium import GymEnv

    encoding = Encoding(game, setup, features, extra_actions, on_illegal)
    return GymEnv(encoding, seat, bots, reward, limit, render_mode)


def _need(package: str) -> None:
    try:
        import_module(package.lower())
    except ImportError as error:
        raise MissingExtra(package, "rl") from error
