"""`bitparty.duel`: one hero's turn against one enemy, on the whole game's rules and code."""

from collections.abc import Iterator

from tabletop import (
    Bag,
    Game,
    Gauge,
    Outcome,
    Ruleset,
    cached,
    evolve,
    keeping_rules,
    record,
)
from tabletop.bitparty import (
    bots,
    combat,
    death,
    glossary,
    hints,
    invariants,
    measures,
    movement,
    objections,
    possible,
    procedures,
    prompts,
    setups,
    sheet,
    spellings,
    view,
)
from tabletop.bitparty.actions import Attack, DuelAction, Eat, End, Take
from tabletop.bitparty.checks import check_rules
from tabletop.bitparty.content import BOOK
from tabletop.bitparty.events import Told
from tabletop.bitparty.rules import AbilityId, ClassId, EnemyId, Reach, Rules, TimeId
from tabletop.bitparty.sheet import Turn
from tabletop.bitparty.state import Duel, Foe, Hero, Stats
from tabletop.grids import Square
from tabletop.schema import Count, Positive

__all__ = ["RULESET", "Setup", "game", "legal_actions", "outcome", "start", "step"]

_BASIC, _SPECIAL, _END = Attack(), Attack(special=True), End()


@record(kw_only=True, cache_hash=True)
class Setup:
    """One hero, and the enemy before them."""

    hero: ClassId | Hero = "swordsman"
    """A class, or a whole sheet."""
    level: Positive | None = None
    """In place of the sheet's."""
    health: Positive | None = None
    """In place of the sheet's."""
    energy: Count | None = None
    """In place of the sheet's."""
    food: Count | None = None
    """The raw food in the bag, in place of the sheet's."""
    abilities: tuple[AbilityId, ...] | None = None
    """In place of the sheet's."""
    enemy: EnemyId = "rabbid_rabbit"
    enemy_stats: Stats | None = None
    """Left out, they are rolled at the start."""
    distance: Reach = 1
    """The tiles from the hero to the enemy, in a straight line."""
    time: TimeId = "noon"
    """The time of day."""


@cached
def _face_to_face(setup: Setup, rules: Rules) -> Duel:
    hero = setup.hero
    if isinstance(hero, str):
        hero = sheet.new_hero(rules.classes[hero].name, hero, rules)
    hero = evolve(hero, level=setup.level or hero.level)
    hero = sheet.with_abilities(
        hero, hero.abilities if setup.abilities is None else setup.abilities, rules
    )
    hero = evolve(
        hero,
        health=Gauge(setup.health or hero.health.value, hero.health.maximum),
        energy=hero.energy if setup.energy is None else Gauge(setup.energy, hero.energy.maximum),
        bag=hero.bag if setup.food is None else Bag({**hero.bag, "food": setup.food}),
    )
    place = Square(hero.place.column + setup.distance, hero.place.row)
    return Duel(hero, Foe(setup.enemy, place, setup.enemy_stats), setup.time)


def _check_setup(setup: Setup, rules: Rules) -> Iterator[str]:
    hero, stats = _face_to_face(setup, rules).hero, setup.enemy_stats
    yield from setups.sheet_faults(hero, rules)
    if hero.role is None or not hero.alive:
        yield "hero: The sheet must have a role, and some health."
    elif not (reach := movement.range_of(hero, rules)) >= setup.distance >= 1:
        yield f"distance: {setup.distance} is not between 1 and the hero's range, which is {reach}."
    if stats and not (
        stats.health and stats.health.in_bounds and min(stats.atk, stats.defence) >= 0
    ):
        yield "enemy_stats: No stat is negative, and health is from 1 to its maximum."


def _start(setup: Setup, turn: Turn) -> Duel:
    return combat.engage(_face_to_face(setup, turn.rules), turn)


def _legal_actions(duel: Duel, rules: Rules) -> tuple[DuelAction, ...]:
    hero = duel.hero
    if duel.spoils:
        return combat.spoil_options(duel.spoils)
    if duel.left or not hero.alive or not duel.enemy.alive:
        return ()
    rest = (*sheet.meal_options(hero, rules), _END) if hero.bag else (_END,)
    if duel.attacked:
        return rest
    can_pay = hero.energy.value >= sheet.special_cost(hero, rules)
    return (_BASIC, _SPECIAL, *rest) if can_pay else (_BASIC, *rest)


