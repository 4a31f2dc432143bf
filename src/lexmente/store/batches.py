"""Batches: samples of instances that a team labels, and how far each annotator has come."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import (
    ColumnElement,
    MetaData,
    Select,
    and_,
    delete,
    exists,
    func,
    insert,
    select,
    true,
)

from lexmente.domain.errors import InputError, NotFoundError
from lexmente.store.database import Database, Rows
from lexmente.store.instances import add_rows
from lexmente.store.schema import annotations, batch_instances, batches, instances

# Progress is no secret, so it is read from `main`, past the views of a blind database.
_all = annotations.to_metadata(MetaData(), schema="main").alias("a").c
_member = batch_instances.alias("m").c
LABELS_MEMBER = and_(  # the annotation `a` is a person's own label for the member `m` of a batch
    _all.instance_id == _member.instance_id,
    _all.provenance == "user",
    ~_all.withdrawn,
    ~_all.adjudicates,
)


@dataclass(frozen=True, slots=True)
class Batch:
    """`design` is how it was drawn, and `done` how many instances each annotator has labelled."""

    name: str
    task: str
    size: int
    design: dict[str, Any]
    done: dict[str, int]


def list_batches(database: Database) -> list[Batch]:
    size = select(func.count()).where(_member.batch_id == batches.c.id).label("size")
    found = {
        row["id"]: Batch(row["name"], row["task"], row["size"], json.loads(row["design"]), {})
        for row in database.query(select(batches, size).order_by(batches.c.id))
    }
    who = _member.batch_id, _all.annotator
    counts = select(*who, func.count(_member.position.distinct())).where(LABELS_MEMBER)
    for key, annotator, done in database.stream(counts.group_by(*who)):
        if key in found:
            found[key].done[annotator] = done
    return list(found.values())


def batch_row(database: Database, name: str) -> dict[str, Any]:
    if row := database.first(select(batches).filter_by(name=name.strip())):
        return row
    raise NotFoundError(f"no batch {name!r}; see `lexmente instances batches`")


def members(database: Database, batch: str) -> dict[int, int]:
    """The id of each instance of a batch, in order, with its position from 1."""
    return dict(database.stream(_of_batch(database, batch)))


def progress(database: Database, batch: str, annotator: str) -> Rows:
    """Each `position` of a batch, with its `instance_id` and whether the annotator is `done`."""
    done = exists().where(LABELS_MEMBER, _all.annotator == annotator).label("done")
    return database.query(_of_batch(database, batch).add_columns(done))


def _of_batch(database: Database, batch: str) -> Select[Any]:
    key = batch_row(database, batch)["id"]
    return select(*_member["instance_id", "position"]).filter_by(batch_id=key).order_by("position")


def within(database: Database, batch: str | None, task: str | None) -> ColumnElement[bool]:
    """The condition that an instance is in the batch, or else in the task. None means any."""
    if batch is None:
        return instances.c.task == task if task else true()
    return instances.c.id.in_(_of_batch(database, batch).with_only_columns(_member.instance_id))


def add_batch(database: Database, name: str, task: str, design: str, ids: Sequence[int]) -> None:
    """Store a batch, unless it is stored already with this design."""
    with database.writing() as transaction:
        stored = transaction.scalar(select(batches.c.design).filter_by(name=name))
        if stored == design:
            return
        if stored:
            raise InputError(f"the batch {name} was drawn in another way; choose another name")
        if not ids:
            raise NotFoundError(
                "nothing stored is left to draw with these filters; see `lexmente corpus list`"
            )
        (key,) = add_rows(transaction, batches, [{"name": name, "task": task, "design": design}])
        rows = [{"position": place, "instance_id": one} for place, one in enumerate(ids, start=1)]
        transaction.execute(insert(batch_instances).values(batch_id=key), rows)


def remove_batch(database: Database, name: str) -> None:
    """Delete a batch. Its labels stay, and its unlabelled instances can be drawn again."""
    key = batch_row(database, name)["id"]
    with database.writing() as transaction:
        transaction.execute(delete(batches).filter_by(id=key))
