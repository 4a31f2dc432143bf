"""Lines, counts and candidates from the stored corpora."""

from functools import partial
from typing import Any

from lexmente.domain.errors import InputError
from lexmente.formats.rows import NESTED_FORMATS
from lexmente.web.visits import PAGE_SIZE, Page, Visit
from lexmente.workflows.workbench.candidates import SIGNALS, candidates, with_example_columns
from lexmente.workflows.workbench.collocates import collocates
from lexmente.workflows.workbench.concordance import (
    all_lines,
    concordance_page,
    line_row,
    line_table,
)
from lexmente.workflows.workbench.frequencies import (
    frequency_table,
    records,
)
from lexmente.workflows.workbench.frequency_charts import (
    draw_frequencies,
    group_name,
)
from lexmente.workflows.workbench.selections import Scope, Selection

_WHERE = "where."  # before the name of a metadata field
_CHARTS, _BARS = 12, 40  # the most on a page, and in each
_EXAMPLES = 2


def selection_of(visit: Visit) -> Selection:
    return Selection(
        word=visit.text("word"),
        label=visit.several("label"),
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
    )


def concordance(visit: Visit) -> Page:
    selection = selection_of(visit)
    if visit.format != "html":
        lines = all_lines(Scope(visit.lexicon, selection))
        if visit.format in NESTED_FORMATS:
            return Page(rows=map(line_row, lines))
        rows, columns = line_table(visit.lexicon.database, lines)
        return Page(rows=rows, columns=columns)
    after = visit.text("after") or None
    return Page({"found": concordance_page(visit.lexicon, selection, after=after, size=PAGE_SIZE)})


def collocations(visit: Visit) -> Page:
    selection = selection_of(visit)
    if not (selection.word or selection.label):
        if visit.format != "html":
            raise InputError("collocates are of a word or a class; give one")
        return Page()
    table = collocates(
        visit.lexicon,
        selection,
        left=visit.number("left", 3),
        right=visit.number("right", 3),
        at_least=visit.number("at_least", 3),
        sort=visit.text("sort", "log_dice"),
        top=None,
    )
    rows = records(table)
    return Page({"rows": visit.paged(rows), "total": len(rows)}, rows, columns=list(table.columns))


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
    rows = records(table)
    unit = table.attrs["per"]
    context = {"rows": visit.paged(rows), "total": len(rows), "unit": unit}
    context["charts"] = _charts(rows, table.attrs["by"], unit)
    chart = partial(draw_frequencies, table, top=_CHARTS)
    return Page(context, rows, chart=chart, columns=list(table.columns))


def entry_candidates(visit: Visit) -> Page:
    if visit.format == "html" and not visit.corpora:
        return Page()
    table = candidates(
        visit.lexicon,
        selection_of(visit),
        visit.several("missing_from"),
        unchecked=visit.flag("unchecked"),
        top=visit.offset + PAGE_SIZE + 1 if visit.format == "html" else None,
        examples=_EXAMPLES,
    )
    if visit.format not in ("html", *NESTED_FORMATS):
        table = with_example_columns(table, _EXAMPLES)
    rows = records(table)
    return Page(
        {"rows": visit.paged(rows), "total": len(rows), "signals": SIGNALS},
        rows,
        columns=list(table.columns),
    )


def _charts(
    rows: list[dict[str, Any]], by: list[str], unit: str
) -> dict[str, list[dict[str, Any]]]:
    """The rows of the commonest labels or lemmas; none if there are too many groups to draw."""
    rows = [row | {"group": group_name(row[name] for name in by)} for row in rows]
    if len({row["group"] for row in rows}) > _BARS:
        return {}
    charts: dict[str, list[dict[str, Any]]] = {}
    for row in rows:
        charts.setdefault("" if unit == "total" else row[unit], []).append(row)
    ranked = sorted(charts.items(), key=lambda item: -sum(row["tokens"] for row in item[1]))
    return dict(ranked[:_CHARTS])
