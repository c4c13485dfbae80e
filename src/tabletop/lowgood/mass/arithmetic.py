"""Flight and casualties, a row at a time.

Nothing here branches on a number, so each is an int for one battle, or a NumPy array for many at
once. `least` is `min`, or `numpy.minimum`.
"""

from collections.abc import Callable, Sequence
from typing import Any

from tabletop.lowgood.mass.rules import Rules, Unit
from tabletop.lowgood.mass.state import Side

Least = Callable[[Any, Any], Any]


def in_order(army: Sequence[Unit], kinds: Sequence[str]) -> list[int]:
    """The places of an army's rows: those kinds first, and then the rest as they are listed."""
    rank = {
        kind: place for place, kind in enumerate(dict.fromkeys((*kinds, *[u.name for u in army])))
    }
    return sorted(range(len(army)), key=lambda place: rank[army[place].name])


def flight(side: Side, margin: Any, rules: Rules, least: Least = min) -> list[Any]:
    """How many of each row flee: whole units in order, each whose score fits in the margin left."""
    who, margin = rules.options.who_flees, margin * rules.flight_percent // 100
    places = in_order(side.army, side.flight if who == "owner_picks" else side.order)
    fled = [0] * len(places)
    for place in reversed(places) if who == "reverse" else places:
        unit = side.army[place]
        score = max(1, unit.attack_score)
        fled[place] = least(unit.count, (margin + (score - 1) * (who == "round_up")) // score)
        left = margin - fled[place] * score
        margin = left * (left > 0)
        if rules.options.flight_stops:
            margin = margin * (fled[place] == unit.count)
    return fled


def casualties(
    side: Side, health: Sequence[int], damage: Any, least: Least = min
) -> list[tuple[Any, Any]]:
    """Each row's dead, and the wounds of its first survivor. Damage past the last unit is lost."""
    losses = [(0, 0)] * len(side.army)
    for place in in_order(side.army, side.order):
        unit = side.army[place]
        taken = damage + min(unit.wounds, health[place] - 1)
        dead = least(unit.count, taken // health[place])
        left = taken - dead * health[place]
        losses[place], damage = (dead, left * (dead < unit.count)), left * (dead == unit.count)
    return losses


def damage(total: Any, of_the_fled: Any, margin: Any, rules: Rules) -> Any:
    """What a side deals. Its `margin` is negative if it has lost."""
    dealt = margin * (margin > 0) if rules.options.damage == "margin" else total - of_the_fled
    return dealt * rules.damage_percent // 100
