"""Tell typing errors from new adverbs, among the words that the lexicon lacks."""

from collections.abc import Iterable

from rapidfuzz import process
from rapidfuzz.distance import OSA

from lexmente.lookup.index import Index, total_frequency
from lexmente.portuguese.morphology import adjectives_from
from lexmente.portuguese.morphology.nominals import adjectives
from lexmente.portuguese.morphology.rules import unprefixed
from lexmente.portuguese.spelling import fold
from lexmente.store.corpora import occurring
from lexmente.store.database import Database

_COMMON = 20  # counted tokens; a rarer entry has more real neighbours than slips


def slips(index: Index, database: Database, words: Iterable[str]) -> dict[str, str]:
    """What was meant by each word that is a letter from a common entry, or two words run on.

    A word is no slip if its adjective is listed or occurs in stored text, or if it is an entry
    with a prefix.
    """
    entries = dict(zip(index.folded, index.entries, strict=True))
    common = {form: entry for form, entry in entries.items() if total_frequency(entry) >= _COMMON}
    meant = {}
    for word in words:
        folded = fold(word)
        bases = list(adjectives_from(word))
        is_prefixed = not entries.keys().isdisjoint(unprefixed(folded))
        if is_prefixed or any(base in adjectives() for base in bases) or occurring(database, bases):
            continue
        near = process.extract_iter(folded, list(common), scorer=OSA.distance, score_cutoff=1)
        if entry := max((entries[form] for form, *_ in near), key=total_frequency, default=None):
            meant[word] = entry.lemma
            continue
        for cut in range(2, len(word)):
            if (entry := common.get(fold(word[cut:]))) and occurring(database, [word[:cut]]):
                meant[word] = f"{word[:cut]} {entry.lemma}"
                break
    return meant
