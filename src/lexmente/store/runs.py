"""The stored runs of the reproductions, with every prediction, and of the vector experiments."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from sqlalchemy import (
    func,
    select,
)

from lexmente.domain.errors import NotFoundError
from lexmente.domain.instances import WRITTEN
from lexmente.store.database import Database, Rows
from lexmente.store.instances import add_rows
from lexmente.store.schema import (
    corpora,
    documents,
    instances,
    run_predictions,
    runs,
    sentences,
    vector_runs,
)

Prediction = tuple[int, int, str, str]  # an instance's id, its fold, its label and the answer
_WITH_SENTENCES = run_predictions.join(instances).join(sentences)


@dataclass(frozen=True, slots=True)
class Run:
    """The `published` score is an accuracy, unless the run has an `f1` to set beside it.

    Runs with the same experiment, learner and seed are repeats, on other folds.
    """

    experiment: str
    learner: str
    implementation: str
    seed: int
    published: float | None
    predictions: Sequence[Prediction]
    f1: float | None = None

    @property
    def accuracy(self) -> float:
        return fmean(label == predicted for _, _, label, predicted in self.predictions)


def replace_runs(database: Database, paper: str, new: Sequence[Run]) -> None:
    """Store these in place of the paper's earlier runs with the same seed, unless read-only."""
    if not database.writable:
        return
    rows = [
        {"paper": paper, "experiment": run.experiment, "learner": run.learner, "seed": run.seed}
        | {"implementation": run.implementation, "instances": len(run.predictions)}
        | {"accuracy": round(run.accuracy, 4), "published": run.published, "f1": run.f1}
        for run in new
    ]
    replaced = runs.c.paper == paper, runs.c.seed.in_({run.seed for run in new})
    written = (
        select(func.count())
        .select_from(_WITH_SENTENCES.join(documents).join(corpora))
        .where(run_predictions.c.run_id == runs.c.id, corpora.c.name == WRITTEN)
    ).scalar_subquery()
    with database.writing() as transaction:
        transaction.execute(runs.delete().where(*replaced))
        for key, run in zip(add_rows(transaction, runs, rows), new, strict=True):
            # Each run has a prediction for every instance, so this bulk insert is plain SQL.
            transaction.exec_driver_sql(
                "INSERT INTO run_predictions VALUES (?, ?, ?, ?, ?)",
                [(key, *prediction) for prediction in run.predictions],
            )
        transaction.execute(runs.update().where(*replaced).values(model_written=written))


def stored_runs(database: Database) -> Rows:
    return database.query(runs.select().order_by("paper", "seed", "id"))


def find_run(database: Database, run_id: int | None) -> dict[str, Any]:
    if run := database.first(runs.select().filter_by(id=run_id)):
        return run
    raise NotFoundError(f"no run {run_id}; see the list of runs")


def predictions_of(database: Database, run_id: int) -> Rows:
    """The run's predictions, each with its word and sentence."""
    own, instance = run_predictions.c, instances.c
    return database.query(
        select(own.instance_id, own.fold, instance.task, instance.lemma, own.label, own.predicted)
        .add_columns(sentences.c.text, instance.start, instance.end)
        .select_from(_WITH_SENTENCES)
        .where(own.run_id == run_id)
        .order_by(instance.lemma, instance.id)
    )


def find_vector_run(database: Database, key: Mapping[str, Any]) -> dict[str, Any] | None:
    return database.first(vector_runs.select().filter_by(**key))


def put_vector_run(database: Database, row: Mapping[str, Any]) -> None:
    with database.writing() as transaction:
        transaction.execute(vector_runs.insert().prefix_with("OR REPLACE"), row)
