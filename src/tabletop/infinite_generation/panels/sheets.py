"""The PCs' cards, the monsters, and what the party has taken on."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from tabletop import Bag, Gauge
from tabletop._internal.text import words
from tabletop.infinite_generation.panels import art
from tabletop.infinite_generation.rules import Rules
from tabletop.infinite_generation.skills import ROLE_FACE
from tabletop.infinite_generation.state import PC, Adventure, Pack, Rare, State
from tabletop.panels import Sheet


def errands(adventure: Adventure, rules: Rules) -> Iterator[Sheet]:
    notes = []
    if inquiry := adventure.inquiry:
        trail = f"; the trail leads to {rules.towns[inquiry.town].name}" if inquiry.town else ""
        notes.append(f"A search of difficulty {inquiry.difficulty}{trail}")
    for errand in adventure.quests:
        name = rules.quests[errand.quest].name
        done = " (done)" if errand.done else ""
        notes.append(f"Quest for {errand.who}: {name}{done}")
    if notes:
        yield Sheet("", id="errands", notes=notes)


def monsters(pack: Pack, rules: Rules) -> Iterator[Sheet]:
    """Bodies with the same HP share a sheet. The fallen have one if they can rise, or are all."""
    monster, alike = pack.monster, defaultdict(list)
    for body, hp in enumerate(pack.hp, pack.first):
        if hp or monster.reassembles or not pack.standing:
            alike[hp].append(body)
    for hp, bodies in alike.items():
        rage = monster.rage.attack if monster.rage and 0 < hp <= monster.rage.at_hp else 0
        tags = {
            "Data Bug": pack.data_bug,
            "raging": rage,
            "can rise again": monster.reassembles and not hp and not pack.data_bug,
            f"pack's attack {pack.extra_attack:+}": pack.extra_attack and hp,
        }
        attack = monster.attack + rage
        yield Sheet(
            f"[{_numbered(bodies)}] {monster.name}",
            id=f"monster {bodies[0]}",
            subtitle="no element" if monster.element == "none" else monster.element,
            gauges={"HP": Gauge(hp, monster.hp)},
            stats={"attack": f"{attack} each" if len(bodies) > 1 else str(attack)},
            tags=[*filter(tags.get, tags), *(rules.specials[id].name for id in monster.specials)],
            side="b",
            colour=art.ELEMENT_COLOURS[monster.element],
            art=art.monster(pack),
            is_out=not hp,
        )


def _numbered(bodies: Sequence[int]) -> str:
    is_a_run = len(bodies) > 2 and bodies[-1] - bodies[0] == len(bodies) - 1
    return f"{bodies[0]}-{bodies[-1]}" if is_a_run else ", ".join(map(str, bodies))


def character(pc: PC, state: State, rules: Rules) -> Sheet:
    card = rules.cards[pc.card] if pc.card else None
    role = rules.roles[pc.role] if pc.role else None
    skills = {ROLE_FACE: role.skill} if role else {}
    skills |= sorted(card.skills.items()) if card else ()
    return Sheet(
        pc.name,
        subtitle=", ".join(filter(None, [pc.gender, *(e.name for e in (card, role) if e)])),
        gauges={"HP": pc.hp, "SP": pc.sp},
        stats={"rolled": state.dice.get(pc.name)},
        tags=_conditions(pc, state),
        lists={
            "Skills": [f"{face} {rules.skills[id].name}" for face, id in skills.items()],
            "Items": _counted(pc.items, rules) + [_rare(rare, rules) for rare in pc.rare_items],
            "At Home": _counted(pc.stored, rules),
            "Bonds": [_bond(pc, name, rules) for name in state.party],
        },
        side="a",
        art=art.emblem(pc, rules),
        is_active=bool(state.agenda) and state.actor == pc.name,
        is_out=pc.is_ghost,
    )


def _conditions(pc: PC, state: State) -> list[str]:
    battle, adventure = state.battle, state.adventure
    conditions = {
        "Ghost": pc.is_ghost,
        "not in the battle": battle and pc.name in battle.absent,
        "paralysed": battle and pc.name in battle.paralysed,
        "in Netslum": adventure and pc.name in adventure.in_netslum,
        "double damage": pc.name in state.now.doubled,
    }
    bonuses = (*(battle.bonuses if battle else ()), *state.now.bonuses)
    own = [f"{bonus.label} {bonus.amount:+}" for bonus in bonuses if bonus.who == pc.name]
    return [*filter(conditions.get, conditions), *own]


def _counted(bag: Bag[str], rules: Rules) -> list[str]:
    named = ((rules.items[id].name, count) for id, count in bag.items())
    return [f"{name} ×{count}" if count > 1 else name for name, count in named]


def _rare(rare: Rare, rules: Rules) -> str:
    name = rules.rare_items[rare.id].name
    note = "used" if rare.used else words(rare.declared or "")
    return f"{name} ({note})" if note else name


def _bond(pc: PC, name: str, rules: Rules) -> str:
    ties = [t.name or rules.relationships[t.bond].name for t in pc.relationships if t.to == name]
    friendship = pc.friendship.count(name)
    if ties:
        return f"{name} {friendship} ({', '.join(ties)})"
    return f"{name} {friendship}" if friendship else ""
