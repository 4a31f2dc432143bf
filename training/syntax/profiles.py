"""Describe each word by its use in unlabelled text and by its possible analyses.

The network learns to compress a description into a few numbers, and only those are shipped.
"""

from collections import Counter
from collections.abc import Container, Mapping, Sequence

import numpy as np
from scipy import sparse
from sklearn.preprocessing import MultiLabelBinarizer
from sklearn.utils.extmath import randomized_svd

from lexmente.portuguese.morphology import analyse_verb
from lexmente.portuguese.spelling import fold
from lexmente.portuguese.tagger.network import Floats, Ints
from lexmente.portuguese.tokens import Piece

_COMMON_WORDS = 600  # rarer neighbours are known by their endings
_DIMENSIONS = 48  # for each side
_SLIP_RATIO = 20  # a spelling without accents is a slip if that with them is so much commoner
_COUNT_STEPS = (1, 2, 4, 10, 50)


def choose_vocabulary(
    pieces: Sequence[Piece], recent: Ints, text: Ints, listed: Container[str]
) -> list[str]:
    """An empty word, then the common ones. `recent` is the part of `text` in today's spelling."""
    recent_counts, counts = word_counts(pieces, recent), word_counts(pieces, text)

    def is_listed(word: str) -> bool:
        return word in listed or any(analysis.known for analysis in analyse_verb(word))

    def is_common(word: str) -> bool:
        """Most rare words that no dictionary lists are names, slips or foreign."""
        return recent_counts[word] > 5 or counts[word] > 7 or (counts[word] > 1 and is_listed(word))

    words = {word for word in counts if not any(map(str.isdigit, word)) and is_common(word)}
    slips = {
        plain
        for word in words
        if counts[word] > _SLIP_RATIO * counts[plain := fold(word)] and not is_listed(plain)
    }
    return ["", *sorted(words - slips)]


def unaccented_rows(vocabulary: Mapping[str, int], counts: Counter[str]) -> dict[str, int]:
    """For each word without its accents, unless that is a word too, the likeliest word's row."""
    by_use = sorted((word for word in vocabulary if counts[word] > 4), key=counts.__getitem__)
    rows = {plain: vocabulary[word] for word in by_use if (plain := fold(word)) not in vocabulary}
    return dict(sorted(rows.items()))


def word_counts(pieces: Sequence[Piece], text: Ints) -> Counter[str]:
    counts: Counter[str] = Counter()
    for piece, count in zip(pieces, np.bincount(text, minlength=len(pieces)).tolist(), strict=True):
        counts[piece.key] += count
    return counts


def describe_words(
    vocabulary: Mapping[str, int],
    pieces: Sequence[Piece],
    text: Ints,
    classes: Mapping[str, set[str]],
) -> Floats:
    """One row for each word, the first all zeros. `text` is a corpus as numbers of `pieces`."""
    rows = np.array([vocabulary.get(piece.key, 0) for piece in pieces])[text]
    uses = word_counts(pieces, text)
    contexts = _context_numbers(pieces, uses)[text]
    size = len(vocabulary)
    counts = np.bincount(rows, minlength=size)
    traits = MultiLabelBinarizer().fit_transform(
        [_traits(word, uses) | classes.get(word, set()) for word in vocabulary]
    )
    profiles = np.hstack(
        [
            _neighbours(rows[1:], contexts[:-1], size),
            _neighbours(rows[:-1], contexts[1:], size),
            _capitals(pieces, text, rows, size),
            counts[:, None] > np.array(_COUNT_STEPS),
            traits[:, traits.sum(axis=0) >= 20],
        ],
        dtype=np.float32,
    )
    profiles[0] = 0
    return profiles


def _traits(word: str, uses: Counter[str]) -> set[str]:
    """The verb forms that a word can be, how common their verbs are, and what derives from it."""
    traits = set()
    for analysis in analyse_verb(word) if word.isalpha() else ():
        if analysis.known or uses[analysis.lemma] > 3:
            infinitives = uses[analysis.lemma]
            traits.add(f"verb {analysis.known}")
            traits.update(analysis.feats.split("|"))
            traits.update(f"verb uses {n}" for n in (1, 8, 64) if infinitives >= n)
            traits.update(f"verb share {n}" for n in (0.1, 0.5, 2) if infinitives >= n * uses[word])
    if uses[word + "s"]:
        traits.add("has plural")
    if uses[word + "mente"] or uses[word.rstrip("s").rstrip("oa") + "amente"]:
        traits.add("has adverb")
    return traits


def _context_numbers(pieces: Sequence[Piece], counts: Counter[str]) -> Ints:
    common = {word for word, _ in counts.most_common(_COMMON_WORDS)}

    def name(piece: Piece) -> str:
        if piece.key in common:
            return f"{piece.key} {piece.role == 'clitic'}"
        if piece.form[0].isdigit():
            return "0"
        return "A" if piece.form[0].isupper() else "-" + piece.key[-2:]

    return np.unique([name(piece) for piece in pieces], return_inverse=True)[1]


def _neighbours(rows: Ints, contexts: Ints, size: int) -> Floats:
    """The main directions of the square roots of each word's shares of neighbours."""
    counts = sparse.csr_array((np.ones(len(rows), np.float32), (rows, contexts)))
    counts.resize((size, counts.shape[1]))
    totals = counts.sum(axis=1)
    shares = (sparse.diags_array(1 / (totals + 2)) @ counts).sqrt()
    _, strengths, directions = randomized_svd(shares[totals >= 20], _DIMENSIONS, random_state=0)
    vectors = shares @ directions.T / np.sqrt(strengths)
    scaled: Floats = vectors / vectors[totals >= 20].std() / 2
    return scaled


def _capitals(pieces: Sequence[Piece], text: Ints, rows: Ints, size: int) -> Floats:
    """How often a word that follows a lower-case one is capitalised, in capitals, or neither."""
    cases = np.array([1 + p.form.isupper() if p.form[0].isupper() else 0 for p in pieces])[text]
    telling = np.array([piece.form.islower() or piece.form == "," for piece in pieces])[text[:-1]]
    counts = np.zeros((size, 3), np.float32)
    np.add.at(counts, (rows[1:][telling], cases[1:][telling]), 1)
    shares: Floats = 2 * np.sqrt(counts / (counts.sum(axis=1, keepdims=True) + 1))
    return shares
