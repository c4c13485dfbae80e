"""The morning: what dawn brings, and the day's one move."""

from collections.abc import Iterable

from tabletop import evolve, procedure
from tabletop.grids import DIRECTIONS, Hex
from tabletop.miru import directions, encounters, exploring, god, scenes, sheet
from tabletop.miru.actions import Action, Confront, Move, Ride, Start, Stay, Wake
from tabletop.miru.effects import Tomorrow
from tabletop.miru.events import Arrived, DayBegan, Told
from tabletop.miru.ids import Bearing
from tabletop.miru.rules import Rules
from tabletop.miru.sheet import Turn
from tabletop.miru.state import UNFOLDING, Map, Meeting, Morning, Night, Starting, State

_MOVES = {direction: Move(direction) for direction in DIRECTIONS}


def starts(rules: Rules) -> list[Action]:
    return [Start(Hex(column + 1, rules.grid.rows)) for column in range(rules.grid.columns)]


def start_options(state: State, _: Starting, rules: Rules) -> list[Action]:
    return starts(rules)


def set_out(state: State, _: Starting, start: Start, turn: Turn) -> State:
    place = start.place
    map = Map(terrain=state.map.terrain.set(place, turn.rules.start_terrain))
    return dawn(evolve(state, place=place, came_from=place, map=map), turn)


def dawn(state: State, turn: Turn) -> State:
    hero, night, place = state.hero, state.night, state.place
    turn.emit(DayBegan(state.day + 1))
    if hero.spent:
        hero = evolve(hero, spent=frozenset())
    for gift in night.gifts:
        hero = scenes.gain(hero, gift, turn)
    plan = night.tomorrow
    if plan and plan.how == "back":
        place, plan = _way_back(state, turn.rules), None
        turn.emit(Told(f"You retrace your steps to {place}."))
    state = evolve(
        state, day=state.day + 1, hero=hero, place=place, phase=Morning(plan), night=Night()
    )
    god.wake_sites(state, turn)
    state = start_of_day(god.roam(_harvest(state, turn), turn), turn)
    for id, chapter in god.pending(state, turn.rules):
        if chapter.where == "morning" and state.day >= chapter.day and state.hero.hp:
            return exploring.open_chapter(evolve(state, night=Night(tomorrow=plan)), id, turn)
    return state


def _way_back(state: State, rules: Rules) -> Hex:
    """The tile before this one or, if that has closed, the open and mapped tile nearest to it."""
    map = state.map
    if state.came_from not in map.impassable or rules.revision < 2:
        return state.came_from
    nearest = rules.grid.spiral(state.came_from)
    return next((t for t in nearest if t in map.terrain and t not in map.impassable), state.place)


@procedure
def start_of_day(state: State, turn: Turn) -> State:
    """Runs each morning, before the move. The book has nothing happen."""
    return state


def _harvest(state: State, turn: Turn) -> State:
    bag = state.hero.bag
    for id in sheet.items_with("grows", turn.rules):
        if id in bag and (growth := turn.rules.items[id].grows):
            if id not in state.story.picked_up:
                picked_up = state.story.picked_up.set(id, state.day - 1)
                state = evolve(state, story=evolve(state.story, picked_up=picked_up))
            if (state.day - state.story.picked_up[id]) % growth.every == 0:
                turn.emit(Told(f"Your {turn.rules.items[id].name} is ready to pick."))
                state = evolve(state, hero=sheet.gain(state.hero, {growth.item: 1}, 0, turn))
    return state


def morning_options(state: State, morning: Morning, rules: Rules) -> Iterable[Action]:
    ways = routes(state, morning, rules)
    if god.is_here(state) and Wake() not in ways and rules.revision >= 2:
        return [*ways, Confront()]
    return ways


