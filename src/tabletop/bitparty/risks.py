"""What an action may cost, as exact chances by the rules' numbers."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from itertools import combinations_with_replacement, product
from math import factorial, prod

from tabletop import cached
from tabletop.bitparty import battles, combat, sheet
from tabletop.bitparty.rules import Find, Rules
from tabletop.bitparty.state import Duel, Foe, Hero, State, Stats
from tabletop.stats import total

Toll = Mapping[tuple[int, int], float]
"""The chance of each pair: the health that a hero drains from an enemy, and then loses to it."""


@cached(most=64)
def unrolled(dice: int, doubles: str) -> Mapping[Stats, float]:
    chances: dict[Stats, float] = defaultdict(float)
    for pool in combinations_with_replacement(range(1, 7), dice):
        ways = factorial(dice) // prod(map(factorial, Counter(pool).values()))
        chances[combat.stats_from_dice(doubles)(pool)] += ways / 6**dice
    return chances


def _stats(enemy: Foe, rules: Rules) -> Mapping[Stats, float]:
    if enemy.stats:
        return {enemy.stats: 1}
    return unrolled(rules.enemies[enemy.id].stat_dice, rules.options.doubles)


def blow(hero: Hero, stats: Stats, time: str, rules: Rules) -> int:
    """The damage of an enemy's attack."""
    atk = total(combat.enemy_stat(stats, "atk", time, rules))
    return combat.difference(atk, total(combat.hero_stat(hero, "defence", time, rules)), rules)


def _dealt(duel: Duel, stats: Stats, special: bool, rules: Rules) -> Iterator[tuple[int, float]]:
    atk, defence = combat.plain_stats(duel.hero, stats, special, duel.time, rules)
    if not (special and sheet.class_of(duel.hero, rules).special.slashes):
        yield combat.difference(atk, defence, rules), 1
        return
    for rolled in range(2, 13):
        x, chance = (rolled + rules.options.slash_rounds_up) // 2, (6 - abs(rolled - 7)) / 36
        if rules.options.slash_x == "slashes":
            yield x * combat.difference(atk, defence, rules), chance
        else:
            bonus_to = atk if rules.options.slash_x == "bonus" else 0
            yield combat.difference(bonus_to + x, defence, rules), chance


def toll_of_attacking(duel: Duel, special: bool, rules: Rules) -> Toll:
    drains = special and sheet.class_of(duel.hero, rules).special.drains
    replies = combat.can_reach(duel.enemy, duel.hero, rules)
    if not (drains or replies):
        return {(0, 0): 1}
    toll: dict[tuple[int, int], float] = defaultdict(float)
    for stats, chance in _stats(duel.enemy, rules).items():
        health, reply = stats.health.value, blow(duel.hero, stats, duel.time, rules)
        for dealt, share in _dealt(duel, stats, special, rules):
            drained = min(dealt, health) // 2 if drains else 0
            toll[drained, reply if replies and dealt < health else 0] += chance * share
    return toll


def toll_of_waiting(hero: Hero, enemy: Foe, time: str, rules: Rules) -> Toll:
    toll: dict[tuple[int, int], float] = defaultdict(float)
    for stats, chance in _stats(enemy, rules).items():
        toll[0, blow(hero, stats, time, rules)] += chance
    return toll


def fatal(hero: Hero, tolls: Iterable[Toll]) -> float:
    """The chance that all of these together kill the hero."""
    health, whole = hero.health, {(0, 0): 1.0}
    for toll in tolls:
        earlier, whole = whole, defaultdict(float)
        for (one, chance), (other, share) in product(earlier.items(), toll.items()):
            drained, lost = one[0] + other[0], one[1] + other[1]
            whole[min(drained, health.missing), min(lost, health.maximum)] += chance * share
    return sum(
        chance for (drained, lost), chance in whole.items() if lost >= health.value + drained
    )


def threats(state: State, hero: Hero, rules: Rules) -> list[Foe]:
    """The enemies that could attack this hero if the round ended now."""
    enemies = battles.in_view(state, hero.place, rules)
    return [enemy for enemy in enemies if battles.could_strike(state, enemy, hero, rules)]


@cached
def chest_contents(rules: Rules) -> list[tuple[tuple[Find, ...], Fraction]]:
    """All that a chest can hold, each with its chance."""
    finds = [find for _, find in rules.chest.rows]
    rows = list(zip(finds, rules.chest.odds().values(), strict=True))
    again = sum(chance for find, chance in rows if find.roll_two)
    plain = [(find, chance) for find, chance in rows if not find.roll_two]
    pairs = [((a, b), again * p * q) for (a, p), (b, q) in product(plain, repeat=2)]
    return [*(((find,), chance) for find, chance in plain), *pairs]
