"""Run the shallow pipeline over a string or over files."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, count, groupby, repeat
from typing import Any, NamedTuple

from lexmente.domain.errors import unknown_name
from lexmente.domain.grouping import batches
from lexmente.domain.trees import Tree
from lexmente.domain.words import Sentence, WordFields
from lexmente.formats import conllu, lx
from lexmente.formats.files import StrPath, open_output
from lexmente.portuguese.cleaning import clean
from lexmente.portuguese.sentences import split_paragraphs
from lexmente.workflows.parallel import ordered_map
from lexmente.workflows.reading import (
    Passage,
    analysed_sentences,
    open_texts,
    passages_in,
    read_each,
    with_extra,
)

TAGGED_FORMATS = ("conllu", "lx")
SENTENCE_COLUMNS = ("file", "paragraph", "start", "end", "sentence")
TOKEN_COLUMNS = ("file", "sentence", "start", "end", "form")
WORD_COLUMNS = (*TOKEN_COLUMNS, "lemma", "upos", "lx", "feats")

_BATCH = 20_000  # characters


class Unit(NamedTuple):
    """One sentence of the input. `given` has its words and analyses, if the input has any."""

    number: int
    text: str
    start: int
    starts_paragraph: bool
    file: str
    extra: Mapping[str, Any]
    given: Sentence | None = None

    @property
    def record(self) -> conllu.Record | None:
        return self.given if isinstance(self.given, conllu.Record) else None


def tag_text(text: str, *, lines: bool = False) -> list[Sentence]:
    """The sentences of a string, with their words and LX tags."""
    passage = Passage(text, layout="lines" if lines else "text")
    return [sentence for _, sentence in tag_units(list(split_units([passage], count(1))))]


def read_units(
    paths: Iterable[StrPath],
    kind: str | None = None,
    encoding: str = "utf-8",
    *,
    check_trees: bool = False,
) -> Iterator[Unit]:
    """The sentences of some files, numbered from 1 throughout."""
    numbers = count(1)
    return read_each(paths, lambda path: _units_of(path, kind, encoding, numbers, check_trees))


def _units_of(
    path: StrPath, kind: str | None, encoding: str, numbers: Iterator[int], check_trees: bool
) -> Iterator[Unit]:
    with open_texts(path, kind, encoding) as source:
        if source.kind not in TAGGED_FORMATS:
            yield from split_units(passages_in(source), numbers)
            return
        for one in analysed_sentences(source, check_trees):
            yield Unit(next(numbers), one.text, 0, one.starts_paragraph, source.name, {}, one)


def split_units(passages: Iterable[Passage], numbers: Iterator[int]) -> Iterator[Unit]:
    """The sentences of passages, each with the next of `numbers`."""
    mid_line = False
    for passage in passages:
        text, offset, file, extra = passage.text, passage.offset, passage.file, passage.extra
        continues = mid_line and offset > 0
        for paragraph in split_paragraphs(text, lines=passage.layout == "lines"):
            for place, (start, end) in enumerate(paragraph):
                first = place == 0 and not continues
                yield Unit(next(numbers), text[start:end], offset + start, first, file, extra)
            continues = False
        mid_line = not text.rstrip(" \t").endswith(("\n", "\r"))


def unit_batches(units: Iterable[Unit], size: int = _BATCH) -> Iterator[list[Unit]]:
    """Batches of a size that is worth a call, each of units from one kind of input."""
    for _, alike in groupby(units, lambda unit: type(unit.given)):
        yield from batches(alike, lambda unit: len(unit.text) + 20, size)


def cleaned_units(units: Sequence[Unit]) -> Sequence[Unit]:
    """The units with clean text, for the formats that write it as analysed, with no offsets."""
    return [
        unit._replace(text=cleaned.text)
        if not unit.record and (cleaned := clean(unit.text)).steps
        else unit
        for unit in units
    ]


def tag_units(units: Sequence[Unit]) -> list[tuple[Unit, Sentence]]:
    """Tag units that all have, or all lack, a record. Those with no word are dropped."""
    from lexmente.portuguese.lx_tags import load_lx_tagger
    from lexmente.portuguese.pipeline import load_pipeline

    given = [(unit.text, unit.record.words) for unit in units if unit.record]
    pipeline, lx_tags = load_pipeline(), load_lx_tagger().tag
    analysed = pipeline.retag(given) if given else pipeline.analyse([unit.text for unit in units])
    return [
        (unit, Sentence(unit.text, words, lx_tags(words), unit.starts_paragraph))
        for unit, words in zip(units, analysed, strict=True)
        if words
    ]


def conllu_text(unit: Unit, sentence: Sentence, xpos: bool = False) -> str:
    """A tagged unit as CoNLL-U. Without `xpos`, that column stays as it was read, or empty."""
    if not xpos:
        kept = unit.record.tags if unit.record else ["_"] * len(sentence.words)
        sentence = replace(sentence, tags=kept)
    if unit.record:
        return conllu.format_retagged(unit.record, sentence, str(unit.number))
    return _meta(unit) + conllu.format_sentence(sentence, str(unit.number))


def _conllu_block(xpos: bool, units: Sequence[Unit]) -> str:
    from lexmente.portuguese.pipeline import load_pipeline

    units = cleaned_units(units)
    if xpos or units[0].record:
        return "".join(conllu_text(unit, sentence, xpos) for unit, sentence in tag_units(units))
    # The usual case, at its quickest: no LX tags, and no `Word`.
    analysed = load_pipeline().stream([unit.text for unit in units], is_clean=True)
    pairs = zip(units, analysed, strict=True)
    return "".join([plain_conllu(unit, words) for unit, words in pairs if words])


def plain_conllu(unit: Unit, words: Sequence[WordFields], tree: Tree | None = None) -> str:
    """What `conllu_text` gives for a unit of plain text, without XPOS."""
    number, newpar = str(unit.number), unit.starts_paragraph
    return _meta(unit) + conllu.format_words(unit.text, words, repeat("_"), number, newpar, tree)


def _meta(unit: Unit) -> str:
    return f"# meta = {json.dumps(unit.extra)}\n" if unit.extra else ""


def _lx_lines(units: Sequence[Unit]) -> list[tuple[bool, str]]:
    tagged = tag_units(cleaned_units(units))
    return [(one.starts_paragraph, lx.format_sentence(one)) for _, one in tagged]


def write_tagged(
    units: Iterable[Unit],
    format_name: str,
    output: StrPath | None = None,
    jobs: int = 1,
    *,
    xpos: bool = False,
) -> None:
    """Tag sentences and write them as CoNLL-U or LX, in bounded memory.

    With `xpos`, CoNLL-U has the LX tags in that column.
    """
    if format_name not in TAGGED_FORMATS:
        raise unknown_name("format", format_name, TAGGED_FORMATS)
    with open_output(output) as stream:
        if format_name == "conllu":
            stream.writelines(ordered_map(partial(_conllu_block, xpos), unit_batches(units), jobs))
        else:
            lines = chain.from_iterable(ordered_map(_lx_lines, unit_batches(units), jobs))
            stream.writelines(lx.in_paragraphs(lines))


def sentence_rows(units: Iterable[Unit]) -> Iterator[dict[str, Any]]:
    paragraph = 0
    for unit in units:
        paragraph += unit.starts_paragraph or not paragraph
        cells = unit.file, paragraph, unit.start, unit.start + len(unit.text), unit.text
        yield with_extra(dict(zip(SENTENCE_COLUMNS, cells, strict=True)), unit.extra)


def word_rows(
    units: Iterable[Unit], columns: Sequence[str] = WORD_COLUMNS, jobs: int = 1
) -> Iterator[dict[str, Any]]:
    """One row for each word. `columns` is `WORD_COLUMNS` or its beginning."""
    return chain.from_iterable(ordered_map(partial(_rows, columns), unit_batches(units), jobs))


def _rows(columns: Sequence[str], units: Sequence[Unit]) -> list[dict[str, Any]]:
    rows = []
    for unit, sentence in tag_units(units):
        for word, tag in zip(sentence.words, sentence.tags, strict=True):
            place = unit.file, unit.number, unit.start + word.start, unit.start + word.end
            cells = *place, word.form, word.lemma, word.upos, tag, word.feats
            rows.append(with_extra(dict(zip(columns, cells, strict=False)), unit.extra))
    return rows
