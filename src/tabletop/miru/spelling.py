"""All that a player could type: every action, and other spellings of some."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from tabletop import InvalidValue
from tabletop._internal.text import fold
from tabletop.grids import DIRECTIONS, Hex
from tabletop.miru import actions as a
from tabletop.miru import puzzle, travel
from tabletop.miru.effects import Choice, Effect
from tabletop.miru.rules import Rules
from tabletop.miru.state import Fight, Starting, State

_COMPASS = ("northeast", "east", "southeast", "southwest", "west", "northwest")
_WAYS = dict(zip((*_COMPASS, *DIRECTIONS), DIRECTIONS * 2, strict=True))
_WORDS: dict[str, a.Action] = {"leave": a.Pass(), "done": a.Pass(), "sleep": a.Camp()}


def read_move(fight: Fight, text: str, rules: Rules) -> a.FightAction | None:
    return a.Escape() if fold(text) in ("run", "flee") else None


def read_action(state: State, text: str, rules: Rules) -> a.Action | None:
    """Reads `go north-east` and `move F7` as moves, and a few everyday words."""
    if fight := state.fight:
        return read_move(fight, text, rules)
    verb, _, rest = text.lower().partition(" ")
    where = rest if verb in ("move", "go", "start") else text
    if fold(where) in _WAYS:
        return a.Move(_WAYS[fold(where)])
    with suppress(InvalidValue):
        tile = Hex.parse(where)
        if isinstance(state.phase, Starting):
            return a.Start(tile)
        return next((a.Move(way) for way in DIRECTIONS if state.place.step(way) == tile), None)
    return _WORDS.get(fold(text))


def every_move(rules: Rules) -> Iterator[a.FightAction]:
    weapons = [None, *(id for id, item in rules.items.items() if item.weapon)]
    yield from map(a.Attack, weapons)
    yield from (a.Use(skill, weapon) for skill in rules.skills for weapon in weapons)
    yield a.Escape()


def _answers(effects: Iterable[Effect]) -> Iterator[str]:
    for effect in effects:
        if isinstance(effect, Choice):
            for id, option in effect.options.items():
                yield id
                yield from _answers(option.effects)


def every_action(rules: Rules) -> Iterator[a.Action]:
    foods = [id for id, item in rules.items.items() if item.food]
    goods = [*rules.shop, *rules.lessons, *rules.treasure_maps]
    terrains = rules.terrains.values()
    stories = [*(scene.effects for scene in rules.scenes.values()), *(t.nothing for t in terrains)]
    rolled = [id for t in terrains for id in (*t.ruins.values(), *t.encounters.values())]
    yield from every_move(rules)
    yield from travel.starts(rules)
    yield from map(a.Move, DIRECTIONS)
    yield from (a.Press(int(digit)) for digit in puzzle.DIGITS)
    yield from (verb(food) for verb in (a.Eat, a.Give) for food in foods)
    yield from (verb(id) for verb in (a.Buy, a.Sell) for id in goods)
    yield from (verb(id) for verb in (a.Accept, a.HandIn) for id in rules.quests)
    yield from map(a.Choose, dict.fromkeys(id for story in stories for id in _answers(story)))
    yield from map(a.Play, dict.fromkeys(rolled))
    yield from (a.Stay(), a.Ride(), a.Wake(), a.Confront(), a.Hide(), a.Pass(), a.Erase())
    yield from (a.TimeOut(), a.Tavern(), a.Starve(), a.Camp(), a.Hotel())


def possible_actions(setup: object, rules: Rules) -> list[a.Action]:
    """Every action, less those that are listed only so that a refusal can give its reason."""
    return [action for action in every_action(rules) if is_ever_offered(action, rules)]


def is_ever_offered(action: a.Action, rules: Rules) -> bool:
    match action:
        case a.Use(id, None):
            return rules.skills[id].effect != "strike"
        case a.Use(id, str(weapon)):
            skill = rules.skills[id]
            return skill.effect == "strike" and rules.items[weapon].weapon in skill.weapons
        case a.Sell(id) if id not in rules.treasure_maps:
            return id in rules.shop and rules.shop[id].sell is not None
    return True
