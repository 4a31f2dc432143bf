"""Add and delete the documents of a corpus."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from lexmente.domain.instances import text_hash
from lexmente.store import schema
from lexmente.store.corpora import OF_FILE
from lexmente.store.database import LISTED, Database, Transaction, driver_of
from lexmente.store.instances import add_rows

_LABELS_IN = f"""annotations a CROSS JOIN instances i ON i.id = a.instance_id
    CROSS JOIN sentences s ON s.id = i.sentence_id WHERE s.document_id IN {LISTED}"""


def text_key(fingerprint: str) -> str:
    """The part of a document's fingerprint that stands for its text."""
    return fingerprint.partition(":")[0]


def stored_text_keys(database: Database) -> set[str]:
    return set(map(text_key, database.column("SELECT fingerprint FROM documents")))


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
    sql = f"SELECT text FROM sentences WHERE document_id IN {LISTED} ORDER BY id LIMIT ?"
    return set(database.column(sql, json.dumps(documents), most))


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
    instances = [{column: row[column] for column in columns} | {"task": task} for row in rows]
    return add_rows(transaction, schema.instances, instances)


def document_ids(transaction: Transaction, corpus: int, file: str | None) -> list[int]:
    """The ids of a corpus's documents; with `file`, only of that file or its records."""
    sql = f"SELECT id FROM documents d WHERE corpus_id = ?2 AND (?1 IS NULL OR {OF_FILE})"
    return list(transaction.exec_driver_sql(sql, (file, corpus)).scalars())


def count_users_labels(transaction: Transaction, documents: list[int]) -> int:
    sql = f"SELECT count(*) FROM {_LABELS_IN} AND a.provenance = 'user' AND NOT a.withdrawn"
    return int(transaction.exec_driver_sql(sql, (json.dumps(documents),)).scalar_one())


def models_taught_by(transaction: Transaction, documents: list[int]) -> list[str]:
    """The users' models that were trained when these documents had a label for their task."""
    sql = f"""SELECT DISTINCT m.id FROM models m CROSS JOIN {_LABELS_IN}
        AND m.provenance = 'user' AND m.task = i.task AND m.created_at >= a.created_at"""
    return list(transaction.exec_driver_sql(sql, (json.dumps(documents),)).scalars())


def delete_documents(transaction: Transaction, corpus: int, documents: list[int]) -> None:
    run = transaction.exec_driver_sql
    run(f"DELETE FROM documents WHERE id IN {LISTED}", (json.dumps(documents),))
    run("DELETE FROM batches WHERE id NOT IN (SELECT batch_id FROM batch_instances)")
    reindex_sentences(transaction)
    # The ids of the last sentences may be given out again, to text that is not yet labelled.
    run(
        """UPDATE corpus_tasks SET last_sentence = min(last_sentence, (
            SELECT coalesce(max(s.id), 0) FROM documents d
            JOIN sentences s ON s.document_id = d.id WHERE d.corpus_id = ?1))
        WHERE corpus_id = ?1""",
        (corpus,),
    )


def reindex_sentences(transaction: Transaction) -> None:
    """Deleting only marks the words in the full-text index, where they could still be read."""
    transaction.exec_driver_sql("INSERT INTO sentences_fts (sentences_fts) VALUES ('rebuild')")


def delete_if_empty(transaction: Transaction, corpus: int) -> None:
    sql = "DELETE FROM corpora WHERE id = ? AND id NOT IN (SELECT corpus_id FROM documents)"
    transaction.exec_driver_sql(sql, (corpus,))
