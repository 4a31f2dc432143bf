"""Spreadsheets for a team: blind ones to label, disagreements to settle, and their way back."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from lexmente.domain.annotations import (
    ALSO,
    Annotation,
    Answer,
    adjudication,
    common_parts,
    last_words,
)
from lexmente.domain.errors import BadRowsError, InputError
from lexmente.domain.instances import NONE
from lexmente.domain.names import checked_name
from lexmente.formats.component_cells import DASHES, component_columns, editable_cells, part_text
from lexmente.formats.files import StrPath
from lexmente.store.annotations import histories
from lexmente.store.batches import members
from lexmente.store.instances import StoredInstance, stored_instances
from lexmente.workflows.labelling.answers import accepted, adjudication_row, spelt_out
from lexmente.workflows.labelling.disputes import disagreements
from lexmente.workflows.labelling.importing import ACCEPT, SheetImport, read_sheet
from lexmente.workflows.labelling.labelled_files import LabelledRow
from lexmente.workflows.labelling.sense_cells import cells_to_fill
from lexmente.workflows.workspace import Workspace

COLUMNS = ("id", "lemma", "marked", "label", "annotator", "batch", "text", "start", "end")
DISPUTE_COLUMNS = (*COLUMNS[:3], "labels", *COLUMNS[3:])


def blind_sheet(
    workspace: Workspace, batch: str, annotator: str | None = None
) -> list[dict[str, Any]]:
    """A batch's instances with an empty label, and with no one's label or prediction."""
    name = "" if annotator is None else checked_name("an annotator", annotator)
    items = stored_instances(workspace.database, ids := members(workspace.database, batch))
    return [_row(workspace, items[key], batch) | {"annotator": name} for key in ids if key in items]


def disagreement_sheet(
    workspace: Workspace, batch: str | None = None, task: str | None = None
) -> list[dict[str, Any]]:
    """The instances that await adjudication, with an empty label and everyone's `labels`.

    A person's label is shown as their sense where the class has several.
    Where anyone gave components, there are also each person's `answers`, the columns that
    `differ`, and the components' own columns, filled only with what everyone gave alike.
    """
    found = disagreements(workspace.database, batch, task)
    with_parts = any(annotation.parts for each in found for annotation in each.said.values())
    rows = []
    for each in found:
        item, said = each.item, each.said
        row = _row(workspace, item, batch or "")
        shown = {name: row[name] for name in COLUMNS[:3]}
        shown["labels"] = {name: annotation.value for name, annotation in said.items()}
        if with_parts:
            own = workspace.task(item.task)
            shown["answers"] = {name: _described(a, item.text) for name, a in said.items()}
            shown["differ"] = each.differs
            to_fill = ("label", ACCEPT, ALSO, *component_columns(own.roles, own.attributes))
            shown |= dict.fromkeys(to_fill, "")
            shown |= editable_cells(common_parts(said.values()), item.text)
        rows.append(shown | row)
    return rows


def _described(annotation: Annotation, text: str) -> str:
    parts = [f"{name} [{part_text(part, text)}]" for name, part in annotation.parts.items()]
    return ", ".join([annotation.value, *parts]) + " (value only)" * annotation.bare


def adjudicate_sheet(
    workspace: Workspace,
    path: StrPath,
    annotator: str,
    task: str | None = None,
    encoding: str = "utf-8",
    *,
    force: bool = False,
) -> int:
    """Settle each row that has a label or accepts an answer, all or none; return how many were new.

    Without `force`, the sheet undoes no correction made since it was last imported, and overrules
    no adjudication that it did not make.
    """
    annotator, database = checked_name("an annotator", annotator), workspace.database
    own, read = read_sheet(workspace, path, task, annotator, encoding, settles=True)
    rows = [
        (row.instance.id, row)
        for row in read
        if row.instance.id and (row.answer.label or row.cells.get(ACCEPT, "").strip())
    ]
    with database.writing() as transaction:
        ids = [key for key, _ in rows]
        history, sheet = histories(database, ids), SheetImport(database, path, ids, force)
        decided: dict[int, Answer] = {}
        problems = []
        for key, row in rows:
            settled, past = adjudication(history[key]), [a for a in history[key] if a.adjudicates]
            try:
                answer = decision(row, history[key])
                if key in decided and decided[key] != answer:
                    raise InputError("an earlier row settles this id otherwise; keep one")
                if key not in decided and sheet.is_new(
                    spelt_out(answer, history[key]), [settled], past
                ):
                    if settled and settled.annotator != annotator and not force:
                        raise InputError(
                            f"{settled.annotator} has settled this as {settled.value}; empty the "
                            "row's label, or overrule them with --force"
                        )
                    new = adjudication_row(key, own.scheme, annotator, answer, history[key])
                    sheet.new.append(new)
                decided[key] = answer
            except InputError as error:
                problems.append((row.line, str(error)))
        if problems:
            raise BadRowsError(str(path), problems)
        return sheet.store(transaction)


def decision(row: LabelledRow, history: Sequence[Annotation]) -> Answer:
    """A row whose components were edited is taken as it reads. Any other chooses among answers."""
    answer, cells, said = row.answer, row.cells, last_words(history).values()
    offered = common_parts(said) if said else {}
    edited = {
        name: part
        for name, part in answer.parts.items()
        if part != offered.get(name) or cells.get(name, "").strip() in DASHES
    }
    if name := cells.get(ACCEPT, "").strip():
        return Answer(answer.label or accepted(name, history).label, edited, name, answer.sense)
    given = {NONE, *(annotation.label for annotation in said if not annotation.bare)}
    return replace(answer, parts={}) if not edited and answer.label in given else answer


def _row(workspace: Workspace, item: StoredInstance, batch: str) -> dict[str, Any]:
    text, start, end = item.text, item.start, item.end
    marked = " ".join(f"{text[:start]}[[{text[start:end]}]]{text[end:]}".split())
    to_fill = cells_to_fill(workspace, workspace.task(item.task), item.lemma)
    shown = dict(zip(COLUMNS[:3], (item.id, item.lemma, marked), strict=True))
    return shown | to_fill | dict(zip(COLUMNS[4:], ("", batch, text, start, end), strict=True))
