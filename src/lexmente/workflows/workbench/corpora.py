"""Add, relabel, list and remove the user's own corpora."""

from collections.abc import Iterable, Mapping
from typing import Any

from lexmente.domain.errors import InputError, NotFoundError
from lexmente.domain.grouping import grouped
from lexmente.domain.instances import IMPORTED, WRITTEN
from lexmente.domain.names import checked_name
from lexmente.domain.progress import Progress, quietly
from lexmente.formats.files import StrPath
from lexmente.store import corpus_text as store
from lexmente.store import registry
from lexmente.store.corpora import StoredCorpus, corpus_documents, list_corpora, stored_corpora
from lexmente.store.database import Database
from lexmente.store.instances import corpus_id
from lexmente.workflows.reading import read_each, with_extra
from lexmente.workflows.workbench import registering
from lexmente.workflows.workbench.corpus_labels import finish_labelling, start_labelling
from lexmente.workflows.workbench.corpus_text import store_text, update_trees
from lexmente.workflows.workbench.documents import Reader, SideTable, find_sources
from lexmente.workflows.workbench.metadata import as_metadata, unify_dates
from lexmente.workflows.workspace import Workspace


def add_corpus(
    workspace: Workspace,
    name: str,
    paths: StrPath | Iterable[StrPath],
    *,
    task: str | None = None,
    model: str | None = None,
    metadata: StrPath | None = None,
    fields: Mapping[str, Any] | None = None,
    kind: str | None = None,
    encoding: str = "utf-8",
    metadata_encoding: str | None = None,
    text_column: str = "text",
    replace: bool = False,
    jobs: int = 1,
    progress: Progress = quietly,
) -> dict[str, Any]:
    """Store each document once and label it. After a stop, the same call goes on from there.

    Every file is read through first, so a bad one stops the run before anything is stored.
    `metadata` is a side table, and `fields` are given to every document. New text is labelled
    for `task` and for the tasks that the corpus has, by the model that labelled the rest.
    Another `model`, for the tasks that `relabel_corpus` would take, relabels the rest too.
    A file that has changed since it was added is refused, unless it is to `replace` its old text.
    A treebank's sentences keep their trees, and take any that have changed since.

    Returns the corpus's row of `list_corpora`, with the documents that were `read`, `added`,
    skipped as `copies` and `undescribed` by the side table, the files of folders that were
    `passed_over`, and the number of `changed_trees`.
    """
    database, name = workspace.database, checked_name("a corpus", name)
    if name.lower() in (WRITTEN, IMPORTED):
        raise InputError(f"{name!r} cannot name a corpus; choose another name")
    database.require_writable()
    name, known = _stored(database, name) or (name, StoredCorpus(0, {}))
    registered = {record.id for record in registry.list_models(database)}
    models = {each: used for each, used in known.models.items() if used in registered}
    chosen = _chosen_tasks(database, known, task, model) or ["adverbs"]
    models |= dict.fromkeys(chosen, model) if model else {}
    tasks = dict.fromkeys([*known.models, *chosen])
    annotators = [workspace.annotator(each, models.get(each)) for each in tasks]

    table = SideTable.read(metadata, metadata_encoding or encoding) if metadata else None
    reader = Reader(kind, encoding, text_column)
    sources, passed_over = find_sources(paths, metadata, any_extension=kind is not None)
    files = []
    for file in read_each(sources, lambda source: [(source, list(reader.documents(source)))]):
        files.append(file)
        progress("Checking", len(files), len(sources))
    documents = [document for _, found in files for document in found]
    if not documents:
        raise InputError("found no text; give files or folders of text, JSONL, CSV or CoNLL-U")
    undescribed = _describe(files, table, as_metadata(fields or {}))
    if table and len(undescribed) == len(documents):
        raise InputError(
            f"{table.path}: no row names a document, such as {undescribed[0]}; mend the names"
        )
    unify_dates(document.metadata for document in documents)

    registering.keep_exact_fingerprints(database, documents)
    outdated = registering.outdated_documents(database, known.id, files, reader)
    if not replace:
        registering.refuse_outdated(outdated)
    with database.writing() as transaction:
        key = corpus_id(transaction, name)
        start_labelling(database, transaction, key, annotators)
        for source, earlier in grouped((its, old) for old, its in outdated.items()).items():
            if theirs := store.count_users_labels(transaction, earlier):
                raise InputError(
                    f"{source.path}: its earlier text holds {theirs} users' labels; export them, "
                    "then drop it with `lexmente corpus remove --document --with-labels`"
                )
        if outdated:
            store.delete_documents(transaction, key, list(outdated))
    if outdated:
        database.erase_deleted()
    stored, copies = registering.register(database, key, files, metadata)
    changed_trees = update_trees(database, key, files, stored, reader)
    store_text(workspace, files, stored, reader, progress)
    finish_labelling(database, key, annotators, jobs, progress)
    return _totals(database, name) | {
        "read": len(documents),
        "added": sum(resume_at is not None for _, resume_at in stored.values()),
        "changed_trees": changed_trees,
        "copies": copies,
        "undescribed": undescribed,
        "passed_over": list(map(str, passed_over)),
    }


