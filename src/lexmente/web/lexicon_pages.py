"""Search, entries, classes and the comparison of dictionaries."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from lexmente.domain.errors import NotFoundError
from lexmente.domain.lexicon import Entry
from lexmente.formats.rows import NESTED_FORMATS
from lexmente.lookup.index import total_frequency
from lexmente.store.labels import labels_under
from lexmente.web.visits import Page, Visit
from lexmente.workflows.entries.compare import WITH_SHARES, Comparison
from lexmente.workflows.entries.entry_rows import flattened, found_row, lookup_row
from lexmente.workflows.shipped_data.rows import SCHEME
from lexmente.workflows.workbench.concordance import first_lines
from lexmente.workflows.workbench.selections import Scope, Selection

_LONGEST_QUERY = 200
_EXAMPLES = 8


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
    lexicon, word = visit.lexicon, visit.text("word")
    row = lookup_row(lexicon, word)
    found = lexicon.lookup(word)
    if found is None:
        return Page({"word": row}, data=row, status=404)
    query = lexicon.database.query
    context = {
        "word": row,
        "entry": found,
        "lines": first_lines(Scope(lexicon, Selection(found.lemma, task=found.task)), _EXAMPLES),
        "task": lexicon.task(found.task),
        "judgments": lexicon.tests(found.lemma) if found.lemma in lexicon.index.by_lemma else [],
        "tests": {test["id"]: test for test in query("SELECT * FROM tests")},
        "similar": lexicon.similar(found.lemma),
        "frequencies": query(
            """SELECT f.corpus, f.tokens, 1e6 * f.tokens / nullif(c.words, 0) AS per_million,
                f.dispersion, f.provenance, c.description
            FROM frequencies f JOIN frequency_corpora c ON c.name = f.corpus
            WHERE f.entry_id = ? ORDER BY per_million DESC""",
            found.id,
        ),
    }
    return Page(
        context,
        [flattened(row)],
        row | {"tests": context["judgments"], "similar": context["similar"]},
    )


def schemes(visit: Visit) -> Page:
    rows = visit.lexicon.database.query("SELECT * FROM schemes ORDER BY task, id")
    return Page({"schemes": rows}, rows)


def scheme(visit: Visit) -> Page:
    about, query = _scheme(visit), visit.lexicon.database.query
    labels = query(
        """SELECT l.*, (SELECT count(*) FROM senses s
            WHERE s.scheme = l.scheme AND s.label = l.code AND NOT s.withdrawn) AS senses
        FROM labels l WHERE l.scheme = ? ORDER BY position""",
        about["id"],
    )
    mappings = query(
        "SELECT * FROM label_mappings WHERE ?1 IN (from_scheme, to_scheme)", about["id"]
    )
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
        "tests": database.query(
            """SELECT t.id AS test, t.description, j.judgment FROM class_judgments j
            JOIN tests t ON t.id = j.test_id WHERE j.scheme = ? AND j.label = ?
            ORDER BY t.position""",
            about["id"],
            code,
        ),
        "mappings": database.query(
            """SELECT * FROM label_mappings
            WHERE (from_scheme, from_label) = (?1, ?2) OR (to_scheme, to_label) = (?1, ?2)""",
            about["id"],
            code,
        ),
        "examples": database.query(
            """SELECT s.text, i.start, i."end" FROM annotations a
            JOIN instances i ON i.id = a.instance_id JOIN sentences s ON s.id = i.sentence_id
            WHERE a.scheme = ? AND a.label = ? AND a.provenance != 'user'
            GROUP BY i.lemma ORDER BY count(*) DESC LIMIT ?""",
            about["id"],
            code,
            _EXAMPLES,
        ),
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


def _scheme(visit: Visit) -> dict[str, Any]:
    name = visit.text("scheme", SCHEME)
    for row in visit.lexicon.database.query("SELECT * FROM schemes WHERE id = ?", name):
        return row
    raise NotFoundError(f"no scheme {name!r}; choose from {', '.join(visit.labels)}")


def _entry_columns(visit: Visit) -> list[str]:
    return list(flattened(found_row("", visit.lexicon.index.entries[0])))


def _entry_rows(visit: Visit, text: str, entries: list[Entry]) -> Iterator[dict[str, Any]]:
    rows = (found_row(text, found) for found in entries)
    return rows if visit.format in NESTED_FORMATS else map(flattened, rows)
