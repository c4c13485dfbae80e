"""Entities, what they can attempt, and where a contest stands."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, Literal, cast

from attrs import field

from tabletop import FrozenMap, Gauge, UnknownName, evolve, record
from tabletop.lowgood.contest.rules import Skill
from tabletop.schema import Count, IdOf, Signed
from tabletop.setups import find, quote

HEALTH = "health"
Ending = Literal["win", "loss", "done"]

if TYPE_CHECKING:
    _Skill = Skill
else:  # What the reader of setups lets through to `_skills`.
    _Skill = int | str | Skill


@record
class Pool:
    """HP of one kind, and the skill that its maximum comes from."""

    skill: str
    hp: Gauge


def _skills(given: Mapping[str, Skill | str | int]) -> FrozenMap[str, Skill]:
    if type(given) is FrozenMap and {*map(type, given.values())} == {Skill}:
        return cast("FrozenMap[str, Skill]", given)
    return FrozenMap(
        {n: s if isinstance(s, Skill) else Skill.parse(str(s)) for n, s in given.items()}
    )


def _pools(given: Mapping[str, str | Pool]) -> FrozenMap[str, str | Pool]:
    return given if type(given) is FrozenMap else FrozenMap(given)


@record(cache_hash=True)
class Entity:
    """Skills may be given as text. A pool that names only its skill is made when first needed."""

    name: str
    skills: FrozenMap[str, _Skill] = field(default=FrozenMap(), converter=_skills)
    """Each skill's die and score, such as d6+4."""
    pools: FrozenMap[str, str | Pool] = field(default=FrozenMap(), converter=_pools)
    """Each pool of HP, with the skill that its size comes from."""
    turns_to_miss: Count = field(default=0, kw_only=True)
    """How many of its turns pass before it acts again."""
    tags: tuple[str, ...] = field(default=(), kw_only=True)

    @property
    def is_dead(self) -> bool:
        return self.hp(HEALTH) == 0

    def hp(self, pool: str) -> int | None:
        """What is left in a pool, or None if it has not been made."""
        made = self.pools.get(find(pool, self.pools) or pool)
        return made.hp.value if isinstance(made, Pool) else None


@record
class Challenge:
    """Something to attempt with a skill, at the risk of a pool.

    It is `against` a fixed target or the other's skill, by default the same one. Meeting the
    target of a `decisive` challenge wins the contest.
    """

    name: str
    skill: str
    """The skill that is rolled."""
    pool: str
    """The pool from which the loser pays."""
    against: Signed | str | None = None
    """A fixed target, or the skill that the other answers with."""
    deadly: bool = False
    """Whether the loser also pays in health."""
    decisive: bool = False
    """Whether meeting its target wins the contest."""
    one_off: Annotated[str, IdOf("effects")] | None = field(default=None, kw_only=True)
    """A variant's effect, which runs after each attempt, however it went."""
    tags: tuple[str, ...] = field(default=(), kw_only=True)


@record(kw_only=True)
class Use:
    """What a one-off effect is told. The `target` is the rival or, alone, `who` again."""

    who: Entity
    target: Entity
    challenge: Challenge
    margin: int
    """By how much the roll beat what it was against; negative if it fell short."""


@record
class State:
    """The entities take turns. While `ruling`, the referee may make calls."""

    entities: tuple[Entity, ...]
    challenges: tuple[Challenge, ...]
    acting: int = 0
    refereed: bool = False
    ruling: bool = False
    ending: Ending | None = None
    modifier: int = field(default=0, kw_only=True)
    """What the referee adds to the roll of the next attempt."""

    @property
    def entity(self) -> Entity:
        """The one whose turn it is."""
        return self.entities[self.acting]

    @property
    def rival(self) -> Entity:
        """The other or, alone, the same one."""
        return self.entities[self.acting - 1]

    def named(self, name: str) -> Entity:
        """The entity of that name, or else UnknownName."""
        for entity in self.entities:
            if entity.name == name:
                return entity
        raise UnknownName(f"{quote(name)} is not in the contest.")

    def with_entity(self, entity: Entity) -> "State":
        """The state with a changed entity put back, by its name."""
        old = self.named(entity.name)
        return evolve(self, entities=tuple(entity if e is old else e for e in self.entities))
