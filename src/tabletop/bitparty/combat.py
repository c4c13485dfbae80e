"""Combat between one hero and one enemy: stats, attacks, replies and rewards."""

from collections import Counter
from collections.abc import Callable

from tabletop import Gauge, Modifier, cached, evolve, procedure, record
from tabletop.bitparty import sheet
from tabletop.bitparty.actions import Take
from tabletop.bitparty.events import Attacked, Fell, Revealed, Told
from tabletop.bitparty.rules import Rules, Stat
from tabletop.bitparty.sheet import Turn
from tabletop.bitparty.state import Duel, Foe, Hero, Spoils, Stats, Trigger
from tabletop.stats import total

Modifiers = tuple[Modifier, ...]


@record
class Blow:
    """One hit, before its damage is worked out."""

    duel: Duel
    by_hero: bool
    special: bool
    atk: Modifiers
    defence: Modifiers


def hero_stat(hero: Hero, stat: Stat, time: str, rules: Rules) -> Modifiers:
    """By the rules' numbers: the base, times level, times abilities, and then the time of day."""
    return _hero_stat(sheet.role_of(hero), hero.level, hero.abilities, hero.fed, stat, time, rules)


@cached
def _hero_stat(
    role: str,
    level: int,
    abilities: tuple[str, ...],
    fed: bool,
    stat: Stat,
    time: str,
    rules: Rules,
) -> Modifiers:
    now = rules.times[time]
    bonus = getattr(now, stat)
    if fed and stat == "defence":
        bonus += now.fed_defence
    return _with_bonus(_class_stat(role, level, abilities, stat, rules), now.name, bonus)


def _class_stat(
    role: str, level: int, abilities: tuple[str, ...], stat: Stat, rules: Rules
) -> Modifiers:
    base = Modifier(f"base {stat}", getattr(rules.classes[role], stat))
    terms = [base, Modifier("level", base.amount * (level - 1))]
    for id in abilities:
        ability = rules.abilities[id]
        terms.append(Modifier(ability.name, total(terms) * (ability.stat_multiplier - 1)))
    for id in abilities:
        ability = rules.abilities[id]
        terms.append(Modifier(ability.name, max(getattr(ability, stat), -total(terms))))
    return base, *(term for term in terms[1:] if term.amount)


def enemy_stat(stats: Stats, stat: Stat, time: str, rules: Rules) -> Modifiers:
    return _enemy_stat(stats.atk if stat == "atk" else stats.defence, stat, time, rules)


@cached
def _enemy_stat(rolled: int, stat: Stat, time: str, rules: Rules) -> Modifiers:
    now = rules.times[time]
    bonus = now.enemy_atk if stat == "atk" else now.enemy_defence
    return _with_bonus((Modifier("rolled", rolled),), now.name, bonus)


def _with_bonus(terms: Modifiers, label: str, bonus: int) -> Modifiers:
    """No stat goes below 0."""
    amount = bonus if bonus >= 0 else max(bonus, -total(terms))
    return (*terms, Modifier(label, amount)) if amount else terms


def difference(atk: int, defence: int, rules: Rules) -> int:
    return atk - defence if atk > defence else int(rules.options.minimum_one_damage)


def plain_damage(duel: Duel, special: bool, rules: Rules) -> int | None:
    """What one hit deals by the rules' numbers, unless that hangs on dice still to be rolled."""
    attack = sheet.class_of(duel.hero, rules).special
    x_is_damage = special and attack.slashes and rules.options.slash_x != "slashes"
    if duel.enemy.stats is None or x_is_damage:
        return None
    return difference(*plain_stats(duel.hero, duel.enemy.stats, special, duel.time, rules), rules)


def plain_stats(
    hero: Hero, enemy: Stats, special: bool, time: str, rules: Rules
) -> tuple[int, int]:
    """What the hero's attack deals before any X, and the DEF that counts against it."""
    stats: tuple[Stat, ...] = sheet.class_of(hero, rules).special.stats if special else ("atk",)
    atk = sum(total(hero_stat(hero, stat, time, rules)) for stat in stats)
    if special and rules.options.specials_ignore_defence:
        return atk, 0
    return atk, total(enemy_stat(enemy, "defence", time, rules))


