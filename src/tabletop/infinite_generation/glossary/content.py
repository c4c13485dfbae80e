"""A line for each id in the rules."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from tabletop import Table, Term
from tabletop.infinite_generation.glossary import powers
from tabletop.infinite_generation.glossary.phrases import of_effects, of_use, sentence
from tabletop.infinite_generation.rules import (
    Card,
    Event,
    Item,
    Monster,
    Quest,
    Role,
    Rules,
    Server,
    Skill,
    Town,
)
from tabletop.infinite_generation.skills import ROLE_FACE
from tabletop.wording import listed


def terms(rules: Rules) -> Iterator[Term]:
    for section, write in _WRITERS.items():
        for id, entry in getattr(rules, section).items():
            name = entry if isinstance(entry, str) else getattr(entry, "name", _plain(id))
            if section == "tables":
                name += " table"
            yield Term(section, id, name, write(id, entry, rules))
    monsters = _rows(rules.monster_table, lambda id: rules.monsters[id].name)
    yield Term("terms", "monster_table", "Monster table", monsters)


def _plain(id: str) -> str:
    first, *rest = [word.upper() if word in ("pc", "ai") else word for word in id.split("_")]
    return " ".join([first[:1].upper() + first[1:], *rest])


def _class(id: str, name: str, rules: Rules) -> str:
    cards = [card.name for card in rules.cards.values() if card.of_class == id]
    return f"A class, which matters to Famous Weapons. Its cards: {listed(cards, empty='none')}."


def _card(id: str, card: Card, rules: Rules) -> str:
    skills = {face: rules.skills[skill] for face, skill in sorted(card.skills.items())}
    faces = [f" On a {n}, {skill.name}: {of_use(skill, rules)}." for n, skill in skills.items()]
    facts = f"{rules.classes[card.of_class]}, HP {card.hp}, SP {card.sp}."
    ours = " The card is ours, not the book's." if card.stand_in else ""
    return facts + "".join(faces) + ours


def _role(id: str, role: Role, rules: Rules) -> str:
    skill = rules.skills[role.skill]
    does, cost = sentence(of_use(skill, rules)), rules.cost_of(role.skill)
    return f"{does} That is {skill.name}, on a {ROLE_FACE}, for {cost} SP."


def _skill(id: str, skill: Skill, rules: Rules) -> str:
    return f"{sentence(of_use(skill, rules))} Costs {rules.cost_of(id)} SP."


def _monster(id: str, monster: Monster, rules: Rules) -> str:
    appear = monster.appear
    sizes = [appear] if isinstance(appear, int) else sorted(set(appear.values()))
    size = f"{sizes[0]} to {sizes[-1]}" if len(sizes) > 1 else str(sizes[0])
    element = "no element" if monster.element == "none" else monster.element
    text = f"HP {monster.hp}, attack {monster.attack}, {element}; "
    text += "comes alone." if size == "1" else f"{size} appear."
    if rage := monster.rage:
        text += f" At {rage.at_hp} HP or less, its attack is {monster.attack + rage.attack}."
    if monster.reassembles:
        text += " Its fallen rise again when the party's attack fails."
    if monster.specials:
        text += f" It has {listed(rules.specials[each].name for each in monster.specials)}."
    return text


def _item(id: str, item: Item, rules: Rules) -> str:
    uses = [of_use(item, rules)] if item.effects else []
    if item.nudge:
        uses.append(f"moves one roll up or down by {item.nudge}")
    return f"{sentence('; or '.join(uses))} One use." if uses else "It can only be traded."


def _town(id: str, town: Town, rules: Rules) -> str:
    solves = (
        f"Mysteries with the keyword `{town.keyword}` are solved here. " if town.keyword else ""
    )
    failure = of_effects(rules.events[town.failure].effects, rules)
    return f"{solves}After a failed search: {failure}."


def _server(id: str, server: Server, rules: Rules) -> str:
    return f"{server.rooms} rooms. Clearing them adds {server.friendship} to every friendship."


def _quest(id: str, quest: Quest, rules: Rules) -> str:
    foes = [rules.monsters[quest.monster].name] if quest.monster else []
    if quest.data_bug:
        foes.append("Data Bug")
    where = f"the {rules.servers[quest.server].name} dungeon" if quest.server else "any dungeon"
    text = f"Defeat one {listed(foes, word='or')} in {where}." if foes else f"Clear {where}."
    if quest.boss is not None:
        specials = listed(rules.specials[each].name for each in quest.boss)
        boss = f"a boss with {specials}" if quest.boss else "a boss"
        text += f" Its last room holds {boss}."
    if quest.data_bug and rules.options.data_bug_in_last_room:
        if_drained = ", if someone can use Data Drain" if rules.revision >= 2 else ""
        text += f" A Data Bug waits in the last room{if_drained}."
    return f"{text} Back in town, {of_effects(quest.prize, rules)}."


def _event(id: str, event: Event, rules: Rules) -> str:
    if id == rules.wrong_town and not event.effects:
        difficulty = rules.another_town_difficulty
        return f"The mystery must be searched in its own town, at difficulty {difficulty}."
    return sentence(of_effects(event.effects, rules))


def _table(id: str, table: Table[str], rules: Rules) -> str:
    return _rows(table, _plain)


def _rows(table: Table[str], name: Callable[[str], str]) -> str:
    return f"Roll {table.dice}: {', '.join(f'{span} {name(id)}' for span, id in table.rows)}."


_WRITERS: Mapping[str, Callable[[str, Any, Rules], str]] = {
    "classes": _class,
    "cards": _card,
    "roles": _role,
    "skills": _skill,
    "monsters": _monster,
    "specials": powers.special,
    "items": _item,
    "rare_items": powers.rare_item,
    "relationships": powers.relationship,
    "towns": _town,
    "servers": _server,
    "quests": _quest,
    "events": _event,
    "tables": _table,
}
