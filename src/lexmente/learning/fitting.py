"""Fit a model's weights to labelled examples."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np
from scipy import optimize, sparse

from lexmente.learning.model import Floats, Mask, Model, Question, allowed_mask, probabilities

_PENALTY = 2.0
_SMALLEST_WEIGHT = 0.02  # a feature with none larger is dropped, to keep models small
_ITERATIONS = 150
_TEMPERATURE_PRIOR = 4.0  # draws the temperature toward 1; it matters only with few examples
_INSISTENCE = 3  # times that a correction which did not take is tried again, heavier


@dataclass(frozen=True, slots=True)
class Example:
    """A `binding` example is a user's own label: the model should come to agree with it."""

    question: Question
    label: str
    weight: float = 1.0
    binding: bool = False


def fit_constrained(
    labels: tuple[str, ...], examples: Sequence[Example], base: Model | None
) -> Model:
    """Logistic regression in which only a question's allowed labels compete.

    Weights are drawn toward those of `base` rather than zero, so what it learned from sentences
    that are not at hand is kept unless the examples speak against it. If it has a basis,
    only the weights of the words that are taught can change, so the others keep their answers.
    """
    features = _vocabulary(examples, base)
    weights = np.zeros((len(features), len(labels)), np.float32)
    if base is not None:
        weights[: len(base.features)] = base.weights
    questions = [example.question for example in examples]
    matrix = _matrix(features, questions)
    allowed = _allowed(labels, examples)
    truth = np.array([labels.index(example.label) for example in examples])
    importance = np.array([example.weight for example in examples])
    binding = np.array([example.binding for example in examples])
    vectors = np.array([() if q.vector is None else q.vector for q in questions], np.float32)
    vector_weights = np.zeros((vectors.shape[1], len(labels)), np.float32)
    if base is not None and base.vector_weights is not None:
        vector_weights += base.vector_weights

    base_scores = matrix @ weights + vectors @ vector_weights
    basis = base.basis if base else None
    if basis:
        base_scores += basis.weight * np.array([question.prior for question in questions])
    if basis and basis.taught:
        matrix = _matrix(features, [_of_its_word(one, basis.taught) for one in questions])
    objective = _Objective(matrix, vectors, base_scores, allowed, truth)
    change = np.zeros(objective.size)
    for _ in range(1 + _INSISTENCE):
        options = {"maxiter": _ITERATIONS, "ftol": 1e-5}
        change = optimize.minimize(
            objective, change, (importance,), "L-BFGS-B", jac=True, options=options
        ).x
        refused = binding & (probabilities(objective.scores(change), allowed).argmax(1) != truth)
        if not refused.any():
            break
        importance[refused] *= 4
    weights[objective.rows, objective.columns] += change[: len(objective.rows)]
    vector_weights += objective.vector_weights(change)
    smallest = 0 if basis and basis.taught else _SMALLEST_WEIGHT  # other words lose no weight
    useful = np.flatnonzero(np.abs(weights).max(axis=1) > smallest)
    kept = [features[row] for row in useful]
    return Model(
        labels, kept, weights[useful], vector_weights if vectors.size else None, basis=basis
    )


def fit_averaged(labels: tuple[str, ...], examples: Sequence[Example], base: Model | None) -> Model:
    """`fit_constrained`, starting from the mean of `base` and of a model fitted from zero.

    Vectors would learn little on top of a base that already fits the examples, and alone they
    would lose what it learned from sentences that are not at hand. A base that reads the
    vectors already is simply trained on.
    """
    if base is not None and base.vector_weights is not None:
        return fit_constrained(labels, examples, base)
    own = fit_constrained(labels, [replace(example, weight=1.0) for example in examples], None)
    if base is None:
        return own
    rows = {name: row for row, name in enumerate(dict.fromkeys((*base.features, *own.features)))}
    weights = np.zeros((len(rows), len(labels)), np.float32)
    for model in (base, own):
        weights[[rows[name] for name in model.features]] += model.weights / 2
    vector_weights = None if own.vector_weights is None else own.vector_weights / 2
    basis = base.basis and replace(base.basis, weight=base.basis.weight / 2)
    mean = Model(labels, list(rows), weights, vector_weights, basis=basis)
    return fit_constrained(labels, examples, mean)


def fit_logistic(labels: tuple[str, ...], examples: Sequence[Example], base: Model | None) -> Model:
    """scikit-learn's plain logistic regression, which ignores the allowed labels as it learns."""
    from sklearn.linear_model import LogisticRegression

    features = _vocabulary(examples, None)
    matrix = _matrix(features, [example.question for example in examples])
    truth = np.array([labels.index(example.label) for example in examples])
    is_none = truth == len(labels) - 1
    doubtful = _allowed(labels, examples)[:, -1]
    weights = np.zeros((len(features), len(labels)), np.float32)
    for rows, answers in ((~is_none, truth), (doubtful, np.where(is_none, truth, -1))):
        if len(set(answers[rows].tolist())) > 1:
            learner = LogisticRegression(fit_intercept=False, max_iter=1000, tol=1e-3)
            learner.fit(matrix[rows], answers[rows], np.full(rows.sum(), 1 / _PENALTY))
            weights[:, learner.classes_[-len(learner.coef_) :]] = learner.coef_.T
    return Model(labels, features, weights)


