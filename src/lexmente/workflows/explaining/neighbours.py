"""Find the labelled uses of a word that are most like a new one."""

from collections.abc import Sequence
from functools import lru_cache
from math import log, sqrt
from typing import Any, Protocol

import numpy as np

from lexmente.domain.explanations import Neighbour
from lexmente.domain.grouping import grouped
from lexmente.domain.instances import WRITTEN, Instance, copy_key
from lexmente.learning.model import Floats
from lexmente.store.database import Database
from lexmente.store.labelled_uses import training_uses
from lexmente.tasks.base import InSentence, Task
from lexmente.tasks.impressions import as_read

_MOST = 3
Spans = tuple[tuple[str, int, int], ...]


class _Measure(Protocol):
    def similarities(self, candidates: Sequence[InSentence]) -> Floats:
        """A row of cosines for each candidate, with a column for each labelled use."""


class Neighbours:
    """Shows only what `database` shows, so a blind annotator's hides what it should.

    A word's uses are read when it first turns up. A pickled copy carries them all instead, as
    the workers of a cluster have no database.
    """

    def __init__(self, task: Task, database: Database) -> None:
        self._task = task
        self._database: Database | None = database
        self._uses: dict[str, list[Instance]] = {}

    def __getstate__(self) -> dict[str, Any]:
        if self._database is None:
            return vars(self)
        uses = grouped((use.lemma, use) for use in training_uses(self._database, self._task.name))
        return {"_task": self._task, "_database": None, "_uses": dict(uses)}

    def nearest(self, candidates: Sequence[InSentence]) -> list[tuple[Neighbour, ...]]:
        """A few uses for each candidate, the nearest first, and never its own sentence."""
        nearest: list[tuple[Neighbour, ...]] = [()] * len(candidates)
        by_word = grouped((found.lemma, at) for at, (_, found) in enumerate(candidates))
        for lemma, places in by_word.items():
            uses = self._uses_of(lemma)
            kept, measure = _measure(self._task, tuple((u.text, u.start, u.end) for u in uses))
            if measure:
                comparable = [uses[at] for at in kept]
                rows = measure.similarities([candidates[at] for at in places])
                for at, row in zip(places, rows, strict=True):
                    nearest[at] = _best(candidates[at][0], comparable, row)
        return nearest

    def _uses_of(self, lemma: str) -> list[Instance]:
        if self._database and lemma not in self._uses:
            self._uses[lemma] = training_uses(self._database, self._task.name, lemma)
        return self._uses.get(lemma, [])


def _best(sentence: str, uses: Sequence[Instance], similarities: Floats) -> tuple[Neighbour, ...]:
    best: list[Neighbour] = []
    seen = {copy_key(sentence)}
    for at in np.argsort(-similarities.round(4), kind="stable"):
        use = uses[at]
        if len(best) == _MOST or similarities[at] <= 0:
            break
        if (key := copy_key(use.text)) not in seen:
            seen.add(key)
            is_ours = use.corpus == WRITTEN and use.provenance != "user"
            source = "model-written" if is_ours else use.provenance, use.corpus
            similarity = round(float(similarities[at]), 2)
            best.append(
                Neighbour(use.text, use.start, use.end, use.label, use.sense, *source, similarity)
            )
    return tuple(best)


@lru_cache(maxsize=1000)
def _measure(task: Task, spans: Spans) -> tuple[list[int], _Measure | None]:
    """The places of the uses that the task finds, and a way to compare others with them.

    This is slow, so it is kept between calls. It holds no labels, which may change or be hidden.
    """
    found = {
        at: (text, candidate)
        for at, (text, *span) in enumerate(spans)
        for candidate in task.find(text)
        if [candidate.start, candidate.end] == span
    }
    if not (uses := list(found.values())):
        return [], None
    if task.definition.shipped and task.language == "pt":
        from lexmente.portuguese.reader import load_reader

        if task.is_learned(uses[0][1]) and load_reader().knows(task.traits(uses[0][1])[0]):
            return list(found), _ByReader(task, uses)
    return list(found), _BySharedCues(task, uses)


class _ByReader:
    def __init__(self, task: Task, uses: Sequence[InSentence]) -> None:
        self._task = task
        self._uses = self._vectors(uses)

    def similarities(self, candidates: Sequence[InSentence]) -> Floats:
        return self._vectors(candidates) @ self._uses.T

    def _vectors(self, candidates: Sequence[InSentence]) -> Floats:
        from lexmente.portuguese.reader import load_reader

        spans = [as_read(*one) for one in candidates]
        vectors = load_reader().vectors(spans, [self._task.traits(one) for _, one in candidates])
        units: Floats = vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-9)
        return units


class _BySharedCues:
    """The fewer uses have a cue, the more it counts."""

    def __init__(self, task: Task, uses: Sequence[InSentence]) -> None:
        self._task, self._size = task, len(uses)
        described = self._cues(uses)
        holders = grouped((cue, at) for at, cues in enumerate(described) for cue in cues)
        self._holders = {cue: np.array(places) for cue, places in holders.items()}
        self._lengths = np.array(list(map(self._length, described)))

    def similarities(self, candidates: Sequence[InSentence]) -> Floats:
        rows = np.zeros((len(candidates), self._size))
        for row, cues in zip(rows, self._cues(candidates), strict=True):
            for cue in filter(self._holders.__contains__, cues):
                row[self._holders[cue]] += self._weight(cue)
            row /= self._lengths * self._length(cues)
        return rows

    def _cues(self, candidates: Sequence[InSentence]) -> list[list[str]]:
        described = self._task.describe(candidates)
        return [sorted({cue for cues in one.values() for cue in cues}) for one in described]

    def _weight(self, cue: str) -> float:
        return log(1 + self._size / max(len(self._holders.get(cue, ())), 1))

    def _length(self, cues: Sequence[str]) -> float:
        return sqrt(sum(map(self._weight, cues)))
