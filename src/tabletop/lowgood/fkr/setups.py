"""The party and its enemies, and the choices that are made before the first blow."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from tabletop import FrozenMap, Prompt, evolve, record
from tabletop._internal.text import fold
from tabletop.lowgood import amounts
from tabletop.lowgood.d20 import checks, rounds
from tabletop.lowgood.d20.actions import Action, Cast, Perk
from tabletop.lowgood.d20.events import Told
from tabletop.lowgood.d20.state import Fight, Fighter
from tabletop.lowgood.fkr import characters, combat
from tabletop.lowgood.fkr.characters import ATTRIBUTES, Turn
from tabletop.lowgood.fkr.rules import Attribute, Enemy, Rules
from tabletop.lowgood.fkr.state import Character, State
from tabletop.setups import quote
from tabletop.turns import REFEREE, with_referee


def _scores(*scores: int) -> FrozenMap[Attribute, int]:
    return FrozenMap(zip(ATTRIBUTES, scores, strict=True))


@record(kw_only=True, cache_hash=True)
class Setup:
    """The party acts first. With a `referee`, that seat rules on each roll and each spell."""

    party: tuple[Character, ...] = (
        Character("Ash", "warrior", _scores(16, 14, 11, 9, 10, 12), weapon="big", armour="heavy"),
        Character(
            "Bo",
            "thief",
            _scores(10, 12, 16, 13, 9, 11),
            ("dexterity_ac",),
            weapon="normal",
            armour="light",
        ),
        Character("Cy", "cleric", _scores(12, 13, 9, 10, 15, 11), weapon="normal", armour="medium"),
    )
    enemies: tuple[Enemy, ...] = (Enemy(name="orc", hd=2, ac=13, damage="d6", count=3),)
    behind: tuple[str, ...] = ()
    """Those who begin behind the enemy."""
    referee: bool = False
    """Whether the referee's seat also rules on rolls, besides playing the enemies."""


def companion_of(name: str, rules: Rules) -> str:
    return f"{name}'s {rules.companion.name}"


def check_setup(setup: Setup, rules: Rules) -> Iterator[str]:
    names = [character.name for character in setup.party]
    roster = {
        "party": [(name, 1) for name in names],
        "enemies": [(e.name, e.count) for e in setup.enemies],
    }
    if faults := list(checks.roster_faults(roster)):
        yield from faults
        return
    for place, character in enumerate(setup.party, 1):
        faults += [f"party[{place}].{fault}" for fault in characters.faults(character, rules)]
    yield from faults
    for place, enemy in enumerate(setup.enemies, 1):
        yield from amounts.dice_faults(f"enemies[{place}].damage", enemy.damage)
    taken = {fold(name) for side in roster.values() for name, _ in side}
    for name in names:
        if fold(companion_of(name, rules)) in taken:
            yield f"party: {companion_of(name, rules)!r} is kept for a companion."
    yield from (
        f"behind: {name!r} is not in the party." for name in setup.behind if name not in names
    )
    party = (characters.vetted(character, rules) for character in setup.party)
    if not (faults or any(characters.as_fighter(character, rules).hp for character in party)):
        yield "party: Somebody must have HP left."


def check_state(state: State, rules: Rules) -> Iterator[str]:
    yield from checks.check_state(state, rules)
    fighters = [fighter.name for fighter in state.fight.fighters]
    for name, character in state.party.items():
        if character.name != name:
            yield f"party: {quote(character.name)} is listed as {quote(name)}."
        if len(character.scores) < len(ATTRIBUTES):
            yield f"party: {quote(name)} lacks a score."
    deed = state.fight.ruling.deed if state.fight.ruling else None
    if isinstance(deed, Cast) and deed.domain not in rules.domains:
        yield f"fight.ruling: There is no domain {quote(deed.domain)}."
    for name in state.undecided:
        if name not in state.party or name not in fighters:
            yield f"undecided: {quote(name)} is not in the party."


def start(setup: Setup, turn: Turn) -> State:
    party = {each.name: characters.completed(each, turn) for each in setup.party}
    fighters = [characters.as_fighter(each, turn.rules) for each in party.values()]
    for enemy in setup.enemies:
        names = checks.numbered(enemy.name, enemy.count)
        fighters += [characters.enlist(enemy, turn, "b", name) for name in names]
    fight = Fight(tuple(fighters), refereed=setup.referee)
    state = State(fight, FrozenMap(party), behind=tuple(sorted({*setup.behind})))
    return _when_ready(_from_the_top(combat.SYSTEM.in_order(state, turn)), turn)


