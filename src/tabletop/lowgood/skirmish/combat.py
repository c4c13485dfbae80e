"""A skirmish's turn: an attack, or any other action as a test."""

from collections.abc import Sequence

from tabletop import Gauge, InvalidValue, cached, evolve, procedure
from tabletop.lowgood.d20 import attacks, one_offs, rounds
from tabletop.lowgood.d20.actions import Action, Attack, Deed, Try, an_attack
from tabletop.lowgood.d20.attacks import Blow
from tabletop.lowgood.d20.events import NEEDS_A_REFEREE
from tabletop.lowgood.d20.state import Fighter, Terms
from tabletop.lowgood.skirmish import characters
from tabletop.lowgood.skirmish.characters import Turn
from tabletop.lowgood.skirmish.rules import Rules
from tabletop.lowgood.skirmish.state import Sheet, State


def attack(
    attacker: Fighter, target: Fighter, turn: Turn, *, modifier: int = 0, extra_dice: int = 0
) -> Fighter:
    """The target after an attack."""
    return attacks.strike(
        Blow(attacker, target, attacker.damage, Terms(modifier, extra_dice)), turn
    )


def level_up(fighter: Fighter, sheet: Sheet, turn: Turn) -> tuple[Fighter, Sheet]:
    """A level, with whatever the faction and the class give for one."""
    sheet = characters.vetted(sheet, turn.rules)
    backgrounds = characters.backgrounds(sheet, turn.rules)
    more = sum(each.hp_per_level for each in backgrounds)
    hp = Gauge(fighter.hp.value and fighter.hp.value + more, fighter.hp.maximum + more)
    to_hit = fighter.to_hit + sum(each.to_hit_per_level for each in backgrounds)
    return evolve(fighter, hp=hp, to_hit=to_hit), evolve(sheet, level=sheet.level + 1)


@cached
def _tries(faction: str | None, character_class: str | None, rules: Rules) -> tuple[Try, ...]:
    return tuple(map(Try, characters.testable(faction, character_class, rules)))


def _options(state: State, rules: Rules) -> Sequence[Action]:
    fighter = state.fight.fighter
    blows = [an_attack(foe.name) for foe in state.fight.foes_of(fighter)]
    sheet = state.sheets.get(fighter.name)
    tries = _tries(sheet.faction, sheet.character_class, rules) if sheet else ()
    aimed = one_offs.aimed(tries, rules.skills, state.fight) if rules.skills else tries
    return (*blows, *aimed, rounds.WAIT)


@procedure
def initiative(state: State, fighter: Fighter, turn: Turn) -> int:
    """Asked once for each fighter. The highest acts first, and equals keep the setup's order."""
    return 0


@procedure
def start_of_fight(state: State, turn: Turn) -> State:
    """Nothing happens here by the book."""
    return state


@procedure
def start_of_turn(state: State, turn: Turn) -> State:
    """The turn is that of `state.fight.fighter`, who may be about to miss it."""
    return state


@procedure
def perform(state: State, action: Deed, terms: Terms, turn: Turn) -> State:
    """The acting fighter's attack or test, with its one-offs. The turn passes afterwards."""
    if isinstance(action, Attack):
        return _attack(state, action, terms, turn)
    if isinstance(action, Try):
        return _test(state, action, terms, turn)
    raise InvalidValue(f"Nobody can {action} in a skirmish, where magic is tried.")


def _attack(state: State, action: Attack, terms: Terms, turn: Turn) -> State:
    fight = state.fight
    fighter, target = fight.fighter, fight.named(action.target)
    struck = attacks.strike(Blow(fighter, target, fighter.damage, terms).within(fight), turn)
    if struck is target:
        return state
    state = state.with_fighter(struck)
    if fighter.one_off:
        return one_offs.run(fighter.one_off, fight, state, action.how, action.target, turn)
    return state


def _test(state: State, action: Try, terms: Terms, turn: Turn) -> State:
    name, rules = state.fight.fighter.name, turn.rules
    sheet = state.sheets[name]
    after, tried, attribute = characters.put_to_the_test(sheet, action.what, name, terms, turn)
    if after is not sheet:
        state = evolve(state, sheets=state.sheets.set(name, after))
    cause = rules.skills.get(action.what) if tried.passed else attribute
    if cause and cause.one_off:
        return one_offs.run(cause.one_off, state.fight, state, action.what, action.target, turn)
    if not state.fight.refereed:
        turn.emit(NEEDS_A_REFEREE)
    return state


def _is_a_threat(state: State, fighter: Fighter, foe: Fighter, turn: Turn) -> bool:
    """There is no telling what a one-off does, so whoever has one to use is a threat."""
    if attacks.can_hurt(Blow(fighter, foe, fighter.damage).within(state.fight), turn):
        return True
    sheet, rules = state.sheets.get(fighter.name), turn.rules
    known = characters.testable(sheet.faction, sheet.character_class, rules) if sheet else {}
    return bool(fighter.one_off) or any(
        one_offs.is_coded(what, rules.skills) or rules.attributes[id].one_off
        for what, id in known.items()
    )


def _is_a_character(state: State, name: str) -> bool:
    return name in state.sheets and not state.sheets[name].die


def _level_up(state: State, name: str, turn: Turn) -> State:
    fighter, sheet = level_up(state.fight.named(name), state.sheets[name], turn)
    return evolve(state.with_fighter(fighter), sheets=state.sheets.set(name, sheet))


SYSTEM = rounds.System(
    options=_options,
    initiative=initiative,
    start_of_fight=start_of_fight,
    start_of_turn=start_of_turn,
    perform=perform,
    is_a_threat=_is_a_threat,
    can_level=_is_a_character,
    level_up=_level_up,
)
