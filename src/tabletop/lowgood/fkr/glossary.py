"""A line of rule text for each word of the light fantasy rules."""

from collections.abc import Iterator

from tabletop import Term
from tabletop.lowgood.d20 import glossary as d20
from tabletop.lowgood.fkr import combat, hints
from tabletop.lowgood.fkr.characters import ATTRIBUTES
from tabletop.lowgood.fkr.rules import CharacterClass, Domain, Rules


def terms(rules: Rules) -> Iterator[Term]:
    under = "at or under" if rules.options.equal_passes else "under"
    companion, behind = rules.companion, " or ".join(rules.gets_behind) or "none"
    words = {
        "Goal": "Kill every enemy before the party falls. An attack's d20 must reach AC, and a "
        f"check or a spell must roll {under} a score.",
        "Scores": f"Each is rolled on {rules.score_dice}. High is good, and the best gives a perk.",
        "HD": f"An enemy's hit dice. Each gives d{rules.hit_die} HP and "
        f"+{rules.to_hit_per_hit_die} to hit.",
        "Sure casts": "Spells that work with no roll, from a perk. `invoke` spends one. They come "
        "back each session.",
        "Behind": f"Where a backstab comes from, until you attack. To get there, try: {behind}.",
        "Companion": f"An ally from a perk, who acts after its character: {companion.hd} HD, "
        f"AC {companion.ac}, {companion.damage} damage.",
        "Warded": "A spell has raised this fighter's AC for the fight. It does not stack.",
        "Hindered": "A spell has lowered this fighter's to-hit for the fight. It does not stack.",
    }
    actions = {
        "shoot": "Attack with your ranged weapon.",
        "backstab": "Attack in melee from behind, for the multiple of damage that your class has.",
        "try": f"Spend the turn on a check of a skill or an attribute: a d20 {under} the score.",
        "cast": f"Roll a d20 {under} your casting score. A failure costs only the turn.",
        "invoke": "Spend a sure cast, so that the spell works with no roll.",
        "perk": "Choose, for good, one of the perks that your best score allows.",
    }
    yield from d20.terms(actions, words)
    for attribute in ATTRIBUTES:
        name, text = attribute.title(), f"An attribute. A check of it is a d20 {under} its score."
        yield Term("terms", attribute, name, text)
        yield Term("terms", attribute[:3], name[:3].upper(), f"Short for {name}.")
    for id, role in rules.classes.items():
        yield Term("classes", id, role.name, _class(role))
        for skill, on in role.skills.items():
            gain = " Passing gets behind the enemy." if skill in rules.gets_behind else ""
            yield Term("terms", skill, skill, f"A {role.name}'s skill, checked on {on}.{gain}")
    for id, perk in rules.perks.items():
        is_limited = perk.sure_casts and not rules.options.any_class_casts
        limit = " Sure casts need a class that casts on it." if is_limited else ""
        text = f"The perk for a best score in {perk.attribute}: {hints.gift(perk)}.{limit}"
        yield Term("perks", id, perk.name, text)
    for id, domain in rules.domains.items():
        yield Term("domains", id, domain.name, _spell(domain, rules))
    for id, ac in rules.armour.items():
        yield Term("armour", id, id, f"Armour that gives AC {ac}.")
    for id, dice in rules.weapons.items():
        yield Term("weapons", id, id, f"A weapon that deals {dice} damage.")
    yield from d20.skill_terms(rules.skills)


def _class(role: CharacterClass) -> str:
    levels = "level" if role.levels_per_to_hit == 1 else f"{role.levels_per_to_hit} levels"
    base = f" plus {role.base_hp}" if role.base_hp else ""
    parts = [f"{role.hp_per_level} HP a level{base}, and +1 to hit for every {levels}."]
    if role.backstab > 1:
        parts.append(f"Backstabs for {role.backstab} times the damage.")
    lists = {
        "Skills": role.skills,
        f"Casts on {role.casts_on}": role.domains,
        "Banned armour": role.banned_armour,
        "Banned weapons": role.banned_weapons,
    }
    return " ".join(parts + [f"{head}: {', '.join(ids)}." for head, ids in lists.items() if ids])


def _spell(domain: Domain, rules: Rules) -> str:
    aim = combat.aim_of(domain)
    result = hints.spell_result(domain, "", rules) or "the referee says what it does"
    scale = " The dice are rolled once for each level." if domain.effect in ("harm", "heal") else ""
    return f"A spell{f' on {d20.whom(aim)}' if aim else ''}: {result}.{scale}"
