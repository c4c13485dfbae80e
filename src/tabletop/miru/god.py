"""The god events' calendar, the roaming God, and its power supply."""

from tabletop import FrozenMap, Gauge, cached, evolve, procedure
from tabletop.grids import DIRECTIONS, Hex
from tabletop.miru import directions, sheet, wording
from tabletop.miru.events import GodMoved, ShutDown, Told
from tabletop.miru.rules import Chapter, Rules
from tabletop.miru.sheet import Turn
from tabletop.miru.state import Foe, God, Icon, State


def is_due(state: State, id: str, rules: Rules) -> bool:
    return state.day >= rules.chapters[id].day or id in state.story.hastened


def is_active(state: State, site: str, rules: Rules) -> bool:
    """Whether a visit to a site's icon plays its chapter."""
    return rules.options.icons_active_at_once or is_due(state, site, rules)


def pending(state: State, rules: Rules) -> list[tuple[str, Chapter]]:
    """The chapters that are due and still look for a tile, earliest first."""
    return [
        (id, chapter)
        for id, chapter in _due(state.day, state.story.played, state.story.hastened, rules)
        if not (chapter.where == "site" and directions.find_icon(state, Icon("site", id)))
    ]


@cached
def _due(
    day: int, played: frozenset[str], hastened: frozenset[str], rules: Rules
) -> tuple[tuple[str, Chapter], ...]:
    due = [
        (id, chapter)
        for id, chapter in rules.chapters.items()
        if id not in played and (day >= chapter.day or id in hastened)
    ]
    return tuple(sorted(due, key=lambda pair: pair[1].day))


def wants_a_blank_tile(state: State, rules: Rules) -> bool:
    return any(c.forces_blank and state.day >= c.day for _, c in pending(state, rules))


def chapter_at(state: State, tile: Hex, rules: Rules) -> str | None:
    """The chapter that takes the place of that tile's event."""
    map = state.map
    if not map.is_iconless(tile):
        return None
    for id, chapter in pending(state, rules):
        if (
            map.is_blank(tile)
            or (chapter.where == "site" and state.day >= chapter.day)
            or not any(map.is_blank(other) for other in directions.reachable(state, rules.grid))
        ):
            return id
    return None


def mark_played(state: State, id: str) -> State:
    return evolve(state, story=evolve(state.story, played=state.story.played | {id}))


def finish_site(state: State) -> State:
    icon = state.map.icons.get(state.place)
    if icon is None or icon.of != "site":
        return state
    return mark_played(directions.without_icon(state, state.place), icon.id)


def mushrooms(state: State, turn: Turn) -> State:
    """Bring forward the next chapter that is not yet due."""
    story, chapters = state.story, turn.rules.chapters
    ahead = [id for id in chapters if id not in story.played and not is_due(state, id, turn.rules)]
    if not ahead:
        turn.emit(Told("No god event is left for the vision to hasten."))
        return state
    soonest = min(ahead, key=lambda id: chapters[id].day)
    turn.emit(Told(f"The god event of day {chapters[soonest].day} will come early."))
    _tell_of_waking(state, soonest, turn)
    return evolve(state, story=evolve(story, hastened=story.hastened | {soonest}))


def wake_sites(state: State, turn: Turn) -> None:
    for id, chapter in turn.rules.chapters.items():
        if chapter.day == state.day and id not in state.story.hastened:
            _tell_of_waking(state, id, turn)


def _tell_of_waking(state: State, site: str, turn: Turn) -> None:
    tile = directions.find_icon(state, Icon("site", site))
    if tile and not turn.rules.options.icons_active_at_once:
        name = wording.site(site, turn.rules)
        turn.emit(Told(f"The {name} that you marked at {tile} has woken: it is time to go there."))


def appears(state: State, turn: Turn) -> State:
    return evolve(state, story=evolve(state.story, god=God(state.place)))


@procedure
def god_step(state: State, place: Hex, turn: Turn) -> Hex:
    """Where the God goes from `place`: by the priority chart, turning clockwise at an edge."""
    rolled = turn.d6("the God's step") - 1
    around = turn.rules.grid.neighbours(place)
    return next(around[way] for way in DIRECTIONS[rolled:] + DIRECTIONS if way in around)


def is_here(state: State) -> bool:
    return state.story.god is not None and state.story.god.place == state.place


def roam(state: State, turn: Turn) -> State:
    if (god := state.story.god) is None:
        return state
    place = god_step(state, god.place, turn)
    turn.emit(GodMoved(place))
    return evolve(state, story=evolve(state.story, god=God(place, god.wounds)))


def foe(state: State, rules: Rules) -> Foe:
    """The God as it stands, after the tower, the power supply and any earlier fight."""
    story = state.story
    return _foe(story.tower_off, story.supply_off, story.god.wounds if story.god else 0, rules)


@cached
def _foe(tower_off: bool, supply_off: bool, wounds: int, rules: Rules) -> Foe:
    debuffs = (
        rules.tower.god_hp if tower_off else 0,
        rules.power_supply.god_hp if supply_off else 0,
    )
    lost = max(debuffs) if rules.options.god_debuffs_overlap else sum(debuffs)
    god = Foe.of(rules.god, rules.enemies[rules.god]).weakened(lost)
    return evolve(god, hp=Gauge(max(1, god.hp.value - wounds), max(1, god.hp.maximum)))


def power_supply(state: State, turn: Turn) -> State:
    """Short it out with an EMP, or come back when you can."""
    rules, hero, supply = turn.rules, state.hero, turn.rules.power_supply
    if supply.skill not in hero.skills or supply.item not in hero.bag or hero.ep.value < supply.ep:
        needs = f"{rules.skills[supply.skill].name}, the {rules.items[supply.item].name}"
        turn.emit(Told(f"Come back with {needs} and {supply.ep} EP."))
        return state
    hero = sheet.hurt(hero, "The throw", turn, ep=supply.ep)
    turn.emit(ShutDown("power supply"))
    waiting = {
        tile: evolve(w, enemy=w.enemy.weakened(supply.robot_hp)) if w.enemy.stats.robot else w
        for tile, w in state.map.waiting.items()
    }
    map = evolve(state.map, waiting=FrozenMap(waiting))
    return finish_site(
        evolve(state, hero=hero, map=map, story=evolve(state.story, supply_off=True))
    )
