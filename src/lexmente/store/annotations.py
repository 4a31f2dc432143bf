"""The history of instances' annotations, and the sheets that they were imported from."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from lexmente.domain.annotations import Annotation, parts_of
from lexmente.store.batches import batch_row
from lexmente.store.database import LISTED, Database, Transaction, driver_of
from lexmente.store.instances import SPANS_OF, read_components

UNKNOWN_SHEET = ""  # a pipe, or any sheet that an earlier release imported
_DISPUTED = "EXISTS (SELECT 1 FROM disputes WHERE disputes.instance_id = {})"


def histories(database: Database, ids: Iterable[int]) -> dict[int, list[Annotation]]:
    """Every annotation of these instances, oldest first. Any other id gives an empty list."""
    found = defaultdict(list)
    for row in database.query(
        f"""SELECT a.id, a.instance_id AS instance, a.annotator, a.label, a.also, whole.attributes,
            {SPANS_OF.format("whole.id")} AS spans, a.upholds,
            a.bare, a.adjudicates, a.withdrawn, a.provenance = 'user' AS by_user
        FROM json_each(?) j CROSS JOIN annotations a ON a.instance_id = j.value
        JOIN annotations whole ON whole.id = coalesce(a.upholds, a.id) ORDER BY a.id""",
        json.dumps(list(set(ids))),
    ):
        parts = parts_of(row.pop("also"), read_components(row.pop("attributes"), row.pop("spans")))
        row |= {flag: bool(row[flag]) for flag in ("bare", "adjudicates", "withdrawn", "by_user")}
        found[row["instance"]].append(Annotation(parts=parts, **row))
    return found


def users_histories(
    database: Database, batch: str | None, task: str, *, disputed: bool = False
) -> dict[int, list[Annotation]]:
    """The histories of the instances that a user has labelled, or only of the `disputed` ones."""
    sql = f"""SELECT id FROM instances i WHERE {_within(database, batch, task)}
        AND id IN (SELECT instance_id FROM annotations WHERE provenance = 'user')
        AND {_DISPUTED.format("i.id") if disputed else "true"}"""
    return histories(database, database.column(sql, task=task))


def _within(database: Database, batch: str | None, task: str | None) -> str:
    """The condition that instance `i` is in the batch, or else in `:task`. None means any."""
    if batch is None:
        return "i.task = :task" if task else "true"
    key = batch_row(database, batch)["id"]
    return f"i.id IN (SELECT instance_id FROM batch_instances WHERE batch_id = {key:d})"


def settled_annotations(database: Database, ids: Iterable[int]) -> dict[int, int]:
    """For each of these instances that is not in dispute, the id of the annotation that counts."""
    sql = f"""SELECT instance_id, id FROM standing_annotations a WHERE instance_id IN {LISTED}
        AND NOT {_DISPUTED.format("a.instance_id")} ORDER BY bare DESC, id"""
    return dict(database.stream(sql, json.dumps(list(ids))))


def withdraw_last(
    database: Database, annotator: str, batch: str | None, task: str | None, adjudicates: bool
) -> int | None:
    """Mark a person's last label or adjudication as withdrawn, and return that annotation's id."""
    sql = f"""SELECT a.id FROM annotations a CROSS JOIN instances i ON i.id = a.instance_id
        WHERE annotator = :annotator AND adjudicates = :adjudicates AND provenance = 'user'
        AND NOT withdrawn AND {_within(database, batch, task)} ORDER BY a.id DESC LIMIT 1"""
    with database.writing() as transaction:
        run = transaction.exec_driver_sql
        named = {"annotator": annotator, "adjudicates": adjudicates, "task": task}
        key: int | None = run(sql, named).scalar()
        run("UPDATE annotations SET withdrawn = true WHERE id = ?", (key,))
    return key


def withdrawn(database: Database, annotator: str, key: int | None) -> dict[str, Any] | None:
    """The row of an annotation, if it is this person's own and has been withdrawn."""
    sql = "SELECT * FROM annotations WHERE id = ? AND annotator = ? AND withdrawn"
    return database.first(sql, key, annotator.strip())


def imported_before(database: Database, sheet: str, ids: Iterable[int]) -> dict[int, int]:
    """By id, the annotations of these instances that any imported sheet has stated.

    Each has a rank: the later that this sheet stated it, the higher, and 0 if only others did.
    """
    sql = f"""SELECT a.id, max(iif(sheet = ? AND sheet != ?, stated.id, 0))
        FROM imported_annotations stated JOIN annotations a ON a.id = annotation_id
        WHERE instance_id IN {LISTED} GROUP BY a.id"""
    return dict(database.stream(sql, sheet, UNKNOWN_SHEET, json.dumps(list(ids))))


def record_sheet(transaction: Transaction, sheet: str, keys: Sequence[int]) -> None:
    """Note that the sheet now states these annotations."""
    sql = "REPLACE INTO imported_annotations (annotation_id, sheet) VALUES (?, ?)"
    driver_of(transaction).executemany(sql, [(key, sheet) for key in keys])
