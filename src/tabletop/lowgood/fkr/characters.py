"""Making a character, what its class and perk give it, its checks, and its levels."""

from collections.abc import Iterator, Mapping
from typing import get_args

import tabletop
from tabletop import FrozenMap, Gauge, InvalidValue, cached, evolve, procedure
from tabletop._internal.text import id_among
from tabletop.lowgood.amounts import roll_amount
from tabletop.lowgood.attributes import lands_in
from tabletop.lowgood.d20.events import Tried
from tabletop.lowgood.d20.state import Fighter, Side, Terms
from tabletop.lowgood.fkr.rules import Attribute, BestStat, Enemy, Rules
from tabletop.lowgood.fkr.state import MAX_LEVEL, Character

Turn = tabletop.Turn[Rules]
ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)


@procedure
def score_roll(attribute: str, who: str, turn: Turn) -> int:
    """One score of a new character."""
    return roll_amount(turn.rules.score_dice, turn, attribute, who)


def roll_character(character: Character, turn: Turn) -> Character:
    """The character with its missing scores rolled, in order, and any perk that needs no choice."""
    return completed(vetted(character, turn.rules), turn)


def vetted(character: Character, rules: Rules) -> Character:
    """A caller's character, checked and, if it has all its scores, with any sole perk."""
    scores, perks, tags = character.scores, character.perks, character.tags
    if not (isinstance(scores, FrozenMap) and isinstance(perks, tuple) and isinstance(tags, tuple)):
        character = evolve(character, scores=FrozenMap(scores), perks=(*perks,), tags=(*tags,))
    return _vetted(character, rules)


@cached
def _vetted(character: Character, rules: Rules) -> Character:
    if problems := list(faults(character, rules)):
        raise InvalidValue(" ".join(problems))
    is_rolled = len(character.scores) == len(ATTRIBUTES)
    return _with_sole_perks(character, rules) if is_rolled else character


def completed(character: Character, turn: Turn) -> Character:
    known, name = character.scores, character.name
    if len(known) < len(ATTRIBUTES):
        scores = {id: known.get(id) or max(1, score_roll(id, name, turn)) for id in ATTRIBUTES}
        character = evolve(character, scores=FrozenMap(scores))
    return _with_sole_perks(character, turn.rules)


@cached
def _with_sole_perks(character: Character, rules: Rules) -> Character:
    while len(choices := open_perks(character, rules)) == 1:
        character = evolve(character, perks=(*character.perks, *choices))
    return character


def perk_choices(character: Character, turn: Turn) -> tuple[str, ...]:
    """The perks among which the player has still to choose. Add one to `character.perks`."""
    return open_perks(vetted(character, turn.rules), turn.rules)


def earned_perks(character: Character, rules: Rules) -> list[str]:
    best = max(character.scores.values(), default=0)
    return [id for id, perk in rules.perks.items() if character.scores.get(perk.attribute) == best]


@cached
def open_perks(character: Character, rules: Rules) -> tuple[str, ...]:
    if not rules.options.all_tied_perks:
        return () if character.perks else tuple(earned_perks(character, rules))
    served = {rules.perks[id].attribute for id in character.perks}
    left = [id for id in earned_perks(character, rules) if rules.perks[id].attribute not in served]
    return tuple(id for id in left if rules.perks[id].attribute == rules.perks[left[0]].attribute)


def faults(character: Character, rules: Rules) -> Iterator[str]:
    for field, known in (
        ("character_class", rules.classes),
        ("armour", rules.armour),
        ("weapon", rules.weapons),
        ("ranged_weapon", rules.weapons),
    ):
        if (id := getattr(character, field)) not in known and (id or field != "ranged_weapon"):
            yield f"{field}: {id!r} is not one of: {', '.join(known)}."
            return
    for id in character.scores:
        if id not in ATTRIBUTES:
            yield f"scores: {id!r} is not one of: {', '.join(ATTRIBUTES)}."
    if not 1 <= character.level <= MAX_LEVEL:
        yield f"level: {character.level} is not between 1 and {MAX_LEVEL}."
    of_class = rules.classes[character.character_class]
    if character.armour in of_class.banned_armour:
        yield f"armour: A {of_class.name} cannot wear {character.armour} armour."
    for field, id in (("weapon", character.weapon), ("ranged_weapon", character.ranged_weapon)):
        if id in of_class.banned_weapons:
            yield f"{field}: A {of_class.name} cannot use a {id} weapon."
    earned = earned_perks(character, rules) if len(character.scores) == len(ATTRIBUTES) else []
    if any(id not in earned for id in character.perks):
        allowed = ", ".join(earned) or "none until all six scores are given"
        yield f"perks: The best score allows: {allowed}."
    elif len(character.perks) > (
        len({rules.perks[id].attribute for id in character.perks})
        if rules.options.all_tied_perks
        else 1
    ):
        yield "perks: That is more than a character can have."


