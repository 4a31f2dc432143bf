"""Read and write Excel workbooks. Text is always stored as text, never as a formula."""

import io
import math
import re
import warnings
import zipfile
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import datetime, time
from itertools import chain, islice
from typing import Any

from openpyxl import Workbook, load_workbook
from openpyxl.cell.cell import WriteOnlyCell
from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.styles import Alignment
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation

from lexmente.domain.errors import InputError
from lexmente.domain.places import SheetLine
from lexmente.formats.cells import NOT_XML, Menu, shown_width
from lexmente.formats.file_kinds import Input
from lexmente.formats.files import StrPath, blocks_of, replacing

Rows = list[tuple[int, list[str]]]

MENUS = "lexmente menus"  # the hidden worksheet that holds the options of the drop-down menus
_MOST_ROWS = 1_048_576
_MOST_CELLS = 50_000_000  # in a sheet that is read, counting the empty ones
_LONGEST_CELL = 32_767
_EXACT_DIGITS = 15  # a spreadsheet rounds any further ones
_LARGEST_UNPACKED = 500_000_000
_ROWS_MEASURED = 200
_NARROWEST, _WIDEST = 10, 70  # characters; longer text wraps
# Excel stores a carriage return as _x000D_, and an underscore that would be misread as _x005F_.
_ESCAPE = re.compile("_x(00[0-9A-Fa-f]{2})_")
_LIKE_AN_ESCAPE = re.compile("_(?=x[0-9A-Fa-f]{4}_)")


def write_workbook(path: StrPath, header: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet("lexmente")
    sheet.freeze_panes = "A2"
    rows = chain([header], rows)
    first = list(islice(rows, _ROWS_MEASURED))
    for number, column in enumerate(zip(*first, strict=True), start=1):
        longest = max(shown_width(str(value)) for value in column)
        width = min(max(longest, _NARROWEST), _WIDEST) + 2
        sheet.column_dimensions[get_column_letter(number)].width = width
    wrapped = Alignment(wrap_text=True)

    def cell(value: Any) -> Any:
        if isinstance(value, float) and math.isnan(value):
            return None
        if value in (math.inf, -math.inf) or (
            isinstance(value, int) and abs(value) >= 10**_EXACT_DIGITS
        ):
            value = str(value)
        if not isinstance(value, str):
            return value
        if len(value) > _LONGEST_CELL:
            raise InputError(f"{path}: a cell is too long for Excel; write CSV instead")
        text = WriteOnlyCell(sheet, _LIKE_AN_ESCAPE.sub("_x005F_", NOT_XML.sub(" ", value)))
        text.data_type = "s"
        if shown_width(value) > _WIDEST:
            text.alignment = wrapped
        return text if value else None

    menus: defaultdict[tuple[str, ...], list[str]] = defaultdict(list)
    with replacing(path) as draft:
        try:
            for number, row in enumerate(chain(first, rows), start=1):
                if number > _MOST_ROWS:
                    raise InputError(f"{path}: too many rows for Excel; write CSV instead")
                sheet.append([cell(value) for value in row])
                for place, value in enumerate(row, start=1):
                    if isinstance(value, Menu) and value.options:
                        menus[value.options].append(f"{get_column_letter(place)}{number}")
            if menus:
                _add_menus(workbook, sheet, menus, cell)
        finally:
            workbook.save(draft)  # also what releases openpyxl's temporary file


def _add_menus(
    workbook: Any,
    sheet: Any,
    menus: Mapping[tuple[str, ...], Sequence[str]],
    cell: Callable[[str], Any],
) -> None:
    """Give each list of options to its cells. A cell still takes whatever is typed in it."""
    listing, last = workbook.create_sheet(MENUS), 0
    listing.sheet_state = "hidden"
    for options, addresses in menus.items():
        for option in options:
            listing.append([cell(option)])
        first, last = last + 1, last + len(options)
        source = f"'{MENUS}'!$A${first}:$A${last}"
        menu = DataValidation("list", source, allow_blank=True, sqref=" ".join(addresses))
        sheet.data_validations.append(menu)


def read_workbook(source: Input) -> dict[str, Rows]:
    """The filled rows and columns of each filled sheet, as text, by the sheet's title.

    Where there are several sheets, the rows' numbers name their sheet when printed.
    """
    content = io.BytesIO()
    for block in blocks_of(source.stream.buffer):
        content.write(block)
        if content.tell() > _LARGEST_UNPACKED:
            raise InputError(f"{source.name}: over {_LARGEST_UNPACKED:,} bytes; split it")
    try:
        with zipfile.ZipFile(content) as archive:
            if sum(part.file_size for part in archive.infolist()) > _LARGEST_UNPACKED:
                raise InputError(
                    f"{source.name}: over {_LARGEST_UNPACKED:,} bytes unpacked; split it"
                )
        with warnings.catch_warnings(action="ignore"):  # about styles and menus that it drops
            workbook = load_workbook(content, read_only=True, data_only=True)
            tables = (sheet for sheet in workbook.worksheets if sheet.title != MENUS)
            sheets = {sheet.title: _rows(source.name, sheet) for sheet in tables}
    except InputError:
        raise
    except Exception as error:  # openpyxl meets damage with errors of every kind
        raise InputError(f"{source.name}: not an XLSX workbook ({error}); save it again") from None
    filled = {title: rows for title, rows in sheets.items() if rows}
    if len(filled) < 2:
        return filled
    return {
        title: [(SheetLine.of(position, title, number), cells) for number, cells in rows]
        for position, (title, rows) in enumerate(filled.items())
    }


def _rows(name: str, sheet: Any) -> Rows:
    sheet.reset_dimensions()  # some programs store a wrong size
    # openpyxl would pad a row to its last formatted cell, which may be the 16,384th.
    sheet._get_row = lambda cells, *_, **__: [ReadOnlyCell(sheet, **cell) for cell in cells]
    rows = []
    for number, row in enumerate(sheet.rows, start=1):
        cells = {cell.column: _text(cell) for cell in row if cell.value is not None}
        if any(map(str.strip, cells.values())):
            rows.append((number, cells))
    columns = sorted({column for _, cells in rows for column in cells})
    if len(rows) * len(columns) > _MOST_CELLS:
        raise InputError(f"{name}: sheet {sheet.title!r} has over {_MOST_CELLS:,} cells; split it")
    return [(number, [cells.get(column, "") for column in columns]) for number, cells in rows]


def _text(cell: Any) -> str:
    """A typed cell as one would write it in a CSV file."""
    match value := cell.value:
        case str():
            return _ESCAPE.sub(lambda found: chr(int(found[1], 16)), value)
        case bool():
            return str(value).lower()
        case datetime() if value.time() == time():
            return value.date().isoformat()
        case int() if re.fullmatch("00+", cell.number_format):  # a code such as 007
            return str(value).zfill(len(cell.number_format))
        case float():
            return f"{value:.{_EXACT_DIGITS}g}"
    return str(value)
