"""From files, or a text, to a TableSet."""

import os
import re
from collections.abc import Iterable
from importlib import import_module
from io import BytesIO
from itertools import islice
from pathlib import Path

from tabletop._internal.files import StrPath, decoded, read_text
from tabletop._internal.spreadsheets import unfenced
from tabletop._internal.text import quote, suggest
from tabletop.errors import FileError, InvalidValue, MissingExtra
from tabletop.tables import folders
from tabletop.tables.building import build
from tabletop.tables.drafts import (
    MAX_TABLES,
    Draft,
    NoTable,
    Source,
    Variables,
    check_cells,
    check_count,
)
from tabletop.tables.table_set import TableSet

MAX_JSON = 10_000_000
MAX_OTHER = 1_000_000

_READERS = {
    "markdown": ("markdown", "read"),
    "html": ("html", "read"),
    "csv": ("delimited", "read"),
    "list": ("pages", "read"),
    "json": ("data", "read_json"),
    "yaml": ("data", "read_yaml"),
}
_SUFFIXES = {
    **{f".{name}": name for name in (*_READERS, "xlsx")},
    ".md": "markdown",
    ".htm": "html",
    ".tsv": "csv",
    ".yml": "yaml",
    ".xlsm": "xlsx",
}
_GUESSED = (".txt", ".db")
_OTHER_WORKBOOKS = (".xls", ".ods", ".numbers")


def read_tables(
    path: StrPath | Iterable[StrPath],
    format: str | None = None,
    *,
    variables: Variables | None = None,
) -> TableSet:
    """Every table in a file, in a folder, or in several of either, with links between them.

    A faulty table is left out and reported in `problems`, as is a faulty file among several.
    `variables` has a number or dice for each `@name` in a formula.
    """
    paths = [path] if isinstance(path, str | os.PathLike) else list(path)
    try:
        if len(paths) == 1 and not folders.is_folder(paths[0]):
            return build([_source(Path(paths[0]), str(paths[0]), format)], variables or {})
        return _read_many(paths, format, variables or {})
    except InvalidValue as error:
        raise FileError(f"{', '.join(map(str, paths)) or 'No file'}: {error}") from error


def parse_tables(
    text: str,
    format: str | None = None,
    name: str = "Table",
    *,
    variables: Variables | None = None,
) -> TableSet:
    """As `read_tables`, from text. `name` is for a table that has none."""
    return build([Source(name, _drafts(text, format))], variables or {})


def parse_bytes(raw: bytes, format: str | None, filename: str) -> TableSet:
    """As `read_tables`, from a file's bytes. Its name is only read as text."""
    return build([_source(Path(filename), filename, format, raw)], {})


def _read_many(paths: list[StrPath], format: str | None, variables: Variables) -> TableSet:
    files, unread = folders.listed(paths, {*_SUFFIXES, *_GUESSED, *_OTHER_WORKBOOKS})
    sources: list[Source] = []
    tables = cells = 0
    for file in files:
        try:
            source = _source(file.path, file.shown, format)
        except (InvalidValue, MissingExtra) as error:
            if file.was_named or not isinstance(error, NoTable):
                unread.append(f"{file.shown}: {error}")
            continue
        except FileError as error:
            unread.append(str(error))
            continue
        if not file.was_named and file.path.suffix.lower() == ".md":
            source.drafts = [draft for draft in source.drafts if not draft.is_bare]
        sources += [source] if source.drafts else []
        tables += len(source.drafts)
        cells += sum(len(draft.rows) * len(draft.columns) for draft in source.drafts)
        check_count(tables)
        check_cells(cells)
    if not sources:
        raise InvalidValue(" ".join(["No table was found.", *unread[:5]]))
    return build(sources, variables, unread, are_many=True)


def _source(file: Path, shown: str, format: str | None, raw: bytes | None = None) -> Source:
    suffix = file.suffix.lower()
    if not format and suffix in _OTHER_WORKBOOKS:
        raise InvalidValue("This kind of workbook is not read: save it as .xlsx or CSV.")
    format = format or _SUFFIXES.get(suffix)
    if format == "xlsx":
        from tabletop.tables.formats import workbook

        drafts = workbook.read(file if raw is None else BytesIO(raw))
        return Source(file.stem, _limited(drafts, format), shown)
    text = read_text(file, MAX_JSON) if raw is None else decoded(raw, shown, MAX_JSON)
    return Source(file.stem, _drafts(text, format), shown)


def _drafts(text: str, format: str | None) -> list[Draft]:
    text = unfenced(text)
    format = format or _guess(text[:100_000])
    if format == "xlsx":
        raise InvalidValue("A workbook is not text: give its file to read_tables.")
    if format not in _READERS:
        raise InvalidValue(f"{quote(format)} is not a format. {suggest(format, _READERS)}")
    if len(text) > (limit := MAX_JSON if format == "json" else MAX_OTHER):
        raise InvalidValue(f"This is too large: the limit for {format} is {limit:,} characters.")
    module, function = _READERS[format]
    read = getattr(import_module(f"tabletop.tables.formats.{module}"), function)
    return _limited(read(text), format)


def _limited(found: Iterable[Draft], format: str) -> list[Draft]:
    drafts = list(islice(found, MAX_TABLES + 1))
    check_count(len(drafts))
    if not drafts:
        message = f"No table was found, reading this as {format}."
        if format in ("markdown", "html", "list"):
            message += " A list needs numbers, or a title with its dice, as in `Fish (d6)`."
        raise NoTable(message)
    return drafts


def _guess(text: str) -> str:
    lines = [line.strip(" ") for line in text.split("\n") if line.strip()]
    if re.match(r'\s*(\[\s*)?\{\s*"', text):
        return "json"
    if any("|" in line and "-" in line and not line.strip("|-: ") for line in lines):
        return "markdown"
    if re.search(r"<(table|ol)\b", text, re.I):
        return "html"
    if not {"results:", "rows:", "oracles:"}.isdisjoint(lines):
        return "yaml"
    fields = sum("\t" in line or bool(re.match(r'[^\s,;]{1,20}[,;]|"', line)) for line in lines)
    return "csv" if fields * 2 > len(lines) else "list"
