"""`miru.fight`: one fight as a game of its own, on the whole game's rules and code."""

from collections.abc import Iterator, Mapping

from attrs import field

from tabletop import (
    FrozenMap,
    Game,
    Gauge,
    Outcome,
    Ruleset,
    Term,
    cached,
    evolve,
    keeping_rules,
    record,
)
from tabletop._internal.text import slug
from tabletop.miru import (
    bots,
    combat,
    hints,
    invariants,
    measures,
    objections,
    panels,
    procedures,
    prompts,
    sheet,
    spelling,
)
from tabletop.miru.actions import Escape, FightAction, Use
from tabletop.miru.checks import check_rules
from tabletop.miru.content import BOOK
from tabletop.miru.ids import EnemyId, Items, SkillId, counts
from tabletop.miru.rules import Enemy, Rules
from tabletop.miru.scenes import ONE_OFFS
from tabletop.miru.sheet import Turn
from tabletop.miru.state import Fight, Foe, Hero, State
from tabletop.schema import Count, Positive

__all__ = ["RULESET", "Setup", "game", "legal_actions", "outcome", "start", "step"]


@record(kw_only=True, cache_hash=True)
class Setup:
    """A hero given in full as `hero`, or made from `hp`, `ep`, `items` and `skills`."""

    enemy: EnemyId | Enemy = "buster_t5"
    """An id, or a stat block."""
    enemy_hp: Positive | None = None
    """Its HP at the start, if not full."""
    can_escape: bool = True
    """False for an enemy that bars the way."""
    hero: Hero | None = None
    """A whole character sheet, in place of `hp`, `ep`, `items` and `skills`."""
    hp: Positive | None = None
    """The hero's HP at the start."""
    ep: Count | None = None
    """The hero's EP at the start."""
    items: Items = field(default=FrozenMap(), converter=counts)
    """The bag, as counts by id."""
    skills: FrozenMap[SkillId, Count] = field(default=FrozenMap(), converter=counts)
    """Each skill known, with its successful trainings."""


def _hero(setup: Setup, rules: Rules) -> Hero:
    if setup.hero:
        return setup.hero
    hero = sheet.new_hero("Wanderer", setup.items, rules)
    return evolve(
        hero,
        hp=hero.hp if setup.hp is None else Gauge(setup.hp, hero.hp.maximum),
        ep=hero.ep if setup.ep is None else Gauge(setup.ep, hero.ep.maximum),
        skills=FrozenMap({**hero.skills, **setup.skills}),
    )


def _check_setup(setup: Setup, rules: Rules) -> Iterator[str]:
    if setup.hero and (setup.hp or setup.ep is not None or setup.items or setup.skills):
        yield "hero: A hero given in full leaves no room for hp, ep, items or skills beside it."
    if isinstance(setup.enemy, Enemy) and setup.enemy.one_off in ONE_OFFS:
        yield f"enemy.one_off: {setup.enemy.one_off!r} is for scenes only."
    hero, path = _hero(setup, rules), "hero." if setup.hero else ""
    for name, gauge, least in (("hp", hero.hp, 1), ("ep", hero.ep, 0)):
        if not least <= gauge.value <= gauge.maximum:
            yield f"{path}{name}: {gauge.value} is not between {least} and {gauge.maximum}."
    for skill, hits in hero.skills.items():
        if not 0 <= hits <= rules.combat.mastery:
            yield f"{path}skills.{skill}: {hits} is not between 0 and {rules.combat.mastery}."
    held: Mapping[str, int] = {"bits": hero.bits, **hero.bag}
    yield from (f"hero: {count} {name} is negative." for name, count in held.items() if count < 0)


@cached
def _face_to_face(setup: Setup, rules: Rules) -> Fight:
    enemy = setup.enemy
    if isinstance(enemy, str):
        foe = Foe.of(enemy, rules.enemies[enemy])
    else:
        foe = Foe.of(slug(enemy.name), enemy)
    if setup.enemy_hp:
        foe = evolve(foe, hp=Gauge(setup.enemy_hp, max(setup.enemy_hp, foe.hp.maximum)))
    return Fight(_hero(setup, rules), foe, cornered=not setup.can_escape)


def _start(setup: Setup, turn: Turn) -> Fight:
    return combat.begin(_face_to_face(setup, turn.rules), turn)


def _legal_actions(fight: Fight, rules: Rules) -> tuple[FightAction, ...]:
    return () if fight.over else combat.options(fight, rules)


def _possible_actions(setup: Setup, rules: Rules) -> Iterator[FightAction]:
    """The hero gains no weapon and no skill until the fight is over."""
    hero = _hero(setup, rules)
    for move in spelling.every_move(rules):
        is_held = isinstance(move, Escape) or move.weapon is None or move.weapon in hero.bag
        is_known = not isinstance(move, Use) or move.skill in hero.skills
        if is_held and is_known and spelling.is_ever_offered(move, rules):
            yield move


def _outcome(fight: Fight) -> Outcome | None:
    if not fight.over:
        return None
    return Outcome("loss" if not fight.hero.hp else "escaped" if fight.escaped else "win")


def _settle(before: Fight, after: Fight, turn: Turn, ends_turn: bool) -> Fight:
    was_down_already = not before.enemy.hp and not after.enemy.hp
    return after if was_down_already else combat.settle(after, turn, ends_turn)


def _turn_is_open(fight: Fight) -> bool:
    return not fight.over


def _glossary(rules: Rules) -> Iterator[Term]:
    from tabletop.miru import glossary

    return glossary.of_a_fight(rules)


RULESET: Ruleset[Fight, FightAction, Rules] = Ruleset(
    name="miru.fight",
    title="MIRU fight",
    summary="One fight from MIRU.",
    version=2,
    upgrades={1: keeping_rules({"revision": 1})},
    rules=BOOK,
    state=Fight,
    setup=Setup(
        enemy="buster_t7",
        hp=14,
        items={"hunting_knife": 1, "solar_taser": 1, "leather_jacket": 1},
        skills={"ts1": 2},
    ),
    start=_start,
    legal_actions=_legal_actions,
    step=combat.act,
    outcome=_outcome,
    settle=_settle,
    turn_is_open=_turn_is_open,
    prompt=prompts.fight_prompt,
    panels=panels.fight_panels,
    concerns=panels.move_concerns,
    glossary=_glossary,
    describe=hints.describe_move,
    objection=objections.move_objection,
    out_of_reach=objections.moves_out_of_reach,
    every_action=spelling.every_move,
    possible_actions=_possible_actions,
    read_action=spelling.read_move,
    check_rules=check_rules,
    check_setup=_check_setup,
    measures=measures.OF_A_FIGHT,
    tallies=measures.TALLIES_OF_A_FIGHT,
    bots=bots.IN_FIGHTS,
    invariants=invariants.IN_FIGHTS,
    procedures=procedures,
    effects=ONE_OFFS,
)

game, start, legal_actions, step, outcome = Game(RULESET).functions()


def within(state: State) -> tuple[Ruleset[Fight, FightAction, Rules], Fight] | None:
    return (RULESET, fight) if (fight := state.fight) else None
