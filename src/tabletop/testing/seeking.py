"""`find`: a short game in which something happens."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from tabletop.dice.readings import Faces
from tabletop.engine.game import Game
from tabletop.engine.match import Match
from tabletop.engine.saves import AnyMatch
from tabletop.engine.walking import TooLarge, without_collector
from tabletop.testing.checking import DECISIONS
from tabletop.testing.contract import Checker, Made, Violation
from tabletop.testing.every_step import MAX_STEPS, EveryStep
from tabletop.testing.exploring import Explorer

S = TypeVar("S")
A = TypeVar("A")
R = TypeVar("R")

_FOUND = "it never happens"
_SEEDS_TO_TRY = 300


class _Seeker(Checker):
    """Checks nothing, but stops at the state that is wanted."""

    def __init__(self, wanted: Callable[[Any], object]) -> None:
        super().__init__(())
        self._wanted = wanted

    def begin(self, start: Callable[[], AnyMatch]) -> AnyMatch:
        return self._unless_wanted(start())

    def play(
        self, match: AnyMatch, action: Any, faces: Faces | None = None, made: Made | None = None
    ) -> AnyMatch:
        return self._unless_wanted(match.play(action, faces=faces))

    def inspect(self, match: AnyMatch, others: Iterable[Any] = (), whole_save: bool = True) -> None:
        pass

    def _unless_wanted(self, match: AnyMatch) -> AnyMatch:
        if self._wanted(match.state):
            raise Violation(_FOUND, "", match)
        return match


def find(
    game: Game[S, A, R],
    condition: Callable[[S], object],
    *,
    setup: Any = None,
    max_steps: int = MAX_STEPS,
    seed: int = 0,
    decisions: int = DECISIONS,
) -> Match[S, A, R] | None:
    """A short game that gets to a state which meets the condition, or None if no game can.

    It tries every action and every fall of the dice, and so finds a shortest one. Past `max_steps`
    calls of `step` it explores as `check_game` does, and if that finds none, raises TooLarge.

    >>> from tabletop import miru
    >>> find(miru.fight.game(), lambda fight: fight.escaped).outcome.name
    'escaped'
    """
    setup, seeker = game.read_setup(setup), _Seeker(condition)
    try:
        with without_collector():
            steps = EveryStep(game, setup, seeker, max_steps)
            finding = steps.first_violation()
        if finding is None and steps.left_out_explosions:
            raise TooLarge(max_steps)  # Dice that explode without end have no last step.
    except TooLarge:
        finding = Explorer(game, seeker, None, seed, decisions).run(setup)
        if finding is None:
            instead = "No game that was tried got there. Try another `seed`, or more `decisions`,"
            raise TooLarge(max_steps, instead=instead) from None
    if finding is None:
        return None
    if finding.violation.name != _FOUND or finding.checkpoint is None:
        raise finding.violation
    match = _with_a_seed(finding.checkpoint)
    for move in finding.moves:
        match = match.play(move.action, faces=move.faces)
    return match


def _with_a_seed(match: AnyMatch) -> AnyMatch:
    """An opening on given faces leaves no dice to play on with, so seek a seed that gives it."""
    if match.history or not hasattr(match.dice, "faces"):
        return match
    seeded = (
        Match.begin(match.game, seed=n, setup=match.opening.setup) for n in range(_SEEDS_TO_TRY)
    )
    return next((each for each in seeded if each.state == match.state), match)
