"""Add and delete the documents of a corpus.

The queries that run once for each file or document are plain SQL, since a corpus may have
very many, and Core takes about 150 µs to build a statement that runs in 2 µs.
The command to the full-text index is plain SQL too.
"""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import (
    Select,
    delete,
    func,
    select,
    update,
)

from lexmente.domain.instances import text_hash
from lexmente.store import schema
from lexmente.store.corpora import OF_FILE
from lexmente.store.database import Database, Transaction, driver_of
from lexmente.store.instances import add_rows, among

_document, _sentence, _annotation = schema.documents.c, schema.sentences.c, schema.annotations.c


def text_key(fingerprint: str) -> str:
    """The part of a document's fingerprint that stands for its text."""
    return fingerprint.partition(":")[0]


def stored_text_keys(database: Database) -> set[str]:
    return set(map(text_key, database.column(select(_document.fingerprint))))


def documents_of_files(database: Database, corpus: int, files: Sequence[Any]) -> list[list[Any]]:
    """For each file's name and path key, the id and fingerprint of the documents with either.

    A third value is false for a document that is known to come from another path.
    """
    sql = f"""WITH of_this_path AS (SELECT document_id FROM document_sources WHERE path_key = ?2)
        SELECT id, fingerprint, id IN of_this_path
            OR id NOT IN (SELECT document_id FROM document_sources WHERE document_id = id)
        FROM documents WHERE +corpus_id = ?3 AND id IN (SELECT * FROM of_this_path
            UNION SELECT id FROM documents d WHERE corpus_id = ?3 AND {OF_FILE})"""
    with database.reading() as connection:
        return [connection.execute(sql, (*file, corpus)).fetchall() for file in files]


def first_sentences(database: Database, documents: list[int], most: int) -> set[str]:
    texts = select(_sentence.text).where(among(_sentence.document_id, documents))
    return set(database.column(texts.order_by(_sentence.id).limit(most)))


def put_document(
    transaction: Transaction,
    corpus: int,
    name: str,
    fingerprint: str,
    metadata: Mapping[str, str],
    paths: Sequence[str],
) -> tuple[int, int | None] | None:
    """The document's id and, unless it is whole, its stored length. None for a copy.

    A stored text is this document if it has its name or comes from its file (the first of the path
    keys), and then takes any new metadata. Otherwise it is a copy, unless its metadata differs.
    """
    run, text = driver_of(transaction).execute, text_key(fingerprint)
    described = json.dumps(metadata, ensure_ascii=False, sort_keys=True)
    told_apart = f"{text}:{text_hash(described + name)}"
    same_text = run(
        """SELECT id, resume_at, metadata, name = ?2 OR fingerprint = ?3 AND EXISTS (
            SELECT 1 FROM document_sources WHERE document_id = id AND path_key = ?5)
        FROM documents WHERE corpus_id = ?1 AND fingerprint IN (?3, ?4)
        UNION SELECT id, resume_at, metadata, true FROM documents
        WHERE corpus_id = ?1 AND name = ?2 AND instr(fingerprint, ?6) = 1 ORDER BY 4 DESC, 1""",
        (corpus, name, fingerprint, told_apart, paths[0], text),
    ).fetchall()
    if same_text and same_text[0][3]:
        key, resume_at, *_ = same_text[0]
        patch = "UPDATE documents SET metadata = json_patch(metadata, ?) WHERE id = ?"
        run(patch, (described, key))
    elif any(metadata.items() <= json.loads(row[2]).items() for row in same_text):
        return None
    else:
        add = """INSERT INTO documents (corpus_id, name, fingerprint, metadata, words, resume_at)
            VALUES (?, ?, ?, ?, 0, 0)"""
        row = corpus, name, told_apart if same_text else fingerprint, described
        key, resume_at = run(add, row).lastrowid, 0
    for path in paths:
        run("INSERT OR IGNORE INTO document_sources VALUES (?, ?)", (key, path))
    return key, resume_at


def extend_document(
    transaction: Transaction, document: int, before: int, resume_at: int | None, words: int
) -> bool:
    """Note that the text after `before` characters is stored; False if another run stored it."""
    sql = "UPDATE documents SET resume_at = ?, words = words + ? WHERE id = ? AND resume_at = ?"
    return bool(driver_of(transaction).execute(sql, (resume_at, words, document, before)).rowcount)


def add_sentences(transaction: Transaction, rows: Sequence[dict[str, Any]]) -> range:
    transaction.exec_driver_sql("PRAGMA cache_size = -50000")  # kB: write each index page once
    return add_rows(transaction, schema.sentences, rows)


def add_targets(transaction: Transaction, task: str, rows: Sequence[dict[str, Any]]) -> range:
    """Add instances to stored sentences, and return their ids."""
    columns = ("sentence_id", "start", "end", "lemma", "split")
    instances = [{name: row[name] for name in columns} | {"task": task} for row in rows]
    return add_rows(transaction, schema.instances, instances)


def document_ids(transaction: Transaction, corpus: int, file: str | None) -> list[int]:
    """The ids of a corpus's documents; with `file`, only of that file or its records."""
    chosen = select(_document.id).filter_by(corpus_id=corpus)
    if file is not None:
        is_record = func.instr(_document.name, f"{file}#") == 1
        chosen = chosen.where((_document.name == file) | is_record)
    return list(transaction.scalars(chosen))


def _labels_in(documents: list[int]) -> Select[Any]:
    labels = schema.annotations.join(schema.instances).join(schema.sentences)
    return select(_annotation.id).select_from(labels).where(among(_sentence.document_id, documents))


def count_users_labels(transaction: Transaction, documents: list[int]) -> int:
    standing = _labels_in(documents).where(_annotation.provenance == "user", ~_annotation.withdrawn)
    return int(transaction.execute(standing.with_only_columns(func.count())).scalar_one())


def models_taught_by(transaction: Transaction, documents: list[int]) -> list[str]:
    """The users' models that were trained when these documents had a label for their task."""
    model = schema.models.c
    earlier = _labels_in(documents).where(
        schema.instances.c.task == model.task, _annotation.created_at <= model.created_at
    )
    taught = select(model.id).filter_by(provenance="user").where(earlier.exists())
    return list(transaction.scalars(taught.order_by(model.id)))


def delete_documents(transaction: Transaction, corpus: int, documents: list[int]) -> None:
    run, labelled = transaction.execute, schema.corpus_tasks
    run(delete(schema.documents).where(among(_document.id, documents)))
    with_members = select(schema.batch_instances.c.batch_id)
    run(delete(schema.batches).where(schema.batches.c.id.not_in(with_members)))
    reindex_sentences(transaction)
    # The ids of the last sentences may be given out again, to text that is not yet labelled.
    last = select(func.max(_sentence.id)).join(schema.documents).filter_by(corpus_id=corpus)
    reached = func.min(labelled.c.last_sentence, transaction.scalar(last) or 0)
    run(update(labelled).filter_by(corpus_id=corpus).values(last_sentence=reached))


def reindex_sentences(transaction: Transaction) -> None:
    """Deleting only marks the words in the full-text index, where they could still be read."""
    transaction.exec_driver_sql("INSERT INTO sentences_fts (sentences_fts) VALUES ('rebuild')")


def delete_if_empty(transaction: Transaction, corpus: int) -> None:
    empty = schema.corpora.c.id.not_in(select(_document.corpus_id))
    transaction.execute(delete(schema.corpora).filter_by(id=corpus).where(empty))