def best_temperature(labels: tuple[str, ...], scores: Floats, examples: Sequence[Example]) -> float:
    """The divisor of scores that calibrates confidence, given held-out `scores` of `examples`."""
    allowed = _allowed(labels, examples)
    truth = [labels.index(example.label) for example in examples]

    def surprise(temperature: float) -> float:
        right = probabilities(scores / temperature, allowed)[range(len(truth)), truth]
        return float(_TEMPERATURE_PRIOR * np.log(temperature) ** 2 - np.log(right + 1e-3).sum())

    best = optimize.minimize_scalar(surprise, bounds=(0.5, 3.0), method="bounded")
    return round(float(best.x), 2)


def _of_its_word(question: Question, words: Sequence[str]) -> Question:
    """The question without the cues that count for other words too, if it has any of its own."""
    own = {scope: cues for scope, cues in question.features.items() if scope in words}
    return replace(question, features=own or question.features)


def _allowed(labels: tuple[str, ...], examples: Sequence[Example]) -> Mask:
    return allowed_mask(labels, [example.question.labels for example in examples])


def _vocabulary(examples: Sequence[Example], base: Model | None) -> list[str]:
    """The base's features, then those that occur twice, or in a binding example."""
    counts = Counter(chain.from_iterable(e.question.names() * (1 + e.binding) for e in examples))
    repeated = sorted(feature for feature, count in counts.items() if count > 1)
    return list(dict.fromkeys(chain(base.features if base else (), repeated)))


def _matrix(features: Sequence[str], questions: Sequence[Question]) -> sparse.csr_matrix:
    number = {feature: column for column, feature in enumerate(features)}
    rows = [[number[f] for f in question.names() if f in number] for question in questions]
    columns = np.fromiter(chain.from_iterable(rows), np.int32)
    starts = np.cumsum([0, *map(len, rows)])
    return sparse.csr_matrix((np.ones(len(columns)), columns, starts), (len(rows), len(features)))


class _Objective:
    """Penalised log loss, over the pairs of a feature and a label that the examples can move."""

    def __init__(
        self,
        matrix: sparse.csr_matrix,
        vectors: Floats,
        base_scores: Floats,
        allowed: np.ndarray,
        truth: np.ndarray,
    ) -> None:
        self._vectors, self._base_scores, self._allowed = vectors, base_scores, allowed
        self._truth = np.eye(allowed.shape[1])[truth]
        self._is_target = 1 - self._truth[:, -1:]
        in_play = allowed.copy()
        in_play[:, :-1] &= (allowed[:, :-1].sum(axis=1, keepdims=True) > 1) & (self._is_target > 0)
        self._cells = np.nonzero(in_play)
        # One row for each label in play in each example; one column for each movable pair.
        spread = matrix[self._cells[0]]
        label_of = np.repeat(self._cells[1], np.diff(spread.indptr))
        pairs, numbers = np.unique(
            spread.indices.astype(np.int64) * allowed.shape[1] + label_of, return_inverse=True
        )
        self.rows, self.columns = np.divmod(pairs, allowed.shape[1])
        self._matrix = sparse.csr_matrix(
            (spread.data, numbers, spread.indptr), (spread.shape[0], len(pairs))
        )
        self.size = len(pairs) + vectors.shape[1] * allowed.shape[1]

    def vector_weights(self, change: Floats) -> Floats:
        shape = (self._vectors.shape[1], self._allowed.shape[1])
        return change[len(self.rows) :].reshape(shape).astype(np.float32)

    def scores(self, change: Floats) -> Floats:
        scores: Floats = self._base_scores + self._vectors @ self.vector_weights(change)
        scores[self._cells] += self._matrix @ change[: len(self.rows)]
        return scores

    def __call__(self, change: Floats, importance: Floats) -> tuple[float, Floats]:
        predicted = probabilities(self.scores(change), self._allowed)
        loss = -importance @ np.log((predicted * self._truth).sum(axis=1) + 1e-300)
        predicted[:, :-1] *= self._is_target / (predicted[:, :-1].sum(1, keepdims=True) + 1e-300)
        errors = (predicted - self._truth) * importance[:, None]
        vector_gradient = self._vectors.T @ errors.astype(np.float32)
        gradient = np.concatenate([self._matrix.T @ errors[self._cells], vector_gradient.ravel()])
        return float(loss + _PENALTY * (change @ change) / 2), gradient + _PENALTY * change
