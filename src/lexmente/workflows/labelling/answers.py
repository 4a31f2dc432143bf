"""Give, adjudicate and undo one annotation.

Each write is one short transaction, and only ever adds an annotation or marks one as withdrawn.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from lexmente.domain.annotations import (
    ALSO,
    Annotation,
    Answer,
    adjudication,
    common_parts,
    components_of,
    differing_parts,
    last_words,
    named_twins,
)
from lexmente.domain.components import NO_COMPONENTS, SENSE
from lexmente.domain.errors import InputError, NotFoundError, spelt_as_known, unknown_name
from lexmente.domain.names import checked_name
from lexmente.formats.component_cells import component_columns
from lexmente.formats.rows import cell_text
from lexmente.store.annotations import histories, withdraw_last, withdrawn
from lexmente.store.database import Database
from lexmente.store.instances import StoredInstance, add_annotations, stored_instances
from lexmente.workflows.labelling.labelled_files import read_answer
from lexmente.workflows.labelling.teamwork import chosen_task
from lexmente.workflows.workspace import Workspace


@dataclass(frozen=True, slots=True)
class Undone:
    """The annotation that was withdrawn, its sense or else its label, and what it was about."""

    annotation: int
    label: str
    item: StoredInstance


def give_label(
    workspace: Workspace,
    instance: int,
    annotator: str,
    label: str,
    cells: Mapping[str, str] | None = None,
) -> None:
    """Add the annotator's answer, with components as a sheet's `cells` would give them.

    An earlier answer stays, as history. One that already stands is not stored again, so a form
    sent twice is undone in one step.
    """
    annotator = checked_name("an annotator", annotator)
    scheme, answer = _checked_answer(workspace, instance, label, cells or {})
    with workspace.database.writing() as transaction:
        own = last_words(histories(workspace.database, [instance])[instance]).get(annotator)
        if not (own and answer.restates(own) and (answer.bare or not own.bare)):
            row = annotation_row(instance, scheme, annotator, answer, own)
            add_annotations(transaction, [row])


def adjudicate(
    workspace: Workspace,
    instance: int,
    annotator: str,
    label: str,
    cells: Mapping[str, str] | None = None,
    *,
    accept: str | None = None,
    seen: str | None = None,
) -> None:
    """Settle an instance. The annotators' answers stay, and agreement still counts them.

    A page says what it showed by `seen`, which is a `state_of` the history or empty. It is refused
    if the instance has been settled, or its answers have changed, since then.
    """
    annotator = checked_name("an annotator", annotator)
    scheme, answer = _checked_answer(workspace, instance, label, cells or {})
    answer = replace(answer, accept=accept)
    with workspace.database.writing() as transaction:
        history = histories(workspace.database, [instance])[instance]
        settled = adjudication(history)
        is_own = settled and settled.annotator == annotator
        if settled and is_own and spelt_out(answer, history).restates(settled):
            return
        if seen is not None and settled:
            raise InputError(
                f"{settled.annotator} settled this instance as {settled.value} after the page was "
                "opened, so nothing was stored; go back and reload it"
            )
        if seen and seen != state_of(history):
            raise InputError(
                "an annotator's answer changed after the page was opened, so nothing was stored; "
                "go back and reload it"
            )
        row = adjudication_row(instance, scheme, annotator, answer, history)
        add_annotations(transaction, [row])


def state_of(history: Sequence[Annotation]) -> str:
    """A mark that changes whenever an annotator's last word does."""
    return "-".join(str(annotation.id) for annotation in last_words(history).values())


def undo_label(
    database: Database,
    annotator: str,
    batch: str | None = None,
    task: str | None = None,
    *,
    adjudication: bool = False,
) -> Undone | None:
    """Withdraw the annotator's last label, or last adjudication, in a batch or else a task."""
    annotator = checked_name("an annotator", annotator)
    task = task and chosen_task(database, batch, task)
    key = withdraw_last(database, annotator, batch, task, adjudication)
    return undone(database, annotator, key)


def undone(database: Database, annotator: str, annotation: int | None) -> Undone | None:
    """Describe the annotation if it is this person's own and withdrawn; else return None."""
    if row := withdrawn(database, annotator, annotation):
        return Undone(
            row["id"],
            row["sense"] or row["label"],
            *stored_instances(database, [row["instance_id"]]).values(),
        )
    return None


