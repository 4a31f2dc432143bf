"""Train the pointer, on the adverbs and short phrases of the text that the teacher labelled."""

import random
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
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
from lexmente.portuguese.modifiers import head_of, nearby, subject_of
from lexmente.portuguese.parser.pointer import POINTER
from lexmente.portuguese.pipeline import Pipeline

PLAN = ReaderPlan(word_width=16, width=48, memory=32, layers=2, steps=8000, batch=4000)
# The chance that a modifier of each kind is a lesson. Adverbs in -mente are each taken thrice.
_ADVERB_SHARE, _PHRASE_SHARE = 0.6, 0.25
_LONGEST_PHRASE = 4  # words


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


def _windows(sentences: Iterable[Sentence]) -> Iterator[_Window]:
    chance = random.Random(0)
    for sentence in sentences:
        tree, words = sentence.tree, sentence.words
        for place, word in enumerate(words):
            own, copies = range(place, place + 1), 0
            if word.upos == "ADV" and word.form.lower().endswith("mente"):
                copies = 3
            elif tree.dependents(place, "fixed") and tree.relation(place) in (
                "advmod",
                "obl",
                "cc",
            ):
                own, copies = range(place, max(place, *tree.dependents(place, "fixed")) + 1), 1
            elif word.upos == "ADV" and word.form.lower() != "não":
                copies = chance.random() < _ADVERB_SHARE
            elif tree.relations[place] in ("obl", "nmod") and word.upos == "NOUN":
                phrase = tree.phrase(place)
                own = range(phrase[0], place + 1)
                share = _PHRASE_SHARE / (1 if tree.relations[place] == "obl" else 5)
                copies = len(phrase) <= _LONGEST_PHRASE and chance.random() < share
            if copies:
                start, end = words[own[0]].start, words[own[-1]].end
                left, right = nearby(sentence.text, start, end)
                head, shift = head_of(tree, own), start - len(left)
                spans = [
                    (start, end) if at == ROOT else words[at][4:]
                    for at in (ROOT, head, subject_of(tree, head))
                ]
                own_span, *answers = [(a - shift, b - shift) for a, b in spans]
                text = (left + sentence.text[start:end] + right).lower()
                yield from [_Window(text, own_span, answers)] * copies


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
