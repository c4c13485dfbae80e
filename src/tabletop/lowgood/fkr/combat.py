"""A turn of the party's fight: weapons, skills and spells."""

from collections.abc import Iterator, Sequence
from typing import Literal

from tabletop import Gauge, InvalidValue, Modifier, cached, evolve, procedure
from tabletop.lowgood.d20 import attacks, one_offs, rounds
from tabletop.lowgood.d20.actions import Action, Attack, Cast, Deed, Try, a_cast, an_attack
from tabletop.lowgood.d20.attacks import Blow
from tabletop.lowgood.d20.events import NEEDS_A_REFEREE, Told
from tabletop.lowgood.d20.state import Fight, Fighter, Terms
from tabletop.lowgood.fkr import characters, spells
from tabletop.lowgood.fkr.characters import Turn
from tabletop.lowgood.fkr.rules import Domain, Rules
from tabletop.lowgood.fkr.state import MAX_LEVEL, Character, State

How = Literal["attack", "shoot", "backstab"]
_AIMS: dict[str | None, one_offs.Aim | None] = {
    "harm": "foe", "hinder": "foe", "heal": "friend", "ward": "friend", None: None,
}  # fmt: skip


@cached
def weapon(character: Character, how: How, rules: Rules) -> tuple[str, tuple[Modifier, ...], int]:
    """Its id, the perks' bonuses, and the damage's multiplier."""
    id = (character.ranged_weapon if how == "shoot" else None) or character.weapon
    times = rules.classes[character.character_class].backstab if how == "backstab" else 1
    amounts = {
        p.name: p.ranged if how == "shoot" else p.melee
        for p in characters.perks_of(character, rules)
    }
    return id, tuple(Modifier(*each) for each in amounts.items() if each[1]), times


def blow(
    fighter: Fighter,
    character: Character | None,
    target: Fighter,
    how: How,
    terms: Terms,
    fight: Fight | None,
    rules: Rules,
) -> Blow:
    if character is None:
        return Blow(fighter, target, fighter.damage, terms).within(fight)
    id, bonus, times = weapon(character, how, rules)
    return Blow(fighter, target, rules.weapons[id], terms, bonus, times).within(fight, how, id)


def attack(
    attacker: Character | Fighter,
    target: Fighter,
    turn: Turn,
    how: How = "attack",
    *,
    modifier: int = 0,
    extra_dice: int = 0,
) -> Fighter:
    """The target after an attack by a character, or by an enemy from `enlist`."""
    character = characters.vetted(attacker, turn.rules) if isinstance(attacker, Character) else None
    if how not in (ways := ways_to_attack(character, True, turn.rules)):
        raise InvalidValue(f"{attacker.name} cannot {how}, only: {', '.join(ways)}.")
    fighter = attacker if isinstance(attacker, Fighter) else characters.enlist(attacker, turn)
    terms = Terms(modifier, extra_dice)
    return attacks.strike(blow(fighter, character, target, how, terms, None, turn.rules), turn)


def ways_to_attack(character: Character | None, is_behind: bool, rules: Rules) -> list[How]:
    ways: list[How] = ["attack"]
    if character and character.ranged_weapon:
        ways.append("shoot")
    if character and is_behind and rules.classes[character.character_class].backstab > 1:
        ways.append("backstab")
    return ways


def _options(state: State, rules: Rules) -> Sequence[Action]:
    fight = state.fight
    fighter = fight.fighter
    character, foes = state.party.get(fighter.name), fight.foes_of(fighter)
    # A referee judges each backstab, and may forbid it.
    is_behind = fight.refereed or fighter.name in state.behind
    ways = ways_to_attack(character, is_behind, rules)
    blows = [an_attack(foe.name, how) for how in ways for foe in foes]
    if character is None:
        return (*blows, rounds.WAIT)
    tries = _tries(character, rules)
    aimed = one_offs.aimed(tries, rules.skills, fight) if rules.skills else tries
    return (*blows, *_casts(state, character, rules), *aimed, rounds.WAIT)


def _casts(state: State, character: Character, rules: Rules) -> Iterator[Cast]:
    rolled, sure = spells.castable(character, rules)
    targets: dict[str, Sequence[str | None]] = {}
    for domains, is_sure in ((rolled, False), (sure, True)):
        for id in domains:
            if id not in targets:
                targets[id] = spell_targets(state, rules.domains[id])
            for target in targets[id]:
                yield a_cast(id, target, is_sure)


def aim_of(domain: Domain) -> one_offs.Aim | None:
    return domain.target or _AIMS[domain.effect]


def spell_targets(state: State, domain: Domain) -> Sequence[str | None]:
    if not (aim := aim_of(domain)):
        return [None]
    fighters = one_offs.within_aim(aim, state.fight)
    if domain.effect in ("ward", "hinder"):
        return [each.name for each in fighters if each.name not in state.enchanted]
    return [each.name for each in fighters if domain.effect != "heal" or each.hp.missing]


