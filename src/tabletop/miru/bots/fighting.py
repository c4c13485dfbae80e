"""`careful` in a fight: train while it is safe, win when it can, and run when that is likelier."""

from collections.abc import Sequence

from tabletop.miru import combat
from tabletop.miru.actions import Escape, FightAction, Use
from tabletop.miru.bots import estimates, tactics
from tabletop.miru.bots.estimates import Strike
from tabletop.miru.rules import Rules
from tabletop.miru.state import Fight

RUNNING_IS_WORTH = 0.9
"""Next to a win: it forfeits the loot, the supper and the night's sleep."""
TRAINING_SPARES_HP = 5
TRAINING_IS_SAFE = 0.95


def to_win(fight: Fight, actions: Sequence[FightAction], rules: Rules) -> FightAction:
    """For a fight with nothing after it: run only from an enemy that cannot be hurt."""
    choices = estimates.strikes(fight, actions, rules)
    best, _ = estimates.plan(fight, actions, choices, rules)
    if best in [strike.action for strike in choices] and tactics.is_small(fight):
        return tactics.likeliest(fight, choices, rules).action
    return best or (_way_out(fight, actions, rules)[0] if Escape() in actions else actions[0])


def to_live(
    fight: Fight, actions: Sequence[FightAction], rules: Rules, *, train: bool
) -> FightAction:
    hero, enemy = fight.hero, fight.enemy
    choices = estimates.strikes(fight, actions, rules)
    best, turns = estimates.plan(fight, actions, choices, rules)
    drill = _drill(fight, actions, choices, rules) if train else None
    if drill and _is_safe_to_train(fight, turns, rules):
        return drill
    if Escape() not in actions:
        return best or actions[0]
    alive = estimates.survival(hero, enemy.stats, rules)
    winning = estimates.outlasts(alive, turns, 1 + enemy.stunned)
    if best and winning > RUNNING_IS_WORTH:
        return best
    way_out, running = _way_out(fight, actions, rules)
    return way_out if not best or running * RUNNING_IS_WORTH > winning else best


def _is_safe_to_train(fight: Fight, turns: float, rules: Rules) -> bool:
    """Whether there is time to waste a turn."""
    alive = estimates.survival(fight.hero, fight.enemy.stats, rules, spare=TRAINING_SPARES_HP)
    return estimates.outlasts(alive, turns + 1, 1 + fight.enemy.stunned) >= TRAINING_IS_SAFE


def _drill(
    fight: Fight, actions: Sequence[FightAction], choices: Sequence[Strike], rules: Rules
) -> FightAction | None:
    """Practice at a stun, or else at the strongest strike: the God will call for both."""
    hero = fight.hero
    if not fight.enemy.stunned and any(not strike.daily for strike in choices):
        for action in actions:
            if (
                isinstance(action, Use)
                and rules.skills[action.skill].effect == "stun"
                and hero.skills[action.skill] < rules.combat.mastery
            ):
                return action
    known = [id for id in sorted(hero.skills) if rules.skills[id].effect == "strike"]
    skill = max(known, key=lambda id: rules.skills[id].atk, default=None)
    drills = [
        strike
        for strike in choices
        if isinstance(strike.action, Use) and strike.action.skill == skill and strike.chance < 1
    ]
    # The weakest weapon leaves the most enemy to practise on.
    return min(drills, key=lambda s: (s.daily, s.damage)).action if drills else None


def _way_out(
    fight: Fight, actions: Sequence[FightAction], rules: Rules
) -> tuple[FightAction, float]:
    """Run now, or first make running easier; and the chance of living through it."""
    alive = estimates.survival(fight.hero, fight.enemy.stats, rules)
    number = combat.escape_number(fight, rules)
    ways: list[tuple[FightAction, float]] = [(Escape(), estimates.gets_away(alive, number))]
    for action in actions:
        if isinstance(action, Use) and (lower := rules.skills[action.skill].lowers_esc):
            ways.append((action, estimates.gets_away(alive[1:], number - lower)))
    return max(ways, key=lambda way: way[1])
