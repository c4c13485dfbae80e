"""The eleven monsters of the table, and a user's own."""

from collections import Counter
from itertools import product
from pathlib import Path

import pytest

from tabletop.analysis import odds
from tabletop.infinite_generation import battle
from tests.infinite_generation.battle.helpers import SKILLED, fight, housed, start

MIMIC = Path(__file__).parents[2] / "cases" / "generation-mimic.toml"
TABLE = [
    (2, "guardian", "earth", 530, 50, "1"),
    (3, "nomadic_bones", "dark", 200, 20, "2"),
    (4, "snakoid", "fire", 120, 40, "111222"),
    (5, "cadet_valkyrie", "wood", 90, 20, "112233"),
    (6, "sky_fish", "water", 90, 20, "112233"),
    (7, "disco_knives", "none", 60, 10, "123456"),
    (8, "kakasinger", "earth", 50, 10, "234567"),
    (9, "fire_witch", "fire", 240, 30, "111222"),
    (10, "death_head", "dark", 50, 10, "123456"),
    (11, "gladiator", "thunder", 270, 30, "111222"),
    (12, "mimic", "thunder", 370, 70, "1"),
]
TOUGH = {"hp": 1000}


@pytest.mark.parametrize(("total", "id", "element", "hp", "attack", "appearing"), TABLE)
def test_a_monster_of_the_table(total, id, element, hp, attack, appearing):
    assert battle.game().rules.monster_table.at(total) == id
    for face, count in enumerate(map(int, appearing), 1):
        ready = fight(TOUGH, vs=id, faces=[face] * (len(appearing) > 1))
        assert (ready.foes, ready.packs[0].monster.element) == ([hp] * count, element)
        assert ready.attack(1).hp == [1000 - attack * count]


def test_a_given_count_is_not_rolled():
    assert fight({}, vs={"monster": "sky_fish", "count": 4}).foes == [90] * 4


@pytest.mark.parametrize(("face", "left", "attack"), [(2, 110, 50), (3, 100, 70), (6, 70, 70)])
def test_the_guardian_rages_from_the_turn_it_is_down_to_a_hundred(face, left, attack):
    at = fight(TOUGH, vs="guardian")
    for _ in range(8):
        at = at.attack(5)
    last = at.attack(face)
    assert (at.hp, last.foes, last.hp) == ([600], [left], [600 - attack])
    assert last.attack(1).hp == [600 - 2 * attack]


def test_a_guardian_healed_past_a_hundred_calms_down():
    at = fight(TOUGH, vs={"monster": "guardian", "specials": ["rig_saem"]})
    for _ in range(10):
        at = at.attack(6)
    raging = at.attack(3)
    assert (raging.foes, raging.hp, raging.attack(1).hp) == ([100], [430], [380])


def one_of_the_bones_down(ash):
    at = fight(ash, {}, vs="nomadic_bones")
    return at.attack(6, 5).then("hit 1").attack(5, 4).then("hit 1", "hit 1")


def test_fallen_bones_rise_on_a_failure_and_attack_that_turn():
    down = one_of_the_bones_down({})
    assert (down.foes, down.hp) == ([0, 200], [170, 170])
    risen = down.attack(2, 3).attack(1, 6)
    assert (risen.foes, risen.hp) == ([200, 150], [140, 140])


def test_a_failed_escape_raises_no_bones():
    assert one_of_the_bones_down({}).play("run", 1, 2).foes == [0, 200]


def test_bones_that_a_skill_fells_in_a_failed_turn_rise_at_once():
    game = housed(monsters={"nomadic_bones": {"hp": 20}})
    asked = fight(SKILLED, {}, vs=["nomadic_bones", "mimic"], game=game).attack(4, 1)
    assert asked.play("skill sweep").foes == [20, 20, 345]


def test_a_users_own_monster_in_a_setup_file(tmp_path):
    path = tmp_path / "wyrm.toml"
    path.write_text("""
party = [{ name = "Ash", hp = 200 }]

[[monsters]]
specials = ["rig_saem"]

[monsters.monster]
name = "Wyrm"
element = "fire"
hp = 80
attack = 7
appear = 2
rage = { at_hp = 30, attack = 5 }
""")
    hit = start(path).attack(5)
    assert (hit.foes, hit.hp, "Wyrm" in hit.story) == ([30, 80], [200 - 19], True)
    assert hit.attack(1).foes == [50, 80]


def test_a_users_own_monster_in_a_variant():
    appear = {"1-5": 1, "6": 4}
    imp = {"name": "Imp", "element": "dark", "hp": 15, "attack": 3, "appear": appear}
    turn = fight({}, vs="imp", faces=[6], game=housed(monsters={"imp": imp})).attack(2)
    assert (turn.foes, turn.hp) == ([0, 15, 15, 15], [191])


def test_the_mimic_case():
    # Each PC loses 35 of 200 a turn, so they have six turns in which to deal 370.
    pips = [0 if 1 in dice else sum(dice) for dice in product(range(1, 7), repeat=2)]
    ways = Counter([0])
    for _ in range(6):
        before, ways = ways, Counter()
        for (total, count), more in product(before.items(), pips):
            ways[total + more] += count
    wins = sum(count for total, count in ways.items() if total >= 37)
    assert wins / 36**6 == pytest.approx(0.3854877519, abs=1e-10)
    chances = odds(battle.game(), "basic", setup=MIMIC)
    assert chances.outcomes["win"] == pytest.approx(0.3854877519, abs=1e-10)
