"""Models and their scores as rows."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

from lexmente.domain.models import ModelRecord
from lexmente.store.registry import tier_of

Rows = list[dict[str, Any]]

HEADLINE = ("n", "accuracy", "interval", "macro_f1", "baseline", "calibration_error")
_UNSCORED = dict.fromkeys(("accuracy", "n", "scored_by"))


def model_rows(records: Sequence[ModelRecord], *, with_metrics: bool = False) -> Rows:
    """Within a task, every `accuracy` is on the same `n` instances, or else is left out.

    `gain` is what a model had over the one that it was `compared_with` when it was trained, on
    instances that were new to both.
    """
    scored: dict[str, dict[str, Any]] = {}
    for task in {record.task for record in records}:
        scored |= _on_the_same_instances([record for record in records if record.task == task])
    rows = []
    for record in records:
        row = asdict(record)
        metrics = row.pop("metrics")
        row |= scored.get(record.id, _UNSCORED) | {"gain": None, "compared_with": None}
        if record.provenance == "user" and (compared := _comparison(record)):
            row["gain"] = round(compared["accuracy"] - compared["active_accuracy"], 4)
            row["compared_with"] = metrics["compared_with"]
        row["tier"] = tier_of(record)
        rows.append(row | ({"metrics": metrics} if with_metrics else {}))
    return rows


def _comparison(record: ModelRecord) -> dict[str, Any] | None:
    """A model's comparison with the one then active, on the test split if there is one."""
    for method, scores in reversed(record.metrics["scores"].items()):
        if scores["comparison"]:
            return {"scored_by": method, **scores["comparison"]}
    return None


def _own_scores(record: ModelRecord) -> dict[str, Any]:
    method, scores = next(reversed(record.metrics["scores"].items()))
    return {"accuracy": scores["accuracy"], "n": scores["n"], "scored_by": method}


def _on_the_same_instances(records: Sequence[ModelRecord]) -> dict[str, dict[str, Any]]:
    """Each model's scores, by id, on the instances that the task's latest was scored on."""
    scored = [record for record in records if record.metrics["scores"]]
    if not scored:
        return {}
    # A release's model joins the registry last, though users' models were trained after its data.
    latest = max(reversed(scored), key=lambda record: record.provenance == "user")
    if latest.provenance != "user":  # the shipped models share one test split
        return {record.id: _own_scores(record) for record in scored}
    if (compared := _comparison(latest)) is None:
        return {latest.id: _own_scores(latest)}
    found = {}
    for record in scored:
        own = _comparison(record) or {}
        if record is latest or own.get("fingerprint", False) == compared.get("fingerprint"):
            common = {"n": own["n"], "scored_by": own["scored_by"]}
            found[record.metrics["compared_with"]] = {"accuracy": own["active_accuracy"]} | common
            found[record.id] = {"accuracy": own["accuracy"]} | common
    return found


def score_tables(scores: Mapping[str, Any]) -> dict[str, Rows]:
    """The tables of an evaluation. The matrix is square, with its columns in its rows' order."""
    matrix = scores["confusion"]
    labels = sorted({*matrix, *(label for row in matrix.values() for label in row)})
    return {
        "summary": [{name: scores[name] for name in HEADLINE}],
        "label": scores["labels"],
        "confusion": [
            {"labelled": label} | {other: matrix.get(label, {}).get(other, 0) for other in labels}
            for label in labels
        ],
        "word": scores["words"],
        "sense": scores.get("senses", []),  # earlier releases stored none
    }


def stacked_tables(scores_by_method: Mapping[str, Mapping[str, Any]]) -> Rows:
    """Every table of each evaluation in one, where a cell of the matrix is a row."""
    rows: Rows = []
    for method, scores in scores_by_method.items():
        cells = [
            {"label": label, "predicted": predicted, "n": count}
            for label, row in scores["confusion"].items()
            for predicted, count in row.items()
        ]
        for name, table in (score_tables(scores) | {"confusion": cells}).items():
            keys = {"scored_by": method, "table": name, "label": None, "predicted": None}
            rows += [keys | {"word": None} | row for row in table]
    return rows
