"""What a fighter or the referee types, and why the fight may refuse it."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, get_args

from tabletop.lowgood.d20 import one_offs
from tabletop.lowgood.d20.actions import (
    SHIFTS,
    Action,
    Attack,
    Cast,
    Perk,
    Rule,
    Try,
    Verb,
    Wait,
    amount_fault,
)
from tabletop.lowgood.d20.state import Fight, HasFight
from tabletop.setups import find, quote

_SYNONYMS = {"hit": "attack", "test": "try", "check": "try", "pass": "wait"}
_MOST_NAMED = 6


def read_action(state: HasFight, text: str, rules: Any) -> Action | None:
    names = [fighter.name for fighter in state.fight.fighters]
    word, _, rest = text.partition(" ")
    verb: Any = _SYNONYMS.get(word.lower(), word.lower())
    if verb in get_args(Verb):
        return _call(verb, rest, names)
    if not rest:
        return Wait() if verb == "wait" else None
    if verb in ("attack", "shoot", "backstab"):
        return Attack(find(rest, names) or rest, verb)
    what, *aim = re.split(" on ", rest, maxsplit=1, flags=re.IGNORECASE)
    target = (find(aim[0], names) or aim[0]) if aim else None
    if verb in ("cast", "invoke"):
        return Cast(_id(what), target, verb == "invoke")
    if verb == "try":
        return Try(_id(what), target=target)
    return Perk(_id(rest)) if verb == "perk" else None


def _id(words: str) -> str:
    return words.lower().replace(" ", "_")


def _call(verb: Verb, rest: str, names: Sequence[str]) -> Rule:
    if verb == "by" or verb in SHIFTS:
        return Rule(verb, rest.lower().removeprefix("by "))
    found = re.fullmatch("(.+) by (.+)", rest, re.IGNORECASE)
    if found and verb in ("harm", "heal") and not find(rest, names):
        return Rule(verb, find(found[1], names) or found[1], by=found[2].lower())
    return Rule(verb, find(rest, names) or rest)


def objection(fight: Fight, action: Action) -> str | None:
    """What is wrong with an action in any d20 fight. Past this, each game has its own reasons."""
    if isinstance(action, Perk):
        return "there is no perk to choose"
    if isinstance(action, Rule):
        return _objection_to_a_call(fight, action)
    if fight.ruling:
        return "the referee has a call to make first"
    target = getattr(action, "target", None)
    if target and (reason := _absent(fight, target)):
        return reason
    if isinstance(action, Attack) and fight.named(action.target).side == fight.fighter.side:
        return f"{target} is not an enemy of {fight.fighter.name}"
    return None


def _absent(fight: Fight, name: str) -> str | None:
    if name not in (names := [fighter.name for fighter in fight.fighters]):
        return f"{quote(name)} is not among the fighters: {_some(names)}"
    fighter = fight.named(name)
    return None if fighter.is_fighting else f"{name} is {'out' if fighter.hp else 'dead'}"


def _objection_to_a_call(fight: Fight, call: Rule) -> str:
    ruling, verb, fault = fight.ruling, call.verb, amount_fault(call)
    if not fight.refereed:
        return "it is a referee's call, and the setup lacks `referee = true`"
    if not ruling:
        return f"{fight.fighter.name} must choose an action first"
    if ruling.deed:
        if verb not in SHIFTS:
            return "the roll comes first: change it, or give a plain `roll` or `forbid`"
        return fault or "the roll cannot be moved any further that way"
    if ruling.harming or ruling.healing:
        return (verb == "by" and fault) or "an amount is wanted, such as `by 3` or `by 2d6`"
    if verb not in ("harm", "heal", "remove", "level"):
        return "the roll is over: `harm`, `heal`, `remove` or `level` somebody, or be `done`"
    if reason := _absent(fight, call.subject) or fault:
        return reason
    return f"{call.subject} is {'unhurt' if verb == 'heal' else 'not one who can gain a level'}"


def objection_to_a_test(
    fight: Fight, test: Try, known: Mapping[str, str], skills: Mapping[str, one_offs.Skill]
) -> str:
    if not (id := find(test.what, known)):
        return f"{fight.fighter.name} can try only {', '.join(known)}"
    aim = skills[id].target if id in skills else None
    return aimed_at([each.name for each in one_offs.within_aim(aim, fight)] if aim else [])


def aimed_at(names: Sequence[str]) -> str:
    return f"it must be `on` one of: {_some(names)}" if names else "it takes no target"


def _some(names: Sequence[str]) -> str:
    return ", ".join(names[:_MOST_NAMED]) + (", …" if names[_MOST_NAMED:] else "")
