"""The ways to learn usages: our default, and the paper's learners.

Each of the paper's takes one adverb's features and usages, and gives linear weights.
"""

import tempfile
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from lexmente.domain.errors import MissingExtraError
from lexmente.domain.instances import NONE
from lexmente.learning.fitting import Example, fit_constrained
from lexmente.learning.model import Model, Question
from lexmente.learning.recipes import Recipe
from lexmente.tasks.chinese.templates import BIAS, SCOPE, VERDICT

Weights = dict[tuple[str, str], float]  # by feature and usage
Learn = Callable[[Sequence[Sequence[str]], Sequence[str]], Weights]

_OUTSIDE = "O"  # the label of a word that is not the adverb
_CRFSUITE = {"c2": 0.5, "max_iterations": 40}
_RULE_ODDS = 2.5
_SMOOTHING = 1.0


def own_recipes() -> dict[str, Recipe]:
    scratch = Recipe(_fit_tied, written_weight=0.3)  # written examples outnumber real ones
    return {"default": replace(scratch, from_shipped=True), "scratch": scratch} | {
        name: Recipe(partial(_fit_method, learn)) for name, learn in LEARNERS.items()
    }


def _twin(label: str) -> str:
    return label.replace("bian_", "jiu_")


def _fit_tied(labels: tuple[str, ...], examples: Sequence[Example], base: Model | None) -> Model:
    """便 is a rarer, bookish 就, so each of its usages shares the weights of 就's."""
    tied = [
        replace(
            example,
            question=replace(example.question, labels=tuple(map(_twin, example.question.labels))),
            label=_twin(example.label),
        )
        for example in examples
    ]
    model = fit_constrained(labels, tied, base)
    return replace(model, weights=model.weights[:, [labels.index(_twin(x)) for x in labels]])


def _fit_method(
    learn: Learn, labels: tuple[str, ...], examples: Sequence[Example], base: Model | None
) -> Model:
    """The paper starts from words known to be adverbs; here the default's features find them."""
    finding, choosing = [], []
    for example in examples:
        own = {scope: cues for scope, cues in example.question.features.items() if scope != SCOPE}
        cues = Question(own, (labels[0], NONE))
        if example.label == NONE:
            finding.append(replace(example, question=cues))
        else:
            finding.append(replace(example, question=cues, label=labels[0]))
            choosing.append(example)
    finder, chooser = fit_constrained(labels, finding, None), fit_by_word(learn, labels, choosing)
    weights = np.vstack([finder.weights, chooser.weights])
    return Model(labels, [*finder.features, *chooser.features], weights)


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
    own = {feature: feature.split(" ", 1) for row in rows for feature in row}  # distance, rest
    numbers = {rest: n for n, rest in enumerate(sorted({rest for _, rest in own.values()}))}
    names = {
        place: {f: f"{int(at) - place}_{numbers[rest]}" for f, (at, rest) in own.items()}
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
