"""`careful` in the morning: head for whatever is worth the most, less the days to get there."""

from collections.abc import Callable, Mapping, Sequence

from tabletop import cached
from tabletop.grids import Hex
from tabletop.grids.hex_routes import best_start
from tabletop.miru import god, travel
from tabletop.miru.actions import Action, Move
from tabletop.miru.bots import bags, estimates, shopping, stories
from tabletop.miru.effects import Face, OneOff
from tabletop.miru.rules import Rules
from tabletop.miru.state import Hero, Icon, Morning, State

# What each goal is worth, in days of walking. New ground is worth 0.
REST = 1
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


def choose(state: State, morning: Morning, offered: Sequence[Action], rules: Rules) -> Action:
    ways = _ways(state, morning, offered, rules)
    if len(ways) < 2:
        return next(iter(ways.values()), offered[0])
    goals = _goals(state, rules)
    toll = _tolls(state, goals, rules)
    if _is_hurt(state.hero) and bags.meals(state.hero.bag, rules):
        for tile in ways:
            if not toll(tile) and not state.map.is_blank(tile):
                goals.setdefault(tile, REST)
    return ways[best_start(rules.grid, [*ways], goals=goals, toll=toll, will_do=state.map.is_blank)]


def _ways(
    state: State, morning: Morning, offered: Sequence[Action], rules: Rules
) -> dict[Hex, Action]:
    if morning.plan:
        routes = travel.routes(state, morning, rules)
        return {routes[way]: way for way in offered if way in routes}
    around = rules.grid.neighbours(state.place)
    return {around[way.direction]: way for way in offered if isinstance(way, Move)}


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
    return max(0, state.day - _last_chapter(rules))


@cached
def _last_chapter(rules: Rules) -> int:
    return max((chapter.day for chapter in rules.chapters.values()), default=0)


def _is_hurt(hero: Hero) -> bool:
    return hero.hp.value < HURT * hero.hp.maximum


def _goals(state: State, rules: Rules) -> dict[Hex, float]:
    map, story = state.map, state.story
    goals: dict[Hex, float] = {}
    for tile, icon in map.icons.items():
        if tile not in map.villages and (worth := _icon(state, tile, icon, rules)):
            goals[tile] = worth
    if map.villages:
        goals |= {tile: worth for tile, worth in _villages(state, rules).items() if worth}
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
        is_active = god.is_active(state, icon.id, rules)
        return SITE if is_active and _can_shut_down(hero, icon.id, rules) else 0
    if waiting := state.map.waiting.get(tile):
        return ERRAND if estimates.win_chance(hero, waiting.enemy, rules) >= SURE_OF_A_FIGHT else 0
    scene = (rules.quests[icon.id] if icon.of == "quest" else rules.treasure_maps[icon.id]).scene
    risk = min(0, stories.worth(rules.scenes[scene].effects, hero, rules))
    return ERRAND if risk >= -stories.LIFE * (1 - SURE_OF_A_FIGHT) else 0


def _can_shut_down(hero: Hero, site: str, rules: Rules) -> bool:
    supply = rules.power_supply
    if supply.skill in hero.skills and supply.item in hero.bag and hero.ep.value >= supply.ep:
        return True
    return OneOff("power_supply") not in rules.scenes[rules.chapters[site].scene].effects


def _tolls(state: State, goals: Mapping[Hex, float], rules: Rules) -> Callable[[Hex], float]:
    """What it costs to enter each tile, over the day that it takes."""
    map, story = state.map, state.story
    fear = 8 if _is_hurt(state.hero) else 1
    ambushes = _ambushes(story.seen & _scenes_with_fights(rules), rules)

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
        return fear * ambushes[map.terrain[tile]] if tile in map.terrain else fear / 4

    return toll


@cached
def _ambushes(fought: frozenset[str], rules: Rules) -> dict[str, float]:
    """By terrain, the share of visits to a known tile that start a fight."""
    ahead, shares = _scenes_with_fights(rules) - fought, {}
    for id, terrain in rules.terrains.items():
        scenes = terrain.encounters.values()
        shares[id] = sum(map(ahead.__contains__, scenes[::2])) / len(scenes)
    return shares


@cached
def _scenes_with_fights(rules: Rules) -> frozenset[str]:
    """Of those that a known tile can bring."""
    ids = [id for terrain in rules.terrains.values() for id in terrain.encounters.values()[::2]]
    return frozenset(id for id in ids if Face in map(type, rules.scenes[id].effects))
