import pytest
from attrs import evolve

import tabletop
from tabletop import Match, Variant
from tests.infinite_generation.adventure.helpers import (
    HOMELESS_CHOICE,
    ITEMS,
    MIMIC,
    party,
    ruled,
    town,
)

SCRIPT = [
    "event", "fix request", "fix party_member", "accept", "skip", "skip", "enter delta",
    "advance", "grant mascot", "pick Bo", "fix portal", "fix mimic",
    "assign breath to 1", "pass",
]  # fmt: skip


def overseen(**sheets):
    return town(administrator="Gil", **sheets)


def doorway(**sheets):
    return overseen(**sheets).enter().play("advance")


def test_the_administrator_is_a_seat_but_no_pc():
    at = overseen()
    assert (list(at.state.party), at.play("event").actor) == (["Ash", "Bo", "Cy"], "Gil")


def test_a_town_event_can_be_fixed_table_by_table_or_left_to_the_dice():
    at = overseen().play("event")
    assert at.offers("fix") == {"information", "request", "happening"}
    at = at.play("pass", 5)
    assert (at.actor, len(at.offers("fix"))) == ("Gil", 6)
    at = at.play("fix hint_of_love")
    assert (at.actor, at.actions) == ("Ash", {"pick Bo", "pick Cy"})


def test_so_can_the_truth():
    at = overseen().then("event", "fix information", "fix strange_pc").search(5, 3)
    assert at.play("fix clarification").offers("take") == HOMELESS_CHOICE


def test_any_row_of_the_dungeon_can_be_fixed_at_any_depth():
    at = doorway().play("fix data_bug")
    assert len(at.offers("fix")) == 11
    assert at.play("fix guardian").state.battle.packs[0].data_bug


def test_a_fixed_monster_still_rolls_its_number_and_is_past_luring():
    at = doorway(rare_items=["aromatic_grass"]).play("fix portal").play("fix snakoid", 4)
    assert (at.monsters, at.actor) == ([("Snakoid", 2)], "Gil")


def test_any_of_the_12_special_skills_can_be_assigned_before_the_battle():
    at = doorway().play("fix portal").play("pass", *MIMIC)
    assert (len(at.offers("assign")), at.offers("fix")) == (12, set())
    at = at.play("assign concentrated_attack to 1")
    assert len(at.offers("assign")) == 11
    assert at.play("pass").play("attack", 1, 3, 4).hp == [30, 100, 100]


def test_an_assigned_skill_is_for_that_battle_alone():
    at = doorway().then("fix portal", "fix mimic", "assign seal to 1", "pass").win()
    assert at.then("advance", "fix portal", "fix mimic").has("assign seal to 1")


def test_items_can_be_granted_and_confiscated():
    at = doorway(items=["resurrect"], rare_items=["mascot"])
    assert at.offers("grant") == ITEMS | HOMELESS_CHOICE
    assert at.offers("confiscate") == {"resurrect from Ash", "mascot from Ash"}
    at = at.then("confiscate resurrect from Ash", "confiscate mascot from Ash", "grant money")
    assert at.actor == "Gil"
    at = at.play("pick Cy")
    assert (at.items(), at.rares(), at.items("Cy")) == ({}, [], {"money": 1})
    assert (at.actor, at.has("fix portal")) == ("Gil", True)


def test_the_pc_declares_and_makes_room_for_what_is_granted():
    at = doorway(items=["resurrect"] * 4)
    assert at.then("grant famous_weapons", "pick Bo").actor == "Bo"
    assert at.then("grant money", "pick Ash").offers("drop") == {"money", "resurrect"}


@pytest.fixture
def match():
    match = Match.begin(ruled(), seed=3, setup={"party": party(), "administrator": "Gil"})
    for text in SCRIPT:
        match = match.play(text)
    return match


def test_all_that_the_administrator_does_saves_and_replays(match):
    *_, replayed = tabletop.loads(tabletop.dumps(match)).replay()
    assert replayed.state == match.state
    assert replayed.state.battle.packs[0].monster.specials == ("breath",)


def test_a_player_cannot_act_for_the_administrator(match):
    with pytest.raises(tabletop.OutOfTurn):
        match.undo().play("pass", by="Ash")


def test_an_amendment_adds_content_in_mid_game_and_replays(match):
    slime = {"name": "Slime", "element": "water", "hp": 30, "attack": 5}
    variant = Variant("slime", rules={"monsters": {"slime": slime}, "monster_table": {7: "slime"}})
    match = match.undo(3).amend(variant=variant).play("fix slime")
    assert match.state.battle.packs[0].hp == (30,)
    *_, replayed = tabletop.loads(tabletop.dumps(match)).replay()
    assert replayed.state == match.state


def test_an_amendment_of_the_state_must_keep_the_invariants(match):
    def with_money(count):
        ash = evolve(match.state.party["Ash"], items=tabletop.Bag({"money": count}))
        return match.amend(state=evolve(match.state, party=match.state.party.set("Ash", ash)))

    assert with_money(4).state.party["Ash"].items.count("money") == 4
    with pytest.raises(tabletop.BrokenInvariant, match="too many items"):
        with_money(5)
