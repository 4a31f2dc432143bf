"""The dependency tree of a sentence, in the manner of Universal Dependencies."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from lexmente.domain.memo import Memo

ROOT = -1
"""The head of the word that governs the whole sentence."""

_plain: Memo[str, str] = Memo(lambda relation: relation.partition(":")[0], limit=1000)


@dataclass
class Tree:
    """Each word's head, as a place counted from 0, and its relation to it, such as `nsubj:pass`."""

    heads: Sequence[int]
    relations: Sequence[str]

    @cached_property
    def _dependents(self) -> list[list[int]]:
        dependents: list[list[int]] = [[] for _ in range(len(self.heads) + 1)]
        for place, head in enumerate(self.heads):
            dependents[head].append(place)
        return dependents

    @property
    def root(self) -> int:
        return self._dependents[ROOT][0]

    def relation(self, place: int) -> str:
        """A word's relation without its subtype: treebanks agree on that part alone."""
        return _plain[self.relations[place]]

    def dependents(self, place: int, *relations: str) -> list[int]:
        """A word's dependents from left to right: all, or those of some relations.

        `nsubj` takes in `nsubj:pass`, but not the other way round.
        """
        found = self._dependents[place]
        if not (found and relations):
            return found.copy()
        names = self.relations
        return [one for one in found if names[one] in relations or _plain[names[one]] in relations]

    def phrase(self, place: int) -> list[int]:
        """A word and all that depends on it, from left to right."""
        places = [place]
        for reached in places:
            places += self._dependents[reached]
        return sorted(places)

    def top(self, places: range) -> int:
        """The word of a stretch that is nearest to the root, and so stands for it."""
        return min(places, key=lambda place: len(self.ancestors(place)))

    def ancestors(self, place: int) -> list[int]:
        """A word's head, that word's head, and so on up to the root."""
        above = []
        while (place := self.heads[place]) != ROOT:
            above.append(place)
        return above

    def is_whole(self) -> bool:
        """Whether one word is the root, and all the others lead to it."""
        return (
            all(ROOT <= head < len(self.heads) for head in self.heads)
            and len(self._dependents[ROOT]) == 1
            and len(self.phrase(self.root)) == len(self.heads)
        )


class ParsedWord(NamedTuple):
    """A word as CoNLL-U has it: `id` counts from 1, and `head` is another's id, or 0 for the root.

    `start` and `end` count code points in the whole text. The words of a contraction (do) or of a
    verb with clitics (fá-lo-ei) share its span.
    """

    id: int
    form: str
    lemma: str
    upos: str
    feats: str
    head: int
    deprel: str
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class ParsedSentence:
    """A sentence, its place in the whole text, and its words."""

    text: str
    start: int
    end: int
    words: list[ParsedWord]
