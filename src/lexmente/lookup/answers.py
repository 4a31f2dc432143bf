"""Answer look-ups in under a microsecond: remember them, and refuse most misses at a glance."""

from collections.abc import Callable
from functools import cached_property
from unicodedata import normalize

from lexmente.domain.lexicon import Entry, Match
from lexmente.lookup.index import Index
from lexmente.lookup.usages import usage_spellings

_REMEMBERED = 100_000  # queries


class Answers:
    """The entries that `match` gives, which looks in `index` and in the usage dictionaries."""

    def __init__(self, index: Index, match: Callable[[str], Match | None]) -> None:
        self._index, self._match = index, match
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
            match = self._match(word)
            entry = match.entry if match else None
        if len(known) > _REMEMBERED:
            known = self._known = dict(self._index.by_lemma)
        known[query] = entry
        return entry

    @cached_property
    def _endings(self) -> frozenset[bytes]:
        """Those of the single words that can match: any in -mente, and the few others listed."""
        listed = (form for entry in self._index.entries for form in (entry.lemma, *entry.spellings))
        forms = ("mente", *listed, *usage_spellings())
        return frozenset(_ending(form) for form in forms if " " not in form)


def _ending(word: str) -> bytes:
    """The last five plain letters, which all spellings of a word in lower case share."""
    return normalize("NFD", word).encode("ascii", "ignore")[-5:]
