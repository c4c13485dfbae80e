"""The party and the map that a game begins with."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tabletop import SetupError, evolve, procedure, record
from tabletop._internal.files import MAX_SAVE_BYTES, is_a_save, read_text
from tabletop.bitparty import generator, maps, rounds, sheet
from tabletop.bitparty.content import FOREST
from tabletop.bitparty.events import Told
from tabletop.bitparty.rules import ClassId, Rules
from tabletop.bitparty.sheet import Turn
from tabletop.bitparty.state import Hero, State
from tabletop.setups import follow, name_faults, quote, read_data
from tabletop.turns import TurnOrder

MAX_PLAYERS = 6
MAX_LEVEL = 1_000

# How JSON and TOML are told from a map under any name, such as `game.json.bak` or `party.toml.txt`.
_DATA = re.compile(r"\A\s*\{|^[ \t\[]*(party|map|map_seed)[ \t]*[=\]]", re.I | re.M)


@record
class Player:
    """One seat at the table."""

    name: str
    hero: ClassId | Hero | None = None
    """A class, or a sheet from an earlier game. Left out, the class is chosen in play."""


@record(kw_only=True)
class Setup:
    """The players in their seats, on a drawn `map`, one made from `map_seed`, or our forest."""

    party: tuple[Player, ...] = (Player("Ash"), Player("Bo"), Player("Cy"))
    """One to six players, in seating order. A file may name a save instead."""
    map: str | None = None
    """A drawing, one sign to a tile. A file may name a map file instead."""
    map_seed: int | None = None
    """The seed of a generated forest, in place of `map`."""


def party_after(state: State) -> tuple[Player, ...]:
    """The final sheets, as the party of a further game."""
    return tuple(Player(hero.name, hero) for hero in state.heroes)


def read_setup_file(path: Path) -> dict[str, Any]:
    """A map alone; a save, for its sheets; or a setup, which may name either as a file."""
    text = read_text(path, MAX_SAVE_BYTES)
    if path.suffix.lower() not in (".toml", ".json") and not _DATA.search(text):
        return {"map": text}
    data = read_data(path, MAX_SAVE_BYTES)
    if is_a_save(data):
        return {"party": _saved_party(path)}
    follow(data, "map", path, read_text)
    follow(data, "party", path, _saved_party)
    return data


def _saved_party(path: Path) -> list[dict[str, Any]]:
    match read_data(path, MAX_SAVE_BYTES):
        case {"game": "bitparty", "state": {"heroes": [*sheets]}} if all(
            isinstance(hero, dict) for hero in sheets
        ):
            return [{"name": hero.get("name"), "hero": hero} for hero in sheets]
        case {"game": game} if game != "bitparty":
            raise SetupError(str(path), [f"It is for {quote(game)}, and not a save of bitparty."])
    raise SetupError(str(path), ["state.heroes: A save lists its sheets here."])


def check_setup(setup: Setup, rules: Rules) -> Iterator[str]:
    yield from name_faults("party", [player.name for player in setup.party], MAX_PLAYERS)
    held: list[str] = []
    for seat, player in enumerate(setup.party, 1):
        if isinstance(hero := player.hero, Hero):
            yield from (f"party[{seat}].hero.{fault}" for fault in sheet_faults(hero, rules))
            yield from (
                f"party[{seat}].hero: {id} has two owners." for id in hero.abilities if id in held
            )
            held += hero.abilities
    if setup.map is not None and setup.map_seed is not None:
        yield "map_seed: Give a map or a map_seed, not both."
    else:
        yield from (f"map: {fault}" for fault in maps.faults(map_of(setup, rules), rules))


def sheet_faults(hero: Hero, rules: Rules) -> Iterator[str]:
    for name, gauge in (("health", hero.health), ("energy", hero.energy)):
        if not gauge.in_bounds:
            yield f"{name}: {gauge.value} is not between 0 and {gauge.maximum}."
    if not 1 <= hero.level <= MAX_LEVEL:
        yield f"level: {hero.level} is not between 1 and {MAX_LEVEL:,}."
    counts = {"xp": hero.xp, "bitliths": hero.bitliths, "unspent": hero.unspent}
    counts |= {str(item): count for item, count in hero.bag.items()}
    yield from (
        f"{name}: {n} is not between 0 and 1,000."
        for name, n in counts.items()
        if not 0 <= n <= 1000
    )
    if len(hero.abilities) > min(rules.ability_limit, len(set(hero.abilities))):
        yield f"abilities: A hero holds up to {rules.ability_limit}, all different."


def map_of(setup: Setup, rules: Rules) -> str:
    if setup.map_seed is not None:
        return generator.generate(setup.map_seed, rules)
    return FOREST if setup.map is None else setup.map


def start(setup: Setup, turn: Turn) -> State:
    turn.emit(Told("You wake in a forest of pixels. ALORA, who runs it, bids you find the truth."))
    board, enemies, place = maps.lay_out(map_of(setup, turn.rules), turn.rules)
    names = tuple(player.name for player in setup.party)
    first = names.index(first_player(names, turn))
    party = setup.party[first:] + setup.party[:first]
    heroes = tuple(evolve(_arrive(player, turn), place=place) for player in party)
    state = State(heroes, TurnOrder(tuple(hero.name for hero in heroes)), board, enemies)
    return rounds.carry_on(rounds.begin_turn(rounds.begin_round(state, turn), turn), turn)


@procedure
def first_player(names: tuple[str, ...], turn: Turn) -> str:
    """The highest die goes first. Those who tie for it roll again."""
    while len(names) > 1:
        faces = [turn.d6("first player", name) for name in names]
        names = tuple(name for name, face in zip(names, faces, strict=True) if face == max(faces))
    return names[0]


def _arrive(player: Player, turn: Turn) -> Hero:
    hero, new = player.hero, sheet.new_hero(player.name, None, turn.rules)
    if not isinstance(hero, Hero):
        return rounds.become(new, hero, turn) if hero else new
    if not hero.alive:
        hero = evolve(hero, health=new.health, energy=new.energy)
    hero = evolve(hero, name=player.name, fed=False, boxes=0, lost_after=None)
    return sheet.with_abilities(hero, hero.abilities, turn.rules)
