"""Holding messages to the published schema, with no key that it does not name."""

import json
from functools import cache

from jsonschema import Draft7Validator, validators

from tests.released import SCHEMA

_fitted = set()


def _closed(schema):
    if isinstance(schema, list):
        return [_closed(each) for each in schema]
    if not isinstance(schema, dict):
        return schema
    inner = {key: _closed(value) for key, value in schema.items()}
    return {"additionalProperties": False} | inner if "properties" in schema else inner


def _items_once(validator, schema, instance, parent):
    """Most tiles are the same from move to move."""
    for item in instance if isinstance(instance, list) else ():
        if (key := (id(schema), repr(item))) not in _fitted:
            errors = list(validator.descend(item, schema))
            yield from errors
            if not errors:
                _fitted.add(key)


_Validator = validators.extend(Draft7Validator, {"items": _items_once})
_DEFINITIONS = _closed(json.loads(SCHEMA.read_text("utf-8")))["definitions"]


@cache
def _validator(name):
    return _Validator({"$ref": f"#/definitions/{name}", "definitions": _DEFINITIONS})


def check(name, data):
    _validator(name).validate(data)
    return data


class Refused(Exception):
    def __init__(self, error):
        super().__init__(error["message"])
        self.code, self.data = error["code"], error["data"]


class Client:
    """Makes calls through `send`, which takes a message's text and gives the reply's."""

    def __init__(self, send):
        self.send = send

    def __call__(self, method, **params):
        request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
        reply = check("reply", json.loads(self.send(json.dumps(request))))
        if "error" in reply:
            raise Refused(reply["error"])
        check(f"{method}.params", params)
        return check(f"{method}.result", reply["result"])
