"""Train the shipped parser on the tagger's states, and write it as ONNX."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from biaffine import TreeScorer
from course import Course, Words
from examples import UNKNOWN
from optimising import Optimiser, rate_share
from torch import Tensor, nn
from torch.nn.functional import embedding
from tqdm import tqdm

from lexmente.portuguese.parser.model import ARCS, DESCRIPTION, RELATIONS
from lexmente.portuguese.tagger.model import TaggerModel
from lexmente.portuguese.tagger.network import Ints


@dataclass(frozen=True)
class ParserPlan:
    word_width: int = 48
    width: int = 112
    memory: int = 96  # of each direction of a layer
    layers: int = 3
    scorer_width: int = 64
    steps: int = 40_000
    batch: int = 2500  # words
    rate: float = 0.004


class WordVectors(nn.Module):
    """A word's own vector, added to one made from its profile, which is all that a rare word has."""

    def __init__(self, words: Words, width: int) -> None:
        super().__init__()
        self.profiles = torch.from_numpy(words.profiles).to(torch.bfloat16)
        self.from_profile = nn.Linear(self.profiles.shape[1], width, bias=False)
        self.own = nn.Embedding(len(self.profiles), width, sparse=True)
        nn.init.zeros_(self.own.weight)

    def forward(self, rows: Tensor, own_rows: Tensor) -> Tensor:
        precision = self.from_profile.weight.dtype
        used, places = own_rows.unique(return_inverse=True)
        own = embedding(places, self.own(used)).to(precision)
        return own + self.from_profile(embedding(rows, self.profiles).to(precision))


class Reader(nn.Module):
    """Each layer reads the sentence in both directions, and adds what it finds to each word."""

    def __init__(self, plan: ParserPlan, tagger_width: int) -> None:
        super().__init__()
        self.states_norm = nn.LayerNorm(tagger_width)
        self.input = nn.Linear(tagger_width + plan.word_width, plan.width)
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


class Parser(nn.Module):
    def __init__(self, plan: ParserPlan, course: Course, words: Words, tagger: TaggerModel) -> None:
        super().__init__()
        self.relations = course.labels.relations
        self.words = WordVectors(words, plan.word_width)
        self.reader = Reader(plan, len(tagger.arrays["output"]))
        self.scorer = TreeScorer(
            plan.width, plan.scorer_width, plan.scorer_width, len(self.relations)
        )

    @torch.no_grad()
    def save(self, folder: Path, provenance: Mapping[str, Any]) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.float().eval()
        states = torch.zeros(2, 3, *self.reader.states_norm.normalized_shape)
        vectors, numbers = (
            torch.zeros(2, 3, self.reader.input.out_features),
            torch.zeros(2, 3).long(),
        )
        for graph, name, inputs, outputs in (
            (_Arcs(self), ARCS, {"states": states, "rows": numbers}, ["scores", "vectors"]),
            (_Relations(self), RELATIONS, {"vectors": vectors, "heads": numbers}, ["relations"]),
        ):
            torch.onnx.export(
                graph,
                tuple(inputs.values()),
                folder / name,
                input_names=list(inputs),
                output_names=outputs,
                dynamic_axes={name: {0: "sentences", 1: "words"} for name in inputs},
                opset_version=17,
                dynamo=False,
            )
        description = {"relations": self.relations, "provenance": provenance}
        (folder / DESCRIPTION).write_text(json.dumps(description, indent=1) + "\n", "utf-8")


class _Arcs(nn.Module):
    """The parser as far as the scores of heads, with each word's vector rounded to bytes."""

    def __init__(self, parser: Parser) -> None:
        super().__init__()
        self.reader, self.scorer = parser.reader, parser.scorer
        rows = torch.arange(len(parser.words.profiles))
        vectors = parser.words(rows, rows)
        self.scale = vectors.abs().amax(dim=0) / 127
        self.table = (vectors / self.scale).round().to(torch.int8)

    def forward(self, states: Tensor, rows: Tensor) -> tuple[Tensor, Tensor]:
        vectors = self.reader(states, self.table[rows].float() * self.scale)
        return self.scorer.arcs(vectors), vectors


class _Relations(nn.Module):
    def __init__(self, parser: Parser) -> None:
        super().__init__()
        self.scorer, self.root = parser.scorer, parser.relations.index("root")

    def forward(self, vectors: Tensor, heads: Tensor) -> Tensor:
        return self.scorer.best_relations(vectors, heads, self.root)


class Lessons:
    """The course's words as the parser gets them: from the tagger, and in sentences of one length."""

    def __init__(self, course: Course, tagger: TaggerModel) -> None:
        examples = course.parsed
        vectors, rows = tagger.vectors(course.pieces)
        is_word = examples.heads != UNKNOWN
        states = []
        for batch in np.array_split(np.arange(len(examples.lengths)), len(is_word) // 2000 + 1):
            places = examples.places(batch)
            own = tagger.states(vectors[examples.pieces[places]], examples.lengths[batch])
            states.append(torch.from_numpy(own[is_word[places]]).to(torch.bfloat16))
        self.states = torch.cat(states)
        self.rows, self.heads, self.relations = (
            torch.from_numpy(column[is_word])
            for column in (np.array(rows)[examples.pieces], examples.heads, examples.relations)
        )
        self._lengths = np.add.reduceat(is_word.astype(np.intp), examples.starts)
        self._starts = self._lengths.cumsum() - self._lengths

    def batches(self, size: int, random: np.random.Generator) -> Iterator[Tensor]:
        """The places `[sentence, word]` of about `size` words at a time, pass after pass."""
        while True:
            batches: list[Ints] = []
            for length in np.unique(self._lengths):
                starts = random.permutation(self._starts[self._lengths == length])
                places = starts[:, None] + np.arange(length)
                batches += np.array_split(places, max(round(places.size / size), 1))
            yield from (torch.from_numpy(batches[n]) for n in random.permutation(len(batches)))


def train_parser(parser: Parser, lessons: Lessons, plan: ParserPlan, checkpoint: Path) -> Parser:
    """Train for the plan's steps, going on from `checkpoint` if a stopped run left it."""
    optimiser, first = Optimiser.for_small(parser, plan.rate), 0
    if checkpoint.exists():
        first = optimiser.restore(checkpoint)
    hiding = 0.03 + 3 / (3 + torch.bincount(lessons.rows))  # so that rare words teach unknown ones
    batches = lessons.batches(plan.batch, np.random.default_rng(first))
    for step in tqdm(range(first, plan.steps), "Training the parser", mininterval=60):
        places = next(batches)
        rows = lessons.rows[places]
        draw = torch.rand(rows.shape) / hiding[rows]
        words = parser.words(rows * (draw > 0.15), rows * (draw > 1))
        vectors = parser.reader(embedding(places, lessons.states), words)
        loss = parser.scorer.loss(vectors, lessons.heads[places], lessons.relations[places])
        (loss * min(places.numel() / plan.batch, 1)).backward()
        optimiser.step(rate_share(step, plan.steps))
        if (step + 1) % 2000 == 0:
            optimiser.save(checkpoint, step + 1)
    optimiser.finish()
    return parser
