"""Chance that does not come through the turn."""

import random
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from types import FrameType
from typing import Any

from tabletop.engine.saves import AnyMatch

REPEATS = 40


def impurity(call: Callable[[], AnyMatch], repeats: int = REPEATS) -> str | None:
    """How a call is impure, if repeating it shows that it is."""
    if place := use_of_random(call):
        return f"{place} uses Python's `random`. Roll with the turn instead, as in `turn.d6`."
    first = _result(call)
    if any(_result(call) != first for _ in range(repeats)):
        return "The same call, made again, gave another result."
    return None


def _result(call: Callable[[], AnyMatch]) -> object:
    try:
        match = call()
    except Exception as error:
        return type(error)
    return match.state, match.events


def use_of_random(call: Callable[[], object]) -> str | None:
    """The function in which the call draws on the `random` module's shared generator, if any."""
    before, places = random.getstate(), []

    def watch(frame: FrameType, event: str, called: Any) -> None:
        if event == "c_call" and isinstance(getattr(called, "__self__", None), random.Random):
            while frame.f_back and frame.f_globals is vars(random):
                frame = frame.f_back
            code = frame.f_code
            places.append(
                f"`{code.co_name}` ({Path(code.co_filename).name}, line {frame.f_lineno})"
            )

    earlier = sys.getprofile()
    sys.setprofile(watch)
    try:
        with suppress(Exception):
            call()
    finally:
        sys.setprofile(earlier)
    return places[0] if places and random.getstate() != before else None
