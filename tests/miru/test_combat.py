"""Fights alone. The hero has 20 HP, and a bear, T-5 or K-9 misses on a 1."""

import pytest

from tabletop import Rolled
from tabletop.miru.events import Attacked, Missed, Stunned
from tests.miru.helpers import duel

MEALS, PARTS = {"meal_bar": 3}, {"spare_parts": 1}
ENEMIES = {  # HP, DEF, ESC, attacks, rewards
    "buster_t5": (10, 2, 3, (0, 3, 5), ({"bits": 4}, MEALS, PARTS)),
    "buster_t7": (15, 3, 5, (3, 5, 8), ({"laser_arm": 1}, MEALS, {"spare_parts": 2})),
    "seeker_k9": (10, 1, 4, (0, 3, 5), ({"bits": 4}, {"meal_bar": 2}, PARTS)),
    "mountain_lion": (12, 1, 4, (3, 6, 8), ({}, MEALS, {"bits": 4})),
    "grolar_bear": (15, 2, 4, (0, 6, 9), ({}, MEALS, {"bits": 8})),
    "wild_dogs": (8, 1, 4, (0, 3, 5), ({}, {}, {"bits": 5})),
    "alligator": (10, 2, 4, (0, 0, 10), ({}, MEALS, {"bits": 8})),
    "god": (50, 5, 6, (8, 12, 14), None),
}
ARSENAL = "hunting_knife laser_sword small_bow strong_bow arrow solar_taser"
ARCHER = {"strong_bow": 1, "small_bow": 1, "arrow": 5, "solar_taser": 1}


def dealt(position):
    return position.foe.hp.missing


