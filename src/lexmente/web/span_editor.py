"""The part of the labelling form that shows and edits attributes and spans."""

import re
from typing import Any

from lexmente.domain.annotations import ALSO, Parts, common_parts, components_of, parts_of
from lexmente.formats.component_cells import OFFSETS, offsets_cell, part_text
from lexmente.store.annotations import histories
from lexmente.store.instances import StoredInstance, stored_instances
from lexmente.store.sentence_trees import stored_trees
from lexmente.tasks.base import Task
from lexmente.web.visits import Visit
from lexmente.workflows.labelling.disputes import Disagreement
from lexmente.workflows.reading import Passage

_TOKEN = re.compile(r"[\w\u0300-\u036f]+|\S")


def for_review(visit: Visit, item: StoredInstance) -> Parts | None:
    """What the editor starts with: the person's own undone answer. None if there is no editor."""
    if not visit.lexicon.task(item.task).roles:
        return None
    history = histories(visit.lexicon.database, [item.id])[item.id]
    own = [a for a in history if a.by_user and a.annotator == visit.annotator and not a.adjudicates]
    return _suggestion(visit, item) or (own[-1].parts if own else {})


def for_adjudication(visit: Visit, dispute: Disagreement) -> Parts | None:
    """The editor starts with the answer asked for, one's own undone one, or the common parts."""
    said = dispute.said.values()
    has_components = visit.lexicon.task(dispute.item.task).roles
    if not (has_components or any(annotation.parts for annotation in said)):
        return None
    asked = [a for a in said if a.id == visit.number("answer", 0)] + [
        a
        for a in dispute.history
        if a.id == visit.number("undid", 0) and a.adjudicates and a.annotator == visit.annotator
    ]
    return _suggestion(visit, dispute.item) or (asked[0].parts if asked else common_parts(said))


def editor(task: Task, item: StoredInstance, parts: Parts) -> dict[str, Any]:
    """The form has a tick box for each role and word, and a menu for each attribute."""
    spans = components_of(parts).spans
    tokens = [token.span() for token in _TOKEN.finditer(item.text)]
    roles = {
        role: [
            {"value": f"{start}..{end}", "text": item.text[start:end]}
            | {"marked": any(a < end and start < b for a, b in spans.get(role, ()))}
            for start, end in tokens
        ]
        for role in task.roles
    }
    menus = {**task.attributes, ALSO: [c for c in task.choices(item.lemma) if c in task.labels]}
    return {"menus": menus, "chosen": parts, "roles": roles}


def side_by_side(dispute: Disagreement) -> dict[str, list[dict[str, Any]]]:
    """By annotator, a line for each part that anyone gave. Empty if nobody gave any."""
    said, text = dispute.said, dispute.item.text
    shown: dict[str, list[dict[str, Any]]] = {}
    for name in dict.fromkeys(name for annotation in said.values() for name in annotation.parts):
        parts = {
            annotator: annotation.parts.get(name, "") for annotator, annotation in said.items()
        }
        # The same words may stand twice in a sentence, and then only offsets tell spans apart.
        alike = len({part_text(part, text) for part in parts.values()}) < len(set(parts.values()))
        for annotator, part in parts.items():
            line = {"name": name, "text": part_text(part, text), "differs": name in dispute.differs}
            offsets = offsets_cell(part) if alike and not isinstance(part, str) else None
            shown.setdefault(annotator, []).append(line | {"offsets": offsets})
    return shown


def edited(visit: Visit, *, whole: bool = False) -> dict[str, str]:
    """What the form says beside the label, as a sheet's cells. What is not ticked is empty.

    A task without components gives a bare value, unless the `whole` answer is wanted.
    """
    cells = {}
    for item in stored_instances(visit.lexicon.database, [visit.number("instance")]).values():
        task = visit.lexicon.task(item.task)
        if task.roles or whole:
            columns = (ALSO, *task.attributes, *(role + OFFSETS for role in task.roles))
            cells = {column: " ".join(visit.several(column)) for column in columns}
    return cells


def _suggestion(visit: Visit, item: StoredInstance) -> Parts | None:
    """The model's components, only on request and never for someone who labels blind."""
    if visit.blind_batches or visit.number("suggest", 0) != item.id:
        return None
    given = stored_trees(visit.lexicon.database, [item.sentence_id]).get(item.sentence_id)
    passage = Passage(item.text, layout="sentence", given=given)
    (hits,) = visit.lexicon.annotator(item.task).annotate([passage])
    return next((parts_of(None, hit.components) for hit in hits if hit.start == item.start), None)
