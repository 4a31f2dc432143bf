"""All that the shipped networks learn from, as numbers."""

import random
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

import numpy as np

from lexmente.domain.words import Sentence
from lexmente.portuguese.lemmas import learn_exceptions
from lexmente.portuguese.tagger.model import numbered
from lexmente.portuguese.tagger.network import Floats, Ints
from lexmente.portuguese.tokens import Piece
from training.syntax.corpora import (
    OLD_TEXT,
    TEXTS,
    TREEBANK,
    read_classes,
    read_plain,
    read_treebank,
)
from training.syntax.examples import Examples, Labels, Line, PieceTable
from training.syntax.profiles import choose_vocabulary, describe_words, unaccented_rows, word_counts
from training.syntax.roughening import roughened

_ROUGH_SHARE = 0.16  # of the sentences that the teacher labelled
_PROFILED_SHARES = {"corpora/text/parliament-pt.txt.gz": 0.3}  # it would drown the others


@dataclass(frozen=True)
class Words:
    """What plain text and a dictionary tell about words, before any is labelled."""

    vocabulary: dict[str, int]
    unaccented: dict[str, int]
    profiles: Floats
    short_sentences: list[str]

    @classmethod
    def read(cls, sources: Path) -> "Words":
        table, classes = PieceTable(), read_classes(sources)
        short: list[str] = []

        def pieces(name: str) -> Ints:
            texts = list(read_plain(sources / name, _PROFILED_SHARES.get(name, 1.0)))
            short.extend(text for text in texts if len(text) < 140)
            return _pieces(map(table.unlabelled, texts))

        gold = _pieces(map(table.labelled, read_treebank(sources / TREEBANK)))
        recent = np.concatenate([gold, *map(pieces, TEXTS)])
        text = np.concatenate([recent, pieces(OLD_TEXT)])
        vocabulary = numbered(choose_vocabulary(table.pieces, recent, text, classes))
        unaccented = unaccented_rows(vocabulary, word_counts(table.pieces, recent))
        profiles = describe_words(vocabulary, table.pieces, text, classes)
        return cls(vocabulary, unaccented, profiles, short)


@dataclass(frozen=True)
class Course:
    """`parsed` holds the treebanks, more than once, and what the teacher labelled.

    `substituted` has tags for a few words only, and no trees.
    """

    pieces: list[Piece]
    labels: Labels
    parsed: Examples
    substituted: Examples
    lemmas: dict[str, str]
    features: dict[str, int]
    feature_rows: Ints

    @classmethod
    def read(cls, sources: Path, labelled: Path, words: Words, features: int) -> "Course":
        table, chance = PieceTable(), random.Random(0)

        def lines(sentences: Iterable[Sentence], rough_share: float) -> Iterator[Line]:
            for one in sentences:
                is_rough = chance.random() < rough_share
                yield table.labelled(roughened(one, chance) if is_rough else one)

        treebank = list(read_treebank(sources / TREEBANK))
        gold = list(lines(treebank, 0))
        labels = Labels(gold)
        parts = [gold, gold, lines(treebank, 0.6)]
        parts.append(lines(read_treebank(labelled / "tweets.conllu"), 0))
        parts += [lines(read_treebank(f), _ROUGH_SHARE) for f in sorted(labelled.glob("*.conllu"))]
        parsed = Examples.joined([labels.examples(part) for part in parts])
        substituted = labels.examples(table.substituted(words.short_sentences, chance))
        rows = ((table.pieces[i.piece], i.upos, i.feats, i.lemma) for i in chain(*gold) if i.lemma)
        lemmas = learn_exceptions(rows, words.vocabulary)
        seen = np.concatenate([parsed.pieces, substituted.pieces])
        numbers = table.features(np.bincount(seen, minlength=len(table.pieces)), features)
        return cls(table.pieces, labels, parsed, substituted, lemmas, *numbers)


def _pieces(lines: Iterable[Line]) -> Ints:
    return np.fromiter((item.piece for line in lines for item in line), np.intp)
