"""Store the labelled sentences of a file, in such a way that no correction is undone."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from lexmente.domain.annotations import Annotation, Answer, last_words, named_twins
from lexmente.domain.components import SENSE
from lexmente.domain.errors import BadRowsError, InputError, NotFoundError
from lexmente.domain.instances import IMPORTED, Instance, text_hash
from lexmente.domain.names import checked_name
from lexmente.formats.files import StrPath
from lexmente.formats.rows import one_line
from lexmente.store.annotations import (
    UNKNOWN_SHEET,
    histories,
    imported_before,
    record_sheet,
    settled_annotations,
)
from lexmente.store.batches import members
from lexmente.store.database import Database, Transaction
from lexmente.store.instances import (
    StoredInstance,
    add_annotations,
    add_instances,
    stored_instances,
)
from lexmente.store.splits import put_in_test_split
from lexmente.tasks.base import Task
from lexmente.workflows.labelling.answers import annotation_row
from lexmente.workflows.labelling.labelled_files import (
    Cells,
    LabelledRow,
    checked_rows,
    id_of,
    is_from_tool,
    read_files,
)
from lexmente.workflows.labelling.sense_cells import gives_label
from lexmente.workflows.labelling.teamwork import chosen_task
from lexmente.workflows.schemes.conversion import NOTE, Converter
from lexmente.workflows.workspace import Workspace

ACCEPT = "accept"  # the column that names whose answer an adjudicator takes
DEFAULT_ANNOTATOR = "user"


@dataclass(frozen=True, slots=True)
class Imported:
    """`outdated` rows were imported before and corrected or undone since, and changed nothing.

    `replaced` counts the rows that name nobody and follow another answer of the default annotator.
    """

    rows: int
    new_instances: int
    new_labels: int
    outdated: int = 0
    replaced: int = 0


def import_instances(
    workspace: Workspace,
    path: StrPath,
    *,
    task: str | None = None,
    annotator: str | None = None,
    scheme: str | None = None,
    encoding: str = "utf-8",
    force: bool = False,
) -> Imported:
    """Add a file's labels, all or none. A stored label is never overwritten, only followed.

    Labels of another `scheme` are converted to the task's own, and remember what they were.
    With `force`, rows that were imported before and corrected since are stored again.
    """
    annotator = None if annotator is None else checked_name("an annotator", annotator)
    own_task, read = read_sheet(workspace, path, task, annotator, encoding, scheme)
    database, rows = workspace.database, [row for row in read if row.answer.label]
    with database.writing() as transaction:
        found = [one.id if one else None for one in stored_as(database, own_task.name, rows)]
        known = [key for key in found if key]
        history, settled = histories(database, known), settled_annotations(database, known)
        sheet = SheetImport(database, path, known, force)
        keys = _store_instances(transaction, own_task.name, [row.instance for row in rows], found)
        first: dict[tuple[int, str], tuple[int, Answer]] = {}
        problems, replaced = [], 0
        for key, (line, _, answer, cells) in zip(keys, rows, strict=True):
            named, past = cells.get("annotator", "").strip() or annotator, history[key]
            name = checked_name("an annotator", named or DEFAULT_ANNOTATOR)
            if (key, name) in first:
                earlier, said = first[key, name]
                differs = (said.label, said.sense) != (answer.label, answer.sense)
                how = (said.sense or said.label) if differs else "with other components"
                if said != answer:
                    problems.append((line, f"line {earlier} labels the same word {how}; keep one"))
                continue
            first[key, name] = line, answer
            is_ours = any(not a.by_user and answer.restates(a) for a in past)
            if is_ours and not named and is_shipped(cells):
                continue  # a shipped label went out in an export, and comes back untouched
            own = last_words(past).get(name)
            standing = [own]
            if named:
                past = [a for a in past if a.annotator == name and not a.adjudicates]
            else:  # a row of an export names nobody, and may restate anybody
                standing += [
                    _as_exported(a, past) for a in past if a.id == settled.get(key) and a.by_user
                ]
            if sheet.is_new(answer, standing, past):
                sheet.new.append(annotation_row(key, own_task.scheme, name, answer, own))
                replaced += bool(own and not named)
        if problems:
            raise BadRowsError(str(path), problems)
        stored = sheet.store(transaction)
    return Imported(len(rows), len({*keys} - {*known}), stored, sheet.outdated, replaced)


def _as_exported(settled: Annotation, history: Sequence[Annotation]) -> Annotation:
    """A settled annotation, with the sense that a colleague who agrees with it named."""
    twins = named_twins(last_words(history).values(), settled.label)
    return replace(settled, named=twins[0]) if twins and not settled.adjudicates else settled


def _store_instances(
    transaction: Transaction, task: str, instances: Sequence[Instance], found: Sequence[int | None]
) -> list[int]:
    """Add the instances that were not `found`, and return the id of each."""
    pairs = list(zip(found, instances, strict=True))
    new = {(i.text, i.start, i.end): i for key, i in pairs if not key}
    added = dict(zip(new, add_instances(transaction, IMPORTED, task, [*new.values()]), strict=True))
    for key, instance in pairs:
        if key and instance.split == "test":
            put_in_test_split(transaction, key, exported=instance.id == key)
    return [key or added[i.text, i.start, i.end] for key, i in pairs]


def read_sheet(
    workspace: Workspace,
    path: StrPath,
    task: str | None,
    annotator: str | None,
    encoding: str,
    scheme: str | None = None,
    *,
    settles: bool = False,
) -> tuple[Task, list[LabelledRow]]:
    """The task, and the rows with their labels in the task's own scheme.

    A row of a team's sheet, which has the columns `batch` and `marked`, is known by its id. It
    gets the stored text, whatever a spreadsheet did to its own, and tells the task if none is
    named. In a file that `settles` disagreements, every row is read so. An empty `annotator` lets
    a row be anyone's.
    """
    database, from_tool = workspace.database, is_from_tool(path)
    task = chosen_task(database, None, task) if task or from_tool else None
    files = read_files(path, workspace.task(task).roles if task and from_tool else (), encoding)

    columns = set() if settles else {"batch", "marked"}  # those that mark a team's row
    ids = [id_of(cells) for file in files for _, cells in file.rows if columns <= cells.keys()]
    stored = stored_instances(database, ids)
    told = next((stored[key].task for key in ids if key in stored), None)
    own = workspace.task(chosen_task(database, None, task or told))
    converter = None if scheme is None else Converter(database, own, source=scheme)

    exported = (id_of(cells) for file in files for _, cells in file.rows if _is_exported(cells))
    earlier = histories(database, filter(None, exported))

    @cache
    def ids_in(batch: str) -> Iterable[int]:
        with suppress(NotFoundError):
            return members(database, batch)
        return ()

    def restored(cells: Cells) -> Cells:
        item, batch = stored.get(id_of(cells) or 0), cells.get("batch", "").strip()
        if (
            item is None
            or cells.get("lemma", item.lemma).strip().lower() != item.lemma.lower()
            or (batch and item.id not in ids_in(batch))
        ):
            raise InputError(
                "no stored instance has this id, lemma and batch; undo any change to them, or "
                "name the sheet's own database with --db"
            )
        if item.task != own.name:
            remedy = "leave --task out" if task else "give each task a file of its own"
            raise InputError(f"the row is of the task {item.task}, not {own.name}; {remedy}")
        named = cells.get("annotator", "").strip()
        if named and annotator and named != annotator:
            raise InputError(f"the row is {named}'s; mend that cell or --annotator")
        if gives_label(cells) and not named and annotator is None:
            raise InputError(
                "nobody is named for this label; fill the annotator or add --annotator"
            )
        place = {"text": item.text, "start": str(item.start), "end": str(item.end)}
        return {**cells, **place, "lemma": ""}

    def mend(cells: Cells) -> Cells:
        if not settles and is_of_disputes(cells) and gives_label(cells):
            raise InputError("the row settles a disagreement; use `instances adjudicate`")
        cells = restored(cells) if columns <= cells.keys() else cells
        cells = _converted(cells, converter) if converter else cells
        return _without_stale_sense(cells, earlier.get(id_of(cells) or 0, ()))

    return own, checked_rows(own, files, mend)


def _is_exported(cells: Cells) -> bool:
    return bool(cells.get(SENSE)) and "corpus" in cells


def _without_stale_sense(cells: Cells, history: Sequence[Annotation]) -> Cells:
    """Where an exported row's label was corrected, drop the sense that the old class implied."""
    label = cells.get("label", "").strip().casefold()
    is_stale = label and any(
        a.senses == (cells.get(SENSE),) and a.label.casefold() != label for a in history
    )
    return {**cells, SENSE: ""} if is_stale else cells


