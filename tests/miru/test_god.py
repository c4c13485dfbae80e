"""The calendar, the roaming God, its power supply and the ending."""

import pytest

from tabletop import Gauge
from tabletop.miru.events import Told
from tabletop.miru.state import Eating, God, Keypad
from tests.miru.helpers import (
    ARMED,
    AROUND,
    EAST,
    EVERY_MOVE,
    EVERYWHERE,
    HOME,
    QUIET,
    SUPPLY,
    TOWER,
    VILLAGE,
    at,
    morning,
)

SABOTEUR = {"bag": ARMED | {"solar_taser": 1}, "skills": {"ts4": 0}}


def next_morning(position, *faces):
    return position.play("move e", *QUIET).sleep(*faces)


def confront(**position):
    return morning(30, god="F07", hp=20, **position).play("move e").play("fight", 1)


@pytest.mark.parametrize(
    ("day", "chapter", "gains"),
    [(3, "sleepers", {"leather_jacket": 1, "solar_taser": 1}), (15, "warehouse", {})],
)
def test_a_chapter_turns_the_next_blank_tile_into_a_forest(day, chapter, gains):
    woken = next_morning(morning(day - 1))
    after = woken.play("move e")
    assert (after.scenes, after.gains(woken)) == ([chapter], gains)
    assert after.map.terrain[at("G07")] == "forest"
    assert next_morning(after.sleep()).day == day + 2


def test_no_blank_tile_day_3_restricts_the_move_and_day_15_does_not():
    assert morning(3, known="E06 F07 E08 D08").actions == {"move w", "move nw"}
    assert morning(15, known="E06 F07 E08 D08").actions == EVERY_MOVE


@pytest.mark.parametrize(("day", "chapter"), [(3, "sleepers"), (15, "warehouse")])
def test_no_blank_tile_nearby_and_the_chapter_waits(day, chapter):
    known = morning(day, known=AROUND).play("move e", 2)
    assert known.scenes == []
    assert known.sleep().play("move e").scenes == [chapter]


def test_no_blank_tile_in_reach_and_any_iconless_tile_serves():
    before = morning(15, known=EVERYWHERE, icons={"D07": VILLAGE})
    assert (before.play("move w").scenes, before.play("move e").scenes) == ([], ["warehouse"])


def test_no_blank_tile_chapters_queue_one_a_day():
    first = morning(16, unplayed="sleepers warehouse").play("move e")
    assert first.scenes + first.sleep().play("move e").scenes == ["sleepers", "warehouse"]


def test_mushrooms_bring_one_chapter_to_the_next_blank_tile():
    trip = morning().meet("grassland_r6")
    assert trip.gains(morning()) == {}
    early = trip.sleep().play("move w", 2).sleep().play("move w")
    assert (early.day, early.scenes) == (7, ["warehouse"])
    assert early.but(day=15).visit("H10", *QUIET).scenes == []


def test_mushrooms_can_bring_the_god_early_and_not_again_on_day_25():
    woken = morning(22).meet("grassland_r6").sleep().play("move e", 4, 1)
    assert (woken.scenes, woken.day, woken.story.god) == (["god_itself"], 24, God(at("G06")))
    assert next_morning(woken, 1).day == 25


def test_mushrooms_wake_a_site_that_is_already_marked():
    woken = morning(30, known="D07", icons={"D07": TOWER}).meet("grassland_r6").sleep()
    assert woken.visit("H10", *QUIET).scenes == []
    assert woken.visit("D07").scenes == ["radio_tower"]


def test_god_start_day_25_is_spent_hiding_and_the_god_leaves_from_your_tile():
    woken = next_morning(morning(24), 2)
    assert (woken.scenes, woken.day, woken.place) == (["god_itself"], 26, EAST)
    assert (woken.story.god, woken.hp, woken.ep, woken.hunger) == (God(at("G07")), 15 - 2, 13, 0)


def test_day_25_does_not_wait_for_an_earlier_chapter():
    woken = morning(24, known="F07", unplayed="warehouse").play("move e", 2).sleep(2)
    assert woken.scenes == ["god_itself"]
    assert woken.play("move ne").scenes == ["warehouse"]


def test_skipped_meals_switch_makes_day_25_free():
    assert next_morning(morning(24, option="flat_skipped_meals"), 2).hp == 15


@pytest.mark.parametrize(
    ("face", "tile"), list(enumerate(["C02", "D03", "C04", "B04", "B03", "B02"], 1))
)
def test_god_movement_follows_the_priority_chart_over_any_wall(face, tile):
    assert next_morning(morning(30, god="C03", walls=tile), face).story.god == God(at(tile))


@pytest.mark.parametrize(
    ("place", "face", "tile"), [("C01", 1, "D01"), ("A01", 4, "B01"), ("I12", 1, "H12")]
)
def test_god_movement_turns_clockwise_at_an_edge(place, face, tile):
    assert next_morning(morning(30, god=place), face).story.god == God(at(tile))


