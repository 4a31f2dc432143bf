"""The text around a candidate, and what is known of its words."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from operator import add
from typing import NamedTuple

from lexmente.chinese.segmenting import Tagged, plain, tagged
from lexmente.domain.memo import Memo
from lexmente.formats.shipped import data_path, read_tsv
from lexmente.tasks.base import Candidate
from lexmente.tasks.chinese.constructions import Patterns, sign

EDGE: Tagged = ("|", "x")  # stands past the end of a sentence, or of a clause
_CLAUSE_END = re.compile("[，；：。！？!?—…]")
_BACK, _AHEAD = 50, 32  # characters read on each side
_NUMBER = sign("numeral")


class TextAround(NamedTuple):
    """Plain text on each side. The adverb is never segmented, so it cannot join a neighbour."""

    before: str
    after: str

    @classmethod
    def of(cls, sentence: str, candidate: Candidate) -> "TextAround":
        return cls(
            plain(sentence[max(candidate.start - _BACK, 0) : candidate.start]),
            plain(sentence[candidate.end : candidate.end + _AHEAD]),
        )

    def clauses(self) -> tuple[str, str, str]:
        """The clause before the adverb's, and its own up to the adverb and from it."""
        previous, opening = ["", *_CLAUSE_END.split(self.before)][-2:]
        return previous, opening, _CLAUSE_END.split(self.after, maxsplit=1)[0]

    def words(self, count: int) -> tuple[list[Tagged], list[Tagged]]:
        """The `count` nearest words on each side, in reading order, filled up with `EDGE`."""
        edges = [EDGE] * count
        return (edges + tagged(self.before))[-count:], (tagged(self.after) + edges)[:count]


def chinese_table(name: str) -> list[dict[str, str]]:
    return read_tsv(data_path("lexicon", "chinese", f"{name}.tsv"))


@cache
def word_classes() -> dict[str, tuple[str, ...]]:
    """The classes of each listed word, as `@name`."""
    classes = defaultdict(list)
    for row in chinese_table("word-classes"):
        classes[row["word"]].append("@" + row["class"])
    return {word: tuple(names) for word, names in classes.items()}


def _kinds(word: Tagged) -> tuple[str, ...]:
    """A word's classes and then its `/tag`; a mark of punctuation is its own kind."""
    form, tag = word
    classes = word_classes().get(form, ())
    if tag == "x":
        return classes or (form,)
    if tag in ("m", "mq") and _NUMBER.match(form):
        return (*classes, "@number", *word_classes().get(form[-1], ()))
    return (*classes, "/" + tag)


kinds = Memo(_kinds, limit=50_000).__getitem__


def kinds_in(text: str, words: Iterable[Tagged]) -> set[str]:
    """The kinds of a text's words and of its pairs of characters, which no wrong cut can hide."""
    return set(_pair_classes().found_in(text)).union(*map(kinds, words))


@cache
def _pair_classes() -> Patterns:
    members = defaultdict(list)
    for word, names in word_classes().items():
        for name in names if len(word) == 2 else ():
            members[name].append(word)
    return Patterns({name: "|".join(words) for name, words in members.items()})


def pairs(text: str) -> Iterator[str]:
    return map(add, text, text[1:])
