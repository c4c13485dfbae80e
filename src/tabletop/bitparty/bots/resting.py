"""What a hero with nothing safe to do does before taking a risk: recover, and wait for luck."""

from collections.abc import Iterator

from tabletop.bitparty import bridge, sheet, trackers
from tabletop.bitparty.actions import Action, End, Use
from tabletop.bitparty.bots.route import Routes
from tabletop.bitparty.rules import Rules
from tabletop.bitparty.state import Hero, State

_KINDLE = Use("wood")
_RESTS_FROM_A_FIRE = 3


def is_tired(hero: Hero, rules: Rules) -> bool:
    return hero.health.missing >= rules.food or 2 * hero.energy.value < hero.energy.maximum


def by_a_fire(state: State, routes: Routes, rules: Rules) -> Iterator[Action]:
    """The next step towards a rest by a campfire, which spares the food that a bag can carry."""
    hero, day = state.hero, len(rules.day.phases)
    if rules.campfire <= 0 or state.order.round > rules.flood_after - 4 * day:
        return
    if any(hero.place.steps(fire) <= 1 for fire in state.board.campfires):
        yield End()
    elif "wood" in hero.bag and bridge.shortfall(state) < 0:
        rounds_to_dawn = day - (state.order.round - 1) % day
        yield _KINDLE if rounds_to_dawn >= min(_RESTS_FROM_A_FIRE, day) else End()
    elif sheet.can_take(hero, "wood", rules):
        yield from routes.cuts()


def waits_for_an_ability(state: State, rules: Rules) -> bool:
    """The days pay Bitliths, and the ability that those earn may open a safe way."""
    return (
        trackers.has_room(state, "time", rules)
        and rules.trackers["time"].bitliths > 0
        and 2 * state.order.round < rules.flood_after
    )
