"""A sentence as the entity rules read it."""

from collections.abc import Sequence
from copy import copy
from typing import NamedTuple

from lexmente.domain.words import Word, clean_form
from lexmente.portuguese.entities.tables import Phrases

# Empty tokens follow the last, so that a rule may look ahead, or behind the first, unchecked.
_PADDING = 12


class Mention(NamedTuple):
    """An entity that runs from the token asked about up to, and not including, token `end`."""

    end: int
    label: str
    value: str


class Tokens:
    """The written tokens in parallel lists. A contraction (do) has the tags of its first word."""

    __slots__ = ("count", "forms", "in_capitals", "keys", "words")

    def __init__(self, sentence: str, words: Sequence[Word]) -> None:
        self.words: list[Word] = []
        self.forms: list[str] = []
        previous = -1
        for word in words:
            if word.start == previous:
                self.forms[-1] = clean_form(sentence[word.start : word.end])
            else:
                self.words.append(word)
                self.forms.append(word.form)
                previous = word.start
        self.in_capitals = sentence.isupper()
        self.count = len(self.words)
        self.words += [Word("", "", "", "", -1, -1)] * _PADDING
        self.forms += [""] * _PADDING
        self.keys = list(map(str.lower, self.forms))

    def respelt(self, start: int, end: int, forms: Sequence[str]) -> "Tokens":
        """A copy in which tokens with these forms stand for those from `start` up to `end`."""
        other = copy(self)
        other.count += len(forms) - (end - start)
        other.words = self.words[:start] + [self.words[end - 1]] * len(forms) + self.words[end:]
        other.forms = [*self.forms[:start], *forms, *self.forms[end:]]
        other.keys = [*self.keys[:start], *map(str.lower, forms), *self.keys[end:]]
        return other

    def phrase_end(self, at: int, phrases: Phrases) -> int:
        """The end of the longest of these phrases that starts here, or else `at`."""
        longest = phrases.longest.get(self.keys[at], 0)
        for end in range(at + longest, at, -1):
            if " ".join(self.keys[at:end]) in phrases:
                return end
        return at

    def ends_phrase(self, at: int) -> bool:
        """Whether this token is punctuation, or past the sentence's end."""
        return self.words[at].upos in ("PUNCT", "")

    def touches_next(self, at: int) -> bool:
        return self.words[at].end == self.words[at + 1].start

    def text(self, start: int, end: int) -> str:
        """The tokens as written, with single spaces."""
        spaced = (
            self.forms[at] + ("" if self.touches_next(at) else " ") for at in range(start, end)
        )
        return "".join(spaced).rstrip()

    def is_plural_noun(self, at: int) -> bool:
        word = self.words[at]
        return word.upos in ("NOUN", "ADJ") and "Plur" in word.feats
