"""Store the runs of a reproduction, with every prediction."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import delete

from lexmente.domain.instances import WRITTEN, Instance
from lexmente.store import schema
from lexmente.store.database import Database
from lexmente.store.instances import add_rows

_COUNT_MODEL_WRITTEN = """UPDATE runs SET model_written = (
    SELECT count(*) FROM run_predictions p JOIN instances i ON i.id = p.instance_id
    JOIN sentences s ON s.id = i.sentence_id JOIN documents d ON d.id = s.document_id
    JOIN corpora c ON c.id = d.corpus_id WHERE p.run_id = ?1 AND c.name = ?2) WHERE id = ?1"""


@dataclass(frozen=True, slots=True)
class Run:
    """A prediction is an instance's id, its fold, its label and the predicted label.

    The `published` score is an accuracy, unless the run has an `f1` to set beside it. Runs with
    the same experiment, learner and seed are repeats, on other folds.
    """

    experiment: str
    learner: str
    implementation: str
    seed: int
    published: float | None
    predictions: Sequence[tuple[int, int, str, str]]
    f1: float | None = None

    @property
    def accuracy(self) -> float:
        return sum(label == predicted for _, _, label, predicted in self.predictions) / len(
            self.predictions
        )


def sentences_note(total: int, model_written: int) -> str:
    """What goes with every score of ours that stands beside a published one."""
    return f"not the paper's sentences: {model_written} of our {total} are model-written"


def note_on(instances: Iterable[Instance]) -> str:
    corpora = [instance.corpus for instance in instances]
    return sentences_note(len(corpora), corpora.count(WRITTEN))


def replace_runs(database: Database, paper: str, runs: Sequence[Run]) -> None:
    """Store these in place of the paper's earlier runs with the same seed."""
    table = schema.runs
    rows = [
        {"paper": paper, "experiment": run.experiment, "learner": run.learner, "seed": run.seed}
        | {"implementation": run.implementation, "instances": len(run.predictions)}
        | {"accuracy": round(run.accuracy, 4), "published": run.published, "f1": run.f1}
        for run in runs
    ]
    with database.writing() as connection:
        same = table.c.seed.in_({run.seed for run in runs})
        connection.execute(delete(table).where(table.c.paper == paper, same))
        for key, run in zip(add_rows(connection, table, rows), runs, strict=True):
            connection.exec_driver_sql(
                "INSERT INTO run_predictions VALUES (?, ?, ?, ?, ?)",
                [(key, *prediction) for prediction in run.predictions],
            )
            connection.exec_driver_sql(_COUNT_MODEL_WRITTEN, (key, WRITTEN))


def stored_runs(database: Database) -> list[dict[str, Any]]:
    return database.query("SELECT * FROM runs ORDER BY paper, seed, id")
