"""The trained parser: two ONNX graphs, one that scores heads and one that names relations."""

import json
import os
from collections.abc import Sequence
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from lexmente.domain.grouping import grouped
from lexmente.domain.trees import ROOT, Tree
from lexmente.portuguese.parser.decoding import best_heads
from lexmente.portuguese.tagger.network import Floats, Ints

ARCS, RELATIONS, DESCRIPTION = "arcs.onnx", "relations.onnx", "model.json"

LONGEST = 300
"""A longer sentence is parsed in even parts, as the cost grows with the square of its words."""

_BATCH_WORDS = 1200  # the network's arrays then stay in the processor's cache


class Encoded(NamedTuple):
    """For each word, the tagger's last state and its row in the tagger's vocabulary."""

    states: Floats
    rows: Ints

    def at(self, places: Ints) -> "Encoded":
        return Encoded(self.states.take(places, axis=0), self.rows.take(places))


class Parser:
    """Safe to share between threads. A sentence's tree does not depend on those beside it."""

    def __init__(self, folder: Path) -> None:
        self._names = np.array(json.loads((folder / DESCRIPTION).read_bytes())["relations"], object)
        self._arcs, self._relations = _session(folder / ARCS), _session(folder / RELATIONS)

    def trees(self, words: Encoded, lengths: Sequence[int]) -> list[Tree]:
        """The trees of sentences that are laid end to end."""
        edges = [0, *accumulate(lengths)]
        parts = grouped(
            (stop - start, start)
            for first, last in pairwise(edges)
            for start, stop in _parts(first, last)
        )
        heads, relations = np.empty((2, edges[-1]), np.intp)
        for length, starts in parts.items():  # sentences of one length need no padding
            size = _BATCH_WORDS // length
            for first in range(0, len(starts), size):
                offsets = np.array(starts[first : first + size])[:, None]
                places = offsets + np.arange(length)
                own_heads, relations[places] = self._parse(words.at(places))
                heads[places] = own_heads + offsets
        is_root = heads == np.arange(len(heads))
        heads -= np.repeat(edges[:-1], lengths).astype(np.intp)
        heads[is_root] = ROOT
        all_heads, names = heads.tolist(), self._names[relations].tolist()
        trees = [Tree(all_heads[a:b], names[a:b]) for a, b in pairwise(edges)]
        return [tree if len(tree.heads) <= LONGEST else _with_one_root(tree) for tree in trees]

    def _parse(self, batch: Encoded) -> tuple[Ints, Ints]:
        inputs = {"states": batch.states, "rows": batch.rows.astype(np.int64, copy=False)}
        scores, vectors = self._arcs.run(None, inputs)
        heads = best_heads(scores).astype(np.int64, copy=False)
        return heads, self._relations.run(None, {"vectors": vectors, "heads": heads})[0]


def _parts(first: int, last: int) -> list[tuple[int, int]]:
    count = -((first - last) // LONGEST)
    return list(pairwise(first + (last - first) * n // count for n in range(count + 1) if count))


def _with_one_root(tree: Tree) -> Tree:
    """The parts of a long sentence, set side by side under the root of the first."""
    heads, relations = list(tree.heads), list(tree.relations)
    for root in tree.dependents(ROOT)[1:]:
        heads[root], relations[root] = tree.root, "parataxis"
    return Tree(heads, relations)


def _session(path: Path) -> Any:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # it would report each use to its makers
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # more cores are used through `--jobs`
    return onnxruntime.InferenceSession(path.read_bytes(), options, ["CPUExecutionProvider"])
