"""Store the labelled sentences of a file, and give stored ones back as rows."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from sqlalchemy import Connection

from lexmente.domain.components import ORIGINAL
from lexmente.domain.errors import BadRowsError, InputError, NotFoundError
from lexmente.domain.instances import IMPORTED, Instance, copy_key
from lexmente.formats import brat, mmax2
from lexmente.formats.component_cells import component_cells, component_columns
from lexmente.formats.files import StrPath
from lexmente.formats.rows import one_line, write_rows
from lexmente.store.instances import (
    add_annotations,
    add_instances,
    labelled_instances,
    standing_components,
)
from lexmente.store.splits import put_in_test_split
from lexmente.workflows.inventories.conversion import NOTE, Converter
from lexmente.workflows.labelling import teamwork
from lexmente.workflows.labelling.labelled_files import LabelledRow, layout_of, read_labelled
from lexmente.workflows.labelling.team_sheets import restored
from lexmente.workflows.workbench.selections import checked_name

if TYPE_CHECKING:
    from lexmente.workflows.lexicon import Lexicon

DEFAULT_ANNOTATOR = "user"
EXPORT_COLUMNS = (
    "corpus",
    "lemma",
    "text",
    "start",
    "end",
    "label",
    "also",
    "split",
    "provenance",
    "id",
)
TOOL_FORMATS = {"brat": brat.write_brat, "mmax2": mmax2.write_mmax2}
Place = tuple[str, int, int]  # text, start, end


@dataclass(frozen=True, slots=True)
class Imported:
    rows: int
    new_instances: int
    new_labels: int


def import_instances(
    lexicon: "Lexicon",
    path: StrPath,
    *,
    task: str = "adverbs",
    annotator: str | None = None,
    scheme: str | None = None,
    encoding: str = "utf-8",
) -> Imported:
    """Add a file's labels, all or none. A stored label is never overwritten, only followed.

    Labels of another `scheme` are converted to the task's own, and remember what they were.
    """
    annotator = None if annotator is None else checked_name("an annotator", annotator)
    convert = in_own_scheme(lexicon, task, scheme)

    def mend(cells: Mapping[str, str]) -> Mapping[str, str]:
        if cells.keys() >= {"marked", "labels"} and cells.get("label", "").strip():
            raise InputError("the row settles a disagreement; use `instances adjudicate`")
        return convert(restored(lexicon.database, task, annotator, cells))

    rows = read_labelled(lexicon.task(task), path, encoding, mend)
    rows = [row for row in rows if row.instance.label]
    _refuse_contradictions(rows, annotator, path)
    with lexicon.database.writing() as connection:
        found = [_stored_id(connection, task, row.instance) for row in rows]
        new = {_place(r.instance): r.instance for r, k in zip(rows, found, strict=True) if not k}
        added = add_instances(connection, IMPORTED, task, list(new.values()))
        new_ids = dict(zip(new, added, strict=True))
        labels = {}
        for row, key in zip(rows, found, strict=True):
            instance, name = row.instance, row.annotator or annotator
            if key and instance.split == "test":
                put_in_test_split(connection, key, exported=instance.id == key)
            if not (key and _already_said(connection, key, instance, name)):
                key, name = key or new_ids[_place(instance)], name or DEFAULT_ANNOTATOR
                labels[key, name] = {
                    "instance_id": key,
                    "scheme": lexicon.task(task).scheme,
                    "label": instance.label,
                    "also": instance.also,
                    "components": instance.components,
                    "annotator": name,
                    "provenance": "user",
                }
        add_annotations(connection, list(labels.values()))
    return Imported(len(rows), len(new), len(labels))


def in_own_scheme(
    lexicon: "Lexicon", task: str, scheme: str | None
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


def export_instances(
    lexicon: "Lexicon",
    output: StrPath | None = None,
    format_name: str | None = None,
    *,
    task: str = "adverbs",
    corpus: str | None = None,
    batch: str | None = None,
    scheme: str | None = None,
) -> None:
    """Write the instances whose label is settled, as `import_instances` reads them.

    A `batch` gives the task, and only the labels that users gave in it.
    """
    if batch is None:
        instances = labelled_instances(lexicon.database, task)
    else:
        task = teamwork.batch_row(lexicon.database, batch)["task"]
        members = set(teamwork.members(lexicon.database, batch))
        settled = labelled_instances(lexicon.database, task)
        instances = [i for i in settled if i.id in members and i.provenance == "user"]
        if not instances:
            raise NotFoundError(f"no label in {batch} is settled; import its sheets first")
    converter = Converter(lexicon.database, lexicon.task(task), target=scheme)
    layout = layout_of(lexicon.task(task), converter.labels)
    columns = [*EXPORT_COLUMNS, *component_columns(layout.roles, layout.attributes)]
    rows = [
        dict.fromkeys(columns)
        | {name: getattr(instance, name) for name in EXPORT_COLUMNS}
        | component_cells(instance.components, instance.text)
        for instance in instances
        if corpus in (None, instance.corpus)
    ]
    if corpus is not None and not rows:
        raise NotFoundError(f"no settled {task} instance is from {corpus!r}; check it, and --task")
    if scheme is not None:
        rows = list(map(converter.row, rows))
    if any(ORIGINAL in row for row in rows):
        columns.append(ORIGINAL)
    by_suffix = {brat.SUFFIX: "brat", mmax2.SUFFIX: "mmax2"}
    format_name = format_name or by_suffix.get(Path(output or "").suffix.lower())
    if format_name in TOOL_FORMATS:
        TOOL_FORMATS[format_name](rows, layout, output)
    else:
        write_rows(rows, format_name, output, columns, default="tsv")


def _place(instance: Instance) -> Place:
    return instance.text, instance.start, instance.end


def _refuse_contradictions(rows: list[LabelledRow], annotator: str | None, path: StrPath) -> None:
    first: dict[tuple[Place, int | None, str | None], LabelledRow] = {}
    problems = []
    for row in rows:
        key = (_place(row.instance), row.instance.id, row.annotator or annotator)
        earlier = first.setdefault(key, row)
        if earlier.instance.label != row.instance.label:
            cause = f"line {earlier.line} labels the same word {earlier.instance.label}; keep one"
            problems.append((row.line, cause))
    if problems:
        raise BadRowsError(str(path), problems)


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


def _already_said(connection: Connection, key: int, instance: Instance, name: str | None) -> bool:
    """Whether this is the annotator's last word or, for a row with no name, the settled label."""
    said = connection.exec_driver_sql(
        """SELECT label, also, id FROM annotations WHERE instance_id = ? AND annotator = ?
        AND provenance = 'user' AND NOT adjudicates AND NOT withdrawn ORDER BY id DESC LIMIT 1""",
        (key, name or DEFAULT_ANNOTATOR),
    ).all()
    if name is None:
        settled = "SELECT label, also, annotation_id FROM labelled_instances WHERE id = ?"
        said = [*said, *connection.exec_driver_sql(settled, (key,))]
    return any(
        (label, also) == (instance.label, instance.also)
        and (
            not instance.components
            or instance.components == standing_components(connection, annotation)
        )
        for label, also, annotation in said
    )
