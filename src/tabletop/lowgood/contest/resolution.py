"""Rolling a skill against a target or a rival, and what the loser pays."""

import tabletop
from tabletop import Gauge, InvalidValue, evolve, procedure
from tabletop._internal.text import fold, id_among
from tabletop.lowgood.contest.events import Compared, PoolChanged, PoolMade, Told
from tabletop.lowgood.contest.rules import Rules, Skill
from tabletop.lowgood.contest.state import HEALTH, Entity, Pool
from tabletop.setups import find

Turn = tabletop.Turn[Rules]

HOUSE_RULE = "a house rule"
_DEADLY = Told("It was deadly.")
_NOT_DEADLY = Told("It was deadly, but too slight to cost health.")


@procedure
def skill_roll(entity: Entity, skill: str, turn: Turn) -> int:
    """Wounds make no difference to it."""
    known = entity.skills[skill]
    return known.score + (turn.die(known.die, skill, entity.name) if known.die else 0)


@procedure
def pool_size(entity: Entity, pool: str, skill: Skill, turn: Turn) -> int:
    """The pool's maximum."""
    return max(1, skill.die // 2 + skill.score)


@procedure
def damage(entity: Entity, pool: str, margin: int, turn: Turn) -> int:
    """What the loser pays from the pool, having fallen short by that margin."""
    return margin


@procedure
def deadly_loss(entity: Entity, damage: int, health: Gauge, turn: Turn) -> int:
    """What a deadly action takes from health, on top of the damage to its own pool."""
    deadly = turn.rules.options.deadly
    return (
        health.maximum // 2
        if deadly == "half_maximum"
        else (damage + (deadly != "half_damage")) // 2
    )


def _with_skill(entity: Entity, skill: str, turn: Turn) -> tuple[Entity, str]:
    if skill in entity.skills:
        return entity, skill
    if known := find(skill, entity.skills):
        return entity, known
    return evolve(entity, skills=entity.skills.set(skill, turn.rules.untrained)), skill


def _with_pool(
    entity: Entity, pool: str, skill: str | None, turn: Turn
) -> tuple[Entity, str, Pool]:
    """A new pool comes from the skill that it names, or else this one; a required one, the best."""
    if pool not in entity.pools:
        pool = find(pool, entity.pools) or find(pool, turn.rules.required_pools) or pool
    made = entity.pools.get(pool)
    if isinstance(made, Pool):
        return entity, pool, made
    if skill and find(pool, turn.rules.required_pools):
        skill = None
    why = "the skill in use" if skill else "the best skill"
    entity, skill = _with_skill(entity, made or skill or _best_skill(entity, pool), turn)
    size = pool_size(entity, pool, entity.skills[skill], turn)
    if not made:
        turn.emit(PoolMade(entity.name, pool, size, skill, why))
    made = Pool(skill, Gauge(size, size))
    return evolve(entity, pools=entity.pools.set(pool, made)), pool, made


def _best_skill(entity: Entity, default: str) -> str:
    skills = entity.skills
    return max(
        sorted(skills), key=lambda id: skills[id].die // 2 + skills[id].score, default=default
    )


def ready(entity: Entity, turn: Turn) -> Entity:
    """The entity with health, wealth, reputation and every pool that it names."""
    for pool in dict.fromkeys((*turn.rules.required_pools, *entity.pools)):
        entity, _, _ = _with_pool(entity, pool, None, turn)
    return entity


def _change(
    entity: Entity, pool: str, skill: str | None, amount: int, turn: Turn, cause: str = ""
) -> Entity:
    entity, pool, made = _with_pool(entity, pool, skill, turn)
    hp = made.hp + amount
    if hp.value != made.hp.value:
        tell(entity.name, pool, hp.value - made.hp.value, hp.value, cause, turn)
    return evolve(entity, pools=entity.pools.set(pool, Pool(made.skill, hp)))


def tell(who: str, pool: str, change: int, left: int, cause: str, turn: Turn) -> None:
    turn.emit(PoolChanged(who, pool, change, left, cause=cause))
    if not left and fold(pool) == HEALTH:
        turn.emit(Told(f"{who} dies."))


def _suffer(entity: Entity, pool: str, skill: str, margin: int, deadly: bool, turn: Turn) -> Entity:
    lost = max(0, damage(entity, pool, margin, turn))
    entity = _change(entity, pool, skill, -lost, turn, cause=skill)
    if not deadly or fold(pool) == HEALTH:
        return entity
    entity, _, health = _with_pool(entity, HEALTH, None, turn)
    wound = deadly_loss(entity, lost, health.hp, turn)
    turn.emit(_DEADLY if wound else _NOT_DEADLY)
    return _change(entity, HEALTH, None, -wound, turn, cause=skill)


def attempt(
    entity: Entity, skill: str, target: int, pool: str, turn: Turn, *, deadly: bool = False
) -> tuple[Entity, bool]:
    """Meet a fixed target, or lose the shortfall from a pool."""
    entity, margin = against_target(entity, skill, target, pool, deadly, turn)
    return entity, margin >= 0


def against_target(
    entity: Entity, skill: str, target: int, pool: str, deadly: bool, turn: Turn, modifier: int = 0
) -> tuple[Entity, int]:
    entity, skill = _with_skill(entity, skill, turn)
    total, rolled = skill_roll(entity, skill, turn) + modifier, (entity.skills[skill],)
    turn.emit(Compared(entity.name, total, "", target, skills=rolled, modifier=modifier))
    if total < target:
        entity = _suffer(entity, pool, skill, target - total, deadly, turn)
    return entity, total - target


def oppose(
    entity: Entity,
    skill: str,
    other: Entity,
    pool: str,
    turn: Turn,
    *,
    other_skill: str | None = None,
    deadly: bool = False,
    modifier: int = 0,
) -> tuple[Entity, Entity, int]:
    """Both roll, the first with any modifier, and the loser pays. Also gives the first's margin."""
    other, other_skill = _with_skill(other, other_skill or skill, turn)
    entity, skill = _with_skill(entity, skill, turn)
    total = skill_roll(entity, skill, turn) + modifier
    against = skill_roll(other, other_skill, turn)
    rolled = entity.skills[skill], other.skills[other_skill]
    turn.emit(Compared(entity.name, total, other.name, against, skills=rolled, modifier=modifier))
    if total > against:
        other = _suffer(other, pool, other_skill, total - against, deadly, turn)
    elif total < against:
        entity = _suffer(entity, pool, skill, against - total, deadly, turn)
    return entity, other, total - against


def hurt(entity: Entity, pool: str, turn: Turn, amount: int) -> Entity:
    """Lose that much of a pool. One that the entity lacks is made first, from its best skill."""
    if amount < 0:
        raise InvalidValue(f"Nobody can lose {amount} HP.")
    return _change(entity, pool, None, -amount, turn, cause=HOUSE_RULE)


def recover(entity: Entity, pool: str, turn: Turn, amount: int | None = None) -> Entity:
    """Regain that much of a pool, or all of it."""
    if amount is not None and amount < 0:
        raise InvalidValue(f"Nobody can recover {amount} HP.")
    known = [*entity.pools, *turn.rules.required_pools]
    entity, pool, made = _with_pool(entity, id_among(pool, known, "pool"), None, turn)
    return _change(entity, pool, None, made.hp.missing if amount is None else amount, turn)


def improve(entity: Entity, skill: str, to: Skill, turn: Turn) -> Entity:
    """Set a skill, old or new. The pools that come from it grow, and keep their damage."""
    skill = find(skill, entity.skills) or skill
    entity = evolve(entity, skills=entity.skills.set(skill, to))
    turn.emit(Told(f"The {skill} of {entity.name} is now {to}."))
    for name, pool in entity.pools.items():
        if isinstance(pool, Pool) and fold(pool.skill) == fold(skill):
            entity = _resized(entity, name, pool.hp, skill, turn)
    return entity


def rebase(entity: Entity, pool: str, skill: str, turn: Turn) -> Entity:
    """Size a pool, old or new, by another of the entity's skills. It keeps its damage."""
    old = entity.pools.get(pool)
    entity = _resized(entity, pool, old.hp if isinstance(old, Pool) else Gauge(1, 1), skill, turn)
    size = _with_pool(entity, pool, None, turn)[2].hp.maximum
    turn.emit(PoolMade(entity.name, pool, size, skill, "by the referee's call"))
    return entity


def _resized(entity: Entity, pool: str, old: Gauge, skill: str, turn: Turn) -> Entity:
    size = pool_size(entity, pool, entity.skills[skill], turn)
    hp = Gauge(old.value and max(1, size - old.missing), size)
    return evolve(entity, pools=entity.pools.set(pool, Pool(skill, hp)))
