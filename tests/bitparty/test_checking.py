import pytest

from tabletop import Variant, bitparty
from tabletop.testing import check_game


@pytest.mark.parametrize(
    ("rules", "decisions"),
    [({"flood_after": 4}, 300), pytest.param({}, 1200, marks=pytest.mark.slow)],
    ids=["early flood", "whole"],
)
@pytest.mark.parametrize(("players", "map_seed"), [(1, None), (2, 5), (6, None)])
def test_the_game_keeps_the_contract_and_its_invariants(players, map_seed, rules, decisions):
    setup = {"party": [{"name": name} for name in "ABCDEF"[:players]], "map_seed": map_seed}
    game = bitparty.game(Variant("short", rules=rules)) if rules else bitparty.game()
    assert check_game(game, setup=setup, decisions=decisions).decisions >= decisions


def test_the_duel_does_too():
    assert check_game(bitparty.duel.game(), decisions=1000).decisions > 0
