"""A few words on each kind of content, with the numbers in force, for an action's hint."""

from collections.abc import Iterable

from tabletop._internal.text import words
from tabletop.infinite_generation import effects
from tabletop.infinite_generation.rules import Item, Monster, Power, Rules, Skill

_TARGETS = {"party": " for all", "monsters": " to all"}
_SKILL_EFFECTS = {
    "drain": "destroy a worn-down Data Bug",
    "revive": "revive a Ghost",
    "double": "double a PC's damage",
    "shield": "no damage this turn",
    "set_element": "set the monsters' element",
    "teleport": "leave the battle",
    "estrange": "lose friendship",
}
_RARE_ITEMS = {
    "home": "keeps {} items for the next adventure",
    "costumes": "cancels one blow, and is gone",
    "aromatic_grass": "choose which monster appears",
    "famous_weapons": "+{} damage, for a class that you name",
    "golden_grunty": "avoids one battle, and is gone",
    "cursed_instruments": "turns {0} friendship into +{0} damage",
    "mascot": "a second die, once an adventure",
    "laboratory": "an item for each search won in town",
    "staff_of_healing": "heals {} HP when you roll a 1",
    "memory_fragments": "start next time at {} with one friend",
    "epitaph_fragment": "+{} to your searches",
    "cheat_item": "another class's skill, for {} SP",
}
_BONDS = {
    "rival": "+{} SP when you roll higher",
    "unrequited_love": "+{} HP when you heal them",
    "loyalty": "spend SP to soften blows at them",
    "partner": "+{} damage each when you roll alike",
    "close_friend": "take a blow in their place",
    "lover": "+{} HP each when you roll alike",
    "family": "+{} SP each when you roll alike",
    "guild": "pay {} to reroll a member's 1",
}
_SPECIALS = {
    "breath": "its whole attack on each PC, every {} turns",
    "suvi_lei": "on a failure, paralyses a PC for a turn",
    "call_a_friend": "on a failure, 50% to summon a monster",
    "rig_saem": "regains {} HP a turn",
    "decrease_sp": "on a failure, attacks SP",
    "temptation": "on a failure, 50% to cost {} friendship",
    "steal": "on a failure, 50% to steal an item",
    "seal": "on a failure, 50% to seal skills",
    "self_destruct": "on a failure, dies and deals its HP to all",
    "mischief": "on a failure, 50% to void relationships",
    "concentrated_attack": "attacks only the PC with most HP",
    "union": "on a failure, eats kin: +{0} HP, +{0} attack",
}
_SCENES = {
    "thief": "an item is stolen",
    "strand": "stuck in Netslum",
    "quarrel": "a love ends",
    "hint_of_love": "an Unrequited Love",
    "trade": "swap a rare item",
    "lost_in_netslum": "stuck in Netslum",
    "solve": "a rare item",
    "shared_secret": "a free bond",
    "answer_below": "a rare item after the dungeon",
    "another_town": "search elsewhere",
    "exchange": "a reroll, for a rare item",
    "rest": "time for healing skills",
    "confessions": "loves are confessed",
    "other_party": "healing, for an item",
}


def of_use(used: Skill | Item) -> str:
    return ", ".join(map(of_skill_effect, used.effects)) + _TARGETS.get(used.target, "")


def of_skill_effect(effect: effects.SkillEffect) -> str:
    match effect:
        case effects.Damage(amount, against):
            return f"{amount} damage" + (f" (more on {against})" if against else "")
        case effects.Heal(amount):
            return f"+{amount} HP" if amount else "full HP"
        case effects.RestoreSP(amount):
            return f"+{amount} SP"
        case effects.Boost(amount, lasts):
            return f"+{amount} damage this {lasts}"
        case effects.SetDie(face):
            return f"make a die a {face}"
        case effects.Warm(amount):
            return f"+{amount} friendship"
        case effects.OneOff(name):
            return words(name)
    return _SKILL_EFFECTS[effect.tag]


def of_item(id: str, rules: Rules) -> str:
    """A regular item or a rare one."""
    if id in rules.rare_items:
        return _of_power(_RARE_ITEMS.get(id), rules.rare_items[id])
    item = rules.items[id]
    uses = [of_use(item)] if item.effects else []
    if item.nudge:
        uses.append(f"moves a roll by {item.nudge}")
    return ", or ".join(uses) or item.name


def of_special(id: str, rules: Rules) -> str:
    return _of_power(_SPECIALS.get(id), rules.specials[id])


def of_bond(id: str, rules: Rules) -> str:
    bond = rules.relationships[id]
    return _of_power(_BONDS.get(id), Power(bond.name, bond.amount, one_off=bond.one_off))


def _of_power(wording: str | None, power: Power) -> str:
    parts = [wording.format(power.amount)] if wording else []
    if power.one_off:
        parts.append(words(power.one_off))
    return ", ".join(parts) or power.name


def of_strength(monster: Monster) -> str:
    sizes = [monster.appear] if isinstance(monster.appear, int) else monster.appear.values()
    count = "-".join(map(str, sorted({min(sizes), max(sizes)})))
    return f"{count} × {monster.hp} HP, attack {monster.attack}"


def of_monster(id: str, rules: Rules) -> str:
    monster = rules.monsters[id]
    facts = [of_strength(monster)]
    if monster.element != "none":
        facts.append(monster.element)
    if monster.rage:
        facts.append("rages")
    if monster.reassembles:
        facts.append("rises again")
    return ", ".join([*facts, *[rules.specials[special].name for special in monster.specials]])


def of_event(id: str, rules: Rules) -> str:
    return of_effects(rules.events[id].effects, rules)


def of_effects(each: Iterable[effects.Effect], rules: Rules) -> str:
    return ", ".join(_of_effect(effect, rules) for effect in each) or "nothing"


def _of_effect(effect: effects.Effect, rules: Rules) -> str:
    match effect:
        case effects.RollOn(table):
            return f"a roll on {words(table)!r}"
        case effects.Search(keyword=str()):
            return "a mystery"
        case effects.Search(failure=()):
            return f"search for {of_effects(effect.success, rules)}"
        case effects.Search():
            return f"search, or {of_effects(effect.failure, rules)}"
        case effects.Fight():
            return _of_fight(effect)
        case effects.Gain(item):
            return rules.items[item].name
        case effects.Prize(rare_items, role):
            names = [rules.rare_items[id].name for id in rare_items] or ["a rare item"]
            return " or ".join([*names, "a role"] if role else names)
        case effects.Befriend(amount):
            return f"{amount:+} friendship"
        case effects.Hurt(amount):
            return f"{amount} damage each"
        case effects.Feed(role, hp):
            return f"+{hp} HP for a {rules.roles[role].name}"
        case effects.Recast(role):
            return f"a PC turns {rules.roles[role].name}"
        case effects.Lengthen(sides):
            return f"d{sides} more rooms"
        case effects.TakeQuest(quest):
            return rules.quests[quest].name
        case effects.Scene(name):
            return _SCENES[name]
        case effects.Special(one_off) | effects.OneOff(one_off):
            return words(one_off)


def _of_fight(fight: effects.Fight) -> str:
    if fight.data_bug:
        return "a Data Bug"
    packs = len(fight.monsters) + fight.rolled
    foes = "a battle" if packs == 1 else f"{packs} packs"
    return foes if fight.can_escape else f"{foes}, no escape"
