"""What version 2 of the rules reads differently, and that a save of version 1 does not."""

import pytest

import tabletop
from tabletop import infinite_generation as ig
from tests.infinite_generation.adventure.helpers import (
    INFORMATION,
    MIMIC,
    OTHER,
    QUEST,
    SNAKOID,
    TOWNS,
    dungeon,
    event,
    mystery,
    row,
)
from tests.infinite_generation.battle.helpers import bound, fight, foe, housed
from tests.released import STORED

SNAKOIDS = {"monster": "snakoid", "count": 2}
FISH = {"monster": "sky_fish", "count": 1}


def default(at):
    return str(at.game.prompt(at.state).default)


def test_netslums_request_can_be_declined_and_is_by_default():
    asked = event(QUEST, 6)
    assert (asked.actor, asked.actions, default(asked)) == ("Ash", {"accept", "decline"}, "decline")
    declined = asked.play("decline")
    assert (declined.state.battle, declined.next_event_is_for) == (None, "Bo")


def test_its_helpers_volunteer_and_a_loss_spares_the_others():
    at = event(QUEST, 6, hp=10, cy={"hp": 10}).then("accept", "pass")
    at = at.play("assist", *MIMIC, *MIMIC)
    assert at.fighters == ["Ash", "Cy"]
    lost = at.play("attack", 1, 2).play("pass")
    assert (lost.hp, lost.outcome, lost.next_event_is_for) == ([0, 100, 0], None, "Bo")


def test_a_quest_can_be_declined_but_is_taken_by_default():
    asked = event(QUEST, 4)
    assert (default(asked), asked.play("decline").adventure.quests) == ("accept", ())


def test_whoever_is_asked_can_abandon_a_quest():
    at = event(QUEST, 4).play("accept")
    assert (at.actor, at.has("call Ash")) == ("Bo", False)
    assert at.play("abandon data_bug").adventure.quests == ()


@pytest.mark.parametrize("sheet", [{}, {"role": "bracelet_wielder", "sp_left": 9}])
def test_with_nobody_to_drain_it_the_last_room_has_no_data_bug(sheet):
    at = event(QUEST, 4, **sheet).play("accept").enter().clear()
    assert (at.has("finish"), at.rares()) == (True, [])
    assert "Data Bug stays hidden" in at.story


def test_a_blow_that_a_data_bug_shrugs_off_is_explained():
    assert "keeps its last 50 HP" in fight({}, vs=foe(hp=50, data_bug=True)).attack(6).story
    assert "keeps" not in fight({}, vs=foe(hp=110, data_bug=True)).attack(6).story


def test_a_pc_can_drink_between_two_attacks():
    ready = fight({}, {}, {"hp": 40, "items": ["healing_elixir"]}, vs=["mimic", SNAKOIDS])
    # The Mimic's 70 is 23 each, and the Snakoids' 80 is 26.
    asked = ready.attack(1, 2, 3).play("pass")
    assert (asked.hp[2], asked.asks) == (17, ("Cy", {"use healing_elixir on Cy", "pass"}))
    assert asked.play("use healing_elixir on Cy").hp[2] == 40 - 26
    assert (default(asked), asked.play("pass").hp[2]) == ("pass", 0)


def test_so_can_another_pcs_item_or_friendship_save_them():
    ash, bo = {"hp_left": 5, "friendship": {"Bo": 50}}, {"friendship": {"Ash": 50}}
    asked = fight(ash, bo | {"items": ["health_drink"]}, vs=FISH).attack(1, 2).play("pass")
    assert asked.then("recover with Bo", "accept").hp == [190, 190]
    assert asked.then("pass", "use health_drink on Ash").hp == [5 + 40 - 10, 190]


def test_a_trap_leaves_time_to_drink_too():
    asked = row(8, 1, 1, 2, hp_left=10, items=["health_drink"])
    assert asked.play("use health_drink on Ash").hp == [40, 90, 90]


def test_the_last_pc_standing_can_raise_a_ghost_first():
    ready = fight({"hp": 5, "items": ["resurrect"]}, {"hp_left": 0}, vs=FISH)
    after = ready.attack(1).play("use resurrect on Bo")
    assert (after.hp, after.outcome) == ([0, 200], None)


def test_nobody_is_asked_if_nobody_would_fall_or_nothing_could_help():
    drinker = {"hp": 70, "hp_left": 21, "items": ["healing_elixir"]}
    assert fight(drinker, vs=FISH).attack(1).between_turns
    assert fight(drinker, vs="mimic").attack(1).outcome == "loss"


