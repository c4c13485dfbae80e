"""The sheets of an .xlsx workbook, as the text that their cells show."""

import re
import warnings
from collections.abc import Iterator
from datetime import date, time, timedelta
from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from tabletop._internal.text import quote
from tabletop.errors import FileError, InvalidValue, MissingExtra, TabletopError
from tabletop.tables.drafts import (
    MAX_CELLS,
    MAX_COLUMNS,
    Draft,
    NoTable,
    check_cells,
    check_characters,
    check_count,
)
from tabletop.tables.formats import delimited
from tabletop.tables.formats.labels import is_label

try:
    from openpyxl import load_workbook
    from openpyxl.utils import range_boundaries
except ImportError as error:
    raise MissingExtra("openpyxl", "xlsx") from error

MAX_PARTS = 2_000
MAX_BYTES = 10_000_000
MAX_STYLES = 500_000
MAX_PICTURES = 50_000_000
MAX_ELEMENTS = 600_000

_MERGED = re.compile(rb"mergeCell ref=\"([A-Z]{1,3}\d{1,7}:[A-Z]{1,3}\d{1,7})\"")
# A formula that no spreadsheet has worked out, in a cell that claims no type of result.
_UNSOLVED = re.compile(
    rb"<c r=\"(\w+)\"(?: s=\"\d+\")?><f(?:[^<>]*>[^<]*</f>|[^<>]*/>)(?:<v ?/>|<v></v>)?</c>"
)
_DEFAULT_NAME = re.compile(r"(?:Sheet|Tabelle|Feuil|Hoja|Foglio|Blad|Planilha) ?\d*")

Grid = list[list[str]]


def read(path: Path | BytesIO) -> Iterator[Draft]:
    sheets = _sheets(path)
    unread = []
    is_found = False
    for title, (grid, unsolved) in sheets.items():
        if unsolved:
            fault = f"The formula in {unsolved} has no value: open the workbook and save it."
            is_found = True
            yield Draft(title, faults=[(0, fault)])
            continue
        try:
            drafts = delimited.tables_in(grid)
        except NoTable as error:
            # A sheet of notes is no fault, but one with rows and columns may be meant as a table.
            if sum(sum(map(bool, line)) > 1 for line in grid) > 2:
                unread.append(Draft(title, faults=[(0, str(error))]))
            continue
        is_found = True
        for draft in drafts:
            if not _DEFAULT_NAME.fullmatch(title):
                draft.name, draft.group = draft.name or title, draft.group or title
                draft.aliases += [title] if len(drafts) == 1 else []
            elif len(sheets) > 1:
                draft.name = draft.name or next(iter(draft.aliases), title)
            yield draft
    if unread and not is_found:
        raise NoTable(unread[0].faults[0][1])
    yield from unread


def _sheets(path: Path | BytesIO) -> dict[str, tuple[Grid, str]]:
    """The cells of each sheet that has any, and the first formula in it that has no value."""
    try:
        file = path.open("rb") if isinstance(path, Path) else path
    except (OSError, ValueError) as error:
        cause = str(getattr(error, "strerror", None) or error).lower()
        raise FileError(f"Cannot read {path}: {cause}.") from error
    try:
        with file, ZipFile(file) as archive, warnings.catch_warnings(action="ignore"):
            _check(archive)
            book = load_workbook(file, read_only=True, data_only=True, keep_links=False)
            return dict(_grids(book.worksheets, archive))
    except TabletopError:
        raise
    except Exception as error:  # openpyxl lets out whatever a damaged part makes it raise.
        raise InvalidValue(
            f"This is not an .xlsx workbook, or is damaged or locked: {quote(str(error))}"
        ) from None


def _check(archive: ZipFile) -> None:
    """Refuse by the sizes in the archive's index, which unpacking never goes past."""
    parts = archive.infolist()
    _within(len(parts), MAX_PARTS, "parts")
    size = pictures = elements = 0
    for part in parts:
        with archive.open(part) as content:
            if content.read(4).startswith((b"\x89PNG", b"\xff\xd8", b"GIF8")):
                _within(pictures := pictures + part.file_size, MAX_PICTURES, "bytes of pictures")
                continue
            _within(size := size + part.file_size, MAX_BYTES, "unpacked bytes")
            if part.filename == "xl/styles.xml":
                _within(part.file_size, MAX_STYLES, "unpacked bytes of styles")
            xml = content.read()
        elements += xml.count(b"<") - xml.count(b"</")
        _within(elements, MAX_ELEMENTS, "XML elements")


def _within(amount: int, limit: int, what: str) -> None:
    if amount > limit:
        raise InvalidValue(f"This is too large: the limit is {limit:,} {what}.")


def _grids(sheets: list[Any], archive: ZipFile) -> Iterator[tuple[str, tuple[Grid, str]]]:
    check_count(len(sheets))
    walked = characters = 0
    for sheet in sheets:
        # A sheet's own account of its size is often wrong.
        sheet.reset_dimensions()
        rows: dict[int, list[str]] = {}
        for number, row in enumerate(sheet.iter_rows(), 1):
            walked += len(row) + 1
            if walked > 4 * MAX_CELLS:
                check_cells(walked)
            if any(line := [_shown(cell) for cell in row]):
                rows[number] = line
        xml = archive.read(sheet._worksheet_path)
        for merged in _MERGED.findall(xml):
            walked += _spread(rows, merged.decode())
            if walked > 4 * MAX_CELLS:
                check_cells(walked)
        characters += sum(len(cell) for line in rows.values() for cell in line)
        check_characters(characters)
        unsolved = _UNSOLVED.search(xml)
        if rows or unsolved:
            yield sheet.title, (list(rows.values()), unsolved[1].decode() if unsolved else "")


def _spread(rows: dict[int, list[str]], merged: str) -> int:
    """Repeat a result that is merged down several rows, and say how many cells that took."""
    left, top, _, bottom = (bound or 1 for bound in range_boundaries(merged))
    first = rows.get(top, [])
    # A row's numbers are not repeated: the rows that they span run on as one.
    if len(first) < left or (is_label(first[left - 1]) and not _has_label(first[: left - 1])):
        return 1
    for number in range(top + 1, bottom + 1):
        if _has_label(line := rows.get(number, [])):
            line += [""] * (left - len(line))
            line[left - 1] = first[left - 1]
    return max(1, bottom - top) * left


def _has_label(line: list[str]) -> bool:
    return any(map(is_label, line[:MAX_COLUMNS]))


def _shown(cell: Any) -> str:
    value = cell.value
    if value is None or isinstance(value, str):
        return value or ""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, date | time | timedelta):
        return str(value).removesuffix(" 00:00:00")
    if cell.number_format.endswith("%"):
        return f"{value * 100:.10g}%"
    return f"{value:.15g}".zfill(len(cell.number_format) * (set(cell.number_format) == {"0"}))
