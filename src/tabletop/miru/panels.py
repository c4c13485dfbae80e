"""The position as sheets and boards: the map, a fight's two sides, or the keypad."""

from collections.abc import Iterable, Iterator, Mapping
from functools import partial

from tabletop import evolve
from tabletop.grids import Hex
from tabletop.miru import actions as a
from tabletop.miru import combat, directions, god, picture, puzzle, sheet, travel, wording
from tabletop.miru.rules import Rules
from tabletop.miru.state import Fight, Foe, Hero, Icon, Keypad, Morning, State, Won
from tabletop.panels import Board, Panel, Sheet, Tile, Token
from tabletop.stats import total
from tabletop.wording import counted

_MARKS = {
    "you": ("@", "you", "bold reverse"),
    "god": ("G", "God", "bold reverse red"),
    "enemy": ("!", "enemy", "bold red"),
    "wall": ("#", "wall", "red"),
    "later": ("+", "come back", "bold magenta"),
    "village": ("V", "village", "bold magenta"),
    "quest": ("Q", "quest", "bold magenta"),
    "treasure": ("$", "treasure", "bold magenta"),
}


def panels(state: State, rules: Rules) -> list[Panel]:
    if (fight := state.fight) and state.hero.hp:
        return fight_panels(fight, rules)
    if isinstance(state.phase, Keypad):
        rule = "Each row, each column and each box of six must hold 1 to 6 once."
        return [
            _keypad(state.phase),
            Sheet("The keypad", notes=[rule, "The next digit goes at the question mark."]),
        ]
    return [_belongings(state.hero, rules), _map(state, rules), *_beside_the_map(state, rules)]


def _belongings(hero: Hero, rules: Rules) -> Sheet:
    """It is long and seldom changes, so it comes first: a small terminal lets it scroll away."""
    gear = _items(hero, (id for id in hero.bag if not rules.items[id].food), rules)
    return _hero(hero, {"Skills": _skills(hero, rules), "Gear": gear}, rules)


def _beside_the_map(state: State, rules: Rules) -> Iterator[Sheet]:
    hero = state.hero
    yield Sheet(
        f"Day {state.day}, at {state.place}" if state.day else "Setting out",
        id="day",
        gauges={"HP": hero.hp, "EP": hero.ep},
        stats={"Bits": hero.bits},
        tags=[f"{counted(state.hunger, 'day')} without food"] if state.hunger else [],
        lists={"Food": _items(hero, sheet.foods(hero, rules), rules), **_journey(state, rules)},
    )
    if state.story.god and not isinstance(state.phase, Won):
        foe = god.foe(state, rules)
        yield evolve(_enemy(foe, foe.stats.esc), subtitle=f"at {state.story.god.place}")


def fight_panels(fight: Fight, rules: Rules) -> list[Panel]:
    hero = fight.hero
    lists = {
        "Bag": _items(hero, hero.bag, rules),
        "Skills": _skills(hero, rules),
        "Active": [rules.skills[id].name for id in sorted(fight.active)],
    }
    worst = combat.worst_blow(fight, rules)
    risk = "" if fight.over else f"A blow can cost you up to {worst} HP."
    return [
        evolve(_hero(hero, lists, rules), side="a", gauges={"HP": hero.hp, "EP": hero.ep}),
        evolve(_enemy(fight.enemy, combat.escape_number(fight, rules)), notes=[risk]),
    ]


def concerns(state: State, action: a.Action, rules: Rules) -> str | None:
    if fight := state.fight:
        return move_concerns(fight, action, rules)
    if isinstance(action, a.Confront | a.Hide):
        return "god"
    if isinstance(state.phase, Morning):
        tile = travel.routes(state, state.phase, rules).get(action)
        return str(tile) if tile else None
    return None


def move_concerns(fight: Fight, action: a.Action, rules: Rules) -> str | None:
    return fight.enemy.id if isinstance(action, a.FightAction) else None


def _hero(hero: Hero, lists: Mapping[str, Iterable[str]], rules: Rules) -> Sheet:
    defence = total(sheet.defence(hero.bag, rules))
    return Sheet(
        hero.name,
        id="hero",
        stats={"ATK": rules.hero.atk, "DEF": defence},
        lists=lists,
        colour="blue",
        art=picture.HERO,
        is_out=not hero.hp,
    )


