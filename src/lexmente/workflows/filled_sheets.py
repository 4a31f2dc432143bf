"""Tell whether a file is a sheet that someone has filled in, and whether their work is stored."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from lexmente.domain.components import ORIGINAL
from lexmente.domain.errors import InputError
from lexmente.formats import brat, mmax2
from lexmente.formats.component_cells import component_columns
from lexmente.formats.file_kinds import kind_by_extension
from lexmente.formats.rows import cell_text
from lexmente.formats.sheets import table_rows
from lexmente.workflows.entries.editing import has_unstored_edits
from lexmente.workflows.labelling.instance_exports import EXPORT_COLUMNS
from lexmente.workflows.labelling.labelled_files import layout_of
from lexmente.workflows.labelling.sheet_imports import ACCEPT
from lexmente.workflows.labelling.team_sheets import DISPUTE_COLUMNS
from lexmente.workflows.labelling.unstored import has_unstored_labels
from lexmente.workflows.schemes.conversion import NOTE
from lexmente.workflows.workspace import Workspace

_LARGEST_SHEET = 50_000_000  # bytes; nobody fills in more
_OF_RESULTS = {"method", "query"}  # only tables of results have these columns
_OF_LABELS = {*EXPORT_COLUMNS, *DISPUTE_COLUMNS, "answers", "differ", ACCEPT, ORIGINAL, NOTE}


def holds_unstored_work(path: Path, open_lexicon: Callable[[], Workspace]) -> bool | None:
    """None if it is no sheet of labels or entries."""
    if kind_by_extension(path) in ("brat", "mmax2"):
        return _tool_has_unstored_work(path, open_lexicon())
    problems: list[tuple[int, str]] = []
    rows = _rows(path, problems) if path.stat().st_size <= _LARGEST_SHEET else []
    filled = {column for row in rows for column, cell in row.items() if cell.strip()}
    if filled & _OF_RESULTS or not filled & {"text", "marked", "lemma"}:
        return None
    lexicon = open_lexicon()
    if not filled & {"text", "marked"}:
        return bool(problems) or has_unstored_edits(lexicon.database, rows)
    layout = layout_of(lexicon.task("modality"))
    notes = filled - _OF_LABELS - set(component_columns(layout.roles, layout.attributes))
    return bool(problems or notes) or has_unstored_labels(lexicon.database, rows)


def _tool_has_unstored_work(path: Path, lexicon: Workspace) -> bool:
    read = brat.read_brat if kind_by_extension(path) == "brat" else mmax2.read_mmax2
    try:
        rows = [row for _, row in read(path, layout_of(lexicon.task("modality")).roles)]
    except InputError:
        return True
    return has_unstored_labels(lexicon.database, rows)


def _rows(path: Path, problems: list[tuple[int, str]]) -> list[dict[str, str]]:
    for encoding in ("utf-8", "utf-16", "latin-1"):  # however a spreadsheet saved it
        with suppress(InputError):
            rows = table_rows(path, ("label",), encoding, problems)
            return [{name: cell_text(cell) for name, cell in row.items()} for _, row in rows]
    return []
