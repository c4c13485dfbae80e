"""Secrets that show. Two states that a seat cannot tell apart must look alike to it in every way.

Such twins come from the game's own `imagine`, from making a step again with one roll changed, and
from making it again with another action.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import zip_longest
from typing import Any, NamedTuple

from tabletop._internal.text import quote
from tabletop.dice import Dice, Roller, Seeded
from tabletop.dice.audiences import audiences_of, told_to
from tabletop.engine.invariants import Invariant
from tabletop.engine.ruleset import AnyInvariant
from tabletop.testing.rare_dice import Call, Noting, Roll, Span, Steered, at_random
from tabletop.testing.walks import AnyGame

NO_LEAK = "no secret shows"
FITS = "an imagined state fits what was seen"

_MOST_CHANGED = 6
"""The rolls of one step, and the other actions, that are tried."""


class Leak(Exception):
    def __init__(self, name: str, detail: str) -> None:
        super().__init__(detail)
        self.name = name


class _Result(NamedTuple):
    state: Any
    events: Sequence[object]


class Leaks:
    """The checks on one game. Each raises Leak, and takes its own chances from `spare`."""

    def __init__(self, game: AnyGame, invariants: Sequence[AnyInvariant], spare: Seeded) -> None:
        self._game = game
        self._invariants = [each for each in invariants if isinstance(each, Invariant)]
        self._spare = spare

    def in_opening(self, setup: Any, dice: Dice) -> None:
        self._in_rolls(lambda each: self._game.start(each, setup=setup), dice)

    def in_step(self, state: Any, action: Any, dice: Dice) -> None:
        game = self._game
        after, rolls = self._in_rolls(lambda each: game.step(state, action, each), dice)
        for seat, twin in self._twins(state):
            if action in game.legal_actions(twin):
                with _imagining(seat):
                    again = _Result(*game.step(twin, action, self._again(rolls))[:2])
                self._compare(seat, after, again)
        others = [other for other in game.legal_actions(state) if other != action]
        for other in self._some_of(others):
            again = _Result(*game.step(state, other, self._again(rolls))[:2])
            self._in_choice(state, (action, other), (after, again))

    def in_position(self, state: Any) -> None:
        game = self._game
        for seat in (*game.seats(state), None):
            str(game.view(game.observe(state, seat)))
        if not (legal := game.legal_actions(state)):
            return
        seat = game.actor(state)
        seen = game.observe(state, seat)
        if (game.actor(seen), game.legal_actions(seen)) != (seat, legal):
            raise Leak(
                NO_LEAK,
                f"{quote(seat)} is offered {_listed(legal)}, but by its observation "
                f"{quote(game.actor(seen))} is offered {_listed(game.legal_actions(seen))}.",
            )
        for each, twin in self._twins(state):
            self._compare(each, _Result(state, ()), _Result(twin, ()))

    def _again(self, rolls: Sequence[Roll]) -> Dice:
        return Steered(rolls, Span(0, 0), at_random, self._spare)

    def _some_of(self, items: Sequence[Any]) -> list[Any]:
        first = Roller(self._spare).die(len(items) or 1, "")
        return [*items[first:], *items[:first]][:_MOST_CHANGED]

    def _twins(self, state: Any) -> Iterator[tuple[str, Any]]:
        """Tools imagine only for the seat that decides, so only that must come out right."""
        game = self._game
        if not game.ruleset.imagine or not game.legal_actions(state):
            return
        for place, seat in enumerate(game.seats(state)):
            try:
                twin = self._imagined(game.observe(state, seat), seat, self._spare.fork(place))
            except Leak:
                if seat == game.actor(state):
                    raise
            else:
                yield seat, twin

    def _imagined(self, seen: Any, seat: str, dice: Seeded) -> Any:
        game = self._game
        with _imagining(seat):
            twin = game.imagine(seen, seat, dice)
            again = game.observe(twin, seat)
            applying = [i for i in self._invariants if not i.when or i.when(twin, game.rules)]
            broken = [each.name for each in applying if not each.holds(twin, game.rules)]
        if again != seen:
            raise Leak(FITS, f"{quote(seat)} saw {seen!r}, but in what it imagined sees {again!r}.")
        if broken:
            raise Leak(FITS, f"{quote(seat)} imagined {twin!r}, which breaks: {broken[0]}.")
        return twin

    def _in_rolls(self, call: Call, dice: Dice) -> tuple[_Result, list[Roll]]:
        game, noting = self._game, Noting(dice)
        after = _Result(*call(noting)[:2])
        seats = game.seats(after.state)
        for place, to in audiences_of(after.events).items():
            if unknown := [seat for seat in to if seat not in seats]:
                told = quote(str(after.events[place]))
                raise Leak(NO_LEAK, f"{told} is told to {quote(unknown[0])}, which is not a seat.")
        for changed in self._some_of(range(len(noting.rolls))):
            spare = self._spare.fork(changed)
            dice = Steered(noting.rolls, Span(changed, changed + 1), at_random, spare)
            again = _Result(*call(dice)[:2])
            if again.state != after.state:
                for seat in (*seats, None):
                    self._compare(seat, after, again)
        return after, noting.rolls

    def _in_choice(self, state: Any, actions: Sequence[Any], results: Sequence[_Result]) -> None:
        game, actor = self._game, self._game.actor(state)
        secret = [game.is_secret(state, action) for action in actions]
        one, other = (result.state for result in results)
        for seat in (*game.seats(state), None):
            if seat == actor or one == other or not self._look_alike(seat, one, other):
                continue
            if all(secret):
                self._compare(seat, *results)
            elif not secret[0] and _words(*map(str, actions)) & _words(repr(one), repr(other)):
                raise Leak(
                    NO_LEAK,
                    f"The history shows {_who(seat)} the action `{actions[0]}`, which names what "
                    "`observe` hides. Mark it in `is_secret`.",
                )

    def _look_alike(self, seat: str | None, one: Any, other: Any) -> bool:
        """Once a game is over, it has nothing left to hide."""
        game = self._game
        is_on = game.legal_actions(one) and game.legal_actions(other)
        return bool(is_on) and game.observe(one, seat) == game.observe(other, seat)

    def _compare(self, seat: str | None, one: _Result, other: _Result) -> None:
        if not self._look_alike(seat, one.state, other.state):
            return
        shown, again = self._shown(seat, one), self._shown(seat, other)
        for part in shown:
            for lines in zip_longest(shown[part], again.get(part, ()), fillvalue="(nothing)"):
                if lines[0] != lines[1]:
                    raise Leak(
                        NO_LEAK,
                        f"By `observe`, {_who(seat)} cannot tell two states apart, but by {part} "
                        f"it can: {lines[0]!r} in one, and {lines[1]!r} in the other. Keep that "
                        "secret, or let `observe` show it.",
                    )

    def _shown(self, seat: str | None, result: _Result) -> dict[str, list[str]]:
        game, state = self._game, result.state
        told = told_to(seat, result.events)
        shown = {
            "an event": [str(event) for event in told],
            "the view": str(game.view(game.observe(state, seat))).splitlines(),
            "whose turn it is": [game.actor(state)],
            "an event's fields": [repr(event) for event in told if " at 0x" not in repr(event)],
        }
        if seat == game.actor(state):
            legal, prompt = game.legal_actions(state), game.prompt(state)
            shown["the list of actions"] = [_listed(legal)]
            shown["the prompt"] = [prompt.text, f"the default {prompt.default}"]
            shown["an action's hint"] = [game.describe(state, action) for action in legal]
        return shown


@contextmanager
def _imagining(seat: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        raise Leak(FITS, f"Imagining for {quote(seat)} led to {error!r}.") from error


def _who(seat: str | None) -> str:
    return "an onlooker" if seat is None else f"the seat {quote(seat)}"


def _listed(actions: Sequence[Any]) -> str:
    return ", ".join(f"`{action}`" for action in actions) or "nothing"


def _words(text: str, other: str) -> set[str]:
    """Those that the text has more often than the other does."""
    counts = [Counter(re.findall(r"\w+", each.lower())) for each in (text, other)]
    return set(counts[0] - counts[1])
