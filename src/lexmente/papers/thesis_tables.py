"""Compute the thesis's descriptive tables from its stored rows, beside the printed figures."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise

from lexmente.papers.run_rows import Row, figure_row
from lexmente.store.database import Database
from lexmente.store.printed import Cell, figures_of, thesis_tables
from lexmente.workflows.entries.compare import band_of
from lexmente.workflows.shipped_data.thesis import ThesisRow, corrected_rows

# Readings of single rows under which the printed tables come out, each with its explanation.
_READINGS = (
    ("especialmente", "MV", None, "The text counts especialmente as MQ, MF; Appendix A adds MV."),
    ("sabiamente", "PAa", "PAs", "The text has PAs for one PAa of Appendix A, likely sabiamente."),
)
_BEYOND_THE_APPENDIX = (("3.2", "1-10"), ("3.2", "total"))  # it stops at 10 tokens


def descriptive_tables(database: Database) -> list[Row]:
    """One row a cell of Tables 3.2 to 3.10 and 4.3. Like the thesis, it counts rows, not words."""
    appendices, errata, samples = thesis_tables(database)
    rows = corrected_rows(appendices, errata)
    computed = _count(rows)
    for sample in samples:
        for name in (sample["label"], "total"):
            computed["4.3", name, "instances"] += sample["instances"]
    printed: Counter[Cell] = Counter()
    for (table, name, column), value in figures_of(database, "adverbs").items():
        if table < "5":  # chapter 5 holds the experiments
            printed[table, _in_order(name), column] += int(value)
    cells = [cell for cell in printed | computed if cell[:2] not in _BEYOND_THE_APPENDIX]
    order = list(dict.fromkeys(cell[0] for cell in printed))
    differences = {cell: printed[cell] - computed[cell] for cell in cells}
    notes = _notes(rows, {cell: amount for cell, amount in differences.items() if amount})
    return [
        figure_row(cell, computed[cell], notes.get(cell), printed[cell])
        for cell in sorted(cells, key=lambda cell: (order.index(cell[0]), cell[1] == "total"))
    ]


def _in_order(combination: str) -> str:
    """The thesis prints MS, MT and MT, MS as two combinations; they are one."""
    return ", ".join(sorted(combination.split(", ")))


def _count(rows: Iterable[ThesisRow]) -> Counter[Cell]:
    counts: Counter[Cell] = Counter()
    for row in rows:
        for table, name, column, amount in _contributions(row):
            counts[table, name, column] += amount
            counts[table, "total", column] += amount
    return counts


def _contributions(row: ThesisRow) -> Iterator[tuple[str, str, str, int]]:
    size = len(row.classes)
    for table, name in (("3.2", band_of(row.frequency)), ("3.3", str(size))):
        yield table, name, "adverbs", 1
        yield table, name, "tokens", row.frequency
    for label in row.classes:
        yield "3.4", label, "constructions", 1
        yield (
            ("3.5", label, "constructions", 1)
            if size == 1
            else ("3.6", label, f"{size} classes", 1)
        )
    if size > 1:
        yield f"3.{5 + size}", _in_order(", ".join(row.classes)), "adverbs", 1
    where = {0: "neither", 2: "both"}.get(len(row.dictionaries)) or f"{min(row.dictionaries)} only"
    yield "3.10", where, "adverbs", 1


def _notes(rows: list[ThesisRow], differences: dict[Cell, int]) -> dict[Cell, str]:
    """A reading explains a difference only by the amount that it moves that very cell."""
    notes: defaultdict[Cell, list[str]] = defaultdict(list)
    left = dict(differences)
    for lemma, old, new, explanation in _READINGS:
        effect = _count(
            replace(row, classes=tuple(filter(None, (new if c == old else c for c in row.classes))))
            if row.lemma == lemma
            else row
            for row in rows
        )
        effect.subtract(_count(rows))
        for cell in filter(effect.get, left):
            notes[cell].append(explanation)
            left[cell] -= effect[cell]

    bands = {cell: amount for cell, amount in left.items() if cell[0] == "3.2"}
    if not sum(amount for cell, amount in bands.items() if cell[2] == "tokens"):
        merged = sum(amount for cell, amount in bands.items() if cell[2] == "adverbs")
        swollen = ", ".join(str(b.row) for a, b in pairwise(rows) if b.frequency > a.frequency)
        for cell in bands:
            left[cell] = 0
            notes[cell].append(
                f"The tokens add up across bands: Appendix A seems to fold {merged} rarer "
                f"spellings into frequent words (rows {swollen} stand out of frequency order)."
            )
    for cell in filter(left.get, left):
        notes[cell].append(f"Unexplained: {left[cell]:+}.")
    return {cell: " ".join(parts) for cell, parts in notes.items()}
