"""The JSON Schema of the protocol. Later releases may add keys and calls, and never take any."""

from typing import Any

from tabletop.engine import json_schema, meanings
from tabletop.engine.ruleset import OUTCOMES
from tabletop.engine.seen_data import VERSION
from tabletop.rpc.calls import Calls
from tabletop.rpc.faults import CODES
from tabletop.rpc.messages import calls_of

Schema = dict[str, Any]

TEXT: Schema = {"type": "string"}
WHOLE: Schema = {"type": "integer"}
NUMBER: Schema = {"type": "number"}
FLAG: Schema = {"type": "boolean"}
ANY_OBJECT: Schema = {"type": "object"}


def _object(optional: dict[str, Schema] | None = None, /, **required: Schema) -> Schema:
    keys = {"type": "object", "properties": required | (optional or {})}
    return keys | ({"required": list(required)} if required else {})


def _list(item: Schema) -> Schema:
    return {"type": "array", "items": item}


def _map(item: Schema) -> Schema:
    return {"type": "object", "additionalProperties": item}


def _or_null(schema: Schema) -> Schema:
    return {"anyOf": [schema, {"type": "null"}]}


def _one_of(*values: object) -> Schema:
    return {"enum": list(values)}


def _the(name: str) -> Schema:
    return {"$ref": f"#/definitions/{name}"}


def _parts() -> dict[str, Schema]:
    look = {"id": TEXT, "sign": TEXT, "name": TEXT, "colour": TEXT}
    return {
        "seen": _object(
            {"picture": TEXT},
            version=_one_of(VERSION),
            game=TEXT,
            seat=_or_null(TEXT),
            seats=_list(TEXT),
            decision=WHOLE,
            actor=_or_null(TEXT),
            prompt=_the("prompt"),
            outcome=_or_null(_the("outcome")),
            panels=_list({"anyOf": [_the("sheet"), _the("board")]}),
            actions=_list(_object(text=TEXT, hint=TEXT, concerns=_or_null(TEXT))),
            out_of_reach=_list(_object(text=TEXT, reason=TEXT)),
            answers=_list(_object(topic=TEXT, actions=_list(_or_null(TEXT)))),
            events=_list(_the("event")),
        ),
        "prompt": _object(
            text=TEXT,
            default=_or_null(TEXT),
            topic=TEXT,
            clock=_or_null(_object(seconds=NUMBER, timeout=TEXT)),
        ),
        "outcome": _object(
            name=_one_of(*OUTCOMES), detail=TEXT, winners=_list(TEXT), scores=_or_null(_map(NUMBER))
        ),
        "event": _object(kind=TEXT, text=TEXT) | {"additionalProperties": True},
        "sheet": _object(
            {"art": TEXT},
            kind=_one_of("sheet"),
            id=TEXT,
            title=TEXT,
            subtitle=TEXT,
            side=_one_of("", "a", "b"),
            colour=TEXT,
            is_active=FLAG,
            is_out=FLAG,
            gauges=_list(_object(name=TEXT, value=WHOLE, maximum=WHOLE)),
            stats=_list(_object(name=TEXT, value=TEXT)),
            tags=_list(TEXT),
            lists=_list(_object(name=TEXT, items=_list(TEXT))),
            notes=_list(TEXT),
        ),
        "board": _object(
            {"svg": TEXT},
            kind=_one_of("board"),
            title=TEXT,
            shape=_one_of("square", "hex"),
            has_coordinates=FLAG,
            tiles=_list(_object(**look, column=WHOLE, row=WHOLE)),
            tokens=_list(_object(**look, tile=TEXT)),
        ),
        "summary": _object(
            match=TEXT,
            game=TEXT,
            title=TEXT,
            variants=_list(TEXT),
            seats=_list(TEXT),
            bots=_map(TEXT),
            decision=WHOLE,
            actor=_or_null(TEXT),
            outcome=_or_null(_the("outcome")),
            revision=WHOLE,
        ),
    }


