"""Write a table as a LaTeX document that fits A4 paper.

Text wraps in columns of fixed width. Columns that cannot share a page go on in a further table,
and a cell too long for a page goes on in further rows. The first line names the engine.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, zip_longest
from typing import TextIO

from lexmente.formats import latex_text
from lexmente.formats.latex_text import needs_xelatex, printable, width, words

# Lengths are in points.
_PORTRAIT, _LANDSCAPE = 510, 758  # the width of the text, between margins of 1.5 cm
_PADDING = 3  # on each side of a column
_NARROWEST = 10
_NARROWEST_BORROWING = 30  # holds the code that stands for a character that no font has
_NARROWEST_PROSE = 90
_WIDEST_WHOLE_WORD = 120
_LINES_A_ROW = 12  # few enough for a page, even if lines are far from full
_NUMBER = re.compile(r"(?:-?\d[\d.]*(?:e[+-]?\d+)?)?")


@dataclass(frozen=True, slots=True)
class _Column:
    """Widths: `least` still reads well, at `full` nothing wraps, `typical` is the cells' mean."""

    name: str
    cells: Sequence[str]
    least: float
    full: float
    typical: float


def write_latex(header: Sequence[str], rows: Sequence[Sequence[str]], stream: TextIO) -> None:
    """Cells are single lines of text. Each `longtable` can be lifted out of the document."""
    columns = [
        _measured(printable(name), list(map(printable, cells)))
        for name, *cells in zip(header, *rows, strict=True)
    ]
    characters = {each for c in columns for text in (c.name, *c.cells) for each in text}
    is_narrow = sum(column.full for column in columns) <= _room(_PORTRAIT, columns)
    stream.write(
        latex_text.TEMPLATES["opening"]
        .replace("ENGINE", "xelatex" if any(map(needs_xelatex, characters)) else "pdflatex")
        .replace("ORIENTATION", "portrait" if is_narrow else "landscape")
        .replace("PADDING", str(_PADDING))
        .replace("FONTS", latex_text.font_preamble(characters))
    )
    for table in _tables(columns):
        stream.writelines(_longtable(table) if table else "No rows.\n")
    stream.write("\\end{document}\n")


def _measured(name: str, cells: Sequence[str]) -> _Column:
    distinct, widths = set(cells), list(map(width, cells))
    unbroken = chain(
        *map(latex_text.parts, words(name)), {word for cell in distinct for word in words(cell)}
    )
    longest_word = max((width(word.rstrip()) for word in unbroken), default=0)
    typical = sum(widths) / max(len(widths), 1)
    borrows = any(map(needs_xelatex, (name, *distinct)))
    least = max(
        _NARROWEST_BORROWING if borrows else _NARROWEST,
        min(longest_word, _WIDEST_WHOLE_WORD),
        min(typical / 2, _NARROWEST_PROSE),
    )
    return _Column(name, cells, least, max(least, width(name), *widths), typical)


def _room(page: float, columns: Sequence[_Column]) -> float:
    return page - 2 * _PADDING * len(columns)


def _tables(columns: Sequence[_Column]) -> Iterator[Sequence[_Column]]:
    """The columns, as many to a table as fit. Each table repeats what tells the rows apart."""

    def fit(table: Sequence[_Column]) -> bool:
        return sum(column.least for column in table) <= _room(_LANDSCAPE, table)

    if fit(columns):
        yield columns
        return
    first, *others = columns
    keys = [first]
    if len(set(first.cells)) < len(first.cells):
        keys.insert(0, _measured("#", [str(n) for n in range(1, len(first.cells) + 1)]))
    table = list(keys)
    for column in others:
        if not fit([*table, column]):
            yield table
            table = list(keys)
        table.append(column)
    yield table


def _widths(columns: Sequence[_Column]) -> list[float]:
    """Each column gets its least width; spare room goes a point at a time to the most crowded."""
    widths = [column.least for column in columns]
    for _ in range(int(_room(_LANDSCAPE, columns) - sum(widths))):
        if growing := [n for n, column in enumerate(columns) if widths[n] < column.full]:
            place = max(growing, key=lambda n: columns[n].typical / widths[n])
            widths[place] = min(widths[place] + 1, columns[place].full)
    return widths


def _longtable(columns: Sequence[_Column]) -> Iterator[str]:
    widths = _widths(columns)
    wraps = any(room < column.full for column, room in zip(columns, widths, strict=True))
    yield "\\begin{longtable}{\n"
    for column, room in zip(columns, widths, strict=True):
        is_numeric = any(column.cells) and all(map(_NUMBER.fullmatch, column.cells))
        alignment = r"\raggedleft" if is_numeric else r"\raggedright"
        # A table that fills the line is given in shares of it, to fit another document's too.
        share = (room + 2 * _PADDING) / (_LANDSCAPE + 1)  # the point more allows for rounding
        length = rf"\dimexpr{share:.5f}\linewidth-2\tabcolsep" if wraps else f"{room:.2f}pt"
        yield f"  >{{{alignment}\\arraybackslash}}p{{{length}}}\n"
    head, *rest_of_head = _lines([column.name for column in columns], widths)
    yield f"}}\n\\hline\n{head}\\hline\n\\endhead\n"
    yield from rest_of_head
    for row in zip(*(column.cells for column in columns), strict=True):
        yield from _lines(row, widths)
    yield "\\hline\n\\end{longtable}\n"


def _lines(row: Sequence[str], widths: Sequence[float]) -> Iterator[str]:
    """A row, as several if a cell is very long: TeX never breaks a page inside one."""
    cells = [
        [latex_text.escaped(text, room) for text in _portions(cell, room * _LINES_A_ROW)]
        for cell, room in zip(row, widths, strict=True)
    ]
    return (" & ".join(line) + " \\\\\n" for line in zip_longest(*cells, fillvalue=""))


def _portions(cell: str, room: float) -> list[str]:
    return [cell] if width(cell) <= room else list(latex_text.packed(words(cell), room))
