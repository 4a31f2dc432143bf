"""Decide what each document that was read is to its corpus: known, new, a copy or an edition."""

import json
import sqlite3
from collections.abc import Sequence
from typing import NamedTuple

from lexmente.domain.errors import InputError
from lexmente.domain.instances import text_hash
from lexmente.formats.files import StrPath
from lexmente.store.database import Database, driver_of
from lexmente.store.sources import path_key
from lexmente.workflows.workbench.documents import Document, Reader, Source

Files = Sequence[tuple[Source, list[Document]]]

_DOCUMENTS_AT_A_TIME = 1000
_SENTENCES_COMPARED = 40


class Registered(NamedTuple):
    """`waiting` has the id and stored length of each document to store, by its place in the files.

    `copies` names those that were skipped, because the corpus has their text under another name.
    """

    waiting: dict[int, tuple[int, int]]
    copies: list[str]


def outdated_documents(
    database: Database, corpus: int, files: Files, reader: Reader
) -> dict[int, Source]:
    """The ids of stored documents that came from one of these files, and are no longer in it."""
    outdated: dict[int, Source] = {}
    present = {_text_key(document.fingerprint) for _, found in files for document in found}
    with database.reading() as connection:
        for source, _ in files:
            rows = connection.execute(
                """WITH of_this_path AS (
                    SELECT document_id FROM document_sources WHERE path_key = ?3)
                SELECT id, fingerprint, id IN of_this_path
                    OR id NOT IN (SELECT document_id FROM document_sources WHERE document_id = id)
                FROM documents WHERE +corpus_id = ?1 AND id IN (SELECT * FROM of_this_path
                    UNION SELECT id FROM documents
                    WHERE corpus_id = ?1 AND name BETWEEN ?2 AND ?2 || '$'
                    AND (name = ?2 OR instr(name, ?2 || '#') = 1))""",
                (corpus, source.name, path_key(source.path)),
            ).fetchall()
            gone = {key: here for key, mark, here in rows if _text_key(mark) not in present}
            # A namesake from another place is another file, unless it is mostly the same text.
            moved = not all(gone.values()) and _shares_text(connection, rows, source, reader)
            outdated |= {key: source for key, here in gone.items() if here or moved}
    return outdated


def refuse_outdated(outdated: dict[int, Source]) -> None:
    if paths := list(dict.fromkeys(str(source.path) for source in outdated.values())):
        named = ", ".join(paths[:10]) + " and more" * (len(paths) > 10)
        raise InputError(
            f"{named}: changed since it was added, so its text would count twice; add --replace to "
            "drop the earlier version, or rename the file to keep both"
        )


def register(
    database: Database, corpus: int, files: Files, side_table: StrPath | None
) -> Registered:
    """Give each new document its row. `side_table` is the path of the table that describes them."""
    registered = Registered({}, [])
    tables = [path_key(side_table)] if side_table else []
    read = [
        (key, document)
        for source, found in files
        for key in [path_key(source.path)]
        for document in found
    ]
    taken: set[int] = set()
    for start in range(0, len(read), _DOCUMENTS_AT_A_TIME):
        some = read[start : start + _DOCUMENTS_AT_A_TIME]
        with database.writing() as connection:
            driver = driver_of(connection)
            for place, (path, document) in enumerate(some, start):
                key, resume_at, is_copy = _document_row(driver, corpus, path, document)
                if is_copy:
                    registered.copies.append(document.name)
                    continue
                driver.executemany(
                    "INSERT OR IGNORE INTO document_sources VALUES (?, ?)",
                    [(key, each) for each in (path, *tables)],
                )
                if resume_at is not None and key not in taken:
                    registered.waiting[place] = key, resume_at
                    taken.add(key)
    return registered


def _document_row(
    driver: sqlite3.Connection, corpus: int, path: str, document: Document
) -> tuple[int, int | None, bool]:
    """The row's id, its stored length if it is unfinished, and whether the document is its copy.

    A stored text is this document if it has its name or comes from its file, and then takes any new
    metadata. Otherwise the document is a copy of it, unless their metadata tells them apart.
    """
    text = _text_key(document.fingerprint)
    described = json.dumps(document.metadata, ensure_ascii=False, sort_keys=True)
    told_apart = f"{text}:{text_hash(described + document.name)}"
    rows = driver.execute(
        """SELECT id, resume_at, metadata, name = :name OR fingerprint = :own AND EXISTS (
            SELECT 1 FROM document_sources WHERE document_id = id AND path_key = :path)
        FROM documents WHERE corpus_id = :corpus AND fingerprint IN (:own, :told_apart)
        UNION SELECT id, resume_at, metadata, true FROM documents
        WHERE corpus_id = :corpus AND name = :name AND instr(fingerprint, :text) = 1
        ORDER BY 4 DESC, 1""",
        {"corpus": corpus, "name": document.name, "path": path, "text": text}
        | {"own": document.fingerprint, "told_apart": told_apart},
    ).fetchall()
    for key, resume_at, metadata, is_this_one in rows:
        if is_this_one:
            patch = "UPDATE documents SET metadata = json_patch(metadata, ?) WHERE id = ?"
            driver.execute(patch, (described, key))
            return key, resume_at, False
        if document.metadata.items() <= json.loads(metadata).items():
            return key, resume_at, True
    added = driver.execute(
        """INSERT INTO documents (corpus_id, name, fingerprint, metadata, words, resume_at)
        VALUES (?, ?, ?, ?, 0, 0)""",
        (corpus, document.name, told_apart if rows else document.fingerprint, described),
    )
    return added.lastrowid or 0, 0, False


def _shares_text(
    connection: sqlite3.Connection, documents: list[tuple[int, ...]], source: Source, reader: Reader
) -> bool:
    """Whether the file has half of the first sentences of these stored documents."""
    first = """SELECT text FROM sentences WHERE document_id IN (SELECT value FROM json_each(?))
        ORDER BY id LIMIT ?"""
    ids = json.dumps([key for key, *_ in documents])
    stored = {text for (text,) in connection.execute(first, (ids, _SENTENCES_COMPARED))}
    shared = {
        text for _, passage in reader.passages(source) for text in stored if text in passage.text
    }
    return 2 * len(shared) >= len(stored) > 0


def _text_key(fingerprint: str) -> str:
    return fingerprint.partition(":")[0]
