"""The map, the hour, the sheets and who sees whom, as panels."""

from collections.abc import Iterator, Mapping
from functools import partial

from tabletop import cached, evolve
from tabletop.bitparty import battles, combat, interactions, maps, movement, picture, risks, sprites
from tabletop.bitparty.actions import Attack, DuelAction
from tabletop.bitparty.glossary import time_effects
from tabletop.bitparty.rules import Rules, Stat
from tabletop.bitparty.state import Duel, Foe, Hero, State
from tabletop.grids import Square
from tabletop.panels import Board, Panel, Sheet, Tile, Token
from tabletop.stats import total

_COLOURS = {
    maps.TREE: "green",
    maps.KNOWLEDGE: "bold bright_green",
    maps.LIFE: "bold bright_green",
    maps.WATER: "blue",
    maps.CHEST: "bold yellow",
    maps.BRIDGE: "yellow",
    maps.BODY: "red",
    maps.GROUND: "dim",
}
_IN_THE_KEY = maps.TREE + maps.CHEST + maps.WATER + maps.BRIDGE + maps.HOUSE + maps.LIFE
_NEAR = 4
"""The key names townsfolk and signs only within this many tiles, to stay short."""
_STATS: dict[str, Stat] = {"ATK": "atk", "DEF": "defence", "MGK": "mgk"}


def panels(state: State, rules: Rules) -> Iterator[Panel]:
    time, is_busy = state.time(rules), state.ending or state.gift or state.spoils
    walks = {
        tile: bool(risks.threats(state, evolve(state.hero, place=tile), rules))
        for tile in (() if is_busy else movement.walks(state, rules).steps)
    }
    draw = partial(picture.picture, state, walks, rules)
    yield Board(
        "", _tiles(state, walks, rules), _tokens(state, rules), has_coordinates=True, draw=draw
    )
    yield _progress(state, rules)
    for hero in state.heroes:
        colour, is_up = sprites.colour_of(hero, state.heroes), hero is state.hero
        yield _hero(hero, time, rules, colour=colour, is_active=is_up and not state.ending)
    if met := list(_enemies_met(state, rules)):
        yield Sheet("", id="enemies", notes=met)


def duel_panels(duel: Duel, rules: Rules) -> Iterator[Panel]:
    hero, enemy, time = duel.hero, duel.enemy, rules.times[duel.time]
    distance = hero.place.distance(enemy.place)
    yield Sheet(time.name, subtitle=time_effects(time), stats={"Distance": distance})
    yield _hero(hero, duel.time, rules, in_duel=True)
    yield Sheet(
        rules.enemies[enemy.id].name,
        id="enemy",
        gauges={"Health": enemy.stats.health} if enemy.stats else {},
        stats=_enemy_stats(enemy, duel.time, rules),
        tags=_marks(enemy),
        side="b",
        art=sprites.of_enemy(enemy.id, rules),
        is_out=not enemy.alive,
    )


def concerns_in_duel(duel: Duel, action: DuelAction, rules: Rules) -> str | None:
    return "enemy" if isinstance(action, Attack) else None


@cached(most=16)
def _scenery(ground: maps.Terrain, rules: Rules) -> dict[Square, Tile]:
    names = {sign: maps.NAMES[sign] for sign in _IN_THE_KEY}
    names |= dict.fromkeys(maps.mender_signs(rules), "bridge mender")
    return {
        square: _tile(square, sign, _COLOURS.get(sign, "white"), names.get(sign, ""))
        for square, sign in ground.signs.items()
    }


@cached
def _tile(square: Square, sign: str, colour: str, name: str = "") -> Tile:
    return Tile(str(square), square.column, square.row, sign=sign, colour=colour, name=name)


def _tiles(state: State, walks: Mapping[Square, bool], rules: Rules) -> list[Tile]:
    """`walks` says of each tile in walking range whether an enemy could strike it."""
    board, tiles = state.board, dict(_scenery(maps.terrain(state.board, rules), rules))
    for square in board.used:
        if tiles[square].sign != maps.TREE:
            tiles[square] = _tile(square, "x" if tiles[square].sign == maps.LIFE else ".", "dim")
    for square, is_exposed in walks.items():
        if tiles[square].sign == maps.GROUND:
            look = (";", "red", "exposed") if is_exposed else (",", "cyan", "in walking range")
            tiles[square] = _tile(square, *look)
    for square in movement.square_around(state.hero.place, _NEAR) & tiles.keys():
        if id := interactions.speaker_ids(rules).get(sign := tiles[square].sign):
            tiles[square] = _tile(
                square, sign, "white", tiles[square].name or rules.speakers[id].name
            )
    for square in board.campfires:
        tiles[square] = _tile(square, "^", "bold bright_red", "campfire")
    return list(tiles.values())


