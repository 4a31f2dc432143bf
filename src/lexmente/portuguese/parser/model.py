"""The trained parser: two ONNX graphs, one that scores heads and one that names relations."""

import json
from collections.abc import Sequence
from itertools import accumulate, pairwise
from pathlib import Path

import numpy as np

from lexmente.domain.trees import ROOT, Tree
from lexmente.portuguese.parser.decoding import best_heads
from lexmente.portuguese.parser.graphs import Encoded, Graph, equal_batches

ARCS, RELATIONS, DESCRIPTION = "arcs.onnx", "relations.onnx", "model.json"

LONGEST = 300
"""A longer sentence is parsed in even parts, as the cost grows with the square of its words."""


class Parser:
    """Safe to share between threads. A sentence's tree does not depend on those beside it."""

    def __init__(self, folder: Path) -> None:
        self._names = np.array(json.loads((folder / DESCRIPTION).read_bytes())["relations"], object)
        self._arcs, self._relations = Graph(folder / ARCS), Graph(folder / RELATIONS)

    def trees(self, words: Encoded, lengths: Sequence[int]) -> list[Tree]:
        """The trees of sentences that are laid end to end."""
        edges = [0, *accumulate(lengths)]
        heads, relations = np.empty((2, edges[-1]), np.intp)
        for places in equal_batches(part for edge in pairwise(edges) for part in _parts(*edge)):
            scores, vectors = self._arcs.run(**words.at(places)._asdict())
            own_heads = best_heads(scores)
            (relations[places],) = self._relations.run(vectors=vectors, heads=own_heads)
            heads[places] = own_heads + places[:, :1]
        is_root = heads == np.arange(len(heads))
        heads -= np.repeat(edges[:-1], lengths).astype(np.intp)
        heads[is_root] = ROOT
        all_heads, names = heads.tolist(), self._names[relations].tolist()
        trees = [Tree(all_heads[a:b], names[a:b]) for a, b in pairwise(edges)]
        return [tree if len(tree.heads) <= LONGEST else _with_one_root(tree) for tree in trees]


def _parts(first: int, last: int) -> list[tuple[int, int]]:
    count = -((first - last) // LONGEST)
    return list(pairwise(first + (last - first) * n // count for n in range(count + 1) if count))


def _with_one_root(tree: Tree) -> Tree:
    """The parts of a long sentence, set side by side under the root of the first."""
    heads, relations = list(tree.heads), list(tree.relations)
    for root in tree.dependents(ROOT)[1:]:
        heads[root], relations[root] = tree.root, "parataxis"
    return Tree(heads, relations)
