"""The sixty ruins and encounters, and their choices. Each is met on F07."""

import pytest
from attrs import evolve

from tabletop import Variant, miru
from tabletop.miru.state import Eating, Night
from tests.miru.helpers import (
    ARMED,
    EAST,
    EVERY_MOVE,
    HOME,
    QUIET,
    SUPPLY,
    TOWER,
    VILLAGE,
    at,
    morning,
)

START = morning(bits=7, bag=ARMED)


def leaves_no_trace(after, scene):
    """Whether it is supper time, with only the terrain and the event noted."""
    mapped = evolve(START.map, terrain=START.map.terrain.set(EAST, scene.split("_")[0]))
    story = evolve(START.story, seen=frozenset({scene}))
    expected = START.but(place=EAST, hero=after.hero, phase=Eating(), map=mapped, story=story)
    return after.state == expected.state


@pytest.mark.parametrize(
    ("scene", "gains"),
    {
        "forest_r1": {"leather_jacket": 1, "bits": 2},
        "forest_r2": {"spare_parts": 2},
        "forest_r3": {"bits": 2},
        "forest_r5": {"meal_bar": 1},
        "forest_r6": {"spare_parts": 3},
        "forest_e5": {},
        "mountain_r1": {"fruit": 4},
        "mountain_r3": {"bits": 2},
        "mountain_r4": {"hp": 10, "ep": 10},
        "grassland_r2": {"survival_book": 1, "ts4": 1, "meal_bar": 5},
        "grassland_r3": {"minor_shield": 1},
        "grassland_r5": {"meal_bar": 1, "camping_gear": 1},
        "desert_r1": {"bits": 5},
        "desert_r2": {"military_helmet": 1},
        "desert_r3": {"hp": 10, "ep": 10},
        "desert_r4": {"alora_cards": 1},
        "desert_r5": {"bits": 2},
        "desert_r6": {"small_bow": 1, "arrow": 3, "bits": 3},
        "swamp_r1": {},
        "swamp_r2": {},
        "swamp_r3": {"hp": 10, "ep": 10},
        "swamp_r5": {},
        "swamp_r6": {"leather_jacket": 1, "bits": 4},
        "swamp_e4": {},
    }.items(),
)
def test_a_find(scene, gains):
    after = START.meet(scene)
    assert after.gains(START) == gains
    assert leaves_no_trace(after, scene)


@pytest.mark.parametrize(
    ("scene", "enemy", "hp", "before", "afterwards"),
    [
        ("forest_e1", "buster_t7", 15, {"hp": -2}, {"meal_bar": 3}),
        ("forest_e2", "buster_t5", 10, {"hp": -1}, {"meal_bar": 3}),
        ("forest_e6", "mountain_lion", 12, {"hp": -2}, {"meal_bar": 3}),
        ("mountain_e1", "buster_t7", 15, {"hp": -2}, {"meal_bar": 3}),
        ("mountain_e2", "buster_t5", 6, {}, {"meal_bar": 3}),
        ("mountain_e6", "grolar_bear", 15, {}, {"meal_bar": 3}),
        ("grassland_e1", "buster_t5", 10, {}, {"meal_bar": 3}),
        ("grassland_e2", "seeker_k9", 10, {}, {"meal_bar": 2}),
        (
            "grassland_e4",
            "seeker_k9",
            10,
            {"bits": 2, "meal_bar": 1, "survival_book": 1, "ts4": 1},
            {"meal_bar": 2},
        ),
        ("grassland_e6", "wild_dogs", 8, {}, {}),
        ("desert_e1", "buster_t5", 12, {}, {"meal_bar": 3}),
        ("desert_e2", "seeker_k9", 10, {"bits": 4}, {"meal_bar": 2}),
        ("desert_e3", "mountain_lion", 12, {"hp": -2}, {"meal_bar": 3}),
        ("desert_e5", "seeker_k9", 10, {}, {"meal_bar": 2, "journal_1": 1, "ts6": 1}),
        ("swamp_e1", "buster_t7", 15, {"hp": -2}, {"meal_bar": 3}),
        (
            "swamp_e3",
            "buster_t5",
            10,
            {},
            {"meal_bar": 3, "journal_2": 1, "ts7": 1, "small_bow": 1, "arrow": 6},
        ),
        ("swamp_e6", "alligator", 10, {}, {"meal_bar": 3}),
    ],
)
def test_loot_timing_around_a_fight(scene, enemy, hp, before, afterwards):
    """The enemy opens with a 1, and the reward roll is a 3."""
    fighting = START.meet(scene, 1)
    assert (fighting.foe.id, fighting.foe.hp.value) == (enemy, hp)
    assert fighting.gains(START) == before
    won = fighting.kill(3)
    assert won.gains(fighting) == afterwards
    assert leaves_no_trace(won, scene)


