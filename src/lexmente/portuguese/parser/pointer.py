"""A small network that answers, for one modifier, what the parser would.

It reads only the words nearby, and points at the word modified and at that word's subject. That
takes far less time than parsing the sentence.
"""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexmente.portuguese.parser.graphs import Encoded, Graph, equal_batches

POINTER = "pointer.onnx"


class Pointed(NamedTuple):
    """The places of a modifier's head and subject, or -1 for one that is not among the words."""

    head: int
    subject: int


class Pointer:
    def __init__(self, folder: Path) -> None:
        self._graph = Graph(folder / POINTER)

    def point(self, words: Encoded, lengths: Sequence[int], own: Sequence[range]) -> list[Pointed]:
        """The answer for each stretch of words, given the places of the modifier within it."""
        stretches = list(pairwise([0, *accumulate(lengths)]))
        marked = np.zeros(len(words.rows), np.bool_)
        for (start, _), modifier in zip(stretches, own, strict=True):
            marked[start + modifier.start : start + modifier.stop] = True
        answers: dict[int, Pointed] = {}
        for places in equal_batches((a, b) for a, b in stretches if a < b):
            is_own = marked[places]
            (scores,) = self._graph.run(**words.at(places)._asdict(), marked=is_own)
            best = scores.argmax(axis=1)
            best[np.take_along_axis(is_own, best, axis=1)] = -1  # it points at itself for none
            found = map(Pointed, *best.T.tolist())
            answers.update(zip(places[:, 0].tolist(), found, strict=True))
        return [answers[a] if a < b else Pointed(-1, -1) for a, b in stretches]
