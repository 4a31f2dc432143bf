"""Store and read sentences, instances and annotations."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    Table,
    column,
    delete,
    func,
    insert,
    select,
    table,
    union,
)

from lexmente.domain.components import NO_COMPONENTS, SENSE, Components, Span
from lexmente.domain.errors import InputError
from lexmente.domain.instances import IMPORTED, WRITTEN, Instance, copy_key
from lexmente.store.database import Database, driver_of, execute
from lexmente.store.named_senses import follow_senses
from lexmente.store.schema import (
    annotations,
    corpora,
    documents,
    instances,
    run_predictions,
    sentences,
    spans,
)

SHIPPED_ANNOTATOR = "lexmente"
_ROWS_A_STATEMENT = 1000
# An imported instance's document is named after the corpus that its row gave.
CORPUS_NAME = func.iif(corpora.c.name == IMPORTED, documents.c.name, corpora.c.name).label("corpus")
_labelled = table(
    "labelled_instances",
    *map(column, ("text", "start", "end", "lemma", "label", "also", "corpus", "provenance")),
    *map(column, ("split", "id", "attributes", "annotation_id", "task", "sense")),
).c


@dataclass(frozen=True, slots=True)
class StoredInstance:
    """`text[start:end]` between its neighbouring sentences, with no one's label or prediction."""

    id: int
    sentence_id: int
    task: str
    lemma: str
    text: str
    start: int
    end: int
    before: str
    after: str
    corpus: str
    split: str


def among(key: ColumnElement[Any], values: Iterable[Any]) -> ColumnElement[bool]:
    """Like `key.in_(values)`, for more values than a statement may have parameters."""
    return key.in_(select(func.json_each(json.dumps(list(values))).table_valued("value")))


def spans_of(annotation: ColumnElement[Any]) -> ColumnElement[str]:
    """The column `spans`: those of the annotation with this id, as `read_components` takes them."""
    listed = func.json_group_array(func.json_array(*spans.c["role", "start", "end"]))
    return select(listed).where(spans.c.annotation_id == annotation).label("spans")


def stored_instances(
    database: Database, ids: Iterable[int | None], texts: Iterable[str] = ()
) -> dict[int, StoredInstance]:
    """By id, the instances that have one of these ids or stand in a copy of one of these texts."""
    copies = select(sentences.c.id).where(among(sentences.c.copy_key, set(map(copy_key, texts))))
    wanted = union(
        select(instances.c.id).where(among(instances.c.id, ids)),
        select(instances.c.id).where(instances.c.sentence_id.in_(copies)),
    )
    rows = database.query(
        select(*instances.c["id", "sentence_id", "task", "lemma", "start", "end", "split"])
        .add_columns(sentences.c.text, CORPUS_NAME, _neighbour("before"), _neighbour("after"))
        .select_from(instances.join(sentences).join(documents).join(corpora))
        .where(instances.c.id.in_(wanted))
        .order_by(instances.c.id)
    )
    return {row["id"]: StoredInstance(**row) for row in rows}


def _neighbour(side: str) -> ColumnElement[str]:
    """The text `before` or `after` a sentence, or empty text if it is not from running text."""
    own, other = sentences.c, sentences.alias().c
    beside = select(other.text).where(own.start.is_not(None), other.document_id == own.document_id)
    if side == "before":
        beside = beside.where(other.id < own.id).order_by(other.id.desc())
    else:
        beside = beside.where(other.id > own.id).order_by(other.id)
    return func.coalesce(beside.limit(1).scalar_subquery(), "").label(side)


def labelled_instances(database: Database, task: str) -> list[Instance]:
    """The instances whose annotations agree or were adjudicated."""
    own = (field for field in _labelled if field.name not in ("annotation_id", "task"))
    chosen = select(*own, spans_of(_labelled.annotation_id)).where(_labelled.task == task)
    found = []
    for row in database.query(chosen.order_by(_labelled.id)):
        components = read_components(row.pop("attributes"), row.pop("spans"))
        found.append(Instance(components=components.with_sense(row.pop("sense")), **row))
    return found


def read_components(attributes: str, stretches: str) -> Components:
    if (attributes, stretches) == ("{}", "[]"):
        return NO_COMPONENTS
    by_role: defaultdict[str, Span] = defaultdict(tuple)
    for role, start, end in sorted(json.loads(stretches)):
        by_role[role] += ((start, end),)
    return Components(json.loads(attributes), dict(by_role))


def add_annotations(connection: Connection, rows: Sequence[dict[str, Any]]) -> range:
    """Insert annotations. Beside the table's columns, a row may have `components`.

    Their attribute `sense` goes to the column of that name.
    """
    rows = [dict(row) for row in rows]
    if names := {row["annotator"] for row in rows if row["provenance"] == "user"}:
        check_annotators(driver_of(connection), names)
    parts: list[Components] = [row.pop("components", NO_COMPONENTS) for row in rows]
    for row, components in zip(rows, parts, strict=True):
        attributes = dict(components.attributes)
        row["sense"] = attributes.pop(SENSE, row.get("sense"))
        row["attributes"] = json.dumps(attributes, ensure_ascii=False)
    ids = add_rows(connection, annotations, rows)
    if stretches := [
        {"annotation_id": key, "role": role, "start": start, "end": end}
        for key, components in zip(ids, parts, strict=True)
        for role, span in components.spans.items()
        for start, end in span
    ]:
        connection.execute(insert(spans), stretches)
    return ids


