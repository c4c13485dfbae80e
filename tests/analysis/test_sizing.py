"""The look ahead may refuse only what would not have fitted."""

import pytest
from attrs import evolve

from tabletop import Game, Outcome, load_game
from tabletop.analysis import TooLarge, graph
from tabletop.engine import walking
from tests.analysis.games import CASES, DUEL
from tests.conftest import EXAMPLES


def layers(width, depth, costly=0):
    """Each state leads to four of the next layer. One in `costly` takes 200 calls to do so."""

    def step(state, action, turn):
        layer, place = state
        sides = 200 if costly and place % costly == 1 else 4
        return layer + 1, (4 * place + turn.die(sides, "the way") % 4) % width

    parts = {
        "start": lambda setup, turn: (0, 0),
        "legal_actions": lambda state, rules: ("go",) if state[0] < depth else (),
        "outcome": lambda state: Outcome("win") if state[0] == depth else None,
    }
    return Game(evolve(DUEL.ruleset, step=step, **parts))


def is_refused(game, setup, bot, monkeypatch):
    """What the look says of a limit that the walk only just fits."""
    walks = []
    monkeypatch.setattr(
        graph, "Walk", lambda *given: walks.append(walking.Walk(*given)) or walks[-1]
    )
    monkeypatch.setattr(walking, "_CALLS_BEFORE_A_LOOK", 10**9)
    graph.explore(game, game.read_setup(setup), bot and game.bots[bot], 10**7)
    look, calls = walks[-1].is_hopeless, walks[-1].dice.calls
    return look.func(*look.args[:-1], calls)


@pytest.mark.parametrize("shape", [(500, 8), (100, 30), (300, 8, 60)])
def test_a_game_that_just_fits_is_not_refused(shape, monkeypatch):
    assert not is_refused(layers(*shape), None, None, monkeypatch)


def test_one_that_is_far_too_large_is_refused_early():
    steps = []
    game = layers(10**5, 40)
    counted = evolve(game.ruleset, step=lambda *given: steps.append(0) or game.ruleset.step(*given))
    with pytest.raises(TooLarge):
        graph.explore(Game(counted), None, None, 500_000)
    assert len(steps) < 500_000 / 20


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "setup", "bot"),
    [
        ("miru.fight", None, None),
        ("miru.fight", CASES / "miru-god.toml", None),
        ("miru.fight", CASES / "miru-t7.toml", "basic"),
        ("bitparty.duel", CASES / "bitparty-deer.toml", None),
        ("bitparty.duel", CASES / "bitparty-deer.toml", "basic"),
        ("infinite_generation.battle", CASES / "generation-mimic.toml", "careful"),
        ("lowgood.skirmish", CASES / "lowgood-duel.toml", None),
        (f"{EXAMPLES / 'pig.py'}:PIG", None, None),
    ],
)
def test_nor_is_any_of_these(name, setup, bot, monkeypatch):
    assert not is_refused(load_game(name), setup, bot, monkeypatch)
