"""What a modifier modifies: by its sentence's tree, or sooner from the words around it."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lexmente.domain.analysed import EDGE, AnalysedSentence
from lexmente.domain.trees import ROOT, Tree
from lexmente.portuguese.analysis import token_of

# The words read before and after a modifier. One that a pause sets off is further from its head.
_REACH, _REACH_AFTER_PAUSE = (7, 5), (8, 12)
_PAUSE = re.compile(r"\W*[,;:(–—]")
# A word with one of these relations is part of a larger modifier, which has the true head.
_PARTS = ("conj", "fixed", "flat", "case", "mark")
_SHARING_SUBJECT = ("xcomp", "conj", "advcl", "advmod")


class Modifier(NamedTuple):
    """A modifier's places in a sentence or part of one, its head's, and that word's subject's.

    A missing word has the place -1, which is the `EDGE`.
    """

    sentence: AnalysedSentence
    places: range
    head: int
    subject: int

    @classmethod
    def in_tree(cls, sentence: AnalysedSentence, start: int, end: int) -> "Modifier":
        places = sentence.places(start, end)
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


def nearby(text: str, start: int, end: int) -> tuple[str, str]:
    """The words before and after a span that `point` needs, with single spaces."""
    before, after = text[:start], text[end:]
    is_detached = not before.rstrip()[-1:].isalnum() or _PAUSE.match(after)
    words_before, words_after = _REACH_AFTER_PAUSE if is_detached else _REACH
    left = " ".join(before.rsplit(None, words_before)[-words_before:])
    right = " ".join(after.split(None, words_after)[:words_after])
    return left + " " * before[-1:].isspace(), " " * after[:1].isspace() + right


def point(windows: Sequence[tuple[str, int, int]]) -> Iterator[Modifier]:
    """The modifier at a span of each text: clean, in lower case, and cut by `nearby`."""
    if not windows:
        return  # the networks are slow to load
    from lexmente.portuguese.pipeline import load_pipeline

    for (readings, starts, ends), places, pointed in load_pipeline().pointed_columns(windows):
        yield Modifier(
            AnalysedSentence([*map(token_of, readings), EDGE], starts, ends), places, *pointed
        )
