"""Find the words that may be adverbs of ours."""

import re
from collections.abc import Iterator
from functools import cache, cached_property
from operator import attrgetter

from lexmente.domain.instances import NONE
from lexmente.domain.lexicon import Entry
from lexmente.domain.memo import Memo
from lexmente.formats.shipped import data_path, read_tsv
from lexmente.lookup.index import LONGEST_WORD, Index
from lexmente.lookup.unlisted import SUFFIX, Unlisted
from lexmente.portuguese.respelling import means_phrase
from lexmente.portuguese.scanning import LETTER, Scanner, ScanText
from lexmente.portuguese.spelling import fold
from lexmente.tasks.adverbs.coordination import MANNER, WORDS
from lexmente.tasks.finder import Candidate, Finder


def _any_backwards(words: list[str]) -> bytes:
    """A pattern for one of the words, with or without its accents, in reversed text."""
    return "|".join(dict.fromkeys((*words, *map(fold, words))))[::-1].encode("latin-1")


# The suffix, also drawn out or cut short as people type it.
_SUFFIX = re.compile(rb"m(?:e+n+t+e+|enti|ete|n?te|nt)(?!%b)" % LETTER)
_DRAWN_OUT_SUFFIX = re.compile("m+e+n+t+e+$")
_CLIPPED_SUFFIX = re.compile("(?<=.{4})m(?:enti|ete|n?te|nt)$")
_DRAWN_OUT = re.compile(r"(.)\1{2,}")
_MODIFIERS, _LINKS = _any_backwards(WORDS["modifiers"]), _any_backwards(WORDS["links"])
# These four read backwards, from an adverb, in reversed text.
_WORD_BEFORE = re.compile(rb"(%b++)(?:-(%b++))?" % (LETTER, LETTER))
_COORDINATED = re.compile(rb"(?: +(?:%b)){0,2} +(?:%b) +,? *(%b++)" % (_MODIFIERS, _LINKS, LETTER))
_ENUMERATED = re.compile(rb"(?: +(?:%b))?(?: *, *| +(?:e|uo) +)(%b++)" % (_MODIFIERS, LETTER))
_LISTED = re.compile(rb" *, *(%b++)" % LETTER)
_ELIDED = re.compile(r"(?<=\w['’])")
_LOOK_BACK, _NEAR = 200, 12  # characters

Reading = tuple[str, str, tuple[str, ...], bool]  # lemma, kind, labels, listed


