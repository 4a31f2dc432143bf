"""Tell what is new in a sheet, so that importing it again never undoes a correction."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from sqlalchemy import Connection

from lexmente.domain.annotations import ALSO, Annotation, Answer, parts_of
from lexmente.domain.instances import text_hash
from lexmente.formats.component_cells import parts_named
from lexmente.formats.file_kinds import kind_by_extension
from lexmente.formats.files import StrPath
from lexmente.formats.marked import Layout
from lexmente.store.annotations import UNKNOWN_SHEET, record_sheet, sheet_history
from lexmente.store.database import driver_of
from lexmente.store.instances import add_annotations
from lexmente.workflows.labelling.labelled_files import LabelledRow

ACCEPT = "accept"  # the column that names whose answer an adjudicator takes


def answer_of(row: LabelledRow, layout: Layout, path: StrPath) -> Answer:
    """A table's row speaks of the parts that it has columns for, and a tool's of all."""
    from_tool = Path(path).is_dir() or kind_by_extension(path) in ("brat", "mmax2")
    columns = (ALSO, *layout.roles, *layout.attributes) if from_tool else row.cells
    named = parts_named(columns, layout.roles, layout.attributes)
    given = parts_of(row.instance.also, row.instance.components)
    return Answer(row.instance.label, {**dict.fromkeys(named), **given})


def is_of_disputes(cells: Mapping[str, str]) -> bool:
    return "marked" in cells and "labels" in cells


def is_shipped(cells: Mapping[str, str]) -> bool:
    """Whether the row may hold a label of ours. An export to a tool keeps only its id."""
    if "provenance" in cells:
        return cells["provenance"].strip() != "user"
    return "id" in cells and "corpus" in cells


class SheetImport:
    """One import of a sheet, inside the caller's transaction. Ask `is_new` of each row."""

    def __init__(
        self, connection: Connection, path: StrPath, instances: Iterable[int], *, force: bool
    ) -> None:
        self._connection, self._force = connection, force
        on_disk = Path(path).is_file() or Path(path).is_dir()  # a pipe has no name to know it by
        self._name = text_hash(ascii(str(Path(path).resolve()))) if on_disk else UNKNOWN_SHEET
        self._ranks = sheet_history(driver_of(connection), self._name, instances)
        self._new: list[dict[str, Any]] = []
        self._restated: list[int] = []
        self.outdated = 0

    def is_new(
        self, answer: Answer, standing: Iterable[Annotation | None], past: Sequence[Annotation]
    ) -> bool:
        """False if it restates what stands, or what this sheet stated among the `past` ones.

        Under its own name a sheet is compared with its last import alone, so that a cell can be
        changed back on purpose.
        """
        same = next((a for a in standing if a and answer.restates(a)), None)
        if same is None and not self._force:
            stated = [a for a in past if a.id in self._ranks]
            last = max((self._ranks[a.id] for a in stated), default=0)
            same = next(
                (a for a in stated if self._ranks[a.id] == last and answer.restates(a)), None
            )
            self.outdated += same is not None
        if same is not None:
            self._restated.append(same.id)
        return same is None

    def add(self, annotation: dict[str, Any]) -> None:
        self._new.append(annotation)

    def store(self) -> int:
        """Store the rows that were added, and return how many they are."""
        added = add_annotations(self._connection, self._new)
        record_sheet(driver_of(self._connection), self._name, [*self._restated, *added])
        return len(added)
