"""Standing answers: what a seat does whenever a question comes up, so that it is not asked."""

import re
from contextlib import suppress
from typing import Any, TypeAlias

from tabletop.engine.game import Game
from tabletop.errors import IllegalAction, InvalidValue
from tabletop.frozen import FrozenMap

Answers: TypeAlias = FrozenMap[str, FrozenMap[str, tuple[str, ...]]]
"""By seat and topic, the texts of actions in order of preference. An empty one is the default."""

NO_ANSWERS: Answers = FrozenMap()


def _asked(game: Game[Any, Any, Any], state: Any) -> tuple[str, str, Any]:
    """The seat that decides, the topic of its question, and the default."""
    seat = game.actor(state)
    prompt = game.prompt(game.observe(state, seat))
    return seat, prompt.topic or re.sub(r"\d+", "#", prompt.text), prompt.default


def question(game: Game[Any, Any, Any], state: Any) -> tuple[str, str] | None:
    """The seat that decides, and the topic if its game names one. A repeat lasts while they do."""
    if not game.legal_actions(state):
        return None
    seat = game.actor(state)
    return seat, game.prompt(game.observe(state, seat)).topic


def given(answers: Answers, game: Game[Any, Any, Any], state: Any, action: Any) -> Answers:
    seat, topic, default = _asked(game, state)
    if action is None and default is None:
        raise InvalidValue("This question has no default: say which action is to stand.")
    own, text = answers.get(seat, FrozenMap()), "" if action is None else str(action)
    return answers.set(seat, own.set(topic, tuple(dict.fromkeys((*own.get(topic, ()), text)))))


def standing(answers: Answers, game: Game[Any, Any, Any], state: Any) -> Any:
    if not answers or not game.legal_actions(state):
        return None
    seat, topic, default = _asked(game, state)
    for text in answers.get(seat, FrozenMap()).get(topic, ()):
        with suppress(IllegalAction):
            if not text and default is not None:
                return default
            if text and str(action := game.parse_action(state, text)) == text:
                return action
    return None


def without(answers: Answers, topic: str | None, seat: str | None = None) -> Answers:
    """None stands for every topic, or every seat."""
    left = dict(answers)
    for each in answers if seat is None else answers.keys() & {seat}:
        left[each] = FrozenMap() if topic is None else left[each].without(topic)
    return FrozenMap({each: own for each, own in left.items() if own})
