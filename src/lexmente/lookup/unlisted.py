"""What can be said of a word that is no entry: near words, or an analysis and a likely class."""

from collections import Counter, defaultdict
from functools import cache, cached_property

from lexmente.domain.grouping import grouped
from lexmente.domain.lexicon import Entry, Guess
from lexmente.formats.shipped import data_path, read_tsv
from lexmente.lookup.index import LONGEST_WORD, Index, total_frequency
from lexmente.portuguese.spelling import fold, normalise

SUFFIX = "mente"
_LONGEST_ENDING = 6  # letters before the suffix
_BACK_OFF = 4.0  # entries' worth of weight that a shorter ending keeps


class Unlisted:
    def __init__(self, index: Index) -> None:
        self._index = index

    def suggestions(self, query: str) -> list[str]:
        """Up to five lemmas that the query may have meant, nearest and then commonest first."""
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        word, entries = fold(query), self._index.entries
        if not word or len(word) > LONGEST_WORD or normalise(query) in self._index.non_adverbs:
            return []
        edits = 1 if len(word) < 10 else 2
        near = process.extract(
            word, self._index.folded, scorer=OSA.distance, score_cutoff=edits, limit=None
        )
        near.sort(key=lambda found: (found[1], -total_frequency(entries[found[2]])))
        same_sound = self._index.misspelt(query)
        derived = self._by_adjective.get(word, ())
        found = [same_sound, *derived, *(entries[position] for _, _, position in near)]
        return list(dict.fromkeys(entry.lemma for entry in found if entry))[:5]

    def adjective_of(self, query: str) -> str | None:
        """The base of a well-formed adverb; None for semente, aumente or a misspelt entry."""
        from lexmente.portuguese.morphology import adjectives_from

        word = normalise(query)
        if not word.endswith(SUFFIX) or len(word) > LONGEST_WORD or " " in word:
            return None
        if word in self._index.non_adverbs or self._index.misspelt(word):
            return None
        return next(iter(adjectives_from(_plain(word))), None)

    def guess(self, query: str) -> Guess | None:
        """The adjective and the likely class of a well-formed adverb."""
        word = normalise(query)
        if not (adjective := self.adjective_of(word)):
            return None
        plain = _plain(word)
        # A class guessed in advance, from the adjective's word vector, beats one from the ending.
        known = _labels_by_stem().get(fold(plain).removesuffix(SUFFIX))
        label, confidence = known or self.label_by_ending(plain)
        return Guess(word, adjective, label, round(confidence, 3))

    def label_by_ending(self, word: str) -> tuple[str, float]:
        """The commonest first class among entries with the same ending, longer endings first."""
        shares: dict[str, float] = {}
        for ending in endings(word):
            counts = self._labels_by_ending.get(ending)
            if counts is None:
                break
            kept = _BACK_OFF if shares else 0.0
            shares = {
                label: (counts[label] + kept * shares.get(label, 0.0)) / (counts.total() + kept)
                for label in shares or counts
            }
        return max(shares.items(), key=lambda item: item[1])

    @cached_property
    def _by_adjective(self) -> dict[str | None, list[Entry]]:
        return grouped(
            (form, entry)
            for entry in self._index.entries
            if entry.adjective
            for form in {fold(entry.adjective), entry.reduced}
        )

    @cached_property
    def _labels_by_ending(self) -> dict[str, Counter[str]]:
        counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for entry in self._index.entries:
            if entry.kind == "word":
                for ending in endings(entry.lemma):
                    counts[ending][entry.senses[0].label] += 1
        return dict(counts)


def _plain(word: str) -> str:
    """The adverb that a superlative is of; any other word as it is."""
    from lexmente.portuguese.morphology import plain_adverb

    return next(iter(plain_adverb(word)), word)


@cache
def _labels_by_stem() -> dict[str, tuple[str, float]]:
    rows = read_tsv(data_path("lexicon", "vectors", "guesses.tsv"))
    return {row["stem"]: (row["label"], float(row["confidence"])) for row in rows}


def endings(word: str) -> list[str]:
    stem = fold(word).removesuffix(SUFFIX)
    return [stem[len(stem) - size :] for size in range(min(len(stem), _LONGEST_ENDING) + 1)]
