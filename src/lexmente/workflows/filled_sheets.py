"""Tell whether a file is a sheet that someone has filled in, and whether their work is stored."""

import re
import zipfile
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import product
from pathlib import Path

from lexmente.domain.annotations import Annotation, Answer
from lexmente.domain.components import ORIGINAL, SENSE
from lexmente.domain.errors import InputError
from lexmente.domain.instances import NONE, Hit
from lexmente.formats.component_cells import component_columns
from lexmente.formats.sheets import table_rows
from lexmente.store.annotations import histories
from lexmente.store.browsing import labels_by_scheme
from lexmente.store.instances import stored_instances
from lexmente.store.tasks import task_names
from lexmente.workflows.entries.editing import has_unstored_edits
from lexmente.workflows.labelling.answers import spelt_out
from lexmente.workflows.labelling.importing import (
    ACCEPT,
    is_of_disputes,
    is_shipped,
    read_sheet,
    stored_as,
)
from lexmente.workflows.labelling.instance_exports import EXPORT_COLUMNS
from lexmente.workflows.labelling.labelled_files import (
    Cells,
    LabelledRow,
    as_text,
    id_of,
    is_from_tool,
    read_files,
)
from lexmente.workflows.labelling.sense_cells import OFFERED, gives_label
from lexmente.workflows.labelling.team_sheets import DISPUTE_COLUMNS, decision
from lexmente.workflows.schemes.conversion import NOTE
from lexmente.workflows.workbench.concordance import Line
from lexmente.workflows.workspace import Workspace

_LARGEST_SHEET = 50_000_000  # bytes; nobody fills in more
_OF_LABELS = {*EXPORT_COLUMNS, *DISPUTE_COLUMNS, "answers", "differ", ACCEPT, ORIGINAL, NOTE}
_OF_LABELS |= {SENSE, OFFERED}
_OF_PREDICTIONS = {"file", "left", "right", *Hit.__annotations__, *Line.__annotations__}
_COMMENTS = re.compile(r"xl/(comments|threadedComments)")
_WORKSHEET = re.compile(r"xl/worksheets/[^/]+\.xml")


def holds_unstored_work(path: Path, open_workspace: Callable[[], Workspace]) -> bool | None:
    """Whether replacing the file would lose work. None if it is no sheet of labels or entries."""
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(path) as workbook:
        if _has_remarks(workbook):
            return True
    if is_from_tool(path):
        workspace = open_workspace()
        roles = [role for t in task_names(workspace.database) for role in workspace.task(t).roles]
        with suppress(InputError):
            rows = [row for file in read_files(path, roles) for _, row in file.rows]
            return not _is_stored(workspace, path, "utf-8", rows)
        return True
    problems: list[tuple[int, str]] = []
    rows, encoding = _table(path, problems)
    filled = {column for row in rows for column, cell in row.items() if cell.strip()}
    is_report = filled & {"query", "per_million"}  # a look-up, or counts by sense
    is_of_entries = "lemma" in filled and "label" in rows[0]
    if is_report or not (is_of_entries or filled & {"text", "marked"}):
        return None
    workspace = open_workspace()
    database = workspace.database
    if not filled & {"text", "marked", "method"}:
        return bool(problems) or has_unstored_edits(database, rows)
    notes = filled - _OF_LABELS - (_OF_PREDICTIONS if "method" in filled else set())
    for task in map(workspace.task, task_names(database) if notes else ()):
        notes -= {*task.columns, *component_columns(task.roles, task.attributes)}
    if notes or "method" in filled:
        return bool(notes) or None
    return bool(problems) or not _is_stored(workspace, path, encoding, rows)


def _has_remarks(workbook: zipfile.ZipFile) -> bool:
    """Whether it has a comment, or a worksheet beside our table and the one of its menus."""
    from lexmente.formats.xlsx import MENUS

    parts, ours = workbook.namelist(), 1
    with suppress(KeyError), workbook.open("xl/workbook.xml") as listing:
        ours += f'name="{MENUS}"'.encode() in listing.read(_LARGEST_SHEET)
    worksheets = list(filter(_WORKSHEET.fullmatch, parts))
    return len(worksheets) > ours or any(map(_COMMENTS.match, parts))


def _table(path: Path, problems: list[tuple[int, str]]) -> tuple[list[dict[str, str]], str]:
    """The rows of a table that has labels, and the encoding that a spreadsheet saved it in."""
    for encoding in ("utf-8", "utf-16", "latin-1") if path.stat().st_size <= _LARGEST_SHEET else ():
        with suppress(InputError):
            rows = table_rows(path, [("label", SENSE)], encoding, problems)
            return [as_text(row) for _, row in rows], encoding
    return [], ""


def _is_stored(workspace: Workspace, path: Path, encoding: str, table: Sequence[Cells]) -> bool:
    """Whether the file says only what is stored, if it is imported in some task and scheme."""
    database, settles = workspace.database, any(map(is_of_disputes, table))
    said = {row.get("label", "").strip().casefold() for row in table} - {""}
    stored = stored_instances(database, map(id_of, table), (row.get("text", "") for row in table))
    tasks = map(workspace.task, {instance.task for instance in stored.values()})
    for task, (scheme, codes) in product(tasks, labels_by_scheme(database).items()):
        other = None if scheme == task.scheme else scheme
        may_be_senses = task.has_senses and not other
        is_foreign = (said - {NONE}).isdisjoint(map(str.casefold, codes)) and not may_be_senses
        if is_foreign and (other or said - {NONE}):
            continue  # reading takes long, and these are not the file's labels
        with suppress(InputError):
            _, rows = read_sheet(workspace, path, task.name, "", encoding, other, settles=settles)
            found = stored_as(database, task.name, rows)
            history = histories(database, (one.id for one in found if one))
            if all(
                one
                and row.cells.get("split") in (None, "", one.split)
                and _restates(row, history[one.id])
                for row, one in zip(rows, found, strict=True)
            ):
                return True
    return not (stored or any(map(gives_label, table)))


def _restates(row: LabelledRow, history: Sequence[Annotation]) -> bool:
    """Whether one annotation, even an earlier one, says all that the row does."""
    answer, cells = row.answer, row.cells
    if is_of_disputes(cells) and (answer.label or cells.get(ACCEPT, "").strip()):
        answer = spelt_out(decision(row, history), history)
        return any(answer.restates(a) for a in history if a.adjudicates)
    if not is_shipped(cells):  # a colleague's label does not count
        named = cells.get("annotator", "").strip()
        history = [a for a in history if a.by_user and named in ("", a.annotator)]
    if answer.label:
        return any(map(answer.restates, history))
    begun = answer.over(None)  # in a row with no label, an empty cell is not yet done
    return not begun or any(Answer(a.label, begun).restates(a) for a in history)
