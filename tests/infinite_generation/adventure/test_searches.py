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
    mystery,
    ties,
)

QUIET = "carmina_gadelica"
"""A failed search there does nothing to a party with no items."""


def truth(*faces, **sheets):
    return mystery(**sheets).search(5, 3, then=faces)


def test_moving_between_towns_is_free_and_netslum_is_not_on_the_way():
    at = mystery()
    assert at.offers("go") == set(TOWNS[1:])
    at = at.play("go lia_fail")
    assert (at.adventure.town, at.happened, at.actor) == ("lia_fail", [], "Ash")


def test_a_search_can_be_quit_before_or_after_a_try():
    for at in (mystery(QUIET), mystery(QUIET).search(1)):
        at = at.play("skip")
        assert (at.adventure.inquiry, at.next_event_is_for) == (None, "Bo")


def test_each_other_pc_decides_whether_to_assist():
    at = mystery(QUIET).play("search")
    assert (at.actor, at.actions) == ("Bo", {"assist", "pass"})
    at = at.play("pass")
    assert at.actor == "Cy"
    at = at.play("assist", 2, 2)
    assert at.searched == (4, 8)
    assert (at.friendship("Ash", "Cy"), at.friendship("Ash", "Bo")) == ((10, 10), (0, 0))


def test_a_ghost_does_not_assist():
    assert mystery(bo={"hp_left": 0}).play("search").actor == "Cy"


def test_the_sum_must_reach_the_difficulty():
    assert mystery(QUIET).search(1, 2, 4).happened == ["thief"]
    assert mystery(QUIET).search(1, 3, 4, then=[1]).happened == ["clarification"]


def test_three_alike_are_one_match_for_each_pair_and_ones_count():
    at = mystery(QUIET).search(1, 1, 1)
    assert at.friendship() == at.friendship("Bo", "Cy") == at.friendship("Ash", "Cy") == (10, 10)


def test_friendship_stops_at_200():
    assert mystery(QUIET, friendship={"Bo": 195}).search(1, 1).friendship() == (200, 10)


@pytest.mark.parametrize(("dice", "sp"), [((3, 2), 20), ((2, 2), 10), ((2, 3), 10)])
def test_beating_a_rival_in_a_search_restores_10_sp(dice, sp):
    at = mystery(QUIET, relationships=ties(Bo="rival"), sp_left=10, bo={"sp_left": 10})
    assert at.search(*dice).sp == [sp, 10, 50]


def test_lovers_and_family_gain_nothing_from_a_match_outside_battle():
    at = mystery(QUIET, relationships=ties(Bo="lover family"), hp_left=10, sp_left=10).search(2, 2)
    assert (at.hp[0], at.sp[0]) == (10, 10)


def test_success_in_the_wrong_town_skips_the_truth_roll_and_asks_for_8_elsewhere():
    at = event(QUEST, 5).search(5, 4)
    assert (at.searched, at.happened) == ((9, 9), ["wrong_town"])
    at = at.play("go naval_monte").search(5, 3, then=[1])
    assert (at.searched, at.happened) == ((8, 8), ["clarification"])


def test_truth_1_gives_any_rare_item():
    at = truth(1)
    assert (at.actor, at.offers("take")) == ("Ash", HOMELESS_CHOICE)
    at = at.play("take mascot")
    assert (at.rares(), at.adventure.inquiry, at.next_event_is_for) == (["mascot"], None, "Bo")


@pytest.mark.parametrize(("die", "other"), [(1, "Bo"), (2, "Cy")])
def test_truth_2_gives_a_free_bond_with_a_random_pc_and_a_rare_item(die, other):
    at = truth(2, die)
    bonds = "rival unrequited_love loyalty partner close_friend lover family"
    assert at.offers("take") == set(bonds.split())
    at = at.then("take partner", "take home")
    assert (at.bonds("Ash", other), at.bonds(other, "Ash")) == ({"partner"}, {"partner"})
    assert at.rares() == ["home"]


def test_one_pc_cannot_make_8_even_with_an_epitaph_fragment():
    assert mystery(QUIET, size=1, rare_items=["epitaph_fragment"]).search(6).searched == (7, 8)


def test_truth_3_pays_when_any_dungeon_is_cleared():
    at = truth(3)
    assert (at.rares(), at.next_event_is_for) == ([], "Bo")
    at = at.enter("theta").clear()
    assert (at.actor, at.offers("take")) == ("Ash", HOMELESS_CHOICE)


def test_the_friends_golden_grunty_waits_for_truth_3_too():
    at = event(QUEST, 5).play("go naval_monte").search(5, 4, then=[3])
    assert at.rares() == []
    assert at.enter().clear().play("take home").rares() == ["home", "golden_grunty"]


@pytest.mark.parametrize(("die", "where"), list(enumerate(TOWNS[1:], 1)))
def test_truth_4_names_another_town_which_is_now_the_right_one(die, where):
    at = truth(4, die)
    assert not at.has("search")
    at = at.play(f"go {where}").search(5, 3, then=[1])
    assert (at.searched, at.happened) == ((8, 8), ["clarification"])


def test_truth_5_sells_another_roll_for_a_rare_item():
    at = truth(5, rare_items=["mascot"])
    assert at.actions == {"offer mascot", "pass"}
    assert (at.play("pass").rares(), at.play("pass").has("search")) == (["mascot"], True)
    at = at.play("offer mascot", 1)
    assert (at.rares(), at.happened) == ([], ["clarification"])


def test_truth_5_does_nothing_without_one():
    at = truth(5)
    assert (at.actor, at.has("search")) == ("Ash", True)


def test_truth_6_is_two_packs_with_no_escape_and_then_the_search_goes_on():
    at = truth(6, *SNAKOID, *MIMIC)
    assert at.monsters == [("Snakoid", 1), ("Mimic", 1)]
    assert (at.actions, at.fighters) == ({"attack"}, ["Ash", "Bo"])
    at = at.win()
    assert (at.actor, at.has("search"), at.rares()) == ("Ash", True, [])


def test_an_epitaph_fragment_adds_1_for_each_searcher_who_has_one():
    holder = {"rare_items": ["epitaph_fragment"]}
    at = mystery(QUIET, bo=holder, cy=holder)
    assert at.search(1).searched == (1, 8)
    assert at.search(1, 2).searched == (4, 8)
    assert at.search(1, 2, 3, then=[1]).searched == (8, 8)


def test_an_epitaph_fragment_does_not_make_dice_match():
    assert mystery(QUIET, rare_items=["epitaph_fragment"]).search(1, 2).friendship() == (0, 0)


def test_a_laboratory_makes_a_health_drink_when_its_owner_searches_with_success():
    at = event(OTHER, 5, bo={"rare_items": ["home", "laboratory"]}).play(f"go {QUIET}")
    assert at.search(4, 2).items("Bo") == {"health_drink": 1}
    assert at.search(3, 2).items("Bo") == at.search(6).items("Bo") == {}


def test_money_moves_a_search_die_before_the_dice_are_compared():
    at = event(INFORMATION, 1).with_items("Cy", "money").search(4, 3)
    assert (at.actor, at.offers("money")) == ("Cy", {"up Ash", "down Ash", "up Bo", "down Bo"})
    at = at.play("money up Bo", 1)
    assert (at.searched, at.friendship(), at.items("Cy")) == ((8, 8), (10, 10), {})


def test_money_cannot_take_a_die_past_its_faces():
    at = mystery().with_items("Ash", "money").search(6, 1)
    assert at.offers("money") == {"down Ash", "up Bo"}
