"""What an entity or the referee types, and why a contest may refuse it."""

import re
from typing import Any

from tabletop import InvalidValue, evolve
from tabletop._internal.text import is_name
from tabletop.lowgood import amounts
from tabletop.lowgood.contest import setups
from tabletop.lowgood.contest.actions import (
    Action,
    Base,
    Concede,
    Done,
    Pose,
    Rule,
    Shift,
    Teach,
    Try,
    Unsound,
)
from tabletop.lowgood.contest.rules import MAX_SCORE, Rules, Skill
from tabletop.lowgood.contest.state import Challenge, Entity, State
from tabletop.setups import find, quote

_TARGET = "type `challenge NAME against 12`, with any of `with SKILL`, `for POOL` and `deadly`"
_SKILL = "type `improve SKILL of NAME`, perhaps with `by 2` or `to d8+3`"
_POOL = "type `base POOL of NAME on SKILL`"
_USAGE = {
    "challenge": _TARGET,
    "target": _TARGET,
    "improve": _SKILL,
    "skill": _SKILL,
    "base": _POOL,
    "pool": _POOL,
    "mend": "type `mend POOL of NAME`, perhaps with `by 3` or `by 2d6`",
    "by": "an amount ends a call, as in `mend POOL of NAME by 3`",
    "restore": "type `restore POOL of NAME`",
    "train": "type `train SKILL of NAME`",
}


def read_action(state: State, text: str, rules: Rules) -> Action | None:
    word, _, rest = text.partition(" ")
    if (verb := word.lower()) == "try":
        return Try(rest) if rest else None
    if verb in ("done", "concede"):
        return None if rest else Done() if verb == "done" else Concede()
    try:
        if verb in ("easier", "harder"):
            return _shift(verb, rest.lower().removeprefix("by ") or "1")
        if verb == "challenge" and rest:
            return Pose(_challenge(state, rest), text)
        if verb in _USAGE:
            return _about_an_entity(state, verb, rest) or Unsound(text, _USAGE[verb])
    except InvalidValue as error:
        return Unsound(text, str(error).rstrip("."))
    return None


def _shift(verb: str, amount: str) -> Shift:
    if fault := amounts.number_fault(amount, amounts.MAX_MODIFIER):
        raise InvalidValue(fault)
    return Shift(int(amount) if verb == "easier" else -int(amount))


def _about_an_entity(state: State, verb: Any, rest: str) -> Action | None:
    names = [entity.name for entity in state.entities]
    whom = "|".join(re.escape(name) for name in sorted(names, key=len, reverse=True))
    found = re.fullmatch(f"(.+) of ({whom})(?: (by|to|on) (.+))?", rest, re.IGNORECASE)
    if not found or not (who := find(found[2], names)):
        return None
    entity, what, value = state.named(who), found[1], found[4]
    match verb, (found[3] or "").lower():
        case "improve", "to":
            return Teach(_old_or_new(what, entity.skills), who, Skill.parse(value))
        case "base", "on":
            return Base(_old_or_new(what, entity.pools), who, _known_skill(value, entity))
        case ("mend" | "restore", "") | ("mend", "by"):
            return Rule(verb, find(what, entity.pools) or what, who, by=(value or "").lower())
        case ("improve" | "train", "") | ("improve", "by"):
            return Rule(verb, _known_skill(what, entity), who, by=(value or "").lower())
    return None


def _old_or_new(name: str, known: Any) -> str:
    if found := find(name, known):
        return found
    if not (is_name(name) and name.isprintable()):
        raise InvalidValue("a name has 1 to 40 letters")
    if len(known) >= setups.MAX_ENTRIES:
        raise InvalidValue(f"there is room for only {setups.MAX_ENTRIES} of those")
    return name


def _known_skill(name: str, entity: Entity) -> str:
    if not (found := find(name, entity.skills)):
        how = f"`improve {name} of {entity.name} to d6+2`"
        raise InvalidValue(f"{entity.name} lacks that skill, which {how} would give")
    return found


def _challenge(state: State, text: str) -> Challenge:
    """The challenge that the text begins with, or a new one, changed as the rest says."""
    known = {each.name: each for each in state.challenges}
    names = [re.escape(name) for name in sorted(known, key=len, reverse=True)]
    keyword = r",? (with|against|for|(?:not )?deadly|(?:not )?decisive)\b"
    head = re.match(f"(?:{'|'.join([*names, '.+?'])})(?={keyword}|$)", text, re.IGNORECASE)
    given = head[0] if head else text
    if given == text:
        raise InvalidValue(_TARGET)
    name = _old_or_new(given, known)
    challenge = known.get(name) or Challenge(name, "", "")
    _, *parts = re.split(keyword, text[len(given) :], flags=re.IGNORECASE)
    skills = [skill for entity in state.entities for skill in entity.skills]
    for word, value in zip(parts[::2], parts[1::2], strict=True):
        challenge = evolve(challenge, **_change(word.lower(), value.strip(), skills))
    if not (challenge.skill and challenge.pool):
        raise InvalidValue("a new challenge needs `with SKILL` and `for POOL`")
    for _, fault in setups.challenge_faults(challenge, skills, len(state.entities) == 1):
        raise InvalidValue(fault)
    return challenge


def _change(word: str, value: str, skills: list[str]) -> dict[str, Any]:
    is_flag = word not in ("with", "against", "for")
    if is_flag == bool(value) or not value.isprintable():
        raise InvalidValue(_TARGET)
    if is_flag:
        return {word.split()[-1]: not word.startswith("not")}
    if word == "against" and re.fullmatch("-?[0-9]+", value):
        if abs(int(value)) > MAX_SCORE:
            raise InvalidValue(f"a target is at most {MAX_SCORE:,}")
        return {"against": int(value)}
    if word == "for":
        return {"pool": value}
    return {"skill" if word == "with" else "against": find(value, skills) or value}


def objection(state: State, action: Action, rules: Rules) -> str | None:
    if isinstance(action, Try | Concede):
        names = ", ".join(each.name for each in state.challenges)
        return "the referee is not yet `done`" if state.ruling else f"the challenges are {names}"
    if not state.refereed:
        return "it is a referee's call, and the setup lacks `referee = true`"
    if not state.ruling:
        return "the referee has a say after each attempt"
    if isinstance(action, Unsound):
        return action.reason
    if not isinstance(action, Rule):
        return f"the next roll can be moved by {amounts.MAX_MODIFIER} at most"
    if action.by and (fault := amounts.amount_fault(action.by)):
        return fault
    if not (entity := next((e for e in state.entities if e.name == action.who), None)):
        return f"{quote(action.who)} is not in the contest"
    is_for_a_pool = action.verb in ("mend", "restore")
    if action.what not in (known := entity.pools if is_for_a_pool else entity.skills):
        return f"{entity.name} has only {', '.join(known)}"
    return "that pool is full" if is_for_a_pool else "that skill can go no higher"
