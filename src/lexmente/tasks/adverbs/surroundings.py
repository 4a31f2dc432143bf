"""Each adverb in its analysed sentence, for the cues and rules that read tags and trees."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from lexmente.domain.analysed import AnalysedSentence, Context
from lexmente.portuguese.analysis import analyse, tagged
from lexmente.portuguese.modifiers import Modifier
from lexmente.tasks.finder import Candidate, InSentence, analysed_once


@dataclass
class Surroundings:
    """An adverb's `places` in its sentence. Those of a reduced form run on to its full adverb."""

    sentence: AnalysedSentence
    places: range

    @classmethod
    def of(cls, _text: str, found: Candidate, sentence: AnalysedSentence) -> "Surroundings":
        return cls(sentence, sentence.places(found.start, found.reach))

    @cached_property
    def context(self) -> Context:
        return self.sentence.context(self.places)

    @cached_property
    def modifier(self) -> Modifier:
        return Modifier.in_tree(self.sentence, self.places)

    @property
    def rest(self) -> list[str]:
        """The words that follow a reduced form, up to its adverb."""
        starts, tokens = self.sentence.starts, self.sentence.tokens
        return [tokens[at].form for at in self.places if starts[at] > starts[self.places.start]]


def parsed_surroundings(candidates: Sequence[InSentence]) -> list[Surroundings]:
    """Each candidate keeps its own. A treebank's sentence has the treebank's tree."""
    return analysed_once(candidates, analyse, Surroundings.of)


def tagged_surroundings(candidates: Sequence[InSentence]) -> list[Surroundings]:
    """These have no tree, and so no `modifier`, but take a third of the time."""
    sentences = tagged([text for text, _ in candidates])
    return [Surroundings.of(*one, read) for one, read in zip(candidates, sentences, strict=True)]
