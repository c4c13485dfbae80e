"""Villages: the shop, treasure maps and quests. Their meals and beds are in `camp`."""

from tabletop import cached, evolve, procedure
from tabletop.miru import directions, sheet
from tabletop.miru.actions import Accept, Action, Buy, HandIn, Pass, Sell
from tabletop.miru.events import Told, VillageEntered
from tabletop.miru.rules import Lesson, Quest, Rules, TreasureMap, Ware, Whereabouts
from tabletop.miru.sheet import Turn
from tabletop.miru.state import UNFOLDING, Errand, Hero, Icon, Questing, Shopping, State


def enter(state: State, turn: Turn) -> State:
    map = state.map
    if state.place not in map.villages:
        icons = map.icons.set(state.place, Icon("village"))
        map = evolve(map, icons=icons, villages=(*map.villages, state.place))
    turn.emit(VillageEntered(map.villages.index(state.place) + 1))
    return evolve(state, map=map, phase=Shopping())


def tier(state: State) -> int:
    """A village stocks every row whose tier is at most its own number."""
    return state.map.villages.index(state.place) + 1


def next_map(state: State, rules: Rules) -> str | None:
    _, _, maps = _stock(tier(state), rules)
    return next((id for id in maps if id not in state.story.maps), None)


@cached
def _stock(
    level: int, rules: Rules
) -> tuple[dict[str, Ware], dict[str, Lesson], dict[str, TreasureMap]]:
    return (
        {id: ware for id, ware in rules.shop.items() if ware.tier <= level},
        {id: lesson for id, lesson in rules.lessons.items() if lesson.tier <= level},
        {id: map for id, map in rules.treasure_maps.items() if map.tier <= level},
    )


def shop_options(state: State, visit: Shopping, rules: Rules) -> list[Action]:
    bits, bag, skills, story = state.hero.bits, state.hero.bag, state.hero.skills, state.story
    level = tier(state)
    wares, lessons, maps = _affordable(level, bits, rules)
    unsold = next_map(state, rules) if maps and not visit.map_bought else None
    wares_taken, maps_taken = _taken(level, rules)
    return [
        *[HandIn(id) for id, quest in rules.quests.items() if _can_hand_in(state, id, quest)],
        *[buy for buy, ware in wares if not ware.parts or bag.holds(ware.parts)],
        *[buy for buy in lessons if buy.id not in skills],
        *[buy for buy in maps if buy.id == unsold],
        *[sell for sell, ware in wares_taken if bag.get(sell.id, 0) >= ware.count],
        *[sell for sell in maps_taken if story.maps.get(sell.id) == "held"],
        Pass(),
    ]


@cached
def _affordable(
    level: int, bits: int, rules: Rules
) -> tuple[list[tuple[Buy, Ware]], list[Buy], list[Buy]]:
    wares, lessons, maps = _stock(level, rules)
    return (
        [(Buy(id), ware) for id, ware in wares.items() if ware.buy <= bits],
        [Buy(id) for id, lesson in lessons.items() if lesson.buy <= bits],
        [Buy(id) for id, map in maps.items() if map.buy <= bits],
    )


@cached
def _taken(level: int, rules: Rules) -> tuple[list[tuple[Sell, Ware]], list[Sell]]:
    """The wares and the maps that the shop buys back."""
    wares, _, maps = _stock(level, rules)
    return [(Sell(id), w) for id, w in wares.items() if w.sell is not None], [*map(Sell, maps)]


def shop(state: State, _: Shopping, action: Action, turn: Turn) -> State:
    hero, rules = state.hero, turn.rules
    match action:
        case Buy(id) if id in rules.shop:
            hero = purchase(hero, id, turn)
        case Buy(id) if id in rules.lessons:
            hero = sheet.learn(sheet.lose(hero, {}, rules.lessons[id].buy, turn), id, turn)
        case Buy(id):
            return _buy_map(state, id, turn)
        case Sell(id) if id in rules.shop:
            hero = sale(hero, id, turn)
        case Sell(id):
            return _sell_map(state, id, turn)
        case HandIn(id):
            return _hand_in(state, id, turn)
        case _:
            return evolve(state, phase=Questing() if _open_quests(state, rules) else UNFOLDING)
    return evolve(state, hero=hero)


