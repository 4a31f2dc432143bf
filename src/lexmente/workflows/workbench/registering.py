"""Decide what each document that was read is to its corpus: known, new, a copy or an edition."""

from collections.abc import Sequence

from lexmente.domain.errors import InputError
from lexmente.formats.files import StrPath
from lexmente.store import corpus_text as store
from lexmente.store.corpus_text import put_document, text_key
from lexmente.store.database import Database
from lexmente.store.sources import path_key
from lexmente.workflows.workbench.documents import Document, Reader, Source

Files = Sequence[tuple[Source, list[Document]]]
# By its place in Files, each document's id and how much of it is stored; None if all is.
Registered = dict[int, tuple[int, int | None]]

_DOCUMENTS_AT_A_TIME = 1000
_SENTENCES_COMPARED = 40


def keep_exact_fingerprints(database: Database, documents: Sequence[Document]) -> None:
    """A text that an earlier release stored is still known by the fingerprint that it gave."""
    differing = [d for d in documents if d.fingerprint != d.exact_fingerprint]
    stored = store.stored_text_keys(database) if differing else set()
    for document in differing:
        if text_key(document.exact_fingerprint) in stored:
            document.fingerprint = document.exact_fingerprint


def outdated_documents(
    database: Database, corpus: int, files: Files, reader: Reader
) -> dict[int, Source]:
    """The ids of stored documents that came from one of these files, and are no longer in it."""
    outdated: dict[int, Source] = {}
    present = {text_key(document.fingerprint) for _, found in files for document in found}
    named = [(source.name, path_key(source.path)) for source, _ in files]
    stored = store.documents_of_files(database, corpus, named)
    for (source, _), rows in zip(files, stored, strict=True):
        gone = {key: here for key, mark, here in rows if text_key(mark) not in present}
        # A namesake from another place is another file, unless it is mostly the same text.
        ids = [key for key, *_ in rows]
        moved = not all(gone.values()) and _shares_text(database, ids, source, reader)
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
) -> tuple[Registered, list[str]]:
    """Give each new document its row. Return the new and the known, and the names of copies.

    A copy is skipped, because the corpus has its text under another name.
    """
    registered: Registered = {}
    copies = []
    tables = [path_key(side_table)] if side_table else []
    paths = {source: [path_key(source.path), *tables] for source, _ in files}
    read = [(paths[source], document) for source, found in files for document in found]
    taken: set[int] = set()
    for start in range(0, len(read), _DOCUMENTS_AT_A_TIME):
        with database.writing() as transaction:
            for place, (keys, new) in enumerate(read[start : start + _DOCUMENTS_AT_A_TIME], start):
                row = put_document(
                    transaction, corpus, new.name, new.fingerprint, new.metadata, keys
                )
                if row is None:
                    copies.append(new.name)
                elif row[0] not in taken:
                    registered[place] = row
                    taken.add(row[0])
    return registered, copies


def _shares_text(database: Database, documents: list[int], source: Source, reader: Reader) -> bool:
    """Whether the file has half of the first sentences of these stored documents."""
    stored = store.first_sentences(database, documents, _SENTENCES_COMPARED)
    shared = {
        text for _, passage in reader.passages(source) for text in stored if text in passage.text
    }
    return 2 * len(shared) >= len(stored) > 0
