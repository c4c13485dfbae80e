"""All that a party's fight can offer from one setup."""

from collections.abc import Iterator, Sequence

from tabletop.lowgood.d20 import checks, possible
from tabletop.lowgood.d20.actions import Action, Attack, Cast, Perk, Wait
from tabletop.lowgood.fkr import characters, combat
from tabletop.lowgood.fkr.rules import Rules
from tabletop.lowgood.fkr.setups import Setup, companion_of
from tabletop.lowgood.fkr.state import Character


def possible_actions(setup: Setup, rules: Rules) -> Iterator[Action]:
    party = [each.name for each in setup.party]
    friends = party + [
        companion_of(each.name, rules)
        for each in setup.party
        if any(rules.perks[id].companion for id in _perks(each, rules))
    ]
    foes = [name for each in setup.enemies for name in checks.numbered(each.name, each.count)]
    ways = [way for each in setup.party for way in combat.ways_to_attack(each, True, rules)]
    domains = [pair for each in setup.party for pair in _domains(each, rules)]
    tests = [what for each in setup.party for what in characters.checkable(each, rules)]
    yield from (Attack(name, way) for way in dict.fromkeys(ways) for name in foes)
    yield from map(Attack, friends)
    for id, is_sure in dict.fromkeys(domains):
        targets = possible.targets(combat.aim_of(rules.domains[id]), friends, foes)
        yield from (Cast(id, name, is_sure) for name in targets)
    yield from possible.tries(dict.fromkeys(tests), rules.skills, friends, foes)
    yield Wait()
    for each in setup.party:
        if len(perks := _perks(each, rules)) > 1:
            yield from (Perk(id) for id in perks if id not in each.perks)
    if setup.referee:
        yield from possible.calls([*friends, *foes], party)


def _perks(character: Character, rules: Rules) -> Sequence[str]:
    """While a score is still to be rolled, any perk may be earned."""
    is_rolled = len(character.scores) == len(characters.ATTRIBUTES)
    return characters.earned_perks(character, rules) if is_rolled else list(rules.perks)


def _domains(character: Character, rules: Rules) -> Iterator[tuple[str, bool]]:
    """Each with whether it is cast as an automatic success."""
    own = rules.classes[character.character_class]
    yield from ((id, False) for id in own.domains)
    perks = [rules.perks[id] for id in _perks(character, rules)]
    for each in rules.classes.values() if rules.options.any_class_casts else [own]:
        if any(perk.sure_casts and perk.attribute == each.casts_on for perk in perks):
            yield from ((id, True) for id in each.domains)
