"""Spreadsheets for a team: blind ones to label, disagreements to settle, and their way back."""

from collections.abc import Mapping, Sequence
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
from lexmente.formats.marked import Layout
from lexmente.store.annotations import histories
from lexmente.store.database import Database, driver_of
from lexmente.workflows.labelling import disputes, teamwork
from lexmente.workflows.labelling.answers import accepted, adjudication_row, spelt_out
from lexmente.workflows.labelling.labelled_files import (
    LabelledRow,
    layout_of,
    read_labelled,
    whole_number,
)
from lexmente.workflows.labelling.sheet_imports import ACCEPT, SheetImport, answer_of
from lexmente.workflows.labelling.unstored import has_unstored_labels as has_unstored_labels
from lexmente.workflows.workspace import Workspace

COLUMNS = ("id", "lemma", "marked", "label", "annotator", "batch", "text", "start", "end")
DISPUTE_COLUMNS = (*COLUMNS[:3], "labels", *COLUMNS[3:])
_OWN_COLUMNS = {"batch": "", "marked": ""}


def blind_sheet(
    database: Database, batch: str, annotator: str | None = None
) -> list[dict[str, Any]]:
    """A batch's instances with an empty label, and with no one's label or prediction."""
    name = "" if annotator is None else checked_name("an annotator", annotator)
    items = teamwork.items(database, teamwork.members(database, batch))
    return [_row(item, batch) | {"annotator": name} for item in items]


def disagreement_sheet(
    lexicon: Workspace, batch: str | None = None, task: str = "adverbs"
) -> list[dict[str, Any]]:
    """The instances that await adjudication, with an empty label and everyone's `labels`.

    Where anyone gave components, there are also each person's `answers`, the columns that
    `differ`, and the components' own columns, filled only with what everyone gave alike.
    """
    found = disputes.disagreements(lexicon.database, batch, task)
    with_parts = any(annotation.parts for each in found for annotation in each.said.values())
    rows = []
    for each in found:
        item, said = each.item, each.said
        row = _row(item, batch or "")
        shown = {name: row[name] for name in COLUMNS[:3]}
        shown["labels"] = {name: annotation.label for name, annotation in said.items()}
        if with_parts:
            layout = layout_of(lexicon.task(item.task))
            shown["answers"] = {name: _described(a, item.text) for name, a in said.items()}
            shown["differ"] = each.differs
            to_fill = ("label", ACCEPT, ALSO, *component_columns(layout.roles, layout.attributes))
            shown |= dict.fromkeys(to_fill, "")
            shown |= editable_cells(common_parts(said.values()), item.text)
        rows.append(shown | row)
    return rows


def _described(annotation: Annotation, text: str) -> str:
    parts = [f"{name} [{part_text(part, text)}]" for name, part in annotation.parts.items()]
    return ", ".join([annotation.label, *parts]) + " (value only)" * annotation.bare


def adjudicate_sheet(
    lexicon: Workspace,
    path: StrPath,
    annotator: str,
    task: str = "adverbs",
    encoding: str = "utf-8",
    *,
    force: bool = False,
) -> int:
    """Settle each row that has a label or accepts an answer, all or none; return how many were new.

    Without `force`, the sheet undoes no correction made since it was last imported, and overrules
    no adjudication that it did not make.
    """
    annotator, own_task = checked_name("an annotator", annotator), lexicon.task(task)

    def mend(cells: Mapping[str, str]) -> Mapping[str, str]:
        return restored(lexicon.database, task, annotator, {**_OWN_COLUMNS, **cells})

    rows = [
        (row.instance.id, row)
        for row in read_labelled(own_task, path, encoding, mend)
        if row.instance.id and (row.instance.label or row.cells.get(ACCEPT, "").strip())
    ]
    with lexicon.database.writing() as connection:
        ids = [key for key, _ in rows]
        history = histories(driver_of(connection), ids)
        sheet = SheetImport(connection, path, ids, force=force)
        decided: dict[int, Answer] = {}
        problems = []
        for key, row in rows:
            settled, past = adjudication(history[key]), [a for a in history[key] if a.adjudicates]
            try:
                answer = _decision(row, layout_of(own_task), path, history[key])
                if key in decided and decided[key] != answer:
                    raise InputError("an earlier row settles this id otherwise; keep one")
                if key not in decided and sheet.is_new(
                    spelt_out(answer, history[key]), [settled], past
                ):
                    if settled and settled.annotator != annotator and not force:
                        raise InputError(
                            f"{settled.annotator} has settled this as {settled.label}; empty the "
                            "row's label, or overrule them with --force"
                        )
                    sheet.add(
                        adjudication_row(key, own_task.scheme, annotator, answer, history[key])
                    )
                decided[key] = answer
            except InputError as error:
                problems.append((row.line, str(error)))
        if problems:
            raise BadRowsError(str(path), problems)
        return sheet.store()


def _decision(
    row: LabelledRow, layout: Layout, path: StrPath, history: Sequence[Annotation]
) -> Answer:
    """A row whose components were edited is taken as it reads. Any other chooses among answers."""
    answer, said = answer_of(row, layout, path), last_words(history).values()
    offered = common_parts(said) if said else {}
    edited = {
        name: part
        for name, part in answer.parts.items()
        if part != offered.get(name) or row.cells.get(name, "").strip() in DASHES
    }
    if name := row.cells.get(ACCEPT, "").strip():
        return Answer(answer.label or accepted(name, history).label, edited, name)
    given = {NONE, *(annotation.label for annotation in said if not annotation.bare)}
    return replace(answer, parts={}) if not edited and answer.label in given else answer


def restored(
    database: Database, task: str, annotator: str | None, cells: Mapping[str, str]
) -> Mapping[str, str]:
    """A team sheet's row with the stored text of its id, whatever a spreadsheet did to its own.

    Such a row has the columns `batch` and `marked`; any other is returned as it is.
    """
    if not cells.keys() >= _OWN_COLUMNS.keys():
        return cells
    key, batch = whole_number(cells, "id"), cells["batch"].strip()
    item = next(iter(teamwork.items(database, [key or 0])), None)
    in_batch = """SELECT 1 FROM batch_instances JOIN batches ON id = batch_id
        WHERE instance_id = ? AND name = ?"""
    if (
        item is None
        or cells.get("lemma", item.lemma).strip().lower() != item.lemma.lower()
        or (batch and not database.query(in_batch, key, batch))
    ):
        raise InputError(
            "no stored instance has this id, lemma and batch; undo any change to them, or name "
            "the sheet's own database with --db"
        )
    if item.task != task:
        raise InputError(f"the row is of another task; add --task {item.task}")
    named = cells.get("annotator", "").strip()
    if named and annotator and named != annotator.strip():
        raise InputError(f"the row is {named}'s; mend that cell or --annotator")
    if cells.get("label", "").strip() and not (named or annotator):
        raise InputError("nobody is named for this label; fill the annotator or add --annotator")
    return {**cells, "text": item.text, "start": str(item.start), "end": str(item.end), "lemma": ""}


def _row(item: teamwork.BatchItem, batch: str) -> dict[str, Any]:
    text, start, end = item.text, item.start, item.end
    marked = " ".join(f"{text[:start]}[[{text[start:end]}]]{text[end:]}".split())
    cells = (item.id, item.lemma, marked, "", "", batch, text, start, end)
    return dict(zip(COLUMNS, cells, strict=True))
