"""The chances that hints quote. They go by the book's rolls, before anything changes a die."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from tabletop import cached
from tabletop.infinite_generation import searches
from tabletop.infinite_generation.effects import Effect, Fight, RollOn
from tabletop.infinite_generation.play import Position

_FACES = range(1, 7)


def of_no_ones(dice: int) -> Fraction:
    return Fraction(5, 6) ** dice


@cached
def of_total(dice: int, needed: int) -> Fraction:
    """That these dice show at least so much."""
    if not dice:
        return Fraction(needed <= 0)
    return sum((of_total(dice - 1, needed - face) for face in _FACES), Fraction()) / len(_FACES)


def of_search(at: Position, names: Sequence[str], difficulty: int) -> Fraction:
    return of_total(len(names), difficulty - searches.bonus(at, names))


def of_battle(at: Position, table: str, passed: tuple[str, ...] = ()) -> Fraction | None:
    """That a roll on the table leads to a battle unasked. None if tables lead round in a ring."""
    if table in passed:
        return None
    rows, chance = at.rules.tables[table], Fraction()
    depth = searches.depth(at) if table == at.rules.dungeon_table else 0
    for event, share in zip(rows.values(), rows.odds(depth).values(), strict=True):
        if (within := _among(at, at.rules.events[event].effects, (*passed, table))) is None:
            return None
        chance += share * within
    return chance


def _among(at: Position, effects: Iterable[Effect], passed: tuple[str, ...]) -> Fraction | None:
    peace = Fraction(1)
    for effect in effects:
        if isinstance(effect, Fight) and (effect.fighters != "volunteers" or at.rules.revision < 2):
            return Fraction(1)
        if isinstance(effect, RollOn):
            if (chance := of_battle(at, effect.table, passed)) is None:
                return None
            peace *= 1 - chance
    return 1 - peace
