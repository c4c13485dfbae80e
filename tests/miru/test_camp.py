import pytest

from tests.miru.helpers import QUIET, in_village, morning


def evening(**position):
    return morning(**position).play("move e", *QUIET)


def village_evening(**position):
    return in_village(**position).play("pass").play("pass")


@pytest.mark.parametrize(
    ("food", "hp", "ep"), [("meal_bar", 2, 1), ("fruit", 1, 2), ("wine", 4, 4)]
)
def test_what_a_food_restores(food, hp, ep):
    before = evening(bag={food: 2})
    assert before.play(f"eat {food}").gains(before) == {food: -1, "hp": hp, "ep": ep}


def test_eating_is_compulsory_and_stops_at_three():
    before = evening(hp=1, bag={"meal_bar": 5})
    assert before.actions == {"eat meal_bar"}
    one = before.play("eat meal_bar")
    assert one.actions == {"eat meal_bar", "pass"}
    three = one.play("eat meal_bar").play("eat meal_bar")
    assert (three.day, three.gains(before)) == (6, {"meal_bar": -3, "hp": 6 + 3, "ep": 3 + 2})


def test_eating_and_sleep_stop_at_twenty():
    woken = evening(hp=19, ep=19).sleep()
    assert (woken.hp, woken.ep) == (20, 20)


def test_eating_in_the_tavern_or_from_the_bag_but_not_both():
    before = village_evening(hp=1, bits=6)
    assert before.actions == {"eat meal_bar", "tavern"}
    assert "tavern" not in before.play("eat meal_bar").actions
    dined = before.play("tavern")
    assert dined.gains(before) == {"bits": -3, "hp": 10, "ep": 4}
    assert dined.actions == {"camp", "hotel"}


@pytest.mark.parametrize(
    ("bed", "gains"), [("camp", {"hp": 4, "ep": 3}), ("hotel", {"bits": -3, "hp": 10, "ep": 6})]
)
def test_a_night_in_a_village(bed, gains):
    fed = village_evening(hp=1, bits=3).sleep()
    assert fed.play(bed).gains(fed) == gains


def test_the_tavern_and_hotel_need_three_bits_and_a_village():
    for before in village_evening(bits=2), evening(bits=9):
        assert before.actions == {"eat meal_bar"}
        assert before.sleep().day == 6


def test_other_item_effects_camping_gear_makes_a_night_worth_four_and_four():
    before = evening(bag={"meal_bar": 1, "camping_gear": 1})
    assert before.sleep().gains(before) == {"meal_bar": -1, "hp": 2 + 4, "ep": 1 + 4}


@pytest.mark.parametrize(("hunger", "cost"), [(0, 2), (1, 3), (2, 4), (5, 7)])
def test_starvation_grows_by_the_day(hunger, cost):
    woken = evening(bag={}, hunger=hunger)
    assert (woken.hp, woken.ep, woken.hunger) == (10 - cost + 3, 12, hunger + 1)


def test_starvation_comes_before_sleep_and_can_kill():
    assert evening(bag={}, hp=2).outcome == "loss"


def test_starvation_ends_with_any_meal():
    assert evening(hunger=3).sleep().hunger == 0
    assert village_evening(hunger=3, bits=3).play("tavern").hunger == 0


def test_quest_details_you_may_starve_to_keep_the_wine():
    before = evening(bag={"wine": 3})
    assert before.actions == {"eat wine", "starve"}
    assert before.play("starve").gains(before) == {"hp": -2 + 3, "ep": 2}
    assert evening(bag={"wine": 3, "fruit": 1}).actions == {"eat wine", "eat fruit"}


@pytest.mark.parametrize(
    ("option", "running", "hiding", "hunger"),
    [(None, 2, 2, 2), ("flat_skipped_meals", 2, 0, 2), ("skipped_meals_starve", 4, 4, 3)],
)
def test_skipped_meals_and_their_switch(option, running, hiding, hunger):
    before = morning(30, god="F07", hunger=2, option=option)
    hidden = before.play("move e").play("hide", 1)
    assert (hidden.hp, hidden.ep, hidden.hunger) == (10 - hiding, 10, hunger)
    fled = before.meet("grassland_e1", 1, way="w").play("escape", 6, 1)
    assert (fled.hp, fled.ep, fled.hunger) == (10 - running, 8, hunger)
    assert fled.hero.bag == hidden.hero.bag == before.hero.bag


def test_escapes_on_two_days_running_cost_2_hp_each():
    once = morning().meet("grassland_e1", 1).play("escape", 6)
    twice = once.meet("mountain_e6", 1).play("escape", 6)
    assert (once.hp, twice.hp) == (8, 6)
