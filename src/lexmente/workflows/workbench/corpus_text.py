"""Store documents and their sentences, a short transaction at a time, so that a run can resume."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection

from lexmente.domain.errors import InputError
from lexmente.domain.instances import copy_key, text_hash
from lexmente.formats.shipped import data_path, read_tsv
from lexmente.portuguese.cleaning import clean
from lexmente.portuguese.counted_words import words_of
from lexmente.store import schema
from lexmente.store.database import driver_of
from lexmente.store.instances import add_rows, add_shipped_labels
from lexmente.workflows.reading import BLOCK, Passage
from lexmente.workflows.shipped_data.loading import shipped_components
from lexmente.workflows.workbench.documents import Document, Reader, Source
from lexmente.workflows.workbench.registering import Files
from lexmente.workflows.workspace import Workspace

Standoff = dict[str, list[tuple[str, dict[str, str]]]]  # by the hash of a line: tasks and rows


@dataclass(slots=True)
class _Piece:
    """A passage, ready to store. Each label is a place in `sentences`, a task and a row."""

    document: int
    before: int
    resume_at: int | None
    sentences: list[dict[str, Any]]
    labels: list[tuple[int, str, dict[str, Any]]]


def store_text(
    lexicon: Workspace,
    files: Files,
    waiting: Mapping[int, tuple[int, int]],
    reader: Reader,
    progress: Callable[[float], None],
) -> None:
    """Store what is not yet stored. `waiting` is from `registering.register`."""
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
                _store(lexicon, pieces)
                pieces, stored = [], done
                progress(done / total)
    _store(lexicon, pieces)
    progress(1)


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
    rows: Standoff = defaultdict(list)
    for path in sorted(data_path("lexicon").glob("*/standoff.tsv")):
        for row in read_tsv(path):
            rows[row["hash"]].append((path.parent.name, row))
    return rows


def _known_labels(text: str, standoff: Standoff) -> Iterator[tuple[str, dict[str, str], int, int]]:
    position = 0
    for line in text.split("\n"):
        for task, row in standoff.get(text_hash(line.strip()), ()):
            first = position + len(line) - len(line.lstrip())
            yield task, row, first + int(row["start"]), first + int(row["end"])
        position += len(line) + 1


def _store(lexicon: Workspace, pieces: Sequence[_Piece]) -> None:
    schemes = {task: lexicon.task(task).scheme for p in pieces for _, task, _ in p.labels}
    sentences: list[dict[str, Any]] = []
    labels = []
    with lexicon.database.writing() as connection:
        connection.exec_driver_sql("PRAGMA cache_size = -50000")  # kB: write each index page once
        for piece in pieces:
            words = sum(sentence["words"] for sentence in piece.sentences)
            claimed = driver_of(connection).execute(
                """UPDATE documents SET resume_at = ?, words = words + ?
                WHERE id = ? AND resume_at = ?""",
                (piece.resume_at, words, piece.document, piece.before),
            )
            if claimed.rowcount:  # else a run beside us has stored it
                labels += [(len(sentences) + place, task, row) for place, task, row in piece.labels]
                sentences += piece.sentences
        ids = add_rows(connection, schema.sentences, sentences)
        for task, scheme in schemes.items():
            rows = [row | {"sentence_id": ids[at]} for at, of, row in labels if of == task]
            _add_known(connection, task, scheme, rows)


def _add_known(connection: Connection, task: str, scheme: str, rows: list[dict[str, Any]]) -> None:
    rows = list({(row["sentence_id"], row["start"], row["end"]): row for row in rows}.values())
    columns = ("sentence_id", "start", "end", "lemma", "split")
    instances = [{column: row[column] for column in columns} | {"task": task} for row in rows]
    ids = add_rows(connection, schema.instances, instances)
    labels = (
        (key, row["label"], shipped_components(row)) for key, row in zip(ids, rows, strict=True)
    )
    add_shipped_labels(connection, scheme, labels)
