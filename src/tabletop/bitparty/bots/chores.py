"""What is worth doing besides fighting: meals, chests, the fallen and the bridge's wood."""

from collections.abc import Iterator, Sequence

from tabletop import cached
from tabletop.bitparty import bridge, interactions, maps, sheet
from tabletop.bitparty.actions import Action, Eat, Interact, Revive
from tabletop.bitparty.bots import fighting
from tabletop.bitparty.rules import Rules
from tabletop.bitparty.state import Board, Hero, State
from tabletop.grids import Square, spread


def at_hand(state: State, actions: Sequence[Action], rules: Rules) -> Iterator[Action]:
    """Those of the legal actions that are worth taking."""
    hero = state.hero
    for action in actions:
        if isinstance(action, Interact):
            if _is_useful(state, action, rules):
                yield action
        elif isinstance(action, Revive) or (isinstance(action, Eat) and _is_hungry(hero, rules)):
            yield action


def _is_useful(state: State, action: Interact, rules: Rules) -> bool:
    hero = state.hero
    match action.verb:
        case "deliver" | "warm":
            return True
        case "open":
            return dares_a_chest(hero, rules)
        case "touch":
            return 2 * hero.health.value <= hero.health.maximum
        case "shake":
            return wants_food(hero, rules)
        case "cut":
            return wants_to_cut(state, rules)
        case "talk":
            return action.place in menders(state.board, rules) and can_borrow(state, rules)
    return False


def _is_hungry(hero: Hero, rules: Rules) -> bool:
    """Those who shoot are seldom hit, so they keep only enough health for traps and a graze."""
    wanted = hero.health.maximum - rules.food
    if fighting.shoots(hero, rules):
        wanted = min(wanted, rules.health - 1)
    needed = max(sheet.special_cost(hero, rules), sheet.tool_cost(hero, "hatchet", rules))
    return hero.health.value <= wanted or hero.energy.value < min(needed, hero.energy.maximum)


def wants_food(hero: Hero, rules: Rules) -> bool:
    return (
        _is_hungry(hero, rules)
        and hero.health.value > rules.spider_bite
        and sheet.can_take(hero, "food", rules)
    )


def dares_a_chest(hero: Hero, rules: Rules) -> bool:
    """A hero who could die of the trap waits, unless there is no food left to wait for."""
    return hero.health.value > _worst_trap(rules) or not wants_food(hero, rules)


@cached
def _worst_trap(rules: Rules) -> int:
    return max(find.damage for find in rules.chest.values())


def wants_to_cut(state: State, rules: Rules) -> bool:
    return (
        interactions.can_cut(state.hero, state.board, rules)
        and bridge.shortfall(state) > 0
        and sheet.has_room(state.hero, "wood", rules)
    )


def can_borrow(state: State, rules: Rules) -> bool:
    """Whether the bridge's mender would lend his hatchet."""
    return (
        not state.board.hatchet_lent
        and len(shut_chests(state, rules)) < bridge.shortfall(state)
        and not any(sheet.has_tool(hero, "hatchet", rules) for hero in state.heroes)
    )


def shut_chests(state: State, rules: Rules) -> list[Square]:
    chests = _chests(maps.terrain(state.board, rules))
    return [chest for chest in chests if chest not in state.board.used]


@cached(most=64)
def _chests(ground: maps.Terrain) -> tuple[Square, ...]:
    """Those to which there is a way."""
    rings = spread(marked(ground, maps.START), ground.floor.__contains__)
    return tuple(tile for ring in rings for tile in ring if ground.signs[tile] == maps.CHEST)


def menders(board: Board, rules: Rules) -> tuple[Square, ...]:
    return marked(maps.terrain(board, rules), maps.mender_signs(rules))


@cached(most=64)
def marked(ground: maps.Terrain, signs: str) -> tuple[Square, ...]:
    return tuple(tile for tile, sign in ground.signs.items() if sign in signs)
