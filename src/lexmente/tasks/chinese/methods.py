"""The paper's learners. Each takes one adverb's features and usages, and gives linear weights."""

import tempfile
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import numpy as np

from lexmente.domain.errors import MissingExtraError
from lexmente.learning.fitting import Example
from lexmente.learning.model import Model
from lexmente.tasks.chinese.templates import BIAS, SCOPE, VERDICT, distance_of

Weights = dict[tuple[str, str], float]  # by feature and usage
Learn = Callable[[Sequence[Sequence[str]], Sequence[str]], Weights]

_OUTSIDE = "O"  # the label of a word that is not the adverb
_CRFSUITE = {"c2": 0.5, "max_iterations": 40}
_RULE_ODDS = 2.5
_SMOOTHING = 1.0


def fit_by_word(learn: Learn, labels: tuple[str, ...], examples: Sequence[Example]) -> Model:
    """One learner an adverb, as in the paper. Their usages differ, so one model holds them all."""
    groups: defaultdict[tuple[str, ...], list[Example]] = defaultdict(list)
    for example in examples:
        groups[example.question.labels].append(example)
    weights: Weights = {}
    for group in groups.values():
        usages = [example.label for example in group]
        if len(set(usages)) > 1:
            weights |= learn([example.question.features[SCOPE] for example in group], usages)
        else:
            weights[BIAS, usages[0]] = 1.0
    rows = {feature: row for row, feature in enumerate(sorted({pair[0] for pair in weights}))}
    matrix = np.zeros((len(rows), len(labels)), np.float32)
    for (feature, usage), weight in weights.items():
        matrix[rows[feature], labels.index(usage)] = weight
    return Model(labels, [f"{SCOPE}: {cue}" for cue in rows], matrix)


def _obey_rules(rows: Sequence[Sequence[str]], usages: Sequence[str]) -> Weights:
    return {(VERDICT + usage, usage): _RULE_ODDS for usage in usages}


def _chain(reach: int, rows: Sequence[Sequence[str]], usages: Sequence[str]) -> Weights:
    """A linear-chain CRF over the adverb and `reach` words on each side; with none, it is maxent.

    Only the adverb can have a usage, so the best path differs from the others in its own weights
    and the transitions into and out of it. Those are all that is kept.
    """
    try:
        import pycrfsuite
    except ImportError:
        raise MissingExtraError("This recipe", "chinese") from None
    trainer = pycrfsuite.Trainer(params=_CRFSUITE, verbose=False)
    own = {feature: distance_of(feature) for row in rows for feature in row}
    numbers = {rest: n for n, rest in enumerate(sorted({rest for _, rest in own.values()}))}
    names = {
        place: {f: f"{distance - place}_{numbers[rest]}" for f, (distance, rest) in own.items()}
        for place in range(-reach, reach + 1)
    }
    for row, usage in zip(rows, usages, strict=True):
        path = [_OUTSIDE] * reach + [usage] + [_OUTSIDE] * reach
        trainer.append([[seen[feature] for feature in row] for seen in names.values()], path)
    with tempfile.TemporaryDirectory() as folder:
        trainer.train(file := str(Path(folder, "crf")))
        with (tagger := pycrfsuite.Tagger()).open(file):
            learned = tagger.info()
    features = {name: feature for feature, name in names[0].items()}
    weights: Weights = defaultdict(float)
    for (name, usage), weight in learned.state_features.items():
        if usage != _OUTSIDE and name in features:
            weights[features[name], usage] = weight
    for pair, weight in learned.transitions.items():
        for usage in set(pair) - {_OUTSIDE}:
            weights[BIAS, usage] += weight
    return weights


def _information_svm(rows: Sequence[Sequence[str]], usages: Sequence[str]) -> Weights:
    """A linear SVM on the mutual information of each word of the window with each usage.

    The counts come from `rows` alone, and a row's own vector leaves that row out of them.
    """
    from sklearn.svm import LinearSVC

    features, codes = np.unique(rows, return_inverse=True)
    codes = codes.reshape(len(rows), -1)  # a column for each place in the window
    classes, truth = np.unique(usages, return_inverse=True)
    own = np.eye(len(classes))[truth][:, None, :]
    counts = np.zeros((len(features), len(classes)))
    np.add.at(counts, codes, own)
    prior = own.mean(axis=(0, 1))

    def information(together: np.ndarray) -> np.ndarray:
        given_word = together + _SMOOTHING * prior
        return np.asarray(np.log(given_word / given_word.sum(axis=-1, keepdims=True) / prior))

    vectors = information(counts[codes] - own)
    vectors[:, 0] = 1  # BIAS comes first
    machine = LinearSVC(C=0.1, fit_intercept=False, dual=False)
    planes = machine.fit(vectors.reshape(len(rows), -1), truth).coef_
    if len(classes) == 2:
        planes = np.vstack([-planes, planes])
    places = np.zeros(len(features), np.intp)
    places[codes] = np.arange(codes.shape[1])
    values = np.where(places[:, None] == 0, 1, information(counts))
    planes = planes.reshape(len(classes), -1, len(classes))
    scores = np.einsum("ufv,fv->fu", planes[:, places], values)
    return {
        (feature, usage): score
        for feature, row in zip(features.tolist(), scores.tolist(), strict=True)
        for usage, score in zip(classes.tolist(), row, strict=True)
    }


LEARNERS: dict[str, Learn] = {
    "rules": _obey_rules,
    "crf": partial(_chain, 2),
    "maxent": partial(_chain, 0),
    "svm": _information_svm,
    "combined": partial(_chain, 0),
}
