"""Skills: which a PC can use on a roll, on whom, and what they do."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, get_args

from tabletop import Modifier, cached, evolve
from tabletop.infinite_generation import battlefield, one_offs, party_dice, settling, sheet
from tabletop.infinite_generation.actions import Action, UseSkill
from tabletop.infinite_generation.effects import (
    Aid,
    Boost,
    Damage,
    Double,
    Drain,
    Element,
    Estrange,
    OneOff,
    SetDie,
    SetElement,
    Shield,
    SkillEffect,
    Teleport,
)
from tabletop.infinite_generation.events import Used
from tabletop.infinite_generation.play import Play, Position
from tabletop.infinite_generation.rules import Rules, Skill
from tabletop.infinite_generation.stages import question
from tabletop.infinite_generation.state import PC, Bonus, Rare, Task

Timing = Literal["change_die", "support", "strike"]
ROLE_FACE = 2
_FOR_A_PC = Aid | OneOff


class Usable(NamedTuple):
    id: str
    cost: int
    timing: Timing
    drains: bool


def affordable(at: Position, name: str) -> list[Usable]:
    if at.battle.sealed or name in at.now.acted:
        return []
    pc = at.party[name]
    known = _on_roll(at.dice[name], pc.card, pc.role, pc.rare_items, at.rules)
    return [usable for usable in known if usable.cost <= pc.sp.value]


def on_roll(at: Position, name: str, number: int) -> tuple[Usable, ...]:
    """The PC's skills on that number, whatever their price."""
    pc = at.party[name]
    return _on_roll(number, pc.card, pc.role, pc.rare_items, at.rules)


def timings(at: Position, name: str) -> list[str]:
    """When the skills that a PC can afford are used, with `drain` for one that must come last."""
    usable = affordable(at, name)
    return ["drain" if each.drains else each.timing for each in usable] if usable else []


def can_drain(at: Position) -> bool:
    """Whether a living PC has Data Drain on some roll, and the SP for it."""
    return not at.battle.sealed and any(
        usable.drains and usable.cost <= pc.sp.value
        for pc in at.living()
        for number in range(ROLE_FACE, 7)
        for usable in on_roll(at, pc.name, number)
    )


@cached
def _on_roll(
    number: int, card: str | None, role: str | None, rare_items: tuple[Rare, ...], rules: Rules
) -> tuple[Usable, ...]:
    """The skill on that number, and those of the PC's Cheat Items."""
    if number == 1:
        return ()
    cheats = [rare.declared for rare in rare_items if rare.id == "cheat_item" and rare.declared]
    costs = {id: rules.rare_items["cheat_item"].amount for id in cheats if id in rules.skills}
    if number == ROLE_FACE and role:
        costs[rules.roles[role].skill] = rules.cost_of(rules.roles[role].skill)
    elif card and (id := rules.cards[card].skills.get(number)):
        costs[id] = rules.cost_of(id)
    return tuple(_usable(id, rules.skills[id], cost) for id, cost in costs.items())


def _usable(id: str, skill: Skill, cost: int) -> Usable:
    kinds = {type(effect) for effect in skill.effects}
    timing: Timing = "strike" if skill.target in ("monster", "monsters") else "support"
    return Usable(id, cost, "change_die" if SetDie in kinds else timing, Drain in kinds)


def options(at: Position, name: str, timing: Timing) -> tuple[Action, ...]:
    """The uses that would do something, of the PC's skills that are used at this point."""
    uses: tuple[Action, ...] = ()
    for usable in affordable(at, name):
        if usable.timing == timing:
            uses += uses_of(at, name, usable.id)
    return uses


def uses_of(at: Position, name: str, id: str) -> tuple[UseSkill, ...]:
    skill = at.rules.skills[id]
    if skill.target in ("monster", "monsters"):
        return _aimed(id, _worth_striking(at, skill), skill.target == "monster")
    if isinstance(skill.effects[0], SetElement):
        return _aimed(id, get_args(Element), True)
    if mends_ones(skill, at.rules):
        ones = [n for n, number in at.dice.items() if number == 1 and n not in at.now.changed]
        return tuple(UseSkill(id, other, face) for other in ones for face in range(2, 7))
    helped = [
        pc.name
        for pc in sheet.in_reach(at, name, skill.target)
        for effect in skill.effects
        if _would_work(at, effect, name, pc, skill)
    ]
    return _aimed(id, helped, skill.target == "pc")


def _aimed(id: str, targets: Sequence[str | int], at_one: bool) -> tuple[UseSkill, ...]:
    if at_one:
        return tuple(UseSkill(id, target) for target in dict.fromkeys(targets))
    return (UseSkill(id),) if targets else ()


def mends_ones(skill: Skill, rules: Rules) -> bool:
    return rules.options.cobalt_knight_mends_ones and SetDie(1) in skill.effects


def _worth_striking(at: Position, skill: Skill) -> list[int]:
    if not (at.now.failed and at.rules.options.skills_fail_too):
        for effect in skill.effects:
            if isinstance(effect, (Damage, OneOff)):
                return battlefield.targets(at.battle)
    return [*_drainable(at)] if Drain() in skill.effects else []


def _drainable(at: Position) -> Iterator[int]:
    for pack in at.battle.packs:
        for body, hp in enumerate(pack.hp, pack.first):
            if pack.data_bug and 0 < hp <= at.rules.data_bug_floor:
                yield body


def may_strike(at: Position, name: str) -> bool:
    """Whether the PC can still deal damage this turn."""
    if name not in at.dice or name in at.now.acted:
        return False
    return not at.now.failed or bool(options(at, name, "strike"))


