"""Add, relabel, list and remove the user's own corpora."""

import json
import os
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

from lexmente.domain.errors import InputError, NotFoundError
from lexmente.domain.instances import IMPORTED, NONE, WRITTEN
from lexmente.formats.files import StrPath
from lexmente.store import registry
from lexmente.store.database import Database
from lexmente.store.instances import corpus_id
from lexmente.workflows.workbench.corpus_labels import label_corpus
from lexmente.workflows.workbench.corpus_text import store_text
from lexmente.workflows.workbench.documents import Reader, SideTable, find_sources
from lexmente.workflows.workbench.metadata import as_metadata, unify_dates
from lexmente.workflows.workbench.registering import (
    Files,
    outdated_documents,
    refuse_outdated,
    register,
)
from lexmente.workflows.workbench.selections import checked_name, stored_corpora, unfinished
from lexmente.workflows.workspace import Workspace

if TYPE_CHECKING:
    from sqlalchemy import Connection


Progress = Callable[[str, float], None]  # is told a stage, and the share of it that is done


def _unwatched(stage: str, share: float) -> None:
    return


def add_corpus(
    lexicon: Workspace,
    name: str,
    paths: StrPath | Iterable[StrPath],
    *,
    task: str | None = None,
    metadata: StrPath | None = None,
    fields: Mapping[str, Any] | None = None,
    kind: str | None = None,
    encoding: str = "utf-8",
    metadata_encoding: str | None = None,
    text_column: str = "text",
    replace: bool = False,
    jobs: int = 1,
    progress: Progress = _unwatched,
) -> dict[str, Any]:
    """Store each document once and label it. After a stop, the same call goes on from there.

    Every file is read through first, so a bad one stops the run before anything is stored.
    `metadata` is a side table, and `fields` are given to every document. New text is labelled
    for `task` and for the tasks that the corpus has, by the model that labelled the rest.
    A file that has changed since it was added is refused, unless it is to `replace` its old text.

    Returns the corpus's row of `list_corpora`, with the documents that were `read`, `added`,
    skipped as `copies` and `undescribed` by the side table, and the files of folders that were
    `passed_over`.
    """
    database, name = lexicon.database, checked_name("a corpus", name)
    if name.lower() in (WRITTEN, IMPORTED):
        raise InputError(f"{name!r} cannot name a corpus; choose another name")
    database.require_writable()
    name = next((known for known in stored_corpora(database) if _same(known, name)), name)
    annotators = [lexicon.annotator(*pair) for pair in _models(database, name, task).items()]

    table = SideTable.read(metadata, metadata_encoding or encoding) if metadata else None
    reader = Reader(kind, encoding, text_column)
    listed = [paths] if isinstance(paths, str | os.PathLike) else paths
    sources, passed_over = find_sources(listed, metadata, any_extension=kind is not None)
    files = []
    for number, file in enumerate(reader.read_through(sources)):
        progress("Checking", number / len(sources))
        files.append(file)
    if not any(documents for _, documents in files):
        raise InputError("found no text; give files or folders of text, JSONL, CSV or CoNLL-U")
    undescribed = _describe(files, table, as_metadata(fields or {}))
    unify_dates(document.metadata for _, documents in files for document in documents)
    progress("Checking", 1)

    known, _ = stored_corpora(database).get(name, (0, {}))
    outdated = outdated_documents(database, known, files, reader)
    if not replace:
        refuse_outdated(outdated)
    with database.writing() as connection:
        key = corpus_id(connection, name)
        connection.exec_driver_sql(
            "INSERT OR IGNORE INTO corpus_tasks VALUES (?, ?, ?, 0, NULL)",
            [(key, annotator.task.name, annotator.model_id or "") for annotator in annotators],
        )
        for source in dict.fromkeys(outdated.values()):
            earlier = [document for document, its in outdated.items() if its == source]
            if theirs := _users_labels(connection, earlier):
                raise InputError(
                    f"{source.path}: its earlier text holds {theirs} users' labels; export them, "
                    "then drop it with `lexmente corpus remove --document --with-labels`"
                )
        if outdated:
            _delete_documents(connection, key, list(outdated))
    if outdated:
        database.erase_deleted()
    waiting, copies = register(database, key, files, metadata)
    store_text(lexicon, files, waiting, reader, partial(progress, "Storing"))
    for annotator in annotators:
        label_corpus(
            lexicon, key, annotator, jobs, partial(progress, f"Labelling {annotator.task.name}")
        )
    return list_corpora(database, name)[0] | {
        "read": sum(len(documents) for _, documents in files),
        "added": len(waiting),
        "copies": copies,
        "undescribed": undescribed,
        "passed_over": list(map(str, passed_over)),
    }


