"""Two small networks that read the words around a target, and score its labels and senses.

The first only glances at a few words. The second reads twice as many, at ten times the cost, and is
asked where the first is in doubt. Both also point at the word that the target modifies.
"""

from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from itertools import count
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexmente.domain.memo import Memo
from lexmente.formats.arrays import read_arrays, read_description
from lexmente.formats.shipped import data_path
from lexmente.learning.model import Mask
from lexmente.portuguese.parser.graphs import Graph
from lexmente.portuguese.tagger.network import Floats
from lexmente.portuguese.windows import Ints, Span, Vocabulary, windows

WORDS, GLANCE, CLOSE = "words.npz", "glance.onnx", "close.onnx"
TRAITS = 4  # the most that a target has
Traits = tuple[str, ...]
Tag = tuple[str, str, str]  # a word's class, its features, and its lemma if the form hides that

_DOUBT, _HEAD_DOUBT = 0.12, 0.35  # a glance is not enough with a greater chance of being wrong
_BATCH = 64  # targets: a network's arrays then stay in the processor's cache


class Impression(NamedTuple):
    """What the reader makes of a target. `scores` has a number for each of its `columns`.

    The word modified is at `head_start:head_end` in the text, and that is empty if there is none.
    """

    scores: Floats
    head_start: int
    head_end: int
    head_tag: int  # its place in `tags`


class _Outputs(NamedTuple):
    scores: Floats
    vectors: Floats
    heads: Ints  # a start and an end for each target
    tags: Ints
    doubts_label: Mask
    doubts_head: Mask


class Reader:
    """Safe to share between threads. `columns` numbers the labels, the senses and `none`."""

    def __init__(self, folder: Path) -> None:
        self._folder, about = folder, read_description(folder / WORDS)
        self._vocabulary = Vocabulary(**read_arrays(folder / WORDS))
        self.columns: Mapping[str, int] = dict(zip(about["columns"], count()))
        self.tags: list[Tag] = list(map(tuple, about["tags"]))
        self._reaches, self._trait_rows = about["reaches"], dict(zip(about["traits"], count()))
        self._traits = Memo(self._number_traits, limit=50_000)

    def knows(self, trait: str) -> bool:
        return trait in self._trait_rows

    def read(
        self, spans: Sequence[Span], traits: Sequence[Traits], *, for_heads: bool = True
    ) -> list[Impression]:
        """An impression of each target, given what the lexicon says of it.

        Without `for_heads`, a doubtful head is no reason to read a target closely.
        """
        if not spans:
            return []
        scores, _, heads, tags, doubts_label, doubts_head = self._run(GLANCE, spans, traits)
        if places := np.flatnonzero(doubts_label | (doubts_head & for_heads)).tolist():
            again = self._run(CLOSE, [spans[at] for at in places], [traits[at] for at in places])
            scores[places], heads[places], tags[places] = again.scores, again.heads, again.tags
        return list(map(Impression, scores, *heads.T.tolist(), tags.tolist()))

    def vectors(self, spans: Sequence[Span], traits: Sequence[Traits]) -> Floats:
        """A vector for each target. Uses that the reader takes alike have similar ones."""
        return self._run(CLOSE, spans, traits).vectors

    def _run(self, network: str, spans: Sequence[Span], traits: Sequence[Traits]) -> _Outputs:
        reach, graph = self._reaches[network], self._graphs[network]
        around = windows(spans, reach, self._vocabulary)
        numbers = np.array(list(map(self._traits.__getitem__, traits)))
        parts = [
            graph.run(rows=around.rows[part], capitals=around.capitals[part], traits=numbers[part])
            for part in (slice(first, first + _BATCH) for first in range(0, len(spans), _BATCH))
        ]
        scores, vectors, columns, tags, doubts, head_doubts = map(
            np.concatenate, zip(*parts, strict=True)
        )
        lines, is_headless = np.arange(len(spans)), columns == reach  # it points at itself for none
        heads = np.stack([around.starts[lines, columns], around.ends[lines, columns]], axis=1)
        heads[is_headless] = 0
        goes_on = around.rows[:, [0, -1]].any(axis=1)
        doubts_head = (head_doubts > _HEAD_DOUBT) | (is_headless & goes_on)
        return _Outputs(scores, vectors, heads, tags, doubts > _DOUBT, doubts_head)

    @cached_property
    def _graphs(self) -> Mapping[str, Graph]:
        return Memo(lambda name: Graph(self._folder / name))

    def _number_traits(self, traits: Traits) -> list[int]:
        return [self._trait_rows.get(name, 0) for name in traits] + [0] * (TRAITS - len(traits))


@cache
def load_reader() -> Reader:
    """The reader with the shipped weights, loaded once."""
    return Reader(data_path("lexicon", "portuguese", "reader"))