def test_another_pc_can_take_an_attack_that_would_fell_one():
    asked = fight({}, {"hp_left": 5}, {}, vs=FISH).attack(1, 2, 3)
    assert (asked.actions, default(asked)) == ({"pick Ash", "pick Bo", "pick Cy", "pass"}, "pass")
    assert asked.play("pick Cy").hp == [200, 5, 180]
    assert asked.play("pass").hp == [192, 0, 194]


def test_a_friend_can_still_cover_whoever_takes_it():
    asked = fight({"hp_left": 5}, bound("close_friend", "Ash"), vs=FISH).attack(1, 2)
    assert asked.then("pick Ash", "cover").hp == [5, 180]


@pytest.mark.parametrize("special", ["breath", "self_destruct"])
def test_what_hits_everyone_in_full_is_not_for_one_pc_to_take(special):
    game = housed(specials={"breath": {"amount": 1}})
    ready = fight({"hp": 5}, {}, vs=[foe(special, hp=20, attack=20), foe()], game=game)
    assert ready.attack(1, 2).hp == [0, 180]


def test_a_town_that_has_pointed_elsewhere_cannot_be_searched_again():
    at = event(INFORMATION, 6).play("go carmina_gadelica").search(4, 4, 4)
    assert (at.happened, at.has("search")) == (["wrong_town"], False)
    assert at.play("go lia_fail").has("search")
    assert not at.then("go lia_fail", "go carmina_gadelica").has("search")


def test_the_trail_never_leads_back_and_goes_cold_after_every_town():
    at = mystery()
    for town in TOWNS[1:-1]:
        at = at.search(5, 3, then=(4, 1)).play(f"go {town}")
        assert at.adventure.inquiry.town == town
    at = at.search(5, 3, then=[4]).play(f"go {TOWNS[-1]}").search(5, 3, then=[4])
    assert (at.adventure.inquiry, at.next_event_is_for) == (None, "Bo")


def test_running_in_town_lets_the_event_be_rolled_again():
    at = event(OTHER, 6, 3, 4, 1).play("run", 2, 3, 4)
    assert (at.state.battle, at.next_event_is_for) == (None, "Ash")
    assert at.play("event", OTHER, 4, 1).next_event_is_for == "Bo"


def test_bones_that_have_both_fallen_rise_while_another_pack_fights_on():
    game = housed(monsters={"nomadic_bones": {"hp": 20}})
    ready = fight({}, {}, vs=["nomadic_bones", foe()], game=game).attack(2, 3)
    fallen = ready.then("hit 1", "hit 2")
    assert (fallen.foes, fallen.hp) == ([0, 0, 1000], [200, 200])
    risen = fallen.attack(1, 2)
    assert (risen.foes, risen.hp) == ([20, 20, 1000], [180, 180])


def test_a_ghost_can_use_their_own_resurrect_in_battle_and_nothing_else():
    ghost = {"hp_left": 0, "items": ["resurrect", "health_drink"], "rare_items": ["golden_grunty"]}
    called = fight({"hp_left": 9}, ghost, {"hp_left": 0}).play("call Bo")
    assert called.actions == {"use resurrect on Bo", "pass"}
    assert called.play("use resurrect on Bo").hp == [9, 200, 0]


def how_many(face, **sheets):
    at = dungeon(items=["money"], **sheets).room(6).play("pass", *SNAKOID[:2])
    return at.play("pass", face)


def test_money_moves_the_die_for_how_many():
    assert how_many(4).play("pass").monsters == [("Snakoid", 2)]
    assert how_many(4).play("money down Ash").monsters == [("Snakoid", 1)]
    assert how_many(6).offers("money") == {"down Ash"}


def test_a_house_rule_on_the_number_still_applies_after_money():
    more = tabletop.wrap(ig.procedures.number_appearing, lambda f, kind, turn: f(kind, turn) + 2)
    game = ig.game(tabletop.Variant("more", procedures=[more]))
    assert how_many(4, game=game).play("money down Ash").monsters == [("Snakoid", 3)]


def test_a_released_battle_goes_on_under_its_old_readings():
    old = tabletop.load(STORED / "infinite_generation.battle" / "format1-old-readings.json")
    assert (old.state.party["Bo"].is_ghost, old.state.battle.packs[0].hp) == (True, (0, 0))
    assert [str(action) for action in old.legal_actions] == ["attack", "run"]
    assert old.play("attack", faces=[1, 2]).state.battle.packs[0].hp == (0, 0)


def test_a_released_adventure_does_too():
    old = tabletop.load(STORED / "infinite_generation" / "format1-old-readings.json")
    states = [past.state for past in old.replay()]
    assert {state.agenda[0].stage for state in states}.isdisjoint({"request", "volunteer"})
    assert any(state.battle and state.battle.packs[:1] and state.battle.packs[0].data_bug
               for state in states)  # fmt: skip
    assert states[-1] == old.state
