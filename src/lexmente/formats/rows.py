"""Write rows as a plain table, TSV, CSV, JSON, JSONL, Markdown, LaTeX, XLSX or Parquet."""

import csv
import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import Any, TextIO

from lexmente.domain.errors import InputError, MissingExtraError, unknown_name
from lexmente.domain.grouping import batches
from lexmente.formats.cells import guard, guard_runnable, shown_width
from lexmente.formats.files import STANDARD_STREAM, StrPath, extension, open_output, replacing
from lexmente.formats.terminal import escape_controls

Row = Mapping[str, Any]
Cells = Iterator[list[Any]]

FORMATS = ("table", "tsv", "csv", "json", "jsonl", "markdown", "latex", "xlsx", "parquet")
NESTED_FORMATS = ("json", "jsonl")
_OTHER_EXTENSIONS = {"txt": "table", "md": "markdown", "tex": "latex", "ndjson": "jsonl"}
_BY_EXTENSION = {name: name for name in FORMATS} | _OTHER_EXTENSIONS
ROW_NAMES = _BY_EXTENSION.keys() - {"txt"}  # the formats and extensions that can only mean rows
_LOOK_AHEAD = 1000  # rows read to settle the columns and their widths
_WIDEST_COLUMN = 60
_GROUP = 20_000  # Parquet rows written at a time; the first group settles each column's type
_GROUP_TEXT = 10_000_000  # characters, so that long sentences do not fill the memory
# An empty Parquet column is text, except these, so that a file with no hit can join the others.
_TYPES = {"start": "int64", "end": "int64", "confidence": "double", "reduced": "bool"}
_NUMBERS = (int, float)
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029]")
_FORMULA_SIGN = re.compile("\t['=+@-]")
_MARKDOWN_SPECIALS = re.compile(r"[\\`*_\[\]<>|&~$]")
_encode_json = json.JSONEncoder(ensure_ascii=False, default=str).encode


def pick_format(name: str | None, output: StrPath | None, default: str = "table") -> str:
    """The format that was named, else the one of the output's extension, else `default`."""
    if name is not None:
        if name not in FORMATS:
            raise unknown_name("format", name, FORMATS)
        return name
    if output is None or not extension(output):
        return default
    if extension(output) not in _BY_EXTENSION:
        raise InputError(f"{output}: no format has this extension; name one with --format")
    return _BY_EXTENSION[extension(output)]


def write_rows(
    rows: Iterable[Row],
    format_name: str | None = None,
    output: StrPath | None = None,
    columns: Sequence[str] = (),
    default: str = "table",
) -> None:
    """Write `rows`. `columns` come first, and make the header even when there is no row."""
    chosen = pick_format(format_name, output, default)
    if chosen in NESTED_FORMATS:
        with open_output(output) as stream:
            if chosen == "json":
                _write_json(rows, stream)
            else:
                stream.writelines(_to_json(row) + "\n" for row in rows)
        return
    header, cells = _tabulate(iter(rows), columns)
    is_file = output is not None and str(output) != STANDARD_STREAM
    if chosen in _TEXT_WRITERS:
        with open_output(output) as stream:
            if chosen == "csv" and is_file:
                stream.write("\ufeff")  # without it, Excel misreads every accent
            _TEXT_WRITERS[chosen](header, cells, stream)
    elif output and is_file:
        (_write_xlsx if chosen == "xlsx" else _write_parquet)(header, cells, output)
    else:
        raise InputError(f"{chosen} needs a file; name one with --output")


def cell_text(value: Any) -> str:
    if isinstance(value, str):
        return value
    if value is None:
        return ""
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, _NUMBERS):  # before the slow test for a mapping
        return str(value)
    if isinstance(value, Mapping):
        return "; ".join(f"{key}={cell_text(item)}" for key, item in value.items())
    if isinstance(value, list | tuple):
        return "; ".join(map(cell_text, value))
    return str(value)


def _is_number(value: Any) -> bool:
    return isinstance(value, _NUMBERS) and not isinstance(value, bool)


def _tabulate(rows: Iterator[Row], columns: Sequence[str]) -> tuple[list[str], Cells]:
    first = list(islice(rows, _LOOK_AHEAD))
    header = dict.fromkeys(chain(columns, *first))

    def cells() -> Cells:
        for row in chain(first, rows):
            whole = {**header, **row}
            if len(whole) > len(header):
                late = min(row.keys() - header.keys())
                raise InputError(
                    f"the key {late!r} first appears after {_LOOK_AHEAD} rows, too late for a "
                    "header; use --format jsonl"
                )
            yield list(whole.values())

    return list(header), cells()


