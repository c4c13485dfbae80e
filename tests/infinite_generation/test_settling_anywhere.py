"""Deaths and kills by a reaction, at every kind of open question."""

import random
from functools import cache

import pytest

import tabletop
from tabletop import Invariant, Scripted, Seeded, Step
from tabletop import infinite_generation as ig
from tabletop.infinite_generation.events import BattleEnded, Struck, Wounded
from tabletop.infinite_generation.stages import DECISIONS
from tests.infinite_generation.adventure.helpers import (
    OTHER,
    QUEST,
    event,
    mystery,
    party,
    row,
    ties,
    town,
)
from tests.infinite_generation.battle.helpers import NAMES, SKILLED, bound, fight, foe, role, ruled

HEALER = {"card": "healer", "hp_left": 10, "items": ["money"]}
FRIENDS = {"friendship": {"Bo": 60}, "hp_left": 50, "bo": {"friendship": {"Ash": 60}}}


def failed_search(where):
    return mystery(where).search(1, 2)


def seeds():
    """Positions at or near the questions that random play seldom reaches."""
    yield town(administrator="Gil").play("event").play("grant money")
    yield town(**FRIENDS).play("recover with Bo")
    yield town(bo={"items": ["money"]}).play("call Bo")
    yield town(friendship={"Bo": 60}, relationships=ties(Bo="loyalty partner family")).play(
        "bond rival with Bo"
    )
    yield event(OTHER, 1)
    yield fight({"rare_items": ["mascot"]}, {}).attack(2, 3)
    yield fight({"rare_items": ["costumes"]}, {}, vs=foe(attack=20)).attack(1, 2)
    yield fight({"rare_items": ["cursed_instruments"], "friendship": {"Bo": 10}}, {}).attack(2, 3)
    yield event(QUEST, 6)
    yield event(QUEST, 6).play("accept")
    yield row(6, items=["money"]).play("pass", 2, 2).play("pass", 4)
    yield fight({"hp_left": 5, "items": ["health_drink"]}, {}, vs=foe(attack=20)).attack(1, 2)
    yield fight({"hp_left": 5, "items": ["health_drink"]}, vs=foe(attack=20)).attack(1)
    yield event(OTHER, 2, rare_items=["mascot"])
    yield mystery().play("search")
    yield from map(failed_search, ("fort_ouph", "lia_fail"))
    yield mystery("fort_ouph").search(1, 2, 3)
    yield failed_search("lia_fail").play("pick Ash").search(1, 2)
    yield mystery().search(1, 2, then=(6, 6)).play("attack", 1, 3)
    yield mystery().search(6, 5, then=(1,)).play("take famous_weapons")
    yield mystery().search(6, 5, then=(2, 1))
    yield mystery(rare_items=["mascot"]).search(6, 5, then=(5,))
    yield row(2, **HEALER)
    yield row(11)
    yield row(18, card="healer", hp_left=10, bo={"items": ["resurrect"]}).play("offer resurrect")
    yield row(18, hp_left=10, items=["resurrect"])
    yield row(5, 5, items=["resurrect"] * 4).play("pick Ash")
    yield row(6, 6, 6, rare_items=["aromatic_grass"])
    keeper = {"rare_items": ["home"], "stored": ["resurrect"] * 3}
    yield town(items=["resurrect", "mages_soul"], **keeper).enter().clear().play("finish")
    yield town(rare_items=["memory_fragments"], **FRIENDS).enter().clear().play("finish")
    yield town().enter().clear()
    yield fight(role("wandering_ai"), {}).attack(2, 1)
    switched = ruled(damage_carries_over=True, one_victim=True)
    yield fight({}, {}, vs=[foe(hp=10), foe(), foe()], game=switched).attack(6, 5).play("hit 1")
    yield fight({}, {}, vs=foe(attack=9), game=switched).attack(6, 5)
    yield fight({"rare_items": ["mascot"]}, {}).attack(2, 3).play("mascot", 4)
    yield fight(bound("guild", "Bo"), {}).attack(2, 1)
    yield fight({"rare_items": ["staff_of_healing"], "hp_left": 9}, {}).play("run", 1, 2)


def setups():
    sheet = SKILLED | {
        "rare_items": ["cursed_instruments", "mascot", "costumes"],
        "items": ["money"],
    }
    friends = [
        sheet | role("wandering_ai") | bound("close_friend", "Bo", friendship={"Bo": 90}),
        SKILLED | role("werewolf"),
    ]
    yield fight(*friends, vs=foe(hp=150, count=2, attack=20))
    game = ig.game()
    for sheets in ([{"name": name} for name in NAMES[:2]], party()):
        yield type(town())(game, game.start(Scripted(), setup={"party": sheets})[0])


@cache
def positions():
    """By the open question's stage, up to three games with a state at it."""
    found, chance = {}, random.Random(1)
    starts = [(at, 3) for at in seeds()] + [(at, 150) for at in setups()]
    for at, steps in starts:
        game, state, dice = at.game, at.state, Seeded(1)
        for _ in range(steps):
            if state.ending:
                break
            found.setdefault(state.agenda[0].stage, []).append((game, state))
            state, _, dice = game.step(state, chance.choice(game.legal_actions(state)), dice)
    return {stage: each[:: max(1, len(each) // 3)][:3] for stage, each in found.items()}


def felled(state, names=(), bodies=()):
    for name in names:
        state = state.hurt(name, 10_000)
    for body in bodies:
        state = state.hurt_monster(body, 10_000)
    return state


def disasters(state):
    """The PCs and the monsters to fell."""
    names = [name for name, pc in state.party.items() if not pc.is_ghost]
    bodies = state.battle.bodies if state.battle and not state.battle.result else []
    yield from (([name], []) for name in names)
    yield from ((names[1:], []), (names, []), (names, bodies))
    yield from (([], bodies[:1]), ([], bodies), (names[:1], bodies))


def faults(game, before, events, after):
    step = Step(before, "a reaction", tuple(events), after, game.rules)
    return [
        *game.ruleset.check_state(after, game.rules),
        *[
            each.name
            for each in game.invariants
            if not (
                each.holds(after, game.rules) if isinstance(each, Invariant) else each.holds(step)
            )
        ],
    ]


@pytest.mark.parametrize("stage", DECISIONS)
def test_settling_no_change_does_nothing(stage):
    for game, state in positions()[stage]:
        turn = game.turn(Scripted())
        assert (game.ruleset.settle(state, state, turn, False), turn.events) == (state, [])


@pytest.mark.parametrize("stage", DECISIONS)
def test_each_death_is_told_once_and_play_goes_on(stage):
    for game, before in positions()[stage]:
        for names, bodies in disasters(before):
            turn = game.turn(Seeded(2))
            state = game.ruleset.settle(before, felled(before, names, bodies), turn, False)
            told = turn.events
            assert faults(game, before, told, state) == []
            assert [e.who for e in told if isinstance(e, Wounded) and e.who in names] == names
            assert [e.body for e in told if isinstance(e, Struck) and e.body in bodies] == bodies
            assert sum(isinstance(e, BattleEnded) for e in told) <= 1
            if all(pc.is_ghost or pc.name in names for pc in before.party.values()):
                assert game.outcome(state) == tabletop.Outcome("loss")
            for action in game.legal_actions(state)[:4]:
                after, events, _ = game.step(state, action, Seeded(3))
                assert faults(game, state, events, after) == []
            assert bool(game.legal_actions(state)) != bool(state.ending)
