"""Spreadsheets for a team: blind ones to label, disagreements to settle, and their way back."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lexmente.domain.errors import BadRowsError, InputError
from lexmente.formats.files import StrPath
from lexmente.formats.rows import cell_text
from lexmente.formats.sheets import table_rows
from lexmente.store.database import Database
from lexmente.workflows.labelling import teamwork
from lexmente.workflows.labelling.components import More
from lexmente.workflows.labelling.labelled_files import read_labelled, whole_number
from lexmente.workflows.workbench.selections import checked_name

if TYPE_CHECKING:
    from lexmente.workflows.lexicon import Lexicon

COLUMNS = ("id", "lemma", "marked", "label", "annotator", "batch", "text", "start", "end")
_OWN_COLUMNS = {"batch": "", "marked": ""}


def blind_sheet(
    database: Database, batch: str, annotator: str | None = None
) -> list[dict[str, Any]]:
    """A batch's instances with an empty label, and with no one's label or prediction."""
    name = "" if annotator is None else checked_name("an annotator", annotator)
    items = teamwork.items(database, teamwork.members(database, batch))
    return [_row(item, batch) | {"annotator": name} for item in items]


def disagreement_sheet(
    database: Database, batch: str | None = None, task: str = "adverbs"
) -> list[dict[str, Any]]:
    """The instances that await adjudication, with an empty label and everyone's `labels`."""
    found = teamwork.disagreements(database, batch, task)
    return [_row(each.item, batch or "") | {"labels": each.labels} for each in found]


def require_imported(database: Database, path: StrPath | None) -> None:
    """A new sheet must not replace one that holds labels which are stored nowhere else."""
    if path is None or not Path(path).is_file():
        return
    stored = """SELECT 1 FROM annotations WHERE instance_id = ?1 AND provenance = 'user'
        AND label = ?2 COLLATE NOCASE AND ?3 IN ('', annotator)"""
    for row in _rows_if_a_sheet(path):
        said = [cell_text(row.get(name)).strip() for name in ("id", "label", "annotator")]
        if said[1] and not database.query(stored, *said):
            raise InputError(
                f"{path}: holds labels that are not stored; import it, or name another output"
            )


def _rows_if_a_sheet(path: StrPath) -> list[dict[str, Any]]:
    for encoding in ("utf-8", "utf-16", "latin-1"):  # however a spreadsheet saved it
        with suppress(InputError):
            return [row for _, row in table_rows(path, ("marked", "label"), encoding, [])]
    return []


def adjudicate_sheet(
    lexicon: "Lexicon",
    path: StrPath,
    annotator: str,
    task: str = "adverbs",
    encoding: str = "utf-8",
) -> int:
    """Settle each row that has a label, all or none, and return how many were new."""
    restore = partial(restored, lexicon.database, task, annotator)
    rows = read_labelled(
        lexicon.task(task), path, encoding, lambda c: restore({**_OWN_COLUMNS, **c})
    )
    labels: dict[int, tuple[str, More]] = {}
    problems = []
    for row in rows:
        instance = row.instance
        said = (instance.label, More(instance.also, instance.components))
        if instance.id and instance.label and labels.setdefault(instance.id, said) != said:
            problems.append((row.line, "an earlier row settles this id otherwise; keep one"))
    if problems:
        raise BadRowsError(str(path), problems)
    return teamwork.add_labels(lexicon, labels, annotator, adjudicates=True)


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


def _row(item: teamwork.Item, batch: str) -> dict[str, Any]:
    text, start, end = item.text, item.start, item.end
    marked = " ".join(f"{text[:start]}[[{text[start:end]}]]{text[end:]}".split())
    cells = (item.id, item.lemma, marked, "", "", batch, text, start, end)
    return dict(zip(COLUMNS, cells, strict=True))
