"""What a task must provide: it finds candidate targets, and describes them as features."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any, Protocol, runtime_checkable

from lexmente.domain.components import Components
from lexmente.domain.instances import NONE, Instance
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


class Task(Protocol):
    name: str
    language: str  # of its text, as a BCP 47 tag
    scheme: str
    labels: tuple[str, ...]
    columns: tuple[str, ...]  # the fields of `Hit` and the components that its rows add

    def find(self, text: str) -> list[Candidate]:
        """Candidates in order. This runs on all text, so it must be quick."""

    def describe(self, candidates: Sequence[InSentence]) -> list[Features]:
        """The features of each candidate."""

    def details(
        self, sentence: str, candidate: Candidate, label: str, offset: int
    ) -> Mapping[str, Any]:
        """Values for its own fields of `Hit`. `offset` is where the sentence starts."""

    def lessons(self) -> list[Instance]:
        """What the lexicon itself teaches, beside the stored instances."""

    def as_unlisted(self, candidate: Candidate) -> Candidate | None:
        """The candidate as it would be if the lexicon lacked it; None if it would not be found."""


@runtime_checkable
class TaskWithComponents(Task, Protocol):
    """A task whose annotations also hold attributes, and spans in some roles."""

    roles: tuple[str, ...]
    attributes: Mapping[str, tuple[str, ...]]  # each one's values

    def components(
        self, candidates: Sequence[InSentence], labels: Sequence[str]
    ) -> list[Components]:
        """The components of each candidate, given its label."""


@runtime_checkable
class TaskWithRules(Task, Protocol):
    """A task whose rules settle some candidates before the model is asked."""

    def narrow(self, candidates: Sequence[InSentence]) -> Mapping[int, bool]:
        """The place of each candidate that they settle, and whether it is a target."""


@runtime_checkable
class TaskWithKinds(Task, Protocol):
    """A task whose targets users can choose by kind."""

    def kind_of(self, candidate: Candidate) -> str:
        """One of `domain.adverb_kinds.KINDS`."""


@runtime_checkable
class TaskWithTags(Task, Protocol):
    """A task that can use the words and tags that come with the input."""

    def find_tagged(self, text: str, words: Sequence[TaggedSpan]) -> list[Candidate]:
        """Like `find`."""


@runtime_checkable
class TaskWithRecipes(Task, Protocol):
    """A task that brings ways to learn, beside the common ones or in their place."""

    def recipes(self) -> "Mapping[str, Recipe]":
        """By name."""

    def describe_for(self, recipe: str, candidates: Sequence[InSentence]) -> list[Features]:
        """Like `describe`, for a model of any recipe."""


@runtime_checkable
class TaskWithLabelsByWord(Task, Protocol):
    """A task in which each label belongs to one word."""

    def labels_of(self, lemma: str) -> tuple[str, ...]:
        """Empty for a word that it does not know."""


def choices(task: Task, lemma: str) -> tuple[str, ...]:
    """The labels that a person may give a word."""
    own = task.labels_of(lemma) if isinstance(task, TaskWithLabelsByWord) else ()
    return (*(own or task.labels), NONE)


def describer(task: Task, recipe: str) -> Callable[[Sequence[InSentence]], list[Features]]:
    """What gives the features that a model of this recipe reads."""
    return (
        partial(task.describe_for, recipe) if isinstance(task, TaskWithRecipes) else task.describe
    )
