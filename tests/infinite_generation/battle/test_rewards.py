"""The reward table, the carry limit, and what a party takes to its next battle."""

import pytest

import tabletop
from tests.infinite_generation.battle.helpers import SKILLED, bound, fight, foe, role

FRAIL = foe(hp=10)
FULL = {"items": ["resurrect"] * 4}


def test_row_one_deepens_every_friendship():
    won = fight({"friendship": {"Bo": 20}}, {}, {}, vs=FRAIL).attack(2, 3, 4, 1)
    assert (won.outcome, won.mutual()) == ("win", (30, 10))
    assert won.mutual("Ash", "Cy") == won.mutual("Bo", "Cy") == (10, 10)


@pytest.mark.parametrize(
    ("row", "item"),
    [(2, "money"), (3, "mages_soul"), (4, "resurrect"), (5, "health_drink"), (6, "healing_elixir")],
)
def test_the_other_rows_give_one_pc_an_item(row, item):
    asked = fight({}, {}, vs=FRAIL).attack(2, 3, row)
    assert (asked.outcome, asked.asks) == (None, ("Ash", {"pick Ash", "pick Bo"}))
    won = asked.play("pick Bo")
    assert (won.outcome, won.items("Ash"), won.items("Bo")) == ("win", {}, {item: 1})


def test_several_packs_bring_one_reward():
    won = fight({}, {}, vs=[FRAIL, FRAIL]).attack(2, 3).play("hit 2", 1)
    assert (won.outcome, won.mutual()) == ("win", (10, 10))


def test_a_fourth_item_fits_and_rare_items_take_no_room():
    ash = {"items": ["resurrect"] * 3, "rare_items": ["home", "epitaph_fragment"]}
    won = fight(ash, vs=FRAIL).attack(2, 5)
    assert (won.outcome, won.items()) == ("win", {"resurrect": 3, "health_drink": 1})


def test_a_fifth_item_is_used_passed_or_dropped_by_its_holder():
    asked = fight({"hp_left": 100}, FULL, FULL, vs=FRAIL).attack(2, 3, 4, 5).play("pick Bo")
    assert asked.actor == "Bo"
    assert asked.actions == {
        "use health_drink on Ash", "give health_drink to Ash", "give resurrect to Ash",
        "drop health_drink", "drop resurrect",
    }  # fmt: skip
    used, given = asked.play("use health_drink on Ash"), asked.play("give resurrect to Ash")
    assert (used.outcome, used.hp[0], used.items("Bo")) == ("win", 140, {"resurrect": 4})
    swapped = {"resurrect": 3, "health_drink": 1}
    assert (given.items("Ash"), given.items("Bo")) == ({"resurrect": 1}, swapped)
    assert asked.play("drop resurrect").items("Bo") == swapped


def test_money_moves_the_reward_die():
    asked = fight({"items": ["money"]}, vs=FRAIL).attack(2).play("pass", 5)
    assert asked.play("money up Ash").items() == {"healing_elixir": 1}
    assert asked.play("pass").items() == {"money": 1, "health_drink": 1}


def test_the_next_battle_starts_with_what_was_left():
    ready = fight(SKILLED | bound("rival", "Bo"), {}, {"hp": 20}, vs=foe(hp=150, attack=60))
    second = ready.attack(3, 3, 4).then("skill jab on 1", "pass").attack(2, 2, 5)
    after = second.play("pick Bo").next_battle()
    assert (after.hp, after.sp, after.mutual()) == ([180, 180, 0], [40, 0, 0], (20, 20))
    assert after.items("Bo") == {"health_drink": 1}
    assert after.then("call Bo", "use health_drink on Ash").hp[0] == 200
    assert after.attack(3, 2).play("skill jab on 1").sp[0] == 40 + 10 - 10


def test_beast_form_and_a_seal_stay_behind():
    sealed = fight(role("werewolf"), vs=foe("seal")).attack(2).play("skill beast_form").attack(1, 1)
    after = sealed.play("run", 2).next_battle()
    assert (after.attack(3).dealt, after.attack(2).offers("skill")) == (30, {"beast_form"})


def test_a_used_mascot_stays_used():
    used = fight({"rare_items": ["mascot"]}).attack(2).play("mascot", 3).play("keep 5")
    assert used.play("run", 2).next_battle().attack(2).between_turns


def test_a_party_of_ghosts_cannot_fight_again():
    with pytest.raises(tabletop.SetupError, match="HP left"):
        fight({}, vs=foe(attack=200)).attack(2).next_battle()
