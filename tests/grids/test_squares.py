from itertools import product

import pytest

from tabletop import InvalidValue
from tabletop.grids import Square, spread

at = Square.parse
FIELD = [Square(*place) for place in product(range(1, 6), repeat=2)]


def squares(names):
    return {at(name) for name in names.split()}


@pytest.mark.parametrize(
    ("name", "column", "row"),
    [("A1", 1, 1), ("C7", 3, 7), ("Z60", 26, 60), ("AA2", 27, 2), ("AZ1", 52, 1), ("BH9", 60, 9)],
)
def test_columns_are_lettered_as_in_a_spreadsheet(name, column, row):
    assert (at(name), str(Square(column, row))) == (Square(column, row), name)


@pytest.mark.parametrize("text", ["c7", " C7 ", "c 7", "C07"])
def test_other_ways_to_write_one(text):
    assert at(text) == Square(3, 7)


@pytest.mark.parametrize("text", ["", "C", "7", "7C", "C-1", "ABC1", "C1234", "C7 D8"])
def test_what_is_not_a_square(text):
    with pytest.raises(InvalidValue, match="such as C7"):
        at(text)


def test_neighbours_are_north_east_south_and_west():
    assert [str(square) for square in at("C7").neighbours()] == ["C6", "D7", "C8", "B7"]


@pytest.mark.parametrize(
    ("other", "steps", "distance", "in_line"),
    [
        ("C7", 0, 0, True),
        ("C2", 5, 5, True),
        ("A7", 2, 2, True),
        ("D8", 2, 1, False),
        ("F5", 5, 3, False),
    ],
)
def test_distances(other, steps, distance, in_line):
    for one, two in ((at("C7"), at(other)), (at(other), at("C7"))):
        assert (one.steps(two), one.distance(two), one.is_in_line(two)) == (
            steps,
            distance,
            in_line,
        )


@pytest.mark.parametrize(
    ("target", "walls", "sees"),
    [
        ("E1", "C1", False),
        ("E1", "A1 E1 C2", True),
        ("A4", "A3", False),
        ("B2", "A2 B1", True),
        ("C3", "B2", False),
        ("C3", "B1 A2 C2 B3", True),
        ("C2", "B1", True),
        ("C2", "B2", True),
        ("C2", "B1 B2", False),
        ("D2", "B1", False),
        ("D2", "C2", False),
        ("D2", "B2 C1", True),
    ],
)
def test_sight_from_a1(target, walls, sees):
    assert at("A1").sees(at(target), squares(walls)) == sees


def test_sight_is_mutual():
    walls = squares("B2 C2 D4 C5")
    for one, two in product(FIELD, repeat=2):
        assert one.sees(two, walls) == two.sees(one, walls)


def test_in_the_open_a_ring_is_all_that_lies_so_many_steps_away():
    rings = [sorted(ring) for ring in spread([at("B2")], FIELD.__contains__)]
    assert rings == [
        [s for s in FIELD if abs(s.column - 2) + abs(s.row - 2) == n] for n in range(7)
    ]


def test_spreading_goes_round_walls_and_never_through_a_corner():
    floor = squares("A2 B2 C2 C1 D3")
    rings = [set(ring) for ring in spread([at("A1")], floor.__contains__)]
    assert rings == [squares(name) for name in ("A1", "A2", "B2", "C2", "C1")]


@pytest.mark.parametrize(("most", "sizes"), [(0, [1]), (3, [1, 4, 8, 12])])
def test_spreading_stops_after_the_most_steps(most, sizes):
    assert [len(ring) for ring in spread([at("J10")], lambda square: True, most)] == sizes


def test_spreading_from_several_squares_or_none():
    row = squares("A1 B1 C1 D1 E1")
    rings = [set(ring) for ring in spread(squares("A1 E1"), row.__contains__)]
    assert rings == [squares("A1 E1"), squares("B1 D1"), squares("C1")]
    assert list(spread([], row.__contains__)) == []


def test_spread_with_diagonals_makes_square_rings():
    rings = spread([at("J10")], lambda square: True, 2, diagonally=True)
    assert [len(ring) for ring in rings] == [1, 3 * 3 - 1, 5 * 5 - 3 * 3]
