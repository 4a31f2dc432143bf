"""Give stored annotations back as rows, or as the files of an annotation tool."""

from collections.abc import Iterable
from typing import Any

from lexmente.domain.annotations import ALSO, components_of
from lexmente.domain.components import ORIGINAL, SENSE
from lexmente.domain.errors import NotFoundError, spelt_as_known
from lexmente.formats import brat, mmax2
from lexmente.formats.component_cells import component_cells, component_columns
from lexmente.formats.file_kinds import kind_by_extension
from lexmente.formats.files import StrPath
from lexmente.formats.marked import Layout
from lexmente.formats.rows import write_rows
from lexmente.store.batches import members
from lexmente.store.database import Database
from lexmente.store.instances import labelled_instances, stored_instances
from lexmente.workflows.labelling.disputes import last_answers
from lexmente.workflows.labelling.teamwork import chosen_task
from lexmente.workflows.schemes.conversion import Converter
from lexmente.workflows.workspace import Workspace

EXPORT_COLUMNS = (
    *("corpus", "lemma", "text", "start", "end"),
    *("label", "also", "split", "provenance", "id"),
)
TOOL_FORMATS = {"brat": brat.write_brat, "mmax2": mmax2.write_mmax2}


def export_instances(
    workspace: Workspace,
    output: StrPath | None = None,
    format_name: str | None = None,
    *,
    task: str | None = None,
    corpus: str | None = None,
    batch: str | None = None,
    scheme: str | None = None,
    annotator: str | Iterable[str] | None = None,
) -> None:
    """Write the instances whose annotation is settled, as `import_instances` reads them.

    A `batch` gives the task, and only the labels that users gave in it. With one `annotator` or
    several, the rows are those people's own last answers, disputed or not.
    """
    database = workspace.database
    own = workspace.task(task := chosen_task(database, batch, task))
    converter = Converter(database, own, target=scheme)
    layout = Layout(converter.labels, own.roles, own.attributes)
    columns = [*EXPORT_COLUMNS, *component_columns(layout.roles, layout.attributes)]
    if own.has_senses:
        columns.append(SENSE)
    if annotator:
        columns.insert(len(EXPORT_COLUMNS), "annotator")
    rows = (
        _answered(database, batch, task, annotator)
        if annotator
        else _settled(database, batch, task)
    )
    rows = [dict.fromkeys(columns) | row for row in rows if corpus in (None, row["corpus"])]
    if corpus is not None and not rows:
        raise NotFoundError(f"no settled {task} instance is from {corpus!r}; check it, and --task")
    if scheme is not None:
        rows = list(map(converter.row, rows))
    if any(ORIGINAL in row for row in rows):
        columns.append(ORIGINAL)
    if write_for_tool := TOOL_FORMATS.get(format_name or kind_by_extension(output or "") or ""):
        write_for_tool(rows, layout, output)
    else:
        write_rows(rows, format_name, output, columns, default="tsv")


def _settled(database: Database, batch: str | None, task: str) -> list[dict[str, Any]]:
    instances = labelled_instances(database, task)
    if batch is not None:
        ids = members(database, batch)
        instances = [i for i in instances if i.id in ids and i.provenance == "user"]
        if not instances:
            raise NotFoundError(
                f"no label in {batch} is settled; import its sheets and adjudicate, or export one "
                "person's answers with --annotator"
            )
    return [
        {name: getattr(i, name) for name in EXPORT_COLUMNS} | component_cells(i.components, i.text)
        for i in instances
    ]


def _answered(
    database: Database, batch: str | None, task: str, annotators: str | Iterable[str]
) -> list[dict[str, Any]]:
    answers = last_answers(database, batch, task)
    known = sorted({name for said in answers.values() for name in said})
    if not known:
        raise NotFoundError(f"nobody has labelled {batch or task}; check --batch or --task")
    names = spelt_as_known("annotator", annotators, known)
    return [
        {name: getattr(instance, name, None) for name in EXPORT_COLUMNS}
        | {"label": own.label, ALSO: own.parts.get(ALSO), "annotator": own.annotator}
        | {"provenance": "user"}
        | component_cells(components_of(own.parts).with_sense(own.sense), instance.text)
        for key, instance in stored_instances(database, answers).items()
        for own in map(answers[key].get, names)
        if own
    ]
