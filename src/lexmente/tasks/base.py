"""A task finds candidate targets, and describes them as features."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from lexmente.domain.components import NO_COMPONENTS, Components
from lexmente.domain.instances import NONE, Instance
from lexmente.domain.tasks import TaskDefinition
from lexmente.domain.words import TaggedSpan
from lexmente.formats.shipped import data_path, read_toml
from lexmente.learning.model import Features, Floats
from lexmente.tasks.cues import GENERAL_VERSIONS, general_cues
from lexmente.tasks.finder import Candidate, Finder, InSentence

if TYPE_CHECKING:
    from lexmente.learning.recipes import Recipe
    from lexmente.portuguese.reader import Impression

__all__ = ["Candidate", "InSentence", "Task"]


def shipped_settings(name: str) -> dict[str, Any]:
    """A shipped task's `task.toml`, for what the database does not hold."""
    return read_toml(data_path("lexicon", name, "task.toml"))


class Task:
    """Finds the targets of a definition, and describes each by its neighbours.

    A shipped task is a subclass, and overrides only what is its own.
    """

    features_version = 1  # a shipped task raises it when a cue changes its name or meaning

    def __init__(self, definition: TaskDefinition) -> None:
        self.definition = definition
        self.name, self.language = definition.name, definition.language
        self.scheme, self.labels = definition.scheme, definition.labels
        self.has_senses = self.name == "adverbs"  # whether its labels are classes of senses
        if not definition.shipped:
            self.features_version = GENERAL_VERSIONS[self.language]
        settings = shipped_settings(self.name) if definition.shipped else {}
        self.columns = tuple(settings.get("columns", ()))  # extra columns of its output
        self.roles = tuple(settings.get("roles", ()))  # the kinds of span in its annotations
        self._learned = frozenset(settings.get("learned", ()))
        self.attributes = {  # the values that each attribute of an annotation may have
            name: tuple(values) for name, values in settings.get("attributes", {}).items()
        }

    @cached_property
    def finder(self) -> Finder:
        from lexmente.tasks.targets import ChineseTargets, PortugueseTargets

        targets = ChineseTargets if self.language == "zh" else PortugueseTargets
        return targets(self.definition.targets, (*self.labels, NONE))

    def find(self, text: str) -> list[Candidate]:
        """Candidates in order. This runs on all text, so it tags none."""
        return self.finder.find(text)

    def find_tagged(self, text: str, words: Sequence[TaggedSpan]) -> list[Candidate]:
        """Like `find`, for input that comes with its words and their tags."""
        return self.finder.find_tagged(text, words)

    def describe(self, candidates: Sequence[InSentence]) -> list[Features]:
        """The features of each candidate. Each cue counts for all targets, and for this one."""
        described = zip(self.cues(candidates), candidates, strict=True)
        return [{"": cues, found.lemma: cues} for cues, (_, found) in described]

    def cues(self, candidates: Sequence[InSentence]) -> list[list[str]]:
        return [general_cues(self.language, one) for one in self.finder.contexts(candidates)]

    def describe_for(self, recipe: str, candidates: Sequence[InSentence]) -> list[Features]:
        """The features that a model of this recipe reads."""
        return self.describe(candidates)

    def traits(self, candidate: Candidate) -> tuple[str, ...]:
        """What the lexicon says of a candidate, whatever its context. The word comes first."""
        return (f"word={candidate.lemma}",)

    def is_learned(self, candidate: Candidate) -> bool:
        """Whether our networks have seen enough of its word, or of words like it, to be asked."""
        return not self._learned or candidate.lemma in self._learned

    def impressions(self, candidates: Sequence[InSentence]) -> "list[Impression]":
        """What the reader makes of each candidate. It looks for heads if the task gives them."""
        from lexmente.tasks.impressions import impressions

        return impressions(candidates, self.traits, for_heads="head" in self.columns)

    def network_scores(self, candidates: Sequence[InSentence]) -> tuple[Mapping[str, int], Floats]:
        """The columns of the labels and senses that the reader knows, and a row of scores each.

        The row of a word that it has not learned is zeros.
        """
        from lexmente.portuguese.reader import load_reader

        columns = load_reader().columns
        scores = np.zeros((len(candidates), len(columns)), np.float32)
        if places := [at for at, (_, found) in enumerate(candidates) if self.is_learned(found)]:
            read = self.impressions([candidates[at] for at in places])
            scores[places] = [one.scores for one in read]
        return columns, scores

    def senses(self, lemma: str, label: str) -> tuple[str, ...]:
        """The ids of a word's senses that have this label, the commonest first."""
        return ()

    def recipes(self) -> "Mapping[str, Recipe]":
        """Its own ways to learn, by name, beside the common ones or in their place."""
        return {}

    def choices(self, lemma: str) -> tuple[str, ...]:
        """The labels that a person may give a word."""
        return (*self.labels, NONE)

    def narrow(self, candidates: Sequence[InSentence]) -> Mapping[int, bool]:
        """The place of each candidate that a rule settles, and whether it is a target."""
        return self.finder.narrow(candidates)

    def kind_of(self, candidate: Candidate) -> str | None:
        """An adverb's kind, from `domain.adverb_kinds.KINDS`; None in other tasks."""
        return None

    def components(
        self, candidates: Sequence[InSentence], labels: Sequence[str]
    ) -> list[Components]:
        """The spans and attributes of each candidate, given its label."""
        return [NO_COMPONENTS] * len(candidates)

    def heads(self, candidates: Sequence[InSentence]) -> list[str | None]:
        """The lemma of the word that each candidate modifies, in a task of modifiers."""
        return [None] * len(candidates)

    def details(self, candidate: Candidate, label: str, sense: str | None) -> Mapping[str, Any]:
        """Values for its own fields of `Hit`."""
        return {}

    def lessons(self) -> list[Instance]:
        """What the lexicon itself teaches, beside the stored instances."""
        return []

    def as_unlisted(self, candidate: Candidate) -> Candidate | None:
        """The candidate as it would be if the lexicon lacked it; None if it would not be found."""
        return None
