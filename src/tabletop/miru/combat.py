"""Combat. One step is the hero's turn and then the enemy's; the enemy also opens the fight."""

from collections.abc import Callable

from tabletop import Bag, Modifier, cached, evolve, procedure, record
from tabletop.miru import one_offs, sheet
from tabletop.miru.actions import Attack, Escape, FightAction, Use
from tabletop.miru.events import (
    ATTACK_ROLL,
    Attacked,
    Defeated,
    Escaped,
    EscapeFailed,
    FightBegan,
    Missed,
    SkillUsed,
    Stunned,
    Told,
)
from tabletop.miru.one_offs import Trigger
from tabletop.miru.rules import Enemy, Loot, Rules, Skill
from tabletop.miru.sheet import Turn
from tabletop.miru.state import Fight, Hero
from tabletop.stats import total


@record
class Blow:
    """An attack that has landed, before its damage is worked out."""

    fight: Fight
    by: Attack | Use | None
    """What the hero did, or None if the blow is the enemy's."""
    atk: tuple[Modifier, ...]
    defence: tuple[Modifier, ...]


def options(fight: Fight, rules: Rules) -> tuple[FightAction, ...]:
    hero = fight.hero
    weapons = _ready_weapons(hero.bag, hero.spent, rules)
    actions: list[FightAction] = [*_attacks(weapons)]
    for id, skill in rules.skills.items():
        if id in hero.skills and not skill_objection(fight, id, skill, rules):
            actions += _uses(id, weapons, rules)
    if not fight.cornered or _is_stalemate(fight, actions, rules):
        actions.append(Escape())
    return tuple(actions)


@cached
def _attacks(weapons: tuple[str, ...]) -> tuple[Attack, ...]:
    return (*map(Attack, weapons), Attack())


@cached
def _uses(id: str, weapons: tuple[str, ...], rules: Rules) -> tuple[Use, ...]:
    """A strike is made with a weapon that suits it, and any other skill with none."""
    skill = rules.skills[id]
    if skill.effect == "strike":
        return tuple(Use(id, w) for w in weapons if rules.items[w].weapon in skill.weapons)
    return (Use(id),)


def _is_stalemate(fight: Fight, actions: list[FightAction], rules: Rules) -> bool:
    """Whether neither side can hurt the other, so that a cornered hero would fight for ever."""
    if any(plain_damage(fight, action, rules) for action in actions):
        return False
    return rules.revision < 2 or not worst_blow(fight, rules)


def worst_blow(fight: Fight, rules: Rules) -> int:
    """The most that the enemy's attack can deal, by the rules' numbers."""
    atk = max(fight.enemy.stats.attack.values())
    defence = total(sheet.defence(fight.hero.bag, rules))
    return _difference(atk, defence, rules) if atk > 0 else 0


@cached
def _ready_weapons(bag: Bag[str], spent: frozenset[str], rules: Rules) -> tuple[str, ...]:
    return tuple(
        id
        for id in bag
        if (item := rules.items[id]).weapon
        and id not in spent
        and (not item.ammo or item.ammo in bag)
    )


def skill_objection(fight: Fight, id: str, skill: Skill, rules: Rules) -> str | None:
    """What keeps the hero from using a skill that they know."""
    hero = fight.hero
    if hero.ep.value < skill.ep:
        return f"you lack the EP: it takes {skill.ep}"
    if skill.robots_only and not fight.enemy.stats.robot:
        return "it works only on robots"
    if id in fight.active:
        return "it is already active"
    for item in skill.needs:
        if item not in hero.bag:
            return f"it needs the {rules.items[item].name}"
    if charge_used(skill, rules) in hero.spent:
        return "today's charge is spent"
    return None


def charge_used(skill: Skill, rules: Rules) -> str | None:
    """The weapon whose charge this skill uses up."""
    uses_charge = skill.effect == "stun" and skill.needs and not rules.options.emp_repeatable
    return skill.needs[0] if uses_charge and rules.items[skill.needs[0]].daily else None


