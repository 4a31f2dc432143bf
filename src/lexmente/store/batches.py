"""Batches: samples of instances that a team labels, and how far each annotator has come."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from lexmente.domain.errors import InputError, NotFoundError
from lexmente.store.database import Database, Rows

# The annotation `a` is a person's own label for the member `m` of a batch. Progress is no secret,
# so `a` is read from `main`, past the views of a blind database.
LABELS_MEMBER = """a.instance_id = m.instance_id AND a.provenance = 'user'
    AND NOT a.withdrawn AND NOT a.adjudicates"""


@dataclass(frozen=True, slots=True)
class Batch:
    """`design` is how it was drawn, and `done` how many instances each annotator has labelled."""

    name: str
    task: str
    size: int
    design: dict[str, Any]
    done: dict[str, int]


def list_batches(database: Database) -> list[Batch]:
    sql = """SELECT id, name, task, (SELECT count(*) FROM batch_instances WHERE batch_id = id),
        design FROM batches ORDER BY id"""
    found = {
        key: Batch(name, task, size, json.loads(design), {})
        for key, name, task, size, design in database.stream(sql)
    }
    sql = f"""SELECT batch_id, annotator, count(DISTINCT position)
        FROM batch_instances m JOIN main.annotations a ON {LABELS_MEMBER} GROUP BY 1, 2"""
    for key, annotator, done in database.stream(sql):
        if key in found:
            found[key].done[annotator] = done
    return list(found.values())


def batch_row(database: Database, name: str) -> dict[str, Any]:
    if row := database.first("SELECT * FROM batches WHERE name = ?", name.strip()):
        return row
    raise NotFoundError(f"no batch {name!r}; see `lexmente instances batches`")


def members(database: Database, batch: str) -> dict[int, int]:
    """The id of each instance of a batch, in order, with its position from 1."""
    sql = "SELECT instance_id, position FROM batch_instances WHERE batch_id = ? ORDER BY position"
    return dict(database.stream(sql, batch_row(database, batch)["id"]))


def progress(database: Database, batch: str, annotator: str) -> Rows:
    """Each `position` of a batch, with its `instance_id` and whether the annotator is `done`."""
    sql = f"""SELECT instance_id, position,
            EXISTS (SELECT 1 FROM main.annotations a WHERE {LABELS_MEMBER} AND annotator = ?) done
        FROM batch_instances m WHERE batch_id = ? ORDER BY position"""
    return database.query(sql, annotator, batch_row(database, batch)["id"])


def add_batch(database: Database, name: str, task: str, design: str, ids: Sequence[int]) -> None:
    """Store a batch, unless it is stored already with this design."""
    with database.writing() as transaction:
        run = transaction.exec_driver_sql
        stored = run("SELECT design FROM batches WHERE name = ?", (name,)).scalar()
        if stored == design:
            return
        if stored:
            raise InputError(f"the batch {name} was drawn in another way; choose another name")
        if not ids:
            raise NotFoundError(
                "nothing stored is left to draw with these filters; see `lexmente corpus list`"
            )
        added = run(
            "INSERT INTO batches (name, task, design) VALUES (?, ?, ?)", (name, task, design)
        )
        rows = [(added.lastrowid, *member) for member in enumerate(ids, start=1)]
        run("INSERT INTO batch_instances VALUES (?, ?, ?)", rows)


def remove_batch(database: Database, name: str) -> None:
    """Delete a batch. Its labels stay, and its unlabelled instances can be drawn again."""
    key = batch_row(database, name)["id"]
    with database.writing() as transaction:
        transaction.exec_driver_sql("DELETE FROM batches WHERE id = ?", (key,))
