"""The attributes and spans of labelled instances: suggest them, and score the suggestions."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

from lexmente.domain.components import Components, word_starts
from lexmente.domain.instances import NONE, Instance
from lexmente.domain.words import Sentence
from lexmente.learning.metrics import Score, share
from lexmente.tasks.base import Candidate, Task


def suggested_components(
    task: Task, instances: Sequence[Instance], given: Sequence[Sentence | None] = ()
) -> list[Components]:
    """The spans and attributes that the task finds for each instance, given its label.

    `given` has each one's sentence as its treebank analysed it, or None where it is to be parsed.
    """
    marked = [
        (i.text, Candidate(i.start, i.end, i.end, i.lemma, "", (), given=own))
        for i, own in zip_longest(instances, given)
    ]
    return task.components(marked, [instance.label for instance in instances])


def component_scores(task: Task, instances: Sequence[Instance]) -> list[dict[str, Any]]:
    """Each attribute's accuracy and each role's overlap in words, given the labelled value.

    A role is scored on the instances that have any span, since lacking one is an answer too.
    """
    labelled = [i for i in instances if i.components and i.label != NONE]
    if not task.roles or not labelled:
        return []
    pairs = list(zip(labelled, suggested_components(task, labelled), strict=True))
    rows: list[dict[str, Any]] = []
    for name in task.attributes:
        right = [
            ours.attributes.get(name) == given
            for instance, ours in pairs
            if (given := instance.components.attributes.get(name))
        ]
        if right:
            rows.append(
                {"component": name, "n": len(right), "accuracy": share(sum(right), len(right))}
            )
    for role in task.roles:
        if any(role in instance.components.spans for instance in labelled):
            rows.append(overlap(role, [pair for pair in pairs if pair[0].components.spans]))
    return rows


def overlap(role: str, pairs: list[tuple[Instance, Components]]) -> dict[str, Any]:
    """Words are pooled over the instances; `accuracy` is the share that match exactly."""
    scores = []
    for instance, ours in pairs:
        spans = (c.spans.get(role, ()) for c in (instance.components, ours))
        scores.append(Score.between(*(word_starts(span, instance.text) for span in spans)))
    score = Score(*map(sum, zip(*scores, strict=True)))
    return {
        "component": role,
        "n": len(pairs),
        "accuracy": share(sum(s.right == s.found == s.labelled for s in scores), len(pairs)),
        "precision": share(score.right, score.found),
        "recall": share(score.right, score.labelled),
        "f1": round(score.f1, 4) if any(score) else None,
    }
