"""Blows and skills, each priced in the HP that it saves the party."""

from typing import Any

from tabletop.infinite_generation import (
    battlefield,
    combat,
    encounters,
    felling,
    monsters,
    skills,
    wounds,
)
from tabletop.infinite_generation.actions import Choose, Do, Hit, UseSkill
from tabletop.infinite_generation.bots import estimates
from tabletop.infinite_generation.effects import (
    Aid,
    Boost,
    Damage,
    Double,
    Drain,
    Estrange,
    Heal,
    ItemEffect,
    OneOff,
    RestoreSP,
    Revive,
    SetDie,
    SetElement,
    Shield,
    SkillEffect,
    Teleport,
)
from tabletop.infinite_generation.play import Position
from tabletop.infinite_generation.state import PC, Task

DECISIVE = 10_000.0
_HP_PER_SP = 1.5
ONE_OFF = 20.0
"""A guess, since a bot cannot read a house rule's code."""


def aid_worth(aid: ItemEffect, pc: PC) -> float:
    if isinstance(aid, Damage | OneOff):
        return ONE_OFF if isinstance(aid, OneOff) else aid.amount
    if pc.is_ghost:
        return pc.hp.maximum if isinstance(aid, Revive) else 0
    match aid:
        case Heal(amount):
            return min(amount or pc.hp.missing, pc.hp.missing) * (1.5 - estimates.health([pc]))
        case RestoreSP(amount):
            return min(amount, pc.sp.missing) * _HP_PER_SP
        case Revive():
            return 0
    return aid.amount


def _sp_price(at: Position, pc: PC, cost: int) -> float:
    """SP is cheap when there is more than the rooms ahead will use, or when the end is near."""
    if estimates.faces_data_bug(at):
        drain = estimates.price_of_a_drain(pc, at.rules)
        if drain is not None and pc.sp.value - cost < drain:
            return DECISIVE / 2
    plenty = pc.sp.value >= at.rules.skill_cost * estimates.rooms_left(at)
    return cost * (0.1 if plenty or estimates.health(at.living()) < 0.35 else _HP_PER_SP)


def _bonus(at: Position, name: str) -> int:
    return sum(bonus.amount for bonus in at.battle.bonuses + at.now.bonuses if bonus.who == name)


def _hp_per_damage(at: Position) -> float:
    return max(1, estimates.incoming(at)) / estimates.pace(at)


def _blow_worth(at: Position, name: str, bodies: list[int], blow: Damage) -> float:
    rate, worth = _hp_per_damage(at), 0.0
    amount = (blow.amount + _bonus(at, name)) * (2 if name in at.now.doubled else 1)
    for body in bodies:
        _, pack = at.battle.find(body)
        hp, monster = pack.hp[body - pack.first], pack.monster
        times = at.rules.weakness_multiplier if blow.against == monster.element else 1
        floor = at.rules.data_bug_floor if pack.data_bug else 0
        dealt = max(0, min(amount * times, hp - floor))
        # The second term sends blows to whichever body hits hardest for the HP it has left.
        worth += dealt * (rate + monster.attack / hp) * 0.75
    return worth


def _hit_worth(at: Position, name: str, body: int) -> float:
    return _blow_worth(at, name, [body], Damage(at.dice[name] * at.rules.damage_per_pip))


def _best_hit(at: Position, name: str) -> float:
    if at.now.failed or name not in at.dice:
        return 0
    return max((_hit_worth(at, name, body) for body in battlefield.targets(at.battle)), default=0)


def _effect_worth(at: Position, name: str, use: UseSkill, effect: SkillEffect) -> float:
    target = at.rules.skills[use.skill].target
    named = [str(use.on)] if target == "pc" else [name]
    names = [n for n in at.party if n not in at.battle.absent] if target == "party" else named
    if isinstance(effect, Aid):
        return sum(aid_worth(effect, at.party[each]) for each in names)
    match effect:
        case Damage():
            bodies = [use.on] if isinstance(use.on, int) else at.battle.bodies
            return _blow_worth(at, name, bodies, effect)
        case OneOff():
            return ONE_OFF
        case Drain():
            return DECISIVE if estimates.faces_data_bug(at) else 0
        case Boost(amount, lasts):
            turns = max(0, estimates.turns_left(at) - 0.5) if lasts == "battle" else 1
            return amount * len(names) * turns * _hp_per_damage(at)
        case Double():
            return sum(_best_hit(at, each) for each in names if each != name)
        case Shield():
            return estimates.incoming(at) * min(1, estimates.turns_left(at) + at.now.failed - 0.5)
        case SetDie(face):
            ones = [each for each, number in at.dice.items() if number == 1]
            saves_the_turn = ones == names and (use.face or face) != 1
            if not saves_the_turn:
                return 0
            return estimates.incoming(at) + (use.face or 0) + _best_hit(at, name)
        case SetElement():
            return _exposure(at, use.on) * estimates.turns_left(at) * _hp_per_damage(at)
        case Teleport():
            return DECISIVE if estimates.wants_out(at, for_free=True) else -DECISIVE
        case Estrange(amount, at_most):
            return -amount if at_most is None else -DECISIVE


