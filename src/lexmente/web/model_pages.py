"""The pages of the trained models, and of the stored runs of `reproduce`."""

from dataclasses import asdict
from functools import partial
from typing import Any

from lexmente.domain.errors import spelt_as_known
from lexmente.formats.charts import draw_confusion
from lexmente.learning.metrics import Outcome, score
from lexmente.papers.run_rows import run_rows
from lexmente.store.registry import find_model
from lexmente.store.runs import find_run, predictions_of
from lexmente.store.tasks import task_names
from lexmente.web.visits import Page, Visit
from lexmente.workflows.models.model_rows import model_rows, score_tables, stacked_tables
from lexmente.workflows.models.training import unlearned_labels


def models(visit: Visit) -> Page:
    rows = model_rows(visit.lexicon.models())
    trained = {row["task"] for row in rows}
    untrained = [name for name in task_names(visit.lexicon.database) if name not in trained]
    return Page({"models": rows, "untrained": untrained}, rows)


def model(visit: Visit) -> Page:
    """A download has every table, unless the fields `scored_by` and `table` choose one."""
    record = find_model(visit.lexicon.database, visit.text("model"))
    context = {"model": record, "unlearned": unlearned_labels(visit.lexicon.database, record)}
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
    found = find_run(visit.lexicon.database, visit.number("run"))
    rows = predictions_of(visit.lexicon.database, found["id"])
    errors = [row for row in rows if row["label"] != row["predicted"]]
    context: dict[str, Any] = {"run": found, "errors": visit.paged(errors), "total": len(errors)}
    context["missing"] = found["instances"] - len(rows)
    if rows:
        context["scheme"] = visit.lexicon.task(rows[0]["task"]).scheme
    if context["missing"]:  # scores of what is left would not be the run's
        return Page(context, rows)
    scores = score([Outcome(row["lemma"], row["label"], row["predicted"], 1.0) for row in rows])
    title = "{experiment}, {learner}".format_map(found)
    chart = partial(draw_confusion, matrix=scores["confusion"], title=title)
    return Page(context | {"scores": scores}, _chosen_table(visit, scores) or rows, chart=chart)


def _chosen_table(visit: Visit, scores: dict[str, Any]) -> list[dict[str, Any]] | None:
    tables = score_tables(scores)
    names = spelt_as_known("table", visit.several("table"), tables)
    return tables[names[0]] if names else None
