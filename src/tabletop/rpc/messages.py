"""JSON-RPC 2.0: from the text of a message to calls, and from their results to text."""

import json
import logging
import math
from collections.abc import Callable, Mapping
from functools import cache
from inspect import Parameter, signature
from typing import Any, NamedTuple

from tabletop._internal.files import parse_json
from tabletop._internal.text import quote, suggest
from tabletop.engine import codec
from tabletop.errors import TabletopError
from tabletop.rpc import faults
from tabletop.rpc.faults import BadParams, NotARequest, NotJson, OverLimit, UnknownCall

MAX_MESSAGE = 20_000_000
"""Bytes. The largest save must fit, with its quotes escaped."""
MAX_BATCH = 100

Data = dict[str, Any]
Call = Callable[[str, Data], Data]


class Request(NamedTuple):
    method: str
    params: Data


def answer(message: str | bytes, call: Call, *, batches: bool = True) -> str | None:
    """The reply to one message, in ASCII on one line, or None if it held only notifications."""
    try:
        data = parsed(message)
    except TabletopError as error:
        return refusal(error)
    if not (isinstance(data, list) and data):
        return _reply(data, call)
    if not batches:
        return refusal(faults.Forbidden("Send one call at a time."))
    replies = [reply for each in data if (reply := _reply(each, call))]
    return f"[{','.join(replies)}]" if replies else None


def parsed(message: str | bytes) -> Any:
    if len(message) > MAX_MESSAGE:
        raise too_large(MAX_MESSAGE)
    try:
        text = message.decode() if isinstance(message, bytes) else message
        data = parse_json(text.lstrip("\ufeff"))
    except RecursionError:
        raise NotJson("The message is nested too deeply.") from None
    except ValueError as error:
        raise NotJson(f"The message is not JSON in UTF-8: {error}.") from None
    if isinstance(data, list) and len(data) > MAX_BATCH:
        raise OverLimit(f"A batch holds {MAX_BATCH} calls at most.")
    return data


def too_large(limit: int) -> OverLimit:
    return OverLimit(f"The message is too large: the limit is {limit:,} bytes.")


def refusal(error: Exception, id: object = None) -> str:
    return _written(id, error=faults.as_data(error))


def _written(id: object, **body: Data) -> str:
    return json.dumps({"jsonrpc": "2.0", "id": id, **body}, separators=(",", ":"), allow_nan=False)


def _is_id(id: object) -> bool:
    return id is None or type(id) in (str, int) or (type(id) is float and math.isfinite(id))


def _reply(data: Any, call: Call) -> str | None:
    id = data.get("id") if isinstance(data, dict) and _is_id(data.get("id")) else None
    try:
        reply = _written(id, result=call(*request(data)))
    except NotARequest as error:
        return refusal(error, id)
    except (Exception, SystemExit) as error:  # A game's code may raise anything, or call `exit`.
        if not isinstance(error, TabletopError):
            logging.getLogger("tabletop.rpc").exception(
                "The call %s failed.", quote(data["method"])
            )
        reply = refusal(error if isinstance(error, Exception) else RuntimeError(error), id)
    return reply if "id" in data else None


def request(data: Any) -> Request:
    is_a_call = isinstance(data, dict) and isinstance(data.get("method"), str)
    if not (is_a_call and data.get("jsonrpc") == "2.0" and _is_id(data.get("id"))):
        raise NotARequest('A call is {"jsonrpc": "2.0", "id": 1, "method": "games", "params": {}}.')
    if not isinstance(params := data.get("params") or {}, dict):
        raise BadParams("Give the parameters by name, as an object.")
    return Request(data["method"], params)


@cache
def calls_of(cls: type) -> dict[str, Mapping[str, Parameter]]:
    """The public methods of a class, each with its keyword-only parameters."""
    names = [name for owner in cls.__mro__[::-1] for name in vars(owner) if name[0] != "_"]
    found = {name: signature(getattr(cls, name)).parameters.values() for name in names}
    return {
        name: {each.name: each for each in parameters if each.kind is each.KEYWORD_ONLY}
        for name, parameters in found.items()
    }


def dispatch(calls: Any, method: str, params: Data) -> Data:
    """Call a public method of `calls`, with parameters that fit its annotations."""
    known = calls_of(calls.__class__)
    if method not in known:
        raise UnknownCall(f"There is no call {quote(method)}. {suggest(method, known)}")
    wanted, given, problems = known[method], {}, []
    for name, value in params.items():
        if name not in wanted:
            problems.append(f"{quote(name)}: Unknown parameter. {suggest(name, wanted)}")
            continue
        try:
            given[name] = codec.read(value, wanted[name].annotation, None, at=(name,))
        except codec.Faults as error:
            if value is not None or wanted[name].default is Parameter.empty:  # Null is as left out.
                problems += error.lines
    required = [name for name, each in wanted.items() if each.default is each.empty]
    problems += [f"{name}: {codec.MISSING}" for name in required if name not in params]
    if problems:
        raise BadParams(" ".join(problems[:5]))
    result: Data = getattr(calls, method)(**given)
    return result