def relabel_corpus(
    lexicon: Workspace,
    name: str,
    *,
    task: str | None = None,
    model: str | None = None,
    jobs: int = 1,
    progress: Progress = _unwatched,
) -> dict[str, Any]:
    """Predict afresh with `model` or the active one, for `task` or all that the corpus has.

    The task may be new to the corpus. After a stop, the same call goes on from there.
    """
    database = lexicon.database
    name, key, tasks = _find(database, name)
    if task or model:
        tasks = [task or registry.find_model(database, model).task]
    annotators = [lexicon.annotator(each, model) for each in tasks]
    if not list_corpora(database, name)[0]["unfinished"]:
        with database.writing() as connection:  # even the same model may meet an edited lexicon
            connection.exec_driver_sql(
                "UPDATE corpus_tasks SET last_sentence = 0 WHERE corpus_id = ? AND task = ?",
                [(key, each) for each in tasks],
            )
    for annotator in annotators:
        label_corpus(
            lexicon, key, annotator, jobs, partial(progress, f"Labelling {annotator.task.name}")
        )
    return list_corpora(database, name)[0]


def list_corpora(database: Database, name: str | None = None) -> list[dict[str, Any]]:
    """`unfinished` counts documents not yet wholly stored and labelled; `models` is by task."""
    owned = """CROSS JOIN sentences s ON s.id = i.sentence_id
        CROSS JOIN documents d ON d.id = s.document_id GROUP BY 1"""
    with database.reading() as connection:
        targets, labelled = (
            dict(connection.execute(f"SELECT d.corpus_id, count(DISTINCT i.id) FROM {of} {owned}"))
            for of in (
                f"current_labels p CROSS JOIN instances i ON i.id = p.instance_id "
                f"AND p.label IS NOT '{NONE}'",
                "annotations a CROSS JOIN instances i ON i.id = a.instance_id AND NOT a.withdrawn",
            )
        )
    rows = database.query(
        f"""SELECT c.id, c.name, count(d.id) AS documents, coalesce(sum(d.words), 0) AS words,
            count(*) FILTER (WHERE {unfinished()}) AS unfinished,
            (SELECT json_group_object(task, model) FROM corpus_tasks WHERE corpus_id = c.id)
                AS models
        FROM corpora c LEFT JOIN documents d ON d.corpus_id = c.id
        WHERE c.id IN (SELECT corpus_id FROM corpus_tasks) AND c.name = coalesce(?, c.name)
        GROUP BY c.id ORDER BY c.name""",
        name,
    )
    for row in rows:
        key, models = row.pop("id"), json.loads(row.pop("models"))
        row.update(targets=targets.get(key, 0), labelled=labelled.get(key, 0), models=models)
    return rows


def list_documents(database: Database, name: str) -> list[dict[str, Any]]:
    """One row a document, with a column for each metadata field of the corpus."""
    sql = "SELECT name, words, metadata FROM documents WHERE corpus_id = ? ORDER BY id"
    rows = database.query(sql, _find(database, name)[1])
    described = [json.loads(row["metadata"]) for row in rows]
    names = sorted({field for metadata in described for field in metadata})
    return [
        {"document": row["name"], "words": row["words"]}
        | {f"input_{n}" if n in ("document", "words") else n: metadata.get(n) for n in names}
        for row, metadata in zip(rows, described, strict=True)
    ]


