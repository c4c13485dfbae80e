"""Items outside battle, and the rare items that work there."""

import pytest

from tests.infinite_generation.adventure.helpers import (
    MIMIC,
    OTHER,
    RARE_ITEMS,
    SNAKOID,
    dungeon,
    event,
    mystery,
    row,
    ties,
    town,
)

FULL = ["resurrect"] * 4


@pytest.mark.parametrize(
    ("item", "hp_before", "hp", "sp"),
    [
        ("health_drink", 10, 50, 5),
        ("mages_soul", 10, 10, 45),
        ("healing_elixir", 10, 100, 5),
        ("resurrect", 0, 100, 5),
    ],
)
def test_items_work_outside_battle_and_take_no_turn(item, hp_before, hp, sp):
    at = town(items=[item], bo={"hp_left": hp_before, "sp_left": 5}).play(f"use {item} on Bo")
    assert (at.hp[1], at.sp[1], at.items(), at.next_event_is_for) == (hp, sp, {}, "Ash")


def test_unrequited_love_heals_20_more_outside_battle_too():
    at = town(items=["health_drink"], relationships=ties(Bo="unrequited_love"), bo={"hp_left": 10})
    assert at.play("use health_drink on Bo").hp[1] == 70


def test_items_are_given_freely_but_not_in_battle():
    at = dungeon(items=["resurrect"], rare_items=["mascot"])
    assert at.room(6, *MIMIC).offers("give") == set()
    at = at.then("give resurrect to Bo", "give mascot to Cy")
    assert (at.items(), at.rares()) == ({}, [])
    assert (at.items("Bo"), at.rares("Cy")) == ({"resurrect": 1}, ["mascot"])


def test_four_regular_items_are_the_limit_and_rare_ones_do_not_count():
    at = town(size=2, items=["money"], rare_items=["mascot"], bo={"items": FULL})
    assert at.offers("give") == {"mascot to Bo"}


def test_a_fifth_item_means_using_giving_or_dropping_one():
    at = event(OTHER, 4, 5, size=2, items=FULL, hp_left=10)
    assert at.offers("use") == {"health_drink on Ash"}
    assert at.offers("give") == {"health_drink to Bo", "resurrect to Bo"}
    assert at.play("drop resurrect").items() == {"resurrect": 3, "health_drink": 1}
    assert at.play("use health_drink on Ash").hp[0] == 50


def test_whoever_is_asked_can_call_on_another_and_is_then_asked_again():
    at = dungeon(cy={"items": ["resurrect"] * 2})
    assert at.actions == {"advance", "call Cy"}
    at = at.then("call Cy", "give resurrect to Bo")
    assert (at.actor, at.play("pass").actor, at.play("pass").has("advance")) == ("Cy", "Ash", True)


def test_a_ghost_can_hand_over_an_item_or_rise_by_it():
    at = town(bo={"hp_left": 0, "items": ["resurrect"]}).play("call Bo")
    assert at.actions == {
        "use resurrect on Bo",
        "give resurrect to Ash",
        "give resurrect to Cy",
        "pass",
    }
    assert at.then("give resurrect to Ash", "use resurrect on Bo").hp == [100] * 3


def test_a_home_is_reached_from_town_by_a_pc_with_room():
    home = {"rare_items": ["home"], "stored": ["money", "resurrect"]}
    assert dungeon(**home).offers("fetch") == town(items=FULL, **home).offers("fetch") == set()
    at = town(**home).play("fetch money")
    assert (at.items(), dict(at.pc().stored)) == ({"money": 1}, {"resurrect": 1})


def test_a_home_takes_four_items_at_the_end_and_you_choose_if_they_do_not_fit():
    at = dungeon(rare_items=["home"], stored=["money"] * 3, items=["resurrect", "mages_soul"])
    at = at.clear().play("finish")
    assert at.actions == {"store resurrect", "store mages_soul"}
    at = at.play("store resurrect")
    assert (dict(at.pc().stored), at.items()) == ({"money": 3, "resurrect": 1}, {})


