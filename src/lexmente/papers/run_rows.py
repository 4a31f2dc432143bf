"""Our scores beside a paper's, each with what sets it apart from the published one."""

from collections import defaultdict
from statistics import fmean
from typing import Any

from lexmente.store.database import Database
from lexmente.store.runs import sentences_note, stored_runs


def run_rows(database: Database) -> list[dict[str, Any]]:
    """One row for each experiment, learner and seed, with the mean of its `runs`.

    `score` is ours in the `measure` of the `published` one.
    """
    repeats = defaultdict(list)
    for run in stored_runs(database):
        repeats[run["paper"], run["experiment"], run["learner"], run["seed"]].append(run)
    return [_mean(runs) for runs in repeats.values()]


def _mean(runs: list[dict[str, Any]]) -> dict[str, Any]:
    first = runs[0]
    measure = "accuracy" if first["f1"] is None else "F1"
    named = ("id", "paper", "experiment", "learner", "implementation", "seed")
    return {name: first[name] for name in (*named, "instances", "model_written")} | {
        "accuracy": round(fmean(run["accuracy"] for run in runs), 4),
        "measure": measure,
        "score": round(fmean(run[measure.lower()] for run in runs), 3),  # as `reproduce` does
        "published": first["published"],
        "runs": [run["id"] for run in runs],
        "created_at": first["created_at"],
        "note": sentences_note(first["instances"], first["model_written"]),
    }
