"""The history of instances' annotations, and the sheets that they were imported from."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from sqlalchemy import ColumnElement, column, exists, func, insert, select, table, update

from lexmente.domain.annotations import Annotation, parts_of
from lexmente.store.batches import within
from lexmente.store.database import Database, Transaction
from lexmente.store.instances import among, read_components, spans_of
from lexmente.store.schema import annotations, imported_annotations, instances

UNKNOWN_SHEET = ""  # a pipe, or any sheet that an earlier release imported
_disputes = table("disputes", column("instance_id"))
_standing = table("standing_annotations", *map(column, ("id", "instance_id", "bare"))).c
_possible = table("instance_senses", *map(column, ("instance_id", "sense", "label"))).c
_BY_USER = annotations.c.provenance == "user"


def histories(database: Database, ids: Iterable[int]) -> dict[int, list[Annotation]]:
    """Every annotation of these instances, oldest first. Any other id gives an empty list."""
    own, whole = annotations.c, annotations.alias()
    of_class = select(func.json_group_array(_possible.sense)).where(
        _possible.instance_id == own.instance_id, _possible.label == own.label
    )
    found = defaultdict(list)
    for row in database.query(
        select(*own["id", "annotator", "label", "also", "upholds"], whole.c.attributes)
        .add_columns(*own["bare", "adjudicates", "withdrawn"], spans_of(whole.c.id))
        .add_columns(own.instance_id.label("instance"), _BY_USER.label("by_user"))
        .add_columns(own.sense.label("named"), of_class.label("senses"))
        .join_from(annotations, whole, whole.c.id == func.coalesce(own.upholds, own.id))
        .where(among(own.instance_id, ids))
        .order_by(own.id)
    ):
        parts = parts_of(row.pop("also"), read_components(row.pop("attributes"), row.pop("spans")))
        row |= {flag: bool(row[flag]) for flag in ("bare", "adjudicates", "withdrawn", "by_user")}
        row["senses"] = tuple(sorted(json.loads(row["senses"])))
        found[row["instance"]].append(Annotation(parts=parts, **row))
    return found


def users_histories(
    database: Database, batch: str | None, task: str, *, disputed: bool = False
) -> dict[int, list[Annotation]]:
    """The histories of the instances that a user has labelled, or only of the `disputed` ones."""
    key = instances.c.id
    labelled = select(annotations.c.instance_id).where(_BY_USER)
    chosen = select(key).where(key.in_(labelled), within(database, batch, task))
    return histories(
        database, database.column(chosen.where(_disputed(key)) if disputed else chosen)
    )


def _disputed(instance: ColumnElement[Any]) -> ColumnElement[bool]:
    return exists().where(_disputes.c.instance_id == instance)


def settled_annotations(database: Database, ids: Iterable[int]) -> dict[int, int]:
    """For each of these instances that is not in dispute, the id of the annotation that counts."""
    key = _standing.instance_id
    settled = select(key, _standing.id).where(among(key, ids), ~_disputed(key))
    return dict(database.stream(settled.order_by(_standing.bare.desc(), _standing.id)))


def withdraw_last(
    database: Database, annotator: str, batch: str | None, task: str | None, adjudicates: bool
) -> int | None:
    """Mark a person's last label or adjudication as withdrawn, and return that annotation's id."""
    own = select(annotations.c.id).filter_by(annotator=annotator, adjudicates=adjudicates)
    in_scope = exists().where(
        instances.c.id == annotations.c.instance_id, within(database, batch, task)
    )
    own = own.where(_BY_USER, ~annotations.c.withdrawn, in_scope)
    with database.writing() as transaction:
        key: int | None = transaction.scalar(own.order_by(annotations.c.id.desc()).limit(1))
        transaction.execute(update(annotations).filter_by(id=key).values(withdrawn=True))
    return key


def withdrawn(database: Database, annotator: str, key: int | None) -> dict[str, Any] | None:
    """The row of an annotation, if it is this person's own and has been withdrawn."""
    own = select(annotations).filter_by(id=key, annotator=annotator.strip(), withdrawn=True)
    return database.first(own)


def imported_before(database: Database, sheet: str, ids: Iterable[int]) -> dict[int, int]:
    """By id, the annotations of these instances that any imported sheet has stated.

    Each has a rank: the later that this sheet stated it, the higher, and 0 if only others did.
    """
    stated = imported_annotations.c
    is_own = (stated.sheet == sheet) & (stated.sheet != UNKNOWN_SHEET)
    ranks = select(stated.annotation_id, func.max(func.iif(is_own, stated.id, 0)))
    ranks = ranks.join(annotations).where(among(annotations.c.instance_id, ids))
    return dict(database.stream(ranks.group_by(stated.annotation_id)))


def record_sheet(transaction: Transaction, sheet: str, keys: Sequence[int]) -> None:
    """Note that the sheet now states these annotations."""
    if rows := [{"annotation_id": key, "sheet": sheet} for key in keys]:
        transaction.execute(insert(imported_annotations).prefix_with("OR REPLACE"), rows)
