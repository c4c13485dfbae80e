"""All that a skirmish can offer from one setup."""

from collections.abc import Iterator, Sequence

from tabletop.lowgood.d20 import checks, possible
from tabletop.lowgood.d20.actions import Action, Attack, Wait
from tabletop.lowgood.skirmish import characters
from tabletop.lowgood.skirmish.rules import Rules
from tabletop.lowgood.skirmish.setups import Entity, Setup


def _names(side: Sequence[Entity]) -> list[str]:
    return [name for each in side for name in checks.numbered(each.name, each.count)]


def possible_actions(setup: Setup, rules: Rules) -> Iterator[Action]:
    everyone = (*setup.a, *setup.b)
    yield from map(Attack, _names(everyone))
    for side, other in ((setup.a, setup.b), (setup.b, setup.a)):
        known = [characters.testable(each.faction, each.character_class, rules) for each in side]
        tests = dict.fromkeys(what for each in known for what in each)
        yield from possible.tries(tests, rules.skills, _names(side), _names(other))
    yield Wait()
    if setup.referee:
        yield from possible.calls(_names(everyone), _names([e for e in everyone if not e.hd]))
