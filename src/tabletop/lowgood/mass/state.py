"""Two armies, the orders given for them, and the rounds that they have fought."""

from typing import Literal

from tabletop import InvalidValue, Turn, UnknownName, evolve, record
from tabletop.lowgood.mass.rules import Army, Rules, Unit
from tabletop.setups import find, quote

Pick = Literal["b.order", "a.flight", "a.order", "b.flight"]
Ending = Literal["win", "loss", "draw"]


@record
class Rank:
    """What became of one row. `attack` includes the fled; `gone` counts those of them who live."""

    unit: Unit
    attack: int
    fled: int
    dead: int
    gone: int
    wounds: int
    wounded_fled: bool

    @property
    def survivors(self) -> Unit:
        return evolve(self.unit, count=self.unit.count - self.dead, wounds=self.wounds)


@record
class Tally:
    """One side of a battle: its rows as the army lists them, its total, and the damage it dealt."""

    name: str
    ranks: tuple[Rank, ...]
    total: int
    damage: int

    @property
    def dead(self) -> int:
        return sum(rank.dead for rank in self.ranks)

    @property
    def fled(self) -> int:
        """All who ran, including those who were killed as they did."""
        return sum(rank.fled for rank in self.ranks)

    @property
    def survivors(self) -> Army:
        """The army for the next battle, with those who fled and lived."""
        return tuple(rank.survivors for rank in self.ranks if rank.dead < rank.unit.count)


@record
class Battle:
    """One roll of both armies."""

    a: Tally
    b: Tally

    @property
    def margin(self) -> int:
        """By how much side a won; negative if it lost."""
        return self.a.total - self.b.total

    def __str__(self) -> str:
        first, second = winner_first(self)
        verdict = f"{first.name} wins by {abs(self.margin):,}" if self.margin else "A draw"
        result = f"{verdict}: {first.total:,} to {second.total:,}."
        flight = told_flight(second, second.name)
        return " ".join([result, flight, _fates(first, second), _fates(second, first)])


def winner_first(battle: Battle) -> tuple[Tally, Tally]:
    return (battle.b, battle.a) if battle.margin < 0 else (battle.a, battle.b)


def told_flight(loser: Tally, name: str) -> str:
    if not loser.fled:
        return "Nobody runs."
    killed = loser.fled - sum(rank.gone for rank in loser.ranks)
    caught = f" ({killed:,} killed as they run)" if killed else ""
    return f"{name} loses the attack of {loser.fled:,} who run{caught}."


def _fates(side: Tally, enemy: Tally) -> str:
    """Each unit is counted once."""
    came, gone = sum(r.unit.count for r in side.ranks), sum(r.gone for r in side.ranks)
    fates = f"{side.dead:,} dead, {gone:,} fled, {came - side.dead - gone:,} standing"
    return f"{side.name} takes {enemy.damage:,} damage: {fates}."


@record
class Reinforced:
    """Units have joined a side."""

    side: str
    kind: str
    count: int

    def __str__(self) -> str:
        return f"{self.side} gains {self.count:,} × {self.kind}."


@record
class Killed:
    """Units have died outside a roll."""

    side: str
    kind: str
    count: int

    def __str__(self) -> str:
        return f"{self.side} loses {self.count:,} × {self.kind}."


@record
class Side:
    """`order` is that of its casualties, which the enemy picks; `flight` is its owner's to pick."""

    name: str
    army: Army
    order: tuple[str, ...] = ()
    flight: tuple[str, ...] = ()
    withdrawn: Army = ()

    @property
    def kinds(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys([unit.name for unit in self.army]))

    @property
    def size(self) -> int:
        return sum(unit.count for unit in self.army)

    @property
    def survivors(self) -> Army:
        """The army for the next battle: those on the field, and those who have left it alive."""
        rows: list[Unit] = []
        for unit in self.army + self.withdrawn:
            for place, row in enumerate(rows):
                is_alike = evolve(row, count=unit.count, wounds=unit.wounds) == unit
                if is_alike and not (row.wounds and unit.wounds):
                    wounds = row.wounds + unit.wounds
                    rows[place] = evolve(row, count=row.count + unit.count, wounds=wounds)
                    break
            else:
                rows.append(unit)
        return tuple(rows)

    def kill(self, kind: str, count: int, turn: Turn[Rules], *, fled: bool = False) -> "Side":
        """The side with up to that many fewer of a kind on the field, or among the `fled`."""
        if count < 0:
            raise InvalidValue(f"No side can lose {count:,} units.")
        army = self.withdrawn if fled else self.army
        kind = find(kind, [unit.name for unit in army]) or kind
        rows, left = [], count
        for unit in army:
            dead = min(left, unit.count) if unit.name == kind else 0
            left -= dead
            if dead < unit.count:
                rows.append(evolve(unit, count=unit.count - dead, wounds=0) if dead else unit)
        if left < count:
            turn.emit(Killed(self.name, kind, count - left))
        return evolve(self, withdrawn=tuple(rows)) if fled else evolve(self, army=tuple(rows))

    def reinforce(self, unit: Unit, turn: Turn[Rules]) -> "Side":
        """The side with a further row on the field."""
        if unit.count < 0:
            raise InvalidValue(f"No side can gain {unit.count:,} units.")
        if not unit.count:
            return self
        unit = evolve(unit, name=find(unit.name, self.kinds) or unit.name)
        turn.emit(Reinforced(self.name, unit.name, unit.count))
        return evolve(self, army=(*self.army, unit))


@record(kw_only=True)
class Use:
    """What a one-off effect is told: the row that has it, its side, and the other."""

    unit: Unit
    side: Side
    enemy: Side


@record
class State:
    """`picking` names the order that is being given. Each is secret until all are in."""

    a: Side
    b: Side
    picking: Pick | None = None
    rounds: tuple[Battle, ...] = ()
    ending: Ending | None = None

    @property
    def side(self) -> Side:
        """The side whose commander decides now."""
        return self.b if self.picking in ("a.order", "b.flight") else self.a

    @property
    def enemy(self) -> Side:
        """The side whose commander does not."""
        return self.a if self.side is self.b else self.b

    def with_side(self, side: Side) -> "State":
        """The state with a changed side put back, by its name. Raises UnknownName."""
        if side.name not in (self.a.name, self.b.name):
            raise UnknownName(f"{quote(side.name)} is not in the battle.")
        return evolve(self, a=side) if side.name == self.a.name else evolve(self, b=side)
