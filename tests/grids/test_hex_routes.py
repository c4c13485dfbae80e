from random import Random

import pytest

from tabletop.grids import HexGrid
from tabletop.grids.hex_routes import best_start, reach

GRID = HexGrid(5, 6)
TILES = list(GRID)


@pytest.mark.parametrize("seed", range(5))
def test_reach_is_the_hexes_of_a_walk_even_from_a_wall(seed):
    walls = frozenset(Random(seed).sample(TILES, 14))
    for start in TILES:
        assert reach(GRID, start, walls) == {tile for tile, _ in GRID.walk(start, walls)}


def worth_from(start, goals, tolls):
    costs = {start: tolls[start]}
    for _ in range(12):
        for tile, cost in list(costs.items()):
            for other in GRID.neighbours(tile).values():
                costs[other] = min(costs.get(other, 999), cost + 1 + tolls[other])
    return max(worth - costs[goal] for goal, worth in goals.items())


@pytest.mark.parametrize("seed", range(30))
def test_the_best_start_is_as_good_as_any(seed):
    random = Random(seed)
    tolls = {tile: random.choice([0, 0.25, 2, 30]) for tile in TILES}
    goals = {tile: random.randint(1, 9) for tile in random.sample(TILES, seed % 4)}
    others, starts = random.sample(TILES, 2), random.sample(TILES, 4)
    worths = {s: worth_from(s, dict.fromkeys(others, 0) | goals, tolls) for s in starts}
    found = best_start(GRID, starts, goals=goals, toll=tolls.get, will_do=others.__contains__)
    assert worths[found] == max(worths.values())


def test_with_no_goal_any_start_will_do():
    assert best_start(GRID, TILES[3:6], goals={}, toll=lambda _: 0, will_do=lambda _: 0) == TILES[3]


@pytest.mark.parametrize("grid", [HexGrid(2, 2), HexGrid(2, 9), HexGrid(26, 3)])
@pytest.mark.parametrize("share", [0, 0.1, 0.5])
def test_reach_does_not_wrap_round_an_edge(grid, share):
    tiles = list(grid)
    walls = frozenset(Random(1).sample(tiles, int(share * len(tiles))))
    for start in tiles:
        assert reach(grid, start, walls) == {tile for tile, _ in grid.walk(start, walls)}
