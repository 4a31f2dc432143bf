"""Give stored annotations back as rows, or as the files of an annotation tool."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from lexmente.domain.annotations import ALSO, components_of
from lexmente.domain.components import ORIGINAL
from lexmente.domain.errors import NotFoundError, spelt_as_known
from lexmente.domain.instances import Instance
from lexmente.formats import brat, mmax2
from lexmente.formats.component_cells import component_cells, component_columns
from lexmente.formats.files import StrPath
from lexmente.formats.rows import write_rows
from lexmente.store.database import Database
from lexmente.store.instances import instances_by_id, labelled_instances
from lexmente.workflows.labelling import disputes, teamwork
from lexmente.workflows.labelling.labelled_files import layout_of
from lexmente.workflows.schemes.conversion import Converter
from lexmente.workflows.workspace import Workspace

EXPORT_COLUMNS = (
    *("corpus", "lemma", "text", "start", "end"),
    *("label", "also", "split", "provenance", "id"),
)
TOOL_FORMATS = {"brat": brat.write_brat, "mmax2": mmax2.write_mmax2}


def export_instances(
    lexicon: Workspace,
    output: StrPath | None = None,
    format_name: str | None = None,
    *,
    task: str = "adverbs",
    corpus: str | None = None,
    batch: str | None = None,
    scheme: str | None = None,
    annotator: str | Iterable[str] | None = None,
) -> None:
    """Write the instances whose annotation is settled, as `import_instances` reads them.

    A `batch` gives the task, and only the labels that users gave in it. With one `annotator` or
    several, the rows are those people's own last answers, disputed or not.
    """
    database = lexicon.database
    task = task if batch is None else teamwork.batch_row(database, batch)["task"]
    converter = Converter(database, lexicon.task(task), target=scheme)
    layout = layout_of(lexicon.task(task), converter.labels)
    columns = [*EXPORT_COLUMNS, *component_columns(layout.roles, layout.attributes)]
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
    by_suffix = {brat.SUFFIX: "brat", mmax2.SUFFIX: "mmax2"}
    format_name = format_name or by_suffix.get(Path(output or "").suffix.lower())
    if format_name in TOOL_FORMATS:
        TOOL_FORMATS[format_name](rows, layout, output)
    else:
        write_rows(rows, format_name, output, columns, default="tsv")


def _settled(database: Database, batch: str | None, task: str) -> list[dict[str, Any]]:
    instances = labelled_instances(database, task)
    if batch is not None:
        members = set(teamwork.members(database, batch))
        instances = [i for i in instances if i.id in members and i.provenance == "user"]
        if not instances:
            raise NotFoundError(
                f"no label in {batch} is settled; import its sheets and adjudicate, or export one "
                "person's answers with --annotator"
            )
    return [_row(instance) for instance in instances]


def _answered(
    database: Database, batch: str | None, task: str, annotators: str | Iterable[str]
) -> list[dict[str, Any]]:
    answers = disputes.last_answers(database, batch, task)
    known = sorted({name for said in answers.values() for name in said})
    if not known:
        raise NotFoundError(f"nobody has labelled {batch or task}; check --batch or --task")
    names = spelt_as_known("annotator", annotators, known)
    return [
        _row(instance)
        | {"label": own.label, ALSO: own.parts.get(ALSO), "annotator": own.annotator}
        | component_cells(components_of(own.parts), instance.text)
        for instance in instances_by_id(database, answers)
        for own in map(answers[instance.id or 0].get, names)
        if own
    ]


def _row(instance: Instance) -> dict[str, Any]:
    cells = {name: getattr(instance, name) for name in EXPORT_COLUMNS}
    return cells | component_cells(instance.components, instance.text)
