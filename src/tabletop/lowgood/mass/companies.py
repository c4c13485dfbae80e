"""What has become of each kind of unit since the battle began."""

from collections import Counter
from collections.abc import Iterable

from tabletop import record
from tabletop.lowgood.mass.rules import Army, Unit
from tabletop.lowgood.mass.state import Side, State


@record
class Company:
    """All of a side's units of one kind. Its `rows` are those on the field, or as they came."""

    kind: str
    rows: Army
    standing: int
    fled: int
    dead: int

    @property
    def size(self) -> int:
        return self.standing + self.fled + self.dead


def companies(side: Side, state: State) -> list[Company]:
    tallies = [battle.a if side is state.a else battle.b for battle in state.rounds]
    came = tuple(rank.unit for tally in tallies[:1] for rank in tally.ranks)
    at_first, standing, fled = _counts(came), _counts(side.army), _counts(side.withdrawn)
    return [
        Company(
            kind,
            _of(kind, side.army) or _of(kind, came) or _of(kind, side.withdrawn),
            standing[kind],
            fled[kind],
            max(0, at_first[kind] - standing[kind] - fled[kind]),
        )
        for kind in dict.fromkeys([*at_first, *standing, *fled])
    ]


def _of(kind: str, army: Army) -> Army:
    return tuple(unit for unit in army if unit.name == kind)


def _counts(army: Iterable[Unit]) -> Counter[str]:
    counts = Counter[str]()
    for unit in army:
        counts[unit.name] += unit.count
    return counts
