"""A linear model that picks one of the labels allowed for a word, and how it is stored."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property, partial
from itertools import count
from sys import intern
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from lexmente.domain.errors import DatabaseError
from lexmente.domain.instances import NONE
from lexmente.domain.memo import Memo
from lexmente.formats.arrays import pack, unpack
from lexmente.learning.tuning import Tuning

Floats = NDArray[np.floating[Any]]
Mask = NDArray[np.bool_]
ExtraLabels = Mapping[str, Sequence[str]]
Features = Mapping[str, Sequence[str]]
"""Cues by scope, such as a word. A feature's name is `scope: cue`, or with no scope the cue."""
FORMAT = 2  # of the stored file
_TUNING = "tuning."  # starts the names of its arrays
# The fields that are stored as JSON. An older file may lack some, which then take their defaults.
_SETTINGS = (
    *("encoder", "temperature", "lexicon_confidence", "extra_labels"),
    *("features_version", "predicts_none"),
)


@dataclass(slots=True)
class Question:
    """Which of `labels` fits these features?

    `vector` is an encoder's, and `prior` has the scores of a `Basis`, for a model with those.
    """

    features: Features
    labels: tuple[str, ...]
    vector: Floats | None = None
    prior: Floats | None = None

    def names(self) -> list[str]:
        return [
            f"{scope}: {cue}" if scope else cue
            for scope, cues in self.features.items()
            for cue in cues
        ]


@dataclass(frozen=True)
class Basis:
    """What answers before a model does: the task's network, or its shipped model.

    That answer stands if its confidence is at least `sure` and the word is not one of those
    `taught` since. Otherwise its scores, times `weight`, are added to the model's own.
    Where it has no scores, the model's count `alone` times, to make up for them.
    """

    source: Literal["network", "shipped"]
    weight: float
    sure: float
    taught: Sequence[str] = ()
    alone: float = 1.0

    def doubts(self, words: Sequence[str], prior: Floats, allowed: Mask) -> Mask:
        """Which of its answers do not stand."""
        unsure: Mask = probabilities(prior, allowed).max(axis=1) < self.sure
        return unsure | np.isin(words, self.taught) if self.taught else unsure


