"""Draw a table of frequencies: as lines along a field of numbers or dates, or else as bars."""

from collections.abc import Iterable
from typing import Any

import pandas as pd

from lexmente.domain.errors import InputError
from lexmente.formats.charts import draw_bars, draw_lines
from lexmente.formats.files import StrPath

_MOST_CLUSTERS, _MOST_COLOURS = 60, 15
_FEWEST_POSITIONS = 3  # two numbers are compared as well with bars
_AXIS = "per million words, with 95% intervals"


def group_name(values: Iterable[str]) -> str:
    return ", ".join(value or "(none)" for value in values)


def leading_units(table: pd.DataFrame, top: int) -> list[str]:
    """Up to `top` labels or lemmas: the first of each group, then the second of each, and so on."""
    ranked = table.assign(Rank=table.groupby(table.attrs["by"]).cumcount())
    ranked = ranked.sort_values(["Rank", "tokens"], ascending=[True, False])
    used = ranked[ranked["tokens"] > 0]
    return list((used if len(used) else ranked)[table.attrs["per"]].drop_duplicates().head(top))


def draw_frequencies(
    table: pd.DataFrame, path: StrPath, kind: str | None = None, top: int | None = None
) -> None:
    """Draw a whole `frequency_table`, or with `top` only its `leading_units`."""
    if table.empty:
        raise InputError("nothing was found, so there is nothing to draw; drop a filter")
    fields, per, first = table.attrs["by"], table.attrs["per"], table.iloc[0]
    title = [f"Frequency by {' and '.join(fields)}"]
    if first["selection"]:
        title.append(f"Selection: {first['selection']}")
    if top and per != "total" and (units := table[per].nunique()) > top:
        table = table[table[per].isin(leading_units(table, top))]
        title[0] += f": {table[per].nunique()} of {units} {per}s"
    title.append(f"Counted: {', '.join(dict.fromkeys('+'.join(table['kind']).split('+')))}")
    if first["labelled_by"]:
        title[-1] += f". Labelled by {first['labelled_by']}"
    everything = "selected uses" if first["selection"] else "all targets"
    table = table.assign(Unit=everything if per == "total" else table[per])  # no field has capitals

    for field in fields:
        others = [each for each in fields if each != field]
        named = others if others and table["Unit"].nunique() == 1 else ["Unit", *others]
        table = table.assign(Line=list(map(group_name, table[named].to_numpy())))
        if table["Line"].nunique() <= _MOST_COLOURS and (positions := _positions(table[field])):
            placed = table[field].isin(positions)
            if words := table[~placed].drop_duplicates(fields)["words"].sum():
                title.append(f"Not shown: {words:,} words with no {field} on this axis")
            places, series, intervals = _series(table[placed], field, "Line")
            along = [positions[place] for place in places]
            draw_lines(path, along, series, "\n".join(title), field, _AXIS, kind, intervals)
            return
    table = table.assign(Group=list(map(group_name, table[fields].to_numpy())))
    clusters, colours = "Unit", "Group"
    if table["Unit"].nunique() == 1 or table["Group"].nunique() > _MOST_COLOURS:
        clusters, colours = colours, clusters
    if table[clusters].nunique() > _MOST_CLUSTERS:
        raise InputError(
            f"a chart shows up to {_MOST_CLUSTERS} clusters of bars; change --top, --label or --by"
        )
    places, series, intervals = _series(table, clusters, colours)
    draw_bars(path, places, series, "\n".join(title), _AXIS, kind, intervals)


def _positions(column: "pd.Series[str]") -> dict[str, Any]:
    """The number or date that each value stands for; empty unless most values have their own."""
    values = pd.Series(column.unique(), index=column.unique())
    numbers = pd.to_numeric(values, errors="coerce")
    dates = pd.to_datetime(values, format="ISO8601", errors="coerce", utc=True)
    read = (dates if dates.count() > numbers.count() else numbers).dropna()
    is_axis = read.is_unique and len(read) >= max(_FEWEST_POSITIONS, len(values) / 2)
    return dict(zip(read.index, read, strict=True)) if is_axis else {}


def _series(
    table: pd.DataFrame, along: str, colours: str
) -> tuple[list[str], dict[str, list[float]], dict[str, list[tuple[float, float]]]]:
    """The values of the column `along`, and for each of `colours` its rates and intervals there."""
    if table[colours].nunique() > _MOST_COLOURS:
        raise InputError(
            f"a chart shows up to {_MOST_COLOURS} colours; change --top, --label or --by"
        )
    places = list(dict.fromkeys(table[along]))
    series, intervals = {}, {}
    for name, rows in table.groupby(colours, sort=False):
        figures = rows.set_index(along).reindex(places)
        series[str(name)] = list(figures["per_million"])
        intervals[str(name)] = list(zip(figures["low"], figures["high"], strict=True))
    return places, series, intervals
