"""The bridge and its wood, the bear beyond it, and who wins."""

import pytest

from tabletop import bitparty
from tests.bitparty.helpers import DEADLY, FRAIL, at, scene

ONE, TWO = {"wood": 1}, {"wood": 2}


def test_the_mender_asks_for_three_wood():
    town = scene("$$$@!")
    assert town.offers("deliver") == set()
    assert "3 short" in town.play("talk E1").story


def test_wood_comes_in_instalments_from_anyone_and_he_takes_no_more_than_he_needs():
    first = scene("@!& TT= TT.", bag=TWO, bo={"bag": TWO}).then("deliver B1", "end")
    assert (first.board.wood_needed, first.ash.bag, first.offers("move")) == (1, {}, set())
    mended = first.play("deliver B1")
    assert (mended.bo.bag, mended.offers("move")) == (ONE, {"C2", "C3"})
    assert mended.offers("deliver") == mended.offers("try") == set()
    assert "short" not in mended.play("talk B1").story


@pytest.mark.parametrize(
    ("drawing", "position", "lends"),
    [
        ("$$$@!", {}, False),
        (".$$@!", {}, True),
        ("$T$$@!", {}, True),
        ("$r$$@!", {}, True),
        ("$r$$@! ...TTT", {}, False),
        (".$$@!", {"bag": ONE}, False),
        ("&.$@!", {"bo": {"bag": TWO}}, False),
        ("&.$@!", {"bo": {"bag": TWO, "hp": 0, "lost_after": 5}}, True),
        ("&..@!", {"bo": {"has": "hatchet"}}, False),
    ],
)
def test_he_lends_a_hatchet_if_the_chests_in_reach_cannot_make_up_the_wood(
    drawing, position, lends
):
    town = scene(drawing, **position)
    [mender] = town.offers("talk")
    asked = town.play(f"talk {mender}")
    assert asked.board.hatchet_lent == ("lends" in asked.story) == lends


def test_an_opened_chest_does_not_count():
    assert scene("$$$@!").play("open C1", 6).play("talk E1").board.hatchet_lent


def test_anyone_can_use_the_lent_hatchet_until_the_bridge_stands():
    town = scene("T@!& TTTT", wood_needed=1)
    assert town.offers("cut") == set()
    cut = town.then("talk C1", "end", "cut D2")
    assert (cut.bo.bag, cut.bo.energy.value, cut.bo.abilities) == (ONE, 8, ())
    assert cut.play("move D2").offers("cut") == {"C2"}
    assert cut.then("deliver C1", "move D2").offers("cut") == set()


def test_a_tree_regrows_if_none_stands_so_that_one_tree_can_mend_the_bridge():
    town = scene("T@!", "dark_mage").then("burn A1", "talk C1")
    assert "sprung up" in town.story
    mended = town.then(*["cut A1", "deliver C1"] * 3)
    assert (mended.board.wood_needed, mended.ep, mended.offers("move")) == (0, 4, {"A1"})


def test_no_tree_regrows_while_another_stands_or_under_a_hero():
    assert scene("TT@!", "dark_mage").then("burn B1", "talk D1").offers("move") == {"B1"}
    crowded = scene("@T!", "dark_mage").then("burn B1", "move B1", "talk C1")
    assert crowded.board.cleared == {at("B1")}


def test_a_tree_regrows_if_the_only_one_left_is_behind_an_enemy():
    town = scene("Tm.@! ~~~T~", "dark_mage").then("burn D2", "talk E1")
    assert town.offers("cut") == {"D2"}


def test_a_regrown_tree_puts_out_a_campfire():
    town = scene("T@!", "dark_mage", bag=ONE)
    regrown = town.then("burn A1", "move A1", "campfire", "move B1", "talk C1")
    assert (regrown.offers("warm"), regrown.offers("shake")) == (set(), {"A1"})


def test_the_bear_is_out_of_play_until_the_bridge_is_mended():
    bank = scene("!@B", "light_mage", foe=DEADLY, bag=ONE, wood_needed=1)
    assert bank.offers("attack") == bank.offers("special") == set()
    assert bank.play("end").hp == 10
    assert bank.play("deliver A1").offers("attack") == {"C1"}


def test_only_the_grey_tile_can_be_hit_or_hit_back():
    den = scene("@#B", foe=DEADLY, wood_needed=0)
    assert (den.offers("attack"), den.play("end").hp) == (set(), 10)


def test_the_bear_never_moves_but_attacks_what_is_in_reach():
    assert scene("@..B", wood_needed=0).play("end").foe_places == ["D1"]
    assert scene("@# .B", foe=(7, 0, 50), wood_needed=0).play("end").hp == 10 - (7 - 3)


def test_the_bear_speaks_on_first_contact_only():
    first = scene("@B", wood_needed=0).play("attack B1", 1, 2, 3, 4, 5, 6)
    assert "antlers" in first.story
    assert "antlers" not in first.play("attack B1").story


def test_killing_the_bear_wins_at_once_with_no_reward_dice():
    won = scene("@B", foe=FRAIL, wood_needed=0).play("attack B1")
    assert (won.outcome, won.actions, bitparty.winners(won.state)) == ("win", set(), ("Ash",))


def test_nothing_replies_once_the_bear_is_dead():
    storm = scene("r@B", "light_mage", level=6, hp=1, wood_needed=0)
    assert storm.play("special", *(6, 6, 6), *(1, 2, 3, 4, 5, 6)).outcome == "win"


@pytest.mark.parametrize(
    ("bo", "winners"),
    [
        ({"boxes": 2}, ("Ash",)),
        ({"boxes": 3}, ("Ash", "Bo")),
        ({"boxes": 4}, ("Bo",)),
        ({"boxes": 4, "hp": 0, "lost_after": 1}, ("Bo",)),
    ],
)
def test_the_most_boxes_wins_ties_are_shared_and_the_dead_score(bo, winners):
    den = scene("&@B", foe=FRAIL, wood_needed=0, boxes=2, bo=bo)
    assert bitparty.winners(den.state) == ()
    won = den.play("attack C1")
    assert bitparty.winners(won.state) == winners
    assert " and ".join(winners) in str(won.game.outcome(won.state))
    assert won.game.outcome(won.state).winners == winners
    assert won.game.scores(won.state) == {s: 1 if s in winners else -1 for s in ("Ash", "Bo")}