def _exposure(at: Position, element: object) -> float:
    """The damage a turn that the party would gain if the monsters had this element."""
    if any(pack.monster.element == element for pack in at.battle.packs):
        return 0
    return sum(
        effect.amount * (at.rules.weakness_multiplier - 1) / len(estimates.FACES)
        for pc in at.living()
        for skill, cost in estimates.repertoire(pc, at.rules)
        for effect in skill.effects
        if isinstance(effect, Damage) and effect.against == element and cost <= pc.sp.value
    )


def skill_worth(at: Position, name: str, use: UseSkill) -> float:
    return sum(_effect_worth(at, name, use, each) for each in at.rules.skills[use.skill].effects)


def _strike(at: Position, asked: Task, action: Hit | UseSkill) -> float:
    name = asked.who
    if isinstance(action, Hit):
        return _hit_worth(at, name, action.body)
    usable = next(each for each in skills.affordable(at, name) if each.id == action.skill)
    worth = skill_worth(at, name, action)
    return worth if worth >= DECISIVE else worth - _sp_price(at, at.party[name], usable.cost)


def _in_place_of_a_hit(at: Position, asked: Task, use: UseSkill) -> float:
    return _strike(at, asked, use) - _best_hit(at, asked.who)


def _carry_over(at: Position, asked: Task, hit: Hit) -> float:
    return _blow_worth(at, "", [hit.body], Damage(asked.amount))


def _protect(at: Position, share: Task, action: Any) -> float:
    pc, friend = at.party[share.who], at.party[share.other]
    is_fatal = share.amount >= friend.hp.value
    if isinstance(action, Choose):
        amount = int(action.choice)
        return amount if 0 <= share.amount - friend.hp.value < amount else 0
    if action == Do("cover"):
        return pc.hp.value - share.amount > friend.hp.value
    return is_fatal or share.amount * 4 >= pc.hp.maximum


def _brunt(at: Position, asked: Task, action: Choose) -> float:
    """The sturdiest takes it all if that leaves more PCs standing, or the frailest if none can."""
    hp = at.party[str(action.choice)].hp.value
    if hp > asked.amount:
        return hp
    return (len(felling.doomed(at)) > 1) / hp


def _serenade(at: Position, asked: Task, action: Choose) -> float:
    """Only with friendship that would soon be lost to the cap."""
    friendship = at.party[asked.who].friendship.count(str(action.choice))
    return friendship + at.rules.match_friendship >= at.rules.max_friendship


def _lure(at: Position, asked: Task, action: Choose) -> float:
    coming, lured = at.rules.monsters[asked.thing], at.rules.monsters[str(action.choice)]
    return estimates.menace_of(coming) - estimates.menace_of(lured)


def _sturdiest(at: Position, asked: Task, action: Choose) -> float:
    return at.party[str(action.choice)].hp.value


SCORES: estimates.Scores = {
    combat.READY: lambda at, asked, plan: plan.verb == "run" and estimates.wants_out(at),
    skills.CHANGE_DIE: _in_place_of_a_hit,
    skills.SUPPORT: _in_place_of_a_hit,
    combat.STRIKE: _strike,
    combat.CARRY_OVER: _carry_over,
    combat.STAFF: lambda at, asked, action: at.party[action.choice].hp.missing,
    combat.INSTRUMENTS: _serenade,
    wounds.PROTECT: _protect,
    felling.BRUNT: _brunt,
    felling.RESCUE: lambda *_: 1,
    monsters.VICTIM: _sturdiest,
    encounters.ALLY: _sturdiest,
    encounters.GRASS: _lure,
    combat.JOIN: lambda *_: 1,
}
