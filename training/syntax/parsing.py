"""Train the shipped parser on the tagger's states, and write it as ONNX."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import embedding
from tqdm import tqdm

from lexmente.portuguese.parser.model import ARCS, DESCRIPTION, RELATIONS
from lexmente.portuguese.tagger.model import TaggerModel
from training.syntax.biaffine import TreeScorer
from training.syntax.course import Course, Words
from training.syntax.examples import UNKNOWN
from training.syntax.optimising import Optimiser, rate_share
from training.syntax.reading import (
    ByteTable,
    Reader,
    ReaderPlan,
    WordVectors,
    equal_batches,
    export,
)

PLAN = ReaderPlan(word_width=48, width=96, memory=80, layers=3, steps=22_000, batch=3000)
_SCORER_WIDTH = 64
_CHECKPOINT_STEPS = 2000


class Parser(nn.Module):
    def __init__(
        self, plan: ReaderPlan, words: Words, tagger_width: int, relations: Sequence[str]
    ) -> None:
        super().__init__()
        self.relations = relations
        self.words: nn.Module = WordVectors(words, plan.word_width)
        self.reader = Reader(plan, tagger_width, plan.word_width)
        self.scorer = TreeScorer(plan.width, _SCORER_WIDTH, _SCORER_WIDTH, len(relations))

    def forward(self, states: Tensor, rows: Tensor) -> tuple[Tensor, Tensor]:
        vectors = self.reader(states, self.words(rows))
        return self.scorer.arcs(vectors), vectors

    def save(self, folder: Path, provenance: Mapping[str, Any]) -> None:
        self.words = ByteTable(self.float().eval().words)
        inputs = self.reader.example_inputs()
        export(self, folder / ARCS, inputs, ["scores", "vectors"])
        inputs = {"vectors": self(**inputs)[1].detach(), "heads": inputs["rows"]}
        export(_Relations(self), folder / RELATIONS, inputs, ["relations"])
        description = {"relations": self.relations, "provenance": provenance}
        (folder / DESCRIPTION).write_text(json.dumps(description, indent=1) + "\n", "utf-8")


class _Relations(nn.Module):
    """The parser's second graph, which names the relations once the heads are chosen."""

    def __init__(self, parser: Parser) -> None:
        super().__init__()
        self.scorer, self.root = parser.scorer, parser.relations.index("root")

    def forward(self, vectors: Tensor, heads: Tensor) -> Tensor:
        return self.scorer.best_relations(vectors, heads, self.root)


class Lessons:
    """The course's words end to end, as the tagger gives them, with their heads and relations."""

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
        self.lengths = np.add.reduceat(is_word.astype(np.intp), examples.starts)


def train_parser(parser: Parser, lessons: Lessons, plan: ReaderPlan, checkpoint: Path) -> None:
    """Train for the plan's steps, going on from `checkpoint` if a stopped run left it."""
    optimiser = Optimiser.for_small(parser, plan.rate)
    first = optimiser.restore(checkpoint) if checkpoint.exists() else 0
    parser.words.hide_by(lessons.rows)
    drawn = equal_batches(lessons.lengths, plan.batch, np.random.default_rng(first))
    for step in tqdm(range(first, plan.steps), "Training the parser", mininterval=60):
        places = next(drawn)
        words = parser.words(lessons.rows[places])
        vectors = parser.reader(embedding(places, lessons.states), words)
        loss = parser.scorer.loss(vectors, lessons.heads[places], lessons.relations[places])
        (loss * min(places.numel() / plan.batch, 1)).backward()
        optimiser.step(rate_share(step, plan.steps))
        if (step + 1) % _CHECKPOINT_STEPS == 0:
            optimiser.save(checkpoint, step + 1)
    optimiser.finish()