def _step(duel: Duel, action: DuelAction, turn: Turn) -> Duel:
    if isinstance(action, Attack):
        return _attack(duel, action.special, turn)
    if isinstance(action, End):
        turn.emit(Told(f"{duel.hero.name} walks away."))
        return evolve(duel, left=True)
    if isinstance(action, Take) and duel.spoils:
        hero, spoils = combat.take(duel.hero, duel.spoils, action, turn)
        return _count_the_dead(duel, evolve(duel, hero=hero, spoils=spoils), turn)
    if isinstance(action, Eat):
        hero = sheet.eat(duel.hero, action.food, duel.time, turn)
        return _count_the_dead(duel, evolve(duel, hero=hero), turn)
    return evolve(duel, hero=sheet.cook(duel.hero, turn))


def _attack(duel: Duel, special: bool, turn: Turn) -> Duel:
    if special:
        duel = evolve(duel, hero=sheet.spend(duel.hero, sheet.special_cost(duel.hero, turn.rules)))
    return _settle(duel, combat.strike(duel, special, turn), turn, ends_turn=True)


def _turn_is_open(duel: Duel) -> bool:
    return duel.hero.alive and duel.enemy.alive and not (duel.spoils or duel.left or duel.attacked)


def _settle(before: Duel, after: Duel, turn: Turn, ends_turn: bool) -> Duel:
    """The whole duel is one turn, so what would end it counts as an attack: the enemy replies."""
    duel = _count_the_dead(before, after, turn)
    if not (ends_turn and duel.enemy.alive):
        return duel
    if duel.hero.alive and not duel.left:
        duel = _count_the_dead(duel, combat.reply(duel, turn), turn)
    return evolve(duel, attacked=True) if turn.rules.options.one_attack_a_turn else duel


def _count_the_dead(before: Duel, duel: Duel, turn: Turn) -> Duel:
    if duel is before or (duel.hero.alive and duel.enemy.alive):
        return duel
    is_kill = not duel.enemy.alive and before.enemy.alive
    if is_kill:
        combat.announce_kill(duel.enemy, duel.hero.name, turn)
    if not duel.hero.alive and before.hero.alive:
        duel = evolve(duel, hero=death.last_breath(duel.hero, turn))
        if not duel.hero.alive:
            death.announce(duel.hero, turn)
            return evolve(duel, spoils=None)
    if is_kill and duel.hero.alive and not duel.left:
        return evolve(duel, spoils=combat.spoils_of(duel, turn))
    return duel


def _outcome(duel: Duel) -> Outcome | None:
    if not duel.hero.alive:
        return Outcome("loss")
    if duel.left:
        return Outcome("escaped")
    return None if duel.spoils or duel.enemy.alive else Outcome("win")


def _actor(duel: Duel) -> str:
    return duel.hero.name


_PAID_FIRE = {id: {"fire_cost": 2} for id in ("archer", "sensei", "light_mage")}

RULESET: Ruleset[Duel, DuelAction, Rules] = Ruleset(
    name="bitparty.duel",
    title="Bitparty duel",
    summary="One hero's turn against one enemy, from Bitparty.",
    version=2,
    upgrades={1: keeping_rules({"classes": _PAID_FIRE})},
    rules=BOOK,
    state=Duel,
    setup=Setup(),
    start=_start,
    legal_actions=_legal_actions,
    possible_actions=possible.in_a_duel,
    step=_step,
    outcome=_outcome,
    settle=_settle,
    turn_is_open=_turn_is_open,
    actor=_actor,
    prompt=prompts.duel_prompt,
    panels=view.duel_panels,
    glossary=glossary.duel_glossary,
    describe=hints.describe_in_duel,
    objection=objections.duel_objection,
    out_of_reach=objections.out_of_reach_in_duel,
    read_action=spellings.read_in_duel,
    concerns=view.concerns_in_duel,
    check_rules=check_rules,
    check_setup=_check_setup,
    measures=measures.IN_DUELS,
    tallies=measures.TALLIES_IN_DUELS,
    bots=bots.IN_DUELS,
    invariants=invariants.IN_DUELS,
    procedures=procedures,
)

game, start, legal_actions, step, outcome = Game(RULESET).functions()