@dataclass(frozen=True)
class Model:
    """`weights` has a row for each feature and a column for each label.

    The last column, `none`, is a separate yes-or-no decision: the odds that the candidate is no
    target at all. The others compete for what is left. `extra_labels` are those that training
    showed for a word beyond the lexicon's, and `seen` holds the `sentence_key` of each training
    sentence. `lexicon_confidence` is how often the lexicon's only label was the right one.
    `features_version` is the version that its task had at the time of training.
    `senses` is a second model, which chooses among a word's senses that share a label.
    """

    labels: tuple[str, ...]
    features: Sequence[str]
    weights: Floats
    vector_weights: Floats | None = None
    encoder: str | None = None
    temperature: float = 1.0
    lexicon_confidence: float = 1.0
    extra_labels: ExtraLabels = field(default_factory=dict)
    seen: NDArray[np.int64] = field(default_factory=lambda: np.zeros(0, np.int64))
    about: Mapping[str, Any] = field(default_factory=dict)
    features_version: int = 1
    predicts_none: bool = True  # false if no training instance of a user's task had that label
    basis: Basis | None = None
    tuning: Tuning | None = None  # of the encoder
    senses: "Model | None" = None

    @classmethod
    def blank(cls, labels: Sequence[str], **settings: Any) -> "Model":
        columns = (*(label for label in labels if label != NONE), NONE)
        return cls(columns, [], np.zeros((0, len(columns)), np.float32), **settings)

    def with_labels(self, labels: tuple[str, ...]) -> "Model":
        """The same model with other columns. It has no weights for a new one."""
        change = partial(columns_for, labels, dict(zip(self.labels, count())))
        vectors = None if self.vector_weights is None else change(self.vector_weights)
        return replace(self, labels=labels, weights=change(self.weights), vector_weights=vectors)

    def scores(self, questions: Sequence[Question]) -> Floats:
        rows: list[int] = []
        starts, rows_in = [], self._rows_by_scope
        for question in questions:
            starts.append(len(rows))
            rows.append(0)
            for scope, cues in question.features.items():
                rows += filter(None, map(rows_in[scope].get, cues))
        weights = self._padded.take(np.fromiter(rows, np.intp, len(rows)), axis=0)
        scores: Floats = np.add.reduceat(weights, starts)
        if self.vector_weights is not None:
            scores += np.array([question.vector for question in questions]) @ self.vector_weights
        if self.basis:
            scores += self.basis.weight * np.array([question.prior for question in questions])
        return scores

    def choose(
        self, allowed: Sequence[tuple[str, ...]], scores: Floats
    ) -> list[tuple[str, float, str]]:
        """For each use: the likeliest of its allowed labels, its probability, and the runner-up."""
        found = probabilities(scores, self.allowed_mask(allowed))
        ranked = found.argsort(axis=1)[:, -2:].tolist()
        return [
            (self.labels[best], round(confidence, 3), self.labels[rival])
            for (rival, best), confidence in zip(ranked, found.max(axis=1).tolist(), strict=True)
        ]

    def answer(self, questions: Sequence[Question]) -> list[tuple[str, float, str]]:
        """What `choose` gives for questions that the model reads."""
        allowed = [question.labels for question in questions]
        return self.choose(allowed, self.scores(questions) / self.temperature)

    def allowed_mask(self, allowed: Sequence[tuple[str, ...]]) -> Mask:
        mask = allowed_mask(self.labels, allowed)
        mask[:, -1] &= self.predicts_none
        return mask

    def contrast(self, scores: Floats, chosen: str, rival: str) -> Floats:
        """A vector whose product with a row of scores is the log odds of `chosen` over `rival`.

        Where one of them is `none`, those are the odds of being a target at all.
        """
        contrast = np.zeros(len(self.labels), np.float32)
        if NONE in (chosen, rival):
            contrast[-1] = 1 if chosen == NONE else -1
        else:
            # Labels that were merged keep a column each, and the strongest speaks for them.
            column = {self.labels[at]: at for at in np.argsort(scores)}
            contrast[[column[chosen], column[rival]]] = 1, -1
        return contrast

    def cues(self, question: Question, contrast: Floats) -> dict[str, float]:
        """What each cue that the model knows adds to a `contrast`, over all its scopes."""
        known = [
            (cue, row)
            for scope, cues in question.features.items()
            for cue in cues
            if (row := self._rows_by_scope[scope].get(cue))
        ]
        shares = self._padded[[row for _, row in known]] @ contrast
        totals: dict[str, float] = {}
        for (cue, _), share in zip(known, shares.tolist(), strict=True):
            totals[cue] = totals.get(cue, 0.0) + share
        return totals

    def to_bytes(self) -> bytes:
        description = {**self.about, "format": FORMAT, "labels": self.labels}
        description |= {name: getattr(self, name) for name in _SETTINGS}
        description["basis"] = self.basis and asdict(self.basis)
        arrays: dict[str, NDArray[Any]] = {
            "features": np.frombuffer("\n".join(self.features).encode(), np.uint8),
            "weights": self.weights.astype(np.float16),
            "seen": self.seen,
        }
        if self.vector_weights is not None:
            arrays["vector_weights"] = self.vector_weights
        if self.tuning:
            arrays |= {_TUNING + name: array for name, array in self.tuning.arrays.items()}
        if self.senses:  # it shares the tuning
            arrays["senses"] = np.frombuffer(replace(self.senses, tuning=None).to_bytes(), np.uint8)
        return pack(description, arrays)

    @classmethod
    def from_bytes(cls, content: bytes) -> "Model":
        about, arrays = unpack(content)
        if about.pop("format") > FORMAT:
            raise DatabaseError(f"model {about['id']} is from a newer release; upgrade lexmente")
        basis = about.pop("basis", None)
        tuned = {n.removeprefix(_TUNING): a for n, a in arrays.items() if n.startswith(_TUNING)}
        tuning = Tuning(tuned) if tuned else None
        senses = cls.from_bytes(arrays["senses"].tobytes()) if "senses" in arrays else None
        return cls(
            tuple(about.pop("labels")),
            arrays["features"].tobytes().decode().split("\n") if len(arrays["weights"]) else [],
            arrays["weights"].astype(np.float32),
            arrays.get("vector_weights"),
            seen=arrays["seen"],
            about=about,
            basis=basis and Basis(**basis),
            tuning=tuning,
            senses=senses and replace(senses, tuning=tuning),
            **{name: about.pop(name) for name in _SETTINGS if name in about},
        )

    @cached_property
    def _padded(self) -> Floats:
        """`weights` after a row of zeros, so that no question has an empty sum."""
        return np.vstack([np.zeros((1, len(self.labels)), self.weights.dtype), self.weights])

    @cached_property
    def _rows_by_scope(self) -> Mapping[str, dict[str, int]]:
        """By scope, each cue's row of `_padded`, so that scoring builds no feature names."""
        return Memo(partial(_scope_rows, dict(zip(self.features, count(1))), sorted(self.features)))


def _scope_rows(rows: dict[str, int], ordered: list[str], scope: str) -> dict[str, int]:
    if not scope:
        return rows
    names = ordered[bisect_left(ordered, f"{scope}: ") : bisect_left(ordered, f"{scope}:!")]
    return {intern(name[len(scope) + 2 :]): rows[name] for name in names}  # interned for speed


def columns_for(labels: Sequence[str], columns: Mapping[str, int], numbers: Floats) -> Floats:
    """The named `columns` of some numbers in the order of `labels`, with zeros for one missing."""
    places = np.array([columns.get(label, -1) for label in labels])
    found: Floats = numbers[:, places] * (places >= 0)
    return found


def allowed_mask(labels: Sequence[str], allowed: Sequence[tuple[str, ...]]) -> Mask:
    numbers = dict(zip(dict.fromkeys(allowed), count()))
    masks = np.array([[label in own for label in labels] for own in numbers])
    return masks.take(list(map(numbers.__getitem__, allowed)), axis=0)


def probabilities(scores: Floats, allowed: Mask) -> Floats:
    """Rows that sum to one, with nothing on a label that is not allowed."""
    classes = np.where(allowed[:, :-1], scores[:, :-1], -1e9)
    classes = np.exp(classes - classes.max(axis=1, keepdims=True))
    none = allowed[:, -1:] * (1 + np.tanh(scores[:, -1:] / 2)) / 2
    return np.hstack([classes / classes.sum(axis=1, keepdims=True) * (1 - none), none])
