"""Fights within the whole game."""

from tabletop import Gauge
from tests.miru.helpers import ARMED, EAST, EVERY_MOVE, morning


def run_from(scene, **position):
    """Wound the enemy on F07 once, and get away."""
    fighting = morning(bag=ARMED, **position).meet(scene, 1)
    return fighting.play("attack laser_sword", 1).play("escape", 6)


def test_escape_ends_the_day_and_leaves_any_way_open():
    fled = run_from("grassland_e1")
    assert (fled.day, fled.place, fled.hp, fled.ep, fled.actions) == (6, EAST, 8, 8, EVERY_MOVE)


def test_waiting_enemy_keeps_its_wounds_and_form_and_bars_escape():
    again = run_from("desert_e1", hp=20).visit("F07", 6)
    assert (again.foe.hp, again.hp) == (Gauge(12 - 7, 12), 18 - 9)
    assert "escape" not in again.actions
    assert again.kill(1).map.waiting == {}


def test_waiting_enemy_guards_the_rest_of_its_scene():
    fled = run_from("desert_e5")
    assert "journal_1" not in fled.hero.bag
    assert "journal_1" in fled.visit("F07", 1).kill(1).hero.bag


def test_waiting_enemy_is_gone_once_the_tower_is_off():
    assert run_from("grassland_e1", tower_off=True).visit("F07", 2).fight is None


def test_lasting_skills_end_with_the_fight():
    fighting = morning(skills={"ts5": 0}).meet("grassland_e1", 1)
    again = fighting.play("use ts5", 1).play("escape", 2).visit("F07", 1)
    assert "use ts5" in again.actions
    assert again.fight.active == frozenset()


def test_taser_charge_returns_in_the_morning():
    fighting = morning(bag={"solar_taser": 1}).meet("grassland_e1", 1)
    fled = fighting.play("attack solar_taser", 1).play("escape", 6)
    assert "attack solar_taser" in fled.visit("F07", 1).actions


def test_eating_waits_until_the_fight_is_over():
    assert morning().meet("grassland_e1", 1).actions == {"attack unarmed", "escape"}


def test_death_in_a_fight_ends_the_game():
    dead = morning(hp=9).meet("swamp_e6", 5)
    assert (dead.outcome, dead.actions) == ("loss", set())
