"""What the papers print: their figures, and the thesis's appendices."""

from lexmente.store.database import Database, Rows

Cell = tuple[str, str, str]  # the names of a table, a row and a column


def figures_of(database: Database, paper: str) -> dict[Cell, float]:
    sql = "SELECT * FROM printed_figures WHERE paper = ? ORDER BY rowid"
    return {(table, row, column): n for _, table, row, column, n in database.stream(sql, paper)}


def thesis_words(database: Database) -> dict[str, bool]:
    """The adverbs of the thesis's sample, and whether it had uses of all of each one's classes."""
    sql = """SELECT lemma, min(instances) FROM entries JOIN thesis_sample ON entry_id = id
        GROUP BY lemma ORDER BY thesis_sample.row"""
    return {lemma: fewest > 0 for lemma, fewest in database.stream(sql)}


def thesis_tables(database: Database) -> list[Rows]:
    """The rows of the thesis's Appendices A and B, of our errata, and of its sample."""
    tables = ("thesis_rows", "errata", "thesis_sample")
    return [database.query(f"SELECT * FROM {table}") for table in tables]
