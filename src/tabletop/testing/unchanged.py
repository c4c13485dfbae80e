"""`check_unchanged`: a house rule changes nothing but what it is meant to."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any

import attrs

from tabletop.dice import Dice, Rolled, Scripted, Seeded
from tabletop.dice.readings import Faces, Reading
from tabletop.engine.invariants import Step
from tabletop.engine.memories import base_of, with_memories
from tabletop.engine.saves import AnyMatch
from tabletop.engine.variants import Variants, load_variants
from tabletop.errors import InvalidValue
from tabletop.testing import findings
from tabletop.testing.checking import DECISIONS, report_of
from tabletop.testing.contract import ACCEPTED, Checker, Made, Violation, rule
from tabletop.testing.exploring import Explorer
from tabletop.testing.findings import Report
from tabletop.testing.rare_dice import Call, Noting, Roll, asker
from tabletop.testing.walks import AnyGame, BotLike

UNCHANGED = "nothing else changes"


def check_unchanged(
    game: AnyGame,
    variant: Variants,
    *,
    unless: Callable[[Step[Any, Any]], object] | None = None,
    setup: Any = None,
    bot: BotLike | None = None,
    seed: int = 0,
    decisions: int = DECISIONS,
    vary_setup: bool = False,
) -> Report:
    """Make each step with and without the variant, on the same dice, and see that they agree.

    A step may differ only if `unless(step)` is true of it, as the variant made it. The opening is
    a step whose action is None. Otherwise it raises CheckFailed. It explores as `check_game` does.

    >>> from tabletop import Variant, miru
    >>> brave = Variant("brave", forbid=["escape"])
    >>> is_an_escape = lambda step: str(step.action) == "escape"
    >>> check_unchanged(miru.fight.game(), brave, unless=is_an_escape, decisions=200).game
    'miru.fight + brave'
    """
    __tracebackhide__ = True
    if not (added := load_variants(variant)):
        raise InvalidValue("A comparison needs a variant.")
    changed, comparer = game.with_variant(added), _Comparer(game, unless)
    game.read_setup(setup)
    explorer = Explorer(changed, comparer, bot, seed, decisions)
    if finding := explorer.run(changed.read_setup(setup), vary_setup=vary_setup):
        raise findings.failure(finding, None) from finding.violation.__cause__
    report = report_of(explorer)
    idle = () if comparer.differences else ("The variant never changed a step.",)
    return attrs.evolve(
        report, applied={UNCHANGED: comparer.steps}, unexercised=(*report.unexercised, *idle)
    )


class _Matching:
    """Dice that give each roll the faces of its like among others, so an extra one shifts none."""

    def __init__(self, rolls: Sequence[Roll]) -> None:
        self._left, self._spare = list(rolls), Seeded(0)

    def draw(self, count: int, sides: int, reading: Reading, /) -> tuple[Faces, "_Matching"]:
        code = asker()
        alike = [roll for roll in self._left if (roll.count, roll.sides) == (count, sides)]
        if not alike:
            faces, self._spare = self._spare.draw(count, sides, reading)
            return faces, self
        self._left.remove(roll := next((each for each in alike if each.code is code), alike[0]))
        return roll.faces, self


class _Comparer(Checker):
    def __init__(self, book: AnyGame, unless: Callable[[Step[Any, Any]], object] | None) -> None:
        super().__init__(())
        self._book, self._unless = book, unless
        self.steps = self.differences = 0

    def begin(self, start: Callable[[], AnyMatch]) -> AnyMatch:
        with rule("the game starts", None):
            match = start()
        setup = match.opening.setup
        calls = [partial(each.start, setup=setup) for each in (match.game, self._book)]
        step = Step(match.state, None, match.events, match.state, match.game.rules)
        self._judge_step(match, step, calls, match.opening.dice)
        return match

    def play(
        self, match: AnyMatch, action: Any, faces: Faces | None = None, made: Made | None = None
    ) -> AnyMatch:
        with rule(ACCEPTED, match):
            after = match.play(action, faces=faces)
        state = self._for_the_book(match.state)
        calls = [partial(match.game.step, match.state, action)]
        if action in self._book.legal_actions(state):
            calls.append(partial(self._book.step, state, action))
        step = Step(match.state, action, after.events, after.state, match.game.rules)
        self._judge_step(after, step, calls, match.dice if faces is None else Scripted(faces))
        return after

    def inspect(self, match: AnyMatch, others: Iterable[Any] = (), whole_save: bool = True) -> None:
        pass

    def _for_the_book(self, state: Any) -> Any:
        return with_memories(state, self._book.memories)

    def _judge_step(
        self, match: AnyMatch, step: Step[Any, Any], calls: Sequence[Call], dice: Dice
    ) -> None:
        self.steps += 1
        with rule(UNCHANGED, match):
            if difference := next(self._differences(match, step, calls, dice), None):
                self._excuse(step, difference, match)
                return
            state = self._for_the_book(match.state)
            for action in self._book.legal_actions(state):
                if action not in match.legal_actions:
                    after, events, _ = self._book.step(state, action, Seeded(0))
                    forbidden = Step(state, action, events, after, self._book.rules)
                    self._excuse(forbidden, f"`{action}` is no longer on offer.", match)

    def _excuse(self, step: Step[Any, Any], difference: str, match: AnyMatch) -> None:
        self.differences += 1
        if not (self._unless and self._unless(step)):
            raise Violation(UNCHANGED, difference, match)

    def _differences(
        self, match: AnyMatch, step: Step[Any, Any], calls: Sequence[Call], dice: Dice
    ) -> Iterator[str]:
        if len(calls) == 1:
            yield f"`{step.action}` is not on offer without the variant."
            return
        calls[0](noting := Noting(dice))
        state, events, _ = calls[1](_Matching(noting.rolls))
        yield from _unlike(base_of(step.after), base_of(state), "state")
        yield from _unlike(_story(step.events), _story(events), "events")
        yield from _unlike(match.outcome, self._book.outcome(state), "outcome")


def _story(events: Sequence[object]) -> tuple[str, ...]:
    """A further roll changes nothing by itself."""
    return tuple(str(event) for event in events if not isinstance(event, Rolled))


def _unlike(new: Any, old: Any, path: str) -> Iterator[str]:
    if new == old:
        return
    if type(new) is type(old) and attrs.has(type(new)):
        for name in attrs.fields_dict(type(new)):
            yield from _unlike(getattr(new, name), getattr(old, name), f"{path}.{name}")
    elif isinstance(new, tuple) and isinstance(old, tuple) and len(new) == len(old):
        for place, pair in enumerate(zip(new, old, strict=True), 1):
            yield from _unlike(*pair, f"{path}[{place}]")
    elif isinstance(new, dict) and isinstance(old, dict):
        for key in {**new, **old}:
            yield from _unlike(new.get(key), old.get(key), f"{path}.{key}")
    yield f"{path} is {new!r} with the variant, and {old!r} without."
