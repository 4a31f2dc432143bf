"""Correlation-based feature selection (Hall 1999), over columns of small integer codes."""

import math
from functools import cache
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

Codes = NDArray[np.intp]
_PATIENCE = 5  # expansions without gain before the best-first search stops, as in Weka


def entropy(codes: Codes) -> float:
    shares = np.unique(codes, return_counts=True)[1] / len(codes)
    return float(-(shares * np.log2(shares)).sum())


def symmetric_uncertainty(first: Codes, second: Codes) -> float:
    apart = entropy(first) + entropy(second)
    return 2 * (apart - entropy(first * (second.max() + 1) + second)) / apart if apart else 0.0


def select_features(table: Codes, labels: Codes) -> list[int]:
    """The columns that together say much about the labels and little about each other."""
    relevance = [symmetric_uncertainty(column, labels) for column in table.T]

    @cache
    def overlap(first: int, second: int) -> float:
        return symmetric_uncertainty(table[:, first], table[:, second])

    def merit(subset: tuple[int, ...]) -> float:
        redundancy = sum(overlap(*pair) for pair in combinations(subset, 2))
        return sum(relevance[column] for column in subset) / math.sqrt(len(subset) + 2 * redundancy)

    merits: dict[tuple[int, ...], float] = {(): -1.0}
    frontier: list[tuple[int, ...]] = [()]
    best: tuple[int, ...] = ()
    stale = 0
    while frontier and stale < _PATIENCE:
        frontier.remove(subset := max(frontier, key=merits.__getitem__))
        stale += 1
        for column in range(table.shape[1]):
            if (grown := tuple(sorted({*subset, column}))) not in merits:
                merits[grown] = merit(grown)
                frontier.append(grown)
                if merits[grown] > merits[best] + 1e-5:
                    best, stale = grown, 0
    return list(best)