def _would_work(at: Position, effect: SkillEffect, user: str, pc: PC, skill: Skill) -> bool:
    if isinstance(effect, _FOR_A_PC):
        return sheet.would_help(at, effect, pc)
    match effect:
        case Boost(amount, "battle"):
            return not pc.is_ghost and Bonus(pc.name, skill.name, amount) not in at.battle.bonuses
        case Boost(amount):
            is_new = Bonus(pc.name, skill.name, amount) not in at.now.bonuses
            return is_new and pc.name != user and may_strike(at, pc.name)
        case Double():
            return pc.name not in (user, *at.now.doubled) and may_strike(at, pc.name)
        case SetDie(face):
            return at.dice.get(pc.name, face) != face and pc.name not in at.now.changed
        case Shield():
            return not at.now.shielded
        case Teleport():
            return at.battle.can_escape
    return isinstance(effect, Estrange) and any(
        _estranged(effect, value) < value for value in at.party[user].friendship.values()
    )


def _estranged(effect: Estrange, friendship: int) -> int:
    lowered = friendship - effect.amount
    return lowered if effect.at_most is None else min(lowered, effect.at_most)


def use(play: Play, asked: Task, action: UseSkill) -> None:
    """Pay for a skill, in place of the die's damage."""
    name = asked.who
    [cost] = [usable.cost for usable in affordable(play, name) if usable.id == action.skill]
    sheet.spend_sp(play, name, cost)
    play.now = evolve(play.now, acted=(*play.now.acted, name))
    excess = cast(play, name, action)
    if play.is_decided:
        return
    if Teleport() in play.rules.skills[action.skill].effects and play.battle.can_escape:
        battlefield.end_battle(play, "escaped")
    else:
        battlefield.after_a_hit(play, name, excess)


def cast(play: Play, name: str, action: UseSkill) -> int:
    """Gives the damage left over from one monster. With no name, a stranger casts it."""
    skill, excess = play.rules.skills[action.skill], 0
    play.emit(Used(name or "A stranger", skill.name, id=action.skill))
    before, has_one_off = play.battle, False
    for effect in skill.effects:
        if isinstance(effect, OneOff):
            has_one_off = True
            use = one_offs.Use(id=action.skill, who=name)
            one_offs.on_each(play, effect, use, skill.target, action.on, before)
            if one_offs.is_cut_short(play, name, before):
                break
        elif isinstance(effect, (Damage, Drain)) and isinstance(action.on, int):
            excess += _on_monster(play, effect, name, action.on, action.skill)
        elif isinstance(effect, (Damage, Drain)):
            for body in play.battle.bodies:
                _on_monster(play, effect, name, body, action.skill)
        elif isinstance(effect, (Shield, SetElement, Estrange, Teleport)):
            _on_the_field(play, effect, name, action)
        elif skill.target == "pc":
            _on_pc(play, effect, name, str(action.on), action)
        else:
            for pc in sheet.in_reach(play, name, skill.target):
                _on_pc(play, effect, name, pc.name, action)
    if has_one_off:
        settling.conclude(play)
    return 0 if name and play.party[name].is_ghost else excess


def _on_monster(play: Play, effect: Damage | Drain, name: str, body: int, id: str) -> int:
    if isinstance(effect, Damage) and play.battle.hp_of(body):
        base = Modifier(play.rules.skills[id].name, effect.amount)
        return battlefield.strike(play, name, body, base, effect.against, skill=id)
    if isinstance(effect, Drain) and body in _drainable(play):
        battlefield.set_hp(play, body, 0)
        play.tell("The Data Bug dissolves into light.")
    return 0


def _on_the_field(play: Play, effect: SkillEffect, name: str, action: UseSkill) -> None:
    match effect:
        case Shield():
            play.now = evolve(play.now, shielded=True)
        case SetElement():
            [element] = [each for each in get_args(Element) if each == action.on]
            for place, pack in enumerate(play.battle.packs):
                changed = evolve(pack, monster=evolve(pack.monster, element=element))
                battlefield.put_pack(play, place, changed)
            play.tell(f"Every monster's element is now {element}.")
        case Estrange():
            for other, value in play.party[name].friendship.items():
                sheet.befriend(play, name, other, _estranged(effect, value) - value)
            play.tell(f"{name} grows distant from the others.")


def _on_pc(play: Play, effect: SkillEffect, user: str, name: str, action: UseSkill) -> None:
    skill, now = play.rules.skills[action.skill], play.now
    if isinstance(effect, Aid):
        sheet.give_aid(play, effect, name, user)
    elif isinstance(effect, SetDie) and action.face:
        _set_die(play, name, action.face, skill)
    elif _would_work(play, effect, user, play.party[name], skill):
        match effect:
            case Boost(amount, "battle"):
                bonuses = (*play.battle.bonuses, Bonus(name, skill.name, amount))
                play.battle = evolve(play.battle, bonuses=bonuses)
            case Boost(amount):
                play.now = evolve(now, bonuses=(*now.bonuses, Bonus(name, skill.name, amount)))
            case Double():
                play.now = evolve(now, doubled=(*now.doubled, name))
            case SetDie(face):
                _set_die(play, name, face, skill)


def _set_die(play: Play, name: str, face: int, skill: Skill) -> None:
    play.next(Task(CHANGE_DIE, who=name))
    play.now = evolve(play.now, changed=(*play.now.changed, name))
    party_dice.change(play, name, face, skill.name)


def _die_changes(at: Position, asked: Task) -> tuple[Action, ...]:
    return options(at, asked.who, "change_die")


def _supports(at: Position, asked: Task) -> tuple[Action, ...]:
    return options(at, asked.who, "support")


CHANGE_DIE = question("change_die", "Change a die?", "optional", options=_die_changes, answer=use)
SUPPORT = question(
    "support", "Use a skill in place of your blow?", "optional", options=_supports, answer=use
)
