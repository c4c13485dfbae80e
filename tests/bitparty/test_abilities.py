"""Earning, giving and dropping the six abilities, and what each does."""

import pytest

from tabletop import Gauge
from tests.bitparty.helpers import CLASSES, ruled, scene

FACES = {1: "heart", 2: "bolt", 3: "stat_graph", 4: "glasses", 5: "hatchet", 6: "skillet"}


def earn(*faces, drawing="@$", **position):
    """Ash finds a second Bitlith, and rolls these faces for an ability."""
    return scene(drawing, bitliths=1, unspent=1, **position).play("open B1", 2, *faces)


@pytest.mark.parametrize(("face", "ability"), FACES.items())
def test_the_second_bitlith_earns_the_ability_rolled_and_is_not_spent(face, ability):
    assert earn(face).actions == {f"pick {ability}"}
    ash = earn(face).play(f"pick {ability}").ash
    assert (ash.abilities, ash.bitliths) == ((ability,), 2)


def test_every_second_bitlith_earns_one():
    one = scene(".$. $@$ .$.", ticked={"chests": 12}).play("open B1", 2)
    three = one.play("open A2", 2, 1).play("pick heart").play("open C2", 2)
    assert one.offers("pick") == three.offers("pick") == set()
    assert three.play("open B3", 2, 2).actions == {"pick bolt"}


def test_a_die_for_each_level_and_a_choice_among_those_that_are_free():
    rolled = earn(1, 3, 3, 6, drawing="@$&", level=4, bo={"has": "heart"})
    assert rolled.offers("pick") == {"stat_graph", "skillet"}


def test_a_miss_is_rolled_again():
    rolled = earn(
        *(1, 2), *(2, 2), *(1, 5), drawing="@$&", level=2, has="bolt", bo={"has": "heart"}
    )
    assert rolled.offers("pick") == {"hatchet"}


def test_or_a_miss_is_wasted():
    table = {"drawing": "@$&", "bo": {"has": "heart"}, "game": ruled(ability_roll_can_miss=True)}
    missed = earn(1, **table)
    assert (missed.offers("pick"), missed.ash.unspent) == (set(), 0)
    assert "wasted" in missed.story
    assert earn(2, **table).offers("pick") == {"bolt"}
    assert scene(**table, unspent=3).play("open B1", 2, 1, 5).offers("pick") == {"hatchet"}


def test_nothing_is_rolled_if_none_is_free():
    others = {"bo": {"has": "heart bolt"}, "cy": {"has": "glasses hatchet"}}
    late = earn(drawing="@$&%", has="skillet stat_graph", **others)
    assert (late.offers("pick"), late.ash.unspent) == (set(), 0)
    assert "No ability is left" in late.story


def test_a_third_means_dropping_any_of_the_three_or_giving_it_to_someone_with_room():
    others = {"bo": {"has": "hatchet"}, "cy": {"has": "glasses skillet"}}
    third = earn(3, drawing="@$&%", has="heart bolt", **others).play("pick stat_graph")
    held = ("heart", "bolt", "stat_graph")
    assert third.actions == {f"drop {id}" for id in held} | {f"give {id} to Bo" for id in held}
    given = third.play("give heart to Bo")
    assert (given.ash.abilities, given.ash.health) == (("bolt", "stat_graph"), Gauge(10, 20))
    assert (given.bo.abilities, given.bo.health) == (("hatchet", "heart"), Gauge(10, 40))
    assert (given.ash.boxes, given.bo.boxes, given.actor) == (2, 0, "Ash")


def test_the_dead_cannot_be_given_one():
    third = earn(3, drawing="@$&", has="heart bolt", bo={"hp": 0, "lost_after": 5})
    assert third.play("pick stat_graph").offers("give") == set()


def test_a_dropped_ability_can_be_rolled_for_again():
    third = earn(3, drawing="@$. ..$ ..&", has="heart bolt", bo={"unspent": 1})
    bo = third.then("pick stat_graph", "drop heart", "end")
    assert bo.play("open C2", 2, 1).actions == {"pick heart"}


def test_heart_and_bolt_raise_the_maximum_to_forty_and_restore_nothing():
    heart, bolt = earn(1).play("pick heart").ash, earn(2).play("pick bolt").ash
    assert (heart.health, heart.energy) == (Gauge(10, 40), Gauge(10, 20))
    assert (bolt.health, bolt.energy) == (Gauge(10, 20), Gauge(10, 40))


def test_losing_heart_or_bolt_clamps():
    third = earn(3, has="heart bolt", hp=35, ep=30).play("pick stat_graph")
    assert (third.play("drop heart").hp, third.play("drop heart").ep) == (20, 30)
    assert (third.play("drop bolt").hp, third.play("drop bolt").ep) == (35, 20)


def test_stat_graph_doubles_atk_def_and_mgk():
    fight = scene("@r", "sensei", has="stat_graph", foe=(9, 0, 50))
    assert (fight.play("attack B1").dealt, fight.play("attack B1").hp) == (6, 10 - (9 - 4))
    assert fight.play("special B1").dealt == 6 + 4


@pytest.mark.parametrize("role", CLASSES)
def test_glasses_give_a_five_by_five_square_for_two_energy(role):
    crowd = scene(" ".join(["r" * 7] * 3 + ["rrr@rrr"] + ["r" * 7] * 3), role, has="glasses")
    focused = crowd.play("glasses")
    square = {f"{column}{row}" for column in "BCDEF" for row in range(2, 7)} - {"D4"}
    assert (focused.offers("attack"), focused.ep) == (square, 8)
    assert "glasses" not in focused.actions


def test_glasses_last_the_turn_and_do_not_see_through_trees():
    focused = scene("rT@~r", has="glasses", foe=(9, 0, 50)).then("glasses", "attack E1")
    assert (focused.offers("attack"), focused.hp) == ({"E1"}, 10)
    assert focused.play("end").offers("attack") == set()


def test_the_hatchet_turns_a_tree_into_one_wood_and_open_ground():
    cut = scene("@T.", has="hatchet").play("cut B1")
    assert (cut.ash.bag, cut.ep, cut.offers("move")) == ({"wood": 1}, 8, {"B1", "C1"})
    assert cut.offers("cut") == set()


def test_the_skillet_cooks_one_food_for_two_energy_with_no_fire():
    cooked = scene("@", has="skillet", bag={"food": 2}).play("cook")
    assert (cooked.ash.bag, cooked.ep) == ({"food": 1, "cooked_food": 1}, 8)
    assert "cook" not in cooked.play("cook").actions


@pytest.mark.parametrize(
    ("tool", "action"), [("glasses", "glasses"), ("hatchet", "cut B1"), ("skillet", "cook")]
)
def test_a_tool_needs_its_owner_and_two_energy(tool, action):
    def can(**sheet):
        return action in scene("@T&", bag={"food": 1}, **sheet).actions

    assert can(has=tool, ep=2)
    assert not can(has=tool, ep=1)
    assert not can(has="heart", bo={"has": tool})


def test_a_million_bitliths_with_no_ability_left_pass_in_one_short_step():
    others = {"bo": {"has": "hatchet stat_graph"}, "cy": {"has": "glasses skillet"}}
    rich = scene("@$&%", has="heart bolt", unspent=1_000_001, **others).play("open B1", 6)
    assert (rich.ash.unspent, rich.story.count("No ability is left")) == (1, 1)
