"""A turn of battle: the party's dice, its blows, the monsters' reply, and running away."""

import pytest

from tabletop import Rolled
from tests.infinite_generation.battle.helpers import SKILLED, bound, fight, foe, role, ruled

GHOST = {"hp_left": 0}


def test_everyone_rolls_at_once_and_deals_ten_a_pip():
    turn = fight({}, {}, {}).attack(2, 6, 4)
    assert [roll.faces for roll in turn.told(Rolled)] == [(2, 6, 4)]
    assert (turn.blows, turn.dealt) == ([("Ash", 20), ("Bo", 60), ("Cy", 40)], 120)


@pytest.mark.parametrize("faces", [(1, 6, 5), (6, 1, 5), (6, 5, 1), (1, 1, 1)])
def test_any_one_voids_every_blow_and_the_monster_still_attacks(faces):
    turn = fight({}, {}, {}, vs=foe(attack=30)).attack(*faces)
    assert (turn.dealt, turn.hp) == (0, [190, 190, 190])


def test_a_failure_lasts_one_turn():
    assert fight({}, {}).attack(1, 6).attack(2, 6).dealt == 80


def test_a_skill_costs_ten_sp_and_replaces_the_roll():
    asked = fight(SKILLED).attack(3)
    assert asked.actions == {"hit 1", "skill jab on 1"}
    jab, plain = asked.play("skill jab on 1"), asked.play("hit 1")
    assert (jab.dealt, jab.sp, plain.dealt, plain.sp) == (45, [40], 30, [50])


def test_a_skill_needs_the_whole_ten_sp():
    assert fight(SKILLED | {"sp_left": 10}).attack(3).play("skill jab on 1").sp == [0]
    short = fight(SKILLED | {"sp_left": 9}).attack(3)
    assert (short.between_turns, short.dealt, short.sp) == (True, 30, [9])


def test_a_one_has_no_skill():
    assert fight(SKILLED | {"role": "werewolf"}).attack(1).between_turns


def test_a_skill_lands_though_the_attack_fails():
    asked = fight(SKILLED, {}, {}).attack(3, 1, 6)
    assert asked.asks == ("Ash", {"skill jab on 1", "pass"})
    assert (asked.play("skill jab on 1").dealt, asked.play("pass").dealt) == (45, 0)
    assert asked.play("pass").sp[0] == 50


def test_the_switch_makes_damage_skills_fail_but_not_healing():
    ready = fight(SKILLED, {"hp_left": 100}, game=ruled(skills_fail_too=True))
    jab = ready.attack(3, 1)
    assert (jab.between_turns, jab.dealt, jab.sp[0]) == (True, 0, 50)
    assert ready.attack(5, 1).play("skill mend on Bo").hp == [200, 135]
    assert ready.attack(3, 2).play("skill jab on 1").dealt == 45 + 20


def test_support_comes_before_any_blow_and_replaces_its_own():
    asked = fight({"hp_left": 100}, SKILLED).attack(6, 5)
    assert (asked.dealt, asked.asks) == (0, ("Bo", {"skill mend on Ash", "pass"}))
    assert (asked.play("skill mend on Ash").dealt, asked.play("pass").dealt) == (60, 110)


def test_dice_change_by_mascot_then_guild_then_money_then_roles():
    asked = fight(
        role("wandering_ai"), {"items": ["money"]}, bound("guild", "Ed"),
        {"rare_items": ["mascot"]}, bound("guild", "Cy"),
    ).attack(2, 3, 4, 5, 1)  # fmt: skip
    assert asked.asks == ("Di", {"mascot", "pass"})
    asked = asked.play("mascot", 1).play("keep 6")
    assert asked.asks == ("Cy", {"reroll Ed", "pass"})
    asked = asked.play("reroll Ed", 1)
    assert (asked.actor, "up Cy" in asked.offers("money")) == ("Bo", True)
    done = asked.then("money up Cy", "skill awakening on Ed")
    assert done.blows == [("Bo", 30), ("Cy", 50), ("Di", 60), ("Ed", 20)]
    assert (done.mutual("Ash", "Ed"), done.mutual("Cy", "Di")) == ((10, 10), (0, 0))


def test_each_pc_assigns_a_blow_and_the_excess_is_lost():
    asked = fight({}, {}, vs=[foe(hp=25), foe(hp=100), foe(hp=200)]).attack(6, 4)
    assert asked.asks == ("Ash", {"hit 1", "hit 2", "hit 3"})
    asked = asked.play("hit 1")
    assert asked.asks == ("Bo", {"hit 2", "hit 3"})
    assert asked.play("hit 3").foes == [0, 100, 160]


def test_the_switch_carries_the_excess_from_body_to_body():
    game = ruled(damage_carries_over=True)
    asked = fight({}, vs=[foe(hp=25), foe(hp=20), foe(hp=200)], game=game).attack(6).play("hit 1")
    assert (asked.asks, "35" in asked.prompt.text) == (("Ash", {"hit 2", "hit 3"}), True)
    assert (asked.play("hit 2").foes, asked.play("hit 3").foes) == ([0, 0, 185], [0, 20, 165])


def test_a_bonus_is_not_added_again_to_what_is_carried_over():
    ready = fight(role("werewolf"), vs=foe(hp=50, count=2), game=ruled(damage_carries_over=True))
    assert ready.attack(2).play("skill beast_form").attack(6).foes == [0, 100 - 80]


def test_of_monsters_that_are_alike_only_the_first_is_offered():
    asked = fight({}, {}, vs=foe(hp=90, count=3)).attack(2, 3)
    assert (asked.foes, asked.asks) == ([70, 90, 90], ("Bo", {"hit 1", "hit 2"}))


