"""What the referee can type between attempts."""

import pytest

import tabletop
from tabletop.lowgood import contest
from tabletop.lowgood.contest import Challenge, Skill
from tests.lowgood.contest.helpers import CLIMB, begin, gauges


def ruling():
    """Bo, who has 2 of 5 health, is next."""
    return begin(referee=True).play("try duel", 1, 2)


def test_amounts():
    assert ruling().play("mend health of Bo by 2").entities[1].hp("health") == 4
    assert ruling().play("mend health of Bo by 2d6", 1, 1).entities[1].hp("health") == 4
    assert ruling().play("improve swords of Bo by 3").entities[1].skills["swords"] == Skill(6, 5)


def test_a_modifier_lasts_for_one_attempt():
    now = ruling().then("harder 4", "easier", "done")
    assert now.describe("try bargain").startswith("trade: 35% win")  # 21 of the 60 pairs of faces.
    after = now.play("try bargain", 6, 2)
    assert "Bo makes 7 (d10+4, referee -3) against the 6 (d6+4) of Ada." in after.story
    assert (after.entities[0].hp("wealth"), after.modifier) == (6, 0)


def test_a_new_target():
    after = ruling().then("challenge bargain against 9", "harder", "done").play("try bargain", 2)
    assert "Bo makes 5 (d10+4, referee -1), and falls short of 9." in after.story
    assert after.entities[1].hp("wealth") == 5


def test_a_new_skill_and_a_new_challenge():
    now = ruling().play("improve riding of Bo to d4+3")
    now = now.play("challenge joust for nerve with riding against swords, deadly")
    assert now.challenges[-1] == Challenge("joust", "riding", "nerve", "swords", deadly=True)
    assert not now.play("challenge joust not deadly").challenges[-1].deadly
    after = now.play("done").play("try joust", 3, 1)
    assert "The nerve of Bo is 5, from riding, the skill in use." in after.story
    assert "too slight to cost health" in after.story


def test_the_referee_is_told_which_skill_made_a_pool_and_can_name_a_fitter():
    assert "The wealth of Bo is 9, from trade, the best skill." in begin().story
    bo = ruling().then("base health of Bo on trade", "base mana of Bo on swords").entities[1]
    assert (gauges(bo)["health"], gauges(bo)["mana"]) == ("6/9", "5/5")


def test_typed_calls_are_saved_and_replayed():
    match = tabletop.Match.begin(contest.game(), seed=1, setup={"referee": True}).play("try duel")
    for text in (
        "Harder by 2",
        "improve Luck of knight to D6 + 1",
        "base wealth of KNIGHT on luck",
        "challenge Duel with luck against 3",
        "mend health of merchant by D4",
    ):
        match = match.play(text)
    assert match.state.challenges[0] == Challenge("duel", "Luck", "health", 3)
    assert list(tabletop.loads(tabletop.dumps(match)).replay())[-1] == match


@pytest.mark.parametrize(
    ("position", "text", "reason"),
    [
        (begin, "try flying", "the challenges are duel, bargain"),
        (begin, "challenge duel against 3", "lacks `referee = true`"),
        (lambda: begin(referee=True), "harder 2", "after each attempt"),
        (ruling, "try duel", "not yet `done`"),
        (ruling, "target 12", "challenge NAME against 12"),
        (ruling, "challenge duel", "challenge NAME against 12"),
        (ruling, "challenge duel against", "challenge NAME against 12"),
        (ruling, "challenge swim against 3", "needs `with SKILL` and `for POOL`"),
        (ruling, "challenge duel with sords", "Did you mean 'swords'"),
        (ruling, "challenge duel decisive", "needs a number"),
        (ruling, "challenge duel against 9999999", "at most 1,000,000"),
        (ruling, "improve luck of Bo", "`improve luck of Bo to d6.2`"),
        (ruling, "improve luck of Bo to 2d6", "not a skill such as"),
        (ruling, "mend wealth of Bo by 2", "that pool is full"),
        (ruling, "mend health of Bo by some", "a number or dice"),
        (ruling, "mend mana of Bo", "Bo has only health, wealth"),
        (ruling, "harder 0", "from 1 to 20"),
        (lambda: ruling().play("harder 20"), "harder 2", "20 at most"),
        (
            lambda: begin(CLIMB, alone=True, referee=True).play("try climb", 1),
            "challenge climb against trade",
            "needs a number",
        ),
    ],
)
def test_a_refusal_says_why(position, text, reason):
    now = position()
    with pytest.raises(tabletop.IllegalAction, match=reason):
        now.game.parse_action(now.state, text)
