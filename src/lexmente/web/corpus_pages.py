"""Lines, counts and candidates from the stored corpora."""

from functools import partial
from itertools import islice
from typing import Any

import pandas as pd

from lexmente.domain.errors import InputError
from lexmente.domain.selections import Selection
from lexmente.formats.rows import NESTED_FORMATS
from lexmente.web.visits import PAGE_SIZE, Page, Visit
from lexmente.workflows.workbench.candidates import SIGNALS, candidates, with_example_columns
from lexmente.workflows.workbench.collocates import collocates
from lexmente.workflows.workbench.concordance import (
    LONGEST_PAGE,
    all_lines,
    concordance_page,
    line_row,
    line_table,
)
from lexmente.workflows.workbench.frequencies import frequency_table, records
from lexmente.workflows.workbench.frequency_charts import (
    draw_frequencies,
    group_name,
    leading_units,
)
from lexmente.workflows.workbench.selections import Scope

_WHERE = "where."  # before the name of a metadata field
_CHARTS, _BARS = 12, 40  # the most charts on a page, and bars in a chart
_MOST_EXAMPLES = 20


def selection_of(visit: Visit) -> Selection:
    return Selection(
        word=visit.text("word"),
        label=visit.several("label") + visit.several("class"),
        corpora=visit.several("corpus"),
        where={
            name.removeprefix(_WHERE): visit.several(name)
            for name in visit.fields
            if name.startswith(_WHERE) and visit.several(name)
        },
        task=visit.task.name,
        distinct=visit.flag("distinct"),
        literal=visit.flag("literal"),
        kind=visit.several("kind"),
        labelled_by=visit.text("labelled_by") or None,
        scheme=visit.text("scheme") or None,
        sense=visit.several("sense"),
    )


def concordance(visit: Visit) -> Page:
    selection = selection_of(visit)
    top = visit.number("top", 0)
    if visit.format != "html":
        lines = islice(all_lines(Scope(visit.lexicon, selection)), top or None)
        if visit.format in NESTED_FORMATS:
            return Page(rows=map(line_row, lines))
        rows, columns = line_table(visit.lexicon.database, lines)
        return Page(rows=rows, columns=columns)
    after, size = visit.text("after") or None, min(top or PAGE_SIZE, LONGEST_PAGE)
    return Page({"found": concordance_page(visit.lexicon, selection, after=after, size=size)})


def collocations(visit: Visit) -> Page:
    selection = selection_of(visit)
    if not (selection.word or selection.label or selection.sense):
        if visit.format != "html":
            raise InputError("collocates are of a word, a class or a sense; give one")
        return Page()
    table = collocates(
        visit.lexicon,
        selection,
        left=visit.number("left", 3),
        right=visit.number("right", 3),
        at_least=visit.number("at_least", 3),
        sort=visit.text("sort", "log_dice"),
        top=visit.number("top", 0),
    )
    return _table_page(visit, table)


def statistics(visit: Visit) -> Page:
    if visit.format == "html" and not visit.corpora:
        return Page()
    table = frequency_table(
        visit.lexicon,
        selection_of(visit),
        by=visit.several("by"),
        per=visit.text("per") or None,
        sort=visit.text("sort", "tokens"),
    )
    top = visit.number("top", 0)
    shown = table.groupby(table.attrs["by"]).head(top) if top else table
    page = _table_page(visit, shown, unit=table.attrs["per"], charts=_charts(table, top or _CHARTS))
    page.chart = partial(draw_frequencies, table, top=top or _CHARTS)
    return page


def entry_candidates(visit: Visit) -> Page:
    if visit.format == "html" and not visit.corpora:
        return Page()
    top, examples = visit.number("top", 0), visit.number("examples", 2)
    if examples > _MOST_EXAMPLES:
        raise InputError(f"examples is {examples}; ask for at most {_MOST_EXAMPLES}")
    table = candidates(
        visit.lexicon,
        selection_of(visit),
        visit.several("missing_from"),
        unchecked=visit.flag("unchecked"),
        top=top or (visit.offset + PAGE_SIZE + 1 if visit.format == "html" else None),
        examples=examples,
    )
    if visit.format not in ("html", *NESTED_FORMATS):
        table = with_example_columns(table, examples)
    return _table_page(visit, table, signals=SIGNALS)


def _table_page(visit: Visit, table: pd.DataFrame, **context: Any) -> Page:
    rows = records(table)
    context.update(rows=visit.paged(rows), total=len(rows))
    return Page(context, rows, columns=list(table.columns))


def _charts(table: pd.DataFrame, top: int) -> dict[str, list[dict[str, Any]]]:
    """The bars of the labels or lemmas that the download draws; none for too many groups."""
    by, unit = table.attrs["by"], table.attrs["per"]
    if table.empty or table.groupby(by).ngroups > _BARS:
        return {}
    charts = {"": table}
    if unit != "total":
        charts = {name: table[table[unit] == name] for name in leading_units(table, top)}
    return {
        name: [row | {"group": group_name(row[field] for field in by)} for row in records(bars)]
        for name, bars in charts.items()
    }
