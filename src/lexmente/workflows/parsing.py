"""Parse strings or files into dependency trees."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, count, repeat
from typing import Any

from lexmente.domain.trees import ParsedSentence, ParsedWord, Tree
from lexmente.domain.words import Sentence, Word
from lexmente.formats import conllu
from lexmente.formats.files import StrPath, open_output
from lexmente.workflows import tagging
from lexmente.workflows.parallel import ordered_map
from lexmente.workflows.reading import in_batches, passages_of, with_extra
from lexmente.workflows.tagging import Unit

COLUMNS = (*tagging.WORD_COLUMNS, "id", "head", "deprel")

_BATCH = 200_000  # characters: the parser is quickest on many sentences of each length


def parse_texts(texts: Iterable[str], *, lines: bool = False) -> Iterator[list[ParsedSentence]]:
    """The sentences of each text, with offsets that count in that text."""
    from lexmente.portuguese.pipeline import load_pipeline

    sentences: list[ParsedSentence] = []
    for batch in in_batches(passages_of(texts, "parse", lines=lines)):
        units = [list(tagging.split_units([passage], count())) for passage in batch]
        parsed = iter(load_pipeline().parse([unit.text for unit in chain(*units)]))
        for passage, own in zip(batch, units, strict=True):
            found = (_placed(unit, *one) for unit, one in zip(own, parsed, strict=False))
            sentences += (sentence for sentence in found if sentence.words)
            if passage.extra:
                yield sentences
                sentences = []


def write_parsed(
    units: Iterable[Unit],
    output: StrPath | None = None,
    jobs: int = 1,
    *,
    xpos: bool = False,
    reparse: bool = False,
) -> None:
    """Write CoNLL-U, in bounded memory. A sentence that has a tree keeps it, unless `reparse`."""
    work = partial(_conllu_block, xpos=xpos, reparse=reparse)
    with open_output(output) as stream:
        stream.writelines(ordered_map(work, tagging.unit_batches(units, _BATCH), jobs))


def parsed_rows(
    units: Iterable[Unit], jobs: int = 1, *, reparse: bool = False
) -> Iterator[dict[str, Any]]:
    """One row for each word, with `COLUMNS`."""
    work = partial(_rows, reparse=reparse)
    return chain.from_iterable(ordered_map(work, tagging.unit_batches(units, _BATCH), jobs))


def _parsed(units: Sequence[Unit], reparse: bool) -> list[Sentence]:
    """Each unit's sentence, or its record if that is kept. All have a record, or none has."""
    from lexmente.portuguese.lx_tags import load_lx_tagger
    from lexmente.portuguese.pipeline import load_pipeline

    kept = [None if reparse else _with_tree(unit) for unit in units]
    new = [unit for unit, own in zip(units, kept, strict=True) if not own]
    given = [(unit.text, unit.record.words) for unit in new if unit.record]
    pipeline, lx_tags = load_pipeline(), load_lx_tagger().tag
    analysed = pipeline.reparse(given) if given else pipeline.parse([unit.text for unit in new])
    made = (
        Sentence(unit.text, words, lx_tags(words), unit.starts_paragraph, tree)
        for unit, (words, tree) in zip(new, analysed, strict=True)
    )
    return [own or next(made) for own in kept]


def _with_tree(unit: Unit) -> conllu.Record | None:
    return unit.record if unit.record and unit.record.tree else None


def _conllu_block(units: Sequence[Unit], xpos: bool, reparse: bool) -> str:
    from lexmente.portuguese.pipeline import fields_of, load_pipeline

    units = tagging.cleaned_units(units)
    if xpos or units[0].record:
        return "".join(
            conllu.format_as_read(one)
            if isinstance(one, conllu.Record)
            else tagging.conllu_text(unit, one, xpos)
            for unit, one in zip(units, _parsed(units, reparse), strict=True)
            if one.words
        )
    # The usual case, at its quickest: no LX tags, and no `Word`.
    parsed = load_pipeline().parsed_columns([unit.text for unit in units], is_clean=True)
    return "".join(
        tagging.plain_conllu(unit, fields_of(*columns), tree)
        for unit, (columns, tree) in zip(units, parsed, strict=True)
        if tree.heads
    )


def _rows(units: Sequence[Unit], reparse: bool) -> list[dict[str, Any]]:
    rows = []
    for unit, sentence in zip(units, _parsed(units, reparse), strict=True):
        assert sentence.tree is not None
        placed = _placed(unit, sentence.words, sentence.tree)
        tags = repeat(None) if sentence is unit.record else sentence.tags  # its XPOS is not LX
        for word, tag in zip(placed.words, tags, strict=False):
            known = word._asdict() | {"file": unit.file, "sentence": unit.number, "lx": tag}
            rows.append(with_extra({name: known[name] for name in COLUMNS}, unit.extra))
    return rows


def _placed(unit: Unit, words: Sequence[Word], tree: Tree) -> ParsedSentence:
    links = zip(count(1), words, tree.heads, tree.relations)
    placed = [
        ParsedWord(
            number, *word[:4], head + 1, name, unit.start + word.start, unit.start + word.end
        )
        for number, word, head, name in links
    ]
    return ParsedSentence(unit.text, unit.start, unit.start + len(unit.text), placed)
