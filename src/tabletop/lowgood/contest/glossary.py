"""A line of rule text for each word of a contest."""

from collections.abc import Iterator

from tabletop import Term
from tabletop.lowgood.amounts import MAX_MODIFIER
from tabletop.lowgood.contest.rules import Rules
from tabletop.lowgood.contest.state import HEALTH

_DEADLY = {
    "half_damage": "half the damage, rounded down,",
    "half_rounded_up": "half the damage, rounded up,",
    "half_maximum": "half of full health",
}


def terms(rules: Rules) -> Iterator[Term]:
    spare = (
        f" These may run out safely: {', '.join(rules.spare_pools)}." if rules.spare_pools else ""
    )
    words = {
        "goal": "Empty one of your rival's pools, or meet a decisive target, before one of yours "
        "is empty. The loser of each roll pays the difference.",
        "skill": f"A die and a score, which are added. One that you lack is {rules.untrained}.",
        "pool": "HP of one kind: half a skill's die, plus its score. Damage weakens no roll, but "
        f"an empty pool loses the contest.{spare}",
        "target": "A number that a roll must meet, or else the roller pays the shortfall.",
        "deadly": f"The loser also pays {_DEADLY[rules.options.deadly]} in health, unless health "
        "was the pool at risk.",
        "decisive": "Meeting this challenge's target wins the contest.",
        "referee": "With `referee = true` in the setup, this seat has a say after each attempt: "
        "see mend, restore, improve, train, base, challenge, easier and harder.",
    }
    for pool in rules.required_pools:
        death = " Whoever has none is dead." if pool == HEALTH else ""
        text = f"A pool that all have, from the skill named for it or else the best.{death}"
        words.setdefault(pool, text)
    shift = f"the next attempt's roll, or more as in `{{}} 4`, up to {MAX_MODIFIER} in all."
    actions = {
        "try": "Roll a challenge's skill against a target or your rival. The loser pays the "
        "difference from its pool, and a tie harms neither.",
        "concede": "Give the contest to your rival or, alone, stop.",
        "done": "The referee lets play go on.",
        "mend": "The referee gives a pool 1 HP, or more: `mend POOL of NAME by 2d6`.",
        "restore": "The referee fills a pool.",
        "improve": "The referee adds 1 to a skill's score, or more with `by 3`. "
        "`improve SKILL of NAME to d8+2` sets a skill, old or new. Its pools follow.",
        "train": f"The referee moves a skill's die up: {', '.join(f'd{n}' for n in rules.dice)}.",
        "base": "The referee says which skill best fits a pool, old or new: "
        "`base POOL of NAME on SKILL`. It keeps its damage.",
        "challenge": "The referee changes or adds one: `challenge NAME`, then any of `with SKILL`, "
        "`against 12`, `against SKILL`, `for POOL`, `deadly`, `decisive` and `not deadly`.",
        "easier": "The referee adds 1 to " + shift.format("easier"),
        "harder": "The referee takes 1 from " + shift.format("harder"),
    }
    yield from (Term("terms", id, id.capitalize(), text) for id, text in words.items())
    yield from (Term("actions", id, id, text) for id, text in actions.items())
