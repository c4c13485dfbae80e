"""One battle: every unit rolls, the loser's margin flees, and both sides take damage."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

import tabletop
from tabletop import InvalidValue, Seeded, evolve, procedure
from tabletop._internal.text import fold, id_among, is_name
from tabletop.lowgood.mass import arithmetic
from tabletop.lowgood.mass.events import RolledMany, Totalled
from tabletop.lowgood.mass.rules import MAX_DIE, MAX_ROWS, MAX_UNITS, Army, Rules, Unit
from tabletop.lowgood.mass.state import Battle, Rank, Side, State, Tally, Use

if TYPE_CHECKING:
    from numpy.typing import NDArray

Turn = tabletop.Turn[Rules]
Rolls: TypeAlias = "Sequence[int] | NDArray[Any]"

LISTED = 100
"""A row of more units is rolled in NumPy, on the very same faces."""


@procedure
def unit_health(unit: Unit, side: Side, turn: Turn) -> int:
    """The health of each unit in a row."""
    return unit.health


@procedure
def unit_rolls(unit: Unit, side: Side, turn: Turn) -> Rolls:
    """The die of each unit in a row that has one."""
    who = f"{unit.name} of {side.name}"
    if unit.count <= LISTED or not isinstance(turn.dice, Seeded):
        return turn.faces(unit.count, unit.die, "battle", who)
    from tabletop.dice import bulk

    faces, turn.dice = bulk.faces(turn.dice, unit.count, unit.die)
    turn.emit(RolledMany(who, unit.count, unit.die))
    return faces


@procedure
def attack_bonus(unit: Unit, side: Side, enemy: Side, turn: Turn) -> int:
    """What the situation adds to the attack of each unit in a row, for this roll alone."""
    return 0


@procedure
def flight(side: Side, margin: int, turn: Turn) -> Sequence[int]:
    """How many of each row flee, from a side that has lost by that margin."""
    return arithmetic.flight(side, margin, turn.rules)


@procedure
def damage(side: Side, total: int, of_the_fled: int, margin: int, turn: Turn) -> int:
    """What a side deals. Its `margin` is negative if it has lost."""
    return int(arithmetic.damage(total, of_the_fled, margin, turn.rules))


@procedure
def casualties(
    side: Side, health: Sequence[int], damage: int, turn: Turn
) -> Sequence[tuple[int, int]]:
    """For each row, whose units have that health: its dead, and its first survivor's wounds."""
    return arithmetic.casualties(side, health, damage)


@procedure
def before_roll(state: State, turn: Turn) -> State:
    """Each row's one-off runs, side a's first, unless its kind has left the field by then."""
    for name, other in ("ab", "ba"):
        for unit in getattr(state, name).army:
            if unit.one_off and unit.name in (side := getattr(state, name)).kinds:
                use = Use(unit=unit, side=side, enemy=getattr(state, other))
                state = turn.effects[unit.one_off](state, use, turn)
    return state


def _attack(unit: Unit, rolls: Rolls, bonus: int, count: int, from_the_back: bool = False) -> int:
    """The attack of a row's first units, or its last. No unit's is less than 0."""
    score = unit.attack_score + bonus
    if not unit.die:
        return count * max(0, score)
    rolls = rolls[len(rolls) - count :] if from_the_back else rolls[:count]
    if isinstance(rolls, Sequence):
        return sum([face + score for face in rolls if face + score > 0])
    if score < -1:
        rolls = rolls.clip(min(-score, unit.die), None)
    return int(rolls.sum(dtype="int64")) + count * max(score, -unit.die)


