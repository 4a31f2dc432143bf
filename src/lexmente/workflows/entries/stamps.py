"""Stamp an exported row of entries, so as to tell later which of its cells were edited.

A stamp is a mark for the whole row, one for its sense, and one for each field and judged test.
Sheets outlive releases, so the way that a mark is made must not change.
"""

import json
from collections.abc import Mapping

from lexmente.domain.instances import text_hash
from lexmente.domain.lexicon import ENTRY_FIELDS, JUDGMENTS, SENSE_FIELDS
from lexmente.formats.rows import one_line

TEST_PREFIX = "test_"
UNSTAMPED_COLUMNS = ("provenance", "edited", "stamp")  # they describe a row, and set nothing
_FIELDS = (*ENTRY_FIELDS, *SENSE_FIELDS)


def stamp(row: Mapping[str, str]) -> str:
    marked = (c for c in row if c in _FIELDS or (c.startswith(TEST_PREFIX) and row[c]))
    cells = (_cell_mark(row, column, row[column]) for column in marked)
    return "-".join([_row_mark(row), _mark(row["sense"]), *cells])


def is_untouched(row: Mapping[str, str]) -> bool:
    return row.get("stamp", "").split("-")[0] == _row_mark(row)


def without_untouched_cells(row: Mapping[str, str]) -> dict[str, str]:
    marks = row.get("stamp", "").split("-")
    is_of_this_sense = _mark(row.get("sense", "")) in marks

    def is_as_exported(column: str, cell: str) -> bool:
        if column.startswith(TEST_PREFIX) and not cell:
            return is_of_this_sense and not any(is_as_exported(column, j) for j in JUDGMENTS)
        return _cell_mark(row, column, cell) in marks

    return {column: cell for column, cell in row.items() if not is_as_exported(column, cell)}


def _row_mark(row: Mapping[str, str]) -> str:
    filled = sorted((k, one_line(v)) for k, v in row.items() if v and k not in UNSTAMPED_COLUMNS)
    return "x" + text_hash(json.dumps(filled))  # the letter stops it being read as a number


def _cell_mark(row: Mapping[str, str], column: str, cell: str) -> str:
    """A hash of a cell and its owner, so that a row copied to make a new sense counts as new."""
    owner = row.get("lemma" if column in ENTRY_FIELDS else "sense", "")
    return _mark(owner, column, one_line(cell))


def _mark(*parts: str) -> str:
    return text_hash(json.dumps(parts))[:6]
