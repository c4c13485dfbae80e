"""`careful` in the morning: head for whatever is worth the most, less the days to get there."""

from collections.abc import Callable, Mapping, Sequence
from heapq import heapify, heappop, heappush

from tabletop.grids import Hex
from tabletop.miru import god, travel
from tabletop.miru.actions import Action
from tabletop.miru.bots import estimates, shopping, stories
from tabletop.miru.effects import Face, OneOff, Tomorrow
from tabletop.miru.rules import Rules
from tabletop.miru.state import Hero, Icon, Morning, State

# What each goal is worth, in days of walking.
NEW_GROUND = 0
SHOPPING = 6
HEALING = 4
ERRAND = 10
SITE = 20
THE_GOD = 40
DEADLY = 30

HURT = 0.65
"""The share of full HP under which it keeps out of trouble."""
SURE_OF_A_FIGHT = 0.93
SURE_OF_THE_GOD = 0.9
STARVING = 3
PATIENCE = 50
"""The days after the last chapter over which it comes to accept any odds against the God."""


def choose(state: State, plan: Tomorrow | None, offered: Sequence[Action], rules: Rules) -> Action:
    routes = travel.routes(state, Morning(plan), rules)
    ways = {way: tile for way, tile in routes.items() if way in offered} or routes
    if len(ways) == 1:
        return next(iter(ways))
    goals = _goals(state, rules)
    toll = _tolls(state, goals, rules)
    map, actions = state.map, list(ways)
    if _is_hurt(state.hero) and shopping.meals(state.hero, rules):
        for tile in ways.values():
            if not toll(tile) and not map.is_blank(tile):
                goals.setdefault(tile, NEW_GROUND + 1)
    most = max([NEW_GROUND, *goals.values()])
    frontier = [(toll(tile), way, tile) for way, tile in enumerate(ways.values())]
    heapify(frontier)
    reached = set(ways.values())
    best, best_way = float("-inf"), frontier[0][1]
    while frontier and most - frontier[0][0] > best:
        days, way, tile = heappop(frontier)
        worth = goals.get(tile, NEW_GROUND if map.is_blank(tile) else None)
        if worth is not None and worth - days > best:
            best, best_way = worth - days, way
        for other in rules.grid.neighbours(tile).values():
            if other not in reached:
                reached.add(other)
                heappush(frontier, (days + 1 + toll(other), way, other))
    return actions[best_way]


def hunts(state: State, rules: Rules) -> bool:
    """Whether it is time to seek the God out."""
    return bool(state.story.supply_off or _days_overdue(state, rules)) and dares(state, rules)


def dares(state: State, rules: Rules) -> bool:
    """Whether to fight the God, given how long the search for an edge has run."""
    waited = _days_overdue(state, rules) / PATIENCE
    chance = estimates.win_chance(state.hero, god.foe(state, rules), rules)
    starving = state.hunger >= STARVING and chance > 0
    return starving or chance >= SURE_OF_THE_GOD * (1 - waited**2)


def _days_overdue(state: State, rules: Rules) -> int:
    last = max((chapter.day for chapter in rules.chapters.values()), default=0)
    return max(0, state.day - last)


def _is_hurt(hero: Hero) -> bool:
    return hero.hp.value < HURT * hero.hp.maximum


def _goals(state: State, rules: Rules) -> dict[Hex, float]:
    map, story = state.map, state.story
    goals: dict[Hex, float] = {}
    for tile, icon in map.icons.items():
        if tile not in map.villages and (worth := _icon(state, tile, icon, rules)):
            goals[tile] = worth
    for tile, worth in _villages(state, rules).items():
        if worth:
            goals[tile] = worth
    if story.god and hunts(state, rules):
        goals[story.god.place] = THE_GOD
    return goals


def _villages(state: State, rules: Rules) -> dict[Hex, float]:
    hero, story, villages = state.hero, state.story, state.map.villages
    need = 0
    if shopping.needs_food(state, rules):
        need += SHOPPING
    if _is_hurt(hero) and hero.bits >= rules.camp.tavern_price:
        need += HEALING
    worths = dict.fromkeys(villages, float(need))
    # Later villages stock all that earlier ones do.
    for level in range(len(villages), 0, -1):
        if not shopping.has_upgrade(state, level, rules):
            break
        worths[villages[level - 1]] += SHOPPING
    for id, errand in story.quests.items():
        item = rules.quests[id].item
        if errand.stage == "found" and (item is None or item in hero.bag):
            worths[errand.village] += min(ERRAND, rules.quests[id].reward // 2)
    return worths


def _icon(state: State, tile: Hex, icon: Icon, rules: Rules) -> float:
    hero = state.hero
    if icon.of == "village":
        return SHOPPING
    if icon.of == "site":
        supply = rules.power_supply
        equipped = supply.skill in hero.skills and supply.item in hero.bag
        effects = rules.scenes[rules.chapters[icon.id].scene].effects
        barred = OneOff("power_supply") in effects and not (equipped and hero.ep.value >= supply.ep)
        return SITE if god.is_active(state, icon.id, rules) and not barred else 0
    if waiting := state.map.waiting.get(tile):
        return ERRAND * (estimates.win_chance(hero, waiting.enemy, rules) >= SURE_OF_A_FIGHT)
    scene = (rules.quests[icon.id] if icon.of == "quest" else rules.treasure_maps[icon.id]).scene
    risk = min(0, stories.worth(rules.scenes[scene].effects, hero, rules))
    return ERRAND * (risk >= -stories.LIFE * (1 - SURE_OF_A_FIGHT))


def _tolls(state: State, goals: Mapping[Hex, float], rules: Rules) -> Callable[[Hex], float]:
    """What it costs to enter each tile, over the day that it takes."""
    map, story = state.map, state.story
    fear = 8 if _is_hurt(state.hero) else 1
    ambush = {id: fear * _ambushes(state, id, rules) for id in rules.terrains}

    def toll(tile: Hex) -> float:
        if tile in map.impassable:
            return 10 * DEADLY
        if story.god and tile == story.god.place and goals.get(tile) != THE_GOD:
            return DEADLY
        if tile in goals or tile in map.villages:
            return 0
        if tile in map.waiting:
            return DEADLY
        if tile in map.icons and map.icons[tile].of != "site":
            return DEADLY
        return ambush[map.terrain[tile]] if tile in map.terrain else fear / 4

    return toll


def _ambushes(state: State, terrain: str, rules: Rules) -> float:
    """The share of visits to a known tile that start a fight."""
    scenes = rules.terrains[terrain].encounters.values()
    unseen = (rules.scenes[id] for id in scenes[::2] if id not in state.story.seen)
    return sum(Face in map(type, scene.effects) for scene in unseen) / len(scenes)
