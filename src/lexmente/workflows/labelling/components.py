"""The attributes and spans of labelled instances: recall or suggest them, and score them."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from lexmente.domain.components import NO_COMPONENTS, Components, Span
from lexmente.domain.instances import NONE, Instance
from lexmente.learning.metrics import share
from lexmente.store.database import Database
from lexmente.store.instances import own_components
from lexmente.tasks.base import Candidate, Task, TaskWithComponents

_WORD = re.compile(r"\w+")


class More(NamedTuple):
    """What an annotation holds beside its label."""

    also: str | None = None
    components: Components = NO_COMPONENTS


NO_MORE = More()


def last_given(database: Database, instance: int, annotator: str | None) -> More:
    """From the annotator's last annotation, undone or not; without a name, from anyone's."""
    rows = database.query(
        """SELECT id, also FROM annotations WHERE instance_id = ?1 AND provenance = 'user'
        AND iif(?2 IS NULL, NOT withdrawn, annotator = ?2) ORDER BY id DESC LIMIT 1""",
        instance,
        annotator,
    )
    return More(rows[0]["also"], own_components(database, rows[0]["id"])) if rows else NO_MORE


def suggested_components(task: Task, instances: Sequence[Instance]) -> list[Components]:
    """What the task makes of each instance, given its label."""
    if not isinstance(task, TaskWithComponents):
        return [NO_COMPONENTS] * len(instances)
    marked = [(i.text, Candidate(i.start, i.end, i.end, i.lemma, "", ())) for i in instances]
    return task.components(marked, [instance.label for instance in instances])


def component_scores(task: Task, instances: Sequence[Instance]) -> list[dict[str, Any]]:
    """Each attribute's accuracy and each role's overlap in words, given the labelled value.

    A role is scored on the instances that have any span, since lacking one is an answer too.
    """
    labelled = [i for i in instances if i.components and i.label != NONE]
    if not isinstance(task, TaskWithComponents) or not labelled:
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
            rows.append(_overlap(role, [pair for pair in pairs if pair[0].components.spans]))
    return rows


def _overlap(role: str, pairs: list[tuple[Instance, Components]]) -> dict[str, Any]:
    """Words are pooled over the instances; `accuracy` is the share that match exactly."""
    counts: Counter[str] = Counter()
    for instance, ours in pairs:
        given, found = (
            _words(instance.text, c.spans.get(role, ())) for c in (instance.components, ours)
        )
        counts.update(
            given=len(given), found=len(found), both=len(given & found), same=given == found
        )
    return {
        "component": role,
        "n": len(pairs),
        "accuracy": share(counts["same"], len(pairs)),
        "precision": share(counts["both"], counts["found"]),
        "recall": share(counts["both"], counts["given"]),
        "f1": share(2 * counts["both"], counts["found"] + counts["given"]),
    }


def _words(text: str, span: Span) -> set[int]:
    return {word.start() for start, end in span for word in _WORD.finditer(text, start, end)}
