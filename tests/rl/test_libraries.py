"""PettingZoo's and Gymnasium's own checks."""

import warnings
from functools import partial

import gymnasium
import pytest
from gymnasium.envs.registration import EnvSpec
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test

import tabletop
from tabletop import Memory, NewAction, Variant, rl
from tests.rl.toys import nim

PRAYERS = Memory("prayers", 0)


def pray(state, turn):
    PRAYERS.set(turn, PRAYERS.get(turn) + 1)
    return state


PRAY = NewAction("pray", when=lambda state, rules: PRAYERS.get(state) < 3, do=pray, ends_turn=True)
PIOUS = Variant("pious", actions=[PRAY], memories=[PRAYERS])
NAMES = [*tabletop.game_names(), "magpie", "a variant", "over at once"]
ADVICE = (
    "Observation space for each agent probably should be",
    "Observation is not a NumPy array",
    "We recommend agents to be named",
    "Action mask numpy array is all zeros",
)


def check(name, load, cycles, *, has_a_spec):
    if name == "a variant":
        game = load("miru.fight").with_variant(PIOUS)
    else:
        game = nim(0) if name == "over at once" else load(name)
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        # PettingZoo spares its own card and board games these, by name.
        for text in (*ADVICE, ".*not having a spec"):
            warnings.filterwarnings("ignore", text)
        api_test(rl.aec_env(game), cycles)
        seed_test(partial(rl.aec_env, game), cycles)
        if has_a_spec:  # Only then does it try each way to render.
            check_env(gymnasium.make(EnvSpec("game", partial(rl.gym_env, game))).unwrapped)
        else:
            check_env(rl.gym_env(game))


@pytest.mark.parametrize("name", NAMES)
def test_both_libraries_accept_a_game(name, load, few_samples):
    check(name, load.__wrapped__, 3, has_a_spec=name == "magpie")


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
def test_both_libraries_accept_a_game_at_full_length(name, load):
    check(name, load, 1000, has_a_spec=True)


def test_a_variants_action_has_an_id_and_its_memory_is_a_feature(load):
    for features in ("state", "panels"):
        env = rl.gym_env(load("miru.fight").with_variant(PIOUS), features=features)
        place = env.feature_names.index("memories.prayers")
        before, _ = env.reset(seed=1)
        after, *_ = env.step(env.actions.index("pray"))
        assert before[place] == 0 < after[place]
