"""The words that the networks know, each described by its use in unlabelled text."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import numpy as np

from lexmente.domain.grouping import batches
from lexmente.formats.shipped import data_path
from lexmente.portuguese.pipeline import load_pipeline
from lexmente.portuguese.spelling import fold
from lexmente.portuguese.tagger.model import TaggerModel
from lexmente.portuguese.tagger.network import Floats
from lexmente.portuguese.tokens import Piece
from lexmente.portuguese.windows import FIRST_WORD, Ints, Vocabulary, Words
from training.senses.texts import OLD, UNLABELLED, training_lines

_SIZE = 50_000
_OLD_WEIGHT = 0.3  # of a use in the old novels, when the commonest words are chosen
_SLIP_RATIO = 50  # a spelling without accents is a slip if that with them is so much commoner
_DIMENSIONS = 96
_SENTENCE = 5000  # words; gensim would cut a longer one short


@dataclass(frozen=True)
class KnownWords:
    """For each row, a profile and the number of its lemma; both are zero before the first word."""

    vocabulary: Vocabulary
    profiles: Floats
    lemmas: Ints


def known_words(sources: Path, size: int = _SIZE) -> KnownWords:
    counts = _counts(sources)
    chosen = _commonest(counts, size)
    vocabulary = _vocabulary(chosen, counts)
    meanings, lemmas = _meanings(sources, vocabulary, len(chosen)), _lemmas(chosen)
    profiles = np.hstack([meanings, _grammar(chosen), _shared(meanings, lemmas)])
    before = FIRST_WORD, 0
    return KnownWords(vocabulary, np.pad(profiles, (before, (0, 0))), np.pad(lemmas, before))


def _counts(sources: Path) -> Counter[str]:
    counts: Counter[str] = Counter()
    for name in UNLABELLED:
        for text in _blocks(sources, name):
            words, weight = Words(text), _OLD_WEIGHT if name in OLD else 1
            keys = words.keys(words.starts, words.ends)
            _, first, uses = np.unique(keys, return_index=True, return_counts=True)
            columns = (one.tolist() for one in (words.starts[first], words.ends[first], uses))
            for start, end, times in zip(*columns, strict=True):
                counts[text[start:end].lower()] += times * weight
    return counts


def _commonest(counts: Counter[str], size: int) -> list[str]:
    """One spelling for each key, as those of all figures are alike."""
    spellings, by_key = [word for word, _ in counts.most_common(2 * size)], {}
    for word, key in zip(spellings, _keys(spellings), strict=True):
        by_key.setdefault(key, word)
    return list(by_key.values())[:size]


def _vocabulary(chosen: list[str], counts: Counter[str]) -> Vocabulary:
    """A word's row is also that of its spelling without accents, unless that is a fair word too."""
    places = dict(zip(_keys(chosen), count()))
    for place, key in enumerate(_keys([fold(word) or word for word in chosen])):
        if key not in places or counts[chosen[place]] > _SLIP_RATIO * counts[chosen[places[key]]]:
            places[key] = place
    keys = sorted(places)
    rows = [FIRST_WORD + places[key] for key in keys]
    return Vocabulary(np.array(keys, np.uint64), np.array(rows, np.int32))


def _lemmas(spellings: list[str]) -> Ints:
    """A number from 1 for each word's lemma, as the tagger guesses it without context."""
    tagged = load_pipeline().columns(spellings)
    lemmas = [
        readings[0][1].lower() if len(readings) == 1 else word
        for word, (readings, _, _) in zip(spellings, tagged, strict=True)
    ]
    numbers = dict(zip(dict.fromkeys(lemmas), count(1)))
    return np.array([numbers[lemma] for lemma in lemmas])


def _shared(vectors: Floats, lemmas: Ints) -> Floats:
    """What all the forms of each word's lemma have in common."""
    sums = np.zeros((lemmas.max() + 1, vectors.shape[1]), np.float32)
    np.add.at(sums, lemmas, vectors)
    return _of_unit_variance(sums[lemmas])


def _of_unit_variance(vectors: Floats) -> Floats:
    return vectors / (np.sqrt((vectors**2).mean(axis=1, keepdims=True)) + 1e-9)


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
    return _of_unit_variance(vectors - vectors.mean(axis=0))


def _grammar(spellings: list[str]) -> Floats:
    """What the tagger knows of each word before it sees any context."""
    tagger = TaggerModel.load(data_path("lexicon", "portuguese", "tagger"))
    vectors, _ = tagger.vectors([Piece(form := one.lstrip("-") or one, form) for one in spellings])
    return (vectors - vectors.mean(axis=0)) / vectors.std(axis=0)
