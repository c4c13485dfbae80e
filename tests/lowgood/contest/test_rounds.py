"""The game: turns, endings, the referee, procedures, the bot and the view."""

import pytest

import tabletop
from tabletop import Variant, replace, wrap
from tabletop.lowgood import contest
from tabletop.lowgood.contest import Challenge, Entity, Skill, procedures
from tests.lowgood.contest.helpers import ADA, BARGAIN, BO, CLIMB, DUEL, begin, gauges, turn


def test_they_take_turns_and_whoever_acts_rolls_first():
    first = begin()
    assert (first.actor, first.prompt) == ("Ada", "What do you try?")
    assert first.actions == {"try duel", "try bargain", "concede"}
    second = first.play("try duel", 1, 3)
    third = second.play("try bargain", 10, 6)
    ada, bo = third.entities
    assert (second.actor, third.actor, third.outcome) == ("Bo", "Ada", None)
    assert (bo.hp("health"), ada.hp("wealth")) == (5 - (7 - 5), 7 - (14 - 10))
    assert [first.game.is_opposed(each.state) for each in (first, second)] == [False, True]


def test_any_empty_pool_ends_it():
    won, lost = begin().play("try duel", 2, 1), begin().play("try bargain", 1, 8)
    assert (won.outcome, won.actions, won.entities[1].is_dead) == ("win", set(), True)
    assert (lost.outcome, lost.entities[0].is_dead) == ("loss", False)


def test_a_challenge_can_be_deadly_and_answered_by_another_skill():
    rob = Challenge("rob", "swords", "wealth", against="trade", deadly=True)
    bo = begin(rob).play("try rob", 4, 1).entities[1]
    assert (bo.hp("wealth"), bo.hp("health")) == (9 - 5, 5 - 2)


def test_a_deadly_target_can_kill_through_another_pool():
    bribe = Challenge("bribe", "trade", "wealth", against=6, deadly=True)
    game = contest.game(Variant("x", rules={"options": {"deadly": "half_maximum"}}))
    over = begin(bribe, game=game, alone=True).play("try bribe", 1).play("try bribe", 1)
    assert (over.outcome, over.entities[0].hp("wealth")) == ("loss", 5)


def test_a_decisive_target_wins_for_whoever_meets_it():
    leap = Challenge("leap", "swords", "health", against=8, decisive=True)
    assert begin(leap).play("try leap", 2).outcome == "win"
    assert begin(leap).play("try leap", 1).play("try leap", 6).outcome == "loss"


def test_alone():
    alone = begin(CLIMB, Challenge("haggle", "trade", "wealth", against=5), alone=True)
    on = alone.play("try haggle", 1).play("try climb", 1)
    assert (on.actor, on.outcome, len(on.entities)) == ("Ada", None, 1)
    assert on.story.endswith("7 (d8+6), and falls short of 10. Ada loses 3 health, and has 7.")
    assert (on.play("try climb", 4).outcome, on.play("concede").outcome) == ("win", "done")


def test_conceding():
    assert begin().play("concede").outcome == "loss"
    assert begin().play("try duel", 1, 5).play("concede").outcome == "win"


def test_pools_and_skills_are_made_in_play():
    bo = begin(Challenge("hex", "magic", "soul")).play("try hex", 1).entities[1]
    assert (bo.skills["magic"], gauges(bo)["soul"]) == (Skill(0, 1), "0/1")


def ruling(**setup):
    """Bo is down to 2 health of 5."""
    return begin(referee=True, **setup).play("try duel", 1, 2)


def test_the_referee_rules_after_each_action_but_the_last():
    now = ruling()
    assert (now.actor, now.prompt.partition("?")[0]) == ("referee", "Any call before Bo acts")
    assert now.offers("mend") == now.offers("restore") == {"health of Bo"}
    assert len(now.offers("improve")) == len(now.offers("train")) == 3 + 2
    assert (now.offers("try"), now.play("done").actor) == (set(), "Bo")
    assert now.play("done").play("try duel", 1, 8).actions == set()


@pytest.mark.parametrize(
    ("call", "health", "story"),
    [
        ("mend health of Bo", "3/5", "Bo regains 1 health, and has 3."),
        ("restore health of Bo", "5/5", "Bo regains 3 health, and has 5."),
        ("improve swords of Bo", "3/6", "The swords of Bo is now d6+3."),
        ("train swords of Bo", "3/6", "The swords of Bo is now d8+2."),
    ],
)
def test_the_referees_calls(call, health, story):
    after = ruling().play(call)
    assert (gauges(after.entities[1])["health"], after.story) == (health, story)
    assert (after.actor, after.entities[0]) == ("referee", ruling().entities[0])


