"""Find the words that may be adverbs of ours."""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache
from operator import attrgetter
from typing import Any

import re2

from lexmente.domain.instances import NONE
from lexmente.domain.lexicon import Entry
from lexmente.lookup.index import LONGEST_WORD, Index
from lexmente.lookup.unlisted import SUFFIX, Unlisted
from lexmente.portuguese.scanning import LETTER, ScanText, phrase_pattern
from lexmente.portuguese.spelling import fold
from lexmente.tasks.base import Candidate

_SUFFIX = re.compile(SUFFIX.encode() + rb"(?!%b)" % LETTER)
# These three read backwards, from an adverb, in reversed text.
_WORD_BEFORE = re.compile(rb"(%b++)(?:-(%b++))?" % (LETTER, LETTER))
_LINKS = ("e", "ou", "e/ou", "mas", "porém", "nem", "como", "quanto", "quer", "embora", "senão")
_MODIFIERS = ("não", "mais", "menos", "muito", "tão", "também", "até", "sobretudo", "bem")
_COORDINATED, _ENUMERATED = (
    re.compile(
        template
        % {
            b"modifiers": b"|".join(word.encode("latin-1")[::-1] for word in _MODIFIERS),
            b"links": b"|".join(word.encode("latin-1")[::-1] for word in _LINKS),
            b"letter": LETTER,
        }
    )
    for template in (
        rb"(?: +(?:%(modifiers)b)){0,2} +(?:%(links)b) +,? *(%(letter)b++)",
        rb"(?: +(?:%(modifiers)b))?(?: *, *| +(?:e|uo) +)(%(letter)b++)",
    )
)
_LOOK_BACK = 200  # bytes

Reading = tuple[str, str, tuple[str, ...], bool]  # lemma, kind, labels, listed


class Finder:
    """A candidate's kind is `word`, `reduced` (clara in clara e sucintamente) or `multiword`."""

    def __init__(self, index: Index, labels: tuple[str, ...]) -> None:
        self._index = index
        self._labels = labels
        self._unlisted = Unlisted(index)
        self._reading = lru_cache(maxsize=50_000)(self._read)

    def __reduce__(self) -> tuple[Any, ...]:
        return Finder, (self._index, self._labels)

    def find(self, text: str) -> list[Candidate]:
        scanned = ScanText.of(text)
        found = [*self._words(scanned.data), *self._phrases(scanned.data)]
        if len(scanned.data) != len(text):
            for candidate in found:
                candidate.start = scanned.original(candidate.start)
                candidate.end = scanned.original_end(text, candidate.end)
                candidate.reach = scanned.original_end(text, candidate.reach)
        return sorted(found, key=attrgetter("start"))

    def _words(self, data: bytes) -> Iterator[Candidate]:
        for suffix in _SUFFIX.finditer(data):
            end = suffix.end()
            backwards = data[max(0, end - _LOOK_BACK) : end][::-1]
            word = _WORD_BEFORE.match(backwards)
            assert word is not None
            size = word.end()
            reading = self._reading(word[0]) if word[2] else None
            if reading is None or not reading[3]:  # no entry has this hyphen
                size = word.end(1)
                reading = self._reading(word[1])
            if reading is None:
                continue
            yield Candidate(end - size, end, end, *reading)
            conjunct = _COORDINATED.match(backwards, size) if reading[2] != (NONE,) else None
            while conjunct and (entry := self._by_reduced.get(fold(_forwards(conjunct[1])))):
                start, stop = end - conjunct.end(1), end - conjunct.start(1)
                yield Candidate(start, stop, end, entry.lemma, "reduced", (*entry.labels, NONE))
                conjunct = _ENUMERATED.match(backwards, conjunct.end(1))

    def _read(self, backwards: bytes) -> Reading | None:
        word = _forwards(backwards)
        if word == SUFFIX or len(word) > LONGEST_WORD:
            return None
        match = self._index.match(word)
        if entry := match.entry if match else self._index.misspelt(word):
            return entry.lemma, "word", entry.labels, True
        if self._unlisted.guess(word):
            return word, "word", self._labels, False
        return word, "word", (NONE,), False

    def _phrases(self, data: bytes) -> Iterator[Candidate]:
        padded, end = b" %b " % data, -1
        while found := self._phrase_pattern.search(padded, end + 1):
            start = found.start()
            phrase = padded[start + 1 : found.end()].rstrip(b" .,/-")
            entry, end = self._by_phrase[b" ".join(phrase.split())], start + len(phrase)
            yield Candidate(start, end, end, entry.lemma, "multiword", entry.labels)

    @cached_property
    def _by_reduced(self) -> dict[str, Entry]:
        return {
            fold(form): entry
            for entry in self._index.entries
            if entry.reduced
            for form in (entry.reduced, *(s.removesuffix(SUFFIX) for s in entry.other_spellings))
        }

    @cached_property
    def _by_phrase(self) -> dict[bytes, Entry]:
        """Phrases such as pura e simplesmente are left to be found word by word."""
        return {
            ScanText.of(form).data: entry
            for entry in self._index.entries
            if entry.kind == "multiword" and not entry.lemma.endswith(SUFFIX)
            for form in (entry.lemma, *entry.other_spellings)
            if " " in form
        }

    @cached_property
    def _phrase_pattern(self) -> Any:
        """RE2 scans four times as fast as `re`. It cannot look ahead, so it takes the next mark."""
        phrases = phrase_pattern(phrase.decode("latin-1") for phrase in self._by_phrase)
        options = re2.Options()
        options.encoding = re2.Options.Encoding.LATIN1
        return re2.compile(rb"[ .,]%b(?:-?[ .,/]|--)" % phrases, options)


def _forwards(backwards: bytes) -> str:
    return backwards[::-1].decode("latin-1")
