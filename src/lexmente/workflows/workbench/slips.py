"""Tell typing errors from new adverbs, among the words that the lexicon lacks."""

from collections.abc import Iterable
from functools import partial

from rapidfuzz import process
from rapidfuzz.distance import OSA

from lexmente.lookup.index import Index, total_frequency
from lexmente.portuguese.morphology import adjectives_from
from lexmente.portuguese.morphology.nominals import adjectives
from lexmente.portuguese.morphology.rules import unprefixed
from lexmente.portuguese.spelling import fold
from lexmente.store.database import Database
from lexmente.workflows.workbench import selections

_COMMON = 20  # counted tokens; a rarer entry has more real neighbours than slips


def slips(index: Index, database: Database, words: Iterable[str]) -> dict[str, str]:
    """What was meant by each word that is a letter from a common entry, or two words run on.

    A word is no slip if its adjective is listed or occurs in stored text, or if it is an entry
    with a prefix.
    """
    entries = dict(zip(index.folded, index.entries, strict=True))
    common = {form: entry for form, entry in entries.items() if total_frequency(entry) >= _COMMON}
    occurs = partial(selections.occurs, database)
    meant = {}
    for word in words:
        folded = fold(word)
        if not entries.keys().isdisjoint(unprefixed(folded)) or any(
            adjective in adjectives() or occurs(adjective) for adjective in adjectives_from(word)
        ):
            continue
        near = process.extract_iter(folded, list(common), scorer=OSA.distance, score_cutoff=1)
        if entry := max((entries[form] for form, *_ in near), key=total_frequency, default=None):
            meant[word] = entry.lemma
            continue
        for cut in range(2, len(word)):
            if (entry := common.get(fold(word[cut:]))) and occurs(word[:cut]):
                meant[word] = f"{word[:cut]} {entry.lemma}"
                break
    return meant
