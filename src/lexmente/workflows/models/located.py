"""Labelled instances as a task finds them, and how a model does on them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from lexmente.domain.instances import NONE, WRITTEN, Instance, sentence_key
from lexmente.domain.progress import Progress, quietly
from lexmente.learning.metrics import Outcome
from lexmente.learning.model import Model
from lexmente.tasks.base import Candidate, InSentence, Task
from lexmente.workflows.annotating import Annotator, Verdict

_NOT_FOUND = Verdict(NONE, 1.0, "lexicon")
MOST_ENCODED_AGAIN = 100  # of the instances that a model has learned; 20 take about a second


@dataclass(slots=True, eq=False)
class LocatedInstance:
    """An instance, the candidate that the task finds there if any, and its `sentence_key`."""

    instance: Instance
    candidate: Candidate | None
    key: int

    @property
    def in_sentence(self) -> InSentence:
        assert self.candidate is not None
        return self.instance.text, self.candidate

    @property
    def real(self) -> bool:
        """Whether its sentence is someone's real text, and not one that we wrote."""
        return self.instance.corpus != WRITTEN

    @property
    def by_user(self) -> bool:
        return self.instance.provenance == "user"


def locate(task: Task, instances: Iterable[Instance]) -> list[LocatedInstance]:
    items = []
    for instance in instances:
        span = (instance.start, instance.end)
        candidate = next((c for c in task.find(instance.text) if (c.start, c.end) == span), None)
        items.append(LocatedInstance(instance, candidate, sentence_key(instance.text)))
    if not task.definition.shipped:  # what its rules reject is no target, whatever a model says
        found = {item: item.in_sentence for item in items if item.candidate}
        answers = Annotator(task, None).answer([*found.values()])
        for item, answer in zip(found, answers, strict=True):
            if answer.label == NONE:
                item.candidate = None
    return items


def unseen_by(model: Model | None, items: Iterable[LocatedInstance]) -> list[LocatedInstance]:
    seen = set(model.seen.tolist()) if model else set()
    return [item for item in items if item.key not in seen]


def few_enough_to_encode(model: Model, items: Sequence[LocatedInstance]) -> list[LocatedInstance]:
    """Users' items, those new to a model, and a sample of the rest that hardly varies by fold."""
    new = set(unseen_by(model, items))
    learned = [item for item in items if not (item.by_user or item in new)]
    left_out = set(sorted(learned, key=lambda item: item.key)[MOST_ENCODED_AGAIN:])
    return [item for item in items if item not in left_out]


def outcomes_of(
    annotator: Annotator, items: Sequence[LocatedInstance], progress: Progress = quietly
) -> list[Outcome]:
    """As in `annotate`, a target that the task does not find counts as labelled `none`."""
    found = [item.in_sentence for item in items if item.candidate]
    answers = iter(annotator.answer(found, progress=progress))
    task = annotator.task
    return [_outcome(task, i.instance, next(answers) if i.candidate else _NOT_FOUND) for i in items]


def _outcome(task: Task, instance: Instance, answer: Verdict) -> Outcome:
    predicted = answer.label or NONE, answer.confidence or 0.0
    own = task.senses(instance.lemma, instance.label)
    senses, is_twin = (instance.sense, answer.sense), len(own) > 1 and instance.sense in own
    return Outcome(
        instance.lemma, instance.label, *predicted, instance.also, *senses, is_twin=is_twin
    )
