"""Our scores beside a paper's, each with what sets it apart from the published one."""

import random
from collections.abc import Iterable, Sequence
from operator import itemgetter
from statistics import fmean
from typing import Any

from lexmente.domain.grouping import grouped
from lexmente.domain.instances import WRITTEN, Instance
from lexmente.store.database import Database
from lexmente.store.runs import stored_runs

Row = dict[str, Any]


def figure_row(
    cell: Sequence[str], computed: float | None, note: str | None, printed: float | None = None
) -> Row:
    """A row of `reproduce`. `cell` names the paper's table, and its row and column."""
    rounded = None if computed is None else round(computed, 3)
    figures = {"printed": printed, "computed": rounded, "note": note}
    return dict(zip(("table", "row", "column"), cell, strict=True)) | figures


def real_first(instances: Sequence[Instance], seed: int) -> list[Instance]:
    """The instances in random order, with the model-written ones last."""
    shuffled = random.Random(seed).sample(instances, len(instances))
    return sorted(shuffled, key=lambda instance: instance.corpus == WRITTEN)


def note_on(instances: Iterable[Instance]) -> str:
    """The note that goes with every score of ours that stands beside a published one."""
    corpora = [instance.corpus for instance in instances]
    return _note(len(corpora), corpora.count(WRITTEN))


def _note(total: int, model_written: int) -> str:
    return f"not the paper's sentences: {model_written} of our {total} are model-written"


def run_rows(database: Database) -> list[Row]:
    """One row for each experiment, learner and seed, with the mean of its `runs`.

    `score` is our result, in the same `measure` as the `published` one.
    """
    same = itemgetter("paper", "experiment", "learner", "seed")
    repeats = grouped((same(run), run) for run in stored_runs(database))
    return [_mean(runs) for runs in repeats.values()]


def _mean(runs: list[Row]) -> Row:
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
        "note": _note(first["instances"], first["model_written"]),
    }
