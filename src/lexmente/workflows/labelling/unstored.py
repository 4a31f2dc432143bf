"""Tell whether the rows of a labelled table hold work that the database lacks."""

import json
import re
import sqlite3
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from itertools import chain
from typing import Any, NamedTuple

from lexmente.domain.annotations import ALSO, Annotation, components_of
from lexmente.domain.components import span_of
from lexmente.domain.errors import InputError
from lexmente.domain.instances import NONE, copy_key
from lexmente.formats.component_cells import (
    DASHES,
    OFFSETS,
    component_cells,
    component_columns,
    parse_offsets,
)
from lexmente.formats.rows import cell_text, one_line
from lexmente.lookup.index import Index
from lexmente.portuguese.spelling import fold
from lexmente.store.annotations import histories
from lexmente.store.database import Database
from lexmente.tasks.registry import make_task
from lexmente.workflows.labelling.labelled_files import layout_of, whole_number
from lexmente.workflows.labelling.sheet_imports import ACCEPT, is_of_disputes, is_shipped
from lexmente.workflows.schemes.conversion import Converter

Cells = Mapping[str, str]
_WORD = re.compile(r"\w+")


class _Stored(NamedTuple):
    id: int
    task: str
    lemma: str
    text: str
    start: int
    end: int
    copy_key: int


def has_unstored_labels(database: Database, rows: Iterable[Mapping[str, str]]) -> bool:
    """Whether some label, second label, span or attribute of the rows is not in the database.

    History counts as stored. Rows without a `text` and a `label` are no labelled sentences, nor
    are predictions, which have a `method`.
    """
    labelled = [
        {name: cell_text(cell).strip() for name, cell in row.items()}
        for row in rows
        if "label" in row and ("text" in row or "marked" in row) and "method" not in row
    ]
    with database.reading() as connection:
        meant = _instances_meant(connection, labelled)
        history = histories(connection, (i.id for instances in meant for i in instances))
    tasks = _Tasks(database)
    return any(
        not any(_is_stored(row, instance, history[instance.id], tasks) for instance in instances)
        if instances
        else bool(row["label"])
        for row, instances in zip(labelled, meant, strict=True)
    )


class _Tasks:
    """What is needed of each task, made once."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._task = cache(lambda name: make_task(name, lambda: Index([]), database))
        self.columns, self.converters = cache(self._columns), cache(self._converters)

    def _columns(self, task: str) -> tuple[str, ...]:
        layout = layout_of(self._task(task))
        return ("label", ALSO, *component_columns(layout.roles, layout.attributes))

    def _converters(self, task: str) -> list[Converter]:
        """To each other scheme that a table may have been labelled or exported in."""
        found = []
        for row in self._database.query("SELECT id FROM schemes WHERE task = ?", task):
            with suppress(InputError):  # no mapping joins it to the task's own
                found.append(Converter(self._database, self._task(task), target=row["id"]))
        return [converter for converter in found if converter.target != converter.source]


def _instances_meant(connection: sqlite3.Connection, rows: Sequence[Cells]) -> list[list[_Stored]]:
    """For each row, the stored instances that it may be about."""
    select = """SELECT i.id, i.task, i.lemma, s.text, i.start, i."end", s.copy_key
        FROM sentences s JOIN instances i ON i.sentence_id = s.id
        WHERE {} IN (SELECT value FROM json_each(?))"""

    def stored(column: str, values: Iterable[int | None]) -> Iterator[_Stored]:
        found = connection.execute(select.format(column), (json.dumps(list(values)),))
        return map(_Stored._make, found)

    ids = [_number(row, "id") if "marked" in row else None for row in rows]
    by_id = {instance.id: instance for instance in stored("i.id", filter(None, ids))}
    keys = [copy_key(row.get("text", "")) for row in rows]
    by_text = defaultdict(list)
    for instance in stored("s.copy_key", keys):
        by_text[instance.copy_key].append(instance)
    return [
        [by_id[key]]  # a team's sheet is merged by id, whatever became of its text
        if key in by_id and fold(row.get("lemma", "")) == fold(by_id[key].lemma)
        else [instance for instance in by_text[text] if _marks(row, instance)]
        for row, key, text in zip(rows, ids, keys, strict=True)
    ]


def _marks(row: Cells, instance: _Stored) -> bool:
    if _plain(row.get("text", "")) != _plain(instance.text):
        return False
    if (start := _number(row, "start")) is not None:
        return start == instance.start
    form = instance.text[instance.start : instance.end]
    return fold(row.get("lemma", "")) in (fold(instance.lemma), fold(form))


def _is_stored(row: Cells, instance: _Stored, history: Sequence[Annotation], tasks: _Tasks) -> bool:
    """Whether one annotation says all that the row does."""
    said = {column: row[column] for column in tasks.columns(instance.task) if column in row}
    if is_of_disputes(row) and row["label"].casefold() == NONE:
        said = {"label": NONE}  # the components that were filled in for the adjudicator lapse
    if is_of_disputes(row) or not row["label"]:  # here an empty cell is one that is not yet done
        said = {column: cell for column, cell in said.items() if cell}
    if not (said or row.get(ACCEPT)):
        return True
    stored = [_cells(annotation, instance) for annotation in _may_hold(row, history)]
    converted = (c.row(cells) for cells in stored for c in tasks.converters(instance.task))
    return any(_says(cells, said, instance.text) for cells in chain(stored, converted))


def _may_hold(row: Cells, history: Sequence[Annotation]) -> Sequence[Annotation]:
    """Those of the person and the kind that the row is meant for. A colleague's do not count."""
    if is_shipped(row):
        return history
    if not is_of_disputes(row):
        return [a for a in history if a.by_user and row.get("annotator", "") in ("", a.annotator)]
    if name := row.get(ACCEPT, "").casefold():
        theirs = {a.id: a.label for a in history if a.annotator.casefold() == name}
        taken = [a for a in history if a.adjudicates and a.upholds in (None, *theirs)]
        return [a for a in taken if row["label"] or a.label in theirs.values()]
    return [a for a in history if a.adjudicates or not row["label"]]


def _cells(annotation: Annotation, instance: _Stored) -> dict[str, Any]:
    cells = {"lemma": instance.lemma, "label": annotation.label, ALSO: annotation.parts.get(ALSO)}
    return cells | component_cells(components_of(annotation.parts), instance.text)


def _says(stored: Mapping[str, Any], said: Cells, text: str) -> bool:
    """Whether the stored cells mean what those of the row do. A span needs only one of its two."""
    for column, cell in said.items():
        own = stored.get(column) or ""
        if cell == own:
            continue
        if not cell or cell in DASHES:
            twin = column.removesuffix(OFFSETS) if column.endswith(OFFSETS) else column + OFFSETS
            same = not own or bool(said.get(twin))
        elif column.endswith(OFFSETS):
            same = bool(own) and span_of(parse_offsets(cell), text) == parse_offsets(own)
        else:
            same = bool(own) and _WORD.findall(cell.casefold()) == _WORD.findall(own.casefold())
        if not same:
            return False
    return True


def _number(row: Cells, column: str) -> int | None:
    with suppress(InputError):
        return whole_number(row, column)
    return None


def _plain(text: str) -> str:
    return unicodedata.normalize("NFC", one_line(text).strip())
