"""Errors as JSON-RPC gives them. Their codes and kinds are promised for ever."""

from typing import Any

from tabletop.dice import NeedRoll
from tabletop.errors import (
    DataError,
    HistoryError,
    IllegalAction,
    MissingExtra,
    OutOfTurn,
    SaveError,
    TabletopError,
    UnknownName,
)


class NotJson(TabletopError):
    """A message cannot be read."""


class NotARequest(TabletopError):
    """A message is JSON, but not a call."""


class UnknownCall(TabletopError):
    """No call has that name."""


class BadParams(TabletopError):
    """A call's parameters are missing, unknown or of the wrong type."""


class UnknownMatch(TabletopError):
    """No open match has that id."""


class OverLimit(TabletopError):
    """A stated limit would be passed."""


class Forbidden(TabletopError):
    """The caller may not do that."""


CODES: dict[type[Exception], tuple[int, str]] = {
    NotJson: (-32700, "not_json"),
    NotARequest: (-32600, "not_a_request"),
    UnknownCall: (-32601, "unknown_call"),
    BadParams: (-32602, "bad_params"),
    Exception: (-32603, "internal"),
    TabletopError: (1, "invalid"),
    IllegalAction: (2, "illegal_action"),
    OutOfTurn: (3, "out_of_turn"),
    NeedRoll: (4, "need_roll"),
    UnknownName: (5, "unknown_name"),
    UnknownMatch: (6, "unknown_match"),
    DataError: (7, "bad_data"),
    SaveError: (8, "bad_save"),
    HistoryError: (9, "history"),
    OverLimit: (10, "over_limit"),
    MissingExtra: (11, "missing_extra"),
    Forbidden: (12, "forbidden"),
}


def as_data(error: Exception) -> dict[str, Any]:
    code, kind = next(CODES[cls] for cls in type(error).__mro__ if cls in CODES)
    message, data = str(error), dict[str, Any](kind=kind)
    match error:
        case IllegalAction():
            message, data["legal"] = error.reason, [str(action) for action in error.legal]
        case DataError():
            data |= {"source": error.source, "problems": list(error.problems)}
        case NeedRoll():
            data |= {name: getattr(error, name) for name in ("count", "sides", "purpose", "who")}
            data["cards"] = None if error.cards is None else dict(error.cards)
            data["to"] = None if error.to is None else list(error.to)
        case _ if not isinstance(error, TabletopError):
            message = f"The call failed with {type(error).__name__}: {error}"
    return {"code": code, "message": message, "data": data}
