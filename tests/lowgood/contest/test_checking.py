"""The contract, the invariants and exact odds."""

from fractions import Fraction
from functools import cache
from itertools import product

import pytest
from attrs import evolve

from tabletop import Gauge
from tabletop.analysis import odds
from tabletop.engine.invariants import Step
from tabletop.lowgood import contest
from tabletop.lowgood.contest import Challenge, Entity, Pool
from tabletop.lowgood.contest.actions import Try
from tabletop.lowgood.contest.events import PoolChanged
from tabletop.testing import check_game
from tests.lowgood.contest.helpers import ADA, BO, CLIMB, DUEL, begin

HEX = Challenge("hex", "magic", "soul", against="trade", deadly=True)
HOLDS = {invariant.name: invariant.holds for invariant in contest.game().invariants}
RULES = contest.game().rules


@pytest.mark.parametrize(
    "setup",
    [
        None,
        {"a": ADA, "alone": True, "challenges": [CLIMB]},
        {"a": ADA, "b": BO, "referee": True, "challenges": [DUEL, HEX, CLIMB]},
    ],
    ids=["default", "alone", "referee"],
)
def test_the_game_keeps_the_contract_and_its_invariants(setup):
    assert {"win", "loss"} <= set(check_game(contest.game(), setup=setup, decisions=1500).outcomes)


def with_ada(**changes):
    state = begin().state
    return evolve(state, entities=(evolve(state.entities[0], **changes), state.entities[1]))


@pytest.mark.parametrize(
    ("name", "health"),
    [
        ("every pool stays within bounds", Pool("swords", Gauge(11, 10))),
        ("every pool stays within bounds", Pool("swords", Gauge(-1, 10))),
        ("every pool stays within bounds", "swords"),
        ("an empty pool ends the contest", Pool("swords", Gauge(0, 10))),
    ],
)
def test_each_invariant_of_a_state_can_fail(name, health):
    assert HOLDS[name](begin().state, RULES)
    assert not HOLDS[name](with_ada(pools={"health": health}), RULES)


@pytest.mark.parametrize(
    ("name", "changes", "sheet"),
    [
        ("only an action's loser is hurt", {"Ada": -1, "Bo": -1}, {}),
        ("only an action's loser is hurt", {"Ada": 1}, {}),
        ("a pool or a skill, once made, is kept", {}, {"pools": {}}),
        ("a pool or a skill, once made, is kept", {}, {"skills": {}}),
    ],
)
def test_each_invariant_of_a_step_can_fail(name, changes, sheet):
    before, after = begin(), begin().play("try duel", 1, 3)
    step = Step(before.state, Try("duel"), after.events, after.state, RULES)
    events = tuple(PoolChanged(who, "health", change, 4) for who, change in changes.items())
    assert HOLDS[name](step)
    assert not HOLDS[name](evolve(step, events=events, after=with_ada(**sheet)))


def test_the_odds_of_a_duel():
    margins = [(a + 2) - (b + 1) for a, b in product(range(1, 5), range(1, 7)) if a + 2 != b + 1]

    @cache
    def wins(own, other):
        if min(own, other) <= 0:
            return Fraction(own > 0)
        return sum(wins(own + min(m, 0), other - max(m, 0)) for m in margins) / len(margins)

    a, b = Entity("A", {"swords": "d4+2"}), Entity("B", {"swords": "d6+1"})
    chances = odds(contest.game(), "basic", setup={"a": a, "b": b, "challenges": [DUEL]})
    assert chances.outcomes["win"] == pytest.approx(float(wins(2 + 2, 3 + 1)), abs=1e-10)


def test_the_odds_of_a_climb():
    def wins(health):
        """d8+6 meets 10 on five faces, and misses by 1, 2 or 3 on the others."""
        return (5 + sum(wins(health - miss) for miss in (1, 2, 3))) / 8 if health > 0 else 0

    chances = odds(contest.game(), "basic", setup={"a": ADA, "alone": True, "challenges": [CLIMB]})
    assert chances.outcomes["win"] == pytest.approx(wins(10), abs=1e-10)
