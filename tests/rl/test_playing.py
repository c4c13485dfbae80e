import pickle
import subprocess
import sys

import numpy as np
import pytest

from tabletop import (
    IllegalAction,
    InvalidValue,
    Match,
    MissingExtra,
    Seeded,
    TargetedAction,
    UnknownName,
    Variant,
    rl,
)
from tests.rl.toys import dare, nim, takes

ONE, TWO = 0, 1
WAIT, STOP, FLY = 0, 1, 2


def play(env, *ids):
    """What each seat is paid in all, and how the game ends for it."""
    env.reset(seed=1)
    left, paid, ends = list(ids), dict.fromkeys(env.agents, 0), {}
    for seat in env.agent_iter():
        _, reward, *ends[seat], _ = env.last()
        paid[seat] += reward
        env.step(None if any(ends[seat]) else left.pop(0))
    assert left == []
    return paid, ends


def test_the_scores_reach_every_seat():
    paid, ends = play(rl.aec_env(nim(4)), ONE, TWO, ONE)
    assert paid == {"a": 3, "b": -2}
    assert ends == {"a": [True, False], "b": [True, False]}


def test_a_learner_is_paid_when_a_bot_ends_the_game():
    env = rl.gym_env(nim(3), "a", takes(2))
    env.reset()
    assert env.step(ONE)[1:4] == (-2, True, False)
    with pytest.raises(IllegalAction, match="Call `reset`"):
        env.step(ONE)


def test_the_limit_truncates_and_pays_nothing():
    paid, ends = play(rl.aec_env(nim(9), limit=2), ONE, ONE)
    assert (paid, ends) == ({"a": 0, "b": 0}, {"a": [False, True], "b": [False, True]})
    assert play(rl.aec_env(nim(2), limit=2), ONE, ONE)[1]["a"] == [True, False]
    env = rl.gym_env(nim(9), "b", takes(1), limit=3)
    env.reset()
    assert env.step(ONE)[1:4] == (0, False, True)


def test_a_game_that_is_over_before_the_first_decision_takes_one_step():
    env = rl.gym_env(nim(2), "b", takes(2), on_illegal="raise")
    assert env.reset()[1]["action_mask"].tolist() == [1, 0]
    assert env.step(TWO)[1:4] == (-2, True, False)
    assert play(rl.aec_env(nim(0)), ONE)[0] == {"a": -2, "b": 3}


def test_ones_own_reward_is_paid_for_every_decision_in_place_of_the_scores():
    def stones_taken(step, seat):
        return int(step.action) * (1 if step.before[1] == seat else -10)

    assert play(rl.aec_env(nim(4), reward=stones_taken), ONE, TWO, ONE)[0] == {"a": -18, "b": -18}
    env = rl.gym_env(nim(9), "b", takes(2), reward=stones_taken)
    env.reset()
    assert [env.step(ONE)[1] for _ in range(2)] == [-20 + 1 - 20, 1 - 20]


def test_a_seed_gives_the_game_that_a_match_would_be(load):
    game = load("magpie")
    env = rl.gym_env(game, "bo", {"Ann": "random"})
    env.reset(seed=np.int64(7))
    match = Match.begin(game, seed=7).play_out({"Ann": "random"})
    while match.legal_actions:
        assert env.match == match
        assert {*np.array(env.actions)[env.action_masks()]} == {*match.legal_actions}
        env.step(env.actions.index(card := match.legal_actions[0]))
        match = match.play(card).play_out({"Ann": "random"})
    assert env.match == match


@pytest.mark.parametrize("make", [rl.aec_env, rl.gym_env])
def test_resets_go_on_from_the_seed(make):
    env, dice = make(dare()), []
    for seed in (5, None, None, 5, None):
        env.reset(seed=seed)
        dice.append(env.match.dice)
    first = Seeded(5)
    assert dice == [first, first.fork(0), first.fork(1), first, first.fork(0)]


def test_an_illegal_id_is_refused_or_replaced():
    env = rl.aec_env(dare())
    env.reset()
    with pytest.raises(IllegalAction, match="Action 2, 'fly', is not on offer"):
        env.step(FLY)
    assert env.match.decision == 0
    env, played = rl.gym_env(dare()), set()
    for seed in range(12):
        env.reset(seed=seed)
        assert env.step(FLY)[4]["illegal"]
        played.add(env.match.history[0].action)
    assert played == {"wait", "stop"}
    env.reset()
    assert not env.step(np.array(STOP))[4]["illegal"]


