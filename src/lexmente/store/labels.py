"""Read schemes, their labels and the mappings between them.

`search` loads this module, so it is plain SQL and does not import SQLAlchemy.
"""

from lexmente.domain.errors import spelt_as_known
from lexmente.store.database import Database, Rows, Transaction

WORD_LABELS = "SELECT code FROM labels WHERE scheme = ? AND NOT is_group ORDER BY position"


def list_schemes(database: Database) -> Rows:
    return database.query(
        """SELECT id, task, (SELECT count(*) FROM labels WHERE scheme = id AND NOT is_group
            AND code != 'none') AS labels, name, provenance, source
        FROM schemes ORDER BY task, id"""
    )


def label_rows(database: Database, scheme: str) -> Rows:
    """Every label, groups included, in the scheme's order."""
    return database.query("SELECT * FROM labels WHERE scheme = ? ORDER BY position", scheme)


def scheme_labels(transaction: Transaction, scheme: str) -> list[str]:
    """The labels that can be given to a word."""
    return list(transaction.exec_driver_sql(WORD_LABELS, (scheme,)).scalars())


def codes_by_scheme(database: Database, task: str) -> dict[str, list[str]]:
    """The labels that can be given to a word, in each of a task's schemes."""
    schemes = database.column("SELECT id FROM schemes WHERE task = ? ORDER BY id", task)
    return {scheme: database.column(WORD_LABELS, scheme) for scheme in schemes}


def mapping_rows(database: Database, scheme: str | None = None) -> Rows:
    """All the mappings, or those to and from one scheme."""
    return database.query(
        """SELECT * FROM label_mappings WHERE ?1 IS NULL OR ?1 IN (from_scheme, to_scheme)
        ORDER BY from_scheme, to_scheme, rowid""",
        scheme,
    )


def labels_under(database: Database, scheme: str, code: str) -> set[str]:
    """A label, in any letter case, and all below it."""
    rows = label_rows(database, scheme)
    found = set(spelt_as_known("label", [code], (row["code"] for row in rows)))
    for row in rows:  # a parent always comes before its children
        if row["parent"] in found:
            found.add(row["code"])
    return found
