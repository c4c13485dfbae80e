"""The command `table`."""

from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from attrs import evolve
from typer import Argument, Option

from tabletop._internal.text import quote
from tabletop.cli.options import AsJson, Seed, Values, variables
from tabletop.cli.screen import Screen, print_json
from tabletop.dice import Roller
from tabletop.dice.sources import seeded_or_random
from tabletop.errors import FileError, InvalidValue, UnknownName

if TYPE_CHECKING:
    from tabletop.tables import Result, TableSet, TextTable

MAX_ROLLS = 10_000


class Format(StrEnum):
    markdown = "markdown"
    csv = "csv"


def table(
    file: Annotated[
        Path,
        Argument(
            metavar="FILE",
            help="Markdown, CSV, .xlsx, a list, HTML, Foundry or Datasworn; or a folder of them.",
        ),
    ],
    more: Annotated[
        list[Path] | None, Argument(metavar="[FILE]...", help="Others, to read as one set.")
    ] = None,
    odds: Annotated[bool, Option("--odds", help="List each row's chance.")] = False,
    name: Annotated[str | None, Option("--name", help="Only this table.")] = None,
    column: Annotated[str, Option("--column", help="Only this column.")] = "",
    seed: Seed = None,
    count: Annotated[int, Option("-n", min=1, max=MAX_ROLLS, help="Rolls on each table.")] = 1,
    unique: Annotated[bool, Option("--unique", help="Never the same row twice.")] = False,
    modifier: Annotated[int, Option("--modifier", help="Add this to the dice.")] = 0,
    by_column: Annotated[
        bool | None,
        Option("--by-column/--by-row", help="Roll for each column, or once for the whole row."),
    ] = None,
    var: Values = None,
    to: Annotated[Format | None, Option("--to", help="Print the tables in this format.")] = None,
    as_json: AsJson = False,
) -> None:
    """Roll on a file's tables, list their odds, or convert them."""
    from tabletop.tables import read_tables, to_csv, to_markdown

    if to and (odds or as_json or column or modifier or unique or count > 1):
        raise InvalidValue("--to prints whole tables: it does not roll them or list their odds.")
    files = [file, *(more or ())]
    tables = read_tables(files, variables=variables(var))
    chosen = list(tables) if name is None else [tables[name]]
    if by_column is not None:
        chosen = [evolve(one, by_column=by_column and len(one.columns) > 1) for one in chosen]
    errors = Screen(stderr=True)
    for problem in tables.problems:
        errors.say(problem, "yellow")
    if tables.steps and name is None:
        names = ", ".join(quote(one.name) for one in tables.steps[:5])
        if len(tables.steps) > 5:
            names += f" and {len(tables.steps) - 5:,} more"
        errors.say(f"Taken for steps, and left out unless --name asks: {names}.", "dim")
    if to:
        _need(chosen, files)
        Screen().say((to_csv if to is Format.csv else to_markdown)(chosen).removesuffix("\n"))
        return
    roller = Roller(seeded_or_random(seed))
    reports = []
    for one in chosen:
        try:
            if odds:
                reports += _all_odds(one, modifier, column)
                continue
            report = _odds(evolve(one, by_column=False), modifier, column)
            report["by_column"] = one.by_column
            report["results"] = [
                {"range": result.row, "text": str(result), "cells": result.cells}
                for result in _roll(tables, one, roller, count, unique, modifier, column)
            ]
            reports.append(report)
        except (InvalidValue, UnknownName) as error:
            if len(chosen) == 1:
                raise
            errors.say(str(error), "yellow")
    _need(reports, files)
    if as_json:
        print_json(reports)
    else:
        (_show_odds if odds else _show_rolls)(reports)


def _need(usable: Sequence[object], files: Sequence[Path]) -> None:
    if not usable:
        has = "has" if len(files) == 1 else "have"
        raise FileError(f"{', '.join(map(str, files))} {has} no table that can be used.")


def _all_odds(table: "TextTable", modifier: int, column: str) -> list[dict[str, Any]]:
    """Where columns rolled apart make too many combinations, each is listed as a table."""
    from tabletop.tables.text_table import MAX_COMBINATIONS

    combinations = len(table.table.rows) ** len(table.columns)
    if column or not table.by_column or combinations <= MAX_COMBINATIONS:
        return [_odds(table, modifier, column)]
    return [
        _odds(table, modifier, each) | {"name": f"{table.name}, {each}"} for each in table.columns
    ]


def _odds(table: "TextTable", modifier: int, column: str) -> dict[str, Any]:
    rows = [
        {
            "range": str(row.row),
            "text": row.text,
            "cells": row.cells,
            "chance": float(row.chance),
            "exact": str(row.chance),
        }
        for row in table.odds(modifier, column)
    ]
    columns = [table.columns[place] for place in table.places(column)]
    return {
        "name": table.name,
        "dice": table.table.dice,
        "by_column": table.by_column and not column,
        "columns": columns,
        "rows": rows,
    }


def _roll(
    tables: "TableSet",
    table: "TextTable",
    roller: Roller,
    count: int,
    unique: bool,
    modifier: int,
    column: str,
) -> Sequence["Result"]:
    name, apart = table.name, table.by_column
    if unique:
        return tables.draw(name, count, roller, modifier, column, by_column=apart)
    return [tables.roll(name, roller, modifier, column, by_column=apart) for _ in range(count)]


def _show_odds(reports: Sequence[dict[str, Any]]) -> None:
    screen = Screen()
    for place, report in enumerate(reports):
        if place:
            screen.say()
        apart = " for each column" if report["by_column"] else ""
        screen.say(f"{report['name']}: {report['dice']}{apart}", "bold")
        screen.table(
            (f"  {row['range']}", f"{row['chance']:7.2%}", row["exact"], row["text"])
            for row in report["rows"]
        )


def _show_rolls(reports: Sequence[dict[str, Any]]) -> None:
    screen = Screen()
    for report in reports:
        for result in report["results"]:
            screen.say(f"{report['name']}: {result['text']}".replace("\n", "\n  "))
