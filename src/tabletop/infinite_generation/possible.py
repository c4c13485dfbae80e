"""All that an adventure or a battle can offer from one setup."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple, get_args

from tabletop.infinite_generation import characters, items, skills
from tabletop.infinite_generation.actions import (
    Abandon,
    Action,
    Assign,
    Call,
    Choose,
    Confiscate,
    Do,
    Fetch,
    Give,
    Hit,
    Nudge,
    Propose,
    Recover,
    UseItem,
    UseSkill,
)
from tabletop.infinite_generation.characters import Character
from tabletop.infinite_generation.effects import Effect, Element, Fight, Prize, Search, SetElement
from tabletop.infinite_generation.rules import Monster, Rules, Target
from tabletop.infinite_generation.setups import Setup
from tabletop.infinite_generation.state import PC

MAX_LISTED = 10_000
"""The highest number that is listed, of a monster or of SP."""

_CALLS = "call_a_friend"


class Foes(NamedTuple):
    """The most that one battle can hold."""

    bodies: int
    blow: int
    """The most damage that a PC can take at once."""


def in_a_battle(
    party: Sequence[Character], packs: Sequence[tuple[Monster, int]], rules: Rules
) -> Iterator[Action]:
    """Each pack comes with the most bodies that it can have."""
    pcs = characters.seated(party, rules).values()
    names = [pc.name for pc in pcs]
    callers = sum(_CALLS in monster.specials for monster, _ in packs)
    kinds = [*packs, *((monster, 1) for monster in rules.monsters.values() if callers)]
    foes = _foes(sum(size for _, size in packs), callers, kinds, rules)
    known = dict.fromkeys(id for pc in pcs for id in _skills_of(pc, rules))
    yield from _fighting(names, known, foes.bodies, rules)
    if any(tie.bond == "loyalty" for pc in pcs for tie in pc.relationships):
        yield from _guards(max(pc.sp.maximum for pc in pcs), foes)
    rewards = [rules.events[id] for id in rules.tables[rules.reward_table].values()]
    if any(isinstance(effect, Prize) for event in rewards for effect in event.effects):
        yield from _prizes(rules)


def in_an_adventure(setup: Setup, rules: Rules) -> Iterator[Action]:
    names = [each.name for each in setup.party]
    foes = _worst_battle(bool(setup.administrator), rules)
    most_sp = max([each.sp or 0 for each in setup.party] + [c.sp for c in rules.cards.values()])
    yield from _fighting(names, rules.skills, foes.bodies, rules)
    yield from _guards(most_sp, foes)
    yield from _prizes(rules)
    yield from _travelling(names, rules)
    yield from _bonds(names, rules)
    if setup.administrator:
        yield Call(setup.administrator)
        yield from _powers(names, foes.bodies, rules)


def largest_pack(monster: Monster) -> int:
    return monster.appear if isinstance(monster.appear, int) else max(monster.appear.values())


def _foes(bodies: int, callers: int, kinds: Sequence[tuple[Monster, int]], rules: Rules) -> Foes:
    """A pack calls one friend a turn at most. Friends who call in their turn are not counted."""
    bodies += callers * rules.max_turns
    attack = max((m.attack + (m.rage.attack if m.rage else 0)) * size for m, size in kinds)
    swallowed = rules.specials["union"].amount * rules.max_turns
    self_destruct = max(monster.hp for monster, _ in kinds)
    return Foes(min(bodies, MAX_LISTED), max(attack + swallowed, self_destruct))


def _worst_battle(has_administrator: bool, rules: Rules) -> Foes:
    last_room = Fight(rolled=1, specials=sum((q.boss or () for q in rules.quests.values()), ()))
    fights = [last_room, *(f for event in rules.events.values() for f in _fights(event.effects))]
    largest = max(largest_pack(rules.monsters[id]) for id in rules.monster_table.values())
    bodies = max(len(fight.monsters) + fight.rolled * largest for fight in fights)
    packs = max(len(fight.monsters) + fight.rolled for fight in fights)
    specials = [id for fight in fights for id in fight.specials]
    specials += [id for monster in rules.monsters.values() for id in monster.specials]
    callers = packs if has_administrator or _CALLS in specials else 0
    kinds = [(monster, largest_pack(monster)) for monster in rules.monsters.values()]
    return _foes(bodies, callers, kinds, rules)


def _fights(effects: Iterable[Effect]) -> Iterator[Fight]:
    for effect in effects:
        if isinstance(effect, Fight):
            yield from (effect, *_fights(effect.prize))
        elif isinstance(effect, Search):
            yield from _fights(effect.success + effect.failure)


def _skills_of(pc: PC, rules: Rules) -> Iterator[str]:
    if pc.card:
        yield from rules.cards[pc.card].skills.values()
    if pc.role:
        yield rules.roles[pc.role].skill
    yield from (str(rare.declared) for rare in pc.rare_items if rare.declared in rules.skills)


def _fighting(names: list[str], ids: Iterable[str], bodies: int, rules: Rules) -> Iterator[Action]:
    """A battle, with the items that it leaves."""
    numbers = range(1, bodies + 1)
    aims: dict[Target, Sequence[str | int | None]] = {"pc": names, "monster": numbers}
    yield from (Do("attack"), Do("run"), Do("pass"), Do("accept"), Do("decline"))
    yield from (Do("mascot"), Do("cover"), Do("costumes"))
    yield from map(Hit, numbers)
    for id in ids:
        skill = rules.skills[id]
        if isinstance(skill.effects[0], SetElement):
            yield from (UseSkill(id, element) for element in get_args(Element))
        elif skills.mends_ones(skill, rules):
            yield from (UseSkill(id, name, face) for name in names for face in range(2, 7))
        else:
            yield from (UseSkill(id, on) for on in aims.get(skill.target, [None]))
    for id, item in rules.items.items():
        yield from (UseItem(id, on) for on in aims.get(item.target, [None]) if item.effects)
        yield from (Nudge(id, name, by) for name in names for by in (item.nudge, -item.nudge) if by)
        yield from (Give(id, name) for name in names)
        yield Choose("drop", id)
    yield UseItem("golden_grunty")
    yield from (Choose("keep", two_dice) for two_dice in range(1, 13))
    for name in names:
        yield from (Call(name), Recover(name), Choose("pick", name), Choose("reroll", name))
        yield from (Choose("staff", name), Choose("serenade", name))


def _guards(most_sp: int, foes: Foes) -> Iterator[Action]:
    return (Choose("guard", sp) for sp in range(1, min(most_sp, foes.blow, MAX_LISTED) + 1))


def _prizes(rules: Rules) -> Iterator[Action]:
    yield from (Choose("become", id) for id in rules.roles)
    for id in rules.rare_items:
        yield Choose("take", id)
        yield from (Choose("declare", each) for each in items.declarations(id, None, rules))


def _travelling(names: list[str], rules: Rules) -> Iterator[Action]:
    """The town and the dungeon."""
    yield from (Do("event"), Do("search"), Do("skip"), Do("assist"))
    yield from (Do("join"), Do("advance"), Do("retreat"), Do("finish"))
    yield from (Choose("card", id) for id in rules.cards)
    yield from (Choose("go", id) for id in rules.towns)
    yield from (Choose("enter", id) for id in rules.servers)
    yield from (Choose("lure", id) for id in rules.monster_table.values())
    yield from (Choose("remember", name) for name in names)
    yield from map(Abandon, rules.quests)
    for id in rules.items:
        yield from (Choose("offer", id), Choose("store", id), Fetch(id))
    for id in rules.rare_items:
        yield Choose("offer", id)
        yield from (Give(id, name) for name in names)


def _bonds(names: list[str], rules: Rules) -> Iterator[Action]:
    for id in rules.relationships:
        yield from (Choose("take", id), Choose("forget", id))
        for size in range(rules.guild_size - 1, len(names)) if id == "guild" else [1]:
            yield from (Propose(id, others) for others in combinations(sorted(names), size))


def _powers(names: list[str], bodies: int, rules: Rules) -> Iterator[Action]:
    """The System Administrator's."""
    for table in (*rules.tables.values(), rules.monster_table):
        yield from (Choose("fix", row) for row in table.values())
    yield from (Assign(id, body) for id in rules.specials for body in range(1, bodies + 1))
    for id in (*rules.items, *rules.rare_items):
        yield Choose("grant", id)
        yield from (Confiscate(id, name) for name in names)
