"""The Root Towns, the dungeon's rooms, and the field of battle."""

from functools import partial

from tabletop.infinite_generation.panels import scenes
from tabletop.infinite_generation.rules import Rules
from tabletop.infinite_generation.state import Adventure, Battle, State
from tabletop.panels import Board, Tile, Token

_TOWNS_ACROSS, _TOWN_WIDTH = 4, 16
_ROOMS_ACROSS, _ROOMS_SHOWN = 30, 60


def towns(adventure: Adventure, rules: Rules) -> Board:
    tiles = [
        Tile(
            id,
            place % _TOWNS_ACROSS + 1,
            place // _TOWNS_ACROSS + 1,
            sign=town.name[:_TOWN_WIDTH],
            colour="bold" if id == adventure.town else "dim",
        )
        for place, (id, town) in enumerate(rules.towns.items())
    ]
    trail = adventure.inquiry.town if adventure.inquiry else None
    tokens = [Token("the trail", trail, sign="?", colour="bold yellow")] if trail else []
    tokens.append(Token("the party", adventure.town, sign="@", colour="bold cyan"))
    title = f"Root Town: {rules.towns[adventure.town].name}"
    return Board(title, tiles, tokens, draw=partial(scenes.towns, adventure.town, trail, rules))


def dungeon(adventure: Adventure, rules: Rules) -> Board:
    """Of a very long one, the stretch that the party is in."""
    cleared, last = adventure.cleared, adventure.rooms
    here = min(cleared + 1, last)
    first = (here - 1) // _ROOMS_SHOWN * _ROOMS_SHOWN + 1
    rooms = range(first, min(last + 1, first + _ROOMS_SHOWN))
    tiles = [
        Tile(
            f"room {room}",
            place % _ROOMS_ACROSS + 1,
            place // _ROOMS_ACROSS + 1,
            sign="■" if room <= cleared else "*" if room == last else "·",
            colour="green" if room <= cleared else "yellow" if room == last else "dim",
        )
        for place, room in enumerate(rooms)
    ]
    party = Token("the party", f"room {here}", sign="@", colour="bold cyan")
    title = f"{rules.servers[str(adventure.server)].name} server: {cleared}/{last} rooms cleared"
    if cleared < last and (depth := cleared // rules.rooms_per_depth):
        title += f", depth +{depth}"
    return Board(title, tiles, [party], draw=partial(scenes.dungeon, rooms, cleared, last))


def arena(state: State, battle: Battle, rules: Rules) -> Board:
    """A battle has no places, so in text this is only a heading."""
    notes = {
        "no escape": not battle.can_escape,
        "skills sealed": battle.sealed,
        "relationships void": battle.mischief,
        "the attack has failed": state.now.failed,
        "shielded": state.now.shielded,
    }
    turn = battle.turn + (not state.dice and not battle.result)
    title = f"Turn {turn}" if battle.timed or not battle.turn else "Battle"
    if state.adventure and not state.adventure.server:
        title += f" in {rules.towns[state.adventure.town].name}"
    draw = partial(scenes.arena, state, battle, rules)
    return Board(", ".join([title, *filter(notes.get, notes)]), (), draw=draw)
