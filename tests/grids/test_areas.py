from random import Random

import pytest

from tabletop.grids import Square, areas, spread

at = Square.parse


def area(names):
    return areas.of(map(at, names.split()))


def test_an_area_leaves_out_what_it_cannot_hold():
    held = {Square(1, 1), Square(63, 200)}
    outside = {Square(0, 1), Square(1, 0), Square(-1, -1), Square(64, 1)}
    assert set(areas.squares(areas.of(held | outside))) == held


def test_no_step_wraps_round_to_another_row():
    assert areas.within(area("BK1"), area("BK1 A2 BK2")) == area("BK1 BK2")


@pytest.mark.parametrize("seed", range(5))
def test_areas_agree_with_spread(seed):
    chance, goal = Random(seed).random, Square(5, 5)
    floor = {Square(c, r) for c in range(1, 11) for r in range(1, 11) if chance() < 0.75} | {goal}
    rings = list(spread([goal], floor.__contains__))
    found = areas.approach(rings[-1][0], [(0, areas.only(goal))], areas.of(floor))
    assert found == list(enumerate(map(areas.of, rings)))
    near = areas.within(areas.only(goal), areas.of(floor), 3)
    assert near == areas.of(tile for ring in rings[:4] for tile in ring)


def test_a_way_weighs_tolls_and_the_goals_own_numbers():
    floor, start = area("A1 B1 C1 A2 B2 C2"), at("A1")

    def cost(goals, toll):
        return areas.approach(start, goals, floor, rough=area("B1"), toll=toll)[-1][0]

    assert cost([(0, area("C1"))], toll=1) == 3
    assert cost([(0, area("C1"))], toll=9) == 4
    assert cost([(0, area("C1")), (2, area("A2"))], toll=9) == 3
    assert areas.approach(start, [(0, area("E5"))], floor) == []
