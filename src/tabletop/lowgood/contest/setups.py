"""Who contends, and over what."""

from collections.abc import Iterator

from tabletop import record
from tabletop._internal.text import is_name
from tabletop.lowgood.contest import resolution, rounds
from tabletop.lowgood.contest.resolution import Turn
from tabletop.lowgood.contest.rules import Rules, Skill
from tabletop.lowgood.contest.state import Challenge, Entity, Pool, State
from tabletop.lowgood.d20.checks import roster_faults
from tabletop.setups import find, name_faults, quote, suggest

MAX_ENTRIES = 100


def _entity(name: str, swords: Skill, trade: Skill, speech: Skill) -> Entity:
    skills = {"swords": swords, "trade": trade, "speech": speech}
    return Entity(name, skills, {"health": "swords", "wealth": "trade", "reputation": "speech"})


@record(kw_only=True, cache_hash=True)
class Setup:
    """`a` acts first. With `alone`, there is no `b`, and every challenge has a fixed target."""

    a: Entity = _entity("Knight", Skill(8, 5), Skill(4, 2), Skill(6, 3))
    """The entity whose win or loss the outcome is."""
    b: Entity = _entity("Merchant", Skill(6, 3), Skill(8, 4), Skill(8, 3))
    """Its rival."""
    alone: bool = False
    """Whether `a` has no rival."""
    challenges: tuple[Challenge, ...] = (
        Challenge("duel", "swords", "health"),
        Challenge("bargain", "trade", "wealth"),
        Challenge("debate", "speech", "reputation"),
    )
    """What either of them can try."""
    referee: bool = False
    """Whether a referee has a say after each attempt."""


def check_setup(setup: Setup, rules: Rules) -> Iterator[str]:
    sides = {"a": setup.a} if setup.alone else {"a": setup.a, "b": setup.b}
    for fault in roster_faults({path: [(entity.name, 1)] for path, entity in sides.items()}):
        yield fault.replace("[1].name", ".name", 1)
    yield from name_faults("challenges", [each.name for each in setup.challenges], MAX_ENTRIES)
    for path, entity in sides.items():
        yield from (f"{path}.{fault}" for fault in _entity_faults(entity, rules))
    skills = [name for entity in sides.values() for name in entity.skills][: 2 * MAX_ENTRIES]
    for place, each in enumerate(setup.challenges[:MAX_ENTRIES], 1):
        for path, fault in challenge_faults(each, skills, setup.alone):
            yield f"challenges[{place}]{path}: {fault}"


def challenge_faults(each: Challenge, skills: list[str], alone: bool) -> Iterator[tuple[str, str]]:
    for skill in (each.skill, each.against):
        if isinstance(skill, str) and not find(skill, skills):
            yield "", f"Nobody has the skill {quote(skill)}. {suggest(skill, skills)}"
    if not is_name(each.pool):
        yield ".pool", f"{quote(each.pool)} must be 1 to 40 letters."
    if not isinstance(each.against, int) and (alone or each.decisive):
        yield ".against", "Alone, or to be decisive, it needs a number."


def _entity_faults(entity: Entity, rules: Rules) -> Iterator[str]:
    for path, names in (("skills", entity.skills), ("pools", entity.pools)):
        yield from name_faults(path, list(names), MAX_ENTRIES) if names else ()
    for name, pool in list(entity.pools.items())[:MAX_ENTRIES]:
        skill = pool.skill if isinstance(pool, Pool) else pool
        if not find(skill, entity.skills):
            yield f"pools.{name}: {quote(skill)} is not a skill. {suggest(skill, entity.skills)}"
        is_spare = find(name, rules.spare_pools)
        if isinstance(pool, Pool) and not ((pool.hp or is_spare) and pool.hp.in_bounds):
            yield f"pools.{name}: It needs from 1 HP to its maximum. Let it recover first."


def check_state(state: State, rules: Rules) -> Iterator[str]:
    size = len(state.entities)
    if not 0 <= state.acting < size:
        yield f"acting: There is no entity {state.acting} among {size}."
    if size < 2 and any(not isinstance(each.against, int) for each in state.challenges):
        yield "entities: A challenge needs a rival, and there is none."
    if len({each.name for each in state.challenges}) < len(state.challenges):
        yield "challenges: Two have the same name."


def start(setup: Setup, turn: Turn) -> State:
    sides = (setup.a,) if setup.alone else (setup.a, setup.b)
    entities = tuple(resolution.ready(entity, turn) for entity in sides)
    return rounds.carry_on(State(entities, setup.challenges, refereed=setup.referee), turn)
