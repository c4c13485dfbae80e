"""Reading typed text as an action, legal or not, so that a refusal can say why."""

import re
from collections.abc import Iterable
from typing import Any, get_args, get_type_hints

from tabletop.infinite_generation import agenda
from tabletop.infinite_generation.actions import (
    PASS,
    Abandon,
    Action,
    Assign,
    Call,
    Choose,
    Confiscate,
    Do,
    Fetch,
    FreeAction,
    Give,
    Hit,
    Nudge,
    Propose,
    Recover,
    UseItem,
    UseSkill,
)
from tabletop.infinite_generation.effects import Element
from tabletop.infinite_generation.rules import Rules
from tabletop.infinite_generation.state import State
from tabletop.setups import find

_SYNONYMS = {"flee": "run", "escape": "run", "fight": "attack", "next": "advance"}
_NO = (Do("decline"), PASS, Do("skip"))
_NUMBER = r"[0-9]{1,4}"


class _Unknown(Exception):
    """A word names nothing in this game."""


def read_action(state: State, text: str, rules: Rules) -> Action | None:
    text = text.lower()
    if text in ("y", "yes", "n", "no") and not find(text, state.party):
        return _yes_or_no(state, text[0] == "y", rules)
    if verb := find(_SYNONYMS.get(text, text), get_args(get_type_hints(Do)["verb"])):
        return Do(verb)  # type: ignore[arg-type]
    try:
        return _sentence(state, text, rules) or _choice(state, text, rules)
    except _Unknown:
        return None


def _yes_or_no(state: State, is_yes: bool, rules: Rules) -> Action | None:
    legal = agenda.legal_actions(state, rules)
    no = next((action for action in _NO if action in legal), None)
    others = [action for action in legal if action != no and not isinstance(action, FreeAction)]
    if not is_yes:
        return no
    return others[0] if no and len(others) == 1 else None


def _one(word: str, known: Iterable[str]) -> str:
    if (found := find(word, list(known))) is None:
        raise _Unknown
    return found


def _target(word: str | None, known: Iterable[str]) -> str | int | None:
    return word and (int(word) if re.fullmatch(_NUMBER, word) else _one(word, known))


def _sentence(state: State, text: str, rules: Rules) -> Action | None:
    pcs, things = state.party, (*rules.items, *rules.rare_items)

    def parts(pattern: str) -> tuple[Any, ...]:
        found = re.fullmatch(pattern, text)
        return found.groups() if found else ()

    if words := parts(f"hit ({_NUMBER})"):
        return Hit(int(words[0]))
    if words := parts("skill (.+?)(?: on (.+))?"):
        return UseSkill(_one(words[0], rules.skills), _target(words[1], (*pcs, *get_args(Element))))
    if words := parts("(?:use|drink) (.+?)(?: on (.+))?"):
        return UseItem(_one(words[0], things), _target(words[1], pcs))
    if words := parts("give (.+?) to (.+)"):
        return Give(_one(words[0], things), _one(words[1], pcs))
    if words := parts("fetch (.+)"):
        return Fetch(_one(words[0], rules.items))
    if words := parts("recover with (.+)"):
        return Recover(_one(words[0], pcs))
    if words := parts("bond (.+?) with (.+)"):
        others = sorted({_one(name, pcs) for name in words[1].split(" and ")})
        return Propose(_one(words[0], rules.relationships), tuple(others))
    if words := parts("abandon (.+)"):
        return Abandon(_one(words[0], rules.quests))
    if words := parts("call (.+)"):
        return Call(_one(words[0], agenda.seats(state)))
    if words := parts(f"assign (.+) to ({_NUMBER})"):
        return Assign(_one(words[0], rules.specials), int(words[1]))
    if words := parts("confiscate (.+?) from (.+)"):
        return Confiscate(_one(words[0], things), _one(words[1], pcs))
    if words := parts("(.+?) (up|down) (.+)"):
        item = _one(words[0], [id for id, each in rules.items.items() if each.nudge])
        by = rules.items[item].nudge
        return Nudge(item, _one(words[2], pcs), by if words[1] == "up" else -by)
    return None


def _choice(state: State, text: str, rules: Rules) -> Action | None:
    verb, _, word = text.partition(" ")
    if verb in ("keep", "guard") and re.fullmatch(_NUMBER, word):
        return Choose(verb, int(word))  # type: ignore[arg-type]
    things = (*rules.items, *rules.rare_items)
    known: dict[str, Iterable[str]] = {
        **dict.fromkeys(("pick", "remember", "reroll", "staff", "serenade"), state.party),
        **dict.fromkeys(("drop", "offer", "store", "grant"), things),
        "card": rules.cards,
        "become": rules.roles,
        "go": rules.towns,
        "enter": rules.servers,
        "take": (*rules.rare_items, *rules.relationships),
        "declare": (*rules.classes, *rules.skills),
        "forget": rules.relationships,
        "lure": rules.monsters,
        "fix": (*rules.events, *rules.monsters),
    }
    return Choose(verb, _one(word, known.get(verb, ())))  # type: ignore[arg-type]
