"""The four quests that lead into the dungeon. The other two are done in town."""

import pytest
from attrs import evolve

from tests.infinite_generation.adventure.helpers import (
    GUARDIAN,
    HOMELESS_CHOICE,
    MIMIC,
    OTHER,
    QUEST,
    SNAKOID,
    event,
    ruled,
)

GUARDIAN_HUNT, COMPANION, BOSS, DATA_BUG = 1, 2, 3, 4


def quest(row, server="delta", **sheets):
    return event(QUEST, row, **sheets).play("accept").enter(server)


def test_a_slain_guardian_earns_famous_weapons_back_in_town():
    at = quest(GUARDIAN_HUNT).room(6, *GUARDIAN).win()
    assert at.rares() == []
    at = at.clear()
    assert (at.actor, len(at.offers("declare"))) == ("Ash", 7)
    [weapons] = at.play("declare long_arm").pc().rare_items
    assert (weapons.id, weapons.declared) == ("famous_weapons", "long_arm")


def test_a_retreat_is_a_return_to_town_too_and_pays_once():
    at = quest(GUARDIAN_HUNT, cy={"hp": 10}).room(8, 1, 1, 2).room(6, *GUARDIAN).win()
    at = at.then("retreat", "declare long_arm").enter().clear()
    assert (at.rares(), at.has("finish")) == (["famous_weapons"], True)


def test_no_other_monster_will_do_nor_a_guardian_in_town_nor_one_avoided():
    others = quest(GUARDIAN_HUNT).room(6, *MIMIC).win()
    in_town = event(QUEST, GUARDIAN_HUNT).play("accept").play("event", OTHER, 6, *GUARDIAN).win()
    avoided = quest(GUARDIAN_HUNT, rare_items=["golden_grunty"]).room(6, *GUARDIAN)
    for at in (others, in_town.play("take home").enter(), avoided.play("use golden_grunty")):
        assert at.clear().has("finish")


def test_aromatic_grass_can_bring_the_guardian():
    at = quest(GUARDIAN_HUNT, rare_items=["aromatic_grass"]).room(6, *MIMIC)
    assert at.play("lure guardian").win().clear().has("declare long_arm")


@pytest.mark.parametrize(("server", "prize"), [("lambda", ["memory_fragments"]), ("sigma", [])])
def test_a_companions_request_pays_for_the_lambda_dungeon_alone(server, prize):
    assert quest(COMPANION, server).clear().rares() == prize


def test_the_prize_is_for_the_pc_who_took_the_quest():
    at = event(OTHER, 4, 1).play("event", QUEST, COMPANION).play("accept").enter("lambda").clear()
    assert (at.rares("Ash"), at.rares("Bo")) == ([], ["memory_fragments"])


def test_the_lambda_boss_is_a_rolled_monster_with_breath():
    at = quest(BOSS, "lambda").at_last_room().play("advance", *MIMIC)
    [pack] = at.state.battle.packs
    assert (pack.monster.name, pack.monster.specials) == ("Mimic", ("breath",))
    at = at.win()
    assert at.actions == {"take mascot", "become bracelet_wielder"}
    assert at.play("become bracelet_wielder").pc().role == "bracelet_wielder"


def test_other_servers_have_no_boss():
    at = quest(BOSS).clear()
    assert (at.happened, at.has("finish"), at.rares()) == (["grunty_food"], True, [])


def test_a_boss_cannot_be_bribed_and_waits_if_you_run():
    at = quest(BOSS, "lambda", rare_items=["golden_grunty"]).at_last_room().play("advance", *MIMIC)
    assert at.actions == {"attack", "run"}
    at = at.play("run", 4, 5, 6).play("advance", *SNAKOID)
    assert at.state.battle.packs[0].monster.specials == ("breath",)


def drained(at):
    [pack] = at.state.battle.packs
    assert (pack.data_bug, pack.hp) == (True, (120,))
    at = at.play("attack", 2, 5, 6)
    assert at.state.battle.packs[0].hp == (50,)
    return at.play("skill data_drain on 1", 1)


def test_the_administrators_data_bug_is_in_the_last_room():
    at = drained(quest(DATA_BUG, role="bracelet_wielder").at_last_room().play("advance", 2, 2))
    assert (at.offers("take"), at.offers("become")) == (HOMELESS_CHOICE, {"cobalt_knight"})


def test_with_the_switch_only_row_17_has_a_data_bug():
    game = ruled(data_bug_in_last_room=False)
    at = quest(DATA_BUG, game=game, role="bracelet_wielder")
    assert at.clear().has("finish")
    at = at.but(adventure=evolve(at.adventure, cleared=50, rooms=55))
    assert drained(at.room(12, 2, 2)).clear().has("become cobalt_knight")


def test_abandoning_the_quest_frees_the_last_room():
    at = quest(DATA_BUG, role="bracelet_wielder").at_last_room()
    at = at.play("advance", 2, 2).play("run", 4, 5, 6)
    at = at.play("abandon data_bug").room(3)
    assert (at.has("finish"), at.rares()) == (True, [])


def test_an_open_quest_outlasts_a_retreat():
    at = quest(COMPANION, cy={"hp": 10}).room(8, 1, 1, 2).play("retreat")
    assert at.enter("lambda").clear().rares() == ["memory_fragments"]
