"""A bot for each seat, and results by seat."""

import pytest
from pytest import approx

from tabletop import UnknownName, Variant, analysis, load_game
from tabletop.lowgood import mass

SOURCE = """\
from attrs import frozen
from tabletop import Outcome, Ruleset

@frozen
class Rules:
    prize: int = 6

def step(taken, action, turn):
    return (*taken, turn.die(4, "the gamble") if action == "gamble" else 2)

def scores(taken, rules):
    return {seat: rules.prize if n == 4 else n for seat, n in zip("abc", taken)}

GAME = Ruleset(
    name="gamble",
    rules=Rules(),
    state=tuple,
    start=lambda setup, turn: (),
    legal_actions=lambda taken, rules: ["settle", "gamble"] if len(taken) < 3 else [],
    step=step,
    outcome=lambda taken: Outcome("done") if len(taken) == 3 else None,
    actor=lambda taken: "abc"[len(taken) % 3],
    seats=lambda taken: "abc",
    scores=scores,
    bots={"timid": lambda game, state, roller: "settle", "bold": lambda *_: "gamble"},
)
"""
"""Each of three seats settles for 2, or gambles on 1, 2, 3 or 6, which is worth 3."""

BOTS = {"a": "best", "b": "timid", "c": "bold"}
SCORES = {"a": 3, "b": 2, "c": 3}
WINS = {"a": 8 / 16, "b": 3 / 16, "c": 8 / 16}
"""Of 16 throws, a has a top score in four with a 6, three with a 3, and one with a 2.

When both throw a 2, all are level and nobody wins.
"""


@pytest.fixture
def name(write):
    return f"{write('gamble.py', SOURCE)}:GAME"


@pytest.fixture
def game(name):
    return load_game(name)


def scores(found):
    return {seat: result.score.value for seat, result in found.by_seat.items()}


def wins(found):
    return {seat: result.wins.value for seat, result in found.by_seat.items()}


def test_exact_results_by_seat(game):
    odds = analysis.odds(game, BOTS)
    assert (scores(odds), wins(odds)) == (approx(SCORES), approx(WINS))


def test_results_by_seat_from_a_shortcut():
    """Against 3, a d4+1 wins on two faces and loses on one."""
    odds = analysis.odds(mass.game(), setup={"a": {"militia": 1}, "b": {"rabble": 3}})
    assert odds.states == 0
    assert wins(odds) == approx({"a": 2 / 4, "b": 1 / 4})
    assert scores(odds) == approx({"a": 1 / 4, "b": -1 / 4})


@pytest.mark.parametrize("method", ["batch", "games"])
def test_simulated_results_by_seat(game, method):
    run = analysis.simulate(game, 1000, BOTS, seed=1, method=method, workers=1)
    assert (scores(run), wins(run)) == (approx(SCORES, abs=0.2), approx(WINS, abs=0.05))
    a, b = run.by_seat["a"].score, run.by_seat["b"].score
    assert a.high - a.value == approx(1.96 * (3.5 / 1000) ** 0.5, rel=0.1)
    assert (b.low, b.high) == (2, 2)


def test_best_in_one_seat_plays_fewer_games_than_the_graph_has_steps(game):
    run = analysis.simulate(game, 3, BOTS, seed=1)
    assert (run.method, run.counts) == ("games", {"done": 3})


@pytest.mark.parametrize(("max_steps", "within"), [(None, 1e-9), (1, 0.5)])
def test_a_rule_that_changes_only_scores_is_compared_by_seat(game, max_steps, within):
    found = analysis.compare(
        game, Variant("rich", rules={"prize": 10}), bot={"a": "bold", "b": "timid", "c": "timid"},
        games=300, seed=1, workers=1, max_steps=max_steps,
    )  # fmt: skip
    assert scores(found.base) == approx({"a": 3, "b": 2, "c": 2}, abs=within)
    assert scores(found.rows[0]) == approx({"a": 4, "b": 2, "c": 2}, abs=within)
    assert not found.warnings


@pytest.mark.parametrize("tool", [analysis.odds, analysis.simulate])
def test_an_unknown_seat_is_refused(game, tool):
    with pytest.raises(UnknownName, match="no seat 'd'"):
        tool(game, bot={"d": "bold"})


@pytest.mark.parametrize(
    "command", [["odds"], ["simulate", "-n", 20_000, "--seed", 1], ["compare", "--set", "prize=7"]]
)
def test_the_commands_seat_bots(cli, name, command):
    found = cli(*command, name, "--bot", "bold", "--bot", "b=timid", "--json").json
    by_seat = found.get("base", found)["by_seat"]
    assert {s: each["score"]["value"] for s, each in by_seat.items()} == approx(SCORES, abs=0.05)
    refused = cli(*command, name, "--bot", "d=timid")
    assert refused.status and "no seat 'd'" in refused.err
