"""The plain functions, as used inside somebody else's game."""

import pytest

import tabletop
from tabletop.errors import InvalidValue, UnknownName
from tabletop.lowgood import contest
from tabletop.lowgood.contest import Entity, Pool, Skill, attempt, improve, oppose, ready, recover
from tests.lowgood.contest.helpers import ADA, BO, gauges, turn


@pytest.mark.parametrize(
    ("skill", "hp"), [("d6+4", 7), ("d4+1", 3), ("d5+1", 3), ("d100+50", 100), ("1", 1), ("0", 1)]
)
def test_a_pool_is_half_the_die_plus_the_score_and_at_least_1(skill, hp):
    assert ready(Entity("Cy", {"any": skill}), turn()).hp("health") == hp


def test_everyone_has_three_pools_from_the_skill_named_or_else_the_best():
    assert gauges(ready(BO, turn())) == {"health": "5/5", "wealth": "9/9", "reputation": "9/9"}


def test_ready_also_makes_other_named_pools():
    seer = Entity("Cy", {"magic": "d4+3", "swords": "d8+6"}, {"mana": "Magic"})
    assert (seer.hp("mana"), ready(seer, turn()).hp("mana")) == (None, 5)


def test_an_entity_with_no_skills_is_untrained_in_its_pools():
    assert list(gauges(ready(Entity("Cy"), turn())).values()) == ["1/1"] * 3


@pytest.mark.parametrize(
    ("face", "met", "left"), [(6, True, 7), (4, True, 7), (3, False, 6), (1, False, 4)]
)
def test_meeting_a_target_succeeds_and_missing_it_costs_the_shortfall(face, met, left):
    ada, success = attempt(ready(ADA, turn()), "trade", 8, "wealth", turn(face))
    assert (success, ada.hp("wealth"), ada.hp("health")) == (met, left, 10)


@pytest.mark.parametrize(
    ("faces", "after"), [((1, 2), (10, 2, 3)), ((1, 6), (9, 5, -1)), ((1, 5), (10, 5, 0))]
)
def test_the_loser_takes_the_difference_and_a_tie_does_nothing(faces, after):
    ada, bo, margin = oppose(
        ready(ADA, turn()), "swords", ready(BO, turn()), "health", turn(*faces)
    )
    assert (ada.hp("health"), bo.hp("health"), margin) == after


def test_the_other_may_answer_with_another_skill():
    rolls = turn(4, 1)
    _, bo, margin = oppose(ADA, "magic", BO, "soul", rolls, other_skill="trade")
    assert (margin, bo.pools["soul"]) == (7 - 5, Pool("trade", tabletop.Gauge(7, 9)))
    assert [str(event) for event in rolls.events[2:]] == [
        "Ada makes 7 (d4+3) against the 5 (d10+4) of Bo.",
        "The soul of Bo is 9, from trade, the skill in use.",
        "Bo loses 2 soul, and has 7.",
    ]


def test_wounds_do_not_weaken_a_roll():
    hurt, _ = attempt(ADA, "swords", 16, "health", turn(1))
    assert (hurt.hp("health"), attempt(hurt, "swords", 14, "health", turn(8))[1]) == (1, True)


@pytest.mark.parametrize(("pool", "dies"), [("health", True), ("wealth", False), ("mana", False)])
def test_pools_stop_at_0_and_only_health_kills(pool, dies):
    rolls = turn(1)
    ada, _ = attempt(ADA, "magic", 99, pool, rolls)
    assert (ada.hp(pool), ada.is_dead, str(rolls.events[-1]) == "Ada dies.") == (0, dies, dies)


def test_health_kills_however_it_is_spelled():
    rolls = turn()
    cy, _ = attempt(Entity("Cy", {"Run": 3}, {"Health": "run"}), "RUN", 9, "health", rolls)
    assert (cy.is_dead, cy.hp("health"), str(rolls.events[-1])) == (True, 0, "Cy dies.")
    assert (list(cy.skills), list(cy.pools)) == (["Run"], ["Health"])


def test_a_new_pool_comes_from_the_skill_in_use_and_is_recorded():
    ada, _ = attempt(ADA, "magic", 6, "mana", turn(1))
    assert gauges(ada) == {"mana": "3/5"}
    ada, _ = attempt(ada, "swords", 8, "Mana", turn(1))
    assert gauges(ada) == {"mana": "2/5"}


def test_a_required_pool_comes_from_the_best_skill_even_without_ready():
    cy, _ = attempt(Entity("Cy", {"swords": "d8+6"}), "swim", 3, "Health", turn())
    assert gauges(cy) == {"health": "8/10"}


