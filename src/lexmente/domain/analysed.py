"""A sentence as tasks read it, in either language: its words with their lemmas, tags and heads."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from lexmente.domain.trees import Tree


@dataclass(slots=True)
class Token:
    """A word without its place, so that one object serves for all its uses.

    `form` and `lemma` are in lower case, and a figure is 0. `role` is a tag that tells verb
    forms, clitics and pauses apart; it is empty for quotation marks and stray signs. `tense`
    includes the mood. A task may add `classes` of meaning, such as `person`.
    """

    form: str
    lemma: str
    tag: str
    role: str
    person: str = ""
    number: str = ""
    gender: str = ""
    tense: str = ""
    classes: tuple[str, ...] = ()

    @property
    def person_number(self) -> str:
        return self.person + self.number

    @property
    def gender_number(self) -> str:
        return self.gender + self.number


EDGE = Token("|", "|", "|", "edge")  # stands beyond either end of a sentence
_PAUSES = {role: Token(role, role, "PUNCT", role) for role in ("comma", "dash", "colon")}
_PAUSES["edge"] = EDGE


class Context(NamedTuple):
    """A target's first word and its neighbours. Both sides run outward, and end in three edges.

    A mark of punctuation is known only by its role, and a word with no role is left out.
    """

    left: list[Token]
    own: Token
    right: list[Token]


@dataclass
class AnalysedSentence:
    """`tokens` ends in an extra `EDGE`, which place -1 also reaches.

    `starts` and `ends` count characters in the text. The words of a contraction (do) or of a verb
    with clitics (fá-lo-ei) share its span. `tree` is empty unless the sentence was parsed.
    """

    tokens: list[Token]
    starts: list[int]
    ends: list[int]
    tree: Tree = field(default_factory=lambda: Tree((), ()))

    def places(self, start: int, end: int) -> range:
        """The places of the words that overlap a span of the text."""
        return places_of(self.starts, self.ends, start, end)

    def context(self, places: range) -> Context:
        tokens, first, after, seen = self.tokens, places.start, places.stop, _PAUSES.get
        left = [seen(token.role, token) for token in reversed(tokens[:first]) if token.role]
        right = [seen(token.role, token) for token in tokens[after:] if token.role]
        left += EDGE, EDGE, EDGE
        right += EDGE, EDGE
        return Context(left, tokens[first] if places else EDGE, right)


def places_of(starts: Sequence[int], ends: Sequence[int], start: int, end: int) -> range:
    """The places of the words, given by their starts and ends, that overlap a span."""
    return range(bisect_right(ends, start), bisect_left(starts, end))
