"""The words that both d20 fights use."""

from collections.abc import Iterator, Mapping

from tabletop import Term
from tabletop.lowgood.amounts import MAX_MODIFIER
from tabletop.lowgood.d20.actions import MAX_EXTRA_DICE
from tabletop.lowgood.d20.one_offs import Skill

_SHIFT = f"by 1, or by a number as in `{{}} 4`, up to {MAX_MODIFIER} in all."
_DICE = f"`{{}} 2` adds two, up to {MAX_EXTRA_DICE} in all."
_ACTIONS = {
    "attack": "Roll a d20 and add your to-hit. If that reaches the target's AC, roll damage.",
    "wait": "Do nothing this turn.",
    "roll": "The referee lets the roll be made, on its present terms.",
    "easier": "The referee helps this roll " + _SHIFT.format("easier"),
    "harder": "The referee hinders this roll " + _SHIFT.format("harder"),
    "advantage": "The referee adds a d20, and the best counts. " + _DICE.format("advantage"),
    "disadvantage": "The referee adds a d20, and the worst counts. " + _DICE.format("disadvantage"),
    "forbid": "The referee refuses the action, and the fighter chooses again.",
    "harm": "The referee takes HP from a fighter: `harm NAME`, or at once `harm NAME by 2d6`.",
    "heal": "The referee gives HP to a fighter: `heal NAME`, or at once `heal NAME by 3`.",
    "by": "How much the referee harms or heals: any number or dice, as in `by 7` or `by 2d6`.",
    "remove": "The referee takes a fighter out of the fight alive.",
    "level": "The referee gives a character a level, with what that brings.",
    "done": "The referee ends the turn.",
}
_TERMS = {
    "HP": "Hit points. A fighter with none is dead.",
    "AC": "Armour class: what an attack's d20 and to-hit must reach. A 1 or a 20 is not special.",
    "To hit": "What a fighter adds to the d20 when attacking.",
    "Damage": "The dice that a hit takes from the target's HP.",
    "Referee": "With `referee = true` in the setup, this seat can change each roll, and says what "
    "comes of anything but an attack.",
    "Story only": "The result is told, but with no referee it changes nothing in the fight.",
}


def terms(actions: Mapping[str, str], words: Mapping[str, str]) -> Iterator[Term]:
    """Those of any fight, with a game's own."""
    for name, text in {**words, **_TERMS}.items():
        yield Term("terms", name.lower().replace(" ", "_"), name, text)
    yield from (Term("actions", id, id, text) for id, text in {**actions, **_ACTIONS}.items())


def skill_terms(skills: Mapping[str, Skill]) -> Iterator[Term]:
    for id, skill in skills.items():
        aim = f"It is tried on {whom(skill.target)}. " if skill.target else ""
        result = f"runs the house rule's {skill.one_off}" if skill.one_off else "is only told"
        yield Term("skills", id, id, f"{aim}Passing {result}.")


def whom(aim: str) -> str:
    return aim if aim == "anyone" else f"a {aim}"
