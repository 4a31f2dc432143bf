"""What a modifier modifies, by its sentence's tree."""

from typing import NamedTuple

from lexmente.domain.analysed import AnalysedSentence
from lexmente.domain.trees import ROOT, Tree

# A word with one of these relations is part of a larger modifier, which has the true head.
_PARTS = ("conj", "fixed", "flat", "case", "mark")
_SHARING_SUBJECT = ("xcomp", "conj", "advcl", "advmod")


class Modifier(NamedTuple):
    """A modifier's places in a sentence, its head's, and that word's subject's.

    A missing word has the place -1, which is the `EDGE`.
    """

    sentence: AnalysedSentence
    places: range
    head: int
    subject: int

    @classmethod
    def in_tree(cls, sentence: AnalysedSentence, places: range) -> "Modifier":
        head = head_of(sentence.tree, places) if places else ROOT
        return cls(sentence, places, head, subject_of(sentence.tree, head))


def head_of(tree: Tree, places: range) -> int:
    """The word that a stretch of words modifies, or `ROOT` if they stand alone."""
    place = tree.top(places)
    while tree.relation(place) in _PARTS and tree.heads[place] != ROOT:
        place = tree.heads[place]
    return tree.heads[place]


def subject_of(tree: Tree, place: int) -> int:
    """A word's subject, or the one that it shares with a word above it; else `ROOT`."""
    while place != ROOT:
        if subjects := tree.dependents(place, "nsubj"):
            return subjects[0]
        if tree.relation(place) in ("acl", "amod"):
            return tree.heads[place]
        place = tree.heads[place] if tree.relation(place) in _SHARING_SUBJECT else ROOT
    return ROOT