def _results() -> dict[str, Schema]:
    seen = _object(seen=_the("seen"), revision=WHOLE)
    opened = _object(match=TEXT, **seen["properties"])
    total = {"type": ["number", "string"]}
    game = _object(
        name=TEXT,
        title=TEXT,
        summary=TEXT,
        bots=_list(TEXT),
        default_bot=TEXT,
        has_secrets=FLAG,
        variants=_list(TEXT),
    )
    step = _object(
        decision=WHOLE, actor=_or_null(TEXT), action=_or_null(TEXT), events=_list(_the("event"))
    )
    die = _object(value=total) | {"additionalProperties": True}
    where = {"path": TEXT, "keys": _list(TEXT)}
    limits = {"choices": _or_null(_list({})), "bounds": _or_null(_list(NUMBER))}
    field = _object(**where, value={}, meaning=TEXT, **limits)
    change = _object(**where, **{"was": {}, "is": {}})
    table = _object(name=TEXT, dice=TEXT, results=_list(_object(range=TEXT, text=TEXT)))
    return {
        "games": _object(version=_one_of(VERSION), games=_list(game)),
        "setup": _object(setup=ANY_OBJECT, seats=_list(TEXT), schema=ANY_OBJECT),
        "rules": _object(fields=_list(field), changes=_list(change), variant=ANY_OBJECT, toml=TEXT),
        **dict.fromkeys(("begin", "load"), opened),
        **dict.fromkeys(("see", "play", "ask_again", "seat_bots", "go_on", "undo"), seen),
        "matches": _object(matches=_list(_the("summary"))),
        "ask": _object(action=TEXT),
        "hint": _object(
            above=_list(TEXT), actions=_list(_object(text=TEXT, worth=TEXT)), below=_list(TEXT)
        ),
        "story": _object(steps=_list(step)),
        "journal": _object(lines=_list(TEXT)),
        "explain": _object(
            {"text": TEXT, "terms": _list(_object(section=TEXT, id=TEXT, name=TEXT, text=TEXT))}
        ),
        "save": _object(save=TEXT),
        "close": _object(),
        "roll": _object(total=total, text=TEXT, pools=_list(_list(die))),
        "odds": _object(
            bars=_list(_object(totals=TEXT, chance=NUMBER)), mean=total, depth=_or_null(WHOLE)
        ),
        "table": _object(tables=_list(table), problems=_list(TEXT)),
    }


def _envelopes() -> dict[str, Schema]:
    head = {"jsonrpc": _one_of("2.0")}
    id = {"type": ["string", "number", "null"]}
    calls = [
        _object({"id": id, "params": _the(f"{name}.params")}, **head, method=_one_of(name))
        for name in calls_of(Calls)
    ]
    details = {
        **dict.fromkeys(("legal", "problems"), _list(TEXT)),
        **dict.fromkeys(("source", "purpose", "who"), TEXT),
        **dict.fromkeys(("count", "sides"), WHOLE),
        "cards": _or_null(_map(WHOLE)),
        "to": _or_null(_list(TEXT)),
    }
    codes, kinds = zip(*CODES.values(), strict=True)
    data = _object(details, kind=TEXT | {"examples": list(kinds)})
    error = _object(code=WHOLE | {"examples": list(codes)}, message=TEXT, data=data)
    replies = [_object(**head, id=id, result=ANY_OBJECT), _object(**head, id=id, error=error)]
    return {"request": {"anyOf": calls}, "reply": {"anyOf": replies}}


def schema() -> Schema:
    """The JSON Schema of a message, in Draft 7.

    Its `definitions` hold `seen`, `request`, `reply`, and each call's `NAME.params` and
    `NAME.result`.

    >>> schema()["definitions"]["play.params"]["required"]
    ['match', 'action']
    """
    definitions, results = _envelopes() | _parts(), _results()
    for name, parameters in calls_of(Calls).items():
        types = {key: json_schema.of_type(each.annotation) for key, each in parameters.items()}
        required = {k: types.pop(k) for k, each in parameters.items() if each.default is each.empty}
        types = {key: _or_null(kind) for key, kind in types.items()}
        about = {"description": meanings.of_function(getattr(Calls, name))}
        closed = {"additionalProperties": False}
        definitions[f"{name}.params"] = about | _object(types, **required) | closed
        definitions[f"{name}.result"] = results[name]
    single = {"anyOf": [_the("request"), _the("reply")]}
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": f"A message of tabletop's protocol, version {VERSION}",
        "anyOf": [single, _list(single)],
        "definitions": definitions,
    }
