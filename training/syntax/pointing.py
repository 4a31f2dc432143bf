"""Train the pointer, on adverbs whose sentences the teacher or the parser has read."""

import random
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import re2
import torch
from course import Words
from optimising import Optimiser, rate_share
from reading import ByteTable, Reader, ReaderPlan, WordVectors, equal_batches, export
from torch import Tensor, nn
from torch.nn.functional import embedding
from tqdm import tqdm

from lexmente.domain.analysed import places_of
from lexmente.domain.grouping import batches
from lexmente.domain.trees import ROOT
from lexmente.domain.words import Sentence
from lexmente.formats.shipped import data_path, read_tsv
from lexmente.portuguese.modifiers import head_of, nearby, subject_of
from lexmente.portuguese.parser.pointer import POINTER
from lexmente.portuguese.pipeline import Pipeline

PLAN = ReaderPlan(word_width=16, width=48, memory=32, layers=2, steps=6000, batch=4000)
_OTHERS_SHARE = 0.15  # of the other adverbs, which are lessons too


class Pointer(nn.Module):
    """Scores each word as the head and as the subject. The modifier itself stands for none."""

    def __init__(self, plan: ReaderPlan, words: Words, tagger_width: int) -> None:
        super().__init__()
        self.words: nn.Module = WordVectors(words, plan.word_width)
        self.reader = Reader(plan, tagger_width, plan.word_width + 1)
        self.scorer = nn.Sequential(
            nn.Linear(plan.width, plan.width), nn.ReLU(), nn.Linear(plan.width, 2)
        )

    def forward(self, states: Tensor, rows: Tensor, marked: Tensor) -> Tensor:
        return self.scores(states, rows, marked).softmax(dim=1)

    def scores(self, states: Tensor, rows: Tensor, marked: Tensor) -> Tensor:
        marks = 4 * marked[..., None].to(states.dtype)
        return self.scorer(self.reader(states, torch.cat([self.words(rows), marks], dim=2))).float()

    def save(self, folder: Path) -> None:
        self.words = ByteTable(self.float().eval().words)
        inputs = self.reader.example_inputs() | {"marked": torch.zeros(1, 3).bool()}
        export(self, folder / POINTER, inputs, ["chances"])


@dataclass(frozen=True)
class _Window:
    text: str
    own: tuple[int, int]
    answers: list[tuple[int, int]]  # the spans of the head and of the subject


@cache
def _adverbs() -> Any:
    """Matches a word in -mente or a multiword adverb of the lexicon, in lower-case text."""
    lemmas = (
        row["lemma"].lower() for row in read_tsv(data_path("lexicon", "adverbs", "entries.tsv"))
    )
    phrases = sorted((lemma for lemma in lemmas if " " in lemma), key=len, reverse=True)
    return re2.compile(rf"(?:^|\PL)(\pL{{3,}}mente|{'|'.join(phrases)})(?:\PL|$)")


def with_adverbs(texts: Iterable[str], pipeline: Pipeline) -> Iterator[Sentence]:
    """The sentences that have such an adverb, as the parser reads them."""
    chosen = (text for text in texts if _adverbs().search(text.lower()))
    for batch in batches(chosen, len, 250_000):
        for text, (words, tree) in zip(batch, pipeline.parse(batch), strict=True):
            yield Sentence(text, words, (), tree=tree)


def _windows(sentences: Iterable[Sentence]) -> Iterator[_Window]:
    chance = random.Random(0)
    for sentence in sentences:
        text, tree, words = sentence.text.lower(), sentence.tree, sentence.words
        spans = {found.span(1) for found in _adverbs().finditer(text)}
        spans.update(w[4:] for w in words if w.upos == "ADV" and chance.random() < _OTHERS_SHARE)
        starts, ends = [word.start for word in words], [word.end for word in words]
        for start, end in sorted(spans):
            if own := places_of(starts, ends, start, end):
                left, right = nearby(text, start, end)
                head, shift = head_of(tree, own), start - len(left)
                found = [
                    (start, end) if at == ROOT else words[at][4:]
                    for at in (ROOT, head, subject_of(tree, head))
                ]
                own_span, *answers = [(a - shift, b - shift) for a, b in found]
                yield _Window(left + text[start:end] + right, own_span, answers)


class Lessons:
    """The windows' words end to end, as the tagger gives them, and the right answers among them."""

    def __init__(self, sentences: Iterable[Sentence], pipeline: Pipeline) -> None:
        states, rows, marked, answers, lengths = [], [], [], [], []
        for batch in batches(_windows(sentences), lambda _: 1, 5000):
            columns, encoded = pipeline.encoded_columns([one.text for one in batch], is_clean=True)
            states.append(torch.from_numpy(encoded.states).to(torch.bfloat16))
            rows.append(torch.from_numpy(encoded.rows))
            for window, (readings, starts, ends) in zip(batch, columns, strict=True):
                own, *found = (places_of(starts, ends, *at) for at in (window.own, *window.answers))
                # Of the words of one token, a verb comes first and a contraction's pronoun last.
                right = [(at[-(readings[at[0]][2] == "ADP")] if at else own[0]) for at in found]
                right = [own[0] if place in own else place for place in right]
                marked += [place in own for place in range(len(readings))]
                answers += [right] * len(readings)
                lengths.append(len(readings))
        self.states, self.rows = torch.cat(states), torch.cat(rows)
        self.marked, self.answers = torch.tensor(marked), torch.tensor(answers)
        self.lengths = np.array(lengths)


def train_pointer(pointer: Pointer, lessons: Lessons, plan: ReaderPlan) -> None:
    optimiser = Optimiser.for_small(pointer, plan.rate)
    pointer.words.hide_by(lessons.rows)
    drawn = equal_batches(lessons.lengths, plan.batch, np.random.default_rng(0))
    for step in tqdm(range(plan.steps), "Training the pointer", mininterval=60):
        places = next(drawn)
        states = embedding(places, lessons.states)
        scores = pointer.scores(states, lessons.rows[places], lessons.marked[places])
        losses = nn.functional.cross_entropy(
            scores, lessons.answers[places[:, 0]], reduction="none"
        )
        weights = torch.tensor([1, 0.3]) * min(places.numel() / plan.batch, 1)
        (losses.mean(dim=0) @ weights).backward()
        optimiser.step(rate_share(step, plan.steps))
    optimiser.finish()