def _converted(cells: Cells, converter: Converter) -> Cells:
    row = converter.row(cells)
    if row[NOTE] and row["label"] not in converter.labels:
        raise InputError(f"{row[NOTE]}; map the label to one of {converter.target}")
    return {name: cell or "" for name, cell in row.items()}


def stored_as(
    database: Database, task: str, rows: Sequence[LabelledRow]
) -> list[StoredInstance | None]:
    """The stored instance with each row's text and offsets, preferring the one with its id."""
    read, at = [row.instance for row in rows], defaultdict(list)
    for one in stored_instances(database, [i.id for i in read], [i.text for i in read]).values():
        at[one.task, one_line(one.text), one.start, one.end].append(one)
    return [
        min(at[task, one_line(i.text), i.start, i.end], key=lambda o: o.id != i.id, default=None)
        for i in read
    ]


def is_of_disputes(cells: Cells) -> bool:
    return "marked" in cells and "labels" in cells


def is_shipped(cells: Cells) -> bool:
    """Whether the row may hold a label of ours. An export to a tool keeps only its id."""
    if "provenance" in cells:
        return cells["provenance"].strip() != "user"
    return "id" in cells and "corpus" in cells


class SheetImport:
    """One import of a sheet, made while the caller holds the write lock."""

    def __init__(self, database: Database, path: StrPath, ids: Iterable[int], force: bool) -> None:
        on_disk = Path(path).is_file() or Path(path).is_dir()  # a pipe has no name to know it by
        self._name = text_hash(ascii(str(Path(path).resolve()))) if on_disk else UNKNOWN_SHEET
        self._ranks = {} if force else imported_before(database, self._name, ids)
        self._restated: list[int] = []
        self.new: list[dict[str, Any]] = []  # the caller adds a row for each new answer
        self.outdated = 0

    def is_new(
        self, answer: Answer, standing: Iterable[Annotation | None], past: Sequence[Annotation]
    ) -> bool:
        """False if the answer repeats a `standing` annotation, or a `past` one from a sheet.

        Under its own name a sheet is compared with its last import alone, so that a cell can be
        changed back on purpose.
        """
        same = next((a for a in standing if a and answer.restates(a)), None)
        if same is None:
            last = max((self._ranks.get(a.id, 0) for a in past), default=0)
            stated = (a for a in past if self._ranks.get(a.id) == last)
            same = next(filter(answer.restates, stated), None)
            self.outdated += same is not None
        if same is not None:
            self._restated.append(same.id)
        return same is None

    def store(self, transaction: Transaction) -> int:
        """Store the new rows, and return how many they are."""
        added = add_annotations(transaction, self.new)
        record_sheet(transaction, self._name, [*self._restated, *added])
        return len(added)
