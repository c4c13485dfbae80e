"""A line that makes a move: an action or its number, a repeat, or a standing answer."""

import re
from typing import Any, NamedTuple

from tabletop._internal.text import fold
from tabletop.engine.answers import question
from tabletop.engine.match import check_repeats
from tabletop.engine.ruleset import Prompt
from tabletop.engine.saves import AnyMatch
from tabletop.errors import AmbiguousAction, IllegalAction, InvalidValue, UnreadableAction

_COUNTED = re.compile(r"(.+?)(\s+x|\s*[×*]|\s)\s*(\d{1,9})", re.IGNORECASE)
_COUNT = re.compile(r"[x×*]?\s*(\d{1,9})?", re.IGNORECASE)


class Order(NamedTuple):
    action: Any
    times: int = 1
    stands: bool = False
    """Whether it is to be the standing answer. The action None then means the default."""


class Orders:
    """Reads orders, and remembers what is still to be repeated."""

    def __init__(self) -> None:
        self._last: dict[str | None, Any] = {}
        self._asked: object = None
        self._left = 0

    def read(self, text: str, match: AnyMatch, prompt: Prompt[Any]) -> Order:
        """A game's own action wins over any word of ours."""
        word, _, rest = text.partition(" ")
        is_ours = word.lower() in ("always", "again") and not reads_as_an_action(text, match)
        if is_ours and word.lower() == "always":
            return Order(_action(rest.strip(), match) if rest else None, stands=True)
        if is_ours and word.lower() == "again":
            return self._again(rest.strip(), match)
        if not text and prompt.default is not None:
            return Order(prompt.default)
        try:
            return Order(_action(text, match))
        except IllegalAction as refusal:
            return _counted(text, match, refusal)

    def _again(self, rest: str, match: AnyMatch) -> Order:
        if match.actor not in self._last:
            raise InvalidValue("There is no action to repeat yet.")
        if not (count := _COUNT.fullmatch(rest)):
            raise InvalidValue("`again` takes only a number, as in `again 5`.")
        check_repeats(times := int(count[1] or 1))
        return Order(match.game.parse_action(match.state, str(self._last[match.actor])), times)

    def begin(self, match: AnyMatch, action: Any, times: int) -> None:
        self._last[match.actor], self._left = action, times - 1
        self._asked = question(match.game, match.state)

    def repeated(self, match: AnyMatch) -> Any:
        """The action, if it is to be taken once more now."""
        action = self._last.get(match.actor)
        if self._left and match._offers_again(action, self._asked):
            self._left -= 1
            return action
        return None

    def stop(self) -> None:
        self._left = 0


def is_an_action(text: str, match: AnyMatch) -> bool:
    return any(str(action) == text for action in match.legal_actions)


def reads_as_an_action(text: str, match: AnyMatch) -> bool:
    """Whether it is enough of an action's words, as `again` is of `roll again`."""
    try:
        match.game.parse_action(match.state, text)
    except IllegalAction as refusal:
        return isinstance(refusal, AmbiguousAction)
    return True


def _action(text: str, match: AnyMatch) -> Any:
    actions = match.legal_actions
    if not text.isdecimal() or len(text) > 9:
        return match.game.parse_action(match.state, text)
    if not 1 <= int(text) <= len(actions):
        raise IllegalAction(f"The actions are numbered 1 to {len(actions)}.")
    return actions[int(text) - 1]


def _counted(text: str, match: AnyMatch, refusal: IllegalAction) -> Order:
    if not (found := _COUNTED.fullmatch(text)):
        raise refusal
    head, has_sign, times = found[1], bool(found[2].strip()), int(found[3])
    try:
        action = _action(head, match)
    except IllegalAction as error:
        raise (error if has_sign or type(refusal) is UnreadableAction else refusal) from None
    # With `wolf 2` dead, `attack wolf 2` must not mean two attacks on `wolf 1`.
    has_a_number = str(action).split()[-1].isdecimal() and fold(str(action)) != fold(head)
    if not has_sign and (has_a_number or head.isdecimal()):
        raise refusal
    check_repeats(times)
    return Order(action, times)