@procedure
def purchase(hero: Hero, item: str, turn: Turn) -> Hero:
    """Pay for an item in Bits and parts, and take it."""
    ware = turn.rules.shop[item]
    return sheet.gain(sheet.lose(hero, ware.parts, ware.buy, turn), {item: ware.count}, 0, turn)


@procedure
def sale(hero: Hero, item: str, turn: Turn) -> Hero:
    """Part with an item, and take its price."""
    ware = turn.rules.shop[item]
    return sheet.gain(sheet.lose(hero, {item: ware.count}, 0, turn), {}, ware.sell or 0, turn)


def is_found(state: State, treasure: TreasureMap) -> bool:
    return treasure.scene in state.story.seen or treasure.item in state.hero.bag


def _buy_map(state: State, id: str, turn: Turn) -> State:
    treasure = turn.rules.treasure_maps[id]
    state = evolve(
        state,
        hero=sheet.lose(state.hero, {}, treasure.buy, turn),
        story=evolve(state.story, maps=state.story.maps.set(id, "held")),
        phase=Shopping(map_bought=True),
    )
    if is_found(state, treasure):
        turn.emit(Told(f"{treasure.name} leads to something that you have already found."))
        return state
    return _mark(state, Icon("treasure", id), treasure.name, treasure.at, turn)


def _sell_map(state: State, id: str, turn: Turn) -> State:
    treasure = turn.rules.treasure_maps[id]
    turn.emit(Told(f"You sell {treasure.name}."))
    tile = directions.find_icon(state, Icon("treasure", id))
    if tile and tile not in state.map.waiting:
        state = directions.without_icon(state, tile)
    story = evolve(state.story, maps=state.story.maps.set(id, "sold"))
    return evolve(state, hero=sheet.gain(state.hero, {}, treasure.sell, turn), story=story)


def _mark(state: State, icon: Icon, what: str, at: Whereabouts, turn: Turn) -> State:
    return directions.place_icon(state, icon, what, at.bearing, at.distance, at.terrain, turn)


def _open_quests(state: State, rules: Rules) -> list[str]:
    taken = state.story.quests
    if sum(errand.village == state.place for errand in taken.values()) >= rules.quests_per_village:
        return []
    return [id for id in rules.quests if id not in taken]


def quest_options(state: State, _: Questing, rules: Rules) -> list[Action]:
    return [*map(Accept, _open_quests(state, rules)), Pass()]


def accept(state: State, _: Questing, action: Accept | Pass, turn: Turn) -> State:
    if isinstance(action, Pass):
        return evolve(state, phase=UNFOLDING)
    id, quest = action.quest, turn.rules.quests[action.quest]
    turn.emit(Told(quest.text))
    state = with_errand(evolve(state, phase=UNFOLDING), id, Errand(state.place))
    return _mark(state, Icon("quest", id), quest.name, quest.at, turn)


def with_errand(state: State, id: str, errand: Errand) -> State:
    return evolve(state, story=evolve(state.story, quests=state.story.quests.set(id, errand)))


def _can_hand_in(state: State, id: str, quest: Quest) -> bool:
    errand = state.story.quests.get(id)
    if errand is None or errand.stage != "found" or errand.village != state.place:
        return False
    return quest.item is None or quest.item in state.hero.bag


def payment(hero: Hero, quest: Quest) -> int:
    brought = hero.bag.count(quest.item) if quest.item else quest.count
    return quest.reward if brought >= quest.count else brought * quest.reward_each


def _hand_in(state: State, id: str, turn: Turn) -> State:
    quest, hero = turn.rules.quests[id], state.hero
    turn.emit(Told(f"{quest.name} is done, and the villager thanks you."))
    reward = payment(hero, quest)
    if quest.item and not quest.keep_item:
        hero = sheet.lose(hero, {quest.item: quest.count}, 0, turn)
    hero = sheet.gain(hero, {}, reward, turn)
    return with_errand(evolve(state, hero=hero), id, Errand(state.place, "done"))
