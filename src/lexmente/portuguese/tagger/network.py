"""The network that reads words in context, for any number of sentences at once."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Ints = NDArray[np.intp]
Weights = Mapping[str, Floats]


def windows(lengths: Sequence[int] | Ints, distances: Sequence[int]) -> dict[int, Ints]:
    """For each distance, the rows of each word's left neighbour, itself and its right neighbour.

    A neighbour outside the word's sentence is the row after the last word, which stays zero.
    """
    counts = np.asarray(lengths)
    ends = counts.cumsum().repeat(counts)[:, None]
    distinct = sorted(set(distances))
    offsets = np.array([step for distance in distinct for step in (-distance, 0, distance)])
    rows = np.arange(len(ends))[:, None] + offsets
    rows[(rows >= ends) | (rows < ends - counts.repeat(counts)[:, None])] = len(ends)
    return {distance: rows[:, 3 * i : 3 * i + 3] for i, distance in enumerate(distinct)}


def read(
    weights: Weights, distances: Sequence[int], vectors: Floats, lengths: Sequence[int] | Ints
) -> Floats:
    """Each word's state in its context. Each layer adds to a word what it sees at its distance."""
    count, width = vectors.shape
    states = np.zeros((count + 1, width), np.float32)
    words = states[:count]
    words += vectors
    rows = windows(lengths, distances)
    for layer, distance in enumerate(distances):
        seen = states.take(rows[distance], axis=0).reshape(count, 3 * width)
        change = seen @ weights[f"layer{layer}"]
        change += weights[f"bias{layer}"]
        words += np.maximum(change, 0, out=change)
    return words
