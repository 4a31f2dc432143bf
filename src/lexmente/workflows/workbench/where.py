"""Check filters on the fields of the stored documents. A value that none has is refused."""

import re
from collections.abc import Iterable
from difflib import get_close_matches

from lexmente.domain.errors import InputError, unknown_name
from lexmente.domain.selections import Values
from lexmente.formats.rows import one_line
from lexmente.formats.sheets import column_name
from lexmente.store.corpora import OWN_FIELDS, field_values, metadata_fields
from lexmente.store.database import Database
from lexmente.store.subcorpora import FieldFilter, any_passes
from lexmente.workflows.workbench.metadata import as_value

_MOST_VALUES = 400
_VALUES_SHOWN = 8
_RANGE = re.compile(r"(\d{1,9})\s*\.\.\s*(\d{1,9})")
_MEANT_AS_RANGE = re.compile(r"\d{4}\D{1,5}\d{4}|.*\.\..*|[<>].*")


def field_name(database: Database, given: str) -> str:
    name, known = one_line(column_name(given)), [*OWN_FIELDS, *metadata_fields(database, most=0)]
    if name not in known:
        raise unknown_name("field", name, known)
    return name


def as_values(values: Values) -> list[str]:
    """One value or several, written as the stored ones are."""
    if isinstance(values, str) or not isinstance(values, Iterable):
        return [as_value(values)]
    return list(map(as_value, values))


def field_filter(database: Database, field: str, values: Values) -> FieldFilter:
    """An empty value asks for the documents that lack the field."""
    name, texts = field_name(database, field), as_values(values)
    if not 0 < len(texts) <= _MOST_VALUES:
        raise InputError(f"the field {name} has {len(texts)} values; give 1 to {_MOST_VALUES}")
    spellings, ranges = list[str](), list[tuple[int, int]]()
    for given in filter(None, texts):
        if ends := _RANGE.fullmatch(given):
            one = FieldFilter(name, ranges=[(int(ends[1]), int(ends[2]))])
        else:  # SQLite knows the cases of ASCII letters only
            stored = [] if given.isascii() else field_values(database, name)
            one = FieldFilter(name, [given, *(s for s in stored if s.lower() == given.lower())])
        if not any_passes(database, one):
            remedy = _remedy(given, field_values(database, name))
            raise InputError(f"no document has {name}={given}; {remedy}")
        spellings += one.values
        ranges += one.ranges
    return FieldFilter(name, spellings, ranges, or_missing="" in texts)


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
