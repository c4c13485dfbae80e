"""The referee's calls between attempts."""

from collections.abc import Iterator

from tabletop import evolve
from tabletop.lowgood import amounts
from tabletop.lowgood.contest import resolution
from tabletop.lowgood.contest.actions import Base, Call, Done, Pose, Rule, Shift, Teach
from tabletop.lowgood.contest.events import Posed
from tabletop.lowgood.contest.resolution import Turn
from tabletop.lowgood.contest.rules import MAX_SCORE, Rules, Skill
from tabletop.lowgood.contest.state import Entity, Pool, State
from tabletop.turns import REFEREE


def offered(state: State, rules: Rules) -> Iterator[Call]:
    pools = [(name, e.name, pool) for e in state.entities for name, pool in sorted(e.pools.items())]
    hurt = [(name, who) for name, who, pool in pools if isinstance(pool, Pool) and pool.hp.missing]
    skills = [(name, e.name, it) for e in state.entities for name, it in sorted(e.skills.items())]
    best_die = max(rules.dice, default=0)
    yield Done()
    yield from (Rule("mend", name, who) for name, who in hurt)
    yield from (Rule("restore", name, who) for name, who in hurt)
    yield from (Rule("improve", name, who) for name, who, it in skills if it.score < MAX_SCORE)
    yield from (Rule("train", name, who) for name, who, it in skills if it.die < best_die)
    for shift in (Shift(1), Shift(-1)):
        if shifted(state, shift) != state.modifier:
            yield shift


def shifted(state: State, shift: Shift) -> int:
    return amounts.held(state.modifier + shift.amount, amounts.MAX_MODIFIER)


def make(state: State, call: Call, turn: Turn) -> State:
    match call:
        case Rule(who=who):
            return state.with_entity(_ruled(state.named(who), call, turn))
        case Teach(skill, who, to):
            return state.with_entity(resolution.improve(state.named(who), skill, to, turn))
        case Base(pool, who, skill):
            return state.with_entity(resolution.rebase(state.named(who), pool, skill, turn))
        case Shift():
            return evolve(state, modifier=shifted(state, call))
        case Pose(challenge):
            turn.emit(Posed(challenge))
            by_name = {each.name: each for each in (*state.challenges, challenge)}
            return evolve(state, challenges=tuple(by_name.values()))
    return evolve(state, ruling=False)


def _ruled(entity: Entity, call: Rule, turn: Turn) -> Entity:
    if call.verb == "restore":
        return resolution.recover(entity, call.what, turn)
    amount = max(0, amounts.roll_amount(call.by, turn, call.verb, REFEREE)) if call.by else 1
    if call.verb == "mend":
        return resolution.recover(entity, call.what, turn, amount)
    to = raised(entity.skills[call.what], call, amount, turn.rules)
    return resolution.improve(entity, call.what, to, turn)


def raised(skill: Skill, call: Rule, amount: int, rules: Rules) -> Skill:
    if call.verb == "improve":
        return Skill(skill.die, min(skill.score + amount, MAX_SCORE))
    return Skill(min(die for die in rules.dice if die > skill.die), skill.score)
