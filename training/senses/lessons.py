"""What a network is asked about each use, and the answer that it should come to give."""

import random
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields, replace

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import logsigmoid

from lexmente.domain.instances import NONE
from lexmente.learning.model import ExtraLabels
from lexmente.portuguese.reader import TRAITS
from lexmente.tasks.base import Candidate, Task
from lexmente.workflows.annotating import allowed_labels
from lexmente.workflows.models.located import LocatedInstance
from training.senses.texts import OLD
from training.syntax.roughening import rough_spelling

_WRITTEN, _EXAMPLE, _OLD = 0.6, 0.4, 0.7  # weights, beside 1 for a real modern sentence


@dataclass(slots=True)
class Use:
    """A candidate in its sentence. Without a `label`, a teacher has to give one."""

    text: str
    start: int
    end: int
    lemma: str
    traits: tuple[str, ...]
    labels: tuple[str, ...]
    twins: tuple[str, ...]  # the word's senses that share a class
    is_modifier: bool
    label: str | None = None
    sense: str | None = None
    weight: float = 1.0
    is_written: bool = False

    @classmethod
    def of(cls, task: Task, text: str, found: Candidate, extra: ExtraLabels) -> "Use":
        labels = allowed_labels(found, extra)
        twins = max((task.senses(found.lemma, label) for label in labels), key=len)
        word = text, found.start, found.end, found.lemma
        choices = labels, twins if len(twins) > 1 else ()
        return cls(*word, task.traits(found), *choices, "head" in task.columns)

    @classmethod
    def labelled(cls, task: Task, item: LocatedInstance, extra: ExtraLabels) -> "Use":
        instance = item.instance
        use = cls.of(task, instance.text, item.candidate, extra)
        use.label, use.sense, use.is_written = instance.label, instance.sense, not item.real
        if use.is_written:
            use.weight = _EXAMPLE if instance.provenance == "derived" else _WRITTEN
        elif instance.corpus in OLD:
            use.weight = _OLD
        return use

    @property
    def span(self) -> tuple[str, int, int]:
        return self.text, self.start, self.end

    @property
    def is_doubtful(self) -> bool:
        return len(self.labels) > 1 or bool(self.twins)

    def roughened(self, chance: random.Random, share: float) -> "Use":
        """The same use, which for a share of the draws has lost its accents or its capitals."""
        if chance.random() >= share:
            return self
        text = rough_spelling(chance)(self.text)
        return replace(self, text=text) if len(text) == len(self.text) else self


@dataclass(frozen=True)
class Lessons:
    """A line for each use. `labels` and `twins` say which columns compete, apart from each other.

    `answers` has the chance of `none` in the last column, of each label if it is not `none`, and
    of each twin given its class. They are all zero where the answer is unknown.
    """

    traits: Tensor
    written: Tensor  # the word's trait if we wrote the sentence, and otherwise 0
    labels: Tensor
    twins: Tensor
    answers: Tensor
    weights: Tensor

    def __getitem__(self, places: Tensor | np.ndarray | list[int]) -> "Lessons":
        return Lessons(*(getattr(self, field.name)[places] for field in fields(self)))

    def log_chances(self, scores: Tensor) -> Tensor:
        """Laid out like `answers`."""
        labels = scores[:, :-1].masked_fill(~self.labels[:, :-1], -1e4).log_softmax(dim=1)
        twins = scores[:, :-1].masked_fill(~self.twins[:, :-1], -1e4).log_softmax(dim=1)
        none = logsigmoid(scores[:, -1:]).masked_fill(~self.labels[:, -1:], -1e4)
        return torch.cat([torch.where(self.twins[:, :-1], twins, labels), none], dim=1)

    def chances(self, scores: Tensor) -> Tensor:
        return self.log_chances(scores).exp() * (self.labels | self.twins)

    def doubts(self, scores: Tensor) -> Tensor:
        """The chance that the likeliest answer is wrong."""
        found = self.chances(scores)
        label = (found[:, :-1] * self.labels[:, :-1]).amax(dim=1) * (1 - found[:, -1])
        twin = (found * self.twins).amax(dim=1) + ~self.twins.any(dim=1)
        return 1 - torch.maximum(label * twin, found[:, -1])

    def loss(self, scores: Tensor) -> Tensor:
        """The weighted sum of the surprise at each answer."""
        logs, none = self.log_chances(scores), self.answers[:, -1]
        is_answered = self.answers[:, :-1].any(dim=1)
        target = (self.answers[:, :-1] * logs[:, :-1]).sum(dim=1)
        target += logsigmoid(-scores[:, -1]) * is_answered
        return -((none * logs[:, -1] + (1 - none) * target) @ self.weights)


@dataclass(frozen=True)
class Names:
    """A network's `columns` are labels, senses and `none`. Its first trait stands for any other."""

    columns: list[str]
    traits: list[str]

    @classmethod
    def of(cls, uses: Sequence[Use]) -> "Names":
        columns = {name for use in uses for name in (*use.labels, *use.twins)} - {NONE}
        counts = Counter(trait for use in uses for trait in use.traits)
        doubtful = {use.traits[0] for use in uses if use.is_doubtful and use.label}
        traits = {trait for trait, count in counts.items() if count > 3} | doubtful
        return cls([*sorted(columns), NONE], ["", *sorted(traits)])

    def lessons(self, uses: Sequence[Use]) -> Lessons:
        columns = {name: place for place, name in enumerate(self.columns)}
        rows = {name: place for place, name in enumerate(self.traits)}
        traits = np.zeros((len(uses), TRAITS), np.int64)
        labels, twins, answers = np.zeros((3, len(uses), len(columns)), np.bool_)

        def places(names: Iterable[str | None]) -> list[int]:
            return [columns[name] for name in names if name in columns]

        for line, use in enumerate(uses):
            traits[line, : len(use.traits)] = [rows.get(name, 0) for name in use.traits]
            labels[line, places(use.labels)] = twins[line, places(use.twins)] = True
            if use.label in use.labels:
                answers[line, places((use.label, use.sense))] = True
        answers &= labels | twins
        written = traits[:, 0] * np.array([use.is_written for use in uses])
        weights = np.array([use.weight for use in uses], np.float32)
        arrays = traits, written, labels, twins, answers.astype(np.float32), weights
        return Lessons(*map(torch.from_numpy, arrays))


class Leanings(nn.Module):
    """How far each trait favours each column, whatever the context.

    The sentences that we wrote overstate the rare labels, so they have leanings of their own
    besides, which are never used on real text.
    """

    def __init__(self, names: Names) -> None:
        super().__init__()
        shape = len(names.traits), len(names.columns)
        self.real, self.written = (
            nn.Embedding(*shape, padding_idx=0, sparse=True, _weight=torch.zeros(shape))
            for _ in range(2)
        )

    def forward(self, traits: Tensor, written: Tensor | None = None) -> Tensor:
        found = self.real(traits).sum(dim=1)
        return found if written is None else found + self.written(written)
