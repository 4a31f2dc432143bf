"""A linear model that picks one of the labels allowed for a word, and how it is stored."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import count
from sys import intern
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lexmente.domain.errors import DatabaseError
from lexmente.domain.instances import NONE, Cue
from lexmente.domain.memo import Memo
from lexmente.formats.arrays import pack, unpack

Floats = NDArray[np.floating[Any]]
ExtraLabels = Mapping[str, Sequence[str]]
Features = Mapping[str, Sequence[str]]
"""Cues by scope, such as a word. A feature's name is `scope: cue`, or with no scope the cue."""
FORMAT = 1  # of the stored file
_MOST_CUES = 5
# The fields that are stored as JSON. An older file may lack some, which then take their defaults.
_SETTINGS = (
    *("encoder", "temperature", "lexicon_confidence", "extra_labels"),
    *("features_version", "predicts_none"),
)


@dataclass(slots=True)
class Question:
    """Which of `labels` fits these features? `vector` is an encoder's, for a model with one."""

    features: Features
    labels: tuple[str, ...]
    vector: Floats | None = None

    def names(self) -> list[str]:
        return [
            f"{scope}: {cue}" if scope else cue
            for scope, cues in self.features.items()
            for cue in cues
        ]


@dataclass(frozen=True)
class Model:
    """`weights` has a row for each feature and a column for each label.

    The last column, `none`, is a separate yes-or-no decision: the odds that the candidate is no
    target at all. The others compete for what is left. `extra_labels` are those that training
    showed for a word beyond the lexicon's, and `seen` holds the `sentence_key` of each training
    sentence. `lexicon_confidence` is how often the lexicon's only label was the right one.
    `features_version` is the version that its task had at the time of training.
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
        return scores

    def choose(
        self, questions: Sequence[Question], scores: Floats | None = None
    ) -> list[tuple[str, float, str]]:
        """For each question: the likeliest label, its probability, and the runner-up."""
        if scores is None:
            scores = self.scores(questions) / self.temperature
        allowed = allowed_mask(self.labels, questions)
        allowed[:, -1] &= self.predicts_none
        found = probabilities(scores, allowed)
        ranked = found.argsort(axis=1)[:, -2:].tolist()
        return [
            (self.labels[best], round(confidence, 3), self.labels[rival])
            for (rival, best), confidence in zip(ranked, found.max(axis=1).tolist(), strict=True)
        ]

    def cues(self, question: Question, chosen: str, rival: str) -> tuple[Cue, ...]:
        """The features that did most to put `chosen` ahead of `rival`."""
        known = [
            (cue, row)
            for scope, cues in question.features.items()
            for cue in cues
            if (row := self._rows_by_scope[scope].get(cue))
        ]
        weights = self._padded[[row for _, row in known]] / self.temperature
        if NONE in (chosen, rival):
            margins = weights[:, -1] * (1 if chosen == NONE else -1)
        else:
            # Labels that were merged keep a column each, and the strongest speaks for them.
            order = np.argsort(weights.sum(axis=0))
            column = {self.labels[at]: at for at in order}
            margins = weights[:, column[chosen]] - weights[:, column[rival]]
        totals: dict[str, float] = {}
        for (cue, _), margin in zip(known, margins.tolist(), strict=True):
            totals[cue] = totals.get(cue, 0.0) + margin
        strongest = sorted(totals.items(), key=lambda item: -item[1])[:_MOST_CUES]
        return tuple(Cue(cue, round(total, 2)) for cue, total in strongest if total > 0)

    def to_bytes(self) -> bytes:
        description = {**self.about, "format": FORMAT, "labels": self.labels}
        description |= {name: getattr(self, name) for name in _SETTINGS}
        arrays: dict[str, NDArray[Any]] = {
            "features": np.frombuffer("\n".join(self.features).encode(), np.uint8),
            "weights": self.weights.astype(np.float16),
            "seen": self.seen,
        }
        if self.vector_weights is not None:
            arrays["vector_weights"] = self.vector_weights
        return pack(description, arrays)

    @classmethod
    def from_bytes(cls, content: bytes) -> "Model":
        about, arrays = unpack(content)
        if about.pop("format") > FORMAT:
            raise DatabaseError(f"model {about['id']} is from a newer release; upgrade lexmente")
        return cls(
            tuple(about.pop("labels")),
            arrays["features"].tobytes().decode().split("\n") if len(arrays["weights"]) else [],
            arrays["weights"].astype(np.float32),
            arrays.get("vector_weights"),
            seen=arrays["seen"],
            about=about,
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


def allowed_mask(labels: Sequence[str], questions: Sequence[Question]) -> NDArray[np.bool_]:
    masks = {key: [label in key for label in labels] for key in {q.labels for q in questions}}
    return np.array([masks[question.labels] for question in questions])


def probabilities(scores: Floats, allowed: NDArray[np.bool_]) -> Floats:
    """Rows that sum to one, with nothing on a label that is not allowed."""
    classes = np.where(allowed[:, :-1], scores[:, :-1], -1e9)
    classes = np.exp(classes - classes.max(axis=1, keepdims=True))
    none = allowed[:, -1:] * (1 + np.tanh(scores[:, -1:] / 2)) / 2
    return np.hstack([classes / classes.sum(axis=1, keepdims=True) * (1 - none), none])
