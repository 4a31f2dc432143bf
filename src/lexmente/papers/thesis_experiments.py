"""Run the experiments of the thesis's chapters 4 and 5 on the stored instances.

Its 2,650 sentences were never published, so only the method is the same.
"""

import math
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import repeat
from statistics import mode
from typing import Any

import numpy as np

from lexmente.domain.grouping import grouped
from lexmente.domain.instances import NONE, Instance, sentence_key
from lexmente.formats.arff import write_arff
from lexmente.formats.files import StrPath
from lexmente.learning.folds import split_folds
from lexmente.papers.feature_selection import Codes, select_features
from lexmente.papers.run_rows import Row, figure_row, note_on, real_first
from lexmente.papers.thesis_features import thesis_features
from lexmente.papers.weka_learners import LEARNERS, FeatureTable, predict
from lexmente.store.instances import labelled_instances
from lexmente.store.printed import figures_of, thesis_words
from lexmente.store.runs import Run, replace_runs
from lexmente.workflows.workspace import Workspace

BASELINE = "MFS"
_DESCRIPTIONS = {BASELINE: "each word's commonest class"}
_DESCRIPTIONS |= {name: learner.description for name, learner in LEARNERS.items()}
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


def whole_adverbs(workspace: Workspace) -> list[Instance]:
    """The stored instances that are written-out -mente adverbs."""
    return [
        instance
        for instance in labelled_instances(workspace.database, "adverbs")
        if instance.label != NONE and instance.text[: instance.end].lower().endswith("mente")
    ]


def run_experiments(workspace: Workspace, seed: int = 0) -> list[Row]:
    """A row for each learner and experiment, beside the printed score. Runs are stored."""
    words, printed = thesis_words(workspace.database), figures_of(workspace.database, "adverbs")
    sample = _draw(whole_adverbs(workspace), words, seed)
    features = thesis_features(sample)
    names = list(features[0])
    table = FeatureTable(
        np.array([_codes([row[name] for row in features]) for name in names]).T,
        (names.index("CLOSEV"),),
    )
    lemmas = np.array([instance.lemma for instance in sample])
    classes, labels = np.unique([instance.label for instance in sample], return_inverse=True)
    every_row = [np.arange(len(sample))]
    by_word = {word: np.flatnonzero(lemmas == word) for word in words}
    studied = dict.fromkeys(column for number, _, column in printed if number == "5.6-5.8")
    experiments = [
        _Experiment("5.1", "accuracy", "a model a word", [by_word[w] for w in words if words[w]]),
        *(
            _Experiment("5.6-5.8", word, f"{word}, selected features", [by_word[word]], select=True)
            for word in studied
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
        title = f"Table {experiment.table}: {experiment.name}"
        for learner, how in _DESCRIPTIONS.items():
            predictions = [
                (sample[row].id or 0, fold, sample[row].label, str(classes[predicted]))
                for row, fold, predicted in _run(experiment, learner, table, labels, lemmas, seed)
            ]
            published = printed.get((experiment.table, learner, experiment.column))
            runs.append(Run(title, learner, how, seed, published, predictions))
            cell = experiment.table, learner, experiment.name
            rows.append(figure_row(cell, runs[-1].accuracy, f"{how}; {note}", published))
    replace_runs(workspace.database, "adverbs", runs)
    return rows


def _draw(instances: Sequence[Instance], words: Collection[str], seed: int) -> list[Instance]:
    """Fifty sentences a word, real ones before written ones, and no sentence twice."""
    drawn: defaultdict[str, list[Instance]] = defaultdict(list)
    used = set()
    for instance in real_first(instances, seed):
        if instance.lemma in words and len(drawn[instance.lemma]) < _PER_WORD:
            if (key := sentence_key(instance.text)) not in used:
                drawn[instance.lemma].append(instance)
            used.add(key)
    return [instance for word in sorted(drawn) for instance in drawn[word]]


def _codes(values: list[str | int]) -> Any:
    return values if isinstance(values[0], int) else np.unique(values, return_inverse=True)[1]


def _run(
    experiment: _Experiment,
    learner: str,
    table: FeatureTable,
    labels: Codes,
    lemmas: Any,
    seed: int,
) -> Iterator[tuple[int, int, int]]:
    """Each tested row, with its fold and its predicted label."""
    for group in filter(len, experiment.groups):
        chance, own = np.random.default_rng(seed), FeatureTable(table.codes[group], table.numeric)
        words, known = lemmas[group], labels[group]
        if experiment.single_split:
            cut = math.ceil(_TRAINING_SHARE * len(group))
            splits: Any = [np.split(chance.permutation(len(group)), [cut])]
        else:
            splits = split_folds(range(len(group)), _FOLDS, chance, known.item)
        for fold, (trains, tested) in enumerate(splits):
            if learner == BASELINE:
                by_word = grouped(zip(words[trains], known[trains], strict=True))
                predicted = [mode(by_word.get(word) or known[trains]) for word in words[tested]]
            else:
                predicted = predict(learner, own, known, trains, tested, experiment.select)
            yield from zip(group[tested], repeat(fold), predicted)


def export_arff(workspace: Workspace, path: StrPath) -> None:
    """Write the labelled -mente adverbs as the thesis's 17 features."""
    instances = whole_adverbs(workspace)
    rows = [
        {"LEMMA": instance.lemma} | features | {"CLASS": instance.label}
        for instance, features in zip(instances, thesis_features(instances), strict=True)
    ]
    write_arff("lexmente", rows, path)