def relabel_corpus(
    workspace: Workspace,
    name: str,
    *,
    task: str | None = None,
    model: str | None = None,
    jobs: int = 1,
    progress: Progress = quietly,
) -> dict[str, Any]:
    """Predict afresh with `model` or the active one, for `task` or all that the corpus has.

    The task may be new to the corpus. After a stop, the same call goes on from there.
    """
    database = workspace.database
    name, corpus = _find(database, name)
    tasks = _chosen_tasks(database, corpus, task, model)
    annotators = [workspace.annotator(each, model) for each in tasks]
    afresh = not _totals(database, name)["unfinished"]
    with database.writing() as transaction:
        start_labelling(database, transaction, corpus.id, annotators, afresh=afresh)
    finish_labelling(database, corpus.id, annotators, jobs, progress)
    return _totals(database, name)


def list_documents(database: Database, name: str) -> list[dict[str, Any]]:
    """One row a document, with a column for each metadata field of the corpus."""
    documents = corpus_documents(database, _find(database, name)[1].id)
    fields = sorted({field for *_, metadata in documents for field in metadata})
    return [
        with_extra({"document": document, "words": words}, {f: metadata.get(f) for f in fields})
        for document, words, metadata in documents
    ]


def remove_corpus(
    database: Database, name: str, *, document: str | None = None, with_labels: bool = False
) -> list[str]:
    """Remove a corpus, or only its document of that name, or the records of a file of that name.

    Refuses text that holds users' labels, unless `with_labels` says to drop them too. Returns the
    ids of the models that may have trained on the text, and so keep some of its words.
    """
    with database.writing() as transaction:
        key = corpus_id(transaction, name) if name == IMPORTED else _find(database, name)[1].id
        ids = store.document_ids(transaction, key, document)
        if not ids:
            if document is not None:
                raise NotFoundError(
                    f"no document {document!r}; see `lexmente corpus documents {name}`"
                )
            if name == IMPORTED:
                raise NotFoundError("nothing to remove: `instances import` has added no sentence")
        if not with_labels and (theirs := store.count_users_labels(transaction, ids)):
            raise InputError(
                f"{document or name} holds {theirs} users' labels; add --with-labels to drop them"
            )
        models = store.models_taught_by(transaction, ids)
        store.delete_documents(transaction, key, ids)
        store.delete_if_empty(transaction, key)
    database.erase_deleted()
    return models


def _chosen_tasks(
    database: Database, corpus: StoredCorpus, task: str | None, model: str | None
) -> list[str]:
    """The task that is named, or else that of the model with this id, or else the corpus's."""
    if task or model not in (None, *registry.TIERS):
        return [task or registry.find_model(database, model).task]
    return list(corpus.models)


def _stored(database: Database, name: str) -> tuple[str, StoredCorpus] | None:
    """The corpus of that name in any letter case, with its own spelling."""
    stored = stored_corpora(database).items()
    return next((each for each in stored if each[0].casefold() == name.strip().casefold()), None)


def _find(database: Database, name: str) -> tuple[str, StoredCorpus]:
    if found := _stored(database, name):
        return found
    raise NotFoundError(f"no corpus {name!r} of yours; see `lexmente corpus list`")


def _totals(database: Database, name: str) -> dict[str, Any]:
    return next(row for row in list_corpora(database) if row["name"] == name)


def _describe(
    files: registering.Files, table: SideTable | None, fields: Mapping[str, str]
) -> list[str]:
    """Give the documents their further metadata, and return those that the table lacks."""
    undescribed = []
    for source, documents in files:
        for document in documents:
            row = table.describe(source, document) if table else {}
            if row is None:
                undescribed.append(document.name)
            document.metadata = {**fields, **document.metadata, **(row or {})}
    return undescribed
