"""Read a table as people save it: any usual separator, a title above it, empty rows, or XLSX."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

from lexmente.domain.errors import InputError
from lexmente.formats.delimited import BROKEN_QUOTING, NumberedRows, split_rows
from lexmente.formats.file_kinds import Input, open_input
from lexmente.formats.files import StrPath
from lexmente.formats.jsonl import JSON_KINDS, read_objects
from lexmente.formats.notices import notify
from lexmente.formats.openings import SEPARATORS

Required = Collection[str | tuple[str, ...]]  # columns; a tuple stands for any one of its names

# A table under a title may look like prose, and one of short cells like a vertical file.
TABLE_KINDS = ("csv", "xlsx", "text", "vertical")
_HEADER_WITHIN = 50  # rows


class NoHeaderError(InputError):
    """A table lacks a column that is needed."""


@dataclass(frozen=True, slots=True)
class Sheet:
    """Column names are in lower case; each row comes with the line that it starts on.

    `problems` are the lines that do not fit the header, for the caller to report with its own.
    """

    columns: tuple[str, ...]
    rows: list[tuple[int, dict[str, str]]]
    problems: list[tuple[int, str]]


def column_name(cell: str) -> str:
    return re.sub(r"[\s-]+", "_", cell.strip().lower())


def read_sheet(path: StrPath, required: Required, encoding: str = "utf-8") -> Sheet:
    """The table whose header is the first row that holds every `required` column.

    A workbook gives the rows of all the sheets that have such a header.
    """
    with open_input(path, encoding) as source:
        return sheet_in(source, required)


def table_rows(
    path: StrPath, required: Required, encoding: str, problems: list[tuple[int, str]]
) -> Iterator[tuple[int, dict[str, Any]]]:
    """The rows of a sheet or the records of a JSON file, by line. Misfits go to `problems`."""
    with open_input(path, encoding) as source:
        if source.kind in JSON_KINDS:
            for line, record in read_objects(source):
                yield line, {column_name(key): value for key, value in record.items()}
            return
        sheet = sheet_in(source, required)
    problems += sheet.problems
    yield from sheet.rows


def sheet_in(source: Input, required: Required) -> Sheet:
    """As `read_sheet`, for a file that is open."""
    if source.kind not in TABLE_KINDS:
        raise source.refusal("a table that can be read", "save it as XLSX or CSV")
    if source.kind == "xlsx":
        return _joined_sheets(source, required)
    return _find_sheet(source.name, by_separator(source.whole()), required)


def by_separator(text: str) -> Iterator[NumberedRows]:
    """The rows under each separator that the text may have."""
    opening = text[:10_000]
    return (split_rows(text, mark) for mark in sorted(SEPARATORS, key=lambda m: m not in opening))


def read_body(name: str, header_line: int, names: list[str], rows: NumberedRows) -> Sheet:
    """The rows under a header. A row that does not fit it is a problem, never a shifted row."""
    columns = [column for column in names if column]
    if len(set(columns)) < len(columns):
        twice = next(column for column in columns if columns.count(column) > 1)
        raise InputError(f"{name}, line {header_line}: two columns are named {twice}; rename one")
    body, problems = [], []
    for number, cells in rows:
        if cells is None:
            problems.append((number, BROKEN_QUOTING))
        elif any(cell.strip() for cell in cells[len(names) :]):
            cause = f"{len(cells)} cells under {len(names)} columns; quote cells with a separator"
            problems.append((number, cause))
        elif [column_name(cell) for cell in cells] != names:  # a header repeated by pasting
            padded = cells + [""] * (len(names) - len(cells))
            body.append((number, {n: cell for n, cell in zip(names, padded, strict=False) if n}))
    return Sheet(tuple(columns), body, problems)


def _find_sheet(name: str, readings: Iterable[NumberedRows], required: Required) -> Sheet:
    wanted = [(column,) if isinstance(column, str) else column for column in required]
    nearest: set[tuple[str, ...]] = set()
    for rows in readings:
        for number, cells in islice(rows, _HEADER_WITHIN):
            names = [column_name(cell) for cell in cells or ()]
            found = {column for column in wanted if not set(column).isdisjoint(names)}
            if len(found) == len(required):
                return read_body(name, number, names, rows)
            nearest = max(nearest, found, key=len)
    missing = ", ".join(" or ".join(column) for column in wanted if column not in nearest)
    raise NoHeaderError(
        f"{name}: found no header with the column {missing}; add one above the rows"
    )


def _joined_sheets(source: Input, required: Required) -> Sheet:
    """A sheet without the header is refused if it looks like data, else skipped with a notice."""
    from lexmente.formats.xlsx import read_workbook

    workbook = read_workbook(source)
    sheets, headless = [], {}
    for title, rows in workbook.items():
        try:
            sheets.append(_find_sheet(source.name, [iter(rows)], required))
        except NoHeaderError:
            headless[title] = rows
    if not sheets:  # this raises the error of the sheet that comes nearest
        return _find_sheet(source.name, map(iter, workbook.values()), required)
    columns = tuple(dict.fromkeys(column for sheet in sheets for column in sheet.columns))
    for title, rows in headless.items():
        if _continues(sheets[0].columns, [cells for _, cells in rows]):
            raise InputError(
                f"{source.name}: sheet {title!r} has rows but not the header of the others "
                f"({', '.join(columns)}); add the header, or move the sheet to another workbook"
            )
        notify(f"{source.name}: sheet {title!r} was not read, as it lacks the table's header.")
    return Sheet(
        columns,
        [row for sheet in sheets for row in sheet.rows],
        [problem for sheet in sheets for problem in sheet.problems],
    )


def _continues(columns: tuple[str, ...], rows: list[list[str]]) -> bool:
    """Whether a sheet is as wide as the table, or has most of its header. Notes have neither."""
    shared = max(len({*map(column_name, cells)} & {*columns}) for cells in rows[:_HEADER_WITHIN])
    return 1 < len(columns) == max(map(len, rows)) or shared > len(columns) / 2
