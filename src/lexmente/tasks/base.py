"""A task finds candidate targets, and describes them as features."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from lexmente.domain.components import NO_COMPONENTS, Components
from lexmente.domain.instances import NONE, Instance
from lexmente.domain.tasks import TaskDefinition
from lexmente.domain.words import TaggedSpan
from lexmente.learning.model import Features

if TYPE_CHECKING:
    from lexmente.learning.recipes import Recipe


@dataclass(slots=True)
class Candidate:
    """Words that may be a target.

    `labels` are those that the lexicon allows, with `none` if it may be no target at all.
    `reach` is where the words end that made it a candidate; it can be past `end`.
    `analysis` is the task's own, to keep what it needs twice.
    `in_clean_text` says that its text had nothing to clean.
    """

    start: int
    end: int
    reach: int
    lemma: str
    kind: str
    labels: tuple[str, ...]
    listed: bool = True
    analysis: Any = None
    in_clean_text: bool = False

    def shifted(self, by: int) -> "Candidate":
        return Candidate(
            self.start + by,
            self.end + by,
            self.reach + by,
            self.lemma,
            self.kind,
            self.labels,
            self.listed,
            None,
            self.in_clean_text,
        )


InSentence = tuple[str, Candidate]  # a sentence, and a candidate whose offsets count within it


class Task:
    """Finds the targets of a definition, and describes each by its neighbours.

    A shipped task is a subclass, and overrides only what is its own.
    """

    columns: tuple[str, ...] = ()  # the fields of `Hit` and the components that its rows add
    roles: tuple[str, ...] = ()  # of the spans that its annotations hold
    attributes: Mapping[str, tuple[str, ...]] = MappingProxyType({})  # each one's values
    features_version = 1  # goes up when a cue changes its name or its meaning

    def __init__(self, definition: TaskDefinition) -> None:
        self.definition = definition
        self.name, self.language = definition.name, definition.language
        self.scheme, self.labels = definition.scheme, definition.labels

    def find(self, text: str) -> list[Candidate]:
        """Candidates in order. This runs on all text, so it must be quick."""
        body = "|".join(map(re.escape, sorted(self.definition.targets, key=len, reverse=True)))
        pattern = body if self.language == "zh" else rf"\b(?:{body})\b"
        return [
            Candidate(*found.span(), found.end(), found[0].lower(), "word", (*self.labels, NONE))
            for found in re.finditer(pattern, text, re.IGNORECASE)
        ]

    def find_tagged(self, text: str, words: Sequence[TaggedSpan]) -> list[Candidate]:
        """Like `find`, for input that comes with its words and their tags."""
        return self.find(text)

    def describe(self, candidates: Sequence[InSentence]) -> list[Features]:
        """The features of each candidate."""
        return [
            {"": ["always", *re.findall(r"\w+", text[: found.start])[-1:]]}
            for text, found in candidates
        ]

    def describe_for(self, recipe: str, candidates: Sequence[InSentence]) -> list[Features]:
        """The features that a model of this recipe reads."""
        return self.describe(candidates)

    def recipes(self) -> "Mapping[str, Recipe]":
        """Its own ways to learn, by name, beside the common ones or in their place."""
        return {}

    def choices(self, lemma: str) -> tuple[str, ...]:
        """The labels that a person may give a word."""
        return (*self.labels, NONE)

    def narrow(self, candidates: Sequence[InSentence]) -> Mapping[int, bool]:
        """The place of each candidate that a rule settles, and whether it is a target."""
        return {}

    def kind_of(self, candidate: Candidate) -> str | None:
        """For an adverb, one of `domain.adverb_kinds.KINDS`."""
        return None

    def components(
        self, candidates: Sequence[InSentence], labels: Sequence[str]
    ) -> list[Components]:
        """The spans and attributes of each candidate, given its label."""
        return [NO_COMPONENTS] * len(candidates)

    def details(
        self, sentence: str, candidate: Candidate, label: str, offset: int
    ) -> Mapping[str, Any]:
        """Values for its own fields of `Hit`. `offset` is where the sentence starts."""
        return {}

    def lessons(self) -> list[Instance]:
        """What the lexicon itself teaches, beside the stored instances."""
        return []

    def as_unlisted(self, candidate: Candidate) -> Candidate | None:
        """The candidate as it would be if the lexicon lacked it; None if it would not be found."""
        return None
