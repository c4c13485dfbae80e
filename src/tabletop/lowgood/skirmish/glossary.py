"""A line of rule text for each word of the skirmish."""

from collections.abc import Iterator

from tabletop import Term
from tabletop.lowgood.d20 import glossary as d20
from tabletop.lowgood.skirmish.rules import Background, Rules

_TESTED_FOR = {
    "weakness": "feats of strength",
    "clumsiness": "feats of agility",
    "frailty": "feats of endurance",
    "ignorance": "what you know",
    "stupidity": "quick thinking",
    "repulsiveness": "winning people over",
    "rynnery": "holding back passion",
    "ghussness": "holding back madness",
    "greemight": "holding back a thirst for justice",
    "attunement": "resisting songs and scents",
    "vadrlure": "resisting dreams",
    "milkdoom": "escaping ill luck",
}
_REMOVALS = {
    "lowest_other": "the lowest other die",
    "itself_too": "itself and the lowest other die",
    "ones_too": "the next lowest die, even a 1",
}


def terms(rules: Rules) -> Iterator[Term]:
    words = {
        "Goal": "Be the last side standing. Attack with a d20 against AC, or test an attribute: "
        "each is a flaw that the d20 must reach, so low is good.",
        "Scores": f"Each is {rules.base} less {rules.dice}d6, held from {rules.lowest_score} to "
        f"{rules.highest_score}. For a character a 6 adds a die, and a 1 removes "
        f"{_REMOVALS[rules.options.one_removes]}. Low is good.",
        "HD": f"A monster's hit dice. Each gives a die of HP and +{rules.to_hit_per_hit_die} to "
        "hit. Its scores are rolled when first tested.",
    }
    test = "Spend the turn on a test of an attribute, a skill or magic: a d20 must reach the score."
    yield from d20.terms({"try": test}, words)
    for id, each in rules.attributes.items():
        use = f", tested for {_TESTED_FOR[id]}" if id in _TESTED_FOR else ""
        failure = f" On a failure: {each.failure}" if each.failure else ""
        code = f" Failing runs the house rule's {each.one_off}." if each.one_off else ""
        yield Term("attributes", id, each.name, f"A flaw{use}. A d20 must reach it.{failure}{code}")
    for section in ("factions", "classes"):
        for id, background in getattr(rules, section).items():
            yield Term(section, id, background.name, _background(background))
            for name, on in {**background.skills, **background.magic}.items():
                text = f"For {background.name}, a test of {rules.attributes[on].name}."
                yield Term("terms", name, name, text)
    yield from d20.skill_terms(rules.skills)


def _background(each: Background) -> str:
    lists = {
        "Rolls": [f"{count} dice for {id}" for id, count in each.dice.items()],
        "Skills:": [f"{name} (on {on})" for name, on in each.skills.items()],
        "Magic:": [f"{name} (on {on})" for name, on in each.magic.items()],
        "Starts with": each.possessions,
    }
    parts = [f"{head} {', '.join(items)}." for head, items in lists.items() if items]
    level = f"A level gives +{each.hp_per_level} HP and +{each.to_hit_per_level} to hit."
    return " ".join([*parts, level])
