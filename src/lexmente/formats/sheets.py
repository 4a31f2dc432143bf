"""Read a table as people save it: any usual separator, a title above it, empty rows, or XLSX."""

import csv
import io
import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any, TextIO

from lexmente.domain.errors import InputError
from lexmente.formats.cells import unguard
from lexmente.formats.files import StrPath, extension, open_text, read_text
from lexmente.formats.jsonl import read_array, read_records

NumberedRows = Iterator[tuple[int, list[str]]]
Required = Collection[str | tuple[str, ...]]  # columns; a tuple stands for any one of its names

_SEPARATORS = "\t;,|"
_HEADER_WITHIN = 50  # rows
_JSON_OPENING = re.compile(r'\s*+(\[\s*+)?\{\s*+"')
_QUOTED_CELL = r'"(?:[^"\t]|""|(?!))*+"'
_ALL_QUOTES_ARE_QUOTING = re.compile(rf'(?:(?:{_QUOTED_CELL}|[^"\t\r\n]*+)(?:[\t\r\n]|\Z)|(?!))*+')
_SURE_SIGN_OF_QUOTING = re.compile(r'""|"\t"|(?:^|\t)"[^"\t\n]*\n|\A"', re.MULTILINE)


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
    """The table whose header is the first row that holds every `required` column."""
    return _find_sheet(path, layouts(path, table_text(path, encoding)), required)


def table_rows(
    path: StrPath, required: Required, encoding: str, problems: list[tuple[int, str]]
) -> Iterator[tuple[int, dict[str, Any]]]:
    """The rows of a sheet or the records of a JSON file, by line. Misfits go to `problems`."""
    if extension(path) in ("json", "jsonl", "ndjson"):
        with open_text(path, encoding) as stream:
            yield from _records(path, stream, is_array=extension(path) == "json")
        return
    text = table_text(path, encoding)
    if text and (opening := _JSON_OPENING.match(text)):  # a pipe has no extension to say so
        yield from _records(path, io.StringIO(text, newline=""), is_array=bool(opening[1]))
        return
    sheet = _find_sheet(path, layouts(path, text), required)
    problems += sheet.problems
    yield from sheet.rows


def _records(path: StrPath, stream: TextIO, is_array: bool) -> Iterator[tuple[int, dict[str, Any]]]:
    for line, record in (read_array if is_array else read_records)(stream, str(path)):
        yield line, {column_name(key): value for key, value in record.items()}


def _find_sheet(path: StrPath, readings: Iterable[NumberedRows], required: Required) -> Sheet:
    wanted = [(column,) if isinstance(column, str) else column for column in required]
    nearest: set[tuple[str, ...]] = set()
    for rows in readings:
        for number, cells in islice(rows, _HEADER_WITHIN):
            names = [column_name(cell) for cell in cells]
            found = {column for column in wanted if not set(column).isdisjoint(names)}
            if len(found) == len(required):
                return read_body(path, number, names, rows)
            nearest = max(nearest, found, key=len)
    missing = ", ".join(" or ".join(column) for column in wanted if column not in nearest)
    raise InputError(f"{path}: found no header with the column {missing}; add one above the rows")


def table_text(path: StrPath, encoding: str = "utf-8") -> str | None:
    """None for a workbook. Call it once: a pipe cannot be read again."""
    if extension(path) == "xlsx":
        return None
    if (kind := extension(path)) in ("ods", "xls", "parquet"):
        raise InputError(f"{path}: cannot read .{kind} files; save it as XLSX or CSV")
    text = read_text(path, encoding)
    if "\x00" in text[:1000]:
        raise InputError(f"{path}: not {encoding} text; name its encoding with --encoding")
    return text


def layouts(path: StrPath, text: str | None) -> Iterator[NumberedRows]:
    """The non-empty rows of `table_text` under each way of reading: by sheet, or by separator."""
    if text is None:
        from lexmente.formats.xlsx import read_workbook

        for sheet in read_workbook(path):
            yield _filled(enumerate(sheet, start=1))
        return
    opening = text[:10_000]
    for separator in sorted(_SEPARATORS, key=lambda mark: mark not in opening):
        yield _filled(_split(path, text, separator))


def read_body(path: StrPath, header_line: int, names: list[str], rows: NumberedRows) -> Sheet:
    """The rows under a header. A row that does not fit it is a problem, never a shifted row."""
    columns = [name for name in names if name]
    if len(set(columns)) < len(columns):
        twice = next(name for name in columns if columns.count(name) > 1)
        raise InputError(f"{path}, line {header_line}: two columns are named {twice}; rename one")
    body, problems = [], []
    for number, cells in rows:
        if any(cell.strip() for cell in cells[len(names) :]):
            cause = f"{len(cells)} cells under {len(names)} columns; quote cells with a separator"
            problems.append((number, cause))
        elif [column_name(cell) for cell in cells] != names:  # a header repeated by pasting
            padded = cells + [""] * (len(names) - len(cells))
            body.append((number, {n: cell for n, cell in zip(names, padded, strict=False) if n}))
    return Sheet(tuple(columns), body, problems)


def _filled(rows: Iterable[tuple[int, list[str]]]) -> NumberedRows:
    return ((number, cells) for number, cells in rows if any(cell.strip() for cell in cells))


def _split(path: StrPath, text: str, separator: str) -> NumberedRows:
    # In plain TSV a quotation mark is text; only a spreadsheet's TSV quotes its cells.
    quoted = separator != "\t" or (
        _SURE_SIGN_OF_QUOTING.search(text) and _ALL_QUOTES_ARE_QUOTING.fullmatch(text)
    )
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))  # a cell may hold a whole book
    ended = False

    def lines() -> Iterator[str]:
        nonlocal ended
        yield from io.StringIO(text, newline="")
        ended = True

    reader = csv.reader(
        lines(),
        delimiter=separator,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
    )
    number = 1
    try:
        for cells in reader:
            if ended and number < reader.line_num and separator in cells[-1]:
                raise csv.Error("one cell runs on to the end of the file")
            yield number, [unguard(cell) for cell in cells]
            number = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"{path}, line {number}: {error}; is a quotation mark open?") from None
