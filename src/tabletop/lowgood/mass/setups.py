"""The two armies of a game, and any orders that are given in advance."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

from tabletop import FrozenMap, SetupError, UnknownName, cached, evolve, record
from tabletop.lowgood.mass import combat, rounds
from tabletop.lowgood.mass.actions import Action, Fight, Next, Rest
from tabletop.lowgood.mass.armies import read_army
from tabletop.lowgood.mass.combat import Turn
from tabletop.lowgood.mass.rules import Army, Rules, Unit, UnitCount
from tabletop.lowgood.mass.state import Side, State
from tabletop.schema import IdOf, Signed
from tabletop.setups import follow, name_faults, read_data

Levy = FrozenMap[Annotated[str, IdOf("units")], UnitCount]


@record(kw_only=True, cache_hash=True)
class Setup:
    """An army is a list of units, or a count for each of the rules' units.

    A side's targets are the enemy's kinds, first to die first; the rest are picked in play. Its
    modifier counts for the attack and health of all its units.
    """

    a: Army | Levy = FrozenMap({"hero": 1, "soldier": 20, "militia": 30})
    """The army whose win or loss the outcome is."""
    b: Army | Levy = FrozenMap({"dragon": 1, "militia": 20, "rabble": 130})
    """The other army."""
    names: tuple[str, str] = ("a", "b")
    """What the two sides are called."""
    a_targets: tuple[str, ...] = ()
    """The kinds in army b that take damage first."""
    b_targets: tuple[str, ...] = ()
    """The kinds in army a that take damage first."""
    a_modifier: Signed = 0
    """Added to the attack and the health of each unit in army a."""
    b_modifier: Signed = 0
    """Added to the attack and the health of each unit in army b."""


def read_setup_file(path: Path) -> dict[str, Any]:
    """A setup, in which an army may be the name of a CSV file beside it."""
    if path.suffix.lower() in (".csv", ".tsv"):
        raise SetupError(str(path), ['It is one army. A setup names two: a = "north.csv", and b.'])
    data = read_data(path)
    for side in "ab":
        follow(data, side, path, read_army)
    return data


def _army(given: Army | Levy, modifier: int, rules: Rules) -> Army:
    if not isinstance(given, tuple):
        given = tuple(evolve(rules.units[id], count=count) for id, count in given.items())
    return tuple(_modified(unit, modifier) for unit in given)


def _modified(unit: Unit, modifier: int) -> Unit:
    """A penalty alone never kills a wounded unit: it leaves it 1 health."""
    after = evolve(
        unit,
        attack_modifier=unit.attack_modifier + modifier,
        health_modifier=unit.health_modifier + modifier,
    )
    return (
        evolve(after, wounds=after.health - 1)
        if after.health <= unit.wounds < unit.health
        else after
    )


@cached(most=16)
def sides(setup: Setup, rules: Rules) -> tuple[Side, Side]:
    return (
        combat.muster(setup.names[0], _army(setup.a, setup.a_modifier, rules), setup.b_targets),
        combat.muster(setup.names[1], _army(setup.b, setup.b_modifier, rules), setup.a_targets),
    )


def check_setup(setup: Setup, rules: Rules) -> Iterator[str]:
    problems = list(name_faults("names", setup.names, 2))
    for path, army, modifier in (
        ("a", setup.a, setup.a_modifier),
        ("b", setup.b, setup.b_modifier),
    ):
        problems += [path + fault for fault in combat.faults(_army(army, modifier, rules))]
    yield from problems
    try:
        if not problems:
            sides(setup, rules)
    except UnknownName as error:
        yield f"targets: {error}"


def start(setup: Setup, turn: Turn) -> State:
    return rounds.with_next_pick(State(*sides(setup, turn.rules)), turn.rules)


def possible_actions(setup: Setup, rules: Rules) -> list[Action]:
    return [*(Next(kind) for side in sides(setup, rules) for kind in side.kinds), Rest(), Fight()]
