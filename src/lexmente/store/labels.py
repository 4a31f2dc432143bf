"""Read schemes, their labels and the mappings between them. This needs only `sqlite3`."""

from typing import Any

from lexmente.domain.errors import spelt_as_known
from lexmente.store.database import Database, Transaction

_LABELS = "SELECT * FROM labels WHERE scheme = ? ORDER BY position"


def list_schemes(database: Database) -> list[dict[str, Any]]:
    return database.query(
        """SELECT id, task, (SELECT count(*) FROM labels WHERE scheme = id AND NOT is_group
            AND code != 'none') AS labels, name, provenance, source
        FROM schemes ORDER BY task, id"""
    )


def label_rows(database: Database, scheme: str) -> list[dict[str, Any]]:
    """Every label, groups included, in the scheme's order."""
    return database.query(_LABELS, scheme)


def scheme_labels(transaction: Transaction, scheme: str) -> list[str]:
    """The labels that can be given to a word."""
    return [row.code for row in transaction.exec_driver_sql(_LABELS, (scheme,)) if not row.is_group]


def codes_by_scheme(database: Database, task: str) -> dict[str, list[str]]:
    """The labels that can be given to a word, in each of a task's schemes."""
    return {
        row["id"]: [x["code"] for x in label_rows(database, row["id"]) if not x["is_group"]]
        for row in list_schemes(database)
        if row["task"] == task
    }


def mapping_rows(database: Database, scheme: str | None = None) -> list[dict[str, Any]]:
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
