"""Rule text for all content, actions and terms, with the numbers in force."""

from collections.abc import Iterator

from tabletop import Term
from tabletop.infinite_generation.rules import Rules


def of_battle(rules: Rules) -> Iterator[Term]:
    return _terms("Defeat every monster before all the PCs are Ghosts.", rules)


def of_adventure(rules: Rules) -> Iterator[Term]:
    goal = "Try your luck in town, then clear every room of a dungeon before all PCs are Ghosts."
    return _terms(goal, rules)


def _terms(goal: str, rules: Rules) -> Iterator[Term]:
    from tabletop.infinite_generation.glossary import content, words  # Bots never need them.

    yield Term("terms", "goal", "Goal", goal)
    yield from content.terms(rules)
    yield from words.terms(rules)
