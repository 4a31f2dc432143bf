"""Dependency trees for some sentences, from CoNLL-U files or from spaCy."""

from collections.abc import Collection, Iterable
from importlib.util import find_spec

from lexmente.domain.errors import InputError, MissingExtraError
from lexmente.domain.words import Word
from lexmente.formats import conllu
from lexmente.formats.files import StrPath, open_text
from lexmente.papers.modality_features import Tree

DEFAULT_PARSER = "pt_core_news_md"


def installed_parser() -> str | None:
    return DEFAULT_PARSER if find_spec("spacy") and find_spec(DEFAULT_PARSER) else None


def read_trees(paths: Iterable[StrPath], wanted: Collection[str]) -> dict[str, Tree]:
    """The tree of each `wanted` sentence whose every word has a head, by its text."""
    trees = {}
    for path in paths:
        with open_text(path) as stream:
            for record in conllu.read_sentences(stream, str(path)):
                rows = [row for row in record.rows if row[0].isdecimal()]
                places = {row[0]: place for place, row in enumerate(rows)} | {"0": -1}
                if record.text in wanted and all(row[6] in places for row in rows):
                    heads = [places[row[6]] for row in rows]
                    trees[record.text] = Tree(record.words, heads, [row[7] for row in rows])
    return trees


def parse_trees(model: str, texts: Collection[str]) -> dict[str, Tree]:
    try:
        import spacy
    except ImportError:
        raise MissingExtraError("Parsing", "spacy") from None
    try:
        pipeline = spacy.load(model, exclude=["ner"])
    except OSError:
        raise InputError(f"spaCy has no model {model!r}; install it, or give --trees") from None
    return {
        text: Tree(
            [
                Word(t.text, t.lemma_, t.pos_, str(t.morph) or "_", t.idx, t.idx + len(t))
                for t in doc
            ],
            [-1 if token.head.i == token.i else token.head.i for token in doc],
            [token.dep_.lower() for token in doc],
        )
        for text, doc in zip(texts, pipeline.pipe(texts), strict=True)
    }
