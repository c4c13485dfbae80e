"""`prove`: the contract and the invariants, on every step that a game can make."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from copy import copy
from functools import partial
from typing import Any

from attrs import frozen

from tabletop._internal.text import find
from tabletop.dice.syntax import DEPTH
from tabletop.engine.game import Game
from tabletop.engine.ruleset import AnyInvariant, Ruleset
from tabletop.engine.saves import AnyMatch
from tabletop.engine.walking import TooLarge, without_collector
from tabletop.testing import findings
from tabletop.testing.checking import invariants_for
from tabletop.testing.contract import PURE, Checker, Violation
from tabletop.testing.every_step import MAX_STEPS, EveryStep
from tabletop.testing.exploring import Explorer
from tabletop.testing.findings import CheckFailed, Finding, title
from tabletop.testing.walks import AnyGame

CAN_END = "an ending can always be reached"

_STEPS_FOR_THE_CHANCE = 15_000
_LAST_LOOK = 800
_MAX_ROUNDS = 1_000
_ROUNDING = 1e-12


@frozen(kw_only=True)
class Proof:
    """The result of `prove`: the `states` and `steps` that it covered, which are all there are."""

    game: str
    states: int
    steps: int
    applied: Mapping[str, int]
    """How often each invariant was put to the test. At 0, its `when` can never be met."""
    assumed: tuple[str, ...]

    def __str__(self) -> str:
        idle = [
            f"The invariant {name!r} never applies." for name, n in self.applied.items() if not n
        ]
        covered = (
            f"{self.game}: the contract and {len(self.applied)} invariants hold in all "
            f"{self.states:,} states and {self.steps:,} steps of this setup."
        )
        return "\n".join([covered, *self.assumed, *idle])


def prove(
    game: AnyGame | Ruleset[Any, Any, Any],
    *,
    invariants: Iterable[AnyInvariant] = (),
    drop: Iterable[str] = (),
    setup: Any = None,
    max_steps: int = MAX_STEPS,
) -> Proof:
    """Check the contract and the invariants for every action and every fall of the dice.

    `invariants` join the game's own, and `drop` names some to leave out. Raises CheckFailed, with a
    shortest game that breaks a rule or from which no ending can be reached. Raises TooLarge past
    `max_steps` calls of `step`.

    >>> from tabletop.lowgood import mass
    >>> prove(mass.game(), setup={"a": {"militia": 1}, "b": {"militia": 1}}).steps  # A d4 each.
    16
    """
    __tracebackhide__ = True
    game = Game(game) if isinstance(game, Ruleset) else game
    dropped = [drop] if isinstance(drop, str) else list(drop)
    others = [name for name in dropped if not find(name, [CAN_END])]
    checker = Checker(invariants_for(game, invariants, others))
    setup = game.read_setup(setup)
    steps = EveryStep(game, setup, checker, max_steps)
    try:
        with without_collector():
            finding = steps.first_violation()
    except TooLarge:
        raise _refusal(game, setup, checker, max_steps) from None
    if finding:
        raise _failure(game, finding, checker, lambda match: False) from finding.violation.__cause__
    # The slower checks wait until the game is known to be small enough.
    for match in steps.matches:
        if violation := _unfit(checker, match, whole_save=match is steps.matches[-1]):
            is_alike = partial(_is_unfit_as, violation.name, checker)
            raise _failure(
                game, steps.finding(violation), checker, is_alike
            ) from violation.__cause__
    if others == dropped and (trapped := _trapped(steps)):
        detail = "However the game goes on from here, it never ends."
        finding = steps.finding(Violation(CAN_END, detail, steps.matches[min(trapped)]))
        raise _failure(game, finding, checker, lambda m: steps.walk.numbers[m.state] in trapped)
    return Proof(
        game=title(game),
        states=len(steps.matches),
        steps=steps.count,
        applied=checker.tally(),
        assumed=_assumed(game),
    )


def _refusal(game: AnyGame, setup: Any, checker: Checker, limit: int) -> Exception:
    """A fault that a short look finds is a better answer than that the game is too large."""
    if finding := Explorer(game, checker, None, 0, min(limit, _LAST_LOOK)).run(setup):
        note = "The game is too large to walk in full, so there may be a shorter way to this."
        return findings.failure(finding, findings.snippet(game, finding, checker), note)
    return TooLarge(limit, instead="Nothing is proved. Use `check_game`")


def _assumed(game: AnyGame) -> tuple[str, ...]:
    notes = [
        "One roll stood for all that the rule reads alike, such as those with the same total.",
        f"A die was taken to explode {DEPTH} times at most.",
    ]
    if game.has_secrets:
        notes.append("Leaks were sought at every step, but only against a sample of other states.")
    return tuple(notes)


def _unfit(checker: Checker, match: AnyMatch, *, whole_save: bool = False) -> Violation | None:
    try:
        checker.inspect(match, whole_save=whole_save)
    except Violation as violation:
        return violation
    return None


def _is_unfit_as(name: str, checker: Checker, match: AnyMatch) -> bool:
    violation = _unfit(checker, match)
    return violation is not None and violation.name == name


def _trapped(steps: EveryStep) -> set[int]:
    ending = [number for number, outcome in enumerate(steps.walk.outcomes) if outcome]
    trapped = set(range(len(steps.matches))).difference(ending)
    for number in ending:
        freed = trapped & steps.sources[number]
        trapped -= freed
        ending += freed
    return trapped


def _failure(
    game: AnyGame, finding: Finding, checker: Checker, is_bad: Callable[[AnyMatch], bool]
) -> CheckFailed:
    name, bot = finding.violation.name, game.default_bot
    counter = copy(checker)
    if name != PURE:  # The fault has its name, so its other cases need only a glance for purity.
        counter.repeats = 1
    low, high = _chance(
        EveryStep(game, finding.opening.setup, counter, _STEPS_FOR_THE_CHANCE), name, is_bad
    )
    is_exact = high - low <= _ROUNDING + 1e-6 * low
    if low:
        figure = f"{100 * low:.4g}% of its games" + (f" (1 in {1 / low:,.0f})" if low < 0.1 else "")
        note = f"The bot `{bot}` meets it in {'' if is_exact else 'at least '}{figure}."
    elif is_exact:
        note = f"The bot `{bot}` never meets it."
    else:
        note = f"How often the bot `{bot}` meets it is too much work to find."
    code = findings.call_of("prove", game, finding, checker) if name == CAN_END else None
    failed = findings.failure(
        finding, code or findings.snippet(game, finding, checker), note, told=60
    )
    failed.chance = low if is_exact else None
    return failed


def _chance(steps: EveryStep, name: str, is_bad: Callable[[AnyMatch], bool]) -> tuple[float, float]:
    """Bounds on the chance that the default bot's game breaks that rule before any other."""
    moves: dict[int | None, list[tuple[int | None, float]]] = defaultdict(list)
    """From each state, or the start: where play goes, with None for the broken rule."""
    visited: set[int | None] = set()
    with suppress(Exception):  # Past the limit, or if the bot itself fails, the bounds are wide.
        for source, chance, result in steps.all(steps.game.bot(steps.game.default_bot), visited):
            if isinstance(result, Violation):
                moves[source] += [(None, chance)] if result.name == name else []
            else:
                moves[source].append((result, chance))
    bad = {n for n, match in enumerate(steps.matches) if is_bad(match)}
    ended = {number for number, outcome in enumerate(steps.walk.outcomes) if outcome}
    mass: dict[int | None, float] = {None: 1.0}
    met, unknown = 0.0, 0.0
    for _ in range(_MAX_ROUNDS):
        later: dict[int | None, float] = defaultdict(float)
        for source, share in mass.items():
            unknown += 0 if source in visited else share
            for target, chance in moves[source]:
                if target is None or target in bad:
                    met += share * chance
                elif target not in ended:
                    later[target] += share * chance
        if sum((mass := later).values()) < _ROUNDING / 10:
            break
    return met, met + unknown + sum(mass.values())
