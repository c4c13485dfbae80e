"""The chance and the stakes of each action in a party's fight, and why one is refused."""

from collections.abc import Iterator
from fractions import Fraction

from tabletop.lowgood.d20 import hints, reading
from tabletop.lowgood.d20.actions import Action, Attack, Cast, Deed, Perk, Try
from tabletop.lowgood.d20.one_offs import is_coded
from tabletop.lowgood.d20.state import Terms
from tabletop.lowgood.fkr import characters, combat, spells
from tabletop.lowgood.fkr.rules import BestStat, Domain, Rules
from tabletop.lowgood.fkr.state import Character, State
from tabletop.wording import percent


def describe(state: State, action: Action, rules: Rules) -> str:
    if not isinstance(action, Perk):
        return hints.describe(state, action, rules, _outlook)
    perk, character = rules.perks[action.perk], state.party[state.undecided[0]]
    casts = perk.attribute == rules.classes[character.character_class].casts_on
    return gift(perk, can_cast=casts or rules.options.any_class_casts)


def gift(perk: BestStat, *, can_cast: bool = True) -> str:
    """What a perk gives."""
    gifts = {
        f"+{perk.melee} to hit and damage in melee": perk.melee,
        f"+{perk.ranged} to hit and damage when shooting": perk.ranged,
        f"+{perk.ac} AC": perk.ac,
        f"+{perk.hp_per_level} HP a level": perk.hp_per_level,
        f"sure casts: {perk.sure_casts} a level": perk.sure_casts and can_cast,
        "a companion who fights": perk.companion,
        f"{perk.one_off} after each hit": perk.one_off,
    }
    return ", ".join(text for text, has in gifts.items() if has) or "nothing for this class"


def spell_result(domain: Domain, dice: int | str, rules: Rules) -> str:
    """What a spell does, with that many dice. It is empty if the referee must say."""
    amount = f"{dice}d{domain.die or rules.spell_die}"
    modifier = rules.spell_modifier if domain.modifier is None else domain.modifier
    effects = {
        "harm": f"{amount} damage",
        "heal": f"heals {amount}",
        "ward": f"+{modifier} AC for the fight",
        "hinder": f"-{modifier} to hit for the fight",
    }
    return ", ".join(filter(None, [effects.get(domain.effect or ""), domain.one_off]))


def _outlook(state: State, deed: Deed, terms: Terms, rules: Rules) -> hints.Outlook:
    fight, fighter = state.fight, state.fight.fighter
    if isinstance(deed, Attack):
        character, target = state.party.get(fighter.name), fight.named(deed.target)
        return hints.of_blow(combat.blow(fighter, character, target, deed.how, terms, None, rules))
    character = state.party[fighter.name]
    of_class = rules.classes[character.character_class]
    if isinstance(deed, Try):
        on = characters.checkable(character, rules)[deed.what]
        chance = _under(character.scores[on], terms, rules)
        if deed.what in rules.gets_behind and of_class.backstab > 1:
            return chance, f"{percent(chance)} to get behind, for a backstab"
        if is_coded(deed.what, rules.skills):
            return chance, f"{percent(chance)}: {rules.skills[deed.what].one_off}"
        return chance, f"{percent(chance)}; {hints.story_only(fight)}"
    domain = rules.domains[deed.domain]
    result = spell_result(domain, character.level, rules)
    result = result or ("by house rules" if domain.target else hints.story_only(fight))
    if deed.sure or not of_class.casts_on:
        left = characters.sure_casts_left(character, rules)
        return Fraction(1), f"100%: {result}; spends 1 of {left}"
    chance = _under(character.scores[of_class.casts_on], terms, rules)
    return chance, f"{percent(chance)}: {result}"


def _under(score: int, terms: Terms, rules: Rules) -> Fraction:
    """As many faces lie under a score as reach 22 less it."""
    return hints.chance_on(terms, 22 - score - rules.options.equal_passes)


def out_of_reach(state: State, rules: Rules) -> Iterator[Action]:
    fight = state.fight
    if state.undecided or fight.ruling or not (character := state.party.get(fight.fighter.name)):
        return
    if rules.classes[character.character_class].backstab > 1:
        yield from (Attack(foe.name, "backstab") for foe in fight.foes_of(fight.fighter)[:1])
    for id in spells.castable(character, rules)[0]:
        if not combat.spell_targets(state, rules.domains[id]):
            yield Cast(id)


def objection(state: State, action: Action, rules: Rules) -> str | None:
    if state.undecided:
        perks = ", ".join(characters.open_perks(state.party[state.undecided[0]], rules))
        return f"{state.undecided[0]} must first take a perk for the best score: {perks}"
    if reason := reading.objection(state.fight, action):
        return reason
    name = state.fight.fighter.name
    if not (character := state.party.get(name)):
        return f"{name} has no class, and can only attack or wait"
    if isinstance(action, Try):
        known = characters.checkable(character, rules)
        return reading.objection_to_a_test(state.fight, action, known, rules.skills)
    if isinstance(action, Cast):
        return _objection_to_a_spell(state, character, action, rules)
    if isinstance(action, Attack) and action.how == "shoot":
        return f"{name} has no ranged weapon"
    of_class = rules.classes[character.character_class]
    if of_class.backstab == 1:
        return f"a {of_class.name} cannot backstab"
    ways = " or ".join(f"`try {id}`" for id in rules.gets_behind)
    return f"{name} must first get behind the enemy" + (ways and f", by {ways}")


def _objection_to_a_spell(state: State, caster: Character, cast: Cast, rules: Rules) -> str:
    rolled, sure = spells.castable(caster, rules)
    if cast.sure and not sure:
        return f"{caster.name} has no sure cast to spend"
    if cast.domain not in (known := sure if cast.sure else rolled):
        return f"{caster.name} can cast {', '.join(known) or 'no spells'}"
    domain = rules.domains[cast.domain]
    if targets := combat.spell_targets(state, domain):
        return reading.aimed_at([name for name in targets if name])
    return "nobody is hurt" if domain.effect == "heal" else "all have it, and it does not stack"
