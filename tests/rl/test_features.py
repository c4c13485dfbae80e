from dataclasses import dataclass
from typing import Literal

import numpy as np
import pytest
from attrs import evolve, field, frozen

import tabletop
from tabletop import Bag, FrozenMap, Game, Match, Outcome, Ruleset, rl
from tests.rl.toys import Clock, Dare, dare


def named(env, vector):
    return {name: x for name, x in zip(env.feature_names, vector.tolist(), strict=True) if x}


def all_that_b_gets(game, first_choice):
    """After seat a's first choice: b's features, a's as a check, and an onlooker's picture."""
    env = rl.aec_env(game, render_mode="ansi")
    env.reset(seed=1)
    a, b = env.agents
    env.step(env.action_masks().nonzero()[0][first_choice])
    seen = env.observe(b)
    to_b = seen["observation"].tolist(), seen["action_mask"].tolist()
    return to_b, env.observe(a)["observation"].tolist(), env.render()


@pytest.mark.parametrize("name", ["lowgood.mass", "magpie"])
def test_a_secret_choice_shows_only_to_its_seat(name, load, few_samples):
    game = load.__wrapped__(name)
    one, other = (all_that_b_gets(game, choice) for choice in (0, 1))
    assert (one[0], one[2]) == (other[0], other[2])
    assert one[1] != other[1]
    leaky = Game(evolve(game.ruleset, observe=lambda state, seat, rules: state))
    assert all_that_b_gets(leaky, 0)[0] != all_that_b_gets(leaky, 1)[0]


@pytest.mark.parametrize("is_hidden", [True, False])
def test_panels_are_drawn_from_the_observation(is_hidden):
    game = dare(
        step=lambda state, action, turn: Dare(Clock(1), "win" if action == "stop" else None),
        observe=lambda state, seat, rules: evolve(state, clock=Clock()) if is_hidden else state,
    )
    env = rl.gym_env(game, features="panels")
    before, after = env.reset()[0], env.step(env.actions.index("wait"))[0]
    assert np.array_equal(before, after) == is_hidden


def test_another_hand_shows_in_no_feature_picture_or_policy(load):
    book = load("magpie")
    dealt = Match.begin(book, seed=1).state
    imagined = book.imagine(book.observe(dealt, "Ann"), "Ann", tabletop.Seeded(2))
    assert dealt.players[1].hand != imagined.players[1].hand
    # Ann's environment opens on one of the two deals, as a coin falls.
    game = Game(evolve(book.ruleset, start=lambda _, turn: turn.one_of([dealt, imagined], "deal")))

    def shown(seed):
        handed = []

        def own(seen, seat):
            handed.append(seen)
            return [1]

        def policy(features, mask):
            handed.append(features.tolist())
            return mask.argmax()

        for mode in ("ansi", "svg"):
            env = rl.gym_env(game, "Ann", render_mode=mode)
            handed += [env.reset(seed=seed)[0].tolist(), env.render()]
        env.match.ask(env.bot(policy))
        rl.gym_env(game, "Ann", features=own).reset(seed=seed)
        return env.match.state, handed

    by_deal = dict(map(shown, range(4)))
    assert by_deal[dealt] == by_deal[imagined]
    assert " ".join(dealt.players[0].hand) in by_deal[dealt][1]


def test_a_seat_that_waits_has_an_empty_mask(load):
    env = rl.aec_env(load("magpie"))
    env.reset(seed=1)
    assert [env.observe(seat)["action_mask"].any() for seat in ("Ann", "Bo")] == [True, False]


def test_human_rendering_prints_each_position(load, capsys):
    env = rl.gym_env(load("magpie"), render_mode="human")
    env.reset(seed=1)
    env.step(env.action_masks().argmax())
    lines = capsys.readouterr().out.splitlines()
    assert [line[:7] for line in lines[::3]] == ["5 to go", "4 to go"]
    assert lines[2] == "Bo has 0 points and ? ? ? ? ? ?"


@dataclass(frozen=True)
class Pet:
    age: int


@frozen
class Camp:
    gold: float = 10
    sky: Literal["sun", "rain"] = "sun"
    bag: Bag[str] = Bag({"rope": 2})
    hand: tuple[str, ...] = ("ace", "ace")
    debts: FrozenMap[str, int] = FrozenMap({"Bo": 0})
    pet: Pet | None = None
    before: "Camp | None" = None
    note: int = field(default=7, eq=False)


def features_of(state):
    """The sample games show only the plain Camp, and seed 1 opens on this one."""
    ruleset = Ruleset(
        name="camp",
        rules=None,
        state=Camp,
        start=lambda setup, turn: state if turn.dice.seed == 1 else Camp(),
        legal_actions=lambda state, rules: [],
        possible_actions=lambda setup, rules: ["rest"],
        step=None,
        outcome=lambda state: Outcome("done"),
    )
    env = rl.gym_env(Game(ruleset))
    vector, _ = env.reset(seed=1)
    assert vector in env.observation_space
    return named(env, vector)


def test_each_part_of_a_state_has_its_feature():
    ones = "seat=player gold sky=sun bag.rope hand.(length) hand[1]=ace hand[2]=ace hand.ace"
    assert features_of(Camp()) == dict.fromkeys([*ones.split(), "debts.(length)", "debts.Bo?"], 1)


def test_types_give_features_for_what_no_sample_showed():
    found = features_of(Camp(30, "rain", Bag({"axe": 1}), ("two",) * 6, pet=Pet(3), before=Camp()))
    assert found["gold"] == 2 * 30 / (30 + 10)
    assert found["hand.(length)"] == 2 * 6 / (6 + 2)
    assert found["pet.age"] == 2 * 3 / (3 + 1)
    assert {"sky=rain", "bag.(other)", "hand[2]=(other)", "pet?"} <= found.keys()


@pytest.mark.parametrize(
    ("gold", "feature"), [(10**400, 2), (float("-inf"), -2), (float("nan"), 0)], ids=range(3)
)
def test_any_number_stays_in_the_space(gold, feature):
    assert features_of(Camp(gold)).get("gold", 0) == feature


def test_panels_give_gauges_and_the_place_of_a_token(load, few_samples):
    env = rl.gym_env(load.__wrapped__("miru"))
    env.reset(seed=7)
    found = named(env, env.step(env.actions.index("start E12"))[0])
    assert {"day.HP", "day.EP.maximum"} <= found.keys()
    [hero] = [name for name in found if name.endswith("token @")]
    assert hero == "board 1[5,12]=token @"


@pytest.mark.slow
def test_only_the_whole_games_go_by_their_panels(load):
    games = {name: load(name) for name in tabletop.game_names()}
    by_state = {
        name
        for name, game in games.items()
        if rl.aec_env(game).feature_names == rl.aec_env(game, features="state").feature_names
    }
    assert games.keys() - by_state == {"miru", "bitparty", "infinite_generation"}


def test_ones_own_features_are_given_as_they_are(load):
    env = rl.gym_env(load("miru.fight"), features=lambda seen, seat: [seen.hero.hp.maximum, -0.5])
    vector, _ = env.reset(seed=1)
    assert (vector.tolist(), vector.dtype) == ([20, -0.5], np.float32)
