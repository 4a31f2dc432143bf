"""The registry, and the stored runs of `reproduce`."""

from dataclasses import asdict
from functools import partial
from typing import Any

from lexmente.domain.errors import NotFoundError, spelt_as_known
from lexmente.formats.charts import draw_confusion
from lexmente.learning.metrics import Outcome, score
from lexmente.papers.run_rows import run_rows
from lexmente.store.registry import find_model
from lexmente.web.visits import Page, Visit
from lexmente.workflows.models.model_rows import model_rows, score_tables, stacked_tables
from lexmente.workflows.models.training import unlearned_labels


def models(visit: Visit) -> Page:
    rows = model_rows(visit.lexicon.models())
    return Page({"models": rows}, rows)


def model(visit: Visit) -> Page:
    """A download has every table, unless the fields `scored_by` and `table` choose one."""
    record = find_model(visit.lexicon.database, visit.text("model"))
    context = {"model": record, "unlearned": unlearned_labels(visit.lexicon, record)}
    if not (evaluations := record.metrics["scores"]):
        return Page(context, data=asdict(record))
    methods = spelt_as_known("scored_by", visit.several("scored_by"), evaluations)
    method = (methods or list(evaluations))[-1]
    scores = evaluations[method]
    rows = _chosen_table(visit, scores)
    data = None if rows else asdict(record)
    rows = rows or stacked_tables({name: evaluations[name] for name in methods or evaluations})
    title = f"{record.id}, {method}, n = {scores['n']}"
    chart = partial(draw_confusion, matrix=scores["confusion"], title=title)
    return Page(context | {"scheme": visit.lexicon.task(record.task).scheme}, rows, data, chart)


def runs(visit: Visit) -> Page:
    rows = run_rows(visit.lexicon.database)
    return Page({"runs": rows}, rows)


def run(visit: Visit) -> Page:
    query, key = visit.lexicon.database.query, visit.number("run")
    found = query("SELECT * FROM runs WHERE id = ?", key)
    if not found:
        raise NotFoundError(f"no run {key}; see the list of runs")
    rows = query(
        """SELECT r.instance_id, r.fold, i.task, i.lemma, r.label, r.predicted,
            s.text, i.start, i."end"
        FROM run_predictions r JOIN instances i ON i.id = r.instance_id
        JOIN sentences s ON s.id = i.sentence_id WHERE r.run_id = ? ORDER BY i.lemma, i.id""",
        key,
    )
    errors = [row for row in rows if row["label"] != row["predicted"]]
    context = {"run": found[0], "errors": visit.paged(errors), "total": len(errors)}
    context["missing"] = found[0]["instances"] - len(rows)
    if rows:
        context["scheme"] = visit.lexicon.task(rows[0]["task"]).scheme
    if context["missing"]:  # scores of what is left would not be the run's
        return Page(context, rows)
    scores = score([Outcome(row["lemma"], row["label"], row["predicted"], 1.0) for row in rows])
    title = "{experiment}, {learner}".format_map(found[0])
    chart = partial(draw_confusion, matrix=scores["confusion"], title=title)
    return Page(context | {"scores": scores}, _chosen_table(visit, scores) or rows, chart=chart)


def _chosen_table(visit: Visit, scores: dict[str, Any]) -> list[dict[str, Any]] | None:
    tables = score_tables(scores)
    names = spelt_as_known("table", visit.several("table"), tables)
    return tables[names[0]] if names else None
