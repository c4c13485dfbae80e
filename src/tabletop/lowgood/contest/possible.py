"""All that a contest can offer from one setup, but for names that a referee makes up in play."""

from collections.abc import Iterator

from tabletop.lowgood.contest.actions import Action, Concede, Done, Rule, Shift, Try
from tabletop.lowgood.contest.rules import Rules
from tabletop.lowgood.contest.setups import Setup
from tabletop.lowgood.contest.state import HEALTH, Entity
from tabletop.setups import find


def possible_actions(setup: Setup, rules: Rules) -> Iterator[Action]:
    yield from (Try(each.name) for each in setup.challenges)
    yield Concede()
    if not setup.referee:
        return
    yield from (Done(), Shift(1), Shift(-1))
    for entity in (setup.a,) if setup.alone else (setup.a, setup.b):
        for pool in _pools(entity, setup, rules):
            yield from (Rule("mend", pool, entity.name), Rule("restore", pool, entity.name))
        for skill in _skills(entity, setup, rules):
            yield from (Rule("improve", skill, entity.name), Rule("train", skill, entity.name))


def _pools(entity: Entity, setup: Setup, rules: Rules) -> list[str]:
    """Its own, and those that are made when a challenge first takes from them."""
    own = [*entity.pools, *rules.required_pools]
    at_risk = [*(each.pool for each in setup.challenges), HEALTH]
    return own + [pool for pool in at_risk if not find(pool, own)]


def _skills(entity: Entity, setup: Setup, rules: Rules) -> list[str]:
    """Its own, and those that it may use untrained. With none, its first pool names one."""
    own = list(entity.skills or rules.required_pools[:1])
    used = [skill for each in setup.challenges for skill in (each.skill, each.against)]
    return own + [skill for skill in used if isinstance(skill, str) and not find(skill, own)]
