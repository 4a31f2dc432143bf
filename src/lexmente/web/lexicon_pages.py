"""Search, entries, classes, the map and the comparison of dictionaries."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from lexmente.domain.errors import NotFoundError
from lexmente.domain.lexicon import Entry
from lexmente.domain.selections import Selection
from lexmente.formats.rows import NESTED_FORMATS
from lexmente.lookup.index import total_frequency
from lexmente.store import entry_facts
from lexmente.store.labels import labels_under, list_schemes, mapping_rows
from lexmente.web.visits import Page, Visit
from lexmente.workflows.entries.compare import WITH_SHARES, Comparison
from lexmente.workflows.entries.entry_rows import flattened, found_row, lookup_row
from lexmente.workflows.entries.judgments import illustrated_tests
from lexmente.workflows.shipped_data.rows import SCHEME
from lexmente.workflows.workbench.concordance import first_lines
from lexmente.workflows.workbench.selections import Scope

_LONGEST_QUERY = 200
_EXAMPLES = 8
_NAME_WIDTH, _NAME_HEIGHT = 0.1, 0.03  # as shares of the map
_MAP_COLUMNS = ("lemma", "label", "entry_id", "tokens", "x", "y", "drift", "provenance")


def search(visit: Visit) -> Page:
    lexicon, text = visit.lexicon, visit.text("q")[:_LONGEST_QUERY].strip()
    filters: dict[str, Any] = {
        "label": visit.text("label") or None,
        "present_in": visit.several("in"),
        "missing_from": visit.several("missing_from"),
        "kind": visit.several("kind"),
    }
    found = lexicon.search(text, **filters)
    near = [] if found else lexicon.search(text, near=True, **filters)
    context = {
        "entries": visit.paged(found or near),
        "total": len(found or near),
        "near": bool(near),
        "guess": None if found else lexicon.guess(text),
    }
    return Page(context, _entry_rows(visit, text, found), columns=_entry_columns(visit))


def entry(visit: Visit) -> Page:
    from lexmente.workflows.entries.contrasting import Contrast  # it imports the parser

    lexicon, word = visit.lexicon, visit.text("word")
    row = lookup_row(lexicon, word)
    found = lexicon.lookup(word)
    if found is None:
        return Page({"word": row}, data=row, status=404)
    contrast = Contrast(lexicon, found.lemma) if found.lemma in lexicon.index.by_lemma else None
    context = {
        "word": row,
        "entry": found,
        "lines": first_lines(Scope(lexicon, Selection(found.lemma, task=found.task)), _EXAMPLES),
        "task": lexicon.task(found.task),
        "contrast": contrast,
        "dictionaries": {d["name"]: d for d in entry_facts.dictionary_titles(lexicon.database)},
        "similar": lexicon.similar(found.lemma),
        "frequencies": entry_facts.frequencies(lexicon.database, found.id),
    }
    tests = contrast.records() if contrast and visit.format == "json" else []
    return Page(context, [flattened(row)], row | {"tests": tests, "similar": context["similar"]})


def schemes(visit: Visit) -> Page:
    rows = list_schemes(visit.lexicon.database)
    return Page({"schemes": rows}, rows)


def scheme(visit: Visit) -> Page:
    about, database = _scheme(visit), visit.lexicon.database
    senses = entry_facts.senses_by_class(database, about["id"])
    labels = [
        row | {"senses": senses.get(code, 0)} for code, row in visit.labels[about["id"]].items()
    ]
    mappings = mapping_rows(database, about["id"])
    return Page({"scheme": about, "labels": labels, "mappings": mappings}, labels)


def label(visit: Visit) -> Page:
    about, database = _scheme(visit), visit.lexicon.database
    labels, code = visit.labels[about["id"]], visit.text("label")
    if code not in labels:
        raise NotFoundError(f"no class {code!r}; choose from {', '.join(labels)}")
    below = labels_under(database, about["id"], code)
    entries = visit.lexicon.search(label=code) if about["id"] == SCHEME else []
    entries.sort(key=total_frequency, reverse=True)
    facts = {
        "scheme": about,
        "label": labels[code],
        "below": [row for row in labels.values() if row["code"] in below - {code}],
        **illustrated_tests(database, about["id"], code),
        "mappings": [
            row
            for row in mapping_rows(database, about["id"])
            if (about["id"], code)
            in [(row[f"{end}_scheme"], row[f"{end}_label"]) for end in ("from", "to")]
        ],
        "examples": entry_facts.class_examples(database, about["id"], code, _EXAMPLES),
    }
    context = facts | {"entries": visit.paged(entries), "total": len(entries)}
    data = facts | {"entries": [found.lemma for found in entries]}
    return Page(context, _entry_rows(visit, "", entries), data, columns=_entry_columns(visit))


def comparison(visit: Visit) -> Page:
    by = visit.text("by", "entry")
    compared = Comparison(
        visit.lexicon,
        visit.several("dictionary"),
        corpora=visit.several("corpus"),
        kind=visit.several("kind"),
        published=visit.flag("published"),
    )
    rows = compared.rows(by, gaps=visit.flag("gaps"))
    if by == "entry":
        rows.sort(key=lambda row: row["frequency"], reverse=True)
    chart_by = by if by in WITH_SHARES else "dictionary"
    context = {"by": by, "rows": visit.paged(rows) if by == "entry" else rows, "total": len(rows)}
    context |= {"compared": compared, "drawn": compared.rows(chart_by), "chart_by": chart_by}
    return Page(context, rows, chart=partial(compared.draw, chart_by))


def adverb_map(visit: Visit) -> Page:
    """Place the commoner adverbs by their word vectors."""
    lexicon = visit.lexicon
    shown = {entry.id: entry for entry in lexicon.search(label=visit.text("label") or None)}
    points = [
        {"lemma": entry.lemma, "label": entry.labels[0]} | row
        for row in entry_facts.map_points(lexicon.database)
        if (entry := shown.get(row["entry_id"]))
    ]
    classes = {point["label"] for point in points}
    context = {"points": points[::-1], "named": _named(points), "classes": classes}
    return Page(context, points, columns=_MAP_COLUMNS)


def _named(points: list[dict[str, Any]]) -> set[str]:
    """The points whose names can be drawn without overlapping; earlier points win."""
    named: list[dict[str, Any]] = []
    for point in points:
        if all(
            abs(point["x"] - other["x"]) > _NAME_WIDTH
            or abs(point["y"] - other["y"]) > _NAME_HEIGHT
            for other in named
        ):
            named.append(point)
    return {point["lemma"] for point in named}


def _scheme(visit: Visit) -> dict[str, Any]:
    name = visit.text("scheme", SCHEME)
    for row in list_schemes(visit.lexicon.database):
        if row["id"] == name:
            return row
    raise NotFoundError(f"no scheme {name!r}; choose from {', '.join(visit.labels)}")


def _entry_columns(visit: Visit) -> list[str]:
    return list(flattened(found_row("", visit.lexicon.index.entries[0])))


def _entry_rows(visit: Visit, text: str, entries: list[Entry]) -> Iterator[dict[str, Any]]:
    rows = (found_row(text, found) for found in entries)
    return rows if visit.format in NESTED_FORMATS else map(flattened, rows)
