import pytest

from tests.infinite_generation.adventure.helpers import (
    HOMELESS_CHOICE,
    INFORMATION,
    MIMIC,
    OTHER,
    QUEST,
    SNAKOID,
    TOWNS,
    event,
    ties,
    town,
)


@pytest.mark.parametrize(
    ("face", "table"), list(enumerate(["information"] * 2 + ["request"] * 2 + ["happening"] * 2, 1))
)
def test_the_first_die_picks_the_table(face, table):
    assert event(face, 3).happened[0] == table


def test_each_pc_has_one_event_or_does_without_and_then_comes_the_gate():
    at = town()
    assert (at.actor, at.actions) == ("Ash", {"event", "skip"})
    at = at.play("event", OTHER, 4, 1)
    assert at.next_event_is_for == "Bo"
    at = at.play("skip")
    assert at.next_event_is_for == "Cy"
    assert at.play("skip").offers("enter") == {"delta", "theta", "lambda", "sigma", "omega"}


@pytest.mark.parametrize(("face", "where"), list(enumerate(TOWNS, 1)))
def test_each_piece_of_information_is_a_mystery_of_difficulty_8_with_its_town(face, where):
    at = event(INFORMATION, face)
    assert (at.adventure.inquiry.difficulty, at.adventure.inquiry.town) == (8, where)
    at = at if where == "mac_anu" else at.play(f"go {where}")
    assert at.search(5, 3, then=[1]).offers("take") == HOMELESS_CHOICE


def test_a_real_life_friend_is_a_mystery_of_9_that_adds_a_golden_grunty():
    at = event(QUEST, 5).play("go naval_monte")
    assert at.search(5, 3).happened == ["charming_stranger"]
    at = at.search(5, 4, then=[1]).play("take home")
    assert (at.rares(), at.next_event_is_for) == (["home", "golden_grunty"], "Bo")


def test_the_residents_of_netslum_want_two_packs_beaten_with_no_escape():
    at = event(QUEST, 6, rare_items=["golden_grunty"]).then("accept", "assist")
    at = at.play("assist", *SNAKOID, *MIMIC)
    assert at.monsters == [("Snakoid", 1), ("Mimic", 1)]
    assert (at.actions, at.fighters) == ({"attack"}, ["Ash", "Bo", "Cy"])
    at = at.win()
    assert (at.actor, at.actions) == ("Ash", {"take cheat_item", "take epitaph_fragment"})


def test_a_hint_of_love_is_free_and_one_sided():
    at = event(OTHER, 1)
    assert at.actions == {"pick Bo", "pick Cy"}
    at = at.play("pick Cy")
    assert (at.bonds("Ash", "Cy"), at.bonds("Cy", "Ash")) == ({"unrequited_love"}, set())


def test_a_hint_of_love_passes_over_a_lover_and_comes_to_nothing_alone():
    at = event(OTHER, 1, relationships=ties(Bo="lover"))
    assert (at.bonds(), at.bonds("Ash", "Cy")) == ({"lover"}, {"unrequited_love"})
    assert event(OTHER, 1, size=1).has("enter delta")


def test_the_convention_trades_one_rare_item_for_any_other():
    at = event(OTHER, 2, rare_items=["mascot", "costumes"], items=["resurrect"])
    assert at.actions == {"offer mascot", "offer costumes", "pass"}
    assert at.play("pass").rares() == ["mascot", "costumes"]
    at = at.play("offer mascot")
    assert at.offers("take") == HOMELESS_CHOICE
    assert at.play("take home").rares() == ["costumes", "home"]


def test_the_convention_has_nothing_for_a_pc_with_no_rare_item():
    assert event(OTHER, 2).next_event_is_for == "Bo"


def test_a_pc_lost_in_netslum_misses_the_town_but_not_the_dungeon():
    at = event(OTHER, 3)
    assert at.play("event", INFORMATION, 1).play("search").actor == "Cy"
    assert at.play("event", OTHER, 6, *MIMIC).fighters == ["Bo", "Cy"]
    assert at.enter().room(6, *MIMIC).fighters == ["Ash", "Bo", "Cy"]


@pytest.mark.parametrize(
    ("face", "item"),
    list(enumerate(["money", "mages_soul", "resurrect", "health_drink", "healing_elixir"], 2)),
)
def test_something_good_is_a_reward_for_the_pc_who_found_it(face, item):
    at = town().play("skip").play("event", OTHER, 4, face)
    assert (at.items("Ash"), at.items("Bo"), at.next_event_is_for) == ({}, {item: 1}, "Cy")


def test_a_reward_of_friendship_is_for_everyone():
    at = event(OTHER, 4, 1)
    assert at.friendship() == at.friendship("Bo", "Cy") == at.friendship("Ash", "Cy") == (10, 10)


@pytest.mark.parametrize("where", TOWNS[1:])
def test_the_seasonal_search_pays_costumes_on_6_in_any_town(where):
    at = event(OTHER, 5).play(f"go {where}").search(6)
    assert (at.searched, at.rares(), at.next_event_is_for) == ((6, 6), ["costumes"], "Bo")


def test_a_failed_seasonal_search_brings_the_towns_event():
    at = event(OTHER, 5).play("go dun_loireag").search(5)
    assert (at.hp, at.rares(), at.has("search")) == ([80, 100, 100], [], True)


def test_whoever_hurt_the_invader_most_takes_a_home_or_turns_charismatic():
    at = event(OTHER, 6, *SNAKOID).play("attack", 3, 6, 4, 1)
    assert (at.actor, at.actions) == ("Bo", {"take home", "become charismatic"})
    assert at.play("take home").rares("Bo") == ["home"]
    assert at.play("become charismatic").pc("Bo").role == "charismatic"


def test_only_damage_that_the_invader_really_took_counts():
    # Of its 120 HP, Cy's 60 finds only 30 left.
    assert event(OTHER, 6, *SNAKOID).play("attack", 4, 5, 6, 1).actor == "Bo"


@pytest.mark.parametrize(("die", "winner"), [(1, "Ash"), (2, "Bo")])
def test_a_die_settles_a_tie_for_the_invasions_prize(die, winner):
    assert event(OTHER, 6, *SNAKOID).play("attack", 5, 5, 3, 1, die).actor == winner


def test_the_game_can_be_lost_in_town():
    assert event(OTHER, 6, *MIMIC, size=1, hp=70).play("attack", 1).outcome == "loss"


def test_a_ghost_has_no_event_and_is_revived_at_the_gate():
    at = town(bo={"hp_left": 0, "sp_left": 10}).play("skip")
    assert (at.next_event_is_for, at.hp) == ("Cy", [100, 0, 100])
    at = at.play("skip")
    assert (at.hp, at.sp) == ([100, 100, 100], [50, 10, 50])
