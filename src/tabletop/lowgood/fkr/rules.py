"""The light fantasy rules. All gear, the companion and the power of spells are our values."""

from collections.abc import Iterator
from typing import Annotated, Literal, get_args

from attrs import field

from tabletop import FrozenMap, record
from tabletop.lowgood.amounts import dice_faults
from tabletop.lowgood.d20.one_offs import Aim, Skill, skill_faults
from tabletop.lowgood.d20.state import EffectId
from tabletop.schema import Between, Count, IdOf, Positive, Signed

__all__ = ["BestStat", "CharacterClass", "Domain", "Enemy", "Options", "Rules", "Skill"]

Attribute = Literal["strength", "constitution", "dexterity", "intelligence", "wisdom", "charisma"]
ArmourId = Annotated[str, IdOf("armour")]
ClassId = Annotated[str, IdOf("classes")]
DomainId = Annotated[str, IdOf("domains")]
PerkId = Annotated[str, IdOf("perks")]
WeaponId = Annotated[str, IdOf("weapons")]
HitDice = Annotated[int, Between(1, 1_000)]


@record
class BestStat:
    """A perk, for a character whose best score is that `attribute`. `sure_casts` is per level."""

    name: str
    attribute: Attribute
    melee: Count = 0
    """Added to hit and to damage in melee."""
    ranged: Count = 0
    """Added to hit and to damage when shooting."""
    ac: Count = 0
    """Added to AC."""
    hp_per_level: Count = 0
    sure_casts: Count = 0
    """The automatic successes at casting in a session, for each level."""
    companion: bool = False
    """Whether a companion fights beside the character."""
    one_off: EffectId | None = field(default=None, kw_only=True)
    """A variant's effect, which runs after each of the character's hits."""
    tags: tuple[str, ...] = field(default=(), kw_only=True)
    """The character has these too, as a fighter."""


@record(kw_only=True)
class CharacterClass:
    name: str
    hp_per_level: Positive
    base_hp: Count = 0
    """HP on top of that for its levels. The book gives none."""
    levels_per_to_hit: Positive
    """How many levels earn +1 to hit."""
    banned_armour: tuple[ArmourId, ...] = ()
    banned_weapons: tuple[WeaponId, ...] = ()
    backstab: Positive = 1
    """What damage from behind is multiplied by."""
    skills: FrozenMap[str, Attribute] = FrozenMap()
    """Each skill, with the attribute that it checks."""
    casts_on: Attribute | None = None
    """The attribute that is checked for a spell."""
    domains: tuple[DomainId, ...] = ()
    """The kinds of spell that it can cast."""
    tags: tuple[str, ...] = ()
    """Its members have these too, as fighters."""


@record
class Domain:
    """What a spell does by itself. With no `effect` or `one_off`, that is for the referee."""

    name: str
    effect: Literal["harm", "heal", "ward", "hinder"] | None = None
    """Takes HP, gives HP, raises AC or lowers to-hit."""
    target: Aim | None = field(default=None, kw_only=True)
    """Whom it is cast on, if not those whom its `effect` suits. With neither, on nobody."""
    die: HitDice | None = field(default=None, kw_only=True)
    """In place of the rules' `spell_die`."""
    modifier: Count | None = field(default=None, kw_only=True)
    """In place of the rules' `spell_modifier`."""
    one_off: EffectId | None = field(default=None, kw_only=True)
    """A variant's effect, which runs when the spell works, after any `effect`."""
    tags: tuple[str, ...] = field(default=(), kw_only=True)


@record(kw_only=True)
class Enemy:
    """`hp` is rolled from the hit dice, unless it is given."""

    name: str
    hd: HitDice
    """Its hit dice, each of which gives HP and a bonus to hit."""
    ac: Signed
    """What an attack roll must reach to hit it."""
    damage: str
    """The dice that its hits deal, such as d8."""
    hp: Positive | None = None
    """Its HP, in place of the roll."""
    count: Positive = 1
    """How many there are, numbered from 1."""
    one_off: EffectId | None = None
    """A variant's effect, which runs after each of its hits."""
    tags: tuple[str, ...] = ()


