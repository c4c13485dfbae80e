"""The position as panels: the town or the dungeon, any battle, and the PCs."""

from collections.abc import Iterator

from tabletop.infinite_generation.actions import Action, Assign, Do, Hit, UseItem, UseSkill
from tabletop.infinite_generation.rules import Rules
from tabletop.infinite_generation.state import State
from tabletop.panels import Panel


def panels(state: State, rules: Rules) -> Iterator[Panel]:
    from tabletop.infinite_generation.panels import boards, sheets  # Bots never need them.

    battle = state.battle if state.battle and state.battle.packs else None
    if adventure := state.adventure:
        if adventure.server:
            yield boards.dungeon(adventure, rules)
        elif not battle:
            yield boards.towns(adventure, rules)
        yield from sheets.errands(adventure, rules)
    if battle:
        yield boards.arena(state, battle, rules)
        for pack in battle.packs:
            yield from sheets.monsters(pack, rules)
    for pc in state.party.values():
        yield sheets.character(pc, state, rules)


def concerns(state: State, action: Action, rules: Rules) -> str | None:
    match action:
        case Hit(body) | Assign(body=body) | UseSkill(on=int(body)) | UseItem(on=int(body)):
            return f"monster {body}"
        case UseSkill(on=str(name)) if name in state.party:
            return name
        case Do("advance") if state.adventure:
            return f"room {state.adventure.cleared + 1}"
    return None
