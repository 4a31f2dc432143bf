"""The part of the labelling form that edits attributes and spans."""

import re
from typing import Any

from lexmente.domain.components import NO_COMPONENTS, Components
from lexmente.formats.component_cells import OFFSETS, read_component_cells
from lexmente.tasks.base import TaskWithComponents
from lexmente.web.visits import Visit
from lexmente.workflows.labelling import teamwork
from lexmente.workflows.labelling.components import More, last_given
from lexmente.workflows.reading import Passage

_TOKEN = re.compile(r"[\w\u0300-\u036f]+|\S")


def editor(visit: Visit, item: teamwork.Item, annotator: str | None) -> dict[str, Any] | None:
    """It starts from the annotator's last answer, and from the model's only when asked to.

    With no annotator, as in adjudication, it starts from the latest answer of anyone.
    """
    task = visit.lexicon.task(item.task)
    if not isinstance(task, TaskWithComponents):
        return None
    also, components = last_given(visit.lexicon.database, item.id, annotator)
    if visit.number("suggest", 0) == item.id:
        components = _suggestion(visit, item)
    tokens = [token.span() for token in _TOKEN.finditer(item.text)]
    roles = {
        role: [
            {"value": f"{start}..{end}", "text": item.text[start:end]}
            | {"marked": any(a < end and start < b for a, b in components.spans.get(role, ()))}
            for start, end in tokens
        ]
        for role in task.roles
    }
    return {"also": also, "attributes": components.attributes, "roles": roles}


def edited(visit: Visit, instance: int) -> More:
    """What the form says beside the label. A span is the offsets of its ticked words."""
    for item in teamwork.items(visit.lexicon.database, [instance]):
        task = visit.lexicon.task(item.task)
        if isinstance(task, TaskWithComponents):
            cells = {name: visit.text(name) for name in task.attributes}
            cells |= {
                role + OFFSETS: " ".join(visit.several(role + OFFSETS)) for role in task.roles
            }
            components = read_component_cells(cells, item.text, task.roles, task.attributes)
            return More(visit.text("also") or None, components)
    return More()


def _suggestion(visit: Visit, item: teamwork.Item) -> Components:
    (hits,) = visit.lexicon.annotator(item.task).annotate([Passage(item.text, layout="sentence")])
    return next((hit.components for hit in hits if hit.start == item.start), NO_COMPONENTS)
