"""The numbered choices, made to fit the lines that there is room for."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from tabletop._internal.text import cells, fitted
from tabletop.engine.view import Line, Span, flowed

_LONG_MENU = 4
"""More choices than this without a hint share lines."""
_WIDEST_ACTION = 28
_MORE: Line = (Span("Type `actions` for the whole list, with every hint.", "dim"),)


class Choice(NamedTuple):
    number: int
    text: str
    hint: str

    @property
    def verb(self) -> str:
        return self.text.partition(" ")[0]


def menu(
    actions: Iterable[tuple[str, str]], out_of_reach: Mapping[str, str], width: int, room: float
) -> list[Line]:
    """With too little room, hints are first cut short, and then dropped for one verb at a time."""
    choices = [Choice(number, *action) for number, action in enumerate(actions, 1)]
    verbs = [list(group) for _, group in groupby(choices, lambda choice: choice.verb)]
    hinted = [group for group in verbs if len(group) > 1 and any(each.hint for each in group)]
    hinted.sort(key=len, reverse=True)
    texts = [f"    {text}: {why}" for text, why in out_of_reach.items()]
    greyed: list[Line] = [(Span(part, "dim"),) for t in texts for part in fitted(t, width, " " * 6)]
    if len(lines := [*_lines(choices, set(), width, wraps=True), *greyed]) <= room:
        return lines
    chips = [(Span(f"{text} ({why})", "dim"),) for text, why in out_of_reach.items()]
    greyed = min(greyed, list(flowed(chips, width, "    ", "    ")), key=len)
    for dropped in range(len(hinted) + 1):
        packed = {each.number for group in hinted[:dropped] for each in group}
        lines = list(_lines(choices, packed, width, wraps=False))
        if len(lines) + len(greyed) < room:
            return [*lines, *greyed, _MORE]
    return [*lines[: max(1, int(room) - 1)], _MORE]


def _lines(
    choices: Sequence[Choice], packed: set[int], width: int, *, wraps: bool
) -> Iterator[Line]:
    is_long = sum(not each.hint for each in choices) > _LONG_MENU or not wraps
    alone = [c for c in choices if not is_long or (c.hint and c.number not in packed)]
    column = min(_WIDEST_ACTION, max((cells(each.text) for each in alone), default=0)) + 2
    for is_alone, run in groupby(choices, alone.__contains__):
        if is_alone:
            yield from (line for each in run for line in _with_hint(each, column, width, wraps))
        else:
            chips = _chips(list(run), is_terse=not wraps)
            for *line, last in flowed(chips, width, "", gap=" "):
                yield (*line, Span(last.text.rstrip(), last.style))


def _with_hint(choice: Choice, column: int, width: int, wraps: bool) -> Iterator[Line]:
    number, gap = Span(f"{choice.number:3} ", "cyan"), max(2, column - cells(choice.text))
    if not choice.hint:
        yield number, Span(choice.text)
        return
    left = 4 + cells(choice.text) + gap
    first, *rest = fitted(choice.hint, max(20, width - left - (not wraps)))
    yield (
        number,
        Span(choice.text + " " * gap),
        Span(first + ("…" if rest and not wraps else ""), "dim"),
    )
    if wraps:
        yield from ((Span(" " * left + text, "dim"),) for text in rest)


def _chips(choices: Sequence[Choice], *, is_terse: bool) -> Iterator[Line]:
    """In even columns or, to save room, with a verb said only once."""
    column = max(cells(each.text) for each in choices) + 1
    for verb, group in groupby(choices, lambda choice: choice.verb):
        for place, each in enumerate(group):
            text = each.text + " " * (column - cells(each.text))
            if is_terse:
                text = (each.text.removeprefix(verb).strip() if place else "") or each.text
            yield Span(f"{each.number:3} ", "cyan"), Span(text)
