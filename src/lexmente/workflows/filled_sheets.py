"""Tell whether a file is a sheet that someone has filled in, and whether their work is stored."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from lexmente.domain.errors import InputError
from lexmente.formats.rows import cell_text
from lexmente.formats.sheets import table_rows
from lexmente.workflows.entries.editing import has_unstored_edits
from lexmente.workflows.labelling.team_sheets import has_unstored_labels

if TYPE_CHECKING:
    from lexmente.workflows.lexicon import Lexicon

_LARGEST_SHEET = 50_000_000  # bytes; nobody fills in more
_OF_RESULTS = {"method", "query"}  # only tables of results have these columns


def holds_unstored_work(path: Path, open_lexicon: Callable[[], "Lexicon"]) -> bool | None:
    """None if it is no sheet of labels or entries."""
    problems: list[tuple[int, str]] = []
    rows = _rows(path, problems) if path.stat().st_size <= _LARGEST_SHEET else []
    columns = {column for row in rows for column in row}
    if columns & _OF_RESULTS or not columns & {"text", "lemma"}:
        return None
    is_unstored = has_unstored_labels if columns & {"text", "marked"} else has_unstored_edits
    return bool(problems) or is_unstored(open_lexicon().database, rows)


def _rows(path: Path, problems: list[tuple[int, str]]) -> list[dict[str, str]]:
    for encoding in ("utf-8", "utf-16", "latin-1"):  # however a spreadsheet saved it
        with suppress(InputError):
            rows = table_rows(path, ("label",), encoding, problems)
            return [{name: cell_text(cell) for name, cell in row.items()} for _, row in rows]
    return []