@pytest.mark.parametrize(
    ("scene", "attacks"),
    [("forest_e2", (2, 3, 5)), ("mountain_e2", (0, 3, 5)), ("desert_e1", (0, 3, 10))],
)
def test_t5_variants_change_only_what_is_printed(scene, attacks):
    for face in range(1, 7):
        fighting = START.meet(scene, face)
        assert fighting.hp == 10 - max(0, attacks[(face - 1) // 2] - 1)
        assert (fighting.foe.stats.defence, fighting.foe.stats.esc) == (2, 3)


@pytest.mark.parametrize(
    ("scene", "option", "gains"),
    [
        ("forest_r4", "take", {"bits": 4}),
        ("forest_r4", "leave", {}),
        ("forest_e4", "leave", {}),
        ("mountain_r5", "take", {"bits": 10}),
        ("mountain_r5", "leave", {}),
        ("grassland_r4", "take", {"bits": 4, "golden_cross": 1}),
        ("grassland_r4", "leave", {"golden_cross": 1}),
        ("desert_e4", "yes", {"hp": -2, "hunting_knife": 1, "bits": 20}),
        ("swamp_r4", "yes", {"bits": -4}),
        ("swamp_r4", "no", {}),
        (
            "swamp_e5",
            "yes",
            {"bits": 4, "small_bow": 1, "arrow": 1, "journal_2": 1, "ts7": 1, "ep": -2},
        ),
        ("swamp_e5", "no", {"light_shoes": 1, "ts5": 1}),
    ],
)
def test_a_choice_without_a_fight(scene, option, gains):
    after = START.meet(scene).play(f"choose {option}")
    assert after.gains(START) == gains
    assert leaves_no_trace(after, scene)


@pytest.mark.parametrize(
    ("scene", "option", "enemy", "before", "afterwards"),
    [
        ("forest_e4", "attack", "buster_t7", {"hp": -2}, {"meal_bar": 3}),
        (
            "desert_e4",
            "no",
            "buster_t7",
            {"hp": -4, "hunting_knife": 1},
            {"meal_bar": 3, "bits": 20},
        ),
        ("swamp_e2", "no", "buster_t5", {"fruit": 2}, {"meal_bar": 3, "fruit": -1}),
    ],
)
def test_a_choice_that_ends_in_a_fight(scene, option, enemy, before, afterwards):
    fighting = START.meet(scene).play(f"choose {option}", 1)
    assert (fighting.foe.id, fighting.gains(START)) == (enemy, before)
    won = fighting.kill(3)
    assert won.gains(fighting) == afterwards
    assert leaves_no_trace(won, scene)


@pytest.mark.parametrize(
    ("answer", "enemy", "bits"), [("yes", "buster_t5", 5), ("no", "buster_t7", 10)]
)
def test_the_park_of_prayer_offers_its_bowl_after_the_fight(answer, enemy, bits):
    fighting = START.meet("grassland_e3").play(f"choose {answer}", 1)
    assert (fighting.foe.id, fighting.hero.bits) == (enemy, 7)
    won = fighting.kill(3)
    assert won.play("choose take").gains(won) == {"bits": bits}
    assert won.play("choose leave").gains(won) == {}
    assert leaves_no_trace(won.play("choose take"), "grassland_e3")


def test_the_disciples_take_half_from_a_believer_and_close_the_tile():
    after = START.meet("forest_e3").play("choose yes")
    assert after.gains(START) == {"bits": -4}
    assert (after.map.impassable, after.night) == ({EAST}, Night())


def test_forced_moves_the_disciples_carry_a_doubter_north_unfed():
    woken = START.meet("forest_e3").play("choose no")
    assert woken.gains(START) == {"hp": -5, "ep": -3, "bits": -7}
    assert (woken.day, woken.actions) == (6, {"wake"})
    landed = woken.play("wake", *QUIET)
    assert (landed.day, landed.place) == (6, at("G05"))


def test_forced_moves_land_on_the_nearest_legal_tile():
    woken = morning(walls="G05").meet("forest_e3").play("choose no")
    assert woken.play("wake", *QUIET).place == at("G04")


def test_forced_moves_the_ski_lift_is_optional():
    resort = START.meet("mountain_r2")
    assert resort.gains(START) == {"meal_bar": 3, "climbing_gloves": 1}
    woken = resort.sleep()
    assert woken.actions == EVERY_MOVE | {"ride"}
    landed = woken.play("ride", *QUIET)
    assert (landed.day, landed.place) == (6, at("G05"))
    assert "ride" not in woken.play("move e", *QUIET).sleep().actions


def test_forced_moves_the_pilgrims_rob_you_and_send_you_north():
    robbed = START.meet("mountain_e3")
    assert robbed.gains(START) == {"bits": -5, "hp": -3}
    assert robbed.sleep().actions == {"move ne"}


def test_a_knockout_costs_only_its_5_hp_but_day_25_still_costs_2():
    assert morning(hp=7).meet("forest_e3").play("choose no").hp == 2
    assert morning(24).meet("forest_e3").play("choose no", 1).hp == 10 - 5 - 2


def test_forced_moves_a_step_north_is_waived_only_when_both_ways_are_blocked():
    one_wall = morning().meet("mountain_e3").sleep().play("move ne", 5, 1, 1)
    assert one_wall.actions == {"move nw"}
    assert one_wall.play("move nw", 5, 1, 1).actions == EVERY_MOVE - {"move ne", "move nw"}


def test_the_goats_never_send_you_back_onto_a_closed_tile():
    woken = morning().meet("mountain_e4").sleep().meet("mountain_r6").sleep()
    assert (woken.map.impassable, woken.place) == ({EAST, at("G07")}, at("E07"))


def test_revisit_specials_the_bowl_pays_once_in_place_of_the_roll():
    robbed = START.meet("mountain_e3").sleep()
    back = robbed.visit("F07")
    assert back.gains(robbed) == {"fruit": 4, "bits": 10}
    assert back.visit("F07", 2).gains(back) == {}


@pytest.mark.parametrize("option", [None, "replay_events"])
@pytest.mark.parametrize("obelisk", ["mountain_r4", "desert_r3", "swamp_r3"])
def test_revisit_specials_an_obelisk_heals_once(obelisk, option):
    before = morning(seen=obelisk, option=option)
    again = before.meet(obelisk)
    assert again.gains(before) == {}
    assert f"play {obelisk}" not in again.actions


def test_impassable_after_the_goats_you_wake_on_the_previous_tile():
    goats = START.meet("mountain_r6")
    assert goats.gains(START) == {"fruit": 2}
    woken = goats.sleep()
    assert (woken.day, woken.place, woken.actions) == (6, HOME, EVERY_MOVE - {"move e"})


def test_impassable_after_the_hermit_you_leave_freely_and_never_return():
    hermit = START.meet("mountain_e4")
    assert hermit.gains(START) == {"meal_bar": 2, "light_shoes": 1, "ts5": 1}
    woken = hermit.sleep()
    assert (woken.day, woken.place, woken.actions) == (6, EAST, EVERY_MOVE)
    assert woken.play("move e", *QUIET).sleep().actions == EVERY_MOVE - {"move w"}


def test_a_tile_that_holds_a_site_is_never_closed():
    asked = morning(known="F07", icons={"F07": TOWER}).play("move e", 3)
    assert asked.play("choose yes").map.impassable == set()


def test_the_god_hunter_marks_the_tower_three_tiles_south():
    after = START.meet("mountain_e5")
    assert (after.icons, after.gains(START)) == ({"D10": TOWER}, {})
    assert at("D10") not in after.map.terrain


def test_the_electrician_marks_the_supply_and_leaves_gifts_for_the_morning():
    evening = START.meet("grassland_e5")
    assert (evening.icons, evening.map.terrain[at("F06")]) == ({"F06": SUPPLY}, "forest")
    assert evening.gains(START) == {}
    assert evening.sleep().gains(START) == {"hp": 5, "ep": 3, "bits": 2}  # one bar in, one out


def test_reward_roll_the_tradesman_gives_a_seekers_reward_without_a_fight():
    after = START.meet("desert_e6", 5)
    assert (after.gains(START), after.phase) == ({"bits": 10, "spare_parts": 1}, Eating())
    assert after.icons == {"G07": VILLAGE}


def test_camp_wording_the_apartment_cancels_sleep_but_not_food():
    evening = START.meet("grassland_r1")
    assert evening.gains(START) == {"meal_bar": 2, "bits": 5}
    assert evening.sleep().gains(evening) == {"meal_bar": -1, "hp": 2, "ep": 1}


def test_camp_wording_a_camp_in_the_story_is_the_one_usual_night():
    woken = START.meet("swamp_r1").sleep()
    assert (woken.day, woken.gains(START)) == (6, {"meal_bar": -1, "hp": 5, "ep": 3})


def test_the_lady_in_the_mist_takes_one_food_of_your_choice():
    before = morning(bag={"meal_bar": 2, "fruit": 2, "arrow": 1})
    giving = before.meet("swamp_e2").play("choose yes")
    assert giving.actions == {"give meal_bar", "give fruit"}
    assert giving.play("give fruit").gains(before) == {"fruit": -1}


def test_cut_sentences_end_in_a_lion_and_a_pair_of_shoes():
    assert START.meet("forest_e6", 1).foe.id == "mountain_lion"
    shod = START.meet("swamp_e5").play("choose no")
    assert set(shod.hero.bag) - set(ARMED) == {"light_shoes"}


def test_choice_labels_belong_to_the_scenes_that_they_describe():
    assert (
        START.meet("desert_e4").actions
        == START.meet("swamp_e5").actions
        == {"choose yes", "choose no"}
    )
    assert START.meet("desert_e3", 1).fight
    assert START.meet("swamp_e4").phase == Eating()


@pytest.mark.parametrize(("bits", "left"), [(0, 0), (1, 0), (8, 4), (9, 4)])
def test_swamp_bowl_costs_half_of_your_own_bits(bits, left):
    assert morning(bits=bits).meet("swamp_r4").play("choose yes").hero.bits == left


def test_unpayable_costs_stop_at_nothing():
    assert morning(bits=2).meet("mountain_e3").hero.bits == 0
    assert morning(ep=1).meet("forest_e3").play("choose no").ep == 0
    burned = morning(ep=0).meet("swamp_e5").play("choose yes")
    assert (burned.ep, burned.hero.bag["arrow"]) == (0, 1)


def test_unpayable_costs_you_cannot_give_food_that_you_lack():
    assert morning(bag={}).meet("swamp_e2").actions == {"choose no"}


def test_a_scene_can_kill_before_its_gifts():
    dead = morning(hp=2).meet("desert_e4")
    assert (dead.outcome, dead.actions) == ("loss", set())
    assert "hunting_knife" not in dead.hero.bag


@pytest.mark.parametrize(
    ("scene", "skill"),
    [("grassland_r2", "ts4"), ("mountain_e4", "ts5"), ("desert_e5", "ts6"), ("swamp_e3", "ts7")],
)
def test_skill_sources(scene, skill):
    after = START.meet(scene, 1).kill(1) if skill in ("ts6", "ts7") else START.meet(scene)
    assert after.hero.skills == {skill: 0}


def test_skill_sources_a_second_book_keeps_your_training():
    assert morning(skills={"ts4": 3}).meet("grassland_r2").hero.skills == {"ts4": 3}


def test_a_house_rules_scene_heals_up_to_the_maximum():
    rules = {"scenes": {"swamp_r1": {"effects": [{"kind": "gain", "hp": 4, "ep": 4}]}}}
    before = evolve(morning(ep=18), game=miru.game(Variant("spring", rules=rules)))
    assert before.meet("swamp_r1").gains(before) == {"hp": 4, "ep": 2}