def _tokens(state: State, rules: Rules) -> Iterator[Token]:
    for hero in state.heroes:
        if not hero.alive:
            yield Token(hero.name, str(hero.place), sign="+", name="fallen", colour="bold")
    for enemy in state.enemies:
        kind, tile = rules.enemies[enemy.id], str(enemy.place)
        yield Token(f"{enemy.id} {tile}", tile, sign=kind.sign, name=kind.name, colour="bold red")
    for hero in state.allies:
        yield Token(hero.name, str(hero.place), sign="&", name="ally", colour="bold cyan")
    if (hero := state.hero).alive:
        yield Token(hero.name, str(hero.place), sign="@", name="you", colour="bold reverse")


def _progress(state: State, rules: Rules) -> Sheet:
    time, needed = rules.times[state.time(rules)], state.board.wood_needed
    boxes = {
        name.capitalize(): f"{state.ticked.count(name)}/{tracker.length * tracker.rows}"
        for name, tracker in rules.trackers.items()
    }
    return Sheet(
        f"Round {state.order.round}, {time.name}",
        id="round",
        subtitle=time_effects(time),
        stats={
            "Flood": f"after round {rules.flood_after}",
            "Bridge": f"needs {needed} wood" if needed else "mended",
            **boxes,
        },
        tags=["Hatchet on loan"] if state.board.hatchet_lent else [],
    )


def _hero(
    hero: Hero,
    time: str,
    rules: Rules,
    *,
    colour: str = "blue",
    is_active: bool = False,
    in_duel: bool = False,
) -> Sheet:
    role = [f"level {hero.level} {rules.classes[hero.role].name}"] if hero.role else []
    stats: dict[str, object] = {}
    if hero.role and hero.alive:
        stats = {name: total(combat.hero_stat(hero, s, time, rules)) for name, s in _STATS.items()}
        stats["XP"] = f"{hero.xp}/{rules.xp_a_level}"
    items = [f"{count} {item.replace('_', ' ')}" for item, count in hero.bag.items()]
    fallen = hero.lost_after is not None
    return Sheet(
        hero.name,
        subtitle=" ".join(role + ([] if in_duel else [f"at {hero.place}"])),
        gauges={} if fallen else {"Health": hero.health, "Energy": hero.energy},
        stats=stats | {"Bitliths": hero.bitliths or None, "Boxes": hero.boxes or None},
        tags=_marks(hero),
        lists={"Has": items + [rules.abilities[id].name for id in hero.abilities]},
        notes=[f"Fallen; revival ends with round {hero.lost_after}."] if fallen else [],
        side="a" if in_duel else "",
        colour=colour,
        art=sprites.of_hero(hero, colour),
        is_active=is_active,
        is_out=not hero.alive,
    )


def _marks(marked: Hero | Foe) -> list[str]:
    return [f"{name} {count}" for name, count in marked.marks.items()]


def _enemy_stats(enemy: Foe, time: str, rules: Rules) -> dict[str, int]:
    """At this hour, once they are rolled."""
    if not (stats := enemy.stats):
        return {}
    return {n: total(combat.enemy_stat(stats, _STATS[n], time, rules)) for n in ("ATK", "DEF")}


def _enemies_met(state: State, rules: Rules) -> Iterator[str]:
    for enemy in movement.awake(state, rules):
        seen = " and ".join(hero.name for hero in battles.noticed(state, enemy, rules))
        facts = [f"{name} {n}" for name, n in _enemy_stats(enemy, state.time(rules), rules).items()]
        facts += [f"health {enemy.stats.health}"] if enemy.stats else []
        facts += _marks(enemy)
        if seen or facts:
            known = f" ({', '.join(facts)})" if facts else ""
            sees = f", sees {seen}" if seen else ""
            yield f"{enemy.place} {rules.enemies[enemy.id].name}{known}{sees}"
