"""Store the labelled sentences of a file."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from sqlalchemy import Connection

from lexmente.domain.annotations import Annotation, Answer, last_words
from lexmente.domain.errors import BadRowsError, InputError
from lexmente.domain.instances import IMPORTED, Instance, copy_key
from lexmente.domain.names import checked_name
from lexmente.formats.files import StrPath
from lexmente.formats.rows import one_line
from lexmente.store.annotations import histories, settled_annotations
from lexmente.store.database import driver_of
from lexmente.store.instances import add_instances
from lexmente.store.splits import put_in_test_split
from lexmente.workflows.labelling.answers import annotation_row
from lexmente.workflows.labelling.labelled_files import LabelledRow, layout_of, read_labelled
from lexmente.workflows.labelling.sheet_imports import (
    SheetImport,
    answer_of,
    is_of_disputes,
    is_shipped,
)
from lexmente.workflows.labelling.team_sheets import restored
from lexmente.workflows.schemes.conversion import NOTE, Converter
from lexmente.workflows.workspace import Workspace

DEFAULT_ANNOTATOR = "user"
Place = tuple[str, int, int]  # text, start, end


@dataclass(frozen=True, slots=True)
class Imported:
    """`outdated` rows were imported before and corrected or undone since, and changed nothing."""

    rows: int
    new_instances: int
    new_labels: int
    outdated: int = 0


def import_instances(
    lexicon: Workspace,
    path: StrPath,
    *,
    task: str = "adverbs",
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
    convert = in_own_scheme(lexicon, task, scheme)

    def mend(cells: Mapping[str, str]) -> Mapping[str, str]:
        if is_of_disputes(cells) and cells.get("label", "").strip():
            raise InputError("the row settles a disagreement; use `instances adjudicate`")
        return convert(restored(lexicon.database, task, annotator, cells))

    own_task = lexicon.task(task)
    rows = [row for row in read_labelled(own_task, path, encoding, mend) if row.instance.label]
    answers = [answer_of(row, layout_of(own_task), path) for row in rows]
    with lexicon.database.writing() as connection:
        keys, new_instances = _store_instances(connection, task, [row.instance for row in rows])
        history = histories(driver_of(connection), keys)
        settled = settled_annotations(driver_of(connection), keys)
        sheet = SheetImport(connection, path, keys, force=force)
        first: dict[tuple[int, str], tuple[LabelledRow, Answer]] = {}
        problems = []
        for key, row, answer in zip(keys, rows, answers, strict=True):
            named = row.annotator or annotator
            name = checked_name("an annotator", named or DEFAULT_ANNOTATOR)
            earlier, said = first.setdefault((key, name), (row, answer))
            if said != answer:
                problems.append((row.line, _contradiction(earlier, row)))
            if earlier is not row or (not named and _is_ours(row, answer, history[key])):
                continue
            own = last_words(history[key]).get(name)
            if named:
                past = [a for a in history[key] if a.annotator == name and not a.adjudicates]
                standing = [own]
            else:  # a row of an export names nobody, and may restate anybody
                past = history[key]
                standing = [own, *(a for a in past if a.id == settled.get(key) and a.by_user)]
            if sheet.is_new(answer, standing, past):
                sheet.add(annotation_row(key, own_task.scheme, name, answer, own))
        if problems:
            raise BadRowsError(str(path), problems)
        return Imported(len(rows), new_instances, sheet.store(), sheet.outdated)


def in_own_scheme(
    lexicon: Workspace, task: str, scheme: str | None
) -> Callable[[Mapping[str, str]], Mapping[str, str]]:
    """What turns a row labelled in `scheme` into one of the task's own."""
    if scheme is None:
        return dict
    converter = Converter(lexicon.database, lexicon.task(task), source=scheme)

    def convert(cells: Mapping[str, str]) -> Mapping[str, str]:
        row = converter.row(cells)
        if row[NOTE] and row["label"] not in converter.labels:
            raise InputError(f"{row[NOTE]}; map the label to one of {converter.target}")
        return {name: cell or "" for name, cell in row.items()}

    return convert


def _store_instances(
    connection: Connection, task: str, instances: Sequence[Instance]
) -> tuple[list[int], int]:
    """The id of each instance, and how many were new."""
    found = [(_stored_id(connection, task, instance), instance) for instance in instances]
    new = {_place(instance): instance for key, instance in found if not key}
    added = add_instances(connection, IMPORTED, task, list(new.values()))
    new_ids = dict(zip(new, added, strict=True))
    for key, instance in found:
        if key and instance.split == "test":
            put_in_test_split(connection, key, exported=instance.id == key)
    return [key or new_ids[_place(instance)] for key, instance in found], len(new)


def _place(instance: Instance) -> Place:
    return instance.text, instance.start, instance.end


def _contradiction(earlier: LabelledRow, row: LabelledRow) -> str:
    label = earlier.instance.label
    said = label if label != row.instance.label else "with other components"
    return f"line {earlier.line} labels the same word {said}; keep one"


def _is_ours(row: LabelledRow, answer: Answer, history: Sequence[Annotation]) -> bool:
    """Whether the row is a shipped label that went out in an export and comes back untouched."""
    return is_shipped(row.cells) and any(not a.by_user and answer.restates(a) for a in history)


def _stored_id(connection: Connection, task: str, instance: Instance) -> int | None:
    """The row's own id if that instance has its text and offsets; else any instance that has."""
    query = """SELECT i.id, s.text FROM sentences s JOIN instances i ON i.sentence_id = s.id
        WHERE {} = ? AND i.task = ? AND i.start = ? AND i."end" = ? ORDER BY i.id"""
    for column, value in (("i.id", instance.id), ("s.copy_key", copy_key(instance.text))):
        parameters = (value, task, instance.start, instance.end)
        for key, text in connection.exec_driver_sql(query.format(column), parameters):
            if one_line(text) == one_line(instance.text):  # as a TSV export has it
                return int(key)
    return None
