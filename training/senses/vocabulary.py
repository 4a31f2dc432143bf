"""The words that the networks know, each described by its use in unlabelled text."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from lexmente.domain.grouping import batches
from lexmente.formats.shipped import data_path
from lexmente.portuguese.spelling import fold
from lexmente.portuguese.tagger.model import TaggerModel
from lexmente.portuguese.tagger.network import Floats
from lexmente.portuguese.windows import FIRST_WORD, Vocabulary, Words
from training.senses.texts import OLD, UNLABELLED, training_lines

_SIZE = 50_000
_OLD_WEIGHT = 0.3  # of a use in the old novels, when the commonest words are chosen
_DIMENSIONS = 96
_SENTENCE = 5000  # words; gensim would cut a longer one short


@dataclass(frozen=True)
class KnownWords:
    """`profiles` has a line for each row, and is zero before the first word."""

    vocabulary: Vocabulary
    profiles: Floats


def known_words(sources: Path, size: int = _SIZE) -> KnownWords:
    counts: Counter[str] = Counter()
    for name in UNLABELLED:
        for text in _blocks(sources, name):
            words, weight = Words(text), _OLD_WEIGHT if name in OLD else 1
            keys = words.keys(words.starts, words.ends)
            _, first, uses = np.unique(keys, return_index=True, return_counts=True)
            found = zip(*(c.tolist() for c in (words.starts[first], words.ends[first], uses)))
            for start, end, count in found:
                counts[text[start:end].lower()] += count * weight
    rows: dict[int, int] = {}
    spellings = [word for word, _ in counts.most_common()][: 2 * size]
    chosen = []
    for word, key in zip(spellings, _keys(spellings), strict=True):
        if len(chosen) < size and key not in rows:
            rows[key] = FIRST_WORD + len(chosen)
            chosen.append(word)
    for row, key in enumerate(_keys([fold(word) or word for word in chosen]), FIRST_WORD):
        # A rare spelling without accents is a slip for the common word.
        if (
            key not in rows
            or counts[chosen[row - FIRST_WORD]] > 50 * counts[chosen[rows[key] - FIRST_WORD]]
        ):
            rows[key] = row
    keys = sorted(rows)
    vocabulary = Vocabulary(np.array(keys, np.uint64), np.array([rows[k] for k in keys], np.int32))
    profiles = np.hstack([_meanings(sources, vocabulary, len(chosen)), _grammar(chosen)])
    return KnownWords(vocabulary, np.pad(profiles, ((FIRST_WORD, 0), (0, 0))))


def _blocks(sources: Path, name: str) -> Iterator[str]:
    return map("\n".join, batches(training_lines(sources, name), len, 4_000_000))


def _keys(spellings: list[str]) -> list[int]:
    words = Words(" ".join(spellings))
    places = words.starts.searchsorted(np.cumsum([0, *(len(one) + 1 for one in spellings[:-1])]))
    return words.keys(words.starts[places], words.ends[places]).tolist()


def _meanings(sources: Path, vocabulary: Vocabulary, size: int) -> Floats:
    """Word2vec's vectors, of which each number has a variance near one."""
    from gensim.models import Word2Vec

    names, sentences = np.array([str(row) for row in range(FIRST_WORD + size)], object), []
    for text in (block for name in UNLABELLED for block in _blocks(sources, name)):
        words = Words(text)
        rows = names[words.rows(words.starts, words.ends, vocabulary)]
        sentences += (rows[at : at + _SENTENCE].tolist() for at in range(0, len(rows), _SENTENCE))
    np.random.default_rng(0).shuffle(sentences)
    trained = Word2Vec(
        sentences, vector_size=_DIMENSIONS, window=3, min_count=1, sample=1e-4, epochs=5,
        alpha=0.05, negative=8, workers=1,
    ).wv  # fmt: skip
    vectors = np.zeros((size, _DIMENSIONS), np.float32)
    present = [place for place, name in enumerate(names[FIRST_WORD:]) if name in trained]
    vectors[present] = trained[names[FIRST_WORD:][present].tolist()]
    vectors -= vectors.mean(axis=0)
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True) * _DIMENSIONS**0.5


def _grammar(spellings: list[str]) -> Floats:
    """What the tagger knows of each word before it sees any context."""
    from lexmente.portuguese.tokens import Piece

    tagger = TaggerModel.load(data_path("lexicon", "portuguese", "tagger"))
    vectors, _ = tagger.vectors([Piece(form := one.lstrip("-") or one, form) for one in spellings])
    return (vectors - vectors.mean(axis=0)) / vectors.std(axis=0)
