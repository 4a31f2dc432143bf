"""Write documents' metadata in one way, whichever program saved it."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from datetime import date
from functools import cache
from typing import Any
from unicodedata import normalize

from lexmente.formats.notices import notify
from lexmente.formats.rows import one_line
from lexmente.formats.sheets import column_name
from lexmente.formats.shipped import portuguese_table

Metadata = dict[str, str]

_WHOLE_WITH_POINT = re.compile(r"^(\d{3,})\.0$")  # a year, as pandas writes a column with gaps
_MIDNIGHT = r"(?:[ T]0?0:00(?::00(?:\.0+)?)?(?:Z|\+00:?00)?)?"
_YEAR_FIRST = re.compile(rf"(\d{{4}})([-/.])(\d\d?)\2(\d\d?){_MIDNIGHT}")
_YEAR_LAST = re.compile(rf"(\d\d?)([-/.])(\d\d?)\2(\d{{4}}){_MIDNIGHT}")
_MONTH, _DAY = r"(?P<month>[^\W\d]{3,9})\.?", r"(?P<day>\d\d?)º?"
_DAY_AND_NAME = re.compile(rf"{_DAY}(?: de |[-/ ]){_MONTH}(?: de |[-/ ])(?P<year>\d{{4}})")
_NAME_AND_DAY = re.compile(rf"{_MONTH} {_DAY}, (?P<year>\d{{4}})")


def as_value(value: Any) -> str:
    """A field's value as it is stored, and as a filter must give it; empty if it is missing."""
    if isinstance(value, float) and math.isnan(value):
        return ""
    return normalize("NFC", _WHOLE_WITH_POINT.sub(r"\1", one_line(value).strip()))


def as_metadata(fields: Mapping[str, Any]) -> Metadata:
    """Names in lower case and values as text, so that every kind of file gives the same."""
    texts = {
        one_line(column_name(name)).replace('"', "").replace("\\", ""): as_value(value)
        for name, value in fields.items()
    }
    return {name: text for name, text in texts.items() if name and text}


def unify_dates(described: Iterable[Metadata]) -> None:
    """Rewrite the dates of some documents as 2020-03-01.

    01/03/2020 is rewritten only if its field's other values show whether days or months come first.
    """
    year_last: dict[str, list[tuple[Metadata, tuple[str | None, ...]]]] = defaultdict(list)
    for metadata in described:
        for name, text in metadata.items():
            if found := _YEAR_FIRST.fullmatch(text):
                metadata[name] = _iso(found[1], found[3], found[4]) or text
            elif found := _DAY_AND_NAME.fullmatch(text) or _NAME_AND_DAY.fullmatch(text):
                month = _months().get(found["month"].lower(), 0)
                metadata[name] = _iso(found["year"], month, found["day"]) or text
            elif found := _YEAR_LAST.fullmatch(text):
                readings = _iso(found[4], found[3], found[1]), _iso(found[4], found[1], found[3])
                year_last[name] += [(metadata, readings)] * any(readings)
    for name, dates in year_last.items():
        orders = {tuple(order) for order in zip(*(pair for _, pair in dates), strict=True)}
        possible = [order for order in orders if all(order)]
        if len(possible) == 1:
            for (metadata, _), day in zip(dates, possible[0], strict=True):
                metadata[name] = day
        elif dates:
            notify(
                f"The field {name} is kept as written: its dates, such as {dates[0][0][name]}, do "
                "not show whether the day or the month comes first. Write them as 2020-03-01."
            )


def _iso(year: str, month: str | int, day: str) -> str | None:
    try:
        return date(int(year), int(month), int(day)).isoformat()
    except ValueError:
        return None


@cache
def _months() -> dict[str, int]:
    """Month numbers by their Portuguese and English names, whole or in three letters."""
    return {
        name: int(row["number"])
        for row in portuguese_table("months")
        for whole in (row["portuguese"], row["english"])
        for name in (whole, whole[:3])
    }
