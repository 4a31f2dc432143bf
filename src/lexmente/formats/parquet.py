"""Write rows as Parquet, a group of rows at a time."""

from collections.abc import Iterator, Sequence
from typing import Any

from lexmente.domain.errors import InputError, MissingExtraError
from lexmente.domain.grouping import batches
from lexmente.formats.files import StrPath, replacing

_GROUP = 20_000  # rows; the first group settles each column's type
_GROUP_TEXT = 10_000_000  # characters, so that long sentences do not fill the memory
# A column with no value is text, except these: so a file with no hit joins those that have some.
_TYPES = {"start": "int64", "end": "int64", "confidence": "double", "reduced": "bool"}


def write_parquet(path: StrPath, header: Sequence[str], rows: Iterator[Sequence[Any]]) -> None:
    try:
        import pyarrow as pa
        from pyarrow.parquet import ParquetWriter
    except ImportError:
        raise MissingExtraError("Writing Parquet", "cluster") from None

    def table(group: list[Sequence[Any]], schema: Any = None) -> Any:
        found = pa.table({name: [row[place] for row in group] for place, name in enumerate(header)})
        return found.cast(schema) if schema else found

    def typed(field: Any) -> Any:
        usual = pa.type_for_alias(_TYPES.get(field.name, "string"))
        return field.with_type(usual) if field.type == pa.null() else field

    groups = batches(rows, _size, _GROUP_TEXT)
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
