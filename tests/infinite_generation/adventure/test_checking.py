import pytest

from tabletop.testing import check_game
from tests.infinite_generation.adventure.helpers import NAMES, ruled


@pytest.mark.parametrize(
    ("size", "administrator"),
    [(1, None), (3, "Gil"), *(pytest.param(n, None, marks=pytest.mark.slow) for n in (3, 5))],
)
def test_the_game_keeps_the_contract_and_its_invariants(size, administrator):
    setup = {"party": [{"name": name} for name in NAMES[:size]], "administrator": administrator}
    assert check_game(ruled(), setup=setup, decisions=800).decisions >= 800


def test_the_rules_print_as_a_variant(cli):
    assert "[rules.cards.healer]" in cli("rules", "infinite_generation").out