class AdverbFinder(Finder):
    """A candidate's kind is `word`, `reduced` (clara in clara e sucintamente) or `multiword`."""

    def __init__(self, index: Index, labels: tuple[str, ...]) -> None:
        self._index = index
        self._labels = labels
        self._unlisted = Unlisted(index)
        self._readings = Memo(self._read_word, limit=50_000)
        phrases = {  # those such as pura e simplesmente are left to be found word by word
            typed: entry
            for entry in index.entries
            if entry.kind == "multiword" and not entry.lemma.endswith(SUFFIX)
            for form in (entry.lemma, *entry.spellings)
            if not form.endswith(f" {entry.lemma}")  # a grosso modo is found without its a
            for typed in (fold(form), form)
        }
        self.scanner = Scanner(phrases, phrases=True)

    def candidates(self, scanned: ScanText) -> list[Candidate]:
        found = [*self._words(scanned.data), *super().candidates(scanned)]
        return sorted(found, key=attrgetter("start"))

    def read(self, scanned: ScanText, start: int, end: int, entry: Entry) -> Candidate | None:
        text, phrase = scanned.cleaned.text, scanned.data[start:end].decode("latin-1")
        if _ELIDED.match(text, start) or _is_noun_phrase(phrase, scanned.data, start, end):
            return None  # d'isto é que
        is_listed = phrase == entry.lemma or phrase in entry.spellings
        if is_listed or _is_typed_for(entry.lemma, text, start, end):
            return Candidate(start, end, end, entry.lemma, "multiword", entry.labels)
        return None

    def _words(self, data: bytes) -> Iterator[Candidate]:
        for suffix in _SUFFIX.finditer(data):
            end = suffix.end()
            backwards = data[max(0, end - _LOOK_BACK) : end][::-1]
            word = _WORD_BEFORE.match(backwards)
            assert word is not None
            size = word.end()
            reading = self._readings[word[0]] if word[2] else None
            if reading is None or not reading[3]:  # no entry has this hyphen
                size = word.end(1)
                reading = self._readings[word[1]]
            if reading is None:
                continue
            yield Candidate(end - size, end, end, *reading)
            if reading[2] != (NONE,):
                yield from self._reduced(backwards, size, end, reading[2])

    def _reduced(
        self, backwards: bytes, size: int, end: int, labels: tuple[str, ...]
    ) -> Iterator[Candidate]:
        """What may be coordinated with an adverb. A comma alone joins only adverbs of manner."""
        conjunct = linked = _COORDINATED.match(backwards, size)
        if not linked and labels[0] in MANNER:
            conjunct = _LISTED.match(backwards, size)
        while conjunct and (entry := self._by_reduced.get(fold(_forwards(conjunct[1])))):
            if not linked and MANNER.isdisjoint(entry.labels):
                return
            start, stop = end - conjunct.end(1), end - conjunct.start(1)
            yield Candidate(start, stop, end, entry.lemma, "reduced", (*entry.labels, NONE))
            conjunct = _ENUMERATED.match(backwards, conjunct.end(1))

    def _read_word(self, backwards: bytes) -> Reading | None:
        word = _DRAWN_OUT.sub(r"\1", _DRAWN_OUT_SUFFIX.sub(SUFFIX, _forwards(backwards)))
        if word == SUFFIX or len(word) > LONGEST_WORD:
            return None
        if not word.endswith(SUFFIX):  # realmnte is an adverb, but compromete is not
            match = self._index.match(_CLIPPED_SUFFIX.sub(SUFFIX, word))
            return (match.entry.lemma, "word", match.entry.labels, True) if match else None
        match = self._index.match(word)
        if entry := match.entry if match else self._index.misspelt(word):
            return entry.lemma, "word", entry.labels, True
        if self._unlisted.adjective_of(word):
            return word, "word", self._labels, False
        return word, "word", (NONE,), False

    @cached_property
    def _by_reduced(self) -> dict[str, Entry]:
        return {
            fold(form): entry
            for entry in self._index.entries
            if entry.reduced
            for form in (entry.reduced, *(s.removesuffix(SUFFIX) for s in entry.other_spellings))
        }


def _is_typed_for(phrase: str, text: str, start: int, end: int) -> bool:
    """Whether words are a phrase, accents aside. An acronym lacks none: a PE is not a pé."""
    bare = [word for word in text[start:end].split() if word.lower() not in phrase.split()]
    is_shouted = text[max(start - _NEAR, 0) : end + _NEAR].isupper()
    if len(bare) == 1 and bare[0].isupper() and 1 < len(bare[0]) <= 3 and not is_shouted:
        return False
    return means_phrase(text, start, end, phrase)


def _is_noun_phrase(phrase: str, data: bytes, start: int, end: int) -> bool:
    """Whether its a or as is an article, and no slip for à or às: todas as vezes que."""
    before, after = _noun_phrases().get(phrase, (None, None))
    return bool(
        (before and before.search(b" " + data[max(start - _LOOK_BACK, 0) : start]))
        or (after and after.match(data[end : end + _LOOK_BACK] + b" "))
    )


@cache
def _noun_phrases() -> dict[str, list[re.Pattern[bytes] | None]]:
    return {
        row["phrase"]: [
            re.compile(row[side].encode("latin-1")) if row[side] else None
            for side in ("before", "after")
        ]
        for row in read_tsv(data_path("lexicon", "adverbs", "noun-phrases.tsv"))
    }


def _forwards(backwards: bytes) -> str:
    return backwards[::-1].decode("latin-1")