def fight(state: State, turn: Turn) -> tuple[State, Battle]:
    """The state as the roll found it, and the roll."""
    state = before_roll(state, turn)
    sides, reverse = (state.a, state.b), turn.rules.options.who_flees == "reverse"
    bonuses = [
        [attack_bonus(unit, side, enemy, turn) for unit in side.army]
        for side, enemy in (sides, sides[::-1])
    ]
    rolls = [[unit_rolls(u, side, turn) if u.die else () for u in side.army] for side in sides]
    attacks = [
        [_attack(u, r, b, u.count) for u, r, b in zip(side.army, rolled, added, strict=True)]
        for side, rolled, added in zip(sides, rolls, bonuses, strict=True)
    ]
    totals = [sum(each) for each in attacks]
    fled, dealt = [], []
    for own, side in enumerate(sides):
        turn.emit(Totalled(side, tuple(attacks[own]), tuple(bonuses[own])))
        margin = totals[own] - totals[1 - own]
        fled.append(flight(side, -margin, turn) if margin < 0 else [0] * len(side.army))
        rows = zip(side.army, rolls[own], bonuses[own], attacks[own], fled[own], strict=True)
        lost = sum(
            whole if n == u.count else _attack(u, r, b, n, reverse) for u, r, b, whole, n in rows
        )
        dealt.append(max(0, damage(side, totals[own], lost, margin, turn)))
    tallies = [
        Tally(
            side.name,
            _ranks(side, attacks[own], fled[own], dealt[1 - own], turn),
            totals[own],
            dealt[own],
        )
        for own, side in enumerate(sides)
    ]
    turn.emit(battle := Battle(*tallies))
    return state, battle


def _ranks(
    side: Side, attacks: Sequence[int], fled: Sequence[int], taken: int, turn: Turn
) -> tuple[Rank, ...]:
    health = [max(1, unit_health(unit, side, turn)) for unit in side.army]
    losses, ranks = casualties(side, health, taken, turn), []
    for unit, attack, ran, (dead, wounds) in zip(side.army, attacks, fled, losses, strict=True):
        left = unit.count - dead
        if turn.rules.options.who_flees == "reverse":
            gone = min(ran, left)
            ranks.append(Rank(unit, attack, ran, dead, gone, wounds, gone == left))
        else:
            ranks.append(Rank(unit, attack, ran, dead, max(0, ran - dead), wounds, ran > dead))
    return tuple(ranks)


def faults(army: Army) -> Iterator[str]:
    """What is wrong with an army, each fault as its path and a sentence."""
    size = sum(unit.count for unit in army)
    if len(army) > MAX_ROWS:
        yield f": An army has at most {MAX_ROWS} rows, not {len(army):,}."
        return
    for place, unit in enumerate(army, 1):
        yield from (f"[{place}]: {fault}" for fault in unit_faults(unit))
    if not any(unit.count for unit in army):
        yield ": The army is empty."
    elif size > MAX_UNITS:
        yield f": An army has at most {MAX_UNITS:,} units, not {size:,}."


def unit_faults(unit: Unit) -> Iterator[str]:
    if not is_name(unit.name):
        yield "A unit's name has 1 to 40 letters."
    limits = {"count": MAX_UNITS, "die": MAX_DIE, "score": 1_000_000, "wounds": unit.health - 1}
    for field, most in limits.items():
        if not 0 <= (value := getattr(unit, field)) <= most:
            yield f"The {field} of {unit.name!r} can be from 0 to {most:,}, not {value:,}."
    if max(abs(unit.attack_modifier), abs(unit.health_modifier)) > 1_000_000:
        yield f"A modifier of {unit.name!r} is past 1,000,000."


def muster(name: str, army: Iterable[Unit], order: Iterable[str] = ()) -> Side:
    """A checked army, with each kind spelled one way, and with no empty rows."""
    rows = tuple(army)
    if problems := [f"{name}{fault}" for fault in faults(rows)]:
        raise InvalidValue(" ".join(problems))
    kinds: dict[str, str] = {}
    rows = tuple(evolve(u, name=kinds.setdefault(fold(u.name), u.name)) for u in rows)
    first = dict.fromkeys(id_among(kind, kinds.values(), f"unit in {name}") for kind in order)
    return Side(name, tuple(unit for unit in rows if unit.count), tuple(first))


def battle(
    a: Iterable[Unit],
    b: Iterable[Unit],
    turn: Turn,
    *,
    a_targets: Iterable[str] = (),
    b_targets: Iterable[str] = (),
    names: tuple[str, str] = ("a", "b"),
) -> Battle:
    """Fight one battle. Each side's targets are the enemy's kinds, first to die first."""
    return fight(State(muster(names[0], a, b_targets), muster(names[1], b, a_targets)), turn)[1]
