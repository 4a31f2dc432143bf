"""Read and write Excel workbooks. Text is always stored as text, never as a formula."""

import gzip
import io
import zipfile
from collections.abc import Iterable, Sequence
from itertools import chain, islice
from typing import Any

from openpyxl import Workbook, load_workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, WriteOnlyCell
from openpyxl.styles import Alignment
from openpyxl.utils import get_column_letter

from lexmente.domain.errors import InputError
from lexmente.formats.cells import shown_width
from lexmente.formats.files import StrPath, is_gzip, replacing

_MOST_ROWS = 1_048_576
_LONGEST_CELL = 32_767
_LARGEST_UNPACKED = 500_000_000
_ROWS_MEASURED = 200
_NARROWEST, _WIDEST = 10, 70  # characters; longer text wraps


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
        if not isinstance(value, str):
            return value
        if len(value) > _LONGEST_CELL:
            raise InputError(f"{path}: a cell is too long for Excel; write CSV instead")
        text = WriteOnlyCell(sheet, ILLEGAL_CHARACTERS_RE.sub(" ", value))
        text.data_type = "s"
        if shown_width(value) > _WIDEST:
            text.alignment = wrapped
        return text if value else None

    with replacing(path) as draft:
        try:
            for number, row in enumerate(chain(first, rows), start=1):
                if number > _MOST_ROWS:
                    raise InputError(f"{path}: too many rows for Excel; write CSV instead")
                sheet.append([cell(value) for value in row])
        finally:
            workbook.save(draft)  # also what releases openpyxl's temporary file


def read_workbook(path: StrPath) -> list[list[list[str]]]:
    """The cells of each sheet, as text."""
    try:
        with (gzip.open if is_gzip(path) else open)(path, "rb") as file:
            content = io.BytesIO(file.read(_LARGEST_UNPACKED))
        with zipfile.ZipFile(content) as archive:
            if sum(part.file_size for part in archive.infolist()) > _LARGEST_UNPACKED:
                raise InputError(f"{path}: over {_LARGEST_UNPACKED:,} bytes unpacked; split it")
        workbook = load_workbook(content, read_only=True, data_only=True)
        for sheet in workbook.worksheets:
            sheet.reset_dimensions()  # some programs store a wrong size
        return [
            [["" if value is None else str(value) for value in row] for row in sheet.values]
            for sheet in workbook.worksheets
        ]
    except InputError:
        raise
    except OSError as error:
        raise InputError(f"{path}: {error.strerror or error}; give a readable workbook") from None
    except Exception as error:  # openpyxl meets damage with errors of every kind
        raise InputError(f"{path}: not an XLSX workbook ({error}); save it again") from None