def test_skills_have_a_top():
    now = ruling(b=Entity("Bo", {"swords": "d6+2", "luck": "d100+1000000", "trade": 1}))
    assert not {"train luck of Bo", "improve luck of Bo"} & now.actions
    assert now.play("train trade of Bo").entities[1].skills["trade"] == Skill(4, 1)


def test_an_entity_goes_on_to_a_further_contest_as_it_is(tmp_path):
    bo = ruling().play("train trade of Bo").entities[1]
    contest.game().save_setup(contest.Setup(a=bo, b=ADA, challenges=(DUEL,)), tmp_path / "b.toml")
    state, _, _ = contest.start(tabletop.Scripted(), setup=tmp_path / "b.toml")
    assert gauges(state.entities[0]) == {"health": "2/5", "wealth": "10/10", "reputation": "10/10"}


def test_a_beaten_entity_must_recover_first():
    ada = begin().play("try bargain", 1, 8).entities[0]
    with pytest.raises(tabletop.SetupError, match=r"a\.pools\.wealth: .* recover first"):
        begin(a=ada)
    assert begin(a=contest.recover(ada, "wealth", turn(), 1)).entities[0].hp("wealth") == 1


def under(override):
    return contest.game(Variant("x", procedures=[override]))


def test_skill_roll_can_be_wrapped():
    game = under(wrap(procedures.skill_roll, lambda base, *given: 2 * base(*given)))
    assert begin(game=game).play("try duel", 1, 3).entities[1].hp("health") == 5 - (14 - 10)


def test_pool_size_can_be_rolled_afresh_at_each_start():
    game = under(replace(procedures.pool_size, lambda who, pool, skill, turn: turn.d6(pool)))
    for face in (2, 5):
        state, _, _ = game.start(tabletop.Scripted([face] * 6))
        assert state.entities[1].hp("health") == face


def test_deadly_loss_can_be_replaced():
    game = under(replace(procedures.deadly_loss, lambda who, damage, health, turn: damage))
    rob = Challenge("rob", "trade", "wealth", deadly=True)
    assert begin(rob, game=game).play("try rob", 5, 1).entities[1].hp("health") == 5 - 4


@pytest.mark.parametrize(
    ("position", "choice"),
    [
        (lambda: begin(BARGAIN, DUEL), "try duel"),
        (lambda: begin().play("try duel", 1, 5), "try bargain"),
        (lambda: begin(BARGAIN, CLIMB), "try climb"),
        (lambda: begin(DUEL, Challenge("hex", "Magic", "soul", against="trade")), "try duel"),
        (lambda: begin(Challenge("hex", "magic", "soul"), a=BO, b=ADA), "concede"),
        (lambda: begin(CLIMB, a=BO, alone=True), "concede"),
        (lambda: begin(Challenge("idle", "swords", "health", against=1), alone=True), "concede"),
        (ruling, "done"),
    ],
)
def test_the_bot_takes_the_best_margin_and_gives_up_a_hopeless_contest(position, choice):
    now = position()
    assert str(now.game.bot("basic")(now.game, now.state, turn())) == choice


def test_the_view():
    over = begin().play("try duel", 2, 1)
    view = " ".join(word for word in str(over.game.view(over.state)).split() if word.strip("█░"))
    assert view.startswith("Challenges: duel (swords for health), bargain (trade for wealth) Ada")
    assert view.endswith(
        "Bo health 0/5 wealth 9/9 reputation 9/9 dead Skills: swords d6+2, trade d10+4 "
        "Pools: health from swords, wealth from trade, reputation from trade"
    )


def test_equal_setups_keep_their_own_order_of_skills():
    turned = Entity("Bo", dict(reversed(BO.skills.items())), BO.pools)
    orders = [list(begin(b=bo).entities[1].skills) for bo in (BO, turned)]
    assert orders == [["swords", "trade"], ["trade", "swords"]]


def test_actions_are_described():
    now = begin(DUEL, CLIMB, Challenge("rob", "swords", "wealth", against="trade", deadly=True))
    assert [now.describe(text) for text in ("try duel", "try climb", "try rob", "concede")] == [
        "swords: 94% win, 2% lose up to 1 health",  # 45 and 1 of the 48 pairs of faces.
        "swords against 10: 62% wins the contest, 38% lose up to 3 health",
        "swords against trade: 55% win, 35% lose up to 7 wealth, deadly",  # 44 and 28 of 80.
        "Bo wins",
    ]