def plain_damage(fight: Fight, action: FightAction, rules: Rules) -> int:
    """What the action deals if it lands, by the rules' numbers and without a variant's code."""
    if isinstance(action, Escape) or (isinstance(action, Use) and action.weapon is None):
        return 0
    return _difference(total(_atk(fight, action, rules)), fight.enemy.stats.defence, rules)


def _difference(atk: int, defence: int, rules: Rules) -> int:
    return atk - defence if atk > defence else int(rules.options.minimum_one_damage)


def _atk(fight: Fight, action: Attack | Use, rules: Rules) -> tuple[Modifier, ...]:
    skill = action.skill if isinstance(action, Use) else None
    charms = _charms(fight.hero.bag, rules) if fight.enemy.stats.robot else ()
    return _weapon_modifiers(action.weapon, skill, fight.active, rules) + charms


@cached
def _weapon_modifiers(
    weapon: str | None, skill: str | None, active: frozenset[str], rules: Rules
) -> tuple[Modifier, ...]:
    terms = [Modifier("base", rules.hero.atk)]
    if weapon:
        terms.append(Modifier(rules.items[weapon].name, rules.items[weapon].atk))
    if skill:
        terms.append(Modifier(rules.skills[skill].name, rules.skills[skill].atk))
    for id in sorted(active):
        if weapon and (lasting := rules.skills[id]).boosts == weapon:
            terms.append(Modifier(lasting.name, lasting.atk))
    return tuple(terms)


@cached
def _charms(bag: Bag[str], rules: Rules) -> tuple[Modifier, ...]:
    """What adds to ATK against robots."""
    return tuple(
        Modifier(item.name, item.atk_against_robots * sheet.copies(count, rules))
        for id, count in bag.items()
        if (item := rules.items[id]).atk_against_robots
    )


def escape_number(fight: Fight, rules: Rules) -> int:
    number = fight.enemy.stats.esc
    for id in fight.active:
        number -= rules.skills[id].lowers_esc
    return number


@procedure
def atk_modifiers(fight: Fight, action: Attack | Use, turn: Turn) -> tuple[Modifier, ...]:
    """The hero's ATK: base, one weapon, one skill, lasting skills and charms."""
    return _atk(fight, action, turn.rules)


@procedure
def def_modifiers(fight: Fight, turn: Turn) -> tuple[Modifier, ...]:
    """The hero's DEF, before any penalty for a failed skill."""
    return sheet.defence(fight.hero.bag, turn.rules)


@procedure
def damage(blow: Blow, turn: Turn) -> int:
    """ATK less DEF, for either side."""
    return _difference(total(blow.atk), total(blow.defence), turn.rules)


@procedure
def attack_roll(fight: Fight, turn: Turn) -> int:
    """The enemy's ATK this turn. 0 is a miss."""
    return fight.enemy.stats.attack.roll(turn, "attack", fight.enemy.stats.name)


@procedure
def training_roll(fight: Fight, skill: str, turn: Turn) -> bool:
    """Whether a strike lands: any die at or under its successes plus one, until it is mastered."""
    if fight.hero.skills[skill] >= turn.rules.combat.mastery:
        return True
    target = training_target(fight.hero, skill, turn.rules)
    return _skill_roll(fight, skill, _any_at_most(target), turn) > 0


@procedure
def stun_roll(fight: Fight, skill: str, turn: Turn) -> int:
    """The turns of stun: half the highest successful die, rounded up. 0 is a failure."""
    target = training_target(fight.hero, skill, turn.rules)
    return _skill_roll(fight, skill, _half_best_at_most(target), turn)


def training_target(hero: Hero, skill: str, rules: Rules) -> int:
    successes = hero.skills[skill]
    return 6 if successes >= rules.combat.mastery else successes + rules.combat.training_target


def skill_dice(hero: Hero, rules: Rules) -> int:
    return min(len(hero.skills), rules.combat.max_skill_dice)


def _skill_roll(fight: Fight, skill: str, key: Callable[[tuple[int, ...]], int], turn: Turn) -> int:
    dice = skill_dice(fight.hero, turn.rules)
    return turn.read_pool(dice, 6, key, turn.rules.skills[skill].name, fight.hero.name)


