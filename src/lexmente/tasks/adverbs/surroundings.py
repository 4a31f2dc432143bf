"""Analyse the words around each adverb, and name the one that it modifies.

Parsing every sentence that has an adverb would make annotation several times slower. So the pointer
reads a few words on each side, and the parser is asked only where the head is not among them.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from lexmente.domain.analysed import Context
from lexmente.domain.trees import ROOT
from lexmente.portuguese.analysis import analyse, in_lower_case
from lexmente.portuguese.cleaning import clean
from lexmente.portuguese.modifiers import Modifier, nearby, point
from lexmente.portuguese.respelling import respell
from lexmente.portuguese.spelling import normalise
from lexmente.tasks.finder import Candidate, InSentence


@dataclass
class Surroundings:
    """An adverb in `text`, which is its whole sentence or the part of it that was read."""

    text: str
    modifier: Modifier

    @cached_property
    def context(self) -> Context:
        return self.modifier.sentence.context(self.modifier.places)

    @property
    def rest(self) -> list[str]:
        """The words that follow a reduced form, up to its adverb."""
        sentence, places = self.modifier[:2]
        first = sentence.starts[places.start]
        return [sentence.tokens[at].form for at in places if sentence.starts[at] > first]

    @property
    def head_lemma(self) -> str | None:
        """A name or a number is given as it is written."""
        sentence, _, head = self.modifier[:3]
        if head == ROOT:
            return None
        token, written = (
            sentence.tokens[head],
            self.text[sentence.starts[head] : sentence.ends[head]],
        )
        is_name = token.tag == "PROPN" or (
            token.tag == "NOUN" and written.istitle() and sentence.tokens[head - 1].role != "edge"
        )
        return clean(written).text if is_name or token.form == "0" else token.lemma


def surroundings(candidates: Sequence[InSentence]) -> list[Surroundings]:
    """What is around each candidate, which keeps it. A treebank's sentence has its own tree."""
    new = [(text, found) for text, found in candidates if found.analysis is None]
    given = [(text, found) for text, found in new if found.given]
    for (_, found), around in zip(given, _by_tree(given), strict=True):
        found.analysis = around
    plain = [(found, *_window(text, found)) for text, found in new if not found.given]
    windows = [(in_lower_case(text), start, end) for _, text, start, end in plain]
    for (found, text, _, _), modifier in zip(plain, point(windows), strict=True):
        found.analysis = Surroundings(text, modifier)
    return [found.analysis for _, found in candidates]


def head_lemmas(candidates: Sequence[InSentence]) -> list[str | None]:
    """The lemma that each candidate modifies; None for one that stands alone."""
    around = surroundings(candidates)
    headless = [
        place
        for place, (one, (sentence, _)) in enumerate(zip(around, candidates, strict=True))
        if one.modifier.head == ROOT and len(one.text) < len(sentence)  # some words were not read
    ]
    for place, parsed in zip(headless, _by_tree([candidates[at] for at in headless]), strict=True):
        around[place] = parsed
    return [one.head_lemma for one in around]


def _by_tree(candidates: Sequence[InSentence]) -> list[Surroundings]:
    analysed = analyse([found.given or text for text, found in candidates])
    return [
        Surroundings(text, Modifier.in_tree(sentence, found.start, found.reach))
        for (text, found), sentence in zip(candidates, analysed, strict=False)
    ]


def _window(sentence: str, candidate: Candidate) -> tuple[str, int, int]:
    """The words around a candidate in standard spelling, and its span in them."""
    text, start, reach = sentence, candidate.start, candidate.reach
    if not candidate.in_clean_text and (cleaned := clean(sentence)).steps:
        text, (start, reach) = cleaned.text, cleaned.new_span(start, reach)
    if (respelt := _respell(text)).text != text:
        text, (start, reach) = respelt.text, respelt.new_span(start, reach)
    left, right = nearby(text, start, reach)
    own = normalise(text[start:reach]) if candidate.kind == "reduced" else candidate.lemma
    return left + own + right, len(left), len(left) + len(own)


_respell = lru_cache(maxsize=1)(respell)  # a sentence's adverbs come one after another
