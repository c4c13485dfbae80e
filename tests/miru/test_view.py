import pytest
from attrs import evolve

from tabletop import miru
from tests.miru.helpers import SUPPLY, TOWER, duel, in_village, morning, start

RULES = miru.game().rules
LADEN = {"bag": dict.fromkeys(RULES.items, 99), "skills": dict.fromkeys(RULES.skills, 6)}


def drawn(position):
    return str(position.game.view(position.state))


def named(position, name):
    return position.but(hero=evolve(position.hero, name=name))


@pytest.mark.parametrize(
    "position",
    [
        start(miru.game(), None),
        in_village(8, day=30, god="A12", hunger=3, bits=999, **LADEN)
        .play("pass")
        .play("accept plant"),
        named(morning(100), "W" * 40),
        morning(**LADEN).meet("forest_e1", 1),
        morning(40).play("move e", 2),
        morning(hp=2).play("move e", 1),
    ],
    ids=["start", "laden", "long name", "fight", "keypad", "dead"],
)
def test_it_fits_eighty_columns(position):
    assert 0 < max(map(len, drawn(position).splitlines())) <= 80


def test_the_map_shows_each_mark_on_its_row():
    position = morning(
        30, god="B07", walls="G07", terrain={"G07": "swamp"}, icons={"A07": TOWER, "I07": SUPPLY}
    )
    [row] = [line for line in drawn(position).splitlines() if line.startswith("07")]
    assert row[:39].split() == ["07", "R.", "G.", ".", ".", "@f", ".", "#s", ".", "P."]


def test_the_sheet_shows_the_hero():
    text = drawn(morning(hp=7, bits=12, bag={"military_helmet": 1, "fruit": 2}, skills={"ts1": 4}))
    for fact in (
        "Ada",
        "Day 5, at E07",
        "7/20",
        "DEF 3",
        "Bits 12",
        "2× Fruit",
        "Dodge & Strike 4/6",
    ):
        assert fact in text


def test_a_fight_shows_the_enemy():
    text = drawn(duel("buster_t7", 1, skills={"ts5": 0}).play("use ts5", 1))
    for fact in "Buster T-7", "15/15", "ATK 3 / 5 / 8", "DEF 3", "ESC 3", "Active: Sprint Tech":
        assert fact in text


def test_the_keypad_marks_the_next_cell():
    rows = drawn(morning(40).play("move e", 2).play("press 3")).splitlines()
    assert [row[:13] for row in rows[:3]] == ["3 ? .   . 4 .", "6 . 1   . . .", " " * 13]


def test_the_gods_stats_show_before_it_is_fought():
    text = drawn(morning(30, god="B07", tower_off=True))
    for fact in "at B07", "40/40", "ATK 8 / 12 / 14", "DEF 5", "ESC 6":
        assert fact in text


def test_an_action_names_the_tile_or_the_enemy_that_it_concerns():
    position = morning(30, god="E07")
    found = position.game.concerns(position.state, position.game.legal_actions(position.state))
    assert {str(action): id for action, id in found.items()}.items() >= {
        ("move e", "F07"),
        ("fight", "god"),
    }
    assert position.game.svg(position.state).count("data-tile=") == 9 * 12
