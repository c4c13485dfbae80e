"""Published values. Pig to 100 and Leduc's value are in the benchmark `classics`."""

import pytest
from pytest import approx

from tabletop import Roller, Seeded, analysis, testing
from tests.analysis.classics import RISK, TIC_TAC_TOE, Armies
from tests.analysis.secret_classics import ACES, GOOFSPIEL, GUESS, KUHN, LEDUC, PENNIES, Guess


def test_tic_tac_toe_is_a_draw():
    odds = analysis.odds(TIC_TAC_TOE, "best")
    assert (odds.outcomes, odds.states) == ({"draw": 1}, 5478)


def test_pig_to_20(pig):
    assert round(analysis.odds(pig, "best").outcomes["win"], 10) == 0.6155585498


@pytest.mark.parametrize(
    ("armies", "chance"), [((3, 2), 0.655954), ((5, 5), 0.506203), ((10, 10), 0.567593)]
)
def test_risk(armies, chance):
    assert round(analysis.odds(RISK, setup=Armies(*armies)).outcomes["win"], 6) == chance


@pytest.mark.parametrize(("game", "value"), [(PENNIES, 0), (GOOFSPIEL, 0), (KUHN, -1 / 18)])
def test_values_in_equilibrium(game, value):
    assert analysis.equilibrium(game).values == approx({"a": value, "b": -value}, abs=0.001)


@pytest.mark.parametrize(("game", "count"), [(KUHN, 12), (LEDUC, 936)])
def test_information_sets(game, count):
    assert len(analysis.equilibrium(game, max_iterations=1).strategy) == count


def test_search_guesses_one_card_in_four():
    """On the same dice of its own it names the same card, whichever lies there."""
    for seed in range(5):
        guesses = {
            analysis.Search(steps=40)(GUESS, Guess(card), Roller(Seeded(seed))) for card in ACES
        }
        assert len(guesses) == 1
    wins = analysis.simulate(GUESS, 200, analysis.Search(steps=16), seed=1, workers=1).share()
    assert wins.low < 1 / 4 < wins.high


def test_hint_gives_each_guess_a_quarter():
    first, *others = (analysis.hint(GUESS, Guess(card), max_steps=2000) for card in ACES)
    assert all([*other.items()] == [*first.items()] for other in others)
    assert first == approx(dict.fromkeys(ACES, 1 / 4), abs=0.06)
    assert first.trials == 500


@pytest.mark.parametrize(
    "game", [TIC_TAC_TOE, RISK, PENNIES, GOOFSPIEL, GUESS, KUHN, LEDUC], ids=repr
)
def test_each_keeps_the_contract(game):
    assert testing.check_game(game, decisions=100).game == game.name
