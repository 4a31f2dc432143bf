"""An annotation's components as the cells of a row.

An attribute has a column of its name. A span has two: `target` with its words, for people, and
`target_spans` with its offsets, such as `0..3 9..20`. A lone dash says that there is none.
"""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress

from lexmente.domain.annotations import ALSO, Part, Parts, components_of
from lexmente.domain.components import GAP, ORIGINAL, Components, Span, span_of, span_text
from lexmente.domain.errors import InputError, spelt_as_known

OFFSETS = "_spans"
DASHES = ("-", "\u2013", "\u2014")
_PAIRS = re.compile(r"[\[(\s]*+(?:\d{1,9}\W++\d{1,9}\b\W*+|(?!))++")
_GAPS = re.compile(f"{GAP}|@")  # the second is how Mendes et al. (2016) print a gap


def component_columns(roles: Sequence[str], attributes: Iterable[str]) -> tuple[str, ...]:
    return (*attributes, *roles, *(role + OFFSETS for role in roles))


def component_cells(components: Components, text: str) -> dict[str, str | None]:
    """A cell for each attribute and two for each span; absent ones have none."""
    cells: dict[str, str | None] = dict(components.attributes)
    for role, span in components.spans.items():
        cells[role] = components.words(role, text)
        cells[role + OFFSETS] = offsets_cell(span)
    return cells


def editable_cells(parts: Parts, text: str) -> dict[str, str | None]:
    """Cells for a person to change: a span has offsets only where its words leave it in doubt."""
    components = components_of(parts)
    cells = component_cells(components, text)
    for role, span in components.spans.items():
        with suppress(InputError):
            if _span_reading(role, span_text(span, text), text) == span:
                del cells[role + OFFSETS]
    return cells | ({ALSO: str(parts[ALSO])} if ALSO in parts else {})


def part_text(part: Part, text: str) -> str:
    return part if isinstance(part, str) else span_text(part, text)


def parts_named(
    columns: Collection[str], roles: Sequence[str], attributes: Iterable[str]
) -> list[str]:
    """The names of the parts of an annotation that these columns hold."""
    return [name for name in (ALSO, *attributes) if name in columns] + [
        role for role in roles if role in columns or role + OFFSETS in columns
    ]


def offsets_cell(span: Span) -> str:
    return " ".join([f"{start}..{end}" for start, end in span])


def parse_offsets(cell: str) -> Span:
    """Pairs of whole numbers, with any marks between them; none if the cell is anything else."""
    numbers = map(int, re.findall(r"\d+", cell) if _PAIRS.fullmatch(cell) else ())
    return tuple(zip(numbers, numbers, strict=True))


def read_component_cells(
    cells: Mapping[str, str],
    text: str,
    roles: Sequence[str],
    attributes: Mapping[str, Sequence[str]],
) -> Components:
    """A span is given by its offsets or by its words; where both are, they must agree."""
    values = {
        name: spelt_as_known(name, [cell], allowed)[0]
        for name, allowed in attributes.items()
        if (cell := _filled(cells, name))
    }
    if original := cells.get(ORIGINAL, "").strip():
        values[ORIGINAL] = original
    spans = {}
    for role in roles:
        words, offsets = (_filled(cells, column) for column in (role, role + OFFSETS))
        if offsets:
            spans[role] = _span_at(role, offsets, words, text)
        elif words:
            spans[role] = _span_reading(role, words, text)
    return Components(values, spans)


def _filled(cells: Mapping[str, str], column: str) -> str:
    cell = cells.get(column, "").strip()
    return "" if cell in DASHES else cell


def _span_at(role: str, offsets: str, words: str, text: str) -> Span:
    stretches = parse_offsets(offsets)
    if not stretches or not all(
        end <= len(text) and text[start:end].strip() for start, end in stretches
    ):
        raise InputError(
            f"{role}{OFFSETS} is {offsets[:40]!r}; give stretches of the text, such as 0..3 9..20"
        )
    span = span_of(stretches, text)
    marked = " ".join(text[start:end] for start, end in span)
    if words and re.findall(r"\w+", marked) != re.findall(r"\w+", words):
        raise InputError(f"{role}{OFFSETS} mark {marked[:40]!r}, not the {role}; empty one cell")
    return span


def _span_reading(role: str, words: str, text: str) -> Span:
    """The one place where the text has these words, with anything in their gaps."""
    stretches: list[tuple[int, int]] = []
    for part in [words] if words in text else _GAPS.split(words):
        pattern = re.compile(r"(?<!\w)" + r"\s+".join(map(re.escape, part.split())) + r"(?!\w)")
        found = list(pattern.finditer(text, stretches[-1][1] if stretches else 0))
        if len(found) != 1 or not part.strip():
            cause = "holds it more than once" if found else "does not hold it"
            raise InputError(f"{role} {part[:40]!r}: the text {cause}; give {role}{OFFSETS}")
        stretches.append(found[0].span())
    return span_of(stretches, text)