def _items(hero: Hero, ids: Iterable[str], rules: Rules) -> Iterator[str]:
    for id in ids:
        count, name = hero.bag.count(id), rules.items[id].name
        yield (f"{count}× {name}" if count > 1 else name) + (" (spent)" if id in hero.spent else "")


def _skills(hero: Hero, rules: Rules) -> Iterator[str]:
    for id, skill in rules.skills.items():
        if id in hero.skills and skill.effect in ("strike", "stun"):
            yield f"{id} {skill.name} {hero.skills[id]}/{rules.combat.mastery}"
        elif id in hero.skills:
            yield f"{id} {skill.name}"


def _enemy(foe: Foe, esc: int) -> Sheet:
    stats = foe.stats
    attack = " / ".join(map(str, stats.attack.values()))
    return Sheet(
        stats.name,
        id=foe.id,
        subtitle="robot" if stats.robot else "",
        gauges={"HP": foe.hp},
        stats={"ATK": attack, "DEF": stats.defence, "ESC": esc},
        tags=[f"stunned for {counted(foe.stunned, 'turn')}"] if foe.stunned else [],
        side="b",
        art=picture.portrait(foe),
        is_out=not foe.hp,
    )


def _journey(state: State, rules: Rules) -> dict[str, list[str]]:
    story = state.story
    villages = [f"{number} at {tile}" for number, tile in enumerate(state.map.villages, 1)]
    quests = [
        f"{quest.name} (for {errand.village})"
        for id, quest in rules.quests.items()
        if (errand := story.quests.get(id)) and errand.stage != "done"
    ]
    ahead = sorted((c.day, id) for id, c in rules.chapters.items() if id not in story.played)
    events = [_chapter(state, id, rules) for _, id in ahead]
    return {"God events": events, "Villages": villages, "Quests": quests}


def _chapter(state: State, id: str, rules: Rules) -> str:
    when = "now" if god.is_due(state, id, rules) else f"day {rules.chapters[id].day}"
    if tile := directions.find_icon(state, Icon("site", id)):
        return f"{'now' if god.is_active(state, id, rules) else when} at {tile}"
    return when


def _map(state: State, rules: Rules) -> Board:
    tiles = [_tile(state, tile, rules) for tile in rules.grid]
    tokens = list(_tokens(state, rules))
    draw = partial(picture.map_picture, state, tokens, rules)
    return Board("", tiles, tokens, shape="hex", has_coordinates=True, draw=draw)


def _tile(state: State, tile: Hex, rules: Rules) -> Tile:
    sign, name, colour = ".", "", "dim"
    if terrain := rules.terrains.get(state.map.terrain.get(tile, "")):
        sign, name, colour = terrain.sign[:1] or "?", terrain.name, terrain.colour
    return Tile(str(tile), tile.column, tile.row, sign=sign, name=name, colour=colour)


def _tokens(state: State, rules: Rules) -> Iterator[Token]:
    map = state.map
    for tile in rules.grid:
        icon = map.icons.get(tile)
        if icon and icon.of == "site":
            name, art = wording.site(icon.id, rules), picture.site(icon.id)
            sign = name[:1].upper() or "*"
            yield Token(icon.id, str(tile), sign=sign, name=name, colour="bold magenta", art=art)
        elif icon:
            yield _mark(icon.of, tile)
        for kind, tiles in (("wall", map.impassable), ("later", map.later), ("enemy", map.waiting)):
            if tile in tiles:
                yield _mark(kind, tile)
    if state.story.god and not isinstance(state.phase, Won):
        yield _mark("god", state.story.god.place)
    if state.day:
        yield _mark("you", state.place)


def _mark(kind: str, tile: Hex) -> Token:
    sign, name, colour = _MARKS[kind]
    id = kind if kind in ("you", "god") else f"{kind} {tile}"
    return Token(id, str(tile), sign=sign, name=name, colour=colour, art=picture.MARKS[kind])


def _keypad(keypad: Keypad) -> Board:
    """The boxes stand a tile apart."""
    grid, tiles = puzzle.filled(keypad.given, keypad.keyed), []
    for cell, digit in enumerate(grid):
        row, column = divmod(cell, puzzle.SIZE)
        sign, colour = digit, "cyan" if keypad.given[cell] == "." else "bold"
        if cell == grid.find("."):
            sign, colour = "?", "bold reverse yellow"
        place = 1 + column + column // 3, 1 + row + row // 2
        tiles.append(Tile(f"r{row + 1}c{column + 1}", *place, sign=sign, colour=colour))
    return Board("", tiles)
