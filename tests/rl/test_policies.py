import runpy

import pytest

from tabletop import IllegalAction, Match, analysis, rl
from tests.rl.toys import dare

WAIT, STOP, FLY = 0, 1, 2


@pytest.mark.parametrize(
    ("features", "name"),
    [
        ("state", "clock.turn"),
        ("panels", "clock.turn"),
        (lambda seen, seat: [seen.clock.turn], "features[1]"),
    ],
)
def test_odds_are_true_for_a_policy_that_reads_what_the_game_calls_forgettable(features, name):
    game = dare()
    env = rl.gym_env(game, features=features)
    place = env.feature_names.index(name)
    bot = env.bot(lambda features, mask: STOP if features[place] else WAIT)
    # It waits once. Were the clock forgotten, it would wait until it lost.
    assert analysis.odds(game, bot).outcomes == pytest.approx({"win": 0.5, "loss": 0.5})
    assert analysis.odds(game, "random").forgotten == ("clock.turn",)


def test_a_bot_treats_an_illegal_id_as_its_environment_does():
    game = dare()
    # At random, a win has the chance p = 1/2 + p/4.
    bot = rl.gym_env(game).bot(lambda features, mask: FLY)
    assert analysis.odds(game, bot).outcomes["win"] == pytest.approx(2 / 3)
    with pytest.raises(IllegalAction, match="'fly', is not on offer"):
        analysis.odds(game, rl.aec_env(game).bot(lambda features, mask: FLY))


def test_a_bot_is_shown_what_the_learner_was(load):
    env, shown = rl.aec_env(load("magpie")), []

    def policy(features, mask):
        shown[:] = features.tolist(), mask.tolist()
        return mask.argmax()

    env.reset(seed=4)
    for _ in range(10):
        seen, card = env.last()[0], env.match.ask(env.bot(policy))
        assert shown == [seen["observation"].tolist(), seen["action_mask"].tolist()]
        env.step(env.actions.index(card))


def test_the_example_learner_is_short_and_runs(examples):
    assert len((examples / "learner.py").read_text("utf-8").splitlines()) < 80
    example = runpy.run_path(str(examples / "learner.py"))
    bot = example["train"](0, games=5)
    assert Match.begin(example["GAME"], seed=1).play_out(bot).outcome


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_the_example_learner_nears_best_play(seed, examples):
    example = runpy.run_path(str(examples / "learner.py"))
    assert analysis.odds(example["GAME"], example["train"](seed)).outcomes["win"] >= 0.35
