"""Store documents and their sentences, a short transaction at a time, so that a run can resume."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from lexmente.domain.errors import InputError
from lexmente.domain.grouping import grouped
from lexmente.domain.instances import copy_key, text_hash
from lexmente.domain.progress import Progress
from lexmente.formats.shipped import data_path, read_tsv
from lexmente.portuguese.cleaning import clean
from lexmente.portuguese.counted_words import words_of
from lexmente.store.corpus_text import add_sentences, add_targets, extend_document
from lexmente.store.instances import add_shipped_labels
from lexmente.workflows.reading import BLOCK, Passage
from lexmente.workflows.shipped_data.loading import shipped_components
from lexmente.workflows.workbench.documents import Document, Reader, Source
from lexmente.workflows.workbench.registering import Files, Waiting
from lexmente.workflows.workspace import Workspace

Standoff = dict[str, list[tuple[str, dict[str, str]]]]  # by the hash of a line: tasks and rows


@dataclass(slots=True)
class _Piece:
    """A passage that follows `before` characters of its document, ready to store.

    Each of its stand-off `labels` is a place in `sentences`, a task and a row.
    """

    document: int
    before: int
    resume_at: int | None
    sentences: list[dict[str, Any]]
    labels: list[tuple[int, str, dict[str, Any]]]


def store_text(
    workspace: Workspace, files: Files, waiting: Waiting, reader: Reader, progress: Progress
) -> None:
    standoff = _read_standoff()
    total = sum(sum(document.sizes) for _, found in files for document in found)
    pieces: list[_Piece] = []
    done = stored = first = 0
    for source, found in files:
        places, first = range(first, first + len(found)), first + len(found)
        if not any(place in waiting for place in places):
            done += sum(sum(document.sizes) for document in found)
            continue
        for number, before, last, passage in _passages(reader, source, found):
            done += len(passage.text)
            key, resume_at = waiting.get(places[number], (0, None))
            if resume_at is not None and resume_at <= before:
                pieces.append(_piece(key, before, last, passage, standoff))
            if done - stored >= BLOCK:
                _store(workspace, pieces)
                pieces, stored = [], done
                progress("Storing", done, total)
    _store(workspace, pieces)
    progress("Storing", total, total)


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
        text = passage.text[start:end].replace("\x00", " ")
        cleaned = clean(text).text
        sentences.append(
            {"document_id": document, "start": before + start, "text": text}
            | {"words": len(words_of(text)), "copy_key": copy_key(text)}
            | {"cleaned": None if cleaned == text else cleaned}
        )
    labels, starts = [], [start for start, _ in spans]
    for task, row, start, end in _known_labels(passage.text, standoff):
        place = bisect_right(starts, start) - 1
        if end <= spans[place][1]:
            offsets = {"start": start - starts[place], "end": end - starts[place]}
            labels.append((place, task, row | offsets))
    return _Piece(document, before, None if last else before + len(passage.text), sentences, labels)


def _read_standoff() -> Standoff:
    """Our labels for lines of public corpora, which we may not ship ourselves."""
    paths = sorted(data_path("lexicon").glob("*/standoff.tsv"))
    return grouped((row["hash"], (p.parent.name, row)) for p in paths for row in read_tsv(p))


def _known_labels(text: str, standoff: Standoff) -> Iterator[tuple[str, dict[str, str], int, int]]:
    position = 0
    for line in text.split("\n"):
        for task, row in standoff.get(text_hash(line.strip()), ()):
            first = position + len(line) - len(line.lstrip())
            yield task, row, first + int(row["start"]), first + int(row["end"])
        position += len(line) + 1


def _store(workspace: Workspace, pieces: Sequence[_Piece]) -> None:
    sentences: list[dict[str, Any]] = []
    labels: list[tuple[int, str, dict[str, Any]]] = []
    with workspace.database.writing() as transaction:
        for piece in pieces:
            words = sum(sentence["words"] for sentence in piece.sentences)
            if extend_document(transaction, piece.document, piece.before, piece.resume_at, words):
                labels += [(len(sentences) + place, task, row) for place, task, row in piece.labels]
                sentences += piece.sentences
        ids = add_sentences(transaction, sentences)
        by_task = grouped((task, dict(row, sentence_id=ids[at])) for at, task, row in labels)
        for task, found in by_task.items():
            by_span = {(row["sentence_id"], row["start"], row["end"]): row for row in found}
            rows: list[dict[str, Any]] = list(by_span.values())
            added = zip(add_targets(transaction, task, rows), rows, strict=True)
            known = ((key, row["label"], shipped_components(row)) for key, row in added)
            add_shipped_labels(transaction, workspace.task(task).scheme, known)
