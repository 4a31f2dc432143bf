"""What the brat and MMAX2 formats share: rows as marked stretches, and files written together."""

import re
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lexmente.domain.components import Span
from lexmente.domain.errors import InputError
from lexmente.formats.component_cells import OFFSETS, offsets_cell, parse_offsets
from lexmente.formats.files import PRIVATE_FOLDER, STANDARD_STREAM, StrPath, replacing
from lexmente.formats.rows import cell_text, one_line
from lexmente.formats.shipped import format_data, read_tsv

DOCUMENT = "instances"  # the name of what is written in a folder
LABEL_CELLS = ("label", "also")
# Our names for the components, by those of Mendes et al. (2016).
_ALIASES = {row["theirs"]: row["ours"] for row in read_tsv(format_data("component-names.tsv"))}


@dataclass(frozen=True, slots=True)
class Layout:
    """What a tool must know to edit a task's annotations."""

    labels: Sequence[str]
    roles: Sequence[str]
    attributes: Mapping[str, Sequence[str]]


@dataclass(frozen=True, slots=True)
class Marked:
    """An instance's trigger, its spans by role, and the rest of its row, without empty cells."""

    trigger: Span
    spans: Mapping[str, Span]
    cells: Mapping[str, str]

    def row(self, text: str, offset: int) -> dict[str, str]:
        """As a row about `text`, which starts at `offset` in the document."""
        start, end = self.trigger[0][0] - offset, self.trigger[-1][1] - offset
        row = {own_name(name): cell for name, cell in self.cells.items()}
        row |= {name: unescaped(row[name]) for name in LABEL_CELLS if name in row}
        for role, span in self.spans.items():
            shifted = tuple((first - offset, last - offset) for first, last in span)
            row[own_name(role) + OFFSETS] = offsets_cell(shifted)
        return row | {"text": text, "start": str(start), "end": str(end)}

    def stretches(self) -> list[tuple[int, int]]:
        return [stretch for span in (self.trigger, *self.spans.values()) for stretch in span]

    def extent(self) -> tuple[int, int]:
        starts, ends = zip(*self.stretches(), strict=True)
        return min(starts), max(ends)


def escaped(label: str, unsafe: str) -> str:
    """Each character that matches `unsafe` becomes its number, as in `expl_x003A_pass`."""
    return re.sub(f"{unsafe}|_(?=x[0-9A-F]{{4}})", lambda found: f"_x{ord(found[0]):04X}_", label)


def unescaped(name: str) -> str:
    return re.sub("_x([0-9A-F]{4,5})_", lambda found: chr(int(found[1], 16)), name)


def own_name(name: str) -> str:
    key = name.strip().lower().replace("-", "_").replace(" ", "_")
    return _ALIASES.get(key, key)


def by_sentence(
    rows: Sequence[Mapping[str, Any]], roles: Sequence[str], unsafe: str
) -> list[tuple[str, list[Marked]]]:
    """Each sentence on one line, with its instances. Their labels are `escaped`."""
    sentences: dict[tuple[Any, str], list[Marked]] = {}
    own = {"text", "start", "end", "provenance", *roles, *(role + OFFSETS for role in roles)}
    for row in rows:
        spans = {role: parse_offsets(row[role + OFFSETS]) for role in roles if row[role + OFFSETS]}
        cells = {
            name: escaped(cell, unsafe) if name in LABEL_CELLS else one_line(cell)
            for name, cell in row.items()
            if name not in own and cell_text(cell)
        }
        marked = Marked(((row["start"], row["end"]),), spans, cells)
        sentences.setdefault((row["corpus"], one_line(row["text"])), []).append(marked)
    return [(text, marks) for (_, text), marks in sentences.items()]


def main_file(output: StrPath | None, suffix: str) -> Path:
    """The file that `output` names or, if it names a folder, the one to write in it."""
    if output is None or str(output) == STANDARD_STREAM:
        raise InputError(f"this format is several files; name a folder or a {suffix} with --output")
    path = Path(output)
    is_file = path.suffix.lower() == suffix and not path.is_dir()
    return path if is_file else path / f"{DOCUMENT}{suffix}"


def write_together(main: Path, own: Mapping[str, str], shared: Mapping[str, str]) -> None:
    """Write files beside `main`, by name, all or none.

    The user named none but `main`, so another file in the way must come from an earlier export.
    """
    for name, text in {**shared, **({} if main.exists() else own)}.items():
        path = main.parent / name
        if path.exists() and (not path.is_file() or path.read_bytes() != text.encode()):
            raise InputError(f"{path}: is in the way; export to another folder")
    if not main.parent.parent.is_dir() or main.parent.is_file():
        raise InputError(f"{main.parent}: cannot be made a folder; name another with --output")
    main.parent.mkdir(PRIVATE_FOLDER, exist_ok=True)
    with ExitStack() as stack:
        for name, text in {**own, **shared}.items():
            stack.enter_context(replacing(main.parent / name)).write_bytes(text.encode())