@cached
def _any_at_most(target: int) -> Callable[[tuple[int, ...]], int]:
    return lambda pool: pool[0] <= target


@cached
def _half_best_at_most(target: int) -> Callable[[tuple[int, ...]], int]:
    return lambda pool: (max((face for face in pool if face <= target), default=0) + 1) // 2


@procedure
def escape(fight: Fight, turn: Turn) -> Fight:
    """Run from the enemy: beat its escape number on a d6."""
    if not turn.check(1, 6, escape_number(fight, turn.rules) + 1, "escape", fight.hero.name):
        turn.emit(EscapeFailed(fight.enemy.stats.name))
        return fight
    turn.emit(Escaped(fight.enemy.stats.name, id=fight.enemy.id))
    hero = sheet.hurt(fight.hero, "Running", turn, ep=turn.rules.combat.escape_ep)
    return evolve(fight, hero=hero, escaped=True)


@procedure
def rewards(hero: Hero, enemy: Enemy, turn: Turn) -> Loot:
    """What lies near a fallen enemy."""
    return enemy.rewards.roll(turn, "rewards", hero.name) if enemy.rewards else Loot()


@procedure
def start_of_fight(fight: Fight, turn: Turn) -> Fight:
    """Runs before anyone's first turn. The book has nothing happen."""
    return fight


@procedure
def enemy_goes_first(fight: Fight, turn: Turn) -> bool:
    """Whether the enemy opens the fight. In the book it always does."""
    return True


@procedure
def start_of_turn(fight: Fight, turn: Turn) -> Fight:
    """Runs just before each of the hero's turns. The book has nothing happen."""
    return fight


def collect(hero: Hero, enemy: Enemy, turn: Turn) -> Hero:
    loot = rewards(hero, enemy, turn)
    if enemy.rewards and not loot.items and not loot.bits:
        turn.emit(Told("You search, and find nothing."))
    return sheet.gain(hero, loot.items, loot.bits, turn)


def begin(fight: Fight, turn: Turn) -> Fight:
    turn.emit(FightBegan(fight.enemy.stats.name, fight.enemy.hp.value, id=fight.enemy.id))
    fight = start_of_fight(fight, turn)
    if fight.over or enemy_goes_first(fight, turn):
        return _go_on(fight, turn)
    return _reward_a_kill(start_of_turn(fight, turn), turn)


def act(fight: Fight, action: FightAction, turn: Turn) -> Fight:
    if isinstance(action, Attack):
        return _go_on(strike(fight, action, turn), turn)
    if isinstance(action, Escape):
        return _go_on(escape(fight, turn), turn)
    fight, worked = _use(fight, action, turn)
    return _go_on(fight, turn, off_guard=not worked)


def settle(fight: Fight, turn: Turn, ends_turn: bool) -> Fight:
    """Make a house rule's change count, in a fight whose enemy has not been paid for."""
    fight = _no_flight_from_the_fallen(fight)
    return _go_on(fight, turn) if ends_turn else _reward_a_kill(fight, turn)


def _go_on(fight: Fight, turn: Turn, *, off_guard: bool = False) -> Fight:
    """All that happens until the hero's next turn, or the end."""
    if not fight.over:
        fight = enemy_turn(fight, off_guard, turn)
        if not fight.over:
            fight = start_of_turn(fight, turn)
    return _reward_a_kill(fight, turn)


def _reward_a_kill(fight: Fight, turn: Turn) -> Fight:
    if fight.enemy.hp.value > 0 or not fight.hero.hp:
        return fight
    turn.emit(Defeated(fight.enemy.stats.name, id=fight.enemy.id))
    return fight.between(collect(fight.hero, fight.enemy.stats, turn), fight.enemy)


def _no_flight_from_the_fallen(fight: Fight) -> Fight:
    """Otherwise a dead enemy would wait on its tile, and pay again."""
    return evolve(fight, escaped=False) if fight.escaped and not fight.enemy.hp else fight


def _one_off(effect: str, fight: Fight, trigger: Trigger, turn: Turn) -> Fight:
    return _no_flight_from_the_fallen(one_offs.run(effect, fight, trigger, turn))


