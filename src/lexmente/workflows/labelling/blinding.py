"""The database as an annotator may see it: without the others' labels in unfinished batches."""

import copy
import sqlite3
from collections.abc import Sequence
from typing import TYPE_CHECKING

from lexmente.store.database import Database

if TYPE_CHECKING:
    from lexmente.workflows.lexicon import Lexicon

_USERS_LABEL = """SELECT 1 FROM annotations a
    WHERE a.instance_id = m.instance_id AND a.provenance = 'user'"""


def blind_batches(database: Database, annotator: str | None) -> list[str]:
    """The batches that others have labelled in, and that the annotator has not finished."""
    rows = database.query(
        f"""SELECT name FROM batches b
        WHERE EXISTS (SELECT 1 FROM batch_instances m WHERE m.batch_id = b.id
            AND EXISTS ({_USERS_LABEL} AND a.annotator IS NOT ?1))
        AND EXISTS (SELECT 1 FROM batch_instances m WHERE m.batch_id = b.id AND NOT EXISTS (
            {_USERS_LABEL} AND a.annotator = ?1 AND NOT a.withdrawn AND NOT a.adjudicates))
        ORDER BY id""",
        annotator,
    )
    return [row["name"] for row in rows]


def blinded(lexicon: "Lexicon", annotator: str | None, batches: Sequence[str]) -> "Lexicon":
    """A read-only lexicon to which nobody else has labelled the instances of these batches."""
    index, seen = lexicon.index, copy.copy(lexicon)
    seen.index, seen.database = index, _Blinded(lexicon.database, annotator, batches)
    return seen


class _Blinded(Database):
    """Temporary views stand in for the tables that hold labels, and for the views over those."""

    def __init__(self, database: Database, annotator: str | None, batches: Sequence[str]) -> None:
        vars(self).update(vars(database), writable=False)
        names = ", ".join(map(_quoted, batches))
        shown = f"""NOT EXISTS (SELECT 1 FROM batch_instances m JOIN batches b ON b.id = m.batch_id
            WHERE m.instance_id = t.instance_id AND b.name IN ({names}))"""
        views = database.query(
            "SELECT sql FROM sqlite_master WHERE type = 'view' AND sql LIKE '%annotations%'"
        )
        self._statements = [
            f"""CREATE TEMP VIEW annotations AS SELECT * FROM main.annotations t
            WHERE provenance != 'user' OR annotator = {_quoted(annotator or "")} OR {shown}""",
            f"""CREATE TEMP VIEW run_predictions AS SELECT * FROM main.run_predictions t
            WHERE {shown}""",
            *(view["sql"].replace("CREATE VIEW", "CREATE TEMP VIEW", 1) for view in views),
        ]

    def connect(self) -> sqlite3.Connection:
        connection = super().connect()
        connection.execute("PRAGMA temp_store = MEMORY")
        for statement in self._statements:
            connection.execute(statement)
        return connection


def _quoted(text: str) -> str:
    """A view can take no parameter."""
    return "'{}'".format(text.replace("'", "''"))
