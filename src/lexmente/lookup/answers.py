"""Answer look-ups in under a microsecond: remember them, and refuse most misses at a glance."""

from functools import cached_property
from unicodedata import normalize

from lexmente.domain.lexicon import Entry
from lexmente.lookup.index import Index

_REMEMBERED = 100_000  # queries


class Answers:
    """The entries that an index matches, with the answers to recent queries kept."""

    def __init__(self, index: Index) -> None:
        self._index = index
        self._known: dict[str, Entry | None] = dict(index.by_lemma)

    def entry(self, query: str) -> Entry | None:
        known = self._known
        if query in known:
            return known[query]
        word = query.lower()
        if word in known:
            entry = known[word]
        elif " " not in word and word.isprintable() and _ending(word) not in self._endings:
            return None
        else:
            match = self._index.match(word) or self._index.match_usage(word)
            entry = match.entry if match else None
        if len(known) > _REMEMBERED:
            known = self._known = dict(self._index.by_lemma)
        known[query] = entry
        return entry

    @cached_property
    def _endings(self) -> frozenset[bytes]:
        """The endings of single words that can match: -mente, and the few others listed."""
        listed = (form for entry in self._index.entries for form in (entry.lemma, *entry.spellings))
        forms = ("mente", *listed, *self._index.usage_spellings)
        return frozenset(_ending(form) for form in forms if " " not in form)


def _ending(word: str) -> bytes:
    """The last five plain letters, which all spellings of a word in lower case share."""
    return normalize("NFD", word).encode("ascii", "ignore")[-5:]