@pytest.mark.parametrize("id", [-1, 3, 1.0, "stop", None])
def test_what_is_no_id_is_always_refused(id):
    env = rl.gym_env(dare())
    env.reset()
    with pytest.raises(InvalidValue, match="from 0 to 2"):
        env.step(id)


def test_without_a_list_the_ids_are_sampled_with_one_warning():
    game = dare(possible_actions=None, every_action=lambda rules: ["fly"])
    with pytest.warns(UserWarning, match="no `possible_actions`.*sample games") as caught:
        env = rl.gym_env(game)
        env.reset()
        env.step(WAIT)
    assert [each.filename for each in caught] == [__file__]
    assert env.actions == ("fly", "stop", "wait")


def test_so_are_the_targets_of_an_action_that_lists_none():
    wave = TargetedAction("wave", lambda state, rules: ["Bo"], lambda state, name, turn: state)
    with pytest.warns(UserWarning, match="'wave' has no `possible_targets`"):
        env = rl.gym_env(dare().with_variant(Variant("waving", actions=[wave])))
    assert env.actions == ("wait", "stop", "fly", "wave Bo")


def test_a_legal_action_without_an_id_is_never_hidden():
    game = dare(possible_actions=lambda setup, rules: ["wait"])
    env = rl.gym_env(game)
    for call in (env.reset, env.action_masks, lambda: env.step(WAIT)):
        with pytest.raises(UnknownName, match=r"'stop' is legal.*extra_actions=\['stop'\]"):
            call()
    env = rl.gym_env(game, extra_actions=["stop"])
    assert env.reset()[1]["action_mask"].tolist() == [1, 1]


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"seat": "c"}, UnknownName, "no seat called 'c'"),
        ({"bots": "wise"}, UnknownName, "no bot 'wise'"),
        ({"bots": {"c": "random"}}, UnknownName, "no seat 'c'"),
        ({"limit": 0}, InvalidValue, "`limit`"),
        ({"reward": 1}, InvalidValue, "`reward`"),
        ({"on_illegal": "pass"}, InvalidValue, "`on_illegal`"),
        ({"render_mode": "rgb_array"}, InvalidValue, "ansi, human, svg"),
        ({"features": "pixels"}, InvalidValue, "'pixels'"),
        ({"features": "panels"}, InvalidValue, "has no panels"),
        ({"features": lambda seen, seat: [float("nan")]}, InvalidValue, "finite numbers"),
        ({"features": lambda seen, seat: [1] * seen[0]}, InvalidValue, "5 numbers at first"),
        ({"reward": lambda step, seat: None}, InvalidValue, "finite number, not None"),
    ],
)
def test_bad_options_are_named(options, error, cause):
    with pytest.raises(error, match=cause):
        env = rl.gym_env(nim(5), **options)
        env.reset()
        env.step(ONE)


def test_several_players_need_seats():
    with pytest.raises(InvalidValue, match="give its ruleset `seats`"):
        rl.aec_env(nim(4, seats=None))


def test_an_environment_pickles_in_the_middle_of_a_game(load):
    env = rl.gym_env(load("miru.fight"))
    env.reset(seed=3)
    copy, id = pickle.loads(pickle.dumps(env)), env.action_masks().argmax()
    assert copy.step(id)[0].tolist() == env.step(id)[0].tolist()


@pytest.mark.parametrize(
    ("make", "package"), [(rl.aec_env, "pettingzoo"), (rl.gym_env, "gymnasium")]
)
def test_a_missing_library_names_the_extra(make, package, monkeypatch):
    monkeypatch.setitem(sys.modules, package, None)
    with pytest.raises(MissingExtra, match=r"tabletop\[rl\]"):
        make(dare())


@pytest.mark.slow
def test_the_module_imports_without_either_library():
    hidden = "import sys; sys.modules.update(gymnasium=None, pettingzoo=None); import tabletop.rl"
    assert subprocess.run([sys.executable, "-c", hidden]).returncode == 0
