"""Text tables as Markdown or CSV, in forms that read back the same."""

import re
from collections.abc import Iterable

from tabletop._internal.spreadsheets import markdown_table, markdown_text, write_csv
from tabletop.tables.ranges import Range
from tabletop.tables.text_table import TextTable

_BY_COLUMN = "Roll for each column."


def to_markdown(tables: Iterable[TextTable]) -> str:
    return "\n".join(
        f"## {markdown_text(table.name)}\n\n"
        + (f"{_BY_COLUMN}\n\n" if table.by_column else "")
        + "\n".join([*markdown_table(_rows(table, "-")), ""])
        for table in tables
    )


def to_csv(tables: Iterable[TextTable]) -> str:
    """Ranges get an en dash, which a spreadsheet does not take for a date."""
    return "\n".join(
        write_csv([[table.name], *([[_BY_COLUMN]] if table.by_column else []), *_rows(table, "–")])
        for table in tables
    )


def _rows(table: TextTable, dash: str) -> list[list[str]]:
    dice = table.table.dice
    header = dice if re.fullmatch(r"\d*d\d+", dice) else f"dice: {dice}"
    body = [[_span(span, dash), *row] for span, row in table.table.rows]
    return [[header, *table.columns], *body]


def _span(span: Range, dash: str) -> str:
    return re.sub(r"(?<=\d)-(?=.)", dash, str(span))
