import pytest

from tests.miru.helpers import EVERY_MOVE, EVERYWHERE, TOWER, VILLAGE, at, in_village, morning

# Tiles 0 to 18 of the priority chart, one and two tiles north of the village on E07.
NORTH_ONE = "E06 F05 F06 F07 E07 D06 E05 E04 F04 G05 G06 G07 F08 E08 D08 D07 C06 D05 D04"
NORTH_TWO = "F05 F04 G05 F06 E06 E05 E04 F03 G03 G04 H05 G06 G07 F07 E07 D06 D05 D04 E03"


def marked(position):
    [tile] = [tile for tile, icon in position.icons.items() if icon.of in ("quest", "treasure")]
    return tile


def accept(quest, **position):
    return in_village(**position).play("pass").play(f"accept {quest}")


@pytest.mark.parametrize(
    ("quest", "place", "tile"),
    [
        ("jewelry_box", "E07", "E06"),  # north: NE
        ("jewelry_box", "I06", "I05"),  # NW
        ("jewelry_box", "E01", "F01"),  # E, which is next clockwise
        ("jewelry_box", "I01", "H01"),  # W, in the book's corner
        ("training", "E07", "D08"),  # south: SW
        ("training", "A07", "A08"),  # SE
        ("training", "E12", "D12"),  # W, which is next clockwise
        ("training", "A12", "B12"),  # E
        ("plant", "E07", "F07"),  # east
        ("plant", "I07", "I08"),  # SE
        ("wine", "E07", "D07"),  # west
        ("wine", "A06", "A05"),  # NW
    ],
)
def test_north_south_and_the_other_bearings_at_the_edges(quest, place, tile):
    assert marked(accept(quest, place=place)) == tile


def test_north_south_keeps_one_straight_line():
    assert marked(in_village(2, place="I07", bits=5).play("buy map_1")) == "H05"


@pytest.mark.parametrize("taken", range(19))
def test_icon_placement_follows_the_priority_chart(taken):
    chart = NORTH_TWO.split()
    after = in_village(2, bits=5, known=" ".join(chart[:taken])).play("buy map_1")
    expected = next(tile for tile in chart[taken:] if tile != "E07")
    assert (marked(after), after.map.terrain[at(expected)]) == (expected, "grassland")


def test_icon_placement_takes_matching_terrain_but_no_wall_or_icon():
    mountains = dict.fromkeys(["E06", "F05", "F06"], "mountain")
    after = accept("jewelry_box", terrain=mountains, walls="E06", icons={"F05": TOWER})
    assert marked(after) == "F06"


def test_no_icon_room_widens_the_search():
    assert at(marked(accept("jewelry_box", known=NORTH_ONE))).distance(at("E06")) == 3
    assert marked(accept("jewelry_box", known=EVERYWHERE, terrain={"A12": "mountain"})) == "A12"


def test_no_icon_room_at_last_takes_any_reachable_tile():
    after = accept("jewelry_box", known=EVERYWHERE)
    assert (marked(after), after.map.terrain[at("E06")]) == ("E06", "forest")


def test_a_rumour_does_not_overwrite_a_village():
    heard = morning(icons={"D10": VILLAGE}).meet("mountain_e5")
    assert heard.icons == {"D10": VILLAGE, "E09": TOWER}


def test_no_icon_room_at_all_and_the_mark_is_lost():
    after = accept("jewelry_box", walls=EVERYWHERE.replace("E07", ""))
    assert after.icons == {"E07": VILLAGE}
    assert "no room left" in str(after.events[-1])


def test_a_forced_step_north_on_the_top_edge_is_waived():
    woken = morning(place="D01").meet("mountain_e3").sleep()
    assert woken.offers("move") == {"e", "se", "sw", "w"}


def test_a_lift_with_nowhere_to_land_is_not_offered():
    walled = morning(walls=EVERYWHERE.replace("F07", ""))
    assert walled.meet("mountain_r2").sleep().actions == EVERY_MOVE
