"""The fields of the stored documents, and filters on them. A value that none has is refused."""

import re
import sqlite3
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from difflib import get_close_matches
from typing import Any

from lexmente.domain.errors import InputError, unknown_name
from lexmente.formats.rows import one_line
from lexmente.formats.sheets import column_name
from lexmente.store.database import Database

Values = str | int | Sequence[str | int]

# Every document has these, beside its metadata.
OWN_FIELDS = {"corpus": "(SELECT name FROM corpora WHERE id = d.corpus_id)", "document": "d.name"}

_MOST_VALUES = 400
_VALUES_SHOWN = 8
_RANGE = re.compile(r"(\d{1,9})\s*\.\.\s*(\d{1,9})")
_MEANT_AS_RANGE = re.compile(r"\d{4}\D{1,5}\d{4}|.*\.\..*|[<>].*")


def field_name(database: Database, given: str) -> str:
    name = one_line(column_name(given))
    used = "SELECT 1 FROM document_fields WHERE name = ? LIMIT 1"
    if name not in OWN_FIELDS and not database.query(used, name):
        raise unknown_name("field", name, [*OWN_FIELDS, *metadata_fields(database)])
    return name


def documents_with(
    name: str, values: Values, bind: Callable[[Any], str], rows: Callable[[str], Iterator[Any]]
) -> str:
    """A query for the ids of the documents that have one of the values.

    `bind` gives the placeholder of a parameter, and `rows` runs a query that uses those.
    """
    listed = [values] if isinstance(values, str | int) else values
    if not 0 < len(listed) <= _MOST_VALUES:
        raise InputError(f"the field {name} has {len(listed)} values; give 1 to {_MOST_VALUES}")
    value = OWN_FIELDS.get(name, "value")
    key, table = "d.id", "documents d WHERE d.corpus_id IN (SELECT corpus_id FROM corpus_tasks)"
    if name not in OWN_FIELDS:
        key, table = "document_id", f"document_fields WHERE name = {bind(name)}"
    source = f"SELECT {key} FROM {table}"

    def stored() -> list[str]:
        return [text for (text,) in rows(f"SELECT DISTINCT {value} FROM {table} ORDER BY 1")]

    queries = []
    for given in map(_as_stored, listed):
        if not given:
            queries.append(f"SELECT id FROM documents WHERE id NOT IN ({source})")
            continue
        if ends := _RANGE.fullmatch(given):
            number = f"{value} GLOB '[0-9]*' AND CAST({value} AS INT)"  # s.d. is not 0
            queries.append(f"{source} AND {number} BETWEEN {ends[1]} AND {ends[2]}")
        else:
            spellings = {given}
            if not given.isascii():  # SQLite knows no other letters' cases
                spellings |= {text for text in stored() if text.lower() == given.lower()}
            marks = ", ".join(map(bind, spellings))
            queries.append(f"{source} AND {value} COLLATE NOCASE IN ({marks})")
        if not list(rows(f"{queries[-1]} LIMIT 1")):
            raise InputError(f"no document has {name}={given}; {_remedy(given, stored())}")
    return " UNION ALL ".join(queries)


def metadata_fields(database: Database, most: int = 50) -> dict[str, list[str]]:
    """Each metadata field with its sorted values; with none if it has more than `most`."""
    found = {}
    with database.reading() as connection:
        name = ""
        while name := _next(connection, "name FROM document_fields WHERE name > ?", name):
            values = [""]
            later = "value FROM document_fields WHERE name = ? AND value > ?"
            while len(values) <= most + 1 and (value := _next(connection, later, name, values[-1])):
                values.append(value)
            found[name] = values[1:] if len(values) <= most + 1 else []
    return found


def _remedy(given: str, stored: list[str]) -> str:
    if not stored:
        return "add a corpus with `lexmente corpus add`"
    if _MEANT_AS_RANGE.fullmatch(given):
        return (
            "a range is two whole numbers, the lower first, as in 2015..2017, and the values run "
            f"from {stored[0]} to {stored[-1]}"
        )
    if len(stored) <= _VALUES_SHOWN:
        return f"choose from {', '.join(stored)}"
    near = get_close_matches(given, stored[:10_000], _VALUES_SHOWN, cutoff=0)
    return f"the nearest of its {len(stored):,} values are {', '.join(near)}"


def _next(connection: sqlite3.Connection, query: str, *parameters: str) -> str:
    """The first value in the index's order, or none. Stepping so skips the repeats."""
    row = connection.execute(f"SELECT {query} ORDER BY 1 LIMIT 1", parameters).fetchone()
    return row[0] if row else ""


def _as_stored(value: str | int) -> str:
    return unicodedata.normalize("NFC", one_line(value).strip())
