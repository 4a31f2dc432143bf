"""Store, change and delete the schemes and tasks that users define."""

import json
from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any

from sqlalchemy import (
    delete,
    func,
    insert,
    select,
    update,
)

from lexmente.domain.instances import IMPORTED
from lexmente.store import schema
from lexmente.store.corpus_text import reindex_sentences
from lexmente.store.database import Database, Transaction
from lexmente.store.schema import annotations, batches, label_mappings, labels, models
from lexmente.store.shipped import Rows, upsert

# Each column that holds a label, with the one that says of which scheme.
_LABEL_COLUMNS = (
    (annotations.c.label, annotations.c.scheme),
    (annotations.c.also, annotations.c.scheme),
    (schema.predictions.c.label, schema.predictions.c.scheme),
    (label_mappings.c.from_label, label_mappings.c.from_scheme),
    (label_mappings.c.to_label, label_mappings.c.to_scheme),
)


def put_scheme(transaction: Transaction, tables: Mapping[str, Rows]) -> None:
    """Add or update rows, which are given by table name."""
    for name, rows in tables.items():
        upsert(transaction, schema.metadata.tables[name], rows)


def delete_scheme(transaction: Transaction, name: str) -> None:
    """Delete a scheme with its labels and mappings."""
    for column in (label_mappings.c.from_scheme, label_mappings.c.to_scheme, schema.schemes.c.id):
        transaction.execute(delete(column.table).where(column == name))


def labels_in_use(database: Database, scheme: str) -> set[str]:
    """The labels that any annotation (even a withdrawn one), prediction or mapping uses."""
    used = (select(c).distinct().where(of == scheme) for c, of in _LABEL_COLUMNS)
    return {code for query in used for code in database.column(query)} - {None}


def annotation_counts(database: Database, scheme: str) -> Counter[str]:
    """Count the users' standing annotations of each label."""
    counted = select(annotations.c.label, func.count()).group_by(annotations.c.label)
    standing = counted.filter_by(scheme=scheme, provenance="user", withdrawn=False)
    return Counter(dict(database.stream(standing)))


def put_task(
    transaction: Transaction,
    task: Mapping[str, Any],
    scheme: Mapping[str, Rows],
    former: Mapping[str, str],
) -> None:
    """Store a user's task and its scheme. Rows with a `former` code get its new one."""
    name, run = task["name"], transaction.execute
    row = {"name": name, "language": task["language"], "scheme": name, "provenance": "user"}
    run(delete(schema.task_targets).filter_by(task=name))
    run(delete(schema.former_labels).filter_by(scheme=name))
    put_scheme(transaction, {**scheme, "tasks": [row]})
    run(insert(schema.task_targets), [{"task": name, "lemma": x} for x in task["targets"]])
    for old, new in former.items():
        run(insert(schema.former_labels).values(scheme=name, code=old, label=new))
        if run(select(labels).filter_by(scheme=name, code=old)).first():
            for column, of in _LABEL_COLUMNS:  # merging can make two mappings the same
                renaming = update(column.table).where(of == name, column == old)
                run(renaming.values({column: new}).prefix_with("OR REPLACE"))
    run(update(annotations).filter_by(scheme=name, also=annotations.c.label).values(also=None))
    present = {old.casefold(): new for old, new in former.items()}
    for batch in run(select(batches).filter_by(task=name)).all():
        design = json.loads(batch.design)
        if (drawn := design.get("label")) and "scheme" not in design:
            named = [drawn] if isinstance(drawn, str) else drawn
            now = list(dict.fromkeys(present.get(code.casefold(), code) for code in named))
            text = json.dumps(design | {"label": now if now[1:] else now[0]}, ensure_ascii=False)
            run(update(batches).filter_by(id=batch.id).values(design=text))
    codes = [label["code"] for label in scheme["labels"]]
    run(delete(labels).where(labels.c.scheme == name, labels.c.code.not_in(codes)))


def rewrite_models(
    transaction: Transaction, task: str, rewritten: Callable[[bytes], tuple[Any, bytes]]
) -> None:
    """Each of a task's models keeps its id, and gets the description and weights given for it."""
    weights, run = schema.model_weights, transaction.execute
    for key, content in run(select(weights).join(models).where(models.c.task == task)).all():
        about, content = rewritten(content)
        run(update(weights).filter_by(model_id=key).values(arrays=content))
        run(update(models).filter_by(id=key).values(metrics=json.dumps(about["metrics"])))


def delete_task(transaction: Transaction, name: str) -> None:
    """Delete a task and all that is stored for it. The text of the user's corpora stays."""
    run, corpora = transaction.execute, schema.corpora
    documents, sentences, instances = schema.documents, schema.sentences, schema.instances
    # A corpus is listed only while it has a task, so one that loses its last awaits the default.
    labelled = schema.corpus_tasks
    others = select(labelled.c.corpus_id).where(labelled.c.task != name).correlate(None)
    waiting = {"task": "adverbs", "model": "", "last_sentence": 0, "lexicon": None}
    run(update(labelled).where(labelled.c.corpus_id.not_in(others)).values(waiting))
    for table in (instances, batches, labelled, models):
        run(delete(table).filter_by(task=name))
    run(delete(schema.tasks).filter_by(name=name))
    for scheme in transaction.scalars(select(schema.schemes.c.id).filter_by(task=name)).all():
        delete_scheme(transaction, scheme)
    imported = select(documents.c.id).join(corpora).where(corpora.c.name == IMPORTED)
    for table, within, child in (
        (sentences, sentences.c.document_id.in_(imported), instances.c.sentence_id),
        (documents, documents.c.id.in_(imported), sentences.c.document_id),
        (corpora, corpora.c.name == IMPORTED, documents.c.corpus_id),
    ):
        run(delete(table).where(within, table.c.id.not_in(select(child))))
    reindex_sentences(transaction)