def test_a_laboratory_goes_with_a_home_and_stays_put():
    assert mystery(rare_items=["home"]).search(5, 3, then=[1]).offers("take") == RARE_ITEMS
    assert town(rare_items=["home", "laboratory"]).offers("give") == set()
    assert not event(OTHER, 2, rare_items=["home"]).play("offer home").has("take laboratory")


def test_a_laboratory_is_no_use_in_the_dungeon():
    assert row(8, 6, 5, 4, rare_items=["home", "laboratory"]).items() == {}


def test_an_epitaph_fragment_is():
    assert row(8, 1, 1, 2, rare_items=["epitaph_fragment"]).searched == (5, 5)


def test_memory_fragments_need_50_reached_at_some_point():
    at = dungeon(rare_items=["memory_fragments"], friendship={"Bo": 40, "Cy": 20}).room(5, 1)
    at = at.play("bond rival with Bo").clear().play("finish")
    assert at.actions == {"remember Bo", "pass"}
    assert (at.play("remember Bo").rares(), at.play("pass").rares()) == ([], ["memory_fragments"])


def test_aromatic_grass_changes_any_rolled_monster_and_is_kept():
    at = row(19, *MIMIC, bo={"rare_items": ["aromatic_grass"]})
    assert (at.actor, len(at.offers("lure"))) == ("Bo", 10)
    at = at.play("lure snakoid", 6, *MIMIC)
    assert at.monsters == [("Snakoid", 2)]
    at = at.play("pass")
    assert (at.monsters, at.rares("Bo")) == ([("Mimic", 1)], ["aromatic_grass"])


def test_a_golden_grunty_clears_the_room_with_no_reward():
    at = row(6, *SNAKOID, rare_items=["golden_grunty"]).play("use golden_grunty")
    assert (at.adventure.cleared, at.rares(), at.happened, at.hp) == (1, [], [], [100] * 3)


def test_a_golden_grunty_is_too_late_once_the_battle_has_begun():
    at = row(6, *MIMIC, rare_items=["golden_grunty"]).play("attack", 6, 5, 4)
    assert at.actions == {"attack", "run"}


def test_a_golden_grunty_clears_a_towns_battle_so_the_search_goes_on():
    at = mystery(rare_items=["golden_grunty"]).search(1, then=MIMIC).play("use golden_grunty")
    assert (at.actor, at.has("search")) == ("Ash", True)


def test_a_cheat_item_declares_a_skill_from_another_class():
    at = mystery(card="healer").search(5, 3, then=[1]).play("take cheat_item")
    cards = at.game.rules.cards.values()
    others = {id for card in cards if card.of_class != "wavemaster" for id in card.skills.values()}
    assert at.offers("declare") == others
    assert at.play("declare saber_dance").pc().rare_items[0].declared == "saber_dance"


def test_a_declaration_goes_with_the_item():
    at = town(rare_items=[{"id": "famous_weapons", "declared": "long_arm"}])
    assert at.play("give famous_weapons to Bo").pc("Bo").rare_items[0].declared == "long_arm"


def test_money_moves_a_roll_on_a_table():
    at = dungeon(bo={"items": ["money"] * 2}).room(6)
    assert (at.actor, at.actions) == ("Bo", {"money up Ash", "money down Ash", "pass"})
    assert at.then("money down Ash", "money down Ash").happened == ["argument"]
    assert town(items=["money"]).play("event", 2).play("money up Ash", 1).happened[0] == "request"


def test_money_cannot_take_2d6_past_12():
    assert dungeon(items=["money"]).room(12).offers("money") == {"down Ash"}


def test_money_moves_the_die_for_extra_rooms():
    at = dungeon(items=["money"]).room(9).play("pass", 1, 2, 3).play("pass", 4)
    assert at.play("money down Ash").adventure.rooms == 13
