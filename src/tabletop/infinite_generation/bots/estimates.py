"""Rough forecasts, in HP: what a battle will cost, and what the party has to pay with."""

from collections.abc import Callable, Iterable
from statistics import fmean, median
from typing import Any

from tabletop import cached
from tabletop.infinite_generation import skills
from tabletop.infinite_generation.effects import Drain
from tabletop.infinite_generation.play import Position
from tabletop.infinite_generation.rules import Monster, Rules, Skill
from tabletop.infinite_generation.state import PC, Task

Scores = dict[str, Callable[[Position, Task, Any], float]]
"""For each question, how good an answer is."""

FACES = range(1, 7)
_MEAN_HIT = 4
_SKILLED = 1.6


def health(pcs: Iterable[PC]) -> float:
    """The share of their HP that these PCs still have."""
    gauges = [pc.hp for pc in pcs]
    return sum(hp.value for hp in gauges) / max(1, sum(hp.maximum for hp in gauges))


def hp_left(at: Position) -> int:
    return sum(pc.hp.value for pc in at.living())


def rooms_left(at: Position) -> int:
    adventure = at.adventure
    return adventure.rooms - adventure.cleared if adventure.server else 0


def no_ones(dice: int) -> float:
    return (5 / 6) ** dice


def pace(at: Position) -> float:
    """The damage that the party deals in an average turn."""
    living, rules = at.living(), at.rules
    skilled = sum(pc.sp.value >= rules.skill_cost for pc in living)
    hits = (len(living) - skilled) * no_ones(len(living)) + skilled * _SKILLED * no_ones(2)
    return max(1.0, hits * _MEAN_HIT * rules.damage_per_pip)


def incoming(at: Position) -> int:
    return sum(p.monster.attack * p.standing + p.extra_attack for p in at.battle.packs if any(p.hp))


def turns_left(at: Position) -> float:
    return sum(sum(pack.hp) for pack in at.battle.packs) / pace(at)


def _menace(bodies: Iterable[tuple[int, int]]) -> float:
    """Each body's attack, times the damage needed until it falls. They are (HP, attack)."""
    needed = menace = 0
    for hp, attack in sorted(bodies, key=lambda body: -body[1] / body[0]):
        needed += hp
        menace += needed * attack
    return menace


def menace_of(monster: Monster) -> float:
    counts = [monster.appear] if isinstance(monster.appear, int) else monster.appear.values()
    return fmean(_menace([(monster.hp, monster.attack)] * count) for count in counts)


@cached
def _usual_menace(rules: Rules) -> float:
    return median(menace_of(rules.monsters[id]) for id in rules.monster_table.values())


def cost_of_fighting(at: Position) -> float:
    packs = at.battle.packs
    bodies = [(hp, pack.monster.attack) for pack in packs for hp in pack.hp if hp]
    awaiting_a_drain = sum(p.monster.attack * len(FACES) for p in packs if p.data_bug and any(p.hp))
    return _menace(bodies) / pace(at) + awaiting_a_drain


def usual_cost(at: Position) -> float:
    """Of a middling battle from the monster table."""
    return _usual_menace(at.rules) / pace(at)


def faces_data_bug(at: Position) -> bool:
    return any(pack.data_bug and any(pack.hp) for pack in at.battle.packs)


def repertoire(pc: PC, rules: Rules) -> list[tuple[Skill, int]]:
    """Each skill that a PC can use, with its cost."""
    own = [rules.roles[pc.role].skill] if pc.role else []
    own += rules.cards[pc.card].skills.values() if pc.card else []
    costs = [(id, rules.cost_of(id)) for id in own] + [
        (rare.declared, rules.rare_items[rare.id].amount)
        for rare in pc.rare_items
        if rare.id == "cheat_item" and rare.declared
    ]
    return [(rules.skills[id], cost) for id, cost in costs if id in rules.skills]


def price_of_a_drain(pc: PC, rules: Rules) -> int | None:
    known = repertoire(pc, rules)
    return min((cost for skill, cost in known if Drain() in skill.effects), default=None)


def wants_out(at: Position, for_free: bool = False) -> bool:
    """Whether to leave this battle. In a dungeon that means rolling the room again."""
    if faces_data_bug(at) and not skills.can_drain(at):
        return True
    cost = cost_of_fighting(at)
    escape = 0 if for_free else incoming(at) * (1 / no_ones(len(at.living())) - 1)
    if cost > max(hp_left(at), escape):
        return True
    if faces_data_bug(at) and any(at.rules.quests[e.quest].data_bug for e in at.adventure.quests):
        return False
    return bool(at.adventure.town) and cost > escape + usual_cost(at)