def test_an_unlisted_skill_is_untrained_and_is_recorded():
    ada, met = attempt(ADA, "swim", 1, "health", turn())
    assert (met, ada.skills["swim"], "swim" in ADA.skills) == (True, Skill(0, 1), False)


def test_a_variant_sets_the_untrained_skill_and_the_required_pools():
    rules = {"untrained": {"die": 4, "score": 0}, "required_pools": ["luck"]}
    rolls = contest.game(tabletop.Variant("x", rules=rules)).turn(tabletop.Scripted([3]))
    bo, _ = attempt(ready(BO, rolls), "swim", 4, "breath", rolls)
    assert gauges(bo) == {"health": "5/5", "luck": "9/9", "breath": "1/2"}


@pytest.mark.parametrize(
    ("options", "losses"),
    [
        ({}, [0, 2, 2, 4]),
        ({"deadly": "half_rounded_up"}, [1, 2, 3, 5]),
        ({"deadly": "half_maximum"}, [5, 5, 5, 5]),
    ],
)
def test_a_deadly_action_also_costs_health(options, losses):
    for damage, loss in zip([1, 4, 5, 9], losses, strict=True):
        ada, _ = attempt(ADA, "trade", 5 + damage, "wealth", turn(1, **options), deadly=True)
        assert (ada.hp("wealth"), ada.hp("health")) == (max(0, 7 - damage), 10 - loss)


@pytest.mark.parametrize("deadly", ["half_damage", "half_rounded_up", "half_maximum"])
def test_deadly_adds_nothing_to_a_loss_of_health_a_success_or_a_tie(deadly):
    ada, bo, rolls = ready(ADA, turn()), ready(BO, turn()), turn(1, 1, 1, 1, deadly=deadly)
    assert attempt(ada, "trade", 9, "Health", rolls, deadly=True)[0].hp("health") == 10 - 4
    assert attempt(ada, "trade", 5, "wealth", rolls, deadly=True) == (ada, True)
    assert oppose(ada, "trade", bo, "wealth", rolls, deadly=True) == (ada, bo, 0)


def test_half_the_maximum_is_not_half_of_what_is_left():
    rolls = turn(1, 1, deadly="half_maximum")
    ada, _ = attempt(ADA, "trade", 6, "wealth", rolls, deadly=True)
    assert attempt(ada, "trade", 6, "wealth", rolls, deadly=True)[0].is_dead


def test_either_side_can_lose_a_deadly_action():
    ada, bo, _ = oppose(ADA, "trade", BO, "wealth", turn(6, 2), deadly=True)
    assert (gauges(ada), gauges(bo)) == ({}, {"health": "3/5", "wealth": "5/9"})
    ada, bo, _ = oppose(ADA, "trade", BO, "wealth", turn(1, 7), deadly=True)
    assert (gauges(ada), gauges(bo)) == ({"health": "7/10", "wealth": "1/7"}, {})


@pytest.mark.parametrize(("amount", "left"), [(0, 2), (3, 5), (99, 7), (None, 7)])
def test_recovery_stops_at_the_maximum(amount, left):
    poor, _ = attempt(ADA, "trade", 10, "wealth", turn(1))
    assert recover(poor, "Wealth", turn(), amount).hp("wealth") == left


def test_recovery_refuses_nonsense():
    with pytest.raises(InvalidValue, match="recover -1 HP"):
        recover(ADA, "health", turn(), -1)
    with pytest.raises(UnknownName, match="Did you mean 'health'"):
        recover(ADA, "helth", turn())


@pytest.mark.parametrize(
    ("damage", "to", "wealth"), [(3, "d8+6", "7/10"), (3, "2", "1/2"), (7, "d8+6", "0/10")]
)
def test_a_changed_skill_resizes_its_pools_and_neither_empties_nor_refills_one(damage, to, wealth):
    ada, _ = attempt(ready(ADA, turn()), "trade", 5 + damage, "wealth", turn(1))
    ada = improve(ada, "Trade", Skill.parse(to), turn())
    assert gauges(ada) == {"health": "10/10", "wealth": wealth, "reputation": "5/5"}
    assert str(ada.skills["trade"]) == to


def test_a_pool_grows_however_it_spells_its_skill():
    cy = Entity("Cy", {"run": 3}, {"health": Pool("Run", tabletop.Gauge(2, 3))})
    assert gauges(improve(cy, "run", Skill(0, 4), turn())) == {"health": "3/4"}


def test_a_new_skill_can_be_taught():
    bo = improve(BO, "swim", Skill(6, 1), turn())
    assert attempt(bo, "swim", 7, "health", turn(6)) == (bo, True)
