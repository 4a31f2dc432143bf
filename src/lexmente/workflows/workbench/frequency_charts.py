"""Draw a table of frequencies: as lines along a field of numbers, such as years, or as bars."""

from collections.abc import Iterable

import pandas as pd

from lexmente.domain.errors import InputError
from lexmente.formats.charts import draw_bars, draw_lines
from lexmente.formats.files import StrPath

_MOST_CLUSTERS, _MOST_COLOURS = 60, 15
_FEWEST_POSITIONS = 3  # two numbers are compared as well with bars
_AXIS = "per million words, with 95% intervals"


def group_name(values: Iterable[str]) -> str:
    return ", ".join(value or "(none)" for value in values)


def draw_frequencies(
    table: pd.DataFrame, path: StrPath, kind: str | None = None, top: int | None = None
) -> None:
    """It takes a whole `frequency_table`, and with `top` draws only that many labels or lemmas.

    They are the first of each group, then the second of each, and so on.
    """
    if table.empty:
        raise InputError("nothing was found, so there is nothing to draw; drop a filter")
    fields, per = table.attrs["by"], table.attrs["per"]
    unit = "all targets" if per == "total" else table[per]
    groups = [group_name(values) for values in table[fields].to_numpy()]
    table = table.assign(Group=groups, Unit=unit)  # no field has a capital
    if top:
        ranked = table.assign(Rank=table.groupby("Group").cumcount()).sort_values(
            ["Rank", "tokens"], ascending=[True, False]
        )
        best = ranked.loc[ranked["tokens"] > 0, "Unit"].drop_duplicates().head(top)
        table = table[table["Unit"].isin(best)] if len(best) else table
    kinds = dict.fromkeys("+".join(table["kind"]).split("+"))
    title = f"Frequency by {' and '.join(fields)}\nCounted: {', '.join(kinds)}"
    title += "".join(f". Labelled by {name}" for name in table["labelled_by"].dropna()[:1])

    numbers = pd.to_numeric(table["Group"], errors="coerce")
    if numbers.notna().all() and numbers.nunique() == table["Group"].nunique() >= _FEWEST_POSITIONS:
        places, series, intervals = _series(table, "Group", "Unit")
        draw_lines(path, list(map(float, places)), series, title, fields[0], _AXIS, kind, intervals)
        return
    along, colours = "Unit", "Group"
    if table["Unit"].nunique() == 1 or table["Group"].nunique() > _MOST_COLOURS:
        along, colours = colours, along
    if table[along].nunique() > _MOST_CLUSTERS:
        raise InputError(
            f"a chart shows up to {_MOST_CLUSTERS} clusters of bars; change --top, --label or --by"
        )
    places, series, intervals = _series(table, along, colours)
    draw_bars(path, places, series, title, _AXIS, kind, intervals)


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
        figures = rows.set_index(along).loc[places]
        series[str(name)] = list(figures["per_million"])
        intervals[str(name)] = list(zip(figures["low"], figures["high"], strict=True))
    return places, series, intervals