def remove_corpus(
    database: Database, name: str, *, document: str | None = None, with_labels: bool = False
) -> None:
    """Remove a corpus, or only its document of that name, or the records of a file of that name.

    Refuses text that holds users' labels, unless `with_labels` says to drop them too.
    """
    chosen = """SELECT id FROM documents WHERE corpus_id = ?1
        AND (?2 IS NULL OR name = ?2 OR instr(name, ?2 || '#') = 1)"""
    with database.writing() as connection:
        run = connection.exec_driver_sql
        key = corpus_id(connection, name) if name == IMPORTED else _find(database, name)[1]
        ids = list(run(chosen, (key, document)).scalars())
        if not ids:
            if document is not None:
                raise NotFoundError(
                    f"no document {document!r}; see `lexmente corpus documents {name}`"
                )
            if name == IMPORTED:
                raise NotFoundError("nothing to remove: `instances import` has added no sentence")
        if not with_labels and (theirs := _users_labels(connection, ids)):
            raise InputError(
                f"{document or name} holds {theirs} users' labels; add --with-labels to drop them"
            )
        _delete_documents(connection, key, ids)
        run(
            "DELETE FROM corpora WHERE id = ? AND id NOT IN (SELECT corpus_id FROM documents)",
            (key,),
        )
    database.erase_deleted()


def _users_labels(connection: "Connection", documents: list[int]) -> int:
    counted = connection.exec_driver_sql(
        """SELECT count(*) FROM annotations a CROSS JOIN instances i ON i.id = a.instance_id
        CROSS JOIN sentences s ON s.id = i.sentence_id WHERE a.provenance = 'user'
        AND NOT a.withdrawn AND s.document_id IN (SELECT value FROM json_each(?))""",
        (json.dumps(documents),),
    )
    return int(counted.scalar_one())


def _delete_documents(connection: "Connection", corpus: int, documents: list[int]) -> None:
    run = connection.exec_driver_sql
    listed = json.dumps(documents)
    run("DELETE FROM documents WHERE id IN (SELECT value FROM json_each(?))", (listed,))
    run("DELETE FROM batches WHERE id NOT IN (SELECT batch_id FROM batch_instances)")
    # Deleting only marks the words in the full-text index, where they could still be read.
    run("INSERT INTO sentences_fts (sentences_fts) VALUES ('rebuild')")
    # The ids of the last sentences may be given out again, to text that is not yet labelled.
    run(
        """UPDATE corpus_tasks SET last_sentence = min(last_sentence, (
            SELECT coalesce(max(s.id), 0) FROM documents d
            JOIN sentences s ON s.document_id = d.id WHERE d.corpus_id = ?1))
        WHERE corpus_id = ?1""",
        (corpus,),
    )


def _same(name: str, other: str) -> bool:
    return name.casefold() == other.strip().casefold()


def _find(database: Database, name: str) -> tuple[str, int, list[str]]:
    """A corpus's own spelling of its name, its id and its tasks."""
    for known, (key, models) in stored_corpora(database).items():
        if _same(known, name):
            return known, key, list(models)
    raise NotFoundError(f"no corpus {name!r} of yours; see `lexmente corpus list`")


def _models(database: Database, name: str, task: str | None) -> dict[str, str | None]:
    """The model to go on with, by task; None for the active one."""
    _, used = stored_corpora(database).get(name, (0, {}))
    registered = {record.id for record in registry.list_models(database)}
    models = {each: model if model in registered else None for each, model in used.items()}
    if task or not models:
        models.setdefault(task or "adverbs", None)
    return models


def _describe(files: Files, table: SideTable | None, fields: Mapping[str, str]) -> list[str]:
    """Give the documents their further metadata, and return those that the table lacks."""
    undescribed = []
    for source, documents in files:
        for document in documents:
            row = table.describe(source, document) if table else {}
            if row is None:
                undescribed.append(document.name)
            document.metadata = {**fields, **document.metadata, **(row or {})}
    if table and len(undescribed) == sum(len(documents) for _, documents in files):
        raise InputError(
            f"{table.path}: no row names a document, such as {undescribed[0]}; mend the names"
        )
    return undescribed