@procedure
def enemy_turn(fight: Fight, off_guard: bool, turn: Turn) -> Fight:
    """The enemy attacks, unless it is stunned. The hero is `off_guard` after a failed skill."""
    enemy, name = fight.enemy, fight.enemy.stats.name
    if enemy.stunned:
        turn.emit(Missed(name, stunned=True))
        return evolve(fight, enemy=evolve(enemy, stunned=enemy.stunned - 1))
    rolled = attack_roll(fight, turn)
    if rolled <= 0:
        turn.emit(Missed(name))
        return fight
    atk, defence = (Modifier(ATTACK_ROLL, rolled),), def_modifiers(fight, turn)
    if off_guard:
        defence = (*defence, Modifier("failed skill", -turn.rules.combat.failed_skill_defence))
    dealt = damage(Blow(fight, None, atk, defence), turn)
    hero = evolve(fight.hero, hp=fight.hero.hp - dealt)
    turn.emit(Attacked(name, hero.name, atk, defence, dealt, hero.hp.value))
    after = evolve(fight, hero=hero)
    if effect := enemy.stats.one_off:
        lost = fight.hero.hp.value - hero.hp.value
        return _one_off(effect, after, Trigger(id=enemy.id, by=None, damage=lost), turn)
    return after


@procedure
def strike(fight: Fight, action: Attack | Use, turn: Turn) -> Fight:
    """The hero's blow, which always hits, and uses up any arrow or charge."""
    atk = atk_modifiers(fight, action, turn)
    defence = (Modifier("base", fight.enemy.stats.defence),)
    dealt = damage(Blow(fight, action, atk, defence), turn)
    hero, enemy = fight.hero, fight.enemy.hurt(dealt)
    turn.emit(Attacked(hero.name, enemy.stats.name, atk, defence, dealt, enemy.hp.value))
    if not action.weapon:
        return fight.between(hero, enemy)
    weapon = turn.rules.items[action.weapon]
    if weapon.ammo:
        hero = hero.drop(weapon.ammo)
    if weapon.daily:
        hero = evolve(hero, spent=hero.spent | {action.weapon})
    after = fight.between(hero, enemy)
    if effect := weapon.one_off:
        lost = fight.enemy.hp.value - enemy.hp.value
        return _one_off(effect, after, Trigger(id=action.weapon, by=action, damage=lost), turn)
    return after


def _use(fight: Fight, action: Use, turn: Turn) -> tuple[Fight, bool]:
    """Pay for a skill and try it. Also gives whether it worked."""
    after, worked = _try_skill(fight, action, turn)
    if worked and (effect := turn.rules.skills[action.skill].one_off):
        lost = fight.enemy.hp.value - after.enemy.hp.value
        after = _one_off(effect, after, Trigger(id=action.skill, by=action, damage=lost), turn)
    return after, worked


def _try_skill(fight: Fight, action: Use, turn: Turn) -> tuple[Fight, bool]:
    id, skill = action.skill, turn.rules.skills[action.skill]
    hero = fight.hero.spend(ep=skill.ep)
    if skill.effect in ("lasting", "one_off"):
        turn.emit(SkillUsed(skill.name, worked=True, id=id))
        active = fight.active | {id} if skill.effect == "lasting" else fight.active
        return evolve(fight, hero=hero, active=active), True
    result = (training_roll if skill.effect == "strike" else stun_roll)(fight, id, turn)
    turn.emit(SkillUsed(skill.name, worked=result > 0, id=id))
    if not result:
        return fight.between(hero, fight.enemy), False
    if hero.skills[id] < turn.rules.combat.mastery:
        hero = evolve(hero, skills=hero.skills.set(id, hero.skills[id] + 1))
    if skill.effect == "strike":
        return strike(fight.between(hero, fight.enemy), action, turn), True
    if thrown := charge_used(skill, turn.rules):
        hero = evolve(hero, spent=hero.spent | {thrown})
    enemy = evolve(fight.enemy, stunned=max(fight.enemy.stunned, result))
    turn.emit(Stunned(enemy.stats.name, enemy.stunned))
    return fight.between(hero, enemy), True