@procedure
def hero_modifiers(duel: Duel, stat: Stat, turn: Turn) -> Modifiers:
    """One of the hero's stats against this enemy. `duel` has everyone's place."""
    return hero_stat(duel.hero, stat, duel.time, turn.rules)


@procedure
def enemy_modifiers(duel: Duel, stat: Stat, turn: Turn) -> Modifiers:
    """The enemy's `atk` or `defence`."""
    assert duel.enemy.stats
    return enemy_stat(duel.enemy.stats, stat, duel.time, turn.rules)


@procedure
def damage(blow: Blow, turn: Turn) -> int:
    """ATK less DEF, for either side."""
    return difference(total(blow.atk), total(blow.defence), turn.rules)


@procedure
def stat_roll(enemy: Foe, turn: Turn) -> Stats:
    """The highest die is ATK, the lowest DEF and the sum health, all multiplied by any doubles."""
    kind = turn.rules.enemies[enemy.id]
    return turn.read_pool(
        kind.stat_dice, 6, stats_from_dice(turn.rules.options.doubles), "stats", kind.name
    )


@cached
def stats_from_dice(doubles: str) -> Callable[[tuple[int, ...]], Stats]:
    @cached
    def read(pool: tuple[int, ...]) -> Stats:
        counts = Counter(pool)
        face = max((face for face in pool if counts[face] > 1), default=1)
        most = max(counts.values())
        times = {"matches": most, "double": min(most, 2), "off": 1}.get(doubles, face)
        others = 1 if doubles == "health_only" else times
        health = sum(pool) * times
        return Stats(atk=pool[-1] * others, defence=pool[0] * others, health=Gauge(health, health))

    return read


@procedure
def slash_roll(duel: Duel, turn: Turn) -> int:
    """The X of Slash X: half of 2d6."""
    halve = _half_up if turn.rules.options.slash_rounds_up else _half
    return turn.read_total(2, 6, halve, "Slash X", duel.hero.name)


def _half(number: int) -> int:
    return number // 2


def _half_up(number: int) -> int:
    return (number + 1) // 2


@procedure
def rewards(duel: Duel, turn: Turn) -> tuple[int, ...]:
    """The reward dice of a fallen enemy."""
    count = turn.rules.enemies[duel.enemy.id].reward_dice
    return turn.pool(count, 6, "rewards", duel.hero.name) if count else ()


def engage(duel: Duel, turn: Turn) -> Duel:
    """Roll the enemy's stats, if this is its first contact."""
    enemy = duel.enemy
    if enemy.stats:
        return duel
    kind = turn.rules.enemies[enemy.id]
    if kind.speech:
        turn.emit(Told(kind.speech))
    stats = stat_roll(enemy, turn)
    turn.emit(Revealed(kind.name, stats.atk, stats.defence, stats.health.value))
    return evolve(duel, enemy=evolve(enemy, stats=stats))


@procedure
def strike(duel: Duel, special: bool, turn: Turn) -> Duel:
    """The hero's basic or special attack, already paid for."""
    duel = engage(duel, turn)
    hero, enemy, rules = duel.hero, duel.enemy, turn.rules
    stats = enemy.stats
    assert stats
    role, defence = sheet.class_of(hero, rules), enemy_modifiers(duel, "defence", turn)
    if special:
        atk, hits = _special(duel, turn)
        defence = () if rules.options.specials_ignore_defence else defence
    else:
        atk, hits = hero_modifiers(duel, "atk", turn), 1
    blow = Blow(duel, by_hero=True, special=special, atk=atk, defence=defence)
    dealt = 0
    for _ in range(hits):
        dealt += damage(blow, turn)
    if dealt:
        enemy = enemy.hurt(dealt)
        duel = evolve(duel, enemy=enemy)
    assert enemy.stats
    name, left = rules.enemies[enemy.id].name, enemy.stats.health.value
    attack = role.special.name if special else role.basic
    turn.emit(
        Attacked(
            hero.name, name, attack, atk, defence, hits, dealt, left, by_hero=True, enemy=enemy
        )
    )
    if special and role.special.drains:
        drained = (stats.health.value - left) // 2
        duel = evolve(duel, hero=sheet.change(hero, attack, turn, health=drained))
    if special and role.special.one_off:
        return _one_off(duel, role.special.one_off, sheet.role_of(hero), dealt, turn)
    return duel


