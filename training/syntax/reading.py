"""The parser's layers that read on from the tagger's states, and their export."""

import warnings
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import embedding

from lexmente.formats.files import replacing
from lexmente.portuguese.tagger.network import Ints
from training.syntax.course import Words


@dataclass(frozen=True)
class ReaderPlan:
    word_width: int
    width: int
    memory: int  # of each direction of a layer
    layers: int
    steps: int
    batch: int  # words
    rate: float = 0.008


class WordVectors(nn.Module):
    """A word's own vector, added to one made from its profile. A rare word has only that."""

    def __init__(self, words: Words, width: int) -> None:
        super().__init__()
        self.profiles = torch.from_numpy(words.profiles).to(torch.bfloat16)
        self.from_profile = nn.Linear(self.profiles.shape[1], width, bias=False)
        self.own = nn.Embedding(len(self.profiles), width, sparse=True)
        nn.init.zeros_(self.own.weight)

    def hide_by(self, rows: Tensor) -> None:
        """In training, hide the words that are rare among `rows`, to teach unknown ones."""
        self._hiding = 0.03 + 3 / (3 + torch.bincount(rows))

    def forward(self, rows: Tensor) -> Tensor:
        own_rows, precision = rows, self.from_profile.weight.dtype
        if self.training:
            draw = torch.rand(rows.shape) / self._hiding[rows]
            rows, own_rows = rows * (draw > 0.15), rows * (draw > 1)
        used, places = own_rows.unique(return_inverse=True)
        own = embedding(places, self.own(used)).to(precision)
        return own + self.from_profile(embedding(rows, self.profiles).to(precision))


class ByteTable(nn.Module):
    """Trained word vectors as they are shipped: worked out for each word, and rounded to bytes."""

    @torch.no_grad()
    def __init__(self, trained: WordVectors) -> None:
        super().__init__()
        vectors = trained(torch.arange(len(trained.profiles)))
        self.scale = vectors.abs().amax(dim=0) / 127
        self.table = (vectors / self.scale).round().to(torch.int8)

    def forward(self, rows: Tensor) -> Tensor:
        return self.table[rows].float() * self.scale


class Reader(nn.Module):
    """Each layer reads the words in both directions, and adds what it finds to each."""

    def __init__(self, plan: ReaderPlan, tagger_width: int, word_width: int) -> None:
        super().__init__()
        self.states_norm = nn.LayerNorm(tagger_width)
        self.input = nn.Linear(tagger_width + word_width, plan.width)
        layers = range(plan.layers)
        self.norms = nn.ModuleList(nn.LayerNorm(plan.width) for _ in layers)
        self.readers = nn.ModuleList(
            nn.LSTM(plan.width, plan.memory, bidirectional=True) for _ in layers
        )
        self.findings = nn.ModuleList(nn.Linear(2 * plan.memory, plan.width) for _ in layers)
        self.last_norm = nn.LayerNorm(plan.width)

    def forward(self, states: Tensor, words: Tensor) -> Tensor:
        vectors = self.input(torch.cat([self.states_norm(states), words], dim=2)).transpose(0, 1)
        for norm, reader, finding in zip(self.norms, self.readers, self.findings, strict=True):
            vectors = vectors + finding(reader(norm(vectors))[0])
        return self.last_norm(vectors).transpose(0, 1).contiguous()

    def example_inputs(self) -> dict[str, Tensor]:
        """A sentence of three words, for tracing the network."""
        states = torch.zeros(1, 3, *self.states_norm.normalized_shape)
        return {"states": states, "rows": torch.zeros(1, 3).long()}


def equal_batches(lengths: Ints, size: int, random: np.random.Generator) -> Iterator[Tensor]:
    """The places `[sentence, word]` of about `size` words at a time, pass after pass."""
    starts = lengths.cumsum() - lengths
    while True:
        batches: list[Ints] = []
        for length in np.unique(lengths):
            places = random.permutation(starts[lengths == length])[:, None] + np.arange(length)
            batches += np.array_split(places, max(round(places.size / size), 1))
        yield from (torch.from_numpy(batches[n]) for n in random.permutation(len(batches)))


def export(
    network: nn.Module,
    path: Path,
    inputs: Mapping[str, Tensor],
    outputs: Sequence[str],
    free_axes: Sequence[str] = ("sentences", "words"),
) -> None:
    """Write a network as ONNX, for inputs of any size along their first, free axes."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as draft, warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            network,
            tuple(inputs.values()),
            draft,
            input_names=list(inputs),
            output_names=outputs,
            dynamic_axes={name: dict(enumerate(free_axes)) for name in inputs},
            opset_version=17,
            dynamo=False,
        )
