"""The stages of play: what a task on the agenda can be.

So much can interrupt a turn that the work still to do is kept in the state, as tasks. Each module
ends by defining its stages, as `STRIKE = question(...)`, and `Task(STRIKE, who=name)` puts one off
until later. A stage puts what follows it on the agenda first and acts second, since acting may end
the battle and so clear the agenda.
"""

from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple

from tabletop.infinite_generation.actions import Action
from tabletop.infinite_generation.play import Play, Position
from tabletop.infinite_generation.state import Stage, Task

Routine = Callable[[Play, Task], None]
Options = Callable[[Position, Task], Sequence[Action]]
Answer = Callable[[Play, Task, Any], None]
Kind = Literal["forced", "optional", "pause"]


class Decision(NamedTuple):
    text: str
    kind: Kind
    options: Options
    answer: Answer
    declined: Routine | None
    unasked: str


ROUTINES: dict[Stage, Routine] = {}
DECISIONS: dict[Stage, Decision] = {}


def routine(saved_as: Stage, run: Routine) -> Stage:
    """A stage that asks nothing."""
    ROUTINES[saved_as] = run
    return saved_as


def question(
    saved_as: Stage,
    text: str,
    kind: Kind,
    *,
    options: Options,
    answer: Answer = lambda play, asked, action: None,
    declined: Routine | None = None,
    unasked: str = "",
) -> Stage:
    """A stage that asks a seat.

    With no options it is skipped, which counts as `declined`, and `unasked` then tells why.
    One that is `forced` is answered unasked if it has one option, and one that is `optional` can
    be passed. A `pause` also leaves room for free actions: items and friendship.
    """
    DECISIONS[saved_as] = Decision(text, kind, options, answer, declined, unasked)
    return saved_as
