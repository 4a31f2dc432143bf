"""Search entries by text. No query is ever a syntax error."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import compress

from lexmente.domain.lexicon import Entry
from lexmente.lookup.index import WORD, Index, english_keys, total_frequency
from lexmente.portuguese.spelling import fold

_LETTERS = re.compile(r"[^\W\d_]+")
_DASH = re.compile("[\u2010-\u2015\u2043\u2212\u2e3a\u2e3b]")
_QUOTES = "\"'“”‘’«» "


def search_text(index: Index, text: str) -> list[Entry]:
    """Entries that match the text, the closest kind of match first and then the commonest.

    A leading dash or `*` asks for an ending, and a trailing one for a beginning.
    """
    query = _DASH.sub("-", fold(unicodedata.normalize("NFKC", text))).strip(_QUOTES)
    core = query.strip("*-" + _QUOTES)
    if not text.strip("* \t\r\n"):
        return _commonest_first(index.entries)
    if not core:
        return []
    pieces = core.split("*")
    opens, closes = query[0] in "*-", query[-1] in "*-"
    if opens or closes or len(pieces) > 1:
        from fnmatch import fnmatchcase
        from glob import escape

        pattern = "*" * opens + "*".join(map(escape, pieces)) + "*" * closes
        fits = (fnmatchcase(lemma, pattern) for lemma in index.folded)
        return _commonest_first(compress(index.entries, fits))
    match = index.match(text) or index.match(core)
    found = [match.entry] if match else []
    for matches in _kinds_of_match(index, core):
        found += _commonest_first(compress(index.entries, matches))
    return list({entry.id: entry for entry in found}.values())


def _kinds_of_match(index: Index, query: str) -> Iterator[Iterable[bool]]:
    """For each kind of match, from the closest, say of every entry whether it matches.

    Whole words come before parts of one, or fast would find fastidiosamente before depressa.
    """
    (english,), words = english_keys([query]), set(WORD.findall(query))
    if not words:
        return
    yield (english in translations for translations in index.translations)
    yield (query in (fold(e.adjective or ""), fold(e.reduced or "")) for e in index.entries)
    yield (f" {query} " in f" {lemma} " for lemma in index.folded)
    english_words = set(english.split())
    yield (english_words.issubset(" ".join(some).split()) for some in index.translations)
    yield (lemma.startswith(query) for lemma in index.folded)
    yield map(words.issubset, index.descriptions)
    yield (query in lemma for lemma in index.folded)


def _commonest_first(entries: Iterable[Entry]) -> list[Entry]:
    return sorted(entries, key=total_frequency, reverse=True)


def near_entries(index: Index, text: str) -> list[Entry]:
    """Entries whose lemma begins almost like the text, for a half-typed word with a slip in it."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    typed = " ".join(_LETTERS.findall(fold(unicodedata.normalize("NFKC", text))))
    if not typed or typed in index.non_adverbs:
        return []
    edits = (len(typed) > 4) + (len(typed) > 9)
    distances = {entry.lemma: 0.0 for entry in [index.misspelt(typed)] if entry}
    for length in range(len(typed) - edits, len(typed) + edits + 1):
        beginnings = [lemma[:length] for lemma in index.folded]
        for _, distance, place in process.extract_iter(
            typed, beginnings, scorer=OSA.distance, score_cutoff=edits
        ):
            lemma = index.entries[place].lemma
            distances[lemma] = min(distance, distances.get(lemma, distance))
    near = (index.by_lemma[lemma] for lemma in distances)
    return sorted(near, key=lambda entry: (distances[entry.lemma], -total_frequency(entry)))


def full_text_query(text: str | None) -> str:
    """Text as an FTS5 query: every word quoted, and a trailing `*` kept as a prefix search."""
    terms = [f'"{word}"{star}' for word, star in re.findall(r"(\w+)(\*?)", text or "")]
    return " ".join(terms) or '""'
