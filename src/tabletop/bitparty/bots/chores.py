"""What is worth doing besides fighting: meals, chests, the fallen and the bridge's wood."""

from collections.abc import Iterator, Sequence

from tabletop import cached
from tabletop.bitparty import bridge, interactions, sheet
from tabletop.bitparty.actions import Action, Eat, End, Interact, Revive, Use
from tabletop.bitparty.bots import fighting, land
from tabletop.bitparty.rules import Rules
from tabletop.bitparty.state import Hero, State
from tabletop.grids import areas
from tabletop.grids.areas import Area

_COOK = Use("skillet")


def at_hand(state: State, actions: Sequence[Action], rules: Rules) -> Iterator[Action]:
    """Those of the legal actions that are worth taking."""
    if is_hungry(state.hero, rules):
        yield from meals(state.hero, actions, rules)
    for action in actions:
        if isinstance(action, Interact):
            if _is_useful(state, action, rules):
                yield action
        elif isinstance(action, Revive):
            yield action
        elif isinstance(action, End):  # Only moves come after it.
            return


def _is_useful(state: State, action: Interact, rules: Rules) -> bool:
    match action.verb:
        case "deliver" | "warm":
            return True
        case "open":
            return dares_a_chest(state.hero, rules)
        case "touch":
            return wants_life(state.hero)
        case "talk":
            survey = land.survey(state, rules)
            is_mender = bool(areas.only(action.place) & survey.menders)
            return is_mender and can_borrow(state, survey, rules)
    return False


def meals(hero: Hero, actions: Sequence[Action], rules: Rules) -> Iterator[Action]:
    """The ways to a meal from here: cook, eat, or else shake a tree."""
    gain = rules.cooked_food - rules.food
    if _COOK in actions and gain >= sheet.tool_cost(hero, "skillet", rules):
        yield _COOK
    yield from (action for action in actions if isinstance(action, Eat))
    if can_forage(hero, rules):
        yield from (each for each in actions if isinstance(each, Interact) and each.verb == "shake")


def is_hungry(hero: Hero, rules: Rules) -> bool:
    """Those who shoot are seldom hit, so they keep only enough health for traps and a graze."""
    health, energy = hero.health, hero.energy
    least_health, least_energy = _reserves(sheet.role_of(hero), hero.abilities, rules)
    return health.value <= min(least_health, health.maximum - rules.food) or energy.value < min(
        least_energy, energy.maximum
    )


@cached
def _reserves(role: str, abilities: tuple[str, ...], rules: Rules) -> tuple[int, int]:
    hero = sheet.with_abilities(sheet.new_hero("", role, rules), abilities, rules)
    energy = max(sheet.special_cost(hero, rules), sheet.tool_cost(hero, "hatchet", rules))
    for tool in ("glasses", "skillet"):
        if sheet.has_tool(hero, tool, rules):
            energy += sheet.tool_cost(hero, tool, rules)
    return rules.health - 1 if fighting.shoots(hero, rules) else hero.health.maximum, energy


def can_forage(hero: Hero, rules: Rules) -> bool:
    return hero.health.value > rules.spider_bite and sheet.can_take(hero, "food", rules)


def wants_food(hero: Hero, rules: Rules) -> bool:
    return is_hungry(hero, rules) and can_forage(hero, rules)


def wants_life(hero: Hero) -> bool:
    return 2 * hero.health.value <= hero.health.maximum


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


def can_borrow(state: State, survey: land.Land, rules: Rules) -> bool:
    """Whether the bridge's mender would lend his hatchet."""
    if state.board.hatchet_lent or (short := bridge.shortfall(state)) <= 0:
        return False
    if any(sheet.has_tool(hero, "hatchet", rules) for hero in state.heroes):
        return False
    return (_way_from(survey.menders, survey.floor) & survey.chests).bit_count() < short


@cached(most=64)
def _way_from(menders: Area, floor: Area) -> Area:
    return areas.within(menders, floor)
