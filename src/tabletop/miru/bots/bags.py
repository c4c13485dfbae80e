"""A bag sorted into gear, which seldom changes and so is worth thinking about once, and meals."""

from tabletop import Bag, cached
from tabletop.miru.rules import Rules

FEW_SHOTS = 5


def gear(bag: Bag[str], rules: Rules) -> Bag[str]:
    """What counts for an attack or a purchase, with no more of each than would change a plan."""
    return _gear(tuple(map(bag.get, _enough(rules))), rules)


@cached
def _gear(counts: tuple[int | None, ...], rules: Rules) -> Bag[str]:
    held = zip(_enough(rules).items(), counts, strict=True)
    return Bag({id: min(count, enough) for (id, enough), count in held if count})


@cached
def _enough(rules: Rules) -> dict[str, int]:
    items = rules.items
    enough = {id: 1 for id, item in items.items() if item.weapon}
    enough |= {id: 1 for skill in rules.skills.values() for id in skill.needs}
    enough |= {id: 1 for id in rules.shop if items[id].teaches or items[id].defence}
    enough |= {item.ammo: FEW_SHOTS for item in items.values() if item.ammo}
    charms = [id for id, item in items.items() if item.atk_against_robots]
    return enough | dict.fromkeys(charms, 99 if rules.options.copies_stack else 1)


def meals(bag: Bag[str], rules: Rules) -> int:
    return sum([bag[id] for id in staples(rules) if id in bag])


@cached
def staples(rules: Rules) -> tuple[str, ...]:
    """The foods that are not kept for something better."""
    return tuple(id for id, item in rules.items.items() if item.food and not item.keepsake)