@cached
def _tries(character: Character, rules: Rules) -> tuple[Try, ...]:
    return tuple(map(Try, characters.checkable(character, rules)))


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
    """The acting fighter's attack, check or spell, with its one-offs. The turn passes later."""
    if isinstance(action, Attack):
        return _attack(state, action, terms, turn)
    character = state.party[state.fight.fighter.name]
    if isinstance(action, Cast):
        return _spell(state, character, action, terms, turn)
    return _check(state, character, action, terms, turn)


def _attack(state: State, action: Attack, terms: Terms, turn: Turn) -> State:
    fight = state.fight
    fighter, target = fight.fighter, fight.named(action.target)
    name, character = fighter.name, state.party.get(fighter.name)
    aimed = blow(fighter, character, target, action.how, terms, fight, turn.rules)
    if name in state.behind:
        state = evolve(state, behind=tuple(other for other in state.behind if other != name))
    struck = attacks.strike(aimed, turn)
    if struck is target:
        return state
    state = state.with_fighter(struck)
    for id in _on_hit(fighter.one_off, character, turn.rules):
        state = one_offs.run(id, fight, state, action.how, action.target, turn)
    return state


@cached
def _on_hit(own: str | None, character: Character | None, rules: Rules) -> tuple[str, ...]:
    perks = characters.perks_of(character, rules) if character else []
    return tuple(filter(None, [own, *[perk.one_off for perk in perks]]))


def _check(state: State, character: Character, action: Try, terms: Terms, turn: Turn) -> State:
    name, rules = character.name, turn.rules
    on = characters.checkable(character, rules)[action.what]
    if not characters.check_score(character, action.what, on, terms, turn):
        return state
    if action.what in rules.gets_behind and name not in state.behind:
        turn.emit(Told(f"{name} slips behind the enemy."))
        state = evolve(state, behind=tuple(sorted((*state.behind, name))))
    if (skill := rules.skills.get(action.what)) and skill.one_off:
        return one_offs.run(skill.one_off, state.fight, state, action.what, action.target, turn)
    if not (state.fight.refereed or action.what in rules.gets_behind):
        turn.emit(NEEDS_A_REFEREE)
    return state


def _spell(state: State, caster: Character, action: Cast, terms: Terms, turn: Turn) -> State:
    after, works = spells.attempt(caster, action.domain, action.sure, terms, turn)
    if after is not caster:
        state = evolve(state, party=state.party.set(caster.name, after))
    if not works:
        return state
    fight, domain = state.fight, turn.rules.domains[action.domain]
    if action.target:
        if domain.effect in ("ward", "hinder"):
            state = evolve(state, enchanted=tuple(sorted((*state.enchanted, action.target))))
        target = spells.spell_effect(caster, domain, fight.named(action.target), turn)
        state = state.with_fighter(target)
    if domain.one_off:
        return one_offs.run(domain.one_off, fight, state, action.domain, action.target, turn)
    if not (fight.refereed or action.target):
        turn.emit(NEEDS_A_REFEREE)
    return state


def _is_a_threat(state: State, fighter: Fighter, foe: Fighter, turn: Turn) -> bool:
    """There is no telling what a one-off does, so whoever has one to use is a threat."""
    character, rules = state.party.get(fighter.name), turn.rules
    for how in ways_to_attack(character, False, rules):
        aimed = blow(fighter, character, foe, how, attacks.NO_TERMS, state.fight, rules)
        if attacks.can_hurt(aimed, turn):
            return True
    if _on_hit(fighter.one_off, character, rules):
        return True
    return character is not None and (
        spells.can_harm(character, rules)
        or any(one_offs.is_coded(id, rules.skills) for id in characters.checkable(character, rules))
    )


def _can_level(state: State, name: str) -> bool:
    return name in state.party and state.party[name].level < MAX_LEVEL


def with_character(state: State, character: Character, rules: Rules) -> State:
    """The state with a changed character, whose fighter gains what the change brings."""
    old, new = (
        characters.as_fighter(each, rules) for each in (state.party[character.name], character)
    )
    now, more = state.fight.named(character.name), new.hp.maximum - old.hp.maximum
    fighter = evolve(
        now,
        hp=Gauge(now.hp.value and now.hp.value + more, now.hp.maximum + more),
        ac=now.ac + new.ac - old.ac,
        to_hit=now.to_hit + new.to_hit - old.to_hit,
        damage=now.damage if new.damage == old.damage else new.damage,
        tags=(*now.tags, *[tag for tag in new.tags if tag not in now.tags]),
    )
    return evolve(state.with_fighter(fighter), party=state.party.set(character.name, character))


def _level_up(state: State, name: str, turn: Turn) -> State:
    return with_character(state, characters.level_up(state.party[name]), turn.rules)


SYSTEM = rounds.System(
    options=_options,
    initiative=initiative,
    start_of_fight=start_of_fight,
    start_of_turn=start_of_turn,
    perform=perform,
    is_a_threat=_is_a_threat,
    can_level=_can_level,
    level_up=_level_up,
)
