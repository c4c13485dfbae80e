"""Holy and wizard casting."""

from tabletop import InvalidValue, cached, evolve, procedure
from tabletop._internal.text import id_among
from tabletop.lowgood.d20.events import Told
from tabletop.lowgood.d20.state import Fighter, Terms
from tabletop.lowgood.fkr import characters
from tabletop.lowgood.fkr.characters import Turn
from tabletop.lowgood.fkr.rules import Domain, Rules
from tabletop.lowgood.fkr.state import Character


@cached
def castable(character: Character, rules: Rules) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The domains that the character can roll for, and those open to an automatic success."""
    attributes = {perk.attribute for perk in characters.casting_perks(character, rules)}
    own = rules.classes[character.character_class]
    classes = [own] if own.casts_on in attributes else []
    if rules.options.any_class_casts:
        classes += [each for each in rules.classes.values() if each.casts_on in attributes]
    sure = dict.fromkeys(id for each in classes for id in each.domains)
    return own.domains, tuple(sure) if characters.sure_casts_left(character, rules) else ()


def can_harm(character: Character, rules: Rules) -> bool:
    """Whether some spell of theirs could do damage. No roll is under a score of 1."""
    rolled, sure = castable(character, rules)
    on = rules.classes[character.character_class].casts_on
    can_pass = on and (character.scores[on] > 1 or rules.options.equal_passes)
    domains = [rules.domains[id] for id in (rolled + sure if can_pass else sure)]
    return any(each.effect == "harm" or _runs_house_code(each) for each in domains)


def _runs_house_code(domain: Domain) -> bool:
    """Whether what it does is up to a one-off, or to a wrapper of `spell_effect`."""
    return bool(domain.one_off or (domain.target and not domain.effect))


def cast(
    character: Character,
    domain: str,
    turn: Turn,
    *,
    sure: bool = False,
    modifier: int = 0,
    extra_dice: int = 0,
) -> tuple[Character, bool]:
    """Whether a spell works. A `sure` one does, and is spent; a failure costs nothing."""
    rules = turn.rules
    character = characters.vetted(character, rules)
    domain = id_among(domain, rules.domains, "domain")
    if domain not in castable(character, rules)[sure]:
        raise InvalidValue(
            f"{character.name} has no {'automatic success' if sure else 'spell'} for {domain}."
        )
    return attempt(character, domain, sure, Terms(modifier, extra_dice), turn)


def attempt(
    character: Character, domain: str, sure: bool, terms: Terms, turn: Turn
) -> tuple[Character, bool]:
    rules = turn.rules
    casts_on = rules.classes[character.character_class].casts_on
    if sure or not casts_on:
        turn.emit(Told(f"{character.name} casts without fail: {rules.domains[domain].name}."))
        return evolve(character, casts_spent=character.casts_spent + 1), True
    return character, characters.check_score(character, domain, casts_on, terms, turn)


@procedure
def spell_effect(caster: Character, domain: Domain, target: Fighter, turn: Turn) -> Fighter:
    """The target after a spell that has worked. A spell on nobody never comes here."""
    rules = turn.rules
    modifier = rules.spell_modifier if domain.modifier is None else domain.modifier
    if domain.effect is None:
        return target
    if domain.effect == "ward":
        turn.emit(Told(f"{target.name} is warded: AC {modifier:+}."))
        return evolve(target, ac=target.ac + modifier)
    if domain.effect == "hinder":
        turn.emit(Told(f"{target.name} falters: {-modifier:+} to hit."))
        return evolve(target, to_hit=target.to_hit - modifier)
    amount = turn.total(caster.level, domain.die or rules.spell_die, "the spell", caster.name)
    if domain.effect == "heal":
        return target.heal(amount, turn)
    return target.hurt(amount, turn, cause=caster.name)
