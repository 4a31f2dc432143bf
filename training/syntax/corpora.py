"""The public corpora that the networks learn from; docs/data.md names their sources."""

import random
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from lexmente.domain.words import Sentence, format_feats, parse_feats
from lexmente.formats.conllu import read_sentences
from lexmente.formats.files import open_text
from lexmente.formats.morphobr import read_morphobr
from lexmente.portuguese.cleaning import clean
from lexmente.portuguese.sentences import split_sentences

TREEBANK = "corpora/treebanks/bosque-train.conllu.gz"  # its conventions are ours
TWEETS = "corpora/treebanks/dantestocks-train.conllu.gz"
OTHER_TREEBANK = "corpora/treebanks/gsd-train.conllu.gz"  # only its words are used
TEXTS = {  # each with the share of its sentences that the teacher labels
    "corpora/text/news-br.txt.gz": 0.59,
    "corpora/text/wikipedia.txt.gz": 0.24,
    "corpora/text/parliament-pt.txt.gz": 0.04,
    "corpora/text/senate-br.txt.gz": 0.14,
    "corpora/text/speeches-br.txt.gz": 0.07,
    "corpora/text/essays.txt.gz": 0.49,
    "corpora/text/europarl.txt.gz": 0.28,
    "corpora/text/lener.txt.gz": 0.35,
    "corpora/text/machado.txt.gz": 0.08,
    "corpora/parallel/tatoeba.tsv.gz": 0.7,
}
OLD_TEXT = "corpora/text/eltec.txt.gz"
DICTIONARY = [f"reference/morphobr-{name}.tsv.gz" for name in ("nouns", "adjectives", "adverbs")]
SOURCES = [TREEBANK, TWEETS, OTHER_TREEBANK, *TEXTS, OLD_TEXT, *DICTIONARY]

_IGNORED_FEATS = ("Abbr", "Degree", "ExtPos", "Foreign", "Typo")  # degree is the lemmatizer's


def read_treebank(path: Path) -> Iterator[Sentence]:
    with open_text(path) as lines:
        for one in read_sentences(lines, str(path)):
            if one.tree:
                yield Sentence(one.text, one.words, one.tags, tree=one.tree)


def is_held_out(line: int) -> bool:
    """Every tenth run of 200 lines, counted from 0, is never read, so that it can test."""
    return line // 200 % 10 == 9


def read_plain(path: Path, share: float = 1.0) -> Iterator[str]:
    """The clean sentences of a share of a file's lines. Of parallel text, the first column."""
    chance = random.Random(path.name)
    with open_text(path) as lines:
        for number, line in enumerate(lines):
            if chance.random() < share and not is_held_out(number):
                text = clean(line.partition("\t")[0].strip()).text
                yield from (text[start:end] for start, end in split_sentences(text))


def read_classes(sources: Path) -> dict[str, set[str]]:
    """Each form's classes and features in MorphoBr."""
    classes = defaultdict(set)
    for name in DICTIONARY:
        for form, _, kind, features in read_morphobr(sources / name):
            if "DIM" in features or "AUG" in features:  # generated for nearly every word
                classes[form].add("graded")
            else:
                classes[form].update(kind + feature for feature in ["", *features])
    return classes


def plain_feats(feats: str) -> str:
    """A feature string without what the tagger does not predict."""
    return format_feats({k: v for k, v in parse_feats(feats).items() if k not in _IGNORED_FEATS})
