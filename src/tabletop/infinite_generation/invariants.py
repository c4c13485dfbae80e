"""What always holds in an adventure, and in a battle."""

from collections.abc import Callable
from functools import partial

from tabletop import Gauge, Invariant, Step, StepInvariant
from tabletop.infinite_generation import agenda, items
from tabletop.infinite_generation.actions import UseSkill
from tabletop.infinite_generation.effects import Drain
from tabletop.infinite_generation.events import Restored, Struck, Used, Wounded
from tabletop.infinite_generation.rules import Rules
from tabletop.infinite_generation.state import PC, Pack, State


def _of_each_pc(name: str, holds: Callable[[PC, Rules], object]) -> Invariant[State, Rules]:
    return Invariant(name, partial(_for_all, holds))


def _for_all(holds: Callable[[PC, Rules], object], state: State, rules: Rules) -> bool:
    return all(holds(pc, rules) for pc in state.party.values())


def _gauges(state: State) -> list[Gauge]:
    return [gauge for pc in state.party.values() for gauge in (pc.hp, pc.sp)]


def _friendship_in_bounds(pc: PC, rules: Rules) -> bool:
    return all(0 <= value <= rules.max_friendship for value in pc.friendship.values())


def _few_items(pc: PC, rules: Rules) -> bool:
    return sum(pc.items.values()) <= rules.item_limit


def _stored_at_home(pc: PC, rules: Rules) -> bool:
    return items.room_at_home(pc, rules) >= 0


def _laboratory_at_home(pc: PC, rules: Rules) -> bool:
    return all(items.can_own(pc, rare.id) for rare in pc.rare_items)


def _few_relationships(pc: PC, rules: Rules) -> bool:
    held = [pc.bonds_with(tie.to) for tie in pc.relationships]
    return all(len(bonds) == len(set(bonds)) <= rules.relationship_limit for bonds in held)


def _packs(state: State) -> tuple[Pack, ...]:
    return state.battle.packs if state.battle else ()


def _monsters_in_bounds(state: State, rules: Rules) -> bool:
    return all(0 <= hp <= pack.monster.hp for pack in _packs(state) for hp in pack.hp)


def _ghosts_stay_out(step: Step[State, Rules]) -> bool:
    ghosts = {pc.name for pc in step.before.party.values() if pc.is_ghost}
    specials = {special.name for special in step.rules.specials.values()}
    revivers = {id for id, item in step.rules.items.items() if items.revives(item)}
    for event in step.events:
        if isinstance(event, Used) and event.what in specials:
            continue
        if isinstance(event, Used) and event.id in revivers:
            continue
        if isinstance(event, Struck | Used | Wounded) and event.who in ghosts:
            return False
        if isinstance(event, Wounded) and event.gauge == "HP" and not event.left:
            ghosts.add(event.who)
        elif isinstance(event, Restored) and event.gauge == "HP":
            ghosts.discard(event.who)
    return True


def _data_bugs_hold(step: Step[State, Rules]) -> bool:
    action, floor = step.action, step.rules.data_bug_floor
    drains = isinstance(action, UseSkill) and Drain() in step.rules.skills[action.skill].effects
    return drains or all(
        new >= min(old, floor)
        for before, after in zip(_packs(step.before), _packs(step.after), strict=False)
        for old, new in zip(before.hp, after.hp, strict=False)
        if before.data_bug and after.data_bug
    )


def _lost_when_all_are_ghosts(state: State, rules: Rules) -> bool:
    absent = state.battle.absent if state.battle and state.ending and not state.adventure else ()
    present = [pc for pc in state.party.values() if pc.name not in absent]
    return (state.ending == "loss") == all(pc.is_ghost for pc in present)


def _within_the_dungeon(state: State, rules: Rules) -> bool:
    adventure = state.adventure
    return not adventure or 0 <= adventure.cleared <= adventure.rooms


def _questions_have_seats(state: State, rules: Rules) -> bool:
    seats = ("", *agenda.seats(state))
    return all(due.who in seats for due in state.agenda) and bool(state.agenda) != bool(
        state.ending
    )


INVARIANTS = (
    Invariant.in_bounds("HP and SP stay within bounds", _gauges),
    _of_each_pc("friendship stays within bounds", _friendship_in_bounds),
    _of_each_pc("nobody carries too many items", _few_items),
    _of_each_pc("only a Home stores items, and only so many", _stored_at_home),
    _of_each_pc("a Laboratory has a Home", _laboratory_at_home),
    _of_each_pc("relationships with one PC are few, and differ", _few_relationships),
    Invariant("a monster's HP stays within bounds", _monsters_in_bounds),
    Invariant("the game is lost when all are Ghosts", _lost_when_all_are_ghosts),
    Invariant("the party stays within the dungeon", _within_the_dungeon),
    Invariant("every question has a seat", _questions_have_seats),
    StepInvariant("a Ghost neither acts nor is hit", _ghosts_stay_out),
    StepInvariant("a Data Bug keeps its floor until it is drained", _data_bugs_hold),
)
