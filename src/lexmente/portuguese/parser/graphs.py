"""Run ONNX graphs on the tagger's states, in batches of sentences that need no padding."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from lexmente.domain.grouping import grouped
from lexmente.portuguese.tagger.network import Floats, Ints

_BATCH_WORDS = 1200  # a network's arrays then stay in the processor's cache
_SLOWER = ("SkipLayerNormFusion",)  # on a processor, the fused step is slower than its two parts


class Encoded(NamedTuple):
    """For each word, the tagger's last state and its row in the tagger's vocabulary."""

    states: Floats
    rows: Ints

    @classmethod
    def joined(cls, parts: Iterable["Encoded"]) -> "Encoded":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def at(self, places: Ints) -> "Encoded":
        return Encoded(self.states.take(places, axis=0), self.rows.take(places))


class Graph:
    """Safe to share between threads. Each call uses one core, as `--jobs` brings in the others."""

    def __init__(self, path: Path) -> None:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # it would report each use to its makers
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_mem_pattern = False  # it would keep a plan for each shape of input
        self._session = onnxruntime.InferenceSession(
            path, options, ["CPUExecutionProvider"], disabled_optimizers=_SLOWER
        )

    def run(self, **inputs: Any) -> list[Any]:
        outputs: list[Any] = self._session.run(None, inputs)
        return outputs


def equal_batches(stretches: Iterable[tuple[int, int]]) -> Iterator[Ints]:
    """The places `[stretch, word]` of stretches of words, each batch of one length."""
    for length, starts in grouped((stop - start, start) for start, stop in stretches).items():
        size = max(_BATCH_WORDS // length, 1)
        for first in range(0, len(starts), size):
            yield np.array(starts[first : first + size])[:, None] + np.arange(length)
