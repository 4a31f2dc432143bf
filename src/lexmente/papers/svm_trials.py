"""Repeated cross-validation of a linear SVM, and the statistics that go with it."""

import warnings
from collections.abc import Iterable, Iterator

import numpy as np
from scipy import stats
from sklearn.exceptions import ConvergenceWarning
from sklearn.svm import LinearSVC

from lexmente.learning.folds import split_folds
from lexmente.learning.metrics import label_scores
from lexmente.learning.model import Floats
from lexmente.papers.feature_selection import Codes, entropy

FOLDS, REPEATS = 5, 2
Split = tuple[Codes, Codes]  # the rows that train, in random order, and those that are tested


def splits(labels: Codes, seed: int) -> Iterator[Split]:
    """Stratified folds, repeated."""
    chance = np.random.default_rng(seed)
    for _ in range(REPEATS):
        for trains, tested in split_folds(range(len(labels)), FOLDS, chance, labels.item):
            yield chance.permutation(trains), np.array(tested)


def run(matrix: Floats | None, labels: Codes, folds: Iterable[Split]) -> tuple[list[Codes], Floats]:
    """For each fold, the labels that an SVM gives its tested rows, and their `weighted_scores`.

    Without a matrix, every row gets the commonest label.
    """
    predicted, scores = [], []
    for trains, tested in folds:
        if matrix is None or len(set(labels[trains].tolist())) < 2:
            predicted.append(np.full(len(tested), np.bincount(labels[trains]).argmax()))
        else:
            with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
                learner = LinearSVC(dual=True, tol=1e-2, random_state=0)
                predicted.append(
                    learner.fit(matrix[trains], labels[trains]).predict(matrix[tested])
                )
        scores.append(weighted_scores(labels[tested], predicted[-1]))
    return predicted, np.array(scores)


def weighted_scores(labels: Codes, predicted: Codes) -> list[float]:
    """Precision, recall and F1, each label weighing as much as it is frequent."""
    scores = label_scores(labels.tolist(), predicted.tolist()).values()
    return [
        sum(score.labelled * getattr(score, measure) for score in scores) / len(labels)
        for measure in ("precision", "recall", "f1")
    ]


def paired_p(first: Floats, second: Floats) -> float:
    """A two-sided paired t-test, corrected for overlapping folds (Nadeau and Bengio 2003)."""
    differences = first - second
    spread = np.sqrt(differences.var(ddof=1) * (1 / len(differences) + 1 / (FOLDS - 1)))
    if spread < 1e-12:
        return float(abs(differences.mean()) < 1e-12)
    return float(2 * stats.t.sf(abs(differences.mean()) / spread, len(differences) - 1))


def information_gains(matrix: Floats, labels: Codes) -> list[float]:
    """For each column, the bits that its presence tells of the label."""
    whole = entropy(labels)
    present = (matrix > 0).astype(np.intp)
    return [whole + entropy(column) - entropy(labels * 2 + column) for column in present.T]
