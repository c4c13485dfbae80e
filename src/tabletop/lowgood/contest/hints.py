"""The chance and the stakes of each action in a contest."""

from fractions import Fraction

from tabletop.lowgood.contest import calls
from tabletop.lowgood.contest.actions import Action, Concede, Done, Rule, Shift, Try
from tabletop.lowgood.contest.rules import Rules, Skill
from tabletop.lowgood.contest.state import Challenge, Entity, Pool, State
from tabletop.setups import find
from tabletop.wording import percent


def describe(state: State, action: Action, rules: Rules) -> str:
    match action:
        case Try(name):
            return next(_stakes(state, c, rules) for c in state.challenges if c.name == name)
        case Concede():
            return "stops here" if len(state.entities) == 1 else f"{state.rival.name} wins"
        case Done():
            return f"on to {state.entity.name}"
        case Shift():
            return f"next roll {calls.shifted(state, action):+}; or type a number after it"
        case Rule(verb, what, who) if not action.by:
            entity = state.named(who)
            if verb in ("improve", "train"):
                return f"to {calls.raised(entity.skills[what], action, 1, rules)}"
            if isinstance(pool := entity.pools[what], Pool):
                return f"to {pool.hp + (1 if verb == 'mend' else pool.hp.missing)}"
    return ""


def _stakes(state: State, challenge: Challenge, rules: Rules) -> str:
    own = _totals(_skill(state.entity, challenge.skill, rules), state.modifier)
    against, skill = challenge.against, challenge.skill
    if isinstance(against, int):
        other = range(against, against + 1)
        win = 1 - _above(other, own)
        prize = "wins the contest" if challenge.decisive else "pass"
        text = f"{skill} against {against}: {percent(win)} {prize}"
    else:
        other = _totals(_skill(state.rival, against or skill, rules), 0)
        text = f"{skill}{f' against {against}' if against else ''}: "
        text += f"{percent(_above(own, other))} win"
    if not (lose := _above(other, own)):
        return f"{text}, no risk"
    risk = f"{percent(lose)} lose up to {other[-1] - own[0]} {challenge.pool}"
    return f"{text}, {risk}" + (", deadly" if challenge.deadly else "")


def _skill(entity: Entity, name: str, rules: Rules) -> Skill:
    return entity.skills.get(find(name, entity.skills) or name, rules.untrained)


def _totals(skill: Skill, modifier: int) -> range:
    score = skill.score + modifier
    return range(score + bool(skill.die), score + skill.die + 1)


def _above(one: range, other: range) -> Fraction:
    ways = sum(min(max(total - other[0], 0), len(other)) for total in one)
    return Fraction(ways, len(one) * len(other))
