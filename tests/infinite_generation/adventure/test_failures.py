"""What a failed search brings, town by town."""

import pytest

from tests.infinite_generation.adventure.helpers import MIMIC, SNAKOID, TOWNS, mystery, ties


def test_the_crimson_knights_are_one_cadet_valkyrie_and_a_rolled_pack():
    at = mystery().search(1, 2, then=[2, 2, 6])
    assert at.monsters == [("Cadet Valkyrie", 1), ("Snakoid", 2)]
    assert (at.fighters, at.actions) == (["Ash", "Bo"], {"attack", "run"})


def test_the_others_may_join_against_the_knights_from_the_second_turn():
    at = mystery().search(1, then=SNAKOID).play("attack", 1)
    assert (at.hp, at.actor, at.actions) == ([100 - 20 - 40, 100, 100], "Bo", {"join", "pass"})
    assert at.then("pass", "join").fighters == ["Ash", "Cy"]


def test_the_search_goes_on_once_the_knights_are_beaten():
    at = mystery().search(1, then=MIMIC).win()
    assert (at.actor, at.has("search")) == ("Ash", True)


def test_fleeing_ends_the_search_for_another_event():
    at = mystery().search(1, then=MIMIC).play("run", 4)
    assert (at.adventure.inquiry, at.next_event_is_for) == (None, "Ash")


def test_losing_ends_the_search_but_not_the_game_while_someone_lives():
    at = mystery(hp=20).search(1, then=MIMIC).play("attack", 1)
    assert (at.hp, at.outcome, at.next_event_is_for) == ([0, 100, 100], None, "Bo")


def test_the_grunty_race_costs_each_searcher_20():
    at = mystery("dun_loireag", cy={"role": "grunty_user"}).search(1, 2)
    assert (at.hp, at.has("search")) == ([80, 80, 100], True)


@pytest.mark.parametrize("bo", [{"role": "grunty_user"}, {"rare_items": ["golden_grunty"]}])
def test_a_grunty_keeps_the_searchers_safe_and_is_not_used_up(bo):
    at = mystery("dun_loireag", bo=bo).search(1, 2)
    assert (at.hp, at.rares("Bo")) == ([100, 100, 100], bo.get("rare_items", []))


def test_a_searcher_who_is_trampled_to_a_ghost_gives_up():
    at = mystery("dun_loireag", hp=20).search(1)
    assert (at.hp, at.next_event_is_for) == ([0, 100, 100], "Bo")


@pytest.mark.parametrize(("die", "left"), [(1, (1, 1)), (2, (1, 1)), (3, (2, 0))])
def test_the_thief_takes_one_of_the_searchers_items_at_random(die, left):
    one = {"items": ["resurrect"]}
    at = mystery("carmina_gadelica", items=["resurrect"] * 2, bo=one, cy=one)
    at = at.search(1, 2, then=[die])
    assert [at.pc(name).items.count("resurrect") for name in at.state.party] == [*left, 1]


def test_the_thief_leaves_rare_items_and_homes_alone():
    at = mystery("carmina_gadelica", rare_items=["home"], stored=["money"]).search(1)
    assert (at.rares(), dict(at.pc().stored)) == (["home"], {"money": 1})


def test_in_fort_ouph_you_and_one_searcher_fight_one_gladiator():
    at = mystery("fort_ouph").search(1, 2, 3)
    assert (at.actor, at.actions) == ("Ash", {"pick Bo", "pick Cy"})
    at = at.play("pick Cy")
    assert (at.monsters, at.fighters) == ([("Gladiator", 1)], ["Ash", "Cy"])
    at = at.play("attack", 1, 3)
    assert (at.hp, at.actions) == ([85, 100, 85], {"attack", "run"})


def test_a_lone_searcher_fights_the_gladiator_alone():
    assert mystery("fort_ouph").search(1).fighters == ["Ash"]


def test_lia_fail_strands_a_searcher_who_can_then_help_only_in_netslum():
    at = mystery("lia_fail").search(1, 2)
    assert at.actions == {"pick Ash", "pick Bo"}
    at = at.play("pick Bo")
    assert at.play("search").actor == "Cy"
    assert at.then("go netslum", "search").actor == "Bo"


def test_a_stranded_owner_can_only_search_or_quit_and_the_others_may_come():
    at = mystery("lia_fail").search(1)
    assert (at.adventure.town, at.actions) == ("netslum", {"search", "skip"})
    at = at.search(5, 3)
    assert (at.happened, at.offers("go")) == (["wrong_town"], set(TOWNS))


def test_giving_up_frees_the_stranded():
    at = mystery("lia_fail").search(1, 2).then("pick Bo", "skip")
    assert (at.adventure.in_netslum, at.next_event_is_for) == ((), "Bo")
    assert mystery("lia_fail").search(1).play("skip").adventure.town == "mac_anu"


def test_the_vortex_in_netslum_makes_one_searcher_a_lost_one():
    at = mystery("lia_fail").search(1).search(1, 2)
    assert at.actions == {"pick Ash", "pick Bo"}
    at = at.play("pick Bo")
    assert [pc.role for pc in at.state.party.values()] == ["hacker", "lost_one", "hacker"]


def test_naval_monte_parts_lovers_with_no_battle():
    bo = {"relationships": ties(Ash="lover")}
    at = mystery("naval_monte", relationships=ties(Bo="lover rival"), bo=bo).search(1, 2)
    assert (at.bonds(), at.bonds("Bo", "Ash"), at.has("search")) == ({"rival"}, set(), True)


def test_naval_monte_ends_only_your_own_love_for_a_fellow_searcher():
    loves = ties(Bo="unrequited_love", Cy="unrequited_love")
    bo = {"relationships": ties(Ash="unrequited_love")}
    at = mystery("naval_monte", relationships=loves, bo=bo).search(1, 2)
    assert at.bonds() == set()
    assert at.bonds("Ash", "Cy") == at.bonds("Bo", "Ash") == {"unrequited_love"}


def test_naval_monte_spares_a_lover_who_stayed_out():
    assert mystery("naval_monte", relationships=ties(Bo="lover")).search(1).bonds() == {"lover"}
