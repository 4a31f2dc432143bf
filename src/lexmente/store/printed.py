"""What the papers print: their figures, and the thesis's appendices."""

from typing import Any

from sqlalchemy import func, select, text

from lexmente.store.database import Database
from lexmente.store.schema import entries, errata, printed_figures, thesis_rows, thesis_sample

Cell = tuple[str, str, str]  # the names of a table, a row and a column


def figures_of(database: Database, paper: str) -> dict[Cell, float]:
    rows = database.rows(printed_figures.select().filter_by(paper=paper).order_by(text("rowid")))
    return {(row["table"], row["row"], row["column"]): row["value"] for row in rows}


def thesis_words(database: Database) -> dict[str, bool]:
    """The adverbs of the thesis's sample, and whether it had uses of all of each one's classes."""
    fewest = func.min(thesis_sample.c.instances).label("fewest")
    words = select(entries.c.lemma, fewest).join(thesis_sample).group_by(entries.c.lemma)
    return {
        row["lemma"]: row["fewest"] > 0
        for row in database.rows(words.order_by(thesis_sample.c.row))
    }


def thesis_tables(database: Database) -> list[list[dict[str, Any]]]:
    """The rows of its Appendices A and B, of our errata, and of its sample."""
    return [database.rows(table.select()) for table in (thesis_rows, errata, thesis_sample)]
