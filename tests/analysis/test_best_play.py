from itertools import product
from random import Random

import numpy as np
import pytest
from pytest import approx

from tabletop import InvalidValue, Match, Roller, Seeded, analysis
from tabletop.lowgood import mass
from tests.analysis.games import maze
from tests.analysis.secret_classics import GUESS, KUHN

SCORES = {"win": (1, -1), "loss": (-1, 1), "draw": (0, 0)}


def two_sides(moves):
    return maze(moves, opponents=lambda state: ["b"])


def scores_under_best(game):
    return {seat: each.score.value for seat, each in analysis.odds(game, "best").by_seat.items()}


@pytest.mark.parametrize(
    ("moves", "outcomes"),
    [
        ({"a": {1: "win loss", 2: "win b"}, "b": {1: "draw"}}, {"win": 0.5, "draw": 0.5}),
        ({"a": {1: "b"}, "b": {1: "win draw", 2: "win loss"}}, {"win": 0.5, "loss": 0.5}),
        ({"a": {1: "b", 2: "win loss loss loss"}, "b": {1: "draw"}}, {"win": 0.25, "loss": 0.75}),
        ({"a": {1: "b", 2: "win loss"}, "b": {1: "win draw", 2: "a"}}, {"win": 0.5, "loss": 0.5}),
        ({"a": {1: "loss", 2: "b"}, "b": {1: "win", 2: "a"}}, {"unfinished": 1}),
    ],
    ids=["a's tie", "b's tie", "a win comes first", "no stalling on a chance", "both hold out"],
)
def test_ties_are_broken_against_a_loss(moves, outcomes):
    assert analysis.odds(two_sides(moves), "best").outcomes == approx(outcomes)


@pytest.mark.parametrize("scores", [None, {"loss": [-3]}])
def test_a_seat_alone_ends_a_hopeless_game(scores):
    game = maze({"a": {"wait": "a", "go": "loss"}}, scores)
    assert analysis.odds(game, "best").length == 1


def chances(moves, policy):
    """Of a win and of a loss, by playing 2**14 moves."""
    places = [*moves, *SCORES]
    matrix = np.diag([float(place in SCORES) for place in places])
    for state, action in policy.items():
        for target in (targets := moves[state][action].split()):
            matrix[places.index(state), places.index(target)] += 1 / len(targets)
    return np.linalg.matrix_power(matrix, 2**14)[0, -3:-1]


@pytest.mark.parametrize("has_scores", [False, True])
def test_no_side_gains_by_any_other_policy_in_games_with_cycles(has_scores):
    def worth(moves, policy):
        win, loss = chances(moves, policy)
        return round(win - loss, 8) if has_scores else (round(win, 8), -round(loss, 8))

    states = ["a1", "b1", "a2", "b2"]
    for random in map(Random, range(40)):
        ways = [" ".join(random.choices([*states * 2, *SCORES], k=k)) for k in [1, 1, 2] * 3]
        moves = {state: {1: ways.pop(), 2: ways.pop()} for state in states}
        moves = {"a0": {1: "a1 b1 a2 b2"}, **moves}
        game, best = maze(moves, SCORES) if has_scores else two_sides(moves), analysis.Best()
        policy = {state: best(game, state, Roller(Seeded(0))) for state in moves}
        for one, two in product((1, 2), repeat=2):
            assert worth(moves, policy | {"a1": one, "a2": two}) <= worth(moves, policy)
            assert worth(moves, policy | {"b1": one, "b2": two}) >= worth(moves, policy)


def test_one_seat_plays_for_its_mean_score():
    game = maze({"a": {"safe": "3", "bold": "0 8"}}, {"0": [0], "3": [3], "8": [8]})
    assert scores_under_best(game) == {"a": 4}
    assert [*analysis.hint(game, "a").items()] == [("bold", 4), ("safe", 3)]
    [note] = analysis.odds(game, "best").assumed
    assert "declares no secrets" in note


def test_two_seats_each_play_for_their_own_score():
    moves = {"a": {"trust": "b", "keep": "kept"}, "b": {"share": "shared", "take": "taken"}}
    game = maze(moves, {"kept": (1, 0), "shared": (2, 2), "taken": (0, 3)})
    assert scores_under_best(game) == {"a": 1, "b": 0}
    assert [*analysis.hint(game, "b").items()] == [("take", 3), ("share", 2)]
    assert "Unless the scores are opposite" in str(analysis.odds(game, "best"))


def test_three_seats_make_no_deals():
    """c would pick y, which b likes less than x, and a likes x more than w."""
    moves = {"a": {1: "w", 2: "b"}, "b": {1: "c", 2: "x"}, "c": {1: "z", 2: "y"}}
    game = maze(moves, {"w": (1, 0, 0), "x": (2, 3, 1), "y": (0, 2, 6), "z": (5, 5, 5)})
    assert scores_under_best(game) == {"a": 2, "b": 3, "c": 1}
    assert "makes no deals" in str(analysis.odds(game, "best"))


@pytest.mark.parametrize(
    ("parts", "outcome", "note"),
    [({}, "win", "play together"), ({"opponents": lambda state: "c"}, "loss", "two teams")],
)
def test_three_seats_without_scores(parts, outcome, note):
    game = maze({"a": {1: "b"}, "b": {1: "c"}, "c": {1: "win", 2: "loss"}}, **parts)
    odds = analysis.odds(game, "best")
    assert odds.outcomes == {outcome: 1}
    assert note in odds.assumed[-1]


@pytest.mark.parametrize("bot", ["best", {"b": "best"}, analysis.Best()])
@pytest.mark.parametrize("tool", [analysis.odds, analysis.simulate])
def test_best_refuses_secrets(tool, bot):
    with pytest.raises(InvalidValue, match=r"has secrets.*`equilibrium`"):
        tool(KUHN, bot=bot)


def test_best_refuses_secrets_in_a_match():
    with pytest.raises(InvalidValue, match="has secrets"):
        Match.begin(GUESS, seed=1).play_out(analysis.Best())


def test_in_mass_combat_best_says_that_it_sees_all():
    even = {"a": {"militia": 1}, "b": {"militia": 1}}
    odds = analysis.odds(mass.game(), "best", setup=even, shortcut=False)
    assert odds.outcomes == approx({"win": 6 / 16, "draw": 4 / 16, "loss": 6 / 16})
    assert "taken to see everything" in str(odds)