@pytest.mark.parametrize("enemy", ENEMIES)
def test_an_enemys_stats_and_attacks(enemy):
    hp, defence, esc, attacks, _ = ENEMIES[enemy]
    for face in range(1, 7):
        assert duel(enemy, face).hp == 20 - max(0, attacks[(face - 1) // 2] - 1)
    fight = duel(enemy, 1, bag="strong_bow arrow")
    assert fight.play("attack strong_bow", 1).foe.hp.value == hp - (7 - defence)
    assert fight.play("escape", esc, 1).outcome is None
    assert esc == 6 or fight.play("escape", esc + 1).outcome == "escaped"


@pytest.mark.parametrize("enemy", [enemy for enemy in ENEMIES if enemy != "god"])
def test_reward_roll_is_a_fresh_die(enemy):
    fight = duel(enemy, 1, bag="solar_taser laser_sword alora_cards", skills={"ts3": 6}, ep=20)
    if ENEMIES[enemy][0] > 12:
        fight = fight.play("attack laser_sword", 1)
    for face in range(1, 7):
        won = fight.play("use ts3 solar_taser", face)
        assert won.outcome == "win"
        assert won.gains(fight) == {"ep": -4} | ENEMIES[enemy][4][(face - 1) // 2]


@pytest.mark.parametrize(
    ("face", "bag"), [(1, {}), (2, {}), (3, MEALS), (4, MEALS), (5, PARTS), (6, PARTS)]
)
def test_f2_zero_hp_falls_at_once(face, bag):
    won = duel("helper_f2", face)
    assert (won.outcome, won.hp, won.hero.bag) == ("win", 20, bag)
    stats = won.foe.stats
    assert (stats.hp, stats.defence, stats.esc, stats.robot) == (0, 1, 2, True)
    assert [stats.attack[face] for face in range(1, 7)] == [0, 0, 1, 1, 2, 2]


@pytest.mark.parametrize(
    ("weapon", "atk"),
    {
        "hunting_knife": 4,
        "laser_sword": 8,
        "small_bow": 3,
        "strong_bow": 6,
        "solar_taser": 9,
    }.items(),
)
def test_attack_sum_counts_one_weapon(weapon, atk):
    assert dealt(duel("grolar_bear", 1, bag=ARSENAL).play(f"attack {weapon}", 1)) == 1 + atk - 2


def test_attack_sum_labels_each_term():
    fight = duel("buster_t7", 1, bag=ARCHER | {"alora_cards": 1}, skills={"ts1": 6, "ts6": 0})
    blow = fight.play("use ts6", 1).play("use ts1 strong_bow", 1).told(Attacked)[0]
    terms = ["base +1", "Strong Bow +6", "Dodge & Strike +2", "Electric Bolts +2", "Alora Cards +1"]
    assert ([str(term) for term in blow.atk], blow.damage) == (terms, 12 - 3)


def test_attack_sum_the_enemy_strikes_first_and_may_end_it():
    assert duel("alligator", 6, hp=9).outcome == "loss"


@pytest.mark.parametrize(("option", "least"), [(None, 0), ("minimum_one_damage", 1)])
def test_attack_sum_floor_and_its_switch(option, least):
    fight = duel("buster_t5", 3, bag="minor_shield", option=option)
    after = fight.play("attack unarmed", 1)
    assert (dealt(after), after.hp) == (least, 20 - least)


def test_unarmed_hurts_nobody():
    fight = duel("wild_dogs", 1)
    assert fight.actions == {"attack unarmed", "escape"}
    assert dealt(fight.play("attack unarmed", 1)) == 0


@pytest.mark.parametrize(
    ("worn", "bonus"),
    {
        "leather_jacket": 1,
        "climbing_gloves": 1,
        "light_shoes": 1,
        "military_helmet": 2,
        "minor_shield": 3,
        "leather_jacket climbing_gloves light_shoes military_helmet minor_shield": 8,
    }.items(),
)
def test_armour_values(worn, bonus):
    assert duel("alligator", 6, bag=worn).hp == 20 - (10 - 1 - bonus)


@pytest.mark.parametrize(("option", "bonus"), [(None, 1), ("copies_stack", 3)])
def test_duplicate_gear_and_its_switch(option, bonus):
    assert duel("alligator", 6, bag={"leather_jacket": 3}, option=option).hp == 20 - (9 - bonus)


@pytest.mark.parametrize(
    ("charm", "enemy", "damage"),
    [
        ("alora_cards", "buster_t5", 4),
        ("alora_cards", "alligator", 3),
        ("golden_cross", "buster_t5", 3),
        ("laser_arm", "buster_t5", 3),
    ],
)
def test_other_item_effects_only_the_cards_help_and_only_against_robots(charm, enemy, damage):
    fight = duel(enemy, 1, bag=f"hunting_knife {charm}")
    assert dealt(fight.play("attack hunting_knife", 1)) == damage


def test_arrows_are_spent_one_a_shot():
    shot = duel("grolar_bear", 1, bag="small_bow arrow").play("attack small_bow", 1)
    assert (shot.hero.bag, shot.actions) == ({"small_bow": 1}, {"attack unarmed", "escape"})


@pytest.mark.parametrize(("face", "left"), [(1, 4), (2, 5)])
def test_arrows_are_kept_when_a_skill_fails(face, left):
    fight = duel("grolar_bear", 1, bag=ARCHER, skills={"ts1": 0})
    assert fight.play("use ts1 small_bow", face, 1).hero.bag["arrow"] == left


@pytest.mark.parametrize(("skill", "ep", "atk"), [("ts1", 2, 2), ("ts2", 3, 4), ("ts3", 4, 6)])
def test_a_strike_costs_ep_adds_atk_and_trains(skill, ep, atk):
    fight = duel("buster_t7", 1, bag="hunting_knife", skills={skill: 0})
    after = fight.play(f"use {skill} hunting_knife", 1, 1)
    assert (after.ep, dealt(after), after.hero.skills) == (10 - ep, 5 + atk - 3, {skill: 1})


@pytest.mark.parametrize("successes", range(6))
def test_ts_roll_needs_the_successes_plus_one_or_less(successes):
    fight = duel("grolar_bear", 1, bag="hunting_knife", skills={"ts1": successes})
    for face in range(1, 7):
        hit = face <= successes + 1
        after = fight.play("use ts1 hunting_knife", face, 1)
        assert (dealt(after), after.hero.skills["ts1"]) == (5 * hit, successes + hit)


def test_ts_roll_is_not_made_after_six_successes():
    fight = duel("grolar_bear", 1, bag="hunting_knife", skills={"ts1": 6})
    after = fight.play("use ts1 hunting_knife", 1)
    assert (dealt(after), after.hero.skills) == (5, {"ts1": 6})


@pytest.mark.parametrize(
    ("others", "faces"), [("ts5", (6, 1)), ("ts3 ts7", (6, 1, 6)), ("ts2 ts3 ts4 ts6", (6, 6, 1))]
)
def test_ts_roll_has_a_die_for_each_skill_up_to_three(others, faces):
    skills = dict.fromkeys(["ts1", *others.split()], 0)
    fight = duel("grolar_bear", 1, bag="hunting_knife", skills=skills)
    after = fight.play("use ts1 hunting_knife", *faces, 1)
    assert (after.told(Rolled)[0].faces, after.hero.skills) == (faces, skills | {"ts1": 1})


def test_ts_failure_spends_the_ep_and_drops_your_guard_for_one_turn():
    fight = duel("buster_t5", 1, bag="solar_taser", skills={"ts1": 0})
    failed = fight.play("use ts1 solar_taser", 2, 3)
    assert (failed.ep, dealt(failed), failed.hp) == (8, 0, 20 - (3 + 1))
    assert failed.play("attack solar_taser", 3).gains(failed) == {"hp": -2}


def test_ts_failure_does_not_turn_a_miss_into_a_hit():
    fight = duel("buster_t5", 1, bag="hunting_knife", skills={"ts1": 0})
    assert fight.play("use ts1 hunting_knife", 2, 1).hp == 20


@pytest.mark.parametrize("ep", [3, 4])
def test_ts_failure_a_skill_needs_its_full_ep(ep):
    fight = duel("buster_t5", 1, bag="hunting_knife", skills={"ts3": 0}, ep=ep)
    assert ("use ts3 hunting_knife" in fight.actions) == (ep == 4)


def test_taser_charge_and_the_weapons_that_each_strike_takes():
    bag, skills = "hunting_knife small_bow arrow solar_taser", {"ts1": 0, "ts2": 0, "ts3": 0}
    uses = {a for a in duel("buster_t5", 1, bag=bag, skills=skills).actions if "use" in a}
    weapons = ("hunting_knife", "small_bow", "solar_taser")
    assert uses == {f"use {s} {w}" for s in ("ts1", "ts3") for w in weapons} | {
        "use ts2 hunting_knife"
    }


@pytest.mark.parametrize(
    ("action", "faces"), [("attack solar_taser", (1,)), ("use ts4", (1, 1, 1))]
)
def test_taser_charge_goes_on_an_attack_or_an_emp_but_the_taser_stays(action, faces):
    fight = duel("buster_t7", 1, bag=ARCHER, skills={"ts4": 0, "ts6": 0, "ts7": 0})
    after = fight.play(action, *faces)
    assert fight.actions - after.actions == {"attack solar_taser", "use ts4"}
    assert after.hero.bag == ARCHER


def test_taser_charge_outlasts_a_failed_emp():
    fight = duel("buster_t5", 1, bag="solar_taser", skills={"ts4": 0})
    failed = fight.play("use ts4", 2, 3)
    assert (failed.actions, failed.gains(fight)) == (fight.actions, {"ep": -1, "hp": -4})


def test_taser_charge_switch_lets_the_emp_repeat():
    fight = duel("buster_t5", 1, bag="solar_taser", skills={"ts4": 0}, option="emp_repeatable")
    assert fight.play("use ts4", 1).actions == fight.actions


@pytest.mark.parametrize(
    ("successes", "faces", "turns"),
    [
        (0, (1, 6, 6), 1),
        (2, (2, 3, 6), 2),
        (3, (4, 5, 1), 2),
        (4, (5, 6, 1), 3),
        (6, (1, 6, 2), 3),
        (6, (2, 2, 1), 1),
    ],
)
def test_emp_stun_is_half_the_highest_successful_die(successes, faces, turns):
    skills = {"ts4": successes, "ts1": 0, "ts5": 0}
    fight = duel("buster_t5", 1, bag="solar_taser", skills=skills).play("use ts4", *faces)
    assert (fight.ep, dealt(fight), fight.hero.skills["ts4"]) == (9, 0, min(6, successes + 1))
    for _ in range(turns - 1):
        fight = fight.play("attack unarmed")
    assert fight.told(Missed) == [Missed("Buster T-5", stunned=True)]
    assert fight.play("attack unarmed", 5).hp == 16


@pytest.mark.parametrize(("face", "turns"), [(6, 3), (1, 2)])
def test_emp_stun_refreshes_to_the_longer_and_never_adds(face, turns):
    fight = duel("buster_t5", 1, bag="solar_taser", skills={"ts4": 6}, option="emp_repeatable")
    assert fight.play("use ts4", 6).play("use ts4", face).told(Stunned)[0].turns == turns


@pytest.mark.parametrize(("skills", "bonus"), [("ts6", 2), ("ts7", 3), ("ts6 ts7", 5)])
def test_lasting_skills_add_up_on_the_strong_bow_alone(skills, bonus):
    fight = duel("grolar_bear", 1, bag=ARCHER, skills={"ts6": 0, "ts7": 0})
    for skill in skills.split():
        before, fight = fight, fight.play(f"use {skill}", 1)
        assert (fight.gains(before), before.actions - fight.actions) == (
            {"ep": -2},
            {f"use {skill}"},
        )
    assert dealt(fight.play("attack small_bow", 1).play("attack strong_bow", 1)) == 2 + 5 + bonus


@pytest.mark.parametrize(("bag", "usable"), [("strong_bow", ""), ("small_bow solar_taser", "ts4")])
def test_a_skill_needs_its_gear(bag, usable):
    fight = duel("buster_t5", 1, bag=bag, skills={"ts4": 0, "ts6": 0, "ts7": 0})
    assert [action[4:] for action in fight.actions if "use" in action] == usable.split()


@pytest.mark.parametrize("enemy", ENEMIES)
def test_robots_alone_fear_the_wire_slice_and_the_emp(enemy):
    fight = duel(enemy, 1, bag="hunting_knife solar_taser", skills={"ts2": 0, "ts4": 0})
    robot = enemy in ("buster_t5", "buster_t7", "seeker_k9", "god")
    assert ("use ts2 hunting_knife" in fight.actions, "use ts4" in fight.actions) == (robot, robot)


@pytest.mark.parametrize(("ep", "left"), [(10, 8), (1, 0), (0, 0)])
def test_escape_costs_what_you_have_of_two_ep(ep, left):
    fled = duel("buster_t5", 1, ep=ep).play("escape", 4)
    assert (fled.outcome, fled.ep) == ("escaped", left)


def test_escape_that_fails_costs_only_the_turn():
    fight = duel("buster_t5", 1)
    assert fight.play("escape", 3, 5).gains(fight) == {"hp": -4}


def test_escape_from_the_god_takes_sprint_tech():
    sprinting = duel("god", 1, bag="minor_shield", skills={"ts5": 0}).play("use ts5", 1)
    assert (sprinting.ep, "use ts5" in sprinting.actions) == (8, False)
    assert sprinting.play("escape", 4, 1).outcome is None
    assert sprinting.play("escape", 5).outcome == "escaped"


def test_a_cornered_hero_who_can_be_hurt_cannot_run_even_when_harmless():
    cornered = duel("grolar_bear", 1, bag="solar_taser", can_escape=False)
    assert cornered.play("attack solar_taser", 1).actions == {"attack unarmed"}


def test_combat_stalemate_lets_a_cornered_hero_run_once_neither_side_can_hurt():
    armour = "minor_shield leather_jacket"  # DEF 5, against an ATK of 5 at most
    cornered = duel("buster_t5", 1, bag=f"small_bow arrow {armour}", can_escape=False)
    assert "escape" not in cornered.actions
    assert "escape" in cornered.play("attack small_bow", 1).actions
