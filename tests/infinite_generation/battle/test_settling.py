"""What a variant's actions and reactions do to the state counts as if the book had done it."""

import pytest

import tabletop
from tabletop import NewAction, Variant, evolve, on
from tabletop.infinite_generation.events import (
    Appeared,
    AttackFailed,
    BattleEnded,
    Matched,
    Restored,
    Struck,
    Wounded,
)
from tests.infinite_generation.battle.helpers import SKILLED, fight, foe, ruled, with_pc

FRIENDSHIP, HEALTH_DRINK = 1, 5
"""Faces on the reward table."""


def reacting(kind, change):
    return ruled().with_variant(
        Variant("x", reactions=[on(kind, lambda state, event, turn: change(state))])
    )


def acting(change, ends_turn=False):
    act = NewAction(
        "act", when=lambda *_: True, do=lambda state, turn: change(state), ends_turn=ends_turn
    )
    return ruled().with_variant(Variant("x", actions=[act]))


def bomb(state):
    return state.hurt_monster(1, 100)


def test_a_kill_wins_the_battle_with_one_reward():
    won = fight({}, vs=foe(hp=100), game=acting(bomb)).play("act", HEALTH_DRINK)
    assert (won.outcome, won.items()) == ("win", {"health_drink": 1})
    assert [str(event) for event in won.told(Struck)] == ["Dummy 1 falls."]


def test_a_monster_that_the_step_killed_is_not_killed_again():
    game = reacting(Struck, lambda state: bomb(state).heal("Ash", 5))
    won = fight({"hp_left": 9}, vs=foe(hp=20), game=game).attack(2, HEALTH_DRINK)
    assert (won.outcome, won.hp, len(won.told(Struck | BattleEnded))) == ("win", [14], 2)


def test_a_kill_that_leaves_one_target_carries_the_turn_on():
    game = reacting(Matched, bomb)
    after = fight({}, {}, vs=[foe(hp=100, attack=10)] * 2, game=game).attack(3, 3)
    assert (after.foes, after.hp, after.between_turns) == ([0, 40], [195, 195], True)


def test_a_pc_who_falls_loses_their_blow():
    game = reacting(Matched, lambda state: state.hurt("Ash", 200))
    after = fight(SKILLED, {}, vs=foe(attack=10), game=game).attack(3, 3)
    assert (after.blows, after.hp, after.actor) == ([("Bo", 30)], [0, 190], "Bo")
    assert after.told(Wounded)[0] == Wounded("Ash", "a house rule", "HP", 200, 0)


def test_so_does_one_who_is_sent_away():
    game = reacting(Matched, lambda s: evolve(s, battle=evolve(s.battle, absent=("Ash",))))
    after = fight(SKILLED, {}, vs=foe(attack=10), game=game).attack(3, 3)
    assert (after.blows, after.hp) == ([("Bo", 30)], [200, 190])


def test_both_sides_falling_at_once_is_a_loss():
    game = acting(lambda state: bomb(state).hurt("Ash", 200))
    assert fight({}, vs=foe(hp=100), game=game).play("act").outcome == "loss"


def test_a_revival_is_told():
    game = reacting(Wounded, lambda state: state.revive("Ash", 7))
    after = fight({"hp": 10}, {}, vs=foe(attack=20), game=game).attack(2, 3).play("pass")
    assert (after.hp, after.told(Restored)) == ([7, 190], [Restored("Ash", "HP", 7, 7)])


def test_nobody_rises_or_falls_once_the_game_is_over():
    rise = reacting(BattleEnded, lambda state: state.revive("Ash"))
    lost = fight({"hp": 10}, vs=foe(attack=20), game=rise).attack(2)
    fall = reacting(BattleEnded, lambda state: state.hurt("Ash", 200))
    won = fight({}, vs=foe(hp=20), game=fall).attack(2, FRIENDSHIP)
    assert (lost.outcome, lost.hp, won.outcome, won.hp) == ("loss", [0], "win", [200])


def test_a_data_bug_keeps_its_floor():
    assert fight({}, vs=foe(hp=90, data_bug=True), game=acting(bomb)).play("act").foes == [50]


def test_a_fifth_item_must_make_room():
    game = acting(lambda s: with_pc(s, "Ash", items=s.party["Ash"].items.add("money")))
    asked = fight({"items": ["resurrect"] * 4}, game=game).play("act")
    assert asked.offers("drop") == {"money", "resurrect"}
    assert asked.play("drop resurrect").items() == {"money": 1, "resurrect": 3}


def test_friendship_keeps_its_limit():
    game = acting(lambda state: with_pc(state, "Ash", friendship=tabletop.Bag({"Bo": 999})))
    assert fight({}, {}, game=game).play("act").mutual() == (200, 0)


def test_a_summoned_pack_appears_and_attacks():
    game = reacting(AttackFailed, lambda state: state.summon("sky_fish", ruled().rules, 2))
    after = fight({}, game=game).attack(1)
    assert after.told(Appeared) == [Appeared("Sky Fish", 2, False)]
    assert after.attack(2).play("hit 2").hp == [200 - 2 * 20]


def test_setting_the_result_ends_the_battle():
    game = acting(lambda state: evolve(state, battle=evolve(state.battle, result="escaped")))
    fled = fight({}, game=game).play("act")
    assert (fled.outcome, fled.told(BattleEnded)) == ("escaped", [BattleEnded("escaped")])


def test_ending_the_turn_lets_the_monsters_attack_with_no_roll():
    ready = fight({}, {}, vs=foe("rig_saem", attack=30), game=acting(bomb, ends_turn=True))
    after = ready.play("act")
    assert (after.foes, after.hp) == ([1000 - 100 + 20], [185, 185])
    assert (after.state.battle.turn, after.between_turns) == (1, True)


def test_a_turn_is_open_only_before_the_roll_and_with_someone_to_act():
    game = acting(bomb, ends_turn=True)
    assert "act" not in fight(SKILLED, game=game).attack(3).actions
    paralysed = fight({}, vs=foe("suvi_lei"), game=game).attack(1)
    assert paralysed.actions == {"attack", "run"}


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda state: state.hurt("Ashe", 1), "no PC 'Ashe'. Did you mean 'Ash'"),
        (lambda state: state.hurt_monster(0, 1), "no monster 0"),
        (lambda state: state.heal_monster(2, 1), "no monster 2"),
        (lambda state: state.summon("mimik", ruled().rules), "Did you mean 'mimic'"),
        (lambda state: state.summon("mimic", ruled().rules, 0), "at least 1"),
        (lambda state: evolve(state, battle=None), "setting its `result`"),
        (lambda state: evolve(state, battle=evolve(state.battle, packs=())), "HP to 0"),
        (lambda state: evolve(state, party=state.party.without("Bo")), "remove a PC"),
    ],
)
def test_an_impossible_change_is_named(change, words):
    with pytest.raises(tabletop.TabletopError, match=words):
        fight({}, {}, game=acting(change)).play("act")


def test_healing_passes_over_the_fallen_and_stops_at_the_maximum():
    state = fight({"hp_left": 0}, {"hp_left": 190}, vs=foe(hp=50, count=2)).state
    state = state.heal("Ash", 20).heal("Bo", 20).revive("Bo", 1)
    state = state.hurt_monster(1, 60).hurt_monster(2, 10).heal_monster(1, 20).heal_monster(2, 20)
    assert [pc.hp.value for pc in state.party.values()] == [0, 200]
    assert (state.battle.packs[0].hp, state.battle.bodies) == ((0, 50), [2])
