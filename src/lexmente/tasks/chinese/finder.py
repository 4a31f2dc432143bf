"""Find the characters of the seven adverbs, except where they belong to other words."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate

from lexmente.chinese.scanning import Scanner, ScanText
from lexmente.chinese.segmenting import AROUND, plain, tagged
from lexmente.domain.instances import NONE
from lexmente.domain.lexicon import Entry
from lexmente.domain.words import TaggedSpan
from lexmente.tasks.chinese.context import chinese_table
from lexmente.tasks.finder import Candidate, Finder

_plain_character = lru_cache(maxsize=10_000)(plain)

_Meaning = tuple[str, tuple[str, ...]]  # a form's lemma, and the labels that it may take


class UsageFinder(Finder):
    scanner: Scanner[_Meaning]

    def __init__(self, entries: Iterable[Entry]) -> None:
        meanings = {
            form: (entry.lemma, (*entry.labels, NONE))
            for entry in entries
            for form in (entry.lemma, *entry.spellings)
        }
        self.scanner = Scanner(meanings)
        rows = chinese_table("non-adverbs")
        self._longer = {
            lemma: re.compile("|".join(row["word"] for row in rows if row["lemma"] == lemma))
            for lemma in {row["lemma"] for row in rows}
        }
        self._joints = {joint for row in rows for joint in _joints(row["word"], row["lemma"])}
        self._misleading = re.compile("|".join(" ".join(row["unless"] for row in rows).split()))
        # Neighbours that the segmenter misreads, and whether the word is a target between them.
        self._contexts = [
            (row, re.compile(f"(?:{row['before']})$"), re.compile(row["after"]))
            for row in chinese_table("contexts")
        ]
        self._marks_adverb = {row["tag"]: row["adverb"] == "yes" for row in chinese_table("tags")}

    def read(self, scanned: ScanText, start: int, end: int, meaning: _Meaning) -> Candidate | None:
        lemma, labels = meaning
        if self._in_other_words(lemma, scanned.text, start, end):
            return None
        return Candidate(start, end, end, lemma, "word", labels)

    def find_tagged(self, text: str, words: Sequence[TaggedSpan]) -> list[Candidate]:
        """Words are as given, and a tag that settles whether one is an adverb is believed."""
        found = []
        for start, end, tag in words if self.scanner.pattern.search(text) else ():
            word, is_adverb = text[start:end], self._marks_adverb.get(tag)
            if is_adverb is False:
                continue
            if word in self.scanner.meanings:
                lemma, labels = self.scanner.meanings[word]
                allowed = labels[:-1] if is_adverb else labels
                found.append(Candidate(start, end, end, lemma, "word", allowed))
            else:  # 就是 and 早就 hold the adverb, 就业 does not
                found += [inner.shift(start) for inner in self.find(word)]
        return found

    def _in_other_words(self, lemma: str, text: str, start: int, end: int) -> bool:
        """Whether the segmenter cuts it in two (部分/别人), or keeps it in a listed longer word."""
        last = _plain_character(text[max(start - 3, 0) : start].rstrip()[-1:])
        first = _plain_character(text[end : end + 3].lstrip()[:1])
        may_be_cut = len(lemma) > 1 and (last or first)
        if not may_be_cut and self._joints.isdisjoint((last + lemma, lemma + first)):
            return False
        before = plain(text[max(start - AROUND, 0) : start])
        after = plain(text[end : end + AROUND])
        for row, left, right in self._contexts:
            if row["lemma"] == lemma and left.search(before) and right.match(after):
                return row["target"] != "yes"
        around = before + lemma + after
        word, word_end = _word_at(around, len(before))
        if word_end < len(before) + len(lemma):
            return True
        longer = self._longer.get(lemma)
        return bool(longer and longer.search(word) and not self._misleading.search(around))


def _word_at(text: str, place: int) -> tuple[str, int]:
    """The word that holds a character, and where it ends."""
    words = [word for word, _ in tagged(text)]
    ends = accumulate(map(len, words))
    return next((word, end) for word, end in zip(words, ends, strict=True) if end > place)


def _joints(word: str, lemma: str) -> list[str]:
    """The adverb with the character on either side of it in a longer word."""
    head, _, tail = word.partition(lemma)
    return [joint for joint in (head[-1:] + lemma, lemma + tail[:1]) if joint != lemma]