def perks_of(character: Character, rules: Rules) -> list[BestStat]:
    return [rules.perks[id] for id in character.perks]


def casting_perks(character: Character, rules: Rules) -> list[BestStat]:
    own, anyone = rules.classes[character.character_class].casts_on, rules.options.any_class_casts
    return [
        p for p in perks_of(character, rules) if p.sure_casts and (anyone or p.attribute == own)
    ]


def sure_casts_left(character: Character, rules: Rules) -> int:
    per_level = sum(perk.sure_casts for perk in casting_perks(character, rules))
    return max(0, per_level * character.level - character.casts_spent)


@cached
def as_fighter(character: Character, rules: Rules) -> Fighter:
    of_class, perks = rules.classes[character.character_class], perks_of(character, rules)
    per_level = of_class.hp_per_level + sum(perk.hp_per_level for perk in perks)
    hp = of_class.base_hp + character.level * per_level
    ac = rules.armour[character.armour] + sum(perk.ac for perk in perks)
    to_hit, damage = character.level // of_class.levels_per_to_hit, rules.weapons[character.weapon]
    tags = (*character.tags, *of_class.tags, *[tag for perk in perks for tag in perk.tags])
    gauge = Gauge(hp, hp) - character.wounds
    return Fighter(character.name, "a", gauge, ac, to_hit, damage, tags=(*dict.fromkeys(tags),))


@procedure
def enemy_hp(enemy: Enemy, who: str, turn: Turn) -> int:
    """The HP that an enemy starts with: the sum of its hit dice."""
    return turn.total(enemy.hd, turn.rules.hit_die, "HP", who)


def enlist(who: Character | Enemy, turn: Turn, side: Side = "b", name: str = "") -> Fighter:
    """A character or one enemy, ready to fight. An enemy's HP is rolled."""
    if isinstance(who, Character):
        return as_fighter(vetted(who, turn.rules), turn.rules)
    name = name or who.name
    hp = who.hp or enemy_hp(who, name, turn)
    gauge, to_hit = Gauge(hp, hp), who.hd * turn.rules.to_hit_per_hit_die
    return Fighter(
        name, side, gauge, who.ac, to_hit, who.damage, one_off=who.one_off, tags=tuple(who.tags)
    )


@procedure
def check_roll(score: int, what: str, who: str, terms: Terms, turn: Turn) -> bool:
    """A d20 under the score, which the referee's modifier raises."""
    highest = score + terms.modifier - (not turn.rules.options.equal_passes)
    return lands_in(1, highest, terms.extra_dice, turn, what, who)


def check(
    character: Character, what: str, turn: Turn, *, modifier: int = 0, extra_dice: int = 0
) -> bool:
    """A check of an attribute, or of one of the class's skills."""
    character = vetted(character, turn.rules)
    known = checkable(character, turn.rules)
    what = id_among(what, known, "attribute or skill")
    return check_score(character, what, known[what], Terms(modifier, extra_dice), turn)


@cached
def checkable(character: Character, rules: Rules) -> Mapping[str, Attribute]:
    """The class's skills and the attributes, each with the attribute that it checks."""
    return {**rules.classes[character.character_class].skills, **{id: id for id in ATTRIBUTES}}


def check_score(character: Character, what: str, on: Attribute, terms: Terms, turn: Turn) -> bool:
    if on not in character.scores:
        raise InvalidValue(f"{character.name} has no {on} yet: use `roll_character`.")
    who, score = character.name, character.scores[on]
    passed = check_roll(score, what, who, terms, turn)
    label = what.replace("_", " ")
    turn.emit(
        Tried(who, label, score, passed, modifier=terms.modifier, extra_dice=terms.extra_dice)
    )
    return passed


def level_up(character: Character) -> Character:
    """HP, to-hit and automatic successes all follow from the level."""
    return evolve(character, level=min(character.level + 1, MAX_LEVEL))


def new_session(character: Character) -> Character:
    """Automatic successes and the companion are renewed. Wounds are the referee's affair."""
    return evolve(character, casts_spent=0, companion_hp=None, companion_wounds=0)
