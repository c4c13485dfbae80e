"""What a seat sees, as plain data for programs in any language. Its keys are promised for ever."""

import dataclasses
import math
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import attrs

from tabletop.engine.history import Amended
from tabletop.engine.panels.board_picture import board_document
from tabletop.engine.panels.parts import Board, Panel
from tabletop.engine.results import UnknownSides
from tabletop.engine.ruleset import FromPanels, Prompt
from tabletop.grids import Hex, Square
from tabletop.tables import Range

if TYPE_CHECKING:
    from tabletop.engine.match import Match
    from tabletop.engine.seen import Seen

VERSION = 1

Data = dict[str, Any]


def as_data(seen: "Seen[Any, Any]", match: "Match[Any, Any, Any]", pictures: bool) -> Data:
    game, state, legal = match.game, seen.state, seen.legal_actions
    panels = game.panels(state)
    concerns = game._concerns(state, legal, panels)
    out_of_reach = game.out_of_reach(state) if legal else {}
    data = {
        "version": VERSION,
        "game": game.name,
        "seat": seen.seat,
        "seats": list(game.seats(match.state)),
        "decision": match.decision,
        "actor": seen.actor,
        "prompt": _prompt(seen.prompt),
        "outcome": outcome_data(match),
        "panels": [_panel(panel, pictures) for panel in panels],
        "actions": [
            {"text": str(each), "hint": game.describe(state, each), "concerns": concerns.get(each)}
            for each in legal
        ],
        "out_of_reach": [{"text": str(each), "reason": why} for each, why in out_of_reach.items()],
        "answers": [
            {"topic": topic, "actions": [text or None for text in texts]}
            for topic, texts in match.answers.get(seen.seat or "", {}).items()
        ],
        "events": [event_data(event) for event in seen.events],
    }
    has_own_picture = not isinstance(game.ruleset.picture, FromPanels | None)
    return data | {"picture": str(game.svg(state))} if pictures and has_own_picture else data


def _prompt(prompt: Prompt[Any]) -> Data:
    clock = prompt.clock
    return {
        "text": prompt.text,
        "default": None if prompt.default is None else str(prompt.default),
        "topic": prompt.topic,
        "clock": clock and {"seconds": clock.seconds, "timeout": str(clock.timeout)},
    }


def outcome_data(match: "Match[Any, Any, Any]") -> Data | None:
    if (outcome := match.outcome) is None:
        return None
    scores = None
    with suppress(UnknownSides):
        scores = plain(match.game.scores(match.state))
    winners = list(outcome.winners)
    return {"name": outcome.name, "detail": outcome.detail, "winners": winners, "scores": scores}


def _panel(panel: Panel, pictures: bool) -> Data:
    if not pictures:
        return panel.as_data()
    drawn = {"svg": board_document(panel)} if isinstance(panel, Board) else {"art": panel.art}
    return panel.as_data() | drawn


def event_data(event: Any) -> Data:
    """Its fields stand beside `kind` and `text`. One with such a name gains an underscore."""
    data = {"kind": kind_of(event.__class__), "text": str(event)}
    if isinstance(event, Amended):
        return data | {"note": event.note, "variants": [each.name for each in event.variants]}
    for name, value in _fields(event).items():
        data[f"{name}_" if name in ("kind", "text") else name] = plain(value)
    return data


@lru_cache(maxsize=1024)
def kind_of(cls: type) -> str:
    if issubclass(cls, str):
        return "told"
    if isinstance(tag := getattr(cls, "tag", None), str):
        return tag
    return (
        re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", cls.__name__)
        .strip("_")
        .lower()
    )


def _fields(record: Any) -> Data:
    names: Sequence[str] = getattr(record, "_fields", ())
    if attrs.has(type(record)):
        names = [field.name for field in attrs.fields(type(record))]
    elif dataclasses.is_dataclass(record):
        names = [field.name for field in dataclasses.fields(record)]
    return {name: getattr(record, name) for name in names if not name.startswith("_")}


def plain(value: Any) -> Any:
    """A value that JSON can hold. What has no other form is its text."""
    if value is None or type(value) in (str, int, bool):
        return value
    if isinstance(value, float):
        return float(value) if math.isfinite(value) else str(value)
    if isinstance(value, Hex | Square | Range):
        return str(value)
    if isinstance(value, Mapping):
        return {str(key): plain(item) for key, item in value.items()}
    if fields := _fields(value):
        return plain(fields)
    if isinstance(value, set | frozenset):
        return sorted(map(plain, value), key=repr)
    if isinstance(value, tuple | list):
        return [plain(item) for item in value]
    return int(value) if hasattr(value, "__index__") else str(value)
