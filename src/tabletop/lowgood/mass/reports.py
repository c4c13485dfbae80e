"""A battle as Markdown, for a play-by-post thread."""

from collections.abc import Iterable, Iterator

from tabletop._internal.spreadsheets import markdown_name, markdown_table
from tabletop.lowgood.mass.state import Battle, Tally, told_flight, winner_first


def report(battle: Battle) -> str:
    """The result, and a table of each side's losses. Names stay plain text."""
    return "\n".join(_lines(battle)) + "\n"


def journal(events: Iterable[object]) -> Iterator[str]:
    for event in events:
        if isinstance(event, Battle):
            yield from (*_lines(event), "")


def _lines(battle: Battle) -> Iterator[str]:
    a, b = markdown_name(battle.a.name), markdown_name(battle.b.name)
    first, second = winner_first(battle)
    verdict = f"Victory for {markdown_name(first.name)}, by {abs(battle.margin):,}"
    yield from (f"## {a} against {b}", "")
    yield f"{verdict if battle.margin else 'A draw'}: {first.total:,} to {second.total:,}."
    yield from ("", told_flight(second, markdown_name(second.name)))
    for side, other in ((battle.a, battle.b), (battle.b, battle.a)):
        table = markdown_table(_rows(side), markdown_name)
        yield from ("", f"### {markdown_name(side.name)}", "", *table, "")
        yield f"It dealt {side.damage:,} damage, and took {other.damage:,}."


def _rows(side: Tally) -> Iterator[list[str]]:
    yield ["Unit", "Dice", "Came", "Attack", "Dead", "Fled", "Standing", "Wounds"]
    for rank in side.ranks:
        unit = rank.unit
        shifts = {"attack": unit.attack_modifier, "health": unit.health_modifier}
        notes = "".join(f", {name} {amount:+}" for name, amount in shifts.items() if amount)
        standing = unit.count - rank.dead - rank.gone
        numbers = (unit.count, rank.attack, rank.dead, rank.gone, standing, rank.wounds)
        yield [unit.name, unit.dice + notes, *[f"{number:,}" for number in numbers]]
