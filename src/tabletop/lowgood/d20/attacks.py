"""An attack: a d20 against AC, and then the damage dice."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Self

from tabletop import Modifier, Turn, cached, procedure
from tabletop.engine.branching import could_happen
from tabletop.lowgood.amounts import most, roll_amount
from tabletop.lowgood.attributes import lands_in
from tabletop.lowgood.d20.events import Attacked, DamageRaised
from tabletop.lowgood.d20.state import Fight, Fighter, Terms
from tabletop.stats import total

NO_TERMS = Terms()


class _Roll(NamedTuple):
    attacker: Fighter
    target: Fighter
    damage: str
    terms: Terms = NO_TERMS
    bonus: tuple[Modifier, ...] = ()
    times: int = 1


class Blow(_Roll):
    """An attack that is about to be rolled.

    It is the tuple `(attacker, target, damage, terms, bonus, times)`, in which `bonus` counts both
    to hit and to damage. It also has `how`, the `fight` if it is in a game, and the id of a light
    fantasy character's `weapon`.
    """

    fight: Fight | None = None
    how: str = "attack"
    weapon: str | None = None

    def within(self, fight: Fight | None, how: str = "attack", weapon: str | None = None) -> Self:
        """The same blow, with where and how it is struck."""
        blow = type(self)(*self)
        blow.fight, blow.how, blow.weapon = fight, how, weapon
        return blow

    def _replace(self, /, **changes: Any) -> Self:
        return super()._replace(**changes).within(self.fight, self.how, self.weapon)


@cached
def _to_hit(amount: int) -> Modifier:
    return Modifier("to hit", amount)


@procedure
def attack_modifiers(blow: Blow, turn: Turn[Any]) -> Sequence[Modifier]:
    """What is added to the d20: to-hit, any bonus, and the referee's modifier."""
    modifiers = (_to_hit(blow.attacker.to_hit), *blow.bonus)
    ruled = blow.terms.modifier
    return (*modifiers, Modifier("referee", ruled)) if ruled else modifiers


@procedure
def attack_roll(blow: Blow, modifier: int, turn: Turn[Any]) -> bool:
    """Whether it hits. No face hits or misses by itself."""
    needed = blow.target.ac - modifier
    return lands_in(needed, 20, blow.terms.extra_dice, turn, "attack", blow.attacker.name)


@procedure
def damage_roll(blow: Blow, turn: Turn[Any]) -> int:
    """The damage of a hit, with its bonus and multiplier."""
    rolled = roll_amount(blow.damage, turn, "damage", blow.attacker.name)
    if blow.bonus or blow.times != 1:
        turn.emit(DamageRaised(rolled, blow.bonus, blow.times))
    return (rolled + total(blow.bonus)) * blow.times


@procedure
def can_hurt(blow: Blow, turn: Turn[Any]) -> bool:
    """Whether any roll would do damage. A fight in which none would is a draw."""
    # Saves of rules version 1 go on as they began: with either roll taken over, no fight is drawn.
    is_old = turn.rules.revision < 2
    if is_old and turn.overrides.keys() & {attack_roll.name, damage_roll.name}:
        return True
    modifier = total(attack_modifiers(blow, turn))
    if 20 + modifier >= blow.target.ac and most(blow.damage) + total(blow.bonus) > 0:
        return True
    # By the numbers it cannot, but the rolls in force may be a house rule's.
    return not is_old and could_happen(
        lambda trial: attack_roll(blow, modifier, trial) and damage_roll(blow, trial) > 0, turn
    )


def strike(blow: Blow, turn: Turn[Any]) -> Fighter:
    """The target after the attack."""
    target, modifiers = blow.target, tuple(attack_modifiers(blow, turn))
    hit = attack_roll(blow, total(modifiers), turn)
    who, dice = blow.attacker.name, blow.terms.extra_dice
    turn.emit(Attacked(who, target.name, modifiers, target.ac, hit, extra_dice=dice))
    return target.hurt(damage_roll(blow, turn), turn, cause=who) if hit else target
