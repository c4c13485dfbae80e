"""Results as plain data, and as CSV."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import attrs
import numpy as np

from tabletop._internal.files import StrPath, write_text
from tabletop._internal.spreadsheets import write_csv


def plain(value: Any) -> Any:
    """Fit for JSON. A key that is a tuple becomes its parts, with a colon between."""
    if attrs.has(type(value)):
        return {name: plain(getattr(value, name)) for name in attrs.fields_dict(type(value))}
    if isinstance(value, Mapping):
        return {_key(key): plain(item) for key, item in value.items()}
    if isinstance(value, np.ndarray):
        return value.tolist()
    if isinstance(value, tuple | list):
        return type(value)(map(plain, value)) if type(value) is tuple else list(map(plain, value))
    return value if isinstance(value, str | int | float | None) else str(value)


def _key(key: object) -> str:
    return ": ".join(map(str, key)) if isinstance(key, tuple) else str(key)


def by_game(columns: Mapping[str, Any], constant: Mapping[str, Any]) -> Iterable[dict[str, Any]]:
    for row in zip(*(column.tolist() for column in columns.values()), strict=True):
        yield {**constant, **dict(zip(columns, row, strict=True))}


def save_csv(path: StrPath, rows: Iterable[Mapping[str, Any]]) -> None:
    table = list(rows)
    names = list(dict.fromkeys(name for row in table for name in row))
    cells: list[Sequence[Any]] = [[_cell(row.get(name)) for name in names] for row in table]
    write_text(path, write_csv([names, *cells]))


def _cell(value: Any) -> Any:
    if isinstance(value, float):
        return int(value) if value.is_integer() else value
    return "" if value is None else value if isinstance(value, int) else str(value)


def with_interval(name: str, estimate: Any) -> dict[str, float]:
    return {name: estimate.value, f"{name} low": estimate.low, f"{name} high": estimate.high}
