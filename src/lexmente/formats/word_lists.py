"""Read the headwords of a word list: lines of text, a table, or JSON."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from lexmente.domain.errors import BadRowsError, InputError
from lexmente.formats.delimited import BROKEN_QUOTING, NumberedRows, split_rows
from lexmente.formats.file_kinds import Input
from lexmente.formats.headword_lines import headword_in, headwords_in, is_adverb
from lexmente.formats.jsonl import JSON_KINDS, read_value
from lexmente.formats.notices import notify
from lexmente.formats.openings import SEPARATORS
from lexmente.formats.sheets import (
    TABLE_KINDS,
    Sheet,
    by_separator,
    column_name,
    read_body,
    sheet_in,
)
from lexmente.formats.shipped import format_data, read_tsv

LIST_KINDS = (*TABLE_KINDS, *JSON_KINDS)
_HEADWORD_COLUMNS = [row["column"] for row in read_tsv(format_data("headword-columns.tsv"))]
_HEADER_WITHIN = 5  # rows
_LONGEST_HEADWORD = 6  # words


def read_word_list(source: Input, column: str | None = None) -> list[str]:
    """A table gives the `column` named, else one with a usual name, else the one with adverbs."""
    if source.kind in JSON_KINDS:
        words = list(map(headword_in, _in_json(source.name, read_value(source), column)))
    elif column is not None:
        words = _column(source.name, sheet_in(source, [column_name(column)]), column_name(column))
    elif source.kind == "xlsx":
        words = _in_workbook(source)
    else:
        words = _in_text(source.name, source.whole())
    if sum(word.count(" ") >= _LONGEST_HEADWORD for word in words) > len(words) / 4:
        raise InputError(
            f"{source.name}: reads as sentences, not as headwords; put each headword first on its "
            "line, with a colon or a tab before anything else"
        )
    return words


def _in_text(name: str, text: str) -> list[str]:
    for rows in by_separator(text):
        if (words := _under_header(name, rows)) is not None:
            return words
    lines = [line for line in text.splitlines() if line.strip() and not line.startswith("#")]
    for separator in SEPARATORS:
        # A comma or a semicolon with a space after it is a list's, or a definition's.
        between = {"\t": r"\S *\t+ *\S", "|": r"\|"}.get(separator, rf"{separator}\S")
        if sum(bool(re.search(between, line)) for line in lines) > max(len(lines) / 2, 1):
            table = _cells(name, split_rows("\n".join(lines), separator))
            if separator in "\t|" or len(set(map(len, table))) == 1 or not _are_words(table):
                return _adverb_column(name, table)
    return headwords_in([line.replace("\t", ", ") for line in lines] if len(lines) == 1 else lines)


def _in_workbook(source: Input) -> list[str]:
    """A sheet with no known header and no adverb is skipped, if another sheet has headwords."""
    from lexmente.formats.xlsx import read_workbook

    words: list[str] = []
    others = {}
    for title, rows in read_workbook(source).items():
        table = [cells for _, cells in rows]
        if (named := _under_header(source.name, iter(rows))) is not None:
            words += named
        elif any(is_adverb(headword_in(cell)) for cells in table for cell in cells) or all(
            len(cells) == 1 and cells[0].count(" ") < _LONGEST_HEADWORD for cells in table
        ):
            words += _adverb_column(f"{source.name}, sheet {title!r}", table)
        else:
            others[title] = table
    for title in others if words else ():
        notify(f"{source.name}: sheet {title!r} was not read, as it has no column of headwords.")
    return words or [
        word for table in others.values() for word in _adverb_column(source.name, table)
    ]


def _under_header(name: str, rows: NumberedRows) -> list[str] | None:
    """The column with a usual name, if a header comes before any adverb."""
    for place, (number, cells) in enumerate(islice(rows, _HEADER_WITHIN)):
        names = [column_name(cell) for cell in cells or ()]
        if any("mente" in cell and is_adverb(headword_in(cell)) for cell in cells or ()):
            break
        known = [column for column in _HEADWORD_COLUMNS if column in names]
        if known and (len(names) > 1 or not place):
            return _column(name, read_body(name, number, names, rows), known[0])
    return None


def _column(name: str, sheet: Sheet, column: str) -> list[str]:
    if sheet.problems:
        raise BadRowsError(name, sheet.problems)
    return _in_cells([row[column] for _, row in sheet.rows])


def _in_cells(cells: Sequence[str]) -> list[str]:
    """The headwords in some cells, each of which may list several spellings."""
    return [word for cell in cells for word in headwords_in([" ".join(cell.split())])]


def _cells(name: str, rows: NumberedRows) -> list[list[str]]:
    numbered = list(rows)
    if broken := [(number, BROKEN_QUOTING) for number, cells in numbered if cells is None]:
        raise BadRowsError(name, broken)
    return [cells for _, cells in numbered if cells]


def _are_words(table: Sequence[Sequence[str]]) -> bool:
    """Whether no cell holds a number or a sentence, as a table's other columns do."""
    return not any(re.search(r"\d|\w\w\.\s*$", cell) for cells in table for cell in cells)


def _adverb_column(name: str, table: Sequence[Sequence[str]]) -> list[str]:
    """The only column with adverbs, or else the first, if the others have far fewer."""
    columns = [
        [cells[position] for cells in table if position < len(cells)]
        for position in range(max(map(len, table)))
    ]
    seen: set[str] = set()
    adverbs = []  # how many each column has that no earlier one has, as a lemma repeats its form
    for column in columns:
        words = (headword_in(cell) for cell in column if "mente" in cell.lower())
        found = set(filter(is_adverb, words))
        adverbs.append(len(found - seen))
        seen |= found
    most = adverbs.index(max(adverbs))
    rest = sum(adverbs) - adverbs[most]
    if len(columns) > 1 and (not adverbs[most] or rest > (0 if most else adverbs[0] / 2)):
        raise InputError(
            f"{name}: cannot tell which column has the headwords; put the header `word` above "
            "it, name it with --column, or write one headword a line"
        )
    return _in_cells(columns[most])


def _in_json(name: str, value: Any, column: str | None) -> Iterator[str]:
    """Strings in an array, a field of records, or the keys of an object; at any depth."""
    keys = [column_name(column)] if column else _HEADWORD_COLUMNS
    if isinstance(value, str):
        yield value
    elif isinstance(value, list):
        if value and all(isinstance(item, list) and item for item in value):  # rows of a table
            yield from _adverb_column(name, [[str(cell) for cell in item] for item in value])
            return
        for item in value:
            yield from _in_json(name, item, column)
    elif isinstance(value, dict):
        fields = {column_name(key): item for key, item in value.items()}
        lists = [item for item in value.values() if isinstance(item, list | dict)]
        if not column and any(map(is_adverb, value)):
            yield from value
        elif key := next((key for key in keys if key in fields), None):
            yield from _in_json(name, fields[key], None)
        elif len(lists) == 1 or (lists and all(isinstance(item, list) for item in value.values())):
            for item in lists:
                yield from _in_json(name, item, column)
        else:
            raise InputError(
                f"{name}: cannot tell which of the keys {', '.join(islice(value, 10))} has the "
                "headword; name it with --column"
            )
