"""The stored runs of the reproductions, with every prediction, and of the vector experiments."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from lexmente.domain.errors import NotFoundError
from lexmente.domain.instances import WRITTEN
from lexmente.store.database import Database, Rows
from lexmente.store.instances import add_rows
from lexmente.store.schema import runs, vector_runs

Prediction = tuple[int, int, str, str]  # an instance's id, its fold, its label and the answer
_WITH_SENTENCES = """run_predictions JOIN instances i ON i.id = instance_id
    JOIN sentences s ON s.id = i.sentence_id"""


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
    seeds = {run.seed for run in new}
    count_written = f"""UPDATE runs SET model_written = (SELECT count(*) FROM {_WITH_SENTENCES}
        JOIN documents d ON d.id = s.document_id JOIN corpora c ON c.id = d.corpus_id
        WHERE run_id = runs.id AND c.name = '{WRITTEN}') WHERE id = ?"""
    with database.writing() as transaction:
        transaction.execute(runs.delete().filter_by(paper=paper).where(runs.c.seed.in_(seeds)))
        for key, run in zip(add_rows(transaction, runs, rows), new, strict=True):
            predictions = [(key, *prediction) for prediction in run.predictions]
            transaction.exec_driver_sql(
                "INSERT INTO run_predictions VALUES (?, ?, ?, ?, ?)", predictions
            )
            transaction.exec_driver_sql(count_written, (key,))


def stored_runs(database: Database) -> Rows:
    return database.query(runs.select().order_by("paper", "seed", "id"))


def find_run(database: Database, run_id: int | None) -> dict[str, Any]:
    if run := database.first(runs.select().filter_by(id=run_id)):
        return run
    raise NotFoundError(f"no run {run_id}; see the list of runs")


def predictions_of(database: Database, run_id: int) -> Rows:
    """The run's predictions, each with its word and sentence."""
    sql = f"""SELECT instance_id, fold, task, lemma, label, predicted, text, i.start, i."end"
        FROM {_WITH_SENTENCES} WHERE run_id = ? ORDER BY lemma, i.id"""
    return database.query(sql, run_id)


def find_vector_run(database: Database, key: Mapping[str, Any]) -> dict[str, Any] | None:
    return database.first(vector_runs.select().filter_by(**key))


def put_vector_run(database: Database, row: Mapping[str, Any]) -> None:
    with database.writing() as transaction:
        transaction.execute(vector_runs.insert().prefix_with("OR REPLACE"), row)
