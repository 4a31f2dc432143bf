"""Split the text of a CSV or TSV file into rows of cells."""

import csv
import io
import re
from collections.abc import Iterator

from lexmente.formats.cells import unguard

# Each filled row with the line that it starts on. None stands for a row with broken quoting.
NumberedRows = Iterator[tuple[int, list[str] | None]]

BROKEN_QUOTING = (
    "a quotation mark opens a cell and does not close it; put the whole cell in quotation marks, "
    "and double those within it"
)
_QUOTED_CELL = r'"(?:[^"\t]|""|(?!))*+"'
_ALL_QUOTES_ARE_QUOTING = re.compile(rf'(?:(?:{_QUOTED_CELL}|[^"\t\r\n]*+)(?:[\t\r\n]|\Z)|(?!))*+')
_SURE_SIGN_OF_QUOTING = re.compile(r'""|"\t"|(?:^|\t)"[^"\t\n]*\n|\A"', re.MULTILINE)


def split_rows(text: str, separator: str) -> NumberedRows:
    # In plain TSV a quotation mark is text; only a spreadsheet's TSV quotes its cells.
    quoted = separator != "\t" or (
        _SURE_SIGN_OF_QUOTING.search(text) and _ALL_QUOTES_ARE_QUOTING.fullmatch(text)
    )
    first_line = re.split("[\r\n]", text[:10_000], maxsplit=1)[0]
    is_spaced = first_line.count(separator) == first_line.count(separator + " ") > 0
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))  # a cell may hold a whole book
    reader = csv.reader(
        io.StringIO(text, newline=""),
        delimiter=separator,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        strict=True,
        skipinitialspace=is_spaced,
    )
    while True:
        number = reader.line_num + 1
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error:
            yield number, None
            continue
        if reader.line_num > number and _holds_rows(cells, separator):
            yield number, None
        elif any(cell.strip() for cell in cells):
            yield number, [unguard(cell) for cell in cells]


def _holds_rows(cells: list[str], separator: str) -> bool:
    """Whether each line of a record is a whole row, as when two stray quotation marks pair up.

    In a text of several lines, a comma has a space after it, or parts that are unlike the cells.
    """
    texts = [place for place, cell in enumerate(cells) if "\n" in cell or "\r" in cell]

    def outline(row: list[str]) -> list[tuple[bool, ...]]:
        others = (cell for place, cell in enumerate(row) if place not in texts)
        return [(bool(cell), cell.isdigit(), " " in cell) for cell in others]

    lines = filter(None, separator.join(cells).splitlines())
    return len(cells) > len(texts) and all(
        outline(re.split(re.escape(separator) + "(?! )", line)) == outline(cells)
        and re.search(r"\w \w\w", line)
        for line in lines
    )