def _one_off(duel: Duel, effect: str, id: str, dealt: int, turn: Turn) -> Duel:
    trigger = Trigger(id=id, hero=duel.hero.name, place=duel.enemy.place, damage=dealt)
    after: Duel = turn.effects[effect](duel, trigger, turn)
    return after


def _special(duel: Duel, turn: Turn) -> tuple[Modifiers, int]:
    """What a special attack deals, and how many times."""
    special = sheet.class_of(duel.hero, turn.rules).special
    atk: Modifiers = ()
    for stat in special.stats:
        atk += hero_modifiers(duel, stat, turn)
    if not special.slashes:
        return atk, 1
    x, reading = slash_roll(duel, turn), turn.rules.options.slash_x
    if reading == "slashes":
        return atk, x
    return (*(atk if reading == "bonus" else ()), Modifier("X", x)), 1


def can_reach(enemy: Foe, hero: Hero, rules: Rules) -> bool:
    reach = rules.enemies[enemy.id].range
    return hero.alive and enemy.place.distance(hero.place) <= reach and enemy.alive


@procedure
def reply(duel: Duel, turn: Turn) -> Duel:
    """An enemy that has lived through an attack hits back, if it can reach the hero."""
    return enemy_attack(duel, turn) if can_reach(duel.enemy, duel.hero, turn.rules) else duel


@procedure
def enemy_attack(duel: Duel, turn: Turn) -> Duel:
    """The enemy's attack, as a reply or at the end of the round."""
    duel = engage(duel, turn)
    atk, defence = enemy_modifiers(duel, "atk", turn), hero_modifiers(duel, "defence", turn)
    dealt = damage(Blow(duel, by_hero=False, special=False, atk=atk, defence=defence), turn)
    hero, enemy, kind = duel.hero, duel.enemy, turn.rules.enemies[duel.enemy.id]
    if dealt:
        hero = hero.hurt(dealt)
        duel = evolve(duel, hero=hero)
    left = hero.health.value
    turn.emit(Attacked(kind.name, hero.name, "", atk, defence, 1, dealt, left, enemy=enemy))
    return _one_off(duel, kind.one_off, enemy.id, dealt, turn) if kind.one_off else duel


def announce_kill(enemy: Foe, by: str, turn: Turn) -> None:
    turn.emit(Fell(turn.rules.enemies[enemy.id].name, enemy=enemy, by=by))


def spoils_of(duel: Duel, turn: Turn) -> Spoils | None:
    dice = rewards(duel, turn)
    return Spoils(dice) if dice else None


@cached
def spoil_options(spoils: Spoils) -> tuple[Take, ...]:
    faces = sorted(set(spoils.dice), reverse=True)
    if spoils.recovered:
        return tuple(Take(face, "xp") for face in faces)
    return *(Take(face, "health") for face in faces), *(Take(face, "energy") for face in faces)


def usual_take(spoils: Spoils, hero: Hero) -> Take:
    """The best die is kept for XP, and the next goes to whichever gauge is lower."""
    best, *rest = sorted(spoils.dice, reverse=True)
    if spoils.recovered:
        return Take(best, "xp")
    return Take(
        rest[0] if rest else best, "health" if hero.health.value <= hero.energy.value else "energy"
    )


def take(hero: Hero, spoils: Spoils, action: Take, turn: Turn) -> tuple[Hero, Spoils | None]:
    """The hero with one reward die, and the dice that are still to choose from."""
    if action.gain == "xp":
        return sheet.gain_xp(hero, action.face, turn), None
    hero = sheet.change(hero, "The reward", turn, **{action.gain: action.face})
    rest = list(spoils.dice)
    rest.remove(action.face)
    return hero, evolve(spoils, dice=tuple(rest), recovered=True) if rest else None
