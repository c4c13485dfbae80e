"""The strike that makes a win likeliest, found by looking ahead to the end of a small fight."""

from collections.abc import Sequence
from typing import NamedTuple

from tabletop import cached
from tabletop.miru.bots import estimates
from tabletop.miru.bots.estimates import Blows, Strike
from tabletop.miru.rules import Rules
from tabletop.miru.state import Fight

MOST_POINTS = 100
"""The sum of both sides' HP and the hero's EP, over which there is too much to look at."""


def is_small(fight: Fight) -> bool:
    return fight.hero.hp.value + fight.hero.ep.value + fight.enemy.hp.value <= MOST_POINTS


def likeliest(fight: Fight, choices: Sequence[Strike], rules: Rules) -> Strike:
    """It takes each strike's chance as fixed, and the arrows as endless."""
    hero, enemy = fight.hero, fight.enemy
    usual = estimates.blows(hero, enemy.stats, rules)
    off_guard = estimates.blows(hero, enemy.stats, rules, lowered=rules.combat.failed_skill_defence)
    now = _Position(hero.hp.value, hero.ep.value, enemy.hp.value, enemy.stunned, frozenset())
    outlook = _outlook(tuple(choices), usual, off_guard)
    return max(choices, key=lambda s: (round(outlook.by(s, now), 9), s.chance * s.damage, -s.ep))


class _Position(NamedTuple):
    hp: int
    ep: int
    enemy_hp: int
    stunned: int
    spent: frozenset[str | None]


class _Outlook:
    """The chances of winning with these strikes against these blows."""

    def __init__(self, choices: tuple[Strike, ...], usual: Blows, off_guard: Blows) -> None:
        self.choices = [s for s in choices if not any(_outdoes(other, s) for other in choices)]
        self.usual, self.off_guard = usual, off_guard
        self.known: dict[_Position, float] = {}

    def by(self, strike: Strike, now: _Position) -> float:
        hp, ep, enemy_hp, stunned, spent = now
        # A failure that cost nothing could repeat for ever, so each try counts as at least 1 EP.
        ep -= max(strike.ep, strike.chance < 1)
        used = spent | {strike.action.weapon} if strike.daily else spent
        hit = self._reply(_Position(hp, ep, enemy_hp - strike.damage, stunned, used), self.usual)
        if strike.chance == 1:
            return hit
        miss = self._reply(_Position(hp, ep, enemy_hp, stunned, spent), self.off_guard)
        return strike.chance * hit + (1 - strike.chance) * miss

    def _reply(self, now: _Position, blows: Blows) -> float:
        hp, ep, enemy_hp, stunned, spent = now
        if enemy_hp <= 0:
            return 1
        if stunned:
            return self._at_best(now._replace(stunned=stunned - 1))
        return sum(
            chance * self._at_best(_Position(hp - damage, ep, enemy_hp, 0, spent))
            for damage, chance in blows
            if damage < hp
        )

    def _at_best(self, now: _Position) -> float:
        if now not in self.known:
            ready = [s for s in self.choices if s.ep <= now.ep and s.action.weapon not in now.spent]
            self.known[now] = max([self.by(strike, now) for strike in ready], default=0)
        return self.known[now]


@cached(most=32)
def _outlook(choices: tuple[Strike, ...], usual: Blows, off_guard: Blows) -> _Outlook:
    return _Outlook(choices, usual, off_guard)


def _outdoes(one: Strike, other: Strike) -> bool:
    is_as_easy = one.ep <= other.ep and one.chance >= other.chance and not one.daily
    return is_as_easy and one.damage > other.damage
