"""A game's content by id, and noticing where it turns up."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import Any

import attrs

from tabletop._internal.text import fold
from tabletop.dice import Rolled

Id = tuple[str, str]
"""A section of the rules, and a key in it."""


def sections(rules: Any) -> dict[str, Mapping[str, Any]]:
    """The parts of the rules that hold content by id."""
    names = attrs.fields_dict(type(rules)) if attrs.has(type(rules)) else {}
    found = {name: getattr(rules, name) for name in names}
    return {
        name: section
        for name, section in found.items()
        if isinstance(section, Mapping) and all(isinstance(key, str) for key in section)
    }


class Content:
    """Content turns up where a state, an action or an event holds its id or its name."""

    def __init__(self, rules: Any) -> None:
        self.ids: list[Id] = []
        self._by_name: dict[str, list[Id]] = defaultdict(list)
        self._by_text: dict[str, Sequence[Id]] = {}
        for section, entries in sections(rules).items():
            for id, entry in entries.items():
                self.ids.append((section, id))
                names = id, getattr(entry, "name", id), getattr(entry, "title", id)
                for name in {fold(name) for name in names if isinstance(name, str)}:
                    self._by_name[name].append((section, id))

    def within(self, value: Any, older: Any = None) -> set[Id]:
        """What a value holds, but for that in the parts which it shares with an older one."""
        texts = set[str]()
        _gather(value, older, texts)
        for text in texts.difference(self._by_text):
            self._by_text[text] = self._by_name.get(fold(text), ())
        return {id for text in texts for id in self._by_text[text]}

    def in_step(self, before: Any, action: Any, events: Sequence[object], after: Any) -> set[Id]:
        told = tuple(event for event in events if type(event) is not Rolled)
        return self.within((action, told, after), (None, None, before))


def _gather(value: Any, old: Any, texts: set[str]) -> None:
    if value is old or isinstance(value, int):
        return
    if isinstance(value, str):
        texts.add(value)
    elif isinstance(value, dict):
        earlier = old if isinstance(old, dict) else {}
        for key, item in value.items():
            if key not in earlier:
                _gather(key, None, texts)
            _gather(item, earlier.get(key), texts)
    elif isinstance(value, tuple | frozenset):
        for item, other in zip_longest(value, old if type(old) is type(value) else ()):
            _gather(item, other, texts)
    else:
        for field in getattr(type(value), "__attrs_attrs__", ()):
            _gather(getattr(value, field.name, None), getattr(old, field.name, None), texts)
