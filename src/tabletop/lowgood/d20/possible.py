"""What both d20 games can offer, given who is in the fight."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from tabletop.lowgood.d20.actions import SHIFTS, Rule, Try
from tabletop.lowgood.d20.one_offs import Aim, Skill
from tabletop.lowgood.d20.rounds import AMOUNTS


def targets(aim: Aim | None, friends: Sequence[str], foes: Sequence[str]) -> Sequence[str | None]:
    if aim is None:
        return [None]
    return {"foe": foes, "friend": friends, "anyone": [*friends, *foes]}[aim]


def tries(
    known: Iterable[str], skills: Mapping[str, Skill], friends: Sequence[str], foes: Sequence[str]
) -> Iterator[Try]:
    for what in known:
        aim = skills[what].target if what in skills else None
        yield from (Try(what, target=name) for name in targets(aim, friends, foes))


def calls(fighters: Sequence[str], characters: Sequence[str]) -> Iterator[Rule]:
    """The referee's."""
    yield from (Rule("roll"), *map(Rule, SHIFTS), Rule("forbid"), Rule("done"))
    yield from (Rule("by", amount) for amount in AMOUNTS)
    for name in fighters:
        yield from (Rule("harm", name), Rule("heal", name), Rule("remove", name))
    yield from (Rule("level", name) for name in characters)