def test_a_pack_attacks_with_those_left_after_the_blows():
    ready = fight({}, vs=foe(hp=50, attack=20, count=3))
    assert (ready.attack(4).hp, ready.attack(5).hp) == ([200 - 60], [200 - 40])


def test_a_pack_is_one_attack_and_two_packs_are_two():
    one = fight({}, {}, {"hp": 300}, vs=foe(attack=20, count=2))
    two = fight({}, {}, {"hp": 300}, vs=[foe(attack=20), foe(attack=20)])
    assert (one.attack(1, 2, 3).hp, two.attack(1, 2, 3).hp) == ([187, 187, 286], [188, 188, 284])


def test_the_remainder_goes_to_the_most_hp_left():
    ready = fight({"hp": 500, "hp_left": 100}, {}, {"hp": 150}, vs=foe(attack=50))
    assert ready.attack(1, 2, 3).hp == [84, 182, 134]


def test_nothing_spills_from_a_dying_pc_but_the_next_attack_skips_them():
    ready = fight({"hp_left": 5}, {}, vs=[foe(attack=60), foe(attack=40)])
    assert ready.attack(1, 2).play("pass").hp == [0, 200 - 30 - 40]


def test_the_switch_has_the_leader_pick_one_victim_for_each_attack():
    packs = [foe(attack=60), foe(attack=40)]
    asked = fight(GHOST, {}, {}, vs=packs, game=ruled(one_victim=True)).attack(1, 2)
    assert asked.asks == ("Bo", {"pick Bo", "pick Cy"})
    assert asked.then("pick Cy", "pick Bo").hp == [0, 160, 140]


def test_a_ghost_neither_rolls_nor_is_hit_nor_leads():
    ready = fight(SKILLED | GHOST, {}, {}, vs=foe(attack=60))
    turn = ready.attack(3, 4)
    assert (ready.actor, turn.blows, turn.hp) == ("Bo", [("Bo", 30), ("Cy", 40)], [0, 170, 170])


def test_the_battle_is_lost_when_all_are_ghosts():
    ready = fight({"hp": 30}, {"hp": 31}, vs=[foe(attack=60)])
    halved = ready.attack(1, 2).play("pass")
    assert (halved.hp, halved.outcome) == ([0, 1], None)
    lost = halved.attack(6)
    assert (lost.outcome, lost.actions) == ("loss", set())


def test_a_fallen_monster_does_not_reply():
    won = fight({"hp": 1}, vs=foe(hp=60, attack=99)).attack(6, 1)
    assert (won.outcome, won.hp) == ("win", [1])


def test_running_without_a_one_ends_it_with_no_reward():
    gone = fight({}, GHOST, {}, vs=foe(attack=60)).play("run", 2, 6)
    assert (gone.outcome, gone.hp, gone.dealt) == ("escaped", [200, 0, 200], 0)


def test_a_failed_escape_costs_one_attack_and_can_be_tried_again():
    caught = fight(SKILLED, {}, {}, vs=foe(attack=60)).play("run", 3, 1, 1)
    assert (caught.between_turns, caught.hp, caught.dealt) == (True, [180, 180, 180], 0)
    assert caught.play("run", 2, 3, 1).play("run", 2, 3, 4).outcome == "escaped"


def test_some_battles_have_no_way_out():
    assert fight({}).actions == {"attack", "run"}
    assert fight({}, can_escape=False).actions == {"attack"}


@pytest.mark.parametrize(
    ("monster", "can_escape"),
    [
        (foe("rig_saem"), True),
        (foe("rig_saem"), False),
        (foe(hp=1001), False),
    ],
)
def test_the_two_hundredth_turn_ends_it_as_an_escape(monster, can_escape):
    at = fight({}, vs=monster, can_escape=can_escape)
    for _ in range(199):
        at = at.attack(1)
    assert (at.outcome, at.attack(1).outcome) == (None, "escaped")


def test_every_turn_is_counted():
    assert fight({}, vs=foe(hp=1000)).attack(1).attack(1).attack(1).state.battle.turn == 3


def test_a_turn_with_no_option_is_one_action_even_for_an_equipped_party():
    ash = bound("guild", "Bo", items=["resurrect"], rare_items=["staff_of_healing", "home"])
    bo = bound("rival", "Ash", role="hacker", card="tester", rare_items=["cursed_instruments"])
    turn = fight(ash, bo, vs=foe(attack=20)).attack(3, 2)
    assert (turn.asks, turn.dealt, turn.hp) == (("Ash", {"attack", "run"}), 50, [190, 190])


def test_a_data_bug_is_one_body_that_stops_at_fifty_and_can_be_fled():
    ready = fight({}, vs=foe(hp=90, count=3, data_bug=True), can_escape=False)
    worn = ready.attack(6)
    assert (ready.foes, worn.foes, worn.attack(6).foes) == ([90], [50], [50])
    assert worn.play("run", 2).outcome == "escaped"


def test_neither_skills_nor_excess_get_past_a_data_bug():
    packs = [foe(hp=60, data_bug=True), foe()]
    asked = fight(SKILLED, vs=packs, game=ruled(damage_carries_over=True)).attack(3)
    assert asked.play("skill jab on 1").foes == asked.play("hit 1").foes == [50, 1000]


def test_the_excess_of_a_skill_on_one_monster_is_carried_over():
    ready = fight(SKILLED, vs=[foe(hp=25), foe(hp=200)], game=ruled(damage_carries_over=True))
    assert ready.attack(3).play("skill jab on 1").foes == [0, 200 - (45 - 25)]
