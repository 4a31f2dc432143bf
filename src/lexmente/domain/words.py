"""Words and sentences, as the shallow pipeline and its file formats see them."""

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from lexmente.domain.trees import Tree

_INVISIBLE = str.maketrans("\u2010\u2011", "--", "\xad\u2060\r\n")

TaggedSpan = tuple[int, int, str]  # where a word starts and ends, and a tag of any tag set


class Word(NamedTuple):
    """One syntactic word. `feats` is a UD feature string, or `_` if there are none.

    `start` and `end` count code points in the sentence's text. The words of a contraction (do) or
    of a verb with clitics (fá-lo-ei) share its span. `form` is that of the cleaned text, so it
    may differ from the text in the span.
    """

    form: str
    lemma: str
    upos: str
    feats: str
    start: int
    end: int


WordFields = tuple[str, str, str, str, int, int]
"""A `Word` as a plain tuple, which is quicker to make and to unpack."""

Reading = tuple[str, str, str, str]  # a word's form, lemma, tag and features
WordColumns = tuple[list[Reading], list[int], list[int]]  # readings, starts and ends: quicker still


@dataclass(frozen=True, slots=True)
class Sentence:
    """A sentence's text, its words, the LX tag of each word, and its tree if it was parsed."""

    text: str
    words: Sequence[Word]
    tags: Sequence[str]
    starts_paragraph: bool = False
    tree: Tree | None = None


def tokens_of(words: Sequence[Word]) -> Iterator[list[Word]]:
    """The words of each written token: several for a contraction or a verb with clitics."""
    return (list(group) for _, group in groupby(words, attrgetter("start")))


def parse_feats(feats: str) -> dict[str, str]:
    """`Gender=Fem|Number=Sing` as a mapping."""
    return dict(pair.split("=", 1) for pair in feats.split("|") if "=" in pair)


def format_feats(feats: dict[str, str]) -> str:
    """The inverse of `parse_feats`, in the order that CoNLL-U requires."""
    return "|".join(f"{name}={feats[name]}" for name in sorted(feats, key=str.lower)) or "_"


def clean_form(written: str) -> str:
    """A token as `Word.form` has it: composed, and without soft hyphens or line breaks."""
    if written.isalpha() and unicodedata.is_normalized("NFC", written):
        return written
    return unicodedata.normalize("NFC", written.translate(_INVISIBLE)) or written
