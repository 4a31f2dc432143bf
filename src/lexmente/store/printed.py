"""What the papers print: their figures, and the thesis's appendices."""

from sqlalchemy import func, select, text

from lexmente.store.database import Database, Rows
from lexmente.store.schema import entries, errata, printed_figures, thesis_rows, thesis_sample

Cell = tuple[str, str, str]  # the names of a table, a row and a column


def figures_of(database: Database, paper: str) -> dict[Cell, float]:
    rows = database.query(select(printed_figures).filter_by(paper=paper).order_by(text("rowid")))
    return {(row["table"], row["row"], row["column"]): row["value"] for row in rows}


def thesis_words(database: Database) -> dict[str, bool]:
    """The adverbs of the thesis's sample, and whether it had uses of all of each one's classes."""
    words = select(entries.c.lemma, func.min(thesis_sample.c.instances)).join(thesis_sample)
    rows = database.stream(words.group_by(entries.c.lemma).order_by(thesis_sample.c.row))
    return {lemma: fewest > 0 for lemma, fewest in rows}


def thesis_tables(database: Database) -> list[Rows]:
    """The rows of the thesis's Appendices A and B, of our errata, and of its sample."""
    return [database.query(select(table)) for table in (thesis_rows, errata, thesis_sample)]
