"""Read the headwords of a word list or of a table with a column of headwords."""

import re
from itertools import islice

from lexmente.domain.errors import BadRowsError, InputError
from lexmente.formats.files import StrPath, extension
from lexmente.formats.sheets import Sheet, column_name, layouts, read_body, read_sheet, table_text

_HEADWORD_COLUMNS = (
    *("lemma", "headword", "word", "adverb", "entry", "form"),
    *("lema", "palavra", "verbete", "entrada", "advérbio", "forma"),
)


def read_word_list(path: StrPath, encoding: str = "utf-8", column: str | None = None) -> list[str]:
    """The `column` named, else one with a usual name, else the first one that holds adverbs."""
    if column is not None:
        name = column_name(column)
        return _column(path, read_sheet(path, [name], encoding), name)
    text = table_text(path, encoding)
    if text is not None and extension(path) not in ("csv", "tsv"):
        filled = [line for line in text.splitlines() if line.strip() and not line.startswith("#")]
        has_header = bool(filled) and column_name(filled[0]) in _HEADWORD_COLUMNS[:3]
        if not any(re.search("[\t;,|]", line) for line in filled[:50]):
            return filled[has_header:]
    return _from_table(path, text)


def _from_table(path: StrPath, text: str | None) -> list[str]:
    for rows in layouts(path, text):
        for number, cells in islice(rows, 5):
            names = [column_name(cell) for cell in cells]
            if known := [name for name in _HEADWORD_COLUMNS if name in names]:
                return _column(path, read_body(path, number, names, rows), known[0])
    table = [cells for _, cells in next(layouts(path, text), iter(()))]
    width = max(map(len, table), default=1)
    with_adverbs = [
        position
        for position in range(width)
        if any(re.fullmatch(r"(?i)\s*\w+mente\s*", c[position]) for c in table if position < len(c))
    ]
    if width > 1 and with_adverbs[:1] != [0] and len(with_adverbs) != 1:
        raise InputError(f"{path}: cannot tell which column has the headwords; use --column")
    position = with_adverbs[0] if with_adverbs else 0
    return [cells[position] for cells in table if position < len(cells)]


def _column(path: StrPath, sheet: Sheet, name: str) -> list[str]:
    if sheet.problems:
        raise BadRowsError(str(path), sheet.problems)
    return [row[name] for _, row in sheet.rows]
