"""Faults in a variant's rules, or in a saved state, that no single annotation can show."""

from collections.abc import Iterable, Iterator

from tabletop.infinite_generation import (
    agenda,
    combat,
    dungeon,
    encounters,
    felling,
    monsters,
    party_dice,
    skills,
    wounds,
)
from tabletop.infinite_generation.content import BOOK
from tabletop.infinite_generation.effects import (
    Befriend,
    Damage,
    Drain,
    Effect,
    Estrange,
    Feed,
    Fight,
    Gain,
    OneOff,
    Prize,
    Search,
    SetDie,
    SetElement,
    Special,
)
from tabletop.infinite_generation.rules import Item, Rules, Skill
from tabletop.infinite_generation.state import State, Task
from tabletop.setups import quote, suggest

_ANYWHERE = Befriend | Feed | Gain | Prize | Special | OneOff
_LEADS_ON = (dungeon.GATE, dungeon.SERVER, dungeon.ROOM, dungeon.ROOM_CLEARED, dungeon.FINISH)
_ON_A_DIE = (combat.STAFF, combat.STRIKE, party_dice.KEEP, skills.CHANGE_DIE, skills.SUPPORT)


def check_rules(rules: Rules) -> Iterator[str]:
    for section in ("cards", "roles", "servers"):
        if not getattr(rules, section):
            yield f"rules.{section}: There must be at least one."
    for section in ("rare_items", "relationships", "specials"):
        for id in getattr(BOOK, section):
            if id not in getattr(rules, section):
                yield f"rules.{section}: {id} is a rule: it can be changed, but not removed."
    for id, item in rules.items.items():
        if id in rules.rare_items:
            yield f"rules.items.{id}: A rare item has that id."
        yield from (f"rules.items.{id}: {fault}" for fault in _target_faults(item))
    for id, rare in rules.rare_items.items():
        if rare.when != "start_of_turn":
            yield f"rules.rare_items.{id}.when: A rare item's one-off runs at start_of_turn."
    for id, skill in rules.skills.items():
        yield from (f"rules.skills.{id}: {fault}" for fault in _skill_faults(skill))
    for id, event in rules.events.items():
        yield from (f"rules.events.{id}: {fault}" for fault in _faults(event.effects, rules))
    for id, quest in rules.quests.items():
        yield from _only_gifts(f"rules.quests.{id}.prize", quest.prize)
    for id in rules.tables[rules.reward_table].values():
        yield from _only_gifts(f"rules.events.{id}", rules.events[id].effects)
    for id in rules.healing_skills:
        if rules.skills[id].target not in ("pc", "party"):
            yield f"rules.healing_skills: The target of {id} must be a pc or the party."


def _only_gifts(path: str, effects: Iterable[Effect]) -> Iterator[str]:
    for effect in effects:
        if not isinstance(effect, _ANYWHERE):
            yield f"{path}: A reward can befriend, feed, gain, or be a prize, not {effect.tag}."


def _target_faults(used: Skill | Item) -> Iterator[str]:
    on_monsters = used.target in ("monster", "monsters")
    for effect in used.effects:
        fits_any = isinstance(effect, Estrange | OneOff)
        if not fits_any and on_monsters != isinstance(effect, Damage | Drain):
            yield f"The effect {effect.tag} does not fit the target {used.target}."


def _skill_faults(skill: Skill) -> Iterator[str]:
    yield from _target_faults(skill)
    for effect in skill.effects:
        own = {SetDie: "pc", SetElement: "self"}.get(type(effect))
        if own and (skill.target != own or len(skill.effects) > 1):
            yield f"The effect {effect.tag} stands alone, and its target is {own}."
    if not skill.effects:
        yield "A skill needs an effect."


def _faults(effects: Iterable[Effect], rules: Rules) -> Iterator[str]:
    keywords = [town.keyword for town in rules.towns.values() if town.keyword]
    for effect in effects:
        if isinstance(effect, Search):
            if (keyword := effect.keyword) is not None and keyword not in keywords:
                yield f"No town has the keyword {quote(keyword)}. {suggest(keyword, keywords)}"
            yield from _faults(effect.success + effect.failure, rules)
        elif isinstance(effect, Fight):
            if not (effect.monsters or effect.rolled):
                yield "A fight needs `monsters`, or some `rolled`."
            yield from _faults(effect.prize, rules)


def check_state(state: State, rules: Rules) -> Iterator[str]:
    if not state.party:
        yield "party: It is empty."
    for name, pc in state.party.items():
        if pc.name != name:
            yield f"party: {quote(pc.name)} is listed as {quote(name)}."
    if state.ending:
        return
    stages, adventure = {due.stage for due in state.agenda}, state.adventure
    if stages.isdisjoint(_LEADS_ON if adventure else [encounters.AFTERMATH]):
        yield "agenda: It runs out before the game's end."
    if (state.battle is None) == (encounters.AFTERMATH in stages):
        yield "battle: A battle and its aftermath on the agenda go together."
    if adventure and adventure.roller and adventure.roller not in state.party:
        yield f"adventure.roller: {quote(adventure.roller)} is not in the party."
    for place, due in enumerate(state.agenda, 1):
        yield from (f"agenda[{place}]: {fault}" for fault in _task_faults(due, state))


def _task_faults(due: Task, state: State) -> Iterator[str]:
    if due.who and due.who not in agenda.seats(state):
        yield f"{quote(due.who)} has no seat."
    if due.stage in _ON_A_DIE and due.who not in state.dice:
        yield f"{quote(due.who)} has rolled no die."
    if (
        due.stage in (encounters.ROW, encounters.HOW_MANY, dungeon.LENGTHENED)
        and len(state.dice) != 1
    ):
        yield "It needs one roll."
    if due.stage in (wounds.PROTECT, felling.RESCUE) and due.other not in state.party:
        yield f"{quote(due.other)} is not in the party."
    packs = state.battle.packs if state.battle else ()
    if due.stage in (monsters.PACK, monsters.BLOW) and not 0 <= due.amount < len(packs):
        yield f"There is no pack {due.amount} among {len(packs)}."
