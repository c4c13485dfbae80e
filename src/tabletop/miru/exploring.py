"""What a tile holds: its terrain, its event, or whatever its icon marks."""

from collections import Counter

from tabletop import Table, evolve, procedure
from tabletop.miru import directions, encounters, god, scenes, sheet, village, wording
from tabletop.miru.effects import OneOff, Tomorrow
from tabletop.miru.events import Explored, Told
from tabletop.miru.rules import Discovery, Terrain
from tabletop.miru.sheet import Turn
from tabletop.miru.state import Errand, Icon, Morning, Repeating, State

INJURY = "minor_injury"


def explore(state: State, turn: Turn) -> State:
    map, place, rules = state.map, state.place, turn.rules
    if place in map.impassable:
        turn.emit(Told("With no other way left, you spend the day scrambling across."))
        return state
    if place in map.waiting:
        return encounters.resume(state, turn)
    if chapter := god.chapter_at(state, place, rules):
        return open_chapter(_survey(state, rules.chapters[chapter].terrain, turn), chapter, turn)
    if map.is_blank(place):
        return _blank_tile(state, turn)
    state = _survey(state, None, turn)
    icon = map.icons.get(place)
    if icon and (icon.of != "site" or god.is_active(state, icon.id, rules)):
        return _icon(state, icon, turn)
    if icon:
        day = rules.chapters[icon.id].day
        turn.emit(Told(f"The {wording.site(icon.id, rules)} sleeps until day {day}."))
    if scene := map.later.get(place):
        state = evolve(state, map=evolve(state.map, later=map.later.without(place)))
        return scenes.begin(state, scene, turn)
    return _revisit(state, turn)


def open_chapter(state: State, id: str, turn: Turn) -> State:
    chapter = turn.rules.chapters[id]
    if chapter.where == "site":
        icons = state.map.icons.set(state.place, Icon("site", id))
        state = evolve(state, map=evolve(state.map, icons=icons))
    else:
        state = god.mark_played(state, id)
    return scenes.begin(state, chapter.scene, turn)


@procedure
def terrain_roll(state: State, may_injure: bool, turn: Turn) -> str:
    """This tile's terrain, or `minor_injury`, which an icon or a god event rolls again."""
    rules, table = turn.rules, turn.rules.terrain_roll

    def roll() -> str:
        if may_injure:
            return table.roll(turn, "terrain")
        safe = [face for face in range(1, table.sides + 1) if table[face] != INJURY]
        return table[turn.until(table.sides, safe, "terrain")]

    if not rules.options.challenge_terrain:
        return roll()
    around = Counter(state.map.terrain.get(t) for t in rules.grid.neighbours(state.place).values())
    dice = [terrain for terrain in rules.terrains for _ in range(around[terrain] // 2)]
    dice += [roll() for _ in range(3 - len(dice))]
    [(commonest, count)] = Counter(dice).most_common(1)
    return commonest if count > 1 else turn.one_of(dice, "which terrain die")


@procedure
def event_roll(state: State, turn: Turn) -> Discovery:
    """What there is on a newly mapped tile."""
    return _terrain(state, turn).events.roll(turn, "the event")


def _terrain(state: State, turn: Turn) -> Terrain:
    return turn.rules.terrains[state.map.terrain[state.place]]


def _survey(state: State, terrain: str | None, turn: Turn) -> State:
    """Map this tile if it has no terrain yet: as given, or else by a roll that cannot injure."""
    if state.place in state.map.terrain:
        return state
    terrain = terrain or terrain_roll(state, False, turn)
    turn.emit(Explored(state.place, turn.rules.terrains[terrain].name, id=terrain))
    return evolve(state, map=evolve(state.map, terrain=state.map.terrain.set(state.place, terrain)))


def _blank_tile(state: State, turn: Turn) -> State:
    rolled = terrain_roll(state, True, turn)
    if rolled == INJURY:
        hero = sheet.hurt(state.hero, "A minor injury", turn, hp=turn.rules.injury_hp)
        return evolve(state, hero=hero, night=evolve(state.night, tomorrow=Tomorrow("retry")))
    state = _survey(state, rolled, turn)
    terrain = _terrain(state, turn)
    match event_roll(state, turn):
        case "village":
            return village.enter(state, turn)
        case "ruins":
            return _event(state, terrain.ruins, _roll(terrain.ruins, "the ruin", turn), turn)
        case "encounter":
            rolled_total = _roll(terrain.encounters, "the encounter", turn)
            return _event(state, terrain.encounters, rolled_total, turn)
        case "impassable":
            state = evolve(scenes.block(state, turn), place=state.came_from)
            costs_day = turn.rules.options.impassable_costs_day
            return state if costs_day else evolve(state, phase=Morning())
        case "nothing":
            return evolve(_quiet(state, "Nothing stirs", turn), agenda=terrain.nothing)


def _roll(table: Table[str], purpose: str, turn: Turn) -> int:
    return turn.total(table.count, table.sides, purpose)


@procedure
def revisit_roll(state: State, turn: Turn) -> int | None:
    """The row of the terrain's encounters that a known tile brings: an odd roll, or else None."""
    rolled = _roll(_terrain(state, turn).encounters, "a known tile", turn)
    return rolled if rolled % 2 else None


def _revisit(state: State, turn: Turn) -> State:
    if (rolled := revisit_roll(state, turn)) is None:
        return _quiet(state, "Nothing new has come to this tile", turn)
    return _event(state, _terrain(state, turn).encounters, rolled, turn)


def _event(state: State, table: Table[str], rolled: int, turn: Turn) -> State:
    """Play the event. One seen before may be swapped: odd for the next, even for the last."""
    id, seen, rules = table[rolled], state.story.seen, turn.rules
    if id not in seen:
        return scenes.begin(state, id, turn)
    partner = rolled + 1 if rolled % 2 else rolled - 1
    offered = [table[partner]] if table.covers(partner) and table[partner] not in seen else []
    if rules.options.replay_events and not rules.scenes[id].once:
        offered.append(id)
    if offered:
        return evolve(state, phase=Repeating(tuple(offered)))
    return _quiet(state, f'You have seen "{rules.scenes[id].title}" and its stand-in', turn)


def _quiet(state: State, why: str, turn: Turn) -> State:
    turn.emit(Told(f"{why}, so the day passes quietly."))
    return state


def _icon(state: State, icon: Icon, turn: Turn) -> State:
    rules = turn.rules
    match icon.of:
        case "village":
            return village.enter(state, turn)
        case "site":
            return open_chapter(state, icon.id, turn)
        case "quest":
            found = Errand(state.story.quests[icon.id].village, "found")
            state = village.with_errand(state, icon.id, found)
            return scenes.begin(state, rules.quests[icon.id].scene, turn, OneOff("clear_icon"))
        case "treasure":
            treasure = rules.treasure_maps[icon.id]
            if not village.is_found(state, treasure):
                return scenes.begin(state, treasure.scene, turn, OneOff("clear_icon"))
            turn.emit(Told("The mark points to something that you have already found."))
            return directions.without_icon(state, state.place)
