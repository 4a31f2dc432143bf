"""Find the entities of a stream of passages, as rows or as IOB text."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from lexmente.domain.words import Word
from lexmente.portuguese.entities import Entity, entities_in, iob_tags
from lexmente.portuguese.pipeline import load_pipeline
from lexmente.workflows.parallel import ordered_map
from lexmente.workflows.reading import Passage, in_batches, with_extra

COLUMNS = ("file", *Entity._fields)


def entity_rows(passages: Iterable[Passage], jobs: int = 1) -> Iterator[dict[str, Any]]:
    """One row an entity, with the other keys of a JSONL record after its own."""
    return chain.from_iterable(ordered_map(_rows, in_batches(passages), jobs))


def iob_text(passages: Iterable[Passage], jobs: int = 1) -> Iterator[str]:
    """A token and its tag on each line, and a blank line after each sentence."""
    return ordered_map(_iob, in_batches(passages), jobs)


def _analysed(batch: list[Passage]) -> Iterator[tuple[Passage, int, str, list[Word]]]:
    """Each sentence's passage, offset in the file, text and words."""
    places = [(passage, *span) for passage in batch for span in passage.sentences()]
    sentences = [passage.text[start:end] for passage, start, end in places]
    analysed = load_pipeline().analyse(sentences)
    for (passage, start, _), sentence, words in zip(places, sentences, analysed, strict=True):
        yield passage, passage.offset + start, sentence, words


def _rows(batch: list[Passage]) -> list[dict[str, Any]]:
    return [
        with_extra({"file": passage.file, **entity._asdict()}, passage.extra)
        for passage, offset, sentence, words in _analysed(batch)
        for entity in entities_in(sentence, words, offset)
    ]


def _iob(batch: list[Passage]) -> str:
    return "".join(
        "".join(f"{token}\t{tag}\n" for token, tag in iob_tags(sentence, words)) + "\n"
        for _, _, sentence, words in _analysed(batch)
        if words
    )
