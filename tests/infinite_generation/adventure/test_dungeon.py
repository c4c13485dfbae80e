import pytest
from attrs import evolve

from tabletop.dice import Rolled
from tests.infinite_generation.adventure.helpers import (
    HOMELESS_CHOICE,
    MIMIC,
    QUEST,
    SNAKOID,
    dungeon,
    event,
    row,
    ties,
)

HEALER = {"card": "healer"}
FRAIL = {"hp": 10, "sp_left": 20}
TRAP_SPRINGS = (8, 1, 1, 2)


@pytest.mark.parametrize(
    ("server", "rooms", "friendship"),
    [
        ("delta", 10, 10),
        ("theta", 15, 20),
        ("lambda", 20, 30),
        ("sigma", 30, 40),
        ("omega", 50, 50),
    ],
)
def test_each_server_has_its_rooms_and_its_friendship(server, rooms, friendship):
    at = dungeon(server)
    for passed in range(rooms):
        assert at.actions == {"advance"}
        # Rows 3 and 14 do nothing to this party, and one of them is always in reach.
        at = at.room(3 - passed // 10 if passed < 20 else 14 - passed // 10)
    assert at.friendship() == at.friendship("Bo", "Cy") == (friendship, friendship)
    assert (at.outcome, at.play("finish").outcome) == (None, "win")


def test_the_lowest_hp_rolls_first_and_the_dice_go_counterclockwise():
    at, rollers = dungeon(bo={"hp_left": 60}), []
    for _ in range(4):
        at = at.room(3)
        rollers += [roll.who for roll in at.told(Rolled)]
    assert rollers == ["Bo", "Ash", "Cy", "Bo"]


@pytest.mark.parametrize(
    ("passed", "happens"),
    [(9, "passageway"), (10, "grunty_food"), (19, "grunty_food"), (20, "argument")],
)
def test_every_ten_rooms_passed_add_1_to_the_roll(passed, happens):
    assert dungeon("omega").after(passed).room(2).happened == [happens]


@pytest.mark.parametrize(
    ("number", "passed", "difficulty"),
    [
        (8, 9, 5),
        (8, 10, 6),
        (8, 45, 9),
        (9, 0, 7),
        (9, 29, 9),
        (11, 0, 7),
        (11, 30, 10),
        (16, 40, 14),
    ],
)
def test_they_add_1_to_the_difficulty_too(number, passed, difficulty):
    at, total, dice = dungeon("omega").after(passed), number - passed // 10, (6, 5, 4)
    at = at.room(total, *dice) if number < 10 else at.room(total).play("search", *dice)
    assert at.searched == (15, difficulty)


@pytest.mark.parametrize("number", [2, 14])
@pytest.mark.parametrize(
    ("skill", "hp"), [("skill repth on Bo", [90, 50, 100]), ("skill la_repth", [100, 30, 100])]
)
def test_a_quiet_room_allows_one_healing_skill_for_10_sp(number, skill, hp):
    at = row(number, **HEALER, hp_left=90, bo={"hp_left": 10}).play(skill)
    assert (at.hp, at.sp, at.actions) == (hp, [40, 50, 50], {"advance"})


def test_rip_maen_revives_in_a_quiet_room():
    at = dungeon(**HEALER, cy=FRAIL).room(*TRAP_SPRINGS).room(2).play("skill rip_maen on Cy")
    assert (at.hp, at.sp) == ([90, 90, 10], [40, 50, 20])


def test_each_healer_with_the_sp_has_a_turn():
    at = row(2, **HEALER, hp_left=10, bo={**HEALER, "sp_left": 9}, cy=HEALER)
    assert (at.actor, at.play("pass").actor) == ("Ash", "Cy")


def test_skills_are_for_no_other_room():
    assert row(3, **HEALER, hp_left=10).actions == {"advance"}


def test_grunty_food_restores_30_to_each_grunty_user():
    cy = {"role": "grunty_user", "hp_left": 90}
    assert row(3, role="grunty_user", hp_left=50, bo={"hp_left": 50}, cy=cy).hp == [80, 50, 100]


def test_grunty_food_does_not_raise_a_ghost():
    assert dungeon(cy={**FRAIL, "role": "grunty_user"}).room(*TRAP_SPRINGS).room(3).hp[2] == 0


def test_fighting_costs_10_friendship_down_to_0():
    at = row(4, friendship={"Bo": 30}, bo={"friendship": {"Ash": 5, "Cy": 10}})
    assert (at.friendship(), at.friendship("Bo", "Cy")) == ((20, 0), (0, 0))


def test_a_treasure_box_is_one_reward_for_one_pc():
    at = row(5, 4)
    assert at.actions == {"pick Ash", "pick Bo", "pick Cy"}
    assert [at.play("pick Bo").items(name) for name in at.state.party] == [{}, {"resurrect": 1}, {}]


@pytest.mark.parametrize("number", [6, 7, 10, 12, 13])
def test_a_portal_is_one_roll_for_monsters(number):
    at = row(number, 3, 4, 5)
    assert (at.monsters, at.actions) == ([("Disco Knives", 5)], {"attack", "run"})
    assert at.win().adventure.cleared == at.adventure.cleared + 1


@pytest.mark.parametrize(("dice", "hp"), [((1, 1, 2), 90), ((1, 2, 2), 100)])
def test_a_trap_costs_everyone_10_and_brings_no_town_event(dice, hp):
    at = row(8, *dice)
    assert (at.hp, at.happened, at.adventure.cleared) == ([hp] * 3, ["trap"], 1)


def test_costumes_stop_a_trap_for_their_wearer():
    at = row(*TRAP_SPRINGS, bo={"rare_items": ["costumes"]}).play("costumes")
    assert (at.hp, at.rares("Bo")) == ([90, 100, 90], [])


def test_ghosts_do_not_search():
    assert dungeon(cy=FRAIL).room(*TRAP_SPRINGS).room(8, 2, 3).searched == (5, 5)


def test_getting_lost_adds_a_dies_worth_of_rooms():
    assert dungeon().room(9, 1, 2, 3, 4).adventure.rooms == 14
    assert dungeon().room(9, 1, 2, 4).adventure.rooms == 10


def test_getting_lost_in_the_last_room_puts_off_the_end():
    at = dungeon().at_last_room().room(9, 1, 2, 3, 1)
    assert (at.actions, at.room(2).actions) == ({"advance"}, {"finish"})


def test_a_strange_object_may_be_searched_for_a_golden_grunty():
    at = row(11)
    assert at.actions == {"search", "pass"}
    assert at.play("pass").actions == at.play("search", 1, 2, 3).actions == {"advance"}
    assert at.play("search", 1, 2, 4).play("pick Cy").rares("Cy") == ["golden_grunty"]


def pent_up(ash=60, bo=50):
    love = ties(Bo="unrequited_love")
    return row(15, relationships=love, friendship={"Bo": ash}, bo={"friendship": {"Ash": bo}})


def test_pent_up_feelings_make_lovers_for_50_each():
    at = pent_up()
    assert (at.actor, at.actions) == ("Bo", {"accept", "decline"})
    at = at.play("accept")
    assert (at.bonds(), at.bonds("Bo", "Ash"), at.friendship()) == ({"lover"}, {"lover"}, (10, 0))


def test_a_refusal_there_costs_nothing():
    at = pent_up().play("decline")
    assert (at.bonds(), at.friendship()) == ({"unrequited_love"}, (60, 50))


@pytest.mark.parametrize("friendship", [(40, 50), (50, 40)])
def test_both_need_the_50(friendship):
    at = pent_up(*friendship)
    assert (at.has("advance"), at.bonds()) == (True, {"unrequited_love"})


def test_a_statue_holds_any_rare_item():
    assert row(16).play("search", 6, 4, 3).actions == {"advance"}
    at = row(16).play("search", 6, 5, 3).play("pick Bo")
    assert (at.actor, at.offers("take")) == ("Bo", HOMELESS_CHOICE)


def test_a_data_bug_is_one_body_that_stays_at_50():
    at = row(17, 2, 2).play("attack", 6, 5, 4)
    assert (at.state.battle.packs[0].hp, at.actions) == ((50,), {"attack", "run"})


def test_another_party_casts_one_healing_skill_for_an_item():
    at = row(18, hp_left=10, items=["resurrect"], bo={"items": ["mages_soul"]}).play("pass")
    assert (at.actor, at.actions) == ("Bo", {"offer mages_soul", "pass"})
    at = at.play("offer mages_soul")
    assert at.actions == {"skill repth on Ash", "skill la_repth"}
    at = at.play("skill repth on Ash")
    assert (at.hp[0], at.sp, at.items("Bo"), at.has("advance")) == (50, [50] * 3, {}, True)


@pytest.mark.parametrize("number", [19, 20])
def test_from_19_up_there_are_two_rolls_for_monsters(number):
    assert row(number, *SNAKOID, *MIMIC).monsters == [("Snakoid", 1), ("Mimic", 1)]


def test_running_gains_no_room_and_the_event_is_rolled_again():
    at = dungeon().room(6, *MIMIC).play("run", 4, 5, 6)
    assert at.adventure.cleared == 0
    assert at.room(3).adventure.cleared == 1


def test_so_does_a_hackers_teleport():
    at = dungeon().room(6, *MIMIC).play("attack", 2, 5, 6).play("skill teleport")
    assert (at.adventure.cleared, at.happened, at.actions) == (0, [], {"advance"})


def test_only_a_party_with_a_ghost_may_retreat():
    assert dungeon().room(*TRAP_SPRINGS).actions == {"advance"}
    assert dungeon(cy=FRAIL).room(*TRAP_SPRINGS).actions == {"advance", "retreat"}


def test_a_retreat_restores_only_the_ghosts_hp_and_starts_any_dungeon_afresh():
    at = dungeon(cy=FRAIL, items=["mages_soul"]).room(*TRAP_SPRINGS).play("retreat")
    assert (at.hp, at.sp) == ([90, 90, 10], [50, 50, 20])
    assert (at.items(), at.friendship()) == ({"mages_soul": 1}, (10, 10))
    assert (at.has("event"), len(at.offers("enter"))) == (False, 5)
    at = at.enter("theta")
    assert (at.adventure.cleared, at.adventure.rooms) == (0, 15)


def test_the_first_living_pc_leads():
    assert dungeon(**FRAIL).room(*TRAP_SPRINGS).actor == "Bo"


def test_the_game_is_lost_when_all_are_ghosts_even_in_the_last_room():
    at = dungeon(**FRAIL, bo=FRAIL, cy=FRAIL).at_last_room()
    for lost in (at.room(*TRAP_SPRINGS), at.room(6, *MIMIC).play("attack", 1, 3, 4).play("pass")):
        assert (lost.outcome, lost.actions) == ("loss", set())


def test_a_ghost_shares_in_the_win():
    at = dungeon(cy=FRAIL).at_last_room().room(*TRAP_SPRINGS)
    assert (at.hp, at.friendship("Ash", "Cy"), at.has("finish")) == ([90, 90, 10], (10, 10), True)


def test_the_end_is_bonus_prizes_bonds_home_memories_and_then_the_reset():
    at = event(QUEST, 2, friendship={"Bo": 20}, rare_items=["home"], items=["resurrect"])
    at = at.play("accept").enter("lambda").clear()
    assert (at.friendship(), at.rares()) == ((50, 30), ["home", "memory_fragments"])
    at = at.then("bond rival with Bo", "finish")
    assert (dict(at.pc().stored), at.actions) == ({"resurrect": 1}, {"remember Bo", "pass"})
    at = at.with_items("Bo", "money").play("remember Bo")
    assert (at.outcome, at.friendship(), at.items("Bo")) == ("win", (0, 0), {})
    assert (at.bonds(), at.rares()) == ({"rival"}, ["home"])


def test_a_battle_in_progress_is_a_game_of_its_own():
    at = dungeon(hp_left=60).room(6, *SNAKOID)
    game, state = at.game.fight(at.state)
    alone = evolve(at, game=game, state=state)
    assert (game.name, alone.hp) == ("infinite_generation.battle", [60, 100, 100])
    assert alone.play("attack", 6, 5, 4, 1).outcome == "win"
    assert alone.play("run", 6, 5, 4).outcome == "escaped"


def test_there_is_no_fight_before_the_monsters_are_known_or_after_they_fall():
    waiting = dungeon(rare_items=["aromatic_grass"]).room(6, *MIMIC)
    looting = dungeon().room(6, *SNAKOID).play("attack", 6, 5, 4, 4)
    assert [at.game.fight(at.state) for at in (dungeon(), waiting, looting)] == [None] * 3