_PERKS = {
    "strength": BestStat("Strength", "strength", melee=2),
    "constitution": BestStat("Constitution", "constitution", hp_per_level=2),
    "dexterity_ac": BestStat("Dexterity, for AC", "dexterity", ac=2),
    "dexterity_ranged": BestStat("Dexterity, for shooting", "dexterity", ranged=2),
    "intelligence": BestStat("Intelligence", "intelligence", sure_casts=1),
    "wisdom": BestStat("Wisdom", "wisdom", sure_casts=1),
    "charisma": BestStat("Charisma", "charisma", companion=True),
}
_THIEF_SKILLS = ("open_locks", "traps", "pick_pockets", "hide", "move_silently", "climb")
_HOLY = {
    "healing": Domain("Healing", "heal"),
    "protection": Domain("Protection", "ward"),
    "smiting": Domain("Smiting", "harm"),
    "bane": Domain("Bane", "hinder"),
}
_ARCANE = {
    "warding": Domain("Warding and banishing", "ward"),
    "summoning": Domain("Summoning"),
    "revealing": Domain("Revealing"),
    "influence": Domain("Influence", "hinder"),
    "damage": Domain("Damage", "harm"),
    "illusion": Domain("Illusion"),
    "death": Domain("Death and undeath"),
    "alteration": Domain("Alteration"),
}
_CLASSES = {
    "thief": CharacterClass(
        name="Thief",
        hp_per_level=6,
        levels_per_to_hit=1,
        banned_armour=("heavy",),
        banned_weapons=("big",),
        backstab=2,
        skills=FrozenMap([(skill, "dexterity") for skill in _THIEF_SKILLS]),
    ),
    "warrior": CharacterClass(name="Warrior", hp_per_level=10, levels_per_to_hit=1),
    "cleric": CharacterClass(
        name="Cleric", hp_per_level=6, levels_per_to_hit=2, casts_on="wisdom", domains=(*_HOLY,)
    ),
    "wizard": CharacterClass(
        name="Wizard",
        hp_per_level=4,
        levels_per_to_hit=4,
        banned_armour=("medium", "heavy"),
        banned_weapons=("normal", "big"),
        casts_on="intelligence",
        domains=(*_ARCANE,),
    ),
}


@record(kw_only=True)
class Options:
    equal_passes: bool = False
    """Whether a roll that equals the score passes a check."""
    all_tied_perks: bool = False
    """Whether each score that ties for the best gives its perk."""
    any_class_casts: bool = False
    """Whether a casting perk brings its automatic successes to a character of any class."""


@record(kw_only=True, cache_hash=True)
class Rules:
    classes: FrozenMap[str, CharacterClass] = FrozenMap(_CLASSES)
    perks: FrozenMap[str, BestStat] = FrozenMap(_PERKS)
    """What a character's best score gives."""
    domains: FrozenMap[str, Domain] = FrozenMap(_HOLY | _ARCANE)
    """The kinds of spell."""
    skills: FrozenMap[str, Skill] = FrozenMap()
    """What passing does in a fight, for any skill or attribute."""
    armour: FrozenMap[str, Signed] = FrozenMap({"none": 10, "light": 12, "medium": 14, "heavy": 16})
    """The AC that each gives."""
    weapons: FrozenMap[str, str] = FrozenMap({"small": "d4", "normal": "d6", "big": "d10"})
    """The dice that each deals."""
    score_dice: str = "4d6dl1"
    """What is rolled for each score."""
    hit_die: HitDice = 6
    """The sides of an enemy's hit dice."""
    to_hit_per_hit_die: Count = 1
    """What each of an enemy's hit dice adds to its attack rolls."""
    companion: Enemy = Enemy(name="companion", hd=1, ac=12, damage="d6")
    """Who fights beside a character whose perk gives a companion."""
    spell_die: HitDice = 6
    """A spell harms or heals by one of these for each of the caster's levels."""
    spell_modifier: Count = 2
    """What a ward adds to AC, and a hindrance takes from to-hit, for the rest of the fight."""
    gets_behind: tuple[str, ...] = ("hide", "move_silently")
    """The checks that put a character behind the enemy, for a backstab."""
    options: Options = Options()
    revision: Annotated[int, Between(1, 2)] = 2
    """The version of the rules whose readings are in force. A save of an earlier one sets it."""


def check_rules(rules: Rules) -> Iterator[str]:
    yield from dice_faults("rules.score_dice", rules.score_dice)
    yield from dice_faults("rules.companion.damage", rules.companion.damage)
    if rules.companion.count != 1:
        yield f"rules.companion.count: A character has one companion, not {rules.companion.count}."
    for id, dice in rules.weapons.items():
        yield from dice_faults(f"rules.weapons.{id}", dice)
    for id, each in rules.classes.items():
        if each.domains and not each.casts_on:
            yield f"rules.classes.{id}.casts_on: A class with domains casts on an attribute."
    taught = [skill for each in rules.classes.values() for skill in each.skills]
    yield from skill_faults(rules.skills, [*taught, *get_args(Attribute)])
