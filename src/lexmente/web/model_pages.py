"""The registry, and the stored runs of `reproduce`."""

from dataclasses import asdict
from functools import partial

from lexmente.domain.errors import NotFoundError
from lexmente.formats.charts import draw_confusion
from lexmente.learning.metrics import Outcome, score
from lexmente.store.registry import find_model
from lexmente.web.visits import Page, Visit
from lexmente.workflows.models.model_rows import last_scores, model_row


def models(visit: Visit) -> Page:
    rows = [model_row(record) for record in visit.lexicon.models()]
    return Page({"models": rows}, rows)


def model(visit: Visit) -> Page:
    record = find_model(visit.lexicon.database, visit.text("model"))
    method, scores = last_scores(record)
    if scores is None:
        return Page({"model": record}, data=asdict(record))
    context = {"model": record, "scheme": visit.lexicon.task(record.task).scheme}
    chart = partial(draw_confusion, matrix=scores["confusion"], title=f"{record.id}, {method}")
    return Page(context, scores["labels"], asdict(record), chart)


def runs(visit: Visit) -> Page:
    rows = visit.lexicon.database.query("SELECT * FROM runs ORDER BY paper, id")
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
    if not rows:  # their corpus has been removed
        return Page(context, rows)
    scores = score([Outcome(row["lemma"], row["label"], row["predicted"], 1.0) for row in rows])
    title = "{experiment}, {learner}".format_map(found[0])
    chart = partial(draw_confusion, matrix=scores["confusion"], title=title)
    scheme = visit.lexicon.task(rows[0]["task"]).scheme
    return Page(context | {"scores": scores, "scheme": scheme}, rows, chart=chart)