def _from_the_top(state: State) -> State:
    first = next(place for place, each in enumerate(state.fight.fighters) if each.is_fighting)
    return state.with_fight(evolve(state.fight, acting=first))


def _when_ready(state: State, turn: Turn) -> State:
    """Once every perk is chosen, companions take their places and the fight begins."""
    rules, party = turn.rules, state.party
    names = [each.name for each in state.fight.fighters if each.name in party and each.hp]
    if undecided := tuple(name for name in names if characters.open_perks(party[name], rules)):
        return evolve(state, undecided=undecided)
    fighters: list[Fighter] = []
    for fighter in state.fight.fighters:
        fighters.append(fighter)
        if fighter.hp and (character := party.get(fighter.name)):
            fighters += _company(character, turn)
    state = evolve(state, fight=evolve(state.fight, fighters=tuple(fighters)), undecided=())
    return combat.SYSTEM.begun(state, turn)


def _company(character: Character, turn: Turn) -> list[Fighter]:
    rules = turn.rules
    if not any(perk.companion for perk in characters.perks_of(character, rules)):
        return []
    kind = evolve(rules.companion, hp=character.companion_hp or rules.companion.hp)
    companion = characters.enlist(kind, turn, "a", companion_of(character.name, rules))
    hp = companion.hp - character.companion_wounds
    return [evolve(companion, hp=hp)] if hp else []


def legal_actions(state: State, rules: Rules) -> Sequence[Action]:
    if state.undecided:
        return [*map(Perk, characters.open_perks(state.party[state.undecided[0]], rules))]
    return combat.SYSTEM.legal_actions(state, rules)


def step(state: State, action: Action, turn: Turn) -> State:
    if not isinstance(action, Perk):
        return combat.SYSTEM.step(state, action, turn)
    character = state.party[state.undecided[0]]
    turn.emit(Told(f"{character.name} relies on {turn.rules.perks[action.perk].name}."))
    character = characters.completed(evolve(character, perks=(*character.perks, action.perk)), turn)
    return _when_ready(combat.with_character(state, character, turn.rules), turn)


def settle(before: State, after: State, turn: Turn, ends_turn: bool) -> State:
    if not before.undecided:
        return combat.SYSTEM.settle(before, after, turn, ends_turn)
    if after == before:
        return after
    rounds.tell_deaths(before.fight, after.fight, turn)
    if len({each.side for each in after.fight.fighters if each.is_fighting}) < 2:
        return combat.SYSTEM.with_ending(evolve(after, undecided=()), turn)
    return _when_ready(_from_the_top(after), turn)


def turn_is_open(state: State) -> bool:
    return not state.undecided and rounds.turn_is_open(state)


def seats(state: State) -> list[str]:
    return with_referee(each.name for each in state.fight.fighters if each.name in state.party)


def actor(state: State) -> str:
    """The referee plays the enemies, and a player any ally who follows them in the order."""
    fight = state.fight
    if state.undecided:
        return state.undecided[0]
    if rounds.opposed(state):
        return REFEREE
    for place in range(fight.acting, fight.acting - len(fight.fighters), -1):
        if fight.fighters[place].name in state.party:
            return fight.fighters[place].name
    return REFEREE


def prompt(state: State, rules: Rules) -> Prompt[Action]:
    return Prompt("Which perk do you take?") if state.undecided else rounds.prompt(state, rules)


def party_after(state: State) -> tuple[Character, ...]:
    """The living, with their wounds, spent casts and companions, for a further fight."""
    fighters, party = state.fight.fighters, []
    for fighter, following in zip_longest(fighters, fighters[1:]):
        if fighter.name in state.party and fighter.hp:
            character = evolve(state.party[fighter.name], wounds=fighter.hp.missing)
            is_ally = following and following.side == "a" and following.name not in state.party
            if is_ally and following.name.startswith(f"{fighter.name}'s "):
                hp = following.hp
                character = evolve(character, companion_hp=hp.maximum, companion_wounds=hp.missing)
            party.append(character)
    return tuple(party)
