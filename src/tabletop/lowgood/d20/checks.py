"""What can be wrong with a fight, or with the list of those in it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from tabletop._internal.text import fold
from tabletop.lowgood import amounts
from tabletop.lowgood.d20.state import HasFight
from tabletop.setups import name_faults, quote
from tabletop.turns import REFEREE

MAX_FIGHTERS = 1_000


def check_state(state: HasFight, rules: Any) -> Iterator[str]:
    fight = state.fight
    names = [fighter.name for fighter in fight.fighters]
    if not 0 <= fight.acting < len(names):
        yield f"fight.acting: There is no fighter {fight.acting} among {len(names)}."
    for dice in {fighter.damage for fighter in fight.fighters}:
        yield from amounts.dice_faults("fight.fighters", dice)
    if ruling := fight.ruling:
        target = getattr(ruling.deed, "target", None)
        for name in (target, ruling.harming, ruling.healing):
            if name and name not in names:
                yield f"fight.ruling: {quote(name)} is not among the fighters."


def numbered(name: str, count: int) -> list[str]:
    return [f"{name} {number}" for number in range(1, count + 1)] if count > 1 else [name]


def roster_faults(sides: Mapping[str, Sequence[tuple[str, int]]]) -> Iterator[str]:
    """Each side lists names with their counts. No side is empty, and no two share a name."""
    size = sum(count for side in sides.values() for _, count in side)
    if size > MAX_FIGHTERS:
        yield f"A fight has at most {MAX_FIGHTERS:,} fighters, not {size:,}."
        return
    seen = {REFEREE}
    for path, side in sides.items():
        yield from name_faults(path, [name for name, _ in side], MAX_FIGHTERS)
        names = [each for name, count in side for each in numbered(name, count)]
        for name in names:
            if fold(name) in seen:
                yield f"{path}: The name {quote(name)} is taken."
            seen.add(fold(name))
