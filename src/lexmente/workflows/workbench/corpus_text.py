"""Store documents and their sentences, a short transaction at a time, so that a run can resume."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter
from typing import Any

from lexmente.domain.errors import InputError
from lexmente.domain.grouping import batches, grouped
from lexmente.domain.instances import copy_key
from lexmente.domain.progress import Progress
from lexmente.portuguese.cleaning import clean
from lexmente.portuguese.counted_words import words_of
from lexmente.store import sentence_trees as trees
from lexmente.store.corpus_labels import label_again_from
from lexmente.store.corpus_text import add_sentences, add_targets, extend_document
from lexmente.store.database import Database
from lexmente.store.instances import add_shipped_labels
from lexmente.workflows.reading import BLOCK, Passage
from lexmente.workflows.shipped_data.loading import shipped_components
from lexmente.workflows.shipped_data.standoff import Standoff, known_labels, shipped_standoff
from lexmente.workflows.workbench.documents import Document, Reader, Source
from lexmente.workflows.workbench.registering import Files, Registered
from lexmente.workflows.workspace import Workspace


@dataclass(slots=True)
class _Piece:
    """A passage that follows `before` characters of its document, ready to store.

    Each of its stand-off `labels` is a place in `sentences`, a task and a row. A piece with a
    `tree` is one sentence.
    """

    document: int
    before: int
    resume_at: int | None
    sentences: list[dict[str, Any]]
    labels: list[tuple[int, str, dict[str, Any]]]
    tree: trees.Packed | None


def store_text(
    workspace: Workspace, files: Files, registered: Registered, reader: Reader, progress: Progress
) -> None:
    standoff = shipped_standoff()
    total = sum(sum(document.sizes) for _, found in files for document in found)
    pieces: list[_Piece] = []
    done = stored = 0
    for source, found, rows in _with_rows(files, registered):
        if all(resume_at is None for _, resume_at in rows.values()):
            done += sum(sum(document.sizes) for document in found)
            continue
        for number, before, last, passage in _passages(reader, source, found):
            done += len(passage.text)
            key, resume_at = rows.get(number, (0, None))
            if resume_at is not None and resume_at <= before:
                pieces.append(_piece(key, before, last, passage, standoff))
            if done - stored >= BLOCK:
                _store(workspace, pieces)
                pieces, stored = [], done
                progress("Storing", done, total)
    _store(workspace, pieces)
    progress("Storing", total, total)


def update_trees(
    database: Database, corpus: int, files: Files, registered: Registered, reader: Reader
) -> int:
    """Give sentences that are stored already the trees that their files have now.

    Returns how many changed. The corpus is unfinished until those are labelled again.
    """
    changed = 0
    known = _known_sentences(database, files, registered, reader)
    for some in batches(known, lambda sentence: len(sentence[1]), BLOCK):
        with database.writing() as transaction:
            ids = [sentence[0] for sentence in some if trees.replace_tree(transaction, *sentence)]
            if ids:
                label_again_from(transaction, corpus, min(ids))
        changed += len(ids)
    return changed


def _known_sentences(
    database: Database, files: Files, registered: Registered, reader: Reader
) -> Iterator[tuple[int, str, trees.Packed | None]]:
    """The id, text and tree of each stored sentence that is in a file which may have trees."""
    for source, found, rows in _with_rows(files, registered):
        begun = {number: key for number, (key, resume_at) in rows.items() if resume_at != 0}
        if not begun or not found[0].in_sentences:
            continue
        for number, passages in groupby(_passages(reader, source, found), itemgetter(0)):
            ids = trees.sentence_ids(database, begun[number]) if number in begun else {}
            for _, before, _, passage in passages:
                if before in ids:
                    yield ids[before], _storable(passage.text), trees.pack(passage.given)


def _with_rows(
    files: Files, registered: Registered
) -> Iterator[tuple[Source, list[Document], Registered]]:
    """Each file with its part of `registered`, where places count within the file."""
    first = 0
    for source, found in files:
        rows = {n: registered[first + n] for n in range(len(found)) if first + n in registered}
        yield source, found, rows
        first += len(found)


def _storable(text: str) -> str:
    return text.replace("\x00", " ")


def _passages(
    reader: Reader, source: Source, documents: Sequence[Document]
) -> Iterator[tuple[int, int, bool, Passage]]:
    """Each passage with its document's place, the characters before it, and if it is the last."""
    passages = (passage for _, passage in reader.passages(source))
    for place, document in enumerate(documents):
        before = 0
        for number, size in enumerate(document.sizes, start=1):
            passage = next(passages, None)
            if passage is None or len(passage.text) != size:
                raise InputError(f"{source.path}: changed while it was read; add it again")
            yield place, before, number == len(document.sizes), passage
            before += size


def _piece(document: int, before: int, last: bool, passage: Passage, standoff: Standoff) -> _Piece:
    spans, sentences = passage.sentences(), []
    for start, end in spans:
        text = _storable(passage.text[start:end])
        cleaned = clean(text).text
        sentences.append(
            {"document_id": document, "start": before + start, "text": text}
            | {"words": len(words_of(text)), "copy_key": copy_key(text)}
            | {"cleaned": None if cleaned == text else cleaned}
        )
    labels, starts = [], [start for start, _ in spans]
    for task, row, start, end in known_labels(passage.text, standoff):
        place = bisect_right(starts, start) - 1
        if end <= spans[place][1]:
            offsets = {"start": start - starts[place], "end": end - starts[place]}
            labels.append((place, task, row | offsets))
    resume_at = None if last else before + len(passage.text)
    return _Piece(document, before, resume_at, sentences, labels, trees.pack(passage.given))


def _store(workspace: Workspace, pieces: Sequence[_Piece]) -> None:
    sentences: list[dict[str, Any]] = []
    labels: list[tuple[int, str, dict[str, Any]]] = []
    given: dict[int, trees.Packed] = {}  # by place in `sentences`
    with workspace.database.writing() as transaction:
        for piece in pieces:
            words = sum(sentence["words"] for sentence in piece.sentences)
            if extend_document(transaction, piece.document, piece.before, piece.resume_at, words):
                labels += [(len(sentences) + place, task, row) for place, task, row in piece.labels]
                if piece.tree:
                    given[len(sentences)] = piece.tree
                sentences += piece.sentences
        ids = add_sentences(transaction, sentences)
        trees.add_trees(transaction, ((ids[place], tree) for place, tree in given.items()))
        by_task = grouped((task, dict(row, sentence_id=ids[at])) for at, task, row in labels)
        for task, found in by_task.items():
            by_span = {(row["sentence_id"], row["start"], row["end"]): row for row in found}
            rows: list[dict[str, Any]] = list(by_span.values())
            added = zip(add_targets(transaction, task, rows), rows, strict=True)
            known = ((key, row["label"], shipped_components(row)) for key, row in added)
            add_shipped_labels(transaction, workspace.task(task).scheme, known)