def check_annotators(connection: sqlite3.Connection, names: set[str]) -> None:
    """Refuse a name that differs from another only in case: Ana and ana would count as two."""
    standing = select(annotations.c.annotator).filter_by(provenance="user", withdrawn=False)
    known = {name for (name,) in execute(connection, standing.distinct())}
    spelt = {name.casefold(): name for name in known}
    for name in sorted(names - known):
        if (other := spelt.setdefault(name.casefold(), name)) != name:
            raise InputError(f"the annotator {name} is also written {other}; write {other}")


def add_rows(connection: Connection, table: Table, rows: Sequence[dict[str, Any]]) -> range:
    """Insert rows, and return their ids. The caller's transaction holds the write lock.

    Every sentence of a corpus is inserted here, so this is plain SQL.
    """
    last = connection.exec_driver_sql(
        f"""SELECT max(coalesce((SELECT max(id) FROM {table.name}), 0),
        coalesce((SELECT seq FROM sqlite_sequence WHERE name = '{table.name}'), 0))"""
    ).scalar_one()
    ids = range(last + 1, last + 1 + len(rows))
    # Many rows a statement, as the full-text index is flushed after each statement.
    for start in range(0, len(rows), _ROWS_A_STATEMENT):
        some = [rows[at] | {"id": ids[at]} for at in range(len(rows))[start:][:_ROWS_A_STATEMENT]]
        columns = list(some[0])
        names, marks = '", "'.join(columns), f"({', '.join('?' * len(columns))})"
        connection.exec_driver_sql(
            f'INSERT INTO {table.name} ("{names}") VALUES {", ".join([marks] * len(some))}',
            tuple(row[name] for row in some for name in columns),
        )
    return ids


def corpus_id(connection: Connection, name: str) -> int:
    """The corpus of that name, made if need be."""
    found = connection.scalar(select(corpora.c.id).filter_by(name=name))
    return found or add_rows(connection, corpora, [{"name": name}])[0]


def add_instances(
    connection: Connection, corpus: str, task: str, added: Sequence[Instance]
) -> Sequence[int]:
    """Store new instances, unlabelled. In `corpus`, each one's own `corpus` names its document."""
    owner = corpus_id(connection, corpus)
    named = select(documents.c.name, documents.c.id).where(documents.c.corpus_id == owner)
    document_ids = {row.name: row.id for row in connection.execute(named)}
    names = [name for name in dict.fromkeys(i.corpus for i in added) if name not in document_ids]
    rows = [{"corpus_id": owner, "name": name, "fingerprint": name, "words": 0} for name in names]
    document_ids.update(zip(names, add_rows(connection, documents, rows), strict=True))

    stored = select(sentences).join(documents).where(documents.c.corpus_id == owner)
    sentence_ids = {(row.document_id, row.text): row.id for row in connection.execute(stored)}
    keys = [(document_ids[instance.corpus], instance.text) for instance in added]
    new = [key for key in dict.fromkeys(keys) if key not in sentence_ids]
    rows = [{"document_id": d, "text": text, "copy_key": copy_key(text)} for d, text in new]
    sentence_ids.update(zip(new, add_rows(connection, sentences, rows), strict=True))
    rows = [
        {"sentence_id": sentence_ids[key], "task": task, "lemma": instance.lemma}
        | {"start": instance.start, "end": instance.end, "split": instance.split}
        for key, instance in zip(keys, added, strict=True)
    ]
    return add_rows(connection, instances, rows)


def add_shipped_labels(
    connection: Connection, scheme: str, labels: Iterable[tuple[int, str, Components]]
) -> None:
    common = {"scheme": scheme, "annotator": SHIPPED_ANNOTATOR, "provenance": "model-labelled"}
    rows = [
        common | {"instance_id": instance_id, "label": label, "components": components}
        for instance_id, label, components in labels
    ]
    added = add_annotations(connection, rows)
    follow_senses(connection, first_annotation=added.start)  # a user may have edited the senses


def put_written(
    connection: Connection, task: str, scheme: str, written: Sequence[Instance]
) -> None:
    """Make these the task's shipped instances. One that a user has labelled is never dropped.

    Like the rest of an update, this runs with foreign keys off.
    """
    owner = corpus_id(connection, WRITTEN)
    stored = (
        select(sentences.c.text, *instances.c["start", "end", "id"])
        .select_from(instances.join(sentences).join(documents))
        .where(documents.c.corpus_id == owner, instances.c.task == task)
    )
    ids = {(text, start, end): key for text, start, end, key in connection.execute(stored)}
    theirs = annotations.c.instance_id.in_(stored.with_only_columns(instances.c.id))
    ours = select(annotations.c.id).where(theirs, annotations.c.provenance != "user")
    for reference in (spans.c.annotation_id, annotations.c.id):
        connection.execute(delete(reference.table).where(reference.in_(ours)))
    kept = set(connection.scalars(select(annotations.c.instance_id).where(theirs)))

    new = [i for i in written if (i.text, i.start, i.end) not in ids]
    for instance, key in zip(new, add_instances(connection, WRITTEN, task, new), strict=True):
        ids[instance.text, instance.start, instance.end] = key
    labels = {ids[i.text, i.start, i.end]: i for i in written}
    add_shipped_labels(connection, scheme, ((k, i.label, i.components) for k, i in labels.items()))

    if stale := set(ids.values()) - kept - labels.keys():
        for reference in (run_predictions.c.instance_id, instances.c.id):
            connection.execute(delete(reference.table).where(among(reference, stale)))
        written_in = sentences.c.document_id.in_(select(documents.c.id).filter_by(corpus_id=owner))
        unused = sentences.c.id.not_in(select(instances.c.sentence_id))
        connection.execute(delete(sentences).where(written_in, unused))