def test_god_meeting_comes_before_the_tile_and_hiding_leaves_it_blank():
    met = morning(30, god="F07").play("move e")
    assert met.actions == {"fight", "hide"}
    hidden = met.play("hide", 1)
    assert (hidden.day, hidden.place, EAST in hidden.map.terrain) == (31, EAST, False)


def test_the_god_that_steps_onto_your_tile_may_be_fought_or_left():
    woken = next_morning(morning(30, god="G07"), 5)
    assert (woken.story.god.place, woken.place, woken.actions) == (
        EAST,
        EAST,
        {*EVERY_MOVE, "fight"},
    )
    fighting = woken.play("fight", 1)
    assert (fighting.foe.id, fighting.place, fighting.hp) == ("god", EAST, woken.hp - (8 - 1))
    assert woken.play("move ne", *QUIET).fight is None


def test_god_meeting_after_an_escape_it_roams_with_its_wounds():
    fighting = confront(bag=ARMED | {"minor_shield": 1, "military_helmet": 1}, skills={"ts5": 0})
    fled = fighting.play("attack laser_sword", 1).play("use ts5", 1).play("escape", 5, 2)
    again = fled.play("move e").play("fight", 1)
    assert (fled.map.waiting, again.foe.hp.value, "escape" in again.actions) == ({}, 46, True)


@pytest.mark.parametrize(
    ("tower", "supply", "option", "hp"),
    [
        (False, False, None, 50),
        (True, False, None, 40),
        (False, True, None, 30),
        (True, True, None, 20),
        (True, False, "god_debuffs_overlap", 40),
        (True, True, "god_debuffs_overlap", 30),
    ],
)
def test_god_debuffs_and_their_switch(tower, supply, option, hp):
    assert confront(tower_off=tower, supply_off=supply, option=option).foe.hp == Gauge(hp, hp)


@pytest.mark.parametrize(
    ("scene", "hp"), [("forest_e1", 12), ("mountain_e2", 3), ("desert_e1", 9), ("swamp_e6", 10)]
)
def test_god_debuffs_take_three_hp_from_other_robots(scene, hp):
    assert morning(supply_off=True).meet(scene, 1).foe.hp.value == hp


@pytest.mark.parametrize(
    ("scene", "hp"), [("forest_e1", 9 - 3), ("grassland_e2", 1), ("swamp_e6", 3)]
)
def test_god_debuffs_reach_waiting_robots_without_killing_them(scene, hp):
    fighting = morning(45, hp=20, **SABOTEUR).meet(scene, 1)
    fled = fighting.play("attack laser_sword", 1).play("escape", 6)
    assert fled.but(day=50).play("move e", 2).visit("F07", 1).foe.hp.value == hp


@pytest.mark.parametrize(("day", "site"), [(40, TOWER), (50, SUPPLY)])
def test_a_site_with_no_icon_is_the_next_blank_or_iconless_tile(day, site):
    before = morning(day, known="D07 E06", icons={"E06": VILLAGE})
    assert before.play("move e", 5).icons["F07"] == before.play("move w").icons["D07"] == site
    assert before.play("move ne").scenes == []
    assert before.but(day=day - 1).play("move w", 2).scenes == []


@pytest.mark.parametrize(("day", "site"), [(40, TOWER), (50, SUPPLY)])
def test_early_icons_sleep_until_their_day_and_are_then_the_only_site(day, site):
    before = morning(day, known="F07", icons={"F07": site})
    assert before.but(day=day - 1).play("move e", 2).scenes == []
    assert before.play("move w", *QUIET).scenes == []
    assert before.play("move e").scenes == [site.id]


def test_early_icons_are_never_placed_twice():
    assert morning(icons={"A01": TOWER}).meet("mountain_e5").icons == {"A01": TOWER}
    assert morning(45).meet("mountain_e5").icons == {}


def test_early_icons_switch_makes_them_active_at_once():
    before = morning(known="F07", icons={"F07": TOWER}, option="icons_active_at_once")
    assert isinstance(before.play("move e").phase, Keypad)


def test_power_supply_takes_two_ep_and_no_roll():
    before = morning(50, known="F07", ep=2, **SABOTEUR)
    done = before.play("move e")
    assert (done.story.supply_off, done.gains(before), done.icons) == (True, {"ep": -2}, {})
    assert done.sleep().play("move w", 2).place == HOME


@pytest.mark.parametrize("lack", [{"skills": {}}, {"bag": ARMED}, {"ep": 1}])
def test_power_supply_waits_until_you_have_all_that_it_takes(lack):
    before = morning(50, known="F07", **SABOTEUR | lack)
    after = before.play("move e")
    assert (after.story.supply_off, after.gains(before)) == (False, {})
    assert (after.icons, after.phase) == ({"F07": SUPPLY}, Eating())
    assert after.but(hero=morning(**SABOTEUR).hero).visit("F07").story.supply_off


@pytest.mark.parametrize("day", [30, 200])
def test_after_day_50_or_before_killing_the_god_wins(day):
    won = confront(bag=ARMED).but(day=day).kill()
    assert (won.outcome, won.actions) == ("win", set())
    assert won.events[-1] == Told(won.game.rules.ending)
