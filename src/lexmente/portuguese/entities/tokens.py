"""A sentence as the entity rules read it."""

from collections.abc import Sequence
from copy import copy
from typing import NamedTuple

from lexmente.domain.words import Word, clean_form

# Empty tokens follow the last, so that a rule may look ahead, or behind the first, unchecked.
_PADDING = 12


class Match(NamedTuple):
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

    def merged(self, start: int, end: int, key: str) -> "Tokens":
        """A copy in which one token, spelt `key`, stands for these."""
        other = copy(self)
        other.count -= end - start - 1
        other.words = self.words[:start] + self.words[end - 1 :]
        other.forms = [*self.forms[:start], key, *self.forms[end:]]
        other.keys = [*self.keys[:start], key, *self.keys[end:]]
        return other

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