def routes(state: State, morning: Morning, rules: Rules) -> dict[Action, Hex]:
    """Each way to travel today, and the tile that it leads to."""
    map, around = state.map, rules.grid.neighbours(state.place)
    ways: dict[Action, Hex] = {
        _MOVES[way]: tile for way, tile in around.items() if tile not in map.impassable
    }
    if len(ways) < len(around) and _is_boxed_in(state, rules):
        ways = {_MOVES[way]: tile for way, tile in around.items()}
    if morning.plan:
        ways = _planned(state, morning.plan, ways, rules)
    if god.wants_a_blank_tile(state, rules):
        return {way: tile for way, tile in ways.items() if map.is_blank(tile)} or ways
    return ways


def _planned(
    state: State, plan: Tomorrow, ways: dict[Action, Hex], rules: Rules
) -> dict[Action, Hex]:
    if plan.how == "retry":
        return {Stay(): state.place}
    if plan.how == "may_stay":
        return {Stay(): state.place, **ways}
    if plan.how == "step":
        ahead = _forced_step(state, plan.bearing, rules)
        return {way: tile for way, tile in ways.items() if tile == ahead} or ways
    landing = next(directions.by_priority(state, plan.bearing, plan.distance, rules.grid), None)
    if landing is None:
        return ways
    return {Wake(): landing} if plan.how == "carried" else {**ways, Ride(): landing}


def _forced_step(state: State, bearing: Bearing, rules: Rules) -> Hex | None:
    """The first open tile on the bearing. With none, the step is waived."""
    around = rules.grid.neighbours(state.place)
    ahead = [around[way] for way in directions.towards(bearing) if way in around]
    if rules.revision < 2:
        ahead = [directions.tile_zero(state.place, bearing, 1, rules.grid)]
    return next((tile for tile in ahead if tile not in state.map.impassable), None)


def _is_boxed_in(state: State, rules: Rules) -> bool:
    """Whether impassable tiles keep you from every blank tile, or from a site or the God."""
    map = state.map
    goals = [
        {tile}
        for tile, icon in map.icons.items()
        if icon.of == "site" and god.is_active(state, icon.id, rules)
    ]
    if roaming := state.story.god:
        # The God walks over walls, and will step off again: next to it is near enough.
        on_wall = roaming.place in map.impassable
        goals.append(
            {*rules.grid.neighbours(roaming.place).values()} if on_wall else {roaming.place}
        )
    in_reach = directions.reachable(state, rules.grid)
    can_explore = len(in_reach) > 1 and any(map.is_blank(tile) for tile in in_reach)
    return not can_explore or any(goal.isdisjoint(in_reach) for goal in goals)


def travel(state: State, morning: Morning, action: Action, turn: Turn) -> State:
    if isinstance(action, Confront):
        night = evolve(state.night, tomorrow=state.night.tomorrow or morning.plan)
        return encounters.confront(evolve(state, night=night), turn)
    if isinstance(action, Stay):
        return _look_around(evolve(state, phase=UNFOLDING), morning, turn)
    if isinstance(action, Move):
        place = turn.rules.grid.neighbours(state.place)[action.direction]
    else:
        place = routes(state, morning, turn.rules)[action]
    turn.emit(Arrived(place))
    state = evolve(state, place=place, came_from=state.place, phase=UNFOLDING)
    return _look_around(state, morning, turn)


def spend_the_day(state: State, morning: Morning, woke_at: Hex, turn: Turn) -> State:
    """A house rule has taken the day's move: explore any tile that it led to, or else stay put."""
    state = evolve(state, phase=UNFOLDING)
    if state.place != woke_at:
        turn.emit(Arrived(state.place))
        return _look_around(evolve(state, came_from=woke_at), morning, turn)
    state = evolve(state, night=evolve(state.night, tomorrow=state.night.tomorrow or morning.plan))
    return _look_around(state, morning, turn) if god.is_here(state) else state


def _look_around(state: State, morning: Morning, turn: Turn) -> State:
    if god.is_here(state):
        turn.emit(Told("The God is here, taller than the trees."))
        return evolve(state, phase=Meeting())
    state = exploring.explore(state, turn)
    if isinstance(state.phase, Morning) and morning.plan and morning.plan.how != "retry":
        # The tile was impassable, so the same morning begins again.
        return evolve(state, phase=morning)
    return state
