"""Run the experiments of the thesis's chapters 4 and 5 on the stored instances.

Its 2,650 sentences were never published, so only the method is the same.
"""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from lexmente.domain.instances import NONE, WRITTEN, Instance, sentence_key
from lexmente.formats.arff import write_arff
from lexmente.formats.files import StrPath
from lexmente.papers.feature_selection import Codes, select_features
from lexmente.papers.thesis_features import thesis_features
from lexmente.papers.weka_learners import LEARNERS, Table, predict
from lexmente.store.instances import labelled_instances
from lexmente.store.runs import Run, note_on, replace_runs
from lexmente.workflows.workspace import Workspace

BASELINE = "MFS"
_PER_WORD = 50
_FOLDS = 10
_TRAINING_SHARE = 0.22


@dataclass(frozen=True, slots=True)
class _Experiment:
    """Each group of rows is learned apart from the others."""

    table: str
    column: str
    name: str
    groups: list[Codes]
    select: bool = False
    single_split: bool = False


def whole_adverbs(lexicon: Workspace) -> list[Instance]:
    """The stored instances that are written-out -mente adverbs."""
    return [
        instance
        for instance in labelled_instances(lexicon.database, "adverbs")
        if instance.label != NONE and instance.text[: instance.end].lower().endswith("mente")
    ]


def run_experiments(lexicon: Workspace, seed: int = 0) -> list[dict[str, Any]]:
    """One row a learner and experiment, beside the printed score. Runs are stored."""
    query = lexicon.database.query
    words = query(
        """SELECT lemma, min(instances) > 0 AS every_class FROM thesis_sample
        JOIN entries ON id = entry_id GROUP BY lemma ORDER BY row"""
    )
    printed = {
        (row["table"], row["row"], row["column"]): row["value"]
        for row in query("SELECT * FROM printed_figures WHERE paper = 'adverbs' ORDER BY rowid")
    }
    sample = _draw(whole_adverbs(lexicon), {word["lemma"] for word in words}, seed)
    features = thesis_features(sample)
    names = list(features[0])
    table = Table(
        np.array([_codes([row[name] for row in features]) for name in names]).T,
        (names.index("CLOSEV"),),
    )
    lemmas = np.array([instance.lemma for instance in sample])
    classes, labels = np.unique([instance.label for instance in sample], return_inverse=True)
    every_row = [np.arange(len(sample))]
    by_word = {word["lemma"]: np.flatnonzero(lemmas == word["lemma"]) for word in words}
    experiments = [
        _Experiment(
            "5.1",
            "accuracy",
            "a model a word",
            [by_word[w["lemma"]] for w in words if w["every_class"]],
        ),
        *(
            _Experiment("5.6-5.8", word, f"{word}, selected features", [by_word[word]], select=True)
            for word in dict.fromkeys(
                column for number, _, column in printed if number == "5.6-5.8"
            )
        ),
        _Experiment("5.9", "accuracy", "one model", every_row),
        _Experiment("5.11", "accuracy", "one model, 22% split", every_row, single_split=True),
        _Experiment("5.12", "accuracy", "one model, selected features", every_row, select=True),
    ]

    runs, rows = [], []
    for experiment in (one for one in experiments if any(map(len, one.groups))):
        note = note_on(sample[row] for group in experiment.groups for row in group)
        if experiment.select:
            (group,) = experiment.groups
            chosen = select_features(table.binned()[group], labels[group])
            note += "; on them all, selects " + " ".join(names[column] for column in chosen)
        for learner in (BASELINE, *LEARNERS):
            predictions = [
                (sample[row].id or 0, fold, str(classes[labels[row]]), str(classes[predicted]))
                for row, fold, predicted in _run(experiment, learner, table, labels, lemmas, seed)
            ]
            how = (
                LEARNERS[learner].description
                if learner in LEARNERS
                else "each word's commonest class"
            )
            published = printed.get((experiment.table, learner, experiment.column))
            run = Run(
                f"Table {experiment.table}: {experiment.name}",
                learner,
                how,
                seed,
                published,
                predictions,
            )
            runs.append(run)
            rows.append(
                {"table": experiment.table, "row": learner, "column": experiment.name}
                | {
                    "printed": published,
                    "computed": round(run.accuracy, 3),
                    "note": f"{how}; {note}",
                }
            )
    if lexicon.database.writable:
        replace_runs(lexicon.database, "adverbs", runs)
    return rows


def _draw(instances: Sequence[Instance], words: set[str], seed: int) -> list[Instance]:
    """Fifty sentences a word, real ones before written ones, and no sentence twice."""
    shuffled = random.Random(seed).sample(instances, len(instances))
    shuffled.sort(key=lambda instance: instance.corpus == WRITTEN)
    drawn: defaultdict[str, list[Instance]] = defaultdict(list)
    used = set()
    for instance in shuffled:
        if instance.lemma in words and len(drawn[instance.lemma]) < _PER_WORD:
            if (key := sentence_key(instance.text)) not in used:
                drawn[instance.lemma].append(instance)
            used.add(key)
    return [instance for word in sorted(drawn) for instance in drawn[word]]


def _codes(values: list[str | int]) -> Any:
    return values if isinstance(values[0], int) else np.unique(values, return_inverse=True)[1]


def _run(
    experiment: _Experiment, learner: str, table: Table, labels: Codes, lemmas: Any, seed: int
) -> Iterator[tuple[int, int, int]]:
    """Each tested row, with its fold and its predicted label."""
    for group in filter(len, experiment.groups):
        rows = np.random.default_rng(seed).permutation(group)
        if experiment.single_split:
            splits = [np.arange(len(rows)) < _TRAINING_SHARE * len(rows)]
        else:
            rows = rows[np.argsort(labels[rows], kind="stable")]  # so that folds are stratified
            splits = [np.arange(len(rows)) % _FOLDS != fold for fold in range(_FOLDS)]
        own = Table(table.codes[rows], table.numeric)
        for fold, trains in enumerate(splits):
            if learner == BASELINE:
                predicted = _commonest(lemmas[rows], labels[rows], trains)
            else:
                predicted = predict(
                    learner, own, labels[rows], trains, select=experiment.select
                ).tolist()
            yield from (
                (row, fold, label) for row, label in zip(rows[~trains], predicted, strict=True)
            )


def _commonest(lemmas: Any, labels: Codes, trains: Any) -> list[int]:
    counts: defaultdict[str, Counter[int]] = defaultdict(Counter)
    for lemma, label in zip(lemmas[trains], labels[trains], strict=True):
        counts[lemma][label] += 1
    overall = Counter(labels[trains].tolist())
    return [(counts[lemma] or overall).most_common(1)[0][0] for lemma in lemmas[~trains]]


def export_arff(lexicon: Workspace, path: StrPath) -> None:
    """The labelled -mente adverbs, as the thesis's 17 features."""
    instances = whole_adverbs(lexicon)
    rows = [
        {"LEMMA": instance.lemma} | features | {"CLASS": instance.label}
        for instance, features in zip(instances, thesis_features(instances), strict=True)
    ]
    write_arff("lexmente", rows, path)