def one_line(value: Any) -> str:
    """The text with a space for each control character, so that offsets still hold."""
    text = cell_text(value)
    return text if text.isprintable() else _CONTROLS.sub(" ", text)


def _to_json(value: Any) -> str:
    """JSON with every control character escaped, also those that JSON itself allows."""
    return escape_controls(_encode_json(value))


def _write_json(rows: Iterable[Row], stream: TextIO) -> None:
    stream.write("[")
    for number, row in enumerate(rows):
        stream.write((",\n" if number else "\n") + _to_json(row))
    stream.write("\n]\n")


def _write_table(header: list[str], cells: Cells, stream: TextIO) -> None:
    lines = ([one_line(value) for value in row] for row in chain([header], cells))
    first = list(islice(lines, _LOOK_AHEAD))
    widths = [
        min(max(map(shown_width, column)), _WIDEST_COLUMN) for column in zip(*first, strict=True)
    ]
    first.insert(1, ["-" * width for width in widths])
    for line in chain(first, lines):
        padded = (c + " " * (w - shown_width(c)) for c, w in zip(line, widths, strict=True))
        stream.write("  ".join(padded).rstrip() + "\n")


def _write_tsv(header: list[str], cells: Cells, stream: TextIO) -> None:
    for row in chain([header], cells):
        texts = [value if type(value) is str else cell_text(value) for value in row]
        line = "\t".join(texts)
        if not "".join(texts).isprintable():
            line = "\t".join(texts := list(map(one_line, texts)))
        if _FORMULA_SIGN.search("\t" + line):
            line = "\t".join(map(guard_runnable, texts))
        stream.write(line + "\n")


def _write_csv(header: list[str], cells: Cells, stream: TextIO) -> None:
    csv.writer(stream).writerows(
        [value if _is_number(value) else guard(cell_text(value)) for value in row]
        for row in chain([header], cells)
    )


def _write_markdown(header: list[str], cells: Cells, stream: TextIO) -> None:
    for row in chain([header, ["---"] * len(header)], cells):
        escaped = (_MARKDOWN_SPECIALS.sub(r"\\\g<0>", one_line(value)) for value in row)
        stream.write(f"| {' | '.join(escaped)} |\n")


def _write_latex(header: list[str], cells: Cells, stream: TextIO) -> None:
    from lexmente.formats.latex import write_latex

    write_latex(list(map(one_line, header)), [list(map(one_line, row)) for row in cells], stream)


def _write_xlsx(header: list[str], cells: Cells, path: StrPath) -> None:
    from lexmente.formats.xlsx import write_workbook

    typed = ([v if _is_number(v) else cell_text(v) for v in row] for row in cells)
    write_workbook(path, header, typed)


def _write_parquet(header: list[str], cells: Cells, path: StrPath) -> None:
    try:
        import pyarrow as pa
        from pyarrow.parquet import ParquetWriter
    except ImportError:
        raise MissingExtraError("Writing Parquet", "cluster") from None

    def table(group: list[list[Any]], schema: Any = None) -> Any:
        found = pa.table({name: [row[place] for row in group] for place, name in enumerate(header)})
        return found.cast(schema) if schema else found

    def typed(field: Any) -> Any:
        usual = pa.type_for_alias(_TYPES.get(field.name, "string"))
        return field.with_type(usual) if field.type == pa.null() else field

    nested = (list, tuple, dict)
    flat = ([_to_json(v) if isinstance(v, nested) else v for v in row] for row in cells)
    groups = batches(flat, _size, _GROUP_TEXT)
    try:
        first = table(next(groups, []))
        schema = pa.schema(map(typed, first.schema))
        with replacing(path) as draft, ParquetWriter(draft, schema) as writer:
            writer.write_table(first.cast(schema))
            for group in groups:
                writer.write_table(table(group, schema))
    except (pa.ArrowInvalid, pa.ArrowTypeError, NotImplementedError, OverflowError) as error:
        raise InputError(f"{path}: a column mixes types ({error}); write JSONL instead") from None


def _size(row: Sequence[Any]) -> int:
    return max(sum([len(value) for value in row if type(value) is str]), _GROUP_TEXT // _GROUP)


_TEXT_WRITERS = {
    "table": _write_table,
    "tsv": _write_tsv,
    "csv": _write_csv,
    "markdown": _write_markdown,
    "latex": _write_latex,
}