def annotation_row(
    instance: int, scheme: str, annotator: str, answer: Answer, earlier: Annotation | None
) -> dict[str, Any]:
    """A row for `add_annotations`. The parts that the answer leaves unsaid stay as `earlier`."""
    parts = answer.over(earlier)
    kept_sense = earlier.named if earlier and earlier.label == answer.label else None
    return {
        "instance_id": instance,
        "scheme": scheme,
        "label": answer.label,
        "sense": answer.sense or kept_sense,
        "also": parts.get(ALSO),
        "components": components_of(parts),
        "bare": answer.bare and (earlier is None or earlier.bare or not parts),
        "upholds": None,
        "annotator": annotator,
        "adjudicates": False,
        "provenance": "user",
    }


def adjudication_row(
    instance: int, scheme: str, annotator: str, answer: Answer, history: Sequence[Annotation]
) -> dict[str, Any]:
    """Like `annotation_row`, but another annotation's parts are pointed at, and not copied."""
    answer = replace(answer, sense=_settled_sense(answer, history))
    base, said = _base(annotator, answer, history), last_words(history).values()
    if base is None and not answer.bare and len(said) > 1:  # what nobody disputes stands
        answer = replace(answer, parts={**common_parts(said), **answer.parts})
    row = annotation_row(instance, scheme, annotator, answer, base) | {"adjudicates": True}
    if base and row["components"] and row["components"] == components_of(base.parts):
        row |= {"components": NO_COMPONENTS, "upholds": base.upholds or base.id}
    return row


def spelt_out(answer: Answer, history: Sequence[Annotation]) -> Answer:
    """An adjudicator's answer with the parts that it accepts, to compare with a stored one."""
    if not answer.accept:
        return answer
    unsaid = dict.fromkeys(name for annotation in history for name in annotation.parts)
    parts = {**unsaid, **answer.over(accepted(answer.accept, history))}
    return Answer(answer.label, parts, sense=_settled_sense(answer, history))


def accepted(name: str, history: Sequence[Annotation]) -> Annotation:
    """The last answer of the annotator whom an adjudicator names."""
    said = last_words(history)
    if not said:
        raise InputError(f"nobody has labelled this instance, so {name} cannot be accepted")
    return said[spelt_as_known("annotator", [name], said)[0]]


def _settled_sense(answer: Answer, history: Sequence[Annotation]) -> str | None:
    """A class alone takes the twin of the answer accepted, the last ruling, or all who name one."""
    if answer.sense:
        return answer.sense
    chosen = accepted(answer.accept, history) if answer.accept else adjudication(history)
    twins = named_twins([chosen] if chosen else [], answer.label)
    twins = twins or named_twins(last_words(history).values(), answer.label)
    if len(twins) > 1:
        raise InputError(
            f"the annotators differ between {' and '.join(twins)}, which are all {answer.label}; "
            "give the sense"
        )
    return twins[0] if twins else None


def _base(annotator: str, answer: Answer, history: Sequence[Annotation]) -> Annotation | None:
    """The annotation whose parts an adjudication keeps, where it does not give its own."""
    if answer.accept:
        return accepted(answer.accept, history)
    settled, said = adjudication(history), last_words(history)
    own = settled if settled and settled.annotator == annotator else None
    if not answer.bare:
        return own
    if settled and settled.label == answer.label:
        return settled
    # A bare value sides with the annotators who gave it.
    upheld = [a for a in said.values() if a.label == answer.label and not a.bare]
    if differing := differing_parts(upheld):
        raise InputError(
            f"{' and '.join(a.annotator for a in upheld)} gave this value, and differ in "
            f"{', '.join(differing)}; settle that too, or name the annotator to accept"
        )
    if upheld:
        return upheld[0]
    return own if own and not own.upholds else said.get(annotator)


def _checked_answer(
    workspace: Workspace, instance: int, label: str, cells: Mapping[str, str]
) -> tuple[str, Answer]:
    """The scheme of the instance's task, and the answer checked against it."""
    item = stored_instances(workspace.database, [instance]).get(instance)
    if item is None:
        raise NotFoundError(f"no instance {instance}; its corpus may have been removed")
    task = workspace.task(item.task)
    columns = (ALSO, *[SENSE] * task.has_senses, *component_columns(task.roles, task.attributes))
    if unknown := cells.keys() - set(columns):
        raise unknown_name("component", min(unknown), columns)
    cells = {column: cell_text(cell) for column, cell in cells.items()} | {"label": label}
    answer = read_answer(task, item.lemma, item.text, cells, cells)
    if not answer.label:
        raise unknown_name("label", label, task.choices(item.lemma))
    return task.scheme, answer
