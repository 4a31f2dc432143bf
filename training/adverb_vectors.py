"""Derive the shipped tables that come from word vectors: neighbours, map, drift and guesses.

Most adverbs are too rare for a good vector, and their adjectives are not, so both count.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lexmente.domain.lexicon import Entry
from lexmente.formats.word2vec import Matrix
from lexmente.lookup.index import Index
from lexmente.lookup.unlisted import SUFFIX, Unlisted, endings
from lexmente.portuguese.morphology import adjectives_from, adverb_from
from lexmente.portuguese.morphology.nominals import feminines
from lexmente.portuguese.pipeline import load_pipeline
from lexmente.portuguese.spelling import fold
from lexmente.vectors.space import Space, unit

Rows = list[dict[str, Any]]

NEIGHBOURS = 5
_MAPPED = 10  # tokens that an adverb needs to be on the map, and to be another's neighbour
_RELIABLE = 20  # tokens at which a vector has half its weight
_FOLDS = 5


@dataclass(frozen=True)
class _Meanings:
    """A unit vector for each of some words, less what the words share, and each one's tokens."""

    vectors: Matrix
    tokens: NDArray[np.int64]

    @classmethod
    def of(cls, words: Sequence[set[str]], space: Space, counts: Counter[str]) -> "_Meanings":
        """A word is a set of forms. One with no form in the space gets zeros."""
        vectors = np.zeros((len(words), space.matrix.shape[1]), np.float32)
        tokens = np.zeros(len(words), np.int64)
        for place, forms in enumerate(words):
            for form in sorted(forms & space.rows.keys()):
                vectors[place] += unit(space.matrix[space.rows[form]]) * counts[form] ** 0.5
                tokens[place] += counts[form]
        vectors, known = unit(vectors), tokens > 0
        vectors[known] -= vectors[known].mean(axis=0)
        return cls(unit(vectors), tokens)

    @property
    def weighted(self) -> Matrix:
        return (self.vectors * (self.tokens / (self.tokens + _RELIABLE))[:, None]).astype("f4")


class AdverbVectors:
    """`counts` are the tokens of the space's words in the corpus that it was trained on."""

    def __init__(self, index: Index, space: Space, counts: Counter[str]) -> None:
        self._index, self._space, self._counts = index, space, counts
        self._entries = [entry for entry in index.entries if entry.kind == "word"]
        self._adverbs = _Meanings.of([{entry.lemma} for entry in self._entries], space, counts)
        self._adjectives = _Meanings.of(list(map(_adjective_forms, self._entries)), space, counts)
        self._joint = unit(np.hstack([self._adverbs.weighted, self._adjectives.weighted]))
        self._mapped = np.flatnonzero(self._adverbs.tokens >= _MAPPED)

    def neighbours(self) -> Rows:
        """For each entry that is on the map, or whose adjective is common."""
        rows = []
        for own in np.union1d(self._mapped, np.flatnonzero(self._adjectives.tokens >= _RELIABLE)):
            others = self._mapped[self._mapped != own]
            cosines = self._joint[others] @ self._joint[own]
            rows += [
                {"entry_id": self._entries[own].id, "similar_id": self._entries[others[near]].id}
                | {"similarity": round(float(cosines[near]), 3)}
                for near in np.argsort(-cosines)[:NEIGHBOURS]
            ]
        return rows

    def places(self) -> Rows:
        """`x` and `y` run from 0 to 1. `drift` is the rank of the distance from the adjective."""
        from scipy.stats import rankdata
        from sklearn.manifold import TSNE

        perplexity = min(30, len(self._mapped) / 3)
        points = TSNE(perplexity=perplexity, random_state=0).fit_transform(
            self._joint[self._mapped]
        )
        points = (points - points.min(axis=0)) / np.ptp(points, axis=0)
        both = np.flatnonzero(
            np.minimum(self._adverbs.tokens, self._adjectives.tokens) >= _RELIABLE
        )
        cosines = (self._adverbs.vectors * self._adjectives.vectors).sum(axis=1)[both]
        drift = dict(zip(both, (rankdata(-cosines) / len(both)).round(2).tolist(), strict=True))
        return [
            {"entry_id": self._entries[own].id, "tokens": int(self._adverbs.tokens[own])}
            | {"x": round(x, 3), "y": round(y, 3), "drift": drift.get(own)}
            for own, (x, y) in zip(self._mapped, points.tolist(), strict=True)
        ]

    def guesses(self) -> tuple[Rows, dict[str, float]]:
        """The likely class of the adverb of each other adjective in the space.

        Also the cross-validated accuracy on the entries, of this and of their endings alone.
        """
        from scipy.sparse import hstack
        from sklearn.feature_extraction import DictVectorizer
        from sklearn.linear_model import LogisticRegression

        unlisted = dict(self._unlisted())
        adverbs = [*(entry.lemma for entry in self._entries), *unlisted]
        forms = [*map(_adjective_forms, self._entries), *unlisted.values()]
        by_ending = DictVectorizer().fit_transform(dict.fromkeys(endings(a), 1) for a in adverbs)
        meanings = _Meanings.of(forms, self._space, self._counts)
        features = hstack([by_ending, 2 * meanings.weighted]).tocsr()
        labels = np.array([entry.labels[0] for entry in self._entries])
        learner = LogisticRegression(max_iter=500)

        right: Counter[str] = Counter()
        folds = np.random.default_rng(0).permutation(len(labels)) % _FOLDS
        for held_out in range(_FOLDS):
            seen, asked = np.flatnonzero(folds != held_out), np.flatnonzero(folds == held_out)
            plain = Unlisted(Index(self._entries[place] for place in seen))
            guessed = learner.fit(features[seen], labels[seen]).predict(features[asked])
            for place, guess in zip(asked, guessed, strict=True):
                alone = plain.label_by_ending(adverbs[place])[0]
                right["endings"] += alone == labels[place]
                right["vectors"] += (guess if meanings.tokens[place] else alone) == labels[place]

        learner.fit(features[: len(labels)], labels)
        chances = learner.predict_proba(features[len(labels) :])
        rows = [
            {"stem": fold(adverb).removesuffix(SUFFIX), "label": learner.classes_[each.argmax()]}
            | {"confidence": round(float(each.max()), 2)}
            for adverb, each in zip(unlisted, chances, strict=True)
        ]
        unique = {row["stem"]: row for row in reversed(rows)}  # the commonest of a stem stays
        accuracy = {name: round(float(n / len(labels)), 3) for name, n in right.items()}
        return [unique[stem] for stem in sorted(unique)], accuracy

    def _unlisted(self) -> Iterator[tuple[str, set[str]]]:
        """Each adverb that is no entry, with the forms of its adjective, commonest first."""
        words = [word for word in self._space.words if word.isalpha()]
        for word, (tagged, *_) in zip(words, load_pipeline().analyse(words), strict=True):
            if tagged.upos == "ADJ" or "VerbForm=Part" in tagged.feats:
                adverb = adverb_from(word)
                singular = "Number=Plur" not in tagged.feats and "Gender=Fem" not in tagged.feats
                if singular and not self._index.match(adverb) and adjectives_from(adverb):
                    yield adverb, {word, *feminines(word, "ADJ")}


def _adjective_forms(entry: Entry) -> set[str]:
    return {form for form in (entry.adjective, entry.reduced) if form}
