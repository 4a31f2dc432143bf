"""Models as rows."""

from dataclasses import asdict
from typing import Any

from lexmente.domain.models import ModelRecord


def last_scores(record: ModelRecord) -> tuple[str | None, dict[str, Any] | None]:
    """How the model was scored, and its scores: on the test split, if there is one."""
    return next(reversed(record.metrics["scores"].items()), (None, None))


def model_row(record: ModelRecord, *, with_metrics: bool = False) -> dict[str, Any]:
    method, scores = last_scores(record)
    row = asdict(record) | {"accuracy": scores and scores["accuracy"], "scored_by": method}
    if not with_metrics:
        del row["metrics"]
    return row
